//! Finds tanks and lights that start inside something solid.

use super::{Effort, Exhausted};
use crate::level::geometry::{distance, extent, grown, holds, point_count};
use crate::level::{Class, Level};
use crate::order::Order;
use glam::Vec2;
use std::collections::BTreeMap;

/// Each of `things`, given with its middle, that is within `margin` tiles of a solid thing, with that thing, as indexes into
/// the level's things.
pub fn buried(
    level: &Level,
    things: impl Iterator<Item = (Vec2, usize)>,
    margin: f32,
    is_solid: fn(&Class) -> bool,
) -> Result<BTreeMap<usize, usize>, Exhausted> {
    let margin = margin * level.tile.x;
    let mut middles: Vec<_> = things.collect();
    middles.order_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut effort = Effort::new();
    let mut buried = BTreeMap::new();
    let solids = level.things.iter().enumerate().filter(|(_, thing)| is_solid(&thing.class));
    for (solid, shape) in
        solids.flat_map(|(index, thing)| thing.shapes.iter().map(move |shape| (index, shape)))
    {
        let near = grown(extent(shape), margin);
        let from = middles.partition_point(|(centre, _)| centre.x < near.min.x);
        for &(centre, thing) in middles[from..].iter().take_while(|(centre, _)| centre.x <= near.max.x) {
            effort.spend(1)?;
            if holds(near, centre) {
                effort.spend(point_count(shape) + 16)?;
                if distance(shape, centre) < margin {
                    buried.entry(thing).or_insert(solid);
                }
            }
        }
    }
    Ok(buried)
}
