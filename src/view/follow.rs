//! The camera that follows the selected tank, or keeps several in view.

use crate::engine::Camera;
use crate::level::Level;
use glam::{UVec2, Vec2, vec2};

/// Tiles. Every window shows this much area, whatever its shape.
const FIELD: Vec2 = vec2(23.0, 13.0);
/// Tiles across a phone that is held upright, so that whoever fires from the side is on the screen.
const LEAST_WIDTH: f32 = 19.0;
/// How much closer the camera will come, to fill the window with a small map.
const MOST_CLOSE_UP: f32 = 1.3;
/// The share of the way to its goal that it covers in a second, as a rate.
const STIFFNESS: f32 = 6.0;
/// Tiles, at full tremor.
const SHAKE: f32 = 0.16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Follow {
    /// In tiles. It starts at its first goal.
    centre: Option<Vec2>,
    /// Tiles that must fit on the screen, however far back that takes the camera.
    span: Vec2,
    seconds: f32,
    /// Nobody is playing, so filling the screen matters more than seeing far.
    for_show: bool,
}

impl Follow {
    pub fn for_show() -> Self {
        Self { for_show: true, ..Self::default() }
    }

    /// Moves towards `goal`, in tiles, at the same pace at any frame rate.
    pub fn chase(&mut self, goal: Vec2, seconds: f32) {
        let from = self.centre.unwrap_or(goal);
        self.centre = Some(from.lerp(goal, 1.0 - (-STIFFNESS * seconds).exp()));
        self.seconds += seconds;
    }

    /// Call before [`Self::chase`], to keep so many tiles round its goal in view.
    pub fn widen(&mut self, span: Vec2, seconds: f32) {
        let from = if self.centre.is_some() { self.span } else { span };
        self.span = from.lerp(span, 1.0 - (-STIFFNESS * seconds).exp());
    }

    /// Until it has to draw back, tiles are a whole number of pixels and start on one, so that the ground never shimmers.
    pub fn camera(&self, level: &Level, size: UVec2, tremor: f32) -> Camera {
        let (screen, unit, map) = (size.as_vec2().max(Vec2::ONE), level.tile.x, level.bounds);
        let usual = (screen.element_product() / FIELD.element_product()).sqrt();
        let filling = (screen / (map.max - map.min)).max_element() * unit;
        let widest = screen.x / LEAST_WIDTH.min((map.max.x - map.min.x) / unit);
        let zoom = filling.clamp(usual, usual * MOST_CLOSE_UP).ceil();
        let zoom =
            if screen.x < screen.y && !self.for_show { zoom.min(widest.floor().max(1.0)) } else { zoom }
                / unit;
        let pixel_art = level.scenery.pictures.iter().any(|picture| picture.crisp);
        let zoom = if pixel_art && zoom > 1.5 { zoom.round() } else { zoom };
        let zoom = zoom.min((screen / self.span).min_element() / unit);

        let (middle, room) =
            (map.min.midpoint(map.max), ((map.max - map.min - screen / zoom) / 2.0).max(Vec2::ZERO));
        let inside = |point: Vec2| point.clamp(middle - room, middle + room);
        let shake =
            vec2((self.seconds * 61.0).sin(), (self.seconds * 47.0).cos()) * tremor * tremor * SHAKE * unit;
        let centre = inside(inside(self.centre.map_or(middle, |centre| centre * unit)) + shake);
        let corner = (centre * zoom - screen / 2.0).round();
        Camera { centre: (corner + screen / 2.0) / zoom, zoom, rotation: 0.0, size }
    }
}
