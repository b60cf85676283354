//! From a ground plan to one stage's layout: flipped, with its lots, doors and chance crates decided.

use super::lots::{GARDENS, LOT, REDOUBTS, YARDS, pieces};
use super::{Dice, StagePlan};
use crate::document::Grass;
use crate::order::Order;
use glam::{IVec2, ivec2};

/// Bits for what covers the ground at a corner of the cells.
pub const GRASS: u8 = 1;
pub const YARD: u8 = 2;
pub const LANE: u8 = 4;
pub const SURFACE: u8 = 8;

pub struct Land {
    /// A mark of `grounds` for each cell.
    pub marks: MarkGrid,
    pub corners: MarkGrid,
    pub stations: Vec<Station>,
}

/// A place for an enemy.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: IVec2,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Post,
    /// With the way that it faces.
    DugIn(IVec2),
    /// With its other end.
    Patrol(IVec2),
}

pub struct MarkGrid {
    pub size: IVec2,
    cells: Vec<u8>,
}

impl MarkGrid {
    fn new(size: IVec2, value: u8) -> Self {
        Self { size, cells: vec![value; size.element_product() as usize] }
    }

    /// A position outside the grid gives the nearest value inside it.
    pub fn get(&self, at: IVec2) -> u8 {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        self.cells[(at.y * self.size.x + at.x) as usize]
    }

    /// The cells with any of these marks, in reading order.
    pub fn find(&self, marks: &[u8]) -> Vec<IVec2> {
        between(IVec2::ZERO, self.size - 1).filter(|at| marks.contains(&self.get(*at))).collect()
    }

    fn change(&mut self, places: impl IntoIterator<Item = IVec2>, change: impl Fn(u8) -> u8) {
        for at in places {
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
                self.cells[(at.y * self.size.x + at.x) as usize] = change(self.get(at));
            }
        }
    }
}

/// Every place from one corner to the other, in reading order.
pub fn between(a: IVec2, b: IVec2) -> impl Iterator<Item = IVec2> {
    let (min, max) = (a.min(b), a.max(b));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}

fn oval(centre: IVec2, radii: IVec2) -> impl Iterator<Item = IVec2> {
    let reach = radii.element_product().pow(2) * 5 / 4;
    let is_inside = move |at: &IVec2| ((*at - centre) * ivec2(radii.y, radii.x)).length_squared() < reach;
    between(centre - radii, centre + radii).filter(is_inside)
}

pub fn lay_out(plan: &StagePlan, dice: &mut Dice) -> Land {
    let rows: Vec<_> = plan.ground.sketch.split_whitespace().collect();
    let size = ivec2(rows[0].len() as i32, rows.len() as i32);
    let mut land = Land {
        marks: MarkGrid::new(size, b'.'),
        corners: MarkGrid::new(size + 1, if plan.landscape.grass == Grass::Everywhere { GRASS } else { 0 }),
        stations: Vec::new(),
    };
    let flip = ivec2(dice.pick(&[1, -1]), dice.pick(&[1, -1]));
    land.stamp(&rows, IVec2::ZERO, flip, dice);
    let mut sheets = [REDOUBTS, GARDENS, YARDS].map(|sheet| (sheet, dice.shuffled(pieces(sheet))));
    for (index, mark) in dice.shuffled(land.marks.find(b"L")).into_iter().enumerate() {
        let (sheet, lots) = &mut sheets[index % 3];
        let lot = lots.pop().expect("there are more lots than a stage takes");
        land.lot(&lot, mark.min(mark + (LOT - 1) * flip), *sheet == GARDENS, dice);
    }
    for tree in land.marks.find(b"t") {
        land.cover(oval(tree + ivec2(0, dice.below(2)), ivec2(2 + dice.below(2), 2)), GRASS);
    }
    land
}

impl Land {
    /// The middle of the squad.
    pub fn start(&self) -> IVec2 {
        self.marks.find(b"@")[0]
    }

    /// From the start, by each bend, to the exit.
    pub fn road(&self) -> Vec<IVec2> {
        let mut road = self.marks.find(b"@W");
        road.order_by_key(|bend| bend.distance_squared(self.start()));
        road.extend(self.marks.find(b"E"));
        road
    }

    /// Whether a wall is on the line from the middle of one cell to that of another.
    pub fn has_wall_between(&self, from: IVec2, to: IVec2) -> bool {
        let steps = 2 * (to - from).abs().max_element();
        let cell = |step| (from * 2 * steps + steps + (to - from) * 2 * step) / (2 * steps);
        (1..steps).filter(|step| b"#T%".contains(&self.marks.get(cell(*step)))).count() > 1
    }

    fn cover(&mut self, corners: impl IntoIterator<Item = IVec2>, bit: u8) {
        self.corners.change(corners, |bits| bits | bit);
    }

    /// Draws a sketch and notes its stations. `flip` is -1 on each axis that is reversed.
    fn stamp(&mut self, rows: &[&str], corner: IVec2, flip: IVec2, dice: &mut Dice) {
        let last = ivec2(rows[0].len() as i32, rows.len() as i32) - 1;
        let (first, shut_door) = (corner + last * (1 - flip) / 2, dice.pick(b"[]"));
        let mut patrol_ends = [None; 10];
        for cell in between(IVec2::ZERO, last) {
            let (at, mark) = (first + cell * flip, rows[cell.y as usize].as_bytes()[cell.x as usize]);
            let role = match mark {
                b'p' => Some(Role::Post),
                b'<' => Some(Role::DugIn(-IVec2::X * flip)),
                b'>' => Some(Role::DugIn(IVec2::X * flip)),
                b'^' => Some(Role::DugIn(-IVec2::Y * flip)),
                b'v' => Some(Role::DugIn(IVec2::Y * flip)),
                b'1'..=b'9' => patrol_ends[usize::from(mark - b'0')].replace(at).map(Role::Patrol),
                _ => None,
            };
            self.stations.extend(role.map(|role| Station { at, role }));
            let ground = [(b',', GRASS), (b'_', YARD), (b':', LANE), (b'W', LANE), (b's', SURFACE)];
            if let Some((_, bit)) = ground.into_iter().find(|(known, _)| *known == mark) {
                self.cover(between(at, at + 1), bit);
            }
            let mark = match mark {
                b'[' | b']' if mark == shut_door => b'#',
                b'?' => dice.pick(b".cC"),
                b'[' | b']' | b',' | b'_' | b's' | b'1'..=b'9' => b'.',
                _ => mark,
            };
            self.marks.change([at], |_| mark);
        }
    }

    fn lot(&mut self, lot: &[&str], corner: IVec2, is_garden: bool, dice: &mut Dice) {
        self.stamp(lot, corner, ivec2(dice.pick(&[1, -1]), 1), dice);
        if is_garden {
            self.cover(oval(corner + ivec2(4 + dice.below(2), 3), ivec2(5, 3)), GRASS);
        } else {
            self.corners.change(between(corner + ivec2(0, 1), corner + LOT - ivec2(0, 1)), |_| YARD);
        }
    }
}
