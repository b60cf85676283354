//! Whether loose files that are dropped on the page are edits of a project that the game already has.

use super::bundle::Bundle;
use super::card::Card;
use super::pack::{Pack, maps_in};
use super::search::same_name;
use crate::level::files::Files;
use crate::level::problem::Problem;
use crate::level::stock::{self, STARTER};
use crate::level::{identity, read};
use std::path::{Path, PathBuf};

pub struct Dropped {
    files: Bundle,
    maps: Vec<PathBuf>,
    /// Of the first map, if it can be read and has one.
    title: Option<String>,
    /// The files that the first map uses, and that were not dropped with it.
    lacking: Vec<PathBuf>,
}

impl Dropped {
    pub fn new(files: Bundle) -> Self {
        let maps = maps_in(&files, None);
        let title = maps.first().and_then(|map| read::title(&files.read(map).ok()?));
        let mut lacking = maps.first().map(|map| files.load(map).used).unwrap_or_default();
        lacking.retain(|path| !files.paths().any(|file| same_name(file, path)));
        Self { files, maps, title, lacking }
    }

    pub fn has_maps(&self) -> bool {
        !self.maps.is_empty()
    }

    /// Whether they are newer copies of an open project's files, files that it lacks, or a map that
    /// needs its files. A map with another title may be someone else's, so that is not certain.
    pub fn surely_belong_to(&self, project: &Pack, mission: usize) -> bool {
        if project.is_on_disk() || self.is_of_another_project(&project.card) {
            return false;
        }
        if self.maps.is_empty() {
            let used = project.load(mission).used;
            let is_known = |file| project.has_like(file) || used.iter().any(|path| same_name(path, file));
            return self.files.paths().any(is_known);
        }
        let has_nothing_to_lose = !project.is_worth_storing() && !project.is_from_address;
        let is_same_title =
            |title: &str| has_nothing_to_lose || self.title.as_ref().is_none_or(|own| own == title);
        self.namesakes(&project.card).any(is_same_title)
            || self.lacking.iter().any(|path| stock::part_for(path).is_none() && project.has_like(path))
    }

    /// Whether it is worth asking the player. For a project that is not open, the name of a map is too little.
    pub fn may_belong_to(&self, card: &Card, is_open: bool) -> bool {
        let is_own = |path: &Path| card.own_files.iter().any(|own| same_name(own.as_ref(), path));
        let Some(map) = self.maps.first() else {
            return self.files.paths().any(is_own);
        };
        let (is_starter, needs_own) =
            (same_name(map, STARTER.as_ref()), self.lacking.iter().any(|path| is_own(path)));
        let is_likely =
            |title: &str| is_open || needs_own || !is_starter && self.title.as_deref() == Some(title);
        !self.is_of_another_project(card) && self.namesakes(card).any(is_likely)
    }

    /// The titles of the missions whose file has the name of the first dropped map.
    fn namesakes<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = &'a str> {
        let is_namesake = |file: &str| self.maps.first().is_some_and(|map| same_name(map, file.as_ref()));
        card.missions.iter().filter(move |mission| is_namesake(&mission.file)).map(|mission| &*mission.title)
    }

    fn is_of_another_project(&self, card: &Card) -> bool {
        let own = identity::of_folder(Path::new(""), &self.files);
        own.zip(card.project.as_ref()).is_some_and(|(own, theirs)| !theirs.starts_with(&own))
    }

    /// The project with these files in it, and the mission to play. `playing` is the one on the field.
    pub fn join(&self, project: &Pack, playing: Option<usize>) -> Result<(Pack, Option<usize>), Problem> {
        let joined = project.joined(&self.files, playing.unwrap_or(0))?;
        let playing =
            playing.and_then(|mission| joined.maps.iter().position(|map| *map == project.maps[mission]));
        let mission = match &self.maps[..] {
            [] => playing,
            [dropped] => {
                let mut missions = playing.into_iter().chain(0..joined.maps.len());
                missions.find(|mission| same_name(&joined.maps[*mission], dropped))
            }
            _ => None,
        };
        Ok((joined, mission))
    }
}
