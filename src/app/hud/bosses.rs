//! A health bar for each boss that the squad has met.

use super::{PLATE, bar};
use crate::app::ui::{Align, CREAM, Ui};
use crate::sim::Sim;
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

const WIDTH: f32 = 280.0;
/// Any more still have the small bars over their tanks.
const MOST_BARS: usize = 3;

pub fn show(sim: &Sim, top: f32, color: Color, ui: &mut Ui) {
    // In the middle, unless the squad's cards are there.
    let left = ((ui.size.x - WIDTH) / 2.0).max(156.0);
    for (index, (name, health)) in sim.bosses().into_iter().take(MOST_BARS).enumerate() {
        let area = Rect::new(left, top + 44.0 * index as f32, WIDTH, 40.0);
        ui.sketch.rounded(area, 12.0, PLATE);
        let at = area.point() + vec2(12.0, 13.0);
        let used =
            ui.sketch.text(&health.hp.to_string(), at + vec2(WIDTH - 24.0, 0.0), 13.0, CREAM, Align::Right);
        ui.sketch.fitted(&name, at, 15.0, WIDTH - 32.0 - used, CREAM, Align::Left);
        bar(
            Rect::new(at.x, area.y + 25.0, WIDTH - 24.0, 8.0),
            health.hp as f32 / health.max as f32,
            color,
            ui,
        );
    }
}
