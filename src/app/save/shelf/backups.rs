//! The shelf's part of an export and of an import.

use super::ghosts::Offer;
use super::{Purpose, Shelf, ShelfNews};
use crate::app::save::Save;
use crate::app::save::backup::Backup;
use crate::app::save::store::{Found, Job, Kind};
use crate::replay::Replay;
use crate::share::{self, Card, versions};
use std::collections::BTreeMap;

impl Shelf {
    /// Gathers everything, with this save, for a [`ShelfNews::Backup`]. A double click makes only one.
    pub fn back_up(&mut self, save: &Save) {
        if !self
            .queue
            .reads()
            .any(|purpose| matches!(purpose, Purpose::ListForBackup(_) | Purpose::Backup(_)))
        {
            self.queue.read(Job::ReadCards, Purpose::ListForBackup(Box::new(save.clone())));
        }
    }

    pub(super) fn read_for_backup(&mut self, save: Box<Save>) {
        let zips = self.cards.iter().map(|card| (Kind::Zip, card.id.clone()));
        let ghosts = save.missions.keys().map(|key| (Kind::Ghost, key.clone()));
        self.queue.read(Job::Read(zips.chain(ghosts).collect()), Purpose::Backup(save));
    }

    pub(super) fn finish_backup(&mut self, save: Save, mut found: Found, failure: Option<String>) {
        let backup = self.backup_of(save, &mut found);
        let left_out = self.cards.len() + self.newer - backup.levels.len();
        let warning = match failure {
            Some(why) => Some(format!("{why} So the levels and ghosts that are stored there are not in it.")),
            None if left_out > 0 => {
                Some(format!("{left_out} of Your levels cannot be read, and are not in it."))
            }
            None => None,
        };
        self.news.push_back(ShelfNews::Backup(Box::new(backup), warning));
    }

    /// It leaves out what is damaged, since an import would refuse the whole file for that.
    fn backup_of(&self, save: Save, found: &mut Found) -> Backup {
        let mut backup = Backup { save, levels: Vec::new(), ghosts: BTreeMap::new() };
        for card in &self.cards {
            let zip = found.remove(&(Kind::Zip, card.id.clone()));
            if let Some(zip) = zip.filter(|zip| share::digest(zip).is_ok()) {
                backup.levels.push((card.clone(), zip));
            }
        }
        for ((_, key), bytes) in found.iter().filter(|((kind, _), _)| *kind == Kind::Ghost) {
            backup.ghosts.extend(Replay::from_bytes(bytes).ok().map(|run| (key.clone(), run)));
        }
        for (key, offer) in &self.offers {
            backup.ghosts.entry(key.clone()).or_insert_with(|| offer.run.clone());
        }
        backup
    }

    /// Adds the versions that it lacks, and the ghosts that are better.
    pub(in crate::app::save) fn import(&mut self, backup: Backup, save: &mut Save) {
        let own = self.cards.clone();
        let mut entries = BTreeMap::new();
        for (card, _) in &backup.levels {
            if let Some(entry) = versions::entry_for(&own, card) {
                entries.entry(card.entry.clone()).or_insert(entry);
            }
        }
        let theirs: Vec<_> = backup.levels.iter().map(|(card, _)| card.clone()).collect();
        for (mut card, zip) in backup.levels {
            let is_listed_there = versions::is_listed(&theirs, &card.entry);
            card.entry = match entries.get(&card.entry) {
                Some(entry) => entry.to_string(),
                // Entries of format 1 were named after their titles, so strangers can share a name.
                None if own.iter().any(|old| old.entry == card.entry) => {
                    share::hash([&card.entry, "imported"])
                }
                None => card.entry,
            };
            match versions::of_entry(&self.cards, &card.entry).first() {
                Some(&current) if is_listed_there && current.is_removed => {
                    self.write(Card { is_removed: false, ..current.clone() }, None)
                }
                // An import takes nothing out of the list.
                _ if card.is_removed && versions::is_listed(&own, &card.entry) => {
                    (card.rank, card.is_removed) = (0, false)
                }
                _ => {}
            }
            if versions::stored(&self.cards, &card).is_none() {
                card.choose_id();
                self.write(card.clone(), Some(zip));
            }
            self.share_records(&card, save);
        }
        for (key, run) in backup.ghosts {
            self.offers.entry(key.clone()).or_insert(Offer { run, is_fresh: false });
            self.read_ghost(key);
        }
    }
}
