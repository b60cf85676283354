//! What the squad knows of the enemy.

use super::math::{TICK, run_down};
use super::snapshot::{Field, TankState};
use super::{Pose, Team};
use glam::Vec2;
use hecs::World;

/// On every enemy. In a level without spotting, it is always spotted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spotted {
    pub now: bool,
    /// Where it was last seen, once it is lost, until the squad sees that the place is empty.
    pub last_known: Option<Pose>,
    in_sight: bool,
    /// Its pose when it was last spotted.
    seen: Pose,
    /// Seconds since it was spotted.
    lost_for: f32,
}

#[derive(Debug, Default)]
pub struct Intel {
    /// Whether the level has spotting.
    pub limited: bool,
    /// Seconds of radar left.
    pub radar: f32,
    /// Seconds since any enemy was spotted.
    pub quiet: f32,
}

/// Where the squad believes an enemy to be.
pub fn known_position(world: &World, enemy: &TankState) -> Option<Vec2> {
    let spotted = *world.get::<&Spotted>(enemy.entity).ok()?;
    let pose = if spotted.now { Some(enemy.pose) } else { spotted.last_known };
    pose.map(|pose| pose.position)
}

pub fn spot(world: &mut World, field: Field, intel: &mut Intel) {
    let all_known = !run_down(&mut intel.radar) || !intel.limited;
    intel.quiet += TICK;
    let mut enemies = world.view_mut::<&mut Spotted>();
    for enemy in field.snapshot.team(Team::Enemy) {
        let Some(spotted) = enemies.get_mut(enemy.entity) else {
            continue;
        };
        if intel.limited && (field.ticks == 0 || field.glances(enemy.id)) {
            look_for(spotted, enemy, field);
        }
        let now = all_known || enemy.flashing || spotted.in_sight;
        if now {
            (spotted.last_known, spotted.lost_for, intel.quiet) = (None, 0.0, 0.0);
            spotted.seen = enemy.pose;
        } else if spotted.now {
            spotted.last_known = Some(spotted.seen);
        }
        spotted.lost_for += TICK;
        spotted.now = now;
    }
}

fn look_for(spotted: &mut Spotted, enemy: &TankState, Field { snapshot, terrain, rules, .. }: Field) {
    let seen_within = |place: Vec2, range| {
        let mut near = snapshot.tanks_near(place, range);
        near.any(|tank| tank.team == Team::Player && terrain.sees(tank.pose.position, place))
    };
    spotted.in_sight = seen_within(enemy.pose.position, rules.sight.range);
    // Only a close look clears a contour, or it would vanish as the enemy slips round a corner.
    let (close, settled) = (rules.sight.clears_contour, spotted.lost_for > rules.sight.contour_time);
    spotted.last_known.take_if(|pose| settled && seen_within(pose.position, close));
}
