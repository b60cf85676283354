//! The limits of one room. `docs/online.md` states them.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page never holds a room"))]

use crate::sim::TICKS_PER_SECOND;
use std::time::Duration;

pub const SEATS: usize = 4;
/// Screens in one room. Those that get no seat watch.
pub const MEMBERS: usize = 8;
pub const NAME_CHARS: usize = 16;
/// Of a level as a replay carries it, with its own art.
pub const LEVEL_BYTES: usize = 1 << 20;
pub const RECORD_KEY_BYTES: usize = 512;
pub const MESSAGE_BYTES: usize = LEVEL_BYTES + 1024;
/// A game is stopped when it reaches either of these.
pub const GAME_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;
pub const LOG_BYTES: usize = 4 << 20;

/// What one connection may send: so much at once, and then so much each second.
pub const MESSAGES_AT_ONCE: f32 = 1000.0;
pub const MESSAGES_A_SECOND: f32 = 150.0;
pub const BYTES_AT_ONCE: f32 = (2 * LEVEL_BYTES + LOG_BYTES) as f32;
pub const BYTES_A_SECOND: f32 = 100_000.0;
pub const BETWEEN_SIGNALS: Duration = Duration::from_millis(400);

/// A connection that says nothing for so long is dropped.
pub const IDLE: Duration = Duration::from_secs(30);
/// A room with no connection is forgotten after so long. A phone cuts its connection while its owner sends the link.
pub const EMPTY: Duration = Duration::from_secs(10 * 60);
