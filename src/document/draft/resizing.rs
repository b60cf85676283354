//! Moving the edges of the map.

use super::history::Change;
use super::terrain::{EVERY_TERRAIN, variant};
use super::{Draft, LEAST_SIDE, MOST_SIDE};
use crate::document::{Area, Mirror};
use crate::level::read::TILE_BITS;
use crate::order::Gather;
use glam::IVec2;

impl Draft {
    /// Makes the map cover an area that is given in today's cells. The ground runs on to the new edge, a wall
    /// round the map moves with it, and things that are left outside are removed.
    pub fn resize(&mut self, new: Area) -> Result<(), String> {
        let (old, size) = (self.area, new.size());
        let least = old.size().min(IVec2::splat(LEAST_SIDE));
        if size.max_element() > MOST_SIDE {
            return Err(format!(
                "The editor makes maps of up to {MOST_SIDE} x {MOST_SIDE} tiles. Go on in Tiled."
            ));
        } else if size.cmplt(least).any() || new.min.max(old.min).cmpgt(new.max.min(old.max)).any() {
            return Err(format!("A map keeps at least {LEAST_SIDE} x {LEAST_SIDE} tiles."));
        } else if new == old {
            return Ok(());
        }
        let border = self.border();
        old.outline().into_iter().filter(|_| border.is_some()).for_each(|cell| self.clear_cover(cell));
        self.crop(new);
        // A map that is not infinite starts at 0.
        let shift = if self.document.map.is_infinite() { IVec2::ZERO } else { -new.min };
        let moved = |area: Area| Area { min: area.min + shift, max: area.max + shift };
        self.change(Change::Frame((moved(new), shift).into()));
        self.set_on_map("width", size.x.into());
        self.set_on_map("height", size.y.into());
        self.carry_objects(shift);
        self.extend(moved(Area { min: old.min.max(new.min), max: old.max.min(new.max) }));
        let mirror = std::mem::replace(&mut self.mirror, Mirror::Off);
        border.into_iter().for_each(|wall| self.paint(wall, &self.area.outline()));
        self.mirror = mirror;
        Ok(())
    }

    /// The entry of the wall that runs all the way round the map.
    fn border(&self) -> Option<usize> {
        let tiles: Vec<_> = self
            .area
            .outline()
            .into_iter()
            .map(|cell| Some(self.cover_at(cell).first()?.2 & TILE_BITS))
            .collect();
        self.entries.iter().position(|entry| {
            entry.is_wall() && tiles.iter().all(|gid| gid.is_some_and(|gid| entry.gids.contains(&gid)))
        })
    }

    fn crop(&mut self, kept: Area) {
        for layer in 0..self.layers.tiles.len() {
            let outside: Vec<_> =
                self.layers.tiles[layer].cells.tiles().filter(|(at, _)| !kept.contains(*at)).collect();
            outside
                .into_iter()
                .for_each(|(at, _)| self.change(Change::Cell { layer: layer as u8, at, gid: 0 }));
        }
        for thing in self.things() {
            let cell = thing.at.floor().as_ivec2();
            if thing.points.is_empty() && self.area.contains(cell) && !kept.contains(cell) {
                self.remove(thing.id);
            }
        }
    }

    fn carry_objects(&mut self, shift: IVec2) {
        let pixels = shift.as_vec2() * self.cell;
        let layers = self.layers.objects.iter().map(|layer| &layer.path);
        let objects = layers.flat_map(|path| {
            (0..self.tag(path).children.len()).map(move |index| [&path[..], &[index]].concat())
        });
        for path in objects.chain(self.layers.images.clone()).collect::<Vec<_>>() {
            let mut tag = self.tag(&path).clone();
            match tag.name() {
                "object" => tag.nudge(["x", "y"], pixels),
                "imagelayer" => tag.nudge(["offsetx", "offsety"], pixels),
                _ => continue,
            };
            self.replace_tag(&path, Some(tag));
        }
    }

    /// Fills the map outside an area with the ground and the terrain at that area's edge.
    fn extend(&mut self, kept: Area) {
        let mut cells = self.area.cells();
        cells.retain(|cell| !kept.contains(*cell));
        for &cell in &cells {
            if let Some(layer) = self.layers.ground {
                let edge = self.layers.get(layer, cell.clamp(kept.min, kept.max));
                self.put(
                    layer,
                    cell,
                    self.stock_ground(edge).map_or(edge, |(first, kind)| first + kind + variant(cell, 4)),
                );
            }
        }
        let corners = cells.iter().flat_map(|cell| Area::between(*cell, *cell).corners());
        let corners = corners.map(|at| (at.to_array(), self.terrains_at(at.clamp(kept.min, kept.max + 1))));
        self.lay(&corners.gather(), EVERY_TERRAIN);
        cells.into_iter().for_each(|cell| self.decorate(cell));
    }
}
