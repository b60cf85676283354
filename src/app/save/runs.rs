//! What a save holds of the endless run.

use super::Save;
use crate::sim::{Difficulty, Run};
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
}

impl Save {
    pub fn add_best(&mut self, best: Best) {
        if best.score > 0 && !self.bests.contains(&best) {
            self.bests.push(best);
            self.bests
                .sort_by_key(|best| (Reverse(best.score), best.seed, best.stage, best.difficulty as u8));
            self.bests.truncate(MOST_BESTS);
        }
    }

    /// The run that it takes the place of keeps its score.
    pub fn begin_run(&mut self, run: Run) {
        if let Some(before) = self.run.replace(run) {
            self.add_best(Best::of(&before));
        }
    }

    /// Another window may have moved the saved run on meanwhile, or begun another. That is left alone.
    pub fn advance_run(&mut self, from: &Run, to: Run) {
        if to.is_over() {
            self.add_best(Best::of(&to));
        }
        if self.run.as_ref() == Some(from) {
            self.run = Some(to).filter(|run| !run.is_over());
        }
    }
}
