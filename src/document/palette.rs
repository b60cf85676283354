//! What a map can be painted with: its tilesets' named tiles, and a brush for each of their terrains.

use super::Document;
use crate::level::classes::TILE_NAME;
use crate::level::files::beside;
use crate::level::read::Element;
use crate::level::{Files, Place, Problem};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::path::Path;

/// The bits of a tile's number that flip it. Tiled applies the diagonal flip first.
const FLIP_HORIZONTAL: u32 = 1 << 31;
pub const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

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
}

impl Palette {
    /// Reads the tilesets of the map that is at `path` among `files`.
    pub fn of(document: &Document, path: &Path, files: &dyn Files) -> Result<Self, Problem> {
        let mut palette = Self::default();
        for entry in document.map.children.iter().filter(|child| child.name() == "tileset") {
            let source = entry.get("source").map(|source| beside(path, &source));
            let place = Place::file(source.as_deref().unwrap_or(path));
            let bytes = match source {
                Some(source) => files.read(&source),
                None => Ok(entry.to_string().into_bytes().into()),
            };
            let bytes =
                bytes.map_err(|error| Problem::error(place.clone(), format!("cannot read it: {error}.")))?;
            let tileset = Element::parse(&bytes).map_err(|fault| Problem::error(place, fault.message))?;
            palette.add(&tileset, entry.get("firstgid").and_then(|first| first.parse().ok()).unwrap_or(1));
        }
        Ok(palette)
    }

    fn add(&mut self, tileset: &Element, first: u32) {
        let gid = |holder: &Element, name| first.checked_add(holder.number(name)?);
        for tile in tileset.children_named("tile") {
            let mut properties = tile.children_named("properties").flat_map(|list| &list.children);
            let name = properties.find(|property| property.get("name") == Some(TILE_NAME));
            self.tiles.extend(name.and_then(|name| Some((name.get("value")?.to_owned(), gid(tile, "id")?))));
        }
        for set in tileset.children_named("wangsets").flat_map(|sets| &sets.children) {
            for (number, terrain) in (1..).zip(set.children_named("wangcolor")) {
                let tiles = set.children_named("wangtile");
                let tiles = tiles.filter_map(|tile| Some((pattern_of(tile, number)?, gid(tile, "tileid")?)));
                let mut brush = Brush::new(&tiles.collect::<Vec<_>>(), &allowed_flips(tileset));
                // A Wang set cannot list the piece of wall that joins nothing, so its icon stands for that.
                if set.get("type") == Some("edge") {
                    brush.0.insert(0, Vec::from_iter(gid(terrain, "tile")));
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

/// Chooses the tiles of one terrain so that they join. It holds the tiles that fit each pattern.
pub struct Brush(BTreeMap<u8, Vec<u32>>);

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
        Self(brush)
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
        self.0.get(&pattern(has_terrain)).map_or(&[], Vec::as_slice)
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
