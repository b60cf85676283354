//! A level that is being edited. A painted cell is put straight into it, at a cost that does not depend
//! on the map's size. Any other change loads the map again, and keeps the pictures that it has.

use super::images::Cutter;
use super::links::Links;
use super::painted::{Brush, shifted};
use super::tiles::Tile;
use super::{Builder, Built, Spot, layers};
use crate::level::files::{Files, Sources};
use crate::level::problem::{Problem, Problems};
use crate::level::read::{self, Cells, Parsed, Reading};
use crate::level::{Class, Content, Difficulties, Level, TileGrid, check};
use glam::IVec2;
use image::RgbaImage;
use std::collections::{BTreeMap, btree_map::Entry};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone)]
pub struct Update {
    /// For looking at, not for playing: it has the things of every difficulty, no pickup or exit waits, and
    /// every enemy is spotted.
    pub level: Rc<Level>,
    /// It was loaded afresh. Otherwise tiles have been changed, and things added at the end or emptied.
    pub is_new: bool,
}

#[derive(Default)]
pub struct Easel {
    level: Rc<Level>,
    is_new: bool,
    parsed: Option<Parsed>,
    /// See [`Cutter::known`].
    known: BTreeMap<String, u32>,
    /// The picture of each tile that was asked for in advance.
    tiles: BTreeMap<u32, u32>,
    /// For each tile layer: its number among all layers, from 1, and its index in the scenery if it is shown.
    layers: Vec<(u32, Option<usize>)>,
    /// What each tile that has been painted since the load puts in a cell, by its layer and its gid.
    brushes: BTreeMap<(u32, u32), Brush>,
    /// The index of each painted thing, by its rank.
    painted: BTreeMap<u64, usize>,
}

/// Sorts by layer, and then in the map's render order.
fn rank(layer: u32, cell: IVec2, map: &tiled::Map) -> u64 {
    use tiled::RenderOrder::*;
    let backwards =
        [matches!(map.render_order, LeftDown | LeftUp), matches!(map.render_order, RightUp | LeftUp)];
    let along = IVec2::select(backwards.into(), -cell, cell)
        .to_array()
        .map(|step| step.wrapping_add(1 << 23) as u64 & 0xff_ffff);
    u64::from(layer) << 48 | along[1] << 24 | along[0]
}

/// Whether a sim that has not heard of it would draw it rightly.
fn is_inert(class: &Class) -> bool {
    use Class::*;
    matches!(class, Wall { .. } | Crate { .. } | Barrel | Bush | Prop | Water | Surface(_))
}

impl Easel {
    /// Loads the map, and cuts the pictures of the `wanted` tiles too. Returns the files that it used and,
    /// with `checks`, all that `check` finds. After an error the level is as it was.
    pub fn load(
        &mut self,
        path: &Path,
        files: &dyn Files,
        wanted: &[u32],
        checks: bool,
    ) -> Result<(Vec<PathBuf>, Vec<Problem>), Problem> {
        let (mut sources, mut problems) = (Sources::new(files, Reading::Today), Problems::default());
        let (cutter, mut tiles) = (self.cutter(), self.tiles.clone());
        let parsed = read::map(path, &mut sources, &mut problems)?;
        let leaves = layers::leaves(&parsed.map, &parsed.notes, &mut problems);
        let mut builder = Builder::new(&parsed.map, &parsed.notes, &mut sources, &mut problems, cutter);
        builder.whole_map(&leaves)?;
        for &gid in wanted {
            let tile = Tile::of_gid(&parsed.map, &parsed.notes, gid);
            tiles.extend(tile.and_then(|tile| builder.picture(&tile)).map(|picture| (gid, picture)));
        }
        let (built, mut cutter) = builder.finish();
        let known = cutter.known.take().unwrap_or_default();
        let mut built = built.with_pictures(cutter.cut(&mut problems));
        if !(built.has_all_things && built.has_all_pictures) {
            return Err(problems.finish(path).remove(0));
        }
        if checks {
            check::mission(&mut built, &mut problems);
            check::stacking(&built, &mut problems);
        }
        let tile_layers = (1..).zip(&leaves).filter(|(_, leaf)| leaf.layer.as_tile_layer().is_some());
        let in_scenery = |number| built.spots.flat_layers.iter().position(|flat| *flat == number);
        let layers = tile_layers.map(|(number, _)| (number, in_scenery(number))).collect();
        *self = Self { is_new: true, known, tiles, layers, ..Self::default() };
        self.mount(built, &parsed.map);
        self.parsed = Some(parsed);
        Ok((sources.into_used(), problems.finish(path)))
    }

    fn cutter<'f>(&self) -> Cutter<'f> {
        Cutter::keeping(self.level.scenery.pictures.clone(), self.known.clone())
    }

    fn mount(&mut self, Built { mut level, spots, .. }: Built, map: &tiled::Map) {
        for (index, (thing, &(layer, spot))) in level.things.iter_mut().zip(&spots.things).enumerate() {
            thing.difficulties = Difficulties::ALL;
            if matches!(thing.class, Class::Pickup { .. } | Class::Exit) {
                thing.wire = None;
            }
            level.scenery.ranks.push(match spot {
                Spot::Object { .. } => u64::from(layer) << 48 | index as u64,
                Spot::Cell(cell) => {
                    self.painted.insert(rank(layer, cell, map), index);
                    rank(layer, cell, map)
                }
            });
        }
        level.spotting = false;
        // Growing the list would copy it.
        level.things.reserve(4096);
        self.level = Rc::new(level);
    }

    /// Puts a tile, or 0, in a cell of the map's tile layer of that index. False if that takes a load.
    pub fn paint(&mut self, layer: usize, cell: IVec2, gid: u32, files: &dyn Files) -> bool {
        self.try_paint(layer, cell, gid, files).is_some()
    }

    fn try_paint(&mut self, layer: usize, cell: IVec2, gid: u32, files: &dyn Files) -> Option<()> {
        let (number, in_scenery) = *self.layers.get(layer)?;
        if gid != 0 && !self.brushes.contains_key(&(number, gid)) {
            let brush = self.brush(number, in_scenery?, gid, files)?;
            self.brushes.insert((number, gid), brush);
        }
        let (brush, level) = (self.brushes.get(&(number, gid)), Rc::make_mut(&mut self.level));
        let (min, max) =
            ((level.bounds.min / level.tile).as_ivec2(), (level.bounds.max / level.tile).as_ivec2());
        let grid = grid_of(level, in_scenery?)?;
        let mut cells = Cells { first: grid.first, size: grid.size.as_ivec2(), gids: take(&mut grid.cells) };
        if cells.gids.is_empty() {
            cells = cells.reframed(min, max - min);
        }
        let is_inside = cells.get_mut(cell).map(|slot| *slot = brush.map_or(0, |brush| brush.flat));
        (grid.first, grid.size, grid.cells) = (cells.first, cells.size.as_uvec2(), cells.gids);
        is_inside?;

        let rank = rank(number, cell, &self.parsed.as_ref()?.map);
        if let Entry::Occupied(old) = self.painted.entry(rank) {
            let old = Some(&mut level.things[old.remove()]).filter(|old| is_inert(&old.class))?;
            (old.class, old.picture, old.shapes) = (Class::Prop, None, Vec::new());
        }
        if let Some(Brush { thing: Some(thing), links, .. }) = brush {
            (is_inert(&thing.class) && *links == Links::default()).then_some(())?;
            let mut thing = shifted(thing.clone(), cell.as_vec2() * level.tile);
            thing.difficulties = Difficulties::ALL;
            self.painted.insert(rank, level.things.len());
            level.things.push(thing);
            level.scenery.ranks.push(rank);
        }
        Some(())
    }

    /// Asks the loader what a tile does on a layer.
    fn brush(&mut self, layer: u32, in_scenery: usize, gid: u32, files: &dyn Files) -> Option<Brush> {
        let (mut sources, mut problems) = (Sources::new(files, Reading::Today), Problems::default());
        let cutter = self.cutter();
        let (Parsed { map, notes }, level) = (self.parsed.as_ref()?, Rc::make_mut(&mut self.level));
        let leaf = layers::leaves(map, notes, &mut problems)[layer as usize - 1];
        let mut builder = Builder::new(map, notes, &mut sources, &mut problems, cutter);
        let place = Tile::of_gid(map, notes, gid).zip(grid_of(level, in_scenery));
        let brush = place.and_then(|(tile, grid)| builder.brush(&leaf, tile, IVec2::ZERO, grid).ok());
        let (_, mut cutter) = builder.finish();
        let known = cutter.known.take()?;
        (level.scenery.pictures, self.known) = (cutter.cut(&mut problems)?, known);
        brush
    }

    /// The level as it is, and whether it has been loaded since this was last asked.
    pub fn update(&mut self) -> Update {
        Update { level: self.level.clone(), is_new: take(&mut self.is_new) }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Of a tile that a load was asked for.
    pub fn pixels(&self, gid: u32) -> Option<&RgbaImage> {
        Some(&self.level.scenery.pictures.get(*self.tiles.get(&gid)? as usize)?.pixels)
    }
}

/// `index` counts the scenery's layers from the ground up to the last roof.
fn grid_of(level: &mut Level, index: usize) -> Option<&mut TileGrid> {
    match &mut level.scenery.ground.iter_mut().chain(&mut level.scenery.roofs).nth(index)?.content {
        Content::Tiles(grid) => Some(grid),
        _ => None,
    }
}
