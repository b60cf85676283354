//! Where a tank can drive, found by flooding a grid of points.
//!
//! A point is blocked only if no tank could stand anywhere nearer to it than to its neighbours. So
//! the grid may pass a gap that is slightly too narrow, but never refuses one that is wide enough.

use super::{Effort, Exhausted, is_lasting};
use crate::level::geometry::{distance, extent, grown, point_count};
use crate::level::{Bounds, Level, Shape, TANK_RADIUS};
use glam::{IVec2, Vec2};
use std::collections::VecDeque;
use std::f32::consts::FRAC_1_SQRT_2;

/// The grid has about this many points, but from 2 to 32 along a tile.
const POINTS: f32 = 1_000_000.0;

const OPEN: u8 = 0;
const BLOCKED: u8 = 0x80;

pub struct Reach {
    origin: Vec2,
    step: f32,
    size: IVec2,
    /// `OPEN`, `BLOCKED`, or the bit of the flooded region that the point is in.
    points: Vec<u8>,
    next_region: u8,
    /// A tank's radius, in steps.
    push: i32,
    /// How near to a solid a point is blocked, and how near to a zone it counts as in it.
    clearance: f32,
    effort: Effort,
}

impl Reach {
    pub fn new(level: &Level) -> Result<Self, Exhausted> {
        let Bounds { min, max } = level.bounds;
        let tiles = (max - min) / level.tile.x;
        let along_tile = (POINTS / (tiles.x * tiles.y)).sqrt().clamp(2.0, 32.0) as u32 / 2 * 2;
        let step = level.tile.x / along_tile as f32;
        let size = ((max - min) / step).round().as_ivec2().saturating_add(IVec2::ONE);
        let push = (TANK_RADIUS * along_tile as f32).ceil() as i32;
        let mut effort = Effort::new();
        let count = (size.x as usize).saturating_mul(size.y as usize);
        effort.spend(count)?;
        let clearance = TANK_RADIUS * level.tile.x - step * FRAC_1_SQRT_2;
        let mut reach = Self {
            origin: min,
            step,
            size,
            points: vec![OPEN; count],
            next_region: 1,
            push,
            clearance,
            effort,
        };
        reach.block_edge(grown(level.bounds, -clearance));
        for shape in level.things.iter().filter(|thing| is_lasting(thing)).flat_map(|thing| &thing.shapes) {
            reach.visit(shape, clearance, |point| point != BLOCKED, |point| *point = BLOCKED)?;
        }
        Ok(reach)
    }

    /// The farthest that any place is from its nearest point.
    fn slack(&self) -> f32 {
        self.step * FRAC_1_SQRT_2
    }

    fn index(&self, point: IVec2) -> Option<usize> {
        let inside = point.cmpge(IVec2::ZERO).all() && point.cmplt(self.size).all();
        inside.then(|| (point.y * self.size.x + point.x) as usize)
    }

    /// The first and last of the points within `bounds`.
    fn span(&self, bounds: Bounds) -> (IVec2, IVec2) {
        let first = ((bounds.min - self.origin) / self.step).ceil().as_ivec2();
        let last = ((bounds.max - self.origin) / self.step).floor().as_ivec2();
        (first.max(IVec2::ZERO), last.min(self.size - 1))
    }

    fn block_edge(&mut self, inside: Bounds) {
        let (first, last) = self.span(inside);
        for (y, row) in (0..).zip(self.points.chunks_mut(self.size.x as usize)) {
            row.fill(BLOCKED);
            if (first.y..=last.y).contains(&y) && first.x <= last.x {
                row[first.x as usize..=last.x as usize].fill(OPEN);
            }
        }
    }

    /// Acts on each point that `matters` and is within `margin` of the shape.
    fn visit(
        &mut self,
        shape: &Shape,
        margin: f32,
        matters: fn(u8) -> bool,
        mut act: impl FnMut(&mut u8),
    ) -> Result<(), Exhausted> {
        let (first, last) = self.span(grown(extent(shape), margin));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let point = &mut self.points[(y * self.size.x + x) as usize];
                self.effort.spend(if matters(*point) { 1 + point_count(shape) } else { 1 })?;
                let position = self.origin + IVec2::new(x, y).as_vec2() * self.step;
                if matters(*point) && distance(shape, position) <= margin {
                    act(point);
                }
            }
        }
        Ok(())
    }

    /// The bit of the region that a tank starting here can drive in, unless it has no room at all.
    pub fn flood(&mut self, start: Vec2) -> Option<u8> {
        let start = self.nearest_unblocked(start)?;
        let known = self.points[self.index(start)?];
        if known != OPEN {
            return Some(known);
        }
        let region = self.next_region;
        self.next_region <<= 1;
        let mut pending = VecDeque::from([start]);
        while let Some(point) = pending.pop_front() {
            for next in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| point + step)
            {
                if let Some(index) = self.index(next).filter(|&index| self.points[index] == OPEN) {
                    self.points[index] = region;
                    pending.push_back(next);
                }
            }
        }
        Some(region)
    }

    /// A tank that leans on a wall is pushed clear of it.
    fn nearest_unblocked(&self, position: Vec2) -> Option<IVec2> {
        let centre = ((position - self.origin) / self.step).round().as_ivec2();
        let offsets =
            (-self.push..=self.push).flat_map(|y| (-self.push..=self.push).map(move |x| IVec2::new(x, y)));
        let is_unblocked = |offset: &IVec2| {
            self.index(centre.saturating_add(*offset)).is_some_and(|index| self.points[index] != BLOCKED)
        };
        Some(centre + offsets.filter(is_unblocked).min_by_key(|offset| offset.length_squared())?)
    }

    /// The bits of the flooded regions that reach into a zone.
    pub fn regions_in(&mut self, zone: &[Shape]) -> Result<u8, Exhausted> {
        let mut regions = 0;
        for shape in zone {
            self.visit(
                shape,
                self.clearance.max(self.slack()),
                |point| point != OPEN && point != BLOCKED,
                |point| regions |= *point,
            )?;
        }
        Ok(regions)
    }
}
