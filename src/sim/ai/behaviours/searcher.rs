//! Going to look for a tank that is out of sight.

use crate::sim::ai::operator::Turret;
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Brain, Situation, Task, crews, ground};
use crate::sim::snapshot::Field;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// Goes to where a clue points, then looks around there.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Searcher {
    /// The clue that it has already been to.
    searched: Option<Vec2>,
}

pub fn search(world: &mut World, field: Field) {
    for (me, brain, searcher) in crews::<&mut Searcher>(world, field) {
        match brain.task {
            Task::Fight(_) => searcher.searched = None,
            // Passing behind a crate doesn't break off a manoeuvre.
            Task::Pursue(_) if brain.senses.unseen < me.crew.persistence => {
                brain.plan.trip = brain.errand.place.map(Trip::to);
            }
            Task::Pursue(clue) => searcher.look_at(&me, brain, clue.place),
            Task::Routine | Task::Raid => {}
        }
    }
}

impl Searcher {
    fn look_at(&mut self, me: &Situation, brain: &mut Brain, clue: Vec2) {
        let rules = &me.rules.routine;
        if self.searched.is_none_or(|place| place.distance(clue) > rules.clue_reached) {
            if me.distance(clue) < rules.clue_reached || brain.operator.pilot.is_done_with(me, clue) {
                self.searched = Some(clue);
            }
            brain.plan.trip = Some(Trip::to(clue));
            return;
        }
        let dice = &mut brain.operator.dice;
        brain.plan.trip =
            brain.errand.renew(rules.search_step, || ground::stroll(me, dice, clue)).map(Trip::to);
        brain.plan.turret = Turret::scanning(me, me.pose.hull);
    }
}
