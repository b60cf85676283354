//! A battle that never starts, as the picture of a level that is being edited.

use super::battle::Battle;
use crate::document::Draft;
use crate::level::{Class, Objective};
use crate::sim::{Difficulty, Match, Setup};
use std::rc::Rc;

impl Battle {
    /// Brings the level, the stage and the sim up to date. Painted walls reach the sim at the draft's next check.
    pub fn follow(&mut self, draft: &mut Draft) {
        // The draft changes its level in place only while nobody else holds it.
        self.level = Rc::default();
        let mut update = None;
        self.stage =
            self.stage.take().and_then(|stage| stage.follow(|| update.insert(draft.picture()).clone()));
        let update = update.unwrap_or_else(|| draft.picture());
        self.level = update.level;
        if update.is_new {
            let players =
                self.level.things.iter().filter(|thing| matches!(thing.class, Class::Player { .. }));
            let seats = if self.level.objective == Objective::Versus { players.take(4).count() } else { 1 };
            self.sim = Match::start(
                &self.level,
                Setup { seats: seats as u8, ..Setup::alone(0, Difficulty::Normal) },
            );
        }
    }
}
