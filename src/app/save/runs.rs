//! What a save holds of the endless run: the runs under way, and the table of the best.

use super::Save;
use crate::order::Order;
use crate::run::Run;
use crate::sim::Difficulty;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

const MOST_BESTS: usize = 5;

/// A run that is over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub score: u32,
    /// The last that it reached.
    pub stage: u32,
    pub seed: u64,
    pub difficulty: Difficulty,
}

impl Best {
    pub fn of(&Run { score, stage, seed, difficulty, .. }: &Run) -> Self {
        Self { score, stage, seed, difficulty }
    }

    /// Whether it is of the same seed and difficulty, and got at least as far.
    fn covers(self, run: &Run) -> bool {
        (self.seed, self.difficulty) == (run.seed, run.difficulty)
            && self.stage >= run.stage
            && self.score >= run.score
    }
}

/// Whether `other` has all that `run` has achieved, so that only `other` need be kept.
fn is_behind(run: &Run, other: &Run) -> bool {
    Best::of(other).covers(run) && (other.stage > run.stage || other.choices_left() <= run.choices_left())
}

impl Save {
    pub fn add_best(&mut self, best: Best) {
        if best.score > 0 && !self.bests.contains(&best) {
            self.bests.push(best);
            self.bests
                .order_by_key(|best| (Reverse(best.score), best.seed, best.stage, best.difficulty as u8));
            self.bests.truncate(MOST_BESTS);
        }
    }

    /// Whether its score would be in the table, if it ended now.
    pub fn would_rank(&self, run: &Run) -> bool {
        let mut trial = self.clone();
        trial.add_best(Best::of(run));
        trial.bests.contains(&Best::of(run))
    }

    /// Every run under way, the current one first.
    pub fn runs(&self) -> Vec<Run> {
        self.run.iter().chain(&self.other_runs).cloned().collect()
    }

    pub(super) fn set_runs(&mut self, runs: Vec<Run>) {
        let mut runs = runs.into_iter();
        self.run = runs.next();
        self.other_runs = runs.collect();
    }

    /// False once another window has ended it, or taken it further.
    pub fn has_run(&self, run: &Run) -> bool {
        self.run.as_ref() == Some(run) || self.other_runs.contains(run)
    }

    /// Makes the next of the other runs the current one.
    pub fn switch_run(&mut self) {
        self.set_runs(self.other_runs.iter().chain(&self.run).cloned().collect());
    }

    /// Ends the current run, whose score enters the table if it is high enough.
    pub fn begin_run(&mut self, run: Run) {
        self.other_runs.retain(|other| *other != run);
        if let Some(before) = self.run.replace(run) {
            self.add_best(Best::of(&before));
        }
    }

    /// Does nothing unless the save [has](Self::has_run) the run `from`.
    pub fn advance_run(&mut self, from: &Run, to: Run) {
        if !self.has_run(from) {
            return;
        }
        let mut runs = self.runs();
        runs.retain(|run| run != from && *run != to);
        if to.is_over() {
            self.add_best(Best::of(&to));
        } else {
            runs.insert(0, to);
        }
        self.set_runs(runs);
    }

    /// Does to the runs of this stored save what a window did to its own in going from `before` to `after`.
    pub(super) fn follow_runs(&mut self, before: &Self, after: &Self) {
        if before.runs() == after.runs() {
            return;
        }
        let is_new = |run: &Run| !before.has_run(run);
        let (mut theirs, mut runs) = (self.runs(), after.runs());
        theirs.retain(is_new);
        runs.retain(|run| match is_new(run) {
            true => !theirs.iter().any(|other| is_behind(run, other)),
            false => self.has_run(run),
        });
        theirs.retain(|run| !runs.iter().any(|other| is_new(other) && is_behind(run, other)));
        runs.extend(theirs);
        self.set_runs(runs);
    }

    /// Adds a run from elsewhere, unless this save has got as far with it.
    pub(super) fn add_run(&mut self, run: Run) {
        let mut runs = self.runs();
        if runs.iter().any(|own| is_behind(&run, own)) || self.bests.iter().any(|best| best.covers(&run)) {
            return;
        }
        match runs.iter_mut().find(|own| is_behind(own, &run)) {
            Some(own) => *own = run,
            None => runs.push(run),
        }
        self.set_runs(runs);
    }
}
