//! A squad tank that the player isn't driving. Whatever its duty, it returns fire.

use super::controls::{Plan, Turret};
use super::pilot::Trip;
use super::{Brain, View};
use crate::sim::Duty;
use crate::sim::census::Blip;
use crate::sim::tuning::TUNING;
use glam::Vec2;

/// Tiles of detour that it will make rather than shoot through a crate.
const DETOUR: f32 = 20.0;

/// What the rest of the squad tells it.
pub struct Briefing {
    pub leader: Option<Blip>,
    /// The leader is waiting at the exit.
    pub leaving: bool,
    /// Where its `Duty::Attack` target is believed to be.
    pub quarry: Option<Vec2>,
}

impl Brain {
    /// A duty that is done becomes `Hold`.
    pub(super) fn mate_plan(&mut self, view: &View, duty: &mut Duty, briefing: &Briefing) -> Plan {
        let trip = match *duty {
            Duty::Hold => self.hold(view),
            Duty::Follow => briefing.leader.and_then(|leader| self.follow(view, &leader, briefing.leaving)),
            Duty::GoTo(place) => {
                if view.distance(place) < 0.3 || self.controls.pilot.is_done_with(place) {
                    *duty = Duty::Hold;
                }
                Some(Trip::to(place).breaching(DETOUR))
            }
            Duty::Attack(target) => {
                if briefing.quarry.is_none() {
                    *duty = Duty::Hold;
                }
                let in_sight = self.senses.target.is_some_and(|seen| seen.id == target);
                briefing.quarry.and_then(|place| self.attack(view, place, in_sight))
            }
        };
        if *duty != Duty::Hold || trip.is_some_and(|trip| trip.to != self.post.position) {
            self.post = view.pose;
        }
        let turret = match (self.senses.target, self.senses.clue) {
            (Some(target), _) => Turret::Engage(target.mark),
            (None, Some(clue)) if clue.age < TUNING.memory => Turret::watching(view, clue.place),
            _ => Turret::Ahead,
        };
        Plan { trip, turret, ..Plan::default() }
    }

    /// Goes back to its post after a dodge or a shove, once the post is free.
    fn hold(&self, view: &View) -> Option<Trip> {
        let post = self.post.position;
        let strayed = view.distance(post) > if self.controls.pilot.is_under_way() { 0.3 } else { 0.9 };
        (strayed && view.others_near(post, 1.3).next().is_none()).then(|| Trip::to(post))
    }

    fn follow(&self, view: &View, leader: &Blip, leaving: bool) -> Option<Trip> {
        let place = leader.pose.position;
        let distance = view.distance(place);
        // It queues behind a mate that is nearer, and waits for some slack before it sets off.
        let queued = view.allies_near(view.at(), 1.3).any(|ally| {
            ally.id != leader.id
                && !ally.driving
                && ally.pose.position.distance(place) < distance.min(TUNING.follow_distance + 0.7)
        });
        let slack = if self.controls.pilot.is_under_way() { 0.0 } else { 0.6 };
        let close = distance < TUNING.follow_distance + slack && view.terrain.is_drivable(view.at(), place);
        (leaving || !(close || queued)).then(|| Trip::to(place).breaching(DETOUR))
    }

    fn attack(&mut self, view: &View, place: Vec2, in_sight: bool) -> Option<Trip> {
        if in_sight && view.distance(place) < view.crew.standoff + 1.5 {
            return self.skirmish(view, place);
        }
        Some(Trip::to(place).breaching(DETOUR))
    }
}
