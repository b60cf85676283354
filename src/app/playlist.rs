//! A list of levels to choose from: the campaign, a pack or the arenas.

use super::save::{Record, Save};
use crate::level::{self, Loaded};

pub struct Playlist {
    pub title: String,
    /// At least one.
    pub missions: Vec<Listing>,
    pub kind: ListKind,
    pub load: Box<dyn Fn(usize) -> Loaded>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    /// A mission is locked until the one before it is won.
    Campaign,
    /// If it `is_watched`, its maps are on the disk and are reloaded when they are saved.
    Pack { is_watched: bool },
    /// They keep no records.
    Arenas,
}

pub struct Listing {
    pub title: String,
    /// Names its record in the save.
    pub key: String,
}

impl Playlist {
    pub fn campaign() -> Self {
        Self::of_stock("Missions", ListKind::Campaign, level::campaign())
    }

    pub fn arenas() -> Self {
        Self::of_stock("Arenas", ListKind::Arenas, level::arenas())
    }

    fn of_stock(title: &str, kind: ListKind, maps: Vec<level::Mission>) -> Self {
        let listing = |map: &level::Mission| Listing {
            title: map.title.clone(),
            key: map.path.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        let missions = maps.iter().map(listing).collect();
        Self { title: title.into(), missions, kind, load: Box::new(move |mission| maps[mission].load()) }
    }

    pub fn record_key(&self, mission: usize) -> Option<&str> {
        (self.kind != ListKind::Arenas).then_some(&self.missions[mission].key)
    }

    pub fn record(&self, mission: usize, save: &Save) -> Option<Record> {
        save.missions.get(self.record_key(mission)?).copied()
    }

    pub fn is_open(&self, mission: usize, save: &Save) -> bool {
        let is_won = |mission| self.record(mission, save).is_some();
        mission < self.missions.len()
            && (self.kind != ListKind::Campaign || mission == 0 || is_won(mission - 1) || is_won(mission))
    }

    /// The first that has not been won, or the last.
    pub fn next_up(&self, save: &Save) -> usize {
        let count = self.missions.len();
        (0..count).find(|mission| self.record(*mission, save).is_none()).unwrap_or(count - 1)
    }
}
