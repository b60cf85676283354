//! The settings.

use super::{Context, DIFFICULTIES, Next, Request, Screen};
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
        let inside = ui.panel(vec2(440.0, 434.0));
        ui.heading("Settings", inside, CREAM);
        let row = |index: u8| Rect { y: inside.y + 44.0 + 44.0 * f32::from(index), h: 36.0, ..inside };
        let settings = &mut context.save.settings;
        let steps = ui.stepper(row(0), "Volume", &settings.volume.to_string());
        settings.volume = (i32::from(settings.volume) + steps).clamp(0, LOUDEST.into()) as u8;
        let difficulty = if context.battle.is_backdrop() { "Difficulty" } else { "Difficulty (on retry)" };
        ui.pick(row(1), difficulty, &mut settings.difficulty, &DIFFICULTIES);
        let mut fullscreen = context.fullscreen;
        ui.pick(row(2), "Fullscreen", &mut fullscreen, &SWITCH);
        context
            .requests
            .extend((fullscreen != context.fullscreen).then_some(Request::Fullscreen(fullscreen)));
        ui.pick(row(3), "Screen shake", &mut settings.shake, &SWITCH);
        ui.pick(row(4), "Aim line", &mut settings.aim_line, &SWITCH);
        ui.pick(row(5), "Look", &mut settings.style, &STYLES);
        ui.pick(row(6), "Colour-blind palette", &mut settings.color_blind, &SWITCH);
        let items = vec![("Back", Next::Back), ("Keys", Next::Keys)];
        ui.row(row_from_bottom(inside, 0), items).or(ui.back.then_some(Next::Back))
    }
}
