//! The desktop commands.

use clap::Parser;
use std::process::ExitCode;

/// A top-down tank game of tall cover and silhouettes.
#[derive(Parser)]
#[command(name = "hulldown", version)]
struct Arguments {}

pub fn main() -> ExitCode {
    Arguments::parse();
    ExitCode::SUCCESS
}
