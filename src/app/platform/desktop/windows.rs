//! On Windows, miniquad leaves the IME on, loses a mouse that leaves the window, and forgets the
//! window's size in fullscreen.

use crate::app::input::{Event, GLYPH_KEYS, PointerId};
use macroquad::miniquad::window;
use std::ffi::c_void;

const SCAN_CODE_TO_KEY: u32 = 1;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetActiveWindow() -> *mut c_void;
    safe fn SetCapture(window: *mut c_void) -> *mut c_void;
    safe fn ReleaseCapture() -> i32;
    safe fn MapVirtualKeyW(code: u32, mapping: u32) -> u32;
    fn ToUnicode(
        key: u32,
        scan_code: u32,
        held: *const [u8; 256],
        text: *mut u16,
        room: i32,
        flags: u32,
    ) -> i32;
}

pub struct System {
    /// The size and position from before fullscreen.
    windowed: Option<((f32, f32), (u32, u32))>,
    buttons_down: Vec<PointerId>,
    labelled: bool,
}

fn label(scan_code: u32) -> Option<char> {
    const LEAVE_DEAD_KEYS_ALONE: u32 = 4;
    let (key, mut text) = (MapVirtualKeyW(scan_code, SCAN_CODE_TO_KEY), [0; 4]);
    // SAFETY: it reads the 256 states, and writes at most the four units that it is told of.
    let length = unsafe { ToUnicode(key, scan_code, &[0; 256], text.as_mut_ptr(), 4, LEAVE_DEAD_KEYS_ALONE) };
    if length == 0 { None } else { char::from_u32(text[0].into()) }
}

impl System {
    pub fn new() -> Self {
        window::set_ime_enabled(false);
        Self { windowed: None, buttons_down: Vec::new(), labelled: false }
    }

    pub fn amend(&mut self, mut events: Vec<Event>) -> Vec<Event> {
        let was_dragging = !self.buttons_down.is_empty();
        for event in &events {
            match event {
                Event::Down(button @ PointerId::Mouse(_), _) => self.buttons_down.push(*button),
                Event::Up(button, _) => self.buttons_down.retain(|down| down != button),
                Event::Focus(_) => (self.buttons_down, self.labelled) = (Vec::new(), false),
                _ => {}
            }
        }
        match (was_dragging, !self.buttons_down.is_empty()) {
            (false, true) => _ = SetCapture(GetActiveWindow()),
            (true, false) => _ = ReleaseCapture(),
            _ => {}
        }
        if !std::mem::replace(&mut self.labelled, true) {
            events.extend(
                GLYPH_KEYS
                    .iter()
                    .filter_map(|(key, code, _)| Some(Event::KeyLabel(*key, label((*code).into())?))),
            );
        }
        events
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        let windowed = on.then(|| (window::screen_size(), window::get_window_position()));
        window::set_fullscreen(on);
        if let Some(((width, height), (x, y))) = std::mem::replace(&mut self.windowed, windowed) {
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(x, y);
        }
    }
}
