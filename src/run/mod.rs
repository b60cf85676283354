//! The endless run: what carries over from one generated stage to the next, and the choice between them.

use crate::generate::{Generated, Roster};
use crate::level::{Level, Loaded, Upgrade};
use crate::sim::math::{Dice, lowest};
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
const BOUNTY: u32 = 1000;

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
    /// The last stage's reward has yet to be chosen.
    pub is_choosing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reward {
    Upgrade(Upgrade),
    Wingman,
    Repair,
    Bounty,
}

impl Reward {
    /// Its title and its effect.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Upgrade(upgrade) => upgrade.words(),
            Self::Wingman => ["Wingman", "Another tank joins the squad, with all your upgrades."],
            Self::Repair => ["Workshop", "Every tank is mended."],
            Self::Bounty => ["Bounty", "Nothing but a good many points."],
        }
    }
}

impl Run {
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        Self {
            version: FORMAT,
            seed,
            difficulty,
            stage: 1,
            score: 0,
            squad: Roster::default(),
            is_choosing: false,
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

    pub fn load(&self) -> Loaded {
        Generated::new(self.seed, self.stage, &self.squad).load()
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
            run.squad.damage.extend(health.map(|health| health.max - health.hp));
            (run.stage, run.is_choosing) = (self.stage.saturating_add(1), true);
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

    /// Two upgrades, and what the squad needs most. There are fewer only for one that has everything.
    pub fn offers(&self) -> Vec<Reward> {
        let mut dice = Dice::new(self.seed ^ u64::from(self.stage) << 40);
        // Each draws its lot, owned or not, so that two players of one seed see much the same.
        let mut lots: Vec<_> =
            Upgrade::ALL.iter().map(|upgrade| (dice.between(0.0, 1.0), *upgrade)).collect();
        let mut draw = || {
            let (_, drawn) =
                lowest(lots.iter().copied().filter(|lot| !self.squad.upgrades.has(lot.1)), |lot| lot.0)?;
            lots.retain(|lot| lot.1 != drawn);
            Some(Reward::Upgrade(drawn))
        };
        let (tanks, damage) = (self.squad.damage.len(), self.squad.damage.iter().max().copied());
        let wingman = (tanks < Roster::MOST).then_some(Reward::Wingman);
        let need = match damage {
            _ if tanks == 1 => wingman,
            Some(2..) => Some(Reward::Repair),
            _ if self.stage.is_multiple_of(2) => wingman,
            _ => None,
        };
        let mut offers = Vec::new();
        let ranked = [draw(), draw(), need, draw(), wingman, Some(Reward::Repair), Some(Reward::Bounty)];
        for reward in ranked.into_iter().flatten() {
            if offers.len() < 3 && !offers.contains(&reward) {
                offers.push(reward);
            }
        }
        offers
    }

    pub fn take(&mut self, reward: Reward) {
        match reward {
            Reward::Upgrade(upgrade) => self.squad.upgrades = self.squad.upgrades.with(upgrade),
            Reward::Wingman => self.squad.damage.push(0),
            Reward::Repair => self.squad.damage.fill(0),
            Reward::Bounty => self.earn(BOUNTY),
        }
        self.is_choosing = false;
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
