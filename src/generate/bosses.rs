//! The bosses of the run. Each has one attack, and is weak for a moment after it.

use crate::level::EnemyKind;

pub struct Boss {
    pub name: &'static str,
    pub kind: EnemyKind,
    /// A picture among the tilesets, unless it is a larger tank of its kind.
    pub hull: Option<&'static str>,
    pub attack: &'static str,
    pub briefing: &'static str,
}

pub static BOSSES: [Boss; 5] = [
    Boss {
        name: "The Ram",
        kind: EnemyKind::Heavy,
        hull: None,
        attack: "charge",
        briefing: "It shows its line, then charges down it. Step aside, and hit it while it stands dazed.",
    },
    Boss {
        name: "The Reaper",
        kind: EnemyKind::Heavy,
        hull: Some("combine"),
        attack: "fan",
        briefing: "It fires a fan of shells, and then its armour opens. Only its back is bare at other times.",
    },
    Boss {
        name: "The Watchtower",
        kind: EnemyKind::Sentry,
        hull: Some("lighthouse"),
        attack: "lance",
        briefing: "Its lance comes off three walls. Keep off the line, and answer while it cools.",
    },
    Boss {
        name: "The Carousel",
        kind: EnemyKind::Gunner,
        hull: None,
        attack: "ring",
        briefing: "It fires all round at once. Wait behind a wall or between the spokes, then hit back.",
    },
    Boss {
        name: "The Ironclad",
        kind: EnemyKind::Heavy,
        hull: Some("dreadnought"),
        attack: "bombs",
        briefing: "No wall keeps its bombs off. Drive out of the rings, and strike while its hatches are open.",
    },
];
