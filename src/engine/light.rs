//! Lights, and the eyes whose sight is drawn by the same means.

use super::Color;
use glam::Vec2;
use std::f32::consts::TAU;

/// A light on the ground, which lifts [`Frame::darkness`](super::Frame::darkness).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The point of the ground that it shines from.
    pub at: Vec2,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// Its alpha is the light's strength. Lights add up, to no more than daylight.
    pub color: Color,
    /// The middle of its cone, in radians clockwise from the X axis.
    pub direction: f32,
    /// The whole width of its cone, in radians. A full turn is a point light.
    pub width: f32,
}

impl Light {
    /// A white light that shines all round.
    pub const fn new(at: Vec2, radius: f32) -> Self {
        Self { at, radius, color: Color::WHITE, direction: 0.0, width: TAU }
    }

    /// In that colour.
    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Narrowed to a cone.
    pub const fn cone(self, direction: f32, width: f32) -> Self {
        Self { direction, width, ..self }
    }
}

/// Something that sees all round, which lifts [`Frame::dimming`](super::Frame::dimming).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// The point of the ground that it looks from.
    pub at: Vec2,
    /// How far it sees.
    pub range: f32,
    /// It sees through hedges up to this far away.
    pub through_hedges: f32,
}

impl Eye {
    /// An eye that any wall or hedge stops.
    pub const fn new(at: Vec2, range: f32) -> Self {
        Self { at, range, through_hedges: 0.0 }
    }

    /// Able to see out of the hedges within `distance`.
    pub const fn through_hedges(self, distance: f32) -> Self {
        Self { through_hedges: distance, ..self }
    }
}

/// Polygons on the ground.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Footprints {
    corners: Vec<Vec2>,
    spans: Vec<std::ops::Range<usize>>,
}

impl Footprints {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.spans.clear();
    }

    /// Like `clone_from`, but it keeps its memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.corners.clone_from(&other.corners);
        self.spans.clone_from(&other.spans);
    }

    pub fn push(&mut self, corners: &[Vec2]) {
        self.spans.push(self.corners.len()..self.corners.len() + corners.len());
        self.corners.extend_from_slice(corners);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vec2]> {
        self.spans.iter().map(|span| &self.corners[span.clone()])
    }
}
