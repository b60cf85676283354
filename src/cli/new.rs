//! `hulldown new`: a Tiled project to make levels in.

use super::faults::{fail, fault, finish, print};
use crate::document;
use crate::level::{self, Printable};
use crate::output;
use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;
use std::{env, fs};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write into. Files that are there already are kept, and an older project gains what it lacks
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> ExitCode {
    let shown = |path: &Path| Printable(&path.to_string_lossy()).to_string();
    let (mut written, mut kept, mut notes) = (0, 0, String::new());
    let mut status = None;
    // The standard library seeds its hashers from the system's random numbers.
    let identity = level::new_identity(RandomState::new().hash_one(SystemTime::now()));
    let mut files = document::kit(&this_program());
    files.push((level::IDENTITY_FILE.as_ref(), identity.into()));
    for (name, bytes) in files {
        let path = folder.join(name);
        match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| output::create(&path, &bytes)) {
            Ok(true) => written += 1,
            Ok(false) => {
                kept += 1;
                match upgrade(&path, name, &bytes) {
                    Ok(true) => {
                        notes += &format!("Added the new classes and properties to {}.\n", shown(&path))
                    }
                    Ok(false) => {}
                    Err(error) => {
                        let cause = format!(
                            "it is left as it was, without the new classes: {error}. Mend or delete it, and run this again."
                        );
                        status = Some(fail(1, &fault(&path, cause)));
                    }
                }
            }
            Err(error) => return fail(1, &fault(&path, format!("cannot write the file: {error}."))),
        }
    }
    let kept = match kept {
        0 => String::new(),
        kept => format!(", and kept {kept} that were there already"),
    };
    let printed = finish(print(format!(
        "Wrote {written} files to {}{kept}.\n{notes}Open {} in Tiled, and press F5 to play {}.",
        shown(&folder),
        shown(&folder.join(document::PROJECT)),
        level::STARTER,
    )));
    status.unwrap_or(printed)
}

/// Returns whether there was anything to add.
fn upgrade(path: &Path, name: &Path, kits: &[u8]) -> Result<bool, Box<dyn Error>> {
    let text = document::upgraded(name, || fs::read_to_string(path), kits)?;
    Ok(text.map(|text| output::write(path, text.as_bytes())).transpose()?.is_some())
}

/// The full path, since a Tiled started from the desktop may not have the shell's `PATH`.
fn this_program() -> String {
    let path = env::current_exe().ok().and_then(|path| path.to_str().map(str::to_owned));
    path.unwrap_or_else(|| "hulldown".to_owned())
}
