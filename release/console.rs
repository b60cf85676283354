//! `hulldown.com`, which Windows runs for `hulldown` before it looks for `hulldown.exe`.
//!
//! The game is not a console program, so that a double click opens no terminal. But a terminal waits
//! only for a console program, and learns only its exit status. This is one, and it waits for the game.

use std::env;
use std::process::{Command, exit};

fn main() {
    let game = env::current_exe().map(|launcher| launcher.with_extension("exe"));
    match game.and_then(|game| Command::new(game).args(env::args_os().skip(1)).status()) {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(cause) => {
            eprintln!("hulldown.exe cannot be run: {cause}. Keep it beside hulldown.com.");
            exit(1)
        }
    }
}
