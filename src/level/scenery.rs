//! The pictures of a level, and the flat layers below and above its things.

use super::Bounds;
use glam::{Affine2, IVec2, UVec2, Vec2};
use image::RgbaImage;
use std::sync::Arc;

/// Red, green, blue and straight alpha.
pub type Color = [u8; 4];

#[derive(Clone, Debug, Default)]
pub struct Scenery {
    pub background: Option<Color>,
    /// The hue of the dark. Without one it is grey.
    pub darkness_color: Option<Color>,
    /// One for each tile or image that the map uses.
    pub pictures: Vec<Picture>,
    /// Drawn below the things, first to last.
    pub ground: Vec<Layer>,
    /// Drawn above the things, first to last, as cover.
    pub roofs: Vec<Layer>,
    pub parallax_origin: Vec2,
    /// On an [`Easel`](super::Easel), where new things go last: a key for each thing, which sorts them as
    /// Tiled draws them. Otherwise empty.
    pub ranks: Vec<u64>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    /// Straight alpha, with the tileset's transparent colour already taken out.
    pub pixels: Arc<RgbaImage>,
    /// Pixel art, to be enlarged without smoothing.
    pub crisp: bool,
    /// Indexes into [`Scenery::pictures`], each with its milliseconds. Empty for a still.
    pub animation: Vec<(u32, u32)>,
    /// The `name` property of its tile, by which the game knows its own art. Often empty.
    pub name: String,
}

/// A picture at its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// Index into [`Scenery::pictures`].
    pub picture: u32,
    /// From the unit square of the picture, (0, 0) at its top left, to map pixels.
    pub transform: Affine2,
    /// The tint and opacity of the object, its layer and its groups, multiplied.
    pub tint: Color,
    pub water: bool,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub parallax: Vec2,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Tiles(TileGrid),
    /// Tile objects, in drawing order.
    Objects(Vec<Placed>),
    Image {
        placed: Placed,
        repeat_x: bool,
        repeat_y: bool,
    },
}

/// A tile layer, less the tiles that became upright things.
#[derive(Clone, Debug)]
pub struct TileGrid {
    /// The cell that `cells` starts with.
    pub first: IVec2,
    pub size: UVec2,
    /// Row by row: 0 for an empty cell, else 1 + an index into `palette`.
    pub cells: Vec<u32>,
    /// Each distinct tile and flip, placed as if in cell (0, 0), the layer's offset included.
    pub palette: Vec<Placed>,
    /// The box round all of `palette`, which tells how far a tile can reach out of its cell.
    pub reach: Bounds,
    /// Tiled's render order.
    pub right_to_left: bool,
    pub bottom_to_top: bool,
}
