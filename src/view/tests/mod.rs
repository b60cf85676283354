//! The rules of the picture that need no window.

mod aiming;
mod devices;
mod enemies;
pub mod scene;

use super::art::repainted;
use super::banks::Banks;
use super::fixtures::Fixtures;
use super::footprints::{Footprints, Stroke, Subject};
use super::{Audience, Palette, Sheets, aim};
use crate::engine::Color;
use crate::level::{EnemyKind, Level};
use crate::sim::{Command, Difficulty, Event, Input, Shell, Sim};
use glam::{Mat3, Vec2, Vec3, vec2};
use image::RgbaImage;

fn yard(objects: &[String]) -> (Level, Sim) {
    let level = scene::level(&[], objects);
    let sim = Sim::new(&level, 0, Difficulty::Normal);
    (level, sim)
}

/// With its middle at that place, in tiles.
fn tank(class: &str, x: f32, y: f32, property: (&str, &str)) -> String {
    scene::point(class, [x, y], 0, &[property])
}

/// Filling the cell whose top left corner that is.
fn stock_crate(x: u32, y: u32) -> String {
    format!(r#"gid="1" x="{}" y="{}" width="128" height="256">"#, x * 128, (y + 1) * 128)
}

fn wall(x: u32, y: u32, width: u32, height: u32) -> String {
    scene::area("wall", [x, y, width, height], &[])
}

/// Far out of the way, so that the mission is not won at once.
fn distant_enemy() -> String {
    tank("enemy", 0.5, 11.5, ("kind", "sentry"))
}

fn aim_at(direction: Vec2, fire: bool) -> Input {
    Command::new(Vec2::ZERO, Some(direction.to_angle()), fire, false).into()
}

fn footprints_for(at: Vec2, radius: f32) -> Vec<Stroke> {
    let (level, sim) = yard(&[
        tank("player", 15.0, 1.0, ("hp", "3")),
        stock_crate(5, 5),
        stock_crate(6, 5),
        stock_crate(12, 5),
    ]);
    Footprints::default().strokes(&[Subject { at, radius }], &sim, &level, &mut Fixtures::new(&level))
}

#[test]
fn a_footprint_shows_only_while_something_is_behind_its_cover() {
    for (place, at) in
        [("in front", vec2(6.0, 6.5)), ("beside", vec2(4.55, 5.4)), ("far behind", vec2(6.0, 3.0))]
    {
        assert!(footprints_for(at, 0.4).is_empty(), "{place}");
    }
    for radius in [0.4, 0.08] {
        let strokes = footprints_for(vec2(6.0, 4.6), radius);
        assert!(strokes.iter().any(|stroke| stroke.strength == 1.0));
        assert!(strokes.iter().all(|stroke| stroke.to.x < 7.1), "the third crate hides nothing");
    }
}

#[test]
fn a_footprint_is_the_hidden_edge_of_what_stops_shells() {
    let strokes = footprints_for(vec2(6.0, 4.6), 0.4);
    let is_near = |a: f32, b: f32| (a - b).abs() < 0.07;
    let middles = || strokes.iter().map(|stroke| stroke.from.midpoint(stroke.to));
    let back: f32 = strokes.iter().map(|stroke| (stroke.to.x - stroke.from.x).abs()).sum();
    assert!((1.8..=2.01).contains(&back), "the back edge is {back} tiles long");
    // Neither the front, which the picture shows, nor the joint between the two crates.
    for at in middles() {
        assert!(is_near(at.y, 5.0) || is_near(at.x, 5.0) || is_near(at.x, 7.0), "{at}");
    }
}

#[test]
fn the_aim_line_is_where_the_shells_then_go() {
    for (upgrades, shells) in [("", 1), ("fan", 3), ("piercing", 1), ("fan, piercing", 3)] {
        let player = tank("player", 6.5, 5.5, ("upgrades", upgrades));
        let (_, mut sim) = yard(&[player, distant_enemy(), stock_crate(9, 5), wall(13, 0, 1, 12)]);
        let direction = vec2(1.0, 0.1);
        (0..30).for_each(|_| sim.tick(&[aim_at(direction, false)]));
        let lines = aim::lines(&sim, Audience::SHARED, 1.0, None);
        assert_eq!(lines.len(), shells, "{upgrades}");

        let (mut flown, muzzle) = (Vec::new(), vec2(6.5, 5.5));
        for tick in 0..240 {
            sim.tick(&[aim_at(direction, tick == 0)]);
            let mut shells = sim.world().query::<&Shell>();
            flown.extend(
                shells.iter().filter(|shell| Some(shell.owner) == sim.selected()).map(|shell| shell.position),
            );
        }
        let dots: Vec<Vec2> = lines.into_iter().flat_map(|line| line.dots).collect();
        let is_near =
            |points: &[Vec2], at: Vec2, tiles| points.iter().any(|point| point.distance(at) < tiles);
        for &dot in &dots {
            assert!(is_near(&flown, dot, 0.2), "{upgrades}: no shell came to the dot at {dot}");
        }
        for at in flown.into_iter().filter(|at| at.distance(muzzle) > 1.0) {
            assert!(is_near(&dots, at, 0.45), "{upgrades}: no dot shows the shell at {at}");
        }
        assert_eq!(
            dots.iter().any(|dot| dot.x > 12.0 && dot.y > 5.9 && dot.y < 6.3),
            upgrades.contains("piercing")
        );
    }
}

/// The lingering paths just after one shot has hit a sentry, and three seconds later.
fn paths_after_a_hit(direction: Vec2) -> [Vec<Vec<Vec2>>; 2] {
    let enemy = tank("enemy", 9.0, 5.0, ("kind", "sentry"));
    let (_, mut sim) = yard(&[tank("player", 5.0, 5.0, ("hp", "99")), enemy, wall(0, 2, 20, 1)]);
    let mut banks = Banks::default();
    let mut tick = |fire| {
        sim.tick(&[aim_at(direction, fire)]);
        banks.tick(&sim);
        let hit =
            |event: &Event| matches!(event, Event::TankHit { tank, .. } if Some(*tank) != sim.selected());
        (sim.events().iter().any(hit), banks.paths.iter().map(|path| path.corners.clone()).collect())
    };
    let (_, at_the_hit) = (0..200).map(|count| tick(count == 15)).find(|(hit, _)| *hit).expect("a hit");
    [at_the_hit, (0..180).fold(Vec::new(), |_, _| tick(false).1)]
}

#[test]
fn only_a_bank_shot_leaves_its_path_and_only_for_a_while() {
    let [banked, later] = paths_after_a_hit(vec2(1.0, -0.96));
    let [muzzle, bounce, hit] = banked[0][..] else { panic!("{banked:?}") };
    assert!(muzzle.distance(vec2(5.0, 5.0)) < 1.0 && hit.distance(vec2(9.0, 5.0)) < 0.6, "{banked:?}");
    assert!(bounce.distance(vec2(7.0, 3.0)) < 0.2, "{bounce}");
    assert!(later.is_empty());
    assert!(paths_after_a_hit(Vec2::X)[0].is_empty());
}

fn rgb([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into())
}

fn commonest_paint(pixels: &RgbaImage) -> Vec3 {
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    // Ink and iron are darker than any paint but the stalker's.
    for pixel in pixels.pixels().filter(|pixel| pixel[3] == u8::MAX && rgb(pixel.0).max_element() > 100.0) {
        *counts.entry(pixel.0).or_default() += 1;
    }
    rgb(counts.into_iter().max_by_key(|(_, count)| *count).unwrap().0)
}

#[test]
fn a_seats_colour_covers_hull_and_turret() {
    let sheets = Sheets::load();
    for color in [Palette::STANDARD.seats, Palette::COLOR_BLIND.seats].concat() {
        for part in ["hull_player_0", "hull_player_1", "turret_player"] {
            let painted = repainted(sheets.pixels(part), color);
            let in_colour = painted.pixels().filter(|pixel| rgb(pixel.0).distance(rgb(color.0)) < 16.0);
            assert!(in_colour.count() > 300, "{part} in {color:?}");
        }
    }
    let red = repainted(sheets.pixels("turret_player"), Color::rgb(255, 0, 0));
    assert!(
        red.pixels().all(|pixel| pixel[3] < u8::MAX || i32::from(pixel[2]) - i32::from(pixel[0]) < 60),
        "blue is left"
    );
}

/// A colour as it looks with no green cones, by the matrix of Viénot, Brettel and Mollon (1999).
fn without_green_cones(color: Vec3) -> Vec3 {
    let rows = Mat3::from_cols_array(&[0.29275, 0.70725, 0.0, 0.29275, 0.70725, 0.0, -0.02234, 0.02234, 1.0]);
    (rows.transpose() * (color / 255.0).powf(2.2)).max(Vec3::ZERO).powf(1.0 / 2.2) * 255.0
}

#[test]
fn no_seat_looks_like_an_enemy_or_another_seat() {
    let sheets = Sheets::load();
    for palette in [Palette::STANDARD, Palette::COLOR_BLIND] {
        let eye = |color| if palette == Palette::COLOR_BLIND { without_green_cones(color) } else { color };
        let differ = |a: Vec3, b: Vec3| eye(a).distance(eye(b)) > 70.0;
        for (index, seat) in palette.seats.map(|color| rgb(color.0)).into_iter().enumerate() {
            assert!(seat.z >= seat.x, "{seat} is a warm colour");
            assert!(differ(seat, rgb(palette.enemy.0)), "{seat}");
            assert!(palette.seats[..index].iter().all(|other| differ(seat, rgb(other.0))), "{seat}");
            if palette == Palette::STANDARD {
                for (kind, _) in EnemyKind::all() {
                    assert!(
                        differ(seat, commonest_paint(sheets.pixels(&format!("hull_{kind}_0")))),
                        "{seat} and the {kind}"
                    );
                }
            }
        }
    }
}
