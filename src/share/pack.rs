//! Maps that are played in order, and the files that they may use.

use super::bundle::{Bundle, check_totals, unopened};
use super::card::{Card, Listed};
use super::link;
use super::search::{Endings, Search, composed, doubt, within};
use super::zip::{self, downwards, portable};
use crate::level::files::{Disk, Files, has_extension, tidy};
use crate::level::problem::{Place, Problem, Severity};
use crate::level::source::{Part, Source, parts_of};
use crate::level::{Loaded, load, read, stock};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MOST_MAPS: usize = 200;

#[derive(Clone, Debug)]
pub struct Pack {
    pub card: Card,
    /// In the order of the card's missions.
    pub maps: Vec<PathBuf>,
    /// `None` for maps that the user has named one by one, which may use any file on the disk.
    files: Option<Bundle>,
    /// The folder that holds it all. Loose files have none.
    root: Option<PathBuf>,
    /// What it came as, which can be kept without loading every map.
    pub(super) zip: Option<Vec<u8>>,
}

impl Pack {
    /// Whatever a command may be given: a map, a folder, a zip or a link.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut files = Bundle::default();
        if path.is_dir() {
            files.insert_from_disk(path)?;
            let mut pack = Self::new(files, Some(tidy(path)))?;
            // The name of "." is not in the path.
            let real = path.canonicalize().unwrap_or_default();
            pack.rename(&real.file_name().unwrap_or_default().to_string_lossy());
            Ok(pack)
        } else if let Some(zip) = read_zip(path).map_err(|cause| unopened(path, cause))? {
            Self::unzip(path, zip)
        } else if let Some(link) = path.to_str().filter(|text| link::is_in(text) && !path.exists()) {
            Self::from_link(link)
        } else if let Some(link) = Disk.read(path).ok().and_then(|bytes| link::in_file(&bytes)) {
            Self::from_link(&link)
        } else {
            Ok(Self::on_disk(vec![path.to_owned()]))
        }
    }

    pub fn unzip(name: &Path, zip: Vec<u8>) -> Result<Self, Problem> {
        let mut files = Bundle::default();
        files.insert(name, zip.clone())?;
        Ok(Self { zip: Some(zip), ..Self::new(files, Some(tidy(name)))? })
    }

    pub fn from_link(link: &str) -> Result<Self, Problem> {
        let (map, files) =
            link::read(link).map_err(|why| Problem::error(Place::file("the link".as_ref()), why))?;
        Ok(Self { root: Some(PathBuf::new()), ..Self::of_map(files, map) })
    }

    pub(super) fn of_map(files: Bundle, map: PathBuf) -> Self {
        let mission = listed(&files, &map, None);
        Self {
            card: Card::new(&mission.title.clone(), "", vec![mission]),
            maps: vec![map],
            files: Some(files),
            root: None,
            zip: None,
        }
    }

    pub(super) fn on_disk(maps: Vec<PathBuf>) -> Self {
        // A lone map is in no list, so it is not read just for its title.
        let files: &dyn Files = if maps.len() > 1 { &Disk } else { &Bundle::default() };
        let missions = maps.iter().map(|map| listed(files, map, None)).collect();
        Self { card: Card::new("", "", missions), maps, files: None, root: None, zip: None }
    }

    /// `source` is the folder or zip that holds all the files.
    pub(super) fn new(files: Bundle, source: Option<PathBuf>) -> Result<Self, Problem> {
        let root = source.as_deref().map(|source| root_in(&files, source));
        let maps = maps_in(&files, root.as_deref());
        let fault = |message: String| {
            Problem::error(Place::file(source.as_deref().unwrap_or("the files".as_ref())), message)
        };
        if maps.is_empty() {
            return Err(fault("there is no map in it. A map is a .tmx or .tmj file from Tiled.".into()));
        }
        if maps.len() > MOST_MAPS {
            return Err(fault(format!(
                "it has {} maps, and the limit is {MOST_MAPS}. Split it.",
                maps.len()
            )));
        }
        let missions = maps.iter().map(|map| listed(&files, map, root.as_deref())).collect();
        let [name, file] = [&root, &source].map(|path| path.as_deref().map(name_of).unwrap_or_default());
        Ok(Self { card: Card::new(&name, &file, missions), maps, files: Some(files), root, zip: None })
    }

    pub fn rename(&mut self, name: &str) {
        self.card = Card::new(name, &self.card.file, std::mem::take(&mut self.card.missions));
    }

    /// Whether it came whole, as a folder, a zip or a link.
    pub(super) fn is_whole(&self) -> bool {
        self.root.is_some()
    }

    /// Whether it is just a map that a designer is working on.
    pub fn is_lone_map(&self) -> bool {
        !self.is_whole() && self.maps.len() == 1
    }

    pub fn load(&self, mission: usize) -> Loaded {
        self.with_files(mission, |loaded, files| Source::attach(loaded, &self.maps[mission], files))
    }

    fn search<'a>(&'a self, files: &'a Bundle) -> Search<'a> {
        Search::new(files, self.root.as_deref(), &self.maps)
    }

    fn with_files<T>(&self, mission: usize, then: impl FnOnce(Loaded, &dyn Files) -> T) -> T {
        let map = &self.maps[mission];
        let Some(files) = &self.files else {
            return then(load(map, &Disk), &Disk);
        };
        // A folder may have gained files since it was opened.
        let mut folder = Bundle::default();
        let root = self.root.as_ref().filter(|_| files.is_on_disk(map));
        let is_fresh = root.is_some_and(|root| folder.insert_from_disk(&Path::new(".").join(root)).is_ok());
        let mut search = self.search(if is_fresh { &folder } else { files });
        let mut loaded = search.load(map);
        if files.is_on_disk(map) {
            let is_passed_over = |path: &&PathBuf| {
                search.is_lent(path) && Disk.read(path).is_ok_and(|own| stock::recognise(&own).is_none())
            };
            loaded.problems.extend(loaded.used.iter().filter(is_passed_over).map(|path| {
                Problem {
                    severity: Severity::Warning,
                    place: Place::file(path),
                    message:
                        "it is outside the pack, so the stock file is used. Move it into the pack's folder."
                            .into(),
                }
            }));
        }
        then(loaded, &search)
    }

    /// The maps and the files that they use, in a folder of the pack's name. `seen` is shown each load.
    pub fn to_zip(&self, mut seen: impl FnMut(&Loaded)) -> Result<Vec<u8>, String> {
        let (mut files, mut bytes) = (BTreeMap::new(), 0);
        let root = self.root.as_deref().unwrap_or_else(|| self.maps[0].parent().unwrap_or("".as_ref()));
        for mission in 0..self.maps.len() {
            let parts: Vec<_> = self.with_files(mission, |loaded, files| {
                seen(&loaded);
                parts_of(&loaded, files).collect()
            });
            for Part { path, bytes: content } in parts {
                // What was found by name, or lent by the kit, will be found by name again.
                let inside = within(root, &path)
                    .map_or_else(|| Path::new("outside").join(downwards(&path)), Path::to_owned);
                bytes += if files.contains_key(&inside) { 0 } else { content.len() as u64 };
                files.insert(inside, content);
                check_totals(files.len(), bytes).map_err(|cause| format!("{cause}."))?;
            }
        }
        let folder = self.card.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
        let folder = Path::new(folder.trim_start_matches('.'));
        zip::write(files.into_iter().map(|(path, bytes)| Part { path: folder.join(path), bytes }))
            .map_err(|cause| format!("it cannot be zipped: {cause}."))
    }

    /// Whether a change to this file on the disk changes the pack.
    pub fn is_on_disk(&self) -> bool {
        self.files.as_ref().is_none_or(|files| files.is_on_disk(&self.maps[0]))
    }

    pub(super) fn has_like(&self, file: &Path) -> bool {
        self.files.as_ref().is_some_and(|files| Endings::new(files.paths()).most_like(file).is_some())
    }

    /// This pack with newer copies of some files, or with ones that it lacked. `mission` settles doubts.
    pub(super) fn joined(&self, dropped: &Bundle, mission: usize) -> Result<Self, Problem> {
        let old = self.files.clone().unwrap_or_default();
        let mut search = self.search(&old);
        let used = search.load(&self.maps[mission]).used;
        let missing = used.iter().filter(|path| search.held(path).is_none() && !search.is_lent(path));
        let lent = used.iter().filter(|path| search.is_lent(path));
        let choices = [
            Endings::new(missing.map(PathBuf::as_path)),
            Endings::new(used.iter().filter_map(|path| search.held(path))),
            Endings::new(old.paths()),
            Endings::new(lent.map(PathBuf::as_path)),
        ];
        let mut files = old.clone();
        for file in dropped.paths() {
            // The likest path wins, and among equals the earliest choice.
            let likest =
                choices.iter().rev().filter_map(|paths| paths.most_like(file)).max_by_key(|found| found.0);
            let place = match likest {
                Some((_, first, Some(second))) => {
                    return Err(unopened(file, io::Error::other(doubt(first, second))));
                }
                Some((_, place, None)) => place.to_owned(),
                None => self.maps[mission].with_file_name(file),
            };
            files.adopt(dropped, file, &place)?;
        }
        let mut pack = Self::new(files, self.root.clone())?;
        pack.card = Card::new(&self.card.name, &self.card.file, pack.card.missions);
        pack.card.succeed(&self.card);
        Ok(pack)
    }
}

/// `None` for a file of another kind, or one that cannot be read, which loading it as a map will say.
fn read_zip(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut start = [0; 4];
    let is_zip = path.is_file()
        && (has_extension(path, "zip")
            || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && zip::is_zip(&start));
    if !is_zip {
        return Ok(None);
    }
    check_totals(0, path.metadata()?.len())?;
    fs::read(path).map(Some)
}

/// A zip of one folder stands for that folder.
fn root_in(files: &Bundle, source: &Path) -> PathBuf {
    let is_zip = files.paths().all(|path| !files.is_on_disk(path)) && has_extension(source, "zip");
    let below = files.paths().filter_map(|path| within(source, path));
    let folder = common_folder(below.filter(|path| !path.to_string_lossy().starts_with('.')));
    folder.filter(|_| is_zip).map_or_else(|| source.to_owned(), |folder| source.join(folder))
}

/// The outermost folder, if every path lies in it.
pub(super) fn common_folder<'a>(mut paths: impl Iterator<Item = &'a Path>) -> Option<PathBuf> {
    let folder = |path: &'a Path| path.parent()?.iter().next();
    let first = folder(paths.next()?)?;
    paths.all(|path| folder(path) == Some(first)).then(|| first.into())
}

fn name_of(path: &Path) -> String {
    let name = if has_extension(path, "zip") { path.file_stem() } else { path.file_name() };
    composed(&name.unwrap_or_default().to_string_lossy())
}

fn listed(files: &dyn Files, map: &Path, root: Option<&Path>) -> Listed {
    let title = files.read(map).ok().and_then(|bytes| read::title(&bytes));
    Listed::new(
        composed(&portable(inner_path(map, root))),
        &title.unwrap_or_else(|| composed(&stock::untitled(map))),
    )
}

fn inner_path<'a>(map: &'a Path, root: Option<&Path>) -> &'a Path {
    root.and_then(|root| within(root, map)).unwrap_or(map.file_name().unwrap_or_default().as_ref())
}

pub(super) fn is_map(files: &dyn Files, path: &Path) -> bool {
    let has_any = |extensions: [&str; 2]| extensions.iter().any(|extension| has_extension(path, extension));
    has_any(["tmx", "tmj"])
        || has_any(["json", "xml"]) && files.read(path).is_ok_and(|bytes| read::is_map(&bytes))
}

/// Those in the fewest folders first, then by name.
pub(super) fn maps_in(files: &Bundle, root: Option<&Path>) -> Vec<PathBuf> {
    let is_hidden =
        |path: &Path| inner_path(path, root).iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_set_aside = |path: &PathBuf| {
        let mut folders = inner_path(path, root).iter().rev().skip(1);
        folders.any(|name| name.as_encoded_bytes().starts_with(b"_") || name == "templates")
    };
    let maps = files.paths().filter(|path| !is_hidden(path) && is_map(files, path));
    let (aside, maps): (Vec<_>, Vec<_>) = maps.map(Path::to_owned).partition(is_set_aside);
    let mut maps = if maps.is_empty() { aside } else { maps };
    sort_by_name(&mut maps);
    maps
}

/// As a file manager does: without regard to case, and 2 before 10.
pub(super) fn sort_by_name(maps: &mut [PathBuf]) {
    maps.sort_by_cached_key(|path| {
        let name = portable(&path.with_extension("")).to_lowercase();
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let padded = |run: &[u8]| {
            let zeros = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
            [&vec![b'0'; zeros], run].concat()
        };
        (path.iter().count(), runs.flat_map(padded).collect::<Vec<_>>())
    });
}
