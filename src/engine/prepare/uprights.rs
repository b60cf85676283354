//! The upright things of a frame, culled, sorted and given depths, for the passes that draw them.

use super::Scene;
use super::crowding::Crowding;
use super::depths::Depths;
use crate::engine::Rect;
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Facing, Quad};
use crate::engine::frame::Entry;
use crate::engine::pixels::SOLID;

/// One sprite of an upright thing, with what the sorted passes need to know of that thing.
#[derive(Clone, Copy)]
pub struct Part {
    pub quad: Quad,
    pub slot: u32,
    /// Its thing's index in `Frame::things`.
    pub entry: u32,
    pub foot: f32,
    /// The Y from which opaque things in front are known to hide it.
    pub hidden_below: f32,
    pub see_through: bool,
    pub cover: bool,
    pub silhouette: bool,
    /// False if its thing is only a silhouette.
    pub drawn: bool,
}

#[derive(Default)]
pub struct Uprights {
    /// The quads of `Frame::parts`, index for index.
    parts: Vec<Part>,
    /// The parts of the things that are on screen, back to front.
    shown: Vec<Part>,
    /// Foot in the high half and an index in the low, so that the order is stable.
    order: Vec<u64>,
    crowding: Crowding,
}

pub fn bounds(parts: &[Part]) -> Rect {
    parts.iter().fold(Rect::EMPTY, |all, part| all.union(part.quad.bounds()))
}

fn same_thing(one: &Part, other: &Part) -> bool {
    one.entry == other.entry
}

fn sort_key(foot: f32, index: usize) -> u64 {
    let bits = (foot + 0.0).to_bits();
    let ascending = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
    u64::from(ascending) << 32 | index as u64
}

fn index_of(key: u64) -> usize {
    key as u32 as usize
}

impl Uprights {
    pub fn sort(&mut self, scene: &Scene, atlas: &mut Atlas) {
        let frame = scene.frame;
        self.parts.clear();
        self.shown.clear();
        self.order.clear();
        let inked_view = scene.view.grown(frame.ink_width / frame.camera.zoom);
        let mut feet = f32::MAX..f32::MIN;
        for (index, entry) in frame.things.iter().enumerate() {
            let thing = &entry.thing;
            let mut on_screen = false;
            for sprite in &frame.parts[entry.span()] {
                let slot_index = atlas.slot_for(sprite, scene.camera.zoom);
                let slot = atlas.slot(slot_index);
                let quad =
                    Quad::new(sprite, slot).facing(if thing.cover { Facing::Front } else { Facing::Back });
                on_screen |= quad.bounds().overlaps(inked_view);
                self.parts.push(Part {
                    quad,
                    slot: slot_index,
                    entry: index as u32,
                    foot: thing.foot,
                    hidden_below: f32::INFINITY,
                    see_through: thing.translucent || slot.see_through || sprite.tint.alpha() < SOLID,
                    cover: thing.cover,
                    silhouette: thing.silhouette.is_some() && frame.effects.silhouettes,
                    drawn: entry.drawn,
                });
            }
            if thing.ghost {
                continue;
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
        self.order.sort_unstable();
        // A loop of its own, with no branch, lets the processor fetch many parts at once.
        self.shown.extend(self.order.iter().map(|key| self.parts[index_of(*key)]));
        let mut depths = Depths::new(feet);
        for parts in self.shown.chunk_by_mut(same_thing) {
            let depth = depths.next(&parts[0]);
            parts.iter_mut().for_each(|part| part.quad.depth = depth);
        }
        self.crowding.find_hidden(scene, atlas, &mut self.shown);
    }

    /// The parts of each thing that is on screen, back to front.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = &[Part]> {
        self.shown.chunk_by(same_thing)
    }

    pub fn parts_of(&self, entry: &Entry) -> &[Part] {
        &self.parts[entry.span()]
    }

    /// The things that `wanted` picks, on screen or not, back to front.
    pub fn pick<'a>(
        &'a mut self,
        scene: &Scene<'a>,
        wanted: impl Fn(&Entry, &[Part]) -> bool,
    ) -> impl DoubleEndedIterator<Item = (&'a Entry, &'a [Part])> {
        let (things, parts) = (&scene.frame.things, &self.parts);
        let picked = things.iter().enumerate().filter(|(_, entry)| wanted(entry, &parts[entry.span()]));
        self.order.clear();
        self.order.extend(picked.map(|(index, entry)| sort_key(entry.thing.foot, index)));
        self.order.sort_unstable();
        self.order.iter().map(|key| &things[index_of(*key)]).map(|entry| (entry, &parts[entry.span()]))
    }
}
