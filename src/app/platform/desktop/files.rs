//! Saves and replays, in the system's folder for such things.

use crate::app::save::Storage;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub fn data_folder() -> PathBuf {
    let usual =
        || directories::ProjectDirs::from("", "", "hulldown").map(|folders| folders.data_dir().to_owned());
    env::var_os("HULLDOWN_DATA")
        .map(PathBuf::from)
        .or_else(usual)
        .unwrap_or_else(|| env::temp_dir().join("hulldown"))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| crate::output::write(path, bytes));
    written.map_err(|error| format!("{} cannot be written: {error}.", path.display()))
}

/// The first of `stem-1.extension`, `stem-2.extension` and so on that is free.
fn unused(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1u32..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths.find(|path| !path.exists()).expect("the numbers do not run out")
}

/// Returns a sentence that says where it went.
pub fn keep_replay(stem: &str, bytes: &[u8]) -> Result<String, String> {
    let path = unused(&data_folder().join("replays"), stem, "replay");
    write_file(&path, bytes).map(|()| format!("Saved as {}", path.display()))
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
        match fs::read(self.file()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => {
                read.map(Some).map_err(|error| format!("{} cannot be read: {error}.", self.file().display()))
            }
        }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), String> {
        write_file(&self.file(), bytes)
    }

    /// Where there are no locks, two writes within the same few milliseconds can still lose one.
    fn lock(&self) -> Option<fs::File> {
        fs::create_dir_all(&self.folder).ok()?;
        fs::File::create(self.folder.join("save.lock")).ok().filter(|file| file.lock().is_ok())
    }

    fn set_aside(&self) -> Result<String, String> {
        let kept = unused(&self.folder, "save-kept", "json");
        fs::rename(self.file(), &kept)
            .map_err(|error| format!("{} cannot be moved aside: {error}.", self.file().display()))?;
        Ok(kept.display().to_string())
    }
}
