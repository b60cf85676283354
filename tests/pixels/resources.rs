//! What a frame costs in draw calls, allocations and memory.

use crate::Case;
use crate::bench::{SIZE, ensure, gl};
use crate::rules::{cover, scene, tank};
use crate::shapes::block;
use hulldown::engine::glam::{Vec2, uvec2, vec2};
use hulldown::engine::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// So many tanks and crates, with lights, eyes, walls, and every effect and outline style.
fn crowd(bench: &mut crate::bench::Bench, count: usize) -> Frame {
    let mut frame = scene([]).frame;
    frame.effects = Effects { ink: true, edges: true, ..Effects::default() };
    (frame.darkness, frame.dimming) = (0.5, 0.3);
    frame.ground(bench.sprite(&block(160, 128, [90; 3]).at(80.0, 64.0)));
    frame.water(bench.sprite(&block(60, 128, [90; 3]).at(30.0, 64.0)));
    let kinds = [tank(0.0, 0.0, Color::WHITE), cover(0.0, 0.0)]
        .map(|(thing, parts)| (thing, bench.sprite(&parts[0])));
    let styles =
        [OutlineStyle::Offset, OutlineStyle::Scaled, OutlineStyle::Hull { glow: 4.0 }, OutlineStyle::Contour];
    for n in 0..count {
        let ((thing, sprite), place) = (kinds[n % 2], vec2((n * 37 % 160) as f32, (n * 11 % 100) as f32));
        let outline = Some(Outline { style: styles[n % 4], color: Color::WHITE, width: 2.0 });
        let shadow = Some(Shadow { offset: Vec2::ONE, lean: Vec2::ZERO });
        let thing = Thing { foot: place.y, translucent: n % 3 == 2, outline, shadow, ..thing };
        frame.thing(thing, &[Sprite::new(sprite.image, place); 2][..1 + n / 2 % 2]);
        frame.light(Light::new(place, 30.0));
        frame.eye(Eye::new(place, 40.0));
        frame.wall(&[place + 2.0, place + vec2(8.0, 2.0), place + 8.0]);
    }
    frame
}

/// The highest texture and buffer names in use, found by asking GL for new ones.
#[cfg(not(target_arch = "wasm32"))]
fn fresh_gl_names() -> [u32; 2] {
    use macroquad::miniquad::gl::*;
    let mut names = [0; 2];
    // SAFETY: each call writes or reads one name.
    unsafe {
        glGenTextures(1, &mut names[0]);
        glGenBuffers(1, &mut names[1]);
    }
    names
}

/// The loader numbers every GL object from one counter, which a new texture reveals.
#[cfg(target_arch = "wasm32")]
fn fresh_gl_names() -> [u32; 1] {
    let mut name = 0;
    // SAFETY: the call writes one name.
    unsafe { macroquad::miniquad::gl::glGenTextures(1, &mut name) };
    [name]
}

pub const CASES: &[Case] = &[
    ("draw calls grow with the scene", |bench| {
        let calls = [6, 120].map(|count| {
            let frame = crowd(bench, count);
            // First straight into the window, then filling the kept ground.
            [(); 2].map(|()| {
                bench.renderer.render(gl(), &frame);
                bench.renderer.counters().draw_calls
            })
        });
        ensure(calls[0] == calls[1] && calls[0][0].max(calls[0][1]) <= 19, format!("{calls:?} draw calls"))
    }),
    ("a warm renderer allocates", |bench| {
        let frame = crowd(bench, 40);
        bench.both_ways(&frame);
        let region = Region::new(HEAP);
        bench.renderer.render(gl(), &frame);
        let change = region.change();
        ensure(change.allocations + change.reallocations == 0, format!("{change:?}"))
    }),
    ("resizing, minimising or loading again leaks", |bench| {
        let mut cycle = |size| {
            bench.renderer.clear_images();
            let mut frame = crowd(bench, 8);
            bench.renderer.render(gl(), &frame);
            frame.camera.size = size;
            bench.renderer.render(gl(), &frame);
        };
        let sizes = [uvec2(0, 0), uvec2(640, 360), uvec2(1, 900), SIZE];
        sizes.into_iter().for_each(&mut cycle);
        let (names, region) = (fresh_gl_names(), Region::new(HEAP));
        sizes.into_iter().cycle().take(12).for_each(&mut cycle);
        let (change, later) = (region.change(), fresh_gl_names());
        ensure(change.bytes_allocated == change.bytes_deallocated, format!("{change:?}"))?;
        ensure(later == names.map(|name| name + 1), format!("GL names went from {names:?} to {later:?}"))
    }),
    ("the atlas loses images when it grows or spills", |bench| {
        let mut frame = scene([]).frame;
        for n in 0..5u8 {
            let image =
                bench.renderer.add_image(2100, 1100, &[n * 50, 9, 9, 255].repeat(2100 * 1100), Filter::Crisp);
            frame.thing(Thing::at(n.into()), &[Sprite::new(image, vec2(1050.0 + f32::from(n) * 30.0, 64.0))]);
            bench.renderer.render(gl(), &frame);
            let picture = bench.window();
            ensure(
                (0..=n).all(|n| picture.at(u32::from(n) * 30, 64) == [n * 50, 9, 9]),
                format!("after image {n}"),
            )?;
        }
        ensure(bench.renderer.counters().atlas_pages > 1, "the atlas never spilled")
    }),
];
