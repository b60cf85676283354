//! Finds each tile in its image, and gives it a picture when it is first drawn.

use super::codecs;
use super::images::{Cutter, Region};
use super::things::typed;
use super::tiles::Tile;
use crate::level::classes::{IMAGE_PROPERTIES, TILE_NAME};
use crate::level::files::Sources;
use crate::level::read::Notes;
use crate::level::values::{Remarks, Values, rgba};
use crate::level::{Picture, Stock, limits};
use glam::{BVec2, IVec2, UVec2, Vec2};
use std::collections::BTreeMap;
use std::path::Path;
use tiled::{PropertyValue, Tileset};

/// A map with cells up to this size is taken for pixel art...
const LARGEST_CRISP_CELL: u32 = 64;
/// ...except for tiles as large as the game's own, which are drawn smooth.
const SMALLEST_SMOOTH_TILE: u32 = 128;
/// A smaller repeating image is tiled into a picture of up to this many pixels a side.
const REPEATED_SIDE: u32 = 256;

pub struct Gallery<'a, 'f> {
    notes: &'a Notes,
    sources: &'a mut Sources<'f>,
    cutter: Cutter<'f>,
    by_tile: BTreeMap<(usize, u32), u32>,
    /// The error says why the image cannot be used.
    tank_parts: BTreeMap<&'a Path, Result<u32, String>>,
    has_small_cells: bool,
}

impl<'a, 'f> Gallery<'a, 'f> {
    pub fn new(map: &tiled::Map, notes: &'a Notes, sources: &'a mut Sources<'f>, cutter: Cutter<'f>) -> Self {
        let mut gallery = Self {
            notes,
            sources,
            cutter,
            by_tile: BTreeMap::new(),
            tank_parts: BTreeMap::new(),
            has_small_cells: map.tile_width <= LARGEST_CRISP_CELL,
        };
        // A missing sheet is reported even before anything is painted with it.
        for sheet in map.tilesets().iter().filter_map(|tileset| tileset.image.as_ref()) {
            gallery.whole(sheet);
        }
        gallery
    }

    pub fn into_cutter(self) -> Cutter<'f> {
        self.cutter
    }

    /// The region, and whether the image could be read. If not, its size is the saved one.
    fn whole(&mut self, image: &tiled::Image) -> (Region, bool) {
        let (index, size) = self.cutter.open(self.notes.image(image), self.sources);
        let saved = IVec2::new(image.width, image.height).max(IVec2::ONE).as_uvec2();
        let region = Region {
            image: index,
            corner: UVec2::ZERO,
            size: size.unwrap_or(saved),
            copies: UVec2::ONE,
            transparent: image.transparent_colour.map(rgba),
        };
        (region, size.is_some())
    }

    fn region(&mut self, tile: &Tile) -> Option<Region> {
        if let Some((image, rect)) = tile.data(|data| data.image.clone().zip(data.image_rect)) {
            let (whole, is_read) = self.whole(&image);
            let corner = IVec2::new(rect.x, rect.y).as_uvec2();
            let room = whole.size.saturating_sub(corner);
            let size = IVec2::new(rect.width, rect.height).as_uvec2();
            let size = UVec2::select(size.cmpeq(UVec2::ZERO), room, size.min(room));
            let part = (size.min_element() > 0).then_some(Region { corner, size, ..whole });
            return part.or((!is_read).then_some(whole));
        }
        let tileset = tile.tileset;
        let (whole, is_read) = self.whole(tileset.image.as_ref()?);
        let size = UVec2::new(tileset.tile_width, tileset.tile_height);
        let corner = corner_in_sheet(tileset, whole.size, tile.id).or((!is_read).then_some(UVec2::ZERO))?;
        Some(Region { corner, size, ..whole })
    }

    /// The size of the tile's picture, or `None` if the tileset has no such tile.
    pub fn size(&mut self, tile: &Tile) -> Option<Vec2> {
        self.region(tile).map(|region| region.size.as_vec2())
    }

    /// The tile's picture, with the frames of its animation. The first time, each frame that is no
    /// tile goes into `missing`, as its number and the id that it names.
    pub fn picture(&mut self, tile: &Tile, missing: &mut Vec<(usize, u32)>) -> Option<u32> {
        let picture = self.still(tile)?;
        if self.cutter.pictures[picture as usize].animation.is_empty() {
            let frames = tile.data(|data| data.animation.clone()).unwrap_or_default();
            let frame = |(number, &tiled::Frame { tile_id: id, duration })| {
                let still = self.still(&Tile { id, ..*tile });
                if still.is_none() {
                    missing.push((number, id));
                }
                // In Tiled, a frame of no length holds for ever.
                (still.unwrap_or(picture), if duration == 0 { u32::MAX } else { duration })
            };
            self.cutter.pictures[picture as usize].animation = (1..).zip(&frames).map(frame).collect();
        }
        Some(picture)
    }

    /// Whether the tile is from the kit of this release or an earlier one.
    pub fn is_stock(&self, tile: &Tile) -> bool {
        let sheet = tile.tileset.image.as_ref().and_then(|sheet| self.notes.image(sheet).path.file_name());
        let is_named = tile.data(|data| data.properties.get(TILE_NAME).map(drop)).is_some();
        is_named && sheet.is_some_and(|name| Stock::get(Path::new("tilesets").join(name)).is_some())
    }

    fn still(&mut self, tile: &Tile) -> Option<u32> {
        if let Some(&picture) = self.by_tile.get(&tile.key()) {
            return Some(picture);
        }
        let region = self.region(tile)?;
        let name = tile.data(|data| match data.properties.get(TILE_NAME)? {
            PropertyValue::StringValue(name) => Some(name.trim().to_owned()),
            _ => None,
        });
        // The tiles of a collection have no common size to go by.
        let is_small =
            tile.tileset.tile_width < SMALLEST_SMOOTH_TILE || tile.tileset.image.is_none() && name.is_none();
        let crisp = crisp(&tile.tileset.properties).unwrap_or(self.has_small_cells && is_small);
        let picture = self.cutter.order(region, crisp, name.unwrap_or_default());
        self.by_tile.insert(tile.key(), picture);
        Some(picture)
    }

    /// The picture that a `hull` or `turret` property names. It is decoded at once, since a level
    /// plays without it.
    pub fn tank_part(&mut self, source: &str) -> Result<u32, String> {
        let path = &*self.notes.image_numbered(source).path;
        if !self.tank_parts.contains_key(path) {
            let picture = self.read_tank_part(path);
            self.tank_parts.insert(path, picture);
        }
        self.tank_parts[path].clone()
    }

    fn read_tank_part(&mut self, path: &Path) -> Result<u32, String> {
        let limit = limits::TANK_IMAGES;
        if self.tank_parts.len() >= limit {
            return Err(format!("the map has more than the limit of {limit} hulls and turrets. Share some."));
        }
        if let Some(picture) =
            self.cutter.known.as_ref().and_then(|known| known.get(&*path.to_string_lossy()))
        {
            return Ok(*picture);
        }
        let bytes = self.sources.read(path, "image")?;
        let size = codecs::measure(path, &bytes, limits::TANK_IMAGE_SIDE)?;
        let crisp = self.has_small_cells && size.max_element() <= LARGEST_CRISP_CELL;
        let pixels = codecs::decode(path, &bytes)?.into();
        let index = self.cutter.pictures.len() as u32;
        self.cutter.pictures.push(Picture { pixels, crisp, animation: Vec::new(), name: String::new() });
        if let Some(known) = &mut self.cutter.known {
            known.insert(path.to_string_lossy().into(), index);
        }
        Ok(index)
    }

    /// The picture of an image layer, and its size. Along an axis on which it `repeats`, a small
    /// image is joined to copies of itself, so that few sprites fill the view.
    pub fn backdrop(
        &mut self,
        image: &tiled::Image,
        properties: &tiled::Properties,
        repeats: BVec2,
    ) -> (u32, Vec2) {
        let (region, _) = self.whole(image);
        let copies = UVec2::select(repeats, (REPEATED_SIDE / region.size).max(UVec2::ONE), UVec2::ONE);
        let crisp = crisp(properties).unwrap_or(self.has_small_cells);
        let picture = self.cutter.order(Region { copies, ..region }, crisp, String::new());
        (picture, (region.size * copies).as_vec2())
    }
}

fn crisp(properties: &tiled::Properties) -> Option<bool> {
    Values::read(&typed(properties), IMAGE_PROPERTIES, "", &mut Remarks::new()).flag("crisp")
}

fn corner_in_sheet(tileset: &Tileset, sheet: UVec2, id: u32) -> Option<UVec2> {
    let step = UVec2::new(tileset.tile_width, tileset.tile_height) + tileset.spacing;
    let count = (sheet + tileset.spacing).saturating_sub(UVec2::splat(tileset.margin)) / step;
    let cell = UVec2::new(id.checked_rem(count.x)?, id / count.x);
    (cell.y < count.y).then(|| cell * step + tileset.margin)
}
