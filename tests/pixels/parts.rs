//! A thing's parts are one shape: scenes of the game's own tanks.

use crate::Case;
use crate::bench::{Picture, ensure, pixels};
use crate::model::{Extra, Scene, flattened};
use crate::rules::{BACKGROUND, RED, YELLOW, cover, is, outlined, scene, tank};
use crate::shapes::{Art, Piece, block, disc};
use hulldown::engine::glam::{Vec2, vec2};
use hulldown::engine::*;
use hulldown::unstable::Sheets;

const KINDS: [&str; 8] = ["player", "sentry", "gunner", "scout", "sniper", "sapper", "stalker", "heavy"];
const PLACE: Vec2 = vec2(80.3, 63.8);

/// As the game builds one: a dark copy of the hull, the hull and the turret.
pub fn real_tank(sheets: &Sheets, kind: &str, heading: f32, aim: f32, camera: &Camera) -> Vec<Piece> {
    let piece = |name: String, angle: f32, drop: f32| {
        let pixels = sheets.pixels(&name);
        let size = vec2(pixels.width() as f32, pixels.height() as f32);
        let art = Art { size, rgba: pixels.to_vec(), filter: Filter::Smooth };
        Piece::new(art).posed(Vec2::splat(0.75), angle).at(PLACE.x, PLACE.y + drop)
    };
    let side = Piece { tint: Color::rgb(96, 90, 128), ..piece(format!("hull_{kind}_0"), heading, 5.0) };
    let parts =
        [side, piece(format!("hull_{kind}_0"), heading, 0.0), piece(format!("turret_{kind}"), aim, -5.0)];
    parts.map(|part| part.on_subpixels(camera)).into()
}

fn screen_of_cover() -> (Thing, Vec<Piece>) {
    (
        Thing { cover: true, ..Thing::at(500.0) },
        vec![block(1, 1, [190, 140, 80]).posed(vec2(160.0, 128.0), 0.0).at(80.0, 64.0)],
    )
}

/// One scene for each effect that `parts` can have.
fn effects(parts: &[Piece]) -> [(&'static str, Scene); 4] {
    let on = |water, thing| {
        let mut scene = scene([(thing, parts.to_vec())]);
        scene.ground = vec![(block(160, 128, [240; 3]).at(80.0, 64.0), water)];
        (scene.frame.shadow_color, scene.frame.reflection_tint) =
            (Color([0, 0, 60, 200]), Color([255, 230, 200, 200]));
        scene
    };
    let hidden = (Thing { silhouette: Some(YELLOW.faded(0.86)), ..Thing::at(64.0) }, parts.to_vec());
    let line = Some(Outline { style: OutlineStyle::Offset, color: RED.faded(0.8), width: 3.0 });
    let shadow = Some(Shadow { offset: vec2(30.0, 12.0), lean: Vec2::ZERO });
    [
        ("silhouette", scene([hidden, screen_of_cover()])),
        ("outline", on(false, Thing { outline: line, ghost: true, ..Thing::at(64.0) })),
        ("shadow", on(false, Thing { shadow, ..Thing::at(64.0) })),
        ("reflection", on(true, Thing::at(64.0))),
    ]
}

fn worst_difference(one: &Picture, other: &Picture) -> u8 {
    let colors = |(index, _): &(usize, _)| index % 4 != 3;
    one.0.iter().zip(&other.0).enumerate().filter(colors).map(|(_, (a, b))| a.abs_diff(*b)).max().unwrap()
}

pub const CASES: &[Case] = &[
    ("the effects of a tank differ from those of its parts flattened into one picture", |bench| {
        let sheets = Sheets::load();
        for (turn, kind) in KINDS.into_iter().cycle().take(32).enumerate() {
            bench.renderer.clear_images();
            let parts =
                real_tank(&sheets, kind, 0.41 * turn as f32, 1.13 * turn as f32, &scene([]).frame.camera);
            let whole = flattened(&parts, &scene([]).frame.camera);
            for ((effect, apart), (_, together)) in
                effects(&parts).into_iter().zip(effects(std::slice::from_ref(&whole)))
            {
                let worst = worst_difference(&bench.draw(&apart), &bench.draw(&together));
                ensure(worst <= 6, format!("the {effect} of the {kind}, in turn {turn}, is off by {worst}"))?;
            }
        }
        Ok(())
    }),
    ("the turret has no tone of its own, or a seam round it", |bench| {
        let sheets = Sheets::load();
        [("player", 1.0, 0.0), ("heavy", 1.4, 0.7)].into_iter().try_for_each(|(kind, zoom, rotation)| {
            let thing = Thing { silhouette: Some(RED.faded(0.8)), ..Thing::at(64.0) };
            let camera = Camera { zoom, rotation, ..scene([]).frame.camera };
            let mut scene = scene([(thing, real_tank(&sheets, kind, 0.3, 2.0, &camera)), screen_of_cover()]);
            scene.things[1].1[0] = block(1, 1, [0; 3]).posed(Vec2::splat(400.0), 0.0);
            scene.extras.insert(0, Extra { second_tone: Some((2, Color::WHITE)), ..Extra::default() });
            scene.frame.camera = camera;
            let picture = bench.matches(&scene)?;
            let count = |color| pixels().filter(|pixel| picture.at(pixel.x, pixel.y) == color).count();
            ensure(count([204, 0, 0]) > 500 && count([204; 3]) > 500, "there are not two flat tones")
        })
    }),
    ("many parts, or parts that leave the screen, are not one shape", |bench| {
        let beads = |y: f32| {
            (0..14u8).map(move |n| disc(9.0, 5.0, [250; 3]).at(f32::from(n) * 14.25 - 15.0, y)).collect()
        };
        let hidden = |y| (Thing { silhouette: Some(RED.faded(0.7)), ..Thing::at(y) }, beads(y));
        let lined = outlined(hidden(-5.0), OutlineStyle::Offset, YELLOW, 4.0);
        bench.matches(&scene([lined, hidden(40.0), hidden(125.0), screen_of_cover()])).map(drop)
    }),
    ("things vanish once the sheet is full", |bench| {
        let pane = block(1, 1, [9; 3]).posed(vec2(160.0, 128.0), 0.0).at(80.0, 64.0);
        let filler = (
            Thing {
                silhouette: Some(Color([0; 4])),
                shadow: Some(Shadow { offset: Vec2::ZERO, lean: Vec2::ZERO }),
                ..Thing::at(0.0)
            },
            vec![pane; 2],
        );
        let things = std::iter::repeat_n(filler, 140).chain([tank(76.0, 60.0, RED), cover(80.0, 60.0)]);
        is(&bench.draw(&scene(things)), 76, 60, [255, 0, 0])
    }),
    ("what is only heard shows more than its silhouette, or less", |bench| {
        let (thing, parts) = tank(48.0, 60.0, RED);
        let shadow = Some(Shadow { offset: vec2(-12.0, 0.0), lean: Vec2::ZERO });
        let mut scene =
            scene([(Thing { shadow, ..thing }, parts), cover(80.0, 60.0), tank(66.0, 70.0, YELLOW)]);
        scene.extras.insert(
            0,
            Extra { silhouette_only: true, second_tone: Some((1, Color::WHITE)), ..Extra::default() },
        );
        let ground = |y, water| (block(1, 1, BACKGROUND).posed(vec2(160.0, 76.0), 0.0).at(80.0, y), water);
        scene.ground = vec![ground(38.0, false), ground(114.0, true)];
        let picture = bench.matches(&scene)?;
        [(40, 60), (50, 54)].into_iter().try_for_each(|(x, y)| is(&picture, x, y, [255, 0, 0]))?;
        [(26, 60), (40, 90)].into_iter().try_for_each(|(x, y)| is(&picture, x, y, BACKGROUND))?;
        is(&picture, 62, 70, [255, 240, 0])?;
        scene.frame.darkness = 0.9;
        is(&bench.matches(&scene)?, 40, 60, [255, 0, 0])
    }),
];
