//! What everyone in a room knows about it. With the level and the log, it is enough to restore the room.

use super::limits::{NAME_CHARS, SEATS};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub type MemberId = u32;
/// The hash of a member's secret. It can be shown to all, and lets any relay know its owner.
pub type Key = [u8; 16];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// Of the game that opened the room.
    pub version: String,
    /// It rises with each change, so that a relay can tell the newer of two copies.
    pub revision: u32,
    /// In the order in which they came.
    pub members: Vec<Member>,
    pub next_member: MemberId,
    /// Of those whom the host has removed.
    pub barred: Vec<Key>,
    /// The hash of the level that the host has picked.
    pub pick: Option<u64>,
    /// The latest on that level.
    pub game: Option<Game>,
}

/// One screen in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub key: Key,
    pub name: String,
    /// How many sit at it.
    pub people: u8,
    pub presence: Presence,
    pub is_ready: bool,
    /// The round trip in milliseconds.
    pub ping: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Connected,
    /// For no longer than a reload takes, so it still counts.
    Dropped,
    /// It may come back, but nobody waits for it.
    Gone,
}

/// How a game was started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// The lobby's revision at its start. Messages about a game carry it.
    pub number: u32,
    pub seed: u64,
    /// Those of people. Bots have the seats after them.
    pub seats: Vec<Seat>,
    pub bots: u8,
    pub most_ticks: u32,
    /// No more ticks will be sealed.
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub member: MemberId,
    pub name: String,
}

impl Lobby {
    /// Those who are connected, or were a moment ago.
    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.presence != Presence::Gone)
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whoever came first, of those who are present.
    pub fn host(&self) -> Option<MemberId> {
        self.present().next().map(|member| member.id)
    }

    pub fn running(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| !game.is_over)
    }

    /// Whether both have one game, or neither has any.
    pub(super) fn has_game_of(&self, other: &Self) -> bool {
        let start =
            |lobby: &Self| lobby.game.clone().map(|game| (lobby.pick, Game { is_over: false, ..game }));
        start(self) == start(other)
    }

    /// The seats of a game that started now. The people at one screen play together or watch together.
    pub fn seating(&self) -> Vec<Seat> {
        let mut seats = Vec::new();
        for Member { id, name, people, .. } in self.present() {
            if seats.len() + usize::from(*people) <= SEATS {
                let name = |person| if person == 1 { name.clone() } else { format!("{name} {person}") };
                seats.extend((1..=*people).map(|person| Seat { member: *id, name: name(person) }));
            }
        }
        seats
    }

    /// Whether it keeps to the limits. A relay checks a client's copy, and a client checks a relay's.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |(index, member): (usize, &Member)| {
            is_screen(&member.name, member.people)
                && member.id < self.next_member
                && self.members[..index].iter().all(|earlier| earlier.id < member.id)
        };
        let is_game = |game: &Game| {
            (1..=SEATS).contains(&game.seats.len())
                && game.seats.len() + usize::from(game.bots) <= SEATS
                && game.seats.is_sorted_by_key(|seat| seat.member)
                && game.seats.iter().all(|seat| is_text(&seat.name, NAME_CHARS + 2))
                && game.most_ticks <= super::limits::GAME_TICKS
                && self.pick.is_some()
        };
        self.members.len() <= super::limits::MEMBERS
            && self.members.iter().enumerate().all(is_sound)
            && self.game.as_ref().is_none_or(is_game)
            && self.barred.len() <= MOST_BARRED
            && is_text(&self.version, 64)
            && self.revision.max(self.next_member) < u32::MAX / 2
    }
}

/// The oldest is forgotten to make room.
pub(super) const MOST_BARRED: usize = 32;

impl Game {
    /// Empty for a watcher.
    pub fn seats_of(&self, member: MemberId) -> Range<usize> {
        let before = self.seats.partition_point(|seat| seat.member < member);
        before..self.seats.partition_point(|seat| seat.member <= member)
    }
}

pub(super) fn is_screen(name: &str, people: u8) -> bool {
    is_text(name, NAME_CHARS) && (1..=SEATS).contains(&people.into())
}

fn is_text(text: &str, most_chars: usize) -> bool {
    (1..=most_chars).contains(&text.chars().count()) && !text.contains(char::is_control)
}

/// As a room accepts it.
pub fn clean_name(typed: &str) -> String {
    let name: String = typed.trim().chars().filter(|glyph| !glyph.is_control()).take(NAME_CHARS).collect();
    if name.is_empty() { "Player".into() } else { name }
}
