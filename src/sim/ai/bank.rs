//! Working out a shot off the walls, by tracing the shell that each angle would fire.

use super::Situation;
use super::gunnery::{flight, is_safe};
use crate::sim::math::{lowest, nearest_on_segment};
use glam::Vec2;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
struct Shot {
    aim: f32,
    /// Tiles from the target at its nearest.
    miss: f32,
    /// Tiles flown by then.
    distance: f32,
}

/// The angle of the shortest safe shot that reaches `target` after at least one bounce.
pub fn solve(me: &Situation, target: Vec2) -> Option<f32> {
    let rules = &me.rules.bank;
    let step = TAU / rules.coarse as f32;
    let coarse = (0..rules.coarse).filter_map(|index| trace(me, index as f32 * step, target));
    let refine = |shot: Shot| {
        let aims =
            (-rules.fine..=rules.fine).map(|index| shot.aim + index as f32 * step / (2 * rules.fine) as f32);
        lowest(aims.filter_map(|aim| trace(me, aim, target)), |shot| shot.miss)
    };
    let hits = coarse
        .filter_map(refine)
        .filter(|shot| shot.miss < rules.hit && is_safe(me, shot.aim, shot.distance));
    // Neighbouring angles differ little in length, so let accuracy decide between them.
    lowest(hits, |shot| shot.distance + rules.accuracy * shot.miss).map(|shot| shot.aim)
}

/// `None` unless the shell first comes near the target after a bounce.
fn trace(me: &Situation, aim: f32, target: Vec2) -> Option<Shot> {
    let mut flown = 0.0;
    for (bounces, leg) in flight(me, aim).enumerate() {
        let nearest = nearest_on_segment(target, leg.from, leg.to);
        let miss = nearest.distance(target);
        if miss < me.rules.bank.near_miss {
            return (bounces > 0).then_some(Shot { aim, miss, distance: flown + leg.from.distance(nearest) });
        }
        flown += leg.from.distance(leg.to);
    }
    None
}
