//! The objective, the hints on the way to it, and how it ends.

use super::census::Blip;
use super::math::{lowest, run_down};
use super::terrain::Matter;
use super::tuning::TUNING;
use super::{Event, Health, Sim, Team, Wave};
use crate::level::Objective;
use glam::Vec2;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    SquadDestroyed,
    BaseDestroyed,
}

/// How things stood at the moment that the mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub ticks: u32,
    pub tanks_lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub objective: Objective,
    /// With those that are yet to spawn.
    pub enemies_left: u32,
    pub enemies_total: u32,
    /// The weakest base, if the level has any.
    pub base: Option<Health>,
    pub tanks_alive: u32,
    pub tanks_at_exit: u32,
    pub next_wave: Option<Wave>,
}

/// Something for an off-screen pointer to point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub to: Goal,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Enemy,
    Base,
    Exit,
    /// A spawner that is about to send a tank.
    Wave,
}

/// Bases, exits and hints are named by their index in `Level::things`.
#[derive(Debug, Default)]
pub struct Mission {
    pub objective: Objective,
    pub bases: Vec<usize>,
    pub exits: Vec<usize>,
    pub hints: BTreeMap<usize, String>,
    pub enemies_total: u32,
    pub hint: Option<usize>,
    /// Seconds.
    pub hint_left: f32,
    pub ending: Option<Ending>,
}

impl Mission {
    pub fn is_won(&self) -> bool {
        self.ending.is_some_and(|ending| ending.outcome == Outcome::Won)
    }
}

impl Sim {
    pub fn progress(&self) -> Progress {
        let on_the_field = self.census.team(Team::Enemy).count() as u32;
        let waves = self.spawners.iter().filter_map(|spawner| spawner.next_wave(self.ticks));
        let bases = self.mission.bases.iter().filter_map(|thing| self.thing_health(*thing));
        let squad = || self.census.team(Team::Player);
        Progress {
            objective: self.mission.objective,
            enemies_left: self
                .spawners
                .iter()
                .fold(on_the_field, |sum, spawner| sum.saturating_add(spawner.left)),
            enemies_total: self.mission.enemies_total,
            base: bases.min_by_key(|health| health.hp),
            tanks_alive: squad().count() as u32,
            tanks_at_exit: squad().filter(|tank| self.is_at_exit(tank)).count() as u32,
            next_wave: lowest(waves, |wave| wave.seconds_left),
        }
    }

    /// Where the objective wants the player to look. It gives away no unspotted enemy, except the
    /// nearest after a long lull, so that a mission never ends in combing an empty map.
    pub fn pointers(&self) -> Vec<Pointer> {
        let things = |to, things: &[usize]| {
            let place = |thing: &usize| self.terrain.fixtures()[*thing].bounds.centre();
            things.iter().map(|thing| Pointer { to, at: place(thing) }).collect()
        };
        let mut pointers = match self.mission.objective {
            Objective::Escape => return things(Goal::Exit, &self.mission.exits),
            Objective::Defend => things(Goal::Base, &self.mission.bases),
            Objective::Destroy | Objective::Escort | Objective::Survive | Objective::Hunt => Vec::new(),
        };
        let enemies = || self.census.team(Team::Enemy);
        let lost_touch = self.leader().filter(|_| self.intel.quiet > TUNING.pointer_patience);
        let nearest = lost_touch.and_then(|leader| {
            lowest(enemies().map(|enemy| enemy.pose.position), |at| at.distance(leader.pose.position))
        });
        let known = enemies().filter(|enemy| self.is_spotted(enemy)).map(|enemy| enemy.pose.position);
        pointers.extend(known.chain(nearest).map(|at| Pointer { to: Goal::Enemy, at }));
        let imminent = self.spawners.iter().filter(|spawner| spawner.warned);
        pointers.extend(imminent.map(|spawner| Pointer { to: Goal::Wave, at: spawner.position }));
        pointers
    }

    /// The text of the hint zone that the selected tank is in, or has just left.
    pub fn hint(&self) -> Option<&str> {
        self.mission.hints.get(&self.mission.hint?).map(String::as_str)
    }

    /// An exit may be a single cell, so a tank that queues right behind one that is in it counts.
    pub(super) fn is_at_exit(&self, tank: &Blip) -> bool {
        let inside = |tank: &Blip| {
            self.terrain.nearest(tank.pose.position, TUNING.tank_radius, Matter::EXIT).is_some()
        };
        let mut touching = self.census.tanks_near(tank.pose.position, 3.0 * TUNING.tank_radius);
        !self.mission.exits.is_empty() && touching.any(|other| other.team == Team::Player && inside(other))
    }

    fn verdict(&self) -> Option<Outcome> {
        // A map with no squad, or with nobody to fight, is a place to look at and never ends.
        if self.squad.members.is_empty() {
            return None;
        }
        let progress = self.progress();
        let done = match progress.objective {
            Objective::Escape => progress.tanks_at_exit == progress.tanks_alive,
            Objective::Destroy
            | Objective::Defend
            | Objective::Escort
            | Objective::Survive
            | Objective::Hunt => progress.enemies_left == 0 && progress.enemies_total > 0,
        };
        if progress.tanks_alive == 0 {
            Some(Outcome::Lost(Loss::SquadDestroyed))
        } else if progress.objective == Objective::Defend && progress.base.is_some_and(|base| base.hp == 0) {
            Some(Outcome::Lost(Loss::BaseDestroyed))
        } else {
            done.then_some(Outcome::Won)
        }
    }
}

pub fn show_hints(sim: &mut Sim) {
    // Where zones overlap, the one on top speaks.
    let zones =
        sim.leader().map(|leader| sim.terrain.near(leader.pose.position, TUNING.tank_radius, Matter::HINT));
    if let Some(zone) = zones.and_then(|zones| zones.filter_map(|zone| zone.thing).max()) {
        (sim.mission.hint, sim.mission.hint_left) = (Some(zone), TUNING.hint_linger);
    } else if run_down(&mut sim.mission.hint_left) {
        sim.mission.hint = None;
    }
}

pub fn judge(sim: &mut Sim) {
    if sim.mission.ending.is_none()
        && let Some(outcome) = sim.verdict()
    {
        sim.mission.ending = Some(Ending { outcome, ticks: sim.ticks, tanks_lost: sim.tanks_lost() });
        sim.events.push(match outcome {
            Outcome::Won => Event::Won,
            Outcome::Lost(loss) => Event::Lost(loss),
        });
    }
}
