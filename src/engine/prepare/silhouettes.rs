//! The `silhouettes` pass: each thing's shape in flat colour, at the thing's own depth. The depth
//! and stencil tests keep the part that cover hides.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::{Uprights, bounds};
use crate::engine::batch::{BEHIND_ALL, Batches, Facing};
use crate::engine::passes::PassId;
use crate::engine::region::Region;

pub fn build(scene: &Scene, uprights: &Uprights, shapes: &mut Shapes, batches: &mut Batches) {
    let frame = scene.frame;
    let ink = if frame.effects.ink { frame.ink_width / frame.camera.zoom } else { 0.0 };
    let mut cover_in_front = Region::new(scene.view);
    for parts in uprights.shown().rev() {
        let first = &parts[0];
        let entry = &frame.things[first.entry as usize];
        if first.silhouette
            && let Some(color) = entry.thing.silhouette
            && (!first.drawn || cover_in_front.touches(bounds(parts)))
        {
            let (second, tone) = frame.details(entry).second_tone.unwrap_or((0, color));
            let toned = parts.iter().enumerate();
            let toned =
                toned.map(|(index, part)| part.quad.shape_in(if index < second { color } else { tone }));
            let (depth, facing) =
                if first.drawn { (first.quad.depth, Facing::Front) } else { (BEHIND_ALL, Facing::Back) };
            shapes.queue(toned, (color.opacity(), depth, facing), &mut batches[PassId::Flatten]);
        }
        if first.cover {
            cover_in_front.add(bounds(parts).grown(ink));
        }
    }
    shapes.solid_then_soft(&mut batches[PassId::Silhouettes]);
}
