//! Levels dropped on the page: as files, as a folder or as a zip.

use crate::support::*;
use hulldown::unstable::level::*;
use std::io::Write;
use std::path::Path;

const TILESET: &[u8] =
    br#"<tileset tilewidth="16" tileheight="16"><image source="../art/Sheet.png"/></tileset>"#;

fn yard() -> Vec<u8> {
    let tiles = r#"<tileset firstgid="1" source="../sets/mine.tsx"/>"#;
    map(&format!("{tiles}{}{SQUADS}", painted("1"))).into()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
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

#[test]
fn a_folder_its_zip_and_its_loose_files_all_play() {
    let (yard, sheet) = (yard(), png(16, 16));
    let folder = [
        ("mine/maps/yard.tmx", &*yard),
        ("mine/sets/mine.tsx", TILESET),
        ("mine/art/Sheet.png", &sheet),
        ("mine/old/Sheet.png", b"another image"),
        ("mine/maps/._yard.tmx", b"from macOS"),
        ("mine/notes.json", b"{}"),
    ];
    let loose = [("yard.tmx", &*yard), ("mine.tsx", TILESET), ("sheet.PNG", &sheet)];
    for files in [bundle(&folder), bundle(&[("mine.ZIP", &zip(&folder))]), bundle(&loose)] {
        let [path] = files.maps().try_into().unwrap();
        assert_clean(&load(path, &files));
    }
}

#[test]
fn maps_are_found_in_any_format_outermost_first() {
    let json = std::fs::read(fixture("open/json_map.tmj")).unwrap();
    let files = bundle(&[("a/deep.tmx", b""), ("z.json", &json), ("b.TMJ", &json), ("set.xml", TILESET)]);
    assert_eq!(files.maps(), ["b.TMJ", "z.json", "a/deep.tmx"].map(Path::new));
}

#[test]
fn a_missing_or_doubtful_file_is_named() {
    let yard = yard();
    let mut files = bundle(&[("yard.tmx", &yard), ("mine.tsx", TILESET)]);
    assert_only(&load("yard.tmx", &files), Severity::Error, &["Sheet.png is missing"]);
    files.insert("a/sheet.png", png(16, 16)).unwrap();
    files.insert("b/sheet.png", png(32, 32)).unwrap();
    assert_only(&load("yard.tmx", &files), Severity::Error, &["a/sheet.png or b/sheet.png"]);
}

#[test]
fn the_stock_kit_need_not_be_included() {
    let (_, starter) = kit("hulldown").into_iter().find(|(path, _)| path.ends_with(STARTER)).unwrap();
    assert_clean(&load("drop/level.tmx", &bundle(&[("drop/level.tmx", &starter)])));
}

#[test]
fn a_designers_own_image_is_never_replaced_by_a_stock_one() {
    let text = map(&(r#"<imagelayer><image source="ground.png"/></imagelayer>"#.to_owned() + SQUADS));
    assert_only(&load_text(&text), Severity::Error, &["ground.png is missing"]);
}

#[test]
fn fetching_what_was_asked_for_ends_with_the_level() {
    let path = fixture("open/template_own_tileset_and_file_property.tmx");
    let (mut files, mut rounds) = (Bundle::default(), 0);
    while let Loaded { level: None, used, .. } = load(&path, &files) {
        for file in used {
            files.insert(&file, std::fs::read(&file).unwrap()).unwrap();
        }
        rounds += 1;
        assert!(rounds <= 3, "the map, its tileset and template, and what those name");
    }
    assert!(files.contains(fixture("open/sheet.png")));
}

#[test]
fn a_bad_zip_is_refused_by_name() {
    let mut flipped = zip(&[("yard.tmx", &yard())]);
    flipped[60] ^= 0xff;
    for (bytes, cause) in [
        (b"PK".to_vec(), "not a zip"),
        (flipped, "damaged"),
        (zip(&[("big.png", &vec![0; (64 << 20) + 1])]), "64 MiB"),
    ] {
        let message = Bundle::default().insert("mine.zip", bytes).unwrap_err().to_string();
        assert!(message.starts_with("mine.zip") && message.contains(cause), "{message}");
    }
}
