//! From a [`Frame`] to the instances of each pass: culling, sorting and depths. No GL here.

use super::atlas::Atlas;
use super::batch::{Batch, Batches, FARTHEST, Facing, Quad};
use super::frame::{Entry, Surface};
use super::passes::PassId;
use super::pixels::SOLID;
use super::region::{Rect, Region};
use super::{Frame, Shadow, Sprite, outline};
use glam::{Affine2, Vec2, vec2};
use std::ops::Range;

/// The smallest difference in depth between two things with different feet.
pub const DEPTH_STEP: f32 = 1.0 / 16384.0;
/// Things with one foot differ by this, where silhouettes must tell them apart: 4 in 24 bits.
const DEPTH_NUDGE: f32 = DEPTH_STEP / 256.0;
const THING_DEPTHS: Range<f32> = 0.125..0.875;
const ROOF_DEPTH: f32 = 0.0625;
/// From this opacity up, see-through cover hides what is behind it.
const HIDING_ALPHA: u8 = 128;

/// One sprite of an upright thing.
#[derive(Clone, Copy)]
pub struct Part {
    pub quad: Quad,
    pub slot: u32,
    pub page: u16,
    see_through: bool,
}

/// A thing that is on screen.
struct Shown {
    entry: u32,
    parts: Range<u32>,
    cover: bool,
    silhouette: bool,
    foot: f32,
}

#[derive(Default)]
pub struct Prepared {
    pub batches: Batches,
    /// The quads of `Frame::parts`, index for index.
    parts: Vec<Part>,
    shown: Vec<Shown>,
    /// Foot in the high half and index into `shown` in the low, so that the order is stable.
    order: Vec<u64>,
    /// Things with an outline, by foot and index into `Frame::things`.
    outlined: Vec<u64>,
    /// Quads that wait for [`solid_then_soft`].
    waiting: Vec<(u16, Quad)>,
}

fn sort_key(foot: f32, index: usize) -> u64 {
    let bits = (foot + 0.0).to_bits();
    let ascending = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
    u64::from(ascending) << 32 | index as u64
}

fn index_of(key: u64) -> usize {
    key as u32 as usize
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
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
    pub fn fill(&mut self, frame: &Frame, atlas: &mut Atlas) {
        self.batches.clear();
        let view = frame.camera.view();
        let water = self.ground(frame, atlas, view);
        self.flat(PassId::Decals, &frame.decals, frame, atlas);
        let feet = self.cull_and_sort(frame, atlas, view);
        let wiped = self.things(frame, feet, view);
        if !wiped.is_empty() {
            self.mend(frame, &wiped);
        }
        if frame.effects.reflections && !water.is_empty() {
            self.reflections(frame, &water);
        }
        if frame.effects.edges {
            self.batches[PassId::Edges].push(0, &0.0f32);
        }
        for key in &self.outlined {
            let entry = &frame.things[index_of(*key)];
            let (parts, batch) = (&self.parts[entry.span()], &mut self.batches[PassId::Outlines]);
            if let Some(outline) = &entry.thing.outline {
                outline::build(outline, parts, &frame.camera, atlas, batch);
            }
        }
        self.flat(PassId::Overlay, &frame.overlay, frame, atlas);
    }

    /// Returns where there is water.
    fn ground(&mut self, frame: &Frame, atlas: &mut Atlas, view: Rect) -> Region {
        let mut water = Region::new(view);
        for (sprite, surface) in &frame.ground {
            let rect = Rect::around(&sprite.transform);
            if !rect.overlaps(view) {
                continue;
            }
            let facing = match surface {
                Surface::Land => Facing::Front,
                Surface::Water => {
                    water.add(rect);
                    Facing::Back
                }
            };
            let slot = atlas.slot_for(sprite, frame.camera.zoom);
            let slot = atlas.slot(slot);
            let plain = slot.opaque && sprite.tint == super::Color::WHITE && sprite.flat == 0;
            let pass =
                if plain && self.batches[PassId::Ground].is_empty() { PassId::Base } else { PassId::Ground };
            self.batches[pass].push(slot.page, &Quad::new(sprite, slot, facing));
        }
        water
    }

    fn flat(&mut self, pass: PassId, sprites: &[Sprite], frame: &Frame, atlas: &mut Atlas) {
        let view = frame.camera.view();
        for sprite in sprites.iter().filter(|sprite| Rect::around(&sprite.transform).overlaps(view)) {
            let slot = atlas.slot_for(sprite, frame.camera.zoom);
            let slot = atlas.slot(slot);
            self.batches[pass].push(slot.page, &Quad::new(sprite, slot, Facing::Front));
        }
    }

    /// Builds every thing's quads, and its shadow. Returns the range of the feet.
    fn cull_and_sort(&mut self, frame: &Frame, atlas: &mut Atlas, view: Rect) -> Range<f32> {
        self.parts.clear();
        self.shown.clear();
        self.order.clear();
        self.outlined.clear();
        let inked_view = view.grown(frame.ink_width / frame.camera.zoom);
        let mut feet = f32::MAX..f32::MIN;
        for (index, entry) in frame.things.iter().enumerate() {
            let thing = &entry.thing;
            let mut on_screen = false;
            for sprite in &frame.parts[entry.span()] {
                let index = atlas.slot_for(sprite, frame.camera.zoom);
                let slot = atlas.slot(index);
                let see_through = thing.translucent || slot.see_through || sprite.tint.alpha() < SOLID;
                let quad = Quad::new(sprite, slot, if thing.cover { Facing::Front } else { Facing::Back });
                on_screen |= Rect::around(&quad.transform()).overlaps(inked_view);
                self.parts.push(Part { quad, slot: index, page: slot.page, see_through });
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
                self.order.push(sort_key(thing.foot, self.shown.len()));
                self.shown.push(Shown {
                    entry: index as u32,
                    parts: entry.parts.clone(),
                    cover: thing.cover,
                    silhouette: thing.silhouette.is_some(),
                    foot: thing.foot,
                });
            }
        }
        solid_then_soft(&mut self.waiting, &mut self.batches[PassId::Shadows]);
        self.order.sort_unstable();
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
    fn things(&mut self, frame: &Frame, feet: Range<f32>, view: Rect) -> Region {
        let mut wiped = Region::new(view);
        let mut depths = Depths::new(feet);
        let batch = &mut self.batches[PassId::Things];
        for key in &self.order {
            let shown = &self.shown[index_of(*key)];
            let depth = depths.next(shown);
            let parts = &mut self.parts[span(&shown.parts)];
            parts.iter_mut().for_each(|part| part.quad.depth = depth);
            if frame.effects.ink {
                ink(frame, &frame.things[shown.entry as usize], parts, batch);
            }
            for part in parts.iter() {
                if part.see_through {
                    wiped.add(Rect::around(&part.quad.transform()));
                    batch.push(part.page, &Quad { depth: FARTHEST, ..part.quad });
                } else {
                    batch.push(part.page, &part.quad);
                }
            }
            if shown.silhouette
                && frame.effects.silhouettes
                && let Some(color) = frame.things[shown.entry as usize].thing.silhouette
            {
                self.waiting.extend(parts.iter().map(|part| (part.page, part.quad.filled(color))));
            }
        }
        self.waiting.reverse();
        solid_then_soft(&mut self.waiting, &mut self.batches[PassId::Silhouettes]);
        wiped
    }

    fn mend(&mut self, frame: &Frame, wiped: &Region) {
        let batch = &mut self.batches[PassId::Mend];
        for key in &self.order {
            let entry = &frame.things[self.shown[index_of(*key)].entry as usize];
            let parts = &self.parts[entry.span()];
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

    fn reflections(&mut self, frame: &Frame, water: &Region) {
        let mirror = |foot: f32| Affine2::from_cols(Vec2::X, Vec2::NEG_Y, vec2(0.0, 2.0 * foot));
        // A thing that is off screen can still be seen in the water, so `order` will not do.
        let sorted = self.order.len();
        for (index, entry) in frame.things.iter().enumerate() {
            let reflected = mirror(entry.thing.foot) * bounds(&self.parts[entry.span()]).transform();
            if !(entry.thing.ghost || entry.thing.translucent || entry.is_roof())
                && water.touches(Rect::around(&reflected))
            {
                self.order.push(sort_key(entry.thing.foot, index));
            }
        }
        self.order[sorted..].sort_unstable();
        for key in self.order.drain(sorted..).rev() {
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

/// Hands out depths to things, back to front.
struct Depths {
    first_foot: f32,
    steps_per_unit: f32,
    step: u32,
    nudges: u8,
    last_was_cover: bool,
    last_had_silhouette: bool,
}

impl Depths {
    fn new(feet: Range<f32>) -> Self {
        let steps = (THING_DEPTHS.end - THING_DEPTHS.start) / DEPTH_STEP;
        Self {
            first_foot: feet.start,
            steps_per_unit: steps / (feet.end - feet.start).max(1e-3),
            step: u32::MAX,
            nudges: 0,
            last_was_cover: false,
            last_had_silhouette: false,
        }
    }

    #[inline]
    fn next(&mut self, thing: &Shown) -> f32 {
        if thing.foot == f32::INFINITY {
            return ROOF_DEPTH;
        }
        let step = ((thing.foot - self.first_foot) * self.steps_per_unit) as u32;
        let differs = self.last_had_silhouette | (self.last_was_cover != thing.cover);
        self.nudges = if step == self.step { self.nudges.saturating_add(differs.into()) } else { 0 };
        (self.step, self.last_was_cover, self.last_had_silhouette) = (step, thing.cover, thing.silhouette);
        THING_DEPTHS.end - step as f32 * DEPTH_STEP - f32::from(self.nudges) * DEPTH_NUDGE
    }
}
