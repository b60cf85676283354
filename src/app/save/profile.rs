//! Keeps the save in step with its storage, which other windows or tabs write to as well.

use super::format::Save;
use serde_json::{Value, json};

/// Seconds between looks for another window's changes.
const LOOK_EVERY: f32 = 0.5;
/// Seconds between tries, while a storage fails.
pub(super) const RETRY_EVERY: f32 = 3.0;

/// A place that holds one save. Each error is a sentence for the player.
pub trait Storage {
    fn read(&self) -> Result<Option<Vec<u8>>, String>;
    /// All of it or none of it.
    fn write(&self, bytes: &[u8]) -> Result<(), String>;
    /// Stores a copy that is never written over, unless it has that copy already. Says where it is.
    fn keep_aside(&self, bytes: &[u8]) -> Result<String, String>;
    /// Keeps other programs from writing until the file is dropped.
    fn lock(&self) -> Option<std::fs::File> {
        None
    }
}

/// The save in use, and its storage.
pub struct Profile {
    pub save: Save,
    /// What the player has yet to be told.
    pub complaints: Vec<String>,
    /// Its keys were last stored by the first release, which had no flare.
    pub has_first_keys: bool,
    /// What the storage held when it was last read or written. What differs from this is ours to write.
    stored: Save,
    /// The stored bytes after the last sync that worked. While they stay the same, there is nothing to merge.
    stored_bytes: Option<Vec<u8>>,
    /// The last damage that was reported. It stays in the storage for as long as writes fail.
    reported: String,
    storage: Box<dyn Storage>,
    is_failing: bool,
    next_sync_in: f32,
}

impl Profile {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let stored = storage.read().ok().flatten().and_then(|bytes| Save::json(&bytes).ok());
        let mut profile = Self {
            save: Save::default(),
            complaints: Vec::new(),
            has_first_keys: stored.is_some_and(|stored| stored["settings"]["keys"]["flare"].is_null()),
            stored: Save::default(),
            stored_bytes: None,
            reported: String::new(),
            storage,
            is_failing: false,
            next_sync_in: 0.0,
        };
        profile.sync();
        profile
    }

    /// Whether what the player has done would outlast the program.
    pub fn is_kept(&self) -> bool {
        !self.is_failing
    }

    /// Call each frame. It stores a change at once, takes in other windows' changes, and retries a failure.
    pub fn update(&mut self, seconds: f32) {
        self.next_sync_in -= seconds;
        if self.next_sync_in <= 0.0 || !self.is_failing && self.save != self.stored {
            self.sync();
        }
    }

    /// Writes our changes, and takes in everybody else's.
    pub fn sync(&mut self) {
        let result = self.merge();
        if let Err(why) = &result
            && !self.is_failing
        {
            self.complaints.push(format!(
                "{why} The game will keep trying, but until then your progress lasts only while it is open. \
                 Export, in Settings, puts it in a file."
            ));
        }
        self.is_failing = result.is_err();
        self.next_sync_in = if self.is_failing { RETRY_EVERY } else { LOOK_EVERY };
    }

    fn merge(&mut self) -> Result<(), String> {
        if self.save == self.stored && self.storage.read()? == self.stored_bytes {
            return Ok(());
        }
        let _lock = self.storage.lock();
        let mut bytes = self.storage.read()?;
        let (mut json, damage) = self.take_in(bytes.as_deref());
        let is_stored = self.save == self.stored && bytes.is_some() && damage.is_none();
        if let (Some(damage), Some(bytes)) = (damage, &bytes) {
            let place = self.storage.keep_aside(bytes).map_err(|why| format!("The save {damage}. {why}"))?;
            let report = format!("The save {damage}. A copy is kept as {place}.");
            if std::mem::replace(&mut self.reported, report.clone()) != report {
                self.complaints.push(report);
            }
        }
        if !is_stored {
            self.save.write_into(&mut json);
            let new = bytes.insert(serde_json::to_vec_pretty(&json).expect("it is JSON"));
            self.storage.write(new)?;
            self.stored = self.save.clone();
        }
        self.stored_bytes = bytes;
        Ok(())
    }

    /// Merges what is stored into the save in use. Returns its JSON, and what is wrong with it.
    fn take_in(&mut self, bytes: Option<&[u8]>) -> (Value, Option<String>) {
        let json = match bytes.map(Save::json) {
            Some(Ok(json)) => json,
            nothing_to_merge => {
                self.stored = Save::default();
                return (json!({}), nothing_to_merge.and_then(Result::err));
            }
        };
        let (stored, damage) = Save::from_json(&json);
        let mut merged = stored.clone();
        merged.settings.follow(&self.stored.settings, &self.save.settings);
        merged.follow_runs(&self.stored, &self.save);
        merged.add_records(&self.save);
        if merged.other_runs.len() > stored.other_runs.len().max(self.save.other_runs.len()) {
            self.complaints.push(
                "The save already had another endless run under way. Both are kept: \
                 Other run, on the Endless run screen, changes between them."
                    .into(),
            );
        }
        (self.save, self.stored) = (merged, stored);
        (json, damage)
    }
}
