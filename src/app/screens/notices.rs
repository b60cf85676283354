//! Messages that lie over every screen: passing notices, and a level's problems.

use crate::app::platform;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, Ui};
use crate::level::Problem;
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

/// Seconds.
const NOTICE_TIME: f32 = 9.0;
const MOST_NOTICES: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// These stay until the level is mended or left.
    pub problems: Vec<String>,
    /// Each with its seconds left.
    passing: Vec<(String, Color, f32)>,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.passing.push((text, CREAM, NOTICE_TIME));
    }

    pub fn warn(&mut self, text: String) {
        platform::complain(&text);
        self.passing.push((text, GOLD, NOTICE_TIME));
    }

    /// Replaces what was said of the level before. Mere warnings pass.
    pub fn report(&mut self, problems: &[Problem], playable: bool) {
        let lines = problems.iter().map(Problem::to_string);
        if playable {
            self.problems.clear();
            self.passing = lines.take(2 * MOST_NOTICES).map(|line| (line, GOLD, NOTICE_TIME)).collect();
        } else {
            self.problems = lines.collect();
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.problems.iter().chain(self.passing.iter().map(|(text, ..)| text))
    }

    pub fn show(&mut self, ui: &mut Ui, seconds: f32) {
        let mut top = if self.problems.is_empty() { 54.0 } else { self.show_problems(ui) + 8.0 };
        for (text, color, left) in self.passing.iter_mut().take(MOST_NOTICES) {
            top += ui.banner(
                text,
                vec2(ui.size.x / 2.0, top.min(ui.size.y / 2.0)),
                ui.size.x.min(700.0),
                13.0,
                *color,
            ) + 6.0;
            *left -= seconds;
        }
        self.passing.retain(|(.., left)| *left > 0.0);
    }

    /// Returns the bottom of the panel.
    fn show_problems(&self, ui: &mut Ui) -> f32 {
        let (width, room) = (ui.size.x - 20.0, (ui.size.y * 0.42 / 18.0) as usize - 2);
        let (mut lines, mut shown) = (Vec::new(), 0);
        while shown < self.problems.len() && lines.len() < room {
            lines.extend(ui.paint.wrapped(&self.problems[shown], 13.0, width - 28.0, 5));
            shown += 1;
        }
        if shown < self.problems.len() {
            lines.push(format!(
                "…and {} more. \"hulldown check\" lists them all.",
                self.problems.len() - shown
            ));
        }
        let area = Rect::new(10.0, 10.0, width, 48.0 + 17.6 * lines.len() as f32);
        ui.paint.rounded(area, 12.0, INK.with_alpha(0.95));
        ui.paint.text("This level cannot be played yet", vec2(24.0, 30.0), 18.0, CORAL, Align::Left);
        ui.paint.lines(&lines, vec2(24.0, 46.0), 13.0, CREAM, Align::Left);
        area.bottom()
    }
}
