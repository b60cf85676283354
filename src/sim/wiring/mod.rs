//! `when`: things that wait for other things to happen. It costs nothing in a tick where none does.

mod acts;

pub use acts::{carry_out, press, press_plates, press_under, sound_alarms, wake};

use super::math::{TICK, TICKS_PER_SECOND};
use super::snapshot::{Field, Snapshot};
use super::spawner::Spawner;
use super::terrain::{Material, Terrain};
use super::{Pickup, Rules, TankId};
use crate::level::{Class, Level, Thing};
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
    End {
        won: bool,
    },
}

/// An ending whose wait is being counted down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Deadline {
    pub tick: u32,
    pub thing: usize,
    pub won: bool,
}

/// One `when`, which any number of things may share.
#[derive(Clone, Default, Serialize)]
struct Condition {
    /// How many things have yet to happen.
    missing: usize,
    /// Each with its delay in ticks.
    waiting: Vec<(usize, u32)>,
    /// The gates and lights among those, which change again at each throw of a switch that repeats.
    changing: Vec<(usize, u32)>,
}

/// A switch that repeats.
#[derive(Clone, Default, Serialize)]
struct Repeater {
    conditions: Vec<usize>,
    /// The tick from which it can be thrown again.
    rested: u32,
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
    repeaters: BTreeMap<usize, Repeater>,
    /// Ticks between the changes of each gate or light on a beat, until the beat starts.
    periods: BTreeMap<usize, u32>,
    /// The next tick of each beat, with its thing and period.
    beats: BTreeSet<(u32, usize, u32)>,
    /// The gates and lights that can change more than once.
    restless: BTreeSet<usize>,
    /// The earliest.
    pub deadline: Option<Deadline>,
    pub happened: Happenings,
    /// The tanks of the spawners that have not started, but for those that wait for an alarm.
    pub held_back: u32,
    /// The tanks of the spawners that an alarm has started.
    pub reinforcements: u32,
}

impl Wiring {
    pub fn new(level: &Level, consequences: BTreeMap<usize, Consequence>) -> Self {
        let mut wiring = Self { consequences, ..Self::default() };
        for (index, thing) in level.things.iter().enumerate() {
            if thing.class == (Class::Switch { repeat: true }) {
                wiring.repeaters.insert(index, Repeater::default());
            }
        }
        // Things that wait for one name share one list, so this stays linear.
        let mut known = BTreeMap::new();
        for index in wiring.consequences.keys().copied().collect::<Vec<_>>() {
            let Thing { class, wire: Some(wire), .. } = &level.things[index] else { continue };
            let (delay, period) = (in_ticks(wire.after), in_ticks(wire.every));
            if period > 0 {
                wiring.periods.insert(index, period);
                wiring.restless.insert(index);
            }
            let mut is_alarmed = false;
            if wire.when.is_empty() {
                wiring.schedule(if delay == 0 { period } else { delay }, index);
            } else {
                let (condition, repeats, alarmed) = *known.entry(wire.when.as_ptr()).or_insert_with(|| {
                    let any =
                        |class: Class| wire.when.iter().any(|cause| level.things[*cause].class == class);
                    (
                        wiring.add_condition(level, &wire.when),
                        any(Class::Switch { repeat: true }),
                        any(Class::Alarm),
                    )
                });
                is_alarmed = alarmed;
                wiring.conditions[condition].waiting.push((index, delay));
                if repeats && period == 0 && matches!(class, Class::Gate { .. } | Class::Light { .. }) {
                    wiring.conditions[condition].changing.push((index, delay));
                    wiring.restless.insert(index);
                }
            }
            if let Some(Consequence::Start(spawner)) = wiring.consequences.get_mut(&index) {
                spawner.is_optional = is_alarmed;
                wiring.held_back = wiring.held_back.saturating_add(if is_alarmed { 0 } else { spawner.left });
            }
        }
        wiring
    }

    fn add_condition(&mut self, level: &Level, when: &[usize]) -> usize {
        let index = self.conditions.len();
        for &thing in when {
            let left = if let Class::Spawner { count, .. } = level.things[thing].class { count } else { 1 };
            self.causes.entry(thing).or_insert(Cause { left, conditions: Vec::new() }).conditions.push(index);
            if let Some(repeater) = self.repeaters.get_mut(&thing) {
                repeater.conditions.push(index);
            }
        }
        self.conditions.push(Condition { missing: when.len(), ..Condition::default() });
        index
    }

    /// Two changes of one thing in one tick cancel out.
    fn schedule(&mut self, tick: u32, thing: usize) {
        if let Some(&Consequence::End { won }) = self.consequences.get(&thing) {
            self.deadline = self.deadline.into_iter().chain([Deadline { tick, thing, won }]).min();
        } else if !self.due.insert((tick, thing)) {
            self.due.remove(&(tick, thing));
        }
    }

    /// Whether it is a gate or light that can change more than once.
    pub fn is_restless(&self, thing: usize) -> bool {
        self.restless.contains(&thing)
    }

    /// The gates and lights that are changing on a beat, each with the tick of its next change and its period.
    pub fn beats(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        let first = self.due.iter().filter(|_| !self.periods.is_empty());
        let first = first.filter_map(|&(tick, thing)| Some((thing, tick, *self.periods.get(&thing)?)));
        self.beats.iter().map(|&(tick, thing, period)| (thing, tick, period)).chain(first)
    }

    /// Whether an ending in defeat waits for it.
    pub fn is_fatal(&self, thing: usize) -> bool {
        let conditions = self.causes.get(&thing).into_iter().flat_map(|cause| &cause.conditions);
        let mut waiting = conditions.flat_map(|index| &self.conditions[*index].waiting);
        waiting.any(|(ending, delay)| {
            *delay < TICKS_PER_SECOND * 5
                && matches!(self.consequences.get(ending), Some(Consequence::End { won: false }))
        })
    }

    /// The switches that can be thrown again.
    pub fn repeaters(&self) -> impl Iterator<Item = usize> {
        self.repeaters.keys().copied()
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
            .chain(&self.restless)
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
                for (thing, delay) in condition.waiting.clone() {
                    self.schedule(ticks + delay, thing);
                }
            }
        }
    }

    /// Says whether the switch had rested. A tank that stands on one throws it only once.
    fn throw_again(&mut self, switch: usize, ticks: u32, rules: &Rules) -> bool {
        let Some(repeater) = self.repeaters.get_mut(&switch) else { return false };
        if std::mem::replace(&mut repeater.rested, ticks + in_ticks(rules.mission.switch_rest)) > ticks {
            return false;
        }
        let met =
            repeater.conditions.iter().map(|index| &self.conditions[*index]).filter(|met| met.missing == 0);
        for (thing, delay) in met.flat_map(|met| met.changing.clone()).collect::<Vec<_>>() {
            self.schedule(ticks + delay, thing);
        }
        true
    }

    /// The things whose wait is over in this tick, each with what it does.
    pub fn take_due(
        &mut self,
        Field { terrain, snapshot, ticks, rules, .. }: Field,
    ) -> Vec<(usize, Consequence)> {
        let mut due = Vec::new();
        for (thing, times) in std::mem::take(&mut self.happened.0) {
            if self.throw_again(thing, ticks, rules) {
                due.push((thing, Consequence::Toggle));
            }
            self.count_down(thing, times, ticks);
        }
        while let Some(&(tick, thing, period)) = self.beats.first().filter(|(tick, ..)| *tick <= ticks) {
            self.beats.pop_first();
            self.beats.insert((tick + period, thing, period));
            self.schedule(ticks, thing);
        }
        while let Some(&(_, thing)) = self.due.first().filter(|(due, _)| *due <= ticks) {
            self.due.pop_first();
            if let Some(period) = self.periods.remove(&thing) {
                self.beats.insert((ticks + period, thing, period));
            }
            if is_obstructed(thing, terrain, snapshot) {
                self.schedule(ticks + 1, thing);
                continue;
            }
            let mut consequence = self.consequences.remove(&thing).unwrap_or(Consequence::Toggle);
            if let Consequence::Start(spawner) = &mut consequence {
                if spawner.is_optional {
                    self.reinforcements = self.reinforcements.saturating_add(spawner.left);
                } else {
                    self.held_back = self.held_back.saturating_sub(spawner.left);
                }
                spawner.due += ticks as f32 * TICK;
            }
            due.push((thing, consequence));
        }
        due
    }
}

fn in_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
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
