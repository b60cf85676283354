//! Why a relay closes a connection.

use super::limits::{LEVEL_BYTES, MEMBERS};
use super::messages::ToClient;
use serde::{Deserialize, Serialize};

/// Each says what happened and what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// It stays first in every protocol, so that any version can read it.
    #[error(
        "The relay is for another version of Hull Down. Reload the page or update the game. If that does not \
         help, the relay needs updating."
    )]
    OtherProtocol,
    #[error(
        "This room has another version of Hull Down. Everyone should reload the page or update the game, and \
         then open a new room."
    )]
    OtherVersion,
    #[error("There is no room with that code. It may have ended. Check the code, or ask for a new link.")]
    NoSuchRoom,
    #[error("That code belongs to another room. Choose Invite again.")]
    Taken,
    #[error("The room is full: it holds {MEMBERS} screens. Try again when somebody has left.")]
    Full,
    #[error("The host has removed you from the room. You can open a room of your own with Invite.")]
    Removed,
    #[error("Your seat is being played in another tab or window. Go on there.")]
    Replaced,
    #[error("The relay could not understand the game. Reload the page or update the game.")]
    Malformed,
    #[error("The game sent too much too quickly. Join the room again.")]
    TooFast,
    #[error("The level is over {} KB, which is too large for a room. Choose another.", LEVEL_BYTES >> 10)]
    TooLarge,
    #[error("The game was silent for too long. Join the room again.")]
    Idle,
    #[error("Your connection could not keep up with the game. Join the room again.")]
    SlowReader,
    #[error("The relay has no space for more players. Try again in a few minutes.")]
    Busy,
    #[error("Too many rooms have been tried from your address. Wait a minute, and try again.")]
    TooManyTries,
    #[error(
        "Your address has too many rooms or players on this relay. Leave some, or try again in ten minutes."
    )]
    Crowded,
}

impl Refusal {
    pub fn to_bytes(self) -> Vec<u8> {
        ToClient::Refused(self).to_bytes()
    }

    /// Whether someone who was in the room should simply connect again.
    pub(super) fn passes(self) -> bool {
        matches!(self, Self::Idle | Self::SlowReader | Self::Busy | Self::TooManyTries | Self::Crowded)
    }
}
