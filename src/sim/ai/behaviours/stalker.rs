//! Ambush from cover.

use crate::sim::ai::operator::{Plan, Turret};
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Brain, Situation, Task, crews, ground};
use crate::sim::math::run_down;
use crate::sim::snapshot::Field;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// Waits in cover, fires one burst from close by, and slips away again.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stalker {
    /// Seconds left of the attack that it is making.
    striking: Option<f32>,
}

pub fn stalk(world: &mut World, field: Field) {
    for (me, brain, stalker) in crews::<&mut Stalker>(world, field) {
        if let (Task::Fight(_) | Task::Pursue(_), Some(clue)) = (brain.task, brain.senses.clue) {
            brain.plan = stalker.plan(&me, brain, clue.place);
        }
    }
}

impl Stalker {
    fn plan(&mut self, me: &Situation, brain: &mut Brain, prey: Vec2) -> Plan {
        let rules = &me.rules.stalker;
        let making_for = |place: Option<Vec2>| Plan {
            trip: place.map(Trip::to),
            turret: Turret::watching(me, prey),
            ..Plan::default()
        };
        if let Some(left) = &mut self.striking {
            if !run_down(left) && !brain.operator.gunnery.is_resting(me) {
                return match brain.senses.target {
                    Some(target) if me.distance(prey) <= rules.fires_within => {
                        Plan { turret: Turret::Engage(target.mark), ..Plan::default() }
                    }
                    _ => making_for(Some(prey)),
                };
            }
            self.striking = None;
            hide(me, brain, prey);
        }
        // Far off, it creeps nearer from cover to cover; with no cover to be had, it just attacks.
        if run_down(&mut brain.errand.left)
            && (me.distance(prey) <= rules.springs_within || !hide(me, brain, prey))
        {
            self.striking = Some(rules.strike_time);
        }
        making_for(brain.errand.place)
    }
}

/// Says whether it found somewhere.
fn hide(me: &Situation, brain: &mut Brain, prey: Vec2) -> bool {
    let rules = &me.rules.stalker;
    brain.errand.place = ground::hiding_place(me, &mut brain.operator.dice, prey, rules.hiding_range);
    brain.errand.left = rules.hiding_time;
    brain.errand.place.is_some()
}
