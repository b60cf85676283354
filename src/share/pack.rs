//! Maps that are played in order, and the files that they may use.

use super::bundle::{Bundle, check_totals, unopened};
use super::card::{Card, Listed, hash};
use super::link;
use super::search::{Endings, Search, composed, doubt, within};
use super::zip::{self, downwards, portable};
use crate::level::files::{Disk, Files, has_extension, tidy};
use crate::level::problem::{Place, Problem, Severity};
use crate::level::source::{Part, Source, parts_of};
use crate::level::{IDENTITY_FILE, Loaded, identity, load, read, stock};
use crate::order::Gather;
use std::collections::{BTreeMap, BTreeSet};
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
    /// The zip that it came as, which can be stored without loading every map.
    pub(super) zip: Option<Vec<u8>>,
    /// It came in a link or from the page's site, so a reload of the page would bring it again.
    pub(super) is_from_address: bool,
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
        Ok(Self { root: Some(PathBuf::new()), is_from_address: true, ..Self::of_map(files, map) })
    }

    pub(super) fn of_map(files: Bundle, map: PathBuf) -> Self {
        // A link to one map of a project is neither a version of its pack, nor of a link to another map.
        let project = identity::above(&map, &files)
            .map(|(folder, project)| format!("{project}/{}", portable(inner_path(&map, Some(folder)))));
        Self::of_files(Card::new("", "", project, vec![listed(&files, &map, None)]), vec![map], files)
    }

    pub(super) fn on_disk(maps: Vec<PathBuf>) -> Self {
        // A lone map is in no list, so it is not read just for its title.
        let files: &dyn Files = if maps.len() > 1 { &Disk } else { &Bundle::default() };
        let missions = maps.iter().map(|map| listed(files, map, None)).collect();
        let card = Card::new("", "", None, missions);
        Self { card, maps, files: None, root: None, zip: None, is_from_address: false }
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
        let project = identity::of_folder(top_folder(root.as_deref(), &maps), &files);
        Ok(Self { root, ..Self::of_files(Card::new(&name, &file, project, missions), maps, files) })
    }

    fn of_files(mut card: Card, maps: Vec<PathBuf>, files: Bundle) -> Self {
        let is_own = |path: &&Path| {
            ["tsx", "tsj", "tx", "tj"].iter().any(|extension| has_extension(path, extension))
                && files.read(path).is_ok_and(|bytes| stock::recognise(&bytes).is_none())
        };
        card.own_files = files.paths().filter(is_own).map(|path| composed(&file_name(path))).gather();
        Self { card, maps, files: Some(files), root: None, zip: None, is_from_address: false }
    }

    /// One of "Your levels".
    pub fn from_stored(card: &Card, zip: Vec<u8>) -> Result<Self, Problem> {
        let mut pack = Self::unzip(format!("{}.zip", card.name.replace('/', "-")).as_ref(), zip)?;
        pack.card.restore(card);
        Ok(Self { zip: None, ..pack })
    }

    pub fn rename(&mut self, name: &str) {
        self.card.rename(name);
    }

    /// A folder, a zip or a link is stored under "Your levels". So are loose files with tilesets or
    /// templates of their own, which a later edit of the map will need.
    pub(super) fn is_worth_storing(&self) -> bool {
        self.root.is_some() || !self.is_on_disk() && !self.card.own_files.is_empty()
    }

    /// Whether it is just a map that a designer is working on.
    pub fn is_lone_map(&self) -> bool {
        self.root.is_none() && self.maps.len() == 1
    }

    pub fn load(&self, mission: usize) -> Loaded {
        self.with_files(mission, |loaded, files| Source::attach(loaded, &self.maps[mission], files))
    }

    /// The map, and then the files that it uses, whether or not it can be played.
    pub fn parts(&self, mission: usize) -> Vec<Part> {
        let mut parts: Vec<_> = self.with_files(mission, |loaded, files| parts_of(&loaded, files).collect());
        match parts.iter().position(|part| part.path == self.maps[mission]) {
            Some(map) => parts.swap(0, map),
            None => parts.insert(0, Part { path: self.maps[mission].clone(), bytes: Vec::new() }),
        }
        parts
    }

    /// All that it came with.
    pub(super) fn files(&self) -> impl Iterator<Item = Part> {
        self.files.iter().flat_map(|files| {
            files
                .paths()
                .filter_map(|path| Some(Part { path: path.into(), bytes: files.read(path).ok()?.into() }))
        })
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
        let root = if files.is_on_disk(map) { self.root.as_ref() } else { None };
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

    /// The maps, the files that they use and the project's identity, in a folder of the pack's name.
    /// Files that were dropped on the page are all in it, used or not. `seen` is shown each load.
    pub fn to_zip(&self, mut seen: impl FnMut(&Loaded)) -> Result<Vec<u8>, String> {
        self.zip_with(Vec::new(), &mut seen)
    }

    /// The same, and those of the `extra` files whose places in the folder are free.
    pub fn zip_with(&self, extra: Vec<Part>, seen: &mut dyn FnMut(&Loaded)) -> Result<Vec<u8>, String> {
        let root = top_folder(self.root.as_deref(), &self.maps);
        let (mut files, mut bytes, mut known) = (BTreeMap::new(), 0, BTreeSet::new());
        let mut add = |Part { path, bytes: content }, is_used: bool| {
            // What was found by name, or lent by the kit, will be found by name again.
            let inside = within(root, &path)
                .map_or_else(|| Path::new("outside").join(downwards(&path)), Path::to_owned);
            if !files.contains_key(&inside) && (known.insert((file_name(&path), hash([&content]))) || is_used)
            {
                bytes += content.len() as u64;
                files.insert(inside, content);
            }
            check_totals(files.len(), bytes).map_err(|cause| format!("{cause}."))
        };
        for mission in 0..self.maps.len() {
            let parts: Vec<_> = self.with_files(mission, |loaded, files| {
                seen(&loaded);
                parts_of(&loaded, files).collect()
            });
            parts.into_iter().try_for_each(|part| add(part, true))?;
        }
        if let Some(bundle) = &self.files {
            let identity = root.join(IDENTITY_FILE);
            for path in bundle.paths().filter(|path| !bundle.is_on_disk(path) || *path == identity) {
                if let Ok(bytes) = bundle.read(path) {
                    add(Part { path: path.to_owned(), bytes: bytes.into() }, false)?;
                }
            }
        }
        for Part { path, bytes } in extra {
            files.entry(path).or_insert(bytes);
        }
        let folder = PathBuf::from(self.file_stem());
        zip::write(files.into_iter().map(|(path, bytes)| Part { path: folder.join(path), bytes }))
            .map_err(|cause| format!("it cannot be zipped: {cause}."))
    }

    /// Its name, as every system allows a file's.
    pub fn file_stem(&self) -> String {
        let is_barred =
            |c: char| c.is_control() || ['/', '\\', ':', '*', '?', '"', '<', '>', '|'].contains(&c);
        self.card.name.replace(is_barred, "-").trim_start_matches('.').into()
    }

    /// Whether it is read from the disk each time, so that saving a file there changes it.
    pub fn is_on_disk(&self) -> bool {
        self.files.as_ref().is_none_or(|files| files.is_on_disk(&self.maps[0]))
    }

    pub(super) fn has_like(&self, file: &Path) -> bool {
        self.files.as_ref().is_some_and(|files| Endings::new(files.paths()).most_like(file).is_some())
    }

    /// This pack with newer copies of some files, or with ones that it lacked.
    /// Where a file could be either of two, it is the one that `mission` uses.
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
            // The most similar path wins, and among equals the earliest choice.
            let most_similar =
                choices.iter().rev().filter_map(|paths| paths.most_like(file)).max_by_key(|found| found.0);
            let place = match most_similar {
                Some((_, first, Some(second))) => {
                    return Err(unopened(file, io::Error::other(doubt(first, second))));
                }
                Some((_, place, None)) => place.to_owned(),
                None => self.maps[mission].with_file_name(file),
            };
            files.adopt(dropped, file, &place)?;
        }
        let mut pack = Self::new(files, self.root.clone())?;
        pack.card.restore(&self.card);
        Ok(Self { is_from_address: self.is_from_address, ..pack })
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
    match folder {
        Some(folder) if is_zip => source.join(folder),
        _ => source.to_owned(),
    }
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

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// For loose files, it is the folder of the first map.
fn top_folder<'a>(root: Option<&'a Path>, maps: &'a [PathBuf]) -> &'a Path {
    root.or(maps[0].parent()).unwrap_or("".as_ref())
}

fn listed(files: &dyn Files, map: &Path, root: Option<&Path>) -> Listed {
    let bytes = files.read(map).unwrap_or_default();
    let title = read::title(&bytes).unwrap_or_else(|| composed(&stock::untitled(map)));
    Listed::new(composed(&portable(inner_path(map, root))), &title, &bytes)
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
