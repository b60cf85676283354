//! A list of levels to choose from: the campaign, the trials, a pack or the arenas.

use super::save::{Medal, Metal, Record, Save, Solved};
use crate::level::{self, Loaded, Stock};
use crate::replay::Replay;
use crate::share::Pack;
use std::rc::Rc;

/// How many trials that have not been solved are open at a time.
const OPEN_TRIALS: usize = 4;
/// The missions in a chapter of the campaign.
pub const CHAPTER: usize = 6;
pub const CHAPTERS: [&str; 5] = ["The Depot", "The Marsh", "The Pass", "The Farms", "The Coast"];

pub struct Playlist {
    pub title: String,
    /// At least one.
    pub missions: Vec<Listing>,
    pub kind: ListKind,
    pub load: Box<dyn Fn(usize) -> Loaded>,
    /// Where a pack's pictures come from, since its `load` also opens the map for editing.
    pub pack: Option<Rc<Pack>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    /// A mission is locked until the one before it is won.
    Campaign,
    /// A few are open at a time. They have medals of their own, and no ghosts.
    Trials,
    /// If it `is_watched`, its maps are on the disk and are reloaded when they are saved.
    Pack { is_watched: bool },
    /// They keep no records.
    Arenas,
}

pub struct Listing {
    pub title: String,
    /// Names its record in the save.
    pub key: String,
    /// A replay that shows how to solve a trial.
    pub solution: Option<&'static [u8]>,
}

impl Playlist {
    pub fn campaign() -> Self {
        Self::of_stock("Missions", ListKind::Campaign, level::campaign())
    }

    pub fn trials() -> Self {
        Self::of_stock("Trials", ListKind::Trials, level::trials())
    }

    pub fn arenas() -> Self {
        Self::of_stock("Arenas", ListKind::Arenas, level::arenas())
    }

    fn of_stock(title: &str, kind: ListKind, maps: Vec<level::Mission>) -> Self {
        let listing = |map: &level::Mission| {
            let key: String = map.path.file_stem().unwrap_or_default().to_string_lossy().into();
            let solution = Stock::get(map.path.with_file_name(format!("solutions/{key}.replay")));
            Listing { title: map.title.clone(), key, solution }
        };
        let missions = maps.iter().map(listing).collect();
        Self {
            title: title.into(),
            missions,
            kind,
            pack: None,
            load: Box::new(move |mission| maps[mission].load()),
        }
    }

    pub fn record_key(&self, mission: usize) -> Option<&str> {
        matches!(self.kind, ListKind::Campaign | ListKind::Pack { .. }).then_some(&self.missions[mission].key)
    }

    pub fn record(&self, mission: usize, save: &Save) -> Option<Record> {
        save.missions.get(self.record_key(mission)?).copied()
    }

    pub fn solved(&self, trial: usize, save: &Save) -> Option<Solved> {
        if self.kind == ListKind::Trials { save.trials.get(&self.missions[trial].key).copied() } else { None }
    }

    pub fn solution(&self, trial: usize) -> Option<Replay> {
        Replay::from_bytes(self.missions[trial].solution?).ok()
    }

    /// The name of the chapter that it is in. Only the campaign has those.
    pub fn chapter(&self, mission: usize) -> Option<&'static str> {
        CHAPTERS.get(mission / CHAPTER).copied().filter(|_| self.kind == ListKind::Campaign)
    }

    pub fn wins(&self, save: &Save) -> usize {
        (0..self.missions.len()).filter(|mission| self.is_won(*mission, save)).count()
    }

    pub fn is_won(&self, mission: usize, save: &Save) -> bool {
        self.record(mission, save).is_some() || self.solved(mission, save).is_some()
    }

    pub fn is_open(&self, mission: usize, save: &Save) -> bool {
        match self.kind {
            _ if mission >= self.missions.len() => false,
            ListKind::Campaign => {
                mission == 0 || (0..self.missions.len()).any(|won| self.opens(won, save) >= Some(mission))
            }
            ListKind::Trials => {
                let unsolved_before = (0..mission).filter(|trial| !self.is_won(*trial, save)).count();
                unsolved_before < OPEN_TRIALS || self.is_won(mission, save)
            }
            ListKind::Pack { .. } | ListKind::Arenas => true,
        }
    }

    /// The furthest mission that a win of this one has opened. A win in an earlier release opened the
    /// mission with the next number, and one such as `01b-...` has come between them since.
    fn opens(&self, mission: usize, save: &Save) -> Option<usize> {
        let is_between =
            |next: &Listing| next.key.split('-').next().is_some_and(|number| number.ends_with('b'));
        let between = self.missions[mission + 1..].iter().take_while(|next| is_between(next));
        Some(
            mission
                + 1
                + if self.record(mission, save)?.is_from_earlier_release() { between.count() } else { 0 },
        )
    }

    /// The first that has not been won or, once all have been, the first that lacks a medal.
    pub fn next_up(&self, save: &Save) -> usize {
        let lacks_a_medal = |mission: &usize| {
            self.record(*mission, save).is_some_and(|record| record.medals().contains(&Medal::Missing))
                || self.solved(*mission, save).is_some_and(|solved| solved.medal < Metal::Gold)
        };
        let all = 0..self.missions.len();
        let first = all.clone().find(|mission| !self.is_won(*mission, save));
        first.or_else(|| all.into_iter().find(lacks_a_medal)).unwrap_or(0)
    }

    /// The trial to go on to: the next if it is open, or else the first other one that has not been solved.
    pub fn trial_after(&self, trial: usize, save: &Save) -> Option<usize> {
        if self.is_open(trial + 1, save) {
            return Some(trial + 1);
        }
        (0..trial).find(|earlier| !self.is_won(*earlier, save))
    }
}
