//! On macOS keys arrive by their places already. Their labels are learnt as they are typed.

use crate::app::input::Event;

pub struct System;

impl System {
    pub fn new() -> Self {
        Self
    }

    pub fn amend(&mut self, mut events: Vec<Event>) -> Vec<Event> {
        let label = |pair: &[Event]| match *pair {
            [Event::Typed(glyph), Event::KeyDown { key, shortcut: false, .. }] if glyph.is_alphabetic() => {
                Some(Event::KeyLabel(key, glyph))
            }
            _ => None,
        };
        let labels: Vec<_> = events.windows(2).filter_map(label).collect();
        events.extend(labels);
        events
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        macroquad::window::set_fullscreen(on);
    }
}
