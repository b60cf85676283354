//! The desktop commands.

mod check;
mod new;
mod play;
mod shot;
mod sim;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A top-down tank game of tall cover and silhouettes.
#[derive(Parser)]
#[command(name = "hulldown", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level, and reload it whenever it is saved
    Play(play::Arguments),
    /// Draw a whole map to a PNG file
    Shot(shot::Arguments),
    /// Write a Tiled project with the tilesets, the templates and a first level
    New(new::Arguments),
    /// Report every problem of some levels
    Check(check::Arguments),
    /// Run a level's rules without a display
    Sim(sim::Arguments),
}

pub fn main() -> ExitCode {
    match Arguments::parse().command {
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Shot(arguments)) => shot::run(arguments),
        None => {
            crate::app::run(crate::app::Launch::default());
            ExitCode::SUCCESS
        }
    }
}
