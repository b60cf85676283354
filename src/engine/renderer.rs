//! Runs the passes.

use super::atlas::Atlas;
use super::passes::{self, Depth, PASSES, Paint, PassId, Program, Stencil};
use super::pipelines::{Painter, State, Uniforms};
use super::pixels::premultiply;
use super::prepare::{DEPTH_STEP, Prepared};
use super::target::Target;
use super::{Color, Error, Filter, Frame, Gl, Image, inspect, raw};
use glam::{Mat2, UVec2, vec2};
use miniquad::{PassAction, RenderPass};

/// Holds images and draws [`Frame`]s. Make one, and keep it for as long as the window.
pub struct Renderer {
    pub(super) atlas: Atlas,
    pub(super) prepared: Prepared,
    pub(super) painter: Painter,
    pub(super) target: Target,
    pub(super) uniforms: Uniforms,
    pub(super) views: inspect::Views,
    pub(super) size: UVec2,
    states: Vec<State>,
    open_masks: State,
    copy: State,
    background: Color,
    window_has_stencil: bool,
}

pub(super) fn to_floats(color: Color) -> [f32; 4] {
    premultiply(color.0).map(|channel| f32::from(channel) / 255.0)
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
        let mut painter = Painter::new(gl);
        let states =
            PASSES.iter().map(|pass| painter.state(gl, pass.program, pass.paint, pass.depth, pass.stencil));
        Ok(Self {
            states: states.collect::<Result<_, _>>()?,
            open_masks: painter.state(
                gl,
                Program::Fill,
                Paint::Overwrite,
                Depth::Off,
                Some(Stencil::mark(0, u8::MAX)),
            )?,
            copy: painter.state(gl, Program::Copy, Paint::Overwrite, Depth::Off, None)?,
            views: inspect::Views::new(gl, &mut painter)?,
            target: Target::new(gl)?,
            window_has_stencil: raw::has_depth_and_stencil(),
            atlas: Atlas::new(raw::largest_texture()),
            prepared: Prepared::default(),
            uniforms: Uniforms::default(),
            size: UVec2::ONE,
            background: Color::BLACK,
            painter,
        })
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
        assert_eq!(
            rgba.len(),
            width as usize * height as usize * 4,
            "the bytes of a {width} × {height} image"
        );
        self.painter.pixel_art |= filter == Filter::Crisp;
        self.atlas.add([width as u16, height as u16], rgba, filter)
    }

    /// Frees every image. No [`Image`] from before may be drawn again.
    pub fn clear_images(&mut self) {
        self.atlas.clear();
        self.painter.pixel_art = false;
        self.prepared.batches.clear();
    }

    /// Draws the frame over the whole window: [`prepare`](Self::prepare), then [`draw`](Self::draw).
    pub fn render(&mut self, gl: &mut Gl, frame: &Frame) {
        self.prepare(frame);
        self.draw(gl);
    }

    /// The CPU's half of the work: culls, sorts and builds the instances of every pass.
    pub fn prepare(&mut self, frame: &Frame) {
        self.prepared.fill(frame, &mut self.atlas);
        self.size = frame.camera.size.max(UVec2::ONE);
        self.background = frame.background;
        let screen_size = self.size.as_vec2();
        self.uniforms = Uniforms {
            to_clip: Mat2::from_diagonal(vec2(2.0, -2.0) / screen_size) * frame.camera.to_screen().matrix2,
            paint: to_floats(frame.ink_color),
            camera_centre: frame.camera.centre,
            screen_size,
            line_width_and_step: vec2((frame.ink_width / 2.0).round().max(1.0), DEPTH_STEP),
            ..Uniforms::default()
        };
    }

    /// The GPU's half: draws the prepared frame over the whole window.
    pub fn draw(&mut self, gl: &mut Gl) {
        if self.draws_straight_to_window() {
            self.run(gl, None, PASSES.len());
        } else {
            self.run_offscreen(gl, PASSES.len());
            gl.begin_pass(None, PassAction::Nothing);
            self.painter.draw(gl, self.copy, self.target.color, &self.uniforms, &[], 1);
            gl.end_render_pass();
        }
    }

    pub(super) fn draws_straight_to_window(&self) -> bool {
        self.window_has_stencil && self.prepared.batches[PassId::Edges].is_empty()
    }

    pub(super) fn run_offscreen(&mut self, gl: &mut Gl, passes: usize) {
        self.target.resize(gl, self.size);
        self.run(gl, Some(self.target.with_depth), passes);
    }

    /// Clears, then runs the first so many passes.
    fn run(&mut self, gl: &mut Gl, into: Option<RenderPass>, passes: usize) {
        self.atlas.upload(gl);
        gl.begin_pass(into, PassAction::Nothing);
        self.painter.clear(gl, self.open_masks, to_floats(self.background), passes::VOID);
        for (pass, state) in PASSES.iter().zip(&self.states).take(passes) {
            for (page, instances, count) in self.prepared.batches[pass.id].runs() {
                if pass.program == Program::Edges {
                    gl.begin_pass(Some(self.target.color_only), PassAction::Nothing);
                    self.painter.draw(gl, *state, self.target.depth_stencil, &self.uniforms, &[], 1);
                    gl.begin_pass(into, PassAction::Nothing);
                } else {
                    let (texture, size) = self.atlas.page(page);
                    let uniforms = Uniforms { texel_size: size.recip(), ..self.uniforms };
                    self.painter.draw(gl, *state, texture, &uniforms, instances, count);
                }
            }
        }
        gl.end_render_pass();
    }
}
