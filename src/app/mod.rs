//! The game as a program: window, loop, screens, HUD, input, sound and saves.

mod battle;
mod bookmarks;
mod clock;
mod controls;
mod editor;
mod framing;
mod game;
mod ghost;
mod goal;
mod host;
mod hud;
mod input;
mod minutes;
mod mode;
mod next;
mod online;
mod party;
mod platform;
mod playlist;
mod preview;
mod save;
mod screens;
mod sound;
#[cfg(test)]
mod tests;
mod ui;
mod window;

pub use host::Launch;
#[cfg(not(target_arch = "wasm32"))]
pub use {platform::MapFile, window::gl};

pub fn run(launch: Launch) {
    window::open(window::PLAY_SIZE, async |renderer| {
        let mut host = host::Host::new(renderer, launch);
        while host.frame() {
            macroquad::window::next_frame().await;
        }
        Ok(())
    });
}

/// Opens a small window just for its GL context, does the job and ends the program.
#[cfg(not(target_arch = "wasm32"))]
pub fn with_renderer(job: impl FnOnce(&mut crate::engine::Renderer) -> Result<(), String> + 'static) {
    window::open([64, 64], async |mut renderer| job(&mut renderer));
}
