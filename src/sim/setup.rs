//! From a level to the first tick.

use super::ai::{Radio, Routine};
use super::referee::{self, Referee};
use super::snapshot::{Field, Snapshot};
use super::spawner::Spawner;
use super::spotting::{self, Intel};
use super::squad::Squad;
use super::tank::{Factory, Recruit};
use super::terrain::Terrain;
use super::{Difficulty, Pickup, RULES, Rules, Sim, Team};
use crate::level::{Class, Level, Objective, Thing};
use hecs::World;

/// With a level and the inputs, this decides a whole attempt.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub rules: &'static Rules,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// How many give inputs. At least one.
    pub seats: u8,
}

/// On each tank and pickup that the level placed: its index in `Level::things`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FromThing(pub usize);

impl Sim {
    /// For one seat, by today's rules.
    pub fn new(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self::start(level, Setup { rules: &RULES, seed, difficulty, seats: 1 })
    }

    pub fn start(level: &Level, setup: Setup) -> Self {
        let (rules, tile) = (setup.rules, if level.tile.x > 0.0 { level.tile.x } else { 1.0 });
        let (mut world, terrain) = (World::new(), Terrain::new(level, tile, rules));
        let (mut factory, mut members, mut spawners) = (Factory::new(setup), Vec::new(), Vec::new());
        for (index, thing) in level.things.iter().enumerate() {
            match (&thing.class, recruit(thing, tile)) {
                (&Class::Spawner { count, after, every, .. }, Some(recruit)) => {
                    spawners.push(Spawner { recruit, left: count, due: after, every, warned: false });
                }
                (class, Some(recruit)) => {
                    let (entity, id) = factory.spawn(&mut world, &terrain, recruit);
                    world.insert_one(entity, FromThing(index)).expect("it was just spawned");
                    members.extend(matches!(class, Class::Player { .. }).then_some(id));
                }
                (&Class::Pickup { kind }, _) => {
                    world.spawn((Pickup { kind, position: thing.centre / tile }, FromThing(index)));
                }
                _ => {}
            }
        }
        let mut snapshot = Snapshot::default();
        snapshot.take_all(&mut world, rules);
        let squad = Squad::new(&mut world, &snapshot, members, setup.seats);
        let field = Field { terrain: &terrain, snapshot: &snapshot, rules, ticks: 0 };
        let mut referee = Referee::new(level, field, &spawners);
        let bases = referee.bases.iter().filter(|_| level.objective == Objective::Defend);
        let radio = Radio {
            last_report: squad.leader(0, &snapshot).map(|leader| leader.pose.position),
            bases: bases.map(|base| terrain.fixtures()[*base].bounds.centre()).collect(),
        };
        let mut intel = Intel { limited: level.spotting, ..Intel::default() };
        spotting::spot(&mut world, field, &mut intel);
        referee::show_hints(field, &squad, &mut referee);
        let (blasts, events) = (Vec::new(), Vec::new());
        Self {
            setup,
            world,
            terrain,
            snapshot,
            factory,
            squad,
            referee,
            intel,
            radio,
            spawners,
            blasts,
            events,
            ticks: 0,
        }
    }
}

/// The tank that a thing is or sends. `tile` is the number of map pixels in a tile.
fn recruit(thing: &Thing, tile: f32) -> Option<Recruit> {
    let (team, kind, hp, routine) = match &thing.class {
        Class::Player { hp, .. } => (Team::Player, None, *hp, None),
        Class::Enemy { kind, hp, route, .. } => {
            (Team::Enemy, Some(*kind), *hp, route.as_ref().and_then(|route| Routine::patrol(route, tile)))
        }
        Class::Spawner { kind, .. } => {
            (Team::Enemy, Some(*kind), None, Some(Routine::Hunt { visited: None }))
        }
        _ => return None,
    };
    let (name, position) = (thing.name.clone(), thing.centre / tile);
    Some(Recruit { team, kind, name, hp, position, facing: thing.facing, routine })
}
