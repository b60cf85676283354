//! The parts of a map that a tank or a shell cannot get between, found on a grid of points.
//!
//! For tanks, a point is blocked only if none could stand anywhere nearer to it than to its
//! neighbours. So the grid may pass a gap that is slightly too narrow, but never refuses one that
//! is wide enough.

use super::{Effort, Exhausted, is_closed_gate};
use crate::level::geometry::{extent, grown, point_count, stretches};
use crate::level::{Bounds, Class, Level, Shape, TANK_RADIUS};
use glam::{IVec2, Vec2};
use std::collections::BTreeSet;
use std::f32::consts::FRAC_1_SQRT_2;

/// A grid has about this many points at the most, and at least 2 along a tile.
const POINTS: f32 = 1_000_000.0;

/// Points along a tile. A coarse grid is quicker, and lets a tank through gaps that are a little narrower.
pub const FINE: f32 = 32.0;
pub const COARSE: f32 = 8.0;

const BLOCKED: u32 = u32::MAX;
/// Until the flood gives it a region, a point is `OPEN`, or `UNDER_GATE` plus the gate's index.
const OPEN: u32 = u32::MAX - 1;
const UNDER_GATE: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub enum Mover {
    /// Of that `size`, on a grid of at most so many points along a tile.
    Tank {
        size: f32,
        detail: f32,
    },
    Shell,
}

/// Open ground, or the ground that one closed gate blocks.
pub struct Region {
    /// An index into the level's things.
    pub gate: Option<usize>,
    pub neighbours: BTreeSet<usize>,
    /// In points.
    pub area: usize,
}

pub struct Regions {
    pub all: Vec<Region>,
    origin: Vec2,
    step: f32,
    size: IVec2,
    /// `BLOCKED`, or an index into `all`.
    points: Vec<u32>,
    /// How near to a solid a point is blocked.
    clearance: f32,
    /// How near to a thing a point counts as touching it.
    touch: f32,
    effort: Effort,
}

impl Regions {
    /// Crates and barrels part nothing, as they can be shot away.
    pub fn new(level: &Level, mover: Mover) -> Result<Self, Exhausted> {
        let Bounds { min, max } = level.bounds;
        let finest = if let Mover::Tank { detail, .. } = mover { detail } else { COARSE };
        let tiles = (max - min) / level.tile.x;
        let along_tile = (POINTS / (tiles.x * tiles.y)).sqrt().clamp(2.0, finest) as u32 / 2 * 2;
        let step = level.tile.x / along_tile as f32;
        let size = ((max - min) / step).round().as_ivec2() + 1;
        let slack = step * FRAC_1_SQRT_2;
        let (clearance, touch) = match mover {
            Mover::Tank { size, .. } => {
                let clearance = (TANK_RADIUS * size * level.tile.x - slack).max(0.0);
                (clearance, clearance.max(slack))
            }
            // Any less, and a thin fence would slip between the points.
            Mover::Shell => (0.51 * step, 1.51 * step),
        };
        // Tall cells can make the grid huge, so its cost is counted before its memory is taken.
        let (mut effort, count) = (Effort::new(), (size.x as usize).saturating_mul(size.y as usize));
        effort.spend(count)?;
        let points = vec![BLOCKED; count];
        let mut regions = Self { all: Vec::new(), origin: min, step, size, points, clearance, touch, effort };
        regions.open(grown(level.bounds, -clearance));
        for (index, gate) in level.things.iter().enumerate().filter(|(_, thing)| is_closed_gate(&thing.class))
        {
            regions.label(&gate.shapes, UNDER_GATE + index as u32)?;
        }
        for thing in &level.things {
            if let (Class::Wall { .. } | Class::Base { .. }, _) | (Class::Water, Mover::Tank { .. }) =
                (&thing.class, mover)
            {
                regions.label(&thing.shapes, BLOCKED)?;
            }
        }
        regions.flood();
        if regions.all.iter().any(|region| region.gate.is_some()) {
            regions.find_neighbours();
        }
        Ok(regions)
    }

    /// The first and last of the points within `bounds`.
    fn span(&self, bounds: Bounds) -> (IVec2, IVec2) {
        let first = ((bounds.min - self.origin) / self.step).ceil().as_ivec2();
        let last = ((bounds.max - self.origin) / self.step).floor().as_ivec2();
        (first.max(IVec2::ZERO), last.min(self.size - 1))
    }

    fn open(&mut self, inside: Bounds) {
        let (first, last) = self.span(inside);
        if first.x > last.x {
            return;
        }
        for y in first.y..=last.y {
            let row = y as usize * self.size.x as usize;
            self.points[row + first.x as usize..=row + last.x as usize].fill(OPEN);
        }
    }

    /// Acts on each run of points within `margin` of the shapes, perhaps more than once.
    fn visit(
        &mut self,
        shapes: &[Shape],
        margin: f32,
        mut act: impl FnMut(&mut [u32]),
    ) -> Result<(), Exhausted> {
        for shape in shapes {
            let (first, last) = self.span(grown(extent(shape), margin));
            let Self { origin, step, size, points, effort, .. } = self;
            for y in first.y..=last.y {
                let (row, mut visited) = (&mut points[y as usize * size.x as usize..], 0);
                stretches(shape, margin, origin.y + y as f32 * *step, |left, right| {
                    let from = (((left - origin.x) / *step).ceil() as i32).max(first.x);
                    let to = (((right - origin.x) / *step).floor() as i32).min(last.x);
                    if from <= to {
                        act(&mut row[from as usize..=to as usize]);
                        visited += (to - from) as usize;
                    }
                });
                effort.spend(point_count(shape) + visited / 8)?;
            }
        }
        Ok(())
    }

    fn label(&mut self, shapes: &[Shape], label: u32) -> Result<(), Exhausted> {
        let unblocked = |point: &&mut u32| **point != BLOCKED;
        self.visit(shapes, self.clearance, |run| {
            run.iter_mut().filter(unblocked).for_each(|point| *point = label)
        })
    }

    /// Makes a region of each stretch of like ground, a run of a row at a time.
    fn flood(&mut self) {
        let (width, points) = (self.size.x as usize, &mut self.points);
        let mut pending = Vec::new();
        let mut next = 0;
        while let Some(skipped) =
            points[next..].iter().position(|point| (UNDER_GATE..BLOCKED).contains(point))
        {
            next += skipped;
            pending.push(next);
            let (ground, mut area) = (points[next], 0);
            while let Some(start) = pending.pop() {
                let (row, is_alike) = (start - start % width, |point: &&u32| **point == ground);
                let right = start + points[start..row + width].iter().take_while(is_alike).count();
                if right == start {
                    continue;
                }
                let left = start - points[row..start].iter().rev().take_while(is_alike).count();
                points[left..right].fill(self.all.len() as u32);
                area += right - left;
                let beside =
                    [left.checked_sub(width), Some(left + width).filter(|&below| below < points.len())];
                for mut at in beside.into_iter().flatten() {
                    for run in points[at..at + right - left].chunk_by(u32::eq) {
                        pending.extend((run[0] == ground).then_some(at));
                        at += run.len();
                    }
                }
            }
            let gate = (ground != OPEN).then(|| (ground - UNDER_GATE) as usize);
            self.all.push(Region { gate, area, neighbours: BTreeSet::new() });
        }
    }

    fn find_neighbours(&mut self) {
        let width = self.size.x as usize;
        let across = self.points.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let down = self.points.iter().zip(&self.points[width..]);
        for (&a, &b) in across.chain(down).filter(|&(&a, &b)| a != b && a != BLOCKED && b != BLOCKED) {
            self.all[a as usize].neighbours.insert(b as usize);
            self.all[b as usize].neighbours.insert(a as usize);
        }
    }

    /// The region of a tank that starts here, unless it has no room at all. One that leans on a
    /// wall is pushed clear of it.
    pub fn at(&self, position: Vec2) -> Option<usize> {
        let (first, last) =
            self.span(grown(Bounds { min: position, max: position }, self.clearance + 2.0 * self.step));
        let near = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let label = |point: IVec2| self.points[point.y as usize * self.size.x as usize + point.x as usize];
        let away = |point: &IVec2| (self.origin + point.as_vec2() * self.step).distance_squared(position);
        let nearest =
            near.filter(|&point| label(point) != BLOCKED).min_by(|a, b| away(a).total_cmp(&away(b)));
        nearest.map(|point| label(point) as usize)
    }

    /// The regions from which a zone or a solid thing is touched.
    pub fn touching(&mut self, shapes: &[Shape]) -> Result<BTreeSet<usize>, Exhausted> {
        let mut found = BTreeSet::new();
        self.visit(shapes, self.touch, |run| {
            let labels = run.chunk_by(u32::eq).map(|alike| alike[0]);
            found.extend(labels.filter(|&label| label != BLOCKED).map(|label| label as usize));
        })?;
        Ok(found)
    }
}
