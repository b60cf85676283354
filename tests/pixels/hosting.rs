//! The engine inside another game: where a frame goes, and images that change.

use crate::Case;
use crate::bench::{Bench, Picture, SIZE, ensure, gl, pixels};
use crate::model::Scene;
use crate::rules::{RED, YELLOW, cover, is, outlined, scene, tank};
use crate::shapes::block;
use hulldown::engine::glam::{UVec2, Vec2, ivec2, uvec2, vec2};
use hulldown::engine::*;
use macroquad::prelude as host;

const HOST_GROUND: [u8; 3] = [255, 255, 0];

/// Lopsided, so that a flip would show.
fn lamplit() -> Scene {
    let (thing, parts) = outlined(tank(40.0, 40.0, RED), OutlineStyle::Offset, Color::WHITE, 2.0);
    let shadow = Some(Shadow { offset: vec2(-14.0, 18.0), lean: Vec2::ZERO });
    let mut scene = scene([(Thing { shadow, ..thing }, parts), cover(80.0, 44.0)]);
    scene.ground = vec![(block(1, 1, HOST_GROUND).posed(Vec2::splat(400.0), 0.0), false)];
    scene.frame.darkness = 0.6;
    scene.lighting.lights = vec![Light::new(vec2(30.0, 90.0), 90.0).colored(Color::rgb(255, 160, 90))];
    scene
}

fn alike(got: &Picture, expected: &Picture, shift: UVec2, size: UVec2) -> crate::Verdict {
    pixels().filter(|pixel| pixel.cmplt(size).all()).try_for_each(|pixel| {
        let (got, expected) = (got.at(pixel.x + shift.x, pixel.y + shift.y), expected.at(pixel.x, pixel.y));
        let near = got.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3);
        ensure(near, format!("{pixel} is {got:?}, not {expected:?}"))
    })
}

fn host_fills_window() {
    host::draw_rectangle(0.0, 0.0, 160.0, 128.0, host::Color::new(1.0, 1.0, 0.0, 1.0));
}

/// What the window shows once macroquad has drawn what it has waiting.
fn flushed(bench: &Bench) -> Picture {
    // SAFETY: this is the window's thread.
    unsafe { host::get_internal_gl() }.flush();
    bench.window()
}

/// The colour that an image shows in the middle of the window.
fn shown(bench: &mut Bench, image: Image) -> Picture {
    let mut frame = scene([]).frame;
    frame
        .thing(Thing::at(0.0), &[Sprite::new(image, vec2(80.0, 64.0)).scaled(SIZE.as_vec2() / image.size())]);
    bench.renderer.render(gl(), &frame);
    bench.window()
}

fn is_all(picture: &Picture, color: [u8; 3]) -> crate::Verdict {
    pixels().try_for_each(|pixel| is(picture, pixel.x, pixel.y, color))
}

pub const CASES: &[Case] = &[
    ("what the host has drawn is cleared, or takes no shadow or light", |bench| {
        let mut scene = lamplit();
        let expected = bench.draw(&scene);
        scene.ground.clear();
        let frame = bench.frame(&scene);
        host_fills_window();
        bench.renderer.render_in_macroquad(&frame, Destination::WINDOW.over());
        alike(&bench.window(), &expected, UVec2::ZERO, SIZE)?;
        host::clear_background(host::Color::new(0.0, 0.0, 1.0, 1.0));
        is_all(&flushed(bench), [0, 0, 255])
    }),
    ("a viewport is misplaced, or spills", |bench| {
        let (scene, corner, size) = (lamplit(), uvec2(50, 10), uvec2(100, 90));
        let expected = bench.draw(&scene);
        let mut frame = bench.frame(&scene);
        frame.camera = Camera::new(size);
        host_fills_window();
        bench.renderer.render_in_macroquad(&frame, Destination::WINDOW.viewport(corner.as_ivec2(), size));
        let picture = bench.window();
        alike(&picture, &expected, corner, size)?;
        let mut outside =
            pixels().filter(|pixel| pixel.cmplt(corner).any() || pixel.cmpge(corner + size).any());
        outside.try_for_each(|pixel| is(&picture, pixel.x, pixel.y, HOST_GROUND))
    }),
    ("a texture is upside down, or is not drawn over", |bench| {
        let mut scene = lamplit();
        let (expected, target) = (bench.draw(&scene), host::render_target(SIZE.x, SIZE.y));
        let whole = Destination::texture(target.render_pass.raw_miniquad_id());
        let frame = bench.frame(&scene);
        bench.renderer.render_in_macroquad(&frame, whole);
        alike(&Picture(target.texture.get_texture_data().bytes), &expected, UVec2::ZERO, SIZE)?;

        let mut blank = Frame::default();
        blank.background = Color::rgb(255, 255, 0);
        bench.renderer.render_in_macroquad(&blank, whole);
        scene.ground.clear();
        let (mut frame, size) = (bench.frame(&scene), uvec2(100, 90));
        frame.camera = Camera::new(size);
        bench.renderer.render_in_macroquad(&frame, whole.viewport(ivec2(50, 10), size).over());
        alike(&Picture(target.texture.get_texture_data().bytes), &expected, uvec2(50, 10), size)
    }),
    ("a macroquad camera shows another view than its conversion", |bench| {
        let image = bench.renderer.add_image(1, 1, &[255; 4], Filter::Smooth);
        [None, Some(host::render_target(SIZE.x, SIZE.y))].into_iter().try_for_each(|render_target| {
            let camera = host::Camera2D {
                target: vec2(30.0, 20.0),
                zoom: 3.0 / vec2(120.0, 100.0),
                rotation: 25.0,
                offset: vec2(0.2, -0.3),
                viewport: Some((30, 8, 120, 100)),
                render_target,
            };
            host::set_camera(&camera);
            host::clear_background(host::BLACK);
            host::draw_rectangle(30.0, 10.0, 20.0, 12.0, host::WHITE);
            let mut frame = Frame::default();
            frame.begin(Camera::from(&camera));
            let patch = Sprite::new(image, vec2(40.0, 16.0)).scaled(vec2(20.0, 12.0));
            frame.overlay(patch.tinted(host::Color::new(1.0, 0.0, 0.0, 0.5).into()));
            bench.renderer.render_in_macroquad(&frame, Destination::from(&camera).over());
            host::set_default_camera();
            let texture = camera.render_target.map(|target| Picture(target.texture.get_texture_data().bytes));
            let picture = texture.unwrap_or_else(|| bench.window());
            let count =
                |is: fn([u8; 3]) -> bool| pixels().filter(|pixel| is(picture.at(pixel.x, pixel.y))).count();
            let both = count(|[red, green, _]| red == 255 && green.abs_diff(127) < 3);
            let one = count(|[red, green, _]| green == 255 || green == 0 && red > 0);
            ensure(both > 500 && one < 4, format!("{both} pixels are in both, and {one} in only one"))
        })
    }),
    ("a lower resolution shows another view, or thins outlines", |bench| {
        let square = (Thing::at(90.0), vec![block(1, 1, [0; 3]).posed(vec2(64.0, 48.0), 0.0).at(64.0, 56.0)]);
        let mut scene = scene([outlined(square, OutlineStyle::Offset, YELLOW, 8.0)]);
        scene.frame.resolution = 0.5;
        let picture = bench.draw(&scene);
        [25, 30, 97, 102].into_iter().try_for_each(|x| is(&picture, x, 56, [255, 240, 0]))?;
        is(&picture, 22, 56, crate::rules::BACKGROUND)?;
        ensure(picture.at(31, 56) != picture.at(30, 56), "the edge is as sharp as ever")?;
        let captured = Picture(bench.renderer.capture(gl(), Buffer::Color, None));
        is(&captured, 102, 56, [255, 240, 0])
    }),
    ("a sheet bleeds into its parts, or they miss an update", |bench| {
        let halves = |left: [u8; 4], right: [u8; 4]| [[left; 4], [right; 4]].repeat(4).concat().concat();
        let sheet =
            bench.renderer.add_image(8, 4, &halves([255, 0, 0, 255], [0, 255, 0, 255]), Filter::Smooth);
        let right = bench.renderer.part_of(sheet, uvec2(4, 0), uvec2(4, 4));
        is_all(&shown(bench, right), [0, 255, 0])?;
        ensure(
            right == bench.renderer.part_of(sheet, uvec2(4, 0), uvec2(4, 4)),
            "asking again made another",
        )?;
        bench.renderer.update_image(sheet, &halves([0; 4], [0, 0, 255, 255]));
        is_all(&shown(bench, right), [0, 0, 255])?;
        is(&shown(bench, sheet), 20, 64, crate::rules::BACKGROUND)
    }),
    ("a removed image takes others with it, or comes back", |bench| {
        let kept = bench.renderer.add_image(1, 1, &[9, 9, 200, 255], Filter::Crisp);
        for n in 0..6u8 {
            is_all(&shown(bench, kept), [9, 9, 200])?;
            let long = bench.renderer.add_image(4000, 1, &[n, 99, 9, 255].repeat(4000), Filter::Crisp);
            let part = bench.renderer.part_of(long, UVec2::ZERO, UVec2::ONE);
            [long, part].into_iter().try_for_each(|image| is_all(&shown(bench, image), [n, 99, 9]))?;
            bench.renderer.remove_image(long);
            bench.renderer.remove_image(long);
        }
        Ok(())
    }),
];
