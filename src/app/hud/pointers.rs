//! Arrows at the edge, towards the nearest objectives that are off screen.

use super::PLATE;
use crate::app::battle::Battle;
use crate::app::ui::{GOLD, INK, Ui, square};
use crate::order::Order;
use crate::sim::Goal;
use crate::view::Palette;
use glam::Vec2;
use macroquad::color::Color;

const MOST_POINTERS: usize = 6;

/// With an icon, so that colour is not all that tells it from an enemy.
fn look(goal: Goal, palette: Palette) -> (Color, Option<&'static str>) {
    match goal {
        Goal::Enemy => (palette.enemy.0.into(), None),
        Goal::Wave => (GOLD, Some("icon_alert")),
        Goal::Base => (palette.objective.0.into(), Some("icon_shield")),
        Goal::Ally => (palette.objective.0.into(), Some("icon_escort")),
        Goal::Exit | Goal::Device => (palette.objective.0.into(), Some("icon_flag")),
    }
}

/// Call it last: each comes in from the edge until it is clear of the rest of the HUD.
pub fn show(battle: &Battle, palette: Palette, ui: &mut Ui) {
    let (middle, pointers) = (ui.size / 2.0, battle.sim.bearings().into_iter());
    let offsets = pointers.map(|pointer| (pointer.to, ui.to_units(battle.to_screen(pointer.at)) - middle));
    let mut beyond: Vec<_> = offsets.filter(|(_, offset)| offset.abs().cmpgt(middle).any()).collect();
    beyond.order_by_key(|(goal, offset)| (*goal == Goal::Enemy, offset.length() as u32));
    let place = |(goal, offset): (Goal, Vec2)| {
        let (edge, to_icon) =
            (offset * ((middle - 18.0) / offset.abs()).min_element(), offset.normalize() * -22.0);
        let mut places = (20..=100u8).rev().map(|percent| middle + edge * f32::from(percent) / 100.0);
        let at = places
            .find(|at| ui.sketch.is_clear(square(*at, 30.0).combine_with(square(*at + to_icon, 24.0))))?;
        Some((look(goal, palette), at, at + to_icon, offset.to_angle()))
    };
    let placed: Vec<_> = beyond.into_iter().take(MOST_POINTERS).filter_map(place).collect();
    for &((color, _), at, _, angle) in &placed {
        ui.sketch.turned_icon("pointer", at, 30.0, angle, INK);
        ui.sketch.turned_icon("pointer", at, 22.0, angle, color);
    }
    for ((color, icon), _, at, _) in placed {
        if let Some(icon) = icon {
            ui.sketch.disc(at, 12.0, PLATE);
            ui.sketch.icon(icon, at, 15.0, color);
        }
    }
}
