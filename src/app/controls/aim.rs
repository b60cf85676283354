//! Help for those who aim with a stick, or have nothing to aim with. Offsets are tiles from the tank.

use crate::app::battle::Battle;
use crate::level::{Class, EnemyKind};
use crate::order::Order;
use crate::sim::{Awareness, Pose, Tank, TankId, Team};
use glam::Vec2;

/// A stick that points within this many radians of a foe in range points at it.
const STICK_ANGLE: f32 = 0.12;
/// Keys alone reach a foe behind cover only within this many radians of the way that they drive.
const KEYS_ANGLE: f32 = 0.45;
const RANGE: f32 = 9.0;
/// Radians a second at which a key turns the turret: at first, so that a tap is fine, and at most.
const TURNING: [f32; 2] = [0.1, 2.4];
/// Seconds for which the key is held until it turns its fastest.
const TURNING_RAMP: f32 = 0.7;
/// Tiles that the tank drives before the turret aims itself again.
const HAND_RANGE: f32 = 2.0;

/// An enemy or a rival in range that the seat knows of.
struct Foe {
    offset: Vec2,
    /// A shell that is fired straight at it gets there, and does not glance off.
    is_clear: bool,
    /// It has shown that it is no decoy.
    has_stirred: bool,
}

/// The nearest first.
fn foes(battle: &Battle, own: TankId, from: Vec2) -> Vec<Foe> {
    let (sim, eyes) = (&battle.sim, battle.eyes());
    let side = |tank| sim.seats().iter().position(|seated| *seated == Some(tank)).map(|seat| sim.side(seat));
    let mut tanks = sim.world().query::<(&Tank, &Pose, &Team, Option<&Awareness>)>();
    let known = tanks.iter().filter(|(tank, pose, team, _)| {
        let is_rival = sim.is_versus() && side(tank.id).is_some_and(|other| Some(other) != side(own));
        (**team == Team::Enemy || is_rival)
            && sim.spotted(tank.id, eyes).now
            && pose.position.distance(from) < RANGE
    });
    let foe = |(tank, pose, _, awareness): (&Tank, &Pose, &Team, Option<&Awareness>)| {
        let offset = pose.position - from;
        let path = sim.shot_path(own, from, offset.to_angle(), 0, eyes);
        let gets_there = path.points.get(1).is_some_and(|end| end.distance(from) > offset.length() - 0.5);
        let has_stirred = tank.kind != Some(EnemyKind::Decoy) && awareness != Some(&Awareness::Calm);
        Foe { offset, is_clear: gets_there && !path.glances, has_stirred }
    };
    let mut foes: Vec<_> = known.map(foe).collect();
    foes.order_by(|a, b| a.offset.length().total_cmp(&b.offset.length()));
    foes
}

/// The foe that a stick most nearly points at, be it a decoy or not. If a straight shot would do it no harm, the
/// reticle only goes out as far as the foe, so that a shell can be put past it and an order on it.
pub fn for_stick(battle: &Battle, own: TankId, from: Vec2, direction: Vec2) -> Option<Vec2> {
    let miss = |foe: &Foe| direction.angle_between(foe.offset).abs();
    let near = foes(battle, own, from).into_iter().filter(|foe| miss(foe) < STICK_ANGLE);
    let foe = near.min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    Some(if foe.is_clear { foe.offset } else { direction * foe.offset.length() })
}

/// The nearest foe in the clear, or else ahead. It never leads a shot or banks one.
///
/// To take a decoy would spring it, and to pass over only decoys would show which they are. So where there are
/// any, it takes no enemy that has yet to stir, unless the player drives straight at it.
pub fn for_keys(battle: &Battle, own: TankId, from: Vec2, heading: Vec2) -> Option<Vec2> {
    let is_decoy = |class: &Class| {
        matches!(
            class,
            Class::Enemy { kind: EnemyKind::Decoy, .. } | Class::Spawner { kind: EnemyKind::Decoy, .. }
        )
    };
    let has_decoys = battle.level.things.iter().any(|thing| is_decoy(&thing.class));
    let is_real = |foe: &Foe| foe.has_stirred || !has_decoys;
    let is_ahead = |foe: &&Foe| {
        heading.angle_between(foe.offset).abs() < if is_real(foe) { KEYS_ANGLE } else { STICK_ANGLE }
    };
    let foes = foes(battle, own, from);
    let chosen = foes.iter().find(|foe| foe.is_clear && is_real(foe)).or_else(|| foes.iter().find(is_ahead));
    chosen.map(|foe| foe.offset)
}

/// An aim that keys have set, so that someone with no mouse can bank a shot.
#[derive(Clone, Copy)]
pub struct ByHand {
    pub angle: f32,
    /// Where the tank was when it was last turned.
    from: Vec2,
    held_for: f32,
}

impl ByHand {
    pub fn new(angle: f32, from: Vec2) -> Self {
        Self { angle, from, held_for: 0.0 }
    }

    /// `way` is 1 for clockwise, -1 for the other way, and 0 with no key down. It ends once the tank drives off.
    pub fn after(before: Option<Self>, way: f32, pose: Pose, seconds: f32) -> Option<Self> {
        if way == 0.0 {
            let kept = before.filter(|aim| aim.from.distance(pose.position) < HAND_RANGE);
            return kept.map(|aim| Self::new(aim.angle, aim.from));
        }
        let Self { angle, held_for, .. } = before.unwrap_or(Self::new(pose.turret, pose.position));
        let rate = TURNING[0] + (TURNING[1] - TURNING[0]) * (held_for / TURNING_RAMP).min(1.0).powi(2);
        Some(Self { angle: angle + way * rate * seconds, from: pose.position, held_for: held_for + seconds })
    }
}
