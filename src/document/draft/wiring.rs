//! Properties that point at other objects: wires and routes.

use super::object::Object;
use super::{Draft, Item, ThingId};
use crate::document::Tag;
use crate::level::classes::ClassId;
use glam::Vec2;

pub(super) const REFERENCES: [&str; 3] = ["when", "route", "mount"];

fn same_name(a: &str, b: &str) -> bool {
    !a.trim().is_empty() && a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Those of `things` that a property of an object points at, by the loader's rules.
pub(super) fn targets(object: &Object, property: &str, things: &[Item]) -> Vec<ThingId> {
    let meant = |text: &str, is_id: bool| {
        let ids = |wanted: &dyn Fn(&Item) -> bool| {
            things.iter().filter(|it| wanted(it)).map(|it| it.id).collect::<Vec<_>>()
        };
        let (by_id, by_name) =
            (ids(&|it| text.trim().parse() == Ok(it.id)), ids(&|it| same_name(&it.name, text)));
        if by_name.is_empty() || is_id && !by_id.is_empty() { by_id } else { by_name }
    };
    let Some(own) = object.tag.property(property) else {
        return object.inherited(property).map_or(Vec::new(), |text| meant(text, false));
    };
    let is_id = |tag: &Tag| matches!(tag.get("type").as_deref(), Some("object" | "int"));
    own.children.iter().chain([own]).flat_map(|item| meant(&item.value(), is_id(item))).collect()
}

impl Draft {
    /// Each cause, with a thing that waits for it.
    pub fn wires(&self) -> Vec<(ThingId, ThingId)> {
        self.references("when")
    }

    /// Each object that a property points at, with the object that has the property.
    fn references(&self, property: &str) -> Vec<(ThingId, ThingId)> {
        let (things, mut found) = (self.things(), Vec::new());
        for object in self.objects() {
            found.extend(
                targets(&object, property, &things).into_iter().map(|target| (target, object.tag.id())),
            );
        }
        found
    }

    fn targets_of(&self, id: ThingId, property: &str) -> Vec<ThingId> {
        self.object(id).map_or(Vec::new(), |object| targets(&object, property, &self.things()))
    }

    /// Makes one of two things wait for the other, or stop waiting. Gates that touch are wired as one.
    pub fn wire(&mut self, from: ThingId, to: ThingId) -> Result<(), String> {
        let pair = self.thing(from).zip(self.thing(to)).filter(|_| from != to);
        let (cause, waiter) = match pair.ok_or("A wire joins two things.")? {
            (a, b) if a.can_cause() && b.can_wait() => (a, b),
            (a, b) if b.can_cause() && a.can_wait() => (b, a),
            _ => {
                return Err(
                    "Wire a switch, a trigger or an enemy to a gate, a lamp, a tank or a pickup.".into()
                );
            }
        };
        let old = self.targets_of(waiter.id, "when");
        let row = self.row_of(waiter, &old);
        let mut causes = old.clone();
        causes.retain(|other| *other != cause.id);
        if causes.len() == old.len() {
            causes.push(cause.id);
        }
        let name = if causes.len() > 1 { self.name_together(&causes, &old)? } else { String::new() };
        for gate in row {
            self.edit(gate, &|tag| match causes[..] {
                [] => tag.remove_property("when"),
                [only] => _ = tag.set_property("when", "object", only),
                _ => _ = tag.set_property("when", "string", &name),
            });
        }
        Ok(())
    }

    /// A thing and, if it is a gate, the gates that are joined to it and wait for the same causes.
    fn row_of(&self, first: Item, causes: &[ThingId]) -> Vec<ThingId> {
        let (mut gates, mut row, mut next) = (self.things(), vec![first], 0);
        gates.retain(|gate| gate.is(ClassId::Gate) && row[0].is(ClassId::Gate) && gate.id != row[0].id);
        while let Some(at) = row.get(next).map(|gate| gate.at) {
            row.extend(gates.extract_if(.., |gate| {
                gate.at.distance(at) < 1.1 && self.targets_of(gate.id, "when") == causes
            }));
            next += 1;
        }
        row.iter().map(|gate| gate.id).collect()
    }

    /// Gives these causes, and nothing else, one name. Tiled before 1.12 has no other way to wait for several.
    fn name_together(&mut self, causes: &[ThingId], old: &[ThingId]) -> Result<String, String> {
        let things = self.things();
        let holders = |name: &str| {
            things.iter().filter(|it| same_name(&it.name, name)).map(|it| it.id).collect::<Vec<_>>()
        };
        let is_awaited =
            |name: &str| self.objects().any(|it| it.value("when").is_some_and(|when| same_name(&when, name)));
        let names = || things.iter().filter(|it| causes.contains(&it.id)).map(|it| it.name.clone());
        let is_theirs = |name: &String| {
            !name.is_empty() && holders(name).iter().all(|id| causes.contains(id) || old.contains(id))
        };
        let unused = (1..).map(|number| format!("group {number}")).find(|name| holders(name).is_empty());
        let name =
            names().filter(is_theirs).max_by_key(|name| is_awaited(name)).or(unused).unwrap_or_default();
        if names().any(|other| !same_name(&other, &name) && is_awaited(&other)) {
            return Err("One of these is already in another group of causes. Unwire that first.".into());
        }
        holders(&name)
            .into_iter()
            .filter(|id| !causes.contains(id))
            .for_each(|id| self.edit(id, &|tag| _ = tag.remove("name")));
        causes.iter().for_each(|id| self.edit(*id, &|tag| _ = tag.set("name", &name)));
        Ok(name)
    }

    /// Unsets the properties that point at this object alone.
    pub(super) fn forget(&mut self, id: ThingId) {
        let names = [id.to_string(), self.thing(id).map(|thing| thing.name).unwrap_or_default()];
        for property in REFERENCES {
            let mentions = |tag: &Tag| {
                tag.property(property).is_some_and(|it| names.iter().any(|name| same_name(name, &it.value())))
            };
            for holder in
                self.objects_with(&mentions).iter().map(|holder| holder.tag.id()).collect::<Vec<_>>()
            {
                if self.targets_of(holder, property) == [id] {
                    self.edit(holder, &|tag| tag.remove_property(property));
                }
            }
        }
    }

    pub fn route(&self, tank: ThingId) -> Option<Item> {
        self.targets_of(tank, "route")
            .into_iter()
            .filter_map(|id| self.thing(id))
            .find(|line| !line.points.is_empty())
    }

    /// A tank's route, if no other tank drives it. That goes wherever the tank does.
    pub(super) fn own_route(&self, tank: ThingId) -> Option<ThingId> {
        self.object(tank)?.value("route")?;
        let route = self.route(tank).filter(|route| route.class.is_none())?.id;
        self.references("route")
            .iter()
            .all(|(line, driver)| *line != route || *driver == tank)
            .then_some(route)
    }

    /// Gives a tank a route of its own. With fewer than two points it has none.
    pub fn set_route(&mut self, tank: ThingId, points: &[Vec2], is_looped: bool) {
        if !self.thing(tank).is_some_and(|tank| tank.takes_route()) {
            return;
        }
        self.own_route(tank).into_iter().for_each(|old| self.remove(old));
        self.edit(tank, &|tag| tag.remove_property("route"));
        if points.len() > 1 && self.make_room(1).is_ok() {
            let pixels: Vec<_> = points.iter().map(|point| self.inside(*point) * self.cell).collect();
            let route = self.add(Tag::new("object"));
            let steps: Vec<_> = pixels.iter().map(|point| *point - pixels[0]).collect();
            self.edit(route, &|tag| {
                tag.set_pair(["x", "y"], pixels[0]).set_line(is_looped && steps.len() > 2, &steps)
            });
            self.edit(tank, &|tag| _ = tag.set_property("route", "object", route));
        }
    }
}
