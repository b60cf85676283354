//! How tanks move, and get past each other.

use super::damage::{Blow, Harm};
use super::math::{TICK, angle_of, heading, run_down, turn_towards};
use super::snapshot::{Field, Snapshot, TankState};
use super::squad::Squad;
use super::terrain::{Material, Terrain};
use super::versus::are_rivals;
use super::{Command, Pose, Previous, Protection, Rules, Spec, Tank, Team};
use crate::level::Footing;
use crate::order::Order;
use glam::Vec2;
use hecs::World;
use serde::Serialize;
use std::cmp::Reverse;

/// Tiles beyond its radius within which a tank touches a crate.
const TOUCH: f32 = 0.03;
/// Tiles a second of thrust into a crate that count as leaning on it.
const LEANING: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Motion {
    /// Tiles a second, as it really moved.
    pub velocity: Vec2,
    /// Tiles.
    pub travelled: f32,
    /// The velocity that its engine is giving it.
    pub(super) thrust: Vec2,
}

/// On a tank that breaks the crates that it drives into.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ram {
    /// Seconds spent leaning on one.
    leaning: f32,
    /// Hit points that it takes from a tank of the other side.
    harm: u32,
    /// Seconds until it can do that again.
    rest: f32,
}

impl Ram {
    pub fn hurting(harm: u32) -> Self {
        Self { harm, ..Self::default() }
    }
}

pub fn drive(world: &mut World, field: Field, squad: &Squad) {
    let tanks = world
        .query_mut::<(&Tank, &Team, &Spec, &Command, &mut Motion, &mut Pose, &mut Previous, &mut Protection)>(
        );
    for (tank, team, spec, command, motion, pose, previous, protection) in tanks {
        previous.0 = *pose;
        run_down(&mut protection.shield);
        run_down(&mut protection.grace);
        pose.turret = command.aim().unwrap_or(pose.turret);
        if spec.speed == 0.0 {
            continue;
        }
        let footing = field.terrain.footing(pose.position);
        steer(motion, pose, spec, command.drive(), footing, field.rules);
        let step = motion.thrust * TICK;
        let step = step + jostle(field, squad, tank, *team, spec, pose.position, step);
        // A small, fast tank takes several steps, each short enough not to cross a fence.
        let fastest =
            spec.speed * if field.terrain.has(Material::SURFACE) { Footing::MOST_PACE } else { 1.0 };
        let steps = if step == Vec2::ZERO { 0.0 } else { (2.0 * fastest * TICK / spec.radius).ceil() };
        for _ in 0..steps as u32 {
            pose.position = field.terrain.clearance(spec.radius).slide(pose.position, step / steps);
        }
        motion.velocity = (pose.position - previous.0.position) / TICK;
        motion.travelled += motion.velocity.length() * TICK;
        // A slide ends at a wall, or the tank would go on pressing against it.
        if footing.grip < 1.0 && command.drive().dot(motion.thrust) <= 0.0 {
            motion.thrust = motion.velocity.clamp_length_max(motion.thrust.length());
        }
    }
}

/// The tank sets off the way it is told at once, and gains full speed as the hull comes round.
fn steer(
    motion: &mut Motion,
    pose: &mut Pose,
    spec: &Spec,
    drive: Vec2,
    footing: Footing,
    Rules { driving, .. }: &Rules,
) {
    let mut wanted = drive * spec.speed * footing.pace;
    if let Some(direction) = drive.try_normalize() {
        pose.hull = turn_towards(pose.hull, angle_of(direction), spec.hull_turn * TICK);
        let aligned = heading(pose.hull).dot(direction).max(0.0);
        wanted *= driving.turning_speed + (1.0 - driving.turning_speed) * aligned;
    }
    motion.thrust +=
        (wanted - motion.thrust).clamp_length_max(spec.speed * TICK / driving.spin_up * footing.grip);
}

/// How far its neighbours push a tank that means to take `step`. Of each pair, one has the right of
/// way and shoves the other aside, so two tanks never jam in a gap.
fn jostle(
    field: Field,
    squad: &Squad,
    tank: &Tank,
    team: Team,
    spec: &Spec,
    position: Vec2,
    step: Vec2,
) -> Vec2 {
    let (driving, id) = (&field.rules.driving, tank.id);
    let precedence = |id, weight, driving| (weight, squad.is_seated(id), driving, Reverse(id));
    let push = |other: &TankState| {
        let apart = position + step - other.pose.position;
        // Among friends, an ally that is under way goes first.
        let among_friends = team == Team::Player && other.team == team && !field.rules.old.nobody_makes_way;
        let marching = [tank.kind.is_some() && step != Vec2::ZERO, other.kind.is_some() && other.driving];
        let [own, others] = marching.map(|marching| marching && among_friends);
        let yields = (own, precedence(id, spec.weight, step != Vec2::ZERO))
            < (others, precedence(other.id, other.weight, other.driving));
        let share = match (other.immobile, yields) {
            (true, _) => 1.0,
            (false, true) => driving.yielding,
            (false, false) => driving.shoving,
        };
        let tie_break = if yields { Vec2::X } else { -Vec2::X };
        apart.try_normalize().unwrap_or(tie_break) * (spec.radius + other.radius - apart.length()) * share
    };
    let near = field.snapshot.tanks_near(position + step, spec.radius + driving.tank_radius);
    near.filter(|other| other.rig != id).map(push).sum()
}

pub fn ram_crates(world: &mut World, terrain: &mut Terrain, harm: &mut Harm) {
    let mut rammed = Vec::new();
    for (ram, tank, team, spec, pose, motion) in
        world.query_mut::<(&mut Ram, &Tank, &Team, &Spec, &Pose, &Motion)>()
    {
        let mut touching = terrain.near(pose.position, spec.radius + TOUCH, Material::CRATE);
        let ahead = touching.find(|contact| contact.normal.dot(motion.thrust) < -LEANING);
        ram.leaning = if ahead.is_some() { ram.leaning + TICK } else { 0.0 };
        if ram.leaning >= harm.rules.driving.ram_time
            && let Some(contact) = ahead
        {
            ram.leaning = 0.0;
            rammed.push((tank.id, pose.position - contact.normal * contact.distance, contact, *team));
        }
    }
    rammed.order_by_key(|(id, ..)| *id);
    for (_, at, contact, by) in rammed {
        if let Some(thing) = contact.thing {
            harm.hit_thing(world, terrain, thing, Blow { at, direction: -contact.normal, amount: 1, by });
        }
    }
}

/// A ram hurts what is ahead of it while it drives.
pub fn ram_tanks(world: &mut World, snapshot: &Snapshot, harm: &mut Harm) {
    let mut blows = Vec::new();
    for (ram, tank) in world.query_mut::<(&mut Ram, &Tank)>() {
        let is_ready = ram.harm > 0 && run_down(&mut ram.rest);
        let Some(me) = snapshot.tank(tank.id).filter(|me| is_ready && me.driving) else { continue };
        let (at, direction) = (me.pose.position, heading(me.pose.hull));
        for other in snapshot.tanks_near(at, me.radius + harm.rules.driving.tank_radius + 4.0 * TOUCH) {
            let is_foe = other.team != me.team || are_rivals(other.side, me.side);
            if is_foe && (other.pose.position - at).dot(direction) > 0.0 {
                ram.rest = harm.rules.driving.ram_rest;
                blows.push((
                    me.id,
                    other,
                    Blow { at: other.pose.position, direction, amount: ram.harm, by: me.team },
                ));
            }
        }
    }
    blows.order_by_key(|(id, other, _)| (*id, other.id));
    for (_, other, blow) in blows {
        harm.ram_tank(world, other, blow);
    }
}
