//! Files that cannot be read are refused with their real cause.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use hulldown::unstable::level::*;
use std::io::Read;
use std::path::Path;

#[track_caller]
fn assert_refused(loaded: &Loaded, words: &[&str]) {
    assert!(loaded.level.is_none());
    assert_only(loaded, Severity::Error, words);
}

#[test]
fn each_bad_fixture_is_refused_by_file_and_cause() {
    let causes = [
        ("gid_out_of_range.tmx", "gid 999"),
        ("huge_layer.tmx", "1024 x 1024"),
        ("inflates_zstd_256MiB.tmx", "inflates"),
        ("merge_conflict.tmx", "merge conflict"),
        ("missing_tileset.tmx", "gone.tsx is missing"),
        ("nan_inf.tmx", "finite number"),
        ("nested_groups_1000.tmx", "limit of 32"),
        ("short_csv.tmx", "too short"),
        ("template_self_reference.tmx", "refer to itself"),
        ("truncated_in_data.tmx", "truncated"),
    ];
    assert_eq!(causes.len(), maps_below(&fixture("refuse")).len());
    for (name, cause) in causes {
        let loaded = load(fixture("refuse").join(name), &Disk);
        assert!(loaded.level.is_none() && !loaded.problems.is_empty());
        for message in messages(&loaded) {
            assert!(message.contains(name) && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn what_is_not_an_orthogonal_map_is_refused_by_name() {
    for orientation in ["isometric", "hexagonal", "staggered", "oblique"] {
        assert_refused(&load_text(&map("").replace("orthogonal", orientation)), &[orientation]);
    }
    for (text, cause) in [
        ("", "empty"),
        ("hello", "neither XML nor JSON"),
        ("<tileset/>", "not a Tiled map"),
        (r#"{"type": "template"}"#, "not a Tiled map"),
        ("{\n\"width\" 3}", "yard.tmx:2: error: the JSON is malformed"),
        ("<map>\n<layer></group></map>", "yard.tmx:2: error: the XML is malformed"),
        (r#"{"properties": {"title": "A"}}"#, "before 1.2"),
    ] {
        assert_refused(&load_text(text), &[cause]);
    }
    assert_refused(&load("yard.tmx", &bundle(&[("yard.tmx", b"<map\nname='\xfc'/>")])), &[":2", "UTF-8"]);
    assert_refused(&load(fixture("open"), &Disk), &["not a file"]);
}

#[test]
fn a_half_written_save_is_refused_wherever_it_stops() {
    for path in ["everything.tmx", "open/json_map.tmj"] {
        let bytes = std::fs::read(fixture(path)).unwrap();
        for length in 1..bytes.trim_ascii_end().len() {
            let loaded = load("yard.tmx", &bundle(&[("yard.tmx", &bytes[..length])]));
            assert_refused(&loaded, &["ends too early"]);
        }
    }
}

#[test]
fn every_missing_file_is_named_in_one_pass() {
    let body = r#"<tileset firstgid="1" source="a.tsx"/>
        <tileset firstgid="5" tilewidth="16" tileheight="16"><image source="b.png"/></tileset>
        <imagelayer><image source="c.png"/></imagelayer>
        <objectgroup><object template="d.tx"/><object template="d.tx"/></objectgroup>"#;
    let loaded = load_text(&map(&(body.to_owned() + &painted("15"))));
    let missing = ["a.tsx", "b.png", "c.png", "d.tx"];
    assert_eq!(loaded.used[..4], missing.map(Path::new));
    assert_eq!(loaded.problems.len(), 4, "{:#?}", messages(&loaded));
    for name in missing {
        assert!(messages(&loaded).iter().any(|m| m.contains(&format!("{name} is missing"))));
    }
}

#[test]
fn a_missing_file_is_not_echoed_by_the_objects_that_use_it() {
    let typed = properties(&[("hp", "3")]);
    let placed = |from: &str| objects(&format!(r#"<object type="player"/><object {from}>{typed}</object>"#));
    let from_tileset = r#"<tileset firstgid="1" source="a.tsx"/>"#.to_owned() + &placed(r#"gid="1""#);
    assert_refused(&load_text(&map(&from_tileset)), &["a.tsx is missing"]);
    assert_refused(&load_text(&map(&placed(r#"template="d.tx""#))), &["d.tx is missing"]);
}

#[test]
fn a_bad_image_is_refused_by_name() {
    let with_image =
        |bytes: &[u8]| load_with(&map(&(squares("") + &painted("1") + SQUADS)), &[("sheet.png", bytes)]);
    assert_refused(&with_image(&png(8193, 16)), &["sheet.png", "8192 x 8192"]);
    assert_refused(&with_image(&png(64, 64)[..100]), &["sheet.png", "damaged"]);
    let jpeg = std::fs::read(fixture("photo.jpg")).unwrap();
    assert_refused(&with_image(&jpeg[..jpeg.len() - 20]), &["sheet.png", "damaged"]);
    assert_refused(&with_image(b"<svg/>"), &["sheet.png", "as a PNG"]);
    assert_refused(&with_image(&png(8, 8)), &["gid 1 is out of range"]);
}

#[test]
fn files_that_refer_to_each_other_are_refused() {
    let tileset =
        br#"<tileset><tile id="0"><objectgroup><object template="t.tx"/></objectgroup></tile></tileset>"#;
    let template = br#"<template><tileset firstgid="1" source="s.tsx"/><object/></template>"#;
    let loaded = load_with(
        &map(r#"<tileset firstgid="1" source="s.tsx"/>"#),
        &[("s.tsx", tileset), ("t.tx", template)],
    );
    assert_refused(&loaded, &["s.tsx refers to itself"]);
}

#[test]
fn a_saved_tile_count_is_not_believed() {
    let tiles = tileset(r#"tilewidth="16" tileheight="16" tilecount="4000000000" columns="0""#, "");
    assert_clean(&load_text(&map(&(tiles + &painted("8") + SQUADS))));
}

#[test]
fn each_limit_admits_its_number_and_refuses_the_next() {
    let at_limit = |limit: usize, text: &dyn Fn(usize) -> String, words: &[&str]| {
        assert!(load_text(&text(limit)).level.is_some(), "{words:?}");
        assert_refused(&load_text(&text(limit + 1)), words);
    };
    at_limit(1024, &|side| map_with(&format!(r#"width="1" height="{side}""#), ""), &["1024 x 1024"]);
    at_limit(
        32,
        &|depth| map(&("<group>".repeat(depth) + SQUADS + &"</group>".repeat(depth))),
        &["limit of 32"],
    );
    at_limit(100_000, &|count| map(&objects(&"<object/>".repeat(count))), &["100000 objects"]);
    let mut zeros = Vec::new();
    let mut packer = flate2::read::ZlibEncoder::new(std::io::repeat(0).take(4 << 20), Default::default());
    packer.read_to_end(&mut zeros).unwrap();
    let data =
        format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, BASE64_STANDARD.encode(zeros));
    let layer = format!(r#"<layer width="1024" height="1024">{data}</layer>"#);
    at_limit(16, &|count| map(&layer.repeat(count)), &["16 million cells"]);
}

#[test]
fn a_file_over_the_limit_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_refused(&load(file.path(), &Disk), &["64 MiB"]);
}

#[test]
fn an_infinite_map_has_the_same_limit() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    let layer = |chunks: String| format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#);
    for layers in [layer(chunk(-512) + &chunk(512)), layer(chunk(-512)) + &layer(chunk(512))] {
        assert_refused(&load_text(&map_with(r#"infinite="1""#, &(squares("") + &layers))), &["1025 x 1"]);
    }
}

#[test]
fn small_files_cannot_multiply_into_gigabytes() {
    let intricate = format!(r#"<object><polygon points="{}"/></object>"#, "1,1 ".repeat(4000));
    let template = format!("<template>{intricate}</template>");
    let uses = map(&objects(&r#"<object template="t.tx"/>"#.repeat(20_000)));
    assert_refused(&load_with(&uses, &[("t.tx", template.as_bytes())]), &["templates are too large"]);

    let tiles =
        squares(&format!(r#"<tile id="0" type="wall"><objectgroup>{intricate}</objectgroup></tile>"#));
    let walls = painted(&format!("{} ", "1".repeat(200)).repeat(200));
    assert_refused(&load_text(&map(&(tiles + &walls))), &["limit of 128 MiB"]);

    let groups = r#"{"layers": ["#.repeat(1000);
    assert_refused(&load_text(&groups), &["limit of 32"]);
}
