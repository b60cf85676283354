//! Settings, and the keys.

use super::Screen;
use crate::app::game::{Game, Source};
use crate::app::input::{Action, Bindings, key_name};
use crate::app::platform;
use crate::app::save::{LOUDEST, Look};
use crate::app::ui::{Align, CREAM, MIST, Ui};
use crate::sim::Difficulty;
use glam::vec2;
use macroquad::math::Rect;

pub const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];
const SWITCH: [(bool, &str); 2] = [(false, "Off"), (true, "On")];

pub fn settings(game: &mut Game, ui: &mut Ui) {
    let inside = ui.panel(vec2(440.0, 424.0));
    ui.heading("Settings", inside, CREAM);
    let row = |index: u8| Rect { y: inside.y + 46.0 + 49.0 * f32::from(index), h: 40.0, ..inside };
    let settings = &mut game.profile.save.settings;
    let steps = ui.choice(row(0), "Volume", &settings.volume.to_string());
    settings.volume = (i32::from(settings.volume) + steps).clamp(0, LOUDEST.into()) as u8;
    let in_mission = !matches!(game.source, Source::Backdrop(_));
    ui.pick(
        row(1),
        if in_mission { "Difficulty (on retry)" } else { "Difficulty" },
        &mut settings.difficulty,
        &DIFFICULTIES,
    );
    if ui.pick(row(2), "Fullscreen", &mut settings.fullscreen, &SWITCH) {
        platform::set_fullscreen(settings.fullscreen);
    }
    ui.pick(row(3), "Screen shake", &mut settings.shake, &SWITCH);
    ui.pick(
        row(4),
        "Look",
        &mut settings.look,
        &[(Look::Toy, "Toy"), (Look::Ink, "Ink"), (Look::Edges, "Edges")],
    );
    ui.pick(row(5), "Colour-blind palette", &mut settings.color_blind, &SWITCH);
    match ui.buttons(row(6).offset(vec2(0.0, 6.0)), &["Back", "Keys"]).or(ui.back.then_some("Back")) {
        Some("Keys") => game.screen = Screen::Keys(None),
        Some(_) => game.screen = if in_mission { Screen::Paused } else { Screen::Title },
        None => {}
    }
}

pub fn keys(game: &mut Game, ui: &mut Ui, waiting: Option<Action>) {
    let inside = ui.panel(vec2(560.0, 410.0));
    ui.heading("Keys", inside, CREAM);
    let (keys, width) = (&mut game.profile.save.settings.keys, (inside.w - 10.0) / 2.0);
    let mut asked = None;
    for ((action, label, _), index) in Action::ALL.into_iter().zip(0u8..) {
        let corner =
            inside.point() + vec2(f32::from(index / 5) * (width + 10.0), 46.0 + 49.0 * f32::from(index % 5));
        let response = ui.plate(Rect::new(corner.x, corner.y, width, 40.0), label);
        let key = if waiting == Some(action) { "Press…".into() } else { key_name(keys.key(action)) };
        ui.paint.text(label, corner + vec2(12.0, 20.0), 15.0, response.ink, Align::Left);
        ui.paint.text(&key, corner + vec2(width - 12.0, 20.0), 15.0, response.ink, Align::Right);
        asked = asked.or(response.chosen.then_some(action));
    }
    let note = "The arrows always drive, and 1 to 3 select.";
    ui.paint.text(note, vec2(inside.center().x, inside.bottom() - 64.0), 13.0, MIST, Align::Centre);
    let chosen = ui.buttons(Rect { y: inside.bottom() - 40.0, h: 40.0, ..inside }, &["Back", "Reset"]);
    game.screen = match (waiting, game.devices.pressed.first()) {
        (Some(action), Some(key)) if keys.bind(action, *key) => Screen::Keys(None),
        (Some(_), _) if ui.back => Screen::Keys(None),
        _ if ui.back || chosen == Some("Back") => Screen::Settings,
        _ if chosen.is_some() => {
            *keys = Bindings::default();
            Screen::Keys(None)
        }
        _ => Screen::Keys(asked.or(waiting)),
    };
}
