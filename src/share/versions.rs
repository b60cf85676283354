//! How the stored cards make up "Your levels". Each card is one version of an entry, and a newer
//! version only hides an older one. Every list of cards here is in order of rank, the highest first.

use super::card::{Card, Listed, hash, unused_key};
use crate::order::Gather;
use std::collections::BTreeSet;

/// The current one first.
pub fn of_entry<'a>(cards: &'a [Card], entry: &str) -> Vec<&'a Card> {
    cards.iter().filter(|card| card.entry == entry).collect()
}

/// The cards that "Your levels" lists, and the rest: those that were replaced or removed.
pub fn listed_and_earlier(cards: &[Card]) -> (Vec<&Card>, Vec<&Card>) {
    let mut entries = BTreeSet::new();
    cards.iter().partition(|card| entries.insert(&card.entry) && !card.is_removed)
}

pub fn is_listed(cards: &[Card], entry: &str) -> bool {
    of_entry(cards, entry).first().is_some_and(|current| !current.is_removed)
}

/// Whether the player has made this very map, and has it in the list.
pub(super) fn has_own(cards: &[Card], map: &Listed) -> bool {
    let has_it = |card: &&Card| card.missions.iter().any(|mission| mission.content == map.content);
    listed_and_earlier(cards).0.iter().any(|card| card.is_own && has_it(card))
}

/// The current versions of the levels of a pack that the player has put together, if all are still stored.
pub fn members<'a>(cards: &'a [Card], entries: &[String]) -> Option<Vec<&'a Card>> {
    entries.iter().map(|entry| cards.iter().find(|card| card.entry == *entry)).collect()
}

/// A pack that the player has put together, of which a level has changed since.
pub fn stale_pack(cards: &[Card]) -> Option<&Card> {
    let has_changed = |pack: &&Card| {
        members(cards, &pack.members)
            .is_some_and(|now| !now.is_empty() && hash(now.iter().map(|card| &card.id)) != pack.parent)
    };
    listed_and_earlier(cards).0.into_iter().find(has_changed)
}

/// This version or, if another window's editor has since replaced it, the current one.
pub fn in_place_of<'a>(cards: &'a [Card], version: &Card) -> Option<&'a Card> {
    let current =
        || cards.iter().find(|card| version.is_own && card.entry == version.entry && !card.is_removed);
    cards.iter().find(|card| card.id == version.id).or_else(current)
}

/// The stored card of this very version.
pub fn stored<'a>(cards: &'a [Card], new: &Card) -> Option<&'a Card> {
    cards.iter().find(|old| old.entry == new.entry && old.digest == new.digest)
}

/// The entry that it certainly belongs to: one of the same project, or else one with the same maps.
pub fn entry_for<'a>(cards: &'a [Card], new: &Card) -> Option<&'a str> {
    let shares_a_mission = |old: &Card| {
        any_pair(new, old, |a, b| a.content == b.content || a.title == b.title || a.file == b.file)
    };
    // A copy of a project's folder has its identity too, though it may have become something else.
    let same_project = |old: &&Card| {
        new.project.is_some() && old.project == new.project && (old.name == new.name || shares_a_mission(old))
    };
    let maps = new.hash_of_maps();
    let same_maps = |old: &&Card| {
        old.hash_of_maps() == maps && (new.project.is_none() || !has_project(cards, &old.entry))
    };
    cards.iter().find(same_project).or_else(|| cards.iter().find(same_maps)).map(|old| &*old.entry)
}

/// Gives a pack that has just arrived its entry and its missions' keys. `won` has the keys in the save.
pub(super) fn place(new: &mut Card, cards: &[Card], won: &BTreeSet<String>) {
    if let Some(entry) = entry_for(cards, new) {
        return add_to_entry(new, cards, entry);
    }
    while !of_entry(cards, &new.entry).is_empty() {
        new.entry = hash([&new.entry, &new.hash_of_maps()]);
    }
    if new.project.is_none() {
        take_format_1_keys(new, cards, won);
    }
}

pub(super) fn add_to_entry(new: &mut Card, cards: &[Card], entry: &str) {
    new.entry = entry.into();
    new.take_keys_from(&of_entry(cards, entry));
}

/// Cards of format 1 made keys of names. Such a record goes to the first pack that arrives with those
/// names, unless a stored card has it.
fn take_format_1_keys(new: &mut Card, cards: &[Card], won: &BTreeSet<String>) {
    let claimed: BTreeSet<_> = cards.iter().flat_map(|card| &card.missions).map(|old| &old.key).gather();
    let mut taken = BTreeSet::new();
    for mission in &mut new.missions {
        let key = unused_key(format!("{}/{}", unversioned(&new.name), mission.title), &mut taken);
        if won.contains(&key) && !claimed.contains(&key) {
            mission.key = key;
        }
    }
}

/// A listed pack with no identity that `new` may be a version of, to judge by names. Only the player can say.
pub(super) fn lookalike<'a>(cards: &'a [Card], new: &Card) -> Option<&'a Card> {
    listed_and_earlier(cards).0.into_iter().find(|old| {
        let same_name = unversioned(&new.name) == unversioned(&old.name);
        let same_file = !new.file.is_empty() && unversioned(&new.file) == unversioned(&old.file);
        let is_like = |a: &Listed, b: &Listed| a.title == b.title || a.file == b.file;
        (same_name || same_file) && any_pair(new, old, is_like) && !has_project(cards, &old.entry)
    })
}

/// Pairs of keys that one mission has in another version and in the current one. They differ only
/// if the two versions were first opened apart, as on two devices.
pub fn parted_keys<'a>(cards: &'a [Card], other: &'a Card) -> Vec<(&'a str, &'a str)> {
    let Some(current) = cards.iter().find(|card| card.entry == other.entry) else {
        return Vec::new();
    };
    let has_key = |card: &Card, key: &str| card.missions.iter().any(|mission| mission.key == key);
    let pair = |old: &'a Listed| {
        let is_same =
            |new: &&Listed| new.content == old.content || new.title == old.title && new.file == old.file;
        let new = current.missions.iter().filter(is_same).find(|new| !has_key(other, &new.key))?;
        Some((&*old.key, &*new.key))
    };
    other.missions.iter().filter(|old| !has_key(current, &old.key)).filter_map(pair).collect()
}

fn has_project(cards: &[Card], entry: &str) -> bool {
    cards.iter().any(|card| card.entry == entry && card.project.is_some())
}

fn any_pair(a: &Card, b: &Card, test: impl Fn(&Listed, &Listed) -> bool) -> bool {
    a.missions.iter().any(|a| b.missions.iter().any(|b| test(a, b)))
}

/// Without the " (1)" of a second download or the "-v2" of a second edition.
fn unversioned(name: &str) -> &str {
    fn before<'a>(name: &'a str, marks: &[&str]) -> Option<&'a str> {
        let rest = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        if rest == name { None } else { marks.iter().find_map(|mark| rest.strip_suffix(mark)) }
    }
    let name = name.strip_suffix(')').and_then(|name| before(name, &[" (", "("])).unwrap_or(name);
    before(name, &["-v", "_v", " v"]).unwrap_or(name)
}
