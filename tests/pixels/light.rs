//! Scenes of darkness, light and sight.

use crate::Case;
use crate::bench::{Picture, ensure, gl, pixels};
use crate::model::{Extra, Scene};
use crate::rules::{RED, cover, is, outlined, scene, tank};
use crate::shapes::{art, block};
use hulldown::engine::glam::{Vec2, vec2};
use hulldown::engine::*;

/// What a channel of 200 comes to where no light reaches.
const UNLIT: [u8; 3] = [50; 3];

fn plain(width: u32, height: u32) -> crate::shapes::Piece {
    block(1, 1, [200; 3]).posed(vec2(width as f32, height as f32), 0.0)
}

fn square(x: f32, y: f32, side: f32) -> Vec<Vec2> {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| vec2(x, y) + corner * side).into()
}

/// Even ground in the dark.
fn night(lights: impl IntoIterator<Item = Light>) -> Scene {
    let mut scene = scene([]);
    scene.frame.darkness = 0.75;
    scene.ground = vec![(plain(600, 600).at(80.0, 64.0), false)];
    scene.lighting.lights = lights.into_iter().collect();
    scene
}

/// A block of wall, 32 high, on a footprint of 16 by 16.
fn add_wall(scene: &mut Scene, x: f32, y: f32) {
    let footing = Some((vec2(x, y), vec2(x + 16.0, y + 16.0)));
    scene.extras.insert(scene.things.len(), Extra { footing, ..Extra::default() });
    scene
        .things
        .push((Thing { cover: true, ..Thing::at(y + 16.0) }, vec![plain(16, 48).at(x + 8.0, y - 8.0)]));
    scene.lighting.walls.push(square(x, y, 16.0));
}

fn is_lit(picture: &Picture, x: u32, y: u32) -> crate::Verdict {
    ensure(picture.at(x, y)[0] > UNLIT[0] + 30, format!("({x}, {y}) is {:?}: unlit", picture.at(x, y)))
}

/// No two neighbours along the line differ by more than a gentle fade explains.
fn is_smooth(picture: &Picture, line: impl Iterator<Item = (u32, u32)>) -> crate::Verdict {
    let reds: Vec<u8> = line.map(|(x, y)| picture.at(x, y)[0]).collect();
    ensure(reds.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3), format!("a step in {reds:?}"))
}

pub const CASES: &[Case] = &[
    ("lights do not add up or fade smoothly, or the dark is too dark", |bench| {
        let lamp = |x, color| Light::new(vec2(x, 50.0), 90.0).colored(color);
        let picture =
            bench.matches(&night([lamp(10.0, RED.faded(0.6)), lamp(40.0, Color([90, 255, 120, 128]))]))?;
        is(&picture, 150, 120, UNLIT)?;
        is_smooth(&picture, (0..160).map(|x| (x, 50)))
    }),
    ("a cone shines sideways", |bench| {
        [(0.4, 0.9), (3.0, 2.0), (-1.6, 4.5)].into_iter().try_for_each(|(direction, width)| {
            let beam = Light::new(vec2(80.0, 64.0), 70.0).cone(direction, width);
            let picture = bench.nearly_matches(&night([beam]), 12)?;
            let [ahead, behind] =
                [20.0, -20.0].map(|way| (beam.at + Vec2::from_angle(direction) * way).as_uvec2());
            is_lit(&picture, ahead.x, ahead.y)?;
            is(&picture, behind.x, behind.y, UNLIT)
        })
    }),
    ("one light's shadow cuts another's light, at any zoom or turn", |bench| {
        let lights = [(20.0, 30.0), (150.0, 70.0), (90.0, -20.0)].map(|(x, y)| Light::new(vec2(x, y), 130.0));
        let mut scene = night(lights.map(|light| light.colored(Color::WHITE.faded(0.4))));
        let diamond = vec![vec2(60.0, 90.0), vec2(70.0, 104.0), vec2(84.0, 94.0), vec2(74.0, 80.0)];
        scene.lighting.walls =
            vec![square(50.0, 40.0, 16.0), square(66.0, 40.0, 16.0), square(110.0, 60.0, 20.0), diamond];
        [(1.0, 0.0), (1.7, 0.6)].into_iter().try_for_each(|view| {
            (scene.frame.camera.zoom, scene.frame.camera.rotation) = view;
            bench.nearly_matches(&scene, 8).map(drop)
        })
    }),
    ("light leaks through a long wall that it is close to", |bench| {
        let mut scene = night([]);
        scene.lighting.walls = (-9..20).map(|n| square(n as f32 * 16.0, 48.0, 16.0)).collect();
        (0..24u8).map(f32::from).try_for_each(|n| {
            scene.lighting.lights = vec![Light::new(vec2(40.0 + 3.3 * n, 47.9 - 0.07 * n * n), 150.0)];
            let picture = bench.draw(&scene);
            is_lit(&picture, 80, 30)?;
            pixels().filter(|pixel| pixel.y > 65).try_for_each(|pixel| is(&picture, pixel.x, pixel.y, UNLIT))
        })
    }),
    ("the edge of a shadow is jagged", |bench| {
        let mut scene = night([Light::new(vec2(-60.0, 40.0), 4000.0)]);
        (scene.frame.penumbra, scene.lighting.walls) = (8.0, vec![square(-30.0, 44.0, 20.0)]);
        let picture = bench.draw(&scene);
        // The light in a column says where the edge is, to a fraction of a pixel.
        let edge = |x: u32| (20..90).map(|y| f32::from(picture.at(x, y)[0] - UNLIT[0]) / 150.0).sum::<f32>();
        let strays =
            (10..150).map(|x| edge(x) - (edge(10) + (edge(150) - edge(10)) * (x - 10) as f32 / 140.0));
        let worst = strays.map(f32::abs).fold(0.0, f32::max);
        ensure(edge(150) > edge(10) + 5.0 && worst < 0.4, format!("it strays {worst} pixels from a line"))
    }),
    ("a lamp behind a wall shines through its face", |bench| {
        let mut scene = night([Light::new(vec2(80.0, 50.0), 100.0)]);
        (2..8u8).for_each(|n| add_wall(&mut scene, f32::from(n) * 16.0, 64.0));
        let picture = bench.matches(&scene)?;
        is_lit(&picture, 80, 25)?;
        (32..128).flat_map(|x| (50..80).map(move |y| (x, y))).try_for_each(|(x, y)| is(&picture, x, y, UNLIT))
    }),
    ("a wall shadows itself, or is lit in patches", |bench| {
        let mut scene = night([Light::new(vec2(70.0, 100.0), 130.0)]);
        (2..8u8).for_each(|n| add_wall(&mut scene, f32::from(n) * 16.0, 64.0));
        let picture = bench.matches(&scene)?;
        for y in [40, 70] {
            (32..128).try_for_each(|x| is_lit(&picture, x.clamp(35, 124), y))?;
            is_smooth(&picture, (35..125).map(|x| (x, y)))?;
        }
        [30.0, 130.0].into_iter().try_for_each(|x| {
            let mut scene = night([Light::new(vec2(x, 80.0), 130.0)]);
            (2..8u8).for_each(|n| add_wall(&mut scene, 72.0, f32::from(n) * 16.0));
            let picture = bench.matches(&scene)?;
            (3..94).try_for_each(|y| is_lit(&picture, 80, y))?;
            is_smooth(&picture, (3..94).map(|y| (80, y)))
        })
    }),
    ("a shadow is painted across a thing that stands in the light, or below the screen", |bench| {
        let mut scene = night([Light::new(vec2(20.0, 140.0), 120.0)]);
        scene.lighting.walls = vec![square(30.0, 96.0, 30.0)];
        scene.things = vec![(Thing::at(150.0), vec![plain(20, 140).at(70.0, 80.0)])];
        let picture = bench.matches(&scene)?;
        is(&picture, 54, 60, UNLIT)?;
        is_lit(&picture, 70, 60)?;
        (10..128).try_for_each(|y| is(&picture, 61, y, picture.at(70, 60)))
    }),
    ("silhouettes, outlines, markers or flames are darkened", |bench| {
        let mut scene = night([]);
        let flame = art(10, 10, [250, 200, 0], Filter::Crisp, |_| 1.0).at(140.0, 20.0);
        scene.things = vec![
            outlined(tank(76.0, 60.0, RED), OutlineStyle::Offset, Color::WHITE, 3.0),
            cover(80.0, 60.0),
            (Thing::at(25.0), vec![flame]),
        ];
        scene.extras.insert(2, Extra { glowing: true, ..Extra::default() });
        scene.overlay = vec![plain(8, 8).at(140.0, 100.0)];
        let picture = bench.matches(&scene)?;
        is(&picture, 76, 60, [255, 0, 0])?;
        is(&picture, 58, 60, [255; 3])?;
        is(&picture, 135, 20, [250, 200, 0])?;
        is(&picture, 140, 100, [200; 3])
    }),
    ("what no eye sees is not dimmed, or a hedge stops light", |bench| {
        let mut scene = night([]);
        (scene.frame.darkness, scene.frame.dimming) = (0.0, 0.25);
        scene.lighting.eyes =
            [(30.0, 60.0), (40.0, 110.0)].map(|at| Eye::new(at.into(), 110.0).through_hedges(20.0)).into();
        scene.lighting.walls = vec![square(60.0, 70.0, 40.0)];
        scene.lighting.hedges = vec![square(22.0, 52.0, 16.0), square(50.0, 14.0, 30.0)];
        let picture = bench.nearly_matches(&scene, 8)?;
        [(10, 60), (100, 56), (80, 120)].into_iter().try_for_each(|(x, y)| is(&picture, x, y, [200; 3]))?;
        [(115, 90), (66, 30), (95, 8), (158, 50)]
            .into_iter()
            .try_for_each(|(x, y)| is(&picture, x, y, [150; 3]))?;
        (scene.frame.darkness, scene.lighting.lights) = (0.5, vec![Light::new(vec2(30.0, 60.0), 150.0)]);
        is_lit(&bench.nearly_matches(&scene, 8)?, 95, 8)
    }),
    ("a light that makes no sense spoils the others", |bench| {
        let lamp = Light::new(vec2(80.0, 64.0), 50.0);
        let mut scene = night([lamp]);
        let alone = bench.draw(&scene);
        let odd = [
            Light::new(Vec2::NAN, 9.0),
            Light::new(lamp.at, -1.0),
            Light::new(lamp.at, f32::NAN),
            lamp.cone(0.0, 0.0),
        ];
        scene.lighting.lights.extend(odd);
        ensure(bench.draw(&scene).differences(&alone) == 0, "the picture changed")
    }),
    ("the inspector does not show the light map", |bench| {
        bench.draw(&night([Light::new(vec2(40.0, 40.0), 50.0)]));
        let map = Picture(bench.renderer.capture(gl(), Buffer::Color, Some("lights")));
        is(&map, 120, 100, [64; 3])?;
        ensure(map.at(40, 40)[0] > 250, "the light is not white")
    }),
];
