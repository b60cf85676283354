//! The screens. They lie in a stack, of which only the top one is shown and has the input. None
//! knows another: each returns what should happen [`Next`], and `Game` makes it so.

mod briefing;
mod inspector;
mod keys;
mod library;
mod lobby;
mod medals;
mod message;
mod missions;
mod paused;
mod playing;
mod refit;
mod results;
mod runs;
mod settings;
mod title;
mod viewer;

pub use briefing::Briefing;
pub use inspector::Inspector;
pub use keys::Keys;
pub use library::{Downloading, LevelRequest, LibraryStatus, Removal, YourLevels};
pub use lobby::{Lobby, Reconnect};
pub use message::Message;
pub use missions::Missions;
pub use paused::{Idle, Paused};
pub use playing::Playing;
pub use refit::Refit;
pub use results::Results;
pub use runs::{Abandon, Runs};
pub use settings::SettingsMenu;
pub use title::Title;
pub use viewer::Offer;

use super::battle::Battle;
use super::input::{Actions, Devices};
use super::party::Party;
use super::playlist::Playlist;
use super::save::Save;
use super::ui::Ui;
use crate::level::Level;
use crate::share::Card;
use crate::sim::{Difficulty, Replay, TankId};
use std::path::PathBuf;
use std::rc::Rc;

const DIFFICULTIES: [(&str, Difficulty); 3] =
    [("Easy", Difficulty::Easy), ("Normal", Difficulty::Normal), ("Hard", Difficulty::Hard)];

pub trait Screen {
    /// The page's style sheet and the tests know a screen by it.
    fn name(&self) -> &'static str;

    /// Takes the frame's input, and sketches the screen.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next>;

    /// Whether keys and sticks work its buttons. If not, they are its own to read.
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

    /// What it has to tell, line by line.
    #[allow(dead_code, reason = "the tests and the browser's probe read it")]
    fn messages(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The tank under the reticle.
    fn hovered(&self) -> Option<TankId> {
        None
    }
}

/// What becomes of a screen when a level or a replay reaches the game.
#[derive(Clone, Copy, PartialEq)]
pub enum OnArrival {
    /// It is left as it is, unless a new battle takes the field.
    Stay,
    /// It was about the arrival before.
    Close,
    StayOnTop,
}

/// All that a screen may read or change.
pub struct Context<'a> {
    pub battle: &'a mut Battle,
    pub save: &'a mut Save,
    pub campaign: &'a Rc<Playlist>,
    pub party: &'a mut Party,
    pub library: &'a LibraryStatus,
    pub devices: &'a Devices,
    /// Of every device.
    pub actions: Actions,
    pub seconds: f32,
    pub fullscreen: bool,
    pub requests: &'a mut Vec<Request>,
}

pub enum Next {
    /// Closes this screen.
    Back,
    Missions(Rc<Playlist>),
    Brief(Rc<Playlist>, usize),
    /// A new attempt at the level on the field, or its replay from the start.
    Start,
    Pause,
    Results,
    /// The attempt that has just ended.
    Watch,
    /// A replay that was offered.
    WatchOther(Replay, Rc<Level>),
    Race(Replay, Rc<Level>),
    /// The level on the field, for where the player came from.
    Leave,
    Runs,
    /// The endless run of this seed, at once or after asking.
    BeginRun(u64),
    AbandonRun(u64),
    ContinueRun,
    YourLevels,
    Remove(Card),
    Lobby,
    Arenas,
    Settings,
    Keys,
    Warnings,
}

/// Something for the host to do, outside the game.
pub enum Request {
    Quit,
    Fullscreen(bool),
    /// Opens the inspector on the renderer's last frame.
    Inspect,
    Level(LevelRequest),
    /// A file's stem, and its bytes.
    KeepReplay(String, Vec<u8>),
    Write(PathBuf, Vec<u8>),
}
