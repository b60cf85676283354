//! What is drawn over the field while playing.

mod cards;
mod chips;
mod prompts;
mod touch;

pub use chips::clock_face;
pub use prompts::prompts;

use super::battle::{Battle, Origin};
use super::controls::Controls;
use super::input::{Device, Devices};
use super::save::Settings;
use super::ui::{CORAL, CREAM, GOLD, INK, Ui, square};
use crate::sim::{Goal, Gun, TICK, Tank};
use crate::view::Palette;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const PLATE: Color = INK.with_alpha(0.85);
/// Seconds for which the controls are listed: in the first mission, and in any other.
const PROMPT_TIME: [f32; 2] = [40.0, 9.0];
const MOST_POINTERS: usize = 6;

/// What was clicked or tapped.
pub enum Choice {
    Pause,
    /// A slot of the squad.
    Select(u32),
    Warnings,
}

pub struct Hud<'a> {
    pub battle: &'a Battle,
    pub controls: &'a Controls,
    pub devices: &'a Devices,
    pub settings: &'a Settings,
}

impl Hud<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Choice> {
        let selected = cards::show(&self.battle.sim, ui).map(Choice::Select);
        let warnings = chips::show(self.battle, ui).then_some(Choice::Warnings);
        let pause = vec2(ui.size.x - 28.0, 27.0);
        ui.sketch.disc(pause, 19.0, PLATE);
        ui.sketch.icon("icon_pause", pause, 18.0, CREAM);
        let paused = ui.hotspot(Rect::new(pause.x - 26.0, 0.0, 54.0, 50.0), "Pause").then_some(Choice::Pause);
        if self.battle.is_replay() {
            let bottom = vec2(ui.size.x / 2.0, ui.size.y - 10.0);
            ui.banner("Replay  ·  hold fire to speed it up", bottom, ui.size.x, 15.0, GOLD);
            self.pointers(ui);
        } else {
            self.guidance(ui);
            self.pointers(ui);
            self.reticle(ui);
        }
        paused.or(selected).or(warnings)
    }

    /// The controls, and whatever the level has to say.
    fn guidance(&self, ui: &mut Ui) {
        let below_cards = ui.sketch.marks.iter().map(|mark| mark.area.bottom()).fold(0.0, f32::max) + 8.0;
        let (y, width) = if self.devices.last_used == Device::Touch {
            touch::show(self.controls, ui);
            // Clear of both thumbs.
            if ui.is_upright() {
                (below_cards, ui.size.x - 16.0)
            } else {
                (ui.size.y - 10.0, ui.size.x - 320.0)
            }
        } else {
            let is_first = matches!(self.battle.origin, Origin::Listed(_, 0));
            let left = PROMPT_TIME[usize::from(!is_first)] - self.battle.sim.ticks() as f32 * TICK;
            (
                ui.size.y - 10.0 - prompts(self.devices, &self.settings.keys, ui, left.min(1.0)),
                ui.size.x - 20.0,
            )
        };
        if let Some(hint) = self.controls.ordering.then_some("Tap where the squad should go").or(self
            .battle
            .sim
            .hint()
            .map(|hint| hint.text.as_str()))
        {
            ui.banner(hint, vec2(ui.size.x / 2.0, y), width.min(620.0), 15.0, CREAM);
        }
    }

    /// Arrows at the edge, towards the nearest objectives that are off screen.
    fn pointers(&self, ui: &mut Ui) {
        let (middle, palette) = (ui.size / 2.0, palette(self.settings));
        let pointers = self.battle.sim.pointers().into_iter();
        let offsets =
            pointers.map(|pointer| (pointer.to, ui.to_units(self.battle.to_screen(pointer.at)) - middle));
        let mut beyond: Vec<_> = offsets.filter(|(_, offset)| offset.abs().cmpgt(middle).any()).collect();
        beyond.sort_by_key(|(goal, offset)| (*goal == Goal::Enemy, offset.length() as u32));
        // Each comes in from the edge until it is clear of the rest of the HUD.
        let place = |(goal, offset): (Goal, Vec2)| {
            let edge = offset * ((middle - 18.0) / offset.abs()).min_element();
            let mut places = (20..=100u8).rev().map(|percent| middle + edge * f32::from(percent) / 100.0);
            Some((goal, places.find(|at| ui.sketch.is_clear(square(*at, 30.0)))?, offset.to_angle()))
        };
        let placed: Vec<_> = beyond.into_iter().take(MOST_POINTERS).filter_map(place).collect();
        for (goal, at, angle) in placed {
            let color = match goal {
                Goal::Enemy => palette.enemy.0.into(),
                Goal::Base | Goal::Exit | Goal::Ally | Goal::Device => palette.objective.0.into(),
                Goal::Wave => GOLD,
            };
            ui.sketch.turned_icon("pointer", at, 30.0, angle, INK);
            ui.sketch.turned_icon("pointer", at, 22.0, angle, color);
        }
    }

    fn reticle(&self, ui: &mut Ui) {
        let at = match self.devices.last_used {
            Device::Keyboard => self.devices.mouse,
            Device::Gamepad(_) | Device::Touch => {
                self.controls.cursor.map(|cursor| self.battle.to_screen(cursor))
            }
        };
        let Some(at) = at.map(|pixel| ui.to_units(pixel)) else {
            return;
        };
        let sim = &self.battle.sim;
        let mut guns = sim.world().query::<(&Tank, &Gun)>();
        let empty = guns.iter().any(|(tank, gun)| Some(tank.id) == sim.selected() && gun.shells == 0);
        for shift in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            ui.sketch.icon("reticle", at + shift * 1.2, 32.0, INK);
        }
        ui.sketch.icon("reticle", at, 32.0, if empty { CORAL } else { WHITE });
    }
}

pub fn palette(settings: &Settings) -> Palette {
    if settings.color_blind { Palette::COLOR_BLIND } else { Palette::STANDARD }
}
