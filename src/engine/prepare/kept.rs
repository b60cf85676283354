//! The kept ground: a texture that holds the flat passes from one frame to the next, so that only
//! what has changed is drawn again.
//!
//! Each frame's flat quads are compared with the last frame's. The cells under a quad that has come,
//! gone or changed are stale, and so are those that scroll into view. Stale cells are wiped, and the
//! flat passes are drawn again there, cut off at their edges.

use super::flatten::{CellQuad, Shapes};
use super::grid::{Cells, Grid, Span};
use super::shade::Patch;
use crate::engine::batch::{ANY_PAGE, Batches, Quad, hash};
use crate::engine::passes::{FLAT_PASSES, PassId};
use crate::engine::{Camera, Color, Rect};
use glam::{Affine2, Vec2};

/// What is remembered of a quad.
#[derive(Clone, Copy)]
struct Record {
    hash: u64,
    bounds: Rect,
}

/// Besides its quads and the camera, all that the picture in a cell depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub background: Color,
    pub atlas_version: u64,
}

#[derive(Default)]
pub struct Kept {
    /// Whether the prepared frame uses the texture.
    pub in_use: bool,
    /// The `wipe` pass, and the flat passes cut to the stale cells, in the texture's pixels.
    pub batches: Batches,
    /// How many pixels those cells have.
    pub stale_pixels: usize,
    pub grid: Grid,
    settings: Option<Settings>,
    /// The cells in which the texture holds what `records` describes.
    fresh: Cells,
    records: Vec<Record>,
    last_records: Vec<Record>,
    /// By the low bits of a hash, where in `last_records` to look for it. An entry may be wrong.
    hints: Vec<u32>,
    /// Each box of stale cells, its place in the texture, and the way there from the world.
    stale: Vec<(Span, Rect, Affine2)>,
}

impl Kept {
    /// Works out what to draw into the texture, or that the frame is cheaper without it.
    pub fn plan(
        &mut self,
        camera: &Camera,
        settings: Settings,
        largest_texture: u32,
        flat: &Batches,
        shapes: &Shapes,
    ) {
        self.in_use = false;
        let has_ground = !(flat[PassId::Base].is_empty() && flat[PassId::Ground].is_empty());
        let Some(grid) = self.grid.next(camera) else { return };
        if !has_ground || grid.size().max_element() > largest_texture {
            return;
        }
        self.record(flat, shapes);
        let (last_grid, last_settings) =
            (std::mem::replace(&mut self.grid, grid), self.settings.replace(settings));
        let (whole, scroll) = (Cells::of(grid.whole()), grid.scroll_from(&last_grid));
        let (Some(scroll), true) = (scroll, last_settings == Some(settings)) else {
            self.fresh = Cells::default();
            return;
        };
        let mut changed = whole.without(&whole.scrolled(scroll));
        self.add_differences(&mut changed);
        self.fresh = self.fresh.scrolled(scroll).without(&changed);
        // While most of the ground changes on every frame, the texture would be drawn only to be thrown away.
        if 2 * changed.count() <= grid.cell_count() {
            self.in_use = true;
            self.cut(flat, whole.without(&self.fresh));
        }
    }

    /// Call once the planned batches have been drawn into the texture.
    pub fn mark_drawn(&mut self) {
        self.fresh = Cells::of(self.grid.whole());
    }

    fn record(&mut self, flat: &Batches, shapes: &Shapes) {
        std::mem::swap(&mut self.records, &mut self.last_records);
        self.records.clear();
        for pass in FLAT_PASSES {
            // A tile looks the same in `base` as in `ground`, and may go from one to the other.
            let kind = pass.max(PassId::Ground) as u64;
            for (_, bytes) in flat[pass].runs() {
                self.records.extend(quads(bytes).map(|quad| {
                    let looks = if quad.page == ANY_PAGE { shapes.hash_of(&quad) } else { quad.hash() };
                    Record { hash: hash(looks, kind), bounds: quad.bounds() }
                }));
            }
        }
    }

    /// Walks both frames' records together. Those that it pairs are in the same order in both, so
    /// the picture can differ only under the others. A missed pair costs time, and nothing else.
    fn add_differences(&mut self, changed: &mut Cells) {
        let (old, span_of) = (&self.last_records, self.grid.span_finder());
        let size = self.hints.len().max((4 * old.len()).next_power_of_two());
        self.hints.resize(size, 0);
        let slot = |record: &Record| record.hash as usize & (size - 1);
        for (index, record) in old.iter().enumerate() {
            self.hints[slot(record)] = index as u32;
        }
        let mut mark =
            |records: &[Record]| records.iter().for_each(|record| changed.add(span_of(record.bounds)));
        let mut next = 0;
        for record in &self.records {
            let is_at = |index: usize| old.get(index).is_some_and(|old| old.hash == record.hash);
            let found = if is_at(next) { next } else { self.hints[slot(record)] as usize };
            if found >= next && is_at(found) {
                mark(&old[next..found]);
                next = found + 1;
            } else {
                mark(&[*record]);
            }
        }
        mark(&old[next..]);
    }

    /// Gives each box of stale cells a wipe, and a copy of each quad that touches it.
    fn cut(&mut self, flat: &Batches, cells: Cells) {
        let (grid, span_of) = (self.grid, self.grid.span_finder());
        self.batches.clear();
        self.stale.clear();
        self.stale_pixels = 0;
        cells.for_each_box(&grid, |span| {
            let area = grid.in_texture(span);
            let shift = area.min - grid.corner_of(span);
            self.stale.push((
                span,
                area,
                Affine2::from_cols(Vec2::X * grid.zoom, Vec2::Y * grid.zoom, shift),
            ));
            self.stale_pixels += area.size().element_product() as usize;
            self.batches[PassId::Wipe].push(ANY_PAGE, &Patch::over(area));
        });
        let mut records = self.records.iter();
        for pass in FLAT_PASSES {
            for (_, bytes) in flat[pass].runs() {
                self.batches[pass].split();
                for (quad, record) in quads(bytes).zip(&mut records) {
                    let span = span_of(record.bounds);
                    if !cells.touches(span) {
                        continue;
                    }
                    for (_, area, to_texture) in self.stale.iter().filter(|(stale, ..)| stale.overlaps(span))
                    {
                        self.batches[pass].push(quad.page, &CellQuad::new(quad.moved(to_texture), *area));
                    }
                }
            }
        }
    }
}

fn quads(bytes: &[u8]) -> impl Iterator<Item = Quad> {
    bytes.chunks_exact(size_of::<Quad>()).map(bytemuck::pod_read_unaligned)
}
