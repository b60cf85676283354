//! A closed set of files. A map that is loaded from one can reach no other.

use super::zip;
use crate::level::files::{Disk, Files, check_size, has_extension, tidy};
use crate::level::limits;
use crate::level::problem::{Place, Problem};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

pub const MOST_FILES: usize = 10_000;

#[derive(Clone, Debug)]
enum Content {
    Bytes(Arc<Vec<u8>>),
    /// Read when it is needed, so that it is always as last saved.
    OnDisk,
    /// Its size, which is a fault only if a map uses it.
    TooLarge(u64),
}

impl Content {
    fn memory(&self) -> usize {
        if let Self::Bytes(bytes) = self { bytes.len() } else { 0 }
    }
}

/// As [`Files`], it has each file at its own path and no other. [`Bundle::load`] searches further.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    files: BTreeMap<PathBuf, Content>,
    memory: usize,
}

impl Bundle {
    /// Adds or replaces a file. A zip adds its contents, as if it were a folder.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) -> Result<(), Problem> {
        let path = tidy(path.as_ref());
        let content = |bytes: Result<Vec<u8>, u64>| match bytes {
            Ok(bytes) if bytes.len() <= limits::FILE_BYTES => Content::Bytes(Arc::new(bytes)),
            Ok(bytes) => Content::TooLarge(bytes.len() as u64),
            Err(size) => Content::TooLarge(size),
        };
        let added = if has_extension(&path, "zip") || zip::is_zip(&bytes) {
            zip::expand(&bytes, |name, bytes| self.add(path.join(name), content(bytes)))
        } else {
            self.add(path.clone(), content(Ok(bytes)))
        };
        added.map_err(|cause| unopened(&path, cause))
    }

    /// Adds a file on the disk, or all that are below a folder.
    pub(super) fn insert_from_disk(&mut self, path: &Path) -> Result<(), Problem> {
        let added = path.canonicalize().and_then(|real| self.walk(path, &real));
        added.map_err(|cause| unopened(path, cause))
    }

    fn walk(&mut self, path: &Path, root: &Path) -> io::Result<()> {
        if !path.is_dir() {
            return self.add(tidy(path), Content::OnDisk);
        }
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let path = entry.path();
            // A symbolic link could lead out of the folder, or round in a circle.
            let leads_outside = entry.file_type()?.is_symlink()
                && !path.canonicalize().is_ok_and(|real| real.is_file() && real.starts_with(root));
            if !leads_outside && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                self.walk(&path, root)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf, content: Content) -> io::Result<()> {
        let old = self.files.get(&path);
        let memory = self.memory - old.map_or(0, Content::memory) + content.memory();
        check_totals(self.files.len() + usize::from(old.is_none()), memory as u64)?;
        self.memory = memory;
        self.files.insert(path, content);
        Ok(())
    }

    /// Copies a file of `other` to a path of this bundle.
    pub(super) fn adopt(&mut self, other: &Self, from: &Path, to: &Path) -> Result<(), Problem> {
        let content = match &other.files[from] {
            Content::OnDisk => Disk.read(from).map(|bytes| Content::Bytes(Arc::new(bytes.into()))),
            held => Ok(held.clone()),
        };
        content.and_then(|content| self.add(to.to_owned(), content)).map_err(|cause| unopened(from, cause))
    }

    /// Whether it has a file at just this path.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        self.files.contains_key(&tidy(path.as_ref()))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub(super) fn is_on_disk(&self, path: &Path) -> bool {
        matches!(self.files.get(path), Some(Content::OnDisk))
    }
}

impl Files for Bundle {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let (path, content) = self.files.get_key_value(&tidy(path)).ok_or(io::ErrorKind::NotFound)?;
        match content {
            Content::Bytes(bytes) => Ok(bytes.as_slice().into()),
            Content::OnDisk => Disk.read(path),
            Content::TooLarge(size) => check_size(*size).map(|()| Cow::default()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.paths().filter(|path| path.parent() == Some(folder)).map(Path::to_owned).collect()
    }
}

pub(super) fn check_totals(files: usize, bytes: u64) -> io::Result<()> {
    if files > MOST_FILES || bytes > limits::TOTAL_BYTES as u64 {
        let mebibytes = limits::TOTAL_BYTES >> 20;
        return Err(io::Error::other(format!(
            "it passes the limit of {MOST_FILES} files or {mebibytes} MiB. Use only the levels' own folder"
        )));
    }
    Ok(())
}

pub(super) fn unopened(path: &Path, cause: io::Error) -> Problem {
    Problem::error(Place::file(path), format!("it cannot be opened: {cause}."))
}
