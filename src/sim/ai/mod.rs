//! The computer's crews. Each tick their systems write a [`Plan`] into each [`Brain`], and its
//! operator turns that plan into the same [`Command`] that a player gives.

mod bank;
pub(super) mod behaviours;
mod bot;
mod dodge;
mod ground;
mod gunnery;
mod make_way;
mod march;
mod mate;
mod operator;
mod pilot;
mod radio;
mod routine;
mod senses;
mod situation;
mod special;
mod task;
pub(super) mod watch;

pub use behaviours::AimLine;
pub use bot::Bot;
pub use march::March;
pub use radio::{Call, Radio, answer_decoys};
pub use routine::Routine;
pub use senses::Awareness;
pub use special::{Special, Stage, volleys};

use super::math::Dice;
use super::referee::Referee;
use super::snapshot::Field;
use super::squad::Squad;
use super::wiring::Wiring;
use super::{Command, Event, Pose, Team};
use glam::Vec2;
use hecs::{With, Without, World};
use operator::{Operator, Plan};
use serde::Serialize;
use situation::{Body, Situation, crews};
use task::Task;

/// On a tank that the computer drives.
#[derive(Clone, Serialize)]
pub struct Computer;

/// What every crew has in mind. What only some have is in their behaviours.
#[derive(Clone, Serialize)]
pub struct Brain {
    senses: senses::Senses,
    operator: Operator,
    /// Where it stands when it has nothing else to do.
    post: Pose,
    errand: ground::Errand,
    task: Task,
    plan: Plan,
}

impl Brain {
    pub fn new(post: Pose, dice: Dice) -> Self {
        let (senses, errand, task, plan) = Default::default();
        Self { senses, operator: Operator::new(dice), post, errand, task, plan }
    }

    /// Gives it somewhere to look, such as where the shot that hit it came from.
    pub fn hear(&mut self, place: Vec2) {
        self.senses.hear(place);
    }

    /// Whether it had nobody in sight so many seconds ago.
    pub fn was_unaware(&self, seconds: f32) -> bool {
        self.senses.fighting_for <= seconds
    }
}

/// Gives a command to every tank that the computer drives.
pub fn think(
    world: &mut World,
    field: Field,
    squad: &Squad,
    referee: &Referee,
    wiring: &Wiring,
    radio: &mut Radio,
    events: &mut Vec<Event>,
) {
    stand_by(world);
    senses::look_round(world, field);
    mate::do_duty(world, field, squad, referee);
    task::choose(world, field, radio);
    routine::follow(world, field, radio);
    behaviours::behave(world, field, radio, events);
    march::march(world, field, referee, wiring);
    carry_out(world, field);
    special::attack(world, field, events);
    radio::report(world, field, radio, events);
}

/// While a player drives a tank, its post moves with it, so the computer takes over from wherever it is left.
fn stand_by(world: &mut World) {
    for (brain, pose) in world.query_mut::<Without<(&mut Brain, &Pose), &Computer>>() {
        brain.post = *pose;
        brain.operator.pilot.halt();
    }
}

/// In the order of their ids, since each side's searches for a way share one budget.
fn carry_out(world: &mut World, field: Field) {
    let mut effort_left = [field.rules.pilot.effort_per_tick; 2];
    let mut tanks = world.view_mut::<With<(Body, &mut Brain, &mut Command), &Computer>>();
    for tank in &field.snapshot.tanks {
        if let Some((body, brain, command)) = tanks.get_mut(tank.entity) {
            let effort_left = &mut effort_left[tank.team as usize];
            let off_guard =
                tank.team == Team::Enemy && !field.rules.old.dodges_unawares && brain.was_unaware(0.0);
            let me = Situation { off_guard, ..Situation::new(field, body) };
            *command = brain.operator.carry_out(&me, brain.plan, &[], effort_left);
        }
    }
}
