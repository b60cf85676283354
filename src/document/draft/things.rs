//! The map's objects: finding, placing, moving and removing them.

use super::entries::Way;
use super::history::{Change, Splice};
use super::object::{Object, rounded};
use super::{Draft, MOST_THINGS, capitalised};
use crate::document::palette::FLIP_HORIZONTAL;
use crate::document::{Area, Mirror, Tag};
use crate::level::Bounds;
use crate::level::classes::{ClassId, ClassSpec};
use glam::{Affine2, Vec2, vec2};

/// An object's id in Tiled.
pub type ThingId = u32;

/// An object as the editor shows it: a thing, a picture or a line.
#[derive(Clone)]
pub struct Item {
    pub id: ThingId,
    pub class: Option<&'static ClassSpec>,
    pub name: String,
    /// The middle of the ground that it stands on. A line's is its first point.
    pub at: Vec2,
    pub bounds: Bounds,
    /// `None` if it does not turn.
    pub facing: Option<f32>,
    /// A bare rectangle or ellipse.
    pub is_zone: bool,
    /// Of a route or another line.
    pub points: Vec<Vec2>,
    pub is_looped: bool,
    label: String,
    pub has_tile: bool,
}

impl Item {
    /// What it is, such as "Sniper".
    pub fn label(&self) -> String {
        capitalised(&self.label)
    }

    pub(super) fn is(&self, class: ClassId) -> bool {
        self.class.is_some_and(|own| own.id == class)
    }

    /// Whether a wire can start from it.
    pub fn can_cause(&self) -> bool {
        use ClassId::*;
        [Trigger, Switch, Alarm, Enemy, Crate, Barrel, Spawner, Pickup, Hint]
            .iter()
            .any(|class| self.is(*class))
            || self.is(Light) && self.has_tile
    }

    pub fn can_wait(&self) -> bool {
        self.class.is_some_and(|class| class.property("when").is_some())
    }

    pub fn takes_route(&self) -> bool {
        self.class.is_some_and(|class| class.property("route").is_some())
    }
}

impl Draft {
    /// The objects whose tags are `wanted`, hidden ones too.
    pub(super) fn objects_with(&self, wanted: &dyn Fn(&Tag) -> bool) -> Vec<Object<'_>> {
        let mut found = Vec::new();
        for (layer, place) in self.layers.objects.iter().enumerate() {
            for (index, tag) in self.tag(&place.path).children.iter().enumerate() {
                if wanted(tag) && tag.name() == "object" {
                    let mut object = Object::new(tag, &self.templates, &self.palette);
                    object.place = [layer, index];
                    found.push(object);
                }
            }
        }
        found
    }

    pub(super) fn objects(&self) -> std::vec::IntoIter<Object<'_>> {
        self.objects_with(&|_| true).into_iter()
    }

    pub(super) fn object(&self, id: ThingId) -> Option<Object<'_>> {
        // Searching the text is much quicker than parsing each tag.
        let digits = id.to_string();
        self.objects_with(&|tag| tag.head.contains(&digits) && tag.id() == id).pop()
    }

    fn path_of(&self, object: &Object) -> Vec<usize> {
        [&self.layers.objects[object.place[0]].path[..], &[object.place[1]]].concat()
    }

    /// Every object that is not hidden.
    pub fn things(&self) -> Vec<Item> {
        let is_shown =
            |object: &Object| self.layers.objects[object.place[0]].is_shown && object.tag.is_shown();
        self.objects().filter(is_shown).map(|object| self.item(&object)).collect()
    }

    pub fn thing(&self, id: ThingId) -> Option<Item> {
        self.object(id).map(|object| self.item(&object))
    }

    fn item(&self, object: &Object) -> Item {
        let (gid, class, rotation) = (object.gid(), object.class(), object.number("rotation"));
        let position =
            vec2(object.number("x"), object.number("y")) + self.layers.objects[object.place[0]].offset;
        let on_map =
            |point: Vec2| (position + Vec2::from_angle(rotation.to_radians()).rotate(point)) / self.cell;
        let mut size = vec2(object.number("width"), object.number("height"));
        let (shape, points) = object.line().unwrap_or_default();
        let (mut corner, mut is_centred) = (Vec2::ZERO, true);
        if let Some((gid, sheet)) = gid.and_then(|gid| Some((gid, self.palette.sheet(gid)?))) {
            let natural = self.palette.size(gid).max(Vec2::ONE);
            size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
            (corner, is_centred) =
                (sheet.offset * size / natural - sheet.anchor * size, sheet.anchor.y == 0.5);
        }
        // The picture of something tall is mostly air above it.
        let (foot, shown) =
            if is_centred { (size.y, size.y) } else { (size.y.min(self.cell.y), size.y.min(size.x * 1.25)) };
        let points: Vec<_> = points.into_iter().map(on_map).collect();
        let at = points.first().copied().unwrap_or(on_map(corner + vec2(size.x / 2.0, size.y - foot / 2.0)));
        let corners = [vec2(0.0, size.y - shown), vec2(size.x, size.y - shown), vec2(0.0, size.y), size];
        let corners = corners.map(|step| on_map(corner + step));
        let reach = Bounds::around(at, if size == Vec2::ZERO && points.is_empty() { 0.5 } else { 0.0 });
        let outline = if points.is_empty() { &corners[..] } else { &points };
        let is_tank = class.is_some_and(|class| class.property("speed").is_some());
        let is_beam = class.is_some_and(|class| class.id == ClassId::Light) && is_centred;
        let is_flipped = gid.is_some_and(|gid| gid & FLIP_HORIZONTAL != 0);
        let kind = object
            .value("kind")
            .filter(|_| class.is_some_and(|class| matches!(class.id, ClassId::Enemy | ClassId::Pickup)));
        let classless = if points.is_empty() { "picture" } else { "route" };
        Item {
            id: object.tag.id(),
            class,
            name: object.get("name").unwrap_or_default(),
            at,
            bounds: outline.iter().fold(reach, |bounds, point| bounds.union(Bounds::around(*point, 0.0))),
            facing: (is_tank || is_beam).then_some(rotation + if is_flipped { 180.0 } else { 0.0 }),
            is_zone: gid.is_none() && size != Vec2::ZERO && points.is_empty(),
            is_looped: shape == "polygon",
            label: kind.unwrap_or(class.map_or(classless, |class| class.name).into()),
            has_tile: gid.is_some(),
            points,
        }
    }

    /// The nearest thing that covers a point, or else a line that passes it, or else the smallest zone.
    pub fn thing_at(&self, at: Vec2) -> Option<ThingId> {
        let distance = |thing: &Item| {
            let ends = thing.points.iter().zip(thing.points.iter().cycle().skip(1));
            let mut sides = ends.take(thing.points.len().saturating_sub(usize::from(!thing.is_looped)));
            let passes = sides.any(|(&a, &b)| {
                at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))) < 0.3
            });
            match thing.bounds {
                _ if !thing.points.is_empty() => passes.then_some(100.0),
                bounds if bounds.clamp(at) != at => None,
                bounds if thing.is_zone => Some(101.0 + bounds.min.distance(bounds.max)),
                _ => Some(thing.at.distance(at)),
            }
        };
        let things = self.things();
        let near = things.iter().rev().filter_map(|thing| Some((distance(thing)?, thing.id)));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Places a thing, and its mirror images. A tank faces the far side of the map, and a gate cuts its own gap.
    pub fn place(&mut self, entry: usize, at: Vec2) -> Result<ThingId, String> {
        let Some(Way::Thing(object)) = self.entries.get(entry).map(|entry| entry.way.clone()) else {
            return Err("That is painted, not placed.".into());
        };
        let (at, images) = (self.inside(at), self.mirror.images(self.area));
        self.make_room(images.len())?;
        if self.entries[entry].is(ClassId::Player) && images.len() > 1 {
            self.seat_in_order_of_placing();
        }
        let turn = if at.x > self.area.centre().x { Vec2::NEG_ONE } else { Vec2::ONE };
        let mut placed: Vec<(ThingId, Vec2)> = Vec::new();
        for image in images {
            let to = image.transform_point2(at);
            if placed.iter().all(|(_, other)| other.distance(to) > 0.5) {
                let id = self.add(object.clone());
                let from = self.thing(id).map_or(at, |thing| thing.at);
                self.move_thing(
                    id,
                    image * Affine2::from_scale_angle_translation(turn, 0.0, at - from * turn),
                );
                if self.entries[entry].is(ClassId::Gate) {
                    self.clear_cover(to.floor().as_ivec2());
                }
                placed.push((id, to));
            }
        }
        Ok(placed[0].0)
    }

    /// Seats follow Tiled's drawing order. From the top down, two players would not start opposite each other.
    fn seat_in_order_of_placing(&mut self) {
        let path = self.layers.objects[self.layers.things].path.clone();
        let mut layer = self.tag(&path).clone();
        layer.set("draworder", "index");
        self.replace_tag(&path, Some(layer));
    }

    pub(super) fn inside(&self, point: Vec2) -> Vec2 {
        point.max(self.area.min.as_vec2() + 0.5).min(self.area.max.as_vec2() + 0.5)
    }

    pub(super) fn make_room(&self, more: usize) -> Result<(), String> {
        let is_full = self.objects().count() + more > MOST_THINGS;
        if is_full {
            Err(format!("The editor holds at most {MOST_THINGS} things. Go on in Tiled."))
        } else {
            Ok(())
        }
    }

    /// Adds an object, with a new id, to the layer for things.
    pub(super) fn add(&mut self, mut object: Tag) -> ThingId {
        let (id, parent) =
            (self.document.next_object_id(), self.layers.objects[self.layers.things].path.clone());
        self.set_on_map("nextobjectid", i64::from(id) + 1);
        object.set("id", id);
        let (index, adds) = (self.tag(&parent).children.len(), Some(self.tag(&parent).indented(object)));
        self.change(Change::Child(Splice { parent, index, removes: false, adds }.into()));
        id
    }

    pub(super) fn edit(&mut self, id: ThingId, edit: &dyn Fn(&mut Tag)) {
        if let Some((path, mut tag)) =
            self.object(id).map(|object| (self.path_of(&object), object.tag.clone()))
        {
            edit(&mut tag);
            self.replace_tag(&path, Some(tag));
        }
    }

    /// Its route goes too, and so do the references to it.
    pub(super) fn remove(&mut self, id: ThingId) {
        let route = self.own_route(id);
        let Some(path) = self.object(id).map(|object| self.path_of(&object)) else { return };
        self.forget(id);
        self.replace_tag(&path, None);
        route.into_iter().for_each(|route| self.remove(route));
    }

    /// Moves, turns or flips a thing. One that stands upright keeps its picture as it is.
    pub(super) fn move_thing(&mut self, id: ThingId, change: Affine2) {
        let (Some(thing), Some(object)) = (self.thing(id), self.object(id)) else { return };
        let (rotation, size) =
            (object.number("rotation"), vec2(object.number("height"), object.number("width")));
        let is_on_its_side = change.matrix2.x_axis.x.abs() < 0.5;
        let name = object.gid().map_or("", |gid| self.name_of(gid));
        let other_gate = self.named(if name == "gate" {
            "gate_upright"
        } else if name == "gate_upright" {
            "gate"
        } else {
            ""
        });
        let points: Vec<_> = thing
            .points
            .iter()
            .map(|point| change.transform_vector2(*point - thing.at) * self.cell)
            .collect();
        if change.matrix2 != glam::Mat2::IDENTITY {
            self.edit(id, &|tag| match thing.facing {
                _ if !points.is_empty() => tag.set("rotation", 0).set_line(thing.is_looped, &points),
                Some(facing) => {
                    let heading = change.transform_vector2(Vec2::from_angle(facing.to_radians()));
                    let turned = heading.to_angle().to_degrees() - facing + rotation;
                    tag.set("rotation", rounded(turned).rem_euclid(360.0));
                }
                None if is_on_its_side && thing.is_zone => _ = tag.set_pair(["width", "height"], size),
                None if is_on_its_side && other_gate != 0 => _ = tag.set("gid", other_gate),
                None => {}
            });
        }
        let step = self.thing(id).map_or(Vec2::ZERO, |turned| change.transform_point2(thing.at) - turned.at)
            * self.cell;
        self.edit(id, &|tag| _ = tag.nudge(["x", "y"], step));
    }

    /// Makes a zone, and its mirror images, cover an area.
    pub fn stretch(&mut self, zone: ThingId, area: Area) {
        for (id, image) in self.twins(zone) {
            let Some(object) = self.object(id).filter(|object| self.item(object).is_zone) else { continue };
            let area = area.mapped(image);
            let corner = area.min.as_vec2() * self.cell - self.layers.objects[object.place[0]].offset;
            let size = area.size().as_vec2() * self.cell;
            self.edit(id, &|tag| {
                _ = tag.remove("rotation").set_pair(["x", "y"], corner).set_pair(["width", "height"], size)
            });
        }
    }

    /// A thing, and then those like it at its mirror images, each with the way there.
    pub(super) fn twins(&self, id: ThingId) -> Vec<(ThingId, Affine2)> {
        let things = if self.mirror == Mirror::Off { Vec::new() } else { self.things() };
        let mut twins = vec![(id, Affine2::IDENTITY)];
        let Some(own) = things.iter().find(|thing| thing.id == id) else { return twins };
        for image in self.mirror.images(self.area).into_iter().skip(1) {
            let is_twin = |other: &&Item| {
                other.label == own.label && other.at.distance(image.transform_point2(own.at)) < 0.1
            };
            let twin =
                things.iter().filter(is_twin).find(|other| twins.iter().all(|(known, _)| *known != other.id));
            twins.extend(twin.map(|twin| (twin.id, image)));
        }
        twins
    }
}
