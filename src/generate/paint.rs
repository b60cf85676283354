//! From a sketch to layers of tiles.

use super::land::{GRASS, LANE, Land, SURFACE, YARD, between};
use super::map::{FIRST_GROUND_TILE, Map, brush, tile};
use super::{Dice, StagePlan};
use crate::document::{FLIP_VERTICAL, Grass};
use glam::{IVec2, ivec2};

pub fn paint(land: &Land, plan: &StagePlan, dice: &mut Dice) -> Map {
    let (landscape, mut painter) = (plan.landscape, Painter { land, plan, dice });
    let mut map = Map::new(land.marks.size);
    map.document.map.set("backgroundcolor", landscape.background);
    map.layer("Ground", |_| Some(FIRST_GROUND_TILE + landscape.ground + painter.variant(4)));
    if landscape.grass != Grass::Nowhere {
        map.layer("Grass", |at| painter.patch(at, GRASS, "grass"));
    }
    if let Some(yard) = landscape.yard.filter(|yard| *yard != landscape.lane) {
        map.layer("Yards", |at| painter.patch(at, YARD, yard));
    }
    // Where both are of one terrain, a lane runs into a yard with no seam.
    let paved = if landscape.yard == Some(landscape.lane) { LANE | YARD } else { LANE };
    map.layer("Lanes", |at| painter.patch(at, paved, landscape.lane));
    if let Some(surface) = landscape.surface {
        map.layer("Surfaces", |at| painter.patch(at, SURFACE, surface));
    }
    map.layer("Water", |at| painter.water(at));
    map.layer("Decals", |at| painter.decal(at));
    // A wide tile is painted by its left edge, one cell before its mark.
    map.layer("Cover", |at| {
        let is_wide = |at: IVec2| at.x < land.marks.size.x && b"tOHA".contains(&land.marks.get(at));
        let next = at + IVec2::X;
        if is_wide(next) {
            return painter.cover(next);
        }
        if is_wide(at) { None } else { painter.cover(at) }
    });
    map
}

struct Painter<'a> {
    land: &'a Land,
    plan: &'a StagePlan,
    dice: &'a mut Dice,
}

fn corners_of(cell: IVec2) -> impl Iterator<Item = IVec2> {
    between(cell, cell + 1)
}

impl Painter<'_> {
    /// Mostly the first, which is the plain one.
    fn variant(&mut self, count: i32) -> u32 {
        if self.dice.one_in(4) { self.dice.below(count) as u32 } else { 0 }
    }

    fn choice(&mut self, mark: u8) -> Option<u32> {
        let names = self.plan.landscape.choices(mark);
        (!names.is_empty()).then(|| tile(self.dice.pick(names)))
    }

    /// `ground` has a bit for each kind of ground that counts.
    fn is_covered(&self, corner: IVec2, ground: u8) -> bool {
        self.land.corners.get(corner) & ground != 0
    }

    fn patch(&mut self, at: IVec2, ground: u8, terrain: &str) -> Option<u32> {
        let tiles = brush(terrain).by_corners(at, |corner| self.is_covered(corner, ground));
        let variant = if tiles.len() > 1 { self.variant(tiles.len() as i32) } else { 0 };
        tiles.get(variant as usize).copied()
    }

    fn is_wet(&self, corner: IVec2) -> bool {
        between(corner - 1, corner).all(|at| b"~=".contains(&self.land.marks.get(at)))
    }

    fn water(&self, at: IVec2) -> Option<u32> {
        if self.land.marks.get(at) != b'~' {
            return None;
        }
        brush("water").by_corners(at, |corner| self.is_wet(corner)).first().copied()
    }

    fn decal(&mut self, at: IVec2) -> Option<u32> {
        let mark = |step| self.land.marks.get(at + step);
        let is_dashed =
            self.plan.landscape.lane == "road" && mark(IVec2::X) == b':' && mark(IVec2::Y) != b':';
        match mark(IVec2::ZERO) {
            b'=' if mark(-IVec2::Y) != b'=' => Some(tile("bridge_side")),
            b'=' if mark(IVec2::Y) != b'=' => Some(tile("bridge_side") | FLIP_VERTICAL),
            b'=' => Some(tile("bridge")),
            b':' if is_dashed => (at.x % 2 == 1).then(|| tile("road_dash")),
            b'.' if !corners_of(at).any(|corner| self.is_covered(corner, LANE | YARD | SURFACE))
                && self.dice.one_in(16) =>
            {
                let is_lawn = self.plan.landscape.grass != Grass::Nowhere
                    && corners_of(at).all(|corner| self.is_covered(corner, GRASS));
                if is_lawn { Some(tile("flowers_white")) } else { self.choice(b'.') }
            }
            b'~' if corners_of(at).all(|corner| self.is_wet(corner)) && self.dice.one_in(14) => {
                self.choice(b'~')
            }
            _ => None,
        }
    }

    fn cover(&mut self, at: IVec2) -> Option<u32> {
        let (landscape, mark) = (self.plan.landscape, self.land.marks.get(at));
        let joins = |x, y| self.land.marks.get(at + ivec2(x, y)) == mark;
        match mark {
            b'#' | b'%' => brush(if mark == b'#' { landscape.wall } else { "sandbags" })
                .by_sides(at, |next| self.land.marks.get(next) == mark)
                .first()
                .copied(),
            b'T' => {
                let part = if !joins(-1, 0) {
                    "left"
                } else if joins(1, 0) {
                    "middle"
                } else {
                    "right"
                };
                // By the row, so that one wall is of one colour.
                Some(tile(&format!(
                    "{}_{part}",
                    landscape.tall_walls[at.y as usize % landscape.tall_walls.len()]
                )))
            }
            b'x' => Some(tile("barrel")),
            b'!' if self.plan.is_night => Some(tile(landscape.lamp)),
            b'.' | b'~' => None,
            _ => self.choice(mark),
        }
    }
}
