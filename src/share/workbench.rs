//! What becomes of files and links that reach the running game. It reads the disk, but does no other
//! input or output: the platform brings [`Delivery`]s, and acts on the [`News`].

use super::bundle::{Bundle, unopened};
use super::card::{Card, digest};
use super::download::{Download, Named, Progress};
use super::edits::Dropped;
use super::link;
use super::pack::{Pack, common_folder, is_map, maps_in, sort_by_name};
use super::versions;
use super::zip::is_zip;
use crate::level::Loaded;
use crate::level::files::{Disk, Files, has_extension};
use crate::level::problem::{Place, Problem};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A new pack is stored if one of its first so many maps can be played.
const MAPS_TRIED: usize = 3;

pub enum Delivery {
    /// Dropped on the page, or picked there.
    Files(Vec<Named>),
    /// Dropped on the desktop's window.
    Paths(Vec<PathBuf>),
    /// Named on the command line, with the mission to play at once.
    Pack(Box<Pack>, Option<usize>),
    Link(String),
    /// The page's `?level=` and `?replay=`.
    Address {
        level: Option<PathBuf>,
        replay: Option<PathBuf>,
    },
    /// Those files of the last [`News::Fetch`] that the site has.
    Fetched(Vec<Named>),
    /// One of "Your levels", and its zip.
    Kept(Box<Card>, Vec<u8>),
    /// The player has said yes to the last [`News::Doubt`].
    Confirmation,
}

#[derive(Debug)]
pub enum News {
    /// With the mission to play at once, unless the player is to choose.
    Opened(Rc<Pack>, Option<usize>),
    /// One that was dropped.
    Replay(PathBuf, Vec<u8>),
    /// One that the page's address names, to be shown at once.
    Showing(PathBuf, Vec<u8>),
    Trouble(Problem),
    Notice(String),
    /// Download these, and deliver them as [`Delivery::Fetched`].
    Fetch(Vec<PathBuf>),
    /// Store this as the current version of its entry. Without a zip, only the card has changed.
    Keep(Box<Card>, Option<Vec<u8>>),
    /// Read this card's zip, and deliver it as [`Delivery::Kept`].
    Read(Box<Card>),
    /// Ask whether what has just opened is a new version of the pack with this name.
    Doubt(String),
    /// What the page's address names has been edited, so the address should name this entry instead.
    Readdress(String),
}

#[derive(Default)]
pub struct Workbench {
    /// Every stored version, in order of rank. The caller keeps this and `won` up to date.
    pub cards: Vec<Card>,
    /// The keys of the missions that have a record.
    pub won: BTreeSet<String>,
    project: Option<Project>,
    waiting: Option<Waiting>,
    news: VecDeque<News>,
}

/// What was last opened or played, which dropped files may join.
#[derive(Clone)]
struct Project {
    pack: Rc<Pack>,
    mission: Option<usize>,
    is_open: bool,
}

/// What the next delivery may go on with. Any other delivery ends it.
enum Waiting {
    Download(Download),
    /// For the player to say whether the project is a new version of this entry.
    VersionOf(String),
    /// For the player to say whether these files are edits of this project, or of this stored pack.
    EditOf(Dropped, Project),
    EditOfStored(Dropped, Box<Card>),
    /// For the stored pack that these files are to join.
    Zip(Dropped),
}

impl Workbench {
    pub fn next_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    pub fn receive(&mut self, delivery: Delivery) {
        if let Err(problem) = self.take_in(delivery) {
            self.news.push_back(News::Trouble(problem));
        }
    }

    fn take_in(&mut self, delivery: Delivery) -> Result<(), Problem> {
        match (delivery, self.waiting.take()) {
            (Delivery::Files(files), _) => self.dropped_files(files)?,
            (Delivery::Paths(paths), _) => self.dropped_paths(paths)?,
            (Delivery::Pack(pack, mission), _) => self.open(*pack, mission),
            (Delivery::Link(link), _) => self.open(Pack::from_link(&link)?, None),
            (Delivery::Address { level, replay }, _) => self.download(Download::start(level, replay)),
            (Delivery::Fetched(files), Some(Waiting::Download(download))) => {
                self.download(download.receive(files)?)
            }
            (Delivery::Kept(card, zip), Some(Waiting::Zip(dropped))) => {
                self.join(&dropped, &Pack::from_stored(&card, zip)?, None)?
            }
            (Delivery::Kept(card, zip), _) => self.show(Pack::from_stored(&card, zip)?, None),
            (Delivery::Confirmation, Some(Waiting::VersionOf(entry))) => self.move_to_entry(&entry),
            (Delivery::Confirmation, Some(Waiting::EditOf(dropped, project))) => {
                self.join(&dropped, &project.pack, project.mission)?
            }
            (Delivery::Confirmation, Some(Waiting::EditOfStored(dropped, card))) => {
                self.waiting = Some(Waiting::Zip(dropped));
                self.news.push_back(News::Read(card));
            }
            (Delivery::Fetched(_) | Delivery::Confirmation, waiting) => self.waiting = waiting,
        }
        Ok(())
    }

    pub fn is_downloading(&self) -> bool {
        matches!(self.waiting, Some(Waiting::Download(_)))
    }

    /// Gives up a download, or a read that has failed.
    pub fn stop_waiting(&mut self) {
        self.waiting = None;
    }

    /// Loads a mission, and makes it the one that dropped files join.
    pub fn load(&mut self, pack: &Rc<Pack>, mission: usize) -> Loaded {
        self.project = Some(Project { pack: pack.clone(), mission: Some(mission), is_open: true });
        pack.load(mission)
    }

    /// The player has left the project, so a map that is dropped from now on does not join it unasked.
    pub fn leave(&mut self) {
        if let Some(project) = &mut self.project {
            project.is_open = false;
        }
    }

    /// Opens a pack that has just arrived. If it only looks like a stored one, both are kept.
    fn open(&mut self, mut pack: Pack, mission: Option<usize>) {
        versions::place(&mut pack.card, &self.cards, &self.won);
        let is_new_entry = versions::of_entry(&self.cards, &pack.card.entry).is_empty();
        // Links have no name but their title, which says too little.
        let is_link = pack.is_from_address && pack.zip.is_none();
        // An old zip or link may be opened again at any time. A folder is the designer's latest work.
        let is_latest = !pack.is_from_address && pack.zip.is_none();
        let kept = if pack.is_worth_storing() { self.keep(&mut pack, is_latest) } else { Err(None) };
        let lookalike = versions::lookalike(&self.cards, &pack.card).cloned();
        self.show(pack, mission);
        match (kept, lookalike) {
            (Ok(()), Some(old)) if is_new_entry && !is_link => {
                self.ask(old.name, Waiting::VersionOf(old.entry))
            }
            (Err(Some(why)), _) => self.news.push_back(News::Notice(why)),
            _ => {}
        }
    }

    fn join(&mut self, dropped: &Dropped, project: &Pack, playing: Option<usize>) -> Result<(), Problem> {
        let (mut pack, mission) = dropped.join(project, playing)?;
        let is_stored = pack.is_worth_storing() || pack.is_from_address;
        let kept = if is_stored { self.keep(&mut pack, true) } else { Err(None) };
        if kept.is_ok() && pack.is_from_address {
            self.news.push_back(News::Readdress(pack.card.entry.clone()));
        }
        // The game explains a map that it cannot play, and a second message would hide that one.
        let is_explained = kept.is_err() && mission.is_some_and(|mission| !pack.load(mission).is_playable());
        self.show(pack, mission);
        if let (Err(Some(why)), false) = (kept, is_explained) {
            self.news.push_back(News::Notice(why));
        }
        Ok(())
    }

    /// Stores it under "Your levels". A version that is there already becomes the current one only if
    /// it `is_latest`. The error has words for the player, unless it is plain that it cannot be played.
    fn keep(&mut self, pack: &mut Pack, is_latest: bool) -> Result<(), Option<String>> {
        if !(0..pack.maps.len().min(MAPS_TRIED)).any(|mission| pack.load(mission).is_playable()) {
            return Err(None);
        }
        let unkept = |why| format!("{} cannot be kept under Your levels: {why}", pack.card.name);
        let zip = pack.zip.take().map_or_else(|| pack.to_zip(|_| {}), Ok).map_err(unkept)?;
        pack.card.digest = digest(&zip).map_err(|cause| unkept(format!("{cause}.")))?;
        let others = versions::of_entry(&self.cards, &pack.card.entry);
        if let Some(stored) = versions::stored(&self.cards, &pack.card) {
            pack.card.take_keys_from(&[stored]);
            (pack.card.id, pack.card.added) = (stored.id.clone(), stored.added);
            if !is_latest && others[0].id != stored.id && !others[0].is_removed {
                return Ok(());
            }
        } else if let Some(broken) = others.first().and_then(|current| newly_broken(pack, current)) {
            return Err(Some(format!(
                "{broken} cannot be played, so Your levels keeps the copy from before."
            )));
        } else {
            pack.card.added = 0;
            pack.card.choose_id();
        }
        self.news.push_back(News::Keep(Box::new(pack.card.clone()), Some(zip)));
        Ok(())
    }

    fn move_to_entry(&mut self, entry: &str) {
        if let Some(Project { pack, mission, .. }) = self.project.take() {
            let mut pack = Rc::unwrap_or_clone(pack);
            versions::add_to_entry(&mut pack.card, &self.cards, entry);
            self.news.push_back(News::Keep(Box::new(pack.card.clone()), None));
            self.show(pack, mission);
        }
    }

    fn show(&mut self, pack: Pack, mission: Option<usize>) {
        let mission = if pack.maps.len() == 1 { Some(0) } else { mission };
        let pack = Rc::new(pack);
        self.project = Some(Project { pack: pack.clone(), mission, is_open: true });
        self.news.push_back(News::Opened(pack, mission));
    }

    fn ask(&mut self, name: String, waiting: Waiting) {
        self.waiting = Some(waiting);
        self.news.push_back(News::Doubt(name));
    }

    fn download(&mut self, progress: Progress) {
        match progress {
            Progress::Wants(download, paths) => {
                self.waiting = Some(Waiting::Download(download));
                self.news.push_back(News::Fetch(paths));
            }
            Progress::Done { pack, replay } => {
                match pack {
                    Some(pack) if pack.is_lone_map() => self.show(*pack, None),
                    Some(pack) => self.open(*pack, None),
                    None => {}
                }
                self.news.extend(replay.map(|(name, bytes)| News::Showing(name, bytes)));
            }
        }
    }

    fn dropped_paths(&mut self, paths: Vec<PathBuf>) -> Result<(), Problem> {
        let (replays, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_replay(path));
        let read = |path: PathBuf| match Disk.read(&path) {
            Ok(bytes) => Ok((path, bytes.into_owned())),
            Err(cause) => Err(unopened(&path, cause)),
        };
        let replay = sole_replay(replays.into_iter().map(read).collect::<Result<_, _>>()?)?;
        let mut maps: Vec<_> = paths.iter().filter(|path| is_map(&Disk, path)).cloned().collect();
        sort_by_name(&mut maps);
        let is_pack = |path: &&PathBuf| path.is_dir() || has_extension(path, "zip");
        match (&paths.iter().filter(is_pack).collect::<Vec<_>>()[..], paths.first()) {
            _ if !maps.is_empty() => self.open(with_files_or_alone(maps, &paths)?, None),
            ([pack], _) => self.open(Pack::open(pack)?, None),
            ([_, second, ..], _) => return Err(fault(second, ONE_PACK)),
            ([], Some(file)) if Disk.read(file).is_ok_and(|bytes| link::in_file(&bytes).is_some()) => {
                self.open(Pack::open(file)?, None)
            }
            ([], Some(stray)) => return Err(fault(stray, STRAY)),
            ([], None) => {}
        }
        self.news.extend(replay);
        Ok(())
    }

    fn dropped_files(&mut self, files: Vec<Named>) -> Result<(), Problem> {
        if files.is_empty() {
            return Err(fault(
                "the folder",
                "there is no map in it. A map is a .tmx or .tmj file from Tiled.",
            ));
        }
        let (replays, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| is_replay(path));
        let replay = sole_replay(replays)?;
        if let Some((second, _)) = files.iter().filter(|(path, _)| has_extension(path, "zip")).nth(1) {
            return Err(fault(second, ONE_PACK));
        }
        match <[Named; 1]>::try_from(files) {
            Ok([(name, zip)]) if has_extension(&name, "zip") || is_zip(&zip) => {
                self.open(Pack::unzip(&name, zip)?, None)
            }
            Ok([file]) => match link::in_file(&file.1) {
                Some(link) => self.open(Pack::from_link(&link)?, None),
                None => self.gather(vec![file])?,
            },
            Err(files) if files.is_empty() => {}
            Err(files) => self.gather(files)?,
        }
        self.news.extend(replay);
        Ok(())
    }

    /// A folder with maps is a project of its own. Other files join the last project if they belong there.
    fn gather(&mut self, files: Vec<Named>) -> Result<(), Problem> {
        let (first, mut bundle) = (files[0].0.clone(), Bundle::default());
        files.into_iter().try_for_each(|(path, bytes)| bundle.insert(path, bytes))?;
        let folder = common_folder(bundle.paths());
        if folder.is_some() && !maps_in(&bundle, folder.as_deref()).is_empty() {
            self.open(Pack::new(bundle, folder)?, None);
            return Ok(());
        }
        let (dropped, before) = (Dropped::new(bundle.clone()), self.project.clone());
        if let Some(Project { pack, mission, is_open }) = &before
            // One that could not be played, and so is not stored, may still be given what it lacks.
            && (*is_open || !dropped.has_maps() && versions::of_entry(&self.cards, &pack.card.entry).is_empty())
            && dropped.surely_belong_to(pack, mission.unwrap_or(0))
        {
            return self.join(&dropped, pack, *mission);
        }
        if !dropped.has_maps() && folder.is_none() {
            return Err(fault(first, STRAY));
        }
        let alone = Pack::new(bundle, folder)?;
        let is_known = versions::entry_for(&self.cards, &alone.card).is_some() && alone.is_worth_storing();
        self.open(alone, None);
        if self.waiting.is_none() && !is_known {
            self.ask_if_edit(dropped, before);
        }
        Ok(())
    }

    fn ask_if_edit(&mut self, dropped: Dropped, last: Option<Project>) {
        let (listed, _) = versions::listed_and_earlier(&self.cards);
        // A project that was removed, or replaced by another window, is no longer the one to join.
        let is_current = |card: &Card| {
            listed.iter().any(|listed| listed.id == card.id)
                || self.cards.iter().all(|old| old.entry != card.entry)
        };
        if let Some(last) = last
            && (last.is_open || is_current(&last.pack.card))
            && !last.pack.is_on_disk()
            && dropped.may_belong_to(&last.pack.card, last.is_open)
        {
            self.ask(last.pack.card.name.clone(), Waiting::EditOf(dropped, last));
        } else if let Some(card) = listed.into_iter().find(|card| dropped.may_belong_to(card, false)).cloned()
        {
            self.ask(card.name.clone(), Waiting::EditOfStored(dropped, Box::new(card)));
        }
    }
}

const ONE_PACK: &str = "drop one pack at a time.";
const STRAY: &str = "it is not a map, a pack or a replay, nor a file that an open level uses.";

fn fault(file: impl AsRef<Path>, message: impl Into<String>) -> Problem {
    Problem::error(Place::file(file.as_ref()), message)
}

fn is_replay(path: &Path) -> bool {
    has_extension(path, "replay")
}

fn sole_replay(mut replays: Vec<Named>) -> Result<Option<News>, Problem> {
    match replays.pop() {
        Some((name, _)) if !replays.is_empty() => Err(fault(name, "drop one replay at a time.")),
        last => Ok(last.map(|(name, bytes)| News::Replay(name, bytes))),
    }
}

/// Maps on the disk have their files round them. One that came by mail has only what was dropped with it.
fn with_files_or_alone(maps: Vec<PathBuf>, dropped: &[PathBuf]) -> Result<Pack, Problem> {
    let in_place = Pack::on_disk(maps);
    if in_place.load(0).is_playable() {
        return Ok(in_place);
    }
    let mut files = Bundle::default();
    dropped.iter().try_for_each(|path| files.insert_from_disk(path))?;
    Ok(Pack::new(files, None).ok().filter(|alone| alone.load(0).is_playable()).unwrap_or(in_place))
}

/// The file of a mission that `current` has too, and that the change has left unplayable.
fn newly_broken<'a>(pack: &'a Pack, current: &Card) -> Option<&'a str> {
    let missions = &pack.card.missions;
    let before = |at: usize| current.missions.iter().find(|old| old.key == missions[at].key);
    let is_edited = |at: usize| before(at).is_none_or(|old| old.content != missions[at].content);
    // If no map has changed, a file that any of them may use has.
    let only_edited = (0..missions.len()).any(is_edited);
    let mut suspects =
        (0..missions.len()).filter(|at| before(*at).is_some() && (is_edited(*at) || !only_edited));
    suspects.find(|at| !pack.load(*at).is_playable()).map(|at| &*missions[at].file)
}
