//! One attempt at one level: the rules, the camera, and whoever is driving.

mod camera;
mod driver;
mod news;
mod online;
mod results;
mod seats;
mod squad;
mod watching;

pub use news::{News, SIGNALS};

use super::bookmarks::Bookmarks;
use super::clock::Clock;
use super::framing::Margins;
use super::ghost::Ghost;
use super::mode::{DrivenBy, Mode, Terms};
use super::party::{MOST_SEATS, Party};
use super::save::{Record, Settings};
use crate::engine::Camera;
use crate::level::{Class, Level, Objective};
use crate::net::Signal;
use crate::replay::{Replay, ReplayError};
use crate::run::Start;
use crate::sim::{Bot, Difficulty, Event, Input, Match, RULES, Rounds, Setup};
use crate::view::{Follow, Stage};
use driver::Driver;
use std::ops::Range;
use std::rc::Rc;
use watching::Watching;

pub struct Battle {
    pub mode: Mode,
    pub level: Rc<Level>,
    pub party: Party,
    /// The seats that are at this screen. Person `i` of the party drives seat `own.start + i`.
    pub own: Range<usize>,
    /// Someone is at another screen.
    pub is_online: bool,
    /// By seat. A seat that has none goes by its number.
    pub names: Vec<String>,
    /// By seat, whether the bot is driving for someone who is away.
    pub is_away: [bool; MOST_SEATS],
    /// What the people here have signalled, until the network takes it.
    pub signals_to_send: Vec<Signal>,
    pub news: News,
    /// What `check` would say of the level.
    pub warnings: Vec<String>,
    pub sim: Match,
    pub ghost: Option<Ghost>,
    /// The stored ghost is of another version of the level.
    pub has_stale_ghost: bool,
    /// The level is one of the trials, however it is being played or watched. All of its map is in view, and
    /// shots are aimed without help and fired one at a time.
    pub is_puzzle: bool,
    /// Earlier attempts at this trial that fell short of gold.
    pub misses: u32,
    /// The angle of the first shot of the attempt before, so that a near miss in a puzzle is easy to correct.
    pub opening_aim: Option<f32>,
    /// The tick at which the alarm was last raised.
    pub alarm_at: Option<u32>,
    /// The starting squad that the medals of this win have unlocked.
    pub unlocked: Option<Start>,
    /// The best of the wins before this attempt, once it has ended.
    pub record_before: Option<Record>,
    /// Made by whoever first draws the battle.
    pub stage: Option<Stage>,
    pub camera: Camera,
    /// The events of the ticks of the last frame.
    pub events: Vec<Event>,
    /// Why a recording stopped early.
    pub fault: Option<ReplayError>,
    driver: Driver,
    follow: Follow,
    watching: Watching,
    /// Keeps the camera where it is, as after a reload, until the player drives.
    camera_held: bool,
    shakes: bool,
    margins: Margins,
    first_shot: Option<f32>,
    /// By seat, what its person is doing. Presses wait here for the next tick.
    inputs: [Input; MOST_SEATS],
    clock: Clock,
    /// Seconds since the mission or its recording ended.
    over_for: f32,
}

impl Battle {
    pub fn new(mode: Mode, level: Rc<Level>, party: &Party, seed: u64, difficulty: Difficulty) -> Self {
        let by_bot = mode.terms().driven_by == DrivenBy::Bot;
        let seats = match level.objective {
            // Bots take every start that is left, so that the maker sees the whole arena in use.
            Objective::Versus if matches!(mode, Mode::Trying { .. }) => level
                .things
                .iter()
                .filter(|thing| matches!(thing.class, Class::Player { .. }))
                .count()
                .max(party.size()),
            _ if by_bot => 1,
            Objective::Versus => party.size() + party.bots,
            _ => party.size(),
        };
        let sim = Match::start(&level, Setup { rules: &RULES, seed, difficulty, seats: seats as u8 });
        let bot = if difficulty == Difficulty::Easy { Bot::novice } else { Bot::new };
        let bots = (party.size()..sim.seats().len())
            .map(|seat| bot(seed ^ seat as u64).in_seat(seat).sharing_a_screen(party.size() > 1));
        let driver = if by_bot {
            Driver::Bots(
                (0..sim.seats().len()).map(|seat| Bot::new(seed ^ seat as u64).in_seat(seat)).collect(),
            )
        } else {
            Driver::People(Replay::new(&level, sim.setup()), bots.collect())
        };
        let own = 0..if by_bot { 0 } else { party.size() };
        Self { party: party.clone(), own, ..Self::driven(mode, sim, level, driver) }
    }

    pub fn of_replay(replay: Replay, level: Rc<Level>, people: Option<usize>) -> Result<Self, ReplayError> {
        let (sim, playback) = replay.play(&level)?;
        Ok(Self::driven(Mode::Replay(people), sim, level, Driver::Playback(playback, Bookmarks::default())))
    }

    fn driven(mode: Mode, sim: Match, level: Rc<Level>, driver: Driver) -> Self {
        Self {
            follow: Follow::default(),
            mode,
            level,
            signals_to_send: Vec::new(),
            news: News::default(),
            watching: Watching::default(),
            warnings: Vec::new(),
            sim,
            ghost: None,
            has_stale_ghost: false,
            is_puzzle: false,
            misses: 0,
            opening_aim: None,
            alarm_at: None,
            margins: Margins::default(),
            first_shot: None,
            unlocked: None,
            record_before: None,
            stage: None,
            camera: Camera::default(),
            events: Vec::new(),
            fault: None,
            driver,
            camera_held: false,
            shakes: false,
            party: Party::default(),
            own: 0..0,
            is_online: false,
            names: Vec::new(),
            is_away: [false; MOST_SEATS],
            inputs: Default::default(),
            clock: Clock::default(),
            over_for: 0.0,
        }
    }

    /// Reuses the stage, the camera and the warnings of the battle before, if that was on the same level.
    pub fn inherit_from(&mut self, before: &mut Self) {
        if Rc::ptr_eq(&self.level, &before.level) {
            (self.stage, self.follow) = (before.stage.take(), before.follow);
            self.warnings.clone_from(&before.warnings);
            if self.is_puzzle {
                self.opening_aim = before.first_shot.or(before.opening_aim);
            }
            self.reset_stage();
        }
    }

    fn reset_stage(&mut self) {
        if let Some(stage) = &mut self.stage {
            stage.reset();
        }
    }

    pub fn terms(&self) -> Terms {
        self.mode.terms()
    }

    /// The ghost, unless the player has turned it off.
    pub fn shown_ghost(&self, settings: &Settings) -> Option<&Ghost> {
        if settings.ghost { self.ghost.as_ref() } else { None }
    }

    /// The rounds and scores, in versus.
    pub fn rounds(&self) -> Option<&Rounds> {
        self.sim.rounds()
    }

    /// The mission's time, which stops at its end.
    pub fn ticks(&self) -> u32 {
        self.ending().map_or(self.sim.ticks(), |ending| ending.ticks)
    }

    pub fn between(&self) -> f32 {
        self.play().filter(|_| self.ending().is_none()).map_or(self.clock.between(), |play| play.between())
    }

    /// What is tried only once, as a stage of a run is, can start only until it has begun.
    pub fn can_start(&self) -> bool {
        self.terms().retry.is_some() || self.ticks() == 0
    }
}
