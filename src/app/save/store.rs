//! The storage of everything but the save. It may answer late, and it may fail for a while.
//!
//! A [`Queue`] hides both. What it has yet to write stays in memory, where reads find it, and is
//! tried again until it is stored.

use super::profile::RETRY_EVERY;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

/// In the order in which they are written, so that a card never names a zip that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A copy of something that could not be read.
    Aside,
    Ghost,
    Zip,
    Card,
}

/// The name of a stored thing.
pub type Item = (Kind, String);
pub type Found = BTreeMap<Item, Vec<u8>>;
/// `None` deletes the item.
pub type Changes = BTreeMap<Item, Option<Rc<Vec<u8>>>>;

#[derive(Clone, Debug)]
pub enum Job {
    ReadCards,
    /// One that is not stored is left out of the answer.
    Read(Vec<Item>),
    /// A store without transactions writes in order, then deletes in reverse order, and stops at a failure.
    Write(Changes),
}

/// It does its jobs in order. Each error is a sentence for the player.
pub trait Store {
    fn start(&mut self, job: &Job);
    /// The result of the oldest job that has not been answered, once there is one.
    fn answer(&mut self) -> Option<Result<Found, String>>;
    /// Where a person would find the item.
    fn place(&self, item: &Item) -> String;
}

/// `P` is the caller's purpose for a read.
pub enum Answer<P> {
    /// If the store has failed, `found` has only what is waiting to be written.
    Read {
        purpose: P,
        found: Found,
        failure: Option<String>,
    },
    /// The first try at writing this group has failed.
    Unwritten {
        group: String,
        why: String,
    },
    Undeleted(String),
}

enum Started<P> {
    Read(Job, P),
    Write { group: String, changes: Changes, is_retry: bool },
}

pub struct Queue<P> {
    store: Box<dyn Store>,
    started: VecDeque<Started<P>>,
    /// Each group is written by itself, so that one that does not fit holds up no other.
    unwritten: BTreeMap<String, Changes>,
    since_retry: f32,
}

impl<P> Queue<P> {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, started: VecDeque::new(), unwritten: BTreeMap::new(), since_retry: 0.0 }
    }

    pub fn place(&self, item: &Item) -> String {
        self.store.place(item)
    }

    /// The purposes of the reads that have not been answered.
    pub fn reads(&self) -> impl Iterator<Item = &P> {
        self.started
            .iter()
            .filter_map(|job| if let Started::Read(_, purpose) = job { Some(purpose) } else { None })
    }

    /// The groups that would be lost if the program ended now.
    pub fn unwritten(&self) -> impl Iterator<Item = &String> {
        self.unwritten.keys()
    }

    pub fn read(&mut self, job: Job, purpose: P) {
        self.store.start(&job);
        self.started.push_back(Started::Read(job, purpose));
    }

    pub fn write(&mut self, group: &str, changes: impl IntoIterator<Item = (Item, Option<Vec<u8>>)>) {
        let changes = changes.into_iter().map(|(item, bytes)| (item, bytes.map(Rc::new)));
        self.unwritten.entry(group.into()).or_default().extend(changes);
        self.start_writing(group.into(), false);
    }

    fn start_writing(&mut self, group: String, is_retry: bool) {
        let changes = self.unwritten[&group].clone();
        self.store.start(&Job::Write(changes.clone()));
        self.started.push_back(Started::Write { group, changes, is_retry });
    }

    /// Tries the failed writes again now and then. Returns whether this was such a time.
    pub fn update(&mut self, seconds: f32) -> bool {
        self.since_retry += seconds;
        let is_due = self.since_retry >= RETRY_EVERY && self.started.is_empty();
        if is_due {
            self.since_retry = 0.0;
            for group in self.unwritten.keys().cloned().collect::<Vec<_>>() {
                self.start_writing(group, true);
            }
        }
        is_due
    }

    pub fn next_answer(&mut self) -> Option<Answer<P>> {
        while !self.started.is_empty() {
            let result = self.store.answer()?;
            match (self.started.pop_front()?, result) {
                (Started::Read(job, purpose), result) => {
                    let failure = result.as_ref().err().cloned();
                    let found = self.with_unwritten(&job, result.unwrap_or_default());
                    return Some(Answer::Read { purpose, found, failure });
                }
                (Started::Write { group, changes, .. }, Ok(_)) => {
                    // The group may have changed again since this write began.
                    if self.unwritten.get(&group) == Some(&changes) {
                        self.unwritten.remove(&group);
                    }
                }
                // A deletion is not tried again, since another window may want the thing by then.
                (Started::Write { group, changes, .. }, Err(why))
                    if changes.values().all(Option::is_none) =>
                {
                    self.unwritten.retain(|other, now| *other != group || *now != changes);
                    return Some(Answer::Undeleted(why));
                }
                (Started::Write { is_retry: true, .. }, Err(_)) => {}
                (Started::Write { group, .. }, Err(why)) => return Some(Answer::Unwritten { group, why }),
            }
        }
        None
    }

    fn with_unwritten(&self, job: &Job, mut found: Found) -> Found {
        let is_wanted = |item: &Item| match job {
            Job::Read(items) => items.contains(item),
            _ => item.0 == Kind::Card,
        };
        for (item, bytes) in self.unwritten.values().flatten().filter(|(item, _)| is_wanted(item)) {
            match bytes {
                Some(bytes) => found.insert(item.clone(), bytes.to_vec()),
                None => found.remove(item),
            };
        }
        found
    }
}
