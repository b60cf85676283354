//! `hulldown shot`: the whole map, through the game's own renderer.

use super::faults::{fail, fault, list_problems};
use crate::app;
use crate::engine::{Buffer, Camera, Effects, Frame, PASS_NAMES, Renderer};
use crate::level::{self, Class, Disk, Level};
use crate::output::{Kind, Output};
use crate::sim::{Bot, Difficulty, FromThing, Input, Match, Setup, Sim, Tank, TankId};
use crate::view::{Sheets, Stage, Viewpoint};
use clap::ValueEnum;
use glam::{UVec2, Vec2, uvec2};
use image::{ImageFormat, RgbaImage, imageops};
use std::io::Cursor;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

/// A picture is drawn in squares of this many pixels, which every driver can hold.
const SQUARE: u32 = 2040;
/// Pixels drawn round each square, for the filters that look at their neighbours.
const OVERLAP: u32 = 4;
const MOST_PIXELS: f32 = (1 << 28) as f32;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map
    level: PathBuf,
    /// The PNG file to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// Image pixels to a map pixel
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = positive)]
    scale: f32,
    /// Run the rules for this many ticks first
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u32,
    /// Let the bot drive during those ticks
    #[arg(long)]
    bot: bool,
    /// Show what is there on this difficulty
    #[arg(long, default_value = "normal")]
    difficulty: Difficulty,
    /// Give the object of this name the selection outline
    #[arg(long, value_name = "NAME")]
    select: Option<String>,
    /// The buffer to show
    #[arg(long, default_value = "color")]
    view: View,
    /// Stop after this pass
    #[arg(long, value_name = "NAME", value_parser = PASS_NAMES)]
    pass: Option<String>,
    /// The effects to draw, separated by commas
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "silhouettes,outlines,shadows,reflections,lights"
    )]
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Color,
    Depth,
    Stencil,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Effect {
    None,
    Silhouettes,
    Outlines,
    Shadows,
    Reflections,
    Lights,
    Sight,
    Footprints,
    Marks,
    Ink,
    Edges,
}

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale: &f32| scale.is_finite() && *scale > 0.0)
        .ok_or("it must be a number above 0")
}

pub fn run(arguments: Arguments) -> ExitCode {
    let loaded = level::load(&arguments.level, &Disk);
    let Some(mut level) = loaded.level else {
        list_problems(&loaded);
        return ExitCode::FAILURE;
    };
    let wrong_call = |cause: String| fail(2, &fault(&arguments.level, cause));
    let size = ((level.bounds.max - level.bounds.min) * arguments.scale).round().max(Vec2::ONE);
    if size.element_product() > MOST_PIXELS {
        let Vec2 { x, y } = size;
        return wrong_call(format!("a picture of {x} × {y} is too large. Use a smaller --scale."));
    }
    let mut chosen = None;
    if let Some(name) = &arguments.select {
        chosen = level.things.iter().position(|thing| thing.name == *name);
        let Some(index) = chosen else {
            return wrong_call(format!("nothing is named \"{name}\", so it cannot be selected."));
        };
        let thing = &mut level.things[index];
        if !matches!(thing.class, Class::Player { .. } | Class::Enemy { .. }) {
            let (outline, outline_width) = (Some([u8::MAX; 4]), Some(3.0));
            thing.look = level::Look {
                outline,
                outline_width,
                outline_style: level::OutlineStyle::Offset,
                ..thing.look
            };
        }
    }
    let output = match Output::claim(&arguments.out, Kind::Picture, &loaded.used) {
        Ok(output) => output,
        Err(message) => return fail(1, &message),
    };
    app::with_renderer(move |renderer| {
        let picture = draw(Rc::new(level), size.as_uvec2(), chosen, &arguments, renderer);
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(|cause| fault(&arguments.out, cause))?;
        output.write(png.get_ref())
    });
    ExitCode::SUCCESS
}

fn draw(
    level: Rc<Level>,
    size: UVec2,
    chosen: Option<usize>,
    arguments: &Arguments,
    renderer: &mut Renderer,
) -> RgbaImage {
    let mut stage = Stage::new(level.clone(), &Sheets::load(), renderer);
    let (mut sim, mut bot) = (Match::start(&level, Setup::alone(0, arguments.difficulty)), Bot::new(0));
    for _ in 0..arguments.ticks {
        sim.tick(&[if arguments.bot { bot.input(&sim) } else { Input::default() }]);
        stage.tick(&sim);
    }
    let zoom = arguments.scale;
    let camera = |corner: Vec2, size: UVec2| Camera {
        centre: level.bounds.min + (corner + size.as_vec2() / 2.0) / zoom,
        zoom,
        rotation: 0.0,
        size,
    };
    let mut frame = Frame::default();
    frame.effects = effects(&arguments.effects);
    let selected = chosen.and_then(|thing| tank_from(&sim, thing));
    let [lights, sight, footprints, live] =
        [Effect::Lights, Effect::Sight, Effect::Footprints, Effect::Marks]
            .map(|effect| arguments.effects.contains(&effect));
    let whole_map = Viewpoint {
        selected,
        lights,
        sight,
        footprints,
        live,
        aim_line: live,
        ..Viewpoint::still(camera(Vec2::ZERO, size))
    };
    stage.describe(&sim, &whole_map, &mut frame);

    let buffer = match arguments.view {
        View::Color => Buffer::Color,
        View::Depth => Buffer::Depth,
        View::Stencil => Buffer::Stencil,
    };
    let mut picture = RgbaImage::new(size.x, size.y);
    let starts = |length: u32| (0..length).step_by(SQUARE as usize);
    for corner in starts(size.y).flat_map(|y| starts(size.x).map(move |x| uvec2(x, y))) {
        let part = (size - corner).min(UVec2::splat(SQUARE));
        let drawn = part + 2 * OVERLAP;
        frame.camera = camera(corner.as_vec2() - OVERLAP as f32, drawn);
        renderer.prepare(&frame);
        let pixels = renderer.capture(app::gl(), buffer, arguments.pass.as_deref());
        let square =
            RgbaImage::from_raw(drawn.x, drawn.y, pixels).expect("a capture is as large as its camera");
        let inside = imageops::crop_imm(&square, OVERLAP, OVERLAP, part.x, part.y);
        imageops::replace(&mut picture, &*inside, corner.x.into(), corner.y.into());
    }
    picture
}

fn tank_from(sim: &Sim, thing: usize) -> Option<TankId> {
    sim.world()
        .query::<(&Tank, &FromThing)>()
        .iter()
        .find(|(_, from)| from.0 == thing)
        .map(|(tank, _)| tank.id)
}

fn effects(list: &[Effect]) -> Effects {
    let has = |effect| list.contains(&effect);
    Effects {
        silhouettes: has(Effect::Silhouettes),
        outlines: has(Effect::Outlines),
        shadows: has(Effect::Shadows),
        reflections: has(Effect::Reflections),
        ink: has(Effect::Ink),
        edges: has(Effect::Edges),
    }
}
