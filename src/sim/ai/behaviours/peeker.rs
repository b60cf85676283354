//! Fighting from cover.

use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Task, crews, ground};
use crate::sim::math::run_down;
use crate::sim::snapshot::Field;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// After a burst it ducks behind something, waits, and comes back out to where it had its shot.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Peeker {
    phase: Phase,
    /// Seconds until the next phase, or until it will think of ducking again.
    left: f32,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
enum Phase {
    #[default]
    Out,
    Hiding {
        cover: Vec2,
        firing_place: Vec2,
    },
    Peeking(Vec2),
}

pub fn take_cover(world: &mut World, field: Field) {
    let rules = &field.rules.cover;
    if field.rules.old.never_ducks {
        return;
    }
    for (me, brain, peeker) in crews::<&mut Peeker>(world, field) {
        let (due, dice) = (run_down(&mut peeker.left), &mut brain.operator.dice);
        *peeker = match (peeker.phase, brain.task) {
            (_, Task::Routine | Task::Raid) => Peeker::default(),
            (Phase::Out, Task::Fight(target)) if due && brain.operator.gunnery.is_resting(&me) => {
                let cover = dice
                    .chance(rules.chance)
                    .then(|| ground::hiding_place(&me, dice, target.mark.position, me.crew.standoff));
                match cover.flatten().filter(|cover| me.distance(*cover) < rules.reach) {
                    Some(cover) => Peeker {
                        phase: Phase::Hiding { cover, firing_place: me.at() },
                        left: dice.within(rules.hiding_time),
                    },
                    None => Peeker { phase: Phase::Out, left: rules.retry },
                }
            }
            (Phase::Hiding { firing_place, .. }, _) if due => {
                Peeker { phase: Phase::Peeking(firing_place), left: rules.peeking_time }
            }
            (Phase::Peeking(_), task) if due || matches!(task, Task::Fight(_)) => Peeker::default(),
            _ => *peeker,
        };
        if let Phase::Hiding { cover: place, .. } | Phase::Peeking(place) = peeker.phase {
            brain.plan.trip = Some(Trip::to(place));
        }
    }
}
