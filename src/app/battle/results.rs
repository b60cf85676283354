//! How an attempt has ended, and what it has earned.

use super::Battle;
use crate::app::mode::Mode;
use crate::app::save::{Metal, Record, Save, Solved};
use crate::run::Start;
use crate::sim::{Ending, Outcome};

/// Seconds between the end of a mission and its results, and the same for a trial.
const AFTERMATH: f32 = 1.8;
const TRIAL_AFTERMATH: f32 = 1.1;
/// Attempts at a trial that fall short of gold before its solution is offered.
const MISSES_BEFORE_HELP: u32 = 3;

impl Battle {
    /// The seat that has won a versus match.
    pub fn winner(&self) -> Option<usize> {
        self.sim.winner()
    }

    /// `None` until the mission or the whole match has ended.
    pub fn ending(&self) -> Option<Ending> {
        self.sim.ending()
    }

    /// Whether people are playing it, here or elsewhere.
    pub fn is_live(&self) -> bool {
        self.people() > 0 || self.is_online
    }

    /// Whether people have played it to its end.
    pub fn has_result(&self) -> bool {
        self.is_live() && self.ending().is_some()
    }

    /// Whether it has ended, and it is time for the results.
    pub fn is_over(&self) -> bool {
        self.over_for >= if self.mode.is_trial() { TRIAL_AFTERMATH } else { AFTERMATH }
    }

    /// What the attempt has earned, if it was won.
    pub fn win(&self) -> Option<Record> {
        if self.rounds().is_some() { None } else { Record::of(&self.sim, &self.level) }
    }

    /// What an attempt at a trial has earned, if it was won.
    pub fn solved(&self) -> Option<Solved> {
        let shots = self.sim.tally().shots;
        (self.mode.is_trial() && self.sim.outcome() == Some(Outcome::Won))
            .then(|| Solved { medal: Metal::for_shots(shots, &self.level), shots })
    }

    /// Whether this attempt at a trial, left as it is, would be a real try that fell short of gold.
    pub fn is_miss(&self) -> bool {
        let was_tried = self.ending().is_some() || self.sim.tally().shots > 0;
        was_tried && self.solved().is_none_or(|solved| solved.medal < Metal::Gold)
    }

    pub fn offers_solution(&self) -> bool {
        let Mode::Trial(list, trial) = &self.mode else { return false };
        let misses = self.misses + u32::from(self.ending().is_some() && self.is_miss());
        misses >= MISSES_BEFORE_HELP && list.missions[*trial].solution.is_some()
    }

    /// Call it once, when the attempt ends.
    pub fn store_result(&mut self, save: &mut Save) {
        if self.people() == 0 {
            return;
        }
        let before = save.medal_count();
        self.record_before = self.mode.record(save);
        if let Some(run) = self.mode.run() {
            save.advance_run(run, run.after(&self.sim, &self.level));
        }
        if let (Some(key), Some(win)) = (self.mode.record_key(), self.win()) {
            save.add_win(key, win);
        }
        if let (Some((list, trial)), Some(solved)) = (self.mode.place(), self.solved()) {
            save.add_solved(&list.missions[trial].key, solved);
        }
        let earned = before + 1..=save.medal_count();
        self.unlocked = Start::ALL.into_iter().find(|start| earned.contains(&start.medals_needed()));
    }
}
