//! Which of a map's layers each brush uses, so that its maker never has to choose one.

use super::Draft;
use crate::document::palette::Sheet;
use crate::document::{Area, Cells, Document, Fault, Palette, Tag};
use crate::level::read::TILE_BITS;
use glam::{IVec2, Vec2};
use std::collections::BTreeSet;
use std::mem::replace;

/// The layers that the brushes use, from the bottom up. Those up to the water each hold the terrain of that name.
pub(super) const HOMES: [&str; 11] =
    ["Grass", "Dirt", "Mud", "Cobble", "Road", "Ice", "Bog", "Water", "Decals", "Cover", "Canopies"];
pub(super) const GRASS: usize = 0;
pub(super) const ROAD: usize = 4;
pub(super) const ICE: usize = 5;
pub(super) const WATER: usize = 7;
pub(super) const DECALS: usize = 8;
pub(super) const COVER: usize = 9;
pub(super) const CANOPIES: usize = 10;

pub(super) struct TileLayer {
    pub cells: Cells,
    opened: Cells,
    is_spare: bool,
}

pub(super) struct ObjectLayer {
    pub path: Vec<usize>,
    /// Pixels, with those of its groups.
    pub offset: Vec2,
    pub is_shown: bool,
}

#[derive(Default)]
pub(super) struct Layers {
    /// All of them, from the bottom up.
    pub tiles: Vec<TileLayer>,
    /// Those that can be painted: shown, not locked, and in line with the map's cells.
    pub plain: Vec<usize>,
    /// The layer for each of [`HOMES`].
    pub homes: [usize; HOMES.len()],
    /// The lowest layer, unless it is a brush's.
    pub ground: Option<usize>,
    pub objects: Vec<ObjectLayer>,
    /// The one of `objects` that new things go on.
    pub things: usize,
    pub images: Vec<Vec<usize>>,
    /// The size at which the map was opened.
    size: IVec2,
}

/// A layer that is not a group.
struct Leaf<'a> {
    tag: &'a Tag,
    place: ObjectLayer,
    is_plain: bool,
}

fn leaves<'a>(group: &Leaf<'a>, found: &mut Vec<Leaf<'a>>) {
    for (index, tag) in group.tag.children.iter().enumerate() {
        let offset = Vec2::new(tag.number("offsetx", 0.0), tag.number("offsety", 0.0));
        let is_shown = group.place.is_shown && tag.is_shown();
        let moves = ["parallaxx", "parallaxy"].iter().any(|name| tag.number(name, 1.0) != 1.0);
        let is_odd = ["locked", "x", "y"].iter().any(|name| tag.number(name, 0.0) != 0.0);
        let is_plain = group.is_plain && is_shown && offset == Vec2::ZERO && !moves && !is_odd;
        let path = [&group.place.path[..], &[index]].concat();
        let leaf = Leaf {
            tag,
            place: ObjectLayer { path, offset: group.place.offset + offset, is_shown },
            is_plain,
        };
        match tag.name() {
            "group" => leaves(&leaf, found),
            "layer" | "objectgroup" | "imagelayer" => found.push(leaf),
            _ => {}
        }
    }
}

fn leaves_of(map: &Tag) -> Vec<Leaf<'_>> {
    let (place, mut found) =
        (ObjectLayer { path: Vec::new(), offset: Vec2::ZERO, is_shown: true }, Vec::new());
    leaves(&Leaf { tag: map, place, is_plain: true }, &mut found);
    found
}

pub(super) fn spare(kind: &str) -> Tag {
    let mut tag = Tag::new(kind);
    tag.is_spare = true;
    tag
}

/// The one of [`HOMES`] that a layer can be: by what is on it, or else by its name.
fn role(name: &str, cells: &Cells, palette: &Palette) -> Option<usize> {
    let holds = |terrain: &&str| {
        let brush = palette.brushes.get(&terrain.to_lowercase());
        brush.is_some_and(|brush| cells.tiles().all(|(_, gid)| brush.has(gid)))
    };
    let named = HOMES.iter().position(|home| *home == name);
    match cells.tiles().next() {
        None => named,
        Some(_) => named.filter(|home| *home > WATER).or(HOMES[..=WATER].iter().position(holds)),
    }
}

impl Layers {
    /// Sorts the map's layers out. `cells` has those of its own tile layers.
    pub fn new(
        map: &Tag,
        cells: &[Cells],
        palette: &Palette,
        size: IVec2,
        players: Option<usize>,
    ) -> (Self, [Option<usize>; HOMES.len()]) {
        let (mut layers, mut own, mut tops) =
            (Self { size, ..Self::default() }, cells.iter(), [None; HOMES.len()]);
        layers.things = usize::MAX;
        for Leaf { tag, place, is_plain } in leaves_of(map) {
            let (index, top) = (layers.tiles.len(), place.path[0]);
            match tag.name() {
                "imagelayer" => layers.images.push(place.path),
                "objectgroup" => {
                    if is_plain && layers.things == usize::MAX && players.is_none_or(|players| top >= players)
                    {
                        layers.things = layers.objects.len();
                    }
                    layers.objects.push(place);
                }
                _ => {
                    let cells = if tag.is_spare { None } else { own.next().cloned() }.unwrap_or_default();
                    if is_plain && (cells.size == size || cells.gids.is_empty() || map.is_infinite()) {
                        layers.plain.push(index);
                        let is_roof = players.is_some_and(|players| top > players);
                        let role = role(&tag.get("name").unwrap_or_default(), &cells, palette);
                        match role.filter(|role| place.path.len() == 1 && is_roof == (*role == CANOPIES)) {
                            Some(role) if tops[role].is_none() || tag.is_spare => {
                                (layers.homes[role], tops[role]) = (index, Some(top))
                            }
                            None if index == 0 => layers.ground = Some(0),
                            _ => {}
                        }
                    }
                    layers.tiles.push(TileLayer { opened: cells.clone(), cells, is_spare: tag.is_spare });
                }
            }
        }
        (layers, tops)
    }

    /// Adds a spare for each layer that the map lacks. `players` is the child of the map that has the first player.
    pub fn completing(
        map: &mut Tag,
        cells: &[Cells],
        palette: &Palette,
        size: IVec2,
        players: Option<usize>,
    ) -> Self {
        let (found, tops) = Self::new(map, cells, palette, size, players);
        let named = |kind, name: &str| {
            let mut tag = spare(kind);
            tag.set("id", 0).set("name", name);
            tag
        };
        let things = found.objects.get(found.things).map(|layer| layer.path[0]);
        let things = things.unwrap_or(map.children.len());
        if found.things == usize::MAX {
            map.push(named("objectgroup", "Things"));
        }
        if tops[CANOPIES].is_none() {
            map.push(named("layer", HOMES[CANOPIES]));
        }
        // From the top down, each goes below the brushes' layers that are to be above it.
        let mut players = players.unwrap_or(things);
        let mut below = players;
        for home in (0..CANOPIES).rev() {
            match tops[home] {
                Some(top) => below = below.min(top),
                None => {
                    map.insert(below, named("layer", HOMES[home]));
                    players += 1;
                }
            }
        }
        Self::new(map, cells, palette, size, Some(players)).0
    }

    pub fn get(&self, layer: usize, at: IVec2) -> u32 {
        self.tiles[layer].cells.get(at)
    }

    /// Returns the tile that was there.
    pub fn replace(&mut self, layer: usize, at: IVec2, gid: u32, map: Area) -> u32 {
        let cells = &mut self.tiles[layer].cells;
        if cells.get_mut(at).is_none() {
            let min = map.min.min(cells.first).min(at);
            *cells = cells.reframed(min, (map.max + 1).max(cells.first + cells.size).max(at + 1) - min);
        }
        cells.get_mut(at).map_or(0, |slot| replace(slot, gid))
    }

    /// The tiles in a cell that can be painted over, each after its layer, from the bottom up.
    pub fn at(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = (usize, u32)> {
        self.plain.iter().map(move |layer| (*layer, self.get(*layer, cell))).filter(|(_, gid)| *gid != 0)
    }
}

pub(super) fn read_cells(document: &mut Document) -> Result<Vec<Cells>, Fault> {
    document.tile_layers().iter().map(|layer| layer.read()).collect()
}

impl Draft {
    /// The document with today's tiles, and with all its spares.
    pub(super) fn with_tiles(&self) -> Document {
        let (mut document, size) = (self.document.clone(), self.area.size());
        for (TileLayer { cells, opened, is_spare }, mut layer) in
            self.layers.tiles.iter().zip(document.tile_layers())
        {
            let is_resized = !layer.is_infinite && !is_spare && size != self.layers.size;
            if is_resized || cells != opened && !cells.tiles().eq(opened.tiles()) {
                if *is_spare || !layer.is_infinite {
                    layer.tag.set("width", size.x).set("height", size.y);
                }
                let outside = cells.tiles().filter(|_| layer.is_infinite);
                let frame = outside
                    .fold(self.area, |all, (at, _)| Area { min: all.min.min(at), max: all.max.max(at) });
                layer.write(&cells.reframed(frame.min, frame.size()));
            }
        }
        document
    }

    /// The spare tilesets that no cell or object has a tile of.
    pub(super) fn unused_tilesets(&self) -> Vec<&Sheet> {
        let painted = self.layers.tiles.iter().flat_map(|layer| &layer.cells.gids).copied();
        let placed = self.objects().filter_map(|object| object.tag.get("gid")?.parse().ok());
        let mut used = BTreeSet::new();
        used.extend(painted.chain(placed).filter(|gid| *gid != 0).map(|gid| gid & TILE_BITS));
        let spares = self.document.map.children.iter().filter(|child| child.is_spare);
        let sheets = spares.filter_map(|entry| self.palette.sheet(entry.get("firstgid")?.parse().ok()?));
        sheets.filter(|sheet| used.range(sheet.first..sheet.first + sheet.count).next().is_none()).collect()
    }
}

impl Tag {
    /// An attribute, or what it is when it is not set.
    pub(super) fn number(&self, name: &str, unset: f32) -> f32 {
        self.get(name).and_then(|text| text.trim().parse().ok()).unwrap_or(unset)
    }

    pub(super) fn is_shown(&self) -> bool {
        !matches!(self.get("visible").as_deref(), Some("0" | "false"))
    }
}
