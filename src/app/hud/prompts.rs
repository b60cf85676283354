//! The controls of the device in use, along the bottom.

use crate::app::input::{Action, Bindings, Device, Devices};
use crate::app::ui::{Align, CREAM, GOLD, INK, Ui};
use glam::vec2;
use macroquad::math::Rect;

const ROW: f32 = 32.0;

/// Each with what it does.
fn controls(devices: &Devices, keys: &Bindings) -> Vec<(String, &'static str)> {
    let key = |action| devices.labels.of(keys.key(action));
    match devices.last_used {
        Device::Keyboard => vec![
            ([Action::Up, Action::Left, Action::Down, Action::Right].map(key).join(" "), "drive"),
            ("Click".into(), "fire"),
            (key(Action::Mine), "mine"),
            (key(Action::Switch), "next tank"),
            ("Right click".into(), "order"),
            (key(Action::Follow), "follow me"),
            (key(Action::Retry), "retry"),
        ],
        Device::Gamepad(_) => vec![
            ("Sticks".into(), "drive, aim"),
            ("RT".into(), "fire"),
            ("LT".into(), "mine"),
            ("LB".into(), "next tank"),
            ("A".into(), "order"),
            ("Y".into(), "follow me"),
        ],
        // Its sticks and buttons are on screen, with their names on them.
        Device::Touch => Vec::new(),
    }
}

/// Returns the height that they take.
pub fn prompts(devices: &Devices, keys: &Bindings, ui: &mut Ui, opacity: f32) -> f32 {
    let controls = controls(devices, keys);
    if opacity <= 0.0 || controls.is_empty() {
        return 0.0;
    }
    let width = |row: &[(String, &str)]| -> f32 {
        row.iter()
            .map(|(control, what)| ui.sketch.width(control, 13.0) + ui.sketch.width(what, 13.0) + 21.0)
            .sum()
    };
    let mut row_lengths = (1..=controls.len()).map(|rows| controls.len().div_ceil(rows));
    let fitting =
        row_lengths.find(|length| controls.chunks(*length).all(|row| width(row) < ui.size.x - 24.0));
    let rows: Vec<_> = controls.chunks(fitting.unwrap_or(1)).map(|row| (row, width(row) + 12.0)).collect();
    let height = ROW * rows.len() as f32;
    for (index, (row, width)) in rows.into_iter().enumerate() {
        let area =
            Rect::new((ui.size.x - width) / 2.0, ui.size.y - 4.0 - height + ROW * index as f32, width, 28.0);
        ui.sketch.rounded(area, 14.0, INK.with_alpha(0.8 * opacity));
        let mut at = vec2(area.x + 14.0, area.center().y);
        for (control, what) in row {
            at.x += ui.sketch.text(control, at, 13.0, GOLD.with_alpha(opacity), Align::Left) + 5.0;
            at.x += ui.sketch.text(what, at, 13.0, CREAM.with_alpha(opacity), Align::Left) + 16.0;
        }
    }
    height + 2.0
}
