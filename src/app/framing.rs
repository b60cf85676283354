//! The camera of a puzzle, which stands still and shows the whole map.

use crate::engine::Camera;
use crate::level::Level;
use glam::{UVec2, Vec2, vec2};

/// Physical pixels that the HUD needs round the map.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub top: f32,
    pub bottom: f32,
    pub sides: f32,
}

/// A tile is a whole number of pixels and starts on one, so that the ground is sharp.
pub fn whole_map(level: &Level, size: UVec2, Margins { top, bottom, sides }: Margins) -> Camera {
    let (screen, map, unit) = (size.as_vec2(), level.bounds, level.tile.x);
    let room = (screen - vec2(2.0 * sides, top + bottom)).max(Vec2::ONE);
    let zoom = ((room / (map.max - map.min)).min_element() * unit).floor().max(1.0) / unit;
    let corner = (map.min.midpoint(map.max) * zoom - room / 2.0 - vec2(sides, top)).round();
    Camera { centre: (corner + screen / 2.0) / zoom, zoom, rotation: 0.0, size }
}
