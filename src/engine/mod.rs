//! The stencil silhouette engine: Y-sorted sprites with silhouettes through cover, outlines,
//! shadows, reflections and light, in a fixed handful of draw calls. It knows nothing of tanks.
//!
//! Give your images to a [`Renderer`], describe each picture in a [`Frame`], and render it:
//!
//! ```no_run
//! use hulldown::engine::{Camera, Color, Filter, Frame, Renderer, Sprite, Thing, glam::*};
//! # fn run(gl: &mut hulldown::engine::Gl) -> Result<(), hulldown::engine::Error> {
//! let mut renderer = Renderer::new(gl)?;
//! let block = renderer.add_image(32, 32, &[255; 32 * 32 * 4], Filter::Smooth);
//!
//! let mut frame = Frame::default();
//! frame.begin(Camera::new(uvec2(640, 360)));
//! let hero = Thing { silhouette: Some(Color::rgb(255, 0, 0)), ..Thing::at(116.0) };
//! frame.thing(hero, &[Sprite::new(block, vec2(100.0, 100.0))]);
//! let wall = Thing { cover: true, ..Thing::at(126.0) };
//! frame.thing(wall, &[Sprite::new(block, vec2(110.0, 110.0))]);
//! renderer.render(gl, &frame);
//! # Ok(()) }
//! ```
//!
//! It needs OpenGL 3, OpenGL ES 3 or WebGL 2. `docs/engine.md` shows how to add it to a game,
//! `docs/rendering.md` explains the technique, and `src/engine/passes.rs` lists it pass by pass.

mod atlas;
mod auto_resolution;
mod batch;
mod camera;
#[cfg(feature = "game")]
pub(crate) mod contents;
mod destination;
mod drawing;
mod frame;
mod inspect;
mod light;
mod passes;
mod pipelines;
mod pixels;
mod prepare;
mod raw;
mod region;
mod renderer;
mod sprite;
mod target;
mod thing;
mod trace;
#[cfg(feature = "macroquad")]
mod with_macroquad;

pub use auto_resolution::AutoResolution;
pub use camera::Camera;
pub use destination::Destination;
pub use frame::{Effects, Frame};
pub use glam;
pub use inspect::{Buffer, Counters, PassReport};
pub use light::{Eye, Light};
pub use renderer::Renderer;
pub use sprite::{Color, Filter, Image, Sprite};
pub use thing::{Details, Outline, OutlineStyle, Shadow, Thing};

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
pub(crate) use inspect::PASS_NAMES;
#[cfg(feature = "game")]
pub(crate) use inspect::STENCIL_LEGEND;
pub(crate) use region::Rect;

/// Compiles the program in the guide.
#[cfg(all(doctest, feature = "macroquad"))]
#[doc = include_str!("../../docs/engine.md")]
struct Guide;

/// The miniquad context to draw with. With the `macroquad` feature, a macroquad game needs none.
pub type Gl<'a> = dyn miniquad::RenderingBackend + 'a;

/// Why a [`Renderer`] cannot run on this graphics driver.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The driver is too old for instanced drawing.
    #[error("the graphics driver offers {0}, but OpenGL 3, OpenGL ES 3 or WebGL 2 is needed")]
    OldDriver(String),
    /// The driver would not make a stencil buffer.
    #[error("the graphics driver gives no stencil buffer, and silhouettes cannot be drawn without one")]
    NoStencil,
    /// The driver rejected a shader.
    #[error("the graphics driver rejected a shader: {0}")]
    Shader(String),
}
