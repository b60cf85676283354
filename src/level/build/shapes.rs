//! Tiled's shapes to the circles and polygons that the rules collide by.

use super::tiles::Tile;
use crate::level::Shape;
use crate::level::geometry::{around, corners, heading, quad, sides, turned_at};
use glam::{Affine2, Vec2};
use tiled::{ObjectData, ObjectShape};

/// Points on a quarter of an ellipse or of a capsule's end.
const QUARTER_STEPS: usize = 6;

pub fn placement(object: &ObjectData) -> Affine2 {
    turned_at(Vec2::new(object.x, object.y), object.rotation)
}

pub fn size(object: &ObjectData) -> Vec2 {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => Vec2::new(width, height),
        _ => Vec2::ZERO,
    }
}

pub fn points(points: &[(f32, f32)], transform: Affine2) -> Vec<Vec2> {
    let moved = points.iter().map(|&point| transform.transform_point2(point.into()));
    moved.collect()
}

/// An object's own shape, moved by `transform`. A point, or a shape of no size, has none.
pub fn drawn(object: &ObjectData, transform: Affine2) -> Vec<Shape> {
    let size = size(object);
    // A negative size reaches up or to the left.
    let (size, transform) = match size.min(Vec2::ZERO) {
        corner if corner == Vec2::ZERO => (size, transform),
        corner => (size.abs(), transform * Affine2::from_translation(corner)),
    };
    match &object.shape {
        ObjectShape::Polygon { points: p } if p.len() > 1 => {
            vec![Shape::Polygon(points(p, transform))]
        }
        ObjectShape::Polyline { points: p } => {
            let fence = |ends: &[Vec2]| Shape::Polygon(ends.to_vec());
            points(p, transform).windows(2).map(fence).collect()
        }
        _ if size == Vec2::ZERO => Vec::new(),
        _ if size.min_element() == 0.0 => vec![polygon([Vec2::ZERO, size], transform)],
        ObjectShape::Ellipse { .. } => vec![rounded(size, size / 2.0, transform)],
        ObjectShape::Capsule { .. } => vec![rounded(size, Vec2::splat(size.min_element() / 2.0), transform)],
        _ => vec![polygon(corners(Vec2::ZERO, size), transform)],
    }
}

fn polygon(points: impl IntoIterator<Item = Vec2>, transform: Affine2) -> Shape {
    let moved = points.into_iter().map(|point| transform.transform_point2(point));
    Shape::Polygon(moved.collect())
}

/// A box with corners of these radii.
fn rounded(size: Vec2, radii: Vec2, transform: Affine2) -> Shape {
    let across = transform.transform_vector2(Vec2::X * radii.x);
    let down = transform.transform_vector2(Vec2::Y * radii.y);
    let radius = across.length();
    let is_round = (across.perp() - down).length().min((across.perp() + down).length()) < radius / 100.0;
    if is_round && size == radii * 2.0 {
        let centre = transform.transform_point2(radii);
        return Shape::Circle { centre, radius };
    }
    let [top_left, top_right, bottom_right, bottom_left] = corners(radii, size - radii);
    let arcs = (0..).zip([bottom_right, bottom_left, top_left, top_right]);
    let arc = |(quarter, centre): (usize, Vec2)| {
        let degrees = move |step| (quarter * QUARTER_STEPS + step) as f32 * 90.0 / QUARTER_STEPS as f32;
        (0..=QUARTER_STEPS).map(move |step| centre + heading(degrees(step)) * radii)
    };
    let mut points: Vec<_> = arcs.flat_map(arc).collect();
    points.dedup();
    if points.first() == points.last() && points.len() > 2 {
        points.pop();
    }
    polygon(points, transform)
}

/// The shapes from the tile's collision editor, for a picture `natural` pixels large.
pub fn of_tile(tile: &Tile, natural: Vec2, picture: Affine2) -> Vec<Shape> {
    let mut from_pixels = picture;
    from_pixels.matrix2.x_axis /= natural.x;
    from_pixels.matrix2.y_axis /= natural.y;
    let shapes = tile.data(|data| {
        let objects = data.collision.as_ref()?.object_data().iter();
        let shown = objects.filter(|object| object.visible);
        Some(shown.flat_map(|object| drawn(object, from_pixels * placement(object))).collect())
    });
    shapes.unwrap_or_default()
}

/// The part of a picture that lies within `height` of its bottom edge.
pub fn bottom_row(picture: Affine2, height: f32) -> Shape {
    let quad = quad(picture);
    let top = around(quad).max.y - height;
    let mut kept = Vec::with_capacity(4);
    for (a, b) in sides(&quad) {
        if a.y >= top {
            kept.push(a);
        }
        if a.y.min(b.y) < top && top < a.y.max(b.y) {
            kept.push(Vec2::new(a.x + (b.x - a.x) * (top - a.y) / (b.y - a.y), top));
        }
    }
    Shape::Polygon(kept)
}

pub fn rectangle(min: Vec2, max: Vec2) -> Shape {
    Shape::Polygon(corners(min, max).to_vec())
}
