//! One level being played: the rules, their picture, the camera, and whoever is driving.

use super::clock::Clock;
use crate::engine::{Camera, Renderer};
use crate::level::Level;
use crate::sim::{Bot, Difficulty, Event, Input, Playback, Pose, Replay, ReplayError, Sim, TICK};
use crate::view::{self, Follow, Sheets, Stage};
use glam::{UVec2, Vec2};
use std::rc::Rc;

/// Seconds for which the field is left to burn after the end.
const AFTERMATH: f32 = 1.8;
/// Tiles by which the camera looks ahead of the turret.
const LOOK_AHEAD: f32 = 1.0;

pub enum Driver {
    /// With the recording of the attempt so far.
    Player(Replay),
    Bot(Box<Bot>),
    Playback(Playback),
}

pub struct Battle {
    pub sim: Sim,
    pub stage: Stage,
    pub driver: Driver,
    pub follow: Follow,
    /// Keeps the camera where it is, as after a reload, until the player drives.
    pub camera_held: bool,
    pub camera: Camera,
    /// What the player is doing. Presses wait here for the next tick.
    pub input: Input,
    /// The events of the ticks of the last frame.
    pub events: Vec<Event>,
    clock: Clock,
    /// Seconds since the mission or its recording ended.
    over_for: f32,
}

fn fresh_seed() -> u64 {
    (macroquad::miniquad::date::now() * 1000.0) as u64
}

fn attempt(level: &Level, difficulty: Difficulty) -> (Sim, Driver) {
    let sim = Sim::new(level, fresh_seed(), difficulty);
    let recording = Replay::new(level, sim.setup());
    (sim, Driver::Player(recording))
}

impl Battle {
    pub fn new(level: Level, difficulty: Difficulty, sheets: &Sheets, renderer: &mut Renderer) -> Self {
        let (sim, driver) = attempt(&level, difficulty);
        Self {
            sim,
            driver,
            stage: Stage::new(Rc::new(level), sheets, renderer),
            follow: Follow::default(),
            camera_held: false,
            camera: Camera::default(),
            input: Input::default(),
            events: Vec::new(),
            clock: Clock::default(),
            over_for: 0.0,
        }
    }

    pub fn level(&self) -> &Level {
        self.stage.level()
    }

    pub fn retry(&mut self, difficulty: Difficulty) {
        self.begin(attempt(self.level(), difficulty));
    }

    pub fn hand_to_bot(&mut self) {
        self.driver = Driver::Bot(Box::new(Bot::new(fresh_seed())));
    }

    pub fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        let (sim, playback) = replay.play(self.level())?;
        self.begin((sim, Driver::Playback(playback)));
        Ok(())
    }

    fn begin(&mut self, (sim, driver): (Sim, Driver)) {
        (self.sim, self.driver, self.input, self.over_for) = (sim, driver, Input::default(), 0.0);
        self.camera_held = false;
        self.stage.reset();
    }

    pub fn recording(&self) -> Option<&Replay> {
        match &self.driver {
            Driver::Player(replay) => Some(replay),
            Driver::Playback(playback) => Some(playback.replay()),
            Driver::Bot(_) => None,
        }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.driver, Driver::Playback(_))
    }

    /// Whether it has ended, and the dust has had time to settle.
    pub fn is_over(&self) -> bool {
        self.over_for >= AFTERMATH
    }

    /// The mission's time, which stops at its end.
    pub fn seconds(&self) -> f32 {
        self.sim.ending().map_or(self.sim.ticks(), |ending| ending.ticks) as f32 * TICK
    }

    pub fn between(&self) -> f32 {
        self.clock.between()
    }

    /// Runs the ticks that so many seconds bring.
    pub fn advance(&mut self, seconds: f32) -> Result<(), ReplayError> {
        for _ in 0..self.clock.advance(seconds) {
            let running = self.sim.ending().is_none() && self.tick()?;
            if !running {
                self.over_for += TICK;
                // A recording that was cut short has nothing more to show.
                if self.sim.ending().is_none() {
                    continue;
                }
                self.sim.tick(&[]);
            }
            self.stage.tick(&self.sim);
            self.events.extend(self.sim.events());
        }
        Ok(())
    }

    /// False if the recording has run out.
    fn tick(&mut self) -> Result<bool, ReplayError> {
        match &mut self.driver {
            Driver::Player(replay) => {
                self.sim.tick(&[self.input]);
                replay.record(&[self.input], &self.sim);
                let mut held = self.input.command;
                (held.fire, held.mine) = (false, false);
                self.input = held.into();
            }
            Driver::Bot(bot) => self.sim.tick(&[bot.input(&self.sim)]),
            Driver::Playback(playback) => return Ok(playback.step(&mut self.sim)?.is_some()),
        }
        Ok(true)
    }

    /// The selected tank, where it is drawn.
    pub fn leader(&self) -> Option<Pose> {
        view::pose_of(&self.sim, self.sim.selected()?, self.between())
    }

    pub fn aim_camera(&mut self, size: UVec2, seconds: f32, shake: bool) {
        if let Some(leader) = self.leader().filter(|_| !self.camera_held) {
            self.follow.chase(leader.position + Vec2::from_angle(leader.turret) * LOOK_AHEAD, seconds);
        }
        self.camera = self.follow.camera(self.level(), size, if shake { self.stage.tremor() } else { 0.0 });
    }

    /// From physical pixels to tiles.
    pub fn to_field(&self, pixel: Vec2) -> Vec2 {
        self.camera.to_screen().inverse().transform_point2(pixel) / self.level().tile.x
    }

    pub fn to_screen(&self, tiles: Vec2) -> Vec2 {
        self.camera.to_screen().transform_point2(tiles * self.level().tile.x)
    }
}
