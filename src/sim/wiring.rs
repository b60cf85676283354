//! `when`: things that wait for other things to happen. It costs nothing in a tick where none does.

use super::ai::{Brain, Computer, Routine};
use super::hints::Hints;
use super::math::{TICK, TICKS_PER_SECOND, lowest};
use super::snapshot::Snapshot;
use super::spawner::Spawner;
use super::terrain::{Material, Terrain};
use super::{Event, FromThing, Pickup, Pose, Team};
use crate::level::{Class, Level};
use hecs::{Entity, World};
use std::collections::{BTreeMap, BTreeSet};

/// On a tank that waits for its wire, or for a hit.
pub struct Asleep;

/// What a thing does when its wait is over.
pub enum Consequence {
    /// Of a gate, a light or an exit.
    Toggle,
    Start(Box<Spawner>),
    Wake(Entity),
    Place(Pickup),
    Speak,
}

/// One `when`, which any number of things may share.
#[derive(Default)]
struct Condition {
    /// How many things have yet to happen.
    missing: usize,
    /// Each with its delay in ticks.
    waiting: Vec<(usize, u32)>,
}

/// A thing that has yet to happen.
struct Cause {
    /// Of a spawner, the tanks still to be destroyed. Otherwise 1.
    left: u32,
    conditions: Vec<usize>,
}

/// Things are named by their index in `Level::things`.
#[derive(Default)]
pub struct Wiring {
    conditions: Vec<Condition>,
    causes: BTreeMap<usize, Cause>,
    consequences: BTreeMap<usize, Consequence>,
    /// The tick at which each thing's wait is over.
    due: BTreeSet<(u32, usize)>,
    noted: Vec<usize>,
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

    /// A thing has happened, or a tank that came from it has been destroyed.
    pub fn note(&mut self, thing: usize) {
        self.noted.push(thing);
    }

    pub fn is_awaited(&self, thing: usize) -> bool {
        self.causes.contains_key(&thing)
    }

    /// What something still waits for.
    pub fn awaited(&self) -> impl Iterator<Item = usize> {
        self.causes.keys().copied()
    }

    pub fn throw_switch(&mut self, thing: usize, terrain: &mut Terrain, events: &mut Vec<Event>) {
        if terrain.fixtures()[thing].material == Material::SWITCH {
            events.push(Event::SwitchThrown { thing, at: terrain.fixtures()[thing].bounds.centre() });
        }
        terrain.turn(thing, false);
        self.note(thing);
    }

    fn count_down(&mut self, thing: usize, ticks: u32) {
        let Some(cause) = self.causes.get_mut(&thing) else { return };
        cause.left = cause.left.saturating_sub(1);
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
}

/// The squad sets off triggers and switches by driving over them. An ally throws only switches.
pub fn tread(terrain: &mut Terrain, snapshot: &Snapshot, wiring: &mut Wiring, events: &mut Vec<Event>) {
    if !wiring.has_plates {
        return;
    }
    for tank in snapshot.team(Team::Player) {
        let plates =
            if tank.kind.is_none() { Material::SWITCH.or(Material::TRIGGER) } else { Material::SWITCH };
        let under: BTreeSet<_> =
            terrain.near(tank.pose.position, tank.radius, plates).filter_map(|plate| plate.thing).collect();
        under.into_iter().for_each(|plate| wiring.throw_switch(plate, terrain, events));
    }
}

/// What wired things act on.
pub struct Stagehand<'a> {
    pub world: &'a mut World,
    pub terrain: &'a mut Terrain,
    pub snapshot: &'a Snapshot,
    pub spawners: &'a mut Vec<Spawner>,
    pub hints: &'a mut Hints,
    pub events: &'a mut Vec<Event>,
}

pub fn run(wiring: &mut Wiring, ticks: u32, mut hand: Stagehand) {
    for thing in std::mem::take(&mut wiring.noted) {
        wiring.count_down(thing, ticks);
    }
    while let Some(&(_, thing)) = wiring.due.first().filter(|(due, _)| *due <= ticks) {
        wiring.due.pop_first();
        if hand.is_obstructed(thing) {
            wiring.due.insert((ticks + 1, thing));
            continue;
        }
        match wiring.consequences.remove(&thing).expect("a thing is due only once") {
            Consequence::Toggle => hand.toggle(thing),
            Consequence::Start(mut spawner) => {
                wiring.held_back = wiring.held_back.saturating_sub(spawner.left);
                spawner.due += ticks as f32 * TICK;
                hand.spawners.push(*spawner);
            }
            Consequence::Wake(entity) => hand.rouse(entity),
            Consequence::Place(pickup) => {
                hand.world.spawn((pickup, FromThing(thing)));
                hand.events.push(Event::Appeared { thing, at: pickup.position });
            }
            Consequence::Speak => hand.hints.call_up(thing),
        }
    }
}

/// Says whether it was asleep.
pub fn wake(world: &mut World, tank: Entity) -> bool {
    world.exchange_one::<Asleep, _>(tank, Computer).is_ok()
}

impl Stagehand<'_> {
    /// Whether it is an open gate that a tank stands in.
    fn is_obstructed(&self, thing: usize) -> bool {
        let gate = self.terrain.fixtures()[thing];
        let reach = gate.bounds.min.distance(gate.bounds.max) + 1.0;
        gate.when_on == Material::WALL
            && !gate.on
            && self
                .snapshot
                .tanks_near(gate.bounds.centre(), reach)
                .any(|tank| self.terrain.distance_to(thing, tank.pose.position) < tank.radius)
    }

    fn toggle(&mut self, thing: usize) {
        let fixture = self.terrain.fixtures()[thing];
        let (at, broken) = (fixture.bounds.centre(), fixture.health.is_some_and(|health| health.hp == 0));
        self.terrain.turn(thing, !fixture.on && !broken);
        match fixture.when_on {
            Material::WALL => self.events.push(Event::GateMoved { thing, at, open: fixture.on }),
            Material::EXIT => self.events.push(Event::Appeared { thing, at }),
            _ => {}
        }
    }

    /// An enemy with no route wakes knowing where the squad is, which makes an ambush.
    fn rouse(&mut self, entity: Entity) {
        if wake(self.world, entity)
            && let Ok((brain, routine, pose, Team::Enemy)) =
                self.world.query_one_mut::<(&mut Brain, &Routine, &Pose, &Team)>(entity)
            && !matches!(routine, Routine::Patrol { .. })
        {
            let places = self.snapshot.team(Team::Player).map(|tank| tank.pose.position);
            lowest(places, |place| place.distance(pose.position))
                .into_iter()
                .for_each(|place| brain.hear(place));
        }
    }
}
