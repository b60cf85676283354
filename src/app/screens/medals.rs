//! The three medals of a mission.

use crate::app::hud::countdown;
use crate::app::save::Record;
use crate::app::ui::{Align, MIST, Ui};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};

/// The height that [`explained`] takes.
pub const HEIGHT: f32 = 90.0;

/// The three in a row. Those not yet earned are dimmed.
pub fn row(ui: &mut Ui, record: Option<Record>, centre: Vec2, height: f32, spacing: f32) {
    let earned = record.map_or([false; 3], |record| [true, record.beat_par, record.lost_no_tank]);
    for ((name, earned), place) in
        ["medal_finish", "medal_par", "medal_intact"].into_iter().zip(earned).zip([-spacing, 0.0, spacing])
    {
        let color = if earned { WHITE } else { Color::new(0.4, 0.4, 0.65, 0.4) };
        ui.sketch.icon(name, centre + vec2(place, 0.0), height, color);
    }
}

/// The row with a caption under each medal, downwards from `top`.
pub fn explained(ui: &mut Ui, record: Option<Record>, par: Option<f32>, top: Vec2) {
    row(ui, record, top + vec2(0.0, 30.0), 60.0, 124.0);
    let par = par.map_or("Any time".into(), |par| format!("Within {}", countdown(par.floor())));
    for (caption, place) in ["Finish", &par, "Lose no tank"].into_iter().zip([-124.0, 0.0, 124.0]) {
        ui.sketch.text(caption, top + vec2(place, 72.0), 13.0, MIST, Align::Centre);
    }
}
