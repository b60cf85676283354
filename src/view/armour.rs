//! The row of plates on the side of a tank from which shells glance off.

use super::art::ART_TILE;
use super::canvas::Canvas;
use super::stamps::MARGIN;
use crate::engine::{Color, Sprite};
use crate::level::EnemyKind;
use crate::sim::{Pose, Sim, Spec, Tank};
use glam::{Affine2, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI};

/// How many times a tank's radius the plates are from its centre, which is just clear of its hull.
const CLEARANCE: f32 = 1.75;
/// Tiles more for the heavy, whose blade stands out.
const BLADE: f32 = 0.14;
/// Tiles along one plate, on a tank of the usual size.
const PITCH: f32 = 0.3;
/// Tiles by which each plate lies over its neighbour, so that they share a dark edge.
const OVERLAP: f32 = 0.06;

/// The armour of one tank.
#[derive(Clone, Copy)]
pub struct Armour {
    pub pose: Pose,
    /// Radians either side of the nose.
    pub arc: f32,
    /// Tiles from the tank's centre.
    pub reach: f32,
}

impl Armour {
    /// As it is just now, on a tank that is drawn at `pose`.
    pub fn of(sim: &Sim, tank: &Tank, spec: &Spec, pose: Pose) -> Self {
        let blade = if tank.kind == Some(EnemyKind::Heavy) { BLADE } else { 0.0 };
        Self { pose, arc: sim.armour(tank.id).min(PI), reach: CLEARANCE * spec.radius + blade }
    }

    /// The angles at which it starts and ends.
    pub fn covered(self) -> [f32; 2] {
        [self.pose.hull - self.arc, self.pose.hull + self.arc]
    }

    /// The same of the side that is left bare.
    pub fn bare(self) -> [f32; 2] {
        [self.pose.hull + self.arc, self.pose.hull + 2.0 * PI - self.arc]
    }

    /// A boss's plates are larger, but not by as much as the boss.
    pub fn plate_scale(self) -> f32 {
        (self.reach / 0.7).sqrt()
    }

    /// The angle to the middle of each plate between two angles, and the plate's length.
    pub fn plates_between(self, [from, to]: [f32; 2]) -> impl Iterator<Item = (f32, f32)> {
        let count = ((to - from) * self.reach / (PITCH * self.plate_scale())).ceil();
        let step = (to - from) / count;
        (0..count as u32).map(move |plate| (from + step * (plate as f32 + 0.5), step * self.reach + OVERLAP))
    }

    pub fn place(self, angle: f32) -> Vec2 {
        self.pose.position + Vec2::from_angle(angle) * self.reach
    }

    pub fn sprites(self, canvas: &Canvas, flash: u8) -> Vec<Sprite> {
        let piece = canvas.art.plate;
        let natural = (piece.image.size().x - 2.0 * MARGIN) / ART_TILE;
        let plate = |(angle, length): (f32, f32)| {
            let sprite = canvas.sprite(piece, Vec2::ZERO, 0.0, 1.0);
            let (scale, at) = (vec2(length / natural, 0.85 * self.plate_scale()), self.place(angle));
            let place = Affine2::from_scale_angle_translation(scale, angle + FRAC_PI_2, at * canvas.unit);
            Sprite { transform: place * sprite.transform, tint: Color::WHITE, flat: flash, ..sprite }
        };
        self.plates_between(self.covered()).map(plate).collect()
    }
}
