//! The `things` pass: every upright sprite, back to front, lit by the ground where it stands.

use super::Scene;
use super::lights::LightMap;
use super::uprights::{Part, Uprights, bounds};
use crate::engine::batch::{Batch, FARTHEST, Quad};
use crate::engine::pixels::SOLID;
use crate::engine::region::{Rect, Region};
use crate::engine::thing::Footing;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use std::f32::consts::FRAC_PI_4;

/// An instance of `shaders/sprite.vert` with `LIT`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LitQuad {
    quad: Quad,
    /// A pixel reads the light map `height` below itself, but within this box.
    ground: [Vec2; 2],
    height: f32,
    glow: f32,
}

/// Returns where see-through sprites have wiped the depth and the stencil.
pub fn build(scene: &Scene, uprights: &Uprights, light_map: Option<&LightMap>, batch: &mut Batch) -> Region {
    let mut wiped = Region::new(scene.view);
    for parts in uprights.shown().filter(|parts| parts[0].drawn) {
        let lit = light_map.map(|map| lit(scene, parts, map));
        let mut push = |quad: &Quad| match lit {
            Some(lit) => batch.push(quad.page, &LitQuad { quad: *quad, ..lit }),
            None => batch.push_quad(quad),
        };
        if scene.frame.effects.ink {
            ink(scene, parts, &mut push);
        }
        for part in parts {
            if part.see_through {
                wiped.add(part.quad.bounds());
                push(&Quad { depth: FARTHEST, ..part.quad });
            } else {
                push(&part.quad);
            }
        }
    }
    wiped
}

/// The ground whose light a thing takes. A roof, which stands nowhere, takes what lies below it.
pub fn footing(scene: &Scene, parts: &[Part]) -> Option<Rect> {
    let entry = &scene.frame.things[parts[0].entry as usize];
    match scene.frame.details(entry).footing {
        Footing::Glowing => None,
        Footing::Ground(ground) => Some(ground),
        Footing::Foot if entry.is_roof() => Some(bounds(parts)),
        Footing::Foot => {
            let whole = &scene.frame.parts[entry.span().start].transform;
            let foot = vec2(whole.transform_point2(Vec2::splat(0.5)).x, entry.thing.foot);
            Some(Rect { min: foot, max: foot })
        }
    }
}

fn lit(scene: &Scene, parts: &[Part], map: &LightMap) -> LitQuad {
    let Some(mut ground) = footing(scene, parts) else {
        return LitQuad { glow: 1.0, ..LitQuad::zeroed() };
    };
    let height = ground.min.y - bounds(parts).min.y;
    if ground.size().y > 0.0 {
        // A block's face looks out on the first texel that is wholly in front of it.
        ground.max.y += map.texel;
    }
    let known = map.area.grown(-map.texel / 2.0);
    let ground = [ground.min, ground.max].map(|corner| corner.max(known.min).min(known.max));
    LitQuad { ground, height, ..LitQuad::zeroed() }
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
