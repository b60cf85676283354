//! The files that a level was made from, kept with it so that a replay or a link can carry it.

use super::bundle::Bundle;
use super::pack::Pack;
use super::{Part, link, zip};
use crate::level::files::{Files, has_extension, tidy};
use crate::level::{Level, Loaded};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A level whose files are larger is not carried.
const MOST_CARRIED: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Source(Arc<Inner>);

#[derive(Default)]
struct Inner {
    /// The map first.
    parts: Vec<Part>,
    packed: OnceLock<Vec<u8>>,
}

/// The files that it takes to play a map that has been loaded.
pub(super) fn parts_of(loaded: &Loaded, files: &dyn Files) -> impl Iterator<Item = Part> {
    let is_project = |path: &Path| has_extension(path, "tiled-project") || path.ends_with("objecttypes.xml");
    let part = |path: &PathBuf| Some(Part { path: tidy(path), bytes: files.read(path).ok()?.into() });
    loaded.used.iter().filter(move |path| !is_project(path)).filter_map(part)
}

impl Source {
    /// Gives a level that has been loaded from `files` its source.
    pub(in crate::level) fn attach(mut loaded: Loaded, map: &Path, files: &dyn Files) -> Loaded {
        let (map, mut bytes) = (tidy(map), 0);
        let fits = |part: Part| {
            bytes += part.bytes.len();
            (bytes <= MOST_CARRIED).then_some(part)
        };
        let parts =
            loaded.is_playable().then(|| parts_of(&loaded, files).map(fits).collect::<Option<Vec<_>>>());
        if let (Some(Some(mut parts)), Some(level)) = (parts, &mut loaded.level) {
            parts.sort_by_key(|part| part.path != map);
            // The folders above the level are no business of its players.
            let above =
                map.ancestors().skip(1).find(|folder| parts.iter().all(|part| part.path.starts_with(folder)));
            for Part { path, .. } in &mut parts {
                *path = above.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).to_owned();
            }
            level.source = Self(Arc::new(Inner { parts, packed: OnceLock::new() }));
        }
        loaded
    }

    /// What follows `#level=` in a link. The error reads on from the map's name.
    pub fn link(&self) -> Result<String, String> {
        link::write(&self.0.parts)
    }

    /// A link if it fits in one, else a zip. Empty for a level that is too large, or was made in memory.
    pub fn to_bytes(&self) -> &[u8] {
        self.0
            .packed
            .get_or_init(|| self.link().map(Vec::from).ok().or_else(|| self.zip()).unwrap_or_default())
    }

    fn zip(&self) -> Option<Vec<u8>> {
        let mut files = Bundle::default();
        self.0.parts.iter().try_for_each(|part| files.insert(&part.path, part.bytes.clone())).ok()?;
        Pack::of_map(files, self.0.parts.first()?.path.clone()).to_zip(|_| {}).ok()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(Arc::new(Inner { parts: Vec::new(), packed: bytes.to_vec().into() }))
    }

    /// With the same care as any stranger's link or pack.
    pub fn load(&self) -> Option<Level> {
        let pack = match self.to_bytes() {
            zip if zip::is_zip(zip) => Pack::unzip("replay.zip".as_ref(), zip.to_vec()),
            link => Pack::from_link(str::from_utf8(link).ok()?),
        };
        Some(pack.ok()?.load(0)).filter(Loaded::is_playable)?.level
    }
}

/// Two copies of a level are the same level, wherever each came from.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Source")
    }
}
