//! Rectangles, lines and mirror images of cells.

use glam::{Affine2, IVec2, Vec2, ivec2, vec2};

/// A rectangle of cells, with both of its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn between(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max + 1).as_vec2() / 2.0
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    /// Row by row.
    pub fn cells(self) -> Vec<IVec2> {
        (self.min.y..=self.max.y).flat_map(|y| (self.min.x..=self.max.x).map(move |x| ivec2(x, y))).collect()
    }

    pub fn outline(self) -> Vec<IVec2> {
        let mut cells = self.cells();
        cells.retain(|cell| !Self { min: self.min + 1, max: self.max - 1 }.contains(*cell));
        cells
    }

    /// The corners of its cells. A corner has the position of the cell below it and to its right.
    pub(super) fn corners(self) -> Vec<IVec2> {
        Self { max: self.max + 1, ..self }.cells()
    }

    pub(super) fn mapped(self, by: Affine2) -> Self {
        Self::between(cell_after(by, self.min), cell_after(by, self.max))
    }
}

pub(super) fn cell_after(change: Affine2, cell: IVec2) -> IVec2 {
    change.transform_point2(cell.as_vec2() + 0.5).floor().as_ivec2()
}

/// The cells from one to another. Each shares a side with the next, so that a wall has no gaps.
pub fn line(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let (steps, sign, mut done) = ((to - from).abs().as_i64vec2(), (to - from).signum(), glam::I64Vec2::ZERO);
    let mut cells = vec![from];
    while done != steps {
        let is_across = (2 * done.x + 1) * steps.y < (2 * done.y + 1) * steps.x;
        done[usize::from(!is_across)] += 1;
        cells.push(from + done.as_ivec2() * sign);
    }
    cells
}

/// Repeats each edit on the other side of the map, which makes an arena fair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    /// Turned half way round.
    Opposite,
    Quarters,
}

impl Mirror {
    pub const ALL: [Self; 5] = [Self::Off, Self::LeftRight, Self::TopBottom, Self::Opposite, Self::Quarters];

    pub fn name(self) -> &'static str {
        ["Off", "Left and right", "Top and bottom", "Opposite", "Four ways"][self as usize]
    }

    /// The way from a point of the map to itself, and then to each of its images.
    pub fn images(self, map: Area) -> Vec<Affine2> {
        let signs = [Vec2::ONE, Vec2::NEG_ONE, vec2(-1.0, 1.0), vec2(1.0, -1.0)];
        let chosen: &[usize] = [&[0][..], &[0, 2], &[0, 3], &[0, 1], &[0, 1, 2, 3]][self as usize];
        chosen.iter().map(|index| about(map.centre(), Affine2::from_scale(signs[*index]))).collect()
    }
}

/// A turn or a flip that keeps `centre` where it is.
pub(super) fn about(centre: Vec2, change: Affine2) -> Affine2 {
    Affine2 { translation: centre - change.matrix2 * centre, ..change }
}
