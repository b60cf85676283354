//! From a level to the first tick.

use super::ai::{Computer, March, Radio, Routine};
use super::hints::{self, Hints};
use super::light::Lighting;
use super::math::heading;
use super::mount::Mount;
use super::referee::Referee;
use super::rescue::Rescues;
use super::snapshot::{Field, Snapshot};
use super::spawner::{Spawner, free_place};
use super::spotting::{self, Intel};
use super::squad::Squad;
use super::tank::{Factory, Recruit};
use super::terrain::Terrain;
use super::versus::{self, Conditions};
use super::wiring::{Asleep, Consequence, Wiring};
use super::{Difficulty, Pickup, RULES, Rules, Sim, Tally, TankId, Team};
use crate::level::{Class, EnemyKind, Level, Objective};
use crate::order::{Gather, Order};
use hecs::World;
use serde::Serialize;
use std::collections::BTreeMap;

/// With a level and the inputs, this decides a whole attempt.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub rules: &'static Rules,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// How many give inputs. From 1 to 4, and made at least 2 in versus.
    pub seats: u8,
}

impl Setup {
    /// For one seat, by today's rules.
    pub fn alone(seed: u64, difficulty: Difficulty) -> Self {
        Self { rules: &RULES, seed, difficulty, seats: 1 }
    }
}

/// On each tank and pickup of the level: the index in `Level::things` of itself or its spawner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FromThing(pub usize);

impl Sim {
    /// For one seat, by today's rules.
    pub fn new(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self::start(level, Setup::alone(seed, difficulty), 0)
    }

    /// In versus, the seats start so many places further on.
    pub(super) fn start(level: &Level, setup: Setup, rotation: u32) -> Self {
        let is_versus = level.objective == Objective::Versus;
        let setup = if is_versus {
            // Fights are meant to be short, so an arena gives no extra hit points on Easy.
            Setup { seats: setup.seats.max(2), difficulty: Difficulty::Normal, ..setup }
        } else {
            Setup { seats: setup.seats.max(1), ..setup }
        };
        let level = &*level.at(setup.difficulty);
        let (rules, tile) = (setup.rules, if level.tile.x > 0.0 { level.tile.x } else { 1.0 });
        let (mut world, terrain) = (World::new(), Terrain::new(level, tile, rules));
        let lighting = Lighting::new(level, &terrain, rules);
        let placement = Placement::new(level, tile, &terrain, setup);
        let (mut recruits, mut members): (Vec<_>, Vec<_>) = placement.squad().unzip();
        let missing =
            if members.is_empty() { 0 } else { usize::from(setup.seats).saturating_sub(members.len()) };
        let toughness = 1.0 + rules.co_op.toughening * missing as f32 / members.len().max(1) as f32;
        let flares = lighting.night || (level.spotting && rules.old.flares_by_day);
        let mut factory = Factory::new(setup, flares, toughness);
        let (spawners, consequences) = placement.place(&mut world, &mut factory);
        let mut wiring = Wiring::new(level, consequences);
        let mut snapshot = Snapshot::default();
        for _ in 0..missing {
            let field =
                Field { terrain: &terrain, snapshot: &snapshot, lighting: &lighting, rules, ticks: 0 };
            let extra = beside(&mut world, field, &recruits, setup);
            members.push(factory.spawn(&mut world, &terrain, extra.clone()).1);
            recruits.push(extra);
        }
        snapshot.take_all(&mut world, rules);

        let (mut rescues, mut sides) = (Rescues::default(), Vec::new());
        if is_versus {
            sides =
                versus::sides(&recruits.iter().map(|recruit| recruit.build.extras.team).collect::<Vec<_>>());
            versus::take_places(
                &mut world,
                &snapshot,
                &mut members,
                &sides,
                setup.seed % 4 + u64::from(rotation),
            );
        } else if setup.seats > 1 {
            rescues = Rescues::new(recruits, setup.seats);
        }
        let squad = Squad::new(&mut world, &snapshot, members, setup.seats, sides);
        let field = Field { terrain: &terrain, snapshot: &snapshot, lighting: &lighting, rules, ticks: 0 };
        let allies =
            placement.ids(|class| matches!(class, Class::Ally { build, .. } if build.mount.is_none()));
        let targets = placement.ids(
            |class| matches!(class, Class::Enemy { target: true, kind, .. } if *kind != EnemyKind::Decoy),
        );
        let referee = Referee::new(level, allies, targets, field, &spawners, &wiring);
        let radio = Radio::new(field, &squad, &referee);
        let (mut intel, mut hints, mut events) =
            (Intel::new(level, &squad.members, &squad.sides), Hints::new(level), Vec::new());
        spotting::spot(&mut world, field, &referee, &mut intel);
        hints::show(field, &squad, &mut hints, &mut wiring, &mut events);
        let blasts = Vec::new();
        Self {
            setup,
            world,
            terrain,
            snapshot,
            lighting,
            factory,
            squad,
            referee,
            conditions: Conditions::default(),
            rescues,
            wiring,
            hints,
            intel,
            radio,
            spawners,
            blasts,
            events,
            tally: Tally::default(),
            ticks: 0,
            is_forecast: false,
        }
    }
}

/// A tank like the squad's first, as near to it as there is room.
fn beside(world: &mut World, field: Field, squad: &[Recruit], setup: Setup) -> Recruit {
    let (first, radius) = (&squad[0], squad[0].spec(setup).radius);
    let like_first = |position| Recruit { position, mount: None, ..first.clone() };
    let room = squad.iter().find_map(|other| free_place(world, field, &like_first(other.position), radius));
    let mut extra = like_first(room.unwrap_or(first.position));
    extra.build.extras.team = None;
    extra
}

/// Places the things of a level that the terrain doesn't hold: tanks, spawners and pickups.
struct Placement<'a> {
    level: &'a Level,
    /// Map pixels in a tile.
    tile: f32,
    terrain: &'a Terrain,
    setup: Setup,
    /// The id that each thing that is a tank will get.
    tanks: BTreeMap<usize, TankId>,
    /// The things that are the squad, by slot.
    places: Vec<usize>,
}

impl<'a> Placement<'a> {
    fn new(level: &'a Level, tile: f32, terrain: &'a Terrain, setup: Setup) -> Self {
        // An arena leaves out the tanks that no seat would drive.
        let mut places = versus::places(level);
        if level.objective == Objective::Versus {
            places.truncate(setup.seats.into());
        } else {
            places.order_by(Ord::cmp);
        }
        let is_tank = |index: &usize| match level.things[*index].class {
            Class::Player { .. } => places.contains(index),
            Class::Enemy { .. } | Class::Ally { .. } => true,
            _ => false,
        };
        let tanks = (0..level.things.len()).filter(is_tank).zip((0..).map(TankId)).gather();
        Self { level, tile, terrain, setup, tanks, places }
    }

    fn squad(&self) -> impl Iterator<Item = (Recruit, TankId)> {
        self.places.iter().filter_map(|thing| Some((self.recruit(*thing)?, self.tanks[thing])))
    }

    fn ids(&self, wanted: impl Fn(&Class) -> bool) -> Vec<TankId> {
        self.tanks
            .iter()
            .filter(|(thing, _)| wanted(&self.level.things[**thing].class))
            .map(|(_, id)| *id)
            .collect()
    }

    /// Returns the spawners that are running, and what each wired thing will do.
    fn place(
        &self,
        world: &mut World,
        factory: &mut Factory,
    ) -> (Vec<Spawner>, BTreeMap<usize, Consequence>) {
        let (mut spawners, mut consequences) = (Vec::new(), BTreeMap::new());
        for (index, thing) in self.level.things.iter().enumerate() {
            let consequence = match (&thing.class, self.recruit(index)) {
                (&Class::Spawner { count, after, every, .. }, Some(recruit)) => {
                    Consequence::Start(Box::new(Spawner {
                        recruit,
                        left: count,
                        due: after,
                        every,
                        warned: false,
                        is_optional: false,
                    }))
                }
                (_, Some(recruit)) => {
                    let (entity, tank) = factory.spawn(world, self.terrain, recruit);
                    if thing.wire.is_some() {
                        // A decoy has no crew to put to sleep.
                        let _ = world.exchange_one::<Computer, _>(entity, Asleep);
                    }
                    Consequence::Wake(tank)
                }
                (&Class::Pickup { kind }, _) => {
                    Consequence::Place(Pickup { kind, position: thing.centre / self.tile })
                }
                (Class::Hint { .. }, _) => Consequence::Speak,
                (&Class::Ending { won, .. }, _) => Consequence::End { won },
                _ => Consequence::Toggle,
            };
            match (consequence, &thing.wire) {
                (Consequence::Start(spawner), None) => spawners.push(*spawner),
                (Consequence::Place(pickup), None) => drop(world.spawn((pickup, FromThing(index)))),
                (_, None) => {}
                (consequence, Some(_)) => drop(consequences.insert(index, consequence)),
            }
        }
        (spawners, consequences)
    }

    /// The tank that a thing is or sends.
    fn recruit(&self, index: usize) -> Option<Recruit> {
        let thing = &self.level.things[index];
        let (build, route) = (thing.class.build()?.clone(), thing.class.route());
        let patrol = route.and_then(|route| {
            if build.extras.flees {
                Some(Routine::March(March::along(Some(route), self.tile)))
            } else {
                Routine::patrol(route, self.tile)
            }
        });
        let (team, kind, hp, routine) = match thing.class {
            Class::Player { .. } if !self.tanks.contains_key(&index) => return None,
            Class::Player { hp, .. } if self.level.objective == Objective::Versus => {
                (Team::Player, None, hp.or(Some(self.setup.rules.versus.hp)), None)
            }
            Class::Player { hp, .. } => (Team::Player, None, hp, None),
            Class::Enemy { kind, hp, .. } => (Team::Enemy, Some(kind), hp, patrol),
            Class::Ally { kind, hp, .. } if self.level.objective == Objective::Escort => {
                (Team::Player, Some(kind), hp, Some(Routine::March(March::along(route, self.tile))))
            }
            Class::Ally { kind, hp, .. } => (Team::Player, Some(kind), hp, patrol),
            Class::Spawner { kind, hp, .. } => {
                (Team::Enemy, Some(kind), hp, patrol.or(Some(Routine::Hunt { visited: None })))
            }
            _ => return None,
        };
        let mount = build.mount.and_then(|carrier| {
            let (id, carrier) = (*self.tanks.get(&carrier)?, &self.level.things[carrier]);
            Some(Mount {
                carrier: id,
                offset: heading(-carrier.facing).rotate(thing.centre - carrier.centre) / self.tile,
            })
        });
        let (name, position, facing) = (thing.name.clone(), thing.centre / self.tile, thing.facing);
        Some(Recruit { thing: index, team, kind, name, hp, build, position, facing, routine, mount })
    }
}
