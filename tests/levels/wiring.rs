//! `when` and `after`, and the classes that came with them.

use crate::support::*;
use hulldown::unstable::level::Severity::Warning;
use hulldown::unstable::level::*;

fn waits_for(level: &Level, name: &str) -> (Vec<String>, f32) {
    let wire = named(level, name).wire.as_ref().expect("a wire");
    let causes = wire.when.iter().map(|&cause| &level.things[cause]);
    (causes.map(|cause| format!("{} {}", cause.class.name(), cause.name)).collect(), wire.after)
}

#[test]
fn when_is_one_object_by_id_or_all_of_a_name() {
    let loaded = yard(&[
        at(1, "gate", "by id", (1, 5), &[("when", "4")]),
        at(2, "exit", "by name", (2, 5), &[("when", " GUARDS"), ("after", "2.5")]),
        at(3, "pickup", "by the clock", (3, 5), &[("after", "9")]),
        at(4, "enemy", "guards", (4, 5), &[]),
        at(5, "spawner", "Guards", (5, 5), &[("when", "4"), ("after", "3")]),
        at(6, "prop", "guards", (6, 5), &[]),
    ]);
    assert_clean(&loaded);
    let level = level(loaded);
    assert_eq!(waits_for(&level, "by id"), (vec!["enemy guards".into()], 0.0));
    assert_eq!(waits_for(&level, "by name"), (vec!["enemy guards".into(), "spawner Guards".into()], 2.5));
    assert_eq!(waits_for(&level, "by the clock"), (vec![], 9.0));
    assert_eq!(waits_for(&level, "Guards").1, 0.0, "a spawner keeps its own delay");
    assert!(matches!(named(&level, "Guards").class, Class::Spawner { after: 3.0, .. }));
}

#[test]
fn a_when_that_leads_to_nothing_that_happens_is_a_warning() {
    for (other, cause) in [
        (String::new(), "points nowhere"),
        (at(2, "wall", "cause", (2, 5), &[]), "the class \"wall\""),
        (at(2, "light", "cause", (2, 5), &[]), "has no tile"),
        (at(2, "", "cause", (2, 5), &[]), "no class"),
        (r#"<object id="2" name="cause" visible="0"/>"#.into(), "hidden"),
    ] {
        for reference in ["2", "cause"] {
            let loaded = yard(&[at(1, "pickup", "it", (1, 5), &[("when", reference)]), other.clone()]);
            assert_only(&loaded, Warning, &["object 1 \"it\"", "\"when\"", reference, cause]);
            assert_eq!(named(&level(loaded), "it").wire, None);
        }
    }
}

#[test]
fn a_name_typed_over_the_tiles_own_is_pointed_to_the_right_field() {
    let lever = format!(
        r#"<object template="templates/switch.tx" x="80" y="80">{}</object>"#,
        properties(&[("name", "lever")])
    );
    assert_only(&yard(&[lever]), Warning, &["the Name field"]);
}

#[test]
fn painted_gates_wait_for_what_their_tile_names() {
    let tiles = squares(&format!(r#"<tile id="0" type="gate">{}</tile>"#, properties(&[("when", "lever")])));
    let lever = objects(&at(1, "switch", "lever", (1, 5), &[]));
    let level = level_of(&(tiles + &painted(".11") + &lever));
    let wires: Vec<_> =
        level.things.iter().map(|thing| thing.wire.as_ref().map(|wire| &*wire.when)).collect();
    assert_eq!(wires, [Some(&[2][..]), Some(&[2]), None]);
}

#[test]
fn a_light_is_a_lamp_if_it_has_a_tile() {
    let beam = [("color", "#ff8000"), ("radius", "7"), ("cone", "90"), ("on", "no")];
    let (color, cone) = ([255, 128, 0, 255], Some(std::f32::consts::FRAC_PI_2));
    let bare = thing_of(&objects(&object("light", &beam)));
    assert_eq!(bare.class, Class::Light { color, radius: 7.0, cone, on: false, lamp: false });
    let lamp = thing_of(&(squares(r#"<tile id="0" type="light"/>"#) + &painted("1")));
    assert!(matches!(lamp.class, Class::Light { cone: None, on: true, lamp: true, .. }));
}

#[test]
fn a_value_that_a_new_class_or_property_cannot_use_is_a_warning() {
    for (class, name, value) in [
        ("light", "radius", "-1"),
        ("light", "color", "warm"),
        ("light", "cover", "some"),
        ("ally", "hp", "0"),
        ("ally", "kind", "wizard"),
        ("ally", "route", "nowhere"),
        ("enemy", "speed", "fast"),
        ("enemy", "size", "32"),
        ("enemy", "target", "castle"),
        ("spawner", "hp", "full"),
        ("spawner", "route", "nowhere"),
        ("pickup", "after", "lunch"),
    ] {
        assert_only(&yard(&[object(class, &[(name, value)])]), Warning, &["object 1 \"it\"", name, value]);
    }
    let dusk = load_text(&map(&(properties(&[("darkness", "dusk")]) + SQUADS)));
    assert_only(&dusk, Warning, &["\"darkness\"", "from 0 to 1"]);
    let inky = load_text(&map(&(properties(&[("darkness_color", "inky")]) + SQUADS)));
    assert_only(&inky, Warning, &["\"darkness_color\"", "#ff8800"]);
    assert_eq!(level(inky).scenery.darkness_color, None);
    let moonlit = load_text(&map(&(properties(&[("darkness_color", "#6080ff")]) + SQUADS)));
    assert_eq!(level(moonlit).scenery.darkness_color, Some([0x60, 0x80, 0xff, 0xff]));
}

#[test]
fn the_first_release_saw_none_of_it() {
    let tiles = squares(r#"<tile id="0" type="gate"/>"#);
    let things = |additions: &[(&str, &str)], added: &str| {
        let tanks = at(1, "player", "", (1, 1), &[]) + &at(2, "enemy", "", (8, 1), additions);
        objects(&format!(r#"{tanks}{added}<object id="3" gid="1" type="CLASS" x="64" y="64"/>"#))
    };
    let additions = [("speed", "3"), ("target", "true"), ("when", "4"), ("boss", "Ogre")];
    let new = things(&additions, &at(4, "switch", "", (1, 5), &[])).replace("CLASS", "gate");
    let new = level_of(&[properties(&[("darkness", "0.7")]), tiles.clone(), new].concat());
    let old = level_of(&(tiles + &things(&[], "").replace("CLASS", "prop")));
    assert_eq!(described(new.as_first_released()), described(Level { seconds: 0.0, ..old }));
}
