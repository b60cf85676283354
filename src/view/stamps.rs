//! Plain shapes that are worked out rather than drawn by hand, from which marks of any size are put together.

use super::palette::INK;
use crate::engine::Color;
use glam::{Vec2, Vec3, vec2};
use image::{Rgba, RgbaImage};

/// Clear texels round each shape, which give it a smooth edge at any angle.
pub const MARGIN: f32 = 2.0;
const WEDGE_SIDE: u32 = 128;

/// A box with round corners. `paint` is given each texel's place from the middle, and its depth within the edge.
fn rounded(width: u32, height: u32, corner: f32, paint: impl Fn(Vec2, f32) -> Vec3) -> RgbaImage {
    let middle = vec2(width as f32, height as f32) / 2.0;
    RgbaImage::from_fn(width, height, |x, y| {
        let at = vec2(x as f32, y as f32) + 0.5 - middle;
        let beyond = at.abs() - (middle - MARGIN - corner);
        let depth = corner - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
        Rgba(paint(at, depth).extend(255.0 * (depth + 0.5)).to_array().map(|channel| channel as u8))
    })
}

fn white(_: Vec2, _: f32) -> Vec3 {
    Vec3::splat(255.0)
}

pub fn disc() -> RgbaImage {
    rounded(64, 64, 32.0 - MARGIN, white)
}

/// A short line with round ends.
pub fn dash() -> RgbaImage {
    rounded(32, 16, 8.0 - MARGIN, white)
}

/// A line of any length, with one clear row of texels along each side.
pub fn line() -> RgbaImage {
    RgbaImage::from_fn(1, 6, |_, y| Rgba([u8::MAX, u8::MAX, u8::MAX, if y % 5 == 0 { 0 } else { u8::MAX }]))
}

/// A plate of armour, seen from above, with its bright outer side at the top.
pub fn plate() -> RgbaImage {
    let rgb = |Color([red, green, blue, _])| Vec3::new(red.into(), green.into(), blue.into());
    let (bright, dull) = (rgb(Color::rgb(240, 244, 252)), rgb(Color::rgb(168, 177, 202)));
    rounded(52, 32, 7.0, |at, depth| {
        let steel = bright.lerp(dull, (at.y - 1.0).clamp(0.0, 1.0));
        rgb(INK).lerp(steel, (depth - 4.5).clamp(0.0, 1.0))
    })
}

/// A triangle that fades from the first corner towards the far side.
pub fn wedge() -> RgbaImage {
    RgbaImage::from_fn(WEDGE_SIDE, WEDGE_SIDE, |x, y| {
        let along = (x + y + 1) as f32 / WEDGE_SIDE as f32;
        let strength = if along < 1.0 { 1.0 - 0.65 * along } else { 0.0 };
        Rgba([u8::MAX, u8::MAX, u8::MAX, (255.0 * strength) as u8])
    })
}
