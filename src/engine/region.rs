//! Boxes, and a coarse answer to "is any of that near here?".

use glam::{Affine2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The box round the unit square after `transform`.
    #[inline]
    pub fn around(transform: &Affine2) -> Self {
        let (across, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let centre = transform.translation + (across + down) * 0.5;
        let half = (across.abs() + down.abs()) * 0.5;
        Self { min: centre - half, max: centre + half }
    }

    pub fn around_points(points: &[Vec2]) -> Self {
        points.iter().fold(Self::EMPTY, |all, point| all.union(Self { min: *point, max: *point }))
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What is in both. Its size is negative where there is nothing.
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// The transform that takes the unit square to this box.
    pub fn transform(self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.size(), 0.0, self.min)
    }
}

const CELLS: usize = u64::BITS as usize;

/// Part of the view, as one bit for each cell of a 64 × 64 grid.
pub struct Region {
    view: Rect,
    rows: [u64; CELLS],
}

impl Region {
    pub fn new(view: Rect) -> Self {
        Self { view, rows: [0; CELLS] }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| *row == 0)
    }

    pub fn add(&mut self, rect: Rect) {
        if let Some((rows, columns)) = self.cells(rect) {
            self.rows[rows].iter_mut().for_each(|row| *row |= columns);
        }
    }

    /// Adds `rect`, and adds to `overlap` the part of it that was here already.
    pub fn add_noting_overlap(&mut self, rect: Rect, overlap: &mut Self) {
        if let Some((rows, columns)) = self.cells(rect) {
            for row in rows {
                overlap.rows[row] |= self.rows[row] & columns;
                self.rows[row] |= columns;
            }
        }
    }

    pub fn touches(&self, rect: Rect) -> bool {
        self.cells(rect).is_some_and(|(rows, columns)| self.rows[rows].iter().any(|row| row & columns != 0))
    }

    fn cells(&self, rect: Rect) -> Option<(std::ops::RangeInclusive<usize>, u64)> {
        let cell = |point: Vec2| {
            let cell = (point - self.view.min) / self.view.size() * CELLS as f32;
            cell.to_array().map(|index| (index as usize).min(CELLS - 1))
        };
        rect.overlaps(self.view).then(|| {
            let ([left, top], [right, bottom]) = (cell(rect.min), cell(rect.max));
            (top..=bottom, (u64::MAX << left) & (u64::MAX >> (CELLS - 1 - right)))
        })
    }
}
