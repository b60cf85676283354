//! Where a level's files come from.

use super::limits;
use super::read::Reading;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub trait Files {
    /// A file that isn't there is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>>;

    /// The files directly in a folder, in any order. It serves to find a map's Tiled project.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe would wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        check_size(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let most = limits::FILE_BYTES as u64 + 1;
        fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder));
        let entries = entries.into_iter().flatten().flatten();
        entries.map(|e| folder.join(e.file_name())).collect()
    }
}

pub(crate) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        let mebibytes = limits::FILE_BYTES >> 20;
        let message = format!("it is larger than the limit of {mebibytes} MiB for a file");
        return Err(io::Error::other(message));
    }
    Ok(())
}

/// Resolves `.` and `..` by name alone, as Tiled does.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            Component::ParentDir if tidied.has_root() => {}
            other => tidied.push(other),
        }
    }
    tidied
}

/// The path that `reference` means when it is written in `file`.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    tidy(&folder.join(reference.replace('\\', "/")))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    let found = path.extension().unwrap_or_default();
    found.eq_ignore_ascii_case(extension)
}

/// Reads the files of one level, within the limits, and remembers which were asked for.
pub(super) struct Sources<'a> {
    pub files: &'a dyn Files,
    pub reading: Reading,
    used: BTreeSet<PathBuf>,
    bytes: usize,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a dyn Files, reading: Reading) -> Self {
        Self { files, reading, used: BTreeSet::new(), bytes: 0 }
    }

    /// The error is a message that calls the file by its `role`, such as "tileset".
    pub fn read(&mut self, path: &Path, role: &str) -> Result<Cow<'a, [u8]>, String> {
        self.used.insert(path.to_owned());
        let name = path.display();
        self.read_within_limits(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                format!("the {role} {name} is missing. Put the file there, or correct the path.")
            }
            _ => format!("the {role} {name} cannot be read: {error}."),
        })
    }

    fn read_within_limits(&mut self, path: &Path) -> io::Result<Cow<'a, [u8]>> {
        if self.bytes > limits::TOTAL_BYTES {
            let mebibytes = limits::TOTAL_BYTES >> 20;
            let message = format!("the level's files pass the limit of {mebibytes} MiB in all");
            return Err(io::Error::other(message));
        }
        let bytes = self.files.read(path)?;
        check_size(bytes.len() as u64)?;
        self.bytes += bytes.len();
        Ok(bytes)
    }

    pub fn into_used(self) -> Vec<PathBuf> {
        self.used.into_iter().collect()
    }
}
