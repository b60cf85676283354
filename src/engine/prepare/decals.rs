//! The `decals`, `markings` and `overlay` passes: plain sprites, in the order in which they were added.

use super::Scene;
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Batch, Quad};
use crate::engine::{Rect, Sprite};

pub fn build(scene: &Scene, sprites: &[Sprite], atlas: &mut Atlas, batch: &mut Batch) {
    for sprite in sprites.iter().filter(|sprite| Rect::around(&sprite.transform).overlaps(scene.view)) {
        let slot = atlas.slot_for(sprite, scene.camera.zoom);
        batch.push_quad(&Quad::new(sprite, atlas.slot(slot)));
    }
}
