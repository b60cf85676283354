//! The squads that a run can start with, which medals unlock.

use crate::generate::Roster;
use crate::level::Upgrade::{self, *};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    #[default]
    Pair,
    Bankers,
    Poachers,
    Sappers,
    Loner,
    Platoon,
}

impl Start {
    /// In the order that they unlock.
    pub const ALL: [Self; 6] =
        [Self::Pair, Self::Bankers, Self::Poachers, Self::Sappers, Self::Loner, Self::Platoon];

    /// Its title and its description.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Pair => ["Pair", "Two plain tanks."],
            Self::Bankers => ["Bankers", "Two tanks with Ricochet and True rebound."],
            Self::Poachers => ["Poachers", "Two tanks with Silent running and Camouflage."],
            Self::Sappers => ["Sappers", "Two tanks with a Sapper's kit and Crawling mines."],
            Self::Loner => ["Loner", "One tank with Plating, Hull down, Keen ears and a Long barrel."],
            Self::Platoon => ["Platoon", "Four plain tanks."],
        }
    }

    pub fn medals_needed(self) -> usize {
        [0, 8, 20, 40, 70, 110][self as usize]
    }

    pub fn roster(self) -> Roster {
        let (tanks, upgrades): (usize, &[Upgrade]) = match self {
            Self::Pair => return Roster::default(),
            Self::Bankers => (2, &[Ricochet, Homing]),
            Self::Poachers => (2, &[Silent, Camouflage]),
            Self::Sappers => (2, &[Sapper, Crawlers]),
            Self::Loner => (1, &[Plating, Glacis, Ears, Barrel]),
            Self::Platoon => (Roster::MOST, &[]),
        };
        Roster { damage: vec![0; tanks], upgrades: upgrades.iter().copied().collect() }
    }
}
