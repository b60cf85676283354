//! The one way to find a map's files in a bundle. A file is looked for:
//!
//! 1. at its path, whatever the letter case and the way that accents are encoded;
//! 2. by its name, among the files that no other path leads to, since dropped files lose their folders;
//! 3. in the stock kit, which lends its tilesets and templates, and its images only to those.

use super::bundle::Bundle;
use super::zip::downwards;
use crate::level::files::{Files, has_extension};
use crate::level::{Loaded, Source, load, stock};
use crate::order::Gather;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

impl Bundle {
    pub fn load(&self, map: impl AsRef<Path>) -> Loaded {
        let mut search = Search::new(self, None, &[]);
        Source::attach(search.load(map.as_ref()), map.as_ref(), &search)
    }
}

pub struct Search<'a> {
    bundle: &'a Bundle,
    /// The folder of a pack, to tell a file that is outside it from one that is missing.
    root: Option<&'a Path>,
    /// The pack's maps, which may have a better claim to a file.
    maps: &'a [PathBuf],
    by_folded_path: BTreeMap<String, &'a Path>,
    /// What was found by name, or why the name is ambiguous.
    placed: BTreeMap<PathBuf, Result<&'a Path, String>>,
    /// What the kit has lent, by the path that was asked for.
    lent: RefCell<BTreeMap<PathBuf, &'static [u8]>>,
}

impl<'a> Search<'a> {
    pub fn new(bundle: &'a Bundle, root: Option<&'a Path>, maps: &'a [PathBuf]) -> Self {
        let by_folded_path = bundle.paths().map(|path| (folded(path), path)).gather();
        Self { bundle, root, maps, by_folded_path, placed: BTreeMap::new(), lent: RefCell::default() }
    }

    /// A file that is found by name can name more, so this loads again until nothing new is found.
    pub fn load(&mut self, map: &Path) -> Loaded {
        loop {
            self.lent.get_mut().clear();
            let loaded = load(map, self);
            if !self.place_by_name(map, &loaded.used) {
                return loaded;
            }
        }
    }

    /// The file of the bundle that stands for this path.
    pub fn held(&self, wanted: &'a Path) -> Option<&'a Path> {
        if self.bundle.contains(wanted) { Some(wanted) } else { self.held_elsewhere(wanted) }
    }

    fn held_elsewhere(&self, wanted: &Path) -> Option<&'a Path> {
        let placed = || self.placed.get(wanted)?.as_ref().ok();
        self.by_folded_path.get(&folded(wanted)).or_else(placed).copied()
    }

    pub fn is_lent(&self, wanted: &Path) -> bool {
        self.lent.borrow().contains_key(wanted)
    }

    /// Returns whether it placed anything. The designer's own paths choose before the kit's.
    fn place_by_name(&mut self, map: &Path, used: &[PathBuf]) -> bool {
        let is_open = |path: &&PathBuf| self.held(path).is_none() && !self.placed.contains_key(*path);
        let (lent, missing): (Vec<_>, Vec<_>) =
            used.iter().filter(is_open).partition(|path| self.is_lent(path));
        let taken: BTreeSet<_> = used.iter().filter_map(|path| self.held(path)).gather();
        let mut spare = Endings::new(self.bundle.paths().filter(|path| !taken.contains(path)));
        let before = self.placed.len();
        for wanted in missing {
            let found = match spare.most_like(wanted) {
                None => continue,
                Some((_, first, Some(second))) if self.differ(first, second) => Err(doubt(first, second)),
                Some((_, first, _)) => Ok(spare.take(first)),
            };
            self.placed.insert(wanted.clone(), found);
        }
        if self.placed.len() > before {
            return true;
        }
        // An edited copy of a stock file lies in a folder of the stock name, or loose beside the map.
        for wanted in lent.into_iter().filter(|path| !has_extension(path, "png")) {
            if let Some((shared, copy, _)) = spare.most_like(wanted)
                && (shared > 1 || copy.parent() == map.parent() && !self.has_other_use(copy, map))
            {
                self.placed.insert(wanted.clone(), Ok(spare.take(copy)));
            }
        }
        self.placed.len() > before
    }

    fn differ(&self, a: &Path, b: &Path) -> bool {
        self.bundle.read(a).ok() != self.bundle.read(b).ok()
    }

    /// Whether another map has a file of its own with this name.
    fn has_other_use(&self, file: &Path, map: &Path) -> bool {
        let is_own = |path: &PathBuf| same_name(path, file) && stock::part_for(path).is_none();
        self.maps.iter().any(|other| other != map && load(other, self.bundle).used.iter().any(is_own))
    }

    fn lend(&self, wanted: &Path) -> Option<&'static [u8]> {
        let bytes = stock::part_for(wanted)?;
        let mut lent = self.lent.borrow_mut();
        let (kit, name) = (wanted.ancestors().nth(2), wanted.file_name()?.to_str()?);
        let names_it = |(path, bytes): (&PathBuf, &&[u8])| {
            path.ancestors().nth(2) == kit && str::from_utf8(bytes).is_ok_and(|text| text.contains(name))
        };
        if has_extension(wanted, "png") && !lent.iter().any(names_it) {
            return None;
        }
        lent.insert(wanted.to_owned(), bytes);
        Some(bytes)
    }
}

impl Files for Search<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if let Some(held) = self.held(path) {
            return self.bundle.read(held);
        }
        if let Some(Err(doubt)) = self.placed.get(path) {
            return Err(io::Error::other(doubt.clone()));
        }
        match self.lend(path) {
            Some(bytes) => Ok(bytes.into()),
            None if self.root.is_some_and(|root| within(root, path).is_none()) => {
                Err(io::Error::other("it is outside the pack. Move it into the pack's folder"))
            }
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.bundle.list(folder)
    }
}

/// The rest of a path that lies below `root`.
pub fn within<'p>(root: &Path, path: &'p Path) -> Option<&'p Path> {
    path.strip_prefix(root).ok().filter(|rest| downwards(rest) == *rest)
}

pub fn doubt(first: &Path, second: &Path) -> String {
    let (first, second) = (first.display(), second.display());
    format!("it could be {first} or {second}. Keep the files in the folders that the map knows")
}

/// With each accent joined to its letter. macOS stores them apart.
pub fn composed(text: &str) -> String {
    let mut letters = String::with_capacity(text.len());
    for next in text.chars() {
        let joined =
            letters.chars().next_back().and_then(|last| unicode_normalization::char::compose(last, next));
        if joined.is_some() {
            letters.pop();
        }
        letters.push(joined.unwrap_or(next));
    }
    letters
}

/// Windows and macOS ignore case, so their maps may too.
fn folded(path: &Path) -> String {
    composed(&path.to_string_lossy()).to_lowercase()
}

pub fn same_name(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|path| path.file_name().map(|name| folded(Path::new(name))));
    a == b
}

/// Paths in the order of their names from the last to the first, so that similar endings are adjacent.
pub struct Endings<'a>(BTreeSet<(Vec<String>, &'a Path)>);

impl<'a> Endings<'a> {
    const MOST_NAMES: usize = 8;

    pub fn new(paths: impl Iterator<Item = &'a Path>) -> Self {
        Self(paths.map(|path| (Self::key(path), path)).gather())
    }

    fn key(path: &Path) -> Vec<String> {
        path.iter().rev().take(Self::MOST_NAMES).map(|name| folded(Path::new(name))).collect()
    }

    /// How many last names the most similar path shares with `wanted`, that path, and any that ties with it.
    pub fn most_like(&self, wanted: &Path) -> Option<(usize, &'a Path, Option<&'a Path>)> {
        let key = Self::key(wanted);
        (1..=key.len()).rev().find_map(|shared| {
            let from = self.0.range((key[..shared].to_vec(), Path::new(""))..);
            let mut alike =
                from.take_while(|(other, _)| other.starts_with(&key[..shared])).map(|(_, path)| *path);
            Some((shared, alike.next()?, alike.next()))
        })
    }

    fn take(&mut self, path: &'a Path) -> &'a Path {
        self.0.remove(&(Self::key(path), path));
        path
    }
}
