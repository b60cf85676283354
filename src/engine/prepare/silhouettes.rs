//! The `silhouettes` pass: each thing's shape, in flat colour or as an X-ray, at the thing's own
//! depth. The depth and stencil tests keep the part that cover hides.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::{Part, Uprights, bounds};
use crate::engine::Color;
use crate::engine::batch::{BEHIND_ALL, Batch, Batches, Facing, Quad};
use crate::engine::passes::PassId;
use crate::engine::region::Region;

/// The opacity of an X-ray's fill, beside that of its rim. `shaders/x_ray.frag` has it too.
const X_RAY_FILL: f32 = 0.6;
/// An X-ray's quad holds the width of its rim in one byte, with this many steps to a pixel.
const RIM_STEPS: f32 = 8.0;

/// Returns whether any of them is an X-ray.
pub fn build(scene: &Scene, uprights: &Uprights, shapes: &mut Shapes, batches: &mut Batches) -> bool {
    let frame = scene.frame;
    let ink = if frame.effects.ink { frame.ink_width / frame.camera.zoom } else { 0.0 };
    let (mut cover_in_front, mut has_x_rays) = (Region::new(scene.view), false);
    for parts in uprights.shown().rev() {
        let first = &parts[0];
        if first.silhouette
            && let Some(color) = frame.things[first.entry as usize].thing.silhouette
            && (!first.drawn || cover_in_front.touches(bounds(parts)))
        {
            has_x_rays |= queue(scene, parts, color, shapes, &mut batches[PassId::Flatten]);
        }
        if first.cover {
            cover_in_front.add(bounds(parts).grown(ink));
        }
    }
    shapes.solid_then_soft(scene.view, &mut batches[PassId::Silhouettes]);
    has_x_rays
}

/// Returns whether it is an X-ray.
fn queue(scene: &Scene, parts: &[Part], color: Color, shapes: &mut Shapes, sheet: &mut Batch) -> bool {
    let first = &parts[0];
    let details = scene.frame.details(&scene.frame.things[first.entry as usize]);
    let (depth, facing) =
        if first.drawn { (first.quad.depth, Facing::Front) } else { (BEHIND_ALL, Facing::Back) };
    let (second, tone) = details.second_tone.unwrap_or((0, color));
    let toned = parts.iter().enumerate();
    let toned = toned.map(|(index, part)| part.quad.shape_in(if index < second { color } else { tone }));
    let mut opacity = color.opacity();
    if let Some(rim) = details.x_ray {
        let steps = (rim.width * scene.resolution * RIM_STEPS).round() as u8;
        let lined = toned.clone().zip(parts);
        let lined = lined.map(|(quad, part)| Quad { flat: part.quad.flat, ..quad });
        if let Some(shape) = shapes.flatten_x_ray(lined, f32::from(steps) / RIM_STEPS, sheet) {
            let Color([red, green, blue, _]) = rim.color;
            let tint = [red, green, blue, color.alpha()];
            shapes.waiting.push(Quad { depth, tint, flat: steps, ..shape.facing(facing) });
            return true;
        }
        // The sheet is full, so it has only its fill.
        opacity = opacity.faded(X_RAY_FILL);
    }
    shapes.queue(toned, (opacity, depth, facing), sheet);
    false
}
