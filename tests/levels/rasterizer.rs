//! `shot --effects none` draws what Tiled's own `tmxrasterizer` draws.

use crate::support::*;
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;
use std::process::Command;

/// Of 255. Qt and GL round differently at each blend.
const TOLERANCE: u8 = 3;
/// The rasterizer outlines shapes, and in 1.8 a template's tile too, where the game does not.
const WITH_OUTLINES: [&str; 2] = ["props_unset_colour.tmx", "template_own_tileset_and_file_property.tmx"];

fn shot(map: &Path, out: &Path) -> RgbaImage {
    let mut command = hulldown();
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        command = Command::new("xvfb-run");
        command.arg("-a").arg(hulldown().get_program());
    }
    succeed(command.arg("shot").arg(map).args(["--effects", "none", "--out"]).arg(out));
    image::open(out).unwrap().into_rgba8()
}

fn rasterized(map: &Path, out: &Path) -> RgbaImage {
    let home = out.parent().unwrap();
    succeed(tiled_program("tmxrasterizer", home).arg("--no-smoothing").arg(map).arg(out));
    let drawn = image::open(out).unwrap().into_rgba8();
    let mut picture = RgbaImage::from_pixel(drawn.width(), drawn.height(), background(map));
    imageops::overlay(&mut picture, &drawn, 0, 0);
    picture
}

/// The rasterizer leaves this transparent.
fn background(map: &Path) -> Rgba<u8> {
    let text = std::fs::read_to_string(map).unwrap();
    let digits = text.split_once("backgroundcolor=\"#").map_or("000000", |(_, rest)| &rest[..6]);
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap().to_be_bytes();
    Rgba([red, green, blue, 255])
}

fn alike(ours: Rgba<u8>, tileds: Rgba<u8>) -> bool {
    (0..3).all(|channel| ours[channel].abs_diff(tileds[channel]) <= TOLERANCE)
}

/// Tiled adds a margin for layer offsets and whole chunks, so ours may lie anywhere within its picture.
fn is_part_of(ours: &RgbaImage, tileds: &RgbaImage) -> bool {
    let shifts = |ours: u32, tileds: u32| 0..(tileds + 1).saturating_sub(ours);
    let matches_at =
        |dx, dy| ours.enumerate_pixels().all(|(x, y, pixel)| alike(*pixel, tileds[(x + dx, y + dy)]));
    shifts(ours.height(), tileds.height())
        .any(|dy| shifts(ours.width(), tileds.width()).any(|dx| matches_at(dx, dy)))
}

pub fn is_drawn_alike(map: &Path, out: &Path) -> bool {
    let ours = shot(map, out);
    let blank = ours.pixels().all(|pixel| *pixel == background(map));
    !blank && is_part_of(&ours, &rasterized(map, out))
}

#[test]
fn every_fixture_is_drawn_as_tiled_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("map.png");
    let mut maps = [maps_below(&fixture("drawn")), maps_below(&fixture("open"))].concat();
    maps.retain(|map| !WITH_OUTLINES.iter().any(|name| map.ends_with(name)));
    maps.retain(|map| !is_drawn_alike(map, &out));
    assert!(maps.is_empty(), "drawn differently: {maps:#?}");
}

/// `shot` of a map of this text, beside `speck.png`.
fn shot_of(text: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let [map, out] = ["map.tmx", "map.png"].map(|name| folder.path().join(name));
    std::fs::write(folder.path().join("speck.png"), png(3, 1)).unwrap();
    std::fs::write(&map, text).unwrap();
    shot(&map, &out)
}

#[test]
fn the_smallest_repeating_image_fills_the_map() {
    let layer = r#"<imagelayer repeatx="1" repeaty="1" offsetx="1"><image source="speck.png"/></imagelayer>"#;
    let attributes = r##"width="120" height="40" backgroundcolor="#ffffff""##;
    let picture = shot_of(&map_with(attributes, layer));
    assert_eq!(picture.dimensions(), (1920, 640));
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| pixel.0 == [((x + 2) % 3) as u8, 0, 0, 255]));
}

#[test]
fn a_solid_line_or_sliver_is_drawn_all_along() {
    for (shape, corners) in [
        ("polyline", vec![(24, 24), (24, 136)]),
        ("polyline", vec![(24, 26), (136, 26)]),
        ("polyline", vec![(24, 24), (136, 24), (136, 136), (24, 136), (24, 24)]),
        ("polygon", vec![(24, 24), (136, 100), (135, 101)]),
    ] {
        let points: String = corners.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        let picture =
            shot_of(&map(&objects(&format!(r#"<object type="wall"><{shape} points="{points}"/></object>"#))));
        for (ends, step) in corners.windows(2).flat_map(|ends| (0..=20).map(move |step| (ends, step))) {
            let along = |from: u32, to: u32| (from * (20 - step) + to * step) / 20;
            let (x, y) = (along(ends[0].0, ends[1].0), along(ends[0].1, ends[1].1));
            assert!(
                (y - 3..=y).any(|y| picture[(x, y)].0 != [0, 0, 0, 255]),
                "{points}: nothing at {x}, {y}"
            );
        }
        assert_eq!(picture[(60, 100)].0, [0, 0, 0, 255]);
    }
}
