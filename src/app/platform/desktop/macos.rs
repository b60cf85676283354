//! On macOS keys arrive by their places already. Their labels are learnt as they are typed.

use crate::app::input::Event;

#[cfg(not(any(target_os = "linux", windows)))]
pub struct System;

#[cfg(not(any(target_os = "linux", windows)))]
impl System {
    pub fn new() -> Self {
        Self
    }

    pub fn amend(&mut self, events: Vec<Event>) -> Vec<Event> {
        amended(events, Self::has_focus)
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        macroquad::window::set_fullscreen(on);
    }

    /// Asks AppKit for `NSApplication.sharedApplication.keyWindow`.
    fn has_focus() -> bool {
        use std::ffi::{c_char, c_void};
        type Id = *mut c_void;
        #[link(name = "objc")]
        unsafe extern "C" {
            fn objc_getClass(name: *const c_char) -> Id;
            fn sel_registerName(name: *const c_char) -> Id;
            fn objc_msgSend(receiver: Id, selector: Id) -> Id;
        }
        // SAFETY: this is the main thread, and both methods take no argument and return an object or nil.
        unsafe {
            let class = objc_getClass(c"NSApplication".as_ptr());
            let application = objc_msgSend(class, sel_registerName(c"sharedApplication".as_ptr()));
            !objc_msgSend(application, sel_registerName(c"keyWindow".as_ptr())).is_null()
        }
    }
}

fn amended(mut events: Vec<Event>, has_focus: impl Fn() -> bool) -> Vec<Event> {
    // miniquad sends the key first, then its character.
    let label = |pair: &[Event]| match *pair {
        [Event::KeyDown { key, shortcut: false, .. }, Event::Typed(glyph)] if glyph.is_alphabetic() => {
            Some(Event::KeyLabel(key, glyph))
        }
        _ => None,
    };
    let labels: Vec<_> = events.windows(2).filter_map(label).collect();
    events.extend(labels);
    // It also reports a window that was only moved as having lost the focus, and never gives it back.
    for event in &mut events {
        if *event == Event::Focus(false) && has_focus() {
            *event = Event::LetGo;
        }
    }
    events
}

/// The events are those of `key_down`, `window_did_move` and `window_did_resign_key` in miniquad's `macos.rs`.
#[cfg(test)]
mod tests {
    use super::*;
    use macroquad::input::KeyCode;

    #[test]
    fn each_key_gets_the_label_that_it_typed() {
        let press =
            |key, glyph| [Event::KeyDown { key, repeat: false, shortcut: false }, Event::Typed(glyph)];
        let events = amended([press(KeyCode::W, 'z'), press(KeyCode::A, 'q')].concat(), || true);
        assert_eq!(events[4..], [Event::KeyLabel(KeyCode::W, 'z'), Event::KeyLabel(KeyCode::A, 'q')]);
    }

    #[test]
    fn moving_the_window_does_not_lose_the_focus_but_leaving_it_does() {
        assert_eq!(amended(vec![Event::Focus(false)], || true), [Event::LetGo]);
        assert_eq!(amended(vec![Event::Focus(false)], || false), [Event::Focus(false)]);
    }
}
