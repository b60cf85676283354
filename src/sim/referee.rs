//! The objective, and how a mission ends.

use super::math::{TICK, TICKS_PER_SECOND, lowest};
use super::snapshot::{Field, TankState};
use super::spawner::Spawner;
use super::squad::Squad;
use super::terrain::{Material, Terrain};
use super::wiring::{Deadline, Wiring};
use super::{Event, Health, Mount, Sim, TankId, Team, Wave};
use crate::level::{Class, Level, Objective};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Loss {
    SquadDestroyed,
    BaseDestroyed,
    AllyDestroyed,
    /// What the objective needs can no longer be reached.
    DeadEnd,
    OutOfAmmo,
    /// One of the level's endings said so.
    Ending,
}

/// How things stood at the moment that the mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub ticks: u32,
    pub tanks_lost: u32,
    /// The level's ending that did it, by its index in `Level::things`.
    pub thing: Option<usize>,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Progress {
    pub objective: Objective,
    /// With those that are yet to spawn.
    pub enemies_left: u32,
    pub enemies_total: u32,
    /// The weakest base, if the level has any.
    pub base: Option<Health>,
    pub tanks_alive: u32,
    pub tanks_at_exit: u32,
    pub allies_safe: u32,
    pub allies_on_the_way: u32,
    pub allies_total: u32,
    pub targets_left: u32,
    pub targets_total: u32,
    /// Of a mission that is to be survived.
    pub seconds_left: f32,
    pub next_wave: Option<Wave>,
    pub countdown: Option<Countdown>,
}

/// The time until one of the level's endings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Countdown {
    pub seconds_left: f32,
    pub won: bool,
}

/// Bases and exits are named by their index in `Level::things`.
#[derive(Clone, Debug, Serialize)]
pub struct Referee {
    pub objective: Objective,
    pub bases: Vec<usize>,
    exits: Vec<usize>,
    pub allies: Vec<TankId>,
    pub targets: Vec<TankId>,
    allies_safe: u32,
    enemies_total: u32,
    /// The tick to survive until.
    last_tick: u32,
    pub ending: Option<Ending>,
}

impl Referee {
    pub fn new(
        level: &Level,
        allies: Vec<TankId>,
        targets: Vec<TankId>,
        field: Field,
        spawners: &[Spawner],
        wiring: &Wiring,
    ) -> Self {
        let all = |wanted: fn(&Class) -> bool| {
            (0..level.things.len()).filter(|index| wanted(&level.things[*index].class)).collect()
        };
        Self {
            objective: level.objective,
            bases: all(|class| matches!(class, Class::Base { .. })),
            exits: all(|class| *class == Class::Exit),
            allies,
            targets,
            allies_safe: 0,
            enemies_total: enemies_left(field, spawners, wiring),
            last_tick: (level.seconds * TICKS_PER_SECOND as f32).round() as u32,
            ending: None,
        }
    }

    pub fn is_won(&self) -> bool {
        self.ending.is_some_and(|ending| ending.outcome == Outcome::Won)
    }

    /// Whether the objective needs this enemy destroyed.
    pub fn wants(&self, enemy: &TankState) -> bool {
        match self.objective {
            _ if enemy.is_decoy() => false,
            Objective::Destroy | Objective::Defend => true,
            Objective::Hunt => self.targets.binary_search(&enemy.id).is_ok(),
            _ => false,
        }
    }

    /// The middle of each exit that has appeared.
    pub fn exits(&self, terrain: &Terrain) -> impl Iterator<Item = Vec2> {
        self.exits
            .iter()
            .map(|exit| terrain.fixtures()[*exit])
            .filter(|exit| exit.on)
            .map(|exit| exit.bounds.centre())
    }

    /// An exit may be a single cell, so a tank counts if it is in a queue that reaches one.
    pub fn is_at_exit(&self, field: Field, tank: &TankState) -> bool {
        if self.exits.is_empty() {
            return false;
        }
        let (mut queue, mut next) = (vec![tank], 0);
        while let Some(&TankState { pose, radius, .. }) = queue.get(next).copied() {
            if is_in_exit(field, queue[next]) {
                return true;
            }
            if next == 0 || !field.rules.old.short_exit_queue {
                for other in field.snapshot.tanks_near(pose.position, 3.0 * radius) {
                    let is_new =
                        other.team == Team::Player && queue.iter().all(|queued| queued.id != other.id);
                    if is_new && !field.terrain.has_wall_between(pose.position, other.pose.position) {
                        queue.push(other);
                    }
                }
            }
            next += 1;
        }
        false
    }

    fn progress(&self, field: Field, squad: &Squad, spawners: &[Spawner], wiring: &Wiring) -> Progress {
        let waves = spawners.iter().filter_map(|spawner| spawner.next_wave(field.ticks));
        let bases = self.bases.iter().filter_map(|thing| field.terrain.fixtures()[*thing].health);
        let alive = |tanks: &[TankId]| tanks.iter().filter_map(|id| field.snapshot.tank(*id)).count() as u32;
        let is_leaving =
            |tank: &&TankState| self.objective == Objective::Escape && self.is_at_exit(field, tank);
        Progress {
            objective: self.objective,
            enemies_left: enemies_left(field, spawners, wiring),
            enemies_total: self.enemies_total.saturating_add(wiring.reinforcements),
            base: bases.min_by_key(|health| health.hp),
            tanks_alive: alive(&squad.members),
            tanks_at_exit: squad.living(field.snapshot).filter(is_leaving).count() as u32,
            allies_safe: self.allies_safe,
            allies_on_the_way: alive(&self.allies),
            allies_total: self.allies.len() as u32,
            targets_left: alive(&self.targets),
            targets_total: self.targets.len() as u32,
            seconds_left: self.last_tick.saturating_sub(field.ticks) as f32 * TICK,
            next_wave: lowest(waves, |wave| wave.seconds_left),
            countdown: wiring.deadline.map(|Deadline { tick, won, .. }| Countdown {
                seconds_left: tick.saturating_sub(field.ticks) as f32 * TICK,
                won,
            }),
        }
    }
}

fn is_in_exit(field: Field, tank: &TankState) -> bool {
    field.terrain.under(tank.pose.position, tank.radius, Material::EXIT).next().is_some()
}

fn enemies_left(field: Field, spawners: &[Spawner], wiring: &Wiring) -> u32 {
    let on_the_field = field.snapshot.real_enemies().count() as u32;
    spawners
        .iter()
        .map(|spawner| spawner.left)
        .fold(on_the_field, u32::saturating_add)
        .saturating_add(wiring.held_back)
}

impl Progress {
    /// A map with nobody to fight or escort is a place to look at, and is never won.
    fn verdict(self) -> Option<Outcome> {
        let done = match self.objective {
            Objective::Destroy | Objective::Defend => self.enemies_left == 0 && self.enemies_total > 0,
            Objective::Escape => self.tanks_at_exit == self.tanks_alive,
            Objective::Escort => self.allies_safe == self.allies_total && self.allies_total > 0,
            Objective::Versus => false,
            Objective::Survive => self.seconds_left == 0.0,
            Objective::Hunt => self.targets_left == 0 && self.targets_total > 0,
        };
        let loss = match self.objective {
            _ if self.tanks_alive == 0 => Some(Loss::SquadDestroyed),
            Objective::Defend if self.base.is_some_and(|base| base.hp == 0) => Some(Loss::BaseDestroyed),
            Objective::Escort if self.allies_safe + self.allies_on_the_way < self.allies_total => {
                Some(Loss::AllyDestroyed)
            }
            _ => None,
        };
        loss.map(Outcome::Lost).or(done.then_some(Outcome::Won))
    }
}

/// An ally that is being escorted leaves the field at an exit, with its riders. A squad tank gets off instead.
pub fn let_allies_leave(world: &mut World, field: Field, referee: &mut Referee, events: &mut Vec<Event>) {
    if referee.objective != Objective::Escort {
        return;
    }
    for ally in referee.allies.iter().filter_map(|id| field.snapshot.tank(*id)) {
        if is_in_exit(field, ally) && world.contains(ally.entity) {
            for tank in field.snapshot.tanks.iter().filter(|tank| tank.rig == ally.id) {
                if tank.kind.is_none() && !field.rules.old.riders_leave_too {
                    let _ = world.remove_one::<Mount>(tank.entity);
                } else {
                    let _ = world.despawn(tank.entity);
                }
            }
            referee.allies_safe += 1;
            events.push(Event::AllySafe { at: ally.pose.position });
        }
    }
}

impl Sim {
    /// It stops changing once the mission has ended.
    pub fn progress(&self) -> Progress {
        let so_far = || self.referee.progress(self.field(), &self.squad, &self.spawners, &self.wiring);
        self.ending().map_or_else(so_far, |ending| ending.progress)
    }

    /// Ends the mission if it has been won or lost. Versus is judged by its rounds instead.
    pub(super) fn judge(&mut self) {
        if self.ending().is_some() || self.squad.members.is_empty() || self.is_versus() {
            return;
        }
        if let Some(outcome) = self.progress().verdict() {
            self.end(outcome, self.ticks);
        } else if let Some(deadline) = self.wiring.deadline.filter(|deadline| deadline.tick <= self.ticks) {
            self.end(if deadline.won { Outcome::Won } else { Outcome::Lost(Loss::Ending) }, self.ticks);
            self.referee.ending =
                self.ending().map(|ending| Ending { thing: Some(deadline.thing), ..ending });
        }
    }

    /// `ticks` is the time that the results give.
    pub(super) fn end(&mut self, outcome: Outcome, ticks: u32) {
        let (progress, tanks_lost) = (self.progress(), self.tanks_lost());
        self.referee.ending = Some(Ending { outcome, ticks, tanks_lost, thing: None, progress });
        self.events.push(match outcome {
            Outcome::Won => Event::Won,
            Outcome::Lost(loss) => Event::Lost(loss),
        });
    }
}
