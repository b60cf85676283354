//! What the page's `?level=` and `?replay=` name, fetched in rounds, since each file can name more.

use super::bundle::{Bundle, check_totals, unopened};
use super::pack::Pack;
use super::zip::is_zip;
use crate::level::files::{has_extension, tidy};
use crate::level::problem::{Place, Problem};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub type Named = (PathBuf, Vec<u8>);

#[derive(Default)]
pub struct Download {
    level: Option<PathBuf>,
    replay: Option<PathBuf>,
    recording: Option<Vec<u8>>,
    files: Bundle,
    asked: BTreeSet<PathBuf>,
}

pub enum Progress {
    /// Fetch these next.
    Wants(Download, Vec<PathBuf>),
    Done {
        pack: Option<Box<Pack>>,
        replay: Option<Named>,
    },
}

impl Download {
    pub fn start(level: Option<PathBuf>, replay: Option<PathBuf>) -> Progress {
        let level = level.as_deref().map(tidy);
        let wanted = level.iter().chain(&replay).cloned().collect();
        Self { level, replay, ..Self::default() }.ask(wanted)
    }

    fn ask(mut self, wanted: Vec<PathBuf>) -> Progress {
        self.asked.extend(wanted.iter().cloned());
        Progress::Wants(self, wanted)
    }

    /// `files` are those of the last round that the site has.
    pub fn receive(mut self, files: Vec<Named>) -> Result<Progress, Problem> {
        let mut zip = None;
        for (path, bytes) in files.into_iter().filter(|(_, bytes)| !is_web_page(bytes)) {
            if Some(&path) == self.replay.as_ref() {
                self.recording = Some(bytes);
            } else if Some(&path) == self.level.as_ref() && (has_extension(&path, "zip") || is_zip(&bytes)) {
                zip = Some(bytes);
            } else {
                self.files.insert(path, bytes)?;
            }
        }
        if let (Some(replay), None) = (&self.replay, &self.recording) {
            return Err(absent(replay));
        }
        let mut pack = match (self.level.clone(), zip) {
            (None, _) => None,
            (Some(name), Some(zip)) => Some(Box::new(Pack::unzip(&name, zip)?)),
            (Some(map), None) if !self.files.contains(&map) => return Err(absent(&map)),
            (Some(map), None) => {
                let mut wanted = self.files.load(&map).used;
                wanted.retain(|path| !self.asked.contains(path));
                if !wanted.is_empty() {
                    check_totals(self.asked.len() + wanted.len(), 0)
                        .map_err(|cause| unopened(&map, cause))?;
                    return Ok(self.ask(wanted));
                }
                Some(Box::new(Pack::of_map(self.files, map)))
            }
        };
        if let Some(pack) = &mut pack {
            pack.is_from_address = true;
        }
        Ok(Progress::Done { pack, replay: self.replay.zip(self.recording) })
    }
}

fn absent(path: &Path) -> Problem {
    Problem::error(Place::file(path), "this site has no such file. Check the address.")
}

/// Some hosts answer every path that they lack with their front page.
fn is_web_page(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    start.starts_with("<!doctype html") || start.starts_with("<html")
}
