//! The limits across rooms. Those inside one room are `net::limits`. `docs/online.md` lists both.

use crate::net::limits::{LOG_BYTES, MESSAGE_BYTES};
use std::time::Duration;

pub const ROOMS: usize = 500;
pub const ROOMS_FOR_AN_ADDRESS: usize = 16;

/// A link is a WebSocket to a room.
pub const LINKS: usize = 3000;
pub const LINKS_FOR_AN_ADDRESS: usize = 64;

/// Connections of any kind. There are more than links, so that a link too many can be told why it is refused.
pub const CONNECTIONS: usize = 4000;
pub const CONNECTIONS_FOR_AN_ADDRESS: usize = 256;

/// A try is a link to a room that its address has not been let into. An address has this many in hand.
pub const TRIES: u32 = 60;
/// How long a spent try takes to come back.
pub const TRY_TIME: Duration = Duration::from_secs(1);

pub const HEADER_BYTES: usize = 16 << 10;
pub const HEADER_TIME: Duration = Duration::from_secs(5);
/// For all the downloads of one connection.
pub const HTTP_TIME: Duration = Duration::from_secs(300);
pub const FIRST_MESSAGE_TIME: Duration = Duration::from_secs(5);

/// What may wait to be sent to one link. Someone who rejoins is sent a level and a whole log at once.
pub const BACKLOG_BYTES: usize = 2 * MESSAGE_BYTES + LOG_BYTES;
/// Past this, the link with the most waiting is dropped.
pub const ALL_BACKLOGS_BYTES: usize = 64 << 20;
/// How long a link may read nothing of its backlog.
pub const STALL_TIME: Duration = Duration::from_secs(10);
