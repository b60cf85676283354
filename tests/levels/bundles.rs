//! Finding a level's files among those that came with it: loose, in a folder or in a zip.

use crate::support::*;
use hulldown::unstable::document::kit;
use hulldown::unstable::level::*;
use hulldown::unstable::share::Pack;
use std::io::Write;
use std::path::Path;

pub const TILESET: &[u8] =
    br#"<tileset tilewidth="16" tileheight="16"><image source="../art/Sheet.png"/></tileset>"#;

/// A playable map with these tilesets, which paints the first tile of the first.
pub fn map_using(tilesets: &[&str]) -> Vec<u8> {
    let entry =
        |(source, at): (&&str, u32)| format!(r#"<tileset firstgid="{}" source="{source}"/>"#, 1 + 500 * at);
    let tilesets: String = tilesets.iter().zip(0..).map(entry).collect();
    map(&format!("{tilesets}{}{SQUADS}", painted("1"))).into()
}

pub fn tileset_over(image: &str) -> Vec<u8> {
    format!(r#"<tileset tilewidth="16" tileheight="16"><image source="{image}"/></tileset>"#).into()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in files {
        let file = archive.new_file(name).compression_method(rawzip::CompressionMethod::Deflate);
        let (mut entry, config) = file.start().unwrap();
        let mut writer =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

pub fn unzipped(files: &[(&str, &[u8])]) -> Pack {
    Pack::unzip("mine.zip".as_ref(), zip(files)).unwrap()
}

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

#[test]
fn a_folder_its_zip_and_its_loose_files_all_play() {
    let (yard, sheet) = (map_using(&["../sets/mine.tsx"]), png(16, 16));
    let folder = [
        ("mine/maps/yard.tmx", &*yard),
        ("mine/sets/mine.tsx", TILESET),
        ("mine/art/Sheet.png", &sheet),
        ("mine/old/Sheet.png", b"another image"),
        ("mine/maps/._yard.tmx", b"from macOS"),
        ("mine/notes.json", b"{}"),
    ];
    assert_clean(&bundle(&folder).load("mine/maps/yard.tmx"));
    let pack = unzipped(&folder);
    assert_eq!((&*pack.card.name, pack.maps.len()), ("mine", 1));
    assert_clean(&pack.load(0));
    assert_clean(
        &bundle(&[("yard.tmx", &*yard), ("mine.tsx", TILESET), ("sheet.PNG", &sheet)]).load("yard.tmx"),
    );
}

#[test]
fn a_missing_or_doubtful_file_is_named() {
    let mut files = bundle(&[("yard.tmx", &map_using(&["../sets/mine.tsx"])), ("mine.tsx", TILESET)]);
    assert_only(&files.load("yard.tmx"), Severity::Error, &["Sheet.png is missing"]);
    files.insert("a/sheet.png", png(16, 16)).unwrap();
    files.insert("b/sheet.png", png(32, 32)).unwrap();
    assert_only(&files.load("yard.tmx"), Severity::Error, &["a/sheet.png or b/sheet.png"]);
}

#[test]
fn one_file_does_not_stand_for_two_of_its_name() {
    let (yard, set) = (map_using(&["a/set.tsx", "b/set.tsx"]), tileset_over("sheet.png"));
    let files = bundle(&[("yard.tmx", &yard), ("a/set.tsx", &set), ("a/sheet.png", &png(16, 16))]);
    assert_only(&files.load("yard.tmx"), Severity::Error, &["b/set.tsx is missing"]);
}

#[test]
fn the_stock_kit_need_not_be_included() {
    let (_, starter) = kit("hulldown").into_iter().find(|(path, _)| path.ends_with(STARTER)).unwrap();
    assert_clean(&bundle(&[("drop/level.tmx", &starter)]).load("drop/level.tmx"));
}

#[test]
fn a_designers_missing_image_is_never_replaced_by_a_stock_one() {
    let text = map(&(r#"<imagelayer><image source="ground.png"/></imagelayer>"#.to_owned() + SQUADS));
    assert_only(&load_text(&text), Severity::Error, &["ground.png is missing"]);
    for own in ["tilesets/mine.tsx", "tilesets/ground.tsx"] {
        let files = bundle(&[("yard.tmx", &map_using(&[own])), (own, &tileset_over("ground.png"))]);
        assert_only(&files.load("yard.tmx"), Severity::Error, &["tilesets/ground.png is missing"]);
    }
}

#[test]
fn a_designers_file_with_a_stock_name_does_not_meet_the_stock_one() {
    let width_of_first_tile = |loaded: Loaded| {
        assert_clean(&loaded);
        level(loaded).scenery.pictures[0].pixels.width()
    };
    let (own, image) = (tileset_over("ground.png"), png(16, 16));
    for folder in ["", "art/"] {
        let sets = ["tilesets/ground.tsx", &format!("{folder}ground.tsx")];
        for (order, width) in [([sets[0], sets[1]], 128), ([sets[1], sets[0]], 16)] {
            let files =
                bundle(&[("yard.tmx", &map_using(&order)), ("ground.tsx", &own), ("ground.png", &image)]);
            assert_eq!(width_of_first_tile(files.load("yard.tmx")), width, "{order:?}");
        }
    }
    let (stock, mine) = (map_using(&["tilesets/ground.tsx"]), map_using(&["ground.tsx"]));
    let pack = unzipped(&[("1.tmx", &stock), ("2.tmx", &mine), ("ground.tsx", &own), ("ground.png", &image)]);
    assert_eq!([0, 1].map(|mission| width_of_first_tile(pack.load(mission))), [128, 16]);
    // With no other use, it can only be an edited copy of the stock one.
    let files = bundle(&[("yard.tmx", &stock), ("ground.tsx", &own), ("ground.png", &image)]);
    assert_eq!(width_of_first_tile(files.load("yard.tmx")), 16);
}

#[test]
fn accented_names_are_found_as_windows_and_macos_zip_them() {
    let (yard, set, image) = (map_using(&["größe-ø.tsx"]), tileset_over("café.png"), png(16, 16));
    let windows = zip(&[("yard.tmx", &yard), ("gr##e-#.tsx", &set), ("caf#.png", &image)]);
    let windows = replaced(&replaced(&windows, b"gr##e-#", b"gr\x94\xe1e-\x9b"), b"caf#", b"caf\x82");
    assert_clean(&Pack::unzip("windows.zip".as_ref(), windows).unwrap().load(0));
    let macos =
        [("e\u{301}te\u{301}.tmx", &*yard), ("gro\u{308}ße-ø.tsx", &set), ("cafe\u{301}.png", &image)];
    assert_clean(&unzipped(&macos).load(0));
    assert_eq!(unzipped(&macos).card.missions[0].title, "été");
}

#[test]
fn a_file_over_the_limit_is_a_fault_only_if_it_is_used() {
    let (plain, using) = (map(SQUADS), map_using(&["big.tsx"]));
    let pack = unzipped(&[("1.tmx", plain.as_bytes()), ("2.tmx", &using), ("big.tsx", &vec![0; 70 << 20])]);
    assert_clean(&pack.load(0));
    assert_only(&pack.load(1), Severity::Error, &["big.tsx", "64 MiB"]);
}

#[test]
fn a_bad_zip_is_refused_by_name() {
    let yard = map_using(&[]);
    let mut flipped = zip(&[("yard.tmx", &yard)]);
    flipped[60] ^= 0xff;
    // Five files that say they inflate to 60 MiB each. Inflating one would find it damaged instead.
    let small = zip(&["a", "b", "c", "d", "e"].map(|name| (name, &[7; 0x1234][..])));
    let swollen = replaced(&small, &0x1234_u32.to_le_bytes(), &(60_u32 << 20).to_le_bytes());
    let names: Vec<_> = (0..201).map(|number| format!("{number}.tmx")).collect();
    for (bytes, cause) in [
        (b"PK".to_vec(), "not a zip"),
        (flipped, "damaged"),
        (swollen, "256 MiB"),
        (zip(&[("notes.txt", b"")]), "no map"),
        (zip(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>()), "limit is 200"),
    ] {
        let message = Pack::unzip(Path::new("mine.zip"), bytes).unwrap_err().to_string();
        assert!(message.starts_with("mine.zip") && message.contains(cause), "{message}");
    }
}
