//! What becomes of files and links that reach the running game. It does no input or output of its
//! own but reading the disk: the platform brings [`Delivery`]s, and acts on the [`News`].

use super::bundle::{Bundle, check_totals, unopened};
use super::card::Card;
use super::pack::{Pack, common_folder, is_map, maps_in, sort_by_name};
use super::search::same_name;
use super::zip::is_zip;
use crate::level::files::{Disk, Files, has_extension, tidy};
use crate::level::problem::{Place, Problem};
use crate::level::{Loaded, stock};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

type Named = (PathBuf, Vec<u8>);

pub enum Delivery {
    /// Dropped on the page, or picked there.
    Files(Vec<Named>),
    /// Dropped on the desktop's window.
    Paths(Vec<PathBuf>),
    Link(String),
    /// The page's `?level=` and `?replay=`.
    Address {
        level: Option<PathBuf>,
        replay: Option<PathBuf>,
    },
    /// Those files of the last [`News::Fetch`] that the site has.
    Fetched(Vec<Named>),
    /// One of "Your levels", and its zip.
    Kept(Card, Vec<u8>),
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
    /// Download these, and deliver them as [`Delivery::Fetched`].
    Fetch(Vec<PathBuf>),
    /// Store this under "Your levels".
    Keep(Card, Vec<u8>),
}

#[derive(Default)]
pub struct Workbench {
    /// "Your levels", which the platform keeps up to date.
    pub cards: Vec<Card>,
    /// What was last opened or played, which dropped files may join.
    current: Option<(Rc<Pack>, Option<usize>)>,
    download: Option<Download>,
    news: VecDeque<News>,
}

#[derive(Default)]
struct Download {
    level: Option<PathBuf>,
    replay: Option<PathBuf>,
    recording: Option<Vec<u8>>,
    files: Bundle,
    asked: BTreeSet<PathBuf>,
}

impl Workbench {
    pub fn next_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    pub fn receive(&mut self, delivery: Delivery) {
        // Anything else that arrives overtakes a download.
        let download = self.download.take();
        let result = match delivery {
            Delivery::Files(files) => self.dropped_files(files),
            Delivery::Paths(paths) => self.dropped_paths(paths),
            Delivery::Link(link) => Pack::from_link(&link).map(|pack| self.open(pack, None)),
            Delivery::Address { level, replay } => {
                let level = level.as_deref().map(tidy);
                let wanted = level.iter().chain(&replay).cloned().collect();
                self.fetch(Download { level, replay, ..Download::default() }, wanted);
                Ok(())
            }
            Delivery::Fetched(files) => download.map_or(Ok(()), |download| self.fetched(download, files)),
            Delivery::Kept(card, zip) => {
                Pack::unzip(format!("{}.zip", card.name.replace('/', "-")).as_ref(), zip).map(|mut pack| {
                    pack.card.succeed(&card);
                    (pack.card.name, pack.card.file) = (card.name, card.file);
                    self.show(pack, None)
                })
            }
        };
        self.news.extend(result.err().map(News::Trouble));
    }

    pub fn is_downloading(&self) -> bool {
        self.download.is_some()
    }

    pub fn cancel_download(&mut self) {
        self.download = None;
    }

    /// Loads a mission, and makes it the one that dropped files join.
    pub fn load(&mut self, pack: &Rc<Pack>, mission: usize) -> Loaded {
        self.current = Some((pack.clone(), Some(mission)));
        pack.load(mission)
    }

    /// A folder, a zip or a link is kept under "Your levels". Loose files are work in progress.
    pub fn open(&mut self, pack: Pack, mission: Option<usize>) {
        if pack.is_whole() { self.keep(pack, mission) } else { self.show(pack, mission) }
    }

    fn keep(&mut self, mut pack: Pack, mission: Option<usize>) {
        let id = pack.card.id.clone();
        if let Some(old) = self.cards.iter().find(|old| old.id == id || pack.card.is_version_of(old)) {
            pack.card.succeed(old);
        }
        // What cannot be played does not take the place of what can.
        let plays = (0..pack.maps.len().min(3)).any(|mission| pack.load(mission).is_playable());
        if plays {
            let kept = pack.zip.take().map_or_else(|| pack.to_zip(|_| {}), Ok);
            self.news.push_back(match kept {
                Ok(zip) => News::Keep(pack.card.clone(), zip),
                Err(why) => News::Trouble(fault(&pack.card.name, format!("it cannot be kept: {why}"))),
            });
        }
        self.show(pack, mission);
    }

    fn show(&mut self, pack: Pack, mission: Option<usize>) {
        let mission = mission.or((pack.maps.len() == 1).then_some(0));
        let pack = Rc::new(pack);
        self.current = Some((pack.clone(), mission));
        self.news.push_back(News::Opened(pack, mission));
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
            _ if !maps.is_empty() => self.show(with_files_or_alone(maps, &paths)?, None),
            ([pack], _) => self.open(Pack::open(pack)?, None),
            ([_, second, ..], _) => return Err(fault(second, ONE_PACK)),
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
            Ok([(name, zip)]) if has_extension(&name, "zip") || is_zip(&zip) => self.unzip(&name, zip)?,
            Ok(file) => self.gather(file.into())?,
            Err(files) if files.is_empty() => {}
            Err(files) => self.gather(files)?,
        }
        self.news.extend(replay);
        Ok(())
    }

    fn unzip(&mut self, name: &Path, zip: Vec<u8>) -> Result<(), Problem> {
        Pack::unzip(name, zip).map(|pack| self.open(pack, None))
    }

    /// A folder with maps is a project of its own. Other files join the current one if they belong there.
    fn gather(&mut self, files: Vec<Named>) -> Result<(), Problem> {
        let (first, mut dropped) = (files[0].0.clone(), Bundle::default());
        files.into_iter().try_for_each(|(path, bytes)| dropped.insert(path, bytes))?;
        let folder = common_folder(dropped.paths());
        let maps = maps_in(&dropped, folder.as_deref());
        if let Some((project, mission)) = self.current.clone()
            && (folder.is_none() || maps.is_empty())
            && belongs(&dropped, &maps, &project, mission.unwrap_or(0))
        {
            let joined = project.joined(&dropped, mission.unwrap_or(0))?;
            let before = mission.map(|mission| &project.maps[mission]);
            let mission = match &maps[..] {
                [] => joined.maps.iter().position(|map| Some(map) == before),
                [dropped] => {
                    let mut namesakes =
                        (0..joined.maps.len()).filter(|&at| same_name(&joined.maps[at], dropped));
                    namesakes.clone().find(|&at| Some(&joined.maps[at]) == before).or(namesakes.next())
                }
                _ => None,
            };
            self.open(joined, mission);
        } else if maps.is_empty() && folder.is_none() {
            return Err(fault(first, STRAY));
        } else {
            self.open(Pack::new(dropped, folder)?, None);
        }
        Ok(())
    }

    fn fetch(&mut self, mut download: Download, wanted: Vec<PathBuf>) {
        download.asked.extend(wanted.iter().cloned());
        self.download = Some(download);
        self.news.push_back(News::Fetch(wanted));
    }

    /// Each file can name more, so this goes round until a load asks for nothing new.
    fn fetched(&mut self, mut download: Download, files: Vec<Named>) -> Result<(), Problem> {
        let (mut zip, absent) = (None, |path| fault(path, "this site has no such file. Check the address."));
        for (path, bytes) in files.into_iter().filter(|(_, bytes)| !is_web_page(bytes)) {
            if Some(&path) == download.replay.as_ref() {
                download.recording = Some(bytes);
            } else if Some(&path) == download.level.as_ref()
                && (has_extension(&path, "zip") || is_zip(&bytes))
            {
                zip = Some(bytes);
            } else {
                download.files.insert(path, bytes)?;
            }
        }
        if let (Some(replay), None) = (&download.replay, &download.recording) {
            return Err(absent(replay.clone()));
        }
        match (download.level.clone(), zip) {
            (None, _) => {}
            (Some(name), Some(zip)) => self.unzip(&name, zip)?,
            (Some(map), None) if !download.files.contains(&map) => return Err(absent(map)),
            (Some(map), None) => {
                let mut wanted = download.files.load(&map).used;
                wanted.retain(|path| !download.asked.contains(path));
                if !wanted.is_empty() {
                    check_totals(download.asked.len() + wanted.len(), 0)
                        .map_err(|cause| unopened(&map, cause))?;
                    self.fetch(download, wanted);
                    return Ok(());
                }
                self.show(Pack::of_map(download.files, map), None);
            }
        }
        self.news
            .extend(download.replay.zip(download.recording).map(|(name, bytes)| News::Showing(name, bytes)));
        Ok(())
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

/// Some hosts answer every path that they lack with their front page.
fn is_web_page(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    start.starts_with("<!doctype html") || start.starts_with("<html")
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

/// Whether they are newer copies of the project's files, files that it lacks, or a map that needs its files.
fn belongs(dropped: &Bundle, maps: &[PathBuf], project: &Pack, mission: usize) -> bool {
    if project.is_on_disk() {
        return false;
    }
    let Some(map) = maps.first() else {
        let used = project.load(mission).used;
        return dropped
            .paths()
            .any(|file| project.has_like(file) || used.iter().any(|path| same_name(path, file)));
    };
    let is_dropped = |path: &Path| dropped.paths().any(|file| same_name(file, path));
    let is_needed =
        |path: &PathBuf| stock::part_for(path).is_none() && !is_dropped(path) && project.has_like(path);
    project.maps.iter().any(|old| same_name(old, map)) || dropped.load(map).used.iter().any(is_needed)
}
