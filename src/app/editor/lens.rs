//! Which part of the map is where on the screen. Places on the map are in cells, and on the screen in units.

use crate::document::{Area, Draft};
use crate::engine::Camera;
use glam::{IVec2, UVec2, Vec2, vec2};
use macroquad::math::Rect;

/// Units across a cell, at the closest.
const CLOSEST: f32 = 160.0;
/// Units round a fitted map, for the handles that resize it.
pub const MARGIN: f32 = 20.0;

#[derive(Clone, Copy)]
pub struct Lens {
    /// The whole map is in view, and stays so until the player pans or zooms.
    pub is_fitted: bool,
    /// Where the corner of cell (0, 0) is.
    origin: Vec2,
    /// Units across a cell, and the least that there may be.
    scale: f32,
    farthest: f32,
    /// In map pixels.
    map_cell: Vec2,
    /// Physical pixels to a unit.
    pixels: f32,
}

/// The top left and the bottom right of some cells.
pub fn corners(area: Area) -> [Vec2; 2] {
    [area.min.as_vec2(), (area.max + 1).as_vec2()]
}

pub fn cell_of(point: Vec2) -> IVec2 {
    point.floor().as_ivec2()
}

pub fn middle_of(point: Vec2) -> Vec2 {
    point.floor() + 0.5
}

impl Lens {
    pub fn new() -> Self {
        Self {
            is_fitted: true,
            origin: Vec2::ZERO,
            scale: 32.0,
            farthest: 1.0,
            map_cell: Vec2::ONE,
            pixels: 1.0,
        }
    }

    /// Fits the map into `view`, or at least keeps some of it there.
    pub fn settle(&mut self, draft: &Draft, view: Rect, pixels: f32) {
        (self.map_cell, self.pixels) = (draft.cell_size(), pixels);
        let [min, max] = corners(draft.area());
        let room = (view.size() - 2.0 * MARGIN).max(Vec2::ONE);
        let fitting = (room / ((max - min) * self.map_cell / self.map_cell.x)).min_element().min(CLOSEST);
        self.farthest = fitting / 2.0;
        if self.is_fitted {
            self.scale = (fitting * pixels).floor() / pixels;
        }
        let middle =
            if self.is_fitted { min.midpoint(max) } else { self.to_map(view.center()).clamp(min, max) };
        self.origin = view.center() - middle * self.cell();
    }

    /// A cell is a whole number of pixels wide, so that the ground is sharp.
    pub fn cell(&self) -> Vec2 {
        (self.scale * self.pixels).round().max(1.0) / self.pixels * self.map_cell / self.map_cell.x
    }

    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.origin + point * self.cell()
    }

    pub fn to_map(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.cell()
    }

    pub fn rect(&self, [min, max]: [Vec2; 2]) -> Rect {
        let (corner, size) = (self.to_screen(min), (max - min) * self.cell());
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// From cells to the tiles of the rules, which are square.
    pub fn to_tiles(self, point: Vec2) -> Vec2 {
        point * vec2(1.0, self.map_cell.y / self.map_cell.x)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.origin += by;
        self.is_fitted &= by == Vec2::ZERO;
    }

    /// What is at `about` stays there.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        if factor != 1.0 {
            let point = self.to_map(about);
            self.scale = (self.scale * factor).clamp(self.farthest, CLOSEST);
            (self.origin, self.is_fitted) = (about - point * self.cell(), false);
        }
    }

    /// `size` is in physical pixels.
    pub fn camera(&self, size: UVec2) -> Camera {
        let zoom = self.cell().x * self.pixels / self.map_cell.x;
        let centre = (size.as_vec2() / 2.0 - (self.origin * self.pixels).round()) / zoom;
        Camera { centre, zoom, rotation: 0.0, size }
    }
}
