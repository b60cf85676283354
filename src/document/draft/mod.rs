//! A map that is open in the editor.
//!
//! Positions are in cells, and angles in degrees clockwise from east. Every edit joins the open step,
//! until [`Draft::commit`] or [`Draft::cancel`]. A tileset or layer that a brush may need is added when
//! the map is opened, as a spare that is saved only once it is used. So tile numbers and the places of
//! layers never change.

mod cover;
mod entries;
mod forms;
mod history;
mod layers;
mod object;
mod opening;
mod painting;
mod resizing;
mod selection;
mod terrain;
mod things;
mod wiring;

pub use entries::{Entry, Group};
pub use forms::Field;
pub use selection::{Clip, Selection};
pub use things::{Item, ThingId};

use super::{Area, Document, Landscape, Mirror, Palette};
use crate::level::{self, Easel, Files, Loaded, Part, Problem, Severity, Source, Spot, Update, stock};
use glam::{Vec2, ivec2};
use history::History;
use layers::Layers;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// The editor's limits: cells along a side, objects, and layers of tiles.
pub const MOST_SIDE: i32 = 256;
pub const LEAST_SIDE: i32 = 4;
pub const MOST_THINGS: usize = 2000;
pub const MOST_LAYERS: usize = 32;

pub struct Draft {
    pub mirror: Mirror,
    path: PathBuf,
    /// The files that the map uses, or might.
    kit: Kit,
    loss: Option<&'static str>,
    /// Its tile layers have the tiles that they were opened with. Today's are in `layers`.
    document: Document,
    layers: Layers,
    area: Area,
    /// Pixels.
    cell: Vec2,
    landscape: &'static Landscape,
    palette: Palette,
    templates: BTreeMap<String, object::Template>,
    entries: Vec<Entry>,
    /// The terrain of each tile that has one.
    terrains: BTreeMap<u32, usize>,
    history: History,
    easel: Easel,
    /// The cells that the easel has yet to hear of, by layer, row and column, with the tile that it shows.
    unshown: BTreeMap<(usize, i32, i32), u32>,
    /// Something other than cells has changed since the easel was loaded.
    is_stale: bool,
    is_checked: bool,
    findings: Vec<Finding>,
}

/// A problem that `check` found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    /// Whole sentences.
    pub message: String,
    /// `None` for the map as a whole.
    pub at: Option<Vec2>,
    pub thing: Option<ThingId>,
}

#[derive(Default)]
struct Kit(BTreeMap<PathBuf, Vec<u8>>);

impl Files for Kit {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.into())
    }
}

/// A map's text among other files, with the stock kit wherever those lack it.
struct Folder<'a> {
    path: &'a Path,
    text: &'a str,
    others: &'a dyn Files,
}

impl Files for Folder<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == self.path {
            return Ok(self.text.as_bytes().into());
        }
        match (self.others.read(path), stock::part_for(path)) {
            (Err(error), Some(stock)) if error.kind() == io::ErrorKind::NotFound => Ok(stock.into()),
            (read, _) => read,
        }
    }
}

impl Draft {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It stays in its folder, since it refers to other files from there.
    pub fn rename(&mut self, file_name: &str) {
        self.path.set_file_name(file_name);
        self.is_stale = true;
    }

    pub fn title(&self) -> String {
        let title = self.document.map.property("title").map(|title| title.value().trim().to_owned());
        title.filter(|title| !title.is_empty()).unwrap_or_else(|| stock::untitled(&self.path))
    }

    /// Why the map cannot be saved as it was opened, if it cannot. [`Draft::path`] then names a copy.
    pub fn loss(&self) -> Option<&str> {
        self.loss
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// Map pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.cell
    }

    pub fn landscape(&self) -> &'static Landscape {
        self.landscape
    }

    /// The map as TMX.
    pub fn text(&self) -> String {
        let (mut document, unused) = (self.with_tiles(), self.unused_tilesets());
        let is_unused =
            |first: Option<String>| unused.iter().any(|sheet| first == Some(sheet.first.to_string()));
        document.map.children.retain(|child| match child.name() {
            _ if !child.is_spare => true,
            "tileset" => !is_unused(child.get("firstgid")),
            _ => !child.children.is_empty(),
        });
        for index in 0..document.map.children.len() {
            if document.map.children[index].is_spare && document.map.children[index].get("id").is_some() {
                let id = document.take_layer_id();
                document.map.children[index].set("id", id);
            }
        }
        document.to_string()
    }

    /// The map, and then the files that it uses.
    pub fn parts(&self) -> Vec<Part> {
        let mut unused = self.unused_tilesets();
        unused.retain(|sheet| {
            !self.templates.values().any(|it| {
                it.gid.and_then(|gid| self.palette.sheet(gid)).is_some_and(|own| own.first == sheet.first)
            })
        });
        let others =
            self.kit.0.iter().filter(|(path, _)| !unused.iter().any(|sheet| sheet.files.contains(path)));
        let mut parts = vec![Part { path: self.path.clone(), bytes: self.text().into() }];
        parts.extend(others.map(|(path, bytes)| Part { path: path.clone(), bytes: bytes.clone() }));
        parts
    }

    /// The level to play or share.
    pub fn load(&self) -> Loaded {
        let files = Folder { path: &self.path, text: &self.text(), others: &self.kit };
        Source::attach(level::load(&self.path, &files), &self.path, &files)
    }

    /// The level to look at. Let go of the last one first, or it has to be copied.
    pub fn picture(&mut self) -> Update {
        let files = Folder { path: &self.path, text: "", others: &self.kit };
        for ((layer, y, x), shown) in std::mem::take(&mut self.unshown) {
            let gid = self.layers.get(layer, ivec2(x, y));
            self.is_stale =
                self.is_stale || gid != shown && !self.easel.paint(layer, ivec2(x, y), gid, &files);
        }
        // The next check reports a map that cannot be loaded.
        if self.is_stale {
            _ = self.reload(None, false);
        }
        self.easel.update()
    }

    /// Finds what `hulldown check` would. Its time grows with the map, so call it when the hand rests.
    pub fn check(&mut self) {
        let problems = self.reload(None, true).unwrap_or_else(|problem| vec![problem]);
        self.findings = problems.into_iter().map(|problem| self.finding(problem)).collect();
        self.is_checked = true;
    }

    /// Whether [`Draft::findings`] are of the map as it is.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Errors first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn finding(&self, Problem { severity, place, message }: Problem) -> Finding {
        let (at, thing) = match place.spot {
            Some(Spot::Object { id, .. }) => (self.thing(id).map(|thing| thing.at), Some(id)),
            Some(Spot::Cell(cell)) => (Some(cell.as_vec2() + 0.5), None),
            None => (None, None),
        };
        let message = message.replace("Add an object or a tile with the class \"player\"", "Add one");
        Finding { severity, message: capitalised(&message), at, thing }
    }

    /// Loads the easel. When the map is being opened, its files come from `outside`.
    fn reload(&mut self, outside: Option<&dyn Files>, checks: bool) -> Result<Vec<Problem>, Problem> {
        (self.is_stale, self.unshown) = Default::default();
        let text = self.with_tiles().to_string();
        let files = Folder { path: &self.path, text: &text, others: outside.unwrap_or(&self.kit) };
        let wanted = if outside.is_some() { self.every_tile() } else { Vec::new() };
        let (used, problems) = self.easel.load(&self.path, &files, &wanted, checks)?;
        let new = used.into_iter().filter(|path| *path != self.path && !self.kit.0.contains_key(path));
        let new: Vec<_> =
            new.filter_map(|path| Some((path.clone(), files.read(&path).ok()?.into()))).collect();
        self.kit.0.extend(new);
        Ok(problems)
    }
}

fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
