//! The desktop commands.

mod check;
mod edit;
mod faults;
mod generate;
mod link;
mod new;
mod pack;
mod play;
mod run;
mod serve;
mod shot;
mod sim;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  hulldown                                      Play the campaign
  hulldown edit level.tmx                       Make or change a level in the game's editor
  hulldown new my-levels                        Start a Tiled project
  hulldown play my-levels/level.tmx             Play a level while you edit it
  hulldown check my-levels                      List what is wrong with a folder's levels
  hulldown sim level.tmx --bot --runs 20        Ask whether a level can be won
  hulldown shot level.tmx --out level.png       Draw a whole map
  hulldown pack my-levels --out my-levels.zip   Make one file to send to a friend
  hulldown link level.tmx --page URL            Put a whole level in a link
  hulldown serve --site web/dist                Serve the page and its rooms

Exit status: 0 for success, 1 when a file is at fault, 2 for a wrong call.";

/// A top-down tank game of tall cover and silhouettes. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "hulldown", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level, and reload it whenever it is saved
    Play(play::Arguments),
    /// Open the editor, on a map that Tiled may have open too
    Edit(edit::Arguments),
    /// Draw a whole map to a PNG file
    Shot(shot::Arguments),
    /// Write a Tiled project with the tilesets, the templates and a first level
    New(new::Arguments),
    /// Report every problem of some levels
    Check(check::Arguments),
    /// Run a level's rules without a display
    Sim(sim::Arguments),
    /// Check a folder of levels, and zip its maps with the files that they use
    Pack(pack::Arguments),
    /// Print a link that holds a whole level
    Link(link::Arguments),
    /// Play the endless run that a number names
    Run(run::Arguments),
    /// Write a stage of the endless run as a Tiled map
    Generate(generate::Arguments),
    /// Run a relay for online play, and serve the page
    Serve(serve::Arguments),
}

pub fn main() -> ExitCode {
    #[cfg(windows)]
    crate::console::attach();
    crate::output::survive_size_limits();
    match Arguments::parse().command {
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Edit(arguments)) => edit::run(arguments),
        Some(Command::Shot(arguments)) => shot::run(arguments),
        Some(Command::Pack(arguments)) => pack::run(arguments),
        Some(Command::Link(arguments)) => link::run(arguments),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Generate(arguments)) => generate::run(arguments),
        Some(Command::Serve(arguments)) => serve::run(arguments),
        None => {
            crate::app::run(crate::app::Launch::default());
            ExitCode::SUCCESS
        }
    }
}
