//! The `things` pass: every upright sprite, back to front, lit by the ground where it stands.

use super::Scene;
use super::crowding::visible_quad;
use super::footing::{Footings, Lookup};
use super::lights::LightMap;
use super::uprights::{Part, Uprights};
use crate::engine::batch::{Batch, FARTHEST, Quad};
use crate::engine::pixels::SOLID;
use crate::engine::region::Region;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::f32::consts::FRAC_PI_4;

/// An instance of `shaders/sprite.vert` with `LIT`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LitQuad {
    quad: Quad,
    lookup: Lookup,
}

/// Returns where see-through sprites have wiped the depth and the stencil.
pub fn build(
    scene: &Scene,
    uprights: &Uprights,
    light: Option<(&LightMap, &Footings)>,
    batch: &mut Batch,
) -> Region {
    let mut wiped = Region::new(scene.view);
    for parts in uprights.shown().filter(|parts| parts[0].drawn) {
        let lookup = light.map(|(map, footings)| footings.lookup(scene, parts, map));
        let mut push = |quad: &Quad| match lookup {
            Some(lookup) => batch.push(quad.page, &LitQuad { quad: *quad, lookup }),
            None => batch.push_quad(quad),
        };
        if scene.frame.effects.ink {
            ink(scene, parts, &mut push);
        }
        for part in parts {
            let quad = visible_quad(part);
            if part.see_through {
                wiped.add(quad.bounds());
                push(&Quad { depth: FARTHEST, ..quad });
            } else {
                push(&quad);
            }
        }
    }
    wiped
}

/// The `ink` look: dark copies behind a thing, at its own depth.
pub fn ink(scene: &Scene, parts: &[Part], mut push: impl FnMut(&Quad)) {
    let (frame, entry) = (scene.frame, &scene.frame.things[parts[0].entry as usize]);
    if entry.thing.translucent || entry.is_roof() {
        return;
    }
    let reach = frame.ink_width / frame.camera.zoom;
    for part in parts.iter().filter(|part| part.quad.tint[3] >= SOLID) {
        let least_alpha = if part.see_through { SOLID } else { 1 };
        for direction in (0..8u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * FRAC_PI_4)) {
            let origin = part.quad.origin + direction * reach;
            push(&Quad { origin, least_alpha, tint: frame.ink_color.0, flat: u8::MAX, ..part.quad });
        }
    }
}
