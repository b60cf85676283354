//! The stages of the endless run, as Tiled maps on the stock tilesets.
//!
//! `land` joins the ready-made `lots` into a sketch, `paint` gives it the tiles of one of the
//! `landscapes`, and `forces` adds an objective and its tanks. All of it is done in whole numbers, so a
//! seed gives the same bytes everywhere.

mod forces;
mod land;
mod landscapes;
mod lots;
mod map;
mod paint;

use crate::level::{self, Files, Loaded, Objective, Source, Stock, Upgrades};
use landscapes::{LANDSCAPES, Landscape};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io;
use std::path::Path;

/// Every stage whose number this divides has a boss.
const BOSS_EVERY: u32 = 5;
/// Later stages are as hard as this one.
const HARDEST: u32 = 40;

/// How the comment at the top of a stage begins.
const ORIGIN: &str = "Made by hulldown generate: seed ";

/// The player's tanks, as they enter a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The hit points that each has lost.
    pub damage: Vec<u32>,
    pub upgrades: Upgrades,
}

impl Roster {
    pub const MOST: usize = 4;
}

impl Default for Roster {
    fn default() -> Self {
        Self { damage: vec![0; 2], upgrades: Upgrades::default() }
    }
}

/// A stage's map. As [`Files`], it lies at [`Generated::PATH`] beside the stock kit.
pub struct Generated {
    pub tmx: String,
}

impl Generated {
    pub const PATH: &str = "stage.tmx";

    /// Stages count from 1.
    pub fn new(seed: u64, stage: u32, squad: &Roster) -> Self {
        let mut dice = Dice::new(seed, stage.into());
        let plan = StagePlan::new(seed, stage, &mut dice);
        let land = land::lay_out(&plan, &mut dice);
        let mut map = paint::paint(&land, &plan, &mut dice);
        forces::deploy(&mut map, &land, &plan, squad, &mut dice);
        map.document.add_comment(&format!("{ORIGIN}{seed}, stage {stage}"));
        Self { tmx: map.document.to_string() }
    }

    /// Whether this is a stage just as `hulldown generate` writes it, which can be made again.
    pub fn is_unedited(tmx: &str) -> bool {
        let made_again = || {
            let (seed, stage) = tmx.split_once(ORIGIN)?.1.split_once(" -->")?.0.split_once(", stage ")?;
            let stage = stage.parse().ok().filter(|stage| *stage > 0)?;
            Some(Self::new(seed.parse().ok()?, stage, &Roster::default()))
        };
        made_again().is_some_and(|stage| stage.tmx.lines().eq(tmx.lines()))
    }

    pub fn load(&self) -> Loaded {
        Source::attach(level::load(Self::PATH, self), Self::PATH.as_ref(), self)
    }
}

impl Files for Generated {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == Path::new(Self::PATH) { Ok(self.tmx.as_bytes().into()) } else { Stock.read(path) }
    }
}

/// What kind of stage it is.
struct StagePlan {
    stage: u32,
    /// How hard: the stage's number, up to [`HARDEST`].
    threat: i32,
    landscape: &'static Landscape,
    objective: Objective,
    is_boss: bool,
    is_night: bool,
}

impl StagePlan {
    /// Up to each boss, no landscape and no objective comes twice.
    fn new(seed: u64, stage: u32, dice: &mut Dice) -> Self {
        use Objective::*;
        let (round, step) = ((stage - 1) / BOSS_EVERY, ((stage - 1) % BOSS_EVERY) as usize);
        let mut round_dice = Dice::new(!seed, round.into());
        let landscape = round_dice.shuffled(LANDSCAPES.iter())[step];
        let mut objectives = round_dice.shuffled([Hunt, Escape, Escort, Defend, Survive]);
        objectives.insert(0, Destroy);
        let is_boss = stage.is_multiple_of(BOSS_EVERY);
        Self {
            stage,
            threat: stage.min(HARDEST) as i32,
            landscape,
            objective: if is_boss { Hunt } else { objectives[step] },
            is_boss,
            is_night: stage > 2 && dice.one_in(3),
        }
    }

    /// The squad starts in the middle, and the enemy comes to it.
    fn is_siege(&self) -> bool {
        matches!(self.objective, Objective::Defend | Objective::Survive)
    }
}

struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64, stream: u64) -> Self {
        // Pcg32 would start alike from seeds that are close.
        let mut mixer: Pcg32 = rand_core::SeedableRng::seed_from_u64(seed);
        Self(rand_core::SeedableRng::seed_from_u64(mixer.next_u64() ^ stream))
    }

    fn below(&mut self, count: i32) -> i32 {
        (self.0.next_u32() % count as u32) as i32
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize]
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut deck = Vec::new();
        for item in items {
            deck.insert(self.below(deck.len() as i32 + 1) as usize, item);
        }
        deck
    }
}
