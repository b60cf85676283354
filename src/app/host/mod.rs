//! Runs a `Game` in a window: it brings the events, draws and plays what comes out, and does what is requested.

mod events;
pub(super) mod library;
mod painter;
mod pictures;
#[cfg(target_arch = "wasm32")]
mod probe;

use super::clock::LONGEST_FRAME;
use super::game::Game;
use super::input::{Device, Event};
use super::mode::Mode;
use super::party::Party;
use super::platform::{self, Gamepads, Inbox, LevelStore, MapFile, Post, SaveSlot, Speaker, Status, Window};
use super::playlist::Playlist;
use super::save::{Profile, Style};
use super::screens::{Inspector, Keyboard, Message, Request};
use super::sound::{Clip, Sounds, music::Instrument};
use super::ui::Display;
use super::{hud, window};
use crate::document::Draft;
use crate::engine::{AutoResolution, Effects, Frame, Renderer};
use crate::level::Stock;
use crate::replay::Replay;
use crate::share::{Delivery, Pack};
use crate::view::{Sheets, Stage, Viewpoint};
use glam::Vec2;
use macroquad::input::{is_quit_requested, prevent_quit, show_mouse};
use macroquad::miniquad::date;
use macroquad::miniquad::window::{dpi_scale, screen_size};
use std::path::PathBuf;
use std::time::Duration;

/// What the game opens with. The default is the title screen.
#[derive(Default)]
pub struct Launch {
    /// With the mission to play at once, unless the player is to choose.
    pub pack: Option<(Pack, Option<usize>)>,
    pub replay: Option<Replay>,
    /// Where to write the latest attempt.
    pub record: Option<PathBuf>,
    /// How many people, if it is more than one.
    pub players: usize,
    /// The seed of an endless run to offer.
    pub run: Option<u64>,
    /// A relay on which to open a room for the pack.
    pub relay: Option<String>,
    pub invitation: Option<String>,
    /// What to open the editor on, with the file that it is saved to.
    pub edit: Option<(Draft, Option<MapFile>)>,
}

pub struct Host {
    game: Game,
    window: Window,
    events: events::Events,
    gamepads: Gamepads,
    library: library::Library,
    speaker: Speaker,
    /// How many of the clips, and then of the instruments, the speaker has been given.
    synthesised: usize,
    renderer: Renderer,
    painter: painter::Painter,
    sheets: Sheets,
    frame: Frame,
    auto_resolution: AutoResolution,
    cursor_shown: bool,
    quitting: bool,
}

/// How far a slow device may lower the resolution of the world (never of the HUD): to one pixel for each
/// logical pixel on a dense screen, or to as many pixels as the usual window has on a large one.
fn least_resolution(display: Display) -> f32 {
    let usual = window::PLAY_SIZE.iter().product::<i32>() as f32 / display.size.as_vec2().element_product();
    usual.sqrt().min(display.pixel_ratio.recip()).max(0.4)
}

impl Host {
    pub fn new(renderer: Renderer, launch: Launch) -> Self {
        prevent_quit();
        let (profile, seed) = (Profile::open(Box::new(SaveSlot::default())), (date::now() * 1000.0) as u64);
        let mut game = Game::new(Playlist::campaign(), profile, platform::first_device(), seed);
        // A page may go fullscreen only at a click or a key.
        if game.profile.save.settings.fullscreen && platform::ON_DESKTOP {
            game.requests.push(Request::Fullscreen(true));
        }
        (game.record, game.now) = (launch.record, date::now() as u64);
        let mut gamepads = Gamepads::default();
        game.devices.update(&[Event::Pads(gamepads.poll())], 0.0, 1.0, &game.profile.save.settings.keys);
        game.party = Party::of(launch.players, &game.devices);
        let mut library = library::Library::new(Inbox::default(), Box::new(LevelStore::default()));
        if !launch.pack.as_ref().is_some_and(|(pack, _)| pack.is_lone_map()) {
            game.show_title();
        }
        if let Some((pack, mission)) = launch.pack {
            library.receive(Post::Delivery(Delivery::Pack(Box::new(pack), mission)));
            library.update(&mut game, 0.0);
        }
        if let Some((draft, file)) = launch.edit {
            library.edit(draft, file, &mut game);
        }
        if let Some(seed) = launch.run {
            game.receive(platform::Arrival::Run(seed));
        }
        game.relay = launch.relay;
        if game.relay.is_some() {
            game.invite();
        }
        if let Some(invitation) = launch.invitation {
            game.follow_invitation(&invitation);
        }
        if let Some(replay) = launch.replay {
            game.open_replay(replay, false);
        }
        Self {
            game,
            window: Window::new(),
            events: events::Events::new(),
            gamepads,
            library,
            speaker: Speaker::new(),
            synthesised: 0,
            renderer,
            painter: painter::Painter::new(1.0),
            sheets: Sheets::load(),
            frame: Frame::default(),
            auto_resolution: AutoResolution::default(),
            cursor_shown: true,
            quitting: false,
        }
    }

    /// False when it is time to stop.
    pub fn frame(&mut self) -> bool {
        let seconds = macroquad::time::get_frame_time().clamp(0.0, LONGEST_FRAME);
        let display =
            Display { size: Vec2::from(screen_size()).max(Vec2::ONE).as_uvec2(), pixel_ratio: dpi_scale() };
        let mut events = self.window.amend(self.events.take(), seconds);
        events.push(Event::Pads(self.gamepads.poll()));
        self.game.note_fullscreen(self.window.is_fullscreen(), false);
        self.game.now = date::now() as u64;
        // The system's clock may be put back.
        let uptime = Duration::try_from_secs_f64(macroquad::time::get_time()).unwrap_or_default();
        self.game.uptime = uptime.max(self.game.uptime + Duration::from_millis(1));
        self.game.frame(&events, display, seconds);
        if cfg!(target_os = "linux") && std::mem::take(&mut self.game.profile.has_first_keys) {
            self.game.profile.save.settings.keys.move_to_labels(&self.game.devices.labels);
        }
        self.frame.resolution =
            self.auto_resolution.update(macroquad::time::get_frame_time(), least_resolution(display));
        self.draw();
        self.play_sounds();
        self.tell_window();
        let is_typing = self.game.screen().is::<Keyboard>();
        platform::serve_typing(&mut self.game.ui, is_typing);

        self.serve_requests();
        if Stock::is_whole() {
            self.library.update(&mut self.game, seconds);
        }
        self.quitting |= is_quit_requested() || platform::interrupted();
        if self.quitting {
            self.library.finish(&mut self.game);
            self.game.keep_recording();
            self.serve_requests();
            self.game.profile.sync();
        }
        !self.quitting
    }

    fn draw(&mut self) {
        let Self { game, renderer, sheets, frame, .. } = self;
        self.painter.make_pictures(sheets, renderer);
        let (battle, settings) = (game.battle(), &game.profile.save.settings);
        let viewpoint = Viewpoint {
            camera: battle.camera,
            between: battle.between(),
            audience: battle.audience(),
            selected: battle.selected(),
            hovered: game.screen().hovered(),
            ghost: battle
                .shown_ghost(settings)
                .and_then(|ghost| ghost.pose(battle.sim.ticks(), battle.between())),
            live: true,
            guides: game.shows_guides(),
            lights: true,
            sight: true,
            aim_line: settings.aim_line,
            shot: None,
            fields_of_view: true,
            footprints: true,
            palette: hud::palette(settings),
            pixel_ratio: game.ui.line_scale(),
        };
        let viewpoint = game.editing().map_or(viewpoint, |editor| editor.viewpoint(viewpoint));
        let style = settings.style;
        frame.effects =
            Effects { ink: style == Style::Ink, edges: style == Style::Edges, ..Effects::default() };
        let battle = game.battle_mut();
        let stage = battle.stage.get_or_insert_with(|| Stage::new(battle.level.clone(), sheets, renderer));
        stage.describe(&battle.sim, &viewpoint, frame);
        renderer.render(window::gl(), frame);
        self.painter.paint(&game.ui.sketch, sheets, renderer, viewpoint.camera.size);
    }

    fn play_sounds(&mut self) {
        let Sounds { music, voices, .. } = &mut self.game.sounds;
        // Sounds are synthesised one in each frame, so that no frame waits for all of them.
        if self.synthesised < Clip::ALL.len() + Instrument::ALL.len() {
            self.speaker.add(match Clip::ALL.get(self.synthesised) {
                Some(clip) => clip.render(),
                None => Instrument::ALL[self.synthesised - Clip::ALL.len()].render(),
            });
            self.synthesised += 1;
            voices.retain(|voice| voice.clip < self.synthesised);
        } else if let Some(now) = self.speaker.clock() {
            music.play(now, voices);
        }
        voices.drain(..).for_each(|voice| self.speaker.play(voice));
    }

    fn tell_window(&mut self) {
        let (screen, battle) = (self.game.screen(), self.game.battle());
        let aiming = screen.is_action() && battle.people() > 0;
        let cursor_shown = !aiming && self.game.devices.last_used == Device::Keyboard;
        if std::mem::replace(&mut self.cursor_shown, cursor_shown) != cursor_shown {
            show_mouse(cursor_shown);
        }
        let mission = if let Mode::Campaign(_, mission) = battle.mode { Some(mission) } else { None };
        self.window.end_frame(Status {
            screen: screen.name(),
            mission,
            room: self.game.online.as_ref().map(|online| online.invitation.link()),
            progress_kept: self.game.profile.is_kept() && self.library.is_kept(),
        });
        #[cfg(target_arch = "wasm32")]
        platform::probe(
            || probe::report(&self.game, self.painter.levels.are_due()),
            || probe::roll_back(self.game.battle()),
        );
    }

    fn serve_requests(&mut self) {
        for request in std::mem::take(&mut self.game.requests) {
            if let Err(why) = self.serve(request) {
                platform::complain(&why);
                self.game.open(Message::trouble("It could not be saved", why));
            }
        }
    }

    fn serve(&mut self, request: Request) -> Result<(), String> {
        match request {
            Request::Quit => self.quitting = true,
            Request::HostRelay => match platform::host_relay() {
                Ok(relay) => self.game.open_room(&relay),
                Err(why) => self.game.open(Message::trouble("The room cannot be opened", why)),
            },
            Request::Fullscreen(on) => {
                self.window.set_fullscreen(on);
                self.game.note_fullscreen(on, true);
            }
            Request::Dialog(dialog) => platform::show(dialog),
            Request::Inspect => {
                self.game.inspect(Inspector::new(self.renderer.passes(), self.renderer.counters()))
            }
            Request::Level(request) => self.library.serve(request, &mut self.game),
            Request::Copy(text) => self.library.copy(&text),
            Request::KeepReplay(stem, bytes) => {
                self.game.open(Message::news("Your replay", platform::keep_replay(&stem, &bytes)?))
            }
            Request::KeepDesync(why, bytes) => {
                let kept = platform::keep_replay("hulldown-desync", &bytes).unwrap_or_else(|why| why);
                self.game.open(Message::trouble("The game has been stopped", format!("{why}\n{kept}")))
            }
            Request::Write(file, bytes) => platform::write_file(&file, &bytes)?,
        }
        Ok(())
    }
}
