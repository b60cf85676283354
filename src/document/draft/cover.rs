//! Painted tiles that stand up or hang overhead: walls that join, runs, canopies and scattered things.

use super::Draft;
use super::layers::CANOPIES;
use super::terrain::SIDES;
use glam::IVec2;

/// The most cells that a tile is taken to be wide.
const WIDEST: i32 = 3;
const COLUMNS: [&str; 3] = ["_left", "_middle", "_right"];
const ROWS: [&str; 3] = ["_back", "_middle", "_front"];

/// The name of a run or canopy that is cut into slices, and whether it has rows as well as columns.
pub(super) fn stem(name: &str) -> Option<(&str, bool)> {
    let stem = COLUMNS.iter().find_map(|column| name.strip_suffix(column))?;
    Some(ROWS.iter().find_map(|row| stem.strip_suffix(row)).map_or((stem, false), |stem| (stem, true)))
}

impl Draft {
    /// Cells. A wide tile is painted in the leftmost of them.
    pub(super) fn width_of(&self, gid: u32) -> i32 {
        ((self.palette.size(gid).x / self.cell.x) as i32).clamp(1, WIDEST)
    }

    fn stands(&self, gid: u32) -> bool {
        self.palette.tile(gid).is_some_and(|tile| tile.class.is_some()) && self.terrain_of(gid).is_none()
    }

    /// What stands in a cell, from the top down: its layer, the cell that it is painted in, and its tile.
    pub(super) fn cover_at(&self, cell: IVec2) -> Vec<(usize, IVec2, u32)> {
        let mut found = Vec::new();
        for (back, at) in (0..WIDEST).map(|back| (back, cell - IVec2::X * back)) {
            let tiles =
                self.layers.at(at).rev().filter(|(_, gid)| self.stands(*gid) && self.width_of(*gid) > back);
            found.extend(tiles.map(|(layer, gid)| (layer, at, gid)));
        }
        found
    }

    pub(super) fn canopy_at(&self, cell: IVec2) -> u32 {
        self.layers.get(self.layers.homes[CANOPIES], cell)
    }

    pub(super) fn clear_cover(&mut self, cell: IVec2) {
        for (layer, at, _) in self.cover_at(cell) {
            self.set_cover(layer, at, 0);
        }
    }

    /// Changes a tile, and makes it and its neighbours join.
    pub(super) fn set_cover(&mut self, layer: usize, cell: IVec2, gid: u32) {
        if self.layers.get(layer, cell) != gid {
            self.put(layer, cell, gid);
            for at in SIDES.map(|step| cell + step).into_iter().chain([cell]) {
                if let Some(gid) = self.joining(layer, at) {
                    self.put(layer, at, gid);
                }
            }
        }
    }

    /// The piece that fits its neighbours, for a tile of a kind that joins.
    fn joining(&self, layer: usize, cell: IVec2) -> Option<u32> {
        let tile = |at| self.layers.get(layer, at);
        if let Some(own) = stem(self.name_of(tile(cell))) {
            let joins = |step| stem(self.name_of(tile(cell + step))) == Some(own);
            // One by itself is a middle, which has no edge on one side only.
            let part = |step: IVec2| 1 + usize::from(joins(-step)) - usize::from(joins(step));
            let row = if own.1 { ROWS[part(IVec2::Y)] } else { "" };
            return self.palette.tiles.get(&format!("{}{row}{}", own.0, COLUMNS[part(IVec2::X)])).copied();
        }
        let brush = self
            .palette
            .brushes
            .values()
            .find(|brush| brush.has(tile(cell)))
            .filter(|_| self.stands(tile(cell)))?;
        brush.by_sides(cell, |next| brush.has(tile(next))).first().copied()
    }
}
