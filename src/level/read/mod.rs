//! The checking, normalising reader that stands in front of `tiled`.
//!
//! `tiled` reads modern, well-formed TMX. On other files that Tiled opens it fails or misreads,
//! and on damaged ones it can panic. So each file is parsed to a tree, checked against the limits,
//! and written out again in the one form that `tiled` reads well.

mod cells;
mod element;
mod json;
mod json_shape;
mod map;
mod references;
mod schema;
mod tileset;
mod xml;

pub use cells::{Cells, TILE_BITS, too_large};
pub use element::{Element, Fault};
pub use references::{Reading, Reference};

use super::files::{Sources, beside};
use super::problem::{Place, Problem, Problems, quoted};
use glam::IVec2;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// A map as `tiled` parsed it, with what `tiled` does not keep.
pub struct Parsed {
    pub map: tiled::Map,
    pub notes: Notes,
}

/// In the parsed map, the id of each layer and object, the name of each tileset and the source of
/// each image, as an element or a property, is an index into these lists.
#[derive(Default)]
pub struct Notes {
    pub map: Place,
    pub infinite: bool,
    /// No tileset, template, layer or value had to be left out.
    pub is_whole: bool,
    layers: Vec<LayerNote>,
    objects: Vec<ObjectNote>,
    tilesets: Vec<TilesetNote>,
    images: Vec<ImageNote>,
}

pub struct LayerNote {
    pub line: u32,
    /// The cell at the top left of a tile layer's data.
    pub first: IVec2,
}

pub struct ObjectNote {
    pub line: u32,
    pub id: u32,
}

pub struct TilesetNote {
    pub place: Place,
    pub first_gid: u32,
    /// It stands in for a tileset that could not be read, which has been reported.
    pub is_stand_in: bool,
    pub tile_lines: BTreeMap<u32, u32>,
}

pub struct ImageNote {
    pub path: PathBuf,
    pub named_at: Place,
}

impl Notes {
    pub fn layer(&self, layer: &tiled::LayerData) -> &LayerNote {
        &self.layers[layer.id() as usize]
    }

    pub fn object(&self, object: &tiled::ObjectData) -> &ObjectNote {
        &self.objects[object.id() as usize]
    }

    pub fn tileset_index(tileset: &tiled::Tileset) -> usize {
        tileset.name.parse().expect("the reader numbers every tileset")
    }

    pub fn tileset(&self, tileset: &tiled::Tileset) -> &TilesetNote {
        &self.tilesets[Self::tileset_index(tileset)]
    }

    pub fn image(&self, image: &tiled::Image) -> &ImageNote {
        self.image_numbered(&image.source.to_string_lossy())
    }

    pub fn image_numbered(&self, source: &str) -> &ImageNote {
        &self.images[source.parse::<usize>().expect("the reader numbers every image")]
    }
}

/// Reads a map with its tilesets and templates. The error is a problem that ended the reading.
pub(super) fn map(path: &Path, sources: &mut Sources, problems: &mut Problems) -> Result<Parsed, Problem> {
    let whole_file = |message| Problem::error(Place::file(path), message);
    let bytes = sources.read(path, "map").map_err(whole_file)?;
    let mut reader = Reader::new(path, sources, problems);
    let root = (reader.document(path, &bytes, Role::Map))
        .map_err(|fault| Problem::error(Place::line(path, fault.line), fault.message))?;
    drop(bytes);
    let Reader { documents, notes, .. } = reader;
    let map = tiled::Loader::with_reader(Normalised(documents)).load_tmx_map(root.to_string());
    let map = map.map_err(|error| whole_file(format!("the map cannot be parsed: {error}.")))?;
    Ok(Parsed { map, notes })
}

pub fn is_map(bytes: &[u8]) -> bool {
    Element::parse(bytes).is_ok_and(|root| root.name == "map")
}

/// A map's `title`, without reading any other file.
pub fn title(bytes: &[u8]) -> Option<String> {
    let mut map = Element::parse(bytes).ok()?;
    map.children.retain(|child| child.name == "properties");
    schema::conform(&mut map, &mut |_, _| {});
    let mut properties = map.children.first()?.children.iter();
    let title = properties.rfind(|property| property.get("name") == Some("title"))?;
    Some(title.get("value")?.trim().to_owned()).filter(|title| !title.is_empty())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Map,
    Tileset,
    Template,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
        }
    }
}

/// A normalised file. Others refer to it by its index.
struct Document {
    xml: String,
    /// About what `tiled` spends on each copy of it, in bytes.
    weight: usize,
}

struct Reader<'a, 'f> {
    sources: &'a mut Sources<'f>,
    problems: &'a mut Problems,
    notes: Notes,
    documents: Vec<Document>,
    /// Each file referred to, and its document unless it could not be read.
    opened: BTreeMap<(Role, PathBuf), Option<usize>>,
    /// The note of each document that is a tileset.
    tileset_notes: BTreeMap<usize, usize>,
    /// The files being read, outermost first.
    reading: Vec<PathBuf>,
    decoder: cells::Decoder,
    copied_bytes: usize,
}

/// A map's template's tileset can have collision shapes made from a template.
const MOST_FILES_DEEP: usize = 5;

impl<'a, 'f> Reader<'a, 'f> {
    fn new(map: &Path, sources: &'a mut Sources<'f>, problems: &'a mut Problems) -> Self {
        Self {
            sources,
            problems,
            notes: Notes { map: Place::file(map), is_whole: true, ..Notes::default() },
            documents: Vec::new(),
            opened: BTreeMap::new(),
            tileset_notes: BTreeMap::new(),
            reading: Vec::new(),
            decoder: cells::Decoder::default(),
            copied_bytes: 0,
        }
    }

    fn file(&self) -> &Path {
        self.reading.last().unwrap_or(&self.notes.map.file)
    }

    fn place(&self, element: &Element) -> Place {
        let place = Place::line(self.file(), element.line);
        let name = element.get("name").filter(|name| !name.is_empty());
        let kind = if schema::is_layer(&element.name) { "layer" } else { &element.name };
        let words = [Some(kind.to_owned()), element.get("id").map(str::to_owned), name.map(quoted)];
        place.within(words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// Reports something that had to be left out of the map.
    fn leave_out(&mut self, place: Place, message: impl Into<String>) {
        self.notes.is_whole = false;
        self.problems.error(place, message);
    }

    fn document(&mut self, path: &Path, bytes: &[u8], role: Role) -> Result<usize, Fault> {
        let mut root = Element::parse(bytes)?;
        if root.name != role.name() {
            let (found, role) = (quoted(&root.name), role.name());
            return Err(root.fault(format!("this is a {found} file, not a Tiled {role}. Choose a {role}.")));
        }
        self.reading.push(path.to_owned());
        let normalised = self.normalise(&mut root, role);
        self.reading.pop();
        normalised?;
        let index = self.documents.len();
        if let Some(note) = root.number("name") {
            self.tileset_notes.insert(index, note);
        }
        let (elements, mut xml) = (root.count(), String::new());
        root.write_xml(&mut xml);
        let weight = 2 * xml.len() + 100 * elements;
        self.documents.push(Document { xml, weight });
        Ok(index)
    }

    fn normalise(&mut self, root: &mut Element, role: Role) -> Result<(), Fault> {
        references::rewrite(root, self.sources.reading);
        schema::conform(root, &mut |element, message| self.leave_out(self.place(element), message));
        match role {
            Role::Map => self.map(root),
            Role::Tileset => self.tileset(root),
            Role::Template => self.template(root),
        }
    }

    /// The document for a file that `from` refers to. If there is none, the cause is reported.
    fn follow(&mut self, reference: &str, role: Role, from: &Element) -> Option<usize> {
        let path = beside(self.file(), reference);
        if let Some(known) = self.opened.get(&(role, path.clone())) {
            return *known;
        }
        let document = self.open(&path, role, from);
        let document = document.map_err(|(place, message)| self.leave_out(place, message));
        self.opened.insert((role, path), document.ok());
        document.ok()
    }

    fn open(&mut self, path: &Path, role: Role, from: &Element) -> Result<usize, (Place, String)> {
        if self.reading.iter().any(|file| file == path) || self.reading.len() >= MOST_FILES_DEEP {
            let (role, name) = (role.name(), path.display());
            let message = format!(
                "the {role} {name} refers to itself, directly or through other files. Remove this reference."
            );
            return Err((self.place(from), message));
        }
        let bytes = self.sources.read(path, role.name());
        let bytes = bytes.map_err(|message| (self.place(from), message))?;
        self.document(path, &bytes, role).map_err(|fault| {
            let user = format!("{} of {}", role.name(), self.notes.map.file.display());
            (Place::line(path, fault.line).within(user), fault.message)
        })
    }
}

/// Serves the documents to `tiled`, which asks for each once.
struct Normalised(Vec<Document>);

impl tiled::ResourceReader for Normalised {
    type Resource = io::Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let index = path.to_str().and_then(|name| name.parse::<usize>().ok());
        let document = index.and_then(|index| self.0.get_mut(index));
        let xml = &mut document.ok_or(io::ErrorKind::NotFound)?.xml;
        Ok(io::Cursor::new(std::mem::take(xml)))
    }
}
