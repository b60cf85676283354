//! Runs the passes of a prepared frame.

use super::atlas::Atlas;
use super::batch::Batch;
use super::inspect::Views;
use super::passes::{self, Depth, PASSES, Paint, Pass, PassId, Program};
use super::pipelines::{Painter, State, Uniforms};
use super::prepare::{DEPTH_STEP, Prepared};
use super::target::Target;
use super::{Destination, Error, Gl, raw};
use glam::{Affine2, Mat2, Vec2, Vec3, vec2};
use miniquad::{FilterMode, MipmapFilterMode, PassAction, RenderPass, TextureId};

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
    pub kept_ground: Target,
    pub views: Views,
    pub uniforms: Uniforms,
    /// For each pass, with its usual program and with its fuller one.
    states: Vec<[State; 2]>,
    /// The same for drawing into the kept ground.
    kept_states: Vec<[State; 2]>,
    copy: State,
    pub copy_over: State,
    window_has_stencil: bool,
    /// Where the last frame went.
    destination: Destination,
}

/// One drawing of a prepared frame.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub frame: &'a Prepared,
    pub atlas: &'a Atlas,
    /// Over what is there, in place of the background.
    pub over: bool,
    /// Through the kept ground.
    pub kept: bool,
    /// The pass to stop after.
    pub last: PassId,
}

impl Job<'_> {
    fn background(&self) -> [f32; 4] {
        let [red, green, blue, _] = self.frame.background.to_floats();
        [red, green, blue, 1.0]
    }
}

/// Turns a texture's unit square upside down.
pub const FLIP: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

impl Gpu {
    pub fn new(gl: &mut Gl) -> Result<Self, Error> {
        let picture = Target::with_stencil(gl)?;
        let mut painter = Painter::new(gl)?;
        let mut states = |programs: fn(&Pass) -> [Program; 2], passes: &[Pass]| {
            let both = passes.iter().map(|pass| {
                let [usual, fuller] = programs(pass)
                    .map(|program| painter.state(gl, program, pass.paint, pass.depth, pass.stencil));
                Ok([usual?, fuller?])
            });
            both.collect::<Result<Vec<_>, Error>>()
        };
        let kept_states = states(Pass::kept_programs, &PASSES[..=PassId::Shadows as usize])?;
        let states = states(|pass| [pass.program, pass.fuller_program()], &PASSES)?;
        let kept_ground = Target::with_stencil(gl)?;
        gl.texture_set_filter(kept_ground.color, FilterMode::Nearest, MipmapFilterMode::None);
        Ok(Self {
            states,
            kept_states,
            kept_ground,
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

    /// The kept ground has the frame's background in it, so it cannot go over a host's own picture.
    pub fn uses_kept_ground(&self, frame: &Prepared) -> bool {
        frame.kept.in_use && !self.destination.over
    }

    pub fn draw(&mut self, gl: &mut Gl, frame: &Prepared, atlas: &Atlas, destination: Destination) {
        self.destination = destination;
        let job = Job {
            frame,
            atlas,
            over: destination.over,
            kept: self.uses_kept_ground(frame),
            last: PassId::Overlay,
        };
        if self.copies(frame) == 0 {
            self.helper_passes(gl, &job);
            destination.begin(gl);
            self.picture_passes(gl, &job);
        } else {
            self.offscreen(gl, &job);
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

    /// Draws in the engine's own target, and leaves that bound.
    pub fn offscreen(&mut self, gl: &mut Gl, job: &Job) {
        self.picture.resize(gl, job.frame.camera.size);
        self.helper_passes(gl, job);
        gl.begin_pass(Some(self.picture.pass), PassAction::Nothing);
        if job.over {
            self.painter.clear(gl, Some([0.0; 4]), None);
        }
        self.picture_passes(gl, job);
    }

    /// Draws the textures that later passes read: the sheet, the two maps and the kept ground.
    fn helper_passes(&mut self, gl: &mut Gl, job: &Job) {
        let Job { frame, atlas, .. } = *job;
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
            self.pass(gl, job, PassId::Flatten, self.uniforms.showing(Vec2::ZERO, size));
        }
        if frame.is_dark() {
            self.light_map.begin_part(gl, frame.light_map.size());
            self.painter.clear(gl, Some([0.0; 4]), Some(0));
            let size = self.light_map.size.as_vec2() * frame.light_map.texel;
            self.uniforms.light_map_scale = size.recip();
            self.uniforms.light_map_end =
                (frame.light_map.size().as_vec2() - 0.5) / self.light_map.size.as_vec2();
            let uniforms = self.uniforms.showing(frame.light_map.area.min, size);
            self.pass(gl, job, PassId::Lights, uniforms);
            self.shade_map.begin_part(gl, frame.light_map.size());
            self.pass(gl, job, PassId::Shade, uniforms);
            self.pass(gl, job, PassId::Seal, uniforms);
        }
        if job.kept {
            self.update_kept_ground(gl, job);
        }
    }

    /// Draws the stale cells of the kept ground again.
    fn update_kept_ground(&mut self, gl: &mut Gl, job: &Job) {
        self.kept_ground.resize(gl, job.frame.kept.grid.size());
        if job.frame.kept.batches[PassId::Wipe].is_empty() {
            return;
        }
        gl.begin_pass(Some(self.kept_ground.pass), PassAction::Nothing);
        // It lies as the window does, with its top row last, so that quads face the same way.
        let size = self.kept_ground.size.as_vec2();
        let uniforms = self.uniforms.showing(vec2(0.0, size.y), vec2(size.x, -size.y));
        let uniforms = Uniforms { paint: job.background(), ..uniforms };
        for id in [PassId::Wipe].into_iter().chain(passes::FLAT_PASSES) {
            self.pass(gl, job, id, uniforms);
        }
    }

    fn picture_passes(&mut self, gl: &mut Gl, job: &Job) {
        let frame = job.frame;
        let background = if job.over || job.kept { None } else { Some(job.background()) };
        self.painter.clear(gl, background, Some(if job.over { passes::LAND } else { passes::VOID }));
        let first = if job.kept { PassId::Restore } else { PassId::Base };
        for id in PASSES.iter().map(|pass| pass.id).filter(|id| (first..=job.last).contains(id)) {
            match id {
                _ if frame.batch(id, job.kept).is_none_or(Batch::is_empty) => {}
                PassId::Restore => self.restore(gl, frame),
                PassId::Darkness => self.darken(gl, frame, Affine2::IDENTITY),
                PassId::Edges => {
                    gl.begin_pass(Some(self.picture_alone), PassAction::Nothing);
                    self.fill_screen(gl, self.states[id as usize][0], self.depth_buffer(), Affine2::IDENTITY);
                    gl.begin_pass(Some(self.picture.pass), PassAction::Nothing);
                }
                PassId::Things if !frame.dims_things => {
                    self.pass(gl, job, id, Uniforms { unseen: Vec3::ONE, ..self.uniforms });
                }
                _ => self.pass(gl, job, id, self.uniforms),
            }
        }
    }

    fn pass(&mut self, gl: &mut Gl, job: &Job, id: PassId, uniforms: Uniforms) {
        let Job { frame, atlas, kept, .. } = *job;
        let states =
            if kept && id.is_kept() { self.kept_states[id as usize] } else { self.states[id as usize] };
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
        for (run, instances) in frame.batch(id, kept).into_iter().flat_map(Batch::runs) {
            let state = states[usize::from(needs_more || run.mixed)];
            let (source, size) = atlas.page(run.page).unwrap_or((other, other_size.as_vec2()));
            let uniforms = Uniforms { texel_size: size.recip(), ..uniforms };
            let textures = [source, self.sheet.color, self.light_map.color];
            self.painter.draw(gl, state, textures, &uniforms, instances, run.count);
        }
    }

    /// Copies the kept ground to what is bound, multiplied by the shade map if the frame is dark.
    fn restore(&mut self, gl: &mut Gl, frame: &Prepared) {
        let (size, screen) = (frame.kept.grid.size().as_vec2(), frame.camera.size.as_vec2());
        let top_left = frame.kept.grid.screen_corner().as_vec2();
        let bottom_left = vec2(top_left.x, size.y - top_left.y - screen.y);
        let to_map = self.screen_to_map(frame, Affine2::IDENTITY);
        let uniforms = Uniforms {
            screen_to_kept: [bottom_left / size, screen / size],
            screen_to_uv: to_map.matrix2,
            screen_to_uv_origin: to_map.translation,
            ..self.uniforms
        };
        let state = self.states[PassId::Restore as usize][usize::from(frame.is_dark())];
        let textures = [self.kept_ground.color, self.sheet.color, self.shade_map.color];
        self.painter.draw(gl, state, textures, &uniforms, &[], 1);
    }

    /// Multiplies what is bound by the shade map, if the frame is dark.
    pub fn darken(&mut self, gl: &mut Gl, frame: &Prepared, turn: Affine2) {
        if frame.is_dark() {
            let to_map = self.screen_to_map(frame, turn);
            self.fill_screen(gl, self.states[PassId::Darkness as usize][0], self.shade_map.color, to_map);
        }
    }

    /// From the viewport's unit square, after `turn`, to that of the light map and the shade map.
    fn screen_to_map(&self, frame: &Prepared, turn: Affine2) -> Affine2 {
        let to_pixel = Affine2::from_scale(frame.camera.size.as_vec2()) * FLIP * turn;
        let to_map = Affine2::from_scale(self.uniforms.light_map_scale)
            * Affine2::from_translation(-frame.light_map.area.min);
        to_map * frame.camera.to_screen().inverse() * to_pixel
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
