//! The ground that a thing stands on, in map pixels.

use crate::engine::Rect;
use crate::level::{Shape, Thing};
use glam::Vec2;
use std::borrow::Cow;
use std::f32::consts::TAU;

/// A circle is drawn as a polygon with so many sides.
const ROUND_SIDES: u32 = 12;

pub fn corners(shape: &Shape) -> Cow<'_, [Vec2]> {
    match *shape {
        Shape::Polygon(ref corners) => corners.into(),
        Shape::Circle { centre, radius } => {
            let corner = |side| centre + Vec2::from_angle(side as f32 * TAU / ROUND_SIDES as f32) * radius;
            (0..ROUND_SIDES).map(corner).collect()
        }
    }
}

/// The box round a thing's footprint.
pub fn ground_under(thing: &Thing) -> Rect {
    let dot = |point: Vec2| Rect { min: point, max: point };
    let boxes = thing.shapes.iter().map(|shape| match shape {
        Shape::Circle { centre, radius } => dot(*centre).grown(*radius),
        Shape::Polygon(corners) => corners.iter().copied().map(dot).fold(Rect::EMPTY, Rect::union),
    });
    boxes.reduce(Rect::union).unwrap_or(dot(Vec2::new(thing.centre.x, thing.foot)))
}
