//! The player's own levels, which are stored again at every change.

use super::Shelf;
use crate::app::save::store::{Item, Kind};
use crate::share::Card;

/// The versions of an own entry are written together, so an old one goes only once the new one is stored.
pub(super) fn group_of(card: &Card) -> &str {
    if card.is_own { &card.entry } else { &card.id }
}

pub(super) fn removal_of(id: &str) -> Vec<(Item, Option<Vec<u8>>)> {
    [Kind::Card, Kind::Zip].into_iter().map(|kind| ((kind, id.into()), None)).collect()
}

impl Shelf {
    /// Keeps a version, and deletes the one that it `supersedes`.
    pub fn keep_instead(&mut self, card: Card, zip: Vec<u8>, supersedes: Option<&str>) {
        let supersedes = supersedes.filter(|old| *old != card.id);
        let card = self.ranked_first(card, true);
        self.cards.retain(|old| supersedes != Some(&old.id));
        self.write_with(card, Some(zip), supersedes.map(removal_of).unwrap_or_default());
    }

    /// Deletes a version whose content is safe somewhere else.
    pub fn discard(&mut self, id: &str) {
        if let Some(card) = self.cards.extract_if(.., |card| card.id == id).next() {
            self.queue.write(group_of(&card), removal_of(id));
        }
    }

    /// Whether the storage has yet to take a change to this own entry.
    pub fn is_writing(&self, entry: &str) -> bool {
        self.queue.unwritten().any(|group| group == entry)
    }

    /// Whether it has refused one, and has taken none since.
    pub fn has_failed(&self, entry: &str) -> bool {
        self.failing.iter().any(|group| group == entry)
    }
}
