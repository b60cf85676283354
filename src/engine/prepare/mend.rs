//! The `mend` pass: the solid texels of things, where see-through sprites have wiped their depth.

use super::uprights::{Uprights, bounds};
use super::{Scene, things};
use crate::engine::batch::{Batch, Quad};
use crate::engine::pixels::SOLID;
use crate::engine::region::Region;

/// From this opacity up, see-through cover hides what is behind it.
const HIDING_ALPHA: u8 = 128;

pub fn build(scene: &Scene, uprights: &Uprights, wiped: &Region, batch: &mut Batch) {
    let frame = scene.frame;
    for parts in uprights.shown().filter(|parts| parts[0].drawn) {
        let thing = &frame.things[parts[0].entry as usize].thing;
        if thing.translucent || !wiped.touches(bounds(parts).grown(frame.ink_width / frame.camera.zoom)) {
            continue;
        }
        if frame.effects.ink {
            things::ink(scene, parts, |quad| batch.push_quad(quad));
        }
        for part in parts {
            let needed = u32::from(if thing.cover { HIDING_ALPHA } else { SOLID });
            let least = if part.see_through { needed * 255 / u32::from(part.quad.tint[3].max(1)) } else { 1 };
            if let Ok(least_alpha) = u8::try_from(least) {
                batch.push_quad(&Quad { least_alpha, ..part.quad });
            }
        }
    }
}
