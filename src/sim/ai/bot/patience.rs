//! Notices that the bot is getting nowhere, so that it can try something else.

use crate::sim::ai::Situation;
use crate::sim::math::{TICK, run_down};
use crate::sim::{Event, Sim, Team};
use glam::Vec2;

#[derive(Default)]
pub struct Patience {
    /// Where it was when it last got somewhere.
    anchor: Vec2,
    /// Seconds since then.
    idle: f32,
    /// Seconds for which it still goes straight on, without cunning.
    lost: f32,
}

impl Patience {
    /// Says whether it has run out in this tick.
    pub fn runs_out(&mut self, sim: &Sim, me: &Situation) -> bool {
        let rules = &me.rules.bot;
        let has_hit =
            sim.events().iter().any(|event| matches!(event, Event::TankHit { team: Team::Enemy, .. }));
        run_down(&mut self.lost);
        self.idle += TICK;
        let runs_out = self.idle > rules.patience;
        if has_hit || runs_out || me.distance(self.anchor) > rules.headway {
            (self.anchor, self.idle) = (me.at(), 0.0);
        }
        if runs_out {
            self.lost = rules.impatience;
        }
        runs_out
    }

    pub fn is_lost(&self) -> bool {
        self.lost > 0.0
    }
}
