//! What things are, where they stand and what they collide by.

use crate::support::*;
use glam::Vec2;
use hulldown::unstable::level::*;

fn tall(tiles: &str) -> String {
    tileset(r#"tilewidth="16" tileheight="32""#, tiles)
}

#[test]
fn the_object_wins_over_its_template_and_that_over_the_tile() {
    let on_tile = properties(&[("hp", "1"), ("kind", "heavy"), ("outline_width", "3")]);
    let on_template = properties(&[("HP", "2"), ("Kind", "scout")]);
    let tiles = squares(&format!(r#"<tile id="0" type="enemy">{on_tile}</tile>"#));
    let template = format!(r#"<template>{tiles}<object gid="1">{on_template}</object></template>"#);
    let placed = format!(r#"<object template="t.tx" type="">{}</object>"#, properties(&[("hP ", "5.0")]));
    let level = level(load_with(&map(&objects(&placed)), &[("t.tx", template.as_bytes())]));
    assert_eq!(
        level.things[0].class,
        Class::Enemy {
            kind: EnemyKind::Scout,
            hp: Some(5),
            route: None,
            target: false,
            build: Box::new(Build { hull: Some(0), ..Build::default() })
        }
    );
    assert_eq!(level.things[0].look.outline_width, Some(3.0));
}

#[test]
fn every_class_has_its_defaults() {
    let classes = [
        ("player", Class::Player { hp: None, build: Box::default() }),
        (
            "enemy",
            Class::Enemy {
                kind: EnemyKind::Gunner,
                hp: None,
                route: None,
                target: false,
                build: Box::default(),
            },
        ),
        ("crate", Class::Crate { hp: None, holds: None }),
        ("wall", Class::Wall { bounce: true }),
        ("barrel", Class::Barrel),
        ("bush", Class::Bush),
        ("prop", Class::Prop),
        ("water", Class::Water),
        ("pickup", Class::Pickup { kind: PickupKind::Repair }),
        ("base", Class::Base { hp: None }),
        ("exit", Class::Exit),
        (
            "spawner",
            Class::Spawner {
                kind: EnemyKind::Gunner,
                count: 3,
                after: 0.0,
                every: 5.0,
                hp: None,
                route: None,
                build: Box::default(),
            },
        ),
        ("hint", Class::Hint { text: String::new(), speaker: String::new() }),
    ];
    for (name, class) in classes {
        let thing = thing_of(&objects(&object(name, &[])));
        assert_eq!((thing.class, thing.look, thing.picture), (class, Look::default(), None));
        assert_eq!(box_of(&thing.shapes), [72.0, 72.0, 88.0, 88.0], "a point takes up a cell");
    }
}

#[test]
fn a_crate_holds_each_kind_of_pickup_or_nothing() {
    use PickupKind::*;
    let kinds = [
        ("repair", Some(Repair)),
        ("Shield", Some(Shield)),
        ("radar", Some(Radar)),
        ("rapid", Some(Rapid)),
        ("nothing", None),
        ("", None),
    ];
    for (name, holds) in kinds {
        let thing = thing_of(&objects(&object("crate", &[("holds", name)])));
        assert_eq!(thing.class, Class::Crate { hp: None, holds });
    }
}

#[test]
fn the_look_properties_are_read() {
    let typed = [
        ("cover", "True"),
        ("shadow", "0"),
        ("silhouette", "#80102030"),
        ("outline", "#ffeedd"),
        ("outline_style", " HULL"),
        ("outline_width", "2.5"),
        ("outline_glow", "6"),
    ];
    let look = Look {
        cover: Some(true),
        shadow: Some(false),
        silhouette: Some([0x10, 0x20, 0x30, 0x80]),
        outline: Some([0xff, 0xee, 0xdd, 0xff]),
        outline_style: OutlineStyle::Hull,
        outline_width: Some(2.5),
        outline_glow: Some(6.0),
    };
    assert_eq!(thing_of(&objects(&object("prop", &typed))).look, look);
}

#[test]
fn a_tall_tile_collides_by_its_bottom_row_painted_or_placed() {
    let tiles = tall(r#"<tile id="0" type="wall"/>"#);
    for wall in [painted(".. .. .1"), objects(r#"<object gid="1" x="16" y="48"/>"#)] {
        let thing = thing_of(&(tiles.clone() + &wall));
        assert_eq!(box_of(&thing.shapes), [16.0, 32.0, 32.0, 48.0]);
        assert_eq!((thing.centre, thing.foot), (Vec2::new(24.0, 32.0), 48.0));
        assert_eq!(thing.picture.unwrap().transform.translation, Vec2::new(16.0, 16.0));
    }
}

#[test]
fn collision_shapes_follow_the_scale_flip_and_rotation_of_their_object() {
    let shapes = r#"<object x="0" y="24" width="4" height="8"/><object x="8" y="0" width="8" height="8"><ellipse/></object>"#;
    let tiles = tall(&format!(r#"<tile id="0" type="wall"><objectgroup>{shapes}</objectgroup></tile>"#));
    let placed = |attributes: &str| {
        thing_of(&(tiles.clone() + &objects(&format!(r#"<object x="100" y="100" {attributes}/>"#))))
    };
    let circle = |x, y, radius| Shape::Circle { centre: Vec2::new(x, y), radius };
    for (attributes, rectangle, round) in [
        (r#"gid="1""#, [100.0, 92.0, 104.0, 100.0], circle(112.0, 72.0, 4.0)),
        (r#"gid="2147483649""#, [112.0, 92.0, 116.0, 100.0], circle(104.0, 72.0, 4.0)),
        (r#"gid="1" width="32" height="64""#, [100.0, 84.0, 108.0, 100.0], circle(124.0, 44.0, 8.0)),
        (r#"gid="1" rotation="90""#, [100.0, 100.0, 108.0, 104.0], circle(128.0, 112.0, 4.0)),
    ] {
        let shapes = placed(attributes).shapes;
        assert_eq!((box_of(&shapes[..1]), &shapes[1]), (rectangle, &round), "{attributes}");
    }
    let stretched = placed(r#"gid="1" width="32" height="32""#).shapes;
    assert_eq!(box_of(&stretched[1..]), [116.0, 68.0, 132.0, 76.0]);
}

#[test]
fn a_bare_shape_collides_as_drawn() {
    let wall = |attributes: &str, shape: &str| {
        let wall = format!(r#"<object type="wall" x="10" y="20" {attributes}>{shape}</object>"#);
        thing_of(&format!(r#"<group offsetx="100"><objectgroup offsety="5">{wall}</objectgroup></group>"#))
            .shapes
    };
    let polygon = |points: &[(f32, f32)]| Shape::Polygon(points.iter().map(|&point| point.into()).collect());
    assert_eq!(box_of(&wall(r#"width="30" height="8" rotation="-90""#, "")), [110.0, -5.0, 118.0, 25.0]);
    assert_eq!(box_of(&wall(r#"width="30" height="8""#, "<capsule/>")), [110.0, 25.0, 140.0, 33.0]);
    assert_eq!(
        wall("", r#"<polygon points="0,0 9,0  0,9 "/>"#),
        [polygon(&[(110.0, 25.0), (119.0, 25.0), (110.0, 34.0)])]
    );
    let fences = [polygon(&[(110.0, 25.0), (119.0, 25.0)]), polygon(&[(119.0, 25.0), (119.0, 34.0)])];
    assert_eq!(wall("", r#"<polyline points="0,0 9,0 9,9"/>"#), fences);
}

#[test]
fn a_tank_faces_the_way_that_tiled_shows_it() {
    let tiles = squares(r#"<tile id="0" type="player"/>"#);
    let cell = |gid: u32| format!(r#"<layer width="1" height="1"><data encoding="csv">{gid}</data></layer>"#);
    for (tank, degrees) in [
        (objects(r#"<object gid="1" rotation="30"/>"#), 30.0_f32),
        (objects(r#"<object gid="2147483649" rotation="30"/>"#), 210.0),
        (cell(1), 0.0),
        (cell(0xa000_0001), 90.0),
        (cell(0xc000_0001), 180.0),
        (cell(0x6000_0001), -90.0),
    ] {
        let level = level_of(&(tiles.clone() + &tank));
        assert_eq!(level.things[0].facing, degrees.to_radians(), "{tank}");
        assert!(level.things[0].picture.is_none(), "a tank is drawn where it has driven to");
    }
}

#[test]
fn a_route_is_found_by_id_or_name_on_any_layer() {
    for (reference, shape, looped) in [("7", "polyline", false), (" Beat", "polygon", true)] {
        let line = format!(
            r#"<object id="7" name="beat" x="8" y="8" rotation="90"><{shape} points="0,0 16,0"/></object>"#
        );
        let enemy = objects(&object("enemy", &[("route", reference)]));
        let thing = thing_of(&format!(r#"{enemy}<objectgroup offsetx="2">{line}</objectgroup>"#));
        let route = Some(Route { points: vec![Vec2::new(10.0, 8.0), Vec2::new(10.0, 24.0)], looped });
        assert_eq!(
            thing.class,
            Class::Enemy { kind: EnemyKind::Gunner, hp: None, route, target: false, build: Box::default() }
        );
    }
}

#[test]
fn the_first_player_parts_ground_from_roofs_and_makes_props() {
    let picture = r#"<object gid="1" x="64" y="64"/>"#;
    let stage = objects(&format!(r#"{picture}<object type="player" x="8" y="8"/>"#));
    let layers = [squares(""), painted("1"), objects(picture), stage, objects(picture)].concat();
    let level = level_of(&layers);
    let classes: Vec<_> = level.things.iter().map(|thing| thing.class.clone()).collect();
    assert_eq!(classes, [Class::Player { hp: None, build: Box::default() }, Class::Prop]);
    assert_eq!((level.scenery.ground.len(), level.scenery.roofs.len()), (2, 1));

    let level = level_of(&layers.replace(r#"type="player""#, r#"type="player" visible="0""#));
    assert_eq!((level.things.len(), level.scenery.ground.len(), level.scenery.roofs.len()), (0, 4, 0));
}

#[test]
fn water_stays_in_its_layer_and_is_joined_into_pools() {
    let shore =
        r#"<tile id="1" type="water"><objectgroup><object width="16" height="4"/></objectgroup></tile>"#;
    let loaded = load_text(&map(
        &(squares(&format!(r#"<tile id="0" type="water"/>{shore}"#)) + &painted("111 111 1.2"))
    ));
    assert_eq!(loaded.things["water"], 8);
    let level = level(loaded);
    let pools: Vec<_> = level.things.iter().map(|thing| box_of(&thing.shapes)).collect();
    assert_eq!(pools, [[32.0, 32.0, 48.0, 36.0], [0.0, 0.0, 48.0, 32.0], [0.0, 32.0, 16.0, 48.0]]);
    let Content::Tiles(grid) = &level.scenery.ground[0].content else { panic!() };
    assert_eq!(grid.cells, [1, 1, 1, 1, 1, 1, 1, 0, 2]);
    assert!(grid.palette.iter().all(|placed| placed.water));
}

#[test]
fn a_map_full_of_water_is_one_pool() {
    let lake = painted(&format!("{} ", "1".repeat(1024)).repeat(1024));
    let body = squares(r#"<tile id="0" type="water"/>"#) + &lake;
    let level = level(load_text(&map_with(r#"width="1024" height="1024""#, &body)));
    let pools: Vec<_> = level.things.iter().map(|thing| box_of(&thing.shapes)).collect();
    assert_eq!(pools, [[0.0, 0.0, 16384.0, 16384.0]]);
}

#[test]
fn a_zone_covers_its_whole_picture_and_keeps_it() {
    let thing = thing_of(&(tall(r#"<tile id="0" type="exit"/>"#) + &painted(". 1")));
    assert_eq!(box_of(&thing.shapes), [0.0, 0.0, 16.0, 32.0]);
    assert!(thing.picture.is_some());
}
