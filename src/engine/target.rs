//! Textures to draw into: the sheet, the two maps, the kept ground, and the engine's own copy of the
//! picture.
//!
//! That copy stands in for a window that has no stencil, as under EGL, and can be read back.

use super::{Error, Gl, raw};
use glam::UVec2;
use miniquad::{FilterMode, PassAction, RenderPass, TextureId, TextureParams};

pub struct Target {
    pub color: TextureId,
    pub pass: RenderPass,
    pub depth_stencil: Option<TextureId>,
    pub size: UVec2,
}

fn texture(gl: &mut Gl, filter: FilterMode) -> TextureId {
    let (min_filter, mag_filter) = (filter, filter);
    gl.new_render_texture(TextureParams { width: 1, height: 1, min_filter, mag_filter, ..Default::default() })
}

impl Target {
    pub fn new(gl: &mut Gl) -> Self {
        let color = texture(gl, FilterMode::Linear);
        Self { color, pass: gl.new_render_pass(color, None), depth_stencil: None, size: UVec2::ONE }
    }

    pub fn with_stencil(gl: &mut Gl) -> Result<Self, Error> {
        let target = Self { depth_stencil: Some(texture(gl, FilterMode::Nearest)), ..Self::new(gl) };
        if target.attach(gl) { Ok(target) } else { Err(Error::NoStencil) }
    }

    pub fn resize(&mut self, gl: &mut Gl, size: UVec2) {
        if size != self.size {
            self.size = size;
            gl.texture_resize(self.color, size.x, size.y, None);
            self.attach(gl);
        }
    }

    /// Sends the next draw calls to a corner of size `used`. The target grows in steps and never
    /// shrinks, since what a frame needs changes all the time.
    pub fn begin_part(&mut self, gl: &mut Gl, used: UVec2) {
        const STEP: u32 = 64;
        self.resize(gl, self.size.max((used + STEP - 1) / STEP * STEP));
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
        gl.apply_scissor_rect(0, 0, used.x as i32, used.y as i32);
    }

    fn attach(&self, gl: &mut Gl) -> bool {
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
        let accepted =
            self.depth_stencil.is_none_or(|texture| raw::attach_depth_stencil(gl, texture, self.size));
        gl.end_render_pass();
        accepted
    }

    /// RGBA, top row first, with texels repeated to make it `size`.
    pub fn read(&self, gl: &mut Gl, size: UVec2) -> Vec<u8> {
        let mut texels = vec![[0; 4]; self.size.element_product() as usize];
        gl.texture_read_pixels(self.color, texels.as_flattened_mut());
        let rows: Vec<_> = texels.rchunks(self.size.x as usize).collect();
        let mut picture = Vec::with_capacity(size.element_product() as usize);
        for row in (0..size.y).map(|y| rows[(y * self.size.y / size.y) as usize]) {
            picture.extend((0..size.x).map(|x| row[(x * self.size.x / size.x) as usize]));
        }
        picture.into_flattened()
    }
}
