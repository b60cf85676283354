//! In a dense crowd, the lower part of most sprites is hidden by those in front, and need not be drawn.
//!
//! Going from front to back, each sprite marks the cells that its opaque core fills. A sprite is
//! cut off where the rest of it, down to its foot, is in marked cells.

use super::Scene;
use super::uprights::Part;
use crate::engine::Rect;
use crate::engine::atlas::Atlas;
use crate::engine::batch::Quad;
use glam::{UVec2, Vec2, vec2};
use std::ops::Range;

/// Unless the sprites could fill the screen this many times, looking costs more than it saves.
const LEAST_OVERDRAW: f32 = 2.0;
/// The side of a cell, in pixels.
const CELL: f32 = 4.0;
/// Cells. The GPU may move the edge of a quad by a sixteenth of a pixel.
const MARGIN: f32 = 0.1 / CELL;
const WORD: u32 = u64::BITS;

#[derive(Default)]
pub struct Crowding {
    /// A bit for each cell. The view is cut into strips of 64 columns, with a number for each row.
    marked: Vec<u64>,
    size: UVec2,
}

impl Crowding {
    /// Sets `hidden_below` in `parts`, which are sorted back to front.
    pub fn find_hidden(&mut self, scene: &Scene, atlas: &Atlas, parts: &mut [Part]) {
        let area: f32 = parts.iter().map(|part| part.quad.across.perp_dot(part.quad.down).abs()).sum();
        let (view, per_unit) = (scene.view, scene.camera.zoom / CELL);
        if !(area > LEAST_OVERDRAW * view.size().element_product() && per_unit > 0.0) {
            return;
        }
        self.size = (view.size() * per_unit).ceil().as_uvec2();
        self.marked.clear();
        self.marked.resize((self.size.x.div_ceil(WORD) * self.size.y) as usize, 0);
        let size = self.size;
        let round_down = |point: Vec2| ((point - view.min) * per_unit - MARGIN).as_uvec2().min(size);
        let round_up = |point: Vec2| ((point - view.min) * per_unit + MARGIN + 1.0).as_uvec2().min(size);
        for part in parts.iter_mut().rev().filter(|part| part.drawn) {
            let bounds = part.quad.bounds();
            let (min, max) = (round_down(bounds.min), round_up(bounds.max));
            let first_hidden = max.y - self.marked_rows_at_bottom(min, max);
            if first_hidden < max.y {
                part.hidden_below = view.min.y + (first_hidden as f32 + MARGIN) / per_unit;
            }
            if !part.see_through && part.quad.tint[3] == u8::MAX && is_upright(&part.quad) {
                let core = in_world(atlas.slot(part.slot).core, &part.quad);
                self.mark(round_up(core.min), round_down(core.max).min(UVec2::new(size.x, first_hidden)));
            }
        }
    }

    /// For each strip that the box from `min` up to `max` is in: its rows there, and its columns.
    fn strips(&self, min: UVec2, max: UVec2) -> impl Iterator<Item = (Range<usize>, u64)> + use<> {
        let height = self.size.y;
        let strips = if min.cmplt(max).all() { min.x / WORD..max.x.div_ceil(WORD) } else { 0..0 };
        strips.map(move |strip| {
            let (left, right) = (min.x.saturating_sub(strip * WORD), (max.x - strip * WORD).min(WORD));
            let rows = (strip * height + min.y) as usize..(strip * height + max.y) as usize;
            (rows, (u64::MAX << left) & (u64::MAX >> (WORD - right)))
        })
    }

    fn marked_rows_at_bottom(&self, min: UVec2, max: UVec2) -> u32 {
        let in_strips = self.strips(min, max).map(|(rows, columns)| {
            self.marked[rows].iter().rev().take_while(|row| *row & columns == columns).count()
        });
        in_strips.min().unwrap_or(0) as u32
    }

    fn mark(&mut self, min: UVec2, max: UVec2) {
        for (rows, columns) in self.strips(min, max) {
            self.marked[rows].iter_mut().for_each(|row| *row |= columns);
        }
    }
}

/// Neither turned nor upside down. It may be mirrored.
fn is_upright(quad: &Quad) -> bool {
    quad.across.y == 0.0 && quad.down.x == 0.0 && quad.down.y > 0.0
}

/// Where a box of texels is on an upright quad.
fn in_world(texels: Rect, quad: &Quad) -> Rect {
    if texels.size().min_element() <= 0.0 {
        return Rect::EMPTY;
    }
    let [left, top, right, bottom] = quad.texels.map(f32::from);
    let per_texel = (quad.across + quad.down) / vec2(right - left, bottom - top);
    Rect::around_points(
        &[texels.min, texels.max].map(|texel| quad.origin + (texel - vec2(left, top)) * per_texel),
    )
}

/// The part's quad, without the whole rows of texels that are hidden.
#[inline]
pub fn visible_quad(part: &Part) -> Quad {
    let mut quad = part.quad;
    if part.hidden_below < f32::INFINITY && is_upright(&quad) {
        let rows = quad.texels[3] - quad.texels[1];
        let shown = ((part.hidden_below - quad.origin.y) / quad.down.y * f32::from(rows) + 1.0) as u16;
        if shown < rows {
            quad.down.y *= f32::from(shown) / f32::from(rows);
            quad.texels[3] = quad.texels[1] + shown;
        }
    }
    quad
}
