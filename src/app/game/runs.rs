//! The moves of the endless run.

use super::Game;
use crate::app::mode::Mode;
use crate::app::screens;
use crate::sim::{Run, daily_seed};
use std::rc::Rc;

impl Game {
    /// `linked` is a seed that the player was given. Otherwise a new run has six digits, unlike a date.
    pub(super) fn show_runs(&mut self, linked: Option<u64>) {
        let fresh = self.seeds.u64(100_000..1_000_000);
        self.open(screens::Runs::new(linked, fresh, daily_seed(self.now)));
    }

    pub(super) fn begin_run(&mut self, seed: u64) {
        let save = &mut self.profile.save;
        save.begin_run(Run::new(seed, save.settings.difficulty));
        self.continue_run();
    }

    /// To the saved run's choice of reward, or else its next stage.
    pub(super) fn continue_run(&mut self) {
        match self.profile.save.run.clone() {
            Some(run) if run.is_choosing => self.push(screens::Refit(run)),
            Some(run) => {
                let stage = run.load();
                if self.load_battle(Mode::Run(Rc::new(run)), stage).is_some() {
                    self.show_only(screens::Briefing::default());
                }
            }
            None => {
                self.show_title();
                self.show_runs(None);
            }
        }
    }
}
