//! The `reflections` pass: each thing near water, mirrored about its foot.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::{Part, Uprights, bounds};
use crate::engine::batch::{Batches, FARTHEST, Facing};
use crate::engine::frame::Entry;
use crate::engine::passes::PassId;
use crate::engine::region::{Rect, Region};
use glam::{Affine2, Vec2, vec2};

fn mirror(entry: &Entry) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, vec2(0.0, 2.0 * entry.thing.foot))
}

pub fn build(
    scene: &Scene,
    uprights: &mut Uprights,
    water: &Region,
    shapes: &mut Shapes,
    batches: &mut Batches,
) {
    // A thing that is off screen can still be seen in the water.
    let in_water = |entry: &Entry, parts: &[Part]| {
        entry.drawn
            && !(entry.thing.translucent || entry.is_roof())
            && water.touches(Rect::around(&(mirror(entry) * bounds(parts).transform())))
    };
    let look = (scene.frame.reflection_tint, FARTHEST, Facing::Front);
    for (entry, parts) in uprights.pick(scene, in_water).rev() {
        let parts = parts.iter().map(|part| part.quad.moved(&mirror(entry)));
        shapes.queue(parts, look, &mut batches[PassId::Flatten]);
    }
    shapes.solid_then_soft(scene.view, &mut batches[PassId::Reflections]);
}
