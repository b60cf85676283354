//! Where a tank fits, and how it slides along what it meets.

use super::{Contact, Material, SLOP, Terrain};
use crate::sim::math::lowest;
use glam::Vec2;

/// Tiles of overlap that a planned way may have, since a tank slides past it.
const BRUSH: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Clearance<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) radius: f32,
}

impl Clearance<'_> {
    /// Pushes a tank at `point` out of what it overlaps; `None` if it is wedged.
    pub fn make_room(self, mut point: Vec2, material: Material) -> Option<Vec2> {
        // Deepest first: a wall's face then clears the tank of the seam with the next tile too.
        for _ in 0..6 {
            match self.terrain.nearest(point, self.radius - SLOP, material) {
                Some(contact) => point += contact.normal * (self.radius - contact.distance),
                None => return Some(point),
            }
        }
        None
    }

    /// Where a tank ends up that tries to move by `step`, sliding along what it meets.
    pub fn slide(self, from: Vec2, step: Vec2) -> Vec2 {
        // No step or push is as long as a tank's radius, so its centre can't cross even a fence.
        let longest = self.radius / 2.0;
        let step = step.clamp_length_max(longest);
        let tries = [1.0, 0.25].into_iter();
        tries
            .filter_map(|share| self.make_room(from + step * share, Material::STOPS_TANKS))
            .find(|to| to.distance(from) <= 1.5 * longest)
            .unwrap_or(from)
    }

    /// Whether a tank could drive straight there, brushing past things at most.
    pub fn is_drivable(self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / 0.35).ceil().max(1.0);
        (1..=steps as u32).all(|step| self.admits(from.lerp(to, step as f32 / steps)))
    }

    pub fn admits(self, point: Vec2) -> bool {
        self.obstruction(point, Material::STOPS_TANKS).is_none()
    }

    /// What leaves no room for a tank at `point`.
    pub fn obstruction(self, point: Vec2, material: Material) -> Option<Contact> {
        self.terrain.nearest(point, self.radius - BRUSH, material)
    }

    /// The closest place to `point` with room for a tank, if there is one within a few tiles.
    pub fn room_near(self, point: Vec2) -> Option<Vec2> {
        let point = self.terrain.bounds.clamp(point);
        (0..12).find_map(|ring: i32| {
            let square = (-ring..=ring).flat_map(|y| (-ring..=ring).map(move |x| glam::ivec2(x, y)));
            let rim = square.filter(|offset| offset.abs().max_element() == ring);
            let places = rim
                .filter_map(|offset| self.make_room(point + offset.as_vec2() / 2.0, Material::STOPS_TANKS));
            lowest(places, |place| place.distance(point))
        })
    }
}
