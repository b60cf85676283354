//! Files held in memory: what a designer drops on the page, or what the page has fetched.

use super::files::{Files, check_size, has_extension, tidy};
use super::problem::{Place, Problem};
use super::{limits, read, stock, zip};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// A file is looked for at its own path, then by its name in any folder, since dropped files lose
/// their folders, and last among the stock tilesets and templates.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    files: BTreeMap<PathBuf, Vec<u8>>,
    bytes: usize,
}

impl Bundle {
    /// Adds or replaces a file. A `.zip` adds its contents instead, beside where it would be.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) -> Result<(), Problem> {
        let path = tidy(path.as_ref());
        let added = check_size(bytes.len() as u64).and_then(|()| {
            if !has_extension(&path, "zip") {
                return self.add(path.clone(), bytes);
            }
            zip::expand(&bytes, |name, bytes| self.add(tidy(&path.with_file_name(name)), bytes))
        });
        added.map_err(|error| {
            let message = format!("the file cannot be opened: {error}.");
            Problem::error(Place::file(&path), message)
        })
    }

    fn add(&mut self, path: PathBuf, bytes: Vec<u8>) -> io::Result<()> {
        let replaced = self.files.get(&path).map_or(0, Vec::len);
        let total = self.bytes - replaced + bytes.len();
        if total > limits::TOTAL_BYTES {
            let mebibytes = limits::TOTAL_BYTES >> 20;
            let message = format!("the files pass the limit of {mebibytes} MiB in all");
            return Err(io::Error::other(message));
        }
        self.bytes = total;
        self.files.insert(path, bytes);
        Ok(())
    }

    /// Whether a file was inserted at just this path.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        self.files.contains_key(&tidy(path.as_ref()))
    }

    /// The maps among the files: those in the fewest folders first, then by name.
    pub fn maps(&self) -> Vec<PathBuf> {
        let is_map = |path: &Path, bytes: &[u8]| {
            has_extension(path, "tmx")
                || has_extension(path, "tmj")
                || (has_extension(path, "json") || has_extension(path, "xml")) && read::is_map(bytes)
        };
        // macOS adds a "._name" beside each file that it zips.
        let is_hidden = |path: &Path| lowercase_names(path).next().is_some_and(|n| n.starts_with("._"));
        let mut maps: Vec<_> = (self.files.iter())
            .filter(|(path, bytes)| !is_hidden(path) && is_map(path, bytes))
            .map(|(path, _)| path.clone())
            .collect();
        maps.sort_by_key(|path| path.components().count());
        maps
    }

    /// The file whose path ends most like `wanted`, if any has its name.
    fn by_name(&self, wanted: &Path) -> io::Result<Option<&[u8]>> {
        let likeness = |path: &Path| shared_ending(path, wanted);
        let best = self.files.keys().map(|path| likeness(path)).max();
        let best = best.filter(|&names| names > 0);
        let mut found = (self.files.iter()).filter(|(path, _)| Some(likeness(path)) == best);
        let Some((first, bytes)) = found.next() else {
            return Ok(None);
        };
        match found.find(|(_, other)| *other != bytes) {
            None => Ok(Some(bytes)),
            Some((second, _)) => Err(io::Error::other(format!(
                "it could be {} or {}. Keep the files in the folders that the map knows",
                first.display(),
                second.display()
            ))),
        }
    }
}

impl Files for Bundle {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let found = match self.files.get(&tidy(path)) {
            Some(bytes) => Some(bytes.as_slice()),
            None => self.by_name(path)?.or_else(|| from_kit(path)),
        };
        Ok(found.ok_or(io::ErrorKind::NotFound)?.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = |path: &&PathBuf| path.parent() == Some(folder);
        self.files.keys().filter(inside).cloned().collect()
    }
}

/// The folder has to match too: a designer's own `ground.png` must be missed, not replaced.
fn from_kit(wanted: &Path) -> Option<&'static [u8]> {
    let (_, bytes) = stock::parts().find(|(path, _)| wanted.ends_with(path))?;
    Some(bytes)
}

/// From the file's name outwards. Windows and macOS ignore case, so their maps may too.
fn lowercase_names(path: &Path) -> impl Iterator<Item = String> {
    let names = path.iter().rev();
    names.map(|name| name.to_string_lossy().to_lowercase())
}

fn shared_ending(a: &Path, b: &Path) -> usize {
    let pairs = lowercase_names(a).zip(lowercase_names(b));
    pairs.take_while(|(a, b)| a == b).count()
}
