//! Progress and settings, kept between runs.

use super::input::Bindings;
use crate::sim::{Difficulty, Ending, Outcome, TICK};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;
pub const LOUDEST: u8 = 10;

/// A place that holds one save. Each error is a sentence for the player.
pub trait Storage {
    fn read(&self) -> Result<Option<Vec<u8>>, String>;
    /// All of it or none of it.
    fn write(&self, bytes: &[u8]) -> Result<(), String>;
    /// Moves the save out of the way, and says where to.
    fn set_aside(&self) -> Result<String, String>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    #[serde(default)]
    pub settings: Settings,
    /// By the name of the map's file, without its extension.
    #[serde(default)]
    pub missions: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to [`LOUDEST`].
    pub volume: u8,
    pub difficulty: Difficulty,
    pub fullscreen: bool,
    pub shake: bool,
    pub look: Look,
    pub color_blind: bool,
    pub keys: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Toy,
    Ink,
    Edges,
}

/// The best of every win of one mission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub ticks: u32,
    pub beat_par: bool,
    pub lost_no_tank: bool,
}

impl Default for Save {
    fn default() -> Self {
        Self { version: FORMAT, settings: Settings::default(), missions: BTreeMap::new() }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (difficulty, keys) = (Difficulty::default(), Bindings::default());
        Self {
            volume: 7,
            difficulty,
            fullscreen: false,
            shake: true,
            look: Look::Toy,
            color_blind: false,
            keys,
        }
    }
}

impl Record {
    /// `None` for a loss.
    pub fn of(ending: Ending, par: Option<f32>) -> Option<Self> {
        (ending.outcome == Outcome::Won).then(|| Self {
            ticks: ending.ticks,
            beat_par: par.is_none_or(|par| ending.ticks as f32 * TICK <= par),
            lost_no_tank: ending.tanks_lost == 0,
        })
    }
}

impl Save {
    pub fn add_win(&mut self, mission: &str, win: Record) {
        let best = self.missions.entry(mission.into()).or_insert(win);
        best.ticks = best.ticks.min(win.ticks);
        best.beat_par |= win.beat_par;
        best.lost_no_tank |= win.lost_no_tank;
    }

    /// The error finishes the sentence "The save ...".
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let damaged = |error| format!("is damaged ({error})");
        match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.version {
            FORMAT => serde_json::from_slice(bytes).map_err(damaged),
            version if version > FORMAT => {
                Err(format!("is from a newer version of the game (format {version})"))
            }
            version => Err(format!("is damaged (there is no format {version})")),
        }
    }
}

/// The save in use, and the care of its storage.
pub struct Profile<S> {
    pub save: Save,
    /// What the player has yet to be told.
    pub complaint: Option<String>,
    stored: Save,
    /// `None` if writing could destroy a save that was not understood.
    storage: Option<S>,
    failed_before: bool,
}

impl<S: Storage> Profile<S> {
    pub fn open(storage: S) -> Self {
        let unsaved = |why: String| Some(format!("{why} Progress will not be saved."));
        let (save, complaint, writable) =
            match storage.read().map(|bytes| bytes.map(|bytes| Save::parse(&bytes))) {
                Ok(None) => (Save::default(), None, true),
                Ok(Some(Ok(save))) => (save, None, true),
                Ok(Some(Err(fault))) => match storage.set_aside() {
                    Ok(place) => {
                        (Save::default(), Some(format!("The save {fault}. It is kept as {place}.")), true)
                    }
                    Err(why) => (Save::default(), unsaved(format!("The save {fault}. {why}")), false),
                },
                Err(why) => (Save::default(), unsaved(why), false),
            };
        Self {
            stored: save.clone(),
            save,
            complaint,
            storage: writable.then_some(storage),
            failed_before: false,
        }
    }

    /// Writes the save, if it has changed.
    pub fn store(&mut self) {
        let Some(storage) = self.storage.as_ref().filter(|_| self.save != self.stored) else {
            return;
        };
        self.stored = self.save.clone();
        let bytes = serde_json::to_vec_pretty(&self.save).expect("a save is plain data");
        if let Err(why) = storage.write(&bytes)
            && !std::mem::replace(&mut self.failed_before, true)
        {
            self.complaint = Some(format!("{why} Progress will last only until you leave."));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::platform::SaveSlot;
    use std::fs;

    const WIN: Record = Record { ticks: 900, beat_par: false, lost_no_tank: true };

    #[test]
    fn a_format_1_save_opens_whole() {
        let save = Save::parse(include_bytes!("../../tests/saves/format-1.json")).unwrap();
        assert_eq!(save.missions["01-example"], WIN);
        let Settings { volume, difficulty, fullscreen, shake, look, color_blind, keys } = save.settings;
        assert_eq!((volume, difficulty, look), (3, Difficulty::Hard, Look::Ink));
        assert_eq!((fullscreen, shake, color_blind), (true, false, true));
        assert_eq!(keys.key(crate::app::input::Action::Up), macroquad::input::KeyCode::Z);
    }

    #[test]
    fn wins_add_up_and_last() {
        let folder = tempfile::tempdir().unwrap();
        let mut profile = Profile::open(SaveSlot::in_folder(folder.path().join("new")));
        profile.save.add_win("one", WIN);
        profile.save.add_win("one", Record { ticks: 700, beat_par: true, lost_no_tank: false });
        profile.store();
        let reopened = Profile::open(SaveSlot::in_folder(folder.path().join("new")));
        assert_eq!(reopened.save.missions["one"], Record { ticks: 700, beat_par: true, lost_no_tank: true });
        assert_eq!(reopened.complaint, None);
    }

    #[test]
    fn damaged_and_newer_saves_are_each_kept_and_reported() {
        let folder = tempfile::tempdir().unwrap();
        let cases =
            [(r#"{"version": 1, "missi"#, "damaged"), (r#"{"version": 2}"#, "newer"), ("", "damaged")];
        for ((text, fault), number) in cases.into_iter().zip(1..) {
            fs::write(folder.path().join("save.json"), text).unwrap();
            let mut profile = Profile::open(SaveSlot::in_folder(folder.path().into()));
            profile.save.add_win("one", WIN);
            profile.store();
            let kept = format!("save-kept-{number}.json");
            assert!(
                profile
                    .complaint
                    .is_some_and(|complaint| complaint.contains(fault) && complaint.contains(&kept))
            );
            assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), text);
        }
    }

    #[test]
    fn storage_that_cannot_be_written_is_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let mut profile = Profile::open(SaveSlot::in_folder(folder.path().join("taken")));
        fs::write(folder.path().join("taken"), "a file, not a folder").unwrap();
        let complaints = ["one", "two"].map(|mission| {
            profile.save.add_win(mission, WIN);
            profile.store();
            profile.complaint.take().is_some()
        });
        assert_eq!((complaints, profile.save.missions.len()), ([true, false], 2));
    }
}
