//! The colours that carry meaning. The rest are in `assets/palette.css`.

use crate::engine::Color;
use crate::sim::Team;

pub const INK: Color = Color::rgb(45, 42, 69);
/// An enemy that has heard something.
pub const WARY: Color = Color::rgb(255, 150, 20);
pub const BARE_GROUND: Color = Color::rgb(239, 214, 158);

/// The sprite that each seat wears, so that colour is not all that tells them apart.
pub const SEAT_MARKS: [&str; 4] = ["icon_shield", "spark", "pointer", "mine_light"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub squad: Color,
    pub enemy: Color,
    pub objective: Color,
    pub shield: Color,
    /// When several play.
    pub seats: [Color; 4],
}

impl Palette {
    pub const STANDARD: Self = Self {
        squad: Color::rgb(40, 140, 255),
        enemy: Color::rgb(240, 40, 64),
        objective: Color::rgb(110, 235, 110),
        shield: Color::rgb(110, 240, 255),
        seats: [
            Color::rgb(50, 160, 255),
            Color::rgb(255, 190, 20),
            Color::rgb(30, 210, 120),
            Color::rgb(205, 110, 255),
        ],
    };

    /// Nothing rests on red against green or brown, and the teams differ in lightness too.
    pub const COLOR_BLIND: Self = Self {
        squad: Color::rgb(0, 84, 220),
        enemy: Color::rgb(255, 250, 70),
        objective: Color::rgb(255, 255, 255),
        shield: Color::rgb(150, 215, 255),
        seats: [
            Color::rgb(30, 110, 245),
            Color::rgb(255, 255, 255),
            Color::rgb(220, 95, 0),
            Color::rgb(120, 215, 255),
        ],
    };

    pub fn team(&self, team: Team) -> Color {
        match team {
            Team::Player => self.squad,
            Team::Enemy => self.enemy,
        }
    }
}
