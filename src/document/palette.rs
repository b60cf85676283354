//! What a map can be painted with: its tilesets' named tiles, and a brush for each of their terrains.

use super::{Document, Tag};
use crate::level::classes::{ClassSpec, TILE_NAME};
use crate::level::files::beside;
use crate::level::read::{Element, TILE_BITS};
use crate::level::{Files, Place, Problem};
use crate::order::Gather;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The bits of a tile's number that flip it. Tiled applies the diagonal flip first.
pub const FLIP_HORIZONTAL: u32 = 1 << 31;
pub const FLIP_VERTICAL: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

/// From a cell to its neighbours, in the order of a Wang ID: clockwise from the top.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

#[derive(Default)]
pub struct Palette {
    /// Tile numbers (gids) by the tiles' `name` property.
    pub tiles: BTreeMap<String, u32>,
    /// By the name of the terrain.
    pub brushes: BTreeMap<String, Brush>,
    pub(super) sheets: Vec<Sheet>,
    /// The tiles that a tileset says something of.
    pub(super) described: BTreeMap<u32, Tile>,
}

/// A tileset of the map. Lengths are pixels.
pub(super) struct Sheet {
    pub first: u32,
    pub count: u32,
    /// Its own file and its image's. An embedded tileset has the map's.
    pub files: [PathBuf; 2],
    pub tile: Vec2,
    pub offset: Vec2,
    /// The point of a tile object's box that its position refers to, from 0 to 1.
    pub anchor: Vec2,
}

pub(super) struct Tile {
    pub name: String,
    pub class: Option<&'static ClassSpec>,
    pub element: Element,
}

/// A custom property of a tile or of a template's object, by its lowercase name.
pub(super) fn property<'a>(holder: &'a Element, name: &str) -> Option<&'a str> {
    let all = holder.children_named("properties").flat_map(|list| &list.children);
    let found =
        all.filter(|it| it.get("name").is_some_and(|own| own.trim().eq_ignore_ascii_case(name))).last()?;
    Some(found.get("value").unwrap_or(&found.text))
}

pub(super) fn pair(element: &Element, names: [&str; 2]) -> Vec2 {
    names.map(|name| element.number(name).unwrap_or(0.0)).into()
}

impl Palette {
    /// Reads the tilesets of the map that is at `path` among `files`.
    pub fn of(document: &Document, path: &Path, files: &dyn Files) -> Result<Self, Problem> {
        let mut palette = Self::default();
        for entry in document.map.children.iter().filter(|child| child.name() == "tileset") {
            palette.read(entry, path, files)?;
        }
        Ok(palette)
    }

    /// Adds the tileset that one `<tileset>` of the map at `path` holds or refers to.
    pub(super) fn read(&mut self, entry: &Tag, path: &Path, files: &dyn Files) -> Result<(), Problem> {
        let source = entry.get("source").map(|source| beside(path, &source));
        let file = source.as_deref().unwrap_or(path);
        let bytes = match &source {
            Some(source) => files.read(source),
            None => Ok(entry.to_string().into_bytes().into()),
        };
        let bytes =
            bytes.map_err(|error| Problem::error(Place::file(file), format!("cannot read it: {error}.")))?;
        let tileset =
            Element::parse(&bytes).map_err(|fault| Problem::error(Place::file(file), fault.message))?;
        self.add(tileset, entry.get("firstgid").and_then(|first| first.parse().ok()).unwrap_or(1), file);
        Ok(())
    }

    /// A gid may have flips, here and in the next two.
    pub(super) fn sheet(&self, gid: u32) -> Option<&Sheet> {
        self.sheets.iter().filter(|sheet| sheet.first <= gid & TILE_BITS).max_by_key(|sheet| sheet.first)
    }

    pub(super) fn tile(&self, gid: u32) -> Option<&Tile> {
        self.described.get(&(gid & TILE_BITS))
    }

    /// Pixels.
    pub(super) fn size(&self, gid: u32) -> Vec2 {
        let image = self.tile(gid).and_then(|tile| tile.element.children_named("image").next());
        image
            .map(|image| pair(image, ["width", "height"]))
            .or(self.sheet(gid).map(|sheet| sheet.tile))
            .unwrap_or_default()
    }

    fn add(&mut self, mut tileset: Element, first: u32, file: &Path) {
        let gid = |holder: &Element, name| first.checked_add(holder.number(name)?);
        let mut count = tileset.number("tilecount").unwrap_or(0);
        for element in tileset.take_children("tile") {
            let Some(gid) = gid(&element, "id") else { continue };
            let name = property(&element, TILE_NAME).unwrap_or_default().to_owned();
            if !name.is_empty() {
                self.tiles.insert(name.clone(), gid);
            }
            count = (gid - first).saturating_add(1).max(count);
            let class = element.get("type").or(element.get("class")).and_then(ClassSpec::named);
            self.described.insert(gid, Tile { name, class, element });
        }
        let (tileset, child) = (&tileset, |name| tileset.children_named(name).next());
        let alignment =
            tileset.get("objectalignment").filter(|it| *it != "unspecified").unwrap_or("bottomleft");
        let along = |[start, end]: [&str; 2]| {
            (1 + i8::from(alignment.contains(end)) - i8::from(alignment.contains(start))) as f32 / 2.0
        };
        self.sheets.push(Sheet {
            first,
            count,
            files: [
                file.into(),
                beside(file, child("image").and_then(|image| image.get("source")).unwrap_or_default()),
            ],
            tile: pair(tileset, ["tilewidth", "tileheight"]),
            offset: child("tileoffset").map_or(Vec2::ZERO, |offset| pair(offset, ["x", "y"])),
            anchor: vec2(along(["left", "right"]), along(["top", "bottom"])),
        });
        for set in tileset.children_named("wangsets").flat_map(|sets| &sets.children) {
            for (number, terrain) in (1..).zip(set.children_named("wangcolor")) {
                let tiles = set.children_named("wangtile");
                let tiles = tiles.filter_map(|tile| Some((pattern_of(tile, number)?, gid(tile, "tileid")?)));
                let mut brush = Brush::new(&tiles.collect::<Vec<_>>(), &allowed_flips(tileset));
                // A Wang set cannot list the piece of wall that joins nothing, so its icon stands for that.
                if set.get("type") == Some("edge") {
                    brush.fits.insert(0, Vec::from_iter(gid(terrain, "tile")));
                    brush.patterns.extend(gid(terrain, "tile").map(|gid| (gid, 0)));
                }
                self.brushes.insert(terrain.get("name").unwrap_or_default().to_owned(), brush);
            }
        }
    }
}

/// A bit for each of [`AROUND`] that has the terrain. `None` if the tile has another terrain too.
fn pattern_of(tile: &Element, terrain: u32) -> Option<u8> {
    let bit = |(index, text): (usize, &str)| match text.trim().parse().ok()? {
        0 => Some(0),
        number => (number == terrain).then_some(1 << index),
    };
    tile.get("wangid")?.split(',').take(AROUND.len()).enumerate().map(bit).sum()
}

/// The plainest first.
fn allowed_flips(tileset: &Element) -> Vec<u32> {
    let rules = tileset.children_named("transformations").next();
    let allows = |name| rules.is_some_and(|rules| matches!(rules.get(name), Some("1" | "true")));
    let (across, down, turns) = (allows("hflip"), allows("vflip"), allows("rotate"));
    let is_allowed = |flips: &u32| {
        let has = |flip| flips & flip != 0;
        if turns {
            // An even number of flips is a turn, and any other is a turn of the mirror image.
            return across || down || flips.count_ones().is_multiple_of(2);
        }
        (across || !has(FLIP_HORIZONTAL)) && (down || !has(FLIP_VERTICAL)) && !has(FLIP_DIAGONAL)
    };
    let straight = [0, FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_HORIZONTAL | FLIP_VERTICAL];
    straight.into_iter().chain(straight.map(|flips| flips | FLIP_DIAGONAL)).filter(is_allowed).collect()
}

/// Chooses the tiles of one terrain so that they join.
pub struct Brush {
    /// The tiles that fit each pattern.
    fits: BTreeMap<u8, Vec<u32>>,
    /// The pattern of each tile, when it is not flipped.
    pub(super) patterns: BTreeMap<u32, u8>,
}

impl Brush {
    /// Each pattern gets its tiles from the first of `flips` that gives it any.
    fn new(tiles: &[(u8, u32)], flips: &[u32]) -> Self {
        let mut brush = BTreeMap::<u8, Vec<u32>>::new();
        for flips in flips {
            let mut found = BTreeMap::<u8, Vec<u32>>::new();
            for (pattern, gid) in tiles {
                found.entry(flipped(*pattern, *flips)).or_default().push(gid | flips);
            }
            found.append(&mut brush);
            brush = found;
        }
        Self { fits: brush, patterns: tiles.iter().map(|(pattern, gid)| (*gid, *pattern)).gather() }
    }

    pub(super) fn has(&self, gid: u32) -> bool {
        self.patterns.contains_key(&(gid & TILE_BITS))
    }

    /// Whether its terrain covers each corner of a tile, row by row.
    pub(super) fn corners(&self, gid: u32) -> Option<[bool; 4]> {
        let pattern = flipped(*self.patterns.get(&(gid & TILE_BITS))?, gid);
        Some([7, 1, 5, 3].map(|bit| pattern >> bit & 1 == 1))
    }

    /// The tiles that fit a cell of a terrain that covers corners, such as grass. A corner has the
    /// position of the cell below it and to its right.
    pub fn by_corners(&self, cell: IVec2, is_covered: impl Fn(IVec2) -> bool) -> &[u32] {
        self.fitting(|step| step.x * step.y != 0 && is_covered(cell + step.max(IVec2::ZERO)))
    }

    /// The tiles that fit a cell of a terrain that joins by its sides, such as a wall.
    pub fn by_sides(&self, cell: IVec2, is_joined: impl Fn(IVec2) -> bool) -> &[u32] {
        self.fitting(|step| step.x * step.y == 0 && is_joined(cell + step))
    }

    fn fitting(&self, has_terrain: impl Fn(IVec2) -> bool) -> &[u32] {
        self.fits.get(&pattern(has_terrain)).map_or(&[], Vec::as_slice)
    }
}

fn pattern(has_terrain: impl Fn(IVec2) -> bool) -> u8 {
    (0..).zip(AROUND).map(|(index, step)| u8::from(has_terrain(step)) << index).sum()
}

fn flipped(original: u8, flips: u32) -> u8 {
    let sign = |flip| if flips & flip == 0 { 1 } else { -1 };
    pattern(|step| {
        let step = step * ivec2(sign(FLIP_HORIZONTAL), sign(FLIP_VERTICAL));
        let step = if flips & FLIP_DIAGONAL == 0 { step } else { ivec2(step.y, step.x) };
        (0..).zip(AROUND).any(|(index, from)| from == step && original >> index & 1 == 1)
    })
}
