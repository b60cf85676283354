//! Working out a shot off the walls, by tracing the shell that each angle would fire.

use super::View;
use super::gunnery::{flight, is_safe};
use crate::sim::math::{lowest, nearest_on_segment};
use glam::Vec2;
use std::f32::consts::TAU;

/// Angles tried round the compass; at a shell's full range they are under a tank's width apart.
const COARSE: u32 = 180;
/// Finer angles tried on either side of a near miss.
const FINE: i32 = 4;
/// Tiles from the target's centre.
const NEAR_MISS: f32 = 0.5;
const HIT: f32 = 0.25;

#[derive(Clone, Copy)]
struct Shot {
    aim: f32,
    /// Tiles from the target at its nearest.
    miss: f32,
    /// Tiles flown by then.
    distance: f32,
}

/// The angle of the shortest safe shot that reaches `target` after at least one bounce.
pub fn solve(view: &View, target: Vec2) -> Option<f32> {
    let step = TAU / COARSE as f32;
    let coarse = (0..COARSE).filter_map(|index| trace(view, index as f32 * step, target));
    let refine = |shot: Shot| {
        let aims = (-FINE..=FINE).map(|index| shot.aim + index as f32 * step / (2 * FINE) as f32);
        lowest(aims.filter_map(|aim| trace(view, aim, target)), |shot| shot.miss)
    };
    let hits =
        coarse.filter_map(refine).filter(|shot| shot.miss < HIT && is_safe(view, shot.aim, shot.distance));
    // Neighbouring angles differ little in length, so let accuracy decide between them.
    lowest(hits, |shot| shot.distance + 4.0 * shot.miss).map(|shot| shot.aim)
}

/// `None` unless the shell first comes near the target after a bounce.
fn trace(view: &View, aim: f32, target: Vec2) -> Option<Shot> {
    let mut flown = 0.0;
    for (bounces, leg) in flight(view, aim).enumerate() {
        let nearest = nearest_on_segment(target, leg.from, leg.to);
        let miss = nearest.distance(target);
        if miss < NEAR_MISS {
            return (bounces > 0).then_some(Shot { aim, miss, distance: flown + leg.from.distance(nearest) });
        }
        flown += leg.from.distance(leg.to);
    }
    None
}
