//! Choosing which key does what.

use super::{Context, Next, Screen};
use crate::app::input::{Action, Bindings, KeyLabels};
use crate::app::ui::{Align, CREAM, GOLD, MIST, Ui, row_from_bottom};
use glam::vec2;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

const ROWS: usize = Bindings::ACTIONS.len().div_ceil(2);
const PITCH: f32 = 34.0;

#[derive(Default)]
pub struct Keys {
    /// The action that the next key is for.
    waiting: Option<Action>,
    /// What came of the last key.
    report: Option<String>,
    /// The keys from before a reset.
    undo: Option<Bindings>,
}

enum Choice {
    Back,
    Reset,
}

impl Keys {
    fn take(&mut self, action: Action, key: KeyCode, keys: &mut Bindings, labels: &KeyLabels) {
        let swapped = |other| {
            let (_, name, _) = Bindings::ACTIONS.into_iter().find(|(action, ..)| *action == other)?;
            Some(name)
        };
        match keys.bind(action, key) {
            Ok(other) => {
                let report = other.and_then(|other| {
                    let (taken, given) = (labels.of(key), labels.of(keys.key(other)));
                    Some(format!("{taken} was \"{}\", which is now {given}.", swapped(other)?))
                });
                *self = Self { report, ..Self::default() };
            }
            Err(why) => self.report = Some(format!("{why} Press another, or Escape.")),
        }
    }
}

impl Screen for Keys {
    fn name(&self) -> &'static str {
        "keys"
    }

    fn is_menu(&self) -> bool {
        self.waiting.is_none()
    }

    fn messages(&self) -> Vec<&str> {
        self.report.as_deref().into_iter().collect()
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (keys, labels) = (&mut context.save.settings.keys, &context.devices.labels);
        match (self.waiting, context.devices.new_keys().next()) {
            (None, _) if ui.back => return Some(Next::Back),
            (Some(_), _) if ui.back => (self.waiting, self.report) = (None, None),
            (Some(action), Some(key)) => self.take(action, key, keys, labels),
            _ => {}
        }

        let inside = ui.panel(vec2(560.0, 166.0 + PITCH * ROWS as f32));
        ui.heading("Keys", inside, CREAM);
        let width = (inside.w - 10.0) / 2.0;
        for (index, (action, name, _)) in Bindings::ACTIONS.into_iter().enumerate() {
            let corner = inside.point()
                + vec2((index / ROWS) as f32 * (width + 10.0), 44.0 + PITCH * (index % ROWS) as f32);
            let response = ui.plate(Rect::new(corner.x, corner.y, width, 28.0), name);
            let key =
                if self.waiting == Some(action) { "Press…".into() } else { labels.of(keys.key(action)) };
            let used = ui.sketch.text(name, corner + vec2(10.0, 14.0), 15.0, response.ink, Align::Left);
            ui.sketch.fitted(
                &key,
                corner + vec2(width - 10.0, 14.0),
                15.0,
                width - used - 24.0,
                response.ink,
                Align::Right,
            );
            if response.chosen {
                (self.waiting, self.report, ui.focus) = (Some(action), None, index);
            }
        }
        let usual = ("The arrows always drive, and 1 to 3 select.", MIST);
        let (note, color) = self.report.as_deref().map_or(usual, |report| (report, GOLD));
        let lines = ui.sketch.wrapped(note, 13.0, inside.w, 2);
        ui.sketch.lines(&lines, vec2(inside.center().x, inside.bottom() - 84.0), 13.0, color, Align::Centre);

        let reset = if self.undo.is_some() { "Undo reset" } else { "Reset" };
        match ui.row(row_from_bottom(inside, 0), vec![("Back", Choice::Back), (reset, Choice::Reset)])? {
            Choice::Back => return Some(Next::Back),
            Choice::Reset => {
                let undo = if let Some(before) = self.undo.take() {
                    *keys = before;
                    None
                } else {
                    Some(std::mem::take(keys))
                };
                *self = Self { undo, ..Self::default() };
            }
        }
        None
    }
}
