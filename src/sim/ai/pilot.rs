//! Getting a tank from here to there.

use super::Situation;
use crate::sim::math::{Dice, TICK, distance_to_segment, run_down};
use crate::sim::snapshot::TankState;
use crate::sim::terrain::{Flood, Material, Search};
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trip {
    pub to: Vec2,
    /// It may stop where it has a line of fire on `to` from this many tiles.
    pub firing_range: Option<f32>,
    /// Tiles of detour that breaking through one crate is worth; `None` never does.
    pub breach: Option<f32>,
    /// It drives through crates and other tanks, rather than shooting or going round them.
    pub ramming: bool,
    /// From 0 to 1.
    pub throttle: f32,
}

impl Trip {
    pub fn to(place: Vec2) -> Self {
        Self { to: place, firing_range: None, breach: None, ramming: false, throttle: 1.0 }
    }

    pub fn to_fire_at(place: Vec2, range: f32) -> Self {
        Self { firing_range: Some(range), ..Self::to(place) }
    }

    pub fn breaching(self, detour: f32) -> Self {
        Self { breach: Some(detour), ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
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
    /// A search over many ticks, for a goal whose way is too long for one.
    long_way: Option<Box<Flood>>,
}

impl Pilot {
    /// Whether it has got as near to `place` as it can.
    pub fn is_done_with(&self, me: &Situation, place: Vec2) -> bool {
        self.waypoints.is_empty()
            && !self.is_still_searching()
            && self.trip.is_some_and(|trip| trip.to.distance(place) < me.rules.pilot.same_goal)
    }

    /// Whether its last search found no way there.
    pub fn is_cut_off(&self) -> bool {
        self.trip.is_some() && !self.arrives && !self.is_still_searching()
    }

    pub fn is_cut_off_from(&self, me: &Situation, place: Vec2) -> bool {
        self.is_cut_off() && self.trip.is_some_and(|trip| trip.to.distance(place) < me.rules.pilot.goal_jump)
    }

    /// Whether it looked for a way in the last tick, so that what it knows is up to date.
    pub fn has_just_searched(&self) -> bool {
        self.age == 0.0
    }

    fn is_still_searching(&self) -> bool {
        !self.arrives && self.long_way.as_ref().is_some_and(|flood| flood.is_spreading())
    }

    pub fn is_under_way(&self) -> bool {
        !self.waypoints.is_empty()
    }

    pub fn halt(&mut self) {
        self.waypoints.clear();
        (self.trip, self.obstacle, self.stalled, self.long_way) = (None, None, 0.0, None);
    }

    pub fn drive(&mut self, me: &Situation, trip: Trip, dice: &mut Dice, effort_left: &mut u32) -> Vec2 {
        self.age += TICK;
        if !run_down(&mut self.backing.0) {
            return self.backing.1;
        }
        if self.is_stale(me, trip) && *effort_left > 0 {
            self.plan(me, trip, effort_left);
        }
        if self.is_still_searching() {
            self.search_further(me, effort_left);
        }
        let rules = &me.rules.pilot;
        let is_sliding = me.terrain.footing(me.at()).grip < rules.slippery;
        let passed = if is_sliding { rules.slippery_passed } else { rules.passed };
        while self.waypoints.pop_if(|next| me.distance(*next) < passed).is_some() {}
        if me.glances() {
            self.cut_corners(me);
            self.obstacle = trip.breach.and_then(|_| self.obstacle_ahead(me));
        }
        let Some(next) = self.waypoints.last() else {
            return Vec2::ZERO;
        };
        let direction = (*next - me.at()).normalize_or_zero();
        if let Some(drive) = self.stand_clear_of_barrel(me) {
            return drive;
        }
        self.notice_stalling(me, direction, dice);
        let direction = if trip.ramming { direction } else { veer_round_tanks(me, direction) };
        direction * trip.throttle * if is_sliding { rules.slippery_throttle } else { 1.0 }
    }

    fn is_stale(&self, me: &Situation, trip: Trip) -> bool {
        let rules = &me.rules.pilot;
        self.trip.is_none_or(|old| {
            let moved = old.to.distance(trip.to);
            // A search that failed was a long one, and will most likely fail again.
            let wait = if self.arrives { 1.0 } else { rules.failure_wait };
            moved > rules.goal_jump
                || (moved > rules.goal_drift && self.age > rules.drift_time * wait)
                || self.age > rules.trusted_for * wait
        })
    }

    fn plan(&mut self, me: &Situation, trip: Trip, effort_left: &mut u32) {
        (self.trip, self.age, self.arrives, self.obstacle) = (Some(trip), 0.0, true, None);
        let hazards = hazards(me, trip.to);
        if trip.firing_range.is_none()
            && me.distance(trip.to) < me.rules.pilot.straight_reach
            && is_clear_drive(me, trip.to, &hazards)
        {
            self.waypoints = vec![trip.to];
            return;
        }
        // The further off it is, the more a goal may move before the long way to it is no use.
        let tolerance =
            me.rules.pilot.goal_jump.max(me.rules.pilot.long_way_drift * self.waypoints.len() as f32);
        self.long_way
            .take_if(|flood| flood.goal.distance(trip.to) > tolerance || flood.is_outdated(me.clearance()));
        if self.take_long_way(me) {
            return;
        }
        // Crates can be shot through, but a barrel may be too near to shoot at.
        let lasting = Material::WALL.or(Material::BASE).or(Material::BARREL);
        let blockers = if trip.breach.is_some() { lasting } else { Material::STOPS_SHELLS };
        let good_enough = |place: Vec2| {
            trip.firing_range.is_some_and(|range| place.distance(trip.to) < range)
                && me.terrain.has_wide_line_of_fire(place, trip.to, blockers)
        };
        let search = Search {
            from: me.at(),
            to: trip.to,
            good_enough: &good_enough,
            breach: trip.breach,
            hazards: &hazards,
        };
        let way = me.clearance().find_way(&search);
        *effort_left = effort_left.saturating_sub(way.effort);
        if way.gave_up && !me.rules.old.gives_up_long_ways {
            self.long_way
                .get_or_insert_with(|| Box::new(Flood::new(me.clearance(), trip.to, trip.breach.is_some())));
        }
        self.follow(me, way.points, way.arrives);
    }

    fn follow(&mut self, me: &Situation, points: Vec<Vec2>, arrives: bool) {
        (self.waypoints, self.arrives) = (points, arrives);
        self.waypoints.reverse();
        self.cut_corners(me);
    }

    fn search_further(&mut self, me: &Situation, effort_left: &mut u32) {
        let nodes = me.rules.pilot.long_way_effort.min(*effort_left);
        *effort_left -= nodes;
        if let Some(flood) = &mut self.long_way {
            flood.spread(me.clearance(), nodes);
        }
        self.take_long_way(me);
    }

    /// Says whether there is one. The last stretch is left to the ordinary search, which is finer.
    fn take_long_way(&mut self, me: &Situation) -> bool {
        let way = self.long_way.as_ref().and_then(|flood| flood.way_from(me.clearance(), me.at()));
        let Some(way) = way.filter(|way| way.len() > me.rules.pilot.last_stretch) else { return false };
        self.follow(me, way, true);
        true
    }

    fn cut_corners(&mut self, me: &Situation) {
        let next = self.waypoints.len().saturating_sub(1);
        if next == 0 || me.distance(self.waypoints[next]) > me.rules.pilot.short_cut_reach {
            return;
        }
        let hazards = hazards(me, self.waypoints[0]);
        let mut further = [me.rules.pilot.look_ahead, me.rules.pilot.look_ahead / 2, 1]
            .into_iter()
            .map(|skip| next.saturating_sub(skip));
        if let Some(index) = further.find(|index| is_clear_drive(me, self.waypoints[*index], &hazards)) {
            self.waypoints.truncate(index + 1);
        }
    }

    fn obstacle_ahead(&self, me: &Situation) -> Option<usize> {
        let ahead = self.waypoints.iter().rev().take(me.rules.pilot.look_ahead);
        let mut previous = *self.waypoints.last()?;
        let places =
            ahead.flat_map(|point| [std::mem::replace(&mut previous, *point).lerp(*point, 0.5), *point]);
        places
            .filter_map(|place| me.clearance().obstruction(place, Material::BREAKABLE))
            .find_map(|contact| contact.thing)
    }

    /// A barrel in the way has to be shot from outside its blast.
    fn stand_clear_of_barrel(&self, me: &Situation) -> Option<Vec2> {
        let barrel = me.terrain.fixtures()[self.obstacle?];
        let centre = barrel.bounds.centre();
        let in_sight = barrel.material == Material::BARREL
            && me.terrain.has_line_of_fire(me.at(), centre, Material::OPAQUE);
        let spare = me.distance(centre) - me.rules.mines.blast_radius;
        let away = (me.at() - centre).normalize_or_zero();
        (in_sight && spare < me.rules.pilot.barrel_stop).then_some(if spare < me.rules.pilot.barrel_retreat {
            away
        } else {
            Vec2::ZERO
        })
    }

    fn notice_stalling(&mut self, me: &Situation, direction: Vec2, dice: &mut Dice) {
        let rules = &me.rules.pilot;
        let headway =
            me.velocity.dot(direction) > rules.headway * me.spec.speed * me.terrain.footing(me.at()).pace;
        self.stalled = if headway { (self.stalled - TICK).max(0.0) } else { self.stalled + TICK };
        // Breaking a crate takes a while.
        let patience =
            if self.obstacle.is_some() { rules.breaching_patience * rules.patience } else { rules.patience };
        if self.stalled > patience {
            self.backing = (
                dice.within(rules.backing_time),
                (dice.direction() - direction * rules.backing_lean).normalize_or_zero(),
            );
            self.halt();
        }
    }
}

/// The mines nearby, the tanks that are parked anywhere but at the goal, and the places that are watched.
fn hazards(me: &Situation, goal: Vec2) -> Vec<(Vec2, f32)> {
    let rules = &me.rules.pilot;
    let mines = me
        .known_mines(rules.mine_lookout)
        .map(|mine| (mine.position, me.rules.mines.trigger + rules.mine_margin));
    let known = |other: &&TankState| other.team == me.team || me.terrain.sees(me.at(), other.pose.position);
    let others = me.others_near(me.at(), rules.tank_lookout).filter(known);
    let parked =
        others.filter(|other| !other.driving && other.pose.position.distance(goal) > rules.goal_crowd);
    let parked = parked.map(|other| (other.pose.position, rules.tank_berth * other.radius));
    mines.chain(parked).chain(me.watched.iter().copied()).collect()
}

fn is_clear_drive(me: &Situation, to: Vec2, hazards: &[(Vec2, f32)]) -> bool {
    // Leaving a hazard is fine; getting further into one is not.
    let avoids = |&(centre, radius): &(Vec2, f32)| {
        distance_to_segment(centre, me.at(), to) >= radius.min(me.distance(centre) - 0.01)
    };
    hazards.iter().all(avoids) && me.clearance().is_drivable(me.at(), to)
}

/// Veers round a tank that is just ahead, where there is room to.
fn veer_round_tanks(me: &Situation, direction: Vec2) -> Vec2 {
    let rules = &me.rules.pilot;
    let ahead = me.at() + direction * rules.veer_lookout;
    let mut near = me.others_near(ahead, me.spec.radius + me.rules.driving.tank_radius);
    let slower = near.find(|other| other.velocity.dot(direction) < rules.veer_below * me.spec.speed);
    let Some(other) = slower else {
        return direction;
    };
    let on_the_right = direction.perp_dot(other.pose.position - me.at()) > 0.0;
    let veer =
        (direction + direction.perp() * if on_the_right { -rules.veer } else { rules.veer }).normalize();
    if me.clearance().admits(me.at() + veer * rules.veer_room) { veer } else { direction }
}
