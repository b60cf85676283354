//! An enemy's or ally's choice of what to attend to. Its routine and behaviours then say how.

use super::gunnery::Mark;
use super::operator::{Plan, Turret};
use super::pilot::Trip;
use super::senses::{Clue, Sighting};
use super::{Awareness, Radio, Routine, Situation, crews};
use crate::sim::Team;
use crate::sim::math::lowest;
use crate::sim::snapshot::Field;
use crate::sim::terrain::Material;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub enum Task {
    /// It knows of nobody.
    #[default]
    Routine,
    /// It is attacking a base.
    Raid,
    Fight(Sighting),
    /// Somebody is out of sight.
    Pursue(Clue),
}

/// Sets each task, with the plan of a tank that stands still.
pub fn choose(world: &mut World, field: Field, radio: &Radio) {
    for (me, brain, routine) in crews::<&Routine>(world, field) {
        let standing = |turret| Plan { turret, ..Plan::default() };
        // A raider fights whoever it sees, but isn't drawn off by a noise.
        let fighting = brain.senses.awareness(me.rules) == Awareness::Fighting;
        let raid = if fighting || me.team == Team::Player { None } else { raid(&me, routine, radio) };
        (brain.task, brain.plan) = match (raid, brain.senses.clue, brain.senses.target) {
            (Some(raid), ..) => (Task::Raid, raid),
            (_, None, _) => (Task::Routine, Plan::default()),
            (_, _, Some(target)) => (Task::Fight(target), standing(engage(&me, target.mark))),
            (_, Some(clue), None) => (Task::Pursue(clue), standing(Turret::watching(&me, clue.place))),
        };
    }
}

/// It holds its fire while its shells would fall short.
fn engage(me: &Situation, mark: Mark) -> Turret {
    let in_range = me.distance(mark.position) < me.spec.shell_range - me.rules.gunnery.range_margin;
    if in_range { Turret::Engage(mark) } else { Turret::watching(me, mark.position) }
}

/// The attack on the nearest base. One that has a route keeps to it, and fires as it passes.
fn raid(me: &Situation, routine: &Routine, radio: &Radio) -> Option<Plan> {
    let base = lowest(radio.bases.iter().copied(), |base| me.distance(*base))?;
    let (rules, mobile) =
        (&me.rules.routine, me.spec.speed > 0.0 && !matches!(routine, Routine::Patrol { .. }));
    let range = if mobile { rules.raid_fire_range } else { me.crew.sight };
    let walls = Material::WALL.or(Material::BASE);
    let in_range = me.distance(base) < range && me.terrain.has_line_of_fire(me.at(), base, walls);
    let turret = if in_range { Turret::Engage(Mark::still(base)) } else { Turret::Ahead };
    let trip = mobile.then(|| Trip::to_fire_at(base, rules.raid_range).breaching(rules.march_detour));
    (mobile || in_range).then_some(Plan { trip, turret, ..Plan::default() })
}
