//! What a save holds, and how it is read.

use super::{Best, Record, Solved};
use crate::app::input::Bindings;
use crate::net::Secret;
use crate::order::Gather;
use crate::run::{Run, Start};
use crate::sim::Difficulty;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const FORMAT: u64 = 1;
pub const LOUDEST: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Save {
    version: u64,
    pub settings: Settings,
    /// By the keys that a `Playlist` gives its missions.
    pub missions: BTreeMap<String, Record>,
    /// By the names of their maps.
    pub trials: BTreeMap<String, Solved>,
    /// The endless run that is under way. It has a format of its own.
    pub run: Option<Run>,
    /// More runs under way. They come from an import, or from two windows that each began one.
    pub other_runs: Vec<Run>,
    /// The highest first.
    pub bests: Vec<Best>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// From 0 to [`LOUDEST`].
    pub volume: u8,
    /// Likewise, as a share of `volume`.
    pub music: u8,
    pub difficulty: Difficulty,
    /// The squad of a new run.
    pub start: Start,
    pub fullscreen: bool,
    pub shake: bool,
    #[serde(rename = "look")]
    pub style: Style,
    pub color_blind: bool,
    pub aim_line: bool,
    pub ghost: bool,
    pub keys: Bindings,
    /// What the others in an online room see. It is empty until the first room.
    pub name: String,
    /// The relay that was last typed on the desktop.
    pub relay: String,
    /// The latest first.
    pub rooms: Vec<KnownRoom>,
}

/// An online room that has been entered and not left on purpose, so that its seat can be taken back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownRoom {
    pub link: String,
    pub secret: Secret,
}

/// How the picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Toy,
    Ink,
    Edges,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            version: FORMAT,
            settings: Settings::default(),
            missions: BTreeMap::new(),
            trials: BTreeMap::new(),
            run: None,
            other_runs: Vec::new(),
            bests: Vec::new(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 7,
            music: 7,
            difficulty: Difficulty::default(),
            start: Start::default(),
            fullscreen: false,
            shake: true,
            style: Style::Toy,
            color_blind: false,
            aim_line: true,
            ghost: true,
            keys: Bindings::default(),
            name: String::new(),
            relay: String::new(),
            rooms: Vec::new(),
        }
    }
}

impl Save {
    /// The JSON of a save that this version may write to. The error finishes "The save ...".
    pub(super) fn json(bytes: &[u8]) -> Result<Value, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let stored: Value = serde_json::from_slice(bytes).map_err(|error| format!("is damaged ({error})"))?;
        match stored["version"].as_u64() {
            Some(FORMAT) => Ok(stored),
            Some(version) if version > FORMAT => {
                Err(format!("is from a newer version of the game (format {version})"))
            }
            _ => Err("is damaged (it does not say its format)".into()),
        }
    }

    /// Reads all that makes sense. If anything does not, it also returns words that finish "The save ...".
    pub(super) fn from_json(stored: &Value) -> (Self, Option<String>) {
        let mut save = Self::default();
        let parts = [
            ("a setting", read_fields(&mut save.settings, &stored["settings"])),
            ("a mission's record", save.read_missions(&stored["missions"])),
            ("a trial's medal", save.read_trials(&stored["trials"])),
            ("a run under way", save.read_runs(stored)),
            ("a score", read_list(&stored["bests"], |best| parse(best).map(|best| save.add_best(best)))),
        ];
        save.settings.volume = save.settings.volume.min(LOUDEST);
        save.settings.music = save.settings.music.min(LOUDEST);
        let bad: Vec<_> = parts.into_iter().filter(|(_, is_sound)| !is_sound).map(|(name, _)| name).collect();
        let damage = format!("has {} that cannot be read, and only the rest is in use", bad.join(" and "));
        (save, (!bad.is_empty()).then_some(damage))
    }

    fn read_missions(&mut self, stored: &Value) -> bool {
        let mut is_sound = stored.is_object() || stored.is_null();
        for (key, record) in stored.as_object().into_iter().flatten() {
            is_sound &=
                record.is_object() && read_fields(self.missions.entry(key.clone()).or_default(), record);
        }
        is_sound
    }

    fn read_trials(&mut self, stored: &Value) -> bool {
        let all = || stored.as_object().into_iter().flatten();
        self.trials = all().filter_map(|(key, solved)| Some((key.clone(), parse(solved)?))).gather();
        (stored.is_object() || stored.is_null()) && self.trials.len() == all().count()
    }

    fn read_runs(&mut self, stored: &Value) -> bool {
        let mut runs = Vec::new();
        let mut read = |run: &Value| parse(run).filter(Run::is_sound).map(|run| runs.push(run));
        let is_current_sound = stored["run"].is_null() || read(&stored["run"]).is_some();
        let are_others_sound = read_list(&stored["other_runs"], read);
        self.set_runs(runs);
        is_current_sound && are_others_sound
    }

    /// Writes it over stored JSON. Fields that only a later version knows stay.
    pub(super) fn write_into(&self, stored: &mut Value) {
        if let Some(missions) = stored["missions"].as_object_mut() {
            missions.retain(|key, _| self.missions.contains_key(key));
        }
        if let Some(trials) = stored["trials"].as_object_mut() {
            trials.retain(|key, _| self.trials.contains_key(key));
        }
        // Parts of two runs do not make a run.
        if self.run.is_none() || parse(&stored["run"]) != self.run {
            stored["run"] = Value::Null;
        }
        apply_changes(stored, &Value::Null, &json!(self));
    }
}

impl Settings {
    /// Makes here each change that turned `before` into `after`.
    pub(super) fn follow(&mut self, before: &Self, after: &Self) {
        let mut changed = json!(self);
        apply_changes(&mut changed, &json!(before), &json!(after));
        read_fields(self, &changed);
    }
}

fn parse<T: DeserializeOwned>(stored: &Value) -> Option<T> {
    serde_json::from_value(stored.clone()).ok()
}

/// Offers every item to `read`. Returns whether it could read them all.
fn read_list(stored: &Value, read: impl FnMut(&Value) -> Option<()>) -> bool {
    match stored {
        Value::Array(items) => items.iter().filter_map(read).count() == items.len(),
        other => other.is_null(),
    }
}

/// Sets each field that makes sense. Returns whether they all do.
fn read_fields<T: Serialize + DeserializeOwned>(target: &mut T, stored: &Value) -> bool {
    if stored.is_object()
        && let Some(whole) = parse(stored)
    {
        *target = whole;
        return true;
    }
    let mut is_sound = stored.is_object() || stored.is_null();
    for (name, value) in stored.as_object().into_iter().flatten() {
        let mut trial = json!(target);
        trial[name] = value.clone();
        match parse(&trial) {
            Some(changed) => *target = changed,
            None => is_sound = false,
        }
    }
    is_sound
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::Action;
    use macroquad::input::KeyCode;

    const RELEASED: &str = include_str!("../../../tests/released/save.json");

    fn read(text: &str) -> Save {
        Save::from_json(&Save::json(text.as_bytes()).unwrap()).0
    }

    #[test]
    fn the_released_save_opens_whole() {
        let save = read(RELEASED);
        assert_eq!(json!(save.missions), serde_json::from_str::<Value>(RELEASED).unwrap()["missions"]);
        assert_eq!((save.missions.len(), save.settings.music), (12, 7));
        let Settings { volume, difficulty, fullscreen, shake, style, color_blind, keys, .. } = save.settings;
        assert_eq!((volume, difficulty, style), (3, Difficulty::Hard, Style::Ink));
        assert_eq!((fullscreen, shake, color_blind), (true, false, true));
        let bound = [Action::Up, Action::Left, Action::Order, Action::Down].map(|action| keys.key(action));
        assert_eq!(bound, [KeyCode::Z, KeyCode::Q, KeyCode::A, KeyCode::S]);
    }

    #[test]
    fn only_the_bad_field_falls_back() {
        type Fallback = fn(&mut Save);
        let cases: [(&str, &str, Fallback); 8] = [
            ("{", "\u{feff}{", |_| {}),
            ("\"shake\"", "\"new\": [], \"shake\"", |_| {}),
            ("\"hard\"", "\"Hard\"", |save| save.settings.difficulty = Difficulty::Normal),
            ("\"volume\": 3", "\"volume\": \"loud\"", |save| save.settings.volume = 7),
            ("\"volume\": 3", "\"volume\": 99", |save| save.settings.volume = LOUDEST),
            ("\"shake\"", "\"music\": 99, \"shake\"", |save| save.settings.music = LOUDEST),
            ("1500", "-1", |save| save.missions.get_mut("01-roll-out").unwrap().ticks = u32::MAX),
            ("\"01-roll-out\"", "\"junk\": 5, \"01-roll-out\"", |_| {}),
        ];
        for (good, bad, fall_back) in cases {
            let mut expected = read(RELEASED);
            fall_back(&mut expected);
            assert_eq!(read(&RELEASED.replacen(good, bad, 1)), expected, "{bad}");
        }
    }
}
