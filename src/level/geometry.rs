//! Plane geometry for shapes. It gives the same bits on every platform, as the rules need.

use super::{Bounds, Shape};
use crate::order::Order;
use glam::{Affine2, Mat2, Vec2};

/// The box round some points. That of none is inside out, and adds nothing to a [`union`].
pub fn around(points: impl IntoIterator<Item = Vec2>) -> Bounds {
    let grow = |bounds, point| union(bounds, Bounds { min: point, max: point });
    points.into_iter().fold(NOWHERE, grow)
}

pub const NOWHERE: Bounds = Bounds { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

pub fn union(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }
}

pub fn grown(bounds: Bounds, margin: f32) -> Bounds {
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}

pub fn holds(bounds: Bounds, point: Vec2) -> bool {
    point.cmpge(bounds.min).all() && point.cmple(bounds.max).all()
}

pub fn corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// Where the corners of a picture land.
pub fn quad(transform: Affine2) -> [Vec2; 4] {
    corners(Vec2::ZERO, Vec2::ONE).map(|corner| transform.transform_point2(corner))
}

/// The unit vector so many degrees clockwise from east. Quarter turns are exact.
pub fn heading(degrees: f32) -> Vec2 {
    match degrees.rem_euclid(360.0) {
        0.0 => Vec2::X,
        90.0 => Vec2::Y,
        180.0 => Vec2::NEG_X,
        270.0 => Vec2::NEG_Y,
        degrees => {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            Vec2::new(cos, sin)
        }
    }
}

/// From an object's own coordinates to those of its layer.
pub fn turned_at(position: Vec2, degrees: f32) -> Affine2 {
    let east = heading(degrees);
    Affine2::from_mat2_translation(Mat2::from_cols(east, east.perp()), position)
}

pub fn extent(shape: &Shape) -> Bounds {
    match shape {
        Shape::Circle { centre, radius } => grown(around([*centre]), *radius),
        Shape::Polygon(points) => around(points.iter().copied()),
    }
}

pub fn extent_of_all(shapes: &[Shape]) -> Bounds {
    shapes.iter().map(extent).fold(NOWHERE, union)
}

pub fn point_count(shape: &Shape) -> usize {
    match shape {
        Shape::Circle { .. } => 1,
        Shape::Polygon(points) => points.len(),
    }
}

pub fn shift(shape: &mut Shape, offset: Vec2) {
    match shape {
        Shape::Circle { centre, .. } => *centre += offset,
        Shape::Polygon(points) => points.iter_mut().for_each(|point| *point += offset),
    }
}

/// Each side of a closed polygon.
pub fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let next = points.iter().skip(1).chain(points.first());
    points.iter().copied().zip(next.copied())
}

/// How far a point is from a shape: 0 inside it.
pub fn distance(shape: &Shape, point: Vec2) -> f32 {
    match shape {
        Shape::Circle { centre, radius } => (point.distance(*centre) - radius).max(0.0),
        Shape::Polygon(points) if encloses(points, point) => 0.0,
        Shape::Polygon(points) => {
            let squares = sides(points).map(|side| nearest_on(side, point).distance_squared(point));
            squares.fold(f32::INFINITY, f32::min).sqrt()
        }
    }
}

pub fn encloses(points: &[Vec2], point: Vec2) -> bool {
    points.len() > 2 && sides(points).filter(|side| is_due_east(*side, point)).count() % 2 == 1
}

/// Whether a line going east from `point` crosses this side.
pub fn is_due_east((a, b): (Vec2, Vec2), point: Vec2) -> bool {
    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

/// Gives `stretch` the left and right ends of each part of the level line at `y` that is within
/// `margin` of a shape. The parts may overlap.
pub fn stretches(shape: &Shape, margin: f32, y: f32, mut stretch: impl FnMut(f32, f32)) {
    let chord = |centre: Vec2, radius: f32| {
        let half_squared = radius * radius - (y - centre.y) * (y - centre.y);
        (half_squared >= 0.0).then(|| [-1.0, 1.0].map(|way| centre.x + way * half_squared.sqrt()))
    };
    let crossing =
        |a: Vec2, b: Vec2| ((a.y > y) != (b.y > y)).then(|| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
    let points = match shape {
        Shape::Circle { centre, radius } => {
            return chord(*centre, radius + margin)
                .into_iter()
                .for_each(|[left, right]| stretch(left, right));
        }
        Shape::Polygon(points) => points,
    };
    let mut crossings = Vec::new();
    for (a, b) in sides(points).filter(|(a, b)| a.y.min(b.y) - margin <= y && y <= a.y.max(b.y) + margin) {
        crossings.extend(crossing(a, b));
        let aside = (b - a).perp().normalize_or_zero() * margin;
        let flanks = [aside, -aside].into_iter().filter_map(|aside| crossing(a + aside, b + aside));
        let ends = [a, b].into_iter().filter_map(|end| chord(end, margin)).flatten().chain(flanks);
        let (left, right) = ends.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
        stretch(left, right);
    }
    crossings.order_by(f32::total_cmp);
    crossings.chunks_exact(2).for_each(|inside| stretch(inside[0], inside[1]));
}

fn nearest_on((a, b): (Vec2, Vec2), point: Vec2) -> Vec2 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    a + (b - a) * along.clamp(0.0, 1.0)
}
