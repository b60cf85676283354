//! `hulldown play`: one level in a window, reloaded whenever it is saved.

use crate::app::{self, Launch, Workbench};
use crate::level::Printable;
use crate::sim::Replay;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map
    level: PathBuf,
    /// Watch this recording
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    replay: Option<PathBuf>,
    /// Write the latest attempt to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> ExitCode {
    let (workbench, loaded) = Workbench::watching(arguments.level);
    loaded.problems.iter().for_each(|problem| eprintln!("{problem}"));
    let Some(level) = loaded.level.as_ref().filter(|_| loaded.is_playable()) else {
        return ExitCode::FAILURE;
    };
    let read = |file: &Path| -> Result<Replay, Box<dyn std::error::Error>> {
        let replay = Replay::from_bytes(&std::fs::read(file)?)?;
        replay.clone().play(level)?;
        Ok(replay)
    };
    let replay = arguments
        .replay
        .map(|file| read(&file).map_err(|error| format!("{}: error: {error}", file.display())));
    match replay.transpose() {
        Ok(replay) => app::run(Launch { workbench, level: Some(loaded), replay, record: arguments.record }),
        Err(message) => {
            eprintln!("{}", Printable(&message));
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
