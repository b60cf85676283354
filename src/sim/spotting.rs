//! What the squad knows of the enemy, and in versus each side of its rivals: what it sees, and what it only hears.

use super::math::{TICK, lowest, run_down};
use super::referee::Referee;
use super::snapshot::{Field, TankState};
use super::versus::{Conditions, Side};
use super::{AimLine, Awareness, Event, Pose, Sim, Special, Stage, TankId, Team};
use crate::level::{Level, PickupKind, Upgrade};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// Whose knowledge is asked for. It makes a difference only to the seats' tanks in versus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    /// What all the seats know together, as when they share a screen.
    Shared,
    /// What any of these sides knows. Each is at the index of its first seat.
    Sides([bool; 4]),
}

impl Eyes {
    pub const ALL: Self = Self::Sides([true; 4]);

    /// Of the sides that these seats are on.
    pub fn of(sim: &Sim, seats: std::ops::Range<usize>) -> Self {
        Self::Sides(std::array::from_fn(|side| seats.clone().any(|seat| sim.side(seat) == side)))
    }

    pub fn include(self, side: usize) -> bool {
        match self {
            Self::Shared => true,
            Self::Sides(sides) => sides.get(side) == Some(&true),
        }
    }

    /// Whether they are those of some sides, and not of all.
    pub fn are_partial(self) -> bool {
        self != Self::Shared && self != Self::ALL
    }
}

/// On every enemy and, in versus, on every seat's tank. Read it with [`Sim::spotted`].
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
    sightings: Vec<Sighting>,
}

/// What one side knows of one rival.
#[derive(Clone, Debug, Serialize)]
struct Sighting {
    by: Side,
    rival: TankId,
    spotted: Spotted,
}

impl Intel {
    /// Each seat has a tank and, in versus, a side.
    pub fn new(level: &Level, tanks: &[TankId], sides: &[usize]) -> Self {
        let (spotted, mut sightings) = (Spotted { seen: false, ..Spotted::known() }, Vec::new());
        for by in (0..sides.len()).filter(|seat| sides[*seat] == *seat) {
            let rivals = tanks.iter().zip(sides).filter(|(_, side)| **side != by);
            sightings.extend(rivals.map(|(&rival, _)| Sighting { by: Side(by), rival, spotted }));
        }
        Self { limited: level.spotting, radar: 0.0, quiet: 0.0, sightings }
    }
}

impl Sim {
    /// What those eyes know of a tank. They see their own, and know nothing of one that is gone.
    pub fn spotted(&self, tank: TankId, eyes: Eyes) -> Spotted {
        let Some(tank) = self.snapshot.tank(tank) else { return Spotted::default() };
        let seat = if eyes != Eyes::Shared && self.is_versus() { self.slot(tank.rig) } else { None };
        let spotted = match seat {
            None => self.world.get::<&Spotted>(tank.entity).ok().map(|spotted| *spotted),
            Some(seat) if eyes.include(self.side(seat as usize)) => None,
            Some(_) => {
                let is_theirs =
                    |sighting: &&Sighting| sighting.rival == tank.rig && eyes.include(sighting.by.0);
                let all = self.intel.sightings.iter().filter(is_theirs).map(|sighting| sighting.spotted);
                let best =
                    all.max_by_key(|spotted| (spotted.seen, spotted.now, spotted.last_known.is_some()));
                Some(best.unwrap_or_default())
            }
        };
        spotted.unwrap_or(Spotted::known())
    }
}

/// Where the squad believes an enemy to be.
pub fn known_position(world: &World, enemy: &TankState) -> Option<Vec2> {
    world.get::<&Spotted>(enemy.entity).ok()?.place(enemy.pose)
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
            look_for(spotted, enemy, None, field, intel.limited);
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

/// Each side looks and listens for its rivals, as a squad does for the enemy in a level with spotting.
pub fn spot_rivals(field: Field, events: &[Event], conditions: Conditions, intel: &mut Intel) {
    for Sighting { by, rival, spotted } in &mut intel.sightings {
        let Some(rival) = field.snapshot.tank(*rival) else { continue };
        look_for(spotted, rival, Some(*by), field, true);
        if rival.flashing || events.iter().any(|event| gives_away(event, rival, field)) {
            spotted.hear(field.rules.sight.noise_time);
        }
        let is_own_radar = |event: &Event| {
            matches!(*event, Event::PickupTaken { tank, kind: PickupKind::Radar, .. }
                if field.snapshot.tank(tank).is_some_and(|tank| tank.side == Some(*by)))
        };
        if events.iter().any(is_own_radar) {
            spotted.hear(field.rules.pickups.radar_time);
        }
        let is_heard = !run_down(&mut spotted.noise);
        spotted.update(rival.pose, conditions.exposed || spotted.seen || is_heard);
    }
}

/// Whatever shows or sounds where a rival is gives it away, so an unknown one has nothing to hide.
fn gives_away(event: &Event, rival: &TankState, field: Field) -> bool {
    match *event {
        Event::Fired { tank, .. }
        | Event::DryFired { tank, .. }
        | Event::Lobbed { tank, .. }
        | Event::TankHit { tank, .. }
        | Event::Glanced { tank, .. }
        | Event::ShieldHit { tank, .. }
        | Event::PickupTaken { tank, .. } => {
            field.snapshot.tank(tank).is_some_and(|tank| tank.rig == rival.id)
        }
        Event::MineLaid { at, .. } | Event::Headlights { at, .. } => {
            at.distance(rival.pose.position) < rival.radius
        }
        _ => false,
    }
}

impl Spotted {
    fn hear(&mut self, seconds: f32) {
        self.noise = self.noise.max(seconds);
    }

    /// Where it is believed to be, if `pose` is where it really is.
    pub fn place(&self, pose: Pose) -> Option<Vec2> {
        if self.now { Some(pose.position) } else { self.last_known.map(|pose| pose.position) }
    }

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

/// With the eyes and ears of one side, or else of the whole squad.
fn look_for(spotted: &mut Spotted, enemy: &TankState, by: Option<Side>, field: Field, limited: bool) {
    let (sight, at) = (&field.rules.sight, enemy.pose.position);
    let is_ours = |tank: &TankState| by.is_none() || tank.side == by;
    let eyes = |place: Vec2, range| {
        let near =
            field.snapshot.tanks_near(place, range).filter(|tank| tank.team == Team::Player && is_ours(tank));
        near.map(|tank| tank.pose.position)
    };
    if !limited {
        spotted.seen = !field.lighting.night
            || field.shows(enemy, eyes(at, field.rules.night.near).next().unwrap_or(Vec2::INFINITY));
        return;
    }
    spotted.seen = eyes(at, sight.range).any(|eye| field.terrain.sees(eye, at) && field.shows(enemy, eye));
    // A searchlight's generator always runs, but a rival can switch its headlights off.
    let hums = if by.is_some() { field.beam_of(enemy).is_some() } else { enemy.beam.is_some() };
    let earshot = if hums { sight.generator_hearing } else { sight.engine_hearing };
    let loud = (enemy.driving || hums) && eyes(at, earshot).next().is_some();
    let is_keen = |tank: &TankState| is_ours(tank) && tank.upgrades.has(Upgrade::Ears);
    if loud
        || field.snapshot.tanks_near(at, field.rules.refits.ears).any(is_keen)
        || field.lighting.is_under_flare(at)
    {
        spotted.hear(sight.noise_time);
    }
    // Only a close look clears a contour, or it would vanish as the enemy slips round a corner.
    let is_seen_empty = |place| eyes(place, sight.clears_contour).any(|eye| field.terrain.sees(eye, place));
    let settled = spotted.lost_for > sight.contour_time;
    spotted.last_known.take_if(|pose| settled && is_seen_empty(pose.position));
}
