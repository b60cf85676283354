//! Missions that are played in order, each with a record. The campaign is one such list.

use super::save::{Record, Save};
use crate::level::{self, Loaded};

pub struct Playlist {
    pub title: String,
    /// At least one.
    pub missions: Vec<Listing>,
    /// In the campaign, a mission is locked until the one before it is won.
    pub is_campaign: bool,
    /// Its maps are on the disk, and are reloaded when they are saved.
    pub is_watched: bool,
    pub load: Box<dyn Fn(usize) -> Loaded>,
}

pub struct Listing {
    pub title: String,
    /// Of its record in the save.
    pub key: String,
}

impl Playlist {
    pub fn campaign() -> Self {
        let key = |map: &level::Mission| map.path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { is_campaign: true, ..Self::of_stock("Missions", level::campaign(), key) }
    }

    pub fn arenas() -> Self {
        Self::of_stock("Arenas", level::arenas(), |_| String::new())
    }

    fn of_stock(title: &str, maps: Vec<level::Mission>, key: fn(&level::Mission) -> String) -> Self {
        Self {
            title: title.into(),
            missions: maps.iter().map(|map| Listing { title: map.title.clone(), key: key(map) }).collect(),
            is_campaign: false,
            is_watched: false,
            load: Box::new(move |mission| maps[mission].load()),
        }
    }

    /// They keep no records, so they have no keys.
    pub fn is_of_arenas(&self) -> bool {
        self.missions.iter().all(|mission| mission.key.is_empty())
    }

    pub fn record(&self, mission: usize, save: &Save) -> Option<Record> {
        save.missions.get(&self.missions[mission].key).copied()
    }

    pub fn is_open(&self, mission: usize, save: &Save) -> bool {
        let is_won = |mission| self.record(mission, save).is_some();
        mission < self.missions.len()
            && (!self.is_campaign || mission == 0 || is_won(mission - 1) || is_won(mission))
    }

    /// The first that has not been won, or the last.
    pub fn next_up(&self, save: &Save) -> usize {
        let count = self.missions.len();
        (0..count).find(|mission| self.record(*mission, save).is_none()).unwrap_or(count - 1)
    }
}
