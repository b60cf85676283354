//! The flat layers. Only the cells in view are visited, however large the map.

use super::canvas::Canvas;
use crate::engine::{Rect, Sprite};
use crate::level::{Content, Layer, Level, Placed, TileGrid};
use glam::{Affine2, IVec2, Vec2, ivec2};

/// The most copies of a repeating image across the view. With more, each is too small on screen to
/// show its pattern, so fewer are stretched to fill the view.
const MOST_REPEATS: f32 = 256.0;

#[derive(Default)]
pub struct Layers {
    /// For each of the lowest layers whose tiles all keep to their cells: which entries of its
    /// palette hide their whole cell. What is under those need not be drawn.
    hiding: Vec<Vec<bool>>,
    /// For each cell in view, the lowest of those layers that is still to be drawn.
    floors: Vec<usize>,
}

fn aligned<'a>(layer: &'a Layer, level: &Level) -> Option<&'a TileGrid> {
    let Content::Tiles(grid) = &layer.content else {
        return None;
    };
    let inside = grid.reach.min.cmpge(Vec2::ZERO).all() && grid.reach.max.cmple(level.tile).all();
    (layer.parallax == Vec2::ONE && (inside || grid.palette.is_empty())).then_some(grid)
}

fn hides_cell(tile: &Placed, level: &Level) -> bool {
    let pictures = &level.scenery.pictures;
    let frames = pictures[tile.picture as usize].animation.iter().map(|(picture, _)| *picture);
    let opaque = |picture: u32| pictures[picture as usize].pixels.pixels().all(|pixel| pixel[3] == u8::MAX);
    Rect::around(&tile.transform).size() == level.tile
        && tile.tint[3] == u8::MAX
        && frames.chain([tile.picture]).all(opaque)
}

/// The index into the grid's palette of the tile in a cell.
fn tile_at(grid: &TileGrid, cell: IVec2) -> Option<usize> {
    let within = (cell - grid.first).as_uvec2();
    let inside = within.cmplt(grid.size).all();
    inside.then(|| grid.cells[(within.y * grid.size.x + within.x) as usize] as usize)?.checked_sub(1)
}

/// Rows of cells, from `min` up to but not including `max`.
fn cells(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| ivec2(x, y)))
}

fn shifted(canvas: &Canvas, placed: &Placed, shift: Vec2) -> Sprite {
    let mut sprite = canvas.placed(placed);
    sprite.transform.translation += shift;
    sprite
}

fn put_on_ground(canvas: &mut Canvas, placed: &Placed, shift: Vec2) {
    let sprite = shifted(canvas, placed, shift);
    if placed.water { canvas.frame.water(sprite) } else { canvas.frame.ground(sprite) }
}

impl Layers {
    pub fn new(level: &Level) -> Self {
        let mut layers = Self::default();
        layers.add_new(level);
        layers
    }

    /// Takes in the tiles that have been painted for the first time since.
    pub fn add_new(&mut self, level: &Level) {
        let grids = level.scenery.ground.iter().map_while(|layer| aligned(layer, level));
        self.hiding.resize(grids.clone().count(), Vec::new());
        for (hiding, grid) in self.hiding.iter_mut().zip(grids) {
            hiding.extend(grid.palette[hiding.len()..].iter().map(|tile| hides_cell(tile, level)));
        }
    }

    /// Each cell's topmost opaque tile goes first, so that the engine draws them all unblended.
    pub fn ground(&mut self, canvas: &mut Canvas) {
        let level = canvas.level;
        let (lowest, rest) = level.scenery.ground.split_at(self.hiding.len());
        let grids =
            || lowest.iter().enumerate().filter_map(|(index, layer)| Some((index, aligned(layer, level)?)));
        let min = (canvas.view.min.max(level.bounds.min) / level.tile).floor().as_ivec2();
        let max = (canvas.view.max.min(level.bounds.max) / level.tile).ceil().as_ivec2();
        self.floors.clear();
        for cell in cells(min, max) {
            let hider = grids().rev().find_map(|(index, grid)| {
                tile_at(grid, cell)
                    .filter(|tile| self.hiding[index][*tile])
                    .map(|tile| (index, &grid.palette[tile]))
            });
            if let Some((_, tile)) = hider {
                put_on_ground(canvas, tile, cell.as_vec2() * level.tile);
            }
            self.floors.push(hider.map_or(0, |(index, _)| index + 1));
        }
        for (index, grid) in grids() {
            for (cell, _) in cells(min, max).zip(&self.floors).filter(|(_, floor)| index >= **floor) {
                if let Some(tile) = tile_at(grid, cell) {
                    put_on_ground(canvas, &grid.palette[tile], cell.as_vec2() * level.tile);
                }
            }
        }
        rest.iter().for_each(|layer| draw(canvas, layer, put_on_ground));
    }

    pub fn roofs(&self, canvas: &mut Canvas) {
        for layer in &canvas.level.scenery.roofs {
            draw(canvas, layer, |canvas, placed, shift| {
                let sprite = shifted(canvas, placed, shift);
                canvas.frame.roof(sprite);
            });
        }
    }
}

fn draw(canvas: &mut Canvas, layer: &Layer, put: impl Fn(&mut Canvas, &Placed, Vec2)) {
    let travel = canvas.viewpoint.camera.centre - canvas.level.scenery.parallax_origin;
    let shift = if canvas.viewpoint.live { travel * (1.0 - layer.parallax) } else { Vec2::ZERO };
    let view = Rect { min: canvas.view.min - shift, max: canvas.view.max - shift };
    match &layer.content {
        Content::Tiles(grid) => {
            let size = canvas.level.tile;
            let min = ((view.min - grid.reach.max) / size).floor().as_ivec2().max(grid.first);
            let max =
                ((view.max - grid.reach.min) / size).ceil().as_ivec2().min(grid.first + grid.size.as_ivec2());
            let backwards = glam::BVec2::new(grid.right_to_left, grid.bottom_to_top);
            for cell in cells(min, max).map(|cell| IVec2::select(backwards, min + max - 1 - cell, cell)) {
                if let Some(tile) = tile_at(grid, cell) {
                    put(canvas, &grid.palette[tile], shift + cell.as_vec2() * size);
                }
            }
        }
        Content::Objects(objects) => {
            let seen = objects.iter().filter(|placed| Rect::around(&placed.transform).overlaps(view));
            seen.for_each(|placed| put(canvas, placed, shift));
        }
        Content::Image { placed, repeat_x, repeat_y } => {
            let repeats = glam::BVec2::new(*repeat_x, *repeat_y);
            let stretch =
                (view.size() / Rect::around(&placed.transform).size() / MOST_REPEATS).max(Vec2::ONE);
            let transform = placed.transform * Affine2::from_scale(Vec2::select(repeats, stretch, Vec2::ONE));
            let image = Rect::around(&transform);
            let min = Vec2::select(repeats, ((view.min - image.min) / image.size()).floor(), Vec2::ZERO);
            let max = Vec2::select(repeats, ((view.max - image.min) / image.size()).ceil(), Vec2::ONE);
            for copy in cells(min.as_ivec2(), max.as_ivec2()) {
                put(canvas, &Placed { transform, ..*placed }, shift + copy.as_vec2() * image.size());
            }
        }
    }
}
