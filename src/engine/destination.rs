//! Where a picture goes.

use super::Gl;
use glam::{IVec2, UVec2};
use miniquad::{PassAction, RenderPass};

/// The window or a texture, all of it or a viewport, cleared first or drawn over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub(super) texture: Option<RenderPass>,
    viewport: Option<(IVec2, UVec2)>,
    pub(super) over: bool,
}

impl Destination {
    /// The whole window, cleared to the frame's background.
    pub const WINDOW: Self = Self { texture: None, viewport: None, over: false };

    /// The whole colour texture of a render pass, top row first. It needs no depth or stencil.
    pub const fn texture(pass: RenderPass) -> Self {
        Self { texture: Some(pass), ..Self::WINDOW }
    }

    /// Only this part of it, in physical pixels from the top left. Give the camera the same size.
    pub const fn viewport(self, corner: IVec2, size: UVec2) -> Self {
        Self { viewport: Some((corner, size)), ..self }
    }

    /// Over what is already there, in place of the background. That counts as ground: it takes
    /// shadows, decals and darkness.
    pub const fn over(self) -> Self {
        Self { over: true, ..self }
    }

    /// Directs the draw calls that follow here.
    pub(super) fn begin(&self, gl: &mut Gl) {
        gl.begin_pass(self.texture, PassAction::Nothing);
        if let Some((corner, size)) = self.viewport {
            let size = size.as_ivec2();
            // GL counts a window's rows from the bottom.
            let from_bottom = || miniquad::window::screen_size().1 as i32 - corner.y - size.y;
            let y = if self.texture.is_some() { corner.y } else { from_bottom() };
            gl.apply_viewport(corner.x, y, size.x, size.y);
            gl.apply_scissor_rect(corner.x, y, size.x, size.y);
        }
    }
}
