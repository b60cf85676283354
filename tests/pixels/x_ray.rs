//! The X-ray style of silhouette.

use crate::Case;
use crate::bench::{ensure, pixels};
use crate::model::{Extra, Scene};
use crate::parts::real_tank;
use crate::rules::{RED, YELLOW, cover, is, scene, tank};
use crate::shapes::{Piece, block};
use hulldown::engine::glam::{Vec2, vec2};
use hulldown::engine::*;
use hulldown::unstable::Sheets;

/// Every thing that has a silhouette becomes an X-ray with a white rim.
fn x_rayed(mut scene: Scene) -> Scene {
    for index in (0..scene.things.len()).filter(|index| scene.things[*index].0.silhouette.is_some()) {
        scene.extras.entry(index).or_default().x_ray = Some((Color::WHITE, 2.0));
    }
    scene
}

fn wall_of(grey: u8) -> (Thing, Vec<Piece>) {
    (Thing { cover: true, ..Thing::at(500.0) }, vec![block(1, 1, [grey; 3]).posed(Vec2::splat(600.0), 0.0)])
}

fn hidden_square(x: f32, y: f32) -> (Thing, Vec<Piece>) {
    let square = block(1, 1, [255; 3]).posed(vec2(40.0, 40.0), 0.0).at(x, y);
    (Thing { silhouette: Some(RED), ..Thing::at(y + 20.0) }, vec![square])
}

pub const CASES: &[Case] = &[
    ("an X-ray lets less than a third of the cover's contrast through", |bench| {
        let [dark, light] =
            [0, 255].map(|grey| bench.draw(&x_rayed(scene([hidden_square(80.0, 64.0), wall_of(grey)]))));
        let contrast = light.at(80, 64)[1] - dark.at(80, 64)[1];
        ensure((85..128).contains(&contrast), format!("{contrast} of 255 shows through"))?;
        [dark, light].iter().try_for_each(|picture| is(picture, 61, 64, [255; 3]))
    }),
    ("X-rays that overlap merge, or tint a pixel twice", |bench| {
        let squares = [(50.0, 50.0), (70.0, 60.0), (90.0, 70.0)].map(|(x, y)| hidden_square(x, y));
        let picture = bench.matches(&x_rayed(scene(squares.into_iter().chain([wall_of(0)]))))?;
        let rims: Vec<_> = (0..160).filter(|x| picture.at(*x, 60) == [255; 3]).collect();
        ensure(rims == [30, 31, 50, 51, 70, 71, 108, 109], format!("the rims are at {rims:?}"))?;
        [40, 60, 80].into_iter().try_for_each(|x| is(&picture, x, 60, [153, 0, 0]))
    }),
    ("an X-ray leaves its cover, changes a flat silhouette, or has a rim at the screen's edge", |bench| {
        let things =
            [tank(48.0, 60.0, RED), hidden_square(150.0, 40.0), cover(80.0, 60.0), cover(150.0, 40.0)];
        let mut scene = x_rayed(scene(things));
        scene.things.push(tank(90.0, 50.0, YELLOW));
        let picture = bench.matches(&scene)?;
        is(&picture, 90, 50, [255, 240, 0])?;
        ensure(picture.at(159, 40)[1] < 100, "there is a rim at the edge of the screen")?;
        scene.frame.effects.silhouettes = false;
        let without = bench.draw(&scene);
        pixels()
            .filter(|pixel| pixel.x < 48)
            .try_for_each(|pixel| is(&picture, pixel.x, pixel.y, without.at(pixel.x, pixel.y)))
    }),
    ("the X-ray of a real tank hides its parts, at any zoom, or when it is only heard", |bench| {
        let sheets = Sheets::load();
        for (kind, zoom, rotation, heard) in [("gunner", 1.0, 0.0, false), ("heavy", 1.3, 0.7, true)] {
            let camera = Camera { zoom, rotation, ..scene([]).frame.camera };
            let parts = real_tank(&sheets, kind, 0.3, 2.0, &camera);
            let mut scene = scene([(Thing { silhouette: Some(RED), ..Thing::at(64.0) }, parts), wall_of(0)]);
            scene.extras.insert(
                0,
                Extra { second_tone: Some((2, YELLOW)), silhouette_only: heard, ..Extra::default() },
            );
            scene.frame.camera = camera;
            let picture = bench.matches(&x_rayed(scene))?;
            let count =
                |is: fn([u8; 3]) -> bool| pixels().filter(|pixel| is(picture.at(pixel.x, pixel.y))).count();
            let hull = count(|[red, green, _]| red > 70 && green == 0);
            let turret = count(|[_, green, blue]| green > 70 && blue == 0);
            let lines = count(|[red, _, blue]| (20..55).contains(&red) && blue == 0);
            ensure(
                hull.min(turret).min(lines) > 100,
                format!("{kind}: {hull} of hull, {turret} of turret, {lines} of lines"),
            )?;
        }
        Ok(())
    }),
];
