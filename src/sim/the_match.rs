//! A game in progress: a mission, or all the rounds of versus.

use super::dead_end::DeadEndWatch;
use super::versus::Conditions;
use super::{Event, Input, Outcome, Phase, Rounds, Setup, Sim};
use crate::level::Level;
use std::sync::Arc;

/// Owns the [`Sim`] that is being played, and reads as that `Sim`. In versus it starts a new one for each round.
///
/// A clone plays on exactly as the original does, and is cheap enough to make in every tick.
#[derive(Clone)]
pub struct Match {
    pub(super) sim: Sim,
    pub(super) rounds: Option<Rounds>,
    /// The ticks of earlier rounds.
    pub(super) ticks_before: u32,
    /// The checksum at the moment that the match ended.
    pub(super) last_checksum: Option<u64>,
    pub(super) dead_ends: DeadEndWatch,
    level: Arc<Level>,
}

impl Match {
    pub fn start(level: &Level, setup: Setup) -> Self {
        let sim = Sim::start(level, setup, 0);
        let rounds = sim.is_versus().then(|| Rounds::new(0, vec![0; sim.seats().len()], setup.rules));
        let level = Arc::new(level.for_the_rules().at(sim.setup().difficulty).into_owned());
        let mut game = Self {
            sim,
            rounds,
            ticks_before: 0,
            last_checksum: None,
            dead_ends: DeadEndWatch::default(),
            level,
        };
        game.impose_conditions();
        game
    }

    /// Runs one tick, as [`Sim::tick`] does.
    pub fn tick(&mut self, inputs: &[Input]) {
        match &mut self.rounds {
            None => {
                self.sim.tick(inputs);
                let is_watched =
                    self.ending().is_none() && !self.is_forecast && !self.rules().old.endless_dead_ends;
                if is_watched && let Some(loss) = self.dead_ends.finds_one(&self.sim, &self.level) {
                    self.sim.end(Outcome::Lost(loss), self.ticks());
                }
            }
            Some(rounds) => {
                let next_round_is_due = play_round(&mut self.sim, rounds, inputs);
                if next_round_is_due {
                    self.ticks_before += self.sim.ticks();
                    *rounds = Rounds::new(rounds.round + 1, rounds.scores.clone(), self.sim.rules());
                    self.sim = Sim::start(&self.level, self.sim.setup(), rounds.round);
                    self.sim.events.push(Event::RoundStarted);
                }
                self.impose_conditions();
            }
        }
        if self.winner().is_some() && self.ending().is_none() {
            self.sim.end(Outcome::Won, self.ticks());
        }
        if self.ending().is_some() {
            self.last_checksum = Some(self.checksum());
        }
    }

    fn impose_conditions(&mut self) {
        self.sim.conditions = self.rounds.as_ref().map(Rounds::conditions).unwrap_or_default();
    }

    /// Of all rounds together.
    pub fn ticks(&self) -> u32 {
        self.ticks_before + self.sim.ticks()
    }

    /// `None` unless the objective is versus.
    pub fn rounds(&self) -> Option<&Rounds> {
        self.rounds.as_ref()
    }

    /// The seat, from 0, that has won at versus. Of a team, it is the first.
    pub fn winner(&self) -> Option<usize> {
        self.rounds()?.winner(self.rules())
    }
}

/// Runs one tick, and says whether the next round is due.
fn play_round(sim: &mut Sim, rounds: &mut Rounds, inputs: &[Input]) -> bool {
    let had_barrage = rounds.barrage;
    let bombs = rounds.bombs_due(sim.rules());
    sim.conditions = Conditions { bombs, ..rounds.conditions() };
    sim.tick(inputs);
    if rounds.barrage && !had_barrage {
        sim.events.push(Event::Barrage);
    }
    if sim.is_forecast && rounds.phase != Phase::Ready {
        return false;
    }
    let left = (0..sim.seats().len()).filter(|seat| sim.seats()[*seat].is_some());
    let left = left.map(|seat| sim.side(seat)).collect();
    rounds.judge(&left, &sim.squad.sides, sim.setup.rules, &mut sim.events)
}

impl std::ops::Deref for Match {
    type Target = Sim;

    fn deref(&self) -> &Sim {
        &self.sim
    }
}

/// Scenarios set their scenes up by hand.
#[cfg(test)]
impl std::ops::DerefMut for Match {
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}
