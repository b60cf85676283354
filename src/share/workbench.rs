//! What becomes of files and links that reach the running game. It reads the disk, but does no other
//! input or output: the platform brings [`Delivery`]s, and acts on the [`News`].

use super::bundle::{Bundle, unopened};
use super::card::Card;
use super::download::{Download, Named, Progress};
use super::edits::Dropped;
use super::link;
use super::pack::{Pack, common_folder, is_map, maps_in, sort_by_name};
use super::storing::{self, Verdict};
use super::versions;
use super::zip::is_zip;
use crate::level::Loaded;
use crate::level::files::{Disk, Files, has_extension};
use crate::level::problem::{Place, Problem};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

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
        let lookalike = versions::lookalike(&self.cards, &pack.card).cloned();
        // A maker who tries their own link needs no second copy.
        let is_own = is_link && versions::has_own(&self.cards, &pack.card.missions[0]);
        let verdict = if pack.is_worth_storing() && !is_own {
            storing::judge(&mut pack, &self.cards, is_latest)
        } else {
            Verdict::Leave
        };
        if self.store_and_show(pack, mission, verdict)
            && is_new_entry
            && !is_link
            && let Some(old) = lookalike
        {
            self.ask(old.name, Waiting::VersionOf(old.entry));
        }
    }

    fn join(&mut self, dropped: &Dropped, project: &Pack, playing: Option<usize>) -> Result<(), Problem> {
        let (mut pack, mission) = dropped.join(project, playing)?;
        let (entry, is_from_address) = (pack.card.entry.clone(), pack.is_from_address);
        // The game explains a map that it cannot play, and a second message would hide that one.
        let plays = mission.is_none_or(|mission| pack.load(mission).is_playable());
        let verdict = if plays && (pack.is_worth_storing() || is_from_address) {
            storing::judge(&mut pack, &self.cards, true)
        } else {
            Verdict::Leave
        };
        if self.store_and_show(pack, mission, verdict) && is_from_address {
            self.news.push_back(News::Readdress(entry));
        }
        Ok(())
    }

    /// Returns whether it is stored.
    fn store_and_show(&mut self, pack: Pack, mission: Option<usize>, verdict: Verdict) -> bool {
        let is_stored = matches!(verdict, Verdict::Store(_));
        let mut notice = None;
        match verdict {
            Verdict::Store(zip) => self.news.push_back(News::Keep(Box::new(pack.card.clone()), Some(zip))),
            Verdict::Refuse(why) => notice = Some(News::Notice(why)),
            Verdict::Leave => {}
        }
        self.show(pack, mission);
        self.news.extend(notice);
        is_stored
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
            return Err(fault("the folder", NO_MAP));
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
            && *is_open
            && dropped.surely_belong_to(pack, mission.unwrap_or(0))
        {
            return self.join(&dropped, pack, *mission);
        }
        if !dropped.has_maps() {
            return match folder {
                _ if self.ask_if_edit(dropped, before) => Ok(()),
                Some(folder) => Err(fault(folder, NO_MAP)),
                None => Err(fault(first, STRAY)),
            };
        }
        let alone = Pack::new(bundle, folder)?;
        let is_known = versions::entry_for(&self.cards, &alone.card).is_some() && alone.is_worth_storing();
        self.open(alone, None);
        if self.waiting.is_none() && !is_known {
            self.ask_if_edit(dropped, before);
        }
        Ok(())
    }

    /// Returns whether there is a project to ask about.
    fn ask_if_edit(&mut self, dropped: Dropped, last: Option<Project>) -> bool {
        let (listed, _) = versions::listed_and_earlier(&self.cards);
        // A project that was removed, or replaced by another window, is no longer the one to join.
        let is_current = |card: &Card| {
            listed.iter().any(|listed| listed.id == card.id)
                || self.cards.iter().all(|old| old.entry != card.entry)
        };
        if let Some(last) = last
            && (last.is_open || is_current(&last.pack.card))
            && !last.pack.is_on_disk()
            && (dropped.may_belong_to(&last.pack.card, last.is_open)
                || !dropped.has_maps() && dropped.surely_belong_to(&last.pack, last.mission.unwrap_or(0)))
        {
            self.ask(last.pack.card.name.clone(), Waiting::EditOf(dropped, last));
        } else if let Some(card) = listed.into_iter().find(|card| dropped.may_belong_to(card, false)).cloned()
        {
            self.ask(card.name.clone(), Waiting::EditOfStored(dropped, Box::new(card)));
        }
        self.waiting.is_some()
    }
}

const NO_MAP: &str = "there is no map in it. A map is a .tmx or .tmj file from Tiled.";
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
