//! A game's clock, and the inputs that wait for their ticks.

use crate::net::log::Log;
use crate::net::messages::ToClient;
use crate::net::play::HASH_EVERY;
use crate::sim::{Input, TICKS_PER_SECOND};
use std::collections::VecDeque;
use std::time::Duration;

/// Ticks with no input after which the bot drives.
const AWAY_AFTER: u32 = 45;
/// An input for a tick further ahead than this is used sooner.
const MOST_AHEAD: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Default)]
struct Hands {
    /// By tick, each as it is to be sealed and as it is to be held afterwards.
    waiting: VecDeque<(u32, Input, Input)>,
    held: Input,
    /// The latest tick that an input was for.
    latest: u32,
    /// The latest tick whose hash has been passed on.
    hashed: u32,
}

pub struct Sealer {
    pub log: Log,
    seats: Vec<Hands>,
    /// A moment, and how many ticks have been sealed by then.
    origin: (Duration, u32),
}

fn time_of(ticks: u32) -> Duration {
    Duration::from_secs(ticks.into()) / TICKS_PER_SECOND
}

impl Sealer {
    pub fn new(seats: usize, start: Duration) -> Self {
        Self { log: Log::new(seats), seats: vec![Hands::default(); seats], origin: (start, 0) }
    }

    /// Goes on from the end of a log that has been restored.
    pub fn resume(&mut self, at: Duration) {
        self.origin = (at, self.log.end.ticks);
        for (hands, input) in self.seats.iter_mut().zip(&self.log.end.inputs) {
            hands.latest = if input.is_some() { self.log.end.ticks } else { 0 };
        }
    }

    pub fn next_due(&self) -> Duration {
        self.origin.0 + time_of(self.log.end.ticks + 1 - self.origin.1)
    }

    /// The game's own time, which is negative before its start.
    pub fn milliseconds(&self, now: Duration) -> i32 {
        ((now + time_of(self.origin.1)).as_millis() as i64 - self.origin.0.as_millis() as i64) as i32
    }

    /// An input that is late goes into the next tick, so that no press is lost.
    pub fn give(&mut self, seat: usize, tick: u32, input: Input) {
        let (hands, next) = (&mut self.seats[seat], self.log.end.ticks);
        let tick = tick.clamp(next, next + MOST_AHEAD);
        match hands.waiting.back_mut() {
            Some((last, sealed, held)) if *last >= tick => {
                (*sealed, *held) = (input.with_presses_of(*sealed), input.held());
            }
            _ => hands.waiting.push_back((tick, input, input.held())),
        }
        hands.latest = hands.latest.max(tick);
    }

    /// Whether the hash is of a sealed tick, and the seat has not given one for that before.
    pub fn takes_hash(&mut self, seat: usize, tick: u32) -> bool {
        let hands = &mut self.seats[seat];
        let takes =
            tick.is_multiple_of(HASH_EVERY) && (hands.hashed + 1..=self.log.end.ticks).contains(&tick);
        if takes {
            hands.hashed = tick;
        }
        takes
    }

    pub fn seal(&mut self) -> ToClient {
        let (tick, from) = (self.log.end.ticks, self.log.len());
        let inputs = self.seats.iter_mut().map(|hands| {
            if let Some((_, sealed, held)) = hands.waiting.pop_front_if(|(due, ..)| *due <= tick) {
                hands.held = held;
                return Some(sealed);
            }
            (tick <= hands.latest + AWAY_AFTER).then_some(hands.held)
        });
        ToClient::Log { from, bytes: self.log.seal(inputs) }
    }
}
