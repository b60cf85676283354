//! The sticks and buttons of a touch screen.

use super::bar;
use crate::app::battle::Battle;
use crate::app::controls::{Controls, STICK_REACH, TouchButton, resting_places};
use crate::app::input::Action;
use crate::app::ui::{Align, CREAM, GOLD, INK, Ui};
use glam::{Vec2, vec2};
use macroquad::color::WHITE;
use macroquad::math::Rect;

/// By the tank's card and clear of the map, until it has been done. In a puzzle the right thumb has no stick.
pub fn say_how_to_aim(controls: &Controls, battle: &Battle, ui: &mut Ui) {
    if battle.is_puzzle && controls.cursor.is_none() {
        let below = vec2(78.0, 8.0 + 42.0 * battle.sim.squad().len() as f32);
        ui.banner(
            "Tap map to aim",
            if ui.is_upright() { below } else { vec2(218.0, 11.0) },
            150.0,
            13.0,
            GOLD,
        );
    }
}

pub fn show(seat: usize, controls: &Controls, battle: &Battle, ui: &mut Ui) {
    let discs = controls.thumbs.sticks.iter().zip(resting_places(ui.size)).zip(["Drive", "Fire"]);
    for ((stick, resting), label) in discs.skip(usize::from(!battle.offers(Action::Up))) {
        let (origin, push) = stick.map_or((resting, Vec2::ZERO), |stick| (stick.origin, stick.push));
        ui.sketch.disc(origin, STICK_REACH, INK.with_alpha(0.25));
        ui.sketch.disc(
            origin + push * STICK_REACH,
            26.0,
            WHITE.with_alpha(if stick.is_some() { 0.8 } else { 0.5 }),
        );
        if stick.is_none() {
            ui.sketch.text(label, origin, 13.0, INK, Align::Centre);
        }
    }
    for button in TouchButton::offered(battle) {
        let (area, lit) = (
            button.area(ui.size),
            controls.armed == Some(button.action)
                || button.action == Action::Lights && battle.sim.headlights(seat),
        );
        let (face, ink) = if lit { (GOLD, INK) } else { (INK.with_alpha(0.65), CREAM) };
        ui.sketch.disc(area.center(), TouchButton::RADIUS, face);
        ui.sketch.icon(button.icon, area.center() - vec2(0.0, 8.0), 22.0, ink);
        let below = area.center() + vec2(0.0, 12.0);
        match battle
            .flare_readiness(seat)
            .filter(|readiness| button.action == Action::Flare && *readiness < 1.0)
        {
            Some(readiness) => bar(Rect::new(below.x - 16.0, below.y - 3.0, 32.0, 6.0), readiness, GOLD, ui),
            None => _ = ui.sketch.text(button.label, below, 13.0, ink, Align::Centre),
        }
        // The thumbs act on it as a finger lands. This keeps that finger off the field.
        ui.hotspot(area, button.label);
    }
}
