//! How a sapper lays its mines.

use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Brain, Situation, Task, crews, ground};
use crate::sim::math::run_down;
use crate::sim::snapshot::Field;
use hecs::World;
use serde::Serialize;

/// Darts in to leave a mine in the target's way, and runs while the next is readied.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MineLayer {
    /// Seconds until it has a mine ready.
    next: f32,
}

pub fn lay_mines(world: &mut World, field: Field) {
    let rules = &field.rules.sapper;
    for (me, brain, layer) in crews::<&mut MineLayer>(world, field) {
        if let Task::Fight(target) = brain.task {
            let armed = layer.next < rules.run_up && me.gun.mines > 0;
            let range = me.crew.standoff * if armed { rules.darting } else { rules.fleeing };
            let choose =
                || ground::firing_position(&me, &mut brain.operator.dice, target.mark.position, range);
            brain.errand.hurry(&me);
            brain.plan.trip = brain.errand.renew(rules.step_time, choose).map(Trip::to);
        }
        if run_down(&mut layer.next) && is_good_place(&me, brain) {
            (brain.plan.lay_mine, layer.next, brain.errand.left) = (true, rules.interval, 0.0);
        }
    }
}

/// On the move, near its target, and clear of its friends and its other mines.
fn is_good_place(me: &Situation, brain: &Brain) -> bool {
    let (rules, blast) = (&me.rules.sapper, me.rules.mines.blast_radius);
    me.gun.mines > 0
        && me.velocity.length() > rules.laying_speed * me.spec.speed
        && brain.senses.clue.is_some_and(|clue| me.distance(clue.place) < rules.laying * me.crew.standoff)
        && me.known_mines(blast + me.rules.gunnery.blast_margin).next().is_none()
        && me.allies_near(me.at(), blast).next().is_none()
}
