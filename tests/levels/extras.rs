//! Armour, ammunition, attacks, endings and the other properties that came with rules 4.

use crate::support::*;
use hulldown::unstable::level::Severity::Warning;
use hulldown::unstable::level::*;
use std::f32::consts::{FRAC_PI_2, PI};

fn class_of(class: &str, pairs: &[(&str, &str)]) -> Class {
    thing_of(&objects(&object(class, pairs))).class
}

fn extras_of(class: &str, pairs: &[(&str, &str)]) -> Extras {
    class_of(class, pairs).build().unwrap().extras
}

#[test]
fn every_kind_of_tank_takes_armour_and_ammunition() {
    let typed = [("armour", "180"), ("ammo", "0"), ("range", "7.5"), ("mines", "3"), ("ram", "2")];
    let expected = Extras {
        armour: Some(PI),
        ammo: Some(0),
        range: Some(7.5),
        mines: Some(3),
        ram: 2,
        ..Extras::default()
    };
    for class in ["player", "enemy", "ally", "spawner"] {
        assert_eq!(extras_of(class, &typed), expected, "{class}");
        assert_eq!(extras_of(class, &[]), Extras::default(), "{class}");
    }
}

#[test]
fn an_attack_has_a_rhythm_and_a_weak_moment() {
    use Attack::*;
    for class in ["enemy", "ally", "spawner"] {
        for (name, attack) in
            [("charge", Charge), ("fan", Fan), ("ring", Ring), ("lance", Lance), ("bombs", Bombs)]
        {
            let usual = SpecialAttack { attack, every: 4.0, weak: 3.0, weak_armour: 0.0 };
            assert_eq!(extras_of(class, &[("attack", name)]).special, Some(usual));
        }
        let typed = [("attack", "Ring"), ("attack_every", "6"), ("weak", "1.5"), ("weak_armour", "90")];
        let own = SpecialAttack { attack: Ring, every: 6.0, weak: 1.5, weak_armour: FRAC_PI_2 };
        assert_eq!(extras_of(class, &typed).special, Some(own));
        assert_eq!(extras_of(class, &[("attack", "none"), ("weak", "2")]).special, None);
    }
}

#[test]
fn enemies_flee_and_players_have_teams() {
    for class in ["enemy", "spawner"] {
        assert!(extras_of(class, &[("flees", "true")]).flees, "{class}");
    }
    assert_eq!(extras_of("player", &[("team", "2")]).team, Some(2));
    for (class, name) in [("ally", "flees"), ("enemy", "team"), ("player", "attack")] {
        assert_only(&yard(&[object(class, &[(name, "1")])]), Warning, &["has no property", name]);
    }
}

#[test]
fn the_guards_are_kinds_by_name_and_by_tile() {
    let kinds =
        [("dug-in", EnemyKind::DugIn), ("decoy", EnemyKind::Decoy), ("listener", EnemyKind::Listener)];
    for (gid, (name, kind)) in (1..).zip(kinds) {
        assert_eq!(class_of("spawner", &[("kind", name)]).kind(), Some(kind));
        let tile = objects(&format!(r#"<object gid="{gid}" x="80" y="80"/>"#));
        let class = thing_of(&format!(r#"<tileset firstgid="1" source="tilesets/guards.tsx"/>{tile}"#)).class;
        assert_eq!((class.kind(), class.build().unwrap().hull), (Some(kind), None), "the game's art is used");
    }
}

#[test]
fn fixtures_take_their_properties() {
    let ending = |won, text: &str| Class::Ending { won, text: text.into() };
    for (class, typed, expected) in [
        ("wall", &[][..], Class::Wall { bounce: true }),
        ("wall", &[("bounce", "false")], Class::Wall { bounce: false }),
        ("gate", &[], Class::Gate { open: false, bounce: true }),
        ("gate", &[("bounce", "off")], Class::Gate { open: false, bounce: false }),
        ("switch", &[], Class::Switch { repeat: false }),
        ("switch", &[("repeat", "true")], Class::Switch { repeat: true }),
        ("trigger", &[], Class::Trigger { by: Tripper::Squad }),
        ("trigger", &[("by", "enemy")], Class::Trigger { by: Tripper::Enemy }),
        ("trigger", &[("by", "ally")], Class::Trigger { by: Tripper::Ally }),
        ("trigger", &[("by", "shell")], Class::Trigger { by: Tripper::Shell }),
        ("ending", &[], ending(false, "")),
        ("ending", &[("outcome", "lost"), ("text", "Too late")], ending(false, "Too late")),
        ("ending", &[("outcome", "won"), ("text", "Home")], ending(true, "Home")),
        ("alarm", &[], Class::Alarm),
        ("surface", &[("grip", "0.2"), ("pace", "1.5")], Class::Surface(Footing { grip: 0.2, pace: 1.5 })),
    ] {
        assert_eq!(class_of(class, typed), expected, "{typed:?}");
    }
}

#[test]
fn a_beat_is_a_wire_without_a_cause() {
    for class in ["gate", "light"] {
        let wire = thing_of(&objects(&object(class, &[("every", "2.5"), ("after", "1")]))).wire;
        assert_eq!(wire.as_deref(), Some(&Wire { after: 1.0, every: 2.5, ..Wire::default() }), "{class}");
    }
    assert_eq!(
        thing_of(&objects(&object("spawner", &[("every", "2.5")]))).wire,
        None,
        "its waves are no beat"
    );
}

#[test]
fn the_map_has_shots_an_aim_line_and_a_feat() {
    use Feat::*;
    let read = |pairs: &[(&str, &str)]| {
        let level = level_of(&properties(pairs));
        (level.shots, level.aim_line, level.feat)
    };
    assert_eq!(read(&[]), (None, None, None));
    assert_eq!(read(&[("shots", "2"), ("aim_line", "0"), ("feat", "none")]), (Some(2), Some(0.0), None));
    for (name, feat) in [
        ("unnoticed", Unnoticed),
        ("no-alarm", NoAlarm),
        ("unhurt", Unhurt),
        ("no-direct-kills", NoDirectKills),
        ("half-by-blast", HalfByBlast),
        ("few-shots", FewShots),
        ("clean-sweep", CleanSweep),
    ] {
        assert_eq!(read(&[("feat", name)]).2, Some(feat));
    }
}

#[test]
fn a_won_ending_needs_no_enemy_or_exit() {
    let things = |outcome| {
        [
            at(1, "player", "", (1, 1), &[]),
            at(2, "switch", "bell", (5, 5), &[]),
            at(3, "ending", "", (8, 8), &[("outcome", outcome), ("when", "bell")]),
        ]
    };
    for objective in ["destroy", "escape", "hunt"] {
        assert_clean(&mission(&[("objective", objective)], &things("won")));
        assert_only(&mission(&[("objective", objective)], &things("lost")), Severity::Error, &["has no"]);
    }
}

/// Released maps, and maps for other games, may mean something else by these words.
#[test]
fn a_value_that_cannot_be_used_is_a_warning_and_is_ignored() {
    let described = |thing: &Thing| format!("{:?} {:?} {:?}", thing.class, thing.wire, thing.difficulties);
    let (attacker, timed) = (&[("attack", "fan")][..], &[("after", "9")][..]);
    for (class, besides, name, values) in [
        ("enemy", &[][..], "armour", &["thick", "361", "-1"][..]),
        ("player", &[], "ammo", &["lots", "1.5", "-1"]),
        ("ally", &[], "range", &["long", "0", "NaN"]),
        ("spawner", &[], "mines", &["gold", "101"]),
        ("enemy", &[], "ram", &["true", "101"]),
        ("enemy", &[], "flees", &["north"]),
        ("enemy", &[], "attack", &["12"]),
        ("enemy", attacker, "attack_every", &["often", "-1"]),
        ("enemy", attacker, "weak", &["fire", "inf"]),
        ("enemy", attacker, "weak_armour", &["400"]),
        ("player", &[], "team", &["red", "0", "5"]),
        ("wall", &[], "bounce", &["0.5"]),
        ("gate", &[], "bounce", &["high"]),
        ("gate", &[], "every", &["day", "0.1"]),
        ("light", &[], "every", &["-2"]),
        ("switch", &[], "repeat", &["3"]),
        ("trigger", &[], "by", &["Anna"]),
        ("ending", timed, "outcome", &["draw"]),
        ("surface", &[("pace", "0.5")], "grip", &["0", "1.1"]),
        ("surface", &[("grip", "0.5")], "pace", &["0", "2.1"]),
        ("crate", &[], "difficulty", &["3"]),
        ("barrel", &[], "up_to", &["nightmare"]),
    ] {
        let unset = described(named(&level(yard(&[object(class, besides)])), "it"));
        for value in values {
            let loaded = yard(&[object(class, &[besides, &[(name, *value)]].concat())]);
            assert_only(&loaded, Warning, &["object 1", &format!("\"{name}\" cannot be \"{value}\"")]);
            assert_eq!(described(named(&level(loaded), "it")), unset, "{name} = {value}");
        }
    }
}

#[test]
fn so_is_one_of_the_maps() {
    for (name, value) in [("shots", "many"), ("shots", "2.5"), ("aim_line", "101"), ("feat", "bravery")] {
        let loaded = load_text(&map(&(properties(&[(name, value)]) + SQUADS)));
        assert_only(&loaded, Warning, &[&format!("\"{name}\" cannot be \"{value}\"")]);
        let Level { shots, aim_line, feat, .. } = level(loaded);
        assert_eq!((shots, aim_line, feat), (None, None, None));
    }
}

#[test]
fn the_american_spelling_is_pointed_to_ours() {
    assert_only(&yard(&[object("enemy", &[("armor", "90")])]), Warning, &["Did you mean \"armour\"?"]);
}
