//! The seam between the desktop and the browser. Each side offers the same names.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use crate::level::Loaded;
use std::path::PathBuf;

/// Something that has reached the game from outside.
#[allow(dead_code, reason = "each platform sends only some of these")]
pub enum Arrival {
    /// A designer's level, to play at once.
    Level(Box<Loaded>),
    /// The designer's level again, after a save.
    Saved(Box<Loaded>),
    /// Several maps to choose from.
    Maps(Vec<PathBuf>),
    /// The mission that was on the field before the page had to reload.
    Mission(usize),
    /// A recording's name and bytes.
    Replay(String, Vec<u8>),
    Trouble(String),
}

/// What the game is doing, for a page that has to reload or to style itself.
#[allow(dead_code, reason = "the desktop has no use for it")]
#[derive(serde::Serialize)]
pub struct Status {
    pub screen: &'static str,
    /// The campaign's mission on the field.
    pub mission: Option<usize>,
    pub progress_kept: bool,
}
