//! What the squad knows of the enemy: what it sees, and what it only hears.

use super::math::{TICK, lowest, run_down};
use super::referee::Referee;
use super::snapshot::{Field, TankState};
use super::{AimLine, Awareness, Pose, Special, Stage, Team};
use crate::level::{Level, Upgrade};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// On every enemy and, in versus, on every seat's tank.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spotted {
    /// The squad knows where it is. In a level without spotting, it always does.
    pub now: bool,
    /// The squad sees it. One that is known and not seen is a silhouette.
    pub seen: bool,
    /// The squad has known where it was at some time.
    pub met: bool,
    /// Where it was last known to be, once it is lost, until the squad sees that the place is empty.
    pub last_known: Option<Pose>,
    /// Its pose when it was last known.
    pose: Pose,
    /// Seconds since then.
    lost_for: f32,
    /// Seconds for which its last noise still gives it away.
    pub(super) noise: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Intel {
    /// Whether the level has spotting.
    limited: bool,
    /// Seconds of radar left.
    pub radar: f32,
    /// Seconds since the squad knew of an enemy that it has to destroy.
    quiet: f32,
}

impl Intel {
    pub fn new(level: &Level) -> Self {
        Self { limited: level.spotting, radar: 0.0, quiet: 0.0 }
    }
}

/// Where the squad believes an enemy to be.
pub fn known_position(world: &World, enemy: &TankState) -> Option<Vec2> {
    let spotted = *world.get::<&Spotted>(enemy.entity).ok()?;
    let pose = if spotted.now { Some(enemy.pose) } else { spotted.last_known };
    pose.map(|pose| pose.position)
}

pub fn spot(world: &mut World, field: Field, referee: &Referee, intel: &mut Intel) {
    let sight = &field.rules.sight;
    let all_known = !run_down(&mut intel.radar) || !intel.limited;
    intel.quiet += TICK;
    let revving = if intel.quiet > sight.lull { nearest_wanted(field, referee) } else { None };
    let mut enemies = world.view_mut::<(&mut Spotted, &Awareness, Option<&AimLine>, Option<&Special>)>();
    // A rider is seen, heard and lost with its carrier, so carriers go first.
    let is_rider = |tank: &&TankState| tank.rig != tank.id;
    let all = || field.snapshot.team(Team::Enemy);
    for enemy in all().filter(|tank| !is_rider(tank)).chain(all().filter(is_rider)) {
        let carrier = if is_rider(&enemy) { field.snapshot.tank(enemy.rig) } else { None };
        let carrier = carrier.and_then(|carrier| Some(*enemies.get_mut(carrier.entity)?.0));
        let Some((spotted, awareness, line, special)) = enemies.get_mut(enemy.entity) else {
            continue;
        };
        if field.ticks == 0 || field.glances(enemy.id) {
            look_for(spotted, enemy, field, intel.limited);
        }
        let threatens = *awareness == Awareness::Fighting
            || line.is_some_and(|line| !line.points.is_empty())
            || special.is_some_and(|special| special.stage != Stage::Waiting);
        if threatens || enemy.flashing || revving.is_some_and(|other| other.id == enemy.id) {
            spotted.noise = sight.noise_time;
        }
        let heard = (spotted.noise > 0.0 && !field.rules.old.no_hearing)
            || carrier.is_some_and(|carrier| carrier.now);
        run_down(&mut spotted.noise);
        spotted.seen = carrier.map_or(spotted.seen, |carrier| carrier.seen);
        spotted.update(enemy.pose, all_known || enemy.flashing || spotted.seen || heard);
        if spotted.now && referee.wants(enemy) {
            intel.quiet = 0.0;
        }
    }
}

impl Spotted {
    pub(super) fn known() -> Self {
        Self { now: true, seen: true, met: true, ..Self::default() }
    }

    pub(super) fn update(&mut self, pose: Pose, now: bool) {
        if now {
            (self.last_known, self.lost_for, self.pose, self.met) = (None, 0.0, pose, true);
        } else if self.now {
            self.last_known = Some(self.pose);
        }
        self.lost_for += TICK;
        self.now = now;
    }
}

/// After a long lull this one is heard from anywhere, so that no mission ends in combing an empty map.
fn nearest_wanted<'a>(field: Field<'a>, referee: &Referee) -> Option<&'a TankState> {
    let ear = field.snapshot.team(Team::Player).next()?.pose.position;
    let wanted = field.snapshot.team(Team::Enemy).filter(|enemy| referee.wants(enemy));
    lowest(wanted, |enemy| enemy.pose.position.distance(ear))
}

fn look_for(spotted: &mut Spotted, enemy: &TankState, field: Field, limited: bool) {
    let (sight, at) = (&field.rules.sight, enemy.pose.position);
    let eyes = |place: Vec2, range| {
        let near = field.snapshot.tanks_near(place, range).filter(|tank| tank.team == Team::Player);
        near.map(|tank| tank.pose.position)
    };
    if !limited {
        spotted.seen = !field.lighting.night
            || field.shows(enemy, eyes(at, field.rules.night.near).next().unwrap_or(Vec2::INFINITY));
        return;
    }
    spotted.seen = eyes(at, sight.range).any(|eye| field.terrain.sees(eye, at) && field.shows(enemy, eye));
    let earshot = if enemy.beam.is_some() { sight.generator_hearing } else { sight.engine_hearing };
    let loud = (enemy.driving || enemy.beam.is_some()) && eyes(at, earshot).next().is_some();
    let is_keen = |tank: &TankState| tank.upgrades.has(Upgrade::Ears);
    if loud
        || field.snapshot.tanks_near(at, field.rules.refits.ears).any(is_keen)
        || field.lighting.is_under_flare(at)
    {
        spotted.noise = sight.noise_time;
    }
    // Only a close look clears a contour, or it would vanish as the enemy slips round a corner.
    let is_seen_empty = |place| eyes(place, sight.clears_contour).any(|eye| field.terrain.sees(eye, place));
    let settled = spotted.lost_for > sight.contour_time;
    spotted.last_known.take_if(|pose| settled && is_seen_empty(pose.position));
}
