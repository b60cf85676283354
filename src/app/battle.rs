//! One attempt at one level: the rules, the camera, and whoever is driving.

use super::bookmarks::{Bookmark, Bookmarks};
use super::clock::Clock;
use super::framing::{self, Margins};
use super::ghost::Ghost;
use super::input::Action;
use super::mode::{DrivenBy, Mode, Terms};
use super::party::{MOST_SEATS, Party};
use super::save::{Metal, Record, Save, Settings, Solved};
use crate::engine::Camera;
use crate::level::{Level, Objective};
use crate::replay::{Playback, Replay, ReplayError};
use crate::run::Start;
use crate::sim::{
    Bot, Difficulty, Duty, Ending, Event, Input, Launcher, Match, Outcome, Pose, RULES, Rounds, Setup, Spec,
    TICK,
};
use crate::view::{self, Follow, Stage};
use glam::{UVec2, Vec2, vec2};
use std::rc::Rc;

/// Seconds between the end of a mission and its results, and the same for a trial.
const AFTERMATH: f32 = 1.8;
const TRIAL_AFTERMATH: f32 = 1.1;
/// Attempts at a trial that fall short of gold before its solution is offered.
const MISSES_BEFORE_HELP: u32 = 3;
/// Tiles by which the camera looks ahead of the turret.
const LOOK_AHEAD: f32 = 1.0;
/// Tiles that are kept in view round the tanks of several people, and above an arena for its scores.
const ELBOW_ROOM: Vec2 = vec2(10.0, 8.0);
const HEADROOM: Vec2 = vec2(0.0, 1.0);

enum Driver {
    /// With the recording of the attempt so far, and the bots of the seats that no person has.
    People(Replay, Vec<Bot>),
    Bot(Box<Bot>),
    Playback(Playback, Bookmarks),
}

pub struct Battle {
    pub mode: Mode,
    pub level: Rc<Level>,
    pub party: Party,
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
    margins: Margins,
    first_shot: Option<f32>,
    /// What each person is doing. Presses wait here for the next tick.
    inputs: [Input; MOST_SEATS],
    clock: Clock,
    /// Seconds since the mission or its recording ended.
    over_for: f32,
}

impl Battle {
    pub fn new(mode: Mode, level: Rc<Level>, party: &Party, seed: u64, difficulty: Difficulty) -> Self {
        let by_bot = mode.terms().driven_by == DrivenBy::Bot;
        let seats = match level.objective {
            _ if by_bot => 1,
            Objective::Versus => party.size() + party.bots,
            _ => party.size(),
        };
        let sim = Match::start(&level, Setup { rules: &RULES, seed, difficulty, seats: seats as u8 });
        let bot = if difficulty == Difficulty::Easy { Bot::novice } else { Bot::new };
        let bots = (party.size()..sim.seats().len()).map(|seat| bot(seed ^ seat as u64).in_seat(seat));
        let driver = if by_bot {
            Driver::Bot(Box::new(Bot::new(seed)))
        } else {
            Driver::People(Replay::new(&level, sim.setup()), bots.collect())
        };
        Self { party: party.clone(), ..Self::driven(mode, sim, level, driver) }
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
            stage: None,
            camera: Camera::default(),
            events: Vec::new(),
            fault: None,
            driver,
            camera_held: false,
            shakes: false,
            party: Party::default(),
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

    /// Looks where the battle before was looking, until the player drives.
    pub fn keep_view_of(&mut self, before: &Self) {
        (self.follow, self.camera_held) = (before.follow, true);
    }

    pub fn recording(&self) -> Option<&Replay> {
        match &self.driver {
            Driver::People(replay, _) => Some(replay),
            Driver::Playback(playback, _) => Some(playback.replay()),
            Driver::Bot(_) => None,
        }
    }

    pub fn terms(&self) -> Terms {
        self.mode.terms()
    }

    /// How many are at the controls. A replay and the backdrop have none.
    pub fn people(&self) -> usize {
        if matches!(self.driver, Driver::People(..)) { self.party.size() } else { 0 }
    }

    /// The ghost, unless the player has turned it off.
    pub fn shown_ghost(&self, settings: &Settings) -> Option<&Ghost> {
        if settings.ghost { self.ghost.as_ref() } else { None }
    }

    /// The rounds and scores, in versus.
    pub fn rounds(&self) -> Option<&Rounds> {
        self.sim.rounds()
    }

    /// The seat that has won a versus match.
    pub fn winner(&self) -> Option<usize> {
        self.sim.winner()
    }

    /// `None` until the mission or the whole match has ended.
    pub fn ending(&self) -> Option<Ending> {
        self.sim.ending()
    }

    /// Whether people have played it to its end.
    pub fn has_result(&self) -> bool {
        self.people() > 0 && self.ending().is_some()
    }

    /// Whether it has ended, and it is time for the results.
    pub fn is_over(&self) -> bool {
        self.over_for >= if self.mode.is_trial() { TRIAL_AFTERMATH } else { AFTERMATH }
    }

    /// What the attempt has earned, if it was won.
    pub fn win(&self) -> Option<Record> {
        if self.rounds().is_some() { None } else { Record::of(&self.sim, &self.level) }
    }

    /// What an attempt at a trial has earned, if it was won.
    pub fn solved(&self) -> Option<Solved> {
        let shots = self.sim.tally().shots;
        (self.mode.is_trial() && self.sim.outcome() == Some(Outcome::Won))
            .then(|| Solved { medal: Metal::for_shots(shots, &self.level), shots })
    }

    /// Whether this attempt at a trial, left as it is, would be a real try that fell short of gold.
    pub fn is_miss(&self) -> bool {
        let was_tried = self.ending().is_some() || self.sim.tally().shots > 0;
        was_tried && self.solved().is_none_or(|solved| solved.medal < Metal::Gold)
    }

    pub fn offers_solution(&self) -> bool {
        let Mode::Trial(list, trial) = &self.mode else { return false };
        let misses = self.misses + u32::from(self.ending().is_some() && self.is_miss());
        misses >= MISSES_BEFORE_HELP && list.missions[*trial].solution.is_some()
    }

    pub fn is_co_op(&self) -> bool {
        self.rounds().is_none() && self.sim.seats().len() > 1
    }

    /// Call it once, when the attempt ends.
    pub fn store_result(&mut self, save: &mut Save) {
        let before = save.medal_count();
        if let Some(run) = self.mode.run() {
            save.advance_run(run, run.after(&self.sim, &self.level));
        }
        if let (Some(key), Some(win)) = (self.mode.record_key(), self.win()) {
            save.add_win(key, win);
        }
        if let (Some((list, trial)), Some(solved)) = (self.mode.place(), self.solved()) {
            save.add_solved(&list.missions[trial].key, solved);
        }
        let earned = before + 1..=save.medal_count();
        self.unlocked = Start::ALL.into_iter().find(|start| earned.contains(&start.medals_needed()));
    }

    /// The mission's time, which stops at its end.
    pub fn ticks(&self) -> u32 {
        self.ending().map_or(self.sim.ticks(), |ending| ending.ticks)
    }

    pub fn between(&self) -> f32 {
        self.clock.between()
    }

    /// What a person is doing now. A press that no tick has used yet is kept.
    pub fn steer(&mut self, seat: usize, mut input: Input) {
        let waiting = self.inputs[seat];
        input.command.fire |= waiting.command.fire;
        input.command.mine |= waiting.command.mine;
        input.command.lob = input.command.lob.or(waiting.command.lob);
        input.lights ^= waiting.lights;
        (input.select, input.order) = (input.select.or(waiting.select), input.order.or(waiting.order));
        self.camera_held &= input.command.drive() == Vec2::ZERO && input.select.is_none();
        self.inputs[seat] = input;
    }

    /// Runs the ticks that so many seconds bring, and moves the camera.
    pub fn advance(&mut self, seconds: f32) {
        for _ in 0..self.clock.advance(seconds) {
            if self.ending().is_some() {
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
            if self.sim.events().iter().any(|event| matches!(event, Event::AlarmRaised { .. })) {
                self.alarm_at = Some(self.sim.ticks());
            }
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.race(&self.sim);
        }
        self.aim_camera(seconds);
    }

    /// Moves a replay towards a tick, with no sound. Returns whether it has got there.
    pub fn seek(&mut self, tick: u32) -> bool {
        const TICKS_IN_A_FRAME: u32 = 600;
        let now = self.ticks();
        if let Driver::Playback(current, bookmarks) = &mut self.driver
            && let Some(Bookmark { game, playback, cosmetics }) = bookmarks.on_the_way(now, tick).cloned()
        {
            (self.sim, *current, self.over_for, self.fault) = (game, playback, 0.0, None);
            if let Some(stage) = &mut self.stage {
                stage.restore(cosmetics.unwrap_or_default());
            }
        }
        let mut goes_on = true;
        for _ in 0..tick.saturating_sub(self.ticks()).min(TICKS_IN_A_FRAME) {
            goes_on = self.ending().is_none() && self.tick();
            if goes_on && let Some(stage) = &mut self.stage {
                stage.tick(&self.sim);
            }
        }
        self.aim_camera(1.0);
        !goes_on || self.ticks() >= tick
    }

    /// False if the recording has run out.
    fn tick(&mut self) -> bool {
        match &mut self.driver {
            Driver::People(replay, bots) => {
                let people = self.inputs[..self.party.size()].iter().copied();
                let inputs: Vec<_> = people.chain(bots.iter_mut().map(|bot| bot.input(&self.sim))).collect();
                self.sim.tick(&inputs);
                replay.record(&inputs, &self.sim);
                if self.first_shot.is_none() && self.sim.tally().shots > 0 {
                    self.first_shot = inputs[0].command.aim();
                }
                self.inputs = self.inputs.map(|Input { mut command, .. }| {
                    (command.fire, command.mine, command.lob) = (false, false, None);
                    command.into()
                });
            }
            Driver::Bot(bot) => self.sim.tick(&[bot.input(&self.sim)]),
            Driver::Playback(..) if self.fault.is_some() => return false,
            Driver::Playback(playback, bookmarks) => {
                bookmarks.add_if_due(&self.sim, playback, self.stage.as_ref());
                match playback.step(&mut self.sim) {
                    Ok(played) => return played.is_some(),
                    Err(fault) => self.fault = Some(fault),
                }
            }
        }
        true
    }

    /// The first seat's tank, where it is drawn.
    pub fn leader(&self) -> Option<Pose> {
        self.pose(0)
    }

    pub fn pose(&self, seat: usize) -> Option<Pose> {
        view::pose_of(&self.sim, self.sim.seats()[seat]?, self.between())
    }

    pub fn name_of(&self, seat: usize) -> String {
        let who = match self.mode.people_seated(&self.party) {
            Some(people) if seat < people => "Player",
            Some(_) => "Bot",
            None => "Seat",
        };
        format!("{who} {}", seat + 1)
    }

    /// The seats of a side in versus, such as "Player 1 and Bot 3".
    pub fn name_of_side(&self, side: usize) -> String {
        self.seats_of(side).map(|seat| self.name_of(seat)).collect::<Vec<_>>().join(" and ")
    }

    /// A side goes by its first seat.
    pub fn seats_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.sim.seats().len()).filter(move |seat| self.sim.side(*seat) == side)
    }

    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.sim.seats().len()).filter(|seat| self.sim.side(*seat) == *seat)
    }

    /// Whether that is true of any living tank of the squad.
    fn squad_has(&self, quality: impl Fn(&Spec) -> bool) -> bool {
        let mut tanks = self.sim.squad().iter().filter_map(|id| self.sim.tank(*id));
        tanks.any(|tank| self.sim.world().get::<&Spec>(tank).is_ok_and(|spec| quality(&spec)))
    }

    /// Whether a shell that is fired is gone for good.
    pub fn counts_shells(&self) -> bool {
        self.squad_has(|spec| spec.ammo.is_some())
    }

    /// What each living tank of the squad that no seat drives is doing.
    fn mates(&self) -> impl Iterator<Item = Duty> {
        let free = self.sim.squad().iter().filter(|id| !self.sim.seats().contains(&Some(**id)));
        free.filter_map(|id| Some(*self.sim.world().get::<&Duty>(self.sim.tank(*id)?).ok()?))
    }

    /// Whether a mate is away on an order, and so can be called back.
    pub fn has_mate_away(&self) -> bool {
        self.offers(Action::Follow) && self.mates().any(|duty| !matches!(duty, Duty::Follow))
    }

    /// From 0 to 1, if the seat's tank has flares.
    pub fn flare_readiness(&self, seat: usize) -> Option<f32> {
        Some(self.sim.world().get::<&Launcher>(self.sim.tank(self.sim.seats()[seat]?)?).ok()?.readiness())
    }

    /// Whether the action is of any use in this battle.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Up => self.squad_has(|spec| spec.speed > 0.0),
            Action::Mine => self.squad_has(|spec| spec.mines > 0),
            Action::Lights => self.sim.is_night(),
            Action::Flare => (0..self.sim.seats().len()).any(|seat| self.flare_readiness(seat).is_some()),
            Action::Switch | Action::Order | Action::Follow => {
                self.rounds().is_none() && self.mates().next().is_some()
            }
            // One slip of one finger must not undo everybody's attempt. The pause menu still has Retry.
            Action::Retry => {
                let is_shared = self.people() > 0 && self.sim.seats().len() > 1;
                self.terms().retry.is_some() && (!is_shared || self.ending().is_some())
            }
            _ => true,
        }
    }

    /// What is tried only once, as a stage of a run is, can start only until it has begun.
    pub fn can_start(&self) -> bool {
        self.terms().retry.is_some() || self.ticks() == 0
    }

    /// `size` is in physical pixels.
    pub fn fit_camera(&mut self, size: UVec2, margins: Margins, shakes: bool) {
        (self.camera.size, self.margins, self.shakes) = (size, margins, shakes);
        self.aim_camera(0.0);
    }

    /// The middle and the size of what must be in view, in tiles.
    fn camera_target(&self) -> Option<(Vec2, Vec2)> {
        let (bounds, seats) = (self.level.bounds, self.sim.seats().len());
        let (min, max) = if self.rounds().is_some() {
            (bounds.min / self.level.tile.x - HEADROOM, bounds.max / self.level.tile.x)
        } else if seats > 1 {
            let place = |seat| {
                self.pose(seat).map(|pose| pose.position).or(self.sim.wreck(seat).map(|wreck| wreck.at))
            };
            let places = (0..seats).filter_map(place);
            (
                places.clone().reduce(Vec2::min)? - ELBOW_ROOM / 2.0,
                places.reduce(Vec2::max)? + ELBOW_ROOM / 2.0,
            )
        } else {
            let leader = self.leader()?;
            return Some((leader.position + Vec2::from_angle(leader.turret) * LOOK_AHEAD, Vec2::ZERO));
        };
        Some((min.midpoint(max), max - min))
    }

    fn aim_camera(&mut self, seconds: f32) {
        if self.is_puzzle {
            self.camera = framing::whole_map(&self.level, self.camera.size, self.margins);
            return;
        }
        if !self.camera_held
            && let Some((goal, span)) = self.camera_target()
        {
            self.follow.widen(span, seconds);
            self.follow.chase(goal, seconds);
            self.follow.lean(&self.sim, self.between(), seconds);
        }
        let tremor = if self.shakes { self.stage.as_ref().map_or(0.0, Stage::tremor) } else { 0.0 };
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
