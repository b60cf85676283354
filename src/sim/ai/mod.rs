//! The computer's crews. Each tick a [`Brain`] updates its senses and makes a plan, and its
//! controls turn that plan into the same [`Command`] that a player gives.

mod bank;
mod bot;
mod controls;
mod dodge;
mod enemy;
mod ground;
mod gunnery;
mod mate;
mod pilot;
mod routine;
mod senses;
mod sniper;
mod stalker;
mod tactics;
mod view;

pub use bot::Bot;

use super::census::Blip;
use super::math::Dice;
use super::tuning::TUNING;
use super::{Command, Duty, Event, Gun, Pose, Sim, Tank, TankId, Team};
use crate::level::{Objective, Route};
use controls::Controls;
use glam::Vec2;
use mate::Briefing;
use routine::Routine;
use std::cell::Cell;
use view::View;

/// Nodes that all searches together may start on in one tick.
const EFFORT_PER_TICK: u32 = 2500;
/// Ticks between an enemy's reports of a tank that it can see.
const REPORT_EVERY: u32 = 90;

/// On every enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Awareness {
    #[default]
    Calm,
    Searching,
    Fighting,
}

/// On every enemy: the way that a sniper's shell will go, while it shows its aim.
#[derive(Clone, Debug, Default)]
pub struct AimLine {
    /// From the muzzle, through each bounce. Empty when it isn't aiming.
    pub points: Vec<Vec2>,
    /// From 0 to 1, when it fires.
    pub charge: f32,
}

/// What all enemies know.
#[derive(Debug, Default)]
pub struct Radio {
    /// Where one of them last saw the squad; at first, where it starts.
    pub last_report: Option<Vec2>,
    /// The middle of each base that they are out to destroy.
    pub bases: Vec<Vec2>,
}

pub struct Brain {
    senses: senses::Senses,
    controls: Controls,
    routine: Routine,
    /// Where it stands when it has nothing else to do.
    post: Pose,
    errand: ground::Errand,
    /// The clue that it has already been to.
    searched: Option<Vec2>,
    /// The way that a scout is circling.
    clockwise: bool,
    /// Seconds until a sapper has a mine ready.
    next_mine: f32,
    sniping: sniper::Sniping,
    stalking: stalker::Stalking,
}

impl Brain {
    pub fn new(post: Pose, mut dice: Dice) -> Self {
        Self {
            senses: Default::default(),
            clockwise: dice.chance(0.5),
            controls: Controls::new(dice),
            routine: Routine::Guard,
            post,
            errand: Default::default(),
            searched: None,
            next_mine: 0.0,
            sniping: Default::default(),
            stalking: Default::default(),
        }
    }

    /// A hit tells a crew where the shot came from.
    pub fn shot_from(&mut self, place: Vec2) {
        self.senses.hear(place);
    }

    pub fn send_hunting(&mut self) {
        self.routine = Routine::Hunt(None);
    }

    /// `tile` is the number of map pixels in a tile.
    pub fn patrol(&mut self, route: &Route, tile: f32) {
        self.routine = Routine::patrol(route, tile, self.post.position);
    }

    fn look_round(&mut self, view: &View, preferred: Option<TankId>) {
        if self.senses.update(view, preferred) {
            self.controls.gunnery.startle(view, &mut self.controls.dice);
        }
    }
}

impl Sim {
    fn view<'a>(&'a self, blip: &Blip, tank: &'a Tank, gun: &'a Gun, effort_left: &'a Cell<u32>) -> View<'a> {
        let (terrain, census, ticks) = (&self.terrain, &self.census, self.ticks);
        View { terrain, census, tank, pose: blip.pose, gun, crew: &tank.spec.crew, ticks, effort_left }
    }
}

pub fn drive_mates(sim: &mut Sim) {
    let effort_left = Cell::new(EFFORT_PER_TICK);
    let leader = sim.leader().copied();
    let leaving =
        sim.mission.objective == Objective::Escape && leader.is_some_and(|leader| sim.is_at_exit(&leader));
    let mut mates = sim.world.view::<(&Tank, &Gun, &mut Brain, &mut Duty, &mut Command)>();
    for blip in sim.census.team(Team::Player) {
        let Some((tank, gun, brain, duty, command)) = mates.get_mut(blip.entity) else {
            continue;
        };
        if Some(blip.id) == sim.squad.selected {
            brain.post = blip.pose;
            brain.controls.pilot.halt();
            continue;
        }
        let view = sim.view(blip, tank, gun, &effort_left);
        let target = if let Duty::Attack(target) = *duty { Some(target) } else { None };
        brain.look_round(&view, target);
        let quarry = target.and_then(|target| sim.known_position(target));
        let plan = brain.mate_plan(&view, duty, &Briefing { leader, leaving, quarry });
        *command = brain.controls.carry_out(&view, plan, &[]);
    }
}

pub fn drive_enemies(sim: &mut Sim) {
    let effort_left = Cell::new(EFFORT_PER_TICK);
    let (mut events, mut reports) = (Vec::new(), Vec::new());
    let mut enemies =
        sim.world.view::<(&Tank, &Gun, &mut Brain, &mut Awareness, &mut AimLine, &mut Command)>();
    for blip in sim.census.team(Team::Enemy) {
        let Some((tank, gun, brain, awareness, line, command)) = enemies.get_mut(blip.entity) else {
            continue;
        };
        let view = sim.view(blip, tank, gun, &effort_left);
        brain.look_round(&view, None);
        let plan = brain.enemy_plan(&view, &sim.radio);
        *command = brain.controls.carry_out(&view, plan, &[]);

        let (tank, at) = (blip.id, view.at());
        let was = std::mem::replace(awareness, brain.awareness());
        let alerted = was != Awareness::Fighting && *awareness == Awareness::Fighting;
        events.extend(alerted.then_some(Event::EnemyAlerted { tank, at }));
        let reports_now = alerted || sim.ticks % REPORT_EVERY == tank.0 % REPORT_EVERY;
        reports.extend(brain.senses.target.filter(|_| reports_now).map(|target| (at, target.mark.position)));
        let was_aiming = !line.points.is_empty();
        brain.sniping.draw(&view, line);
        events.extend((!was_aiming && !line.points.is_empty()).then_some(Event::SniperAiming { tank, at }));
    }
    drop(enemies);
    sim.events.append(&mut events);
    for (caller, place) in reports {
        report(sim, caller, place);
    }
}

/// An enemy that sees the squad tells those within earshot.
fn report(sim: &mut Sim, caller: Vec2, place: Vec2) {
    sim.radio.last_report = Some(place);
    let mut brains = sim.world.view_mut::<&mut Brain>();
    for ally in sim.census.tanks_near(caller, TUNING.hearing).filter(|tank| tank.team == Team::Enemy) {
        if let Some(brain) = brains.get_mut(ally.entity) {
            brain.senses.hear(place);
        }
    }
}
