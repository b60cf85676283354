//! The screens. Each is a function that draws itself and acts on what was chosen.

mod front;
mod inspector;
mod mission;
mod notices;
mod settings;

pub use notices::Notices;

use super::game::{Game, Source};
use super::hud;
use super::input::{Action, Button, Device};
use super::platform;
use super::ui::Ui;
use macroquad::input::{KeyCode, MouseButton, is_key_down, is_mouse_button_down};
use std::path::PathBuf;

/// How much faster a replay runs while fire is held.
const FAST_FORWARD: f32 = 4.0;

pub enum Screen {
    Title,
    Missions,
    /// A designer's maps, to choose from.
    Maps(Vec<PathBuf>),
    Briefing,
    Playing,
    /// A designer's level, standing still and in full view while they work in Tiled.
    Idle,
    Paused,
    Results,
    Settings,
    /// With the action that is waiting for its key.
    Keys(Option<Action>),
    Inspector(Box<inspector::Inspector>),
}

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Missions => "missions",
            Self::Maps(_) => "maps",
            Self::Briefing => "briefing",
            Self::Playing => "playing",
            Self::Idle => "idle",
            Self::Paused => "paused",
            Self::Results => "results",
            Self::Settings => "settings",
            Self::Keys(_) => "keys",
            Self::Inspector(_) => "inspector",
        }
    }
}

/// The part of a frame that comes before the field is drawn: input, and the passing of time.
pub fn update(game: &mut Game, ui: &mut Ui, seconds: f32) {
    game.guides ^= game.devices.key(KeyCode::F2);
    if game.devices.key(KeyCode::F11) && platform::ON_DESKTOP {
        game.profile.save.settings.fullscreen ^= true;
        platform::set_fullscreen(game.settings().fullscreen);
    }
    let retry =
        game.devices.key(game.settings().keys.key(Action::Retry)) || game.devices.button(Button::Select);
    match game.screen {
        Screen::Playing | Screen::Paused | Screen::Results if retry => game.retry(),
        Screen::Playing => play(game, ui, seconds),
        Screen::Results => game.advance(seconds),
        Screen::Idle => {
            let devices = &game.devices;
            let woken = devices.pressed.iter().any(|key| *key != KeyCode::F2) || !devices.clicks.is_empty();
            if woken || !devices.fingers.is_empty() || devices.pad != devices.pad_before {
                game.screen = Screen::Playing;
            }
        }
        _ if matches!(game.source, Source::Backdrop(_)) => game.advance(seconds),
        _ => {}
    }
    ui.enter(game.screen.name());
}

fn play(game: &mut Game, ui: &Ui, seconds: f32) {
    let (devices, keys) = (&game.devices, &game.profile.save.settings.keys);
    let paused = devices.key(KeyCode::Escape) || devices.button(Button::Start);
    if devices.lost_focus && game.source == Source::Designer && platform::ON_DESKTOP {
        game.screen = Screen::Idle;
    } else if paused || devices.lost_focus {
        game.screen = Screen::Paused;
    } else if devices.key(KeyCode::F3) {
        game.screen = Screen::Inspector(Box::new(inspector::Inspector::new(&game.renderer)));
    } else {
        let hurried = is_key_down(keys.key(Action::Fire))
            || is_mouse_button_down(MouseButton::Left)
            || devices.pad.is_down(Button::RightTrigger)
            || devices.pad.is_down(Button::RightBumper)
            || !devices.fingers.is_empty();
        let replay = game.battle.is_replay();
        if !replay {
            game.controls.read(devices, keys, ui, &mut game.battle);
        }
        game.advance(if replay && hurried { seconds * FAST_FORWARD } else { seconds });
        if game.battle.is_over() {
            game.screen = Screen::Results;
        }
    }
}

pub fn show(game: &mut Game, ui: &mut Ui, seconds: f32) {
    let aiming = matches!(game.screen, Screen::Playing) && !game.battle.is_replay();
    game.devices.show_cursor(!aiming && game.devices.last_used == Device::Keyboard);
    match game.screen {
        Screen::Title => front::title(game, ui),
        Screen::Missions => front::missions(game, ui),
        Screen::Maps(_) => front::maps(game, ui),
        Screen::Briefing => mission::briefing(game, ui),
        Screen::Playing => hud::show(game, ui),
        Screen::Idle => mission::idle(ui),
        Screen::Paused => mission::paused(game, ui),
        Screen::Results => mission::results(game, ui),
        Screen::Settings => settings::settings(game, ui),
        Screen::Keys(waiting) => settings::keys(game, ui, waiting),
        Screen::Inspector(_) => inspector::show(game, ui),
    }
    game.notices.show(ui, seconds);
}
