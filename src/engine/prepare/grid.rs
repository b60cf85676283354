//! The cells of the kept ground: how they lie on the world, on the screen and in its texture.
//!
//! There is one cell more than the screen needs each way. The texture wraps round, so a cell keeps
//! its place in it while the camera pans. All lengths here are pixels.

use crate::engine::{Camera, Rect};
use glam::{IVec2, UVec2, Vec2, Vec4, uvec2, vec4};

/// The grid has at most this many cells each way, so that a row of it is the bits of one number.
const MOST_CELLS: u32 = u64::BITS;
const SMALLEST_CELL: u32 = 16;
/// By how much the camera may miss a whole number of pixels, and still count as in step.
const STEP_TOLERANCE: f32 = 1.0 / 32.0;
/// Farther than this from the world's origin, an `f32` cannot place a quad that exactly.
const FARTHEST_CAMERA: f32 = (1 << 18) as f32;
/// A quad that reaches no farther than this into a cell covers the middle of none of its pixels.
const HARMLESS_OVERLAP: f32 = 0.25;

/// A box of cells on the screen. It includes all four of its edges.
#[derive(Clone, Copy)]
pub struct Span {
    left: u8,
    top: u8,
    right: u8,
    bottom: u8,
}

impl Span {
    fn new(first: UVec2, last: UVec2) -> Self {
        Self { left: first.x as u8, top: first.y as u8, right: last.x as u8, bottom: last.y as u8 }
    }

    fn first(self) -> UVec2 {
        uvec2(self.left.into(), self.top.into())
    }

    fn size(self) -> UVec2 {
        uvec2(self.right.into(), self.bottom.into()) + 1 - self.first()
    }

    pub fn overlaps(self, other: Self) -> bool {
        // One test is quicker than four.
        let gap = |end: u8, start: u8| i32::from(end) - i32::from(start);
        (gap(self.right, other.left)
            | gap(other.right, self.left)
            | gap(self.bottom, other.top)
            | gap(other.bottom, self.top))
            >= 0
    }

    fn rows(self) -> std::ops::Range<usize> {
        usize::from(self.top)..usize::from(self.bottom) + 1
    }

    /// A bit for each of its columns.
    fn columns(self) -> u64 {
        (u64::MAX << self.left) & (u64::MAX >> (MOST_CELLS - 1 - u32::from(self.right)))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Grid {
    cell: UVec2,
    count: UVec2,
    pub zoom: f32,
    /// The fraction of a pixel by which the screen's pixels are offset from the world's origin.
    phase: Vec2,
    /// The top left cell on the screen, counted from the world's origin.
    first: IVec2,
    /// How far the screen's corner is into that cell.
    inset: UVec2,
}

impl Grid {
    /// The grid for the next frame. There is none for a camera that is turned, or very far out.
    pub fn next(&self, camera: &Camera) -> Option<Self> {
        let corner = camera.centre * camera.zoom - camera.size.as_vec2() / 2.0;
        if camera.rotation != 0.0 || camera.zoom <= 0.0 || !corner.abs_diff_eq(Vec2::ZERO, FARTHEST_CAMERA) {
            return None;
        }
        let in_step = (corner - self.phase).abs_diff_eq((corner - self.phase).round(), STEP_TOLERANCE);
        let phase = if in_step { self.phase } else { corner - corner.round() };
        let scroll = (corner - phase).round().as_ivec2();
        // A software renderer works in blocks of 4 pixels.
        let side = |pixels: u32| pixels.div_ceil(MOST_CELLS - 1).next_multiple_of(4).max(SMALLEST_CELL);
        let cell = uvec2(side(camera.size.x), side(camera.size.y));
        Some(Self {
            cell,
            count: (camera.size + cell - 1) / cell + 1,
            zoom: camera.zoom,
            phase,
            first: scroll.div_euclid(cell.as_ivec2()),
            inset: scroll.rem_euclid(cell.as_ivec2()).as_uvec2(),
        })
    }

    /// How many cells the screen has moved since `last`, if the two grids have the same cells.
    pub fn scroll_from(&self, last: &Self) -> Option<IVec2> {
        let layout = |grid: &Self| (grid.cell, grid.count, grid.zoom, grid.phase);
        (layout(self) == layout(last)).then_some(self.first - last.first)
    }

    /// The size of the texture.
    pub fn size(&self) -> UVec2 {
        self.cell * self.count
    }

    pub fn cell_count(&self) -> u32 {
        self.count.element_product()
    }

    pub fn whole(&self) -> Span {
        Span::new(UVec2::ZERO, self.count - 1)
    }

    /// The pixel of the texture that is at the top left of the screen.
    pub fn screen_corner(&self) -> UVec2 {
        self.place_of(UVec2::ZERO) * self.cell + self.inset
    }

    /// Where a cell of the screen is in the texture, in cells.
    fn place_of(&self, cell: UVec2) -> UVec2 {
        (self.first + cell.as_ivec2()).rem_euclid(self.count.as_ivec2()).as_uvec2()
    }

    /// Where a span starts, measured from the world's origin.
    pub fn corner_of(&self, span: Span) -> Vec2 {
        ((self.first + span.first().as_ivec2()) * self.cell.as_ivec2()).as_vec2() + self.phase
    }

    /// Where a span is in the texture. It must not cross the texture's edge.
    pub fn in_texture(&self, span: Span) -> Rect {
        let min = self.place_of(span.first()) * self.cell;
        Rect { min: min.as_vec2(), max: (min + span.size() * self.cell).as_vec2() }
    }

    /// A function that gives the cells which a box in the world touches, or the nearest ones.
    pub fn span_finder(&self) -> impl Fn(Rect) -> Span + use<> {
        // Adding this to a small number leaves it, rounded, in the low bits. A cast is far slower.
        const ROUNDER: f32 = (1 << 23) as f32;
        let twice = |pair: Vec2| Vec4::from((pair, pair));
        let inwards = vec4(1.0, 1.0, -1.0, -1.0) * HARMLESS_OVERLAP;
        let (zoom, corner) = (self.zoom, twice(self.corner_of(self.whole())) - inwards);
        let (per_pixel, last) = (twice(self.cell.as_vec2().recip()), twice((self.count - 1).as_vec2()));
        move |area| {
            let cells = (Vec4::from((area.min, area.max)) * zoom - corner) * per_pixel;
            let cells = (cells - 0.5).max(Vec4::ZERO).min(last) + ROUNDER;
            let [left, top, right, bottom] = cells.to_array().map(|cell| cell.to_bits() % MOST_CELLS);
            Span::new(uvec2(left, top), uvec2(right.max(left), bottom.max(top)))
        }
    }
}

/// Some of the cells on the screen: a number for each row, with a bit for each column.
#[derive(Clone, Copy)]
pub struct Cells([u64; MOST_CELLS as usize]);

impl Default for Cells {
    fn default() -> Self {
        Self([0; MOST_CELLS as usize])
    }
}

impl Cells {
    pub fn of(span: Span) -> Self {
        let mut cells = Self::default();
        cells.add(span);
        cells
    }

    pub fn add(&mut self, span: Span) {
        self.0[span.rows()].iter_mut().for_each(|row| *row |= span.columns());
    }

    #[inline]
    pub fn touches(&self, span: Span) -> bool {
        self.0[span.rows()].iter().fold(0, |all, row| all | row) & span.columns() != 0
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    /// The same cells, after the screen has moved by `scroll` cells. Some may be beyond its edge.
    pub fn scrolled(&self, scroll: IVec2) -> Self {
        let shift = scroll.x.unsigned_abs();
        Self(std::array::from_fn(|y| {
            let row = self.0.get(y.wrapping_add_signed(scroll.y as isize)).copied().unwrap_or(0);
            if scroll.x > 0 { row.unbounded_shr(shift) } else { row.unbounded_shl(shift) }
        }))
    }

    /// Gathers the cells into boxes, none of which crosses the edge of the grid's texture.
    pub fn for_each_box(mut self, grid: &Grid, mut put: impl FnMut(Span)) {
        let (rows, count, wrap) = (&mut self.0, grid.count, grid.count - grid.place_of(UVec2::ZERO));
        for top in 0..count.y {
            while rows[top as usize] != 0 {
                let left = rows[top as usize].trailing_zeros();
                let end = uvec2(
                    if left < wrap.x { wrap.x } else { count.x },
                    if top < wrap.y { wrap.y } else { count.y },
                );
                let right = end.x.min(left + (rows[top as usize] >> left).trailing_ones());
                let mut span = Span::new(uvec2(left, top), uvec2(right - 1, top));
                let columns = span.columns();
                span.bottom +=
                    (top + 1..end.y).take_while(|y| rows[*y as usize] & columns == columns).count() as u8;
                rows[span.rows()].iter_mut().for_each(|row| *row &= !columns);
                put(span);
            }
        }
    }
}
