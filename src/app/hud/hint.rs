//! What the level has to say, on a banner that moves out of the tanks' way.

use super::give_way::Tanks;
use crate::app::ui::{Align, CREAM, GOLD, INK, Ui};
use glam::vec2;
use macroquad::math::Rect;

const SPEAKER_HEIGHT: f32 = 17.0;
const WIDEST: f32 = 620.0;

/// Somewhere that a banner can go.
#[derive(Clone, Copy)]
pub struct Place {
    /// Its top in the upper half of the screen, and its bottom in the lower half.
    pub y: f32,
    pub width: f32,
}

/// Which of its two places the banner is in. It stays there until a tank comes, so that it can be read.
#[derive(Default)]
pub struct HintPlace(usize);

impl HintPlace {
    pub fn show(&mut self, speaker: &str, text: &str, places: [Place; 2], tanks: &Tanks, ui: &mut Ui) {
        let crowding = places.map(|place| {
            let before = ui.sketch.marks.len();
            let area = banner(speaker, text, place, ui);
            ui.sketch.marks.truncate(before);
            // On a small screen, a long hint may not fit between the rest of the HUD.
            if ui.sketch.is_clear(area) { tanks.crowding(area) } else { f32::INFINITY }
        });
        let other = 1 - self.0;
        if crowding[self.0] > crowding[other] + 0.3 {
            self.0 = other;
        } else if crowding[self.0].is_infinite() {
            self.0 = 0;
        }
        banner(speaker, text, places[self.0], ui);
    }
}

/// Of a banner with a speaker, in a place so wide.
pub fn height(text: &str, width: f32, ui: &Ui) -> f32 {
    SPEAKER_HEIGHT + ui.banner_height(text, width.min(WIDEST), 15.0)
}

fn banner(speaker: &str, text: &str, Place { y, width }: Place, ui: &mut Ui) -> Rect {
    let tab_height = if speaker.is_empty() { 0.0 } else { SPEAKER_HEIGHT };
    let anchor = vec2(ui.size.x / 2.0, if y < ui.size.y / 2.0 { y + tab_height } else { y });
    let area = ui.banner(text, anchor, width.min(WIDEST), 15.0, CREAM);
    // The speaker's name is on a tab, at the top left of their words.
    for name in ui.sketch.wrapped(speaker, 13.0, 200.0, 1) {
        let tab = Rect::new(
            area.x + 10.0,
            area.y - tab_height,
            ui.sketch.width(&name, 13.0) + 20.0,
            tab_height + 4.0,
        );
        ui.sketch.rounded(tab, 8.0, GOLD);
        ui.sketch.text(&name, tab.center(), 13.0, INK, Align::Centre);
    }
    Rect { y: area.y - tab_height, h: area.h + tab_height, ..area }
}
