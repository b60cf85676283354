//! What the HUD adds when several play: the score of a match, and the wrecks that wait for a rescue.

use super::{CORNER_BUTTON, PLATE, bar};
use crate::app::battle::Battle;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, Ui};
use crate::sim::{Phase, Rounds};
use crate::view::{Palette, SEAT_MARKS};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

/// The width of a side's score, without its seats' badges, and of each badge.
const SCORE: f32 = 70.0;
const BADGE: f32 = 26.0;

/// A seat's mark, on its colour.
pub fn seat_badge(seat: usize, centre: Vec2, radius: f32, palette: Palette, ui: &mut Ui) {
    ui.sketch.disc(centre, radius, palette.seats[seat].0.into());
    ui.sketch.icon(SEAT_MARKS[seat], centre, radius * 1.4, INK);
}

/// In a battle it has a white rim if it is this screen's and others are not, and a robot's face while the bot stands in.
pub fn badge_in_play(seat: usize, centre: Vec2, radius: f32, battle: &Battle, palette: Palette, ui: &mut Ui) {
    if battle.has_own_view() && battle.own.contains(&seat) {
        ui.sketch.disc(centre, radius + 2.0, WHITE);
    }
    if !battle.is_away[seat] {
        return seat_badge(seat, centre, radius, palette, ui);
    }
    let (color, unit) = (palette.seats[seat].0.into(), radius / 7.0);
    let part = |x: f32, y: f32, w: f32, h: f32| {
        Rect::new(centre.x + x * unit, centre.y + y * unit, w * unit, h * unit)
    };
    ui.sketch.disc(centre, radius, color);
    ui.sketch.rounded(part(-0.6, -5.5, 1.2, 4.0), unit, INK);
    ui.sketch.rounded(part(-4.5, -2.5, 9.0, 6.5), 2.0 * unit, INK);
    for x in [-3.0, 0.8] {
        ui.sketch.rounded(part(x, -0.6, 2.2, 2.2), 1.1 * unit, CREAM);
    }
}

/// At night, a tag on the corner of a seat's badge says whether its headlights are on. A rival elsewhere has none.
pub fn lights_tag(seat: usize, badge: Vec2, battle: &Battle, ui: &mut Ui) {
    if battle.sim.is_night() && battle.is_friend(seat) {
        let (face, ink) = if battle.sim.headlights(seat) { (GOLD, INK) } else { (INK, MIST.with_alpha(0.6)) };
        let centre = badge + vec2(10.0, 11.0);
        ui.sketch.disc(centre, 9.0, face);
        ui.sketch.icon("icon_headlights", centre, 13.0, ink);
    }
}

pub fn rounds(rounds: &Rounds, battle: &Battle, palette: Palette, ui: &mut Ui) {
    let width = SCORE * battle.sides().count() as f32 + BADGE * rounds.scores.len() as f32;
    // In the middle, unless the pause button is there.
    let mut left = ((ui.size.x - width) / 2.0).min(ui.size.x - CORNER_BUTTON - width);
    for side in battle.sides() {
        let badges = BADGE * battle.seats_of(side).count() as f32;
        ui.sketch.rounded(Rect::new(left, 4.0, badges + SCORE - 4.0, 28.0), 14.0, PLATE);
        for seat in battle.seats_of(side) {
            badge_in_play(seat, vec2(left + 14.0, 18.0), 11.0, battle, palette, ui);
            lights_tag(seat, vec2(left + 11.0, 21.0), battle, ui);
            left += BADGE;
        }
        for round in 0..battle.sim.rules().versus.rounds_to_win {
            let is_won = round < rounds.scores[side];
            let color = if is_won { palette.seats[side].0.into() } else { WHITE.with_alpha(0.16) };
            ui.sketch.disc(vec2(left + 9.0 + 11.0 * round as f32, 18.0), 4.5, color);
        }
        left += SCORE;
    }
    let (words, size, color): (String, f32, Color) = match rounds.phase {
        Phase::Ready => (format!("Round {}", rounds.round + 1), 28.0, CREAM),
        Phase::Fighting if rounds.barrage => ("Bombs are falling. Keep moving!".into(), 15.0, CORAL),
        Phase::Fighting => return,
        Phase::Over { winner: None } => ("A draw".into(), 28.0, CREAM),
        Phase::Over { winner: Some(seat) } => {
            let prize = if battle.winner().is_some() { "match" } else { "round" };
            let verb = if battle.seats_of(seat).count() > 1 { "take" } else { "takes" };
            (format!("{} {verb} the {prize}", battle.name_of_side(seat)), 28.0, palette.seats[seat].0.into())
        }
    };
    ui.banner(&words, vec2(ui.size.x / 2.0, 56.0), ui.size.x, size, color);
}

pub fn wrecks(battle: &Battle, palette: Palette, ui: &mut Ui) {
    if battle.rounds().is_some() || battle.ending().is_some() {
        return;
    }
    for seat in 0..battle.sim.seats().len() {
        let Some(wreck) = battle.sim.wreck(seat) else { continue };
        let words = format!("Rescue me! {}", wreck.seconds_left.ceil());
        let (top, width) =
            (ui.to_units(battle.to_screen(wreck.at + Vec2::Y * 0.6)), ui.sketch.width(&words, 13.0) + 16.0);
        let area = Rect::new(top.x - width / 2.0, top.y, width, 32.0);
        if !area.overlaps(&ui.whole()) {
            continue;
        }
        ui.sketch.rounded(area, 8.0, PLATE);
        ui.sketch.text(&words, top + vec2(0.0, 11.0), 13.0, CREAM, Align::Centre);
        bar(
            Rect::new(area.x + 8.0, area.y + 21.0, width - 16.0, 6.0),
            wreck.rescue,
            palette.seats[seat].0.into(),
            ui,
        );
    }
}
