//! The flat ground. A terrain covers corners of cells, and is read back from the tiles, so it can be
//! painted on any map. A set of terrains has a bit for each one's index in `HOMES`.

use super::Draft;
use super::layers::{DECALS, GRASS, ROAD, WATER};
use crate::document::palette::{FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL};
use crate::document::{Brush, Grass, LANDSCAPES};
use crate::level::read::TILE_BITS;
use crate::order::Gather;
use glam::{IVec2, ivec2};
use std::collections::{BTreeMap, BTreeSet};

const TERRAINS: [&str; WATER + 1] = ["grass", "dirt", "mud", "cobble", "road", "ice", "bog", "water"];
pub(super) const EVERY_TERRAIN: u8 = u8::MAX;
/// From a cell to its corners, row by row.
pub(super) const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];
/// One cell in so many has something lying on it.
const LITTER: u32 = 11;

/// The terrains that are to cover some corners.
pub(super) type Corners = BTreeMap<[i32; 2], u8>;

/// A number that looks random, and is always the same for a cell.
pub(super) fn scramble(cell: IVec2, salt: u32) -> u32 {
    let mix = |bits: u32, factor| (bits ^ bits >> 15).wrapping_mul(factor);
    mix(
        mix(mix(cell.x as u32 ^ salt << 20, 0x9e37_79b1).wrapping_add(cell.y as u32), 0x85eb_ca6b),
        0xc2b2_ae35,
    ) >> 12
}

/// Mostly the first of so many tiles, which is the plain one.
pub(super) fn variant(cell: IVec2, count: usize) -> u32 {
    if scramble(cell, 1).is_multiple_of(3) { scramble(cell, 2) % count.max(1) as u32 } else { 0 }
}

impl Draft {
    fn terrain_brush(&self, terrain: usize) -> Option<&Brush> {
        self.palette.brushes.get(TERRAINS[terrain]).filter(|_| self.fits_stock())
    }

    /// The terrain that a tile is of, and the corners that it covers.
    pub(super) fn terrain_of(&self, gid: u32) -> Option<(usize, [bool; 4])> {
        let terrain = *self.terrains.get(&(gid & TILE_BITS))?;
        Some((terrain, self.terrain_brush(terrain)?.corners(gid)?))
    }

    pub(super) fn list_terrains(&self) -> BTreeMap<u32, usize> {
        let brushes = (0..=WATER).filter_map(|terrain| Some((terrain, self.terrain_brush(terrain)?)));
        brushes.flat_map(|(terrain, brush)| brush.patterns.keys().map(move |gid| (*gid, terrain))).gather()
    }

    /// For a tile of the stock ground: the first tile of its tileset, and the `Landscape::ground` of its kind.
    pub(super) fn stock_ground(&self, gid: u32) -> Option<(u32, u32)> {
        let first = self.palette.sheet(*self.palette.tiles.get("bridge")?)?.first;
        gid.checked_sub(first).filter(|id| *id < 16).map(|id| (first, id / 4 * 4))
    }

    /// The terrains on each of a cell's [`CORNERS`], by its own tiles.
    pub(super) fn terrains_in(&self, cell: IVec2) -> [u8; 4] {
        let mut corners = [0; 4];
        for (terrain, covers) in self.layers.at(cell).filter_map(|(_, gid)| self.terrain_of(gid)) {
            corners.iter_mut().zip(covers).for_each(|(bits, covers)| *bits |= u8::from(covers) << terrain);
        }
        corners
    }

    /// The terrains on a corner. Water is left out under a bridge, so a corner among bridges counts as wet.
    pub(super) fn terrains_at(&self, corner: IVec2) -> u8 {
        let is_wet = CORNERS.iter().all(|step| self.is_bridge(corner - *step));
        (0..4).fold(u8::from(is_wet) << WATER, |bits, index| {
            bits | self.terrains_in(corner - CORNERS[index])[index]
        })
    }

    /// Changes the `affected` terrains at some corners, and gives the cells round those tiles that fit.
    pub(super) fn lay(&mut self, corners: &Corners, affected: u8) {
        let mut cells = BTreeSet::new();
        cells.extend(
            corners.keys().flat_map(|corner| CORNERS.map(|step| (IVec2::from(*corner) - step).to_array())),
        );
        let mut changed = BTreeSet::new();
        for cell in
            cells.into_iter().map(IVec2::from).filter(|cell| self.area.contains(*cell)).collect::<Vec<_>>()
        {
            let old = self.terrains_in(cell);
            let kept = if self.is_bridge(cell) { !(1 << WATER) } else { EVERY_TERRAIN };
            let new = [0, 1, 2, 3].map(|index| match corners.get(&(cell + CORNERS[index]).to_array()) {
                Some(bits) => (old[index] & !affected | bits & affected) & kept,
                None => old[index],
            });
            let differing = (0..4).fold(0, |bits, index| bits | old[index] ^ new[index]);
            for terrain in (0..=WATER).filter(|terrain| differing >> terrain & 1 == 1) {
                self.fit(cell, terrain, new);
                changed.insert(cell.to_array());
                if terrain == ROAD {
                    changed.extend(SIDES.map(|step| (cell + step).to_array()));
                }
            }
        }
        changed.into_iter().for_each(|cell| self.decorate(cell.into()));
    }

    /// Gives a cell the tile of one terrain that covers these corners. It stays on the layer that it was on.
    pub(super) fn fit(&mut self, cell: IVec2, terrain: usize, corners: [u8; 4]) {
        let Some(brush) = self.terrain_brush(terrain) else { return };
        let tiles = brush.by_corners(IVec2::ZERO, |corner| {
            corners[(corner.y * 2 + corner.x) as usize] >> terrain & 1 == 1
        });
        let gid = tiles.get(variant(cell, tiles.len()) as usize).copied().unwrap_or(0);
        let mut holders: Vec<_> =
            self.layers.at(cell).filter(|(_, gid)| brush.has(*gid)).map(|(layer, _)| layer).collect();
        self.put(holders.pop().unwrap_or(self.layers.homes[terrain]), cell, gid);
        holders.into_iter().for_each(|layer| self.put(layer, cell, 0));
    }

    pub(super) fn named(&self, name: &str) -> u32 {
        self.palette.tiles.get(name).copied().unwrap_or(0)
    }

    pub(super) fn name_of(&self, gid: u32) -> &str {
        self.palette.tile(gid).map_or("", |tile| &tile.name)
    }

    /// The tiles that [`Draft::decorate`] may lay or take away.
    pub(super) fn litter(&self) -> impl Iterator<Item = u32> {
        let names = LANDSCAPES.iter().flat_map(|land| land.choices(b'.').iter().chain(land.choices(b'~')));
        names.chain(&["road_dash"]).map(|name| self.named(name))
    }

    /// Scatters what suits a cell: flowers on grass, lilies on water, a dash along the middle of a road.
    pub(super) fn decorate(&mut self, cell: IVec2) {
        let layer = self.layers.homes[DECALS];
        let old = self.layers.get(layer, cell) & TILE_BITS;
        if !self.fits_stock() || old != 0 && !self.litter().any(|gid| gid == old) {
            return;
        }
        let (land, corners) = (self.landscape, self.terrains_in(cell));
        let is_road = |step: IVec2| {
            self.terrains_in((cell + step).clamp(self.area.min, self.area.max))
                .iter()
                .all(|bits| bits >> ROAD == 1)
        };
        let any_of = |names: &[&str]| match scramble(cell, 3) % LITTER {
            0 => {
                names.get(scramble(cell, 4) as usize % names.len().max(1)).map_or(0, |name| self.named(name))
            }
            _ => 0,
        };
        let gid = match corners {
            _ if corners.iter().all(|bits| bits >> WATER == 1) => any_of(land.choices(b'~')),
            _ if is_road(IVec2::ZERO) => match SIDES.map(is_road) {
                [false, false, true, true] if cell.x % 2 == 0 => self.named("road_dash"),
                [true, true, false, false] if cell.y % 2 == 0 => self.named("road_dash") | FLIP_DIAGONAL,
                _ => 0,
            },
            _ if corners == [1 << GRASS; 4] && land.grass != Grass::Everywhere => {
                any_of(&["flowers_white", "flowers_pink"])
            }
            _ if corners == [0; 4] || corners == [1 << GRASS; 4] => any_of(land.choices(b'.')),
            _ => 0,
        };
        self.put(layer, cell, gid);
    }

    pub(super) fn is_bridge(&self, cell: IVec2) -> bool {
        self.name_of(self.layers.get(self.layers.homes[DECALS], cell)).starts_with("bridge")
    }

    /// Lays a bridge, or takes one away and lets the water back.
    pub(super) fn bridge(&mut self, cells: &[IVec2], is_built: bool) {
        let changing = cells.iter().filter(|cell| self.is_bridge(**cell) != is_built);
        let under =
            |cell: IVec2| if is_built { [0; 4] } else { CORNERS.map(|step| self.terrains_at(cell + step)) };
        let changing: Vec<_> = changing.map(|cell| (*cell, under(*cell))).collect();
        for &(cell, corners) in &changing {
            self.put(self.layers.homes[DECALS], cell, if is_built { self.named("bridge") } else { 0 });
            self.fit(cell, WATER, corners);
        }
        for (cell, _) in changing {
            crate::document::Area { min: cell - 1, max: cell + 1 }
                .cells()
                .into_iter()
                .for_each(|cell| self.rail(cell));
        }
    }

    /// Turns a bridge's planks across the way over it, and gives it a rail where it has water beside it.
    fn rail(&mut self, cell: IVec2) {
        if !self.is_bridge(cell) {
            return;
        }
        // How far it is to each side of the bridge, if there is water there.
        let [up, down, left, right] = SIDES.map(|step| {
            let far = (1..8).find(|far| !self.is_bridge(cell + step * *far))?;
            self.terrains_in(cell + step * far).iter().any(|bits| bits >> WATER == 1).then_some(far)
        });
        let width = |a: Option<i32>, b: Option<i32>| a.unwrap_or(8) + b.unwrap_or(8);
        let (sides, turn, flip) = match width(left, right) < width(up, down) {
            true => ([left, right], FLIP_DIAGONAL, FLIP_HORIZONTAL),
            false => ([up, down], 0, FLIP_VERTICAL),
        };
        let gid = match sides.map(|far| far == Some(1)) {
            [true, false] => self.named("bridge_side"),
            [false, true] => self.named("bridge_side") | flip,
            _ => self.named("bridge"),
        };
        self.put(self.layers.homes[DECALS], cell, gid | turn);
    }
}
