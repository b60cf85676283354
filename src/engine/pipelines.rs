//! Turns the states in `passes.rs` into miniquad pipelines, and draws with them.

use super::passes::{Depth, Face, Paint, Program, Stencil};
use super::{Error, Gl};
use glam::{Mat2, Vec2, Vec3};
use miniquad::VertexFormat::{Byte4, Float1, Float2, Float3, Float4, Short2, Short4};
use miniquad::*;

/// The uniforms of `shaders/common.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Uniforms {
    pub to_clip: Mat2,
    pub paint: [f32; 4],
    pub screen_to_uv: Mat2,
    /// The corner and the size of the screen in the kept ground.
    pub screen_to_kept: [Vec2; 2],
    pub screen_to_uv_origin: Vec2,
    pub camera_centre: Vec2,
    pub screen_size: Vec2,
    pub texel_size: Vec2,
    pub sheet_texel_size: Vec2,
    pub light_map_origin: Vec2,
    pub light_map_scale: Vec2,
    pub light_map_end: Vec2,
    pub unlit: Vec3,
    pub unseen: Vec3,
    pub darkness: f32,
    pub line_width: f32,
    pub depth_step: f32,
}

impl Uniforms {
    /// For drawing into a texture that is to hold this box, its top edge in the first row.
    pub fn showing(self, corner: Vec2, size: Vec2) -> Self {
        Self { to_clip: Mat2::from_diagonal(2.0 / size), camera_centre: corner + size / 2.0, ..self }
    }
}

const UNIFORMS: [(&str, UniformType); 17] = [
    ("to_clip", UniformType::Float4),
    ("paint", UniformType::Float4),
    ("screen_to_uv", UniformType::Float4),
    ("screen_to_kept", UniformType::Float4),
    ("screen_to_uv_origin", UniformType::Float2),
    ("camera_centre", UniformType::Float2),
    ("screen_size", UniformType::Float2),
    ("texel_size", UniformType::Float2),
    ("sheet_texel_size", UniformType::Float2),
    ("light_map_origin", UniformType::Float2),
    ("light_map_scale", UniformType::Float2),
    ("light_map_end", UniformType::Float2),
    ("unlit", UniformType::Float3),
    ("unseen", UniformType::Float3),
    ("darkness", UniformType::Float1),
    ("line_width", UniformType::Float1),
    ("depth_step", UniformType::Float1),
];

type Attributes = &'static [(&'static str, VertexFormat)];

/// The fields of `batch::Quad`.
const QUAD: Attributes =
    &[("axes", Float4), ("origin_depth", Float3), ("texels", Short4), ("tint", Byte4), ("options", Byte4)];

/// What `footing::Lookup` and `flatten::CellQuad` add to those.
const LIT: Attributes =
    &[("footing", Float4), ("axis_lift", Float4), ("face", Float4), ("least_light", Float1)];
const CELL: Attributes = &[("cell", Float4), ("keeps_lines", Float1)];

/// The fields of `lights::LightQuad`.
const LIGHT: Attributes = &[
    ("near_corners", Float4),
    ("far_corners", Float4),
    ("fins", Float4),
    ("cone", Float4),
    ("centre_radius_fade", Float4),
    ("sides_penumbra", Float4),
    ("tint", Byte4),
];

/// The fields of `shade::Patch`.
const PATCH: Attributes = &[("axes", Float4), ("origin", Float2)];

/// The fields of `outlines::Stroke`.
const STROKE: Attributes = &[
    ("axes", Float4),
    ("origin", Float2),
    ("texel_axes", Float4),
    ("texel_origin", Float2),
    ("points", Float4),
    ("sizes", Float3),
    ("texels", Short4),
    ("tint", Byte4),
    ("options", Short2),
];

macro_rules! shaders {
    ($vertex:literal, $fragment:literal) => {
        [
            include_str!(concat!("shaders/", $vertex, ".vert")),
            include_str!(concat!("shaders/", $fragment, ".frag")),
        ]
    };
}

/// A program's vertex and fragment shaders, what it defines in them, and its instance attributes.
/// `KEPT` is defined in every program that draws into the kept ground.
fn sources(program: Program) -> ([&'static str; 2], &'static str, &'static [Attributes]) {
    match program {
        Program::Opaque => (shaders!("sprite", "opaque"), "PLAIN", &[QUAD]),
        Program::Sprite => (shaders!("sprite", "sprite"), "PLAIN", &[QUAD]),
        Program::LitSprite => (shaders!("sprite", "sprite"), "LIT", &[QUAD, LIT]),
        Program::MixedSprite => (shaders!("sprite", "sprite"), "MIXED", &[QUAD]),
        Program::XRay => (shaders!("sprite", "x_ray"), "MIXED", &[QUAD]),
        Program::Flatten => (shaders!("sprite", "sprite"), "IN_CELL FLATTEN", &[QUAD, CELL]),
        Program::Kept => (shaders!("sprite", "sprite"), "IN_CELL KEPT", &[QUAD, CELL]),
        Program::MixedKept => (shaders!("sprite", "sprite"), "IN_CELL KEPT MIXED", &[QUAD, CELL]),
        Program::Wipe => (shaders!("patch", "fill"), "KEPT", &[PATCH]),
        Program::Restore => (shaders!("screen", "restore"), "PLAIN", &[]),
        Program::LitRestore => (shaders!("screen", "restore"), "LIT", &[]),
        Program::Outline => (shaders!("outline", "outline"), "PLAIN", &[STROKE]),
        Program::MixedOutline => (shaders!("outline", "outline"), "MIXED", &[STROKE]),
        Program::Light => (shaders!("light", "light"), "PLAIN", &[LIGHT]),
        Program::Shade => (shaders!("patch", "shade"), "PLAIN", &[PATCH]),
        Program::Seal => (shaders!("patch", "shade"), "SEAL", &[PATCH]),
        Program::Edges => (shaders!("screen", "edges"), "PLAIN", &[]),
        Program::Copy => (shaders!("screen", "copy"), "PLAIN", &[]),
        Program::ShowDepth => (shaders!("screen", "depth"), "PLAIN", &[]),
        Program::Fill => (shaders!("screen", "fill"), "PLAIN", &[]),
    }
}

/// Two versions of a pipeline: for smooth art only, and for pixel art too.
#[derive(Clone, Copy)]
pub struct State([Pipeline; 2]);

pub struct Painter {
    /// Whether anything to be drawn may be pixel art.
    pixel_art: bool,
    /// A pipeline that may write every bit of the colour and the stencil.
    open: Option<State>,
    shaders: Vec<(Program, [ShaderId; 2])>,
    corners: BufferId,
    indices: BufferId,
    /// One for each draw call of a frame, so that no call waits for the one before to finish.
    instance_buffers: Vec<BufferId>,
    next_buffer: usize,
}

impl Painter {
    pub fn new(gl: &mut Gl) -> Result<Self, Error> {
        let corners = BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        let indices = BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]);
        let mut painter = Self {
            pixel_art: false,
            open: None,
            shaders: Vec::new(),
            corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            instance_buffers: Vec::new(),
            next_buffer: 0,
        };
        let all_bits = Some(Stencil::mark(0, u8::MAX));
        painter.open = Some(painter.state(gl, Program::Fill, Paint::Overwrite, Depth::Off, all_bits)?);
        Ok(painter)
    }

    pub fn state(
        &mut self,
        gl: &mut Gl,
        program: Program,
        paint: Paint,
        depth: Depth,
        stencil: Option<Stencil>,
    ) -> Result<State, Error> {
        let instance = sources(program)
            .2
            .iter()
            .copied()
            .flatten()
            .map(|(name, format)| VertexAttribute::with_buffer(name, *format, 1));
        let attributes: Vec<_> =
            [VertexAttribute::new("corner", Float2)].into_iter().chain(instance).collect();
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() },
        ];
        let (source, destination) = match paint {
            Paint::Overwrite | Paint::Nothing => (BlendFactor::One, BlendFactor::Zero),
            Paint::Blend => (BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
            Paint::Add => (BlendFactor::One, BlendFactor::One),
            Paint::Multiply => (BlendFactor::Zero, BlendFactor::Value(BlendValue::SourceColor)),
        };
        let colored = paint != Paint::Nothing;
        let params = PipelineParams {
            front_face_order: FrontFaceOrder::Clockwise,
            color_blend: (destination != BlendFactor::Zero)
                .then(|| BlendState::new(Equation::Add, source, destination)),
            color_write: (colored, colored, colored, colored),
            // miniquad tests depth only when this is on.
            depth_write: depth != Depth::Off,
            depth_test: match depth {
                Depth::Off | Depth::Write => Comparison::Always,
                Depth::WriteIfNearer => Comparison::Less,
                Depth::OnlyBehind => Comparison::Greater,
            },
            stencil_test: stencil.map(stencil_state),
            ..Default::default()
        };
        let shaders = self.shaders(gl, program)?;
        Ok(State(shaders.map(|shader| gl.new_pipeline(&layouts, &attributes, shader, params))))
    }

    fn shaders(&mut self, gl: &mut Gl, program: Program) -> Result<[ShaderId; 2], Error> {
        if let Some((_, shaders)) = self.shaders.iter().find(|(known, _)| *known == program) {
            return Ok(*shaders);
        }
        let smooth = compile(gl, program, "SMOOTH_ART")?;
        let draws_art = sources(program).0[1].contains("sample_art");
        let shaders = [smooth, if draws_art { compile(gl, program, "PIXEL_ART")? } else { smooth }];
        self.shaders.push((program, shaders));
        Ok(shaders)
    }

    pub fn begin_frame(&mut self, pixel_art: bool) {
        (self.pixel_art, self.next_buffer) = (pixel_art, 0);
    }

    /// Allows writes to every bit again. Any clear, even the caller's, obeys the last pipeline's masks.
    pub fn open_masks(&self, gl: &mut Gl) {
        if let Some(open) = self.open {
            gl.apply_pipeline(&open.0[0]);
        }
    }

    /// The depth is cleared along with the stencil.
    pub fn clear(&self, gl: &mut Gl, color: Option<[f32; 4]>, stencil: Option<u8>) {
        self.open_masks(gl);
        gl.clear(color.map(Into::into), stencil.and(Some(super::batch::FARTHEST)), stencil.map(Into::into));
    }

    /// One draw call of `count` instances.
    pub fn draw(
        &mut self,
        gl: &mut Gl,
        state: State,
        textures: [TextureId; 3],
        uniforms: &Uniforms,
        instances: &[u8],
        count: usize,
    ) {
        let buffer = if instances.is_empty() { self.corners } else { self.upload(gl, instances) };
        gl.apply_pipeline(&state.0[usize::from(self.pixel_art)]);
        gl.apply_bindings_from_slice(&[self.corners, buffer], self.indices, &textures);
        gl.apply_uniforms(UniformsSource::table(uniforms));
        gl.draw(0, 6, count as i32);
    }

    fn upload(&mut self, gl: &mut Gl, bytes: &[u8]) -> BufferId {
        let room = |gl: &mut Gl| {
            let size = BufferSource::empty::<u8>(bytes.len().next_power_of_two());
            gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, size)
        };
        if self.next_buffer == self.instance_buffers.len() {
            self.instance_buffers.push(room(gl));
        }
        let buffer = &mut self.instance_buffers[self.next_buffer];
        if gl.buffer_size(*buffer) < bytes.len() {
            gl.delete_buffer(*buffer);
            *buffer = room(gl);
        }
        self.next_buffer += 1;
        gl.buffer_update(*buffer, BufferSource::slice(bytes));
        *buffer
    }
}

fn compile(gl: &mut Gl, program: Program, art: &str) -> Result<ShaderId, Error> {
    let ([vertex, fragment], variant, _) = sources(program);
    let defines: String = variant.split(' ').chain([art]).flat_map(|name| ["#define ", name, "\n"]).collect();
    let common = ["#version 100\n", &defines, include_str!("shaders/common.glsl")].concat();
    let vertex = [&common, vertex].concat();
    let fragment = [&common, include_str!("shaders/sample.glsl"), fragment].concat();
    let images = ["source", "sheet", "light_map"].map(String::from).into();
    let uniforms = UNIFORMS.iter().map(|(name, kind)| UniformDesc::new(name, *kind)).collect();
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    gl.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta)
        .map_err(|error| Error::Shader(error.to_string()))
}

fn stencil_state(stencil: Stencil) -> StencilState {
    let face = |face: Face| StencilFaceState {
        test_func: face.test,
        test_ref: stencil.reference.into(),
        test_mask: stencil.read.into(),
        write_mask: stencil.write.into(),
        pass_op: face.then,
        fail_op: face.otherwise,
        depth_fail_op: StencilOp::Keep,
    };
    StencilState { front: face(stencil.front), back: face(stencil.back) }
}
