//! From the feet of things to values for the depth buffer.

use super::uprights::Part;
use std::ops::Range;

/// The smallest difference in depth between two things with different feet.
pub const DEPTH_STEP: f32 = 1.0 / 16384.0;
/// Things with one foot differ by this, where silhouettes must tell them apart: 4 in 24 bits.
const DEPTH_NUDGE: f32 = DEPTH_STEP / 256.0;
const THING_DEPTHS: Range<f32> = 0.125..0.875;
const ROOF_DEPTH: f32 = 0.0625;

/// Gives each thing its depth. The things must come back to front.
pub(super) struct Depths {
    first_foot: f32,
    steps_per_unit: f32,
    step: u32,
    nudges: u8,
    last_was_cover: bool,
    last_had_silhouette: bool,
}

impl Depths {
    pub fn new(feet: Range<f32>) -> Self {
        let steps = (THING_DEPTHS.end - THING_DEPTHS.start) / DEPTH_STEP;
        Self {
            first_foot: feet.start,
            steps_per_unit: steps / (feet.end - feet.start).max(1e-3),
            step: u32::MAX,
            nudges: 0,
            last_was_cover: false,
            last_had_silhouette: false,
        }
    }

    #[inline]
    pub fn next(&mut self, thing: &Part) -> f32 {
        if thing.foot == f32::INFINITY {
            return ROOF_DEPTH;
        }
        let step = ((thing.foot - self.first_foot) * self.steps_per_unit) as u32;
        let differs = self.last_had_silhouette | (self.last_was_cover != thing.cover);
        self.nudges = if step == self.step { self.nudges.saturating_add(differs.into()) } else { 0 };
        (self.step, self.last_was_cover, self.last_had_silhouette) = (step, thing.cover, thing.silhouette);
        THING_DEPTHS.end - step as f32 * DEPTH_STEP - f32::from(self.nudges) * DEPTH_NUDGE
    }
}
