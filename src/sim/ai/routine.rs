//! What an enemy does while it knows of nobody.

use super::operator::{Plan, Turret};
use super::pilot::Trip;
use super::{Brain, March, Radio, Situation, Task, crews, ground};
use crate::level::Route;
use crate::sim::math::lowest;
use crate::sim::snapshot::Field;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// On every enemy and ally.
#[derive(Clone, Debug, Serialize)]
pub enum Routine {
    /// Goes back to its post.
    Guard,
    /// Strolls about its post.
    Roam,
    /// Stays wherever it is.
    Lurk,
    /// Drives round and round.
    Patrol {
        points: Vec<Vec2>,
        next: usize,
    },
    March(March),
    /// Makes for the last report of the squad, unless it has already been there.
    Hunt {
        visited: Option<Vec2>,
    },
}

impl Routine {
    /// `tile` is the number of map pixels in a tile.
    pub fn patrol(route: &Route, tile: f32) -> Option<Self> {
        let mut points: Vec<_> = route.points.iter().map(|point| *point / tile).collect();
        if !route.looped && points.len() > 2 {
            let back: Vec<_> = points[1..points.len() - 1].iter().rev().copied().collect();
            points.extend(back);
        }
        (!points.is_empty()).then_some(Self::Patrol { points, next: 0 })
    }

    /// A patrol joins its route at the nearest point.
    pub fn starting_at(mut self, start: Vec2) -> Self {
        if let Self::Patrol { points, next } = &mut self {
            *next = lowest(0..points.len(), |index| points[*index].distance(start)).unwrap_or(0);
        }
        self
    }

    fn trip(&mut self, me: &Situation, brain: &mut Brain, radio: &Radio) -> Option<Trip> {
        let (rules, post) = (&me.rules.routine, brain.post.position);
        let (pilot, dice) = (&brain.operator.pilot, &mut brain.operator.dice);
        let reached = |place| me.distance(place) < rules.reached || pilot.is_done_with(me, place);
        let at_ease = |place| Trip { throttle: rules.patrol_throttle, ..Trip::to(place) };
        match self {
            Self::Roam if me.distance(post) < rules.roam_leash => brain
                .errand
                .renew(dice.within(rules.roam_step), || ground::stroll(me, dice, post))
                .map(at_ease),
            Self::Guard | Self::Roam => (me.distance(post) > rules.off_post).then(|| at_ease(post)),
            Self::Lurk | Self::March(_) => None,
            Self::Patrol { points, next } => {
                if reached(points[*next]) {
                    *next = (*next + 1) % points.len();
                }
                Some(at_ease(points[*next]))
            }
            Self::Hunt { visited } => match radio.last_report.filter(|report| Some(*report) != *visited) {
                Some(report) => {
                    if reached(report) || me.distance(report) < rules.report_reached {
                        *visited = Some(report);
                    }
                    Some(Trip::to(report).breaching(rules.march_detour))
                }
                None => brain.errand.renew(rules.hunt_step, || ground::distant_place(me, dice)).map(Trip::to),
            },
        }
    }
}

pub fn follow(world: &mut World, field: Field, radio: &Radio) {
    for (me, brain, routine) in crews::<&mut Routine>(world, field) {
        if matches!(brain.task, Task::Routine) {
            let trip = if me.spec.speed == 0.0 { None } else { routine.trip(&me, brain, radio) };
            let turret =
                if trip.is_some() { Turret::Ahead } else { Turret::scanning(&me, brain.post.turret) };
            brain.plan = Plan { trip, turret, ..Plan::default() };
        }
    }
}
