//! The desktop commands.

mod check;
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
    /// Report every problem of some levels
    Check(check::Arguments),
    /// Run a level's rules without a display
    Sim(sim::Arguments),
}

pub fn main() -> ExitCode {
    match Arguments::parse().command {
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments),
        None => ExitCode::SUCCESS,
    }
}
