//! Tiled's files as something to change and write.
//!
//! A [`Document`] is a map, and a [`Palette`] has the tiles and brushes to paint it with. A [`Draft`]
//! is a document in the editor. `project` writes a new Tiled project, and `upgrade` adds to an old one.

mod area;
mod draft;
mod json;
mod landscapes;
mod palette;
mod project;
mod tag;
mod upgrade;

pub use crate::level::read::{Cells, Fault};
pub use area::{Area, Mirror, line};
pub use draft::*;
pub use landscapes::{Grass, LANDSCAPES, Landscape};
pub use palette::{Brush, FLIP_VERTICAL, Palette};
pub use project::{Invocation, PROJECT, kit, kit_for, project_files};
pub use tag::Tag;
pub use upgrade::upgraded;

use glam::IVec2;
use std::fmt::{self, Display, Write};

/// A TMX map. What has not been changed is written back byte for byte, understood or not.
#[derive(Clone, Debug)]
pub struct Document {
    pub map: Tag,
}

impl Document {
    /// A map with no layers. `size` is in cells, and a cell is a square of `cell` pixels.
    pub fn new(size: IVec2, cell: i32) -> Self {
        let blank = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\">\n</map>\n";
        let mut map = Tag::parse(blank).expect("it is well-formed");
        map.set("orientation", "orthogonal").set("renderorder", "right-down");
        map.set("width", size.x).set("height", size.y).set("tilewidth", cell).set("tileheight", cell);
        map.set("infinite", 0);
        Self { map }
    }

    pub fn open(bytes: &[u8]) -> Result<Self, Fault> {
        let map = Tag::parse(bytes)?;
        if map.name() != "map" {
            return Err(Fault::new(1, "this is not a Tiled map. Choose a map."));
        }
        Ok(Self { map })
    }

    /// Adds a comment above the map. XML allows no `--` in one, so hyphens are spaced out.
    pub fn add_comment(&mut self, text: &str) {
        self.map.before += &format!("<!-- {} -->\n", text.replace('-', "- "));
    }

    /// `first` is the number that the tileset's first tile gets in this map.
    pub fn add_tileset(&mut self, first: u32, source: &str) {
        let is_above = |child: &&Tag| matches!(child.name(), "editorsettings" | "properties" | "tileset");
        let index = self.map.children.iter().take_while(is_above).count();
        self.map.insert(index, Tag::new("tileset")).set("firstgid", first).set("source", source);
    }

    /// The tile layers, from the bottom up, those in groups included.
    pub fn tile_layers(&mut self) -> Vec<TileLayer<'_>> {
        let is_infinite = self.map.is_infinite();
        find(&mut self.map, &["layer"]).into_iter().map(|tag| TileLayer { tag, is_infinite }).collect()
    }

    /// Adds a layer of tiles on top. It must be as large as the map.
    pub fn add_tile_layer(&mut self, name: &str, cells: &Cells) -> &mut Tag {
        self.add_layer("layer", name).set("width", cells.size.x).set("height", cells.size.y);
        let mut layer = self.tile_layers().pop().expect("one was just added");
        layer.write(cells);
        layer.tag
    }

    pub fn add_object_layer(&mut self, name: &str) -> &mut Tag {
        self.add_layer("objectgroup", name)
    }

    fn add_layer(&mut self, kind: &str, name: &str) -> &mut Tag {
        let id = self.take_layer_id();
        self.map.push(Tag::new(kind)).set("id", id).set("name", name)
    }

    /// Adds an object to the top layer of objects, which is made if there is none.
    pub fn add_object(&mut self) -> &mut Tag {
        if find(&mut self.map, &["objectgroup"]).is_empty() {
            self.add_object_layer("Things");
        }
        let id = self.next_object_id();
        self.map.set("nextobjectid", id.saturating_add(1));
        let layer = find(&mut self.map, &["objectgroup"]).pop().expect("there is one by now");
        layer.push(Tag::new("object")).expand().set("id", id)
    }

    fn take_layer_id(&mut self) -> u32 {
        let id = self.next_id("nextlayerid", &["layer", "objectgroup", "imagelayer", "group"]);
        self.map.set("nextlayerid", id.saturating_add(1));
        id
    }

    fn next_object_id(&self) -> u32 {
        self.next_id("nextobjectid", &["object"])
    }

    /// The map's counter may be missing or behind, so the ids in use count too.
    fn next_id(&self, counter: &str, kinds: &[&str]) -> u32 {
        let next = self.map.get(counter).and_then(|next| next.parse().ok());
        let (mut id, mut unseen) = (next.unwrap_or(1_u32), vec![&self.map]);
        while let Some(tag) = unseen.pop() {
            if kinds.contains(&tag.name()) {
                id = id.max(tag.id().saturating_add(1));
            }
            unseen.extend(tag.children.iter().filter(|child| child.name() != "tileset"));
        }
        id
    }
}

impl Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.map.fmt(f)
    }
}

/// The layers of these kinds, in `parent` and in its groups.
fn find<'a>(parent: &'a mut Tag, kinds: &[&str]) -> Vec<&'a mut Tag> {
    let found = |child: &'a mut Tag| match child.name() {
        "group" => find(child, kinds),
        name if kinds.contains(&name) => vec![child],
        _ => Vec::new(),
    };
    parent.children.iter_mut().flat_map(found).collect()
}

pub struct TileLayer<'a> {
    tag: &'a mut Tag,
    is_infinite: bool,
}

impl TileLayer<'_> {
    /// An infinite map's cells are the smallest rectangle that holds the layer's tiles.
    pub fn read(&self) -> Result<Cells, Fault> {
        Cells::of_layer(self.tag.to_string().as_bytes())
    }

    /// Replaces all that is in the layer's `<data>` with CSV, whatever its format was.
    pub fn write(&mut self, cells: &Cells) {
        let mut csv = String::new();
        for row in cells.gids.chunks(cells.size.x.max(1) as usize) {
            csv.push('\n');
            // Writing to a string cannot fail.
            row.iter().for_each(|gid| _ = write!(csv, "{gid},"));
        }
        csv.pop();
        csv.push('\n');
        let mut data = self.tag.child("data").remove("compression").set("encoding", "csv");
        data.set_text("");
        if self.is_infinite {
            data = data.push(Tag::new("chunk")).set("x", cells.first.x).set("y", cells.first.y);
            data.set("width", cells.size.x).set("height", cells.size.y);
        }
        data.set_text(&csv);
    }
}

impl Tag {
    /// Of a map.
    fn is_infinite(&self) -> bool {
        matches!(self.get("infinite").as_deref(), Some("1" | "true"))
    }
}

/// For a tag that is an object.
impl Tag {
    /// What other objects' properties refer to it by. 0 is none.
    pub fn id(&self) -> u32 {
        self.get("id").and_then(|id| id.parse().ok()).unwrap_or(0)
    }

    pub fn move_to(&mut self, pixels: IVec2) -> &mut Self {
        self.set("x", pixels.x).set("y", pixels.y)
    }

    pub fn make_point(&mut self) -> &mut Self {
        self.push(Self::new("point"));
        self
    }

    /// The points are in pixels from the object's position.
    pub fn make_line(&mut self, points: impl Iterator<Item = IVec2>) -> &mut Self {
        let points: Vec<_> = points.map(|point| format!("{},{}", point.x, point.y)).collect();
        self.push(Self::new("polyline")).set("points", points.join(" "));
        self
    }
}
