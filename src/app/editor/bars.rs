//! The bars round the map: their buttons, and the line that says what to do next.

use super::commands::{Command, FIT, Key, TOOLS, TOP};
use super::face::face;
use super::layout::{BAR, Layout};
use super::{Editor, Errand, Panel, Tool, icons, palette};
use crate::app::input::{Device, Devices};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, LEAF, MIST, NIGHT, Response, SLATE, Shape, Ui, grown};
use crate::level::Severity;
use crate::level::classes::ClassId;
use glam::{Vec2, vec2};
use macroquad::color::WHITE;
use macroquad::math::Rect;

const PAD_HELP: &str = "A use · X undo · Y redo · LB RB palette · LT RT zoom · Start play";

impl Editor {
    pub(super) fn show_key(&mut self, key: &Key, area: Rect, ui: &mut Ui) -> Option<Command> {
        let paint = match key.command {
            Command::Try { by_bot: false } => Some(LEAF),
            Command::Take(_) if self.is_on(key.command) => Some(GOLD),
            command => self.is_on(command).then_some(MIST),
        };
        let Response { focused, chosen, ink } = face(area, key.label, paint, ui);
        let ink = if self.can(key.command) { ink } else { SLATE };
        key.icon.draw(&mut ui.sketch, area.center() - vec2(0.0, 8.0), 19.0, ink);
        ui.sketch.text(key.label, area.center() + vec2(0.0, 12.0), 13.0, ink, Align::Centre);
        if focused && !self.is_on(key.command) {
            let shortcut =
                if key.shortcut.is_empty() { String::new() } else { format!(" ({})", key.shortcut) };
            self.help = Some(format!("{}{shortcut}: {}", key.label, key.help));
        }
        chosen.then_some(key.command)
    }

    pub(super) fn show_bars(&mut self, devices: &Devices, ui: &mut Ui) -> Option<Command> {
        let Layout { top, status, tools, panel, view, .. } = self.layout;
        for bar in [top, status, tools, panel] {
            ui.sketch.mark(Shape::Fill, bar, INK);
        }
        let mut command = None;
        let width = BAR.min(top.w / TOP.len() as f32);
        for (index, key) in TOP.iter().enumerate() {
            // Back, Undo and Redo keep to the left.
            let x = if index < 3 { index as f32 * width } else { top.w - (TOP.len() - index) as f32 * width };
            command = command.or(self.show_key(key, Rect { x, w: width, ..top }, ui));
        }
        let count = TOOLS.len() as f32;
        let step =
            if ui.is_upright() { vec2(tools.w / count, 0.0) } else { vec2(0.0, BAR.min(tools.h / count)) };
        let first = if ui.is_upright() { Rect { w: step.x, ..tools } } else { Rect { h: step.y, ..tools } };
        for (index, key) in TOOLS.iter().enumerate() {
            command = command.or(self.show_key(key, first.offset(step * index as f32), ui));
        }
        if !self.lens.is_fitted {
            let area = Rect::new(view.right() - BAR - 4.0, view.bottom() - BAR - 4.0, BAR, BAR);
            ui.sketch.rounded(area, 11.0, INK);
            command = command.or(self.show_key(&FIT, area, ui));
        }
        command = command.or(self.show_problem_count(ui));

        let is_over_panel = self.hand.hover.is_some_and(|hover| panel.contains(hover));
        let wheel = if is_over_panel { -devices.wheel.round() as i32 } else { 0 };
        let inside = grown(panel, -4.0);
        if let Some(errand) = self.errand {
            command = command.or(show_errand(errand, inside, ui));
        } else if self.panel == Panel::Palette {
            self.show_palette(inside, wheel, ui);
        } else {
            command = command.or(self.show_form(inside, wheel, ui));
        }
        self.show_status(devices.last_used, ui);
        if let (Device::Gamepad(_), Some(cursor)) = (devices.last_used, self.hand.hover) {
            for (size, color) in [(36.0, NIGHT), (32.0, WHITE)] {
                ui.sketch.icon("reticle", cursor, size, color);
            }
        }
        command
    }

    fn show_problem_count(&mut self, ui: &mut Ui) -> Option<Command> {
        let (findings, view) = (self.draft.findings(), self.layout.view);
        let color = if findings.first()?.severity == Severity::Error { CORAL } else { GOLD };
        let area = Rect::new(view.x + 4.0, view.bottom() - 42.0, 60.0, 38.0);
        let button = face(area, "Problems", Some(color), ui);
        icons::WARNING.draw(&mut ui.sketch, area.center() - vec2(12.0, 0.0), 19.0, INK);
        ui.sketch.text(
            &findings.len().min(99).to_string(),
            area.center() + vec2(8.0, 0.0),
            15.0,
            INK,
            Align::Centre,
        );
        if button.focused {
            self.help = Some("Shows the next problem.".into());
        }
        button.chosen.then_some(Command::NextProblem)
    }

    /// What a press on the map would do.
    fn advice(&self, device: Device) -> String {
        if let Some(item) = self.selected() {
            let class = item.class.map(|class| class.id);
            let how = match class {
                Some(ClassId::Switch | ClassId::Trigger) => "Drag it onto a gate to wire them.",
                _ if item.is_zone => "Drag it to move it, or its corner to stretch it.",
                _ if item.facing.is_some() => "Drag it to move it, or its knob to turn it.",
                _ => "Drag it to move it.",
            };
            let more = if device == Device::Touch { " Tap it for more." } else { " Click it for more." };
            let more = if self.panel == Panel::Selection { "" } else { more };
            return format!("{}: {how}{more}", item.label());
        } else if self.has_selection() {
            return "Drag the selection to move it.".into();
        }
        let entry = &self.draft.entries()[self.entry];
        let key = TOOLS.iter().find(|key| key.command == Command::Take(self.tool)).unwrap_or(&TOOLS[0]);
        let (subject, how) = match self.tool {
            Tool::Brush if entry.is_zone() => (&*entry.name, "Drag over the ground that it covers."),
            Tool::Brush if !entry.is_paint() => (&*entry.name, "Choose where it goes."),
            Tool::Brush if !self.draft.can_undo() && !matches!(device, Device::Gamepad(_)) => match device {
                Device::Touch => (&*entry.name, "Drag to paint. Two fingers pan and zoom."),
                _ => (&*entry.name, "Drag to paint. The wheel zooms, and the right button pans."),
            },
            Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill => (&*entry.name, key.help),
            _ => (key.label, key.help),
        };
        let remark = if subject == entry.name { palette::remark(entry) } else { "" };
        format!("{subject}: {}", format!("{remark} {how}").trim())
    }

    /// The advice has the second line. If it needs both, the title gives way, unless the work is not saved.
    fn show_status(&self, device: Device, ui: &mut Ui) {
        let area = self.layout.status;
        let (text, color) = match (&self.news, &self.help) {
            (Some(news), _) => (news.text.clone(), if news.is_trouble { CORAL } else { GOLD }),
            (None, Some(help)) => (help.clone(), CREAM),
            (None, None) if self.errand.is_some() => (String::new(), CREAM),
            (None, None) => (self.advice(device), CREAM),
        };
        let room = area.w - 8.0;
        let lines = ui.sketch.wrapped(&text, 13.0, room, 2);
        if lines.len() > 1 && self.is_saved {
            ui.sketch.lines(&lines, area.center() - vec2(0.0, 17.5), 13.0, color, Align::Centre);
            return;
        }
        let heading = match device {
            _ if !self.is_saved => self.saved.clone(),
            Device::Gamepad(_) if ui.sketch.width(PAD_HELP, 13.0) < room => PAD_HELP.into(),
            _ if self.saved.is_empty() => self.draft.title(),
            _ => format!("{}  ·  {}", self.draft.title(), self.saved),
        };
        let (rise, heading_color) = (vec2(0.0, 9.5), if self.is_saved { MIST } else { CORAL });
        ui.sketch.fitted(&heading, area.center() - rise, 13.0, room, heading_color, Align::Centre);
        ui.sketch.fitted(&text, area.center() + rise, 15.0, room, color, Align::Centre);
    }
}

fn show_errand(errand: Errand, area: Rect, ui: &mut Ui) -> Option<Command> {
    let (words, label) = match errand {
        Errand::Wire(_) => ("Choose the thing to wire it to.", "Cancel"),
        Errand::Link(..) => ("Choose a thing on the map.", "Cancel"),
        Errand::Route { .. } => {
            ("Choose each place to drive to, in turn.\nFor a loop, end on the tank.", "Done")
        }
        Errand::Paste => ("Choose where the copy goes.", "Cancel"),
    };
    let lines = ui.sketch.wrapped(words, 18.0, area.w - 16.0, 6);
    let top = vec2(area.center().x, area.y + 16.0);
    let below = top + Vec2::Y * (ui.sketch.lines(&lines, top, 18.0, GOLD, Align::Centre) + 16.0);
    ui.button(Rect::new(below.x - 80.0, below.y, 160.0, 42.0), label).then_some(Command::Escape)
}
