//! Beginning and continuing the endless run, which another window may be playing too.

use super::Game;
use crate::app::mode::Mode;
use crate::app::screens::{self, Message};
use crate::run::Run;
use std::rc::Rc;

impl Game {
    /// `linked` is a seed that the player was given. Otherwise a new run has six digits, unlike a date.
    pub(super) fn show_runs(&mut self, linked: Option<u64>) {
        let fresh = self.seeds.u64(100_000..1_000_000);
        self.open(screens::Runs::new(linked, fresh));
    }

    pub(super) fn begin_run(&mut self, seed: u64) {
        let save = &self.profile.save;
        let run = Run::with(screens::chosen_start(save), seed, save.settings.difficulty);
        self.profile.save.begin_run(run.clone());
        self.continue_run(run);
    }

    /// Goes to the run's next choice, or else to its next stage.
    pub(super) fn continue_run(&mut self, run: Run) {
        if run.is_choosing {
            return self.push(screens::Refit(run));
        }
        if run.is_at_fork {
            return self.push(screens::Fork::new(run));
        }
        let stage = run.load();
        if self.load_battle(Mode::Run(Rc::new(run)), stage).is_some() {
            self.show_only(screens::Briefing::default());
        }
    }

    /// Goes on from the stage that has just been won.
    pub(super) fn go_to_reward(&mut self) {
        self.profile.sync();
        let played = self.battle().mode.run().map(|run| (run.seed, run.stage.saturating_add(1)));
        let is_next = |run: &Run| run.choices_left() > 0 && Some((run.seed, run.stage)) == played;
        match self.profile.save.runs().into_iter().find(is_next) {
            Some(run) => self.continue_run(run),
            None => self.leave_stale_run(),
        }
    }

    /// The screen of the choice closes, so that Back from the next does not lead to it.
    pub(super) fn advance_run(&mut self, from: &Run, to: Run) {
        self.profile.sync();
        if !self.profile.save.has_run(from) {
            return self.leave_stale_run();
        }
        self.profile.save.advance_run(from, to.clone());
        self.close();
        self.continue_run(to);
    }

    /// Whether the stage on the field belongs to a run that the save no longer has.
    pub(super) fn is_run_stale(&self) -> bool {
        self.battle().mode.run().is_some_and(|run| !self.profile.save.has_run(run))
    }

    pub(super) fn leave_stale_run(&mut self) {
        self.show_title();
        self.show_runs(None);
        let text = "It has been played further or ended in another window or tab, or by an import.";
        self.open(Message::news("This run has moved on", text.into()));
        self.devices.ignore_combat_presses();
    }
}
