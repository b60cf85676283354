//! Choosing where to stand.

use super::View;
use crate::sim::math::{Dice, lowest, run_down};
use crate::sim::terrain::Matter;
use crate::sim::tuning::TUNING;
use glam::Vec2;

/// Random places with room for a tank, between `near` and `far` tiles from `centre`.
fn places(view: &View, dice: &mut Dice, centre: Vec2, [near, far]: [f32; 2], count: u32) -> Vec<Vec2> {
    let places = (0..count).map(|_| centre + dice.direction() * dice.between(near, far));
    places.filter(|place| view.terrain.obstruction(*place, Matter::STOPS_TANKS).is_none()).collect()
}

/// A short straight drive from here, staying near `centre`.
pub fn stroll(view: &View, dice: &mut Dice, centre: Vec2) -> Option<Vec2> {
    let places = places(view, dice, view.at(), [1.5, 3.0], 6).into_iter();
    let reachable = places.filter(|place| view.terrain.is_drivable(view.at(), *place));
    lowest(reachable, |place| place.distance(centre).max(2.5))
}

/// Somewhere else altogether.
pub fn far_afield(view: &View, dice: &mut Dice) -> Option<Vec2> {
    places(view, dice, view.at(), [6.0, 16.0], 8).pop()
}

/// A short drive to a place about `range` from `target` that has a shot at it. Going across the
/// line of fire is best, and bunching up is not.
pub fn firing_position(view: &View, dice: &mut Dice, target: Vec2, range: f32) -> Option<Vec2> {
    let bearing = (target - view.at()).normalize_or_zero();
    let places = places(view, dice, view.at(), [1.0, 2.6], 7).into_iter();
    lowest(places.filter(|place| view.terrain.is_drivable(view.at(), *place)), |place| {
        let across = bearing.perp_dot(*place - view.at()).abs();
        let blind = !view.terrain.has_line_of_fire(*place, target, Matter::STOPS_SHELLS);
        let crowded = view.allies_near(*place, 1.4).next().is_some();
        let by_a_barrel = view.terrain.nearest(*place, 1.2, Matter::BARREL).is_some();
        let wary = view.tank.slot.is_some() && by_a_barrel;
        (place.distance(target) - range).abs() - 0.4 * across
            + 4.0 * f32::from(blind)
            + 1.5 * f32::from(crowded || wary)
    })
}

/// A place nearby that can't be seen from `threat`, about an ambush away from it. A bush is best,
/// since it can be seen out of.
pub fn hiding_place(view: &View, dice: &mut Dice, threat: Vec2) -> Option<Vec2> {
    let reach = 4.5;
    let bushes = view.terrain.near(view.at(), reach, Matter::BUSH).filter_map(|bush| bush.thing);
    let bushes = bushes.take(24).map(|bush| (view.terrain.fixtures()[bush].bounds.centre(), 0.0));
    let others = places(view, dice, view.at(), [0.8, reach], 20).into_iter().map(|place| (place, 1.5));
    let hidden = bushes.chain(others).filter(|(place, _)| !view.terrain.sees(threat, *place));
    let best = lowest(hidden, |(place, handicap)| {
        let roundabout = !view.terrain.is_drivable(view.at(), *place);
        let off_range = (place.distance(threat) - 0.8 * TUNING.ambush_range).abs();
        handicap + off_range + 0.4 * view.distance(*place) + f32::from(roundabout)
    });
    best.map(|(place, _)| place)
}

/// A place on a timer, for tactics that move from one to the next.
#[derive(Debug, Default)]
pub struct Errand {
    pub place: Option<Vec2>,
    /// Seconds until it is time for another.
    pub left: f32,
}

impl Errand {
    /// Keeps the place until its time is up, then takes what `choose` gives for `seconds`.
    pub fn renew(&mut self, seconds: f32, choose: impl FnOnce() -> Option<Vec2>) -> Option<Vec2> {
        if run_down(&mut self.left) {
            *self = Self { place: choose(), left: seconds };
        }
        self.place
    }

    /// Cuts the time short once the tank is there, for tactics that never stand still.
    pub fn hurry(&mut self, view: &View) {
        if self.place.is_none_or(|place| view.distance(place) < 0.5) {
            self.left = self.left.min(0.1);
        }
    }
}
