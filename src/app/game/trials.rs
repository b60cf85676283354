//! What is special about an attempt at a trial: its seed, the count of failures, and the solution.

use super::Game;
use crate::app::battle::Battle;
use crate::app::mode::Mode;
use crate::app::screens;
use crate::level::Level;

impl Game {
    /// Whether it is one of the trials, however it has come to be played or watched.
    pub(super) fn is_puzzle(&self, level: &Level) -> bool {
        level.shots.is_some() && self.trials.missions.iter().any(|trial| trial.title == level.title)
    }

    /// A trial has the seed of its solution every time, so that the same shots have the same result.
    pub(super) fn seed_for(&mut self, mode: &Mode) -> u64 {
        match mode {
            Mode::Trial(list, trial) => list.solution(*trial).map_or(0, |solution| solution.setup().seed),
            _ => self.seeds.u64(..),
        }
    }

    /// Counts the attempt that is leaving the field. Returns the count for the one that takes its place.
    pub(super) fn count_misses(&mut self, next: &Mode) -> u32 {
        if let Mode::Trial(_, trial) = self.battle().mode
            && self.battle().is_miss()
        {
            *self.misses.entry(trial).or_default() += 1;
        }
        if let Mode::Trial(_, trial) = next { self.misses.get(trial).copied().unwrap_or(0) } else { 0 }
    }

    pub(super) fn show_solution(&mut self) {
        let Mode::Trial(list, trial) = self.battle().mode.clone() else { return };
        let Some(solution) = list.solution(trial) else { return };
        match Battle::of_replay(solution, self.battle().level.clone(), Some(1)) {
            Ok(mut battle) => {
                battle.mode = Mode::Solution(list, trial);
                self.take_the_field(battle);
                self.show_only(screens::Playing::default());
            }
            Err(error) => self.refuse_replay("The solution", error),
        }
    }
}
