//! Tiled files to a plain [`Level`], and what is wrong with them.
//!
//! [`load`] runs three steps: `read` checks and normalises the files for the `tiled` crate,
//! `build` turns its map into things and scenery, and `check` asks whether the mission can be
//! played. All three take the classes and their properties from the table in `classes`.

mod bounds;
mod build;
mod check;
pub(crate) mod classes;
mod difficulty;
mod earlier_releases;
mod equipment;
pub(crate) mod files;
mod geometry;
pub(crate) mod identity;
pub(crate) mod limits;
mod load;
mod model;
pub(crate) mod problem;
pub(crate) mod read;
mod scenery;
pub(crate) mod source;
pub(crate) mod stock;
pub(crate) mod values;

pub use bounds::Bounds;
pub use build::{Easel, Update};
pub use check::can_be_won;
pub use difficulty::{Difficulties, Difficulty};
pub use equipment::{Trade, Upgrade, Upgrades};
pub use files::{Disk, Files};
pub use geometry::{distance, encloses, is_due_east, sides, stretches};
pub use identity::{IDENTITY_FILE, Win, new_identity, with_win};
pub use load::{Loaded, load};
pub use model::*;
pub use problem::{Place, Printable, Problem, Severity, Spot};
pub use scenery::*;
pub use source::{Part, Source};
pub use stock::{Mission, STARTER, Stock, arenas, campaign, recognise, released, trials};

/// Tiles that a squad tank's shell flies, with no upgrade.
pub const SHELL_RANGE: f32 = 15.0;
/// The radius of the circle that a tank collides by, in tiles.
pub const TANK_RADIUS: f32 = 0.4;
