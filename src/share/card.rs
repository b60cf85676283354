//! What is remembered of a pack: enough to list it, and to know a new version of it.

use crate::level::stock::STARTER;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::Hasher;

const FORMAT: u32 = 1;
/// Characters of a name or a title that are kept for lists.
const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    format: u32,
    /// What it is stored under: 16 hexadecimal digits, which every version of the pack shares.
    pub id: String,
    pub name: String,
    /// The name of the zip or folder that it came in.
    pub file: String,
    pub missions: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Within the pack.
    pub file: String,
    pub title: String,
    /// What its record is saved under. It has a `/`, as none of the campaign's does.
    pub key: String,
}

impl Listed {
    pub(super) fn new(file: String, title: &str) -> Self {
        Self { file, title: shortened(title), key: String::new() }
    }
}

impl Card {
    /// A pack without a name is called after its first mission.
    pub(super) fn new(name: &str, file: &str, mut missions: Vec<Listed>) -> Self {
        let name = if name.trim().is_empty() { missions[0].title.clone() } else { shortened(name) };
        let mut taken = BTreeSet::new();
        for mission in &mut missions {
            mission.key = fresh_key(&name, mission, &mut taken);
        }
        let mut hash = fnv::FnvHasher::default();
        hash.write(missions[0].key.as_bytes());
        Self { format: FORMAT, id: format!("{:016x}", hash.finish()), name, file: shortened(file), missions }
    }

    /// `None` if it is damaged, or of a newer format.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let is_sound = |card: &Self| {
            card.format == FORMAT
                && !card.missions.is_empty()
                && card.id.bytes().all(|c| c.is_ascii_hexdigit())
        };
        serde_json::from_slice(bytes).ok().filter(is_sound)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a card is plain data")
    }

    /// Many packs are called "my-levels" and have a "level.tmx", so neither name alone is enough.
    pub(super) fn is_version_of(&self, old: &Self) -> bool {
        let same_name = unversioned(&self.name) == unversioned(&old.name);
        let same_file = !self.file.is_empty() && unversioned(&self.file) == unversioned(&old.file);
        let mut pairs = self.missions.iter().flat_map(|new| old.missions.iter().map(move |old| (new, old)));
        (same_name || same_file)
            && pairs.any(|(new, old)| {
                new.title == old.title
                    || same_name && same_file && new.file == old.file && new.file != STARTER
            })
    }

    /// Takes the old version's place. A mission keeps its record if it keeps its title or its file's name.
    pub(super) fn succeed(&mut self, old: &Self) {
        let tests: [fn(&Listed, &Listed) -> bool; 3] = [
            |a, b| a.title == b.title && a.file == b.file,
            |a, b| a.title == b.title,
            |a, b| a.file == b.file,
        ];
        let mut taken = BTreeSet::new();
        self.missions.iter_mut().for_each(|mission| mission.key.clear());
        for is_same in tests {
            for mission in self.missions.iter_mut().filter(|mission| mission.key.is_empty()) {
                let heirloom =
                    old.missions.iter().find(|old| is_same(old, mission) && taken.insert(old.key.clone()));
                mission.key = heirloom.map(|old| old.key.clone()).unwrap_or_default();
            }
        }
        for mission in self.missions.iter_mut().filter(|mission| mission.key.is_empty()) {
            mission.key = fresh_key(&self.name, mission, &mut taken);
        }
        self.id.clone_from(&old.id);
    }
}

fn fresh_key(pack: &str, mission: &Listed, taken: &mut BTreeSet<String>) -> String {
    let key = format!("{}/{}", unversioned(pack), mission.title);
    let numbered = (2..).map(|number| format!("{key}/{number}"));
    std::iter::once(key.clone())
        .chain(numbered)
        .find(|key| taken.insert(key.clone()))
        .expect("numbers do not run out")
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Without the " (1)" of a second download or the "-v2" of a second edition.
fn unversioned(name: &str) -> &str {
    fn before<'a>(name: &'a str, marks: &[&str]) -> Option<&'a str> {
        let rest = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        marks.iter().find_map(|mark| rest.strip_suffix(mark)).filter(|_| rest != name)
    }
    let name = name.strip_suffix(')').and_then(|name| before(name, &[" (", "("])).unwrap_or(name);
    before(name, &["-v", "_v", " v"]).unwrap_or(name)
}
