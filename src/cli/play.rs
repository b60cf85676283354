//! `hulldown play`: one level in a window, reloaded whenever it is saved.

use super::faults::{fail, fault, list_problems, read_replay};
use crate::app::{self, Launch, Workbench};
use crate::output::{self, Kind, Output};
use std::path::PathBuf;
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
    list_problems(&loaded);
    let Some(level) = loaded.level.as_ref().filter(|_| loaded.is_playable()) else {
        return ExitCode::FAILURE;
    };
    if let Some(file) = &arguments.record {
        // If the folder cannot be made, the claim says so.
        let _ = file.parent().map(std::fs::create_dir_all);
        if let Err(message) = Output::claim(file, Kind::Replay, &loaded.used) {
            return fail(1, &message);
        }
        output::catch_interrupts();
    }
    let replay = arguments.replay.map(|file| {
        let replay = read_replay(&file)?;
        replay.find_level(Some(level)).map(|_| replay).map_err(|cause| fault(&file, cause))
    });
    match replay.transpose() {
        Ok(replay) => app::run(Launch { workbench, level: Some(loaded), replay, record: arguments.record }),
        Err(message) => return fail(1, &message),
    }
    ExitCode::SUCCESS
}
