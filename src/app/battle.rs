//! One attempt at one level: the rules, the camera, and whoever is driving.

use super::clock::Clock;
use super::ghost::Ghost;
use super::input::Action;
use super::playlist::Playlist;
use super::save::Record;
use crate::engine::Camera;
use crate::level::Level;
use crate::sim::{Bot, Difficulty, Event, Input, Launcher, Playback, Pose, Replay, ReplayError, Sim, TICK};
use crate::view::{self, Follow, Stage};
use glam::{UVec2, Vec2};
use std::rc::Rc;

/// Seconds for which the field is left to burn after the end.
const AFTERMATH: f32 = 1.8;
/// Tiles by which the camera looks ahead of the turret.
const LOOK_AHEAD: f32 = 1.0;

/// Why a level is on the field.
#[derive(Clone)]
pub enum Origin {
    /// The bot plays it behind the menus, after so many others.
    Backdrop(usize),
    Listed(Rc<Playlist>, usize),
    /// A designer is working on it.
    Workbench,
    /// A replay brought it, to be raced.
    Race,
    Replay,
}

enum Driver {
    /// With the recording of the attempt so far.
    Player(Replay),
    Bot(Box<Bot>),
    Playback(Playback),
}

pub struct Battle {
    pub origin: Origin,
    pub level: Rc<Level>,
    /// What `check` would say of the level.
    pub warnings: Vec<String>,
    pub sim: Sim,
    pub ghost: Option<Ghost>,
    /// Made by whoever first draws the battle.
    pub stage: Option<Stage>,
    pub camera: Camera,
    /// The events of the ticks of the last frame.
    pub events: Vec<Event>,
    /// Why a recording stopped early.
    pub fault: Option<ReplayError>,
    driver: Driver,
    follow: Follow,
    /// Keeps the camera where it is, as after a reload, until the player drives.
    camera_held: bool,
    shakes: bool,
    /// What the player is doing. Presses wait here for the next tick.
    input: Input,
    clock: Clock,
    /// Seconds since the mission or its recording ended.
    over_for: f32,
}

impl Battle {
    pub fn new(origin: Origin, level: Rc<Level>, seed: u64, difficulty: Difficulty) -> Self {
        let sim = Sim::new(&level, seed, difficulty);
        let driver = match origin {
            Origin::Backdrop(_) => Driver::Bot(Box::new(Bot::new(seed))),
            _ => Driver::Player(Replay::new(&level, sim.setup())),
        };
        Self::driven(origin, sim, level, driver)
    }

    pub fn of_replay(replay: Replay, level: Rc<Level>) -> Result<Self, ReplayError> {
        let (sim, playback) = replay.play(&level)?;
        Ok(Self::driven(Origin::Replay, sim, level, Driver::Playback(playback)))
    }

    fn driven(origin: Origin, sim: Sim, level: Rc<Level>, driver: Driver) -> Self {
        Self {
            follow: if matches!(origin, Origin::Backdrop(_)) { Follow::for_show() } else { Follow::default() },
            origin,
            level,
            warnings: Vec::new(),
            sim,
            ghost: None,
            stage: None,
            camera: Camera::default(),
            events: Vec::new(),
            fault: None,
            driver,
            camera_held: false,
            shakes: false,
            input: Input::default(),
            clock: Clock::default(),
            over_for: 0.0,
        }
    }

    /// Takes over what is worth keeping from the battle before, if that was on the same level.
    pub fn succeed(&mut self, before: &mut Self) {
        if Rc::ptr_eq(&self.level, &before.level) {
            (self.stage, self.follow) = (before.stage.take(), before.follow);
            self.warnings.clone_from(&before.warnings);
            self.stage.iter_mut().for_each(Stage::reset);
        }
    }

    /// Looks where the battle before was looking, until the player drives.
    pub fn keep_view_of(&mut self, before: &Self) {
        (self.follow, self.camera_held) = (before.follow, true);
    }

    pub fn recording(&self) -> Option<&Replay> {
        match &self.driver {
            Driver::Player(replay) => Some(replay),
            Driver::Playback(playback) => Some(playback.replay()),
            Driver::Bot(_) => None,
        }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.origin, Origin::Replay)
    }

    pub fn is_backdrop(&self) -> bool {
        matches!(self.origin, Origin::Backdrop(_))
    }

    pub fn is_on_workbench(&self) -> bool {
        matches!(&self.origin, Origin::Workbench) || self.pack().is_some_and(|(pack, _)| pack.is_watched)
    }

    /// The pack and its mission, if it is one of a pack's.
    pub fn pack(&self) -> Option<(&Playlist, usize)> {
        match &self.origin {
            Origin::Listed(list, mission) if !list.is_campaign => Some((list, *mission)),
            _ => None,
        }
    }

    /// Whether a designer made it, and it did not come with the game.
    pub fn is_designers(&self) -> bool {
        matches!(&self.origin, Origin::Workbench | Origin::Race) || self.pack().is_some()
    }

    /// Whether it has ended, and the dust has had time to settle.
    pub fn is_over(&self) -> bool {
        self.over_for >= AFTERMATH
    }

    /// What the attempt has earned, if it was won.
    pub fn win(&self) -> Option<Record> {
        Record::of(self.sim.ending()?, self.level.par)
    }

    /// The mission's time, which stops at its end.
    pub fn ticks(&self) -> u32 {
        self.sim.ending().map_or(self.sim.ticks(), |ending| ending.ticks)
    }

    pub fn between(&self) -> f32 {
        self.clock.between()
    }

    /// What the player is doing now. A press that no tick has used yet is kept.
    pub fn steer(&mut self, mut input: Input) {
        let waiting = self.input;
        input.command.fire |= waiting.command.fire;
        input.command.mine |= waiting.command.mine;
        input.command.lob = input.command.lob.or(waiting.command.lob);
        input.lights ^= waiting.lights;
        (input.select, input.order) = (input.select.or(waiting.select), input.order.or(waiting.order));
        self.camera_held &= input.command.drive() == Vec2::ZERO && input.select.is_none();
        self.input = input;
    }

    /// Runs the ticks that so many seconds bring, and moves the camera.
    pub fn advance(&mut self, seconds: f32) {
        for _ in 0..self.clock.advance(seconds) {
            if self.sim.ending().is_some() {
                self.over_for += TICK;
                self.sim.tick(&[]);
            } else if !self.tick() {
                // A recording that was cut short has nothing more to show.
                self.over_for += TICK;
                continue;
            }
            if let Some(stage) = &mut self.stage {
                stage.tick(&self.sim);
            }
            self.events.extend(self.sim.events());
        }
        self.ghost.iter_mut().for_each(|ghost| ghost.race(&self.sim));
        self.aim_camera(seconds);
    }

    /// Takes a replay some of the way to a tick, in silence. Returns whether it is there.
    pub fn seek(&mut self, tick: u32) -> bool {
        const TICKS_IN_A_FRAME: u32 = 600;
        if tick < self.ticks()
            && let Driver::Playback(playback) = &mut self.driver
            && let Ok(start) = playback.replay().clone().play(&self.level)
        {
            (self.sim, *playback) = start;
            (self.over_for, self.fault) = (0.0, None);
            self.stage.iter_mut().for_each(Stage::reset);
        }
        let mut goes_on = true;
        for _ in 0..tick.saturating_sub(self.ticks()).min(TICKS_IN_A_FRAME) {
            goes_on = self.sim.ending().is_none() && self.tick();
            self.stage.iter_mut().filter(|_| goes_on).for_each(|stage| stage.tick(&self.sim));
        }
        self.aim_camera(1.0);
        !goes_on || self.ticks() >= tick
    }

    /// False if the recording has run out.
    fn tick(&mut self) -> bool {
        match &mut self.driver {
            Driver::Player(replay) => {
                self.sim.tick(&[self.input]);
                replay.record(&[self.input], &self.sim);
                let mut held = self.input.command;
                (held.fire, held.mine, held.lob) = (false, false, None);
                self.input = held.into();
            }
            Driver::Bot(bot) => self.sim.tick(&[bot.input(&self.sim)]),
            Driver::Playback(_) if self.fault.is_some() => return false,
            Driver::Playback(playback) => match playback.step(&mut self.sim) {
                Ok(played) => return played.is_some(),
                Err(fault) => self.fault = Some(fault),
            },
        }
        true
    }

    /// The selected tank, where it is drawn.
    pub fn leader(&self) -> Option<Pose> {
        view::pose_of(&self.sim, self.sim.selected()?, self.between())
    }

    /// From 0 to 1, if the selected tank has flares.
    pub fn flare_readiness(&self) -> Option<f32> {
        Some(self.sim.world().get::<&Launcher>(self.sim.tank(self.sim.selected()?)?).ok()?.readiness())
    }

    /// Whether the action is of any use in this level.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Lights => self.sim.is_night(),
            Action::Flare => self.flare_readiness().is_some(),
            _ => true,
        }
    }

    /// `size` is in physical pixels.
    pub fn fit_camera(&mut self, size: UVec2, shakes: bool) {
        (self.camera.size, self.shakes) = (size, shakes);
        self.aim_camera(0.0);
    }

    fn aim_camera(&mut self, seconds: f32) {
        if let Some(leader) = self.leader().filter(|_| !self.camera_held) {
            self.follow.chase(leader.position + Vec2::from_angle(leader.turret) * LOOK_AHEAD, seconds);
        }
        let tremor = self.stage.as_ref().filter(|_| self.shakes).map_or(0.0, Stage::tremor);
        self.camera = self.follow.camera(&self.level, self.camera.size, tremor);
    }

    /// From physical pixels to tiles.
    pub fn to_field(&self, pixel: Vec2) -> Vec2 {
        self.camera.to_screen().inverse().transform_point2(pixel) / self.level.tile.x
    }

    pub fn to_screen(&self, tiles: Vec2) -> Vec2 {
        self.camera.to_screen().transform_point2(tiles * self.level.tile.x)
    }
}
