//! The campaign and the kit that it is made with: `levels/`, inside the binary.

use super::files::{Files, has_extension};
use super::project::{Launcher, project_files, session};
use super::{Loaded, load, read};
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::io;
use std::path::Path;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The embedded files, by their paths within `levels/`, such as `tilesets/units.tsx`.
pub struct Stock;

impl Stock {
    pub fn get(path: impl AsRef<Path>) -> Option<&'static [u8]> {
        LEVELS.get_file(path).map(|file| file.contents())
    }

    /// Every file below `folder`, in the order of their paths.
    pub fn below(folder: &str) -> Vec<(&'static Path, &'static [u8])> {
        let mut found = Vec::new();
        let mut folders = vec![&LEVELS];
        while let Some(next) = folders.pop() {
            folders.extend(next.dirs());
            found.extend(next.files().map(|file| (file.path(), file.contents())));
        }
        found.retain(|(path, _)| path.starts_with(folder));
        found.sort_by_key(|(path, _)| *path);
        found
    }
}

impl Files for Stock {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let bytes = Self::get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes.into())
    }
}

/// The map that a new project starts with. In `levels/` it is among the templates.
pub const STARTER: &str = "level.tmx";

/// The tilesets with their images, and the templates.
pub(super) fn parts() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    let all = ["tilesets", "templates"].into_iter().flat_map(Stock::below);
    all.filter(|(path, _)| !path.ends_with(STARTER))
}

/// The files of a new Tiled project whose commands run `program`.
pub fn kit(program: &str) -> Vec<(&'static Path, Vec<u8>)> {
    let starter = include_str!("../../levels/templates/level.tmx").replace("=\"../", "=\"");
    let project = project_files(Launcher { program, arguments: "" });
    let tilesets = parts().filter(|(path, _)| has_extension(path, "tsx"));
    let session = session(STARTER, tilesets.filter_map(|(path, _)| path.to_str()));
    let written = project.into_iter().chain([session, (STARTER, starter)]);
    let written = written.map(|(name, text)| (Path::new(name), text.into_bytes()));
    written.chain(parts().map(|(path, bytes)| (path, bytes.to_vec()))).collect()
}

/// One of the campaign's maps.
#[derive(Clone, Debug)]
pub struct Mission {
    /// Within [`Stock`].
    pub path: &'static Path,
    pub title: String,
}

impl Mission {
    pub fn load(&self) -> Loaded {
        load(self.path, &Stock)
    }
}

/// The missions in playing order. It reads the maps alone, not their tilesets or images.
pub fn campaign() -> Vec<Mission> {
    missions_in("")
}

/// The campaign's maps as earlier versions shipped them, for the replays that were made on those.
pub fn released() -> Vec<Mission> {
    missions_in("released")
}

fn missions_in(folder: &str) -> Vec<Mission> {
    Stock::below(folder)
        .into_iter()
        .filter(|(path, _)| path.parent() == Some(Path::new(folder)) && has_extension(path, "tmx"))
        .map(|(path, bytes)| Mission { path, title: read::title(bytes).unwrap_or_else(|| untitled(path)) })
        .collect()
}

/// What a map without a `title` is called.
pub(super) fn untitled(map: &Path) -> String {
    map.file_stem().unwrap_or_default().to_string_lossy().into()
}
