//! The endless run: what carries over from one generated stage to the next, and the choices between them.

mod offers;
mod start;
#[cfg(test)]
mod tests;

pub use start::Start;

use crate::generate::{Generated, Road, Roster, Stage};
use crate::level::{Level, Loaded, Upgrade};
use crate::sim::{Difficulty, Health, Outcome, Sim, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// Of a saved run.
const FORMAT: u32 = 1;
/// What comes between the page's address and a seed.
pub const RUN_MARK: &str = "#run=";

/// Points, before the difficulty.
const FOR_AN_ENEMY: u32 = 20;
/// Times the stage's number.
const FOR_A_STAGE: u32 = 100;
const FOR_A_SECOND_UNDER_PAR: u32 = 2;
const FOR_NO_UPGRADE: u32 = 300;
const BOUNTY: u32 = 500;

/// Hit points that each tank gets back after any win.
const PATCHED: u32 = 1;
/// A squad of two or three can win a tank at every stage whose number this divides.
const WINGMAN_EVERY: u32 = 3;

/// A run between two stages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    version: u32,
    pub seed: u64,
    pub difficulty: Difficulty,
    /// The next to be played, from 1.
    pub stage: u32,
    pub score: u32,
    pub squad: Roster,
    /// An upgrade for the last stage has yet to be chosen.
    pub is_choosing: bool,
    /// And another after it.
    #[serde(default)]
    pub has_spoils: bool,
    /// The road has yet to be chosen, once the upgrades have been.
    #[serde(default)]
    pub is_at_fork: bool,
    #[serde(default)]
    pub road: Road,
}

/// What a win of a stage brings, besides its upgrade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prize {
    Spoils,
    Wingman,
    Workshop,
    Bounty,
}

impl Prize {
    pub fn words(self) -> &'static str {
        match self {
            Self::Spoils => "Win a second upgrade",
            Self::Wingman => "Win another tank",
            Self::Workshop => "Win a full repair",
            Self::Bounty => "Win a bounty of points",
        }
    }
}

impl Run {
    /// With the usual squad.
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        Self::with(Start::default(), seed, difficulty)
    }

    pub fn with(start: Start, seed: u64, difficulty: Difficulty) -> Self {
        Self {
            version: FORMAT,
            seed,
            difficulty,
            stage: 1,
            score: 0,
            squad: start.roster(),
            is_choosing: false,
            has_spoils: false,
            is_at_fork: false,
            road: Road::First,
        }
    }

    /// A seed, alone or at the end of a link.
    pub fn seed_in(text: &str) -> Result<u64, String> {
        let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        let seed = text.split_once(RUN_MARK).map_or(&*text, |(_, seed)| seed);
        let seed = seed.trim().trim_end_matches(['.', ',', ')']).parse();
        seed.map_err(|_| format!("a run is named by a whole number, as in {RUN_MARK}314159"))
    }

    /// Whether this version can go on with a run that was saved.
    pub fn is_sound(&self) -> bool {
        self.version == FORMAT && self.stage > 0 && (1..=Roster::MOST).contains(&self.squad.damage.len())
    }

    fn stage_on(&self, road: Road) -> Stage {
        Stage { seed: self.seed, number: self.stage, road }
    }

    pub fn generate(&self, road: Road) -> Generated {
        Generated::new(self.stage_on(road), &self.squad)
    }

    pub fn load(&self) -> Loaded {
        self.generate(self.road).load()
    }

    /// A tough stage has the spoils. The others have what the squad needs most. Stage 1 has none.
    pub fn prize(&self, road: Road) -> Option<Prize> {
        let (tanks, is_tough) = (self.squad.damage.len(), |road| self.stage_on(road).is_tough());
        let has_wingman = tanks == 1 || tanks < Roster::MOST && self.stage.is_multiple_of(WINGMAN_EVERY);
        let needs =
            if has_wingman { [Prize::Wingman, Prize::Workshop] } else { [Prize::Workshop, Prize::Bounty] };
        let need = needs[usize::from(road == Road::Second && !is_tough(Road::First))];
        (self.stage > 1).then(|| if is_tough(road) { Prize::Spoils } else { need })
    }

    /// As a stage that has ended leaves it. If that was lost, the run is over and has no tanks.
    pub fn after(&self, sim: &Sim, level: &Level) -> Self {
        let (mut run, progress) = (self.clone(), sim.progress());
        run.earn(FOR_AN_ENEMY * (progress.enemies_total - progress.enemies_left));
        run.squad.damage.clear();
        if let Some(ending) = sim.ending().filter(|ending| ending.outcome == Outcome::Won) {
            let spare = (level.par.unwrap_or(0.0) as u32).saturating_sub(ending.ticks / TICKS_PER_SECOND);
            run.earn(FOR_A_STAGE.saturating_mul(self.stage).saturating_add(FOR_A_SECOND_UNDER_PAR * spare));
            let health = sim.squad().iter().filter_map(|id| sim.world().get::<&Health>(sim.tank(*id)?).ok());
            run.squad.damage.extend(health.map(|health| (health.max - health.hp).saturating_sub(PATCHED)));
            match self.prize(self.road) {
                Some(Prize::Spoils) => run.has_spoils = true,
                Some(Prize::Wingman) if (1..Roster::MOST).contains(&run.squad.damage.len()) => {
                    run.squad.damage.push(0)
                }
                Some(Prize::Workshop) => run.squad.damage.fill(0),
                Some(Prize::Bounty) => run.earn(BOUNTY),
                _ => {}
            }
            (run.stage, run.is_choosing) = (self.stage.saturating_add(1), !run.is_over());
        }
        run
    }

    pub fn is_over(&self) -> bool {
        self.squad.damage.is_empty()
    }

    fn earn(&mut self, points: u32) {
        let halves = match self.difficulty {
            Difficulty::Easy => 1,
            Difficulty::Normal => 2,
            Difficulty::Hard => 3,
        };
        self.score = self.score.saturating_add((points / 2).saturating_mul(halves));
    }

    /// With one of the [offers](Self::offers), or with points in its place.
    pub fn taking(&self, upgrade: Option<Upgrade>) -> Self {
        let mut run =
            Self { is_choosing: self.has_spoils, has_spoils: false, is_at_fork: true, ..self.clone() };
        match upgrade {
            Some(upgrade) => run.squad.upgrades = run.squad.upgrades.with(upgrade),
            None => run.earn(FOR_NO_UPGRADE),
        }
        run
    }

    pub fn taking_road(&self, road: Road) -> Self {
        Self { road, is_at_fork: false, ..self.clone() }
    }

    /// How many choices are still to be made before its stage.
    pub fn choices_left(&self) -> u8 {
        if self.is_choosing { 2 + u8::from(self.has_spoils) } else { self.is_at_fork.into() }
    }
}

/// The seed that everybody has on a day: its date in UTC, such as 20270131.
pub fn daily_seed(unix_seconds: u64) -> u64 {
    let (mut year, mut month, mut day) = (1970u64, 1, unix_seconds / 86_400);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length =
            [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
        if day < length {
            return year * 10_000 + month * 100 + day + 1;
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}
