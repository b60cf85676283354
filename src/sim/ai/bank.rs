//! Working out a shot off the walls, by tracing the shell that each angle would fire.

use super::Situation;
use super::gunnery::{flight, is_safe};
use crate::sim::math::{lowest, nearest_on_segment};
use crate::sim::snapshot::TankState;
use glam::Vec2;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Shot {
    pub aim: f32,
    /// Tiles from the target at its nearest.
    miss: f32,
    /// Tiles flown by then.
    pub distance: f32,
}

/// What a shot is for.
#[derive(Clone, Copy)]
pub struct Prey {
    pub position: Vec2,
    /// It is taken to keep this up while the shell flies.
    pub velocity: Vec2,
    /// With the armour to get past.
    pub tank: Option<TankState>,
    /// The index in the level of a switch, a barrel or the like.
    pub thing: Option<usize>,
}

impl Prey {
    pub fn at(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO, tank: None, thing: None }
    }

    pub fn turns_away(&self, direction: Vec2) -> bool {
        self.tank.is_some_and(|tank| tank.turns_away(direction))
    }
}

/// The shortest safe shot that reaches its prey after at least one bounce.
pub fn solve(me: &Situation, prey: &Prey) -> Option<Shot> {
    let rules = &me.rules.bank;
    let step = TAU / rules.coarse as f32;
    let coarse = (0..rules.coarse).filter_map(|index| trace(me, index as f32 * step, prey));
    let refine = |shot: Shot| {
        let aims =
            (-rules.fine..=rules.fine).map(|index| shot.aim + index as f32 * step / (2 * rules.fine) as f32);
        lowest(aims.filter_map(|aim| trace(me, aim, prey)), |shot| shot.miss)
    };
    let hits = coarse
        .filter_map(refine)
        .filter(|shot| shot.miss < rules.hit && is_safe(me, shot.aim, shot.distance));
    // Neighbouring angles differ little in length, so let accuracy decide between them.
    lowest(hits, |shot| shot.distance + rules.accuracy * shot.miss)
}

/// `None` unless the shell first comes near its prey after a bounce, and from a side where it does harm.
fn trace(me: &Situation, aim: f32, prey: &Prey) -> Option<Shot> {
    let mut flown = 0.0;
    for (bounces, leg) in flight(me, aim).enumerate() {
        let along = leg.to - leg.from;
        let time = (flown + leg.from.distance(prey.position)) / me.spec.shell_speed;
        let target = prey.position + prey.velocity * time;
        // A thing stops a shell short of its centre.
        let strikes = prey.thing.is_some() && leg.ends_on.is_some_and(|contact| contact.thing == prey.thing);
        let end = if strikes { leg.to + along.normalize_or_zero() } else { leg.to };
        let nearest = nearest_on_segment(target, leg.from, end);
        let miss = nearest.distance(target);
        if miss < me.rules.bank.near_miss {
            let counts = bounces > 0 && !prey.turns_away(along) && strikes == prey.thing.is_some();
            return counts.then_some(Shot { aim, miss, distance: flown + leg.from.distance(nearest) });
        }
        flown += leg.length();
    }
    None
}
