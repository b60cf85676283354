//! Turns the states in `passes.rs` into miniquad pipelines, and draws with them.

use super::passes::{Depth, Face, Paint, Program, Stencil};
use super::{Error, Gl, raw};
use glam::{Mat2, Vec2};
use miniquad::VertexFormat::{Byte4, Float2, Float3, Float4, Short2, Short4};
use miniquad::*;

/// The uniforms of `shaders/common.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Uniforms {
    pub to_clip: Mat2,
    pub paint: [f32; 4],
    pub camera_centre: Vec2,
    pub screen_size: Vec2,
    pub texel_size: Vec2,
    pub line_width_and_step: Vec2,
}

const UNIFORMS: [(&str, UniformType); 6] = [
    ("to_clip", UniformType::Float4),
    ("paint", UniformType::Float4),
    ("camera_centre", UniformType::Float2),
    ("screen_size", UniformType::Float2),
    ("texel_size", UniformType::Float2),
    ("line_width_and_step", UniformType::Float2),
];

type Attributes = &'static [(&'static str, VertexFormat)];

/// The fields of `batch::Quad`.
const QUAD: Attributes =
    &[("axes", Float4), ("origin_depth", Float3), ("texels", Short4), ("tint", Byte4), ("options", Byte4)];

/// The fields of `outline::Piece`.
const PIECE: Attributes = &[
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

/// A program's vertex shader, fragment shader and instance attributes.
fn sources(program: Program) -> (&'static str, &'static str, Attributes) {
    let (sprite, screen) = (include_str!("shaders/sprite.vert"), include_str!("shaders/screen.vert"));
    match program {
        Program::Opaque => (sprite, include_str!("shaders/opaque.frag"), QUAD),
        Program::Sprite => (sprite, include_str!("shaders/sprite.frag"), QUAD),
        Program::Outline => {
            (include_str!("shaders/outline.vert"), include_str!("shaders/outline.frag"), PIECE)
        }
        Program::Edges => (screen, include_str!("shaders/edges.frag"), &[]),
        Program::Copy => (screen, include_str!("shaders/copy.frag"), &[]),
        Program::ShowDepth => (screen, include_str!("shaders/depth.frag"), &[]),
        Program::Fill => (screen, include_str!("shaders/fill.frag"), &[]),
    }
}

/// A pipeline, and the one piece of its state that miniquad cannot express.
#[derive(Clone, Copy)]
pub struct State {
    /// Without and with the means to draw pixel art.
    pipelines: [Pipeline; 2],
    depth_read_only: bool,
}

pub struct Painter {
    /// Whether anything to be drawn may be pixel art.
    pub pixel_art: bool,
    shaders: Vec<(Program, [ShaderId; 2])>,
    corners: BufferId,
    indices: BufferId,
    /// One for each draw call of a frame, so that no call waits for the one before to finish.
    instance_buffers: Vec<BufferId>,
    next_buffer: usize,
}

impl Painter {
    pub fn new(gl: &mut Gl) -> Self {
        let corners = BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]);
        let indices = BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]);
        Self {
            pixel_art: false,
            shaders: Vec::new(),
            corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            instance_buffers: Vec::new(),
            next_buffer: 0,
        }
    }

    pub fn state(
        &mut self,
        gl: &mut Gl,
        program: Program,
        paint: Paint,
        depth: Depth,
        stencil: Option<Stencil>,
    ) -> Result<State, Error> {
        let instance =
            sources(program).2.iter().map(|(name, format)| VertexAttribute::with_buffer(name, *format, 1));
        let attributes: Vec<_> =
            [VertexAttribute::new("corner", Float2)].into_iter().chain(instance).collect();
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() },
        ];
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let colored = paint != Paint::Nothing;
        let params = PipelineParams {
            front_face_order: FrontFaceOrder::Clockwise,
            color_blend: (paint == Paint::Blend).then_some(over),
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
        let pipelines = shaders.map(|shader| gl.new_pipeline(&layouts, &attributes, shader, params));
        Ok(State { pipelines, depth_read_only: depth == Depth::OnlyBehind })
    }

    fn shaders(&mut self, gl: &mut Gl, program: Program) -> Result<[ShaderId; 2], Error> {
        if let Some((_, shaders)) = self.shaders.iter().find(|(known, _)| *known == program) {
            return Ok(*shaders);
        }
        let shaders = [compile(gl, program, "")?, compile(gl, program, "#define PIXEL_ART\n")?];
        self.shaders.push((program, shaders));
        Ok(shaders)
    }

    /// Starts a frame. `open` must write every stencil bit, as a clear obeys the last masks set.
    pub fn clear(&mut self, gl: &mut Gl, open: State, [red, green, blue, _]: [f32; 4], stencil: u8) {
        self.next_buffer = 0;
        gl.apply_pipeline(&open.pipelines[0]);
        gl.clear(Some((red, green, blue, 1.0)), Some(super::batch::FARTHEST), Some(stencil.into()));
    }

    /// One draw call of `count` instances.
    pub fn draw(
        &mut self,
        gl: &mut Gl,
        state: State,
        texture: TextureId,
        uniforms: &Uniforms,
        instances: &[u8],
        count: usize,
    ) {
        let buffer = if instances.is_empty() { self.corners } else { self.upload(gl, instances) };
        gl.apply_pipeline(&state.pipelines[usize::from(self.pixel_art)]);
        gl.apply_bindings_from_slice(&[self.corners, buffer], self.indices, &[texture]);
        gl.apply_uniforms(UniformsSource::table(uniforms));
        raw::write_depth(!state.depth_read_only);
        gl.draw(0, 6, count as i32);
        raw::write_depth(true);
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

fn compile(gl: &mut Gl, program: Program, defines: &str) -> Result<ShaderId, Error> {
    let (common, (vertex, fragment, _)) = (include_str!("shaders/common.glsl"), sources(program));
    let vertex = [common, vertex].concat();
    let fragment = [common, defines, include_str!("shaders/sample.glsl"), fragment].concat();
    let uniforms = UNIFORMS.iter().map(|(name, kind)| UniformDesc::new(name, *kind)).collect();
    let meta = ShaderMeta { images: vec!["source".into()], uniforms: UniformBlockLayout { uniforms } };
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
        fail_op: StencilOp::Keep,
        depth_fail_op: StencilOp::Keep,
    };
    StencilState { front: face(stencil.front), back: face(stencil.back) }
}
