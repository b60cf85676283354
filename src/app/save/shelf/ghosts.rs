//! The best run of each mission.

use super::{Purpose, Shelf, ShelfNews};
use crate::app::save::store::{Job, Kind};
use crate::replay::Replay;

/// A run that takes the place of the stored ghost, unless that is faster.
pub(super) struct Offer {
    pub run: Replay,
    /// It was just made, so the level that it is of is the one that the player has now.
    pub is_fresh: bool,
}

impl Shelf {
    pub fn read_ghost(&mut self, key: String) {
        self.queue.read(Job::Read(vec![(Kind::Ghost, key.clone())]), Purpose::Ghost(key));
    }

    pub fn offer_ghost(&mut self, key: String, run: Replay) {
        self.offers.insert(key.clone(), Offer { run, is_fresh: true });
        self.read_ghost(key);
    }

    pub(super) fn take_ghost(&mut self, key: String, bytes: Option<Vec<u8>>, was_read: bool) {
        let item = (Kind::Ghost, key.clone());
        let mut best = None;
        if let Some(bytes) = bytes {
            match Replay::from_bytes(&bytes) {
                Ok(run) => best = Some(run),
                Err(why) => {
                    let place = self.keep_aside(item.clone(), bytes);
                    let notice = format!("A ghost cannot be raced: {why}. It is kept as {place}.");
                    self.news.push_back(ShelfNews::Notice(notice));
                }
            }
        }
        if !was_read {
            // The offer waits, since the stored ghost may be faster. Until then, the game races its own.
            if self.offers.contains_key(&key) {
                return;
            }
        } else if let Some(Offer { run, is_fresh }) = self.offers.remove(&key)
            && best.as_ref().is_none_or(|best| match run.has_level_of(best) {
                true => run.ticks() < best.ticks(),
                false => is_fresh,
            })
        {
            // A ghost of an earlier release is a record that cannot be made again.
            if let Some(old) = best.filter(|old| old.setup().rules.version < run.setup().rules.version) {
                self.keep_aside(item.clone(), old.to_bytes());
            }
            self.queue.write(&key, [(item, Some(run.to_bytes()))]);
            best = Some(run);
        }
        self.news.push_back(ShelfNews::Ghost(key, best.map(|run| run.to_bytes()).unwrap_or_default()));
    }
}
