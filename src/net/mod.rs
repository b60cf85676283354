//! Online play, with no socket and no clock of its own: bytes and the time go in, and bytes come out.
//!
//! A [`Room`] on a relay seals one bundle of inputs for each tick, and never runs the rules. Each [`Client`]
//! keeps that log, and its [`Play`] runs the rules on it and predicts what has not been sealed yet.

mod client;
mod clock;
mod invitation;
pub mod limits;
mod lobby;
mod log;
mod messages;
mod once;
mod play;
mod refusal;
#[cfg(not(target_arch = "wasm32"))]
mod room;
#[cfg(test)]
pub mod tests;

pub use client::{Client, Entry, Line, News, Status, Trouble};
pub use invitation::{Code, Invitation, InvitationError};
pub use lobby::{Game, Lobby, Member, MemberId, Presence, Seat, clean_name};
pub use messages::{Hello, PROTOCOL, Pick, Secret, Signal, ToClient, ToRoom, Wish, game_version};
pub use play::{Play, Stop};
pub use refusal::Refusal;
#[cfg(not(target_arch = "wasm32"))]
pub use room::{LinkId, Outgoing, Room};
