//! Choosing where to stand.

use super::pilot::Trip;
use super::{Brain, Situation};
use crate::sim::Team;
use crate::sim::math::{Dice, heading, lowest, run_down};
use crate::sim::snapshot::TankState;
use crate::sim::terrain::Material;
use glam::Vec2;
use serde::Serialize;
use std::f32::consts::PI;

/// Random places with room for a tank, between `near` and `far` tiles from `centre`.
fn places(me: &Situation, dice: &mut Dice, centre: Vec2, [near, far]: [f32; 2], count: u32) -> Vec<Vec2> {
    let places = (0..count).map(|_| centre + dice.direction() * dice.between(near, far));
    places.filter(|place| me.clearance().admits(*place)).collect()
}

/// A short straight drive from here, staying near `centre`.
pub fn stroll(me: &Situation, dice: &mut Dice, centre: Vec2) -> Option<Vec2> {
    let rules = &me.rules.ground;
    let places = places(me, dice, me.at(), rules.stroll, rules.stroll_tries).into_iter();
    let reachable = places.filter(|place| me.clearance().is_drivable(me.at(), *place));
    lowest(reachable, |place| place.distance(centre).max(rules.stroll_leash))
}

pub fn distant_place(me: &Situation, dice: &mut Dice) -> Option<Vec2> {
    places(me, dice, me.at(), me.rules.ground.far_afield, me.rules.ground.far_afield_tries).pop()
}

/// A short drive to a place about `range` from `target` that has a shot at it. Going across the
/// line of fire is best, and bunching up is not.
pub fn firing_position(me: &Situation, dice: &mut Dice, target: Vec2, range: f32) -> Option<Vec2> {
    let rules = &me.rules.ground;
    let bearing = (target - me.at()).normalize_or_zero();
    let places = places(me, dice, me.at(), rules.sidestep, rules.sidestep_tries).into_iter();
    let is_blind = |place: Vec2| !me.terrain.has_line_of_fire(place, target, Material::STOPS_SHELLS);
    let places = places.filter(|place| me.clearance().is_drivable(me.at(), *place));
    let may_be_blind = me.rules.old.moves_without_a_shot;
    lowest(places.filter(|place| may_be_blind || !is_blind(*place)), |place| {
        let across = bearing.perp_dot(*place - me.at()).abs();
        let blind = may_be_blind && is_blind(*place);
        let crowded = me.allies_near(*place, rules.friend_distance).next().is_some();
        let by_a_barrel = me.terrain.nearest(*place, rules.barrel_distance, Material::BARREL).is_some();
        let wary = me.team == Team::Player && by_a_barrel;
        (place.distance(target) - range).abs() - rules.across_worth * across
            + rules.blind_cost * f32::from(blind)
            + rules.crowded_cost * f32::from(crowded || wary)
    })
}

/// The nearest place with a shot past a tank's armour, unless it is well past that already.
pub fn flank(me: &Situation, foe: &TankState) -> Option<Vec2> {
    let (rules, centre) = (&me.rules.ground, foe.pose.position);
    let edge = (foe.armour + rules.flank_margin).min(PI);
    let turns = [edge, -edge, (edge + PI) / 2.0, -(edge + PI) / 2.0, PI];
    let at_range = |range: &f32| {
        let places = turns.map(|turn| centre + heading(foe.pose.hull + turn) * (range + foe.radius));
        let has_shot = |place: &Vec2| {
            me.clearance().admits(*place)
                && me.terrain.has_line_of_fire(*place, centre, Material::STOPS_SHELLS)
        };
        lowest(places.into_iter().filter(has_shot), |place| me.distance(*place))
    };
    rules
        .flank_ranges
        .iter()
        .filter(|_| foe.armour < PI && foe.faces(me.at(), 0.8 * rules.flank_margin))
        .find_map(at_range)
}

/// A place nearby that can't be seen from `threat`, about `range` from it. A bush is best,
/// since it can be seen out of.
pub fn hiding_place(me: &Situation, dice: &mut Dice, threat: Vec2, range: f32) -> Option<Vec2> {
    let rules = &me.rules.ground;
    let bushes = me.terrain.near(me.at(), rules.hiding[1], Material::BUSH).filter_map(|bush| bush.thing);
    let bushes =
        bushes.take(rules.hiding_bushes).map(|bush| (me.terrain.fixtures()[bush].bounds.centre(), 0.0));
    let others = places(me, dice, me.at(), rules.hiding, rules.hiding_tries)
        .into_iter()
        .map(|place| (place, rules.solid_cover_cost));
    let hidden = bushes.chain(others).filter(|(place, _)| !me.terrain.sees(threat, *place));
    let best = lowest(hidden, |(place, handicap)| {
        let roundabout = !me.clearance().is_drivable(me.at(), *place);
        let off_range = (place.distance(threat) - range).abs();
        // Behind something tall, as the screen has it, so that it shows as a silhouette.
        let in_front = me.terrain.nearest(
            *place + Vec2::Y * me.spec.radius,
            me.spec.radius,
            Material::OPAQUE.or(Material::BUSH),
        );
        let handicap = handicap + if in_front.is_some() { 0.0 } else { rules.low_cover_cost };
        handicap + off_range + rules.hiding_drive_cost * me.distance(*place) + f32::from(roundabout)
    });
    best.map(|(place, _)| place)
}

impl Brain {
    /// Moves from one firing position to the next, at its standoff from `target`.
    pub(super) fn sidestep(&mut self, me: &Situation, target: Vec2) -> Option<Trip> {
        let dice = &mut self.operator.dice;
        let seconds = dice.within(me.rules.ground.sidestep_time);
        self.errand.renew(seconds, || firing_position(me, dice, target, me.crew.standoff)).map(Trip::to)
    }
}

/// A place on a timer, for tactics that move from one to the next.
#[derive(Clone, Debug, Default, Serialize)]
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
    pub fn hurry(&mut self, me: &Situation) {
        if self.place.is_none_or(|place| me.distance(place) < me.rules.ground.errand_done) {
            self.left = self.left.min(me.rules.ground.hurried_wait);
        }
    }
}
