//! The card of a pack: what it takes to list one version of it, and to compare that with another.

use super::zip;
use crate::level::stock;
use crate::order::Order;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::Hasher;
use std::io;

const FORMAT: u64 = 2;
/// Characters of a name or a title that are kept for lists.
const LONGEST_NAME: usize = 100;

/// A card of format 1 has only `id`, `name`, `file` and `missions`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub format: u64,
    /// What this version is stored under, in hexadecimal digits.
    pub id: String,
    /// The entry of "Your levels" that it is a version of.
    #[serde(default)]
    pub entry: String,
    /// The identity of its project. For a link, `/` and the map's path in the project follow.
    #[serde(default)]
    pub project: Option<String>,
    pub name: String,
    /// The name of the zip or folder that it came in.
    pub file: String,
    pub missions: Vec<Listed>,
    /// The names of its tilesets and templates that are not the stock ones.
    #[serde(default)]
    pub own_files: BTreeSet<String>,
    /// See [`digest`]. It is empty until the card has been matched with a zip.
    #[serde(default)]
    pub digest: String,
    /// When it was first stored, in seconds since 1970, or 0 if that is not known.
    #[serde(default)]
    pub added: u64,
    /// Of an entry's versions, the one with the highest rank is the current one.
    #[serde(default)]
    pub rank: u64,
    /// On the current version, this takes the entry out of the list.
    #[serde(default)]
    pub is_removed: bool,
    /// The player made it, so the editor changes it and not a copy.
    #[serde(default)]
    pub is_own: bool,
    /// What the editor made it from: the id of the version that it opened, or a hash of the file `unsaved_in`,
    /// or a hash of the ids of the `members`.
    #[serde(default)]
    pub parent: String,
    /// The full path of the map on the disk that lacks these changes.
    #[serde(default)]
    pub unsaved_in: String,
    /// The entries that the player has put together as this pack, in order.
    #[serde(default)]
    pub members: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Within the pack.
    pub file: String,
    pub title: String,
    /// What its record is saved under. It has a `/`, as none of the campaign's does.
    pub key: String,
    /// A hash of the map's text.
    #[serde(default)]
    pub content: String,
}

#[derive(Debug, PartialEq)]
pub enum BadCard {
    Damaged,
    /// It is from a newer version of the game.
    Newer,
}

impl Listed {
    pub(super) fn new(file: String, title: &str, map: &[u8]) -> Self {
        Self { file, title: shortened(title), key: String::new(), content: hash([map]) }
    }
}

impl Card {
    /// A pack without a name is called after its first mission.
    pub(super) fn new(name: &str, file: &str, project: Option<String>, missions: Vec<Listed>) -> Self {
        let mut card = Self { format: FORMAT, project, file: shortened(file), missions, ..Self::default() };
        card.rename(name);
        card.entry = match &card.project {
            Some(project) => hash([project]),
            None => card.hash_of_maps(),
        };
        card.take_keys_from(&[]);
        card
    }

    pub(super) fn rename(&mut self, name: &str) {
        self.name = if name.trim().is_empty() { self.missions[0].title.clone() } else { shortened(name) };
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, BadCard> {
        let json: serde_json::Value = serde_json::from_slice(bytes).map_err(|_| BadCard::Damaged)?;
        if json["format"].as_u64() > Some(FORMAT) {
            return Err(BadCard::Newer);
        }
        let mut card: Self = serde_json::from_value(json).map_err(|_| BadCard::Damaged)?;
        if card.entry.is_empty() {
            card.entry.clone_from(&card.id);
        }
        // There must be room for a higher rank.
        let is_sound = !card.missions.is_empty()
            && card.rank < 1 << 53
            && Self::is_id(&card.id)
            && Self::is_id(&card.entry);
        if is_sound { Ok(card) } else { Err(BadCard::Damaged) }
    }

    pub fn is_id(text: &str) -> bool {
        (1..=16).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_hexdigit())
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a card is plain data")
    }

    /// Gives it the id of its content, so that no other version is ever stored over it.
    pub fn choose_id(&mut self) {
        let keys = self.missions.iter().map(|mission| &mission.key);
        self.format = FORMAT;
        self.id = hash([&self.entry, &self.digest].into_iter().chain(keys));
    }

    pub(super) fn hash_of_maps(&self) -> String {
        hash(self.missions.iter().map(|mission| &mission.content))
    }

    /// Takes from `stored` all that its files do not say: its names, its entry and its missions' keys.
    pub(super) fn restore(&mut self, stored: &Self) {
        self.take_keys_from(&[stored]);
        let Self { missions, own_files, .. } = std::mem::take(self);
        *self = Self { missions, own_files, ..stored.clone() };
    }

    /// Gives each mission the key, and so the record, that it has in these versions of the same pack.
    /// An unchanged map is known in any of them. An edited one is known in the first, by its title or file.
    pub(super) fn take_keys_from(&mut self, versions: &[&Self]) {
        type IsSame = fn(&Listed, &Listed) -> bool;
        let unchanged: [IsSame; 2] =
            [|a, b| a.content == b.content && a.file == b.file, |a, b| a.content == b.content];
        let edited: [IsSame; 3] = [
            |a, b| a.title == b.title && a.file == b.file,
            |a, b| a.title == b.title,
            |a, b| a.file == b.file,
        ];
        let in_any = versions.iter().flat_map(|version| unchanged.map(|test| (version, test)));
        let in_first = versions.iter().take(1).flat_map(|version| edited.map(|test| (version, test)));

        let mut taken = BTreeSet::new();
        for mission in &mut self.missions {
            mission.key.clear();
        }
        for (version, is_same) in in_any.chain(in_first) {
            for mission in self.missions.iter_mut().filter(|mission| mission.key.is_empty()) {
                let mut same = version.missions.iter().filter(|old| is_same(old, mission));
                if let Some(old) = same.find(|old| taken.insert(old.key.clone())) {
                    mission.key.clone_from(&old.key);
                }
            }
        }
        // A link and a pack of one project give one map the same key.
        let owner = self.project.as_deref().and_then(|project| project.split('/').next()).unwrap_or("map");
        for mission in self.missions.iter_mut().filter(|mission| mission.key.is_empty()) {
            mission.key = unused_key(format!("{owner}/{}", mission.content), &mut taken);
        }
    }
}

/// `key`, or else `key/2`, `key/3` and so on.
pub(super) fn unused_key(key: String, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{key}/{number}"));
    let mut keys = std::iter::once(key.clone()).chain(numbered);
    keys.find(|key| taken.insert(key.clone())).expect("numbers do not run out")
}

/// A hash of the designer's own files in a zip. It is the same however they were zipped, and
/// whichever release's stock files are with them. It fails if the zip is damaged.
pub fn digest(zip: &[u8]) -> io::Result<String> {
    let mut files = Vec::new();
    zip::expand(zip, |path, bytes| {
        let bytes = bytes.unwrap_or_default();
        if stock::recognise(&bytes).is_none() {
            files.push(hash([path.file_name().unwrap_or_default().as_encoded_bytes(), &bytes]));
        }
        Ok(())
    })?;
    files.order_by(Ord::cmp);
    Ok(hash(files))
}

/// 16 hexadecimal digits. Windows line ends make no difference.
pub fn hash<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hash = fnv::FnvHasher::default();
    for part in parts {
        part.as_ref().split(|byte| *byte == b'\r').for_each(|run| hash.write(run));
        hash.write_u8(0xff);
    }
    format!("{:016x}", hash.finish())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
