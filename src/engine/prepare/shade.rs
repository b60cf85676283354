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

/// An instance of `shaders/patch.vert`: a parallelogram with no art.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Patch {
    axes: [Vec2; 2],
    origin: Vec2,
}

impl Patch {
    pub fn over(area: Rect) -> Self {
        Self { axes: [area.size() * Vec2::X, area.size() * Vec2::Y], origin: area.min }
    }
}

pub fn build(map: &LightMap, walls: &[Edge], batches: &mut Batches) {
    batches[PassId::Shade].push(ANY_PAGE, &Patch::over(map.area));
    for &[from, to] in walls {
        if (Rect { min: from.min(to), max: from.max(to) }).overlaps(map.area) {
            // It is as deep as the filter reaches, and a texel longer at each end, to fill corners.
            let along = (to - from).normalize_or_zero();
            let (extra, inwards) = (along * map.texel, along.perp() * map.filter_reach(along));
            // It starts a little outside, since the GPU may round it and the shadow's edge differently.
            let overlap = along.perp() * map.texel / 8.0;
            let band =
                Patch { axes: [to - from + 2.0 * extra, inwards + overlap], origin: from - extra - overlap };
            batches[PassId::Seal].push(ANY_PAGE, &band);
        }
    }
}
