//! What `when`, `route` and `mount` point at, by the type that Tiled gives them.

use crate::support::*;
use hulldown::unstable::level::{Class, Level, Loaded, Severity};

/// Two triggers, each named with the other's id, and a thing with this property.
fn pointing(class: &str, property: &str) -> Loaded {
    yard(&[
        at(1, "trigger", "2", (1, 5), &[]),
        at(2, "trigger", "1", (2, 5), &[]),
        at(3, "switch", "lever", (3, 5), &[]),
        r#"<object id="4" name="3" x="8" y="120"><polyline points="0,0 50,0"/></object>"#.into(),
        at(5, "enemy", "902", (7, 7), &[]),
        format!(
            r#"<object id="9" name="it" type="{class}" x="88" y="88"><properties>{property}</properties></object>"#
        ),
    ])
}

fn causes(level: &Level) -> Vec<&str> {
    let wire = named(level, "it").wire.iter();
    wire.flat_map(|wire| wire.when.iter()).map(|&cause| level.things[cause].name.as_str()).collect()
}

#[test]
fn a_string_is_a_name_before_it_is_an_id() {
    for (kind, value, today, earlier) in [
        ("string", 2, "2", "1"),
        ("object", 2, "1", "1"),
        ("int", 2, "1", "1"),
        ("string", 3, "lever", "lever"),
    ] {
        let level =
            level(pointing("exit", &format!(r#"<property name="when" type="{kind}" value="{value}"/>"#)));
        assert_eq!(causes(&level), [today], "{kind} {value}");
        assert_eq!(causes(&level.as_read_up_to_rules_3().unwrap()), [earlier], "{kind} {value}");
    }
    let routed = pointing("enemy", r#"<property name="route" value="3"/>"#);
    assert_clean(&routed);
    assert_eq!(named(&level(routed), "it").class.route().unwrap().points.len(), 2);
    let mounted = level(pointing("enemy", r#"<property name="mount" value="902"/>"#));
    assert_eq!(mounted.things[named(&mounted, "it").class.build().unwrap().mount.unwrap()].name, "902");
}

#[test]
fn a_list_waits_for_all_of_its_items() {
    let list =
        |items: &str| pointing("exit", &format!(r#"<property name="when" type="list">{items}</property>"#));
    let items = r#"<item type="object" value="1"/><item value="Lever"/><item type="object" value="3"/><item type="object" value="0"/>"#;
    assert_clean(&list(items));
    assert_eq!(causes(&level(list(items))), ["2", "lever"]);
    assert_eq!(causes(&level(list(items)).as_read_up_to_rules_3().unwrap()), [""; 0]);
    assert_clean(&list(""));

    let broken = list(r#"<item type="object" value="77"/><item value="lever"/>"#);
    assert_only(&broken, Severity::Warning, &["\"77\" points nowhere"]);
    assert_eq!(causes(&level(broken)), ["lever"]);
    let mount = r#"<property name="mount" type="list"><item type="object" value="5"/></property>"#;
    assert_only(&pointing("enemy", mount), Severity::Warning, &["\"mount\"", "cannot be read here"]);
}

#[test]
fn lists_are_read_from_json_too() {
    let loaded = load_text(
        r#"{"orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "objects": [
          {"id": 1, "name": "me", "type": "player", "x": 9, "y": 9, "properties": [{"name": "upgrades", "type": "list",
            "value": [{"type": "string", "value": "ears"}, {"type": "string", "value": "ricochet"}]}]},
          {"id": 2, "name": "a", "type": "enemy", "x": 99, "y": 9}, {"id": 3, "name": "b", "type": "enemy", "x": 99, "y": 50},
          {"id": 4, "name": "it", "type": "pickup", "x": 50, "y": 99, "properties": [{"name": "when", "type": "list",
            "value": [{"type": "object", "value": 2}, {"type": "string", "value": "b"}]}]}]}]}"#,
    );
    assert_clean(&loaded);
    let level = level(loaded);
    assert_eq!(causes(&level), ["a", "b"]);
    let Class::Player { build, .. } = &named(&level, "me").class else { panic!("not a player") };
    assert_eq!(build.upgrades.to_string(), "ricochet, ears");
}
