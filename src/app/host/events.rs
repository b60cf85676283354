//! The window's events, as the game takes them.

use crate::app::input::{Event, PointerId};
use glam::vec2;
use macroquad::input::{KeyCode, MouseButton, simulate_mouse_with_touch, utils};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};

pub struct Events {
    subscriber: usize,
    gathered: Vec<Event>,
}

impl Events {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self { subscriber: utils::register_input_subscriber(), gathered: Vec::new() }
    }

    /// Those since the last call.
    pub fn take(&mut self) -> Vec<Event> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.gathered)
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, glyph: char, held: KeyMods, _: bool) {
        // macOS gives the letter of a shortcut, and private characters for the arrows.
        if !held.logo && !('\u{f700}'..='\u{f8ff}').contains(&glyph) {
            self.gathered.push(Event::Typed(glyph));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        self.gathered.push(Event::KeyDown { key, repeat, shortcut: held.ctrl || held.alt || held.logo });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.gathered.push(Event::KeyUp(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.gathered.push(Event::MouseMoved(vec2(x, y)));
    }

    /// Linux counts notches. Other systems and browsers count about a hundred to a notch.
    fn mouse_wheel_event(&mut self, _: f32, turned: f32) {
        let notches = if cfg!(target_os = "linux") { turned } else { turned / 100.0 };
        self.gathered.push(Event::Wheel(notches.clamp(-1.0, 1.0)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.gathered.push(Event::Down(PointerId::Mouse(button), vec2(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.gathered.push(Event::Up(PointerId::Mouse(button), vec2(x, y)));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.gathered.push(match phase {
            TouchPhase::Started => Event::Down(PointerId::Finger(id), vec2(x, y)),
            TouchPhase::Moved => Event::FingerMoved(id, vec2(x, y)),
            TouchPhase::Ended => Event::Up(PointerId::Finger(id), vec2(x, y)),
            TouchPhase::Cancelled => Event::FingerCancelled(id),
        });
    }

    /// miniquad reports the focus by these two names.
    fn window_minimized_event(&mut self) {
        self.gathered.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.gathered.push(Event::Focus(true));
    }
}
