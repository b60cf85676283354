//! Makes the pictures of levels that the screens ask for, one step in each frame, and keeps the latest.

use crate::app::ui::{INK, PICTURE_RADIUS, Picture, Subject};
use crate::app::window;
use crate::engine::{Buffer, Camera, Frame, Renderer};
use crate::level::{Class, Difficulty, Level, Objective};
use crate::sim::{Match, Setup};
use crate::view::{Sheets, Stage, Viewpoint};
use glam::{UVec2, Vec2, vec2};
use image::RgbaImage;
use macroquad::color::{Color, WHITE};
use macroquad::texture::Texture2D;
use std::rc::Rc;

/// Texels in all. Past it, the pictures that were shown longest ago are dropped.
const MOST_TEXELS: u32 = 6_000_000;
/// Units of the interface to a tile. A small picture has smaller ones, so that it shows enough of them across.
const TILE: f32 = 13.0;
const LEAST_ACROSS: f32 = 15.0;
/// Tiles between the squad and the edge of the picture.
const MARGIN: f32 = 2.0;
/// A small picture of the night would be black.
const MOST_DARKNESS: f32 = 0.42;
/// The radius, in units, of the ring round the start.
const RING: f32 = 10.0;
const FADE_SECONDS: f32 = 0.2;

#[derive(PartialEq)]
struct Key {
    subject: Subject,
    is_whole: bool,
    size: UVec2,
}

struct Made {
    key: Key,
    /// `None` if the level could not be loaded.
    texture: Option<Texture2D>,
    opacity: f32,
}

#[derive(Default)]
pub struct Pictures {
    /// The last is the one that was shown last.
    made: Vec<Made>,
    /// The level whose picture is drawn in the next frame.
    loaded: Option<(Subject, Option<Rc<Level>>)>,
    /// The first that this frame lacked.
    wanted: Option<(Picture, UVec2)>,
    /// How many this frame has shown.
    shown: usize,
}

impl Pictures {
    /// With how far it has faded in. One that has not been made waits for its turn.
    pub fn get(&mut self, picture: &Picture, size: UVec2) -> Option<(Texture2D, f32)> {
        let key = Key { subject: picture.subject.clone(), is_whole: picture.is_whole, size };
        let Some(index) = self.made.iter().position(|made| made.key == key) else {
            self.wanted.get_or_insert_with(|| (picture.clone(), size));
            return None;
        };
        self.made[index..].rotate_left(1);
        self.shown += 1;
        let made = self.made.last_mut()?;
        made.opacity = (made.opacity + macroquad::time::get_frame_time() / FADE_SECONDS).min(1.0);
        Some((made.texture.clone()?, made.opacity))
    }

    /// Whether the last frame lacked any.
    #[cfg(target_arch = "wasm32")]
    pub fn are_due(&self) -> bool {
        self.wanted.is_some()
    }

    /// Loads a level or draws one, for the first picture that the last frame lacked. `pixels` are to a unit.
    pub fn work(&mut self, pixels: f32, sheets: &Sheets, renderer: &mut Renderer) {
        let (loaded, shown) = (self.loaded.take(), std::mem::take(&mut self.shown));
        let Some((Picture { subject, load, is_whole }, size)) = self.wanted.take() else { return };
        let Some((_, level)) = loaded.filter(|(loaded, _)| *loaded == subject) else {
            self.loaded = Some((subject, load()));
            return;
        };
        let texture = level.map(|level| {
            let camera = if is_whole { whole(&level, size) } else { round_the_start(&level, size, pixels) };
            let mut image = draw(level.clone(), camera, sheets, renderer);
            if is_whole && level.objective != Objective::Versus {
                ring(&mut image, camera.to_screen().transform_point2(start(&level)), pixels);
            }
            round_corners(&mut image, PICTURE_RADIUS * pixels);
            Texture2D::from_rgba8(image.width() as u16, image.height() as u16, &image)
        });
        self.made.push(Made { key: Key { subject, is_whole, size }, texture, opacity: 0.0 });
        let texels = |made: &[Made]| made.iter().map(|made| made.key.size.element_product()).sum::<u32>();
        while self.made.len() > shown + 1 && texels(&self.made) > MOST_TEXELS {
            self.made.remove(0);
        }
    }
}

/// In an arena no tank matters more than another, so it is the middle.
fn start(level: &Level) -> Vec2 {
    if level.objective == Objective::Versus {
        return level.bounds.centre();
    }
    let first = level.things.iter().find(|thing| matches!(thing.class, Class::Player { .. }));
    first.map_or(level.bounds.centre(), |tank| tank.centre)
}

/// The picture takes the shape of the map, within `room`.
fn whole(level: &Level, room: UVec2) -> Camera {
    let map = (level.bounds.max - level.bounds.min).max(Vec2::ONE);
    let zoom = (room.as_vec2() / map).min_element();
    Camera {
        centre: level.bounds.centre(),
        zoom,
        rotation: 0.0,
        size: (map * zoom).as_uvec2().max(UVec2::ONE),
    }
}

/// As near to the middle of the map as it can be with the first tank in view.
fn round_the_start(level: &Level, size: UVec2, pixels: f32) -> Camera {
    let (bounds, tile) = (level.bounds, level.tile.x);
    let fills = (size.as_vec2() / (bounds.max - bounds.min).max(Vec2::ONE)).max_element();
    let zoom = fills.max((TILE * pixels).min(size.x as f32 / LEAST_ACROSS) / tile);
    let half = size.as_vec2() / zoom / 2.0;
    let start = start(level);
    let reach = (half - MARGIN * tile).max(Vec2::ZERO);
    let centre = bounds.centre().min(start + reach).max(start - reach);
    Camera { centre: centre.min(bounds.max - half).max(bounds.min + half), zoom, rotation: 0.0, size }
}

fn draw(level: Rc<Level>, camera: Camera, sheets: &Sheets, renderer: &mut Renderer) -> RgbaImage {
    let sim = Match::start(&level, Setup::alone(0, Difficulty::Normal));
    let line_scale = (camera.zoom * level.tile.x / 48.0).min(1.0);
    let viewpoint = Viewpoint { sight: true, pixel_ratio: line_scale, ..Viewpoint::still(camera) };
    let bytes = renderer.aside(window::gl(), |renderer, gl| {
        let mut frame = Frame::default();
        Stage::new(level, sheets, renderer).describe(&sim, &viewpoint, &mut frame);
        (frame.dimming, frame.darkness) = (0.0, frame.darkness.min(MOST_DARKNESS));
        renderer.prepare(&frame);
        renderer.capture(gl, Buffer::Color, None)
    });
    RgbaImage::from_raw(camera.size.x, camera.size.y, bytes).expect("a capture is as large as its camera")
}

/// On a whole map the squad is too small to find without it.
fn ring(image: &mut RgbaImage, centre: Vec2, pixels: f32) {
    for (x, y, texel) in image.enumerate_pixels_mut() {
        let off = ((vec2(x as f32, y as f32) + 0.5).distance(centre) - RING * pixels).abs();
        for (width, color) in [(2.4, INK), (1.2, WHITE)] {
            let cover = (width * pixels + 0.5 - off).min(1.0);
            if cover > 0.0 {
                texel.0 = Color::from_vec(Color::from(texel.0).to_vec().lerp(color.to_vec(), cover)).into();
            }
        }
    }
}

fn round_corners(image: &mut RgbaImage, radius: f32) {
    let half = vec2(image.width() as f32, image.height() as f32) / 2.0;
    let radius = radius.min(half.min_element());
    for (x, y, texel) in image.enumerate_pixels_mut() {
        let past = ((vec2(x as f32, y as f32) + 0.5 - half).abs() - (half - radius)).max(Vec2::ZERO);
        texel[3] = ((radius + 0.5 - past.length()) * 255.0) as u8;
    }
}
