//! From footprints to the edges that cast shadows. Footprints that touch become one: where two
//! share an edge it is left out, and edges in a line are joined.

use crate::engine::light::Footprints;
use glam::Vec2;

/// Edges whose directions differ by less than one part in this many may be joined.
const DIRECTIONS: f32 = 1024.0;

/// It runs clockwise round its footprint.
pub type Edge = [Vec2; 2];

/// Where an edge starts or stops, on the line that it shares with others.
struct End {
    line: (i16, i16, i32),
    along: f32,
    /// How the count of edges that run along the line, less those that run against it, changes here.
    change: i32,
    point: Vec2,
}

#[derive(Default)]
pub struct Occluders {
    pub edges: Vec<Edge>,
    ends: Vec<End>,
    /// What `edges` was made from. Walls seldom change from one frame to the next.
    footprints: Footprints,
    grain: f32,
}

impl Occluders {
    /// Corners snap to a grid of `grain`, so that those which all but meet do.
    pub fn join(&mut self, footprints: &Footprints, origin: Vec2, grain: f32) {
        if self.grain == grain && self.footprints == *footprints {
            return;
        }
        self.footprints.copy_from(footprints);
        self.grain = grain;
        self.edges.clear();
        self.ends.clear();
        let snapped = |corner: &Vec2| ((*corner - origin) / grain).round();
        for corners in footprints.iter() {
            let points = corners.iter().map(snapped);
            let sides = points.clone().zip(points.cycle().skip(1));
            let first = corners.first().map_or(Vec2::ZERO, snapped);
            let area: f32 = sides.clone().map(|(from, to)| (from - first).perp_dot(to - first)).sum();
            for (from, to) in sides.filter(|(from, to)| from != to && area.is_finite()) {
                match area {
                    // The two sides of a fence would cancel.
                    0.0 => self.edges.push([from, to]),
                    ..0.0 => self.add(to, from),
                    _ => self.add(from, to),
                }
            }
        }
        self.ends.sort_unstable_by(|a, b| a.line.cmp(&b.line).then(a.along.total_cmp(&b.along)));
        let (mut count, mut start) = (0i32, Vec2::ZERO);
        for ends in self.ends.chunk_by(|a, b| (a.line, a.along) == (b.line, b.along)) {
            let (before, point) = (count.signum(), ends[0].point);
            count += ends.iter().map(|end| end.change).sum::<i32>();
            if count.signum() != before {
                if before != 0 {
                    self.edges.push(if before > 0 { [start, point] } else { [point, start] });
                }
                start = point;
            }
        }
        self.edges.iter_mut().flatten().for_each(|point| *point = origin + *point * grain);
    }

    fn add(&mut self, from: Vec2, to: Vec2) {
        let direction = ((to - from).normalize() * DIRECTIONS).round();
        let forwards = (direction.y, direction.x) > (0.0, 0.0);
        let direction = if forwards { direction } else { -direction };
        let offset = (direction / DIRECTIONS).perp_dot((from + to) / 2.0).round();
        let line = (direction.x as i16, direction.y as i16, offset as i32);
        // Adding zero makes a negative zero positive, for the sort.
        let end = |point: Vec2, change| End { line, along: direction.dot(point) + 0.0, change, point };
        self.ends.extend([end(from, 1), end(to, -1)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    fn joined(footprints: &[&[Vec2]]) -> Vec<Edge> {
        let (mut all, mut occluders) = (Footprints::default(), Occluders::default());
        footprints.iter().for_each(|corners| all.push(corners));
        occluders.join(&all, Vec2::ZERO, 0.25);
        occluders.edges
    }

    fn square(x: f32, y: f32) -> [Vec2; 4] {
        [vec2(x, y), vec2(x + 8.0, y), vec2(x + 8.0, y + 8.0), vec2(x, y + 8.0)]
    }

    #[test]
    fn a_run_of_tiles_in_either_winding_has_four_edges() {
        let mut backwards = square(0.01, 8.0);
        backwards.reverse();
        let edges = joined(&[&square(0.0, 0.0), &backwards, &square(0.0, 16.0)]);
        assert_eq!(edges.len(), 4);
        assert!(edges.contains(&[vec2(8.0, 0.0), vec2(8.0, 24.0)]), "{edges:?}");
        assert!(edges.contains(&[vec2(0.0, 24.0), vec2(0.0, 0.0)]), "{edges:?}");
    }

    #[test]
    fn a_fence_keeps_both_sides_and_nonsense_has_none() {
        assert_eq!(joined(&[&[Vec2::ZERO, Vec2::ONE]]).len(), 2);
        assert_eq!(joined(&[&[], &[Vec2::ONE], &[Vec2::ZERO, Vec2::NAN, Vec2::ONE]]).len(), 0);
    }
}
