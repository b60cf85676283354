//! Finds tanks that start inside something solid.

use super::{Effort, Exhausted, is_closed_gate};
use crate::level::geometry::{distance, extent, grown, holds, point_count};
use crate::level::{Class, Level, TANK_RADIUS};
use std::collections::BTreeMap;

/// Each of `tanks` whose middle is in a solid thing, with that thing, as indexes into the level's
/// things. A tank that only leans on a wall is pushed clear when the mission starts.
pub fn buried(
    level: &Level,
    tanks: impl Iterator<Item = usize>,
) -> Result<BTreeMap<usize, usize>, Exhausted> {
    let margin = TANK_RADIUS * level.tile.x / 4.0;
    let mut tanks: Vec<_> = tanks.map(|index| (level.things[index].centre, index)).collect();
    tanks.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut effort = Effort::new();
    let mut buried = BTreeMap::new();
    let solids = level.things.iter().enumerate().filter(|(_, thing)| is_solid(&thing.class));
    for (solid, shape) in
        solids.flat_map(|(index, thing)| thing.shapes.iter().map(move |shape| (index, shape)))
    {
        let near = grown(extent(shape), margin);
        let from = tanks.partition_point(|(centre, _)| centre.x < near.min.x);
        for &(centre, tank) in tanks[from..].iter().take_while(|(centre, _)| centre.x <= near.max.x) {
            effort.spend(1)?;
            if holds(near, centre) {
                effort.spend(point_count(shape) + 16)?;
                if distance(shape, centre) < margin {
                    buried.entry(tank).or_insert(solid);
                }
            }
        }
    }
    Ok(buried)
}

fn is_solid(class: &Class) -> bool {
    matches!(class, Class::Wall | Class::Water | Class::Base { .. } | Class::Crate { .. } | Class::Barrel)
        || is_closed_gate(class)
}
