//! Runs the passes of a prepared frame.

use super::atlas::Atlas;
use super::inspect::Views;
use super::passes::{self, Depth, PASSES, Paint, PassId, Program};
use super::pipelines::{Painter, State, Uniforms};
use super::prepare::{DEPTH_STEP, Prepared};
use super::target::Target;
use super::{Destination, Error, Gl, raw};
use glam::{Affine2, Mat2, Vec2, Vec3, vec2};
use miniquad::{PassAction, RenderPass, TextureId};

/// The pipelines and the textures that are drawn into.
pub struct Gpu {
    pub painter: Painter,
    pub picture: Target,
    /// The picture without its depth buffer, for passes that read that: GL forbids both at once.
    pub picture_alone: RenderPass,
    pub sheet: Target,
    light_map: Target,
    /// What the ground is multiplied by. It lies as the light map does.
    shade_map: Target,
    pub views: Views,
    pub uniforms: Uniforms,
    /// For each pass, with its usual program and with its fuller one.
    states: Vec<[State; 2]>,
    copy: State,
    pub copy_over: State,
    window_has_stencil: bool,
    /// Where the last frame went.
    destination: Destination,
}

/// Turns a texture's unit square upside down.
pub const FLIP: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

impl Gpu {
    pub fn new(gl: &mut Gl) -> Result<Self, Error> {
        let picture = Target::with_stencil(gl)?;
        let mut painter = Painter::new(gl)?;
        let states = PASSES.iter().map(|pass| {
            let mut state = |program| painter.state(gl, program, pass.paint, pass.depth, pass.stencil);
            Ok([state(pass.program)?, state(pass.fuller_program())?])
        });
        Ok(Self {
            states: states.collect::<Result<_, Error>>()?,
            copy: painter.state(gl, Program::Copy, Paint::Overwrite, Depth::Off, None)?,
            copy_over: painter.state(gl, Program::Copy, Paint::Blend, Depth::Off, None)?,
            views: Views::new(gl, &mut painter)?,
            picture_alone: gl.new_render_pass(picture.color, None),
            picture,
            sheet: Target::new(gl),
            light_map: Target::with_stencil(gl)?,
            shade_map: Target::new(gl),
            window_has_stencil: raw::has_depth_and_stencil(),
            uniforms: Uniforms::default(),
            destination: Destination::WINDOW,
            painter,
        })
    }

    /// The draw calls that bring the engine's own picture to the destination, if it needs one.
    pub fn copies(&self, frame: &Prepared) -> usize {
        let Destination { texture, over, .. } = self.destination;
        let reduced = frame.camera.size != frame.full_size;
        if self.window_has_stencil && texture.is_none() && !reduced && frame.batches[PassId::Edges].is_empty()
        {
            return 0;
        }
        1 + usize::from(over && frame.is_dark())
    }

    pub fn draw(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas, destination: Destination) {
        self.destination = destination;
        if self.copies(frame) == 0 {
            self.helper_passes(gl, frame, atlas);
            destination.begin(gl);
            self.picture_passes(gl, frame, atlas, destination.over, PassId::Overlay);
        } else {
            self.offscreen(gl, frame, atlas, destination.over, PassId::Overlay);
            destination.begin(gl);
            let turn = if destination.texture.is_some() { FLIP } else { Affine2::IDENTITY };
            if destination.over {
                // What shows through our picture is ground too.
                self.darken(gl, frame, turn);
            }
            let copy = if destination.over { self.copy_over } else { self.copy };
            self.fill_screen(gl, copy, self.picture.color, turn);
        }
        self.painter.open_masks(gl);
        gl.end_render_pass();
    }

    /// Draws up to the pass `last` in the engine's own target, and leaves that bound.
    pub fn offscreen(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas, over: bool, last: PassId) {
        self.picture.resize(gl, frame.camera.size);
        self.helper_passes(gl, frame, atlas);
        gl.begin_pass(Some(self.picture.pass), PassAction::Nothing);
        if over {
            self.painter.clear(gl, Some([0.0; 4]), None);
        }
        self.picture_passes(gl, frame, atlas, over, last);
    }

    /// Draws the sheet, the light map and the shade map, which later passes read.
    fn helper_passes(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas) {
        self.painter.begin_frame(atlas.has_pixel_art);
        let screen_size = frame.camera.size.as_vec2();
        self.uniforms = Uniforms {
            to_clip: Mat2::from_diagonal(vec2(2.0, -2.0) / screen_size) * frame.camera.to_screen().matrix2,
            paint: frame.ink_color.to_floats(),
            camera_centre: frame.camera.centre,
            screen_size,
            light_map_origin: frame.light_map.area.min,
            darkness: frame.darkness,
            unlit: frame.unlit,
            unseen: frame.unseen,
            line_width: (frame.ink_width / 2.0).round().max(1.0),
            depth_step: DEPTH_STEP,
            ..Uniforms::default()
        };
        if !frame.batches[PassId::Flatten].is_empty() {
            self.sheet.begin_part(gl, frame.sheet_size());
            self.painter.clear(gl, Some([0.0; 4]), None);
            let size = self.sheet.size.as_vec2();
            self.uniforms.sheet_texel_size = size.recip();
            self.pass(gl, frame, atlas, PassId::Flatten, self.uniforms.showing(Vec2::ZERO, size));
        }
        if frame.is_dark() {
            self.light_map.begin_part(gl, frame.light_map.size());
            self.painter.clear(gl, Some([0.0; 4]), Some(0));
            let size = self.light_map.size.as_vec2() * frame.light_map.texel;
            self.uniforms.light_map_scale = size.recip();
            self.uniforms.light_map_end =
                (frame.light_map.size().as_vec2() - 0.5) / self.light_map.size.as_vec2();
            let uniforms = self.uniforms.showing(frame.light_map.area.min, size);
            self.pass(gl, frame, atlas, PassId::Lights, uniforms);
            self.shade_map.begin_part(gl, frame.light_map.size());
            self.pass(gl, frame, atlas, PassId::Shade, uniforms);
            self.pass(gl, frame, atlas, PassId::Seal, uniforms);
        }
    }

    fn picture_passes(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas, over: bool, last: PassId) {
        let [red, green, blue, _] = frame.background.to_floats();
        let below = if over { passes::LAND } else { passes::VOID };
        self.painter.clear(gl, (!over).then_some([red, green, blue, 1.0]), Some(below));
        for id in PASSES.iter().map(|pass| pass.id).filter(|id| (PassId::Base..=last).contains(id)) {
            match id {
                _ if frame.batches[id].is_empty() => {}
                PassId::Darkness => self.darken(gl, frame, Affine2::IDENTITY),
                PassId::Edges => {
                    gl.begin_pass(Some(self.picture_alone), PassAction::Nothing);
                    self.fill_screen(gl, self.states[id as usize][0], self.depth_buffer(), Affine2::IDENTITY);
                    gl.begin_pass(Some(self.picture.pass), PassAction::Nothing);
                }
                PassId::Things if !frame.dims_things => {
                    self.pass(gl, frame, atlas, id, Uniforms { unseen: Vec3::ONE, ..self.uniforms });
                }
                _ => self.pass(gl, frame, atlas, id, self.uniforms),
            }
        }
    }

    fn pass(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas, id: PassId, uniforms: Uniforms) {
        let needs_more = match id {
            PassId::Things => frame.things_are_lit,
            PassId::Silhouettes => frame.has_x_rays,
            _ => false,
        };
        // What the quads read if they have no atlas page.
        let (other, other_size) = match id {
            PassId::Shade | PassId::Seal => (self.light_map.color, self.light_map.size),
            _ => (self.sheet.color, self.sheet.size),
        };
        for (run, instances) in frame.batches[id].runs() {
            let state = self.states[id as usize][usize::from(needs_more || run.mixed)];
            let (source, size) = atlas.page(run.page).unwrap_or((other, other_size.as_vec2()));
            let uniforms = Uniforms { texel_size: size.recip(), ..uniforms };
            let textures = [source, self.sheet.color, self.light_map.color];
            self.painter.draw(gl, state, textures, &uniforms, instances, run.count);
        }
    }

    /// Multiplies what is bound by the shade map, if the frame is dark.
    pub fn darken(&mut self, gl: &mut Gl, frame: &Prepared, turn: Affine2) {
        if frame.is_dark() {
            let to_pixel = Affine2::from_scale(frame.camera.size.as_vec2()) * FLIP * turn;
            let to_map = Affine2::from_scale(self.uniforms.light_map_scale)
                * Affine2::from_translation(-frame.light_map.area.min);
            let to_uv = to_map * frame.camera.to_screen().inverse() * to_pixel;
            self.fill_screen(gl, self.states[PassId::Darkness as usize][0], self.shade_map.color, to_uv);
        }
    }

    /// One quad over the viewport, whose unit square `to_uv` takes to `source`.
    pub fn fill_screen(&mut self, gl: &mut Gl, state: State, source: TextureId, to_uv: Affine2) {
        let uniforms =
            Uniforms { screen_to_uv: to_uv.matrix2, screen_to_uv_origin: to_uv.translation, ..self.uniforms };
        self.painter.draw(gl, state, [source; 3], &uniforms, &[], 1);
    }

    pub fn depth_buffer(&self) -> TextureId {
        self.picture.depth_stencil.expect("the picture was made with one")
    }
}
