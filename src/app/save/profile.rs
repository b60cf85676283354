//! The one way that a save is stored: merged with what another window or tab has stored since.

use super::format::Save;
use serde_json::{Value, json};

/// Seconds between tries, while the storage fails.
const RETRY_EVERY: f32 = 3.0;

/// A place that holds one save. Each error is a sentence for the player.
pub trait Storage {
    fn read(&self) -> Result<Option<Vec<u8>>, String>;
    /// All of it or none of it.
    fn write(&self, bytes: &[u8]) -> Result<(), String>;
    /// Moves the save out of the way, and says where to.
    fn set_aside(&self) -> Result<String, String>;
    /// Keeps other programs from writing until the file is dropped.
    fn lock(&self) -> Option<std::fs::File> {
        None
    }
}

/// The save in use, and the care of its storage.
pub struct Profile {
    pub save: Save,
    /// What the player has yet to be told.
    pub complaints: Vec<String>,
    /// Its keys were last stored by the first release, which had no flare.
    pub has_first_keys: bool,
    /// As it was when it last agreed with the storage. What differs from this is ours to write.
    synced: Save,
    storage: Box<dyn Storage>,
    /// Seconds until the next try, while the storage fails.
    retry_in: Option<f32>,
}

impl Profile {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let stored = storage.read().ok().flatten().and_then(|bytes| Save::json(&bytes).ok());
        let has_first_keys = stored.is_some_and(|stored| stored["settings"]["keys"]["flare"].is_null());
        let (save, synced) = Default::default();
        let mut profile =
            Self { save, synced, complaints: Vec::new(), has_first_keys, storage, retry_in: None };
        profile.sync();
        profile
    }

    /// Whether what the player has done would outlast the program.
    pub fn is_kept(&self) -> bool {
        self.retry_in.is_none()
    }

    /// Call each frame: it stores a change at once, and tries again after a failure.
    pub fn update(&mut self, seconds: f32) {
        self.retry_in = self.retry_in.map(|left| left - seconds);
        if self.retry_in.map_or(self.save != self.synced, |left| left <= 0.0) {
            self.sync();
        }
    }

    /// Writes our changes, and takes in everybody else's.
    pub fn sync(&mut self) {
        let (was_kept, merged) = (self.is_kept(), self.merge());
        self.retry_in = merged.is_err().then_some(RETRY_EVERY);
        if let Err(why) = merged
            && was_kept
        {
            self.complaints.push(format!(
                "{why} The game will keep trying, but until then your progress lasts only while it is open."
            ));
        }
    }

    fn merge(&mut self) -> Result<(), String> {
        let _lock = (self.save != self.synced).then(|| self.storage.lock());
        let mut stored = self.read()?.unwrap_or_else(|| json!(self.synced));
        let theirs = Save::from_json(&stored);
        let mut ours = self.save.clone();
        for (mission, record) in &theirs.missions {
            ours.add_win(mission, *record);
        }
        theirs.bests.iter().for_each(|best| ours.add_best(*best));
        // A run that another window has ended stays ended.
        let [was, mine, now] =
            [&self.synced, &ours, &theirs].map(|save| save.run.as_ref().map(|run| run.seed));
        if now != was && mine.is_none_or(|mine| Some(mine) == was) {
            ours.run.clone_from(&self.synced.run);
        }
        // Written over what is stored, so that fields from a later version stay.
        apply_changes(&mut stored, &Value::Null, &json!(theirs));
        apply_changes(&mut stored, &json!(self.synced), &json!(ours));
        apply_changes(&mut stored["missions"], &Value::Null, &json!(ours.missions));
        // Parts of two runs do not make a run.
        if ours.run != self.synced.run {
            stored["run"] = json!(ours.run);
        }
        if self.save != self.synced {
            self.storage.write(&serde_json::to_vec_pretty(&stored).expect("it is JSON"))?;
        }
        self.save = Save::from_json(&stored);
        self.synced = self.save.clone();
        Ok(())
    }

    /// A save that is not understood is moved aside, and never written over.
    fn read(&mut self) -> Result<Option<Value>, String> {
        self.storage.read()?.map(|bytes| Save::json(&bytes)).transpose().or_else(|fault| {
            let place = self.storage.set_aside().map_err(|why| format!("The save {fault}. {why}"))?;
            self.complaints.push(format!("The save {fault}. It is kept as {place}."));
            self.synced = Save::default();
            Ok(None)
        })
    }
}

/// Does to `target` what turned `before` into `after`, field by field.
fn apply_changes(target: &mut Value, before: &Value, after: &Value) {
    match (target, after) {
        _ if before == after => {}
        (Value::Object(target), Value::Object(after)) => {
            for (name, value) in after {
                apply_changes(target.entry(name).or_insert_with(|| value.clone()), &before[name], value);
            }
        }
        (target, _) => *target = after.clone(),
    }
}
