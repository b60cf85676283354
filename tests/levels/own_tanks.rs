//! Tanks and bosses that a level makes from properties and images.

use crate::support::*;
use hulldown::unstable::level::Severity::Warning;
use hulldown::unstable::level::*;

fn build_of<'a>(level: &'a Level, name: &str) -> &'a Build {
    named(level, name).class.build().unwrap()
}

fn size_of_picture(level: &Level, picture: Option<u32>) -> (u32, u32) {
    level.scenery.pictures[picture.expect("a picture") as usize].pixels.dimensions()
}

#[test]
fn every_kind_of_tank_takes_a_build() {
    let typed = [
        ("speed", "1.5"),
        ("reload", "0.25"),
        ("shells", "6"),
        ("bounces", "0"),
        ("size", "2"),
        ("boss", "Ogre"),
    ];
    let expected = Build {
        speed: Some(1.5),
        reload: Some(0.25),
        shells: Some(6),
        bounces: Some(0),
        size: Some(2.0),
        boss: Some("Ogre".into()),
        ..Build::default()
    };
    for class in ["player", "enemy", "ally", "spawner"] {
        assert_eq!(thing_of(&objects(&object(class, &typed))).class.build(), Some(&expected));
    }
}

#[test]
fn an_image_is_found_from_the_file_that_names_it() {
    let hull = r#"<properties><property name="hull" type="file" value="hull.png"/></properties>"#;
    let template = format!(r#"<template><object type="enemy" name="ogre">{hull}</object></template>"#);
    let turret = properties(&[("turret", "art/turret.png")]);
    let placed = objects(&format!(r#"<object template="art/ogre.tx" x="80" y="80">{turret}</object>"#));
    let files: [(_, &[u8]); 3] = [
        ("art/ogre.tx", template.as_bytes()),
        ("art/hull.png", &png(40, 30)),
        ("art/turret.png", &png(20, 9)),
    ];
    let loaded = load_with(&map(&(placed + SQUADS)), &files);
    assert_clean(&loaded);
    assert!(loaded.used.contains(&"art/hull.png".into()));
    let level = level(loaded);
    let Build { hull, turret, .. } = *build_of(&level, "ogre");
    assert_eq!([hull, turret].map(|part| size_of_picture(&level, part)), [(40, 30), (20, 9)]);
}

#[test]
fn an_image_that_cannot_be_used_leaves_the_games_own() {
    let text = map(&(objects(&object("enemy", &[("hull", "steel.png")])) + SQUADS));
    assert_only(&load_text(&text), Warning, &["object 1", "\"hull\"", "steel.png is missing"]);
    for (bytes, cause) in [(png(1025, 1), "1024 x 1024"), (png(64, 64)[..100].to_vec(), "damaged")] {
        let loaded = load_with(&text, &[("steel.png", &bytes)]);
        assert_only(&loaded, Warning, &["steel.png", cause]);
        assert_eq!(build_of(&level(loaded), "it").hull, None);
    }
}

#[test]
fn a_tank_rides_on_one_other_of_its_side() {
    let riding = |mount, carrier: &[(&str, &str)]| {
        let gun = at(1, "enemy", "gun", (5, 5), &[("mount", mount)]);
        yard(&[gun, at(2, "enemy", "ogre", (5, 5), carrier), at(3, "barrel", "", (2, 8), &[])])
    };
    let level = level(riding("Ogre", &[]));
    assert_eq!(level.things[build_of(&level, "gun").mount.unwrap()].name, "ogre");
    for (mount, cause) in [("gun", "itself"), ("901", "other side"), ("3", "barrel"), ("troll", "nowhere")] {
        assert_only(&riding(mount, &[]), Warning, &["\"mount\"", cause]);
    }
    assert_only(&riding("2", &[("mount", "902")]), Warning, &["object 1", "of its own"]);
}

#[test]
fn a_tile_of_the_designers_own_is_the_hull_and_a_stock_one_is_not() {
    let named_like_stock = properties(&[("name", "gunner")]);
    let tiles = squares(&format!(
        r#"<tile id="1" type="enemy">{named_like_stock}</tile><tile id="2" type="spawner"/>"#
    ));
    let hull = |body: &str| {
        let level = level_of(&(tiles.clone() + body));
        let hull = level.things[0].class.build().unwrap().hull;
        hull.map(|hull| &level.scenery.pictures[hull as usize].pixels)
            .map(|pixels| (pixels.width(), pixels[(0, 0)][0]))
    };
    assert_eq!(hull(&painted("2")), Some((16, 16)));
    assert_eq!(hull(&objects(r#"<object gid="4" type="player"/>"#)), Some((16, 48)));
    let with_image = format!(r#"<object gid="2">{}</object>"#, properties(&[("hull", "sheet.png")]));
    assert_eq!(hull(&objects(&with_image)), Some((64, 0)));
    assert_eq!(hull(&painted("3")), None);
    assert_eq!(hull(&objects(r#"<object template="templates/enemy-scout.tx"/>"#)), None);
}
