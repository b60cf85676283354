//! One scene for each picture rule. Its name is the fault that it guards against.

use crate::bench::{Bench, Picture, SIZE, ensure, gl, pixels};
use crate::model::Scene;
use crate::shapes::{Piece, art, block, disc, star};
use crate::{Case, Verdict};
use hulldown::engine::glam::{Vec2, vec2};
use hulldown::engine::*;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const YELLOW: Color = Color::rgb(255, 240, 0);
pub const BACKGROUND: [u8; 3] = [40, 60, 50];
const STYLES: [OutlineStyle; 3] =
    [OutlineStyle::Offset, OutlineStyle::Hull { glow: 0.0 }, OutlineStyle::Contour];

type Upright = (Thing, Vec<Piece>);

pub fn scene(things: impl IntoIterator<Item = Upright>) -> Scene {
    let mut scene = Scene { things: things.into_iter().collect(), ..Scene::default() };
    scene.frame.begin(Camera::new(SIZE));
    scene.frame.background = Color::rgb(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]);
    scene
}

/// A soft-edged hull, and a soft-edged turret that sticks out of it.
pub fn tank(x: f32, y: f32, color: Color) -> Upright {
    let parts =
        vec![disc(16.0, 2.0, [60, 120, 250]).at(x, y), disc(8.0, 2.0, [200, 220, 255]).at(x + 13.0, y - 4.0)];
    (Thing { silhouette: Some(color), ..Thing::at(y + 16.0) }, parts)
}

pub fn cover(x: f32, y: f32) -> Upright {
    (Thing { cover: true, ..Thing::at(y + 36.0) }, vec![block(64, 72, [190, 140, 80]).at(x, y)])
}

pub fn outlined((thing, parts): Upright, style: OutlineStyle, color: Color, width: f32) -> Upright {
    (Thing { outline: Some(Outline { style, color, width }), ..thing }, parts)
}

pub fn prop(piece: Piece) -> Upright {
    (Thing::at(piece.transform.transform_point2(vec2(0.5, 1.0)).y), vec![piece])
}

pub fn is(picture: &Picture, x: u32, y: u32, color: [u8; 3]) -> Verdict {
    ensure(picture.at(x, y) == color, format!("({x}, {y}) is {:?}, not {color:?}", picture.at(x, y)))
}

fn unchanged_by_silhouettes(bench: &mut Bench, mut scene: Scene) -> Verdict {
    let with = bench.matches(&scene)?;
    scene.frame.effects.silhouettes = false;
    ensure(with.differences(&bench.draw(&scene)) == 0, "silhouettes changed some pixels")
}

pub const CASES: &[Case] = &[
    ("a tank behind a crate does not show", |bench| {
        is(&bench.matches(&scene([cover(80.0, 60.0), tank(76.0, 60.0, RED)]))?, 76, 60, [255, 0, 0])
    }),
    ("a tank in front of a crate is tinted", |bench| {
        unchanged_by_silhouettes(bench, scene([tank(76.0, 90.0, RED), cover(80.0, 60.0)]))
    }),
    ("a tank in the open, or behind another, is tinted", |bench| {
        unchanged_by_silhouettes(bench, scene([tank(76.0, 60.0, RED), tank(84.0, 70.0, YELLOW)]))
    }),
    ("the visible half of a tank is tinted", |bench| {
        let picture = bench.matches(&scene([tank(48.0, 60.0, RED), cover(80.0, 60.0)]))?;
        is(&picture, 48, 60, [255, 0, 0])?;
        ensure(picture.at(47, 60)[2] > 200, "the open half is not blue")
    }),
    ("overlapping tanks, parts or crates tint a pixel twice", |bench| {
        let things = [
            tank(70.0, 50.0, RED.faded(0.5)),
            tank(82.0, 58.0, YELLOW.faded(0.5)),
            cover(80.0, 60.0),
            cover(100.0, 64.0),
        ];
        bench.matches(&scene(things)).map(drop)
    }),
    ("a silhouette paints over a tank in front of the crate", |bench| {
        let picture =
            bench.matches(&scene([tank(76.0, 70.0, RED), cover(80.0, 60.0), tank(80.0, 88.0, YELLOW)]))?;
        is(&picture, 76, 60, [255, 0, 0])?;
        ensure(picture.at(78, 80)[2] > 200, "the front tank is not blue")
    }),
    ("mirrored cover stops being cover", |bench| {
        let mirrored = (
            cover(80.0, 60.0).0,
            vec![block(64, 72, [190, 140, 80]).posed(vec2(-1.0, 1.0), 0.0).at(80.0, 60.0)],
        );
        is(&bench.matches(&scene([tank(76.0, 60.0, RED), mirrored]))?, 76, 60, [255, 0, 0])
    }),
    ("equal feet lose their order", |bench| {
        let level = [tank(50.0, 80.0, RED), cover(80.0, 60.0), tank(108.0, 80.0, YELLOW)];
        is(&bench.matches(&scene(level))?, 54, 80, [255, 0, 0])
    }),
    ("cover with a silhouette hides itself", |bench| {
        let (thing, parts) = cover(60.0, 50.0);
        let picture =
            bench.matches(&scene([(Thing { silhouette: Some(RED), ..thing }, parts), cover(100.0, 70.0)]))?;
        is(&picture, 80, 60, [255, 0, 0])
    }),
    ("a roof is not cover", |bench| {
        let (thing, parts) = cover(80.0, 30.0);
        let roof = (Thing { foot: f32::INFINITY, ..thing }, parts);
        is(&bench.matches(&scene([roof, tank(80.0, 70.0, RED)]))?, 80, 60, [255, 0, 0])
    }),
    ("smoke punches a hole in a silhouette, or causes one", |bench| {
        let smoke =
            (Thing { translucent: true, ..Thing::at(120.0) }, vec![disc(22.0, 2.0, [250; 3]).at(52.0, 60.0)]);
        let painted_smoke =
            (Thing::at(121.0), vec![art(40, 20, [250; 3], Filter::Smooth, |_| 0.7).at(66.0, 68.0)]);
        let picture =
            bench.matches(&scene([tank(48.0, 60.0, RED), cover(80.0, 60.0), smoke, painted_smoke]))?;
        is(&picture, 54, 64, [255, 0, 0])?;
        ensure(picture.at(42, 60)[1] > 200, "the smoke is not white")
    }),
    ("glass in cover causes a silhouette, or punches a hole in one", |bench| {
        let pane = |point: Vec2| {
            if point.abs().max_element() < 14.0 { 0.3 } else { 1.0 }
        };
        let window = (
            Thing { cover: true, ..Thing::at(110.0) },
            vec![art(44, 44, [220; 3], Filter::Smooth, pane).at(48.0, 60.0)],
        );
        let faint = (
            Thing { cover: true, ..Thing::at(111.0) },
            vec![block(20, 60, [90; 3]).faded(0.3).at(44.0, 60.0)],
        );
        let picture = bench.matches(&scene([tank(44.0, 60.0, RED), cover(80.0, 60.0), window, faint]))?;
        is(&picture, 52, 60, [255, 0, 0])?;
        ensure(picture.at(42, 60)[2] > 150, "the tank behind the glass is tinted")
    }),
    ("soft edges leave a halo or a rim", |bench| {
        let discs =
            (0..9).map(|n| disc(15.0, 1.0 + n as f32, [250, 30 * n, 200]).posed(Vec2::splat(1.3), n.into()));
        let mut scene =
            scene(discs.zip(0u8..).map(|(disc, n)| {
                prop(disc.at(25.3 + 13.1 * f32::from(n), 50.0 + f32::from(n * 7 % 5) * 8.3))
            }));
        scene.frame.effects = Effects::NONE;
        bench.matches(&scene).map(drop)
    }),
    ("a dense crowd has holes, where a sprite is taken to be hidden and is not", |bench| {
        let rounded = |point: Vec2| 6.0 - (point.abs() - vec2(9.0, 14.0)).max(Vec2::ZERO).length();
        let crowd = (0..120u8).map(|n| {
            let rgb = [n.wrapping_mul(67), 250 - n, n.wrapping_mul(29)];
            let piece = match n % 5 {
                0 => disc(14.0, 2.0, rgb),
                1 => block(30, 36, rgb).faded(0.5),
                2 => block(26, 30, rgb).posed(vec2(-1.0, 1.0), 0.0),
                _ => art(32, 42, rgb, Filter::Smooth, rounded),
            };
            prop(piece.at(f32::from(n) * 37.0 % 170.0 - 4.8125, f32::from(n) * 23.0 % 139.0 - 2.1875))
        });
        let mut scene = scene(crowd);
        [1.0, 2.0].into_iter().try_for_each(|zoom| {
            scene.frame.camera.zoom = zoom;
            bench.matches(&scene).map(drop)
        })
    }),
    ("tiles show seams, or bleed from the atlas", |bench| {
        let (white, black) = ([255; 32 * 32 * 4], [0, 0, 0, 255].repeat(32 * 32));
        let [white, black] =
            [&white[..], &black].map(|rgba| bench.renderer.add_image(32, 32, rgba, Filter::Smooth));
        let mut frame = Frame::default();
        for (zoom, rotation) in [(0.13, 0.0), (0.37, 0.4), (0.71, 0.0), (1.0, 1.0), (3.3, 2.5)] {
            frame.begin(Camera { centre: vec2(0.3, 0.7), zoom, rotation, size: SIZE });
            frame.ground(Sprite::new(black, Vec2::ZERO));
            (0..3600).for_each(|n| {
                frame.ground(Sprite::new(white, (vec2((n % 60) as f32, (n / 60) as f32) - 30.0) * 32.0))
            });
            bench.renderer.render(gl(), &frame);
            let picture = bench.window();
            pixels().try_for_each(|pixel| is(&picture, pixel.x, pixel.y, [255; 3]))?;
        }
        Ok(())
    }),
    ("pixel art is smoothed", |bench| {
        let checks = art(8, 8, [250, 200, 90], Filter::Crisp, |point| {
            (point.floor().element_sum().rem_euclid(2.0)).round()
        });
        bench.matches(&scene([prop(checks.posed(Vec2::splat(9.0), 0.0).at(80.0, 64.0))])).map(drop)
    }),
    ("a dot does not become an eight-petal flower", |bench| {
        let picture = bench.matches(&scene([outlined(
            prop(block(3, 3, [255; 3]).at(80.5, 64.5)),
            OutlineStyle::Offset,
            RED,
            17.0,
        )]))?;
        let petals = [(97, 64), (92, 76), (80, 81), (68, 76), (63, 64), (68, 52), (80, 47), (92, 52)];
        petals.into_iter().try_for_each(|(x, y)| is(&picture, x, y, [255, 0, 0]))?;
        [(96, 70), (88, 64), (97, 81)].into_iter().try_for_each(|(x, y)| is(&picture, x, y, BACKGROUND))
    }),
    ("an offset outline hardens soft alpha", |bench| {
        bench
            .matches(&scene([outlined(
                prop(disc(24.0, 12.0, [90; 3]).at(80.0, 64.0)),
                OutlineStyle::Offset,
                YELLOW,
                6.0,
            )]))
            .map(drop)
    }),
    ("an outline is uneven, has seams between parts, or stops at cover", |bench| {
        STYLES.into_iter().try_for_each(|style| {
            bench
                .matches(&scene([
                    outlined(tank(52.0, 60.0, RED), style, YELLOW.faded(0.5), 4.0),
                    cover(80.0, 60.0),
                ]))
                .map(drop)
        })
    }),
    ("one outlined thing cuts the outline of another", |bench| {
        let tanks = [(70.0, RED), (88.0, YELLOW)]
            .map(|(x, color)| outlined(tank(x, x - 20.0, RED), OutlineStyle::Offset, color, 3.0));
        bench.matches(&scene(tanks)).map(drop)
    }),
    ("an outline's width follows the zoom, or fails at corners, holes, turns and mirrors", |bench| {
        for (style, (zoom, mirror, angle)) in
            STYLES.into_iter().flat_map(|style| [(0.8, 1.0, 0.5), (1.3, -1.0, 2.0)].map(|pose| (style, pose)))
        {
            let star = star([90, 90, 220]).posed(vec2(mirror, 1.0), angle).at(80.0, 64.0);
            let mut scene = scene([outlined(prop(star), style, YELLOW.faded(0.6), 5.0)]);
            (scene.frame.camera.zoom, scene.frame.camera.rotation) = (zoom, 0.3);
            bench.nearly_matches(&scene, 4).map_err(|why| format!("{style:?} at {zoom}: {why}"))?;
        }
        Ok(())
    }),
    ("the outline of enlarged pixel art cuts its corners", |bench| {
        let steps = art(5, 5, [90; 3], Filter::Crisp, |point| f32::from(point.x >= point.y))
            .posed(Vec2::splat(16.0), 0.0);
        bench
            .matches(&scene([outlined(prop(steps.at(80.0, 64.0)), OutlineStyle::Contour, RED, 3.0)]))
            .map(drop)
    }),
    ("a glow is uneven", |bench| {
        let glowing =
            outlined(prop(star([90; 3]).at(80.0, 64.0)), OutlineStyle::Hull { glow: 10.0 }, YELLOW, 2.0);
        let picture = bench.nearly_matches(&scene([glowing]), 4)?;
        ensure(picture.at(82, 64) != BACKGROUND, "the glow does not reach into the hole")
    }),
    ("a scaled outline covers its sprite", |bench| {
        let picture = bench.matches(&scene([outlined(
            prop(block(60, 30, [90; 3]).at(80.0, 64.0)),
            OutlineStyle::Scaled,
            RED,
            5.0,
        )]))?;
        is(&picture, 45, 44, [255, 0, 0])?;
        is(&picture, 44, 64, BACKGROUND)
    }),
    ("a contour needs its sprite", |bench| {
        let (thing, parts) = outlined(tank(80.0, 64.0, RED), OutlineStyle::Contour, RED, 3.0);
        let picture = bench.matches(&scene([(Thing { ghost: true, ..thing }, parts)]))?;
        is(&picture, 80, 64, BACKGROUND)?;
        is(&picture, 62, 64, [255, 0, 0])
    }),
    ("an outline vanishes when its thing is just off screen", |bench| {
        let picture = bench.matches(&scene([outlined(
            prop(block(20, 20, [90; 3]).at(-12.0, 64.0)),
            OutlineStyle::Offset,
            RED,
            6.0,
        )]))?;
        is(&picture, 2, 64, [255, 0, 0])
    }),
    ("shadows add up, or fall on things, water or nothing", |bench| {
        let shadow = Some(Shadow { offset: vec2(22.0, 14.0), lean: vec2(0.25, 0.25) });
        let casting = [
            tank(40.0, 50.0, RED),
            tank(50.0, 66.0, RED),
            tank(100.0, 30.0, RED),
            tank(96.0, 92.0, RED),
            tank(-22.0, 20.0, RED),
        ];
        let mut scene = scene(casting.map(|(thing, parts)| (Thing { shadow, ..thing }, parts)));
        scene.ground = vec![
            (block(128, 128, [230; 3]).at(64.0, 64.0), false),
            (block(40, 20, [0, 90, 200]).at(80.0, 66.0), true),
        ];
        scene.frame.effects.reflections = false;
        let picture = bench.nearly_matches(&scene, 2)?;
        is(&picture, 134, 46, BACKGROUND)?;
        ensure(picture.at(76, 84)[0] < 180, "there is no shadow")
    }),
    ("a box's shadow has a gap, where the box is taken to hide it", |bench| {
        let rounded = |point: Vec2| 6.0 - (point.abs() - vec2(13.0, 20.0)).max(Vec2::ZERO).length();
        let notched = |point: Vec2| f32::from(point.distance(vec2(9.0, 0.0)) > 4.0);
        let boxes = [
            (
                art(40, 54, [190; 3], Filter::Smooth, rounded).posed(vec2(1.3, 1.1), 0.0).at(36.3, 36.6),
                vec2(9.4, 7.2),
            ),
            (
                art(40, 40, [190; 3], Filter::Smooth, notched).posed(vec2(-1.0, 1.0), 0.0).at(110.0, 30.0),
                vec2(-5.3, -4.8),
            ),
            (block(30, 30, [190; 3]).faded(0.5).at(40.0, 104.0), vec2(4.0, 4.2)),
            (block(40, 40, [190; 3]).at(110.0, 96.0), vec2(6.0, 3.0)),
        ];
        let mut scene = scene(boxes.map(|(piece, offset)| {
            let (thing, parts) = prop(piece);
            (Thing { shadow: Some(Shadow { offset, lean: vec2(0.0, 0.25) }), ..thing }, parts)
        }));
        scene.ground = vec![(block(160, 128, [230; 3]).at(80.0, 64.0), false)];
        bench.matches(&scene).map(drop)
    }),
    ("reflections leave the water, or show through each other", |bench| {
        let post = |x: f32, y: f32, rgb| {
            prop(art(24, 40, rgb, Filter::Crisp, |point| f32::from(point.x < point.y)).at(x, y))
        };
        let mut scene = scene([
            post(40.0, 40.0, [250, 0, 0]),
            post(48.0, 44.0, [0, 250, 0]),
            post(100.0, -22.0, [250; 3]),
            post(118.0, 40.0, [250; 3]),
        ]);
        let (land, water) =
            (block(160, 128, [120; 3]).at(80.0, 64.0), block(110, 90, [0, 60, 160]).at(60.0, 45.0));
        scene.ground = vec![(land, false), (water, true), (block(160, 6, [140; 3]).at(80.0, 75.0), false)];
        let picture = bench.matches(&scene)?;
        ensure(picture.at(92, 4)[0] > 40, "a thing above the screen has no reflection")
    }),
    ("decals lie on water, on nothing or on things, or out of order", |bench| {
        let mut scene = scene([prop(block(20, 30, [90; 3]).at(30.0, 60.0))]);
        scene.frame.effects.reflections = false;
        scene.ground = vec![
            (block(128, 128, [230; 3]).at(64.0, 64.0), false),
            (block(30, 128, [0, 90, 200]).at(85.0, 64.0), true),
        ];
        let stripe = |rgb, y| block(1, 1, rgb).posed(vec2(160.0, 12.0), 0.0).at(80.0, y);
        scene.decals = vec![
            stripe([255, 0, 0], 60.0),
            stripe([0, 0, 255], 66.0),
            disc(20.0, 4.0, [0; 3]).faded(0.5).at(64.0, 90.0),
        ];
        let picture = bench.matches(&scene)?;
        is(&picture, 60, 56, [255, 0, 0])?;
        is(&picture, 60, 62, [0, 0, 255])?;
        is(&picture, 70, 56, [0, 90, 200])?;
        is(&picture, 140, 56, BACKGROUND)
    }),
    ("the overlay lies under a silhouette or an outline, or out of order", |bench| {
        let mut scene =
            scene([outlined(tank(76.0, 60.0, RED), OutlineStyle::Offset, YELLOW, 4.0), cover(80.0, 60.0)]);
        let stripe = block(1, 1, [0, 255, 0]).posed(vec2(160.0, 6.0), 0.0).at(80.0, 60.0);
        scene.overlay = vec![stripe, disc(12.0, 4.0, [0, 0, 255]).faded(0.5).at(110.0, 60.0)];
        let picture = bench.matches(&scene)?;
        [10, 58, 76].into_iter().try_for_each(|x| is(&picture, x, 60, [0, 255, 0]))
    }),
    ("ink is not at its thing's own depth", |bench| {
        let mut scene = scene([tank(50.0, 60.0, RED), cover(80.0, 60.0), tank(90.0, 92.0, RED)]);
        scene.frame.effects = Effects { ink: true, ..Effects::NONE };
        scene.frame.ink_width = 3.0;
        is(&bench.matches(&scene)?, 46, 60, [26, 22, 38])
    }),
    ("edges are not at the steps in depth", |bench| {
        let smoke =
            (Thing { translucent: true, ..Thing::at(120.0) }, vec![block(16, 16, [250; 3]).at(80.0, 24.0)]);
        let mut scene = scene([cover(40.0, 60.0), cover(104.0, 60.0), cover(120.0, 80.0), smoke]);
        let plain = bench.matches(&scene)?;
        scene.frame.effects.edges = true;
        let lined = bench.draw(&scene);
        let within = |x: i32, y: i32, [left, top, right, bottom]: [i32; 4]| {
            (left..right).contains(&x) && (top..bottom).contains(&y)
        };
        let depth = |x, y| {
            if within(x, y, [88, 44, 152, 116]) { 2 } else { i32::from(within(x, y, [8, 24, 136, 96])) }
        };
        pixels().try_for_each(|pixel| {
            let step = (0..9).any(|n| {
                depth(pixel.x as i32 + n % 3 - 1, pixel.y as i32 + n / 3 - 1)
                    != depth(pixel.x as i32, pixel.y as i32)
            });
            ensure(
                step == (lined.at(pixel.x, pixel.y) != plain.at(pixel.x, pixel.y)),
                format!("{pixel}: a step is {step}"),
            )
        })
    }),
    ("the depth and stencil views are not the real buffers", |bench| {
        let window = bench.draw(&scene([tank(48.0, 60.0, RED), cover(80.0, 60.0)]));
        let mut view = |buffer, last| Picture(bench.renderer.capture(gl(), buffer, last));
        ensure(
            view(Buffer::Color, None).differences(&window) == 0,
            "the capture is not what the window shows",
        )?;
        let (depth, before, after) =
            (view(Buffer::Depth, None), view(Buffer::Stencil, Some("things")), view(Buffer::Stencil, None));
        is(&depth, 30, 42, [0; 3])?;
        ensure(
            0 < depth.at(40, 60)[0] && depth.at(40, 60) < depth.at(54, 60),
            "the crate is not nearer than the tank",
        )?;
        ensure(
            before.at(54, 60) == before.at(100, 60) && before.at(54, 60) != before.at(40, 60),
            "cover is not marked",
        )?;
        ensure(after.at(54, 60) != after.at(100, 60), "the silhouette is not marked")
    }),
];
