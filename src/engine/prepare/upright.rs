//! The quads of upright things, with their shadows, silhouettes and reflections.

use super::depths::Depths;
use super::{Part, Prepared, index_of, sort_key};
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Batch, FARTHEST, Facing, Quad};
use crate::engine::frame::Entry;
use crate::engine::passes::PassId;
use crate::engine::pixels::SOLID;
use crate::engine::region::{Rect, Region};
use crate::engine::{Frame, Shadow, outline};
use glam::{Affine2, Vec2, vec2};
use std::ops::Range;

/// From this opacity up, see-through cover hides what is behind it.
const HIDING_ALPHA: u8 = 128;

fn same_thing(one: &Part, other: &Part) -> bool {
    one.entry == other.entry
}

fn bounds(parts: &[Part]) -> Rect {
    parts.iter().fold(Rect::EMPTY, |all, part| all.union(Rect::around(&part.quad.transform())))
}

/// Where a pixel goes to the first fragment, a soft edge must not take it from a solid texel of
/// another sprite, or a seam would show. So all solid texels go first, then all soft ones.
fn solid_then_soft(waiting: &mut Vec<(u16, Quad)>, batch: &mut Batch) {
    for (page, quad) in waiting.iter() {
        batch.push(*page, &Quad { least_alpha: SOLID, ..*quad });
    }
    for (page, quad) in waiting.drain(..) {
        batch.push(page, &quad);
    }
}

impl Prepared {
    /// Builds every thing's quads, and its shadow. Returns the range of the feet.
    pub(super) fn cull_and_sort(&mut self, frame: &Frame, atlas: &mut Atlas, view: Rect) -> Range<f32> {
        self.parts.clear();
        self.shown.clear();
        self.outlined.clear();
        let inked_view = view.grown(frame.ink_width / frame.camera.zoom);
        let mut feet = f32::MAX..f32::MIN;
        for (index, entry) in frame.things.iter().enumerate() {
            let thing = &entry.thing;
            let mut on_screen = false;
            for sprite in &frame.parts[entry.span()] {
                let slot_index = atlas.slot_for(sprite, frame.camera.zoom);
                let slot = atlas.slot(slot_index);
                let see_through = thing.translucent || slot.see_through || sprite.tint.alpha() < SOLID;
                let quad = Quad::new(sprite, slot, if thing.cover { Facing::Front } else { Facing::Back });
                on_screen |= Rect::around(&quad.transform()).overlaps(inked_view);
                self.parts.push(Part {
                    quad,
                    slot: slot_index,
                    page: slot.page,
                    see_through,
                    entry: index as u32,
                    foot: thing.foot,
                    cover: thing.cover,
                    silhouette: thing.silhouette.is_some() && frame.effects.silhouettes,
                });
            }
            if thing.outline.is_some() && frame.effects.outlines {
                self.outlined.push(sort_key(thing.foot, index));
            }
            if thing.ghost {
                continue;
            }
            if let Some(shadow) = thing.shadow.filter(|_| frame.effects.shadows) {
                self.shadow(frame, entry, shadow, view);
            }
            if thing.foot < feet.start {
                feet.start = thing.foot;
            }
            if thing.foot > feet.end && !entry.is_roof() {
                feet.end = thing.foot;
            }
            if on_screen {
                self.order.extend(entry.span().map(|part| sort_key(thing.foot, part)));
            }
        }
        solid_then_soft(&mut self.waiting, &mut self.batches[PassId::Shadows]);
        self.order.sort_unstable();
        // A loop of its own, with no branch, lets the processor fetch many parts at once.
        self.shown.extend(self.order.drain(..).map(|key| self.parts[index_of(key)]));
        self.outlined.sort_unstable();
        feet
    }

    fn shadow(&mut self, frame: &Frame, entry: &Entry, Shadow { offset, lean }: Shadow, view: Rect) {
        let projection = Affine2::from_cols(Vec2::X, Vec2::Y - lean, offset + lean * entry.thing.foot);
        for part in &self.parts[entry.span()] {
            let color = frame.shadow_color.faded(f32::from(part.quad.tint[3]) / 255.0);
            let quad = part.quad.moved(&projection).filled(color);
            if Rect::around(&quad.transform()).overlaps(view) {
                self.waiting.push((part.page, quad));
            }
        }
    }

    /// Gives each thing its depth and draws it, with its silhouette. Returns where see-through
    /// sprites have wiped the depth and the stencil.
    pub(super) fn things(&mut self, frame: &Frame, feet: Range<f32>, view: Rect) -> Region {
        let mut wiped = Region::new(view);
        let mut depths = Depths::new(feet);
        let batch = &mut self.batches[PassId::Things];
        for parts in self.shown.chunk_by_mut(same_thing) {
            let (entry, depth) = (&frame.things[parts[0].entry as usize], depths.next(&parts[0]));
            parts.iter_mut().for_each(|part| part.quad.depth = depth);
            if frame.effects.ink {
                ink(frame, entry, parts, batch);
            }
            for part in parts.iter() {
                if part.see_through {
                    wiped.add(Rect::around(&part.quad.transform()));
                    batch.push(part.page, &Quad { depth: FARTHEST, ..part.quad });
                } else {
                    batch.push(part.page, &part.quad);
                }
            }
            if parts[0].silhouette
                && let Some(color) = entry.thing.silhouette
            {
                self.waiting.extend(parts.iter().map(|part| (part.page, part.quad.filled(color))));
            }
        }
        self.waiting.reverse();
        solid_then_soft(&mut self.waiting, &mut self.batches[PassId::Silhouettes]);
        wiped
    }

    pub(super) fn mend(&mut self, frame: &Frame, wiped: &Region) {
        let batch = &mut self.batches[PassId::Mend];
        for parts in self.shown.chunk_by(same_thing) {
            let entry = &frame.things[parts[0].entry as usize];
            if entry.thing.translucent
                || !wiped.touches(bounds(parts).grown(frame.ink_width / frame.camera.zoom))
            {
                continue;
            }
            if frame.effects.ink {
                ink(frame, entry, parts, batch);
            }
            for part in parts {
                let needed = u32::from(if entry.thing.cover { HIDING_ALPHA } else { SOLID });
                let least =
                    if part.see_through { needed * 255 / u32::from(part.quad.tint[3].max(1)) } else { 1 };
                if let Ok(least_alpha) = u8::try_from(least) {
                    batch.push(part.page, &Quad { least_alpha, ..part.quad });
                }
            }
        }
    }

    pub(super) fn reflections(&mut self, frame: &Frame, water: &Region) {
        let mirror = |foot: f32| Affine2::from_cols(Vec2::X, Vec2::NEG_Y, vec2(0.0, 2.0 * foot));
        // A thing that is off screen can still be seen in the water, so `shown` will not do.
        for (index, entry) in frame.things.iter().enumerate() {
            let reflected = mirror(entry.thing.foot) * bounds(&self.parts[entry.span()]).transform();
            if !(entry.thing.ghost || entry.thing.translucent || entry.is_roof())
                && water.touches(Rect::around(&reflected))
            {
                self.order.push(sort_key(entry.thing.foot, index));
            }
        }
        self.order.sort_unstable();
        for key in self.order.drain(..).rev() {
            let entry = &frame.things[index_of(key)];
            for part in self.parts[entry.span()].iter().rev() {
                let mut quad = part.quad.moved(&mirror(entry.thing.foot));
                for (channel, tint) in quad.tint.iter_mut().zip(frame.reflection_tint.0) {
                    *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
                }
                self.waiting.push((part.page, quad));
            }
        }
        solid_then_soft(&mut self.waiting, &mut self.batches[PassId::Reflections]);
    }
}

/// The `ink` look: dark copies behind a thing, at its own depth.
fn ink(frame: &Frame, entry: &Entry, parts: &[Part], batch: &mut Batch) {
    if entry.thing.translucent || entry.is_roof() {
        return;
    }
    let reach = frame.ink_width / frame.camera.zoom;
    for part in parts.iter().filter(|part| part.quad.tint[3] >= SOLID) {
        let least_alpha = if part.see_through { SOLID } else { 1 };
        for direction in outline::COMPASS {
            let origin = part.quad.origin + direction * reach;
            batch.push(part.page, &Quad { origin, least_alpha, ..part.quad.filled(frame.ink_color) });
        }
    }
}
