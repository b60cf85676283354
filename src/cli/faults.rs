//! How the commands report a file that is at fault, and the reading that they share.

use crate::level::{Disk, Files, Loaded, Printable};
use crate::replay::Replay;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub const NEEDS_LEVEL: &str =
    "the replay cannot hold this level, whose files may be too large. Send the level with it.";

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

pub fn fault(file: &Path, cause: impl Display) -> String {
    Printable(&format!("{}: error: {cause}", file.display())).to_string()
}

/// The exit status tells the result even if nobody is reading.
pub fn fail(status: u8, message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(status)
}

/// Writes a line to standard output. It is no error if the reader closes the pipe, as `head` does.
pub fn print(text: impl Display) -> Result<(), String> {
    match writeln!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(fault(Path::new("standard output"), format!("cannot write it: {cause}.")))
        }
        _ => Ok(()),
    }
}

/// One line of JSON. serde_json leaves raw some characters that steer a terminal, so they are escaped here.
pub fn json_line(value: &serde_json::Value) -> String {
    let escaped =
        |c: char| if Printable::is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(escaped).collect()
}

/// The exit status of a command that is done, or has found a file at fault.
pub fn finish(result: Result<(), String>) -> ExitCode {
    result.map_or_else(|message| fail(1, &message), |()| ExitCode::SUCCESS)
}

pub fn list_problems(loaded: &Loaded) {
    for problem in &loaded.problems {
        let _ = writeln!(io::stderr(), "{problem}");
    }
}

pub fn read_replay(file: &Path) -> Result<Replay, String> {
    let bytes = Disk.read(file).map_err(|cause| fault(file, format!("cannot read it: {cause}")))?;
    Replay::from_bytes(&bytes).map_err(|cause| fault(file, cause))
}
