//! The sticks and buttons of a touch screen.

use crate::app::battle::Battle;
use crate::app::controls::{Controls, STICK_REACH, TouchButton, resting_places};
use crate::app::input::Action;
use crate::app::ui::{Align, CREAM, GOLD, INK, Ui};
use glam::{Vec2, vec2};
use macroquad::color::WHITE;

pub fn show(controls: &Controls, battle: &Battle, ui: &mut Ui) {
    for ((stick, resting), label) in
        controls.thumbs.sticks.iter().zip(resting_places(ui.size)).zip(["Drive", "Fire"])
    {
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
                || button.action == Action::Lights && battle.sim.headlights(),
        );
        let (face, ink) = if lit { (GOLD, INK) } else { (INK.with_alpha(0.65), CREAM) };
        ui.sketch.disc(area.center(), TouchButton::RADIUS, face);
        let charging =
            battle.flare_readiness().filter(|readiness| button.action == Action::Flare && *readiness < 1.0);
        if let Some(readiness) = charging {
            // In a few steps, since each size of disc is a texture.
            ui.sketch.disc(
                area.center(),
                TouchButton::RADIUS * (readiness * 12.0).ceil() / 12.0,
                WHITE.with_alpha(0.25),
            );
        }
        let ink = ink.with_alpha(if charging.is_some() { 0.5 } else { 1.0 });
        ui.sketch.icon(button.icon, area.center() - vec2(0.0, 8.0), 22.0, ink);
        ui.sketch.text(button.label, area.center() + vec2(0.0, 12.0), 13.0, ink, Align::Centre);
        // The thumbs act on it as a finger lands. This keeps that finger off the field.
        ui.hotspot(area, button.label);
    }
}
