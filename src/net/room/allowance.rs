//! How much more one connection may send.

use crate::net::limits::{BYTES_A_SECOND, BYTES_AT_ONCE, MESSAGES_A_SECOND, MESSAGES_AT_ONCE};
use std::time::Duration;

pub struct Allowance {
    messages: f32,
    bytes: f32,
    at: Duration,
}

impl Allowance {
    pub fn new(now: Duration) -> Self {
        Self { messages: MESSAGES_AT_ONCE, bytes: BYTES_AT_ONCE, at: now }
    }

    /// Says whether a message of this size was within it.
    pub fn spend(&mut self, bytes: usize, now: Duration) -> bool {
        let seconds = now.saturating_sub(std::mem::replace(&mut self.at, now)).as_secs_f32();
        self.messages = MESSAGES_AT_ONCE.min(self.messages + seconds * MESSAGES_A_SECOND) - 1.0;
        self.bytes = BYTES_AT_ONCE.min(self.bytes + seconds * BYTES_A_SECOND) - bytes as f32;
        self.messages >= 0.0 && self.bytes >= 0.0
    }
}
