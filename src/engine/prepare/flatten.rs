//! The `flatten` pass, which makes one shape of a thing's parts, and the order in which
//! overlapping shapes are drawn.
//!
//! Shadows, reflections, silhouettes and outlines paint each pixel once, so the first part to reach
//! a pixel would keep it from the others, however faint its edge. Instead the parts are first
//! blended into a cell of a sheet, pixel for pixel as they lie on screen, and the effect draws that.

use crate::engine::batch::{ANY_PAGE, Batch, Facing, Quad, Sampling, hash};
use crate::engine::region::Region;
use crate::engine::{Camera, Color, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, UVec2, Vec2, uvec2};

/// Room on the sheet for a thing as wide as the screen, with its outline.
const SPARE_WIDTH: u32 = 256;
const MOST_HEIGHT: u32 = 8192;

/// An instance of `shaders/sprite.vert` with `IN_CELL`, in the pixels of the texture that it is drawn into.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CellQuad {
    quad: Quad,
    cell: [Vec2; 2],
    /// 1 draws the art in greys, before it is tinted. 0 leaves its colours.
    keeps_lines: f32,
}

impl CellQuad {
    /// The part of `quad` that is inside `cell`.
    pub fn new(quad: Quad, cell: Rect) -> Self {
        Self { quad, cell: [cell.min, cell.max], keeps_lines: 0.0 }
    }
}

#[derive(Default)]
pub struct Shapes {
    to_screen: Affine2,
    to_world: Affine2,
    screen: Vec2,
    /// The most that the sheet may measure.
    room: UVec2,
    pub used: UVec2,
    /// Where the next cell goes, on the lowest shelf.
    cursor: UVec2,
    pub waiting: Vec<Quad>,
    /// The top and left of each cell, in order, and a hash of its parts and of what the screen cuts off them.
    contents: Vec<([u16; 2], u64)>,
}

impl Shapes {
    pub fn begin(&mut self, camera: &Camera, largest_texture: u32) {
        self.to_screen = camera.to_screen();
        (self.to_world, self.screen) = (self.to_screen.inverse(), camera.size.as_vec2());
        self.room = uvec2(camera.size.x + SPARE_WIDTH, MOST_HEIGHT).min(UVec2::splat(largest_texture));
        (self.used, self.cursor) = (UVec2::ZERO, UVec2::ZERO);
        self.contents.clear();
    }

    /// One quad that shows `parts` blended back to front, to `margin` pixels beyond the screen.
    /// Returns `None` for a lone part, which needs no flattening, and when the sheet is full.
    pub fn flatten(
        &mut self,
        parts: impl ExactSizeIterator<Item = Quad> + Clone,
        margin: f32,
        sheet: &mut Batch,
    ) -> Option<Quad> {
        if parts.len() < 2 { None } else { self.draw_cell(parts, margin, None, sheet) }
    }

    /// The same for an X-ray with a rim so many pixels wide. Even a lone part needs a cell.
    pub fn flatten_x_ray(
        &mut self,
        parts: impl Iterator<Item = Quad> + Clone,
        rim: f32,
        sheet: &mut Batch,
    ) -> Option<Quad> {
        // The rim reads the sheet that far from each pixel, and must not find a neighbour there.
        let reach = rim.ceil();
        let shape = self.draw_cell(parts, reach + 1.0, Some(reach as u32), sheet)?;
        Some(Quad { sampling: Sampling::XRay as u8, ..shape })
    }

    fn draw_cell(
        &mut self,
        parts: impl Iterator<Item = Quad> + Clone,
        margin: f32,
        x_ray_padding: Option<u32>,
        sheet: &mut Batch,
    ) -> Option<Quad> {
        let (padding, keeps_lines) = (x_ray_padding.unwrap_or(0), f32::from(x_ray_padding.is_some()));
        let whole =
            parts.clone().fold(Rect::EMPTY, |all, part| all.union(part.moved(&self.to_screen).bounds()));
        // The ring of clear pixels is for an outline's filter to fade into.
        let seen = whole.grown(1.0).within(Rect { min: Vec2::ZERO, max: self.screen }.grown(margin));
        let cut_off = [seen.min - whole.grown(1.0).min, seen.max - whole.grown(1.0).max];
        let seen = Rect { min: seen.min.floor(), max: seen.max.ceil() };
        let corner = (self.allocate(seen.size().as_uvec2() + 2 * padding)? + padding).as_vec2();
        let cell = [corner, corner + seen.size()];
        let to_sheet = Affine2::from_translation(corner - seen.min) * self.to_screen;
        let mut content = bytemuck::cast::<_, [u64; 2]>(cut_off).into_iter().fold(0, hash);
        for part in parts {
            content = hash(content, part.hash());
            sheet.push(part.page, &CellQuad { quad: part.moved(&to_sheet), cell, keeps_lines });
        }
        let texels = [cell[0].x, cell[0].y, cell[1].x, cell[1].y].map(|texel| texel as u16);
        self.contents.push(([texels[1], texels[0]], content));
        Some(Quad::showing(self.to_world * seen.transform(), texels, Sampling::Sheet, ANY_PAGE))
    }

    /// [`Quad::hash`] for a quad that shows a cell. It stays the same when the cell moves on the sheet.
    pub fn hash_of(&self, quad: &Quad) -> u64 {
        let [left, top, right, _] = quad.texels;
        let found = self.contents.binary_search_by_key(&[top, left.min(right)], |(corner, _)| *corner);
        let unplaced =
            Quad { texels: [0; 4], origin: Vec2::ZERO, across: Vec2::ZERO, down: Vec2::ZERO, ..*quad };
        hash(unplaced.hash(), self.contents[found.expect("every cell is listed")].1)
    }

    /// Cells lie on shelves, a clear pixel apart.
    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        let fits = |corner: &UVec2| corner.saturating_add(size).cmplt(self.room - 1).all();
        let corner = [self.cursor, uvec2(0, self.used.y)].into_iter().find(fits)?;
        self.cursor = corner + uvec2(size.x + 1, 0);
        self.used = self.used.max(corner + size + 2);
        Some(corner + 1)
    }

    /// Queues the shape of `parts`, multiplied by `tint`. Where shapes overlap, the first one queued shows.
    pub fn queue(
        &mut self,
        parts: impl DoubleEndedIterator<Item = Quad> + ExactSizeIterator + Clone,
        (tint, depth, facing): (Color, f32, Facing),
        sheet: &mut Batch,
    ) {
        let finish = |quad: Quad| Quad { depth, ..quad.tinted(tint).facing(facing) };
        match self.flatten(parts.clone(), 0.0, sheet) {
            Some(shape) => self.waiting.push(finish(shape)),
            None => self.waiting.extend(parts.rev().map(finish)),
        }
    }

    /// The soft edge of one shape must not take a pixel from the solid body of another, or a seam
    /// would show. So all solid texels go first, then all soft ones. A shape that is near no other
    /// is drawn once.
    pub fn solid_then_soft(&mut self, view: Rect, batch: &mut Batch) {
        let (mut all, mut shared) = (Region::new(view), Region::new(view));
        for quad in &self.waiting {
            all.add_noting_overlap(quad.bounds(), &mut shared);
        }
        for quad in self.waiting.iter().filter(|quad| shared.touches(quad.bounds())) {
            batch.push_quad(&quad.solid());
        }
        self.waiting.drain(..).for_each(|quad| batch.push_quad(&quad));
    }
}
