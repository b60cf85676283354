//! Joins cells of water into rectangles, so that a lake is a few things and not a million.

use glam::{IVec2, UVec2};

pub struct Pools {
    size: IVec2,
    wet: Vec<bool>,
}

impl Pools {
    pub fn new(size: UVec2) -> Self {
        Self { size: size.as_ivec2(), wet: vec![false; (size.x * size.y) as usize] }
    }

    pub fn flood(&mut self, cell: IVec2) {
        self.row(cell.y, cell.x, cell.x + 1).fill(true);
    }

    /// The first cell of each rectangle, and the cell diagonally past its last.
    pub fn rectangles(mut self) -> Vec<(IVec2, IVec2)> {
        let mut rectangles = Vec::new();
        let mut next = 0;
        while let Some(skipped) = self.wet[next..].iter().position(|&wet| wet) {
            next += skipped;
            let from = IVec2::new(next as i32 % self.size.x, next as i32 / self.size.x);
            rectangles.push((from, self.drain(from)));
        }
        rectangles
    }

    /// Takes out the widest rectangle that starts at `from`, as deep as it goes.
    fn drain(&mut self, from: IVec2) -> IVec2 {
        let width = self.row(from.y, from.x, self.size.x).iter().take_while(|&&wet| wet).count();
        let mut to = from + IVec2::X * width as i32;
        while to.y < self.size.y && !self.row(to.y, from.x, to.x).contains(&false) {
            self.row(to.y, from.x, to.x).fill(false);
            to.y += 1;
        }
        to
    }

    fn row(&mut self, y: i32, left: i32, right: i32) -> &mut [bool] {
        let start = y * self.size.x;
        &mut self.wet[(start + left) as usize..(start + right) as usize]
    }
}
