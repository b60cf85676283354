//! The `shade` and `seal` passes, which turn the light map into what the ground is multiplied by.
//!
//! In the light map a wall's footprint is lit, for the sake of the wall's top. The map is coarse and
//! is filtered, so that light would show as a line on the dark ground behind. `seal` takes it away.

use super::lights::LightMap;
use super::occluders::Edge;
use crate::engine::Rect;
use crate::engine::batch::{ANY_PAGE, Batches};
use crate::engine::passes::PassId;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// An instance of `shaders/shade.vert`: a parallelogram on the ground.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Patch {
    axes: [Vec2; 2],
    origin: Vec2,
}

pub fn build(map: &LightMap, walls: &[Edge], batches: &mut Batches) {
    let size = map.area.size();
    let whole = Patch { axes: [size * Vec2::X, size * Vec2::Y], origin: map.area.min };
    batches[PassId::Shade].push(ANY_PAGE, &whole);
    for &[from, to] in walls {
        if (Rect { min: from.min(to), max: from.max(to) }).overlaps(map.area) {
            // It is as deep as the filter reaches, and a texel longer at each end, to fill corners.
            let along = (to - from).normalize_or_zero();
            let (extra, inwards) = (along * map.texel, along.perp() * map.filter_reach(along));
            let band = Patch { axes: [to - from + 2.0 * extra, inwards], origin: from - extra };
            batches[PassId::Seal].push(ANY_PAGE, &band);
        }
    }
}
