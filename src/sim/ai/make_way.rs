//! Getting out of a friend's way: out of an ally's path, or a player's line of fire.

use super::Situation;
use super::pilot::Trip;
use crate::sim::Team;
use crate::sim::math::heading;
use crate::sim::snapshot::TankState;
use crate::sim::terrain::Material;
use glam::Vec2;

/// A short drive out of the path of an ally that is about to run into it.
pub fn for_ally(me: &Situation) -> Option<Trip> {
    let reach = me.spec.radius + me.rules.driving.tank_radius + me.rules.mate.make_way_within;
    let allies = me.allies_near(me.at(), reach).filter(|ally| ally.kind.is_some() && ally.driving);
    allies.filter_map(|ally| step_off_line(me, ally, heading(ally.pose.hull), ally.radius)).next()
}

/// A short drive out of the line from a player's gun to the enemy that it points at.
pub fn for_shot(me: &Situation, leader: &TankState) -> Option<Trip> {
    let (from, direction) = (leader.pose.position, heading(leader.pose.turret));
    let trip = step_off_line(me, leader, direction, me.rules.shells.radius)?;
    let is_aimed_at = |enemy: &TankState| {
        let offset = enemy.pose.position - from;
        enemy.team == Team::Enemy
            && offset.dot(direction) > me.distance(from)
            && offset.perp_dot(direction).abs() < 2.0 * enemy.radius
            && me.terrain.has_line_of_fire(from, enemy.pose.position, Material::WALL)
    };
    me.others_near(from, me.rules.sight.range).any(is_aimed_at).then_some(trip)
}

/// `None` unless it is within `width` of the line from `friend`. In a lane with no room beside it, it drives on ahead.
fn step_off_line(me: &Situation, friend: &TankState, direction: Vec2, width: f32) -> Option<Trip> {
    let offset = me.at() - friend.pose.position;
    let (aside, clear) = (direction.perp_dot(offset), width + me.spec.radius + me.rules.mate.make_way_margin);
    if me.rules.old.nobody_makes_way || offset.dot(direction) < 0.0 || aside.abs() >= clear {
        return None;
    }
    let own_side = direction.perp() * if aside < 0.0 { -1.0 } else { 1.0 };
    // It drives a little further than it needs to, since a trip counts as done just short of its goal.
    let steps = [own_side * (clear - aside.abs() + 0.4), -own_side * (clear + aside.abs() + 0.4), direction];
    let mut places = steps.into_iter().map(|step| me.at() + step);
    places.find(|place| me.clearance().is_drivable(me.at(), *place)).map(Trip::to)
}
