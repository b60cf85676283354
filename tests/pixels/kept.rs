//! The kept ground: over many frames, the picture must be the one that is drawn from nothing.

use crate::bench::{Bench, SIZE, ensure, gl, pixels};
use crate::rules::{RED, cover, is, scene, tank};
use crate::shapes::{Piece, block, disc};
use crate::{Case, Verdict};
use hulldown::engine::glam::{UVec2, Vec2, ivec2, uvec2, vec2};
use hulldown::engine::*;
use hulldown::unstable::{ground_redrawn, kept_bytes};

const TILE: f32 = 32.0;
const SCREEN: usize = (SIZE.x * SIZE.y) as usize;

/// An endless field of tiles with ponds and crates, and a tank that leaves tracks.
struct Field {
    tiles: [Sprite; 3],
    track: Sprite,
    cover: Sprite,
    tank: [Sprite; 2],
    tank_at: Vec2,
    tracks: Vec<Vec2>,
    has_crates: bool,
    frame: Frame,
}

fn at(mut sprite: Sprite, place: Vec2) -> Sprite {
    sprite.transform.translation += place;
    sprite
}

impl Field {
    fn new(bench: &mut Bench) -> Self {
        let mut sprite = |piece: &Piece| bench.sprite(piece);
        let parts = tank(0.0, 0.0, RED).1;
        Self {
            tiles: [[230, 200, 90], [90, 200, 120], [40, 90, 220]].map(|rgb| sprite(&block(32, 32, rgb))),
            track: sprite(&disc(5.0, 4.0, [40; 3]).faded(0.5)),
            cover: sprite(&cover(0.0, 0.0).1[0].clone().posed(Vec2::splat(0.25), 0.0)),
            tank: [sprite(&parts[0]), sprite(&parts[1])],
            tank_at: vec2(60.0, 50.0),
            tracks: Vec::new(),
            has_crates: true,
            frame: scene([]).frame,
        }
    }

    fn describe(&mut self) {
        let (camera, frame) = (self.frame.camera, &mut self.frame);
        frame.begin(camera);
        let shadow = Some(Shadow { offset: vec2(9.0, 6.0), lean: Vec2::ZERO });
        let middle = (camera.centre / TILE).as_ivec2();
        let reach = (camera.size.as_vec2() / camera.zoom / TILE / 2.0).as_ivec2() + 3;
        for cell in (-reach.y..=reach.y).flat_map(|y| (-reach.x..=reach.x).map(move |x| middle + ivec2(x, y)))
        {
            let place = cell.as_vec2() * TILE;
            match (cell.x * 3 + cell.y * 5).rem_euclid(7) {
                0 => {}
                1 | 2 => frame.water(at(self.tiles[2], place)),
                kind => frame.ground(at(self.tiles[kind as usize % 2], place)),
            }
            if self.has_crates && (cell.x + cell.y * 2).rem_euclid(5) == 0 {
                frame.thing(
                    Thing { cover: true, shadow, ..Thing::at(place.y + 9.0) },
                    &[at(self.cover, place)],
                );
            }
        }
        self.tracks.iter().for_each(|place| frame.decal(at(self.track, *place)));
        frame.thing(
            Thing { shadow, ..Thing::at(self.tank_at.y + 16.0) },
            &self.tank.map(|part| at(part, self.tank_at)),
        );
        frame.light(Light::new(self.tank_at, 90.0));
    }

    /// Draws a frame, checks it against a capture, which keeps nothing, and returns the pixels of ground that it drew.
    fn check(&mut self, bench: &mut Bench, what: impl std::fmt::Display) -> Result<usize, String> {
        self.describe();
        let size = self.frame.camera.size;
        bench.renderer.render_to(gl(), &self.frame, Destination::WINDOW.viewport(ivec2(0, 0), size));
        let (got, drawn) = (bench.window(), ground_redrawn(&bench.renderer));
        let expected = bench.renderer.capture(gl(), Buffer::Color, None);
        for pixel in pixels().filter(|pixel| pixel.cmplt(size).all()) {
            let (got, expected) =
                (got.at(pixel.x, pixel.y), &expected[(pixel.y * size.x + pixel.x) as usize * 4..][..3]);
            let near = got.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 2);
            ensure(near, format!("{what}: {pixel} is {got:?}, not {expected:?}"))?;
        }
        Ok(drawn)
    }

    /// After a change, every frame is right, and by the third no ground is drawn.
    fn settles(&mut self, bench: &mut Bench, what: &str) -> Verdict {
        self.check(bench, what)?;
        self.check(bench, what)?;
        let drawn = self.check(bench, what)?;
        ensure(drawn == 0, format!("{what}: {drawn} pixels are still drawn on every frame"))
    }
}

pub const CASES: &[Case] = &[
    (
        "kept ground goes stale, or is all drawn again, while the camera pans and a tank lays tracks",
        |bench| {
            let mut field = Field::new(bench);
            field.settles(bench, "at rest")?;
            // Far enough to wrap round the texture both ways, and to cross the origin.
            let steps = [(vec2(7.0, 3.0), 30), (vec2(-9.0, 0.0), 40), (vec2(2.0, -8.0), 30)];
            for (step, frames) in steps {
                let mut drawn = 0;
                for frame in 0..frames {
                    field.frame.camera.centre += step;
                    field.frame.darkness = if frame < 10 { 0.5 } else { 0.0 };
                    field.tracks.push(field.tank_at);
                    field.tank_at += step + vec2(0.25, -0.25);
                    drawn += field.check(bench, format!("frame {frame} of {step}"))?;
                }
                ensure(drawn < frames * SCREEN * 2 / 3, format!("{drawn} pixels in {frames} frames"))?;
            }
            field.settles(bench, "at rest again")
        },
    ),
    ("kept ground misses a broken crate, a setting, or a change of order or of image", |bench| {
        let mut field = Field::new(bench);
        field.tracks = vec![vec2(100.0, 32.0); 2];
        field.settles(bench, "at first")?;
        field.has_crates = false;
        field.settles(bench, "with no crates")?;
        field.frame.background = RED;
        field.settles(bench, "on another background")?;
        field.frame.shadow_color = Color([200, 0, 200, 200]);
        field.settles(bench, "with other shadows")?;
        field.tank.swap(0, 1);
        field.settles(bench, "with the tank's parts swapped")?;
        field.tank[0].transform.translation.x += 0.25;
        field.settles(bench, "with one part moved a little")?;
        field.tracks.pop();
        field.settles(bench, "with one track less")?;
        bench.renderer.update_image(field.tiles[0].image, &[255; 32 * 32 * 4]);
        field.settles(bench, "with a tile painted white")?;

        let mut frame = scene([]).frame;
        let layers = [0, 1].map(|tile| at(field.tiles[tile], vec2(40.0, 40.0)));
        for order in [[0, 1], [0, 1], [1, 0]] {
            frame.begin(frame.camera);
            order.into_iter().for_each(|layer| frame.ground(layers[layer]));
            bench.renderer.render(gl(), &frame);
        }
        is(&bench.window(), 40, 40, [255; 3])
    }),
    ("kept ground does not survive a resize, a zoom, a reload or a new renderer", |bench| {
        let mut field = Field::new(bench);
        for size in [SIZE, uvec2(101, 77), uvec2(100, 76), SIZE] {
            field.frame.camera = Camera::new(size);
            field.settles(bench, "resized")?;
        }
        for (zoom, shift) in [(1.5, 0.0), (0.75, 0.0), (1.0, 0.25), (1.0, 4000.0)] {
            field.frame.camera.zoom = zoom;
            field.frame.camera.centre += shift;
            field.settles(bench, "zoomed or moved")?;
        }
        // The next level's images take the same places in the atlas.
        bench.renderer.clear_images();
        let camera = field.frame.camera;
        field = Field::new(bench);
        field.frame.camera = camera;
        bench.renderer.update_image(field.tiles[1].image, &[255; 32 * 32 * 4]);
        field.settles(bench, "reloaded")?;
        // After a lost context, this is the only way back.
        *bench = Bench::new();
        Field::new(bench).settles(bench, "in a new renderer")
    }),
    ("kept ground misses what was prepared but not drawn, or was drawn over a host", |bench| {
        let mut field = Field::new(bench);
        field.settles(bench, "at first")?;
        field.tracks.push(vec2(100.0, 32.0));
        field.describe();
        bench.renderer.prepare(&field.frame);
        field.check(bench, "after a frame that was only prepared")?;
        field.tracks.push(vec2(130.0, 96.0));
        field.describe();
        bench.renderer.render_to(gl(), &field.frame, Destination::WINDOW.over());
        field.check(bench, "after a frame over the host's")?;
        let once = bench.window();
        bench.renderer.draw(gl());
        ensure(bench.window().differences(&once) == 0, "drawing a frame twice changed it")
    }),
    ("a kept shadow of several parts, wider than the screen, has gaps when the camera pans", |bench| {
        let (ground, beam) = (
            bench.sprite(&block(1, 1, [200; 3]).posed(Vec2::splat(900.0), 0.0)),
            bench.sprite(&block(1, 1, [9; 3]).posed(vec2(900.0, 8.0), 0.0)),
        );
        let shadow = Some(Shadow { offset: vec2(0.0, 40.0), lean: Vec2::ZERO });
        let mut frame = scene([]).frame;
        frame.ground(ground);
        frame.thing(Thing { shadow, ..Thing::at(0.0) }, &[beam; 2]);
        (0..12).try_for_each(|_| {
            frame.camera.centre.x += 3.0;
            bench.renderer.render(gl(), &frame);
            let picture = bench.window();
            ensure(picture.at(80, 40) != [200; 3], "there is no shadow")?;
            (0..SIZE.x).try_for_each(|x| is(&picture, x, 40, picture.at(80, 40)))
        })
    }),
    ("a lowered resolution keeps no ground while the camera pans", |bench| {
        let mut field = Field::new(bench);
        field.frame.resolution = 0.8;
        for _ in 0..4 {
            field.frame.camera.centre.x += 1.0;
            field.describe();
            bench.renderer.render(gl(), &field.frame);
        }
        let drawn = ground_redrawn(&bench.renderer);
        ensure(drawn < SCREEN / 4, format!("{drawn} pixels were drawn"))
    }),
    ("kept ground grows with the map, or passes 64 MB at 1920 × 1080", |bench| {
        let tile = bench.sprite(&block(32, 32, [200; 3]));
        let mut frame = scene([]).frame;
        let sizes = [0.0, 1024.0 * 128.0].map(|far| {
            frame.begin(Camera { centre: Vec2::splat(far), ..Camera::new(UVec2::new(1920, 1080)) });
            frame.ground(at(tile, Vec2::splat(far)));
            bench.both_ways(&frame);
            kept_bytes(&bench.renderer)
        });
        ensure(
            sizes[0] == sizes[1] && (1920 * 1080 * 8..20_000_000).contains(&sizes[0]),
            format!("{sizes:?} bytes"),
        )
    }),
];
