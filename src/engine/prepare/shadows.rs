//! The `shadows` pass: each thing's shape, sheared onto the ground.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::Uprights;
use crate::engine::atlas::Atlas;
use crate::engine::batch::{ANY_PAGE, Batches, FARTHEST, Facing, Quad};
use crate::engine::passes::PassId;
use crate::engine::{Rect, Shadow};
use glam::{Affine2, Vec2, vec2};

/// A shadow is cut up only to save at least this share of it.
const WORTH_CUTTING: f32 = 0.25;

pub fn build(scene: &Scene, uprights: &Uprights, shapes: &mut Shapes, atlas: &Atlas, batches: &mut Batches) {
    let color = scene.frame.shadow_color;
    for entry in scene.frame.things.iter().filter(|entry| entry.drawn) {
        let Some(Shadow { offset, lean }) = entry.thing.shadow else {
            continue;
        };
        let projection = Affine2::from_cols(Vec2::X, Vec2::Y - lean, offset + lean * entry.thing.foot);
        let parts = uprights.parts_of(entry);
        let cast = parts.iter().map(|part| part.quad.moved(&projection).shape_in(color));
        if let [part] = parts {
            let mut shadow = part.quad.moved(&projection).shape_in(color);
            shadow.tint[3] = (u16::from(shadow.tint[3]) * u16::from(color.alpha()) / 255) as u8;
            if shadow.bounds().overlaps(scene.view) {
                push_uncovered(shadow, &part.quad, atlas.slot(part.slot).core, &mut shapes.waiting);
            }
        } else if cast.clone().any(|quad| quad.bounds().overlaps(scene.view)) {
            shapes.queue(cast, (color.opacity(), FARTHEST, Facing::Front), &mut batches[PassId::Flatten]);
        }
    }

    // Solid texels, then soft ones. Shadows are all one colour, so those on the sheet can go together.
    let batch = &mut batches[PassId::Shadows];
    let on_sheet = |wanted| shapes.waiting.iter().filter(move |quad| (quad.page == ANY_PAGE) == wanted);
    on_sheet(false).for_each(|quad| batch.push_quad(&quad.solid()));
    if on_sheet(true).next().is_some() {
        batch.split();
        on_sheet(true).for_each(|quad| batch.push_quad(&quad.solid()));
        on_sheet(true).for_each(|quad| batch.push_quad(quad));
        batch.split();
    }
    on_sheet(false).for_each(|quad| batch.push_quad(quad));
    shapes.waiting.clear();
}

/// Most of a box's shadow lies under the box. This pushes the strips round the box's opaque core.
fn push_uncovered(shadow: Quad, caster: &Quad, core: Rect, waiting: &mut Vec<Quad>) {
    let square_on = [shadow.across.y, shadow.down.x, caster.across.y, caster.down.x] == [0.0; 4];
    if !square_on || caster.tint[3] < u8::MAX || core.size().min_element() <= 0.0 {
        return waiting.push(shadow);
    }
    let [left, top, right, bottom] = shadow.texels.map(f32::from);
    let (first, last) = (vec2(left, top), vec2(right, bottom));
    let per_texel = |quad: &Quad| (quad.across + quad.down) / (last - first);
    let (step, caster_step) = (per_texel(&shadow), per_texel(caster));
    // From here on, all is in the texels of the shadow.
    let [a, b] = [core.min, core.max]
        .map(|texel| first + (caster.origin + (texel - first) * caster_step - shadow.origin) / step);
    let whole = Rect { min: first.min(last), max: first.max(last) };
    let hole = Rect { min: a.min(b).ceil(), max: a.max(b).floor() }.within(whole);
    if hole.size().max(Vec2::ZERO).element_product() < WORTH_CUTTING * whole.size().element_product()
        || !(a + b).is_finite()
    {
        return waiting.push(shadow);
    }
    // The strips overlap by a texel, so that no crack can open between them.
    let beside = hole.grown(1.0).within(whole);
    let strips = [
        (whole.min, vec2(whole.max.x, hole.min.y)),
        (vec2(whole.min.x, hole.max.y), whole.max),
        (vec2(whole.min.x, beside.min.y), vec2(hole.min.x, beside.max.y)),
        (vec2(hole.max.x, beside.min.y), vec2(whole.max.x, beside.max.y)),
    ];
    for (min, max) in strips.into_iter().filter(|(min, max)| min.cmplt(*max).all()) {
        let (origin, size) = (shadow.origin + (min - first) * step, (max - min) * step);
        let texels = [min.x, min.y, max.x, max.y].map(|texel| texel as u16);
        waiting.push(Quad { origin, across: size * Vec2::X, down: size * Vec2::Y, texels, ..shadow });
    }
}
