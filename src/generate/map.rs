//! A stage's map: a [`Document`] on the stock tilesets, with things placed by cell and by tile name.

use super::land::between;
use crate::document::{Brush, Cells, Document, Palette, Tag};
use crate::level::Stock;
use glam::IVec2;
use std::sync::LazyLock;

/// Pixels.
const CELL: i32 = 128;

/// Those of the kit's first level, numbered as there: from 1, with 200 numbers for each.
const TILESETS: &str = "ground patches water things walls bushes yard buildings items units stacks thickets \
    landmarks canopies fittings devices specialists surfaces sandbags guards";
pub const FIRST_GROUND_TILE: u32 = 1;

static PALETTE: LazyLock<Palette> = LazyLock::new(|| {
    Palette::of(&Map::new(IVec2::ONE).document, "".as_ref(), &Stock).expect("the stock tilesets are sound")
});

/// The number of the stock tile with this `name`.
pub fn tile(name: &str) -> u32 {
    PALETTE.tiles[name]
}

pub fn brush(terrain: &str) -> &'static Brush {
    &PALETTE.brushes[terrain]
}

/// The middle of a cell, in pixels.
pub fn middle(cell: IVec2) -> IVec2 {
    cell * CELL + CELL / 2
}

pub struct Map {
    pub document: Document,
    size: IVec2,
}

impl Map {
    pub fn new(size: IVec2) -> Self {
        let mut document = Document::new(size, CELL);
        for (first, name) in (1..).step_by(200).zip(TILESETS.split(' ')) {
            document.add_tileset(first, &format!("tilesets/{name}.tsx"));
        }
        Self { document, size }
    }

    /// Adds a layer with the tile that `tile` gives for each cell.
    pub fn layer(&mut self, name: &str, tile: impl FnMut(IVec2) -> Option<u32>) {
        let gids = between(IVec2::ZERO, self.size - 1).map(tile).map(|tile| tile.unwrap_or(0)).collect();
        self.document.add_tile_layer(name, &Cells { first: IVec2::ZERO, size: self.size, gids });
    }

    pub fn layer_for_things(&mut self) {
        self.document.add_object_layer("Things");
    }

    /// A tile that stands in a cell.
    pub fn stand(&mut self, name: &str, cell: IVec2) -> &mut Tag {
        self.document.add_object().set("gid", tile(name)).move_to((cell + IVec2::Y) * CELL)
    }

    /// A tile that turns about its centre, such as a tank, at a place in pixels.
    pub fn turned(&mut self, name: &str, centre: IVec2, degrees: i32) -> &mut Tag {
        self.document.add_object().set("gid", tile(name)).set("rotation", degrees).move_to(centre)
    }

    /// A bare point of some class.
    pub fn point(&mut self, class: &str, cell: IVec2) -> &mut Tag {
        self.document.add_object().set("type", class).move_to(middle(cell)).make_point()
    }

    /// A zone of some class that covers the map.
    pub fn everywhere(&mut self, class: &str) -> &mut Tag {
        let zone = self.document.add_object().set("type", class).move_to(IVec2::ZERO);
        zone.set("width", self.size.x * CELL).set("height", self.size.y * CELL)
    }

    /// A line through some cells. Returns its id.
    pub fn route(&mut self, cells: &[IVec2]) -> u32 {
        let route = self.document.add_object().set("name", "route").move_to(middle(cells[0]));
        route.make_line(cells.iter().map(|cell| (*cell - cells[0]) * CELL)).id()
    }
}
