//! What a frame shows of the things that never move.

use super::distant_enemy;
use super::scene::{Properties, Scene, area, player, point, tile};
use crate::engine::contents::Item;
use crate::sim::{Command, Difficulty, Sim};
use crate::view::Palette;
use glam::{Vec2, vec2};

fn scene(settings: Properties, objects: &[String]) -> Scene {
    Scene::new(settings, &[&[player(1.0, 1.0), distant_enemy()], objects].concat())
}

#[test]
fn one_stage_draws_what_is_there_on_each_difficulty() {
    let hard = &[("difficulty", "hard")];
    let objects = [
        area("wall", [3, 1, 1, 1], hard),
        area("water", [6, 5, 1, 1], hard),
        tile(206, [8, 5], hard),
        point("light", [12.0, 5.0], 0, hard),
    ];
    let mut scene = scene(&[("darkness", "0.6")], &objects);
    let counts = [Difficulty::Normal, Difficulty::Hard, Difficulty::Easy].map(|difficulty| {
        scene.sim = Sim::new(scene.stage.level(), 0, difficulty);
        let picture = scene.picture();
        let count = |is_one: fn(&Item) -> bool| picture.items.iter().filter(|item| is_one(item)).count();
        [
            picture.places_of(scene.art().pieces.wall.image).len(),
            count(|item| matches!(item, Item::Wall(_))),
            count(|item| matches!(item, Item::Water(_))),
            count(|item| matches!(item, Item::Ground(_))),
            count(|item| matches!(item, Item::Light(light) if light.at == vec2(12.0, 5.0) * 128.0)),
        ]
    });
    assert_eq!(counts, [[0; 5], [1; 5], [0; 5]]);
}

#[test]
fn a_bare_shape_looks_like_what_it_does() {
    let soft = &[("bounce", "false")];
    let objects = [
        area("surface", [3, 5, 1, 1], &[("grip", "0.1")]),
        area("surface", [6, 5, 1, 1], &[("pace", "0.5")]),
        area("wall", [9, 5, 1, 1], soft),
        area("gate", [12, 5, 1, 1], soft),
        area("gate", [15, 5, 1, 1], &[]),
    ];
    let mut scene = scene(&[], &objects);
    let (picture, pieces) = (scene.picture(), &scene.art().pieces);
    let columns = [pieces.ice, pieces.bog, pieces.sandbags, pieces.gate]
        .map(|piece| picture.places_of(piece.image).iter().map(|at| at.x as u32).collect::<Vec<_>>());
    assert_eq!(columns, [vec![3], vec![6], vec![9, 12], vec![12, 15]]);
}

#[test]
fn a_bog_throws_up_mud_and_firm_ground_does_not() {
    for (pace, sprays) in [("0.5", true), ("1.5", false)] {
        let mut scene = scene(&[], &[area("surface", [0, 0, 8, 3], &[("pace", pace)])]);
        (0..40).for_each(|_| scene.tick(Command::new(Vec2::X, None, false, false).into()));
        let (picture, pieces) = (scene.picture(), &scene.art().pieces);
        let puffs = [pieces.puff_0, pieces.puff_1, pieces.puff_2];
        assert_eq!(puffs.iter().any(|puff| !picture.places_of(puff.image).is_empty()), sprays);
    }
}

#[test]
fn endings_and_bare_zones_are_not_drawn() {
    let unseen = [
        area("ending", [3, 5, 1, 1], &[("outcome", "lost"), ("after", "60")]),
        area("alarm", [6, 5, 2, 2], &[]),
        area("trigger", [9, 5, 1, 1], &[("by", "enemy")]),
    ];
    let [with, without] = [&unseen[..], &[]].map(|objects| format!("{:?}", scene(&[], objects).picture()));
    assert!(with == without);
}

#[test]
fn a_row_of_gates_on_a_beat_has_one_dial_that_runs_down_to_each_change() {
    let gate = |x, every| area("gate", [x, 5, 1, 1], &[("every", every)]);
    let mut scene = scene(&[], &[gate(5, "2"), gate(6, "2"), gate(7, "2"), gate(8, "9"), gate(15, "2")]);
    let mut dials = scene.picture().places_of(scene.art().disc);
    dials.dedup_by(|a, b| a.distance(*b) < 0.01);
    let mut columns: Vec<_> = dials.iter().map(|dial| dial.x as u32).collect();
    columns.sort_unstable();
    assert_eq!(columns, [6, 8, 15]);

    let palette = Palette::STANDARD;
    let [shut, about_to_open, open] = [5, 100, 20].map(|ticks| {
        scene.wait(ticks);
        let (picture, dash) = (scene.picture(), scene.art().dash);
        [palette.enemy, palette.objective]
            .map(|color| picture.marks(dash, color).iter().filter(|at| at.x > 14.0).count())
    });
    assert!(
        shut[0] > 3 * about_to_open[0] && about_to_open[0] > 0 && shut[1] == 0,
        "{shut:?} {about_to_open:?}"
    );
    assert!(open[0] == 0 && open[1] > 3 * about_to_open[0], "{open:?}");
}

#[test]
fn a_plate_says_whom_it_waits_for_and_a_switch_that_it_repeats() {
    let plate = |x, by| tile(103, [x, 5], &[("by", by)]);
    let switch = |x, repeat| tile(101, [x, 8], &[("repeat", repeat)]);
    let objects = [
        plate(3, "squad"),
        plate(6, "shell"),
        plate(9, "enemy"),
        plate(12, "ally"),
        switch(5, "false"),
        switch(15, "true"),
    ];
    let mut scene = scene(&[], &objects);
    let (picture, art) = (scene.picture(), scene.art());
    let emblems = [art.pieces.reticle, art.pieces.icon_flag, art.pieces.icon_escort];
    assert_eq!(
        emblems.map(|emblem| picture.places_of(emblem.image)),
        [6.0, 9.0, 12.0].map(|x| vec![vec2(x, 5.0)])
    );
    let arrows = picture.places_of(art.dash);
    assert!(!arrows.is_empty() && arrows.iter().all(|at| at.distance(vec2(15.0, 8.0)) < 0.8));
}
