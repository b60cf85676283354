//! What a screen can ask the game to do.

use super::playlist::Playlist;
use crate::document::Landscape;
use crate::level::Level;
use crate::net::Invitation;
use crate::replay::Replay;
use crate::run::Run;
use crate::share::Card;
use std::rc::Rc;

pub enum Next {
    /// Closes this screen.
    Back,
    /// With the mission to focus on, unless that is the first that has not been won.
    Missions(Rc<Playlist>, Option<usize>),
    Brief(Rc<Playlist>, usize),
    /// A new attempt at the level on the field, or its replay from the start.
    Start,
    /// Plays the solution of the trial on the field.
    Solution,
    Pause,
    Results,
    /// Watches the attempt that has just ended.
    Watch,
    /// Watches a replay that was offered.
    WatchOther(Replay, Rc<Level>),
    Race(Replay, Rc<Level>),
    /// Leaves the level, and goes back to where the player came from.
    Leave,
    /// The end of the campaign, with the list of missions under it.
    Ending,
    Runs,
    /// Begins the endless run of this seed.
    BeginRun(u64),
    /// The same, after asking whether to end the saved run.
    AbandonRun(u64),
    ContinueRun(Run),
    /// Goes on from a stage that has been won.
    ChooseReward,
    /// Makes a choice between two stages. It has the run before and after.
    AdvanceRun(Run, Run),
    /// Another window has taken the run further, or ended it.
    RunMovedOn,
    RunLinks,
    Squads,
    YourLevels,
    Remove(Box<Card>),
    EarlierVersions,
    /// Asks which of this pack's levels to edit.
    WhichLevel(Box<Card>),
    /// Puts levels in order, as this pack or a new one.
    OrderPack(Option<Box<Card>>),
    /// Asks before deleting versions. It has what to call them, and their ids.
    Delete(String, Vec<String>),
    /// Chooses a landscape for a blank level.
    MakeALevel,
    Blank(&'static Landscape),
    /// Plays the editor's level.
    Try {
        by_bot: bool,
    },
    /// Edits a copy of the level on the field.
    Remix,
    /// Shares the level that is open in the editor.
    Share,
    Lobby,
    /// Opens an online room, for the level on the field if there is one.
    Invite,
    /// The same, with the relay inside the game.
    HostHere,
    /// The same, on the relay with this address.
    HostOn(String),
    Join,
    /// A link or a code.
    FollowInvitation(String),
    Enter(Invitation),
    ChooseForRoom,
    /// Ends an online game for everyone.
    StopForAll,
    AskToLeaveRoom,
    LeaveRoom,
    Arenas,
    Settings,
    Keys,
    Warnings,
}
