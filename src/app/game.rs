//! One frame of the program, and the moves between levels and screens.

use super::battle::{Battle, Driver};
use super::clock::LONGEST_FRAME;
use super::input::{Controls, Devices};
use super::platform::{self, Arrival, SaveSlot, Workbench};
use super::save::{Look, Profile, Record, Settings};
use super::screens::{self, Notices, Screen};
use super::sound::Sounds;
use super::ui::Ui;
use super::{Launch, window};
use crate::engine::{Effects, Frame, Renderer};
use crate::level::{self, Level, Loaded, Mission};
use crate::sim::Replay;
use crate::view::{Palette, Sheets, Viewpoint};
use glam::Vec2;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use std::path::PathBuf;
use std::rc::Rc;

/// The missions that the bot plays behind the title, in turn.
const SHOWN_OFF: [usize; 3] = [2, 4, 8];
/// Seconds after which the bot is given the next of them.
const LONGEST_SHOW: u32 = 90;

/// Where the level on the field came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Backdrop(usize),
    Campaign(usize),
    Designer,
}

pub struct Game {
    pub screen: Screen,
    pub battle: Battle,
    pub source: Source,
    pub campaign: Vec<Mission>,
    pub profile: Profile<SaveSlot>,
    pub devices: Devices,
    pub controls: Controls,
    pub sounds: Sounds,
    pub notices: Notices,
    pub workbench: Workbench,
    pub renderer: Renderer,
    pub sheets: Rc<Sheets>,
    pub guides: bool,
    pub quitting: bool,
    frame: Frame,
    record: Option<PathBuf>,
}

fn stock_level(mission: &Mission) -> Level {
    mission.load().level.expect("the tests load every mission")
}

pub fn mission_key(mission: &Mission) -> String {
    mission.path.file_stem().unwrap_or_default().to_string_lossy().into()
}

impl Game {
    pub fn new(mut renderer: Renderer, launch: Launch) -> Self {
        prevent_quit();
        let (sheets, profile) = (Rc::new(Sheets::load()), Profile::open(SaveSlot::default()));
        let settings = &profile.save.settings;
        platform::restore_fullscreen(settings.fullscreen);
        let mut game = Self {
            screen: Screen::Title,
            battle: Battle::new(
                Level { tile: Vec2::ONE, ..Level::default() },
                settings.difficulty,
                &sheets,
                &mut renderer,
            ),
            source: Source::Backdrop(0),
            campaign: level::campaign(),
            devices: Devices::new(),
            controls: Controls::default(),
            sounds: Sounds::new(),
            notices: Notices::default(),
            workbench: launch.workbench,
            guides: false,
            quitting: false,
            frame: Frame::default(),
            record: launch.record,
            profile,
            renderer,
            sheets,
        };
        match launch.level {
            Some(loaded) => game.open_designers(loaded, false),
            None => game.show_off(0),
        }
        if let Some(replay) = launch.replay {
            game.watch(replay);
        }
        game
    }

    /// False when it is time to stop.
    pub fn frame(&mut self, ui: &mut Ui) -> bool {
        let seconds = macroquad::time::get_frame_time().clamp(0.0, LONGEST_FRAME);
        self.devices.poll(seconds);
        ui.begin(&self.devices, self.screen.name());
        self.receive();
        screens::update(self, ui, seconds);
        self.draw_field(ui, seconds);
        screens::show(self, ui, seconds);

        self.sounds.volume = self.settings().volume;
        self.sounds.interface(ui.finish());
        if !matches!(self.source, Source::Backdrop(_)) {
            self.sounds.battle(&self.battle);
        }
        self.battle.events.clear();
        self.profile.store();
        if let Some(complaint) = self.profile.complaint.take() {
            self.notices.warn(complaint);
        }
        platform::end_frame(self, ui);
        let stopping = self.quitting || is_quit_requested() || platform::interrupted();
        if stopping {
            self.keep_recording();
        }
        !stopping
    }

    pub fn settings(&self) -> &Settings {
        &self.profile.save.settings
    }

    pub fn palette(&self) -> Palette {
        if self.settings().color_blind { Palette::COLOR_BLIND } else { Palette::STANDARD }
    }

    fn draw_field(&mut self, ui: &Ui, seconds: f32) {
        // The inspector has the renderer's last frame to itself.
        if matches!(self.screen, Screen::Inspector(_)) {
            return;
        }
        let (playing, look) = (matches!(self.screen, Screen::Playing), self.settings().look);
        self.battle.aim_camera(
            Vec2::from(screen_size()).as_uvec2(),
            seconds,
            self.settings().shake && playing,
        );
        let viewpoint = Viewpoint {
            camera: self.battle.camera,
            between: self.battle.between(),
            selected: self.battle.sim.selected(),
            hovered: self.controls.hovered.filter(|_| playing),
            live: true,
            guides: self.guides,
            palette: self.palette(),
            pixel_ratio: ui.line_scale(),
        };
        self.frame.effects =
            Effects { ink: look == Look::Ink, edges: look == Look::Edges, ..Effects::default() };
        self.battle.stage.describe(&self.battle.sim, &viewpoint, &mut self.frame);
        self.renderer.render(window::gl(), &self.frame);
    }

    /// Runs the battle, and moves on when it is over.
    pub fn advance(&mut self, seconds: f32) {
        let was_running = self.battle.sim.ending().is_none();
        if let Err(error) = self.battle.advance(seconds) {
            self.notices.warn(format!("Stopped: {error}."));
            self.screen = Screen::Results;
        }
        if was_running && self.battle.sim.ending().is_some() {
            self.count_result();
        }
        if let Source::Backdrop(turn) = self.source
            && (self.battle.is_over()
                || self.battle.sim.ticks() > LONGEST_SHOW * crate::sim::TICKS_PER_SECOND)
        {
            self.show_off(turn + 1);
        }
    }

    fn count_result(&mut self) {
        self.keep_recording();
        if let (Source::Campaign(index), Driver::Player(_), Some(win)) =
            (self.source, &self.battle.driver, self.win())
        {
            self.profile.save.add_win(&mission_key(&self.campaign[index]), win);
        }
    }

    /// What the attempt on the field has earned, if it was won.
    pub fn win(&self) -> Option<Record> {
        Record::of(self.battle.sim.ending()?, self.battle.level().par)
    }

    pub fn record_of(&self, mission: usize) -> Option<Record> {
        self.profile.save.missions.get(&mission_key(&self.campaign[mission])).copied()
    }

    pub fn is_open(&self, mission: usize) -> bool {
        mission == 0 || self.record_of(mission - 1).or(self.record_of(mission)).is_some()
    }

    fn keep_recording(&mut self) {
        if let (Some(file), Driver::Player(replay), false) =
            (&self.record, &self.battle.driver, matches!(self.source, Source::Campaign(_)))
            && replay.ticks() > 0
            && let Err(why) = platform::write_file(file, &replay.to_bytes())
        {
            self.notices.warn(why);
        }
    }

    fn field(&mut self, level: Level, source: Source) {
        self.keep_recording();
        self.battle = Battle::new(level, self.settings().difficulty, &self.sheets, &mut self.renderer);
        self.source = source;
    }

    fn show_off(&mut self, turn: usize) {
        let mission = SHOWN_OFF[turn % SHOWN_OFF.len()] % self.campaign.len();
        self.field(stock_level(&self.campaign[mission]), Source::Backdrop(turn));
        self.battle.hand_to_bot();
    }

    /// Leaves the mission for one of the front menus.
    pub fn leave_for(&mut self, screen: Screen) {
        if !matches!(self.source, Source::Backdrop(_)) {
            self.show_off(0);
        }
        self.notices.problems.clear();
        self.screen = screen;
    }

    pub fn brief(&mut self, mission: usize) {
        self.field(stock_level(&self.campaign[mission]), Source::Campaign(mission));
        self.notices.problems.clear();
        self.screen = Screen::Briefing;
    }

    pub fn retry(&mut self) {
        self.keep_recording();
        self.battle.retry(self.settings().difficulty);
        self.screen = Screen::Playing;
    }

    pub fn watch(&mut self, replay: Replay) {
        match self.battle.watch(replay) {
            Ok(()) => self.screen = Screen::Playing,
            Err(error) => self.notices.warn(format!("It cannot be watched: {error}.")),
        }
    }

    fn receive(&mut self) {
        while let Some(arrival) = self.workbench.poll() {
            match arrival {
                Arrival::Level(loaded) => {
                    // Choosing the files took the focus away, which is no reason to pause them.
                    self.devices.lost_focus = false;
                    self.open_designers(*loaded, false);
                }
                Arrival::Saved(loaded) if self.source == Source::Designer => {
                    self.open_designers(*loaded, true)
                }
                Arrival::Saved(_) => {}
                Arrival::Maps(maps) => self.leave_for(Screen::Maps(maps)),
                Arrival::Mission(index) if index < self.campaign.len() && self.is_open(index) => {
                    self.brief(index)
                }
                Arrival::Mission(_) => {}
                Arrival::Replay(name, bytes) => self.open_replay(&name, &bytes),
                Arrival::Trouble(why) => self.notices.problems = vec![why],
            }
        }
    }

    /// A level that cannot be played leaves the last good one on the field, under its problems.
    fn open_designers(&mut self, loaded: Loaded, reload: bool) {
        let playable = loaded.is_playable();
        self.notices.report(&loaded.problems, playable);
        let Some(level) = loaded.level.filter(|_| playable) else {
            return;
        };
        let (follow, idle) = (self.battle.follow, matches!(self.screen, Screen::Idle));
        self.field(level, Source::Designer);
        if reload {
            (self.battle.follow, self.battle.camera_held) = (follow, true);
        }
        self.screen = if idle && reload { Screen::Idle } else { Screen::Playing };
    }

    /// A recording is for the designer's level on the field, or else for one of the campaign's.
    fn open_replay(&mut self, name: &str, bytes: &[u8]) {
        let replay = match Replay::from_bytes(bytes) {
            Ok(replay) => replay,
            Err(error) => return self.notices.warn(format!("{name}: {error}.")),
        };
        let on_the_field =
            (self.source == Source::Designer).then(|| replay.find_level(Some(self.battle.level())));
        let level = match on_the_field.and_then(Result::ok) {
            Some(level) => Ok((level, Source::Designer)),
            None => replay.find_level(None).map(|level| {
                let mission = self.campaign.iter().position(|mission| mission.title == level.title);
                (level, mission.map_or(Source::Designer, Source::Campaign))
            }),
        };
        if let Ok((level, source)) = level {
            self.field(level, source);
        }
        self.watch(replay);
    }
}
