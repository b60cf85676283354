//! The few GL calls that miniquad has no wrapper for. All of the engine's `unsafe` is here.
//!
//! Each needs a current GL context on this thread, which the caller's `Gl` is proof of.

use super::Gl;
use glam::UVec2;
use miniquad::gl::*;
use miniquad::{RawId, TextureId};

const DEPTH_BITS: u32 = 0x0D56;
const STENCIL_BITS: u32 = 0x0D57;
const DEPTH24_STENCIL8: u32 = 0x88F0;
const DEPTH_STENCIL: u32 = 0x84F9;
const UNSIGNED_INT_24_8: u32 = 0x84FA;
const DEPTH_STENCIL_ATTACHMENT: u32 = 0x821A;
const FRAMEBUFFER_COMPLETE: u32 = 0x8CD5;

fn integer(name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: each name that this file asks for has a single value.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

pub fn largest_texture() -> i32 {
    integer(GL_MAX_TEXTURE_SIZE)
}

/// Whether the bound framebuffer has the buffers that the passes need. A core profile does not
/// answer the question, which counts as no.
pub fn has_depth_and_stencil() -> bool {
    integer(STENCIL_BITS) >= 8 && integer(DEPTH_BITS) >= 24
}

/// Makes `texture` a depth and stencil buffer, and attaches it to the bound framebuffer. Returns
/// whether the driver accepts that.
pub fn attach_depth_stencil(gl: &mut Gl, texture: TextureId, size: UVec2) -> bool {
    // This unbinds every texture, so miniquad's record of them is still true afterwards.
    gl.commit_frame();
    // SAFETY: the texture is alive, and a null pointer asks for storage without reading any.
    unsafe {
        #[allow(irrefutable_let_patterns, reason = "Apple targets have a second kind")]
        let RawId::OpenGl(id) = gl.texture_raw_id(texture) else {
            return false;
        };
        let (width, height, format) = (size.x as i32, size.y as i32, DEPTH24_STENCIL8 as i32);
        glBindTexture(GL_TEXTURE_2D, id);
        glTexImage2D(
            GL_TEXTURE_2D,
            0,
            format,
            width,
            height,
            0,
            DEPTH_STENCIL,
            UNSIGNED_INT_24_8,
            std::ptr::null(),
        );
        glBindTexture(GL_TEXTURE_2D, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, id, 0);
        glCheckFramebufferStatus(GL_FRAMEBUFFER) == FRAMEBUFFER_COMPLETE
    }
}
