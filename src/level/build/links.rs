//! `when` and `mount`, which can point at any thing and so are followed once all are known.

use super::Builder;
use super::objects::name_key;
use crate::level::classes::{ClassId, ClassSpec};
use crate::level::problem::quoted;
use crate::level::read::Reference;
use crate::level::values::Values;
use crate::level::{Class, Thing, Wire, limits};
use crate::order::Gather;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What a thing points at, as it was typed.
#[derive(Clone, Default, PartialEq)]
pub struct Links {
    when: Option<Arc<str>>,
    after: f32,
    every: f32,
    mount: Option<Arc<str>>,
}

impl Links {
    pub fn new(spec: &ClassSpec, values: &Values) -> Self {
        // A spawner's `after` and `every` are for its waves.
        let [after, every] = ["after", "every"]
            .map(|name| values.number(name).filter(|_| spec.id != ClassId::Spawner).unwrap_or_default());
        let [when, mount] = ["when", "mount"].map(|name| values.text(name).map(Arc::from));
        Self { when, after, every, mount }
    }
}

/// Indexes of things, or why a reference has none.
type Found = Result<Arc<[usize]>, String>;

/// Finds the things of the `wanted` classes that a reference means. Each is looked up once.
struct Finder {
    wanted: fn(&Class) -> bool,
    /// What to point at instead.
    advice: &'static str,
    found: BTreeMap<String, Found>,
    /// How many things the lists have named so far.
    listed: usize,
}

#[derive(Default)]
struct Directory {
    by_id: BTreeMap<u32, usize>,
    by_name: BTreeMap<String, Vec<usize>>,
}

const WHEN_ADVICE: &str =
    "Point it at a trigger, switch, alarm, enemy, spawner, crate, barrel, lamp, pickup or hint.";

impl Builder<'_, '_> {
    pub(super) fn follow_links(&mut self) {
        let links = std::mem::take(&mut self.links);
        if links.is_empty() {
            return;
        }
        let directory = self.directory();
        let mut causes =
            Finder { wanted: Class::can_happen, advice: WHEN_ADVICE, found: BTreeMap::new(), listed: 0 };
        let mut tanks =
            Finder { wanted: is_tank, advice: "Point it at a tank.", found: BTreeMap::new(), listed: 0 };
        for (&index, Links { when, after, every, mount }) in &links {
            let when = when.as_ref().and_then(|when| self.causes_of(index, when, &mut causes, &directory));
            if when.is_some() || *after > 0.0 || *every > 0.0 {
                let wire = Wire { when: when.unwrap_or_default(), after: *after, every: *every };
                self.built.level.things[index].wire = Some(Box::new(wire));
            }
            let carrier = mount.as_ref().and_then(|mount| {
                let found = self.find(&mut tanks, &directory, mount);
                let found = found.and_then(|found| carrier(&self.built.level.things, index, &found, &links));
                found.map_err(|cause| self.ignore(index, "mount", mount, &cause)).ok()
            });
            if let Some(build) = self.built.level.things[index].class.build_mut() {
                build.mount = carrier;
            }
        }
    }

    /// All that a `when` waits for. An item of a list that points at nothing is left out, with a warning.
    fn causes_of(
        &mut self,
        thing: usize,
        when: &str,
        finder: &mut Finder,
        directory: &Directory,
    ) -> Option<Arc<[usize]>> {
        let mut lists = Vec::new();
        for item in Reference::split(when).gather::<BTreeSet<_>>() {
            match self.find(finder, directory, item) {
                Ok(found) => lists.push(found),
                Err(cause) => self.ignore(thing, "when", item, &cause),
            }
        }
        if lists.len() <= 1 {
            return lists.pop();
        }
        // Each list costs memory of its own, where things that wait for one name share theirs.
        finder.listed += lists.iter().map(|list| list.len()).sum::<usize>();
        if finder.listed > limits::THINGS {
            let place = self.built.spots.of_thing(thing, &self.built.level.things[thing].name);
            let advice = "Give the things that are waited for one name, and wait for that.";
            self.problems
                .warn(place, format!("\"when\" is ignored: the map's lists are too long in all. {advice}"));
            return None;
        }
        Some(lists.concat().into_iter().gather::<BTreeSet<_>>().into_iter().collect())
    }

    fn directory(&self) -> Directory {
        let mut directory = Directory::default();
        for (id, index) in self.built.spots.object_ids() {
            directory.by_id.entry(id).or_insert(index);
            directory.by_name.entry(name_key(&self.built.level.things[index].name)).or_default().push(index);
        }
        directory
    }

    fn find(&self, finder: &mut Finder, directory: &Directory, value: &str) -> Found {
        let (Finder { wanted, advice, found, .. }, reference) = (finder, Reference::new(value));
        let look_up = || {
            let things = &self.built.level.things;
            let by_id = |id| directory.by_id.get(&id).map(std::slice::from_ref);
            let by_name = directory.by_name.get(&name_key(reference.text)).map(Vec::as_slice);
            let meant = reference.choose(by_id, by_name).unwrap_or_default();
            let usable: Arc<[_]> =
                meant.iter().copied().filter(|&index| wanted(&things[index].class)).collect();
            match meant.first().map(|&index| &things[index].class) {
                _ if !usable.is_empty() => Ok(usable),
                Some(Class::Light { lamp: false, .. }) => {
                    Err(format!("points at a light that has no tile. {advice}"))
                }
                Some(class) => Err(format!("points at the class \"{}\". {advice}", class.name())),
                None => Err(format!("{} {advice}", self.objects.why_no_thing(reference))),
            }
        };
        found.entry(name_key(value)).or_insert_with(look_up).clone()
    }

    fn ignore(&mut self, thing: usize, property: &str, value: &str, cause: &str) {
        let reference = Reference::new(value).text;
        let place = self.built.spots.of_thing(thing, &self.built.level.things[thing].name);
        self.problems.warn(place, format!("\"{property}\" is ignored: {} {cause}", quoted(reference)));
    }
}

fn is_tank(class: &Class) -> bool {
    matches!(class, Class::Player { .. } | Class::Enemy { .. } | Class::Ally { .. })
}

/// The one of the `found` tanks that `rider` can ride on.
fn carrier(
    things: &[Thing],
    rider: usize,
    found: &[usize],
    links: &BTreeMap<usize, Links>,
) -> Result<usize, String> {
    let is_friend = |index: usize| matches!(things[index].class, Class::Player { .. } | Class::Ally { .. });
    let cause = match *found {
        [tank] if tank == rider => "is this tank itself. Point it at the tank that carries this one.",
        [tank] if links.get(&tank).is_some_and(|links| links.mount.is_some()) => {
            "has a \"mount\" of its own. Point both at the tank that carries them."
        }
        [tank] if is_friend(tank) != is_friend(rider) => {
            "is on the other side. Point it at one of this tank's own."
        }
        [tank] => return Ok(tank),
        _ => "is the name of several tanks. Rename all but one.",
    };
    Err(cause.to_owned())
}
