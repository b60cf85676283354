//! A level's [`Source`] as the bytes that a replay carries.

use super::bundle::Bundle;
use super::pack::Pack;
use super::{link, zip};
use crate::level::{Level, Loaded, Part, Source};

/// A link if the level fits in one, else a zip. Empty if it is too large, or was made in memory.
pub fn to_bytes(source: &Source) -> &[u8] {
    source
        .packed(|parts| link::write(parts).map(Vec::from).ok().or_else(|| to_zip(parts)).unwrap_or_default())
}

fn to_zip(parts: &[Part]) -> Option<Vec<u8>> {
    let mut files = Bundle::default();
    parts.iter().try_for_each(|part| files.insert(&part.path, part.bytes.clone())).ok()?;
    Pack::of_map(files, parts.first()?.path.clone()).to_zip(|_| {}).ok()
}

/// Opens it with the same care as any stranger's link or pack.
pub fn load(source: &Source) -> Option<Level> {
    let pack = match to_bytes(source) {
        zip if zip::is_zip(zip) => Pack::unzip("replay.zip".as_ref(), zip.to_vec()),
        link => Pack::from_link(str::from_utf8(link).ok()?),
    };
    Some(pack.ok()?.load(0)).filter(Loaded::is_playable)?.level
}
