//! `hulldown generate`: a stage of the endless run, as a Tiled map.

use super::faults::{fault, finish, print};
use crate::generate::{Generated, Road, Roster, Stage};
use crate::level::{Printable, Stock};
use crate::output::{self, Kind, Output};
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// The number that names the run
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Which of its stages
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    stage: u32,
    /// Which of the two stages with that number
    #[arg(long, value_name = "1|2", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    road: u8,
    /// The map to write. The stock tilesets go into "tilesets" beside it, unless they are there
    #[arg(long, value_name = "FILE.tmx")]
    out: PathBuf,
}

pub fn run(arguments: Arguments) -> ExitCode {
    finish(write(&arguments))
}

fn write(Arguments { seed, stage, road, out }: &Arguments) -> Result<(), String> {
    let chosen = Stage { seed: *seed, number: *stage, road: Road::BOTH[usize::from(road - 1)] };
    Output::claim(out, Kind::Stage, &[])?.write(Generated::new(chosen, &Roster::default()).tmx.as_bytes())?;
    // A pipe has nothing beside it.
    if !out.symlink_metadata().is_ok_and(|out| out.is_file()) {
        return Ok(());
    }
    for (name, bytes) in Stock::below("tilesets") {
        let path = out.with_file_name(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| output::create(&path, bytes));
        written.map_err(|cause| fault(&path, format!("cannot write it: {cause}.")))?;
    }
    print(Printable(&format!("Wrote stage {stage} of run {seed} to {}.", out.display())))
}
