//! One use of a tile, and where Tiled draws it.

use crate::level::read::{Notes, TILE_BITS};
use glam::{Affine2, IVec2, Mat2, Vec2};
use tiled::{FillMode, ObjectAlignment, TileRenderSize, Tileset};

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flips: Flips,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flips {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl Flips {
    fn matrix(self) -> Mat2 {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let x = Vec2::new(sign(self.horizontal), 0.0);
        let y = Vec2::new(0.0, sign(self.vertical));
        if self.diagonal { Mat2::from_cols(y, x) } else { Mat2::from_cols(x, y) }
    }

    /// Where a picture that faces east now faces, in degrees clockwise.
    pub fn facing(self) -> f32 {
        match (self.diagonal, self.horizontal, self.vertical) {
            (false, false, _) => 0.0,
            (false, true, _) => 180.0,
            (true, _, false) => 90.0,
            (true, _, true) => -90.0,
        }
    }
}

impl<'a> Tile<'a> {
    pub fn of_cell(map: &'a tiled::Map, cell: &tiled::LayerTileData) -> Self {
        Self::new(&map.tilesets()[cell.tileset_index()], cell.id(), [cell.flip_h, cell.flip_v, cell.flip_d])
    }

    pub fn of_object(object: &tiled::Object<'a>) -> Option<Self> {
        let tile = object.get_tile()?;
        Some(Self::new(tile.get_tileset(), tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]))
    }

    /// By its number in the map, which includes its flips.
    pub fn of_gid(map: &'a tiled::Map, notes: &Notes, gid: u32) -> Option<Self> {
        let (number, first) = (gid & TILE_BITS, |tileset: &Tileset| notes.tileset(tileset).first_gid);
        let tileset = map.tilesets().iter().rfind(|tileset| first(tileset) <= number)?;
        Some(Self::new(tileset, number - first(tileset), [31, 30, 29].map(|bit| gid >> bit & 1 == 1)))
    }

    fn new(tileset: &'a Tileset, id: u32, [horizontal, vertical, diagonal]: [bool; 3]) -> Self {
        let flips = Flips { horizontal, vertical, diagonal };
        Self { tileset, id, flips }
    }

    /// The same for every use of the tile, however it is flipped.
    pub fn key(&self) -> (usize, u32) {
        (Notes::tileset_index(self.tileset), self.id)
    }

    /// What the tileset says of the tile, if anything.
    pub fn data<T>(&self, get: impl FnOnce(&tiled::TileData) -> Option<T>) -> Option<T> {
        get(&*self.tileset.get_tile(self.id)?)
    }

    pub fn class(&self) -> String {
        self.data(|data| Some(data.user_type.clone())).unwrap_or_default()
    }

    /// From the unit square of its picture, `natural` pixels large, to cell (0, 0).
    pub fn in_cell(&self, natural: Vec2, cell: Vec2) -> Affine2 {
        let size = match self.tileset.tile_render_size {
            TileRenderSize::Tile => natural,
            TileRenderSize::Grid => cell,
        };
        self.in_box(natural, Vec2::new(0.0, cell.y), size)
    }

    /// The same, to the coordinates of an object of that `size`.
    pub fn in_object(&self, natural: Vec2, size: Vec2) -> Affine2 {
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
        let anchor = anchor(self.tileset.object_alignment);
        self.in_box(natural, (Vec2::Y - anchor) * size, size)
    }

    fn in_box(&self, natural: Vec2, bottom_left: Vec2, size: Vec2) -> Affine2 {
        let drawn = match self.tileset.fill_mode {
            FillMode::Stretch => size,
            FillMode::PreserveAspectFit => natural * (size / natural).min_element(),
        };
        let offset = IVec2::new(self.tileset.offset_x, self.tileset.offset_y).as_vec2() * drawn / natural;
        // A tile on its side still stands on the bottom left corner of its box.
        let standing = if self.flips.diagonal { Vec2::new(size.y, size.x) } else { size };
        let centre = bottom_left + offset + standing * Vec2::new(0.5, -0.5);
        let matrix = self.flips.matrix();
        let matrix = Mat2::from_cols(matrix.x_axis * drawn.x, matrix.y_axis * drawn.y);
        Affine2::from_mat2_translation(matrix, centre - (matrix.x_axis + matrix.y_axis) / 2.0)
    }
}

/// The point of the unit square that an object's position refers to.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    Vec2::new(x, y)
}
