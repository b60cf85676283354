//! The colours that carry meaning. The rest are in `assets/palette.css`.

use crate::engine::Color;
use crate::sim::{Sim, Team};

pub const INK: Color = Color::rgb(45, 42, 69);
pub const CREAM: Color = Color::rgb(255, 242, 208);
pub const GOLD: Color = Color::rgb(255, 208, 56);
pub const SMOKE: Color = Color::rgb(112, 106, 132);
pub const DUST: Color = Color::rgb(250, 236, 205);
pub const BARE_GROUND: Color = Color::rgb(239, 214, 158);

/// The sprite that each seat wears, so that colour is not all that tells them apart.
pub const SEAT_MARKS: [&str; 4] = ["icon_shield", "spark", "pointer", "mine_light"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub squad: Color,
    pub enemy: Color,
    /// For an `enemy` that is too pale to show on sand and wood: its rim, and its marks by day.
    pub enemy_ink: Option<Color>,
    /// The sight of an enemy that has heard something.
    pub wary: Color,
    pub objective: Color,
    pub shield: Color,
    /// When several play. They are cool colours, since enemies are painted in warm ones.
    pub seats: [Color; 4],
}

impl Palette {
    pub const STANDARD: Self = Self {
        squad: Color::rgb(40, 140, 255),
        enemy: Color::rgb(240, 40, 64),
        enemy_ink: None,
        wary: Color::rgb(255, 150, 20),
        objective: Color::rgb(110, 235, 110),
        shield: Color::rgb(110, 240, 255),
        seats: [
            Color::rgb(50, 160, 255),
            Color::rgb(20, 215, 140),
            Color::rgb(140, 105, 255),
            Color::rgb(150, 235, 255),
        ],
    };

    /// Nothing rests on red against green or brown, and the teams differ in lightness too.
    pub const COLOR_BLIND: Self = Self {
        squad: Color::rgb(0, 84, 220),
        enemy: Color::rgb(255, 250, 70),
        // Violet, or its sight would look like the dimmed ground.
        enemy_ink: Some(Color::rgb(50, 10, 160)),
        wary: Color::rgb(190, 70, 0),
        objective: Color::rgb(255, 255, 255),
        shield: Color::rgb(150, 215, 255),
        seats: [
            Color::rgb(20, 95, 240),
            Color::rgb(165, 235, 255),
            Color::rgb(165, 140, 255),
            Color::rgb(0, 160, 150),
        ],
    };

    /// Teammates in versus all take the colour of their first seat. Their marks still differ.
    pub fn in_teams(self, sim: &Sim) -> Self {
        Self { seats: std::array::from_fn(|seat| self.seats[sim.side(seat)]), ..self }
    }

    pub fn enemy_on_ground(&self, is_night: bool) -> Color {
        if is_night { self.enemy } else { self.enemy_ink.unwrap_or(self.enemy) }
    }

    pub fn team(&self, team: Team) -> Color {
        match team {
            Team::Player => self.squad,
            Team::Enemy => self.enemy,
        }
    }
}
