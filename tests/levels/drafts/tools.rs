//! What each tool does, as the game sees it.

use super::*;
use hulldown::unstable::level::{Class, EnemyKind, Thing};

fn picked(draft: &Draft, x: i32, y: i32) -> &str {
    &draft.entries()[draft.pick(ivec2(x, y).as_vec2() + 0.5).unwrap()].name
}

fn picture_at(level: &Level, x: i32, y: i32) -> &str {
    let is_there =
        |thing: &&Thing| (vec2(thing.centre.x, thing.foot - 1.0) / 128.0).as_ivec2() == ivec2(x, y);
    let placed = level.things.iter().filter(is_there).find_map(|thing| thing.picture);
    placed.map_or("", |placed| &level.scenery.pictures[placed.picture as usize].name)
}

#[test]
fn walls_join_each_other_and_part_when_one_is_erased() {
    let mut draft = desert();
    paint(&mut draft, "Wall", &line(ivec2(8, 1), ivec2(8, 3)));
    let names = |level: &Level| [0, 1, 3].map(|y| picture_at(level, 8, y).to_owned());
    assert_eq!(names(&level(&draft)), ["wall_concrete_esw", "wall_concrete_ns", "wall_concrete_n"]);
    draft.erase(&[ivec2(8, 1)]);
    assert_eq!(names(&level(&draft)), ["wall_concrete_ew", "", "wall_concrete_n"]);
}

#[test]
fn a_terrain_replaces_another_and_a_bridge_gives_the_water_back() {
    let mut draft = desert();
    paint(&mut draft, "Water", &area([8, 2], [12, 9]).cells());
    let lake = draft.text();
    let bridge = area([7, 5], [13, 6]).cells();
    paint(&mut draft, "Bridge", &bridge);
    let is_wet = |draft: &Draft| {
        let covers = |thing: &Thing| matches!(&thing.shapes[0], hulldown::unstable::level::Shape::Polygon(points) if hulldown::unstable::level::encloses(points, vec2(10.5, 5.5) * 128.0));
        level(draft).things.iter().any(|thing| thing.class == Class::Water && covers(thing))
    };
    assert!(picked(&draft, 10, 5) == "Bridge" && !is_wet(&draft));
    paint(&mut draft, "Water", &area([8, 5], [12, 6]).cells());
    assert!(is_wet(&draft));
    draft.undo();
    draft.undo();
    assert!(draft.text() == lake);
    for name in ["Ice", "Road", "Bog", "Grass", "Ground"] {
        paint(&mut draft, name, &[ivec2(10, 5)]);
        assert_eq!([picked(&draft, 10, 5), picked(&draft, 10, 8)], [name, "Water"]);
    }
}

#[test]
fn a_fill_stops_at_walls_and_shores() {
    let mut draft = desert();
    paint(&mut draft, "Wall", &line(ivec2(6, 0), ivec2(6, 11)));
    paint(&mut draft, "Road", &line(ivec2(12, 0), ivec2(12, 11)));
    draft.fill(draft.entry_named("Dirt").unwrap(), ivec2(9, 5));
    assert_eq!(
        [4, 6, 7, 10, 12, 15].map(|x| picked(&draft, x, 9)),
        ["Ground", "Wall", "Dirt", "Dirt", "Road", "Ground"]
    );
    draft.fill(draft.entry_named("Sandbags").unwrap(), ivec2(6, 5));
    assert_eq!([picked(&draft, 21, 11), picked(&draft, 7, 9)], ["Sandbags", "Dirt"]);
}

#[test]
fn an_eraser_that_starts_on_cover_leaves_the_terrain() {
    let mut draft = desert();
    let row = line(ivec2(8, 4), ivec2(11, 4));
    paint(&mut draft, "Road", &row);
    paint(&mut draft, "Crates", &row[..1]);
    row.iter().for_each(|cell| draft.erase(&[*cell]));
    assert_eq!([8, 11].map(|x| picked(&draft, x, 4)), ["Road"; 2]);
    draft.commit();
    draft.erase(&row);
    assert_eq!([8, 11].map(|x| picked(&draft, x, 4)), ["Ground"; 2]);
}

#[test]
fn a_mirrored_arena_stays_fair() {
    let mut draft = desert();
    draft.erase(&draft.area().cells());
    draft.mirror = Mirror::Opposite;
    paint(&mut draft, "Trees", &[ivec2(4, 3)]);
    let tank = place(&mut draft, "Player", 2.5, 2.5);
    draft.shift(&Selection::of(tank), vec2(1.0, 3.0));
    draft.turn(&Selection::of(tank), 45.0);
    draft.set(Some(tank), "hp", "7").unwrap();
    let things = level(&draft).things;
    let [tree, other_tree, tank, other] = &things[..] else { panic!("{things:#?}") };
    assert_eq!([tree.centre.x, other_tree.centre.x], [5.0 * 128.0, 17.0 * 128.0]);
    assert_eq!(
        [tank, other].map(|tank| (tank.centre / 128.0, tank.facing.to_degrees().round())),
        [(vec2(3.5, 5.5), 45.0), (vec2(18.5, 6.5), 225.0)]
    );
    assert!(matches!(other.class, Class::Player { hp: Some(7), .. }));
}

#[test]
fn the_first_two_of_four_mirrored_players_start_opposite_each_other() {
    let mut draft = desert();
    draft.erase(&draft.area().cells());
    draft.mirror = *Mirror::ALL.last().unwrap();
    place(&mut draft, "Player", 2.5, 2.5);
    let starts: Vec<_> = level(&draft).things.iter().map(|player| player.centre / 128.0).collect();
    assert_eq!(starts, [vec2(2.5, 2.5), vec2(19.5, 9.5), vec2(19.5, 2.5), vec2(2.5, 9.5)]);
}

#[test]
fn an_area_turns_with_its_things_and_its_copy_has_wires_of_its_own() {
    let mut draft = desert();
    paint(&mut draft, "Wall", &line(ivec2(7, 4), ivec2(9, 4)));
    paint(&mut draft, "Ice", &[ivec2(8, 6)]);
    let (switch, gate) = (place(&mut draft, "Switch", 7.5, 6.5), place(&mut draft, "Gate", 10.5, 4.5));
    draft.wire(gate, switch).unwrap();
    let selection = draft.turn(&draft.select(area([6, 3], [10, 7])), 90.0);
    let turned = level(&draft);
    assert_eq!(
        [4, 5, 7].map(|y| picture_at(&turned, 9, y)),
        ["wall_concrete_s", "wall_concrete_ns", "gate_upright"]
    );
    assert_eq!([picked(&draft, 7, 5), picked(&draft, 7, 4)], ["Ice", "Switch"]);
    let copy = draft.paste(&draft.copy(&selection), ivec2(14, 5)).unwrap();
    assert_eq!(draft.wires(), [(switch, gate), (copy.things[0], copy.things[1])]);
    draft.flip(&copy, true);
    assert_eq!([picked(&draft, 13, 5), picked(&draft, 15, 5)], ["Wall", "Ice"]);
}

#[test]
fn gates_wait_for_every_switch_that_is_wired_to_them() {
    let mut draft = desert();
    let gates = [8.5, 9.5].map(|x| place(&mut draft, "Gate", x, 2.5));
    let switches = [5.5, 6.5, 7.5].map(|x| place(&mut draft, "Switch", x, 8.5));
    let waits = |draft: &Draft| {
        level(draft).things.iter().filter_map(|it| Some(it.wire.as_ref()?.when.len())).collect::<Vec<_>>()
    };
    switches.iter().for_each(|switch| draft.wire(*switch, gates[0]).unwrap());
    assert_eq!((waits(&draft), draft.wires().len()), (vec![3, 3], 6));
    draft.wire(switches[0], gates[1]).unwrap();
    assert_eq!(waits(&draft), [2, 2]);
    draft.delete(&Selection { area: None, things: switches.into() });
    assert!(waits(&draft).is_empty() && draft.load().problems.is_empty());
    assert!(draft.wire(gates[0], gates[1]).is_err());
}

#[test]
fn a_route_goes_where_its_tank_does() {
    let mut draft = desert();
    let (before, tank) = (draft.things().len(), place(&mut draft, "Gunner", 8.5, 2.5));
    draft.set_route(tank, &[vec2(8.5, 2.5), vec2(12.5, 2.5), vec2(12.5, 5.5)], true);
    draft.shift(&Selection::of(tank), Vec2::Y);
    let route = level(&draft).things.iter().find_map(|thing| thing.class.route().cloned()).unwrap();
    assert_eq!((route.points[2] / 128.0, route.looped), (vec2(12.5, 6.5), true));
    draft.delete(&Selection::of(tank));
    assert_eq!(draft.things().len(), before);
}

#[test]
fn forms_come_from_the_class_table_and_refuse_what_it_would() {
    let mut draft = desert();
    let tank = Some(place(&mut draft, "Gunner", 8.5, 2.5));
    let names: Vec<_> = draft.form(tank).iter().map(|field| field.name).collect();
    assert!(names.starts_with(&["kind", "hp", "route"]) && names.contains(&"weak_armour"), "{names:?}");
    assert_eq!(
        draft.set(tank, "hp", "0").unwrap_err(),
        "\"hp\" cannot be \"0\". Make it a whole number from 1 to 1000000, or remove it."
    );
    assert!(!draft.is_mid_step());
    draft.set(tank, "kind", "Mortar").unwrap();
    draft.set(None, "briefing", "One\n<two>").unwrap();
    let level = level(&draft);
    assert!(
        level.things.iter().any(|thing| thing.class.kind() == Some(EnemyKind::Mortar))
            && level.briefing == "One\n<two>"
    );
    assert!(picked(&draft, 8, 2) == "Mortar" && draft.form(tank)[0].value == "mortar");
}

#[test]
fn the_border_and_the_things_keep_their_places_when_the_map_grows() {
    let mut draft = desert();
    paint(&mut draft, "Road", &line(ivec2(0, 8), ivec2(5, 8)));
    draft.resize(area([-3, 0], [21, 13])).unwrap();
    assert_eq!(draft.area(), area([0, 0], [24, 13]));
    assert_eq!(
        [(0, 6), (3, 5), (6, 6), (1, 8), (9, 13)].map(|(x, y)| picked(&draft, x, y)),
        ["Wall", "Ground", "Player", "Road", "Wall"]
    );
    assert!(draft.load().problems.is_empty());
}
