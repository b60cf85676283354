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

/// How many records in a row may go between two frames, and those after them still be paired.
const LOOK_AHEAD: usize = 256;

/// What is remembered of a quad.
#[derive(Clone, Copy)]
struct Record {
    hash: u64,
    span: Span,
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
    pub grid: Grid,
    settings: Option<Settings>,
    /// The cells in which the texture holds what `records` describes.
    fresh: Cells,
    records: Vec<Record>,
    last_records: Vec<Record>,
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
        self.record(&grid, flat, shapes);
        let (last_grid, last_settings) =
            (std::mem::replace(&mut self.grid, grid), self.settings.replace(settings));
        let (whole, scroll) = (Cells::of(grid.whole()), grid.scroll_from(&last_grid));
        let (Some(scroll), true) = (scroll, last_settings == Some(settings)) else {
            self.fresh = Cells::default();
            return;
        };
        let (gone, come) = self.differences();
        let unchanged = whole.without(&gone).scrolled(scroll).without(&come);
        let changed = whole.without(&unchanged);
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

    /// How many pixels the planned batches draw afresh.
    #[cfg(feature = "game")]
    pub fn stale_pixels(&self) -> usize {
        self.stale.iter().map(|(_, area, _)| area.size().element_product() as usize).sum()
    }

    fn record(&mut self, grid: &Grid, flat: &Batches, shapes: &Shapes) {
        std::mem::swap(&mut self.records, &mut self.last_records);
        self.records.clear();
        let span_of = grid.span_finder();
        for pass in FLAT_PASSES {
            // A tile looks the same in `base` as in `ground`, and may go from one to the other.
            let kind = pass.max(PassId::Ground) as u64;
            for (_, bytes) in flat[pass].runs() {
                self.records.extend(bytes.chunks_exact(size_of::<Quad>()).map(|bytes| {
                    let quad: Quad = bytemuck::pod_read_unaligned(bytes);
                    let looks = if quad.page == ANY_PAGE { shapes.hash_of(&quad) } else { quad.hash() };
                    Record { hash: hash(looks, kind), span: span_of(quad.bounds()) }
                }));
            }
        }
    }

    /// The cells under the quads that have gone, on the last grid, and under those that have come.
    ///
    /// It walks both frames' records together. Those that it pairs are in the same order in both, so
    /// the picture can differ only under the others. A missed pair costs time, and nothing else.
    fn differences(&self) -> (Cells, Cells) {
        let (mut gone, mut come, mut old) = (Cells::default(), Cells::default(), &self.last_records[..]);
        for record in &self.records {
            match old.iter().take(LOOK_AHEAD).position(|old| old.hash == record.hash) {
                Some(skipped) => {
                    old[..skipped].iter().for_each(|old| gone.add(old.span));
                    old = &old[skipped + 1..];
                }
                None => come.add(record.span),
            }
        }
        old.iter().for_each(|old| gone.add(old.span));
        (gone, come)
    }

    /// Gives each box of stale cells a wipe, and a copy of each quad that touches it.
    fn cut(&mut self, flat: &Batches, cells: Cells) {
        let grid = self.grid;
        self.batches.clear();
        self.stale.clear();
        cells.for_each_box(&grid, |span| {
            let area = grid.in_texture(span);
            let shift = area.min - grid.corner_of(span);
            self.stale.push((
                span,
                area,
                Affine2::from_cols(Vec2::X * grid.zoom, Vec2::Y * grid.zoom, shift),
            ));
            self.batches[PassId::Wipe].push(ANY_PAGE, &Patch::over(area));
        });
        let mut records = self.records.iter();
        for pass in FLAT_PASSES {
            for (_, bytes) in flat[pass].runs() {
                self.batches[pass].split();
                for (bytes, &Record { span, .. }) in bytes.chunks_exact(size_of::<Quad>()).zip(&mut records) {
                    if !cells.touches(span) {
                        continue;
                    }
                    let quad: Quad = bytemuck::pod_read_unaligned(bytes);
                    for (_, area, to_texture) in self.stale.iter().filter(|(stale, ..)| stale.overlaps(span))
                    {
                        self.batches[pass].push(quad.page, &CellQuad::new(quad.moved(to_texture), *area));
                    }
                }
            }
        }
    }
}
