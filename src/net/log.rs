//! The sealed inputs of a game: one bundle for each tick, with an entry for each person's seat.

use super::limits::{GAME_TICKS, LOG_BYTES};

use crate::sim::{Command, Input, checksum};
use serde::{Deserialize, Serialize};

/// A long log is sent in pieces of about this size.
const PAGE_BYTES: usize = 32 << 10;

/// What one seat does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sealed {
    /// The same as in the tick before, without its presses. This stands in for an input that is late.
    Held,
    /// The same, but for the drive and the aim. It is the usual change, and half the size of a whole input.
    Steered([i8; 2], Option<i16>),
    Given(Input),
    /// Its player is away, and every client runs the same bot for it.
    Bot,
}

impl Sealed {
    /// `None` stands for the bot.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn between(before: Option<Input>, now: Option<Input>) -> Self {
        let Some(now) = now else { return Self::Bot };
        let short = [Self::Held, Self::Steered(now.command.drive, now.command.aim)];
        short.into_iter().find(|sealed| sealed.after(before) == Some(now)).unwrap_or(Self::Given(now))
    }

    pub fn after(self, before: Option<Input>) -> Option<Input> {
        let held = before.unwrap_or_default().held();
        match self {
            Self::Held => Some(held),
            Self::Steered(drive, aim) => Some(Command { drive, aim, ..held.command }.into()),
            Self::Given(input) => Some(input),
            Self::Bot => None,
        }
    }
}

/// A place in a log, and what each seat did in the tick before it. `None` stands for the bot.
#[derive(Clone)]
pub struct Cursor {
    byte: usize,
    pub ticks: u32,
    pub inputs: Vec<Option<Input>>,
}

impl Cursor {
    pub fn new(seats: usize) -> Self {
        Self { byte: 0, ticks: 0, inputs: vec![Some(Input::default()); seats] }
    }

    /// Moves over one bundle, unless there is no whole one.
    fn step(&mut self, bytes: &[u8]) -> Option<()> {
        let (mut rest, mut inputs) = (&bytes[self.byte..], [None; super::limits::SEATS]);
        for (input, before) in inputs.iter_mut().zip(&self.inputs) {
            let (sealed, after) = postcard::take_from_bytes::<Sealed>(rest).ok()?;
            (*input, rest) = (sealed.after(*before), after);
        }
        let seats = self.inputs.len();
        self.inputs.copy_from_slice(&inputs[..seats]);
        (self.byte, self.ticks) = (bytes.len() - rest.len(), self.ticks + 1);
        Some(())
    }
}

pub struct Log {
    bytes: Vec<u8>,
    /// Where each page begins, which is always between two bundles.
    pages: Vec<usize>,
    pub end: Cursor,
}

impl Log {
    /// For at least one seat.
    pub fn new(seats: usize) -> Self {
        Self { bytes: Vec::new(), pages: vec![0], end: Cursor::new(seats) }
    }

    pub fn len(&self) -> u32 {
        self.bytes.len() as u32
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() >= LOG_BYTES || self.end.ticks >= GAME_TICKS
    }

    /// Of its first so many bytes, if it has them.
    pub fn hash(&self, bytes: u32) -> Option<u64> {
        self.bytes.get(..bytes as usize).map(checksum::of_bytes)
    }

    /// Adds whole bundles, and says whether that is what they were. It stops at the first that is not.
    pub fn extend(&mut self, bundles: &[u8]) -> bool {
        self.bytes.extend(bundles);
        while self.end.byte < self.bytes.len() {
            let start = self.end.byte;
            if start >= LOG_BYTES || self.end.ticks >= GAME_TICKS || self.end.step(&self.bytes).is_none() {
                self.bytes.truncate(start);
                return false;
            }
            if self.pages.last().is_some_and(|page| start >= page + PAGE_BYTES) {
                self.pages.push(start);
            }
        }
        true
    }

    /// Adds a tick, and returns its bundle.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn seal(&mut self, inputs: impl Iterator<Item = Option<Input>>) -> Vec<u8> {
        let entries = self.end.inputs.iter().zip(inputs).map(|(before, now)| Sealed::between(*before, now));
        let bundle =
            entries.fold(Vec::with_capacity(64), |bundle, sealed| super::messages::encode(&sealed, bundle));
        self.extend(&bundle);
        bundle
    }

    /// The log from a byte between two bundles on, as pieces with where each begins. There is at least one.
    pub fn pages_from(&self, from: u32) -> impl Iterator<Item = (u32, Vec<u8>)> {
        let from = self.bytes.len().min(from as usize);
        let later = self.pages.iter().copied().filter(move |page| *page > from);
        let bounds = [from].into_iter().chain(later.clone()).zip(later.chain([self.bytes.len()]));
        bounds.map(|(start, end)| (start as u32, self.bytes[start..end].to_vec()))
    }

    /// Moves the cursor on by a tick, if there is one.
    pub fn read(&self, cursor: &mut Cursor) -> bool {
        cursor.step(&self.bytes).is_some()
    }
}
