//! Draws a scene on the real window and compares it with the model.

use crate::Verdict;
use crate::model::{Model, Scene};
use crate::shapes::Piece;
use hulldown::engine::glam::{UVec2, Vec3, uvec2};
use hulldown::engine::{Frame, Gl, Renderer, Sprite};
use macroquad::miniquad::gl as raw;

pub const SIZE: UVec2 = uvec2(160, 128);
/// Rounding, over several 8-bit blends.
const ROUNDING: f32 = 4.0 / 255.0;

pub fn gl() -> &'static mut Gl<'static> {
    // SAFETY: this is the window's thread, and macroquad draws nothing in between.
    unsafe { macroquad::window::get_internal_gl().quad_context }
}

pub struct Picture(pub Vec<u8>);

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        let start = (y * SIZE.x + x) as usize * 4;
        self.0[start..start + 3].try_into().unwrap()
    }

    pub fn differences(&self, other: &Self) -> usize {
        pixels().filter(|pixel| self.at(pixel.x, pixel.y) != other.at(pixel.x, pixel.y)).count()
    }
}

pub fn pixels() -> impl Iterator<Item = UVec2> {
    (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| uvec2(x, y)))
}

pub fn ensure(holds: bool, why: impl std::fmt::Display) -> Verdict {
    if holds { Ok(()) } else { Err(why.to_string()) }
}

pub struct Bench {
    pub renderer: Renderer,
}

impl Bench {
    pub fn new() -> Self {
        Self { renderer: Renderer::new(gl()).unwrap() }
    }

    pub fn sprite(&mut self, piece: &Piece) -> Sprite {
        let (art, size) = (&piece.art, piece.art.size.as_uvec2());
        let image = self.renderer.add_image(size.x, size.y, &art.rgba, art.filter);
        Sprite { image, transform: piece.transform, tint: piece.tint, flat: 0 }
    }

    pub fn frame(&mut self, scene: &Scene) -> Frame {
        let mut frame = scene.frame.clone();
        for (piece, water) in &scene.ground {
            let sprite = self.sprite(piece);
            if *water { frame.water(sprite) } else { frame.ground(sprite) }
        }
        for (index, (thing, parts)) in scene.things.iter().enumerate() {
            let parts: Vec<_> = parts.iter().map(|part| self.sprite(part)).collect();
            match scene.extras.get(&index) {
                Some(extra) => frame.thing_with(*thing, extra.details(), &parts),
                None => frame.thing(*thing, &parts),
            }
        }
        scene.decals.iter().for_each(|piece| frame.decal(self.sprite(piece)));
        scene.markings.iter().for_each(|piece| frame.marking(self.sprite(piece)));
        scene.overlay.iter().for_each(|piece| frame.overlay(self.sprite(piece)));
        scene.lighting.lights.iter().for_each(|light| frame.light(*light));
        scene.lighting.eyes.iter().for_each(|eye| frame.eye(*eye));
        scene.lighting.walls.iter().for_each(|corners| frame.wall(corners));
        scene.lighting.hedges.iter().for_each(|corners| frame.hedge(corners));
        frame
    }

    pub fn draw(&mut self, scene: &Scene) -> Picture {
        let frame = self.frame(scene);
        self.renderer.render(gl(), &frame);
        self.window()
    }

    /// Draws a frame twice: straight into the window, and then through the kept ground, if it can be kept.
    pub fn both_ways(&mut self, frame: &Frame) -> [Picture; 2] {
        let mut elsewhere = frame.clone();
        elsewhere.camera.zoom *= 1.01;
        self.renderer.prepare(&elsewhere);
        [(); 2].map(|()| {
            self.renderer.render(gl(), frame);
            self.window()
        })
    }

    pub fn window(&self) -> Picture {
        let mut bytes = vec![0u8; SIZE.element_product() as usize * 4];
        let [width, height] = SIZE.as_ivec2().to_array();
        // SAFETY: `bytes` has room for every pixel asked for.
        unsafe {
            raw::glReadPixels(
                0,
                0,
                width,
                height,
                raw::GL_RGBA,
                raw::GL_UNSIGNED_BYTE,
                bytes.as_mut_ptr().cast(),
            )
        };
        Picture(bytes.rchunks(SIZE.x as usize * 4).collect::<Vec<_>>().concat())
    }

    /// Every pixel must match the model, with the kept ground and without it.
    pub fn matches(&mut self, scene: &Scene) -> Result<Picture, String> {
        self.nearly_matches(scene, 0)
    }

    /// For turned and zoomed scenes, in which a few pixels fall right on a threshold.
    pub fn nearly_matches(&mut self, scene: &Scene, strays: usize) -> Result<Picture, String> {
        let (frame, model) = (self.frame(scene), Model::new(scene));
        let [direct, picture] = self.both_ways(&frame);
        let wrong: Vec<String> = pixels()
            .filter_map(|pixel| {
                let expected = model.expect(pixel.as_vec2() + 0.5);
                let got = [&direct, &picture].map(|picture| picture.at(pixel.x, pixel.y));
                let error = |got: [u8; 3]| {
                    (Vec3::from(got.map(f32::from)) / 255.0 - expected.color).abs().max_element()
                };
                (error(got[0]).max(error(got[1])) > ROUNDING + expected.slack)
                    .then(|| format!("{pixel} is {got:?}, not {}", (expected.color * 255.0).round()))
            })
            .collect();
        ensure(
            wrong.len() <= strays,
            format!("{} wrong pixels: {}", wrong.len(), wrong[..wrong.len().min(4)].join("; ")),
        )?;
        Ok(picture)
    }
}
