//! The game as a program: window, loop, screens, HUD, input, sound and saves.

mod battle;
mod clock;
mod game;
mod hud;
mod input;
mod platform;
mod save;
mod screens;
mod sound;
mod ui;
mod window;

pub use platform::Workbench;
#[cfg(not(target_arch = "wasm32"))]
pub use window::gl;

use crate::level::Loaded;
use crate::sim::Replay;
use std::path::PathBuf;

/// What the game opens with. The default is the title screen.
#[derive(Default)]
pub struct Launch {
    /// Where a designer's levels come from.
    pub workbench: Workbench,
    pub level: Option<Loaded>,
    pub replay: Option<Replay>,
    /// Where to write the latest attempt.
    pub record: Option<PathBuf>,
}

pub fn run(launch: Launch) {
    window::open(window::PLAY_SIZE, async |renderer| {
        let mut game = game::Game::new(renderer, launch);
        let mut ui = ui::Ui::new(game.sheets.clone());
        while game.frame(&mut ui) {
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
