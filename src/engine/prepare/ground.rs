//! The `base` and `ground` passes: land and water.

use super::Scene;
use crate::engine::Color;
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Batches, Facing, Quad};
use crate::engine::frame::Surface;
use crate::engine::passes::PassId;
use crate::engine::region::{Rect, Region};

/// Returns where there is water.
pub fn build(scene: &Scene, atlas: &mut Atlas, batches: &mut Batches) -> Region {
    let mut water = Region::new(scene.view);
    // Tiles need no blending until the first one that does.
    let mut pass = PassId::Base;
    for (sprite, surface) in &scene.frame.ground {
        let rect = Rect::around(&sprite.transform);
        if !rect.overlaps(scene.view) {
            continue;
        }
        let facing = match surface {
            Surface::Land => Facing::Front,
            Surface::Water => {
                water.add(rect);
                Facing::Back
            }
        };
        let slot = atlas.slot_for(sprite, scene.camera.zoom);
        let slot = atlas.slot(slot);
        if !slot.opaque || sprite.tint != Color::WHITE || sprite.flat != 0 {
            pass = PassId::Ground;
        }
        batches[pass].push_quad(&Quad::new(sprite, slot).facing(facing));
    }
    water
}
