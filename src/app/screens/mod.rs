//! The screens. They form a stack, and only the top one is shown and gets input. No screen opens
//! another: each returns what should happen [`Next`], and `Game` does it.

mod briefing;
mod editor;
mod ending;
mod fork;
mod inspector;
mod invitations;
mod keyboard;
mod keys;
mod level_questions;
mod library;
mod lobby;
mod medals;
mod message;
mod missions;
mod own_levels;
mod paused;
mod playing;
mod refit;
mod results;
mod review;
mod room;
mod runs;
mod settings;
mod share;
mod squads;
mod title;
mod viewer;

pub use briefing::Briefing;
pub use editor::{BotTrying, Editing, Landscapes};
pub use ending::Ending;
pub use fork::Fork;
pub use inspector::Inspector;
pub use invitations::{Connecting, Hosting, Join, Joining, Leaving};
pub use keyboard::Keyboard;
pub use keys::Keys;
pub use level_questions::{Deletion, Downloading, NewVersion, Removal};
pub use library::{EarlierVersions, LevelChoice, LevelRequest, LibraryStatus, YourLevels};
pub use lobby::{Lobby, Reconnect};
pub use message::Message;
pub use missions::Missions;
pub use own_levels::{PackOrder, Unsaved, WhichLevel};
pub use paused::{Idle, Paused};
pub use playing::Playing;
pub use refit::Refit;
pub use results::Results;
pub use room::{RoomChoice, RoomLobby};
pub use runs::{Abandon, RunLinks, Runs};
pub use settings::{Import, SettingsMenu};
pub use share::Share;
pub use squads::{Squads, chosen_start};
pub use title::Title;
pub use viewer::Offer;

use super::battle::Battle;
use super::editor::Editor;
use super::input::{Actions, Devices};
use super::next::Next;
use super::online::Online;
use super::party::Party;
use super::platform::Dialog;
use super::playlist::Playlist;
use super::save::Save;
use super::ui::Ui;
use crate::sim::{Difficulty, TankId};
use std::any::Any;
use std::path::PathBuf;
use std::rc::Rc;

const DIFFICULTIES: [(&str, Difficulty); 3] =
    [("Easy", Difficulty::Easy), ("Normal", Difficulty::Normal), ("Hard", Difficulty::Hard)];

pub trait Screen: Any {
    /// Identifies the screen to the page's style sheet and to the tests.
    fn name(&self) -> &'static str;

    /// Takes the frame's input, and sketches the screen.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next>;

    /// Whether keys and sticks move between its buttons. If not, the screen reads them itself.
    fn is_menu(&self) -> bool {
        true
    }

    /// Whether the player is at the controls, so that anything else must pause it first.
    fn is_action(&self) -> bool {
        false
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Stay
    }

    /// Its message to the player, line by line.
    #[allow(dead_code, reason = "the tests and the browser's probe read it")]
    fn messages(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The tank under the reticle.
    fn hovered(&self) -> Option<TankId> {
        None
    }
}

impl dyn Screen {
    pub fn is<S: Screen>(&self) -> bool {
        (self as &dyn Any).is::<S>()
    }
}

/// What becomes of a screen when a level or a replay reaches the game.
#[derive(Clone, Copy, PartialEq)]
pub enum OnArrival {
    /// It is left as it is, unless a new battle takes the field.
    Stay,
    /// It was about an earlier arrival, so it closes.
    Close,
    StayOnTop,
}

/// All that a screen may read or change.
pub struct Context<'a> {
    pub battle: &'a mut Battle,
    pub editor: Option<&'a mut Editor>,
    pub save: &'a mut Save,
    /// Whether the storage has taken every change to the save.
    pub is_kept: bool,
    /// Seconds since 1970.
    pub now: u64,
    pub campaign: &'a Rc<Playlist>,
    pub trials: &'a Rc<Playlist>,
    pub party: &'a mut Party,
    pub online: Option<&'a mut Online>,
    pub library: &'a LibraryStatus,
    pub devices: &'a Devices,
    /// Of every device.
    pub actions: Actions,
    pub seconds: f32,
    pub fullscreen: bool,
    pub requests: &'a mut Vec<Request>,
}

/// Something for the host to do, outside the game.
pub enum Request {
    Quit,
    /// Starts a relay inside the game, and opens a room on it.
    HostRelay,
    Fullscreen(bool),
    Dialog(Dialog),
    /// Opens the inspector on the renderer's last frame.
    Inspect,
    Level(LevelRequest),
    /// Puts text on the clipboard, and says so. A page that may not do that shows the text to be copied.
    Copy(String),
    /// A file's stem, and its bytes.
    KeepReplay(String, Vec<u8>),
    /// What to tell the player of a desync, and its replay.
    KeepDesync(String, Vec<u8>),
    Write(PathBuf, Vec<u8>),
}
