//! Ways to move against a tank that is in sight.

use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Awareness, Brain, Computer, Situation, Task, crews};
use crate::sim::math::{TICK, angle_of, heading, turn_between, turn_towards};
use crate::sim::snapshot::Field;
use crate::sim::{Pose, Spec};
use glam::Vec2;
use hecs::{With, World};
use serde::Serialize;

/// Keeps its distance and sidesteps between shots.
#[derive(Clone, Serialize)]
pub struct Skirmisher;

pub fn skirmish(world: &mut World, field: Field) {
    for (me, brain, _) in crews::<&Skirmisher>(world, field) {
        if let Task::Fight(target) = brain.task {
            brain.plan.trip = brain.sidestep(&me, target.mark.position);
        }
    }
}

/// Circles at speed, making for the side that the target's gun points away from.
#[derive(Clone, Serialize)]
pub struct Flanker {
    pub clockwise: bool,
}

pub fn flank(world: &mut World, field: Field) {
    let rules = &field.rules.scout;
    for (me, brain, Flanker { clockwise }) in crews::<&mut Flanker>(world, field) {
        let Task::Fight(target) = brain.task else { continue };
        let centre = target.mark.position;
        let bearing = angle_of(me.at() - centre);
        let off_the_gun = turn_between(target.turret, bearing);
        brain.errand.hurry(&me);
        let place = brain.errand.renew(rules.step_time, || {
            // Dead ahead of a gun that follows it, it holds its course instead of dithering.
            if (rules.choosing_arc[0]..rules.choosing_arc[1]).contains(&off_the_gun.abs()) {
                *clockwise = off_the_gun > 0.0;
            }
            let place = next_on_circle(&me, centre, bearing, *clockwise);
            *clockwise ^= place.is_none();
            place
        });
        brain.plan.trip = place.map(Trip::to);
    }
}

fn next_on_circle(me: &Situation, centre: Vec2, bearing: f32, clockwise: bool) -> Option<Vec2> {
    let rules = &me.rules.scout;
    let turn = if clockwise { rules.step_angle } else { -rules.step_angle };
    // From far off it spirals in, so that it is never driving straight down the barrel.
    let radius = me.crew.standoff.max(rules.spiral * me.distance(centre));
    let place = |(round, out): (f32, f32)| centre + heading(bearing + turn * round) * radius * out;
    rules.choices.into_iter().map(place).find(|place| me.clearance().admits(*place))
}

/// Comes straight on, nose first, through crates.
#[derive(Clone, Serialize)]
pub struct Charger;

pub fn charge(world: &mut World, field: Field) {
    for (me, brain, _) in crews::<&Charger>(world, field) {
        if let Task::Fight(target) = brain.task {
            let place = target.mark.position;
            brain.plan.trip = (me.distance(place) > me.crew.standoff).then(|| Trip::to(place));
        }
        if let Some(trip) = &mut brain.plan.trip {
            // On its rounds it leaves the yard as it is.
            let roused = brain.senses.clue.is_some() || trip.breach.is_some();
            (trip.breach, trip.ramming) = (roused.then_some(me.rules.routine.ramming_detour), true);
        }
    }
}

/// Slowly turns its armour to whoever it is fighting, and back again afterwards. So one tank can pin it.
#[derive(Clone, Serialize)]
pub struct Pivot;

pub fn pivot(world: &mut World, field: Field) {
    for (brain, spec, pose) in world.query_mut::<With<(&Brain, &Spec, &mut Pose), (&Pivot, &Computer)>>() {
        let wanted = match (brain.senses.awareness(field.rules), brain.senses.clue) {
            (Awareness::Fighting, Some(clue)) => angle_of(clue.place - pose.position),
            (Awareness::Calm, _) if spec.speed == 0.0 => brain.post.hull,
            _ => continue,
        };
        pose.hull = turn_towards(pose.hull, wanted, spec.hull_turn * TICK);
    }
}
