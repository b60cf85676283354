//! What a save holds of each mission and trial that has been won, and the medals that this makes.

use super::Save;
use crate::level::Level;
use crate::sim::{Difficulty, Outcome, Sim, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// The best of every win of one mission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The quickest win by one person. It is `u32::MAX` if there is none.
    pub ticks: u32,
    /// The quickest win by several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub co_op_ticks: Option<u32>,
    pub beat_par: bool,
    pub lost_no_tank: bool,
    /// `None` in a record of an earlier release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earned_on: Option<EarnedOn>,
}

/// The hardest difficulty on which each medal has been earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EarnedOn {
    pub finish: Option<Difficulty>,
    pub par: Option<Difficulty>,
    pub intact: Option<Difficulty>,
    pub feat: Option<Difficulty>,
    /// The mission was also won in an earlier release.
    pub earlier_release: bool,
}

/// One of a mission's medals. A harder one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Missing,
    /// On a difficulty that was not recorded.
    Earned,
    EarnedOn(Difficulty),
}

/// A trial's medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metal {
    Bronze = 1,
    Silver = 2,
    Gold = 3,
}

/// The best of every win of one trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solved {
    pub medal: Metal,
    /// Shells and mines.
    pub shots: u32,
}

/// A win of which nothing more is known.
impl Default for Record {
    fn default() -> Self {
        Self { ticks: u32::MAX, co_op_ticks: None, beat_par: false, lost_no_tank: false, earned_on: None }
    }
}

impl Record {
    /// `None` unless it has been won. Par is judged by whole seconds, as the clock shows them.
    pub fn of(sim: &Sim, level: &Level) -> Option<Self> {
        let ending = sim.ending().filter(|ending| ending.outcome == Outcome::Won)?;
        let beat_par = level.par.is_none_or(|par| (ending.ticks / TICKS_PER_SECOND) as f32 <= par);
        let (lost_no_tank, is_co_op) = (ending.tanks_lost == 0, sim.seats().len() > 1);
        let [finish, par, intact, feat] = [true, beat_par, lost_no_tank, sim.has_feat(level)]
            .map(|earned| earned.then_some(sim.setup().difficulty));
        Some(Self {
            ticks: if is_co_op { u32::MAX } else { ending.ticks },
            co_op_ticks: is_co_op.then_some(ending.ticks),
            beat_par,
            lost_no_tank,
            earned_on: Some(EarnedOn { finish, par, intact, feat, earlier_release: false }),
        })
    }

    /// For finishing, beating par, losing no tank and the level's feat.
    pub fn medals(self) -> [Medal; 4] {
        let on = self.earned_on.unwrap_or_default();
        [(true, on.finish), (self.beat_par, on.par), (self.lost_no_tank, on.intact), (false, on.feat)].map(
            |medal| match medal {
                (_, Some(difficulty)) => Medal::EarnedOn(difficulty),
                (true, None) => Medal::Earned,
                (false, None) => Medal::Missing,
            },
        )
    }

    pub fn is_from_earlier_release(self) -> bool {
        self.earned_on.is_none_or(|on| on.earlier_release)
    }

    fn best_with(self, other: Self) -> Self {
        let [ours, theirs] = [self, other].map(|record| record.earned_on.unwrap_or_default());
        let earned_on = EarnedOn {
            finish: ours.finish.max(theirs.finish),
            par: ours.par.max(theirs.par),
            intact: ours.intact.max(theirs.intact),
            feat: ours.feat.max(theirs.feat),
            earlier_release: self.is_from_earlier_release() || other.is_from_earlier_release(),
        };
        Self {
            ticks: self.ticks.min(other.ticks),
            co_op_ticks: self.co_op_ticks.into_iter().chain(other.co_op_ticks).min(),
            beat_par: self.beat_par || other.beat_par,
            lost_no_tank: self.lost_no_tank || other.lost_no_tank,
            earned_on: self.earned_on.or(other.earned_on).and(Some(earned_on)),
        }
    }
}

impl Metal {
    /// What a win with so many shots earns.
    pub fn for_shots(shots: u32, level: &Level) -> Self {
        match level.shots.map_or(0, |best| shots.saturating_sub(best)) {
            0 => Self::Gold,
            1 => Self::Silver,
            _ => Self::Bronze,
        }
    }
}

impl Save {
    pub fn add_win(&mut self, mission: &str, win: Record) {
        let best = self.missions.entry(mission.into()).or_insert(win);
        *best = best.best_with(win);
    }

    pub fn add_solved(&mut self, trial: &str, win: Solved) {
        let best = self.trials.entry(trial.into()).or_insert(win);
        *best = Solved { medal: best.medal.max(win.medal), shots: best.shots.min(win.shots) };
    }

    /// Adds the other's wins and scores. The better record of each mission and trial stays.
    pub(super) fn add_records(&mut self, other: &Self) {
        for (mission, record) in &other.missions {
            self.add_win(mission, *record);
        }
        for (trial, solved) in &other.trials {
            self.add_solved(trial, *solved);
        }
        for best in &other.bests {
            self.add_best(*best);
        }
    }

    /// Of the campaign and the trials. A trial's bronze counts as one, silver as two and gold as three.
    pub fn medal_count(&self) -> usize {
        // The key of a pack's mission has a slash. Anyone can make an easy pack, so those do not count.
        let campaign = self.missions.iter().filter(|(key, _)| !key.contains('/'));
        let medals = campaign.flat_map(|(_, record)| record.medals());
        let of_trials: usize = self.trials.values().map(|solved| solved.medal as usize).sum();
        medals.filter(|medal| *medal != Medal::Missing).count() + of_trials
    }
}
