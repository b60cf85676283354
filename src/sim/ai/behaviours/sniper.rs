//! Shots that are worked out, straight or off the walls, and shown before they are fired.

use crate::sim::Event;
use crate::sim::ai::gunnery::{flight, is_safe};
use crate::sim::ai::operator::Turret;
use crate::sim::ai::{Brain, Situation, Task, bank, crews};
use crate::sim::math::{TICK, angle_of, heading, run_down, turn_between};
use crate::sim::snapshot::Field;
use crate::sim::terrain::Material;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// Stays put, unless a tank comes close, and fires only along a line that it has shown.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sniper {
    shot: Option<Shot>,
    /// Seconds until it looks for a shot again.
    retry: f32,
}

/// Beside a [`Sniper`]: the way that its shell will go, while it shows its aim.
#[derive(Clone, Debug, Default, Serialize)]
pub struct AimLine {
    /// From the muzzle, through each bounce. Empty when it isn't aiming.
    pub points: Vec<Vec2>,
    /// From 0 to 1, when it fires.
    pub charge: f32,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Shot {
    aim: f32,
    straight: bool,
    /// Seconds for which it has been shown.
    shown: f32,
}

pub fn snipe(world: &mut World, field: Field, events: &mut Vec<Event>) {
    let rules = &field.rules.sniper;
    for (me, brain, (sniper, line)) in crews::<(&mut Sniper, &mut AimLine)>(world, field) {
        if let Task::Fight(target) = brain.task
            && me.distance(target.mark.position) < rules.too_close * me.crew.standoff
        {
            brain.errand.hurry(&me);
            brain.plan.trip = brain.sidestep(&me, target.mark.position);
        }
        let in_sight = if let Turret::Engage(mark) = brain.plan.turret { Some(mark.position) } else { None };
        let ready = run_down(&mut sniper.retry) && !brain.operator.gunnery.is_waiting() && me.gun.is_ready();
        if ready && sniper.shot.is_none() {
            *sniper = Sniper { shot: find_shot(&me, brain, in_sight), retry: rules.retry };
        }
        let watch = in_sight.map(|place| Turret::watching(&me, place));
        brain.plan.turret = sniper.take_shot(&me, brain, in_sight).or(watch).unwrap_or(brain.plan.turret);

        let was_aiming = !line.points.is_empty();
        sniper.draw(&me, line);
        if !was_aiming && !line.points.is_empty() {
            events.push(Event::SniperAiming { tank: me.id, at: me.at() });
        }
    }
}

fn find_shot(me: &Situation, brain: &mut Brain, in_sight: Option<Vec2>) -> Option<Shot> {
    let clue = brain.senses.clue.filter(|clue| clue.age < me.rules.sniper.memory);
    let in_range = |place: &Vec2| me.distance(*place) < me.crew.sight * me.rules.senses.alert_sight;
    let place = in_sight.or(clue.map(|clue| clue.place)).filter(in_range)?;
    let aim = angle_of(place - me.at());
    let blockers = if in_sight.is_some() { Material::WALL } else { Material::STOPS_SHELLS };
    let clear = me.terrain.has_line_of_fire(me.at(), place, blockers) && is_safe(me, aim, me.distance(place));
    let straight = clear.then_some(Shot { aim, straight: true, shown: 0.0 });
    if straight.is_some() && !brain.operator.dice.chance(me.rules.sniper.flair) {
        return straight;
    }
    bank::solve(me, &bank::Prey::at(place))
        .map(|bank| Shot { aim: bank.aim, straight: false, shown: 0.0 })
        .or(straight)
}

impl Sniper {
    fn take_shot(&mut self, me: &Situation, brain: &mut Brain, in_sight: Option<Vec2>) -> Option<Turret> {
        let (rules, shot) = (&me.rules.sniper, self.shot.as_mut()?);
        // The line follows a target in the open at first, then locks to give it time to get clear.
        if shot.straight
            && shot.shown < rules.tracking
            && let Some(place) = in_sight
        {
            shot.aim = angle_of(place - me.at());
        }
        if shot.shown > 0.0 || turn_between(me.pose.turret, shot.aim).abs() < rules.laid {
            shot.shown += TICK;
        }
        let (aim, fire) = (shot.aim, shot.shown >= rules.telegraph);
        if fire {
            self.shot = None;
            brain.operator.gunnery.count_shot(me, &mut brain.operator.dice);
        }
        Some(Turret::Laid { aim, fire })
    }

    fn draw(&self, me: &Situation, line: &mut AimLine) {
        line.points.clear();
        line.charge = self.shot.map_or(0.0, |shot| (shot.shown / me.rules.sniper.telegraph).min(1.0));
        if let Some(shot) = self.shot.filter(|shot| shot.shown > 0.0) {
            line.points.push(me.at() + heading(shot.aim) * me.spec.muzzle);
            line.points.extend(flight(me, shot.aim).map(|leg| leg.to));
        }
    }
}
