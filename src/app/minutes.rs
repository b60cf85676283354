//! Times as a clock shows them.

use crate::level::{Difficulty, Win};
use crate::sim::TICKS_PER_SECOND;

pub fn clock_face(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// It reaches 0:00 only when the time is up.
pub fn countdown(seconds: f32) -> String {
    clock_face((seconds.ceil() as u32).saturating_mul(TICKS_PER_SECOND))
}

/// A maker's win, to a tenth of a second, with its difficulty unless that is the usual one.
pub fn makers_time(Win { ticks, difficulty }: Win) -> String {
    let on = match difficulty {
        Difficulty::Easy => " on Easy",
        Difficulty::Normal => "",
        Difficulty::Hard => " on Hard",
    };
    format!("{}.{}{on}", clock_face(ticks), ticks % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)
}
