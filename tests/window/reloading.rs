use crate::desk::{Desk, bare_map, find};
use image::{Rgb, RgbImage};
use std::fs;

const MAGENTA: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];
/// The heading over a level's problems.
const CORAL: [u8; 3] = [0xff, 0x94, 0x82];

/// As Tiled saves: beside the file, then by rename.
fn save(desk: &Desk, name: &str, text: &str) {
    fs::write(desk.path("saving"), text).unwrap();
    fs::rename(desk.path("saving"), desk.path(name)).unwrap();
}

fn paint(desk: &Desk, name: &str, color: [u8; 3]) {
    RgbImage::from_pixel(56, 56, Rgb(color)).save(desk.path(name)).unwrap();
}

fn tileset(image: &str) -> String {
    format!(r#"<tileset name="own" tilewidth="56" tileheight="56"><image source="{image}"/></tileset>"#)
}

fn template(width: u32) -> String {
    format!(
        r#"<template><tileset firstgid="1" source="own.tsx"/><object gid="1" width="{width}" height="56"/></template>"#
    )
}

fn map(x: u32) -> String {
    let block = format!(r#"<object id="2" template="block.tx" x="{x}" y="560"/>"#);
    bare_map("", &format!(r#"<object id="1" type="player" x="100" y="400"/>{block}"#))
}

#[test]
fn every_kind_of_save_shows_and_a_broken_one_keeps_the_last_good_level() {
    let mut desk = Desk::new();
    paint(&desk, "a.png", MAGENTA);
    paint(&desk, "b.png", MAGENTA);
    save(&desk, "own.tsx", &tileset("a.png"));
    save(&desk, "block.tx", &template(56));
    save(&desk, "level.tmx", &map(400));
    desk.open("play level.tmx");
    let block = |what: &str, color, left: u32, width: usize| {
        desk.until(what, |picture| {
            let pixels = find(picture, color);
            pixels.len() == width * 56 && pixels[0][0] == left
        })
    };
    block("the level", MAGENTA, 400, 56);
    save(&desk, "level.tmx", &map(600));
    block("the saved map", MAGENTA, 600, 56);
    paint(&desk, "a.png", CYAN);
    block("the saved image", CYAN, 600, 56);
    save(&desk, "own.tsx", &tileset("b.png"));
    block("the saved tileset", MAGENTA, 600, 56);
    save(&desk, "block.tx", &template(112));
    block("the saved template", MAGENTA, 600, 112);

    let has_problems =
        |picture: &RgbImage| find(picture, CORAL).iter().filter(|[x, _]| *x > 200).count() > 100;
    fs::write(desk.path("level.tmx"), &map(800)[..150]).unwrap();
    desk.until("the problems", has_problems);
    block("the last good level", MAGENTA, 600, 112);
    save(&desk, "level.tmx", &map(800));
    assert!(!has_problems(&block("the mended level", MAGENTA, 800, 112)));
}

#[test]
fn the_camera_stays_put_through_a_reload() {
    let mut desk = Desk::new();
    paint(&desk, "a.png", MAGENTA);
    save(&desk, "own.tsx", &tileset("a.png"));
    save(&desk, "block.tx", &template(56));
    let wide =
        |player: u32| map(1500).replace("\"23\"", "\"80\"").replace("\"100\"", &format!("\"{player}\""));
    save(&desk, "level.tmx", &wide(1400));
    desk.open("play level.tmx");
    let before = find(&desk.until("the level", |picture| !find(picture, MAGENTA).is_empty()), MAGENTA);
    save(&desk, "level.tmx", &wide(4000));
    paint(&desk, "a.png", CYAN);
    assert_eq!(
        find(&desk.until("the reload", |picture| !find(picture, CYAN).is_empty()), CYAN)[0],
        before[0]
    );
}
