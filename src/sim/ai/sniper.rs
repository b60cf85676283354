//! The sniper: it works out a shot, straight or off the walls, and shows it before it fires.

use super::controls::{Plan, Turret};
use super::gunnery::{flight, is_safe};
use super::pilot::Trip;
use super::{AimLine, Brain, View, bank};
use crate::sim::math::{TICK, angle_of, heading, run_down, turn_between};
use crate::sim::terrain::Matter;
use crate::sim::tuning::TUNING;
use glam::Vec2;

#[derive(Debug, Default)]
pub struct Sniping {
    shot: Option<Shot>,
    /// Seconds until it looks for a shot again.
    retry: f32,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    aim: f32,
    straight: bool,
    /// Seconds for which it has been shown.
    shown: f32,
}

impl Sniping {
    pub fn draw(&self, view: &View, line: &mut AimLine) {
        line.points.clear();
        line.charge = self.shot.map_or(0.0, |shot| (shot.shown / TUNING.sniper_telegraph).min(1.0));
        if let Some(shot) = self.shot.filter(|shot| shot.shown > 0.0) {
            line.points.push(view.at() + heading(shot.aim) * view.spec().muzzle);
            line.points.extend(flight(view, shot.aim).map(|leg| leg.to));
        }
    }
}

impl Brain {
    /// Puts a sniper's own way of shooting in place of what `plan` does with the turret.
    pub(super) fn snipe(&mut self, view: &View, plan: Plan) -> Plan {
        let in_sight = match plan.turret {
            Turret::Engage(mark) => Some(mark.position),
            _ => None,
        };
        let ready =
            run_down(&mut self.sniping.retry) && !self.controls.gunnery.is_waiting() && view.gun.is_ready();
        if ready && self.sniping.shot.is_none() {
            self.sniping = Sniping { shot: self.find_shot(view, in_sight), retry: 0.5 };
        }
        let watch = in_sight.map(|place| Turret::watching(view, place));
        let turret = self.take_shot(view, in_sight).or(watch).unwrap_or(plan.turret);
        Plan { turret, ..plan }
    }

    /// It backs away from a tank that comes close, and otherwise stays put.
    pub(super) fn keep_away(&mut self, view: &View, target: Vec2) -> Option<Trip> {
        if view.distance(target) >= 0.7 * view.crew.standoff {
            return None;
        }
        self.errand.hurry(view);
        self.skirmish(view, target)
    }

    fn find_shot(&mut self, view: &View, in_sight: Option<Vec2>) -> Option<Shot> {
        let clue = self.senses.clue.filter(|clue| clue.age < TUNING.sniper_memory);
        let in_range = |place: &Vec2| view.distance(*place) < view.crew.sight * TUNING.alert_sight;
        let place = in_sight.or(clue.map(|clue| clue.place)).filter(in_range)?;
        let aim = angle_of(place - view.at());
        let blockers = if in_sight.is_some() { Matter::WALL } else { Matter::STOPS_SHELLS };
        let clear = view.terrain.has_line_of_fire(view.at(), place, blockers)
            && is_safe(view, aim, view.distance(place));
        let straight = clear.then_some(Shot { aim, straight: true, shown: 0.0 });
        if straight.is_some() && !self.controls.dice.chance(TUNING.sniper_flair) {
            return straight;
        }
        bank::solve(view, place).map(|aim| Shot { aim, straight: false, shown: 0.0 }).or(straight)
    }

    fn take_shot(&mut self, view: &View, in_sight: Option<Vec2>) -> Option<Turret> {
        let shot = self.sniping.shot.as_mut()?;
        // The line follows a target in the open at first, then locks to give it time to get clear.
        if let Some(place) = in_sight.filter(|_| shot.straight && shot.shown < TUNING.sniper_tracking) {
            shot.aim = angle_of(place - view.at());
        }
        if shot.shown > 0.0 || turn_between(view.pose.turret, shot.aim).abs() < 0.02 {
            shot.shown += TICK;
        }
        let (aim, fire) = (shot.aim, shot.shown >= TUNING.sniper_telegraph);
        if fire {
            self.sniping.shot = None;
            self.controls.gunnery.count_shot(view, &mut self.controls.dice);
        }
        Some(Turret::Laid { aim, fire })
    }
}
