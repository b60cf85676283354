//! The rules as a value. Lengths are tiles, times seconds and angles radians.
//!
//! `tanks`, `tuning`, `tactics` and `bot` hold today's numbers, and `released` says how each earlier version differs.

/// Declares groups of named numbers, each with today's values as `TODAY`.
macro_rules! table {
    ($($(#[$about:meta])* $group:ident { $($(#[$unit:meta])* $row:ident: $type:ty = $value:expr,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        pub struct $group {
            $($(#[$unit])* pub $row: $type,)*
        }

        impl $group {
            pub const TODAY: Self = Self { $($row: $value,)* };
        }
    )*};
}

mod bot;
mod released;
mod tactics;
mod tanks;
mod tuning;

pub use tanks::{Crew, Spec};

table! {
    /// Everything that decides how the same inputs play.
    Rules {
        /// Replays name their rules by this. Raise it at the first change after a release.
        version: u32 = 4,
        old: released::OldBehaviour = released::OldBehaviour::TODAY,

        tanks: tanks::Tanks = tanks::Tanks::TODAY,
        driving: tuning::Driving = tuning::Driving::TODAY,
        shells: tuning::Shells = tuning::Shells::TODAY,
        mines: tuning::Mines = tuning::Mines::TODAY,
        pickups: tuning::Pickups = tuning::Pickups::TODAY,
        sight: tuning::Sight = tuning::Sight::TODAY,
        night: tuning::Night = tuning::Night::TODAY,
        flare: tuning::Flares = tuning::Flares::TODAY,
        refits: tuning::Refits = tuning::Refits::TODAY,
        mission: tuning::Missions = tuning::Missions::TODAY,
        co_op: tuning::CoOp = tuning::CoOp::TODAY,
        specials: tuning::Specials = tuning::Specials::TODAY,
        versus: tuning::Versus = tuning::Versus::TODAY,

        senses: tactics::Sensing = tactics::Sensing::TODAY,
        pilot: tactics::Piloting = tactics::Piloting::TODAY,
        gunnery: tactics::Aiming = tactics::Aiming::TODAY,
        bank: tactics::Banking = tactics::Banking::TODAY,
        dodge: tactics::Dodging = tactics::Dodging::TODAY,
        ground: tactics::Positioning = tactics::Positioning::TODAY,
        routine: tactics::Routines = tactics::Routines::TODAY,
        mate: tactics::Mates = tactics::Mates::TODAY,
        cover: tactics::TakingCover = tactics::TakingCover::TODAY,
        mortar: tactics::Bombarding = tactics::Bombarding::TODAY,
        scout: tactics::Flanking = tactics::Flanking::TODAY,
        sniper: tactics::Sniping = tactics::Sniping::TODAY,
        sapper: tactics::Sapping = tactics::Sapping::TODAY,
        stalker: tactics::Stalking = tactics::Stalking::TODAY,
        marksman: bot::Marksmanship = bot::Marksmanship::TODAY,
        bot: bot::BotPlay = bot::BotPlay::TODAY,
    }
}

/// The rules of a new game.
pub static RULES: Rules = Rules::TODAY;

impl Rules {
    pub fn of_version(version: u32) -> Option<&'static Self> {
        static RELEASED: [Rules; 2] = [released::second(), released::third()];
        RELEASED.iter().chain([&RULES]).find(|rules| rules.version == version)
    }
}
