//! All of a player's progress as one file, which the desktop and the page both read.

use super::{Save, Settings, Shelf};
use crate::order::Gather;
use crate::replay::Replay;
use crate::share::{self, Card};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const KIND: &str = "Hull Down progress";
const FORMAT: u64 = 1;

pub struct Backup {
    pub save: Save,
    /// Each version's card and zip, in order of rank.
    pub levels: Vec<(Card, Vec<u8>)>,
    /// By the mission's key.
    pub ghosts: BTreeMap<String, Replay>,
}

/// What every format of the file has.
#[derive(Deserialize)]
struct Label {
    kind: String,
    format: u64,
}

/// The JSON of format 1. Zips and ghosts are in base64.
#[derive(Serialize, Deserialize)]
struct File {
    kind: String,
    format: u64,
    save: Value,
    levels: Vec<Level>,
    ghosts: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Level {
    card: Value,
    zip: String,
}

impl Backup {
    pub const EXTENSION: &str = "hulldown";
    /// In bytes.
    pub const LARGEST: usize = 512 << 20;

    /// The error is a sentence for the player.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let level = |(card, zip): &(Card, Vec<u8>)| Level { card: json!(card), zip: BASE64.encode(zip) };
        let ghost = |(key, run): (&String, &Replay)| (key.clone(), BASE64.encode(run.to_bytes()));
        let file = File {
            kind: KIND.into(),
            format: FORMAT,
            save: json!(self.save),
            levels: self.levels.iter().map(level).collect(),
            ghosts: self.ghosts.iter().map(ghost).gather(),
        };
        let bytes = serde_json::to_vec(&file).expect("it is plain data");
        if bytes.len() > Self::LARGEST {
            return Err(format!(
                "The file would pass the limit of {} MiB. Delete some earlier versions from Your levels.",
                Self::LARGEST >> 20
            ));
        }
        Ok(bytes)
    }

    /// Reads all of it or none of it. The error reads on from the file's name.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |part: &str| format!("is damaged: {part} cannot be read");
        let foreign = || "is not a file that Export has made".to_owned();
        if bytes.len() > Self::LARGEST {
            return Err(format!("passes the limit of {} MiB", Self::LARGEST >> 20));
        }
        match serde_json::from_slice(bytes) {
            Ok(Label { kind, .. }) if kind != KIND => return Err(foreign()),
            Ok(Label { format: FORMAT, .. }) => {}
            Ok(Label { format, .. }) => {
                return Err(format!("is in format {format}, from a newer version of the game"));
            }
            Err(_) if bytes.starts_with(format!(r#"{{"kind":"{KIND}""#).as_bytes()) => {
                return Err("is damaged or cut short".into());
            }
            Err(_) => return Err(foreign()),
        }
        let file: File = serde_json::from_slice(bytes).map_err(|_| damaged("its list of contents"))?;
        let json =
            Save::json(file.save.to_string().as_bytes()).map_err(|why| format!("has a save that {why}"))?;
        let (save, None) = Save::from_json(&json) else {
            return Err(damaged("its save"));
        };
        let level = |Level { card, zip }| {
            let (card, zip) = (Card::parse(card.to_string().as_bytes()).ok()?, BASE64.decode(zip).ok()?);
            share::digest(&zip).is_ok().then_some((card, zip))
        };
        let ghost = |(key, run)| Some((key, Replay::from_bytes(&BASE64.decode(run).ok()?).ok()?));
        Ok(Self {
            save,
            levels: file.levels.into_iter().map(level).collect::<Option<_>>().ok_or(damaged("a level"))?,
            ghosts: file.ghosts.into_iter().map(ghost).collect::<Option<_>>().ok_or(damaged("a ghost"))?,
        })
    }

    /// Such as "3 missions won, 1 run under way and 2 ghosts".
    pub fn contents(&self) -> String {
        let cards: Vec<_> = self.levels.iter().map(|(card, _)| card.clone()).collect();
        let (listed, earlier) = share::versions::listed_and_earlier(&cards);
        let counts = [
            (self.save.missions.len(), "mission won", "missions won"),
            (self.save.trials.len(), "trial solved", "trials solved"),
            (self.save.runs().len(), "run under way", "runs under way"),
            (self.save.bests.len(), "score", "scores"),
            (self.ghosts.len(), "ghost", "ghosts"),
            (listed.len(), "entry of Your levels", "entries of Your levels"),
            (earlier.len(), "earlier version", "earlier versions"),
        ];
        let mut parts: Vec<_> = (counts.into_iter().filter(|(count, ..)| *count > 0))
            .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
            .collect();
        match (parts.pop(), parts.is_empty()) {
            (None, _) => "only settings".into(),
            (Some(only), true) => only,
            (Some(last), false) => format!("{} and {last}", parts.join(", ")),
        }
    }

    /// Adds it to what the player has, and takes nothing away. Returns sentences that say so.
    pub fn merge_into(self, save: &mut Save, shelf: &mut Shelf) -> String {
        let mut report = format!("It has {}. Whatever was new or better has been added.", self.contents());
        // Whether a window is fullscreen belongs to the device.
        let fullscreen = save.settings.fullscreen;
        let theirs = Settings { fullscreen, ..self.save.settings.clone() };
        if save.settings == (Settings { fullscreen, ..Settings::default() }) {
            save.settings = theirs;
        } else if save.settings != theirs {
            report += " Your settings stay as you have set them here.";
        }
        let others = save.other_runs.len();
        for run in self.save.runs() {
            save.add_run(run);
        }
        if save.other_runs.len() > others {
            report += " You now have several runs under way: Other run, on the Endless run screen, changes between them.";
        }
        save.add_records(&self.save);
        shelf.import(self, save);
        report
    }
}
