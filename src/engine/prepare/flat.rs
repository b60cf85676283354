//! The quads of what lies flat: ground, water, decals and the overlay.

use super::Prepared;
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Facing, Quad};
use crate::engine::frame::Surface;
use crate::engine::passes::PassId;
use crate::engine::region::{Rect, Region};
use crate::engine::{Color, Frame, Sprite};

impl Prepared {
    /// Returns where there is water.
    pub(super) fn ground(&mut self, frame: &Frame, atlas: &mut Atlas, view: Rect) -> Region {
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
            let plain = slot.opaque && sprite.tint == Color::WHITE && sprite.flat == 0;
            let pass =
                if plain && self.batches[PassId::Ground].is_empty() { PassId::Base } else { PassId::Ground };
            self.batches[pass].push(slot.page, &Quad::new(sprite, slot, facing));
        }
        water
    }

    pub(super) fn flat(&mut self, pass: PassId, sprites: &[Sprite], frame: &Frame, atlas: &mut Atlas) {
        let view = frame.camera.view();
        for sprite in sprites.iter().filter(|sprite| Rect::around(&sprite.transform).overlaps(view)) {
            let slot = atlas.slot_for(sprite, frame.camera.zoom);
            let slot = atlas.slot(slot);
            self.batches[pass].push(slot.page, &Quad::new(sprite, slot, Facing::Front));
        }
    }
}
