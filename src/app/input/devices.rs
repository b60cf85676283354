//! What every device did during one frame. Positions are physical pixels.

use super::{Button, Pad};
use crate::app::platform::Gamepads;
use glam::{Vec2, vec2};
use macroquad::input::{KeyCode, MouseButton, simulate_mouse_with_touch, utils};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};

/// The kind of device that was used last, which the prompts follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Clone, Copy, Debug)]
pub struct Finger {
    pub id: u64,
    pub start: Vec2,
    pub now: Vec2,
    /// The farthest that it has been from its start.
    pub strayed: f32,
    pub seconds: f32,
    /// Both can be true: a tap can begin and end within a frame.
    pub landed: bool,
    pub lifted: bool,
}

pub struct Devices {
    pub last_used: Device,
    pub pressed: Vec<KeyCode>,
    /// Presses, with those that come from holding a key down.
    pub typed: Vec<KeyCode>,
    pub mouse: Vec2,
    pub mouse_moved: bool,
    pub clicks: Vec<(MouseButton, Vec2)>,
    pub released: Option<Vec2>,
    pub fingers: Vec<Finger>,
    pub pad: Pad,
    pub pad_before: Pad,
    pub lost_focus: bool,
    cursor_shown: bool,
    gamepads: Gamepads,
    subscriber: usize,
}

impl Devices {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self {
            last_used: crate::app::platform::first_device(),
            pressed: Vec::new(),
            typed: Vec::new(),
            mouse: Vec2::NAN,
            mouse_moved: false,
            clicks: Vec::new(),
            released: None,
            fingers: Vec::new(),
            pad: Pad::default(),
            pad_before: Pad::default(),
            lost_focus: false,
            cursor_shown: true,
            gamepads: Gamepads::default(),
            subscriber: utils::register_input_subscriber(),
        }
    }

    pub fn poll(&mut self, seconds: f32) {
        self.pressed.clear();
        self.typed.clear();
        self.clicks.clear();
        (self.mouse_moved, self.released, self.lost_focus) = (false, None, false);
        self.fingers.retain_mut(|finger| {
            (finger.landed, finger.seconds) = (false, finger.seconds + seconds);
            !finger.lifted
        });
        utils::repeat_all_miniquad_input(self, self.subscriber);
        self.pad_before = std::mem::replace(&mut self.pad, self.gamepads.poll());
        if self.pad != self.pad_before && self.pad != Pad::default() {
            self.last_used = Device::Gamepad;
        }
    }

    pub fn show_cursor(&mut self, shown: bool) {
        if std::mem::replace(&mut self.cursor_shown, shown) != shown {
            macroquad::input::show_mouse(shown);
        }
    }

    pub fn key(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    /// Whether a button of the gamepad has just gone down.
    pub fn button(&self, button: Button) -> bool {
        self.pad.is_down(button) && !self.pad_before.is_down(button)
    }
}

impl EventHandler for Devices {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, repeat: bool) {
        self.last_used = Device::Keyboard;
        self.typed.push(key);
        self.pressed.extend((!repeat).then_some(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.mouse, self.mouse_moved, self.last_used) = (vec2(x, y), true, Device::Keyboard);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.clicks.push((button, vec2(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.released = Some(vec2(x, y));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let now = vec2(x, y);
        self.last_used = Device::Touch;
        match phase {
            TouchPhase::Started => self.fingers.push(Finger {
                id,
                start: now,
                now,
                strayed: 0.0,
                seconds: 0.0,
                landed: true,
                lifted: false,
            }),
            TouchPhase::Cancelled => self.fingers.retain(|finger| finger.id != id),
            TouchPhase::Moved | TouchPhase::Ended => {
                if let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id && !finger.lifted)
                {
                    finger.strayed = finger.strayed.max(now.distance(finger.start));
                    (finger.now, finger.lifted) = (now, phase == TouchPhase::Ended);
                }
            }
        }
    }

    /// miniquad reports a loss of focus by this name.
    fn window_minimized_event(&mut self) {
        self.lost_focus = true;
        self.fingers.clear();
    }
}
