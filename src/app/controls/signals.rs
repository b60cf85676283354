//! Marking a place, and the menu of signals. The battle goes on while it is open.

use super::Controls;
use crate::app::battle::{Battle, SIGNALS};
use crate::app::input::{Action, Device, Devices, PointerId};
use crate::net::Signal;
use crate::sim::Input;
use glam::Vec2;
use macroquad::input::{KeyCode, MouseButton};

/// Seconds after which a menu that is left alone closes.
const PATIENCE: f32 = 5.0;
const DIGITS: [KeyCode; SIGNALS.len()] =
    [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4, KeyCode::Key5];

/// The people at a screen share one.
#[derive(Default)]
pub struct SignalMenu {
    /// `None` while it is closed.
    pub opened_by: Option<Device>,
    /// The signal that a gamepad would send.
    pub focus: usize,
    idle: f32,
}

impl SignalMenu {
    pub fn toggle(&mut self, device: Device) {
        *self = Self { opened_by: self.opened_by.xor(Some(device)), ..Self::default() };
    }

    pub fn send(&mut self, signal: Signal, battle: &mut Battle) {
        battle.send_signal(signal);
        self.opened_by = None;
    }

    /// The menu's digits, buttons and taps otherwise select, order and throw flares.
    pub fn withhold(&self, controls: &Controls, input: &mut Input) {
        if self.opened_by.is_some_and(|device| controls.uses(device)) {
            (input.select, input.order, input.command.lob) = (None, None, None);
        }
    }

    /// Call it after the controls have been read.
    pub fn read(&mut self, controls: &[Controls], devices: &Devices, battle: &mut Battle, seconds: f32) {
        if !battle.offers(Action::Signal) {
            return self.opened_by = None;
        }
        if battle.offers(Action::Mark)
            && let Some(place) = controls.iter().find_map(|controls| self.marked(controls, devices, battle))
        {
            return self.send(Signal::Mark(place.into()), battle);
        }
        self.idle += seconds;
        let actions = devices.actions(self.opened_by);
        let chosen = match self.opened_by {
            None | Some(Device::Keyboard) if actions.pressed(Action::Signal) => {
                return self.toggle(devices.last_used);
            }
            None => None,
            Some(_) if actions.pressed(Action::Back) || self.idle > PATIENCE => return self.opened_by = None,
            Some(Device::Gamepad(_)) => {
                if actions.pressed(Action::Signal) {
                    (self.focus, self.idle) = ((self.focus + 1) % SIGNALS.len(), 0.0);
                }
                actions.pressed(Action::Accept).then_some(self.focus)
            }
            Some(_) => devices.new_keys().find_map(|key| DIGITS.iter().position(|digit| *digit == key)),
        };
        if let Some(index) = chosen {
            self.send(SIGNALS[index].0, battle);
        }
    }

    /// The place that one person has just marked, in tiles.
    fn marked(&self, controls: &Controls, devices: &Devices, battle: &Battle) -> Option<Vec2> {
        let mut clicks = devices.pointers.iter().filter(|click| click.just_landed());
        let pixel = if devices.actions(controls.device).pressed(Action::Mark) {
            // Someone who is out has no reticle, unless it is the mouse's.
            let fallback = devices
                .mouse
                .filter(|_| controls.follows_mouse)
                .unwrap_or(battle.camera.size.as_vec2() / 2.0);
            controls.cursor.map_or(fallback, |cursor| battle.to_screen(cursor))
        } else if let Some(click) = clicks.find(|click| click.id == PointerId::Mouse(MouseButton::Middle)) {
            click.start
        } else {
            self.opened_by.and(controls.thumbs.tap)?
        };
        Some(battle.to_field(pixel))
    }
}
