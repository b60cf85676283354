//! Levels that are made in the editor, and packs of them, as versions for "Your levels".

use super::card::{Card, digest, hash};
use super::pack::Pack;
use super::{versions, zip};
use crate::level::files::{has_extension, tidy};
use crate::level::{IDENTITY_FILE, Part, identity, new_identity, stock};
use std::iter;
use std::path::{Path, PathBuf};

/// The folder that maps are put in when their files are above them.
const FOLDER: &str = "levels";

/// All that is stored with a level, apart from the level itself.
pub struct Work {
    /// What each version's card takes over: its entry, its project, what it was made from and its name.
    pub card: Card,
    /// The text of the identity file, which also has the maker's wins.
    pub identity: Vec<u8>,
    /// The rest of the pack that the level is in.
    others: Vec<Part>,
}

impl Work {
    pub fn new(random: u64) -> Self {
        let mut work = Self { card: Card::default(), identity: Vec::new(), others: Vec::new() };
        work.part_from_entry(random);
        work
    }

    /// For a pack with this card's name. One that has no entry yet gets one.
    pub fn of_pack(card: &Card, random: u64) -> Self {
        let project = card.project.as_deref().and_then(|project| u64::from_str_radix(project, 16).ok());
        let mut work = Self::new(project.unwrap_or(random));
        work.card.name.clone_from(&card.name);
        if !card.entry.is_empty() {
            work.card.entry.clone_from(&card.entry);
        }
        work
    }

    /// Makes it a project and an entry of its own.
    pub fn part_from_entry(&mut self, random: u64) {
        let project = format!("{random:016x}");
        (self.card.entry, self.card.project) = (hash([&project]), Some(project));
        self.card.parent.clear();
        self.identity = new_identity(random).into();
    }

    /// With the files of one of its levels, the map first.
    pub fn open(pack: &Pack, mission: usize) -> (Self, Vec<Part>) {
        let mut level = pack.parts(mission);
        let count = level.len();
        level.extend(pack.files().filter(|file| file.path != pack.maps[mission]));
        rebase(&mut level);
        let mut others = level.split_off(count);
        let identity = others.extract_if(.., |file| file.path.ends_with(IDENTITY_FILE)).next();
        let card = Card { parent: pack.card.id.clone(), unsaved_in: String::new(), ..pack.card.clone() };
        (Self { card, identity: identity.map(|file| file.bytes).unwrap_or_default(), others }, level)
    }

    /// The card and the zip that store these files, of which the first is a map. `cards` are those stored already.
    pub fn version(&self, mut files: Vec<Part>, cards: &[Card]) -> Result<(Card, Vec<u8>), String> {
        if !has_extension(&files[0].path, "tmx") && !has_extension(&files[0].path, "tmj") {
            files[0].path.set_extension("tmx");
        }
        for other in &self.others {
            if files.iter().all(|file| file.path != other.path) {
                files.push(other.clone());
            }
        }
        rebase(&mut files);
        if !self.identity.is_empty() {
            files.push(Part { path: IDENTITY_FILE.into(), bytes: self.identity.clone() });
        }
        let in_folder =
            |file: &Part| Part { path: Path::new("work").join(&file.path), bytes: file.bytes.clone() };
        let zip = zip::write(stock::without_lent(&files).into_iter().map(in_folder))
            .map_err(|cause| format!("it cannot be zipped: {cause}."))?;
        let made = Pack::unzip("work.zip".as_ref(), zip.clone()).map_err(|problem| problem.message)?.card;
        let mut card = Card {
            missions: made.missions,
            own_files: made.own_files,
            digest: digest(&zip).map_err(|cause| format!("{cause}."))?,
            is_own: true,
            added: 0,
            ..self.card.clone()
        };
        // A lone level is listed by its title, and by whatever followed that in its name.
        if card.missions.len() == 1 && card.members.is_empty() {
            let before = self.card.missions.first().map_or("", |old| &old.title);
            let ending = self.card.name.strip_prefix(before).unwrap_or_default();
            card.name = format!("{}{ending}", card.missions[0].title);
        }
        versions::add_to_entry(&mut card, cards, &self.card.entry);
        card.choose_id();
        Ok((card, zip))
    }

    /// A version that has the first level of each of these, in this order. The error is a sentence.
    pub fn pack_of(mut self, members: &[Pack], cards: &[Card]) -> Result<(Card, Vec<u8>), String> {
        let mut files = Vec::<Part>::new();
        for (number, pack) in (1..).zip(members) {
            let mut parts = pack.parts(0);
            // Maps play in the order of their names, so they share a folder.
            let map = parts[0].path.clone();
            for part in &mut parts {
                part.path = seen_from(&map, &part.path);
            }
            let extension = if has_extension(&map, "tmx") { "tmx" } else { "tmj" };
            let title: String =
                pack.card.missions[0].title.chars().filter(|c| c.is_alphanumeric() || *c == ' ').collect();
            parts[0].path = format!("{}.{extension}", format!("{number:02} {title}").trim()).into();
            if let Some(win) = pack.load(0).level.and_then(|level| level.source.makers_win()) {
                self.identity = identity::with_win(&self.identity, &parts, win);
            }
            for part in parts {
                let is_stock = |part: &Part| stock::recognise(&part.bytes).is_some();
                match files.iter().find(|file| file.path == part.path) {
                    None => files.push(part),
                    Some(file) if file.bytes == part.bytes || is_stock(file) && is_stock(&part) => {}
                    Some(_) => {
                        let (name, file) = (&pack.card.name, part.path.display());
                        return Err(format!(
                            "{name} and an earlier level have different files called {file}."
                        ));
                    }
                }
            }
        }
        self.card.members = members.iter().map(|pack| pack.card.entry.clone()).collect();
        self.card.parent = hash(members.iter().map(|pack| &pack.card.id));
        self.version(files, cards).map_err(|why| format!("{}: {why}", self.card.name))
    }
}

/// The way to a file from the folder of a map.
fn seen_from(map: &Path, file: &Path) -> PathBuf {
    let way = |(steps, folder)| {
        Some(iter::repeat_n("..", steps).collect::<PathBuf>().join(file.strip_prefix(folder).ok()?))
    };
    map.ancestors().skip(1).enumerate().find_map(way).unwrap_or_else(|| file.to_owned())
}

/// Gives the files their paths from the nearest folder that holds them all.
fn rebase(files: &mut [Part]) {
    let steps_up = |file: &Part| file.path.iter().take_while(|name| *name == "..").count();
    let folder: PathBuf = iter::repeat_n(FOLDER, files.iter().map(steps_up).max().unwrap_or(0)).collect();
    for file in files.iter_mut() {
        file.path = zip::downwards(&tidy(&folder.join(&file.path)));
    }
    let first = files[0].path.clone();
    let holds_all = |folder: &&Path| files.iter().all(|file| file.path.starts_with(folder));
    let above = first.ancestors().skip(1).find(holds_all).unwrap_or("".as_ref());
    for file in files {
        file.path = file.path.strip_prefix(above).unwrap_or(&file.path).to_owned();
    }
}
