//! What a desktop's window needs beyond what miniquad does for it.

use crate::app::input::Event;
use crate::app::platform::Status;
use std::time::Duration;

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "macos.rs")]
mod system;

#[cfg(all(test, any(target_os = "linux", windows)))]
#[path = "macos.rs"]
mod macos;

/// Where the display does not set the pace, frames still take this long.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
/// Seconds after a change of fullscreen in which a loss of focus is taken to be part of it.
const SWITCHING_TIME: f32 = 1.0;

pub struct Window {
    system: system::System,
    fullscreen: bool,
    /// Seconds left of [`SWITCHING_TIME`].
    switching: f32,
}

impl Window {
    pub fn new() -> Self {
        Self { system: system::System::new(), fullscreen: false, switching: 0.0 }
    }

    /// Corrects the system's events, and adds the labels of its keys.
    pub fn amend(&mut self, events: Vec<Event>, seconds: f32) -> Vec<Event> {
        let mut events = self.system.amend(events);
        for event in &mut events {
            if self.switching > 0.0 && *event == Event::Focus(false) {
                *event = Event::LetGo;
            }
        }
        self.switching -= seconds;
        events
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        (self.fullscreen, self.switching) = (on, SWITCHING_TIME);
        self.system.set_fullscreen(on);
    }

    pub fn end_frame(&mut self, _: Status) {
        if macroquad::time::get_frame_time() < 2.0 * SHORTEST_FRAME.as_secs_f32() {
            std::thread::sleep(SHORTEST_FRAME);
        }
    }
}
