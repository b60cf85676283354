//! What a client and a room say to each other. Each message is one binary WebSocket message, in postcard.

use super::Refusal;
use super::lobby::{Lobby, MemberId};
use crate::sim::{Difficulty, Input, RULES, Spot, checksum};
use serde::{Deserialize, Serialize};

/// The first byte of every message to a room. Raise it with any change to the types in this folder.
pub const PROTOCOL: u8 = 1;

/// Only its owner and the relay see it. It takes a seat back.
pub type Secret = [u8; 16];

/// Only games that agree on this share a room.
pub fn game_version() -> String {
    format!("{} rules {}", env!("CARGO_PKG_VERSION"), RULES.version)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToRoom {
    /// The first on each connection.
    Hello(Box<Hello>),
    /// The sender's clock and its last round trip, in milliseconds.
    Ping {
        sent: u32,
        ping: u16,
    },
    /// For each of the sender's seats, from that tick on. It is sent when they change, and now and then besides.
    Inputs {
        game: u32,
        tick: u32,
        inputs: Vec<Input>,
    },
    Hash {
        game: u32,
        tick: u32,
        hash: u64,
    },
    /// The sender has finished with the game. Unless the room stopped it, this has its last tick and hash.
    Done {
        game: u32,
        end: Option<(u32, u64)>,
    },
    Signal(Signal),
    Describe {
        name: String,
        people: u8,
        is_ready: bool,
    },
    Leave,
    /// These four are the host's. A pick stops a game that is running.
    Pick(Pick),
    Start {
        seed: u64,
        bots: u8,
        most_ticks: u32,
    },
    Stop,
    Remove(MemberId),
    /// These two are for a room that is being restored: the level, and whole bundles from that byte of the log on.
    Level(Pick),
    Log {
        game: u32,
        from: u32,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: String,
    pub secret: Secret,
    pub name: String,
    pub people: u8,
    pub wish: Wish,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Wish {
    Open,
    Join,
    /// After a lost connection, with what the client has. A relay that lacks the room restores it from that.
    Return {
        member: MemberId,
        lobby: Lobby,
        pick: Option<u64>,
        log_bytes: u32,
        log_hash: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToClient {
    /// It stays first in every protocol.
    Refused(Refusal),
    /// Whole bundles of the lobby's game, from that byte of its log on.
    Log {
        from: u32,
        bytes: Vec<u8>,
    },
    Welcome(MemberId),
    /// It comes before the lobby that names it.
    Pick(Pick),
    Lobby(Lobby),
    /// `game_time` is in milliseconds from the start of the running game, at the moment that the ping arrived.
    Pong {
        sent: u32,
        game_time: Option<i32>,
    },
    /// Another player's.
    Hash {
        tick: u32,
        hash: u64,
    },
    /// Another player's game has ended with this tick and hash.
    End(u32, u64),
    /// From this seat.
    Signal(u8, Signal),
    /// The relay lacks the level, or the log from that byte on.
    Restore {
        pick: bool,
        log_from: Option<u32>,
    },
}

/// A level that the host offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// As a replay carries it.
    pub level: Vec<u8>,
    pub difficulty: Difficulty,
    /// Where the host keeps its medals, if anywhere.
    pub record_key: String,
}

impl Pick {
    pub fn hash(&self) -> u64 {
        checksum::of_bytes(&encode(self, Vec::new()))
    }
}

/// All that a player can say to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Mark(Spot),
    FollowMe,
    Help,
    Wait,
    NiceShot,
    GoodGame,
}

pub(super) fn encode(value: &impl Serialize, onto: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, onto).expect("plain data encodes")
}

impl ToRoom {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self, vec![PROTOCOL])
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        match bytes {
            [PROTOCOL, rest @ ..] => postcard::from_bytes(rest).map_err(|_| Refusal::Malformed),
            _ => Err(Refusal::OtherProtocol),
        }
    }
}

impl ToClient {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self, Vec::with_capacity(64))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}
