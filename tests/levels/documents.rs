//! Maps as something to change and write.

use crate::support::*;
use glam::{IVec2, ivec2};
use hulldown::unstable::document::{Cells, Document, Palette};
use hulldown::unstable::level::{Class, Disk, Files, Stock, load};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

const AWKWARD: &str = "<b>\"Tom\" & 'Jerry' ]]> -->\n\t&amp; 戦車";

/// The disk, but for one file.
struct Edited<'a>(&'a Path, String);

impl Files for Edited<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == self.0 { Ok(self.1.as_bytes().into()) } else { Disk.read(path) }
    }
}

fn every_tmx_map() -> Vec<PathBuf> {
    let folders = ["levels", "examples", "tests/levels/fixtures"];
    let mut maps: Vec<_> = folders.iter().flat_map(|folder| maps_below(&project_path(folder))).collect();
    maps.retain(|map| map.extension().unwrap() == "tmx" && !map.starts_with(fixture("refuse")));
    assert!(maps.len() > 70);
    maps
}

/// The text with the one stretch cut out that starts with `from` and ends with `to`.
fn without(text: &str, from: &str, to: &str) -> String {
    let (before, rest) = text.split_once(from).unwrap();
    format!("{before}{}", rest.split_once(to).unwrap().1)
}

#[test]
fn every_map_survives_an_edit_with_all_else_unchanged() {
    for path in every_tmx_map() {
        let (text, name) = (fs::read_to_string(&path).unwrap(), path.display());
        let mut document = Document::open(text.as_bytes()).unwrap();
        assert!(document.to_string() == text, "{name}");

        let mut marked = document.clone();
        marked.map.set("mark", AWKWARD);
        assert!(without(&marked.to_string(), " mark=\"", "\"") == text, "{name}");

        let mut layers = document.tile_layers();
        let Some(layer) = layers.first_mut() else { continue };
        let mut cells = layer.read().unwrap();
        let original = cells.clone();
        cells.gids.reverse();
        layer.write(&cells);
        let edited = document.to_string();
        assert!(without(&edited, "<data", "</data>") == without(&text, "<data", "</data>"), "{name}");
        let mut document = Document::open(edited.as_bytes()).unwrap();
        assert!(document.tile_layers()[0].read().unwrap() == cells, "{name}");

        // The campaign's maps take long to load, and are all of one format.
        if path.starts_with(fixture("")) {
            document.tile_layers()[0].write(&original);
            let [before, after] = [text, document.to_string()].map(|text| load(&path, &Edited(&path, text)));
            assert!(before.level.map(described) == after.level.map(described), "{name}");
        }
    }
}

#[test]
fn it_keeps_what_it_does_not_understand() {
    let text = "\u{feff}<?xml version='1.0'?>\r\n<!DOCTYPE map>\r\n<!-- <map> -->\r\n\
        <map orientation = 'orthogonal' mine='a\"b' >\r\n\
        \t<properties>\r\n\t\t<property name='Title ' other='1'>old\r\ntext</property><?pi a?>\r\n\t</properties >\r\n\
        \t<unknown><![CDATA[</map>]]>text<more/></unknown>\r\n\
        \t<group id='7'><objectgroup id='3'>\r\n\t\t<object id='41'/> <!-- last -->\r\n\t</objectgroup></group>\r\n\
        </map>\r\n<!-- end -->";
    let mut document = Document::open(text.as_bytes()).unwrap();
    document.map.set("mine", "it's").set_property("title", "string", "new");
    assert_eq!(document.add_object().id(), 42);
    let expected = text
        .replace("'a\"b' >", "'it&#39;s'  nextobjectid=\"43\">")
        .replace(">old\r\ntext</property>", " type=\"string\" value=\"new\"/>")
        .replace("'41'/>", "'41'/>\n <object id=\"42\">\n </object>");
    assert_eq!(document.to_string(), expected);
}

#[test]
fn what_cannot_be_changed_is_refused_with_its_cause() {
    let cases = [
        ("open/json_map.tmj", "as TMX"),
        ("open/sheet.tsx", "not a Tiled map"),
        ("refuse/merge_conflict.tmx", "merge conflict"),
        ("refuse/nested_groups_1000.tmx", "nested deeper"),
        ("refuse/truncated_in_data.tmx", "ends too early"),
    ];
    for (name, cause) in cases {
        let fault = Document::open(&fs::read(fixture(name)).unwrap()).unwrap_err();
        assert!(fault.message.contains(cause), "{name}: {fault:?}");
    }
}

#[test]
fn random_maps_read_back_as_they_were_made() {
    for seed in 0..40 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let letters: Vec<_> = AWKWARD.chars().collect();
        let mut text =
            || format!("a{}z", (0..12).map(|_| letters[dice.usize(..letters.len())]).collect::<String>());
        let (title, name, words) = (text(), text(), text());
        let size = ivec2(dice.i32(1..9), dice.i32(1..9));
        let gids = (0..size.x * size.y).map(|_| dice.u32(1..5) | dice.u32(..8) << 29).collect();
        let cells = Cells { first: IVec2::ZERO, size, gids };

        let mut document = Document::new(size, 16);
        document.add_comment(&title);
        document.add_tile_layer(&name, &cells);
        document.add_tileset(1, "tilesets/ground.tsx");
        let hint = document.add_object().set("name", &name).set("type", "hint").make_point();
        hint.set_property("text", "string", "replaced").set_property("text", "string", &words);
        document.map.set_property("title", "string", &title);

        let text = document.to_string();
        let mut again = Document::open(text.as_bytes()).unwrap();
        assert_eq!((again.to_string(), again.tile_layers()[0].read().unwrap()), (text.clone(), cells));
        let level = level(load_text(&text));
        assert!(
            matches!(&named(&level, &name).class, Class::Hint { text, .. } if *text == words),
            "seed {seed}"
        );
        assert_eq!(level.title, title);
    }
}

#[test]
fn tiled_reads_the_text_that_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let (map, json) = (folder.path().join("a.tmx"), folder.path().join("a.json"));
    let mut document = Document::new(IVec2::ONE, 16);
    document.add_comment("--- x -");
    document.map.set_property("title", "string", format!("{AWKWARD}\0"));
    fs::write(&map, document.to_string()).unwrap();
    succeed(tiled_program("tiled", folder.path()).args(["--export-map", "json"]).args([&map, &json]));
    let json: serde_json::Value = serde_json::from_slice(&fs::read(json).unwrap()).unwrap();
    assert_eq!(json["properties"][0]["value"], format!("{AWKWARD}\u{fffd}"));
}

fn palette(tileset: &str, files: &dyn Files) -> Palette {
    let mut document = Document::new(IVec2::ONE, 16);
    document.add_tileset(101, tileset);
    Palette::of(&document, "map.tmx".as_ref(), files).unwrap()
}

#[test]
fn a_wall_brush_gives_the_piece_that_is_named_for_its_neighbours() {
    let walls = palette("tilesets/walls.tsx", &Stock);
    let sides = [("n", IVec2::NEG_Y), ("e", IVec2::X), ("s", IVec2::Y), ("w", IVec2::NEG_X)];
    for joined in 0..16 {
        let joined = || (0..).zip(sides).filter(move |(bit, _)| joined >> bit & 1 == 1).map(|(_, side)| side);
        let name = format!("wall_brick_{}", joined().map(|side| side.0).collect::<String>());
        let tiles =
            walls.brushes["brick wall"].by_sides(IVec2::ZERO, |next| joined().any(|side| side.1 == next));
        assert_eq!(tiles, [walls.tiles[name.trim_end_matches('_')]]);
    }
}

#[test]
fn a_brush_flips_tiles_only_as_their_tileset_allows() {
    // Tile 3 has sand at its top left, and tile 4 has another terrain beside that.
    let flips_for = |rules: &str, corner: IVec2| {
        let tileset = format!(
            r#"{{"type": "tileset", "transformations": {{{rules}}}, "wangsets": [{{"type": "corner",
            "colors": [{{"name": "sand"}}, {{"name": "snow"}}], "wangtiles": [
            {{"tileid": 3, "wangid": [0,0,0,0,0,0,0,1]}}, {{"tileid": 4, "wangid": [0,2,0,0,0,0,0,1]}}]}}]}}"#
        );
        let palette = palette("a.tsj", &bundle(&[("a.tsj", tileset.as_bytes())]));
        let tiles = palette.brushes["sand"].by_corners(IVec2::ZERO, |covered| covered == corner);
        tiles.iter().map(|gid| (gid ^ 104).rotate_left(3)).collect::<Vec<_>>()
    };
    let (horizontal, diagonal) = (4, 1);
    assert_eq!(flips_for("", IVec2::ZERO), [0]);
    assert_eq!(flips_for(r#""vflip": true"#, IVec2::X), [0; 0]);
    assert_eq!(flips_for(r#""hflip": true"#, IVec2::X), [horizontal]);
    assert_eq!(flips_for(r#""rotate": true"#, IVec2::X), [horizontal | diagonal]);
}
