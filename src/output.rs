//! The one way that the desktop game writes a file: whole or not at all.

use crate::generate::Generated;
use crate::level::limits;
use crate::share::is_untouched_pack;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::NamedTempFile;

/// Writes beside the file and renames, so that a failure or a crash leaves the old one whole.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe holds nothing to lose, and must not be renamed over.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    // Through a symbolic link, which stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft(&path, bytes)?;
    if let Some(permissions) = old.map(|old| old.permissions()) {
        if permissions.readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // Some file systems have no modes.
        let _ = draft.as_file().set_permissions(permissions);
    }
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Like [`write`], but keeps a file that is there already. Returns whether it wrote one.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match draft(path, bytes)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        kept => kept.map(|_| true).map_err(|failure| failure.error),
    }
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    // tempfile's own way of making it would leave the file private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    unless_unsupported(draft.as_file().sync_all())?;
    Ok(draft)
}

/// Some file systems, such as network shares on macOS, cannot be told to flush. They still write.
fn unless_unsupported(flushed: io::Result<()>) -> io::Result<()> {
    let Err(error) = &flushed else { return flushed };
    let is_unsupported = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(unix) && matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY));
    if is_unsupported { Ok(()) } else { flushed }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Replay,
    Picture,
    Zip,
    Stage,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Picture => "a PNG picture",
            Self::Zip => "a zip as the game wrote it",
            Self::Stage => "an unedited stage",
        }
    }

    /// Whether a file is of this kind, and so may be replaced by another.
    fn describes(self, file: &[u8]) -> bool {
        match self {
            Self::Replay => file.starts_with(b"HULLDOWN"),
            Self::Picture => file.starts_with(b"\x89PNG"),
            Self::Zip => is_untouched_pack(file),
            Self::Stage => str::from_utf8(file).is_ok_and(Generated::is_unedited),
        }
    }
}

/// A file that the user has named for a command to write.
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Refuses, before any work is done, to replace one of the `inputs` or a file of another kind.
    pub fn claim(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self, String> {
        let output = Self { path: path.to_owned() };
        check(path, kind, inputs).map_err(|cause| output.fault(cause))?;
        Ok(output)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        write(&self.path, bytes).map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: io::Error) -> String {
        let message = format!("{}: error: cannot write it: {cause}.", self.path.display());
        crate::level::Printable(&message).to_string()
    }
}

fn check(path: &Path, kind: Kind, inputs: &[PathBuf]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // The file need not be there, but its folder must.
        Err(error) if error.kind() == ErrorKind::NotFound => return draft(path, b"").map(drop),
        old => old?,
    };
    if !old.is_file() {
        return if old.is_dir() { Err(io::Error::other("it is a folder. Name a file")) } else { Ok(()) };
    }
    let real = fs::canonicalize(path)?;
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Err(io::Error::other("this command reads that file. Name another"));
    }
    let (noun, mut bytes) = (kind.noun(), Vec::new());
    File::open(path)?.take(limits::TOTAL_BYTES as u64).read_to_end(&mut bytes)?;
    if !bytes.is_empty() && !kind.describes(&bytes) {
        return Err(io::Error::other(format!("it is there already, and is not {noun}. Name another file")));
    }
    Ok(())
}

/// Makes a write past `ulimit -f` an error to report. By default it kills the program.
pub fn survive_size_limits() {
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only sets [`interrupted`], so that what is unwritten can be written.
pub fn catch_interrupts() {
    extern "C" fn note(signal: libc::c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
        // SAFETY: `signal` may be called in a handler.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler takes no lock and allocates nothing.
        unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) };
    }
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_that_cannot_flush_is_no_fault_but_a_full_one_is() {
        let passes = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert_eq!([libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].map(passes), [true; 3]);
        assert_eq!([libc::ENOSPC, libc::EIO, libc::EDQUOT].map(passes), [false; 3]);
    }
}
