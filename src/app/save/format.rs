//! What a save holds, and how it is read.

use super::Best;
use crate::app::input::Bindings;
use crate::sim::{Difficulty, Ending, Outcome, Run, TICKS_PER_SECOND};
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
    /// The endless run that is under way. It has a format of its own.
    pub run: Option<Run>,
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
    pub fullscreen: bool,
    pub shake: bool,
    #[serde(rename = "look")]
    pub style: Style,
    pub color_blind: bool,
    pub aim_line: bool,
    pub ghost: bool,
    pub keys: Bindings,
}

/// Of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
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
        Self {
            version: FORMAT,
            settings: Settings::default(),
            missions: BTreeMap::new(),
            run: None,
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
            fullscreen: false,
            shake: true,
            style: Style::Toy,
            color_blind: false,
            aim_line: true,
            ghost: true,
            keys: Bindings::default(),
        }
    }
}

/// A win of which nothing more is known.
impl Default for Record {
    fn default() -> Self {
        Self { ticks: u32::MAX, beat_par: false, lost_no_tank: false }
    }
}

impl Record {
    /// `None` for a loss. Par is judged by whole seconds, as the clock shows them.
    pub fn of(ending: Ending, par: Option<f32>) -> Option<Self> {
        (ending.outcome == Outcome::Won).then(|| Self {
            ticks: ending.ticks,
            beat_par: par.is_none_or(|par| (ending.ticks / TICKS_PER_SECOND) as f32 <= par),
            lost_no_tank: ending.tanks_lost == 0,
        })
    }
}

impl Save {
    pub fn add_win(&mut self, mission: &str, win: Record) {
        let best = self.missions.entry(mission.into()).or_default();
        best.ticks = best.ticks.min(win.ticks);
        best.beat_par |= win.beat_par;
        best.lost_no_tank |= win.lost_no_tank;
    }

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

    /// A field that makes no sense falls back to its default, and costs nothing else.
    pub(super) fn from_json(stored: &Value) -> Self {
        let mut settings: Settings = field_by_field(&stored["settings"]);
        settings.volume = settings.volume.min(LOUDEST);
        settings.music = settings.music.min(LOUDEST);
        let records =
            stored["missions"].as_object().into_iter().flatten().filter(|(_, record)| record.is_object());
        let missions = records.map(|(key, record)| (key.clone(), field_by_field(record))).collect();
        let run = serde_json::from_value(stored["run"].clone()).ok().filter(Run::is_sound);
        let mut save = Self { version: FORMAT, settings, missions, run, bests: Vec::new() };
        for best in stored["bests"].as_array().into_iter().flatten() {
            serde_json::from_value(best.clone()).into_iter().for_each(|best| save.add_best(best));
        }
        save
    }
}

fn field_by_field<T: Default + Serialize + DeserializeOwned>(stored: &Value) -> T {
    stored.as_object().into_iter().flatten().fold(T::default(), |so_far, (name, value)| {
        let mut trial = json!(so_far);
        trial[name] = value.clone();
        serde_json::from_value(trial).unwrap_or(so_far)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::Action;
    use macroquad::input::KeyCode;

    const RELEASED: &str = include_str!("../../../tests/released/save.json");

    fn read(text: &str) -> Save {
        Save::from_json(&Save::json(text.as_bytes()).unwrap())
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
