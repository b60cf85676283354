//! Which fixed shapes lie in which part of the map.

use super::collider::Ray;
use crate::level::Bounds;
use glam::{IVec2, Vec2};

/// Cells grow until the lists fit in this many entries, whatever is piled on the map.
const MOST_ENTRIES: u64 = 12_000_000;

pub struct Grid {
    origin: Vec2,
    cell: f32,
    size: IVec2,
    /// Cell `n` lists `entries[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Grid {
    /// Lists each of `areas`, by its index, in the cells that it touches.
    pub fn new(map: Bounds, areas: impl Iterator<Item = Bounds> + Clone) -> Self {
        let mut grid = Self::empty(map, 1.0);
        while grid.size != IVec2::ONE && grid.entries_needed(areas.clone()) > MOST_ENTRIES {
            grid = Self::empty(map, grid.cell * 2.0);
        }
        let mut starts = vec![0; (grid.size.x * grid.size.y) as usize + 1];
        for cell in areas.clone().flat_map(|area| grid.cells(area)) {
            starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![0; total as usize];
        for (index, area) in (0..).zip(areas) {
            for cell in grid.cells(area) {
                starts[cell] -= 1;
                entries[starts[cell] as usize] = index;
            }
        }
        Self { starts, entries, ..grid }
    }

    fn empty(map: Bounds, cell: f32) -> Self {
        // Half a tile off, so that a tile with a margin round it touches four cells and not nine.
        let origin = map.min - 0.5;
        let size = ((map.max - origin) / cell).as_ivec2().saturating_add(IVec2::ONE);
        Self { origin, cell, size, starts: Vec::new(), entries: Vec::new() }
    }

    fn entries_needed(&self, areas: impl Iterator<Item = Bounds>) -> u64 {
        let count = |span: IVec2| span.x as u64 * span.y as u64;
        let listed: u64 = areas.map(|area| count(self.locate(area.max) - self.locate(area.min) + 1)).sum();
        listed + count(self.size)
    }

    fn locate(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn cells(&self, area: Bounds) -> impl Iterator<Item = usize> + use<> {
        let (low, high, width) = (self.locate(area.min), self.locate(area.max), self.size.x);
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| (y * width + x) as usize))
    }

    /// What the cells of row `y` list, from column `left` to `right`.
    fn listed(&self, y: i32, left: i32, right: i32) -> &[u32] {
        let start_of = |x| self.starts[(y * self.size.x + x) as usize] as usize;
        &self.entries[start_of(left)..start_of(right + 1)]
    }

    /// What may touch `area`, with repeats.
    pub fn within(&self, area: Bounds) -> impl Iterator<Item = u32> {
        let (low, high) = (self.locate(area.min), self.locate(area.max));
        (low.y..high.y + 1).flat_map(move |y| self.listed(y, low.x, high.x)).copied()
    }

    /// The cells under the ray, in order: how far along it each begins, and what it lists.
    pub fn along(&self, ray: Ray) -> impl Iterator<Item = (f32, &[u32])> {
        let mut cell = self.locate(ray.from);
        let forwards = ray.direction.cmpgt(Vec2::ZERO);
        let step = IVec2::select(forwards, IVec2::ONE, IVec2::NEG_ONE);
        let border = self.origin + (cell + step.max(IVec2::ZERO)).as_vec2() * self.cell;
        let pace = ray.direction.abs().max(Vec2::splat(1e-12));
        let mut next = (border - ray.from).abs().max(Vec2::splat(1e-6)) / pace;
        let (stride, mut entered) = (self.cell / pace, 0.0);
        std::iter::from_fn(move || {
            if entered > ray.length || cell.min_element() < 0 || cell.cmpge(self.size).any() {
                return None;
            }
            let here = (entered, self.listed(cell.y, cell.x, cell.x));
            let axis = usize::from(next.y < next.x);
            entered = next[axis];
            next[axis] += stride[axis];
            cell[axis] += step[axis];
            Some(here)
        })
    }
}
