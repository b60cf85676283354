//! Scenes of darkness, light and sight.

use crate::Case;
use crate::bench::{Picture, ensure, gl, pixels};
use crate::model::{Extra, Scene};
use crate::rules::{RED, cover, is, outlined, scene, tank};
use crate::shapes::{art, block};
use hulldown::engine::glam::{Affine2, Vec2, vec2};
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

/// A block of wall on a footprint with these corners, as the game gives it: by the box round them.
fn add_block(scene: &mut Scene, corners: &[Vec2], picture: crate::shapes::Piece) {
    let min = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
    let max = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
    scene.extras.insert(scene.things.len(), Extra { footing: Some((min, max)), ..Extra::default() });
    scene.things.push((Thing { cover: true, ..Thing::at(max.y) }, vec![picture]));
}

/// The pixels whose middles `to_unit` takes into the unit square.
fn pixels_in(to_unit: Affine2) -> impl Iterator<Item = (u32, u32)> {
    let inside = move |unit: Vec2| unit.min_element() > 0.0 && unit.max_element() < 1.0;
    pixels().filter(move |pixel| inside(to_unit.transform_point2(pixel.as_vec2() + 0.5))).map(Into::into)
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
    ("a turned wall shadows itself, or a lamp behind it shines through its face", |bench| {
        for angle in [0.3, 0.785, 1.571, 2.5, std::f32::consts::PI, -1.0] {
            // The wall is 32 wide. Its top runs from -32 to 0, and its face from there to 32.
            let place = Affine2::from_angle_translation(angle, vec2(80.0, 64.0));
            let corners: Vec<_> =
                square(-16.0, 0.0, 32.0).iter().map(|at| place.transform_point2(*at)).collect();
            let part = |top: f32, height: f32| {
                (place * Affine2::from_scale_angle_translation(vec2(30.0, height), 0.0, vec2(-15.0, top)))
                    .inverse()
            };
            for (lamp, face_is_lit) in [(vec2(10.0, 90.0), true), (vec2(-10.0, -60.0), false)] {
                let mut scene = night([Light::new(place.transform_point2(lamp), 400.0)]);
                add_block(&mut scene, &corners, plain(32, 64).posed(Vec2::ONE, angle).at(80.0, 64.0));
                scene.lighting.walls.push(corners.clone());
                let picture = bench.draw(&scene);
                let lit = |(x, y)| is_lit(&picture, x, y);
                let face = |(x, y)| if face_is_lit { lit((x, y)) } else { is(&picture, x, y, UNLIT) };
                let verdict = pixels_in(part(-31.0, 30.0)).try_for_each(lit);
                let verdict = verdict.and(pixels_in(part(3.0, 28.0)).try_for_each(face));
                verdict.map_err(|why| format!("turned by {angle}, with the lamp at {lamp}: {why}"))?;
            }
        }
        Ok(())
    }),
    ("light spills out of a sealed room, in a hairline round its walls", |bench| {
        for (angle, zoom) in [(0.0, 1.0), (0.0, 2.0), (0.4, 1.0), (0.785, 1.5)] {
            let place =
                Affine2::from_scale_angle_translation(Vec2::splat(1.0 / zoom), angle, vec2(80.7, 63.1));
            let mut scene = night([Light::new(vec2(78.0, 60.0), 400.0)]);
            let ring = (0..16u8).map(|n| (n % 4, n / 4)).filter(|(x, y)| x % 3 == 0 || y % 3 == 0);
            let walls =
                ring.map(|(x, y)| square(f32::from(x) * 20.0 - 40.0, f32::from(y) * 20.0 - 40.0, 20.0));
            scene.lighting.walls =
                walls.map(|wall| wall.iter().map(|at| place.transform_point2(*at)).collect()).collect();
            scene.frame.camera.zoom = zoom;
            let (picture, to_room) = (bench.draw(&scene), (scene.frame.camera.to_screen() * place).inverse());
            is_lit(&picture, 80, 64)?;
            let mut outside = pixels()
                .filter(|pixel| to_room.transform_point2(pixel.as_vec2() + 0.5).abs().max_element() > 40.0);
            // One more than unlit is rounding.
            let is_dark = |x, y| {
                ensure(picture.at(x, y)[0] <= UNLIT[0] + 1, format!("({x}, {y}) is {:?}", picture.at(x, y)))
            };
            outside
                .try_for_each(|pixel| is_dark(pixel.x, pixel.y))
                .map_err(|why| format!("turned by {angle}: {why}"))?;
        }
        Ok(())
    }),
    ("a slanted wall of small blocks has bright teeth, or dark ones", |bench| {
        // The wall runs down to the right, and is made of posts that stick out of it, as the game's are.
        let front = |x: f32| 60.0 + 0.4 * x;
        let wall = [(-40.0, -20.0), (200.0, -20.0), (200.0, 0.0), (-40.0, 0.0)]
            .map(|(x, up)| vec2(x, front(x) + up));
        for (lamp, face_is_lit) in [(vec2(100.0, 20.0), false), (vec2(60.0, 150.0), true)] {
            let mut scene = night([Light::new(lamp, 600.0)]);
            scene.lighting.walls.push(wall.into());
            let mut lowest = Vec::new();
            for x in (0..20u8).map(|column| f32::from(column) * 8.0) {
                let rows = (0..18u8).map(|row| f32::from(row) * 8.0);
                let rows: Vec<_> =
                    rows.filter(|y| (-23.0..3.0).contains(&(y + 4.0 - front(x + 4.0)))).collect();
                rows.iter().for_each(|y| {
                    add_block(&mut scene, &square(x, *y, 8.0), plain(8, 24).at(x + 4.0, y - 4.0))
                });
                lowest.push((x as u32, rows[0] as u32, rows[rows.len() - 1] as u32));
            }
            let picture = bench.draw(&scene);
            for (left, back, front) in lowest {
                for x in left..left + 8 {
                    (back - 16..back - 8)
                        .chain(front - 14..front - 8)
                        .try_for_each(|y| is_lit(&picture, x, y))?;
                    let face =
                        |y| if face_is_lit { is_lit(&picture, x, y) } else { is(&picture, x, y, UNLIT) };
                    (front - 5..(front + 8).min(128)).try_for_each(face)?;
                }
            }
        }
        Ok(())
    }),
    ("a tint changes how dark the dark is, or cools a warm lamp", |bench| {
        let lamp = Light::new(vec2(30.0, 40.0), 60.0).colored(Color::rgb(255, 200, 120));
        let mut scene = night([lamp]);
        scene.things = vec![(Thing::at(120.0), vec![plain(20, 20).at(140.0, 110.0)])];
        let plain = bench.draw(&scene);
        scene.frame.darkness_tint = Color::rgb(110, 150, 250);
        let picture = bench.matches(&scene)?;
        // By luma, 37, 50 and 84 are as bright as 50.
        [(100, 110), (140, 110)].into_iter().try_for_each(|(x, y)| is(&picture, x, y, [37, 50, 84]))?;
        is(&picture, 30, 40, plain.at(30, 40))?;
        (scene.frame.dimming, scene.frame.dimming_tint) = (0.3, Color::rgb(200, 220, 255));
        scene.lighting.eyes = vec![Eye::new(lamp.at, 80.0)];
        bench.nearly_matches(&scene, 8).map(drop)
    }),
    ("things are dimmed when only the ground should be, or then escape the dark", |bench| {
        let mut scene = night([]);
        add_wall(&mut scene, 72.0, 64.0);
        (scene.frame.darkness, scene.frame.dimming, scene.frame.dims_things) = (0.0, 0.25, false);
        let picture = bench.matches(&scene)?;
        is(&picture, 80, 60, [200; 3])?;
        is(&picture, 20, 60, [150; 3])?;
        scene.frame.darkness = 0.75;
        is(&bench.matches(&scene)?, 80, 60, UNLIT)
    }),
    ("a marking is darkened or lies on a thing, or a thing is darker than it asks", |bench| {
        let mut scene = night([]);
        scene.things = [40.0, 100.0].map(|x| (Thing::at(80.0), vec![plain(20, 40).at(x, 60.0)])).into();
        scene.extras.insert(1, Extra { least_light: 0.6, ..Extra::default() });
        scene.markings = vec![block(1, 1, [0, 255, 0]).posed(vec2(160.0, 6.0), 0.0).at(80.0, 60.0)];
        let picture = bench.matches(&scene)?;
        is(&picture, 10, 60, [0, 255, 0])?;
        is(&picture, 40, 60, UNLIT)?;
        is(&picture, 100, 60, [120; 3])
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
