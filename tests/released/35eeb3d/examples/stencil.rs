//! The silhouette technique by itself, on miniquad, with nothing of the engine. Move the mouse.
//!
//! 1. Draw everything back to front. Each shape writes a depth from the Y of its foot. Cover sets
//!    a stencil bit, and anything else clears it.
//! 2. Draw the hero again in flat colour, only where something nearer was drawn and that bit is set.

use miniquad::*;

/// The frontmost shape here is cover.
const COVER: u32 = 1;
/// A silhouette has taken this pixel, so two that overlap are no darker.
const TINTED: u32 = 2;

const VERTEX: &str = "#version 100
attribute vec2 corner;
uniform vec4 area;
uniform vec2 screen;
varying vec2 unit;
void main() {
    vec2 place = (area.xy + corner * area.zw) / screen;
    float foot = (area.y + area.w) / screen.y;
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.5 - foot * 0.5, 1.0);
    unit = corner;
}";

const FRAGMENT: &str = "#version 100
precision mediump float;
uniform vec4 color;
uniform float radius;
varying vec2 unit;
void main() {
    // A sprite would test its alpha. What is discarded writes neither depth nor stencil, so both
    // buffers take the shape of the art and not of its quad.
    if (distance(unit, vec2(0.5)) > radius) discard;
    gl_FragColor = color;
}";

#[repr(C)]
#[derive(Clone, Copy)]
struct Shape {
    /// Left, top, width and height, in pixels.
    area: [f32; 4],
    color: [f32; 4],
    /// A half is round, and 1 is square.
    radius: f32,
    screen: [f32; 2],
}

struct Example {
    gl: Box<dyn RenderingBackend>,
    quad: Bindings,
    cover: Pipeline,
    plain: Pipeline,
    silhouette: Pipeline,
    mouse: [f32; 2],
}

impl Example {
    fn new() -> Self {
        let mut gl = window::new_rendering_backend();
        let (corners, indices) = ([0f32, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0], [0u16, 1, 2, 0, 2, 3]);
        let mut buffer = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        let vertex_buffers = vec![buffer(BufferType::VertexBuffer, BufferSource::slice(&corners))];
        let index_buffer = buffer(BufferType::IndexBuffer, BufferSource::slice(&indices));

        use UniformType::{Float1, Float2, Float4};
        let uniforms = [("area", Float4), ("color", Float4), ("radius", Float1), ("screen", Float2)];
        let uniforms = uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into();
        let meta = ShaderMeta { images: vec![], uniforms: UniformBlockLayout { uniforms } };
        let shader = gl.new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta).unwrap();

        // A fragment must pass the depth test, and its stencil bits `read` must equal `value`.
        let mut pipeline = |depth_test, value: u32, read, pass_op, write_mask| {
            let (test_func, keep) = (CompareFunc::Equal, StencilOp::Keep);
            let (test_ref, test_mask, fail_op, depth_fail_op) = (value as i32, read, keep, keep);
            let face = StencilFaceState {
                test_func,
                test_ref,
                test_mask,
                pass_op,
                fail_op,
                depth_fail_op,
                write_mask,
            };
            let alpha = BlendValue::SourceAlpha;
            let blend =
                BlendState::new(Equation::Add, BlendFactor::Value(alpha), BlendFactor::OneMinusValue(alpha));
            let params = PipelineParams {
                depth_test,
                depth_write: true,
                color_blend: Some(blend),
                stencil_test: Some(StencilState { front: face, back: face }),
                ..Default::default()
            };
            let corner = VertexAttribute::new("corner", VertexFormat::Float2);
            gl.new_pipeline(&[BufferLayout::default()], &[corner], shader, params)
        };
        // Shapes are sorted, so the depth is written for later but hides nothing.
        let cover = pipeline(Comparison::Always, COVER, 0, StencilOp::Replace, COVER);
        let plain = pipeline(Comparison::Always, 0, 0, StencilOp::Replace, COVER | TINTED);
        let silhouette = pipeline(Comparison::Greater, COVER, COVER | TINTED, StencilOp::Invert, TINTED);
        let quad = Bindings { vertex_buffers, index_buffer, images: vec![] };
        Self { gl, quad, cover, plain, silhouette, mouse: [240.0, 180.0] }
    }

    fn shape(&mut self, pipeline: Pipeline, shape: Shape) {
        self.gl.apply_pipeline(&pipeline);
        self.gl.apply_bindings(&self.quad);
        self.gl.apply_uniforms(UniformsSource::table(&shape));
        self.gl.draw(0, 6, 1);
    }
}

impl EventHandler for Example {
    fn update(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse = [x, y];
    }

    fn draw(&mut self) {
        let ([x, y], screen) = (self.mouse, window::screen_size().into());
        let shape = |area, color, radius| Shape { area, color, radius, screen };
        let hero = shape([x - 50.0, y - 50.0, 100.0, 100.0], [0.2, 0.6, 1.0, 1.0], 0.5);
        let mut scene = [
            (self.plain, hero),
            (self.cover, shape([240.0, 80.0, 160.0, 200.0], [0.8, 0.6, 0.2, 1.0], 1.0)),
            // A post is not cover, so the hero does not show through it.
            (self.plain, shape([264.0, 140.0, 12.0, 170.0], [0.8, 0.8, 0.8, 1.0], 1.0)),
        ];
        let foot = |shape: &Shape| shape.area[1] + shape.area[3];
        scene.sort_by(|a, b| foot(&a.1).total_cmp(&foot(&b.1)));

        self.gl.begin_default_pass(PassAction::Nothing);
        // A clear obeys the stencil mask of the last pipeline, and this one writes both bits.
        self.gl.apply_pipeline(&self.plain);
        self.gl.clear(Some((0.2, 0.4, 0.2, 1.0)), Some(1.0), Some(0));
        for (pipeline, shape) in scene {
            self.shape(pipeline, shape);
        }
        self.shape(self.silhouette, Shape { color: [0.0, 0.0, 0.6, 0.5], ..hero });
        self.gl.end_render_pass();
        self.gl.commit_frame();
    }
}

/// The window has a stencil buffer on Windows, macOS and X11. Elsewhere the engine makes its own.
fn main() {
    let (window_title, window_width, window_height) = ("Stencil".into(), 640, 360);
    start(conf::Conf { window_title, window_width, window_height, ..Default::default() }, || {
        Box::new(Example::new())
    });
}
