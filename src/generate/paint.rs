//! From a sketch to layers of tiles.

use super::land::{GRASS, LANE, Land, YARD, between};
use super::landscapes::{Grass, Patch};
use super::tmx::{DIAGONAL, HORIZONTAL, Map, VERTICAL, first_tile, tile};
use super::{Dice, StagePlan};
use glam::{IVec2, ivec2};

/// The corners of a cell, as the bits 1, 2, 4 and 8 of an index into the tables below.
const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
const WATER: [u32; 16] = [0, 6, 7, 10, 9, 13, 5, 14, 8, 4, 11, 15, 12, 17, 16, 0];
#[rustfmt::skip]
const PATCH: [u32; 16] = [
    0,                     0,                         HORIZONTAL,                1,
    VERTICAL,              1 | DIAGONAL,              4 | HORIZONTAL,            3,
    HORIZONTAL | VERTICAL, 4,                         1 | DIAGONAL | HORIZONTAL, 3 | HORIZONTAL,
    1 | VERTICAL,          3 | VERTICAL,              3 | HORIZONTAL | VERTICAL, 5,
];

pub fn paint(land: &Land, plan: &StagePlan, dice: &mut Dice) -> Map {
    let (landscape, mut painter) = (plan.landscape, Painter { land, plan, dice });
    let mut map = Map::new(land.marks.size, landscape.background, plan.is_night);
    map.layer("Ground", |_| Some(first_tile("ground") + landscape.ground + painter.variant(4)));
    if landscape.grass != Grass::Nowhere {
        map.layer("Grass", |at| painter.patch(at, GRASS, Patch::Grass));
    }
    if let Some(yard) = landscape.yard {
        map.layer("Yards", |at| painter.patch(at, YARD, yard));
    }
    map.layer("Lanes", |at| painter.patch(at, LANE, landscape.lane));
    map.layer("Water", |at| painter.water(at));
    map.layer("Decals", |at| painter.decal(at));
    // A wide tile is painted by its left edge, one cell before its mark.
    map.layer("Cover", |at| {
        let is_wide = |at: IVec2| at.x < land.marks.size.x && b"tOHA".contains(&land.marks.get(at));
        let next = at + IVec2::X;
        if is_wide(next) { painter.cover(next) } else { painter.cover(at).filter(|_| !is_wide(at)) }
    });
    map
}

struct Painter<'a> {
    land: &'a Land,
    plan: &'a StagePlan,
    dice: &'a mut Dice,
}

fn corners(cell: IVec2, is_covered: impl Fn(IVec2) -> bool) -> usize {
    (0..4).map(|bit| usize::from(is_covered(cell + CORNERS[bit])) << bit).sum()
}

impl Painter<'_> {
    /// Mostly the first, which is the plain one.
    fn variant(&mut self, count: i32) -> u32 {
        if self.dice.one_in(4) { self.dice.below(count) as u32 } else { 0 }
    }

    fn choice(&mut self, mark: u8) -> Option<u32> {
        let (_, names) = self.plan.landscape.marks.iter().find(|(known, _)| *known == mark)?;
        Some(tile(self.dice.pick(names)))
    }

    fn covered(&self, cell: IVec2, bit: u8) -> usize {
        corners(cell, |corner| self.land.corners.get(corner) & bit != 0)
    }

    fn patch(&mut self, at: IVec2, bit: u8, patch: Patch) -> Option<u32> {
        let covered = self.covered(at, bit);
        let variant = match covered {
            0 => return None,
            3 | 5 | 10 | 12 => self.variant(2),
            15 => self.variant(3),
            _ => 0,
        };
        Some(first_tile("patches") + 8 * patch as u32 + PATCH[covered] + variant)
    }

    fn wet(&self, cell: IVec2) -> usize {
        corners(cell, |corner| between(corner - 1, corner).all(|at| b"~=".contains(&self.land.marks.get(at))))
    }

    fn water(&mut self, at: IVec2) -> Option<u32> {
        let wet = self.wet(at);
        (wet != 0 && self.land.marks.get(at) == b'~').then(|| first_tile("water") + WATER[wet])
    }

    fn decal(&mut self, at: IVec2) -> Option<u32> {
        let mark = |step| self.land.marks.get(at + step);
        let is_on_road =
            |leg: &[IVec2]| leg[0].y == at.y && leg[1].y == at.y && (leg[0].x..leg[1].x).contains(&at.x);
        let is_dashed = self.plan.landscape.lane == Patch::Road && self.land.road.windows(2).any(is_on_road);
        match mark(IVec2::ZERO) {
            b'=' if mark(-IVec2::Y) != b'=' => Some(tile("bridge_side")),
            b'=' if mark(IVec2::Y) != b'=' => Some(tile("bridge_side") | VERTICAL),
            b'=' => Some(tile("bridge")),
            b'.' if is_dashed => (at.x % 2 == 1).then(|| tile("road_dash")),
            b'.' if self.covered(at, LANE | YARD) == 0 && self.dice.one_in(16) => {
                match self.covered(at, GRASS) {
                    15 if self.plan.landscape.grass != Grass::Nowhere => Some(tile("flowers_white")),
                    _ => self.choice(b'.'),
                }
            }
            b'~' if self.wet(at) == 15 && self.dice.one_in(14) => self.choice(b'~'),
            _ => None,
        }
    }

    fn cover(&mut self, at: IVec2) -> Option<u32> {
        let (landscape, mark) = (self.plan.landscape, self.land.marks.get(at));
        let joins = |x, y| self.land.marks.get(at + ivec2(x, y)) == mark;
        match mark {
            b'#' => {
                let sides = [("n", 0, -1), ("e", 1, 0), ("s", 0, 1), ("w", -1, 0)];
                let sides: String =
                    sides.iter().filter(|(_, x, y)| joins(*x, *y)).map(|side| side.0).collect();
                Some(tile(format!("{}_{sides}", landscape.wall).trim_end_matches('_')))
            }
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
