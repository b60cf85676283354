//! The files that a level was read from, kept with it so that a replay or a link can carry it.

use super::files::{Files, has_extension, tidy};
use super::{IDENTITY_FILE, Loaded, Win, identity};
use crate::order::Order;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A level whose files are larger is not carried.
const MOST_CARRIED: usize = 16 << 20;

/// A file that a map uses, under the path by which the map knows it.
#[derive(Clone)]
pub struct Part {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Source(Arc<Inner>);

#[derive(Default)]
struct Inner {
    /// The map first.
    parts: Vec<Part>,
    packed: OnceLock<Vec<u8>>,
    makers_win: Option<Win>,
}

/// The files that it takes to play a map that has been loaded.
pub(crate) fn parts_of(loaded: &Loaded, files: &dyn Files) -> impl Iterator<Item = Part> {
    let is_project = |path: &Path| has_extension(path, "tiled-project") || path.ends_with("objecttypes.xml");
    let part = |path: &PathBuf| Some(Part { path: tidy(path), bytes: files.read(path).ok()?.into() });
    loaded.used.iter().filter(move |path| !is_project(path)).filter_map(part)
}

impl Source {
    /// Gives a level that has been loaded from `files` its source.
    pub(crate) fn attach(mut loaded: Loaded, map: &Path, files: &dyn Files) -> Loaded {
        let (map, mut bytes) = (tidy(map), 0);
        let fits = |part: Part| {
            bytes += part.bytes.len();
            (bytes <= MOST_CARRIED).then_some(part)
        };
        let parts =
            loaded.is_playable().then(|| parts_of(&loaded, files).map(fits).collect::<Option<Vec<_>>>());
        if let (Some(Some(mut parts)), Some(level)) = (parts, &mut loaded.level) {
            parts.order_by_key(|part| part.path != map);
            let mut makers_win = None;
            if let Some(path) = identity::above(&map, files).map(|(folder, _)| folder.join(IDENTITY_FILE))
                && let Ok(bytes) = files.read(&path)
            {
                makers_win = identity::win_of(&bytes, &parts);
                parts.push(Part { path, bytes: identity::for_one_level(&bytes, &parts) });
            }
            // The folders above the level are no business of its players.
            let above =
                map.ancestors().skip(1).find(|folder| parts.iter().all(|part| part.path.starts_with(folder)));
            for Part { path, .. } in &mut parts {
                *path = above.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).to_owned();
            }
            level.source = Self(Arc::new(Inner { parts, packed: OnceLock::new(), makers_win }));
        }
        loaded
    }

    /// The map first. There are none if the level is too large, or was made in memory.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// Of the level just as it is.
    pub fn makers_win(&self) -> Option<Win> {
        self.0.makers_win
    }

    /// The files as one run of bytes. Packing is slow, so `pack` is called only once for a level.
    pub fn packed(&self, pack: impl FnOnce(&[Part]) -> Vec<u8>) -> &[u8] {
        self.0.packed.get_or_init(|| pack(self.parts()))
    }

    pub fn from_packed(bytes: &[u8]) -> Self {
        Self(Arc::new(Inner { parts: Vec::new(), packed: bytes.to_vec().into(), makers_win: None }))
    }
}

/// Two copies of a level are the same level, wherever each came from.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Source")
    }
}
