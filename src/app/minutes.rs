//! Times as a clock shows them.

use crate::sim::TICKS_PER_SECOND;

pub fn clock_face(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// It reaches 0:00 only when the time is up.
pub fn countdown(seconds: f32) -> String {
    clock_face((seconds.ceil() as u32).saturating_mul(TICKS_PER_SECOND))
}
