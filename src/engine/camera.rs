use super::Rect;
use glam::{Affine2, UVec2, Vec2};

/// What part of the world a frame shows. Y points down, in the world and on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the middle of the picture.
    pub centre: Vec2,
    /// Screen pixels to one unit of the world.
    pub zoom: f32,
    /// How far the picture is turned, in radians clockwise.
    pub rotation: f32,
    /// The size of the picture in physical pixels.
    pub size: UVec2,
}

impl Camera {
    /// A camera whose world coordinates are its screen pixels.
    pub fn new(size: UVec2) -> Self {
        Self { centre: size.as_vec2() / 2.0, zoom: 1.0, rotation: 0.0, size }
    }

    /// From the world to screen pixels; its inverse finds what is under the cursor.
    pub fn to_screen(&self) -> Affine2 {
        let middle = self.size.as_vec2() / 2.0;
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), self.rotation, middle)
            * Affine2::from_translation(-self.centre)
    }

    /// The box round all of the world that is on screen.
    pub(crate) fn view(&self) -> Rect {
        Rect::around(&(self.to_screen().inverse() * Affine2::from_scale(self.size.as_vec2())))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(UVec2::ONE)
    }
}
