//! Getting a tank from here to there.

use super::View;
use crate::level::EnemyKind;
use crate::sim::census::Blip;
use crate::sim::math::{Dice, TICK, distance_to_segment, run_down};
use crate::sim::terrain::{Matter, Search};
use crate::sim::tuning::TUNING;
use glam::Vec2;

/// Tiles from a waypoint at which it counts as passed.
const PASSED: f32 = 0.22;
/// How many waypoints ahead it looks for a short cut or for something to break.
const LOOK_AHEAD: usize = 6;
/// Seconds for which a way is trusted. Crates break and mines appear meanwhile.
const TRUSTED_FOR: f32 = 2.0;
/// Seconds without headway before it backs off and tries again.
const PATIENCE: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub to: Vec2,
    /// It may stop where it has a line of fire on `to` from this many tiles.
    pub firing_range: Option<f32>,
    /// Tiles of detour that breaking through one crate is worth; `None` never does.
    pub breach: Option<f32>,
    /// From 0 to 1.
    pub throttle: f32,
}

impl Trip {
    pub fn to(place: Vec2) -> Self {
        Self { to: place, firing_range: None, breach: None, throttle: 1.0 }
    }

    pub fn to_fire_at(place: Vec2, range: f32) -> Self {
        Self { firing_range: Some(range), ..Self::to(place) }
    }

    pub fn breaching(self, detour: f32) -> Self {
        Self { breach: Some(detour), ..self }
    }

    pub fn at_ease(self) -> Self {
        Self { throttle: TUNING.patrol_throttle, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Pilot {
    /// What `waypoints` were found for.
    trip: Option<Trip>,
    /// The next is last.
    waypoints: Vec<Vec2>,
    /// Whether they lead all the way.
    arrives: bool,
    /// Seconds since they were found.
    age: f32,
    /// Seconds without headway.
    stalled: f32,
    /// Seconds left of backing off, and which way.
    backing: (f32, Vec2),
    /// A crate or barrel that is in the way, by its index in the level.
    pub obstacle: Option<usize>,
}

impl Pilot {
    /// Whether it has got as near to `place` as it can.
    pub fn is_done_with(&self, place: Vec2) -> bool {
        self.waypoints.is_empty() && self.trip.is_some_and(|trip| trip.to.distance(place) < 0.5)
    }

    /// Whether its last search found no way there.
    pub fn is_cut_off(&self) -> bool {
        self.trip.is_some() && !self.arrives
    }

    pub fn is_under_way(&self) -> bool {
        !self.waypoints.is_empty()
    }

    pub fn halt(&mut self) {
        self.waypoints.clear();
        (self.trip, self.obstacle, self.stalled) = (None, None, 0.0);
    }

    pub fn drive(&mut self, view: &View, trip: Trip, dice: &mut Dice) -> Vec2 {
        self.age += TICK;
        if !run_down(&mut self.backing.0) {
            return self.backing.1;
        }
        if self.is_stale(trip) && view.effort_left.get() > 0 {
            self.plan(view, trip);
        }
        while self.waypoints.pop_if(|next| view.distance(*next) < PASSED).is_some() {}
        if view.glances() {
            self.cut_corners(view);
            self.obstacle = trip.breach.and_then(|_| self.obstacle_ahead(view));
        }
        let Some(next) = self.waypoints.last() else {
            return Vec2::ZERO;
        };
        let direction = (*next - view.at()).normalize_or_zero();
        if let Some(drive) = self.stand_clear_of_barrel(view) {
            return drive;
        }
        self.notice_stalling(view, direction, dice);
        give_way(view, direction) * trip.throttle
    }

    fn is_stale(&self, trip: Trip) -> bool {
        self.trip.is_none_or(|old| {
            let moved = old.to.distance(trip.to);
            // A search that failed was a long one, and will most likely fail again.
            let wait = if self.arrives { 1.0 } else { 2.0 };
            moved > 3.0 || (moved > 0.4 && self.age > 0.4 * wait) || self.age > TRUSTED_FOR * wait
        })
    }

    fn plan(&mut self, view: &View, trip: Trip) {
        (self.trip, self.age, self.arrives, self.obstacle) = (Some(trip), 0.0, true, None);
        let hazards = hazards(view, trip.to);
        if trip.firing_range.is_none()
            && view.distance(trip.to) < 5.0
            && is_plain_sailing(view, trip.to, &hazards)
        {
            self.waypoints = vec![trip.to];
            return;
        }
        // Crates can be shot through, but a barrel may be too near to shoot at.
        let lasting = Matter::WALL.or(Matter::BASE).or(Matter::BARREL);
        let blockers = if trip.breach.is_some() { lasting } else { Matter::STOPS_SHELLS };
        let good_enough = |place: Vec2| {
            trip.firing_range.is_some_and(|range| place.distance(trip.to) < range)
                && view.terrain.has_wide_line_of_fire(place, trip.to, blockers)
        };
        let search = Search {
            from: view.at(),
            to: trip.to,
            good_enough: &good_enough,
            breach: trip.breach,
            hazards: &hazards,
        };
        let way = view.terrain.find_way(&search);
        view.effort_left.set(view.effort_left.get().saturating_sub(way.effort));
        (self.waypoints, self.arrives) = (way.points, way.arrives);
        self.waypoints.reverse();
        self.cut_corners(view);
    }

    fn cut_corners(&mut self, view: &View) {
        let next = self.waypoints.len().saturating_sub(1);
        if next == 0 || view.distance(self.waypoints[next]) > 2.0 {
            return;
        }
        let hazards = hazards(view, self.waypoints[0]);
        let mut further = [LOOK_AHEAD, LOOK_AHEAD / 2, 1].into_iter().map(|skip| next.saturating_sub(skip));
        if let Some(index) = further.find(|index| is_plain_sailing(view, self.waypoints[*index], &hazards)) {
            self.waypoints.truncate(index + 1);
        }
    }

    fn obstacle_ahead(&self, view: &View) -> Option<usize> {
        let ahead = self.waypoints.iter().rev().take(LOOK_AHEAD);
        let mut previous = *self.waypoints.last()?;
        let places =
            ahead.flat_map(|point| [std::mem::replace(&mut previous, *point).lerp(*point, 0.5), *point]);
        places
            .filter_map(|place| view.terrain.obstruction(place, Matter::BREAKABLE))
            .find_map(|contact| contact.thing)
    }

    /// A barrel in the way has to be shot from outside its blast.
    fn stand_clear_of_barrel(&self, view: &View) -> Option<Vec2> {
        let barrel = view.terrain.fixtures()[self.obstacle?];
        let centre = barrel.bounds.centre();
        let in_sight = barrel.matter == Matter::BARREL
            && view.terrain.has_line_of_fire(view.at(), centre, Matter::OPAQUE);
        let spare = view.distance(centre) - TUNING.blast_radius;
        let away = (view.at() - centre).normalize_or_zero();
        (in_sight && spare < 1.0).then_some(if spare < 0.5 { away } else { Vec2::ZERO })
    }

    fn notice_stalling(&mut self, view: &View, direction: Vec2, dice: &mut Dice) {
        let headway = view.tank.velocity.dot(direction) > 0.15 * view.spec().speed;
        self.stalled = if headway { (self.stalled - TICK).max(0.0) } else { self.stalled + TICK };
        // Breaking a crate takes a while.
        let patience = if self.obstacle.is_some() { 8.0 * PATIENCE } else { PATIENCE };
        if self.stalled > patience {
            self.backing =
                (dice.between(0.15, 0.5), (dice.direction() - direction * 0.7).normalize_or_zero());
            self.halt();
        }
    }
}

/// The mines nearby, and the tanks that are parked anywhere but at the goal.
fn hazards(view: &View, goal: Vec2) -> Vec<(Vec2, f32)> {
    let mines = view.known_mines(6.0).map(|mine| (mine.position, TUNING.mine_trigger + 0.35));
    let known =
        |other: &&Blip| other.team == view.tank.team || view.terrain.sees(view.at(), other.pose.position);
    let others = view.others_near(view.at(), 3.0).filter(known);
    let parked = others.filter(|other| !other.driving && other.pose.position.distance(goal) > 1.0);
    mines.chain(parked.map(|other| (other.pose.position, 1.8 * TUNING.tank_radius))).collect()
}

fn is_plain_sailing(view: &View, to: Vec2, hazards: &[(Vec2, f32)]) -> bool {
    // Leaving a hazard is fine; getting further into one is not.
    let avoids = |&(centre, radius): &(Vec2, f32)| {
        distance_to_segment(centre, view.at(), to) >= radius.min(view.distance(centre) - 0.01)
    };
    hazards.iter().all(avoids) && view.terrain.is_drivable(view.at(), to)
}

/// Veers round a tank that is just ahead, where there is room to.
fn give_way(view: &View, direction: Vec2) -> Vec2 {
    let ahead = view.at() + direction * 0.7;
    let mut near = view.others_near(ahead, 2.0 * TUNING.tank_radius);
    let slower = near.find(|other| other.velocity.dot(direction) < 0.6 * view.spec().speed);
    let Some(other) = slower.filter(|_| view.tank.kind != EnemyKind::Heavy) else {
        return direction;
    };
    let on_the_right = direction.perp_dot(other.pose.position - view.at()) > 0.0;
    let veer = (direction + direction.perp() * if on_the_right { -0.9 } else { 0.9 }).normalize();
    let blocked = view.terrain.obstruction(view.at() + veer * 0.4, Matter::STOPS_TANKS).is_some();
    if blocked { direction } else { veer }
}
