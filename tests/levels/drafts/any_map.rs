//! Other people's maps in the editor, and the editor's in Tiled.

use super::*;
use crate::support::{self, fixture, maps_below, project_path, succeed, tiled_program};
use hulldown::unstable::document::{Cells, Document};
use hulldown::unstable::level::{Class, Disk, Objective, load, trials};
use std::fs;
use std::path::{Path, PathBuf};

/// Each tag with its text, but for the map's own, which has the counters of ids, and for tile data.
fn tags(text: &str) -> impl Iterator<Item = String> {
    let is_skipped = |tag: &&str| {
        ["map ", "data", "chunk", "/chunk", "tile gid", "tile/"].iter().any(|name| tag.starts_with(name))
    };
    text.split('<').filter(move |tag| !is_skipped(tag)).map(|tag| tag.trim().replace("/>", ">"))
}

/// Those of each tile layer, after its tag.
fn tiles(text: &str) -> Vec<(String, Cells)> {
    let names = tags(text).filter(|tag| tag.starts_with("layer"));
    names
        .zip(Document::open(text.as_bytes()).unwrap().tile_layers().iter().map(|layer| layer.read().unwrap()))
        .collect()
}

#[test]
fn every_map_survives_a_wall_with_all_else_unchanged() {
    let folders = ["tests/levels/fixtures", "examples", "levels"];
    let mut opened = 0;
    for path in folders.iter().flat_map(|folder| maps_below(&project_path(folder))) {
        let name = path.display();
        let Ok(mut draft) = Draft::open(&path, &Disk) else {
            assert!(load(&path, &Disk).level.is_none(), "{name}");
            continue;
        };
        let before = draft.text();
        // JSON becomes TMX, and an object with no id is given one.
        let file = fs::read_to_string(&path).unwrap();
        assert_eq!(draft.loss().is_some(), path.extension().unwrap() == "tmj", "{name}");
        let lacks_ids = file.matches("<object ").count() > file.matches("<object id=").count();
        assert!(before == file || draft.loss().is_some() || lacks_ids, "{name}");

        let (wall, cells) = (draft.entry_named("Wall").unwrap(), draft.area().cells());
        let is_wall = |draft: &Draft, cell: IVec2| draft.pick(cell.as_vec2() + 0.5) == Some(wall);
        let is_free = |cell: &&IVec2| {
            draft
                .pick(cell.as_vec2() + 0.5)
                .is_none_or(|entry| entry != wall && draft.entries()[entry].is_paint())
                && draft.thing_at(cell.as_vec2() + 0.5).is_none_or(|id| draft.thing(id).unwrap().is_zone)
        };
        let cell = *cells.iter().rev().find(is_free).unwrap_or(&cells[0]);
        draft.paint(wall, &[cell]);
        _ = draft.place(wall, cell.as_vec2() + 0.5);
        let after = draft.text();
        assert!(is_wall(&draft, cell) && after != before, "{name}");
        let mut kept = tags(&after);
        assert_eq!(tags(&before).find(|tag| !kept.any(|own| own == *tag)), None, "{name}");
        let now = tiles(&after);
        for (layer, old) in tiles(&before) {
            let is_kept = |new: &Cells| {
                old.tiles().all(|(at, gid)| new.get(at) == gid || (at - cell).abs().max_element() <= 2)
            };
            assert!(now.iter().any(|(own, new)| *own == layer && is_kept(new)), "{name}: {layer}");
        }
        assert!(draft.undo() && draft.text() == before, "{name}");
        opened += 1;
    }
    assert!(opened > 110, "{opened}");
}

#[test]
fn a_json_map_is_saved_as_a_copy_that_plays_the_same() {
    let path = fixture("open/json_map.tmj");
    let draft = Draft::open(&path, &Disk).unwrap();
    assert_eq!(draft.path(), path.with_extension("tmx"));
    assert!(support::described(level(&draft)) == support::described(support::level(load(&path, &Disk))));
}

#[test]
fn a_map_past_the_limits_is_sent_to_tiled() {
    let refusal = |text: String| {
        let files = support::bundle(&[("big.tmx", text.as_bytes())]);
        Draft::open("big.tmx".as_ref(), &files).err().unwrap().message
    };
    let advice = |limit| format!("it is past the editor's limit of {limit}. Open it in Tiled instead.");
    assert_eq!(refusal(support::map_with(r#"width="257" height="9""#, "")), advice("256 x 256 tiles"));
    assert_eq!(refusal(support::map(&support::objects(&"<object/>".repeat(2001)))), advice("2000 objects"));
    assert_eq!(refusal(support::map(&"<layer/>".repeat(33))), advice("32 layers of tiles"));
    assert!(desert().resize(area([0, 0], [256, 11])).unwrap_err().contains("Tiled"));
}

#[test]
fn a_remix_is_a_copy_under_another_name() {
    let original = support::level(trials()[4].load());
    let draft = Draft::remix(&original).unwrap();
    assert_eq!(
        (draft.path(), &*draft.title(), draft.landscape().name),
        (Path::new("trials/remix.tmx"), "Keyhole remix", "marsh")
    );
    assert!(!draft.can_undo() && support::described(level(&draft)) == support::described(original));
}

#[test]
fn every_blank_can_be_played_and_keeps_its_landscape() {
    for landscape in &LANDSCAPES {
        let draft = Draft::blank(landscape);
        let loaded = draft.load();
        assert!(loaded.is_playable() && loaded.problems.is_empty(), "{:#?}", loaded.problems);
        let counts = ["player", "enemy", "wall"].map(|class| loaded.things[class]);
        assert_eq!((counts, loaded.level.unwrap().objective), ([1, 1, 65], Objective::Destroy));
        assert_eq!([draft.landscape().name, reopened(&draft).landscape().name], [landscape.name; 2]);
        assert!(!draft.can_undo() && draft.text().len() < 4500, "{}", draft.text().len());
    }
}

/// A little of everything.
fn showpiece(mut draft: Draft) -> Draft {
    let strokes = [
        ("Dirt", area([2, 8], [5, 9]).cells()),
        (
            ["Road", "Mud", "Cobbles"][draft.landscape().ground as usize / 4 % 3],
            line(ivec2(1, 5), ivec2(20, 5)),
        ),
        (
            "Water",
            [
                line(ivec2(10, 0), ivec2(10, 7)),
                line(ivec2(10, 7), ivec2(13, 11)),
                area([11, 1], [13, 2]).cells(),
            ]
            .concat(),
        ),
        ("Bridge", area([9, 5], [11, 6]).cells()),
        (if draft.landscape().name == "snow" { "Ice" } else { "Bog" }, area([15, 8], [16, 9]).cells()),
        ("Wall", [line(ivec2(7, 1), ivec2(7, 3)), line(ivec2(7, 3), ivec2(5, 3))].concat()),
        ("Tall wall", line(ivec2(17, 3), ivec2(19, 3))),
        ("Sandbags", [line(ivec2(14, 7), ivec2(16, 7)), vec![ivec2(14, 8)]].concat()),
        ("Crates", line(ivec2(6, 7), ivec2(8, 8))),
        ("Thicket", line(ivec2(8, 10), ivec2(10, 10))),
        ("Trees", line(ivec2(15, 2), ivec2(16, 2))),
        ("Houses", vec![ivec2(3, 10)]),
        ("Barrels", vec![ivec2(18, 7)]),
        ("Trinkets", vec![ivec2(4, 4), ivec2(13, 4)]),
        ("Canopy", area([18, 8], [20, 9]).cells()),
    ];
    strokes.iter().for_each(|(name, cells)| paint(&mut draft, name, cells));
    let (switch, gate) =
        (place(&mut draft, "Switch", 6.5, 2.5), place(&mut draft, "Upright gate", 12.5, 5.5));
    draft.wire(switch, gate).unwrap();
    let tank = place(&mut draft, "Scout", 14.5, 4.5);
    draft.set_route(tank, &[vec2(14.5, 4.5), vec2(20.5, 4.5)], false);
    draft
}

fn written(draft: &Draft, folder: &Path) -> PathBuf {
    for part in draft.parts() {
        let path = folder.join(&part.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, part.bytes).unwrap();
    }
    folder.join(draft.path())
}

/// `HULLDOWN_DRAFTS=DIR` keeps the maps, to look at.
#[test]
fn tiled_reads_what_the_editor_writes() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = std::env::var_os("HULLDOWN_DRAFTS").map_or(scratch.path().into(), PathBuf::from);
    let mut mission = Draft::remix(&support::level(hulldown::unstable::level::campaign()[0].load())).unwrap();
    mission.resize(area([-2, 0], [33, 21])).unwrap();
    for (index, mut draft) in LANDSCAPES.iter().map(Draft::blank).chain([mission]).map(showpiece).enumerate()
    {
        draft.rename(&format!("{index}.tmx"));
        let (ours, tileds) = (written(&draft, &folder), folder.join(format!("{index}-from-tiled.tmx")));
        succeed(tiled_program("tiled", scratch.path()).args(["--export-map", "tmx"]).arg(&ours).arg(&tileds));
        let levels = [&ours, &tileds].map(|path| support::level(load(path, &Disk)));
        let gate = levels[1].things.iter().find(|thing| matches!(thing.class, Class::Gate { .. })).unwrap();
        assert!(matches!(levels[1].things[gate.wire.as_ref().unwrap().when[0]].class, Class::Switch { .. }));
        let [ours, tileds] = levels.map(support::described);
        assert!(ours == tileds, "map {index}");
    }
}

#[test]
fn tiled_draws_the_painted_ground_as_the_game_does() {
    let (folder, mut draft) = (tempfile::tempdir().unwrap(), desert());
    let everything = Selection { area: None, things: draft.things().iter().map(|thing| thing.id).collect() };
    draft.erase(&draft.area().cells());
    draft.delete(&everything);
    draft.resize(area([0, 0], [7, 5])).unwrap();
    for (name, from, to) in [
        ("Road", [0, 1], [7, 1]),
        ("Water", [3, 0], [5, 5]),
        ("Ice", [0, 4], [1, 5]),
        ("Bridge", [2, 3], [6, 3]),
    ] {
        paint(&mut draft, name, &line(from.into(), to.into()));
    }
    assert!(crate::rasterizer::is_drawn_alike(
        &written(&draft, folder.path()),
        &folder.path().join("map.png")
    ));
}
