//! From a [`Frame`] to the instances of each pass: culling, sorting and depths. No GL here.

mod depths;
mod flat;
mod upright;

pub use depths::DEPTH_STEP;

use super::atlas::Atlas;
use super::batch::{Batches, Quad};
use super::passes::PassId;
use super::{Frame, outline};

/// One sprite of an upright thing, with what the sorted passes need to know of that thing.
#[derive(Clone, Copy)]
pub struct Part {
    pub quad: Quad,
    pub slot: u32,
    pub page: u16,
    see_through: bool,
    /// Its thing's index in `Frame::things`.
    entry: u32,
    foot: f32,
    cover: bool,
    silhouette: bool,
}

#[derive(Default)]
pub struct Prepared {
    pub batches: Batches,
    /// The quads of `Frame::parts`, index for index.
    parts: Vec<Part>,
    /// The parts of the things that are on screen, back to front.
    shown: Vec<Part>,
    /// Foot in the high half and an index in the low, so that the order is stable.
    order: Vec<u64>,
    /// Things with an outline, by foot and index into `Frame::things`.
    outlined: Vec<u64>,
    /// Quads that wait for `solid_then_soft`.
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
}
