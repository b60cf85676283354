//! The `shadows` pass: each thing's shape, sheared onto the ground.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::Uprights;
use crate::engine::Shadow;
use crate::engine::batch::{Batches, FARTHEST, Facing};
use crate::engine::passes::PassId;
use glam::{Affine2, Vec2};

pub fn build(scene: &Scene, uprights: &Uprights, shapes: &mut Shapes, batches: &mut Batches) {
    let color = scene.frame.shadow_color;
    for entry in scene.frame.things.iter().filter(|entry| entry.drawn) {
        let Some(Shadow { offset, lean }) = entry.thing.shadow else {
            continue;
        };
        let projection = Affine2::from_cols(Vec2::X, Vec2::Y - lean, offset + lean * entry.thing.foot);
        let parts = uprights.parts_of(entry).iter().map(|part| part.quad.moved(&projection).shape_in(color));
        if parts.clone().any(|quad| quad.bounds().overlaps(scene.view)) {
            shapes.queue(parts, (color.opacity(), FARTHEST, Facing::Front), &mut batches[PassId::Flatten]);
        }
    }
    shapes.solid_then_soft(&mut batches[PassId::Shadows]);
}
