//! Driving, and seeded properties of collision: it slides, and never sticks or tunnels.

use super::yard::{TILE, Yard, count, drive, fire, level, open_ground, thing};
use crate::level::{Class, Level, Shape, Thing};
use crate::sim::math::{Dice, heading};
use crate::sim::snapshot::in_order;
use crate::sim::terrain::{Material, Search};
use crate::sim::{Event, Motion, Pose, RULES, Shell, TankId};
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

const DRIVER: TankId = TankId(0);

fn polygon(points: impl IntoIterator<Item = Vec2>) -> Shape {
    Shape::Polygon(points.into_iter().map(|point| point * TILE).collect())
}

fn with_walls(start: Vec2, shapes: Vec<Shape>) -> Level {
    let mut level = open_ground(Vec2::splat(16.0));
    level.things.push(thing(Class::Player { hp: Some(1000), build: Box::default() }, start));
    level.things.push(Thing { shapes, ..thing(Class::Wall { bounce: true }, Vec2::ZERO) });
    level
}

/// Discs, blocks, fences and concave stars, thrown down anyhow.
fn clutter(dice: &mut Dice) -> Vec<Shape> {
    let shape = |index: u32| {
        let centre = vec2(dice.between(0.0, 16.0), dice.between(0.0, 16.0));
        let size = dice.between(0.2, 1.6);
        let ray =
            |point: u32| heading(point as f32 * TAU / 10.0 + size) * [size, size * 0.35][point as usize % 2];
        match index % 4 {
            0 => Shape::Circle { centre: centre * TILE, radius: size * TILE / 2.0 },
            1 => thing(Class::Wall { bounce: true }, centre).shapes.remove(0),
            2 => polygon([centre, centre + dice.direction() * size * 2.0]),
            _ => polygon((0..10).map(|point| centre + ray(point))),
        }
    };
    (0..32).map(shape).collect()
}

#[test]
fn a_tank_is_at_full_speed_and_stops_within_a_tenth_of_a_second() {
    let mut yard = Yard::new("P........");
    yard.hold(drive(1.0, 0.0), 0.1);
    let speed = |yard: &Yard| yard.get::<Motion>(DRIVER).velocity.length();
    assert!((speed(&yard) - RULES.tanks.squad.speed).abs() < 0.01);
    yard.wait(0.1);
    assert_eq!(speed(&yard), 0.0);
}

#[test]
fn a_tank_sets_off_in_screen_directions_while_its_hull_swings_round() {
    let mut yard = Yard::new("....P");
    yard.tick(drive(-1.0, 0.0));
    assert!(yard.place(DRIVER).x < 4.5);
    yard.hold(drive(-1.0, 0.0), 0.3);
    assert!((yard.get::<Pose>(DRIVER).hull.abs() - PI).abs() < 0.01);
    assert_eq!(yard.place(DRIVER).y, 0.5);
}

#[test]
fn sliding_along_separate_wall_tiles_loses_no_speed_at_the_seams() {
    for push in [0.2, 1.0, 3.0] {
        let mut yard = Yard::new("P................... ####################");
        yard.hold(drive(1.0, push), 1.0);
        let expected = RULES.tanks.squad.speed * vec2(1.0, push).normalize().x;
        for _ in 0..200 {
            yard.tick(drive(1.0, push));
            let velocity = yard.get::<Motion>(DRIVER).velocity;
            assert!((velocity.x - expected).abs() < 0.03, "{velocity} at push {push}");
        }
    }
}

#[test]
fn a_tank_slips_into_a_one_tile_gap_that_it_is_not_lined_up_with() {
    for offset in [-0.45, -0.2, 0.3, 0.45] {
        let mut level = level("...#.... P....... ...#....");
        level.things[1].centre.y += offset * TILE;
        let mut yard = Yard::of(&level, 0);
        yard.hold(drive(1.0, 0.0), 2.5);
        assert!(yard.place(DRIVER).x > 5.0, "{offset}");
    }
}

#[test]
fn water_and_the_edge_stop_a_tank_and_a_bush_does_not() {
    let mut yard = Yard::new("P*.~.");
    yard.hold(drive(1.0, 0.0), 2.0);
    assert!((yard.place(DRIVER).x - (3.0 - RULES.driving.tank_radius)).abs() < 0.01);
    yard.hold(drive(-1.0, 0.0), 2.0);
    assert!((yard.place(DRIVER).x - RULES.driving.tank_radius).abs() < 0.01);
}

#[test]
fn a_tank_placed_inside_a_wall_starts_beside_it() {
    let mut level = level(".###. .###. .###.");
    level.things.push(thing(Class::Player { hp: None, build: Box::default() }, vec2(2.2, 1.5)));
    let yard = Yard::of(&level, 0);
    assert!(yard.place(DRIVER).x < 1.0);
}

#[test]
fn a_tank_among_random_shapes_never_overlaps_one_and_can_always_back_out() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let mut yard = Yard::of(&with_walls(Vec2::splat(8.0), clutter(&mut dice)), seed);
        for _ in 0..25 {
            let (way, mut came_from) = (dice.direction(), None);
            for _ in 0..40 {
                let before = yard.place(DRIVER);
                yard.tick(drive(way.x, way.y));
                let now = yard.place(DRIVER);
                let overlap = yard.sim.terrain.nearest(now, RULES.driving.tank_radius - 0.01, Material::WALL);
                assert!(overlap.is_none() && now.distance(before) < 0.1, "seed {seed} at {now}");
                came_from = Some(before).filter(|before| before.distance(now) > 0.03).or(came_from);
            }
            let here = yard.place(DRIVER);
            if let Some(back) = came_from.map(|place| (place - here).normalize_or_zero()) {
                let out = yard.sim.terrain.clearance(RULES.driving.tank_radius).slide(here, back * 0.05);
                assert!(out.distance(here) > 0.01, "seed {seed} sticks at {here}");
            }
        }
    }
}

#[test]
fn nothing_tunnels_out_of_a_concave_pen_of_thin_fences() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let post = |index: u32| 8.0 + heading(index as f32 * TAU / 12.0) * dice.between(1.5, 5.0);
        let posts: Vec<_> = (0..12).map(post).collect();
        let fences = (0..12).map(|index| polygon([posts[index], posts[(index + 1) % 12]]));
        let mut level = with_walls(Vec2::splat(8.0), fences.collect());
        level.things.push(Thing {
            shapes: vec![polygon(posts)],
            ..thing(Class::Hint { text: "in".into(), speaker: String::new() }, Vec2::ZERO)
        });
        let mut yard = Yard::of(&level, seed);
        for step in 0..60 {
            let way = dice.direction();
            let input = if step % 2 == 0 { drive(way.x, way.y) } else { fire(way.x, way.y) };
            yard.until(input, 0.6, |yard| {
                let shells = in_order::<Shell>(&yard.sim.world);
                for place in shells.iter().map(|(_, shell)| shell.position).chain([yard.place(DRIVER)]) {
                    assert!(
                        yard.sim.terrain.nearest(place, 0.0, Material::HINT).is_some(),
                        "seed {seed}: {place}"
                    );
                }
                false
            });
        }
        assert!(count!(yard, Event::Bounced { .. }) > 10);
    }
}

#[test]
fn a_shell_meets_a_row_of_wall_tiles_as_one_flat_face() {
    let yard = Yard::new("........ ........ ........ ########");
    for step in 0..400 {
        let (from, direction) = (vec2(0.5 + step as f32 / 100.0, 1.0), vec2(0.6, 0.8));
        let first = yard.sim.terrain.flight(from, direction, 9.0, 0).next().unwrap();
        assert_eq!(first.ends_on.unwrap().normal, -Vec2::Y, "from {from}");
    }
}

#[test]
fn a_way_is_found_through_a_one_tile_gap_wherever_it_lies_and_not_through_a_narrow_one() {
    for step in 0..20 {
        for (gap, passable) in [(1.0, true), (0.65, false)] {
            let top = 7.0 + step as f32 / 20.0;
            let block = |from, to| polygon([vec2(7.3, from), vec2(8.3, from), vec2(8.3, to), vec2(7.3, to)]);
            let yard = Yard::of(&with_walls(Vec2::ONE, vec![block(0.0, top), block(top + gap, 16.0)]), 0);
            let search = Search {
                from: Vec2::ONE,
                to: Vec2::splat(15.0),
                good_enough: &|_| false,
                breach: None,
                hazards: &[],
            };
            assert_eq!(
                yard.sim.terrain.clearance(RULES.driving.tank_radius).find_way(&search).arrives,
                passable,
                "{gap} at {top}"
            );
        }
    }
}
