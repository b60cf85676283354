//! The save, replays and exports, in the system's folders for such things.

use crate::app::save::{Backup, Storage};
use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

const DATA_VARIABLE: &str = "HULLDOWN_DATA";

pub fn data_folder() -> PathBuf {
    let usual =
        || directories::ProjectDirs::from("", "", "hulldown").map(|folders| folders.data_dir().to_owned());
    env::var_os(DATA_VARIABLE)
        .map(PathBuf::from)
        .or_else(usual)
        .unwrap_or_else(|| env::temp_dir().join("hulldown"))
}

/// Where Export writes and Import looks: with the downloads, as in a browser, unless the user has
/// named a data folder.
pub fn backup_folder() -> PathBuf {
    let downloads = directories::UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
    match downloads {
        Some(downloads) if env::var_os(DATA_VARIABLE).is_none() => downloads,
        _ => data_folder().join("exports"),
    }
}

pub fn is_backup(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Backup::EXTENSION))
}

/// The latest first.
pub fn backups_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = files.filter(|path| is_backup(path)).collect();
    files.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    files
}

/// `None` if there is no such file.
pub fn read_file(path: &Path) -> Result<Option<Vec<u8>>, String> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| format!("{} cannot be read: {error}.", path.display())),
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| crate::output::write(path, bytes));
    written.map_err(|error| format!("{} cannot be written: {error}.", path.display()))
}

/// Writes `stem-1.extension`, or the first higher number that is free. A file there that already
/// has these bytes does as well.
fn write_numbered(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, String> {
    let has_them = |path: &Path| {
        path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|old| old == bytes)
    };
    let mut paths = (1u32..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    let path = paths.find(|path| !path.exists() || has_them(path)).expect("the numbers do not run out");
    if !path.exists() {
        write_file(&path, bytes)?;
    }
    Ok(path)
}

/// Returns a sentence that says where it went.
pub fn keep_replay(stem: &str, bytes: &[u8]) -> Result<String, String> {
    let path = write_numbered(&data_folder().join("replays"), stem, "replay", bytes)?;
    Ok(format!("Saved as {}", path.display()))
}

/// Returns a sentence that says where it went.
pub fn keep_download(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
    Ok(format!("Saved as {}", write_numbered(folder, stem, extension, bytes)?.display()))
}

pub struct SaveSlot {
    folder: PathBuf,
}

impl SaveSlot {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    fn file(&self) -> PathBuf {
        self.folder.join("save.json")
    }
}

impl Default for SaveSlot {
    fn default() -> Self {
        Self::in_folder(data_folder())
    }
}

impl Storage for SaveSlot {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        read_file(&self.file())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), String> {
        write_file(&self.file(), bytes)
    }

    /// Where there are no locks, two writes within the same few milliseconds can still lose one.
    fn lock(&self) -> Option<fs::File> {
        fs::create_dir_all(&self.folder).ok()?;
        fs::File::create(self.folder.join("save.lock")).ok().filter(|file| file.lock().is_ok())
    }

    fn keep_aside(&self, bytes: &[u8]) -> Result<String, String> {
        write_numbered(&self.folder, "save-kept", "json", bytes).map(|path| path.display().to_string())
    }
}
