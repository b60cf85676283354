//! Help for those who aim with a stick, or have nothing to aim with. Offsets are tiles from the tank.

use crate::sim::{Pose, Sim, Spotted, Tank, TankId};
use glam::Vec2;

/// A stick that points within this many radians of a foe in range points at it.
const STICK_ANGLE: f32 = 0.12;
/// Keys alone reach a foe behind cover only within this many radians of the way that they drive.
const KEYS_ANGLE: f32 = 0.45;
const RANGE: f32 = 9.0;

/// The enemies or rivals in range that the seat knows of.
fn foes(sim: &Sim, own: TankId, from: Vec2) -> Vec<Vec2> {
    let mut tanks = sim.world().query::<(&Tank, &Pose, &Spotted)>();
    let known = tanks.iter().filter(|(tank, _, spotted)| spotted.now && tank.id != own);
    known.map(|(_, pose, _)| pose.position - from).filter(|offset| offset.length() < RANGE).collect()
}

/// The foe that a stick most nearly points at.
pub fn for_stick(sim: &Sim, own: TankId, from: Vec2, direction: Vec2) -> Option<Vec2> {
    let miss = |offset: &Vec2| direction.angle_between(*offset).abs();
    foes(sim, own, from)
        .into_iter()
        .filter(|offset| miss(offset) < STICK_ANGLE)
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

/// The nearest foe in the clear, or else ahead. It never leads a shot or banks one, as a mouse can.
pub fn for_keys(sim: &Sim, own: TankId, from: Vec2, heading: Vec2) -> Option<Vec2> {
    let mut foes = foes(sim, own, from);
    foes.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let is_clear = |offset: &&Vec2| {
        sim.shot_path(own, from, offset.to_angle(), 0)
            .points
            .get(1)
            .is_some_and(|end| end.distance(from) > offset.length() - 0.5)
    };
    let ahead = || foes.iter().find(|offset| heading.angle_between(**offset).abs() < KEYS_ANGLE);
    foes.iter().find(is_clear).or_else(ahead).copied()
}
