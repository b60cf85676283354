//! The desktop's side of the seam.

mod drops;
mod files;
mod hosting;
mod inbox;
mod map_file;
mod mixer;
mod store;
mod watch;
mod window;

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
    use crate::app::input::{MOST_PADS, Pad};

    #[derive(Default)]
    pub struct Gamepads {}

    impl Gamepads {
        pub fn poll(&mut self) -> [Option<Pad>; MOST_PADS] {
            [None; MOST_PADS]
        }
    }
}

pub use crate::output::interrupted;
pub use crate::relay::{Socket, random_bytes};
pub use files::{SaveSlot, keep_replay, write_file};
pub use gamepads::Gamepads;
pub use hosting::host_relay;
pub use inbox::Inbox;
pub use map_file::MapFile;
#[cfg(test)]
pub use mixer::Mixer;
pub use mixer::Speaker;
pub use store::LevelStore;
pub use window::Window;

use crate::app::input::Device;
use crate::app::ui::Ui;
use macroquad::miniquad::conf::{LinuxBackend, LinuxX11Gl, Platform, WaylandDecorations};

pub const ON_DESKTOP: bool = true;
/// A variable that has X11 give its OpenGL by EGL rather than by GLX.
const USE_EGL: &str = "HULLDOWN_EGL";

pub fn has_fullscreen() -> bool {
    true
}

/// No screen of the desktop asks for one.
pub fn show(_: super::Dialog) {}

pub fn first_device() -> Device {
    Device::Keyboard
}

/// What links begin with: where the game's page is published, if the player or the build has said.
pub fn page_address() -> String {
    let built_in = option_env!("HULLDOWN_PAGE").unwrap_or("index.html");
    std::env::var("HULLDOWN_PAGE").unwrap_or(built_in.into())
}

/// The keyboard screen does all but paste.
pub fn serve_typing(ui: &mut Ui, _is_shown: bool) {
    if let Some(typing) = &mut ui.typing
        && std::mem::take(&mut typing.wants_paste)
        && let Some(text) = macroquad::miniquad::window::clipboard_get()
    {
        typing.insert(&text);
    }
}

/// The desktop has no relay until it is given one, or hosts one.
pub fn own_relay() -> Option<String> {
    None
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
        linux_x11_gl: if is_set(USE_EGL) { LinuxX11Gl::EGLOnly } else { LinuxX11Gl::GLXWithEGLFallback },
        // miniquad's default is libdecor, with which the window can fail to open.
        wayland_decorations: WaylandDecorations::ServerOnly,
        ..Platform::default()
    }
}

pub fn after_window() {
    drop(std::panic::take_hook());
}

/// miniquad asks GLX for OpenGL 2.1, and a driver may give just that where EGL would give more. It
/// opens only one window in a process, so this starts the program again. It returns if that cannot help.
pub fn try_another_driver() {
    #[cfg(target_os = "linux")]
    if let (None, Ok(program)) = (std::env::var_os(USE_EGL), std::env::current_exe()) {
        use std::os::unix::process::CommandExt;
        let _ =
            std::process::Command::new(program).args(std::env::args_os().skip(1)).env(USE_EGL, "1").exec();
    }
}

/// On some systems the window's loop never returns, so the program ends here.
pub fn exit(result: Result<(), String>) {
    if let Err(message) = &result {
        complain(message);
        #[cfg(windows)]
        crate::console::alert(message);
    }
    std::process::exit(result.is_err().into());
}

pub fn complain(message: &str) {
    eprintln!("{}", crate::level::Printable(message));
}
