//! "Your levels" and the ghosts.
//!
//! Each version of a pack has a zip and a card of its own. Replacing or removing a pack writes only
//! cards, so windows need no lock, and nothing is lost until the player deletes it.

mod backups;
mod ghosts;
mod own;

use super::Save;
use super::backup::Backup;
use super::store::{Answer, Found, Item, Job, Kind, Queue, Store};
use crate::order::Gather;
use crate::share::{self, BadCard, Card, Pack, versions};
use ghosts::Offer;
use own::{group_of, removal_of};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What stored packs are read for.
pub enum Errand {
    Play,
    /// This mission, or a copy of it if it is a friend's.
    Edit(usize),
    Picture,
    /// Another window has changed the level that is in the editor.
    Follow,
    /// It has changes that the file in the editor lacks.
    Recover,
    /// They are the `members` of this pack, which the player has put in order.
    Assemble(Box<Card>),
    /// The same, since one of them has changed.
    Renew(Box<Card>),
}

pub enum ShelfNews {
    /// The error is a sentence.
    Zips(Errand, Result<Vec<(Card, Vec<u8>)>, String>),
    /// A mission's key, and its best run, which is empty if there is none.
    Ghost(String, Vec<u8>),
    /// With a sentence about anything that had to be left out.
    Backup(Box<Backup>, Option<String>),
    /// The storage has begun to fail.
    Failure(String),
    Notice(String),
}

enum Purpose {
    List,
    /// To make a new card for the zip with this id, in place of these bytes.
    Rebuild(String, Vec<u8>),
    Zips(Vec<Card>, Errand),
    Ghost(String),
    /// The cards are read first, and then what they name.
    ListForBackup(Box<Save>),
    Backup(Box<Save>),
}

pub struct Shelf {
    /// Seconds since 1970.
    pub now: u64,
    /// Every version, in order of rank.
    cards: Vec<Card>,
    /// How many cards are from a newer version of the game, and are left as they are.
    newer: usize,
    /// By the mission's key. Each waits until the stored ghost has been read.
    offers: BTreeMap<String, Offer>,
    queue: Queue<Purpose>,
    /// The last listing failed.
    is_unreadable: bool,
    /// The groups whose writing has failed, which the player has been told of.
    failing: Vec<String>,
    news: VecDeque<ShelfNews>,
}

impl Shelf {
    pub fn open(store: Box<dyn Store>) -> Self {
        let mut queue = Queue::new(store);
        queue.read(Job::ReadCards, Purpose::List);
        let (cards, offers, news) = Default::default();
        Self { now: 0, cards, newer: 0, offers, queue, is_unreadable: false, failing: Vec::new(), news }
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn newer(&self) -> usize {
        self.newer
    }

    /// The ids of the versions, or the entries of own levels, that are only in memory so far.
    pub fn unstored(&self) -> BTreeSet<String> {
        self.queue.unwritten().cloned().gather()
    }

    /// While it is, [`Self::cards`] may be out of date.
    pub fn is_reading(&self) -> bool {
        self.queue.reads().next().is_some()
    }

    /// Looks for what other windows have stored.
    pub fn refresh(&mut self) {
        self.queue.read(Job::ReadCards, Purpose::List);
    }

    /// Call each frame, to retry whatever has failed. With `looks`, it also refreshes now and then.
    pub fn update(&mut self, seconds: f32, looks: bool) {
        if self.queue.update(seconds) {
            if looks {
                self.refresh();
            }
            for key in self.offers.keys().cloned().collect::<Vec<_>>() {
                self.read_ghost(key);
            }
        }
    }

    /// Makes it the current version of its entry, whether or not it can be played. A new version needs its zip.
    pub fn keep(&mut self, card: Card, zip: Option<Vec<u8>>) {
        self.write(self.ranked_first(card, zip.is_some()), zip);
    }

    fn ranked_first(&self, mut card: Card, is_new: bool) -> Card {
        let highest = self.cards.first().map_or(0, |card| card.rank);
        (card.rank, card.is_removed) = (self.now.max(highest + 1), false);
        if card.added == 0 && is_new {
            card.added = self.now;
        }
        // An own level stays so when it comes back from Tiled.
        card.is_own |= self.cards.iter().any(|old| old.is_own && old.entry == card.entry);
        card
    }

    /// Takes an entry out of the list. All its versions stay stored.
    pub fn remove(&mut self, entry: &str) {
        if let Some(&current) = versions::of_entry(&self.cards, entry).first() {
            self.write(Card { is_removed: true, ..current.clone() }, None);
        }
    }

    /// Deletes these versions for good. One that is listed stays, since another window has brought it back.
    pub fn delete(&mut self, ids: &[String]) {
        let (listed, earlier) = versions::listed_and_earlier(&self.cards);
        let listed: BTreeSet<_> = listed.into_iter().map(|card| card.entry.clone()).gather();
        let doomed: Vec<_> = earlier.into_iter().filter(|card| ids.contains(&card.id)).cloned().collect();
        self.cards.retain(|card| !doomed.contains(card));
        for card in doomed {
            // Otherwise the version before a removed one would appear in the list.
            if !listed.contains(&card.entry) && versions::is_listed(&self.cards, &card.entry) {
                self.remove(&card.entry);
            }
            self.queue.write(group_of(&card), removal_of(&card.id));
        }
    }

    fn write(&mut self, card: Card, zip: Option<Vec<u8>>) {
        self.write_with(card, zip, Vec::new());
    }

    fn write_with(&mut self, card: Card, zip: Option<Vec<u8>>, mut changes: Vec<(Item, Option<Vec<u8>>)>) {
        changes.push(((Kind::Card, card.id.clone()), Some(card.to_json().into_bytes())));
        changes.extend(zip.map(|zip| ((Kind::Zip, card.id.clone()), Some(zip))));
        self.queue.write(group_of(&card), changes);
        self.list(card);
    }

    fn list(&mut self, card: Card) {
        self.cards.retain(|old| old.id != card.id);
        let order = |card: &Card| (Reverse(card.rank), card.id.clone());
        self.cards.insert(self.cards.partition_point(|old| order(old) < order(&card)), card);
    }

    pub fn read_zips(&mut self, cards: Vec<Card>, errand: Errand) {
        let zips = cards.iter().map(|card| (Kind::Zip, card.id.clone())).collect();
        self.queue.read(Job::Read(zips), Purpose::Zips(cards, errand));
    }

    /// Gives the current version of its entry the records that were won on this version under other keys.
    pub fn share_records(&self, version: &Card, save: &mut Save) {
        for (old, current) in versions::parted_keys(&self.cards, version) {
            if let Some(&record) = save.missions.get(old) {
                save.add_win(current, record);
            }
        }
    }

    pub fn next_news(&mut self) -> Option<ShelfNews> {
        while let Some(answer) = self.queue.next_answer() {
            match answer {
                Answer::Read { purpose, found, failure } => self.take_in(purpose, found, failure),
                Answer::Unwritten { group, why } => self.report_unwritten(&group, &why),
                Answer::Undeleted(why) => {
                    self.refresh();
                    self.news.push_back(ShelfNews::Notice(format!("It could not be deleted. {why}")));
                }
            }
        }
        self.failing.retain(|failing| self.queue.unwritten().any(|group| group == failing));
        self.news.pop_front()
    }

    fn take_in(&mut self, purpose: Purpose, mut found: Found, failure: Option<String>) {
        match purpose {
            Purpose::List => self.take_cards(found, failure),
            Purpose::Rebuild(..) if failure.is_some() => {}
            Purpose::Rebuild(id, bytes) => self.rebuild_card(id, bytes, found.into_values().next()),
            Purpose::Zips(cards, errand) => {
                let with_zip = |card: Card| match found.remove(&(Kind::Zip, card.id.clone())) {
                    Some(zip) => Ok((card, zip)),
                    None => Err(failure
                        .clone()
                        .unwrap_or(format!("{} is no longer stored. Open its file again.", card.name))),
                };
                self.news.push_back(ShelfNews::Zips(errand, cards.into_iter().map(with_zip).collect()));
            }
            Purpose::Ghost(key) => self.take_ghost(key, found.into_values().next(), failure.is_none()),
            Purpose::ListForBackup(save) => {
                self.take_cards(found, failure);
                self.read_for_backup(save);
            }
            Purpose::Backup(save) => self.finish_backup(*save, found, failure),
        }
    }

    fn take_cards(&mut self, found: Found, failure: Option<String>) {
        let was_unreadable = std::mem::replace(&mut self.is_unreadable, failure.is_some());
        if let Some(why) = failure {
            if !was_unreadable {
                self.news.push_back(ShelfNews::Failure(format!(
                    "Your levels and ghosts cannot be read. {why} The game will keep trying."
                )));
            }
            return;
        }
        (self.cards, self.newer) = (Vec::new(), 0);
        for ((_, id), bytes) in found {
            let card = Card::parse(&bytes)
                .and_then(|card| if card.id == id { Ok(card) } else { Err(BadCard::Damaged) });
            match card {
                Err(BadCard::Newer) => self.newer += 1,
                Ok(card) if !card.digest.is_empty() => self.list(card),
                damaged_or_format_1 => {
                    if let Ok(card) = damaged_or_format_1 {
                        self.list(card);
                    }
                    self.queue.read(Job::Read(vec![(Kind::Zip, id.clone())]), Purpose::Rebuild(id, bytes));
                }
            }
        }
    }

    /// Completes a card of format 1 from its zip. A damaged card is kept aside, and a new one is made.
    fn rebuild_card(&mut self, id: String, bytes: Vec<u8>, zip: Option<Vec<u8>>) {
        let old = Card::parse(&bytes).ok().filter(|card| card.id == id);
        let listed = self.cards.iter().find(|card| card.id == id);
        // Two listings can ask for the same card, and the player may have changed it meanwhile.
        if listed != old.as_ref() {
            return;
        }
        let rebuilt = zip.and_then(|zip| {
            let digest = share::digest(&zip).ok()?;
            let pack = match &old {
                Some(card) => Pack::from_stored(card, zip),
                None => Pack::unzip("Recovered.zip".as_ref(), zip),
            };
            Some(Card { id: id.clone(), digest, ..pack.ok()?.card })
        });
        if old.is_none() {
            let place = self.keep_aside((Kind::Card, id.clone()), bytes);
            let outcome = match &rebuilt {
                Some(card) => format!("Its levels were found, and are listed as {}.", card.name),
                None => {
                    format!("Its levels, in {}, cannot be read either.", self.queue.place(&(Kind::Zip, id)))
                }
            };
            self.news.push_back(ShelfNews::Notice(format!(
                "An entry of Your levels is damaged, and is kept as {place}. {outcome}"
            )));
        }
        if let Some(card) = rebuilt {
            self.write(card, None);
        }
    }

    /// Moves an item to where it is never written over. Returns that place.
    fn keep_aside(&mut self, item: Item, bytes: Vec<u8>) -> String {
        let extension = if item.0 == Kind::Ghost { "replay" } else { "json" };
        let aside = (Kind::Aside, format!("{}.{extension}", share::hash([&bytes])));
        self.queue.write(&item.1.clone(), [(aside.clone(), Some(bytes)), (item, None)]);
        self.queue.place(&aside)
    }

    fn report_unwritten(&mut self, group: &str, why: &str) {
        let advice = "The game will keep trying, but until then it lasts only while the game is open.";
        if self.failing.iter().any(|failing| failing == group) {
            return;
        }
        self.failing.push(group.into());
        match self.cards.iter().find(|card| group_of(card) == group) {
            Some(Card { name, is_own: true, .. }) => self.news.push_back(ShelfNews::Notice(format!(
                "{name} could not be saved. {why} {advice} To be safe, choose Share in the editor and download it."
            ))),
            Some(Card { name, .. }) => self.news.push_back(ShelfNews::Notice(format!(
                "The change to {name} could not be kept under Your levels. {why} {advice}"
            ))),
            // While several writes are failing, the player has been told already.
            None if self.queue.unwritten().count() > 1 => {}
            None => self
                .news
                .push_back(ShelfNews::Failure(format!("A change could not be stored. {why} {advice}"))),
        }
    }
}
