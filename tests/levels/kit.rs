//! `levels/` as a Tiled project, and the campaign in it.

use crate::support::*;
use hulldown::unstable::document::{Invocation, project_files};
use hulldown::unstable::level::*;
use std::collections::BTreeSet;
use std::{env, fs};

#[test]
fn the_project_in_levels_is_what_the_class_table_gives() {
    for (name, text) in project_files(Invocation { program: "cargo", arguments: "run --release --" }) {
        let path = project_path("levels").join(name);
        if env::var_os("UPDATE_PROJECT").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let saved = fs::read_to_string(&path).unwrap();
        assert!(saved.lines().eq(text.lines()), "{name} is stale: run this test with UPDATE_PROJECT=1");
    }
}

/// The templates whose names do not say what they make as [`Class`] does, each with what it would say.
const DESCRIBED: &[(&str, &str)] = &[
    ("ending-lost", "won: false"),
    ("ending-time-limit", "after: 90.0"),
    ("ending-won", "won: true"),
    ("enemy-boss-attack", "attack: charge"),
    ("enemy-dug-in", "kind: dugin"),
    ("enemy-flees", "flees: true"),
    ("gate-beat", "every: 3.0"),
    ("player-ammo", "ammo: some(3)"),
    ("surface-bog", "grip: 1.0, pace: 0.5"),
    ("surface-ice", "grip: 0.05, pace: 1.0"),
    ("switch-repeat", "repeat: true"),
    ("wall-sandbags", "bounce: false"),
];

/// The templates that are of no use alone, each with what `check` asks its maker for.
const UNFINISHED: &[(&str, &str)] = &[
    ("alarm", "Point the \"when\""),
    ("ending-lost", "Give it a \"when\""),
    ("ending-won", "Give it a \"when\""),
    ("enemy-flees", "Give it a \"route\""),
    ("switch-repeat", "Point the \"when\""),
];

#[test]
fn each_template_makes_what_it_is_named_for() {
    let mut classes = BTreeSet::new();
    for (path, _) in Stock::below("templates").into_iter().filter(|(path, _)| !path.ends_with(STARTER)) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let entry = |list: &[(&str, &'static str)]| list.iter().find(|row| row.0 == name).map(|row| row.1);
        let placed = format!(r#"<object template="{}" x="256" y="384"/>"#, path.display());
        let squads = r#"<object type="player" x="64" y="64"/><object type="enemy" x="192" y="64"/>"#;
        let loaded = load_text(&map_with(r#"width="100" height="100""#, &objects(&(placed + squads))));
        match entry(UNFINISHED) {
            Some(advice) => assert_only(&loaded, Severity::Warning, &[advice]),
            None => assert_clean(&loaded),
        }
        let level = level(loaded);
        let thing = level.things.iter().find(|thing| thing.centre.y > 64.0).unwrap();
        classes.insert(thing.class.name());
        let tile = thing.picture.as_ref().map(|placed| &level.scenery.pictures[placed.picture as usize].name);
        let made = format!("{:?} {:?} {tile:?}", thing.class, thing.wire).to_lowercase();
        let words = entry(DESCRIBED).map_or_else(|| name.split('-').collect(), |words| vec![words]);
        assert!(name.starts_with(thing.class.name()), "{name} makes {made}");
        assert!(words.iter().all(|word| made.contains(word)), "{name} makes {made}");
    }
    assert_eq!(classes.len(), 21, "{classes:?}");
}

#[test]
fn each_kind_of_enemy_has_a_template() {
    for (kind, _) in EnemyKind::all() {
        assert!(Stock::get(format!("templates/enemy-{kind}.tx")).is_some(), "{kind}");
    }
}

#[test]
fn the_first_level_offers_every_stock_tileset() {
    let starter = fs::read_to_string(project_path("levels/templates").join(STARTER)).unwrap();
    for (path, _) in Stock::below("tilesets").iter().filter(|(path, _)| path.extension().unwrap() == "tsx") {
        assert!(starter.contains(path.file_name().unwrap().to_str().unwrap()), "{path:?}");
    }
}

#[test]
fn every_stock_tile_is_understood() {
    for (path, bytes) in
        Stock::below("tilesets").into_iter().filter(|(path, _)| path.extension().unwrap() == "tsx")
    {
        let (_, rest) = str::from_utf8(bytes).unwrap().split_once("tilecount=\"").unwrap();
        let count: usize = rest.split('"').next().unwrap().parse().unwrap();
        let tiles: String = (1..=count).map(|gid| format!(r#"<object gid="{gid}" x="{gid}000"/>"#)).collect();
        let loaded = load_text(&map(&format!(
            r#"<tileset firstgid="1" source="{}"/>{}"#,
            path.display(),
            objects(&tiles)
        )));
        let mut messages = messages(&loaded);
        messages.retain(|message| message.contains("warning") || message.contains("cannot be"));
        // The tiles stand far apart, so that none hides another.
        messages.retain(|message| !message.contains("off the map"));
        assert_eq!(messages, [""; 0], "{path:?}");
        assert!(level(loaded).scenery.pictures.iter().all(|picture| !picture.crisp));
    }
}

#[test]
fn the_campaign_is_the_maps_in_levels_and_has_no_problems() {
    let mut on_disk = maps_below(&project_path("levels"));
    on_disk.retain(|path| path.parent().unwrap().ends_with("levels"));
    let missions = campaign();
    assert_eq!(missions.iter().map(|m| project_path("levels").join(m.path)).collect::<Vec<_>>(), on_disk);
    for mission in missions {
        let loaded = mission.load();
        assert_clean(&loaded);
        assert_eq!(level(loaded).title, mission.title);
    }
}

#[test]
fn the_manual_has_every_class_property_and_choice() {
    let manual = fs::read_to_string(project_path("docs/levels.md")).unwrap();
    let [(_, project), _] = project_files(Invocation { program: "", arguments: "" });
    let project: serde_json::Value = serde_json::from_str(&project).unwrap();
    for kind in project["propertyTypes"].as_array().unwrap() {
        let names: Vec<_> = match kind["members"].as_array() {
            Some(members) => members.iter().chain([kind]).map(|named| &named["name"]).collect(),
            None => kind["values"].as_array().unwrap().iter().collect(),
        };
        for name in names {
            assert!(manual.contains(&format!("`{}`", name.as_str().unwrap())), "{name}");
        }
    }
}
