//! Angles, timers and dice that give the same bits on every platform.

use glam::Vec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Serialize, Serializer};
use std::f32::consts::{PI, TAU};

pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The unit vector at `angle`.
pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

pub fn angle_of(vector: Vec2) -> f32 {
    // Platforms disagree on the sign of a zero from `min` and `max`; adding zero drops that sign.
    libm::atan2f(vector.y + 0.0, vector.x + 0.0)
}

/// The shortest signed turn from one angle to another.
pub fn turn_between(from: f32, to: f32) -> f32 {
    let turn = to - from;
    turn - TAU * ((turn + PI) / TAU).floor()
}

pub fn turn_towards(from: f32, to: f32, most: f32) -> f32 {
    turn_between(0.0, from + turn_between(from, to).clamp(-most, most))
}

pub fn reflect(direction: Vec2, normal: Vec2) -> Vec2 {
    direction - normal * (2.0 * direction.dot(normal))
}

pub fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    if along.length_squared() < 1e-12 {
        return a;
    }
    a + along * ((point - a).dot(along) / along.length_squared()).clamp(0.0, 1.0)
}

pub fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    point.distance(nearest_on_segment(point, a, b))
}

/// The item with the lowest score; the first of them in a tie.
pub fn lowest<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let best = scored.reduce(|best, next| if next.0 < best.0 { next } else { best });
    best.map(|(_, item)| item)
}

/// Takes one tick off a timer in seconds, and says whether it has run out.
pub fn run_down(timer: &mut f32) -> bool {
    // Half a tick of slack keeps rounding from adding a tick to a whole number of them.
    *timer = if *timer > 1.5 * TICK { *timer - TICK } else { 0.0 };
    *timer == 0.0
}

#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

/// For the hash of a game's state. The next roll stands for the generator's own, which is private.
impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.clone().next_u64())
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Dice of their own for one tank, so that its rolls don't depend on who else is rolling.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let unit = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        low + (high - low) * unit
    }

    pub fn within(&mut self, [low, high]: [f32; 2]) -> f32 {
        self.between(low, high)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn direction(&mut self) -> Vec2 {
        heading(self.between(-PI, PI))
    }
}
