//! This screen's place in an online room, and what is remembered of it for a reload.

use super::mode::Mode;
use super::save::{KnownRoom, Settings};
use crate::net::{Client, Entry, Invitation, Line, Lobby, Member, Presence, Secret};
use crate::replay::Replay;

/// So many rooms are remembered, for the tabs of one browser.
const KNOWN_ROOMS: usize = 4;
/// A player has one of these until they choose a name.
const CALL_SIGNS: [&str; 16] = [
    "Badger", "Beetle", "Bison", "Cricket", "Ferret", "Gecko", "Heron", "Lynx", "Magpie", "Marmot", "Newt",
    "Otter", "Puffin", "Stoat", "Toad", "Wren",
];

/// Makes the line to a room's socket.
pub type Dial = Box<dyn Fn(&str) -> Box<dyn Line>>;

pub struct Online {
    pub client: Client,
    pub invitation: Invitation,
    /// The room has let this screen in.
    pub has_entered: bool,
    /// What this screen has offered as the host: the mode, and the checksum of its level.
    pub offered: Option<(Mode, u64)>,
    /// The number and the restarts of the latest game that has been put on the field, or passed over.
    pub seen_game: Option<(u32, u32)>,
    /// Of the latest game that has ended, since the next may start before its results have been seen.
    pub last_replay: Option<Replay>,
    /// The others as the player was last told of them.
    known: Vec<Member>,
}

impl Online {
    /// A room that has been entered before is entered with the same secret, and any other with the `fresh` one.
    pub fn new(
        invitation: Invitation,
        opens: bool,
        people: usize,
        fresh: Secret,
        settings: &mut Settings,
        dial: &Dial,
    ) -> Self {
        if settings.name.is_empty() {
            settings.name = CALL_SIGNS[usize::from(fresh[0]) % CALL_SIGNS.len()].into();
        }
        let secret = known(&invitation, settings).unwrap_or(fresh);
        let entry = Entry { secret, name: settings.name.clone(), people: people as u8, opens };
        let client = Client::new(dial(&invitation.socket_url()), entry);
        Self {
            client,
            invitation,
            has_entered: false,
            offered: None,
            seen_game: None,
            last_replay: None,
            known: Vec::new(),
        }
    }

    pub fn remember(&self, settings: &mut Settings) {
        self.forget(settings);
        settings.rooms.insert(0, KnownRoom { link: self.invitation.link(), secret: self.client.secret() });
        settings.rooms.truncate(KNOWN_ROOMS);
    }

    pub fn forget(&self, settings: &mut Settings) {
        settings.rooms.retain(|room| !is_of(room, &self.invitation));
    }

    /// A sentence for each of the others who has come, dropped or gone since the last call.
    pub fn news(&mut self) -> Vec<String> {
        let (lobby, me): (&Lobby, _) = (self.client.lobby(), self.client.me().map(|me| me.id));
        if lobby.members == self.known {
            return Vec::new();
        }
        let known = std::mem::replace(&mut self.known, lobby.members.clone());
        let is_here = |member: &Member| member.presence == Presence::Connected;
        let own_key = self.client.me().map(|me| me.key);
        let name = |member: &Member| match Some(member.key) == own_key {
            true => "Your other window".into(),
            false => member.name.clone(),
        };
        let mut news = Vec::new();
        for member in lobby.members.iter().filter(|member| Some(member.id) != me && !known.is_empty()) {
            let what = match (known.iter().find(|was| was.id == member.id).map(is_here), is_here(member)) {
                (None, true) => "has joined",
                (Some(false), true) => "is back",
                (Some(true), false) => "has lost the connection",
                _ => continue,
            };
            news.push(format!("{} {what}.", name(member)));
        }
        let gone = known.iter().filter(|was| is_here(was) && lobby.member(was.id).is_none());
        news.extend(gone.map(|was| format!("{} has left.", name(was))));
        let was_host = known.iter().find(|was| was.presence != Presence::Gone).map(|was| was.id);
        if self.client.is_host() && was_host.is_some_and(|host| Some(host) != me) {
            news.push("You are the host.".into());
        }
        news
    }
}

fn is_of(room: &KnownRoom, invitation: &Invitation) -> bool {
    Invitation::parse(&room.link, None).is_ok_and(|known| known.socket_url() == invitation.socket_url())
}

/// The secret with which this room has been entered before.
pub fn known(invitation: &Invitation, settings: &Settings) -> Option<Secret> {
    settings.rooms.iter().find(|room| is_of(room, invitation)).map(|room| room.secret)
}
