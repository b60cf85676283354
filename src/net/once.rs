//! Each tick is run many times over, and its events must be seen and heard once.

use crate::sim::Event;
use std::mem::discriminant;

/// A correction may move an event by this many ticks, and it is still the same event.
const SLACK: u32 = 20;

#[derive(Default)]
pub struct Once {
    /// What has been shown from a forecast and not yet confirmed: its tick, and whether the present forecast has it.
    shown: Vec<(u32, Event, bool)>,
    fresh: Vec<Event>,
}

impl Once {
    pub fn confirm(&mut self, tick: u32, events: &[Event]) {
        for event in events {
            match self.find(tick, event, false) {
                Some(index) => _ = self.shown.remove(index),
                None => self.fresh.push(*event),
            }
        }
        self.shown.retain(|(shown, ..)| shown + SLACK > tick);
    }

    /// Call it before the first tick of each new forecast.
    pub fn start_forecast(&mut self) {
        self.shown.iter_mut().for_each(|(.., is_forecast)| *is_forecast = false);
    }

    pub fn forecast(&mut self, tick: u32, events: &[Event]) {
        for event in events {
            match self.find(tick, event, true) {
                Some(index) => self.shown[index] = (tick, *event, true),
                None => {
                    self.shown.push((tick, *event, true));
                    self.fresh.push(*event);
                }
            }
        }
    }

    /// What has not been shown yet.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.fresh)
    }

    /// The same event, as near in time as there is one.
    fn find(&self, tick: u32, event: &Event, is_forecast: bool) -> Option<usize> {
        let is_same = |(_, (at, shown, is_taken)): &(usize, &(u32, Event, bool))| {
            !(is_forecast && *is_taken)
                && at.abs_diff(tick) <= SLACK
                && discriminant(shown) == discriminant(event)
                && shown.subject() == event.subject()
        };
        let same = self.shown.iter().enumerate().filter(is_same);
        same.min_by_key(|(_, (at, shown, _))| (shown != event, at.abs_diff(tick))).map(|(index, _)| index)
    }
}
