//! `hulldown pack`: a folder of levels as one file.

use super::faults::{fault, finish, list_problems, print};
use crate::level::{IDENTITY_FILE, Printable};
use crate::output::{Kind, Output};
use crate::share::Pack;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of maps, which play in the order of their names
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What players see it called, if not by the folder's name
    #[arg(long)]
    name: Option<String>,
}

pub fn run(arguments: Arguments) -> ExitCode {
    finish(write(&arguments).and_then(print))
}

fn write(Arguments { folder, out, name }: &Arguments) -> Result<String, String> {
    if !folder.is_dir() {
        return Err(fault(folder, "there is no such folder. Name the folder that holds the maps."));
    }
    // No map uses a zip, so no input is of this kind.
    let output = Output::claim(out, Kind::Zip, &[])?;
    let mut pack = Pack::open(folder).map_err(|problem| problem.to_string())?;
    if let Some(name) = name {
        pack.rename(name);
    }
    let mut unplayable = 0;
    let zip = pack.to_zip(|loaded| {
        list_problems(loaded);
        unplayable += usize::from(!loaded.is_playable());
    });
    if unplayable > 0 {
        let all = pack.maps.len();
        return Err(fault(
            folder,
            format!("it has maps that cannot be played ({unplayable} of {all}), so no pack was written."),
        ));
    }
    let zip = zip.map_err(|why| fault(folder, why))?;
    output.write(&zip)?;
    let (shown, kilobytes) = (out.to_string_lossy(), zip.len().div_ceil(1000));
    let mut report =
        format!("Wrote \"{}\" to {} ({kilobytes} KB):", Printable(&pack.card.name), Printable(&shown));
    for (mission, number) in pack.card.missions.iter().zip(1..) {
        report += &format!("\n{number:>3}. {} ({})", Printable(&mission.title), Printable(&mission.file));
    }
    if pack.card.project.is_none() {
        report += &format!(
            "\nThe folder has no {IDENTITY_FILE} that can be read, so players will be asked whether a later \
             pack is an update of this one. \"hulldown new {}\" adds that file.",
            Printable(&folder.to_string_lossy())
        );
    }
    Ok(report)
}
