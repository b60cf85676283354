//! Words on the screen: a hint zone that a seat's tank is in, or one that waited for its wire.

use super::math::run_down;
use super::snapshot::{Field, TankState};
use super::squad::Squad;
use super::terrain::Material;
use super::wiring::Wiring;
use super::{Event, Sim};
use crate::level::{Class, Level};
use crate::order::Gather;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Empty for nobody.
    pub speaker: String,
    pub text: String,
}

/// Each is named by its index in `Level::things`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Hints {
    #[serde(skip)]
    all: Arc<BTreeMap<usize, Hint>>,
    /// The zone that the squad is in or has just left, and the seconds for which it lingers.
    zone: Option<(usize, f32)>,
    /// Those that are spoken in turn, each for as long as it takes to read.
    queue: VecDeque<usize>,
    /// Seconds left of the first in the queue, once it has begun.
    reading: Option<f32>,
    queued: BTreeSet<usize>,
}

impl Hints {
    pub fn new(level: &Level) -> Self {
        let all = level.things.iter().enumerate().filter_map(|(index, thing)| {
            let Class::Hint { text, speaker } = &thing.class else { return None };
            Some((index, Hint { speaker: speaker.clone(), text: text.clone() }))
        });
        Self { all: Arc::new(all.gather()), ..Self::default() }
    }

    /// Whether it is being spoken, has been, or is next.
    pub fn is_queued(&self, hint: usize) -> bool {
        self.queued.contains(&hint)
    }

    /// Does nothing for a hint that has been queued before.
    pub fn enqueue(&mut self, hint: usize) {
        if self.queued.insert(hint) {
            self.queue.push_back(hint);
        }
    }
}

pub fn show(field: Field, squad: &Squad, hints: &mut Hints, wiring: &mut Wiring, events: &mut Vec<Event>) {
    let rules = &field.rules.mission;
    let zones_of = |tank: &TankState| field.terrain.under(tank.pose.position, tank.radius, Material::HINT);
    hints.zone.take_if(|(_, left)| run_down(left));
    // Where zones overlap, the one on top speaks.
    match squad.leaders(field.snapshot).flat_map(zones_of).filter_map(|zone| zone.thing).max() {
        // One that something waits for is part of a sequence, and so is said only once.
        Some(zone) if wiring.is_awaited(zone) || hints.is_queued(zone) => hints.enqueue(zone),
        Some(zone) => hints.zone = Some((zone, rules.hint_linger)),
        None => {}
    }
    if hints.reading.take_if(run_down).is_some()
        && let Some(hint) = hints.queue.pop_front()
    {
        wiring.happened.note(hint);
    }
    if let (None, Some(next)) = (hints.reading, hints.queue.front()) {
        hints.reading =
            Some(rules.hint_time + rules.letter_time * hints.all[next].text.chars().count() as f32);
        events.push(Event::Spoke);
    }
}

impl Sim {
    pub fn hint(&self) -> Option<&Hint> {
        let zone = self.hints.zone.as_ref().map(|(zone, _)| zone);
        self.hints.all.get(self.hints.queue.front().or(zone)?)
    }
}
