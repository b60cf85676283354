//! The settings.

use super::{Context, DIFFICULTIES, Next, Request, Screen};
use crate::app::mode::DrivenBy;
use crate::app::save::{LOUDEST, Style};
use crate::app::ui::{CREAM, Ui, row_from_bottom};
use glam::vec2;
use macroquad::math::Rect;

const SWITCH: [(&str, bool); 2] = [("Off", false), ("On", true)];
const STYLES: [(&str, Style); 3] = [("Toy", Style::Toy), ("Ink", Style::Ink), ("Edges", Style::Edges)];

pub struct SettingsMenu;

impl Screen for SettingsMenu {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(vec2(440.0, 438.0));
        ui.heading("Settings", inside, CREAM);
        let row = |index: u8| Rect { y: inside.y + 40.0 + 40.0 * f32::from(index), h: 34.0, ..inside };
        let settings = &mut context.save.settings;
        for (index, label, volume) in [(0, "Volume", &mut settings.volume), (1, "Music", &mut settings.music)]
        {
            let steps = ui.stepper(row(index), label, &volume.to_string());
            *volume = (i32::from(*volume) + steps).clamp(0, LOUDEST.into()) as u8;
        }
        let difficulty = if context.battle.terms().driven_by == DrivenBy::Bot {
            "Difficulty"
        } else {
            "Difficulty (on retry)"
        };
        ui.pick(row(2), difficulty, &mut settings.difficulty, &DIFFICULTIES);
        let mut fullscreen = context.fullscreen;
        ui.pick(row(3), "Fullscreen", &mut fullscreen, &SWITCH);
        context
            .requests
            .extend((fullscreen != context.fullscreen).then_some(Request::Fullscreen(fullscreen)));
        ui.pick(row(4), "Screen shake", &mut settings.shake, &SWITCH);
        ui.pick(row(5), "Aim line", &mut settings.aim_line, &SWITCH);
        ui.pick(row(6), "Look", &mut settings.style, &STYLES);
        ui.pick(row(7), "Colour-blind palette", &mut settings.color_blind, &SWITCH);
        let items = vec![("Back", Next::Back), ("Keys", Next::Keys)];
        ui.row(row_from_bottom(inside, 0), items).or(ui.back.then_some(Next::Back))
    }
}
