//! The stalker: it waits in cover, fires one burst from close by, and slips away again.

use super::controls::{Plan, Turret};
use super::pilot::Trip;
use super::senses::Clue;
use super::{Brain, View, ground};
use crate::sim::math::run_down;
use crate::sim::tuning::TUNING;

/// Seconds that it gives an attack before it hides again.
const STRIKE_TIME: f32 = 4.0;
/// Seconds that it gives itself to reach cover.
const HIDING_TIME: f32 = 2.2;

#[derive(Clone, Copy, Debug, Default)]
pub enum Stalking {
    #[default]
    Lurking,
    /// With the seconds left.
    Striking(f32),
}

impl Brain {
    pub(super) fn stalk(&mut self, view: &View, clue: Clue) -> Plan {
        if let Stalking::Striking(left) = &mut self.stalking {
            if !run_down(left) && !self.controls.gunnery.is_resting(view) {
                return self.strike(view, clue);
            }
            self.stalking = Stalking::Lurking;
            self.hide(view, clue);
        }
        if run_down(&mut self.errand.left) {
            self.consider(view, clue);
        }
        Plan {
            trip: self.errand.place.map(Trip::to),
            turret: Turret::watching(view, clue.place),
            ..Plan::default()
        }
    }

    fn consider(&mut self, view: &View, clue: Clue) {
        let close = view.distance(clue.place) <= TUNING.ambush_range + 0.5;
        // Far off, it creeps nearer from cover to cover; with no cover to be had, it just attacks.
        if close || !self.hide(view, clue) {
            self.stalking = Stalking::Striking(STRIKE_TIME);
        }
    }

    /// Says whether it found somewhere.
    fn hide(&mut self, view: &View, clue: Clue) -> bool {
        self.errand.place = ground::hiding_place(view, &mut self.controls.dice, clue.place);
        self.errand.left = HIDING_TIME;
        self.errand.place.is_some()
    }

    fn strike(&self, view: &View, clue: Clue) -> Plan {
        let in_range = view.distance(clue.place) <= TUNING.ambush_range + 1.0;
        match self.senses.target.filter(|_| in_range) {
            Some(target) => Plan { turret: Turret::Engage(target.mark), ..Plan::default() },
            None => Plan {
                trip: Some(Trip::to(clue.place)),
                turret: Turret::watching(view, clue.place),
                ..Plan::default()
            },
        }
    }
}
