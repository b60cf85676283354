//! The examples, built and run as a reader would.

use crate::desk::{Desk, find};
use std::process::Command;

fn run(example: &str, title: &str) -> Desk {
    let build = ["build", "--locked", "--message-format=json", "--example", example];
    let output = Command::new(env!("CARGO")).args(build).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    let mut artifacts =
        lines.lines().rev().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let program = artifacts.find_map(|artifact| artifact["executable"].as_str().map(String::from));
    let mut desk = Desk::new();
    desk.launch(desk.command(&program.expect("the example builds"), ""));
    desk.send(&format!("search --sync --onlyvisible --name ^{title}$ windowmove 0 0 windowfocus"));
    desk
}

#[test]
fn the_bare_technique_shows_the_hero_through_cover_alone() {
    let desk = run("stencil", "Stencil");
    let (hero, cover, post) = ([51, 153, 255], [204, 153, 51], [204; 3]);
    desk.send("mousemove 240 180");
    let behind = desk.until("the hero", |picture| picture[(220, 180)].0 == hero);
    let tinted = behind[(250, 180)].0;
    assert!(tinted.into_iter().zip([102, 77, 102]).all(|(got, half)| got.abs_diff(half) <= 1), "{tinted:?}");
    assert_eq!([behind[(270, 180)].0, behind[(300, 180)].0], [post, cover]);
    desk.send("mousemove 340 260");
    desk.until("the hero in front", |picture| {
        picture[(340, 240)].0 == hero && picture[(250, 180)].0 == cover
    });
}

#[test]
fn the_lantern_lights_macroquads_map_and_a_walker_shows_through_a_tree() {
    let desk = run("lantern", "Lantern");
    let (orange, sky_blue) = ([255, 161, 0], [102, 191, 255]);
    let start = desk.until("a silhouette", |picture| find(picture, orange).len() > 600);
    assert!(find(&start, orange).iter().all(|[x, _]| *x < 480), "it is on the wrong half");
    assert!(find(&start, sky_blue).is_empty(), "the other walker is in the open");
    let [lit, unlit] = [680, 490].map(|x| start[(x, 280)].0[0]);
    assert!(lit > 180 && (52..75).contains(&unlit), "the path has {lit} and {unlit} of its 211 red");

    desk.send("keydown a");
    desk.until("the walker in the open", |picture| find(picture, orange).is_empty());
    desk.send("keyup a");
}
