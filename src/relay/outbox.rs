//! What waits to be sent to one link.

use super::limits::{BACKLOG_BYTES, STALL_TIME};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// A long message goes out in pieces. The socket's buffer then stays small, and a slow line shows progress.
pub const PIECE_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Outbox {
    messages: VecDeque<Arc<[u8]>>,
    /// How much of the first message has been taken.
    taken: usize,
    bytes: usize,
    /// When a piece was last taken, or else when the backlog began.
    moved_at: Duration,
}

/// Part of a message, which is usually all of it.
pub struct Piece {
    message: Arc<[u8]>,
    range: Range<usize>,
}

impl Piece {
    pub fn is_first(&self) -> bool {
        self.range.start == 0
    }

    pub fn is_last(&self) -> bool {
        self.range.end == self.message.len()
    }
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.message[self.range.clone()]
    }
}

impl Outbox {
    pub fn push(&mut self, message: Arc<[u8]>, now: Duration) {
        if self.messages.is_empty() {
            self.moved_at = now;
        }
        self.bytes += message.len();
        self.messages.push_back(message);
    }

    pub fn take(&mut self, now: Duration) -> Option<Piece> {
        let message = self.messages.front()?.clone();
        let piece = Piece { range: self.taken..message.len().min(self.taken + PIECE_BYTES), message };
        (self.taken, self.moved_at) = (piece.range.end, now);
        if piece.is_last() {
            self.messages.pop_front();
            self.taken = 0;
        }
        self.bytes -= piece.range.len();
        Some(piece)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_clogged(&self, now: Duration) -> bool {
        self.bytes > BACKLOG_BYTES || (!self.messages.is_empty() && now > self.moved_at + STALL_TIME)
    }

    /// Drops all but a message that has begun to go out, since nothing can be sent in the middle of one.
    pub fn drop_backlog(&mut self) {
        self.messages.truncate(usize::from(self.taken > 0));
        self.bytes = self.messages.front().map_or(0, |message| message.len() - self.taken);
    }
}
