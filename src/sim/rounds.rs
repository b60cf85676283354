//! The rounds of versus: their phases, the score, and the bombs that end a stand-off.

use super::math::{TICK, run_down};
use super::versus::Conditions;
use super::{Event, Rules};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    /// Tanks can only aim.
    Ready,
    Fighting,
    /// With the first seat of the side that is left, unless none is.
    Over {
        winner: Option<usize>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Rounds {
    /// Rounds won, by seat. The seats of a team have the same score.
    pub scores: Vec<u32>,
    /// From 0.
    pub round: u32,
    pub phase: Phase,
    /// The round has gone on so long that bombs fall on everyone, and nothing conceals.
    pub barrage: bool,
    /// Seconds until the next phase or, in a fight, the next bombs.
    wait: f32,
    /// Seconds from one fall of bombs to the next.
    interval: f32,
    /// Falls of bombs so far.
    falls: usize,
    /// Seconds for which the last tank has been alone.
    alone_for: f32,
}

impl Rounds {
    /// At the start of that round.
    pub(super) fn new(round: u32, scores: Vec<u32>, rules: &Rules) -> Self {
        let (wait, interval) = (rules.versus.ready_time, rules.versus.barrage_interval);
        Self { scores, round, phase: Phase::Ready, barrage: false, wait, interval, falls: 0, alone_for: 0.0 }
    }

    pub(super) fn winner(&self, rules: &Rules) -> Option<usize> {
        self.scores.iter().position(|score| *score >= rules.versus.rounds_to_win)
    }

    pub(super) fn conditions(&self) -> Conditions {
        Conditions {
            aim_only: self.phase == Phase::Ready,
            truce: matches!(self.phase, Phase::Over { .. }),
            exposed: self.barrage || self.phase != Phase::Fighting,
            bombs: None,
        }
    }

    /// In a stand-off, bombs fall ever more often. If some are due in this tick, returns their lead.
    pub(super) fn bombs_due(&mut self, Rules { versus, mortar, .. }: &Rules) -> Option<f32> {
        if self.phase != Phase::Fighting || !run_down(&mut self.wait) {
            return None;
        }
        let lead = versus.barrage_leads[self.falls % versus.barrage_leads.len()] * mortar.flight;
        (self.barrage, self.wait, self.falls) = (true, self.interval, self.falls + 1);
        self.interval = versus.least_barrage_interval.max(self.interval * versus.barrage_quickening);
        Some(lead)
    }

    /// Call after each tick, with the sides that still have a tank and the side of each seat. Says whether the next round is due.
    pub(super) fn judge(
        &mut self,
        left: &BTreeSet<usize>,
        sides: &[usize],
        rules: &Rules,
        events: &mut Vec<Event>,
    ) -> bool {
        match self.phase {
            Phase::Ready if run_down(&mut self.wait) => {
                (self.phase, self.wait) = (Phase::Fighting, rules.versus.stand_off_time)
            }
            Phase::Fighting if left.len() < 2 => {
                // A shell that is still in the air may make it a draw.
                self.alone_for += TICK;
                if self.alone_for >= rules.versus.last_word_time {
                    let winner = left.first().copied();
                    for (score, side) in self.scores.iter_mut().zip(sides) {
                        *score += u32::from(Some(*side) == winner);
                    }
                    (self.phase, self.wait) = (Phase::Over { winner }, rules.versus.over_time);
                    events.push(Event::RoundOver { winner });
                }
            }
            Phase::Over { .. } => return self.winner(rules).is_none() && run_down(&mut self.wait),
            Phase::Ready | Phase::Fighting => {}
        }
        false
    }
}
