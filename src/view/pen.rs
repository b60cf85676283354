//! Lines, arcs and dials, drawn over everything. Lengths are tiles.

use super::canvas::Canvas;
use super::palette::INK;
use crate::engine::Color;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The dark edge on each side of a line, by which it shows on sand as at night.
const EDGE: f32 = 0.03;
/// The empty part of a dial's ring.
const TRACK: Color = Color::rgb(84, 81, 114);

/// A line's two ends.
pub type Line = [Vec2; 2];

/// Short lines with round ends and a dark edge. Where they touch, they are one shape.
pub fn strokes(canvas: &mut Canvas, lines: &[Line], width: f32, color: Color) {
    let ink = INK.faded(f32::from(color.alpha()) / 255.0);
    for (width, color) in [(width + 2.0 * EDGE, ink), (width, color)] {
        plain_strokes(canvas, lines, width, color);
    }
}

pub fn plain_strokes(canvas: &mut Canvas, lines: &[Line], width: f32, color: Color) {
    for &[from, to] in lines {
        if canvas.sees(from, 1.0) {
            let stroke = canvas.stroke(from, to, width, color);
            canvas.frame.overlay(stroke);
        }
    }
}

/// Part of a circle, from one angle to the other, in pieces no longer than `step`.
pub fn arc(centre: Vec2, radius: f32, [from, to]: [f32; 2], step: f32) -> Vec<Line> {
    let count = ((to - from).abs() * radius / step).ceil();
    let point = |piece: u32| centre + Vec2::from_angle(from + (to - from) * piece as f32 / count) * radius;
    (0..count as u32).map(|piece| [point(piece), point(piece + 1)]).collect()
}

/// A V with its tip at `tip`, pointing along a unit vector.
pub fn chevron(tip: Vec2, direction: Vec2, size: f32) -> [Line; 2] {
    [1.0, -1.0].map(|side| [tip, tip + (direction.perp() * side - direction * 0.8) * size])
}

/// A dark disc with a ring, of which `share` is filled, clockwise from the top.
pub fn dial(canvas: &mut Canvas, at: Vec2, radius: f32, share: f32, color: Color) {
    let (middle, width) = (0.74 * radius, 0.28 * radius);
    for (radius, color) in [(radius, INK), (middle + width / 2.0, TRACK), (middle - width / 2.0, INK)] {
        let disc = canvas.disc(at, radius, color);
        canvas.frame.overlay(disc);
    }
    let filled = arc(at, middle, [-FRAC_PI_2, share.clamp(0.0, 1.0) * TAU - FRAC_PI_2], 0.8 * width);
    plain_strokes(canvas, &filled, width, color);
}
