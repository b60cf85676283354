//! However a map is saved, it is the same level.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use glam::{IVec2, Vec2};
use hulldown::unstable::level::*;
use std::io::Read;
use std::{fs, path::Path};

fn with_data(data: &str) -> String {
    let layer = format!(r#"<layer name="paint" width="2" height="2">{data}</layer>"#);
    described(level_of(&(squares("") + &layer)))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [1, 0, 3 | 0x8000_0000_u32, 8];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let base64 = |compression: &str, mut packed: Box<dyn Read + '_>| {
        let mut bytes = Vec::new();
        packed.read_to_end(&mut bytes).unwrap();
        let mut text = BASE64_STANDARD.encode(bytes);
        text.insert_str(6, "\r\n  ");
        format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")
    };
    let zstd = ruzstd::encoding::compress_to_vec(&*bytes, ruzstd::encoding::CompressionLevel::Fastest);
    let plain = with_data(r#"<data encoding="csv">1,0,2147483651,8</data>"#);
    for data in [
        "<data encoding='csv'>\r\n1, 0,\r\n2147483651,8,\r\n</data>".to_owned(),
        "<data encoding='csv'><![CDATA[1,0,]]><!-- row 2 -->2147483651,8</data>".to_owned(),
        r#"<data><tile gid="1"/><tile/><tile gid="2147483651"></tile><tile gid="8"/></data>"#.to_owned(),
        // With the bit that turns hexagons.
        r#"<data encoding="csv">268435457,268435456,2147483651,8</data>"#.to_owned(),
        base64("", Box::new(&*bytes)),
        base64("zlib", Box::new(ZlibEncoder::new(&*bytes, Compression::best()))),
        base64("gzip", Box::new(GzEncoder::new(&*bytes, Compression::best()))),
        base64("zstd", Box::new(&*zstd)),
    ] {
        assert_eq!(with_data(&data), plain, "{data}");
    }
}

fn without_art(mut class: Class) -> Class {
    if let Class::Player { build, .. } | Class::Enemy { build, .. } = &mut class {
        build.hull = None;
    }
    class
}

#[test]
fn one_level_written_five_ways_has_the_same_tanks() {
    for path in maps_below(&fixture("rules")) {
        let loaded = load(&path, &Disk);
        assert_clean(&loaded);
        let mut tanks: Vec<_> =
            level(loaded).things.into_iter().map(|t| (t.centre, without_art(t.class))).collect();
        tanks.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let sniper = Class::Enemy {
            kind: EnemyKind::Sniper,
            hp: Some(7),
            route: None,
            target: false,
            build: Box::default(),
        };
        let expected = [
            (Vec2::new(24.0, 24.0), Class::Player { hp: None, build: Box::default() }),
            (Vec2::new(104.0, 40.0), sniper),
        ];
        assert_eq!(tanks, expected, "{path:?}");
    }
}

#[test]
fn a_map_that_tiled_exports_as_json_is_the_same_level() {
    let folder = tempfile::tempdir().unwrap();
    let json = folder.path().join("exported.json");
    let mut maps = maps_below(&fixture("drawn"));
    maps.extend([
        fixture("open/infinite_negative_chunks.tmx"),
        fixture("everything.tmx"),
        project_path("levels/templates/level.tmx"),
    ]);
    let export = |path: &Path, options: &[&str]| {
        let mut tiled = tiled_program("tiled", folder.path());
        succeed(tiled.args(options).args(["--export-map", "json"]).arg(path).arg(&json));
        let [saved, exported] = [path, &json].map(|path| described(level(load(path, &Disk))));
        assert_eq!(saved, exported, "{path:?} {options:?}");
    };
    maps.iter().for_each(|path| export(path, &[]));
    export(&project_path("levels/templates/level.tmx"), &["--embed-tilesets", "--detach-templates"]);
}

#[test]
fn an_export_that_resolves_types_and_properties_has_no_more_problems() {
    let folder = tempfile::tempdir().unwrap();
    succeed(hulldown().arg("new").arg(folder.path()));
    let [saved, exported] = [STARTER, "exported.tmx"].map(|name| folder.path().join(name));
    let classes = |path: &Path| {
        let loaded = load(path, &Disk);
        assert_clean(&loaded);
        level(loaded).things.into_iter().map(|thing| (thing.class, thing.wire)).collect::<Vec<_>>()
    };
    let mut tiled = tiled_program("tiled", folder.path());
    succeed(tiled.args(["--resolve-types-and-properties", "--export-map", "tmx"]).args([&saved, &exported]));
    assert!(fs::read_to_string(&exported).unwrap().contains(r#"<property name="name""#));
    assert_eq!(classes(&exported), classes(&saved));
}

#[test]
fn tileds_own_tileset_need_not_be_there() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let tilesets = squares("") + &format!(r#"<tileset firstgid="9" source="{source}"/>"#);
        assert_clean(&load_text(&map(&(tilesets.clone() + &painted("18") + SQUADS))));
        assert_only(&load_text(&map(&(tilesets + &painted("9") + SQUADS))), Severity::Error, &["gid 9"]);
    }
}

#[test]
fn a_shape_can_have_a_negative_size_or_no_points() {
    for (size, shape, expected) in [
        (r#"width="-10" height="12""#, "", [70.0, 80.0, 80.0, 92.0]),
        (r#"width="-10" height="-20""#, "<ellipse/>", [70.0, 60.0, 80.0, 80.0]),
        ("", r#"<polygon points=""/>"#, [72.0, 72.0, 88.0, 88.0]),
        ("", "<polyline/>", [72.0, 72.0, 88.0, 88.0]),
    ] {
        let drawn =
            |class| objects(&format!(r#"<object type="{class}" x="80" y="80" {size}>{shape}</object>"#));
        assert_clean(&load_text(&map(&(drawn("") + SQUADS))));
        assert_eq!(box_of(&thing_of(&drawn("wall")).shapes), expected);
    }
}

#[test]
fn json_tilesets_and_templates_are_read() {
    let tileset = br#"{"type": "tileset", "tilewidth": 16, "tileheight": 16, "image": "..\/sheet.png",
        "tiles": [{"id": 1, "class": "crate", "properties": [{"name": "hp", "type": "int", "value": 9}]}]}"#;
    let template = br#"{"type": "template", "tileset": {"firstgid": 5, "source": "set.tsj"},
        "object": {"gid": 6, "width": 32.0, "height": 16, "properties": [
            {"name": "holds", "type": "string", "propertytype": "contents", "value": "radar"},
            {"name": "cover", "type": "bool", "value": false}]}}"#;
    let text = map(&objects(r#"<object template="kit/crate.tj" x="16" y="48"/>"#));
    let level = level(load_with(&text, &[("kit/set.tsj", tileset), ("kit/crate.tj", template)]));
    let thing = &level.things[0];
    assert_eq!(thing.class, Class::Crate { hp: Some(9), holds: Some(PickupKind::Radar) });
    assert_eq!(thing.look.cover, Some(false));
    assert_eq!(box_of(&thing.shapes), [16.0, 32.0, 48.0, 48.0]);
    assert_eq!(level.scenery.pictures[0].pixels[(0, 0)].0, [16, 0, 0, 255]);
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let text = fs::read_to_string(fixture("everything.tmx")).unwrap();
    let sheet = fs::read(fixture("open/sheet.png")).unwrap();
    let read = |text: &str| described(level(load_with(text, &[("open/sheet.png", &sheet)])));
    assert_eq!(read(&format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))), read(&text));
}

#[test]
fn paths_may_have_any_characters_dots_and_backslashes() {
    let folder = tempfile::tempdir().unwrap();
    let art = folder.path().join("größe 戦車 & #1%20");
    fs::create_dir(&art).unwrap();
    fs::write(art.join("ü'.png"), png(16, 16)).unwrap();
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="./ü&apos;.png"/></tileset>"#;
    fs::write(art.join("a b.tsx"), tileset).unwrap();
    let reference = r#"<tileset firstgid="1" source="absent\..\größe 戦車 &amp; #1%20\a b.tsx"></tileset>"#;
    let path = folder.path().join("yard.tmx");
    fs::write(&path, map(&format!("{reference}{}{SQUADS}", painted("1")))).unwrap();
    let loaded = load(&path, &Disk);
    assert_clean(&loaded);
    assert_eq!(loaded.used, [art.join("a b.tsx"), art.join("ü'.png"), path]);
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles_and_things() {
    let chunk = |x, y, csv| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{csv}</chunk>"#);
    let chunks = [chunk(4, 0, "0,0,2,0"), chunk(-4, -2, "0,0,0,1"), chunk(9000, 0, "0,0,0,0")].concat();
    let layer = format!(r#"<layer width="1" height="1"><data encoding="csv">{chunks}</data></layer>"#);
    let body = squares("") + &layer + &objects(r#"<object type="player" x="0" y="100"/>"#);
    let level = level(load_text(&map_with(r#"infinite="1" width="5000" height="3""#, &body)));
    assert_eq!(level.bounds, Bounds { min: Vec2::new(-48.0, -16.0), max: Vec2::new(80.0, 112.0) });
    let Content::Tiles(grid) = &level.scenery.ground[0].content else { panic!() };
    assert_eq!((grid.first, grid.size.to_array()), (IVec2::new(-3, -1), [8, 3]));
    assert_eq!((grid.cells[0], grid.cells[23], grid.cells.iter().sum()), (1, 2, 3));
}

#[test]
fn the_properties_of_the_map_are_read() {
    let typed = "<properties><property name=' Title' value='A &amp; B'/>\
        <property name='briefing'>Go.\nNow.</property><property name='OBJECTIVE' value='Escape '/>\
        <property name='spotting' type='bool' value='true'/><property name='par' value='7.5'/></properties>";
    let Level { title, briefing, objective, spotting, par, .. } = level_of(typed);
    assert_eq!((&*title, &*briefing), ("A & B", "Go.\nNow."));
    assert_eq!((objective, spotting, par), (Objective::Escape, true, Some(7.5)));
    let Level { title, objective, spotting, par, .. } = level_of("");
    assert_eq!((&*title, objective, spotting, par), ("yard", Objective::Destroy, false, None));
}

#[test]
fn every_file_that_tiled_opens_is_read() {
    for path in maps_below(&fixture("open")) {
        let loaded = load(&path, &Disk);
        assert!(loaded.level.is_some(), "{:#?}", messages(&loaded));
    }
}
