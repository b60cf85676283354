//! The engine in a macroquad game: two walkers with lanterns in a wood at night, on a split screen.
//! macroquad draws the tile map and the text, and the engine draws over the map. W, A, S and D
//! move one walker, and the arrow keys the other.

use hulldown::engine::{self, Destination, Filter, Frame, Light, Renderer, Shadow, Sprite, Thing};
use macroquad::miniquad::conf::{Platform, WebGLVersion};
use macroquad::prelude::*;

const TILE: f32 = 32.0;
/// Each `T` is a tree, and each `=` is path.
const MAP: [&str; 11] = [
    "T...T.....T....T",
    "..T....=....T...",
    ".....T.=.T....T.",
    "T......=........",
    "================",
    "...T...=..T..T..",
    "T......=........",
    "..T..T.=.T....T.",
    ".......=....T...",
    "T...T..=..T....T",
    "..T....=......T.",
];
/// The size of one frame of the walker's sheet, which has four in a row.
const WALKER: UVec2 = uvec2(20, 32);

struct Walker {
    at: Vec2,
    walked: f32,
    /// Up, left, down and right.
    keys: [KeyCode; 4],
    silhouette: Color,
}

impl Walker {
    fn walk(&mut self, trees: &[Vec2]) {
        let [up, left, down, right] = self.keys.map(|key| f32::from(is_key_down(key)));
        let step = vec2(right - left, down - up).normalize_or_zero() * 90.0 * get_frame_time().min(0.1);
        if trees.iter().all(|tree| tree.distance(self.at + step) > 10.0) {
            self.at += step;
            self.walked += step.length();
        }
    }
}

/// The art is made here so that the example is one file. A game would call `load_image`.
fn paint(size: UVec2, color_at: impl Fn(Vec2) -> Option<Color>) -> Image {
    let mut image = Image::gen_image_color(size.x as u16, size.y as u16, BLANK);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        image.set_pixel(x, y, color_at(vec2(x as f32, y as f32) + 0.5).unwrap_or(BLANK));
    }
    image
}

fn walker_sheet(point: Vec2) -> Option<Color> {
    let stride = [0.0, 3.0, 0.0, -3.0][(point.x / 20.0) as usize];
    let Vec2 { x, y } = vec2(point.x % 20.0 - 10.0, point.y);
    match y {
        _ if vec2(x, y - 6.0).length() < 5.0 => Some(BEIGE),
        _ if vec2(x - 7.0, y - 19.0).abs().max_element() < 2.0 => Some(YELLOW),
        11.0..23.0 if x.abs() < 5.0 => Some(RED),
        23.0.. if (1.0..4.0).contains(&x.abs()) && y < 32.0 - stride * x.signum() => Some(DARKGRAY),
        _ => None,
    }
}

fn tree(Vec2 { x, y }: Vec2) -> Option<Color> {
    let (aside, bough) = (x - 28.0, y % 22.0 * 0.8 + (y / 22.0).floor() * 5.0);
    match y {
        ..66.0 if aside.abs() < bough => Some(if aside < 0.3 * bough { LIME } else { DARKGREEN }),
        66.0.. if aside.abs() < 5.0 => Some(BROWN),
        _ => None,
    }
}

fn cells() -> impl Iterator<Item = (Vec2, u8)> {
    MAP.iter().zip(0u8..).flat_map(|(row, y)| {
        row.bytes().zip(0u8..).map(move |(cell, x)| (vec2(x.into(), y.into()) * TILE, cell))
    })
}

fn window() -> Conf {
    // The one step that a page needs.
    let platform = Platform { webgl_version: WebGLVersion::WebGL2, ..Default::default() };
    Conf {
        window_title: "Lantern".into(),
        window_width: 960,
        window_height: 540,
        platform,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut renderer = Renderer::for_macroquad().expect("OpenGL 3 or WebGL 2");
    let sheet = renderer.add_macroquad_image(&paint(WALKER * uvec2(4, 1), walker_sheet), Filter::Crisp);
    let tree = renderer.add_macroquad_image(&paint(uvec2(56, 80), tree), Filter::Crisp);
    let trees: Vec<Vec2> = cells().filter(|(_, cell)| *cell == b'T').map(|(at, _)| at + TILE / 2.0).collect();
    let walker = |at, keys, silhouette| Walker { at, walked: 0.0, keys, silhouette };
    let mut walkers = [
        walker(vec2(112.0, 150.0), [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D], ORANGE),
        walker(vec2(384.0, 140.0), [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right], SKYBLUE),
    ];
    let shadow = Some(Shadow { offset: Vec2::ZERO, lean: vec2(0.5, 1.3) });

    let mut frame = Frame::default();
    frame.darkness = 0.75;
    loop {
        walkers.iter_mut().for_each(|walker| walker.walk(&trees));
        let half = (vec2(screen_width() / 2.0, screen_height()) * screen_dpi_scale()).as_ivec2();
        for (followed, side) in walkers.iter().zip(0..) {
            let camera = Camera2D {
                target: followed.at,
                zoom: 4.0 * screen_dpi_scale() / half.as_vec2(),
                viewport: Some((side * half.x, 0, half.x, half.y)),
                ..Default::default()
            };
            set_camera(&camera);
            for (corner, cell) in cells() {
                let grass =
                    Color::from_hex(if corner.element_sum() % 64.0 == 0.0 { 0x6aa84f } else { 0x64a04b });
                draw_rectangle(corner.x, corner.y, TILE, TILE, if cell == b'=' { BEIGE } else { grass });
            }

            frame.begin(engine::Camera::from(&camera));
            for foot in &trees {
                let thing = Thing { cover: true, shadow, ..Thing::at(foot.y + 7.0) };
                frame.thing(thing, &[Sprite::new(tree, *foot - vec2(0.0, 35.0))]);
                frame.wall(
                    &[(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)].map(|at| *foot + Vec2::from(at)),
                );
            }
            for Walker { at, walked, silhouette, .. } in &walkers {
                let pose = renderer.part_of(sheet, uvec2((walked / 10.0) as u32 % 4 * WALKER.x, 0), WALKER);
                let thing = Thing { silhouette: Some((*silhouette).into()), shadow, ..Thing::at(at.y) };
                frame.thing(thing, &[Sprite::new(pose, *at - vec2(0.0, 16.0))]);
                frame.light(Light::new(*at, 130.0).colored(engine::Color::rgb(255, 220, 160)));
            }
            renderer.render_in_macroquad(&frame, Destination::from(&camera).over());
        }

        set_default_camera();
        draw_rectangle(screen_width() / 2.0 - 2.0, 0.0, 4.0, screen_height(), WHITE);
        draw_text("W A S D", 16.0, 32.0, 28.0, WHITE);
        draw_text("Arrow keys", screen_width() / 2.0 + 16.0, 32.0, 28.0, WHITE);
        next_frame().await;
    }
}
