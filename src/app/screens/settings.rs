//! The settings, and the desktop's choice of a file to import.

use super::library::{PITCH, list};
use super::{Context, DIFFICULTIES, LevelRequest, Next, OnArrival, Request, Screen};
use crate::app::mode::Mode;
use crate::app::platform::{Dialog, ON_DESKTOP};
use crate::app::save::{LOUDEST, Style};
use crate::app::ui::{CREAM, Pages, Ui, row_from_bottom};
use glam::vec2;
use macroquad::math::Rect;
use std::path::PathBuf;

const SWITCH: [(&str, bool); 2] = [("Off", false), ("On", true)];
const STYLES: [(&str, Style); 3] = [("Toy", Style::Toy), ("Ink", Style::Ink), ("Edges", Style::Edges)];

pub struct SettingsMenu;

enum Button {
    Go(Next),
    Ask(Request),
}

impl Screen for SettingsMenu {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(vec2(520.0, 438.0));
        ui.heading("Settings", inside, CREAM);
        let row = |index: u8| Rect { y: inside.y + 40.0 + 40.0 * f32::from(index), h: 34.0, ..inside };
        let settings = &mut context.save.settings;
        for (index, label, volume) in [(0, "Volume", &mut settings.volume), (1, "Music", &mut settings.music)]
        {
            let steps = ui.stepper(row(index), label, &volume.to_string());
            *volume = (i32::from(*volume) + steps).clamp(0, LOUDEST.into()) as u8;
        }
        let difficulty = match context.battle.mode {
            Mode::Backdrop(_) | Mode::Replay(_) => "Difficulty",
            Mode::Trial(..) | Mode::Solution(..) => "Difficulty (missions)",
            Mode::Run(_) => "Difficulty (next run)",
            _ => "Difficulty (on retry)",
        };
        ui.pick(row(2), difficulty, &mut settings.difficulty, &DIFFICULTIES);
        let mut fullscreen = context.fullscreen;
        ui.pick(row(3), "Fullscreen", &mut fullscreen, &SWITCH);
        if fullscreen != context.fullscreen {
            context.requests.push(Request::Fullscreen(fullscreen));
        }
        ui.pick(row(4), "Screen shake", &mut settings.shake, &SWITCH);
        ui.pick(row(5), "Aim line", &mut settings.aim_line, &SWITCH);
        ui.pick(row(6), "Look", &mut settings.style, &STYLES);
        ui.pick(row(7), "Colour-blind palette", &mut settings.color_blind, &SWITCH);
        let mut buttons = vec![
            ("Back", Button::Go(Next::Back)),
            ("Keys", Button::Go(Next::Keys)),
            ("Export", Button::Ask(Request::Level(LevelRequest::Export))),
            ("Import", Button::Ask(Request::Level(LevelRequest::ChooseImport))),
        ];
        if !ON_DESKTOP {
            buttons.push(("Licences", Button::Ask(Request::Dialog(Dialog::Licences))));
        }
        match ui.row(row_from_bottom(inside, 0), buttons) {
            Some(Button::Go(next)) => return Some(next),
            Some(Button::Ask(request)) => context.requests.push(request),
            None => {}
        }
        ui.back.then_some(Next::Back)
    }
}

/// The exported files in one folder. The page has the browser's own chooser instead.
pub struct Import {
    folder: PathBuf,
    files: Vec<PathBuf>,
    pages: Pages,
}

impl Import {
    pub fn new(folder: PathBuf, files: Vec<PathBuf>) -> Self {
        Self { folder, files, pages: Pages::default() }
    }
}

impl Screen for Import {
    fn name(&self) -> &'static str {
        "import"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let remark = format!("Drop an exported file on this window, or put it in {}", self.folder.display());
        let (rows, bottom) = list("Import", &remark, &self.files, PITCH, &mut self.pages, ui);
        let mut next = ui.back.then_some(Next::Back);
        for (area, file) in rows {
            if ui.button(area, &file.file_name().unwrap_or_default().to_string_lossy()) {
                context.requests.push(Request::Level(LevelRequest::Import(file.clone())));
                next = Some(Next::Back);
            }
        }
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages).or(next)
    }
}
