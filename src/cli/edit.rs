//! `hulldown edit`: the editor, on a map that Tiled may have open too.

use super::faults::{fault, finish};
use crate::app::{self, Launch, MapFile};
use crate::document::{Draft, LANDSCAPES};
use crate::share::Pack;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map, which starts blank if it is not there. With a link or no name, the level is kept under Your levels
    level: Option<PathBuf>,
}

pub fn run(Arguments { level }: Arguments) -> ExitCode {
    let edit = level.map_or_else(|| Ok((Draft::blank(&LANDSCAPES[0]), None)), |level| open(&level));
    finish(edit.map(|edit| {
        crate::output::catch_interrupts();
        app::run(Launch { edit: Some(edit), ..Launch::default() })
    }))
}

fn open(path: &Path) -> Result<(Draft, Option<MapFile>), String> {
    if path.is_dir() {
        return Err(fault(path, "it is a folder. Name a map in it, or a new one."));
    }
    let pack = Pack::open(path).map_err(|problem| problem.to_string())?;
    let opened = if pack.is_lone_map() {
        MapFile::open(path).map(|(file, draft)| (draft, Some(file)))
    } else if pack.maps.len() > 1 {
        return Err(fault(path, "it is a pack. Unzip it, and name one of its maps."));
    } else {
        let loaded = pack.load(0);
        let level = loaded.is_playable().then_some(loaded.level).flatten();
        Draft::remix(&level.ok_or_else(|| fault(path, "it cannot be played"))?).map(|draft| (draft, None))
    };
    opened.map_err(|problem| problem.to_string())
}
