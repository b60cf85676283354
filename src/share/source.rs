//! A level's [`Source`] as the bytes that a replay carries.

use super::bundle::Bundle;
use super::{link, zip};
use crate::level::files::tidy;
use crate::level::{Files, Level, Loaded, Part, Source, read};
use std::iter;
use std::path::PathBuf;

/// A link if the level fits in one, else a zip. Empty if it is too large, or was made in memory.
pub fn to_bytes(source: &Source) -> &[u8] {
    source
        .packed(|parts| link::write(parts).map(Vec::from).ok().or_else(|| to_zip(parts)).unwrap_or_default())
}

/// A zip's names cannot begin with `..`, so all are put deep enough in folders.
fn to_zip(parts: &[Part]) -> Option<Vec<u8>> {
    let steps_up = |part: &Part| part.path.iter().take_while(|name| *name == "..").count();
    let folder: PathBuf = iter::repeat_n("(folder)", parts.iter().map(steps_up).max()?).collect();
    let placed = |part: &Part| Part {
        path: zip::downwards(&tidy(&folder.join(&part.path))),
        bytes: part.bytes.clone(),
    };
    zip::write(parts.iter().map(placed)).ok()
}

/// Opens it with the same care as any stranger's link or pack.
pub fn load(source: &Source) -> Option<Level> {
    let (map, files) = match to_bytes(source) {
        zip if zip::is_zip(zip) => from_zip(zip)?,
        link => link::read(str::from_utf8(link).ok()?).ok()?,
    };
    Some(files.load(map)).filter(Loaded::is_playable)?.level
}

/// The map is known by its content, since its name may end in anything.
fn from_zip(zip: &[u8]) -> Option<(PathBuf, Bundle)> {
    let mut files = Bundle::default();
    files.insert("replay.zip", zip.to_vec()).ok()?;
    let map = files.paths().find(|path| files.read(path).is_ok_and(|bytes| read::is_map(&bytes)))?;
    Some((map.to_owned(), files))
}
