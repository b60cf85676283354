//! The instances that the passes draw, laid out as the shaders read them.

use super::atlas::Slot;
use super::passes::{PASSES, PassId};
use super::{Color, Sprite};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

/// Which way a quad is wound, and so which of a pass's two stencil operations it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Front,
    Back,
}

/// The depth of the ground, to which the buffer is cleared.
pub const FARTHEST: f32 = 1.0;

/// An instance of `shaders/sprite.vert`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    pub across: Vec2,
    pub down: Vec2,
    pub origin: Vec2,
    pub depth: f32,
    pub texels: [u16; 4],
    pub tint: [u8; 4],
    /// Texels with less alpha than this are discarded.
    pub least_alpha: u8,
    pub flat: u8,
    pub crisp: u8,
    pub unused: u8,
}

impl Quad {
    #[inline]
    pub fn new(sprite: &Sprite, slot: &Slot, facing: Facing) -> Self {
        let place = slot.place(sprite);
        let mut quad = Self {
            across: place.matrix2.x_axis,
            down: place.matrix2.y_axis,
            origin: place.translation,
            depth: FARTHEST,
            texels: slot.texels,
            tint: sprite.tint.0,
            least_alpha: 1,
            flat: sprite.flat,
            crisp: slot.crisp.into(),
            unused: 0,
        };
        // Starting from the other side shows the same picture with the opposite winding.
        if (quad.across.perp_dot(quad.down) > 0.0) != (facing == Facing::Front) {
            quad.origin += quad.across;
            quad.across = -quad.across;
            quad.texels.swap(0, 2);
        }
        quad
    }

    #[inline]
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.across, self.down, self.origin)
    }

    pub fn moved(self, by: &Affine2) -> Self {
        let moved = *by * self.transform();
        Self { across: moved.matrix2.x_axis, down: moved.matrix2.y_axis, origin: moved.translation, ..self }
    }

    /// The same shape in one colour.
    #[inline]
    pub fn filled(self, color: Color) -> Self {
        Self { tint: color.0, flat: u8::MAX, ..self }
    }
}

/// The instances of one pass.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    runs: Vec<Run>,
}

/// Neighbouring instances on one atlas page: one draw call.
struct Run {
    page: u16,
    start: usize,
    count: usize,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, page: u16, instance: &impl Pod) {
        match self.runs.last_mut() {
            Some(run) if run.page == page => run.count += 1,
            _ => self.runs.push(Run { page, start: self.bytes.len(), count: 1 }),
        }
        self.bytes.extend_from_slice(bytemuck::bytes_of(instance));
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The page, the bytes and the number of instances of each draw call.
    pub fn runs(&self) -> impl Iterator<Item = (u16, &[u8], usize)> {
        self.runs.iter().enumerate().map(|(index, run)| {
            let end = self.runs.get(index + 1).map_or(self.bytes.len(), |next| next.start);
            (run.page, &self.bytes[run.start..end], run.count)
        })
    }
}

#[derive(Default)]
pub struct Batches([Batch; PASSES.len()]);

impl Batches {
    pub fn clear(&mut self) {
        for batch in &mut self.0 {
            batch.bytes.clear();
            batch.runs.clear();
        }
    }
}

impl std::ops::Index<PassId> for Batches {
    type Output = Batch;

    fn index(&self, pass: PassId) -> &Batch {
        &self.0[pass as usize]
    }
}

impl std::ops::IndexMut<PassId> for Batches {
    fn index_mut(&mut self, pass: PassId) -> &mut Batch {
        &mut self.0[pass as usize]
    }
}
