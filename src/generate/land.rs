//! A stage's layout. From west to east: a camp, districts with a street, a river or a wall between
//! them, and the far end. A district is two lots and a lane, and the lanes make one road.

use super::landscapes::Grass;
use super::lots::{GARDENS, LANES, LOT, YARDS, pieces};
use super::{Dice, Objective, StagePlan};
use glam::{IVec2, ivec2};

const CAMP: i32 = 7;
const JOINT: i32 = 5;
const FAR_END: i32 = 5;
/// The rows that the districts take. Scenery stands above and below them.
pub const TOP: i32 = 3;
pub const BOTTOM: i32 = TOP + 2 * LOT.y + 3;
const HEIGHT: i32 = BOTTOM + 3;
/// The rows that the road can take: above, between or below the lots.
const ROADS: [i32; 3] = [TOP + 1, TOP + LOT.y + 1, BOTTOM - 2];

/// Bits for what covers the ground at a corner of the cells.
pub const GRASS: u8 = 1;
pub const YARD: u8 = 2;
pub const LANE: u8 = 4;

pub struct Land {
    /// A mark of `lots` for each cell.
    pub marks: MarkGrid,
    pub corners: MarkGrid,
    /// The cells at which the road starts, turns and ends.
    pub road: Vec<IVec2>,
    pub stations: Vec<Station>,
    /// The middle of each gate across the road.
    pub gates: Vec<IVec2>,
    /// The middle of the squad.
    pub start: IVec2,
}

/// A place for an enemy.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: IVec2,
    /// The other end of its patrol. A post has none.
    pub beat: Option<IVec2>,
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
    let is_short = plan.is_siege() || plan.is_boss || plan.stage < 3 && plan.objective != Objective::Escape;
    let districts = if is_short { 2 } else { 3 };
    let camp = if plan.is_siege() { FAR_END } else { CAMP };
    let size = ivec2(camp + districts * (LOT.x + JOINT) - JOINT + FAR_END, HEIGHT);
    let mut row =
        if plan.is_siege() { ROADS[1] } else { dice.pick(&[ROADS[1], ROADS[1], ROADS[0], ROADS[2]]) };
    let mut land = Land {
        marks: MarkGrid::new(size, b'.'),
        corners: MarkGrid::new(size + 1, if plan.landscape.grass == Grass::Everywhere { GRASS } else { 0 }),
        road: vec![ivec2(0, row)],
        stations: Vec::new(),
        gates: Vec::new(),
        start: ivec2(if plan.is_siege() { size.x / 2 } else { 3 }, row),
    };
    let (mut yards, mut gardens) = (dice.shuffled(pieces(YARDS)), dice.shuffled(pieces(GARDENS)));
    let mut joints = dice.shuffled(["street", "street", "river", "wall"]);
    land.fringe(dice);
    for district in 0..districts {
        let x = camp + district * (LOT.x + JOINT);
        if district > 0 {
            let (joint, stays_open) = (joints.pop(), plan.is_siege() || plan.is_boss);
            match if stays_open { None } else { joint } {
                Some("river") => land.river(x - 3, row, dice),
                Some("wall") => land.wall(x - 3, row, dice),
                Some(_) => row = land.street(x - 3, row, other_road(row, dice)),
                None => row = land.street(x - 3, row, ROADS[1]),
            }
        }
        // A boss needs the whole width of its lane.
        let lane = if plan.is_boss && district > 0 { 0 } else { dice.below(pieces(LANES).len() as i32) };
        land.stamp(&pieces(LANES)[lane as usize], ivec2(x, row - 1), dice);
        let tops = [TOP + 3 * i32::from(row == ROADS[0]), BOTTOM - LOT.y - 3 * i32::from(row == ROADS[2])];
        let first_is_yard = dice.one_in(2);
        for (top, is_yard) in tops.into_iter().zip([first_is_yard, !first_is_yard || dice.one_in(3)]) {
            let lot = if is_yard { yards.pop() } else { gardens.pop() };
            land.lot(&lot.expect("there are more lots than a stage takes"), ivec2(x, top), is_yard, dice);
        }
    }
    land.road.push(ivec2(size.x - 1, row));
    for leg in land.road.clone().windows(2) {
        land.pave(leg[0], leg[1]);
    }
    land.homestead(3, land.road[0].y, dice);
    land.homestead(size.x - 3, row, dice);
    land
}

fn other_road(row: i32, dice: &mut Dice) -> i32 {
    if row == ROADS[1] { dice.pick(&[ROADS[0], ROADS[2]]) } else { ROADS[1] }
}

impl Land {
    fn mark(&mut self, places: impl IntoIterator<Item = IVec2>, mark: u8) {
        self.marks.change(places, |_| mark);
    }

    fn cover(&mut self, corners: impl IntoIterator<Item = IVec2>, bit: u8) {
        self.corners.change(corners, |bits| bits | bit);
    }

    fn pave(&mut self, from: IVec2, to: IVec2) {
        self.cover(between(from.min(to), from.max(to) + 1), LANE);
    }

    /// Draws a piece, or its mirror image, and notes its stations.
    fn stamp(&mut self, piece: &[&str], corner: IVec2, dice: &mut Dice) {
        let (is_mirrored, mut patrol) = (dice.one_in(2), Vec::new());
        for cell in between(IVec2::ZERO, ivec2(LOT.x, piece.len() as i32) - 1) {
            let (at, column) = (corner + cell, if is_mirrored { LOT.x - 1 - cell.x } else { cell.x });
            match piece[cell.y as usize].as_bytes()[column as usize] {
                b'1' | b'2' => patrol.push(at),
                b'3' => self.stations.push(Station { at, beat: None }),
                mark => self.mark([at], mark),
            }
        }
        // It sets out from the end that is further from the squad.
        patrol.sort_by_key(|end| end.distance_squared(self.start));
        self.stations.push(Station { at: patrol[1], beat: Some(patrol[0]) });
    }

    fn lot(&mut self, lot: &[&str], corner: IVec2, is_yard: bool, dice: &mut Dice) {
        self.stamp(lot, corner, dice);
        if is_yard {
            self.corners.change(between(corner + ivec2(0, 1), corner + LOT - ivec2(0, 1)), |_| YARD);
        } else {
            self.cover(oval(corner + ivec2(4 + dice.below(2), 3), ivec2(5, 3)), GRASS);
        }
    }

    /// Clears the ground for something that runs from top to bottom.
    fn clear_fringe(&mut self, x: i32, reach: i32) {
        let strip = between(ivec2(x - reach, 0), ivec2(x + reach, HEIGHT));
        let fringe = strip.filter(|at| !(TOP..BOTTOM).contains(&at.y));
        self.marks.change(fringe, |mark| if mark == b'~' { mark } else { b'.' });
    }

    /// A crossroads, at which the road goes over to another row. Returns that row.
    fn street(&mut self, x: i32, from: i32, to: i32) -> i32 {
        self.clear_fringe(x, 2);
        let is_shore = self.marks.get(ivec2(x, HEIGHT)) == b'~';
        self.pave(ivec2(x, 0), ivec2(x, if is_shore { ROADS[2] } else { HEIGHT }));
        if from != to {
            self.road.extend([ivec2(x, from), ivec2(x, to)]);
        }
        if self.start == ivec2(x, to) {
            self.cover(between(self.start - 2, self.start + 3), LANE);
            for side in [-1, 1] {
                self.mark([self.start + ivec2(2 * side, -2), self.start + ivec2(2 * side, 2)], b'C');
            }
        }
        self.mark([ivec2(x + 2, if to == ROADS[2] { to - 3 } else { to + 3 })], b'!');
        to
    }

    /// One bridge carries the road, and another is on the flank.
    fn river(&mut self, x: i32, row: i32, dice: &mut Dice) {
        self.clear_fringe(x, 4);
        self.mark(between(ivec2(x - 1, 0), ivec2(x + 1, HEIGHT)), b'~');
        self.mark(oval(ivec2(x + dice.below(3) - 1, 0), ivec2(3, 2)), b'~');
        let flank = other_road(row, dice);
        self.mark(between(ivec2(x - 1, row - 1), ivec2(x + 1, row + 1)), b'=');
        self.mark(between(ivec2(x - 1, flank), ivec2(x + 1, flank + 1)), b'=');
        self.mark([ivec2(x + 2, row - 2)], b'!');
        self.mark([ivec2(x - 2, flank - 1), ivec2(x + 2, flank + 2)], b'b');
    }

    /// It has a gate across the road, and a gap on the flank.
    fn wall(&mut self, x: i32, row: i32, dice: &mut Dice) {
        self.clear_fringe(x, 2);
        self.marks.change(between(ivec2(x, 0), ivec2(x, HEIGHT)), |mark| match mark {
            b'~' => b'~',
            _ => b'#',
        });
        let flank = other_road(row, dice);
        for gap in [row, flank] {
            self.mark(between(ivec2(x, gap - 1), ivec2(x, gap + 1)), b'.');
        }
        self.mark([ivec2(x + 1, row - 2)], b'!');
        self.gates.push(ivec2(x, row));
    }

    /// Houses and woods along the top, and woods or a shore along the bottom.
    fn fringe(&mut self, dice: &mut Dice) {
        let (width, is_shore) = (self.marks.size.x, dice.one_in(2));
        let mut x = 2;
        while x < width - 1 {
            let (mark, room) = dice.pick(&[(b'H', 4), (b'H', 5), (b't', 4), (b't', 4), (b'A', 4)]);
            self.mark([ivec2(x, TOP - 1)], mark);
            if mark == b't' {
                self.mark([ivec2(x + 1, TOP - 2)], dice.pick(b"tb"));
                self.cover(oval(ivec2(x, 0), ivec2(4, 3)), GRASS);
            }
            x += room;
        }
        for x in (1..width).step_by(4) {
            let at = ivec2(x + dice.below(2), HEIGHT - 1);
            if is_shore {
                self.mark(between(ivec2(x - 1, at.y - 1 - dice.below(2)), ivec2(x + 4, at.y)), b'~');
            } else {
                self.mark([at - ivec2(0, dice.below(2))], dice.pick(b"tttb"));
                self.cover(oval(at + ivec2(0, 1), ivec2(3 + dice.below(2), 2 + dice.below(2))), GRASS);
            }
        }
    }

    /// What stands beside the road at either end.
    fn homestead(&mut self, x: i32, row: i32, dice: &mut Dice) {
        for y in [row - 9, row - 4, row + 5, row + 10].into_iter().filter(|y| (TOP + 2..BOTTOM).contains(y)) {
            let (at, mark) = (ivec2(x, y), dice.pick(b"AttC"));
            self.mark([at], mark);
            self.mark([at + ivec2(1, i32::from(mark == b't'))], if mark == b't' { b'b' } else { b'c' });
            if mark == b't' {
                self.cover(oval(at + ivec2(0, 1), ivec2(3, 2)), GRASS);
            }
        }
        self.mark([ivec2(x + 1, row - 2)], b'!');
    }
}
