//! Test art, drawn from formulas.

use hulldown::engine::glam::{Affine2, Vec2, vec2};
use hulldown::engine::{Camera, Color, Filter};
use std::rc::Rc;

pub struct Art {
    pub size: Vec2,
    pub rgba: Vec<u8>,
    pub filter: Filter,
}

/// Art at a place in the world.
#[derive(Clone)]
pub struct Piece {
    pub art: Rc<Art>,
    pub transform: Affine2,
    pub tint: Color,
}

/// `alpha` is given the offset from the middle. Transparent texels are green, so a rim would show.
pub fn art(width: u32, height: u32, rgb: [u8; 3], filter: Filter, alpha: impl Fn(Vec2) -> f32) -> Piece {
    let size = vec2(width as f32, height as f32);
    let texel = |index: u32| {
        let point = vec2((index % width) as f32, (index / width) as f32) + 0.5 - size / 2.0;
        let [red, green, blue] = rgb.map(|channel| channel.saturating_sub((index % width % 32) as u8));
        match (alpha(point).clamp(0.0, 1.0) * 255.0).round() as u8 {
            0 => [0, 255, 0, 0],
            alpha => [red, green, blue, alpha],
        }
    };
    Piece::new(Art { size, rgba: (0..width * height).flat_map(texel).collect(), filter })
}

pub fn block(width: u32, height: u32, rgb: [u8; 3]) -> Piece {
    art(width, height, rgb, Filter::Smooth, |_| 1.0)
}

pub fn disc(radius: f32, softness: f32, rgb: [u8; 3]) -> Piece {
    let side = (radius + softness) as u32 * 2 + 2;
    art(side, side, rgb, Filter::Smooth, |point| (radius - point.length()) / softness + 0.5)
}

/// Five sharp points, five concave corners and a hole, and not symmetrical left to right.
pub fn star(rgb: [u8; 3]) -> Piece {
    let inside = |point: Vec2| {
        let sides = (0..5).map(|side| Vec2::from_angle(0.2 + side as f32 * std::f32::consts::TAU / 5.0));
        sides.filter(|normal| normal.dot(point) > 13.0).count() <= 1 && point.distance(vec2(2.0, 0.0)) > 9.0
    };
    art(88, 88, rgb, Filter::Smooth, |point| {
        let samples = (0..16).map(|index| point + (vec2((index % 4) as f32, (index / 4) as f32) - 1.5) / 4.0);
        samples.filter(|sample| inside(*sample)).count() as f32 / 16.0
    })
}

impl Piece {
    /// With its middle at the origin.
    pub fn new(art: Art) -> Self {
        let transform = Affine2::from_scale_angle_translation(art.size, 0.0, -art.size / 2.0);
        Self { art: Rc::new(art), transform, tint: Color::WHITE }
    }

    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.transform = Affine2::from_translation(vec2(x, y)) * self.transform;
        self
    }

    /// Scales and turns it about the origin, so it comes before `at`.
    pub fn posed(mut self, scale: Vec2, angle: f32) -> Self {
        self.transform = Affine2::from_scale_angle_translation(scale, angle, Vec2::ZERO) * self.transform;
        self
    }

    /// Moved and turned a little, so that every corner of a texel is on a sixteenth of a pixel.
    /// WebGL may round a quad's corners to that grid, which shifts a sharp edge by up to 12 of 255.
    pub fn on_subpixels(mut self, camera: &Camera) -> Self {
        let texel = camera.to_screen() * self.transform * Affine2::from_scale(self.art.size.recip());
        let rounded =
            Affine2::from_cols_array(&texel.to_cols_array().map(|pixels| (pixels * 16.0).round() / 16.0));
        self.transform = camera.to_screen().inverse() * rounded * Affine2::from_scale(self.art.size);
        self
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.tint = self.tint.faded(opacity);
        self
    }
}
