//! The desktop's side of the seam.

mod files;
mod mixer;
mod watch;

#[cfg(target_os = "linux")]
#[path = "alsa.rs"]
mod output;
#[cfg(not(target_os = "linux"))]
#[path = "tinyaudio.rs"]
mod output;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod gamepads {
    #[derive(Default)]
    pub struct Gamepads {}

    impl Gamepads {
        pub fn poll(&mut self) -> crate::app::input::Pad {
            crate::app::input::Pad::new([0.0; 4], 0)
        }
    }
}

pub use crate::output::interrupted;
pub use files::{SaveSlot, keep_replay, write_file};
pub use gamepads::Gamepads;
pub use mixer::Speaker;
pub use watch::Workbench;

use crate::app::game::Game;
use crate::app::input::Device;
use crate::app::ui::Ui;
use macroquad::miniquad::conf::{LinuxBackend, Platform, WaylandDecorations};
use std::time::Duration;

pub const ON_DESKTOP: bool = true;
/// Where the display does not set the pace, frames still take this long.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);

pub fn first_device() -> Device {
    Device::Keyboard
}

/// miniquad panics if it gets no display or no OpenGL, so until it has them a panic is that error.
pub fn before_window() -> Platform {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or_default().lines().next().unwrap_or_default();
        exit(Err(format!(
            "error: there is no display with OpenGL to open a window on ({cause}). To play in a browser, run web/serve."
        )));
    }));
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland_only = is_set("WAYLAND_DISPLAY") && !is_set("DISPLAY");
    Platform {
        linux_backend: if wayland_only { LinuxBackend::WaylandOnly } else { LinuxBackend::X11Only },
        // miniquad's default is libdecor, with which the window can fail to open.
        wayland_decorations: WaylandDecorations::ServerOnly,
        ..Platform::default()
    }
}

pub fn after_window() {
    drop(std::panic::take_hook());
}

/// On some systems the window's loop never returns, so the program ends here.
pub fn exit(result: Result<(), String>) {
    if let Err(message) = &result {
        complain(message);
    }
    std::process::exit(result.is_err().into());
}

pub fn complain(message: &str) {
    eprintln!("{}", crate::level::Printable(message));
}

pub fn restore_fullscreen(on: bool) {
    if on {
        set_fullscreen(true);
    }
}

pub fn set_fullscreen(on: bool) {
    macroquad::window::set_fullscreen(on);
}

pub fn end_frame(_: &mut Game, _: &Ui) {
    if macroquad::time::get_frame_time() < 2.0 * SHORTEST_FRAME.as_secs_f32() {
        std::thread::sleep(SHORTEST_FRAME);
    }
}
