//! The seam between the desktop and the browser. Each side offers the same names.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use super::playlist::Playlist;
use crate::level::Loaded;
use crate::share::Delivery;
use std::path::PathBuf;
use std::rc::Rc;

/// On Linux they need the `gamepad` feature.
pub const HAS_GAMEPADS: bool = cfg!(any(feature = "gamepad", not(target_os = "linux")));

/// Something that only a browser can show. The page's `showDialog` has the same order.
#[derive(Clone, Copy)]
pub enum Dialog {
    Files,
    Folder,
    Licences,
}

/// What the platform's `Inbox` brings.
#[allow(dead_code, reason = "each platform sends only some of these")]
pub enum Post {
    Delivery(Delivery),
    /// The page's address names this entry of "Your levels".
    Entry(String),
    /// It names this entry and mission, which were in the editor.
    Edit(String),
    /// A file that is being watched has changed.
    Saved,
    /// The campaign's mission that was on the field before the page had to reload.
    Resume(usize),
    /// A link to an online room.
    Room(String),
    /// A link to an endless run.
    Run(String),
    /// The name and the bytes of a file to import.
    Backup(String, Vec<u8>),
    /// The files that the player may choose from to import.
    Backups {
        folder: PathBuf,
        files: Vec<PathBuf>,
    },
    /// The clipboard has taken a text.
    Copied,
    Notice(String),
    Trouble(String),
}

/// Something that has reached the game from outside.
pub enum Arrival {
    /// A designer's level, to play at once.
    Level(Box<Loaded>),
    /// The designer's level again, after a save.
    Saved(Box<Loaded>),
    /// With the mission to play at once, unless the player is to choose.
    Pack(Rc<Playlist>, Option<usize>),
    /// The pack's mission with this key again, after a save.
    SavedInPack(String, Box<Loaded>),
    /// The mission that was on the field before the page had to reload.
    Mission(usize),
    /// The seed of an endless run.
    Run(u64),
    /// A recording's name and bytes.
    Replay(String, Vec<u8>),
    /// The same of one that was dropped, which may be watched or raced.
    Challenge(String, Vec<u8>),
    Trouble(String),
}

/// What the game is doing, for a page that has to reload or to style itself.
#[allow(dead_code, reason = "the desktop has no use for it")]
#[derive(serde::Serialize)]
pub struct Status {
    pub screen: &'static str,
    /// The campaign's mission on the field.
    pub mission: Option<usize>,
    /// The invitation to the online room that it is in.
    pub room: Option<String>,
    pub progress_kept: bool,
}
