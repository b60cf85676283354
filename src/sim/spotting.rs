//! What the squad knows of the enemy.

use super::census::{Blip, Census};
use super::math::{TICK, run_down};
use super::terrain::Terrain;
use super::tuning::TUNING;
use super::{Pose, Sim, TankId, Team};
use glam::Vec2;

/// Ticks between one tank's looks round. They take turns, to spread the work.
const GLANCE_EVERY: u32 = 6;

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

pub fn glances_now(tank: TankId, ticks: u32) -> bool {
    ticks % GLANCE_EVERY == tank.0 % GLANCE_EVERY
}

pub fn spot(sim: &mut Sim) {
    let all_known = !run_down(&mut sim.intel.radar) || !sim.intel.limited;
    sim.intel.quiet += TICK;
    let mut enemies = sim.world.view_mut::<&mut Spotted>();
    for enemy in sim.census.team(Team::Enemy) {
        let Some(spotted) = enemies.get_mut(enemy.entity) else {
            continue;
        };
        if sim.intel.limited && (sim.ticks == 0 || glances_now(enemy.id, sim.ticks)) {
            look_for(spotted, enemy, &sim.census, &sim.terrain);
        }
        let now = all_known || enemy.flashing || spotted.in_sight;
        if now {
            (spotted.last_known, spotted.lost_for, sim.intel.quiet) = (None, 0.0, 0.0);
            spotted.seen = enemy.pose;
        } else if spotted.now {
            spotted.last_known = Some(spotted.seen);
        }
        spotted.lost_for += TICK;
        spotted.now = now;
    }
}

fn look_for(spotted: &mut Spotted, enemy: &Blip, census: &Census, terrain: &Terrain) {
    let seen_within = |place: Vec2, range| {
        let mut near = census.tanks_near(place, range);
        near.any(|tank| tank.team == Team::Player && terrain.sees(tank.pose.position, place))
    };
    spotted.in_sight = seen_within(enemy.pose.position, TUNING.spotting_range);
    // Only a close look clears a contour, or it would vanish as the enemy slips round a corner.
    let (close, settled) = (2.0 * TUNING.bush_sight, spotted.lost_for > TUNING.memory);
    spotted.last_known.take_if(|pose| settled && seen_within(pose.position, close));
}
