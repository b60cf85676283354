//! The renderer: it holds the images, and draws frames.

use super::atlas::Atlas;
use super::drawing::Gpu;
use super::prepare::Prepared;
use super::{Destination, Error, Filter, Frame, Gl, Image, raw};
use glam::UVec2;

/// Holds images and draws [`Frame`]s. Make one, and keep it for as long as the window.
///
/// It keeps the ground from one frame to the next, and draws only what has changed. That works best
/// with one renderer for each view, and a camera that moves by whole pixels at a steady zoom.
pub struct Renderer {
    pub(super) atlas: Atlas,
    pub(super) prepared: Prepared,
    pub(super) gpu: Gpu,
}

fn assert_length(size: UVec2, rgba: &[u8]) {
    assert_eq!(rgba.len(), size.x as usize * size.y as usize * 4, "the bytes of an image of {size}");
}

impl Renderer {
    /// Compiles the shaders. If the window has no stencil buffer, the renderer makes its own.
    ///
    /// # Errors
    /// When the driver cannot do what the passes need.
    pub fn new(gl: &mut Gl) -> Result<Self, Error> {
        let info = gl.info();
        if !info.features.resolve_attachments {
            return Err(Error::OldDriver(info.gl_version_string));
        }
        let largest = raw::largest_texture();
        Ok(Self { atlas: Atlas::new(largest), prepared: Prepared::new(largest as u32), gpu: Gpu::new(gl)? })
    }

    /// Adds an image from its RGBA bytes, top row first, with straight alpha.
    ///
    /// # Panics
    /// If a side is not from 1 to 32,767, or `rgba` is not `width * height * 4` bytes long.
    pub fn add_image(&mut self, width: u32, height: u32, rgba: &[u8], filter: Filter) -> Image {
        assert!(
            [width, height].iter().all(|side| (1..1 << 15).contains(side)),
            "an image of {width} × {height}"
        );
        assert_length(UVec2::new(width, height), rgba);
        self.atlas.add([width as u16, height as u16], rgba, filter)
    }

    /// Part of an image, such as one frame of a sprite sheet, as an image of its own. Its
    /// neighbours never bleed into it. Asking again gives the same image, so this can be called on
    /// every frame. It is updated and removed along with the whole.
    ///
    /// # Panics
    /// If the part is empty, or is not all within the image.
    pub fn part_of(&mut self, image: Image, corner: UVec2, size: UVec2) -> Image {
        let whole = image.size().as_uvec2();
        assert!(
            size.min_element() > 0 && corner.saturating_add(size).cmple(whole).all(),
            "a part of {size} at {corner}, in an image of {whole}"
        );
        self.atlas.part(image, corner.as_ivec2(), size.as_ivec2())
    }

    /// Gives an image new RGBA bytes, at the size that it has.
    ///
    /// # Panics
    /// If `rgba` is of another length.
    pub fn update_image(&mut self, image: Image, rgba: &[u8]) {
        assert_length(image.size().as_uvec2(), rgba);
        self.atlas.update(image, rgba);
    }

    /// Frees an image and its parts. They may not be used again, as later images take their place.
    pub fn remove_image(&mut self, image: Image) {
        self.atlas.remove(image.index);
    }

    /// Frees every image. No [`Image`] from before may be drawn again.
    pub fn clear_images(&mut self) {
        self.atlas.clear();
        self.prepared.batches.clear();
        self.prepared.kept.in_use = false;
    }

    /// Does a job with images and a prepared frame of its own, which are freed afterwards. The job may
    /// `capture`, but not `draw`, since the kept ground is shared.
    #[cfg(feature = "game")]
    pub(crate) fn aside<T>(&mut self, gl: &mut Gl, job: impl FnOnce(&mut Self, &mut Gl) -> T) -> T {
        let largest = raw::largest_texture();
        let atlas = std::mem::replace(&mut self.atlas, Atlas::new(largest));
        let prepared = std::mem::replace(&mut self.prepared, Prepared::new(largest as u32));
        let result = job(self, gl);
        self.prepared = prepared;
        std::mem::replace(&mut self.atlas, atlas).delete(gl);
        result
    }

    /// Draws the frame over the whole window: [`prepare`](Self::prepare), then [`draw`](Self::draw).
    pub fn render(&mut self, gl: &mut Gl, frame: &Frame) {
        self.render_to(gl, frame, Destination::WINDOW);
    }

    /// Draws the frame over what is there, into a viewport, or into a texture.
    pub fn render_to(&mut self, gl: &mut Gl, frame: &Frame, destination: Destination) {
        self.prepare(frame);
        self.draw_to(gl, destination);
    }

    /// The CPU's half of the work: culls, sorts and builds the instances of every pass.
    pub fn prepare(&mut self, frame: &Frame) {
        self.prepared.fill(frame, &mut self.atlas);
    }

    /// The GPU's half: draws the prepared frame over the whole window.
    pub fn draw(&mut self, gl: &mut Gl) {
        self.draw_to(gl, Destination::WINDOW);
    }

    /// The GPU's half, for any destination.
    pub fn draw_to(&mut self, gl: &mut Gl, destination: Destination) {
        self.atlas.upload(gl);
        self.gpu.draw(gl, &self.prepared, &self.atlas, destination);
        if self.gpu.uses_kept_ground(&self.prepared) {
            self.prepared.kept.mark_drawn();
        }
    }
}
