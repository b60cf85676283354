//! A project's identity: a random name in a small file at its root. Packs and links carry the file,
//! so a new version of a project can be told from someone else's project of the same name.

use super::files::Files;
use serde::{Deserialize, Serialize};
use std::path::{Component, Path};

pub const IDENTITY_FILE: &str = "hulldown-project.json";
const FORMAT: u32 = 1;
const LONGEST_ID: usize = 64;

#[derive(Serialize, Deserialize)]
struct Identity {
    format: u32,
    id: String,
}

/// The text of a new project's file. It is one line, since links carry it.
pub fn new_identity(random: u64) -> String {
    serde_json::json!(Identity { format: FORMAT, id: format!("{random:016x}") }).to_string()
}

/// `None` if the folder has no such file, or one that this version cannot read.
pub(crate) fn of_folder(folder: &Path, files: &dyn Files) -> Option<String> {
    let bytes = files.read(&folder.join(IDENTITY_FILE)).ok()?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let Identity { format, id } = serde_json::from_slice(json).ok()?;
    let is_name = (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|c| c.is_ascii_alphanumeric());
    (format == FORMAT && is_name).then_some(id)
}

/// The nearest folder above a map that has an identity, and that identity.
pub(crate) fn above<'a>(map: &'a Path, files: &dyn Files) -> Option<(&'a Path, String)> {
    let depth = map.components().rev().take_while(|name| matches!(name, Component::Normal(_))).count();
    map.ancestors().skip(1).take(depth).find_map(|folder| Some((folder, of_folder(folder, files)?)))
}
