//! Arrows at the edge, towards the marks, players and nearest objectives that are off screen.

use super::PLATE;
use crate::app::battle::Battle;
use crate::app::ui::{GOLD, INK, Ui, square};
use crate::order::Order;
use crate::sim::Goal;
use crate::view::{Palette, SEAT_MARKS};
use glam::Vec2;
use macroquad::color::Color;

const MOST_POINTERS: usize = 6;

/// With an icon, so that colour is not all that tells it from an enemy.
type Look = (Color, Option<&'static str>);

fn look(goal: Goal, palette: Palette) -> Look {
    match goal {
        Goal::Enemy => (palette.enemy.0.into(), None),
        Goal::Wave => (GOLD, Some("icon_alert")),
        Goal::Base => (palette.objective.0.into(), Some("icon_shield")),
        Goal::Ally => (palette.objective.0.into(), Some("icon_escort")),
        Goal::Exit | Goal::Device => (palette.objective.0.into(), Some("icon_flag")),
    }
}

/// The marks, and the other seats as far as they are known of. A rival's arrow is plain, as an enemy's is.
fn people(battle: &Battle, palette: Palette) -> Vec<(Look, Vec2)> {
    let color = |seat: usize| Color::from(palette.seats[seat].0);
    let mut places: Vec<_> =
        battle.marks().map(|mark| ((color(mark.seat), Some("marker")), mark.at)).collect();
    for seat in (0..battle.sim.seats().len()).filter(|seat| !battle.followed().contains(seat)) {
        let wreck = battle.sim.wreck(seat).map(|wreck| wreck.at);
        let icon = if wreck.is_some() || battle.news.signal_of(seat).is_some() {
            "icon_alert"
        } else {
            SEAT_MARKS[seat]
        };
        let tank = battle.pose(seat).filter(|_| battle.knows_of(seat)).map(|pose| pose.position);
        places.extend(tank.or(wreck).map(|at| ((color(seat), battle.is_friend(seat).then_some(icon)), at)));
    }
    places
}

/// Call it last: each comes in from the edge until it is clear of the rest of the HUD.
pub fn show(battle: &Battle, palette: Palette, ui: &mut Ui) {
    let middle = ui.size / 2.0;
    let beyond = |(look, at): (Look, Vec2)| {
        let offset = ui.to_units(battle.to_screen(at)) - middle;
        offset.abs().cmpgt(middle).any().then_some((look, offset))
    };
    let bearings = battle.sim.bearings_for(battle.followed().start).into_iter();
    let mut pointers: Vec<_> =
        bearings.filter_map(|bearing| beyond((look(bearing.to, palette), bearing.at))).collect();
    pointers.order_by_key(|((_, icon), offset)| (icon.is_none(), offset.length() as u32));
    pointers.truncate(MOST_POINTERS);
    pointers.extend(people(battle, palette).into_iter().filter_map(beyond));
    let place = |(look, offset): (Look, Vec2)| {
        let (edge, to_icon) =
            (offset * ((middle - 18.0) / offset.abs()).min_element(), offset.normalize() * -22.0);
        let mut places = (20..=100u8).rev().map(|percent| middle + edge * f32::from(percent) / 100.0);
        let at = places
            .find(|at| ui.sketch.is_clear(square(*at, 30.0).combine_with(square(*at + to_icon, 24.0))))?;
        Some((look, at, at + to_icon, offset.to_angle()))
    };
    let placed: Vec<_> = pointers.into_iter().filter_map(place).collect();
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
