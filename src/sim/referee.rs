//! The objective, the hints on the way to it, and how it ends.

use super::math::{lowest, run_down};
use super::snapshot::{Field, TankState};
use super::spawner::Spawner;
use super::squad::Squad;
use super::terrain::Material;
use super::{Event, Health, Sim, Team, Wave};
use crate::level::{Class, Level, Objective};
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    pub ticks: u32,
    pub tanks_lost: u32,
    progress: Progress,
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
pub struct Referee {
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

impl Referee {
    pub fn new(level: &Level, field: Field, spawners: &[Spawner]) -> Self {
        let enemies_total = enemies_left(field, spawners);
        let mut referee = Self { objective: level.objective, enemies_total, ..Self::default() };
        for (index, thing) in level.things.iter().enumerate() {
            match &thing.class {
                Class::Base { .. } => referee.bases.push(index),
                Class::Exit => referee.exits.push(index),
                Class::Hint { text, .. } => drop(referee.hints.insert(index, text.clone())),
                _ => {}
            }
        }
        referee
    }

    pub fn is_won(&self) -> bool {
        self.ending.is_some_and(|ending| ending.outcome == Outcome::Won)
    }

    /// An exit may be a single cell, so a tank that queues right behind one that is in it counts.
    pub fn is_at_exit(&self, field: Field, tank: &TankState) -> bool {
        let inside = |tank: &TankState| {
            field.terrain.nearest(tank.pose.position, tank.radius, Material::EXIT).is_some()
        };
        let mut touching = field.snapshot.tanks_near(tank.pose.position, 3.0 * tank.radius);
        !self.exits.is_empty() && touching.any(|other| other.team == Team::Player && inside(other))
    }

    fn progress(&self, field: Field, squad: &Squad, spawners: &[Spawner]) -> Progress {
        let waves = spawners.iter().filter_map(|spawner| spawner.next_wave(field.ticks));
        let bases = self.bases.iter().filter_map(|thing| field.terrain.fixtures()[*thing].health);
        let living = || squad.living(field.snapshot);
        Progress {
            objective: self.objective,
            enemies_left: enemies_left(field, spawners),
            enemies_total: self.enemies_total,
            base: bases.min_by_key(|health| health.hp),
            tanks_alive: living().count() as u32,
            tanks_at_exit: living().filter(|tank| self.is_at_exit(field, tank)).count() as u32,
            next_wave: lowest(waves, |wave| wave.seconds_left),
        }
    }
}

fn enemies_left(field: Field, spawners: &[Spawner]) -> u32 {
    let on_the_field = field.snapshot.team(Team::Enemy).count() as u32;
    spawners.iter().fold(on_the_field, |sum, spawner| sum.saturating_add(spawner.left))
}

impl Sim {
    /// It stands still once the mission has ended.
    pub fn progress(&self) -> Progress {
        let so_far = || self.referee.progress(self.field(), &self.squad, &self.spawners);
        self.ending().map_or_else(so_far, |ending| ending.progress)
    }

    /// Where the objective wants the player to look. It gives away no unspotted enemy, except the
    /// nearest after a long lull, so that a mission never ends in combing an empty map.
    pub fn pointers(&self) -> Vec<Pointer> {
        let things = |to, things: &[usize]| {
            let place = |thing: &usize| self.terrain.fixtures()[*thing].bounds.centre();
            things.iter().map(|thing| Pointer { to, at: place(thing) }).collect()
        };
        let mut pointers = match self.referee.objective {
            Objective::Escape => return things(Goal::Exit, &self.referee.exits),
            Objective::Defend => things(Goal::Base, &self.referee.bases),
            _ => Vec::new(),
        };
        let enemies = || self.snapshot.team(Team::Enemy);
        let lost_touch = self
            .squad
            .leaders(&self.snapshot)
            .next()
            .filter(|_| self.intel.quiet > self.rules().mission.pointer_patience);
        let nearest = lost_touch.and_then(|leader| {
            lowest(enemies().map(|enemy| enemy.pose.position), |at| at.distance(leader.pose.position))
        });
        let known = enemies().filter(|enemy| self.is_spotted(enemy)).map(|enemy| enemy.pose.position);
        pointers.extend(known.chain(nearest).map(|at| Pointer { to: Goal::Enemy, at }));
        let imminent = self.spawners.iter().filter(|spawner| spawner.warned);
        pointers.extend(imminent.map(|spawner| Pointer { to: Goal::Wave, at: spawner.recruit.position }));
        pointers
    }

    /// The text of the hint zone that a seat's tank is in, or has just left.
    pub fn hint(&self) -> Option<&str> {
        self.referee.hints.get(&self.referee.hint?).map(String::as_str)
    }
}

fn verdict(progress: Progress) -> Option<Outcome> {
    let done = match progress.objective {
        Objective::Escape => progress.tanks_at_exit == progress.tanks_alive,
        // A map with nobody to fight is a place to look at, and never ends.
        _ => progress.enemies_left == 0 && progress.enemies_total > 0,
    };
    if progress.tanks_alive == 0 {
        Some(Outcome::Lost(Loss::SquadDestroyed))
    } else if progress.objective == Objective::Defend && progress.base.is_some_and(|base| base.hp == 0) {
        Some(Outcome::Lost(Loss::BaseDestroyed))
    } else {
        done.then_some(Outcome::Won)
    }
}

pub fn show_hints(field: Field, squad: &Squad, referee: &mut Referee) {
    let zones_of = |tank: &TankState| field.terrain.near(tank.pose.position, tank.radius, Material::HINT);
    // Where zones overlap, the one on top speaks.
    if let Some(zone) = squad.leaders(field.snapshot).flat_map(zones_of).filter_map(|zone| zone.thing).max() {
        (referee.hint, referee.hint_left) = (Some(zone), field.rules.mission.hint_linger);
    } else if run_down(&mut referee.hint_left) {
        referee.hint = None;
    }
}

pub fn judge(
    field: Field,
    squad: &Squad,
    spawners: &[Spawner],
    referee: &mut Referee,
    events: &mut Vec<Event>,
) {
    if referee.ending.is_some() || squad.members.is_empty() {
        return;
    }
    let progress = referee.progress(field, squad, spawners);
    if let Some(outcome) = verdict(progress) {
        let tanks_lost = squad.members.len() as u32 - progress.tanks_alive;
        referee.ending = Some(Ending { outcome, ticks: field.ticks, tanks_lost, progress });
        events.push(match outcome {
            Outcome::Won => Event::Won,
            Outcome::Lost(loss) => Event::Lost(loss),
        });
    }
}
