//! Lines under the top of the HUD: who is being watched, and the notices.

use super::{Choice, Hud};
use crate::app::input::{Action, Device};
use crate::app::ui::{CREAM, GOLD, Ui};
use crate::view::Palette;
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

/// Seconds in which a notice fades away.
const FADE: f32 = 0.4;

impl Hud<'_> {
    pub(super) fn news(&self, palette: Palette, ui: &mut Ui) -> Option<Choice> {
        let chosen = self.watching(ui);
        for notice in &self.battle.news.notices {
            let before = ui.sketch.marks.len();
            let area = line(&notice.text, CREAM, ui);
            if let Some((seat, _)) = notice.signal {
                let stripe = Rect::new(area.x + 5.0, area.y + 8.0, 4.0, area.h - 16.0);
                ui.sketch.rounded(stripe, 2.0, palette.seats[seat].0.into());
            }
            for mark in &mut ui.sketch.marks[before..] {
                mark.color.a *= (notice.left / FADE).min(1.0);
            }
        }
        chosen
    }

    fn watching(&self, ui: &mut Ui) -> Option<Choice> {
        let words = format!("Watching {}", self.battle.name_of(self.battle.watched()?));
        if self.battle.watchable().len() < 2 {
            line(&words, GOLD, ui);
            return None;
        }
        let control = match self.devices.last_used {
            Device::Keyboard | Device::Arrows => {
                self.devices.labels.of(self.settings.keys.key(Action::Switch))
            }
            Device::Gamepad(_) => "LB".into(),
            Device::Touch => "Tap here".into(),
        };
        let area = line(&format!("{words}  ·  {control}: next"), GOLD, ui);
        ui.hotspot(area, "Watch next").then_some(Choice::WatchNext)
    }
}

/// In the highest place down the middle that is clear, or else over whatever is at the top.
fn line(text: &str, color: Color, ui: &mut Ui) -> Rect {
    let (before, middle, width) = (ui.sketch.marks.len(), ui.size.x / 2.0, ui.size.x - 16.0);
    let size = ui.banner(text, vec2(middle, 0.0), width, 15.0, color);
    ui.sketch.marks.truncate(before);
    let mut tops = (10..(ui.size.y - size.h) as u32 / 4).map(|step| 4.0 * step as f32);
    let top =
        tops.find(|top| ui.sketch.is_clear(Rect { y: top - 2.0, h: size.h + 4.0, ..size })).unwrap_or(40.0);
    // In the lower half of the screen, a banner is placed by its bottom.
    ui.banner(text, vec2(middle, if top > ui.size.y / 2.0 { top + size.h } else { top }), width, 15.0, color)
}
