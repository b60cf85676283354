//! `hulldown new`: a Tiled project to make levels in.

use super::faults::{fail, fault, finish, print};
use crate::level::{self, Printable};
use crate::output;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write into. Files that are there already are kept
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> ExitCode {
    let shown = |path: &Path| Printable(&path.to_string_lossy()).to_string();
    let (mut written, mut kept) = (0, 0);
    for (name, bytes) in level::kit(&this_program()) {
        let path = folder.join(name);
        match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| output::create(&path, &bytes)) {
            Ok(true) => written += 1,
            Ok(false) => kept += 1,
            Err(error) => return fail(1, &fault(&path, format!("cannot write the file: {error}."))),
        }
    }
    let kept = match kept {
        0 => String::new(),
        kept => format!(", and kept {kept} that were there already"),
    };
    finish(print(format!(
        "Wrote {written} files to {}{kept}.\nOpen {} in Tiled, and press F5 to play {}.",
        shown(&folder),
        shown(&folder.join(level::PROJECT)),
        level::STARTER,
    )))
}

/// The full path, since a Tiled started from the desktop may not have the shell's `PATH`.
fn this_program() -> String {
    let path = env::current_exe().ok().and_then(|path| path.to_str().map(str::to_owned));
    path.unwrap_or_else(|| "hulldown".to_owned())
}
