//! The instances that the passes draw, laid out as the shaders read them.

use super::atlas::Slot;
use super::passes::{PASSES, PassId};
use super::pixels::SOLID;
use super::{Color, Rect, Sprite};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

/// Which way a quad is wound, and so which of a pass's two stencil operations it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Front,
    Back,
}

/// The depth of the ground, to which the buffer is cleared.
pub const FARTHEST: f32 = 1.0 - 1.0 / 1024.0;
/// Farther still, so that even bare ground is in front of it.
pub const BEHIND_ALL: f32 = 1.0 - 1.0 / 2048.0;
/// The page of an instance that reads the sheet, if anything, and so can join any draw call.
pub const ANY_PAGE: u8 = u8::MAX;

/// From this alpha up, an X-ray's rim counts as solid. So it keeps its width where it crosses another.
const SOLID_RIM: u8 = 96;

/// Where a quad's texels come from, as `shaders/common.glsl` numbers them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sampling {
    Smooth,
    Crisp,
    Sheet,
    /// The sheet, drawn with a rim and a see-through fill.
    XRay,
}

/// Adds `value` to a running hash. The order counts.
#[inline]
pub fn hash(so_far: u64, value: u64) -> u64 {
    // An odd number with well mixed bits: 2⁶⁴ divided by the golden ratio.
    (so_far ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}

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
    pub sampling: u8,
    pub page: u8,
}

impl Quad {
    #[inline]
    pub fn new(sprite: &Sprite, slot: &Slot) -> Self {
        let quad = Self::showing(slot.place(sprite), slot.texels, slot.sampling, slot.page);
        Self { tint: sprite.tint.0, flat: sprite.flat, ..quad }
    }

    /// Those texels as they are, on the unit square after `place`.
    #[inline]
    pub fn showing(place: Affine2, texels: [u16; 4], sampling: Sampling, page: u8) -> Self {
        Self {
            across: place.matrix2.x_axis,
            down: place.matrix2.y_axis,
            origin: place.translation,
            depth: FARTHEST,
            texels,
            tint: Color::WHITE.0,
            least_alpha: 1,
            flat: 0,
            sampling: sampling as u8,
            page,
        }
    }

    /// Starting from the other side shows the same picture with the opposite winding.
    #[inline]
    pub fn facing(mut self, facing: Facing) -> Self {
        if (self.across.perp_dot(self.down) > 0.0) != (facing == Facing::Front) {
            self.origin += self.across;
            self.across = -self.across;
            self.texels.swap(0, 2);
        }
        self
    }

    #[inline]
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.across, self.down, self.origin)
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::around(&self.transform())
    }

    #[inline]
    pub fn moved(self, by: &Affine2) -> Self {
        let moved = *by * self.transform();
        Self { across: moved.matrix2.x_axis, down: moved.matrix2.y_axis, origin: moved.translation, ..self }
    }

    /// Equal for quads that draw the same, while the atlas is the same.
    #[inline]
    pub fn hash(&self) -> u64 {
        let words: [u32; 11] = bytemuck::cast(*self);
        let pair = |at: usize| u64::from(words[at + 1]) << 32 | u64::from(words[at]);
        (0..5).map(|index| pair(2 * index)).fold(hash(0, words[10].into()), hash)
    }

    /// Without its soft edge.
    #[inline]
    pub fn solid(self) -> Self {
        let is_x_ray = self.sampling == Sampling::XRay as u8;
        Self { least_alpha: if is_x_ray { SOLID_RIM } else { SOLID }, ..self }
    }

    /// The same shape, as opaque as it was, in the red, green and blue of `color`.
    #[inline]
    pub fn shape_in(self, Color([red, green, blue, _]): Color) -> Self {
        Self { tint: [red, green, blue, self.tint[3]], flat: u8::MAX, ..self }
    }

    #[inline]
    pub fn tinted(self, by: Color) -> Self {
        let product = |channel: usize| (u16::from(self.tint[channel]) * u16::from(by.0[channel]) / 255) as u8;
        Self { tint: [0, 1, 2, 3].map(product), ..self }
    }
}

/// The instances of one pass.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    runs: Vec<Run>,
    /// The next instance starts a draw call.
    split: bool,
}

/// Neighbouring instances on one atlas page: one draw call.
pub struct Run {
    pub page: u8,
    /// Some read that page, and some the sheet.
    pub mixed: bool,
    start: usize,
    pub count: usize,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, page: u8, instance: &impl Pod) {
        let run = if std::mem::take(&mut self.split) { None } else { self.runs.last_mut() };
        match run {
            Some(run) if run.page == page => run.count += 1,
            Some(run) if run.page.max(page) == ANY_PAGE => {
                (run.page, run.mixed, run.count) = (run.page.min(page), true, run.count + 1);
            }
            _ => self.runs.push(Run { page, mixed: false, start: self.bytes.len(), count: 1 }),
        }
        self.bytes.extend_from_slice(bytemuck::bytes_of(instance));
    }

    #[inline]
    pub fn push_quad(&mut self, quad: &Quad) {
        self.push(quad.page, quad);
    }

    pub fn split(&mut self) {
        self.split = true;
    }

    /// For a pass whose one quad needs no instance data.
    pub fn push_whole_screen(&mut self) {
        self.push(ANY_PAGE, &());
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Each draw call, with its instances.
    pub fn runs(&self) -> impl Iterator<Item = (&Run, &[u8])> {
        self.runs.iter().enumerate().map(|(index, run)| {
            let end = self.runs.get(index + 1).map_or(self.bytes.len(), |next| next.start);
            (run, &self.bytes[run.start..end])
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
