//! What a screen can ask the game to do.

use super::playlist::Playlist;
use crate::level::Level;
use crate::share::Card;
use crate::sim::Replay;
use std::rc::Rc;

pub enum Next {
    /// Closes this screen.
    Back,
    /// With the mission to focus on, unless that is the first that has not been won.
    Missions(Rc<Playlist>, Option<usize>),
    Brief(Rc<Playlist>, usize),
    /// A new attempt at the level on the field, or its replay from the start.
    Start,
    Pause,
    Results,
    /// Watches the attempt that has just ended.
    Watch,
    /// Watches a replay that was offered.
    WatchOther(Replay, Rc<Level>),
    Race(Replay, Rc<Level>),
    /// Leaves the level, and goes back to where the player came from.
    Leave,
    Runs,
    /// Begins the endless run of this seed.
    BeginRun(u64),
    /// The same, after asking whether to end the saved run.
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
