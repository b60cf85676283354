//! The `macroquad` feature: its types as the engine's, and drawing with no `unsafe` in the caller.

use super::{Camera, Color, Destination, Error, Filter, Frame, Gl, Image, Renderer};
use glam::{UVec2, Vec2, ivec2, vec2};
use macroquad::camera::Camera2D;

/// Whatever macroquad has waiting is drawn first.
fn with_gl<T>(job: impl FnOnce(&mut Gl) -> T) -> T {
    // SAFETY: macroquad checks the thread, and no job calls macroquad while it holds the context.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    job(internal.quad_context)
}

impl Renderer {
    /// [`Renderer::new`], in macroquad's window.
    ///
    /// # Errors
    /// When the driver cannot do what the passes need.
    pub fn for_macroquad() -> Result<Self, Error> {
        with_gl(|gl| Self::new(gl))
    }

    /// [`add_image`](Self::add_image), from what `macroquad::texture::load_image` gives.
    pub fn add_macroquad_image(&mut self, image: &macroquad::texture::Image, filter: Filter) -> Image {
        self.add_image(image.width.into(), image.height.into(), &image.bytes, filter)
    }

    /// [`render_to`](Self::render_to), after what macroquad has drawn so far and before what it draws next.
    pub fn render_in_macroquad(&mut self, frame: &Frame, destination: Destination) {
        with_gl(|gl| self.render_to(gl, frame, destination));
    }
}

impl From<macroquad::color::Color> for Color {
    fn from(color: macroquad::color::Color) -> Self {
        Self((color.to_vec() * 255.0).round().to_array().map(|channel| channel as u8))
    }
}

fn window_size() -> Vec2 {
    miniquad::window::screen_size().into()
}

/// The same view, for a camera with square pixels and Y down, which is one with a positive `zoom`.
impl From<&Camera2D> for Camera {
    fn from(camera: &Camera2D) -> Self {
        let (whole, down) = match &camera.render_target {
            Some(target) => (target.texture.size(), 1.0),
            None => (window_size(), -1.0),
        };
        let size = camera.viewport.map_or(whole, |(.., width, height)| ivec2(width, height).as_vec2());
        let (zoom, rotation) = (camera.zoom.x * size.x / 2.0, camera.rotation.to_radians());
        let offset = camera.offset * vec2(1.0, down) * size / 2.0;
        let centre = camera.target - Vec2::from_angle(-rotation).rotate(offset) / zoom;
        Self { centre, zoom, rotation, size: size.as_uvec2() }
    }
}

/// The camera's render target and viewport.
impl From<&Camera2D> for Destination {
    fn from(camera: &Camera2D) -> Self {
        let texture = camera.render_target.as_ref().map(|target| target.render_pass.raw_miniquad_id());
        let whole = texture.map_or(Self::WINDOW, Self::texture);
        camera.viewport.map_or(whole, |(x, y, width, height)| {
            // macroquad counts a window's rows from the bottom.
            let top = if texture.is_some() { y } else { window_size().y as i32 - y - height };
            whole.viewport(ivec2(x, top), UVec2::new(width.max(0) as u32, height.max(0) as u32))
        })
    }
}
