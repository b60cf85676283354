//! A project's identity: a random name in a small file at its root. Packs and links carry the file,
//! so a new version of a project can be told from someone else's project of the same name.
//!
//! It also lists the maker's wins. Each has a hash of its level, so any change to the level voids it.

use super::files::Files;
use super::{Difficulty, Part, stock};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::hash::Hasher;
use std::path::{Component, Path};

pub const IDENTITY_FILE: &str = "hulldown-project.json";
const FORMAT: u32 = 1;
const LONGEST_ID: usize = 64;

#[derive(Serialize, Deserialize)]
struct Identity {
    format: u32,
    id: String,
}

/// The best that a level's maker has done on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub ticks: u32,
    pub difficulty: Difficulty,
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

/// Of the maker's own files, whatever their names, order and line ends.
fn hash_of(level: &[Part]) -> String {
    let hash = |part: &Part| {
        let mut hash = fnv::FnvHasher::default();
        part.bytes.split(|byte| *byte == b'\r').for_each(|run| hash.write(run));
        hash.finish()
    };
    let is_own =
        |part: &&Part| !part.path.ends_with(IDENTITY_FILE) && stock::recognise(&part.bytes).is_none();
    format!("{:016x}", level.iter().filter(is_own).map(hash).fold(0, u64::wrapping_add))
}

pub(crate) fn win_of(identity: &[u8], level: &[Part]) -> Option<Win> {
    let json: Value = serde_json::from_slice(identity).ok()?;
    let (wins, hash) = (json["wins"].as_object()?, hash_of(level));
    let win = wins.values().find(|win| win["level"] == *hash)?;
    let difficulty = serde_json::from_value(win["difficulty"].clone()).ok()?;
    Some(Win { ticks: win["ticks"].as_u64()?.try_into().ok()?, difficulty })
}

/// The file with this win, in place of any other of the same map. The map is the first part.
pub fn with_win(identity: &[u8], level: &[Part], win: Win) -> Vec<u8> {
    let Ok(mut json @ Value::Object(_)) = serde_json::from_slice(identity) else {
        return identity.into();
    };
    let (hash, mut wins) = (hash_of(level), json["wins"].as_object().cloned().unwrap_or_default());
    wins.retain(|_, old| old["level"] != *hash);
    let map = level[0].path.file_name().unwrap_or_default().to_string_lossy();
    wins.insert(map.into(), json!({ "level": hash, "ticks": win.ticks, "difficulty": win.difficulty }));
    json["wins"] = Value::Object(wins);
    json.to_string().into()
}

/// The file without the wins of other levels, which would only make a link longer.
pub(super) fn for_one_level(identity: &[u8], level: &[Part]) -> Vec<u8> {
    let mut json: Value = serde_json::from_slice(identity).unwrap_or_default();
    if json.as_object_mut().and_then(|fields| fields.remove("wins")).is_none() {
        return identity.into();
    }
    let bare = json.to_string().into_bytes();
    win_of(identity, level).map(|win| with_win(&bare, level, win)).unwrap_or(bare)
}
