//! Live reload.
//!
//! It polls each file by name a few times a second. Unlike change notifications, that sees a save
//! by rename, a file in a folder that has yet to exist, and a network drive.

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

#[derive(Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    next_look: Option<Instant>,
}

impl Watch {
    /// A file keeps its stamp from before it was read, so that a save during a load causes another load.
    pub fn follow(&mut self, files: &[PathBuf]) {
        let stamped =
            |path: &PathBuf| (path.clone(), self.stamps.get(path).copied().unwrap_or_else(|| stamp(path)));
        self.stamps = files.iter().map(stamped).collect();
    }

    /// Whether any has changed since this was last asked.
    pub fn has_changed(&mut self) -> bool {
        if self.next_look.is_some_and(|next| Instant::now() < next) {
            return false;
        }
        self.next_look = Some(Instant::now() + INTERVAL);
        let now = self.stamps.keys().map(|path| (path.clone(), stamp(path))).collect();
        std::mem::replace(&mut self.stamps, now) != self.stamps
    }
}
