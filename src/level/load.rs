//! The way from a map's file to a level: read, build, check.

use super::files::{Files, Sources};
use super::problem::{Problem, Problems, Severity};
use super::read::Reading;
use super::{Level, build, check, read};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// Present whenever the map and its files could be read, even if it is not playable.
    pub level: Option<Level>,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// How many there are of each class that occurs.
    pub things: BTreeMap<&'static str, usize>,
    /// Every file that was asked for, found or not, the map included.
    pub used: Vec<PathBuf>,
}

impl Loaded {
    pub fn is_playable(&self) -> bool {
        self.level.is_some() && self.errors().next().is_none()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        let is_error = |problem: &&Problem| problem.severity == Severity::Error;
        self.problems.iter().filter(is_error)
    }
}

/// Loads a TMX or JSON map. It goes on past each problem for as long as it can, to report them all.
pub fn load(path: impl AsRef<Path>, files: &dyn Files) -> Loaded {
    load_as(Reading::Today, path.as_ref(), files)
}

pub(super) fn load_as(reading: Reading, path: &Path, files: &dyn Files) -> Loaded {
    let mut sources = Sources::new(files, reading);
    let mut problems = Problems::default();
    let mut loaded = Loaded::default();
    let built = read::map(path, &mut sources, &mut problems)
        .and_then(|map| build::level(map, &mut sources, &mut problems));
    match built {
        Ok(mut built) => {
            // If a file could not be read, "no player" would only be a symptom of that.
            if built.has_all_things {
                check::mission(&mut built, &mut problems);
            }
            if built.has_all_pictures {
                check::stacking(&built, &mut problems);
            }
            check::project(path, &mut sources, &mut problems);
            loaded.things = built.counts;
            loaded.level = (built.has_all_things && built.has_all_pictures).then_some(built.level);
        }
        Err(problem) => problems.push(problem),
    }
    loaded.problems = problems.finish(path);
    loaded.used = sources.into_used();
    loaded
}
