//! `when`: things that wait for other things to happen. It costs nothing in a tick where none does.

use super::ai::{Brain, Computer, Routine};
use super::hints::Hints;
use super::math::{TICK, TICKS_PER_SECOND, lowest};
use super::snapshot::{Field, Snapshot};
use super::spawner::Spawner;
use super::terrain::{Material, Terrain};
use super::{Event, FromThing, Pickup, Pose, TankId, Team};
use crate::level::{Class, Level};
use hecs::{Entity, World};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// On a tank that waits for its wire, or for a hit.
#[derive(Clone, Serialize)]
pub struct Asleep;

/// What a thing does when its wait is over.
#[derive(Clone, Serialize)]
pub enum Consequence {
    /// Of a gate, a light or an exit.
    Toggle,
    Start(Box<Spawner>),
    Wake(TankId),
    Place(Pickup),
    Speak,
}

/// One `when`, which any number of things may share.
#[derive(Clone, Default, Serialize)]
struct Condition {
    /// How many things have yet to happen.
    missing: usize,
    /// Each with its delay in ticks.
    waiting: Vec<(usize, u32)>,
}

/// A thing that has yet to happen.
#[derive(Clone, Serialize)]
struct Cause {
    /// Of a spawner, the tanks still to be destroyed. Otherwise 1.
    left: u32,
    conditions: Vec<usize>,
}

/// What has happened since the wiring last looked: each thing, and how many times.
#[derive(Clone, Default, Serialize)]
pub struct Happenings(Vec<(usize, u32)>);

impl Happenings {
    /// A thing has happened, or a tank that came from it has been destroyed.
    pub fn note(&mut self, thing: usize) {
        self.note_times(thing, 1);
    }

    pub fn note_times(&mut self, thing: usize, times: u32) {
        if times > 0 {
            self.0.push((thing, times));
        }
    }
}

/// Things are named by their index in `Level::things`.
#[derive(Clone, Default, Serialize)]
pub struct Wiring {
    conditions: Vec<Condition>,
    causes: BTreeMap<usize, Cause>,
    consequences: BTreeMap<usize, Consequence>,
    /// The tick at which each thing's wait is over.
    due: BTreeSet<(u32, usize)>,
    pub happened: Happenings,
    /// The tanks of the spawners that have not started.
    pub held_back: u32,
    has_plates: bool,
}

impl Wiring {
    pub fn new(level: &Level, consequences: BTreeMap<usize, Consequence>) -> Self {
        let has_plates =
            level.things.iter().any(|thing| matches!(thing.class, Class::Switch | Class::Trigger));
        let mut wiring = Self { has_plates, ..Self::default() };
        // Things that wait for one name share one list, so this stays linear.
        let mut known = BTreeMap::new();
        for (&index, consequence) in &consequences {
            let Some(wire) = &level.things[index].wire else { continue };
            let delay = (wire.after * TICKS_PER_SECOND as f32).round() as u32;
            if let Consequence::Start(spawner) = consequence {
                wiring.held_back = wiring.held_back.saturating_add(spawner.left);
            }
            if wire.when.is_empty() {
                wiring.due.insert((delay, index));
                continue;
            }
            let condition =
                *known.entry(wire.when.as_ptr()).or_insert_with(|| wiring.add_condition(level, &wire.when));
            wiring.conditions[condition].waiting.push((index, delay));
        }
        Self { consequences, ..wiring }
    }

    fn add_condition(&mut self, level: &Level, when: &[usize]) -> usize {
        for &thing in when {
            let left = if let Class::Spawner { count, .. } = level.things[thing].class { count } else { 1 };
            self.causes
                .entry(thing)
                .or_insert(Cause { left, conditions: Vec::new() })
                .conditions
                .push(self.conditions.len());
        }
        self.conditions.push(Condition { missing: when.len(), waiting: Vec::new() });
        self.conditions.len() - 1
    }

    pub fn is_awaited(&self, thing: usize) -> bool {
        self.causes.contains_key(&thing)
    }

    /// Whether its own wait is not over yet.
    pub fn is_waiting(&self, thing: usize) -> bool {
        self.consequences.contains_key(&thing)
    }

    /// The closed gates that are waiting to open.
    pub fn gates_to_open(&self, terrain: &Terrain) -> impl Iterator<Item = usize> {
        self.consequences
            .keys()
            .copied()
            .filter(|thing| terrain.fixtures()[*thing].material == Material::WALL)
    }

    /// What something still waits for.
    pub fn awaited(&self) -> impl Iterator<Item = usize> {
        self.causes.keys().copied()
    }

    fn count_down(&mut self, thing: usize, times: u32, ticks: u32) {
        let Some(cause) = self.causes.get_mut(&thing) else { return };
        cause.left = cause.left.saturating_sub(times);
        if cause.left > 0 {
            return;
        }
        for index in self.causes.remove(&thing).into_iter().flat_map(|cause| cause.conditions) {
            let condition = &mut self.conditions[index];
            condition.missing -= 1;
            if condition.missing == 0 {
                self.due.extend(condition.waiting.iter().map(|(thing, delay)| (ticks + delay, *thing)));
            }
        }
    }

    /// The things whose wait is over in this tick, each with what it does.
    pub fn take_due(&mut self, Field { terrain, snapshot, ticks, .. }: Field) -> Vec<(usize, Consequence)> {
        for (thing, times) in std::mem::take(&mut self.happened.0) {
            self.count_down(thing, times, ticks);
        }
        let mut due = Vec::new();
        while let Some(&(_, thing)) = self.due.first().filter(|(due, _)| *due <= ticks) {
            self.due.pop_first();
            if is_obstructed(thing, terrain, snapshot) {
                self.due.insert((ticks + 1, thing));
                continue;
            }
            let mut consequence = self.consequences.remove(&thing).expect("a thing is due only once");
            if let Consequence::Start(spawner) = &mut consequence {
                self.held_back = self.held_back.saturating_sub(spawner.left);
                spawner.due += ticks as f32 * TICK;
            }
            due.push((thing, consequence));
        }
        due
    }
}

/// Throws a switch, or sets off a trigger.
pub fn press(thing: usize, terrain: &mut Terrain, happened: &mut Happenings, events: &mut Vec<Event>) {
    if terrain.fixtures()[thing].material == Material::SWITCH {
        events.push(Event::SwitchThrown { thing, at: terrain.fixtures()[thing].bounds.centre() });
    }
    terrain.turn(thing, false);
    happened.note(thing);
}

/// The squad sets off triggers and switches by driving over them. An ally throws only switches.
pub fn press_plates(
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    wiring: &mut Wiring,
    events: &mut Vec<Event>,
) {
    if !wiring.has_plates {
        return;
    }
    for tank in snapshot.team(Team::Player) {
        let plates =
            if tank.kind.is_none() { Material::SWITCH.or(Material::TRIGGER) } else { Material::SWITCH };
        let under: BTreeSet<_> =
            terrain.under(tank.pose.position, tank.radius, plates).filter_map(|plate| plate.thing).collect();
        for plate in under {
            press(plate, terrain, &mut wiring.happened, events);
        }
    }
}

pub fn carry_out(
    due: Vec<(usize, Consequence)>,
    world: &mut World,
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    spawners: &mut Vec<Spawner>,
    hints: &mut Hints,
    events: &mut Vec<Event>,
) {
    for (thing, consequence) in due {
        match consequence {
            Consequence::Toggle => toggle(thing, terrain, events),
            Consequence::Start(spawner) => spawners.push(*spawner),
            Consequence::Wake(tank) => spring_ambush(tank, world, snapshot),
            Consequence::Place(pickup) => {
                world.spawn((pickup, FromThing(thing)));
                events.push(Event::Appeared { thing, at: pickup.position });
            }
            Consequence::Speak => hints.enqueue(thing),
        }
    }
}

/// Says whether it was asleep.
pub fn wake(world: &mut World, tank: Entity) -> bool {
    world.exchange_one::<Asleep, _>(tank, Computer).is_ok()
}

/// Whether it is an open gate that a tank stands in.
fn is_obstructed(thing: usize, terrain: &Terrain, snapshot: &Snapshot) -> bool {
    let gate = terrain.fixtures()[thing];
    let reach = gate.bounds.min.distance(gate.bounds.max) + 1.0;
    gate.when_on == Material::WALL
        && !gate.on
        && snapshot
            .tanks_near(gate.bounds.centre(), reach)
            .any(|tank| terrain.distance_to(thing, tank.pose.position) < tank.radius)
}

fn toggle(thing: usize, terrain: &mut Terrain, events: &mut Vec<Event>) {
    let fixture = terrain.fixtures()[thing];
    let (at, broken) = (fixture.bounds.centre(), fixture.health.is_some_and(|health| health.hp == 0));
    terrain.turn(thing, !fixture.on && !broken);
    match fixture.when_on {
        Material::WALL => events.push(Event::GateMoved { thing, at, open: fixture.on }),
        Material::EXIT => events.push(Event::Appeared { thing, at }),
        _ => {}
    }
}

/// Wakes a tank. An enemy with no route wakes knowing where the squad is.
fn spring_ambush(tank: TankId, world: &mut World, snapshot: &Snapshot) {
    let places = snapshot.team(Team::Player).map(|tank| tank.pose.position);
    if let Some(tank) = snapshot.tank(tank)
        && wake(world, tank.entity)
        && let Ok((brain, routine, pose, Team::Enemy)) =
            world.query_one_mut::<(&mut Brain, &Routine, &Pose, &Team)>(tank.entity)
        && !matches!(routine, Routine::Patrol { .. })
        && let Some(place) = lowest(places, |place| place.distance(pose.position))
    {
        brain.hear(place);
    }
}
