//! Turns frames of any length into ticks of one length.

use crate::sim::TICK;

/// A longer frame counts as this long, so that a stall is not followed by a leap.
pub const LONGEST_FRAME: f32 = 0.2;

#[derive(Default)]
pub struct Clock {
    /// Seconds that have passed since the last tick.
    spare: f32,
}

impl Clock {
    /// How many ticks are now due.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.spare += seconds;
        let ticks = (self.spare / TICK).floor();
        self.spare -= ticks * TICK;
        ticks as u32
    }

    /// How far it is to the next tick, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.spare / TICK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_the_same_ticks_at_any_frame_rate() {
        for rate in [30, 60, 75, 144] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..60 * rate).map(|_| clock.advance(1.0 / rate as f32)).sum();
            assert!(
                (ticks as f32 + clock.between() - 3600.0).abs() < 0.05,
                "{ticks} ticks at {rate} frames a second"
            );
        }
    }
}
