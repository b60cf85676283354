//! The brush, the bucket, the eraser and the picker.

use super::Draft;
use super::entries::{Entry, Way};
use super::layers::{CANOPIES, DECALS, GRASS, ICE, WATER};
use super::terrain::{CORNERS, Corners, EVERY_TERRAIN, SIDES, scramble};
use crate::document::Grass;
use crate::document::area::cell_after;
use crate::level::read::TILE_BITS;
use crate::order::Gather;
use glam::{Affine2, IVec2, Vec2};
use std::collections::BTreeSet;

fn corners_of(cells: &[IVec2], terrains: u8) -> Corners {
    cells.iter().flat_map(|cell| CORNERS.map(|step| ((*cell + step).to_array(), terrains))).gather()
}

impl Draft {
    fn images_of(&self, cells: &[IVec2], image: Affine2) -> Vec<IVec2> {
        cells.iter().map(|cell| cell_after(image, *cell)).filter(|cell| self.area.contains(*cell)).collect()
    }

    /// Paints some cells. A terrain spreads half a cell beyond them. An entry that is a thing does nothing.
    pub fn paint(&mut self, entry: usize, cells: &[IVec2]) {
        let Some(entry) = self.entries.get(entry).cloned() else { return };
        if let Way::Joined(layer) | Way::Scattered(layer) = entry.way {
            return cells.iter().for_each(|cell| self.stand(&entry, layer, *cell));
        }
        for image in self.mirror.images(self.area) {
            let cells = self.images_of(cells, image);
            match entry.way {
                Way::Terrain(terrain) => {
                    self.spread(terrain, &cells, corners_of(&cells, terrain.map_or(0, |it| 1 << it)))
                }
                Way::Bridge => self.bridge(&cells, true),
                _ => {}
            }
        }
    }

    /// Paints a terrain on some corners of some cells. What lies below it stays, to show round its edges.
    fn spread(&mut self, terrain: Option<usize>, cells: &[IVec2], corners: Corners) {
        let homes = self.layers.homes;
        let stays = |other: usize| {
            terrain
                .is_some_and(|own| other < own && homes[other] < homes[own] && (other < ICE || own == WATER))
        };
        let affected = (0..=WATER).filter(|other| !stays(*other)).fold(0, |bits, other| bits | 1 << other);
        self.bridge(cells, false);
        self.lay(&corners, affected);
        for &cell in cells.iter().filter(|_| terrain == Some(WATER)) {
            self.clear_cover(cell);
            self.put(homes[DECALS], cell, 0);
            self.decorate(cell);
        }
    }

    /// Puts one tile of an entry in a cell, and the same in its mirror images, unless the entry is there already.
    fn stand(&mut self, entry: &Entry, layer: usize, cell: IVec2) {
        let choice = if matches!(entry.way, Way::Scattered(_)) { scramble(cell, 5) as usize } else { 0 };
        let gid = entry.gids[choice % entry.gids.len()];
        let (width, is_own) = (self.width_of(gid), |gid: u32| entry.gids.contains(&(gid & TILE_BITS)));
        let left = cell - IVec2::X * ((width - 1) / 2);
        let taken: Vec<_> = (0..width).map(|step| left + IVec2::X * step).collect();
        for image in self.mirror.images(self.area) {
            let cells = self.images_of(&taken, image);
            let is_there = |at: &IVec2| {
                is_own(self.layers.get(layer, *at))
                    || self.cover_at(*at).iter().any(|(_, _, gid)| is_own(*gid))
            };
            if cells.len() < taken.len() || cells.iter().any(is_there) {
                continue;
            }
            cells.iter().filter(|_| entry.class.is_some()).for_each(|at| self.clear_cover(*at));
            self.set_cover(layer, cells[0].min(cells[cells.len() - 1]), gid);
        }
    }

    /// Paints all that is like a cell and joined to it.
    pub fn fill(&mut self, entry: usize, from: IVec2) {
        let Some(way) =
            self.entries.get(entry).map(|entry| entry.way.clone()).filter(|_| self.area.contains(from))
        else {
            return;
        };
        // Grass counts as ground, unless it is to be taken away.
        let counted = if way == Way::Terrain(None) { EVERY_TERRAIN } else { !(1 << GRASS) };
        let tops = |cell| self.terrains_in(cell).map(|bits| (bits & counted).checked_ilog2());
        let cover =
            |cell| (self.cover_at(cell).first().map(|(_, _, gid)| self.entry_of(*gid)), self.is_bridge(cell));
        let ground = |cell| {
            self.layers.ground.map(|layer| self.layers.get(layer, cell)).filter(|_| !self.fits_stock())
        };
        let (own_cover, own_ground, own_top) =
            (cover(from), ground(from), tops(from).into_iter().min().flatten());
        let is_like = |top: &Option<u32>| own_cover.0.is_some() || *top == own_top;
        let (mut cells, mut seen, mut corners) =
            (vec![from], [from.to_array()].into_iter().gather::<BTreeSet<_>>(), Vec::new());
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            let like = tops(cell).map(|top| is_like(&top));
            corners.extend((0..4).filter(|index| like[*index]).map(|index| cell + CORNERS[index]));
            for (step, [a, b]) in SIDES.into_iter().zip([[0, 1], [2, 3], [0, 2], [1, 3]]) {
                let to = cell + step;
                if (like[a] || like[b])
                    && self.area.contains(to)
                    && !seen.contains(&to.to_array())
                    && cover(to) == own_cover
                    && ground(to) == own_ground
                {
                    seen.insert(to.to_array());
                    cells.push(to);
                }
            }
        }
        // A shore is in both regions. Only its own corners are painted, and nothing stands on it.
        cells.retain(|cell| tops(*cell).iter().all(is_like));
        let Way::Terrain(terrain) = way else { return self.paint(entry, &cells) };
        for image in self.mirror.images(self.area) {
            let corners = corners
                .iter()
                .map(|corner| image.transform_point2(corner.as_vec2()).round().as_ivec2().to_array());
            let corners = corners.map(|corner| (corner, terrain.map_or(0, |it| 1 << it))).gather();
            self.spread(terrain, &self.images_of(&cells, image), corners);
        }
    }

    /// Takes away things and cover. If the step's first cell had neither, it takes the terrain too.
    pub fn erase(&mut self, cells: &[IVec2]) {
        let Some(&first) = cells.first() else { return };
        let things = self.things();
        // A house is wider than a cell.
        let is_in = |thing: &super::Item, cell: IVec2| {
            let reach =
                Vec2::new(if thing.is_zone { 0.0 } else { thing.bounds.max.x - thing.at.x - 0.25 }, 0.0)
                    .max(Vec2::splat(0.51));
            thing.points.is_empty() && (thing.at - cell.as_vec2() - 0.5).abs().cmple(reach).all()
        };
        let is_bare = self.cover_at(first).is_empty()
            && self.canopy_at(first) == 0
            && !things.iter().any(|thing| is_in(thing, first));
        let digs = *self.history.digs.get_or_insert(is_bare);
        for image in self.mirror.images(self.area) {
            let cells = self.images_of(cells, image);
            things
                .iter()
                .filter(|thing| cells.iter().any(|cell| is_in(thing, *cell)))
                .for_each(|thing| self.remove(thing.id));
            for &cell in &cells {
                self.clear_cover(cell);
                self.set_cover(self.layers.homes[CANOPIES], cell, 0);
            }
            if digs {
                self.clear(&cells);
            }
        }
    }

    /// Leaves only the landscape's ground in some cells.
    pub(super) fn clear(&mut self, cells: &[IVec2]) {
        self.bridge(cells, false);
        let bare = if self.landscape.grass == Grass::Everywhere { 1 << GRASS } else { 0 };
        self.lay(&corners_of(cells, bare), EVERY_TERRAIN);
        for &cell in cells {
            self.loose_tiles(cell).into_iter().for_each(|(layer, _)| self.set_cover(layer, cell, 0));
        }
    }

    /// The tiles in a cell that are neither ground nor terrain, each after its layer.
    pub(super) fn loose_tiles(&self, cell: IVec2) -> Vec<(usize, u32)> {
        let is_ground = |layer, gid| {
            Some(layer) == self.layers.ground
                && self.palette.tile(gid).is_none_or(|tile| tile.class.is_none())
        };
        self.layers
            .at(cell)
            .filter(|(layer, gid)| !is_ground(*layer, *gid) && self.terrain_of(*gid).is_none())
            .collect()
    }

    /// The paint that has a tile, or else the first of its class.
    fn entry_of(&self, gid: u32) -> Option<usize> {
        let class = self.palette.tile(gid).and_then(|tile| tile.class).map(|class| class.id);
        let has = |entry: &Entry| entry.gids.contains(&(gid & TILE_BITS));
        let is_like = |entry: &Entry| class.is_some() && entry.class.map(|own| own.id) == class;
        self.entries.iter().position(has).or(self.entries.iter().position(is_like))
    }

    /// The entry for the thing or the paint that is on top at a point.
    pub fn pick(&self, at: Vec2) -> Option<usize> {
        let cell = at.floor().as_ivec2();
        let thing = self
            .thing_at(at)
            .and_then(|id| self.thing(id))
            .filter(|thing| !thing.is_zone || thing.at.distance(at) < 0.75);
        if let Some((thing, class)) = thing.and_then(|thing| Some((thing.id, thing.class?))) {
            let gid = self.object(thing)?.gid().map(|gid| gid & TILE_BITS);
            let is_like = |entry: &Entry| entry.is(class.id);
            let is_same =
                |entry: &Entry| is_like(entry) && !entry.is_paint() && entry.gids.first().copied() == gid;
            return self
                .entries
                .iter()
                .position(is_same)
                .or(gid.and_then(|gid| self.entry_of(gid)))
                .or(self.entries.iter().position(is_like));
        }
        let nearest = (at - cell.as_vec2()).round().as_ivec2();
        let covers = |gid: &u32| {
            self.terrain_of(*gid).is_none_or(|(_, corners)| corners[(nearest.y * 2 + nearest.x) as usize])
        };
        let standing = self.cover_at(cell).into_iter().map(|(_, _, gid)| gid);
        let mut tiles = standing.chain(self.layers.at(cell).rev().map(|(_, gid)| gid).filter(covers));
        let ground = self.entries.iter().position(|entry| entry.way == Way::Terrain(None));
        tiles.find_map(|gid| self.entry_of(gid)).or(ground).filter(|_| self.area.contains(cell))
    }
}
