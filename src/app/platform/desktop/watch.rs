//! Live reload.
//!
//! It asks after each file by name a few times a second. Unlike a subscription, that sees a save
//! by rename, a file in a folder that has yet to exist, and a network drive.

use crate::app::platform::Arrival;
use crate::level::{self, Disk, Loaded};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);

/// `None` for a file that is not there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The level that a designer is working on, if there is one.
#[derive(Default)]
pub struct Workbench {
    map: PathBuf,
    stamps: BTreeMap<PathBuf, Stamp>,
    next_look: Option<Instant>,
}

impl Workbench {
    pub fn watching(map: PathBuf) -> (Self, Loaded) {
        let mut workbench = Self::default();
        workbench.choose(&map);
        let loaded = workbench.load();
        (workbench, loaded)
    }

    pub fn choose(&mut self, map: &Path) {
        (self.map, self.stamps) = (map.to_owned(), [(map.to_owned(), None)].into());
    }

    pub fn poll(&mut self) -> Option<Arrival> {
        if self.next_look.is_some_and(|next| Instant::now() < next) {
            return None;
        }
        let changed = self.stamps.iter().any(|(path, known)| stamp(path) != *known);
        let saved = changed
            .then(|| self.load())
            .inspect(|loaded| loaded.problems.iter().for_each(|problem| eprintln!("{problem}")));
        self.next_look = Some(Instant::now() + INTERVAL);
        saved.map(|loaded| Arrival::Saved(Box::new(loaded)))
    }

    fn load(&mut self) -> Loaded {
        // Stamped before they are read, so that a save during the load brings another.
        let before: BTreeMap<_, _> = self.stamps.keys().map(|path| (path.clone(), stamp(path))).collect();
        let loaded = level::load(&self.map, &Disk);
        let stamped =
            |path: &PathBuf| (path.clone(), before.get(path).copied().unwrap_or_else(|| stamp(path)));
        self.stamps = loaded.used.iter().map(stamped).collect();
        loaded
    }
}
