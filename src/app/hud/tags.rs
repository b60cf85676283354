//! What the people at other screens put on the field: their names, their signals and their marks.

use super::PLATE;
use crate::app::battle::Battle;
use crate::app::ui::{Align, CREAM, INK, Ui};
use crate::view::{Palette, SEAT_MARKS};
use glam::Vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

/// Tiles from a tank's centre up to its tag, which is over its seat's mark.
const RISE: f32 = 1.08;
/// Wide enough for the longest name in the widest letters.
const WIDEST_TAG: f32 = 280.0;
/// Seconds in which a mark drops onto the field, and in which it fades away.
const DROP: f32 = 0.25;
const FADE: f32 = 0.6;

/// Over each tank that is known of. A signal from one that is not shows only among the notices.
pub fn names(battle: &Battle, palette: Palette, ui: &mut Ui) {
    for seat in (0..battle.sim.seats().len()).filter(|seat| battle.is_online && battle.knows_of(*seat)) {
        let Some(pose) = battle.pose(seat) else { continue };
        if !ui.whole().contains(ui.to_units(battle.to_screen(pose.position))) {
            continue;
        }
        let mut foot = ui.to_units(battle.to_screen(pose.position - Vec2::Y * RISE));
        if battle.is_away[seat] {
            foot.y -= tag(&format!("{} (bot)", battle.name_of(seat)), foot, 13.0, [PLATE, CREAM], ui);
        } else if !battle.own.contains(&seat) {
            foot.y -= tag(&battle.name_of(seat), foot, 13.0, [INK.with_alpha(0.6), CREAM], ui);
        }
        if let Some(words) = battle.news.signal_of(seat) {
            tag(words, foot, 15.0, [palette.seats[seat].0.into(), INK], ui);
        }
    }
}

/// It stays on the screen, and gives way to the rest of the HUD. Returns the height that it takes.
fn tag(text: &str, foot: Vec2, size: f32, [face, ink]: [Color; 2], ui: &mut Ui) -> f32 {
    let (width, height) = (ui.sketch.width(text, size).min(WIDEST_TAG) + size, 1.5 * size);
    let left = (foot.x - width / 2.0).min(ui.size.x - width).max(0.0);
    let area = Rect::new(left, (foot.y - height).max(0.0), width, height);
    if ui.sketch.is_clear(area) {
        ui.sketch.rounded(area, height / 2.0, face);
        ui.sketch.fitted(text, area.center(), size, WIDEST_TAG, ink, Align::Centre);
    }
    height + 2.0
}

/// A turning ring on the ground, and over it a pin with the sender's badge.
pub fn marks(battle: &Battle, palette: Palette, ui: &mut Ui) {
    for mark in battle.marks() {
        let at = ui.to_units(battle.to_screen(mark.at));
        if !ui.whole().contains(at) {
            continue;
        }
        let opacity = (mark.left / FADE).min(1.0);
        let [color, ink] =
            [palette.seats[mark.seat].0.into(), INK].map(|color: Color| color.with_alpha(opacity));
        ui.sketch.turned_icon("marker", at, 56.0, mark.age, ink);
        ui.sketch.turned_icon("marker", at, 50.0, mark.age, color);
        let fall = (1.0 - mark.age / DROP).max(0.0).powi(2);
        let head = at - Vec2::Y * (30.0 + 70.0 * fall + 3.0 * (5.0 * mark.age).sin());
        let down = std::f32::consts::FRAC_PI_2;
        ui.sketch.turned_icon("pointer", head + Vec2::Y * 16.0, 22.0, down, ink);
        ui.sketch.disc(head, 14.0, ink);
        ui.sketch.disc(head, 12.0, color);
        ui.sketch.icon(SEAT_MARKS[mark.seat], head, 16.0, ink);
    }
}
