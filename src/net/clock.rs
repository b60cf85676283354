//! Which tick a client should be at, so that its input reaches the room just before that tick is sealed.

use crate::sim::TICKS_PER_SECOND;
use std::collections::VecDeque;
use std::time::Duration;

const SAMPLES: usize = 12;
/// Milliseconds to spare, since an input waits for a frame.
const MARGIN: f64 = 20.0;
/// The game runs at most this much faster or slower while the clock is being put right.
const MOST_DRIFT: f64 = 0.05;
/// A clock that is out by more milliseconds than this is put right at once.
const LEAP: f64 = 250.0;

#[derive(Default)]
pub struct Clock {
    /// For recent pings, the game's time at their arrival less our time at their sending, in milliseconds.
    leads: VecDeque<f64>,
    /// The lead in use, and when it was last moved.
    lead: Option<(f64, Duration)>,
}

impl Clock {
    pub fn note(&mut self, sent: Duration, game_time: i32) {
        self.leads.push_front(f64::from(game_time) - sent.as_secs_f64() * 1000.0);
        self.leads.truncate(SAMPLES);
    }

    /// In ticks and parts of one. It is negative before the start, and `None` until a ping has been answered.
    pub fn read(&mut self, now: Duration) -> Option<f64> {
        // The slowest few are passed over, so that one stall does not lengthen every prediction.
        let slower = |lead: &f64| self.leads.iter().filter(|other| *other > lead).count();
        let usual = self.leads.iter().copied().filter(|lead| slower(lead) >= self.leads.len() / 4);
        let wanted = usual.reduce(f64::max).or(self.leads.front().copied())? + MARGIN;
        let lead = match self.lead {
            Some((lead, at)) if (wanted - lead).abs() < LEAP => {
                let most = now.saturating_sub(at).as_secs_f64() * 1000.0 * MOST_DRIFT;
                lead + (wanted - lead).max(-most).min(most)
            }
            _ => wanted,
        };
        self.lead = Some((lead, now));
        Some((now.as_secs_f64() + lead / 1000.0) * f64::from(TICKS_PER_SECOND))
    }
}
