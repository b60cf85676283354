//! A polygon with a tree of boxes round its sides, so that one of many points costs little more than one
//! of few. The answers are exactly those of testing every side in order, which old replays rely on.

use super::{Gap, Ray, bounds_of, cast_at_disc, cast_at_edge, gap_from};
use crate::level::{Bounds, is_due_east};
use crate::sim::math::nearest_on_segment;
use glam::Vec2;
use std::ops::Range;

/// So many sides or fewer are simply all tested.
const FEW: usize = 16;

#[derive(Clone, Debug)]
pub struct Polygon {
    /// The first comes again at the end. Side `n` goes from point `n` to the next.
    points: Vec<Vec2>,
    all: Stretch,
    /// More than any rounding error, added round each box.
    margin: f32,
}

/// Some sides in a row.
#[derive(Clone, Debug)]
struct Stretch {
    sides: Range<usize>,
    bounds: Bounds,
    halves: Option<Box<[Stretch; 2]>>,
}

impl Stretch {
    fn new(points: &[Vec2], sides: Range<usize>) -> Self {
        if sides.len() <= FEW {
            return Self { bounds: bounds_of(&points[sides.start..=sides.end]), sides, halves: None };
        }
        let middle = sides.start + sides.len() / 2;
        let halves = [sides.start..middle, middle..sides.end].map(|half| Self::new(points, half));
        Self { sides, bounds: halves[0].bounds.union(halves[1].bounds), halves: Some(halves.into()) }
    }
}

impl Polygon {
    pub fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let mut points: Vec<_> = points.collect();
        points.push(points[0]);
        let all = Stretch::new(&points, 0..points.len() - 1);
        let farthest = all.bounds.min.abs().max(all.bounds.max.abs()).max_element();
        Self { points, all, margin: 0.01 + 16.0 * f32::EPSILON * farthest }
    }

    pub fn bounds(&self) -> Bounds {
        self.all.bounds
    }

    /// Visits in order the sides of `stretch`, but for those in a box that does not matter.
    fn visit(&self, stretch: &Stretch, matters: &impl Fn(Bounds) -> bool, side: &mut impl FnMut(Vec2, Vec2)) {
        let Some(halves) = &stretch.halves else {
            return stretch.sides.clone().for_each(|index| side(self.points[index], self.points[index + 1]));
        };
        for half in halves.iter().filter(|half| matters(half.bounds.grown(self.margin))) {
            self.visit(half, matters, side);
        }
    }

    /// The distance is negative inside.
    pub fn gap(&self, point: Vec2) -> Gap {
        let away = |bounds: Bounds| bounds.clamp(point).distance(point);
        // The nearest side is no farther off than any one point, so find a point that is near.
        let mut near = &self.all;
        while let Some([first, second]) = near.halves.as_deref() {
            near = if away(second.bounds) < away(first.bounds) { second } else { first };
        }
        let reach = 1.0001 * self.points[near.sides.start].distance(point);

        let mut nearest = (f32::INFINITY, self.points[0]);
        self.visit(&self.all, &|bounds| away(bounds) <= reach, &mut |a, b| {
            let on_side = nearest_on_segment(point, a, b);
            if on_side.distance_squared(point) < nearest.0 {
                nearest = (on_side.distance_squared(point), on_side);
            }
        });
        let gap = gap_from(nearest.1, point, 0.0);
        if self.encloses(point) { Gap { distance: -gap.distance, normal: -gap.normal } } else { gap }
    }

    fn encloses(&self, point: Vec2) -> bool {
        let is_level_with = |bounds: Bounds| (bounds.min.y..=bounds.max.y).contains(&point.y);
        let mut is_inside = false;
        self.visit(&self.all, &is_level_with, &mut |a, b| is_inside ^= is_due_east((a, b), point));
        is_inside && self.all.sides.len() > 2
    }

    /// The first hit. It may be beyond the ray's length.
    pub fn cast(&self, ray: Ray) -> Option<Gap> {
        let is_crossed = |bounds: Bounds| {
            let (entry, exit) = bounds.grown(ray.radius).crossing(ray);
            entry.distance.max(0.0) <= exit.distance.min(ray.length.max(0.0))
        };
        let mut first: Option<Gap> = None;
        self.visit(&self.all, &is_crossed, &mut |a, b| {
            for hit in [cast_at_edge(a, b, ray), cast_at_disc(a, 0.0, ray)].into_iter().flatten() {
                if first.is_none_or(|first| hit.distance < first.distance) {
                    first = Some(hit);
                }
            }
        });
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_gives_the_same_bits_as_testing_every_side() {
        let (mut dice, mut hits) = (fastrand::Rng::with_seed(1), 0);
        for (count, centre, roughness) in
            [(17, 0.0, 4.0), (300, 9.0, 4.0), (3000, 1000.0, 0.1), (3000, 9.0, 0.0)]
        {
            let heading = |turns: f32| Vec2::from_angle(turns * std::f32::consts::TAU);
            let corner =
                |index| centre + heading(index as f32 / count as f32) * (5.0 - roughness * dice.f32());
            let tree = Polygon::new((0..count).map(corner));
            let flat = Polygon { all: Stretch { halves: None, ..tree.all.clone() }, ..tree.clone() };
            for _ in 0..300 {
                let from = centre + heading(dice.f32()) * 7.0 * dice.f32();
                let ray = Ray { from, direction: heading(dice.f32()), length: 9.0 * dice.f32(), radius: 0.1 };
                let [by_tree, by_all] = [&tree, &flat].map(|polygon| {
                    (polygon.gap(from), polygon.cast(ray).filter(|hit| hit.distance <= ray.length))
                });
                assert_eq!(format!("{by_tree:?}"), format!("{by_all:?}"));
                hits += usize::from(by_all.1.is_some());
            }
        }
        assert!(hits > 300);
    }
}
