//! The engine's own colour, depth and stencil buffers.
//!
//! They stand in for a window that has no stencil, as under EGL, and they can be read back.

use super::{Error, Gl, raw};
use glam::UVec2;
use miniquad::{FilterMode, PassAction, RenderPass, TextureId, TextureParams};

pub struct Target {
    pub color: TextureId,
    pub depth_stencil: TextureId,
    pub with_depth: RenderPass,
    /// For passes that read the depth buffer, which GL forbids while it is attached.
    pub color_only: RenderPass,
    size: UVec2,
}

impl Target {
    pub fn new(gl: &mut Gl) -> Result<Self, Error> {
        let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
        let params = TextureParams { width: 1, height: 1, min_filter, mag_filter, ..Default::default() };
        let (color, depth_stencil) = (gl.new_render_texture(params), gl.new_render_texture(params));
        let (with_depth, color_only) = (gl.new_render_pass(color, None), gl.new_render_pass(color, None));
        let target = Self { color, depth_stencil, with_depth, color_only, size: UVec2::ONE };
        if target.attach(gl) { Ok(target) } else { Err(Error::NoStencil) }
    }

    pub fn resize(&mut self, gl: &mut Gl, size: UVec2) {
        if size != self.size {
            self.size = size;
            gl.texture_resize(self.color, size.x, size.y, None);
            self.attach(gl);
        }
    }

    fn attach(&self, gl: &mut Gl) -> bool {
        gl.begin_pass(Some(self.with_depth), PassAction::Nothing);
        let accepted = raw::attach_depth_stencil(gl, self.depth_stencil, self.size);
        gl.end_render_pass();
        accepted
    }

    /// RGBA, top row first.
    pub fn read(&self, gl: &mut Gl) -> Vec<u8> {
        let row = self.size.x as usize * 4;
        let mut bytes = vec![0; row * self.size.y as usize];
        gl.texture_read_pixels(self.color, &mut bytes);
        bytes.rchunks(row).collect::<Vec<_>>().concat()
    }
}
