//! The geometry of one collision shape: how far away it is, and where a moving disc meets it.

mod polygon;

use crate::level::{Bounds, Shape};
use glam::Vec2;
use polygon::Polygon;

/// Tiles: more than rounding, even on the largest map.
const HAIR: f32 = 0.001;

impl Bounds {
    /// The nearest side, seen from inside, with its outward normal.
    pub(super) fn nearest_side(self, point: Vec2) -> Gap {
        let (low, high) = (self.min - point, point - self.max);
        let sides = [(low.x, -Vec2::X), (high.x, Vec2::X), (low.y, -Vec2::Y), (high.y, Vec2::Y)];
        let nearest = sides.into_iter().reduce(|a, b| if b.0 > a.0 { b } else { a });
        let (distance, normal) = nearest.expect("a rectangle has sides");
        Gap { distance, normal }
    }

    /// Where the ray's line enters and leaves. It misses if it leaves first.
    pub(super) fn crossing(self, ray: Ray) -> (Gap, Gap) {
        let mut entry = Gap { distance: f32::NEG_INFINITY, normal: -ray.direction };
        let mut exit = Gap { distance: f32::INFINITY, normal: -ray.direction };
        for (axis, unit) in Vec2::AXES.into_iter().enumerate() {
            let (low, high) = (self.min[axis] - ray.from[axis], self.max[axis] - ray.from[axis]);
            let pace = ray.direction[axis];
            if pace.abs() < 1e-9 {
                if low > 0.0 || high < 0.0 {
                    exit.distance = f32::NEG_INFINITY;
                }
                continue;
            }
            let (near, far, normal) = if pace > 0.0 { (low, high, -unit) } else { (high, low, unit) };
            if near / pace > entry.distance {
                entry = Gap { distance: near / pace, normal };
            }
            if far / pace < exit.distance {
                exit = Gap { distance: far / pace, normal };
            }
        }
        (entry, exit)
    }
}

/// The way to a surface: how far, and the unit normal that points out of it.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub distance: f32,
    pub normal: Vec2,
}

/// A disc of `radius` that moves `length` along the unit vector `direction`.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Vec2,
    pub direction: Vec2,
    pub length: f32,
    pub radius: f32,
}

impl Ray {
    pub fn between(from: Vec2, to: Vec2, radius: f32) -> Self {
        let direction = (to - from).try_normalize().unwrap_or(Vec2::X);
        Self { from, direction, length: from.distance(to), radius }
    }

    pub fn at(self, distance: f32) -> Vec2 {
        self.from + self.direction * distance
    }
}

#[derive(Clone, Debug)]
pub enum Collider {
    Rect(Bounds),
    Disc { centre: Vec2, radius: f32 },
    Polygon(Box<Polygon>),
}

impl Collider {
    /// `tile` is the number of map pixels in a tile. `None` for a shape with no extent to speak of.
    pub fn new(shape: &Shape, tile: f32) -> Option<Self> {
        let collider = match shape {
            Shape::Circle { centre, radius } => {
                Self::Disc { centre: *centre / tile, radius: radius.abs() / tile }
            }
            Shape::Polygon(points) if points.is_empty() => return None,
            Shape::Polygon(points) => match upright_rectangle(points) {
                Some(rect) => Self::Rect(Bounds { min: rect.min / tile, max: rect.max / tile }),
                None => Self::Polygon(Polygon::new(points.iter().map(|point| *point / tile)).into()),
            },
        };
        let bounds = collider.bounds();
        (bounds.min.is_finite() && bounds.max.is_finite()).then_some(collider)
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rect(rect) => *rect,
            Self::Disc { centre, radius } => Bounds::around(*centre, *radius),
            Self::Polygon(polygon) => polygon.bounds(),
        }
    }

    /// The distance is negative inside.
    pub fn gap(&self, point: Vec2) -> Gap {
        match self {
            Self::Rect(rect) => match rect.clamp(point) {
                nearest if nearest == point => rect.nearest_side(point),
                nearest => gap_from(nearest, point, 0.0),
            },
            Self::Disc { centre, radius } => gap_from(*centre, point, *radius),
            Self::Polygon(polygon) => polygon.gap(point),
        }
    }

    /// Where the ray first meets the outline while moving into it.
    pub fn cast(&self, ray: Ray) -> Option<Gap> {
        let hit = match self {
            Self::Rect(rect) => cast_at_rect(*rect, ray),
            Self::Disc { centre, radius } => cast_at_disc(*centre, *radius, ray),
            Self::Polygon(polygon) => polygon.cast(ray),
        };
        hit.filter(|hit| hit.distance <= ray.length)
    }
}

fn bounds_of(points: &[Vec2]) -> Bounds {
    let dots = points.iter().map(|point| Bounds::around(*point, 0.0));
    dots.reduce(Bounds::union).expect("a collider has points")
}

fn upright_rectangle(points: &[Vec2]) -> Option<Bounds> {
    let &[a, b, c, d] = points else { return None };
    let across_first = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
    let down_first = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
    (across_first || down_first).then(|| bounds_of(points))
}

fn gap_from(nearest: Vec2, point: Vec2, radius: f32) -> Gap {
    let distance = nearest.distance(point);
    let normal = if distance > 1e-9 { (point - nearest) / distance } else { Vec2::Y };
    Gap { distance: distance - radius, normal }
}

/// The corners stay square, so a shell leaves a block at the angle that the player expects.
fn cast_at_rect(rect: Bounds, ray: Ray) -> Option<Gap> {
    let grown = rect.grown(ray.radius);
    let (entry, exit) = grown.crossing(ray);
    if entry.distance > exit.distance || exit.distance <= 0.0 {
        return None;
    }
    if entry.distance >= 0.0 {
        // A dead hit on a corner counts a hair late. At a seam between two tiles, the neighbour's
        // face then comes first, and not the side that is buried in it.
        let point = ray.at(entry.distance);
        let from_sides = (point - grown.min).abs().min((point - grown.max).abs());
        let lag = if from_sides.max_element() < HAIR { HAIR } else { 0.0 };
        return Some(Gap { distance: entry.distance + lag, ..entry });
    }
    let normal = grown.nearest_side(ray.from).normal;
    (normal.dot(ray.direction) < 0.0).then_some(Gap { distance: 0.0, normal })
}

fn cast_at_disc(centre: Vec2, radius: f32, ray: Ray) -> Option<Gap> {
    let (offset, reach) = (centre - ray.from, radius + ray.radius);
    let (along, aside) = (offset.dot(ray.direction), offset.perp_dot(ray.direction));
    if along <= 0.0 || aside.abs() >= reach {
        return None;
    }
    let distance = (along - (reach * reach - aside * aside).sqrt()).max(0.0);
    Some(Gap { distance, ..gap_from(centre, ray.at(distance), 0.0) })
}

fn cast_at_edge(a: Vec2, b: Vec2, ray: Ray) -> Option<Gap> {
    let side = (b - a).perp().try_normalize()?;
    let normal = if side.dot(ray.from - a) < 0.0 { -side } else { side };
    let closing = -normal.dot(ray.direction);
    if closing <= 1e-9 {
        return None;
    }
    let distance = ((normal.dot(ray.from - a) - ray.radius) / closing).max(0.0);
    let along = (ray.at(distance) - a).dot(b - a);
    (0.0..=a.distance_squared(b)).contains(&along).then_some(Gap { distance, normal })
}
