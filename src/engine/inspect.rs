//! Looking inside a frame: its counters, its passes, and its buffers after any of them.

use super::batch::Batch;
use super::drawing::{FLIP, Job};
use super::passes::{self, Depth, Face, PASSES, Paint, Pass, PassId, Program, Stencil};
use super::pipelines::{Painter, State};
use super::{Color, Error, Gl, Renderer};
use glam::Affine2;
use miniquad::{CompareFunc, PassAction, StencilOp};

/// A buffer that [`Renderer::capture`] can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffer {
    /// The picture.
    Color,
    /// Greys: nearer is lighter, and the ground is black.
    Depth,
    /// A colour for the highest bit that is set.
    Stencil,
}

/// How much work the prepared frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Including the copy to the destination, if there is one.
    pub draw_calls: usize,
    /// Quads over all passes.
    pub instances: usize,
    /// Textures in the atlas.
    pub atlas_pages: usize,
}

/// One pass of the prepared frame, in words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassReport {
    /// Its short name.
    pub name: &'static str,
    /// What it does.
    pub purpose: &'static str,
    /// Its colour, depth and stencil state, a line for each.
    pub state: [String; 3],
    /// How many quads it draws.
    pub instances: usize,
}

#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
pub const PASS_NAMES: [&str; PASSES.len()] = {
    let (mut names, mut index) = ([""; PASSES.len()], 0);
    while index < PASSES.len() {
        names[index] = PASSES[index].name;
        index += 1;
    }
    names
};

/// The name and the colour of each stencil bit. Water, which has none set, is black.
pub const STENCIL_LEGEND: [(u8, &str, Color); 7] = [
    (passes::VOID, "VOID", Color::rgb(70, 70, 82)),
    (passes::LAND, "LAND", Color::rgb(74, 140, 84)),
    (passes::MIRRORED, "MIRRORED", Color::rgb(70, 170, 240)),
    (passes::SHADED, "SHADED", Color::rgb(30, 78, 54)),
    (passes::COVER, "COVER", Color::rgb(244, 190, 70)),
    (passes::TINTED, "TINTED", Color::rgb(230, 60, 130)),
    (passes::CLAIMED, "CLAIMED", Color::rgb(255, 255, 255)),
];

/// The pipelines that paint the depth and stencil buffers into the colour buffer.
pub struct Views {
    depth: State,
    bits: Vec<State>,
}

impl Views {
    pub fn new(gl: &mut Gl, painter: &mut Painter) -> Result<Self, Error> {
        let mut state = |program, stencil| painter.state(gl, program, Paint::Overwrite, Depth::Off, stencil);
        Ok(Self {
            depth: state(Program::ShowDepth, None)?,
            bits: STENCIL_LEGEND
                .iter()
                .map(|(bit, ..)| state(Program::Fill, Some(Stencil::only(*bit, *bit))))
                .collect::<Result<_, _>>()?,
        })
    }
}

impl Renderer {
    /// The counters of the prepared frame.
    pub fn counters(&self) -> Counters {
        let kept = self.gpu.uses_kept_ground(&self.prepared);
        let runs =
            || PASSES.iter().filter_map(|pass| self.prepared.batch(pass.id, kept)).flat_map(Batch::runs);
        Counters {
            draw_calls: runs().count() + self.gpu.copies(&self.prepared),
            instances: runs().map(|(run, _)| run.count).sum(),
            atlas_pages: self.atlas.page_count(),
        }
    }

    /// The passes of the prepared frame, in order. Those that can be kept count all of their quads.
    pub fn passes(&self) -> Vec<PassReport> {
        let batch = |id| {
            self.prepared
                .batch(id, id == PassId::Wipe && self.prepared.kept.in_use)
                .unwrap_or(&self.prepared.batches[id])
        };
        let report = |pass: &Pass| PassReport {
            name: pass.name,
            purpose: pass.purpose,
            state: describe(pass),
            instances: batch(pass.id).runs().map(|(run, _)| run.count).sum(),
        };
        PASSES.iter().map(report).collect()
    }

    /// Draws the prepared frame off screen, stopping after the pass named `last` if there is one,
    /// and reads `buffer` back as RGBA, top row first. After `flatten` the colour is the sheet, and
    /// after `lights`, `shade` or `seal` it is the light on white ground.
    pub fn capture(&mut self, gl: &mut Gl, buffer: Buffer, last: Option<&str>) -> Vec<u8> {
        let Self { gpu, prepared, atlas } = self;
        let mut last =
            PASSES.iter().find(|pass| Some(pass.name) == last).map_or(PassId::Overlay, |pass| pass.id);
        if buffer == Buffer::Depth {
            // The depths of the things, which silhouettes test and then spoil.
            last = last.min(PassId::Edges);
        }
        atlas.upload(gl);
        // The kept ground is left out, so that each pass shows whole, with its stencil.
        gpu.offscreen(gl, &Job { frame: prepared, atlas, over: false, kept: false, last });
        match buffer {
            Buffer::Color if last == PassId::Flatten && !prepared.batches[last].is_empty() => {
                let (screen, used) = (prepared.camera.size.as_vec2(), prepared.sheet_size().as_ivec2());
                gl.apply_scissor_rect(0, screen.y as i32 - used.y, used.x, used.y);
                let to_uv = Affine2::from_scale(screen / gpu.sheet.size.as_vec2()) * FLIP;
                gpu.fill_screen(gl, gpu.copy_over, gpu.sheet.color, to_uv);
            }
            Buffer::Color if (PassId::Lights..=PassId::Seal).contains(&last) => {
                gpu.painter.clear(gl, Some([1.0; 4]), None);
                gpu.darken(gl, prepared, Affine2::IDENTITY);
            }
            Buffer::Color => {}
            Buffer::Depth => {
                gl.begin_pass(Some(gpu.picture_alone), PassAction::Nothing);
                gpu.fill_screen(gl, gpu.views.depth, gpu.depth_buffer(), Affine2::IDENTITY);
            }
            // WebGL cannot read a stencil buffer, but it can test one: a fill for each bit.
            Buffer::Stencil => {
                gpu.painter.clear(gl, Some([0.0, 0.0, 0.0, 1.0]), None);
                for (index, (.., color)) in STENCIL_LEGEND.into_iter().enumerate() {
                    gpu.uniforms.paint = color.to_floats();
                    gpu.fill_screen(gl, gpu.views.bits[index], gpu.sheet.color, Affine2::IDENTITY);
                }
            }
        }
        gpu.painter.open_masks(gl);
        gl.end_render_pass();
        gpu.picture.read(gl, prepared.full_size)
    }
}

fn describe(pass: &Pass) -> [String; 3] {
    let color = match pass.paint {
        Paint::Overwrite => "overwrite",
        Paint::Blend => "blend",
        Paint::Add => "add",
        Paint::Multiply => "multiply",
        Paint::Nothing => "masked off",
    };
    let depth = match pass.depth {
        Depth::Off => "off",
        Depth::Write => "always pass, write",
        Depth::WriteIfNearer => "pass if nearer, write",
        Depth::OnlyBehind => "pass if farther",
    };
    let stencil = match pass.stencil {
        None => "off".into(),
        Some(stencil) if stencil.front == stencil.back => describe_face(&stencil, stencil.front),
        Some(stencil) => format!(
            "front: {}; back: {}",
            describe_face(&stencil, stencil.front),
            describe_face(&stencil, stencil.back)
        ),
    };
    [format!("Colour: {color}"), format!("Depth: {depth}"), format!("Stencil: {stencil}")]
}

fn describe_face(stencil: &Stencil, face: Face) -> String {
    let named = |mask: u8, value: u8, [on, off]: [&'static str; 2]| {
        let bits = STENCIL_LEGEND.iter().filter(move |(bit, ..)| mask & bit != 0);
        bits.map(move |(bit, name, _)| format!("{} {name}", if value & bit != 0 { on } else { off }))
    };
    let read = match face.test {
        CompareFunc::Always => 0,
        CompareFunc::GreaterOrEqual => stencil.read & !stencil.reference,
        _ => stencil.read,
    };
    let written = match face.then {
        StencilOp::Replace => stencil.reference,
        StencilOp::Invert => !stencil.reference,
        _ => 0,
    };
    let tests = named(read, stencil.reference, ["if", "if not"]);
    tests.chain(named(stencil.write, written, ["set", "clear"])).collect::<Vec<_>>().join(", ")
}
