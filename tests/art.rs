//! The baked art matches its sources and is fit for the renderer.

use hulldown::unstable::level::EnemyKind;
use image::{GenericImageView, RgbaImage};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// All of the PNGs ship inside the wasm file.
const BUDGET_BYTES: u64 = 370_000;
const TILE: u32 = 128;

#[derive(Deserialize)]
struct Sprite {
    sheet: String,
    rect: [u32; 4],
    pivot: [u32; 2],
}

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The art files with this extension, from the root of the repository.
fn files(extension: &str) -> Vec<String> {
    let list = |folder| {
        fs::read_dir(path(folder))
            .unwrap()
            .map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
    };
    ["assets", "assets/tilesets", "levels/tilesets"]
        .into_iter()
        .flat_map(list)
        .filter(|name| name.ends_with(extension))
        .collect()
}

fn sheet(relative: &str) -> RgbaImage {
    image::open(path(relative)).unwrap().into_rgba8()
}

fn sprites() -> BTreeMap<String, RgbaImage> {
    let index = fs::read(path("assets/sprites.json")).unwrap();
    let index: BTreeMap<String, Sprite> = serde_json::from_slice(&index).unwrap();
    let mut sheets = BTreeMap::new();
    let cut = |(name, sprite): (String, Sprite)| {
        let [x, y, width, height] = sprite.rect;
        assert!(sprite.pivot[0] <= width && sprite.pivot[1] <= height, "the pivot of {name} is outside it");
        let pixels = sheets.entry(sprite.sheet).or_insert_with_key(|file| sheet(file));
        (name, pixels.view(x, y, width, height).to_image())
    };
    index.into_iter().map(cut).collect()
}

/// The squad's, an ally's and each kind of enemy's.
fn tanks() -> Vec<&'static str> {
    ["player", "ally"].into_iter().chain(EnemyKind::all().map(|(name, _)| name)).collect()
}

/// CRC-32, as `assets/bake` takes it: line endings don't count in text.
fn checksum(relative: &str) -> u32 {
    let mut bytes = fs::read(path(relative)).unwrap_or_default();
    if !relative.ends_with(".png") {
        bytes.retain(|byte| *byte != b'\r');
    }
    !bytes.into_iter().fold(!0, |crc, byte| {
        (0..8).fold(crc ^ u32::from(byte), |crc, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1)))
    })
}

#[test]
fn nothing_has_changed_since_the_last_bake() {
    let manifest = fs::read_to_string(path("assets/baked.txt")).unwrap();
    let baked: BTreeSet<String> = manifest.lines().map(String::from).collect();
    let present: BTreeSet<String> = [".svg", ".png", ".css", "/sprites.json", "/bake"]
        .into_iter()
        .flat_map(files)
        .map(|file| format!("{:08x} {file}", checksum(&file)))
        .collect();
    let stale: BTreeSet<&str> =
        baked.symmetric_difference(&present).filter_map(|line| Some(line.split_once(' ')?.1)).collect();
    assert!(stale.is_empty(), "run assets/bake; changed: {stale:?}");
}

#[test]
fn the_sheets_fit_their_budget() {
    let size = |file: &String| fs::metadata(path(file)).unwrap().len();
    let total: u64 = files(".png").iter().map(size).sum();
    assert!(total <= BUDGET_BYTES, "the PNGs take {total} bytes");
}

/// Quantising can turn 255 into 254, and the renderer would take such a texel for a soft edge.
#[test]
fn solid_pixels_are_exactly_opaque() {
    for file in files(".png") {
        let pixels = sheet(&file);
        let nearly = |x, y| (240..255).contains(&pixels.get_pixel(x, y)[3]);
        let patch = |x, y| (0..9).all(|i| nearly(x + i % 3, y + i / 3));
        let found = (0..pixels.height() - 2)
            .flat_map(|y| (0..pixels.width() - 2).map(move |x| (x, y)))
            .find(|&(x, y)| patch(x, y));
        assert_eq!(found, None, "{file} is almost opaque there");
    }
}

#[test]
fn ground_has_no_holes() {
    let opaque = |pixels: &RgbaImage| pixels.pixels().all(|pixel| pixel[3] == 255);
    let ground = sheet("levels/tilesets/ground.png");
    let bases = ground.view(0, 0, ground.width(), 2 * TILE).to_image();
    assert!(opaque(&bases));
    assert!(opaque(&sprites()["water"]));
}

#[test]
fn no_sprite_is_blank_or_cut_off_by_its_cell() {
    // These fill a tile from side to side, or stand on its bottom edge.
    let tiles = ["base", "bog", "crate", "exit", "gate", "ice", "sandbags", "spawner", "wall", "water"];
    for (name, pixels) in sprites() {
        assert!(pixels.pixels().any(|pixel| pixel[3] > 0), "{name} is blank");
        if tiles.iter().any(|tile| name.starts_with(tile)) {
            continue;
        }
        let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
        let cut = pixels
            .enumerate_pixels()
            .any(|(x, y, pixel)| (x == 0 || y == 0 || x == right || y == bottom) && pixel[3] == 255);
        assert!(!cut, "{name} is cut off");
    }
}

/// The share of two pictures' area that only one of them covers, with their centres together.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f32 {
    let mask = |pixels: &RgbaImage| -> BTreeSet<(i64, i64)> {
        let from_centre = |at: u32, size: u32| i64::from(at) - i64::from(size / 2);
        let (width, height) = pixels.dimensions();
        pixels
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[3] >= 128)
            .map(|(x, y, _)| (from_centre(x, width), from_centre(y, height)))
            .collect()
    };
    let (a, b) = (mask(a), mask(b));
    a.symmetric_difference(&b).count() as f32 / a.union(&b).count() as f32
}

#[test]
fn an_outline_holds_still_while_the_treads_run() {
    let sprites = sprites();
    for tank in tanks() {
        let frame = |n| &sprites[&format!("hull_{tank}_{n}")];
        assert_eq!(difference(frame(0), frame(1)), 0.0, "{tank}");
    }
}

#[test]
fn every_tank_has_a_silhouette_of_its_own() {
    let sprites = sprites();
    let hull = |tank| &sprites[&format!("hull_{tank}_0")];
    let tanks = tanks();
    for (i, a) in tanks.iter().enumerate() {
        for b in &tanks[..i] {
            let share = difference(hull(a), hull(b));
            assert!(share > 0.15, "{a} and {b} differ by only {share}");
        }
    }
}
