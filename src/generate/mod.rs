//! The stages of the endless run, as Tiled maps on the stock tilesets.
//!
//! `land` fills in one of the `grounds`, `paint` gives it the tiles of a landscape, and
//! `forces` adds an objective and its tanks. All of it is done in whole numbers, so a seed gives the
//! same bytes everywhere.

mod bosses;
mod forces;
mod grounds;
mod land;
mod lots;
mod map;
mod outline;
mod paint;

pub use outline::Outline;

use crate::document::{LANDSCAPES, Landscape};
use crate::level::{self, EnemyKind, Files, Loaded, Objective, Source, Stock, Upgrades};
use crate::order::Order;
use bosses::{BOSSES, Boss};
use grounds::{GROUNDS, Ground, LAIRS};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::io;
use std::path::Path;

/// Every stage whose number this divides has a boss.
const BOSS_EVERY: u32 = 5;
/// Later stages are as hard as this one.
const HARDEST: u32 = 40;

/// How the comment at the top of a stage begins.
const ORIGIN: &str = "Made by hulldown generate: seed ";
/// How it ends, for a stage on the second road.
const SECOND_ROAD: &str = ", road 2";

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

/// Each number has two stages, of which a player takes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Road {
    #[default]
    First,
    Second,
}

impl Road {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

/// Names one stage of one run.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub seed: u64,
    /// From 1.
    pub number: u32,
    pub road: Road,
}

impl Stage {
    /// Whether it is harder than the other of its number. At half of the forks, one of them is.
    pub fn is_tough(self) -> bool {
        let tough = Dice::new(self.seed, 1 << 40 | u64::from(self.number)).below(4);
        self.number > 1 && tough == self.road as i32
    }
}

/// A stage's map. As [`Files`], it lies at [`Generated::PATH`] beside the stock kit.
pub struct Generated {
    pub tmx: String,
    pub outline: Outline,
}

impl Generated {
    pub const PATH: &str = "stage.tmx";

    pub fn new(stage: Stage, squad: &Roster) -> Self {
        let Stage { seed, number, road } = stage;
        let mut dice = Dice::new(seed, (road as u64) << 32 | u64::from(number));
        let plan = StagePlan::new(stage, &mut dice);
        let place = format!("{} {}", dice.pick(plan.landscape.names), plan.ground.name);
        let land = land::lay_out(&plan, &mut dice);
        let mut map = paint::paint(&land, &plan, &mut dice);
        let kinds = forces::deploy(&mut map, &land, &plan, squad, &mut dice);
        map.document.map.set_property("title", "string", format!("Stage {number}: {place}"));
        let road = if road == Road::Second { SECOND_ROAD } else { "" };
        map.document.add_comment(&format!("{ORIGIN}{seed}, stage {number}{road}"));
        let outline = Outline {
            place,
            ground: plan.ground.name,
            objective: plan.objective,
            boss: plan.boss.map(|boss| boss.name),
            is_night: plan.is_night,
            has_alarm: plan.ground.has_alarm,
            enemies: counted(&kinds),
        };
        Self { tmx: map.document.to_string(), outline }
    }

    /// Whether this is a stage just as `hulldown generate` writes it, which can be made again.
    pub fn is_unedited(tmx: &str) -> bool {
        let made_again = || {
            let (seed, rest) = tmx.split_once(ORIGIN)?.1.split_once(" -->")?.0.split_once(", stage ")?;
            let (number, road) =
                rest.strip_suffix(SECOND_ROAD).map_or((rest, Road::First), |number| (number, Road::Second));
            let number = number.parse().ok().filter(|number| *number > 0)?;
            Some(Self::new(Stage { seed: seed.parse().ok()?, number, road }, &Roster::default()))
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

/// The commonest first.
fn counted(kinds: &[EnemyKind]) -> Vec<(EnemyKind, u32)> {
    let count = |kind| kinds.iter().filter(|other| **other == kind).count() as u32;
    let mut counts: Vec<_> =
        EnemyKind::all().map(|(_, kind)| (kind, count(kind))).filter(|(_, count)| *count > 0).collect();
    counts.order_by_key(|(_, count)| Reverse(*count));
    counts
}

/// What kind of stage it is.
struct StagePlan {
    /// How hard: the stage's number, up to [`HARDEST`], and a third more for a tough one.
    threat: i32,
    ground: &'static Ground,
    landscape: &'static Landscape,
    objective: Objective,
    boss: Option<&'static Boss>,
    is_night: bool,
}

impl StagePlan {
    fn new(stage: Stage, dice: &mut Dice) -> Self {
        let Stage { seed, number, road } = stage;
        let (round, step) = ((number - 1) / BOSS_EVERY, ((number - 1) % BOSS_EVERY) as usize);
        let (ground, objective) = itinerary(seed, round)[step][road as usize];
        let fits = |landscape: &&Landscape| ground.landscape.is_none_or(|name| name == landscape.name);
        // The bosses come round in one order for the whole run.
        let bosses = Dice::new(seed, u64::MAX).shuffled(&BOSSES);
        let boss = bosses[(2 * round as usize + road as usize) % bosses.len()];
        let threat = number.min(HARDEST) as i32;
        Self {
            threat: if stage.is_tough() { threat + 1 + threat / 3 } else { threat },
            ground,
            landscape: dice.pick(&LANDSCAPES.iter().filter(fits).collect::<Vec<_>>()),
            objective,
            boss: number.is_multiple_of(BOSS_EVERY).then_some(boss),
            is_night: number > 2 && dice.one_in(4),
        }
    }
}

/// Both roads of each stage up to a boss. No ground comes twice, the two roads have different
/// objectives where their grounds allow, and a run begins with a plain fight.
fn itinerary(seed: u64, round: u32) -> Vec<[(&'static Ground, Objective); 2]> {
    let mut dice = Dice::new(!seed, round.into());
    let mut grounds = dice.shuffled(&GROUNDS);
    if round == 0 {
        let is_plain = |ground: &&Ground| ground.objectives[0] == Objective::Destroy && !ground.has_alarm;
        let plain = grounds.iter().position(is_plain).expect("several are");
        grounds.swap(0, plain);
    }
    grounds.truncate(2 * (BOSS_EVERY as usize - 1));
    grounds.extend(dice.shuffled(&LAIRS));
    let fork = |(step, pair): (usize, &[&'static Ground])| {
        let first = if (round, step) == (0, 0) { Objective::Destroy } else { dice.pick(pair[0].objectives) };
        let others = dice.shuffled(pair[1].objectives.iter().copied());
        [(pair[0], first), (pair[1], others.into_iter().find(|other| *other != first).unwrap_or(first))]
    };
    grounds.chunks(2).enumerate().map(fork).collect()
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
