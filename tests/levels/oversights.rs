//! Properties that cannot do what their maker meant. Each test shows the warning, and that its advice ends it.

use crate::support::*;
use hulldown::unstable::level::Loaded;
use hulldown::unstable::level::Severity::Warning;

type Pairs<'a> = &'a [(&'a str, &'a str)];

const ROAD: &str = r#"<object id="50" name="road" x="80" y="80"><polyline points="0,0 48,0"/></object>"#;

fn player(pairs: Pairs) -> String {
    at(10, "player", "", (0, 0), pairs)
}

fn enemy(cell: (u32, u32), pairs: Pairs) -> String {
    at(11, "enemy", "foe", cell, pairs)
}

/// Cells 4 to 6, both ways.
fn zone(class: &str, pairs: Pairs) -> String {
    let properties = properties(pairs);
    format!(
        r#"<object id="1" name="it" type="{class}" x="64" y="64" width="48" height="48">{properties}</object>"#
    )
}

fn waiter(class: &str, pairs: Pairs) -> String {
    at(2, class, "", (8, 8), &[pairs, &[("when", "it")]].concat())
}

fn with_a_road(pairs: Pairs) -> Loaded {
    yard(&[object("enemy", pairs), ROAD.into()])
}

#[test]
fn an_ending_needs_something_to_wait_for() {
    assert_only(&yard(&[object("ending", &[])]), Warning, &["object 1", "this ending never happens"]);
    assert_clean(&yard(&[object("ending", &[("after", "30")])]));
    assert_clean(&yard(&[object("ending", &[("when", "902")])]));
}

#[test]
fn a_time_limit_must_leave_time_to_survive() {
    let survive = |pairs: Pairs| {
        let things = [player(&[]), enemy((9, 0), &[]), object("ending", pairs)];
        mission(&[("objective", "survive"), ("seconds", "60")], &things)
    };
    assert_only(&survive(&[("after", "59")]), Warning, &["object 1", "before the map's \"seconds\""]);
    assert_clean(&survive(&[("after", "60")]));
    assert_clean(&survive(&[("after", "5"), ("when", "foe")]));
    assert_clean(&survive(&[("after", "5"), ("outcome", "won")]));
}

#[test]
fn an_alarm_needs_something_to_set_off() {
    assert_only(&yard(&[zone("alarm", &[])]), Warning, &["object 1", "this alarm sets nothing off"]);
    assert_clean(&yard(&[zone("alarm", &[]), waiter("spawner", &[])]));
}

#[test]
fn an_alarm_needs_an_enemy_that_is_in_it_or_can_come() {
    let guarded = |cell, pairs: Pairs| {
        let things = [player(&[]), enemy(cell, pairs), zone("alarm", &[]), waiter("ending", &[])];
        mission(&[("objective", "survive")], &things)
    };
    for (cell, pairs) in [((9, 0), ("kind", "dug-in")), ((9, 0), ("speed", "0")), ((5, 5), ("kind", "decoy"))]
    {
        assert_only(&guarded(cell, &[pairs]), Warning, &["object 1", "has no enemy in it"]);
    }
    assert_clean(&guarded((5, 5), &[("kind", "dug-in")]));
    assert_clean(&guarded((9, 0), &[("kind", "gunner")]));
    assert_clean(&guarded((9, 0), &[("kind", "sentry"), ("speed", "1")]));
}

#[test]
fn a_surface_must_change_something() {
    assert_only(&yard(&[zone("surface", &[])]), Warning, &["this surface changes nothing"]);
    assert_clean(&yard(&[zone("surface", &[("pace", "1.5")])]));
}

#[test]
fn a_switch_that_repeats_needs_a_gate_or_light_that_is_not_on_a_beat() {
    let switch = || object("switch", &[("repeat", "true")]);
    for other in [String::new(), waiter("spawner", &[]), waiter("gate", &[("every", "2")])] {
        assert_only(&yard(&[switch(), other]), Warning, &["object 1", "this switch repeats, but"]);
    }
    for class in ["gate", "light"] {
        assert_clean(&yard(&[switch(), waiter(class, &[])]));
    }
}

#[test]
fn a_trigger_needs_whoever_sets_it_off() {
    let with = |by, other: String| {
        mission(&[("objective", "survive")], &[player(&[]), zone("trigger", &[("by", by)]), other])
    };
    assert_only(
        &with("enemy", enemy((9, 0), &[("kind", "decoy")])),
        Warning,
        &["by an enemy, but the map has none"],
    );
    assert_only(&with("ally", enemy((9, 0), &[])), Warning, &["by an ally, but the map has none"]);
    assert_clean(&with("enemy", at(2, "spawner", "", (9, 0), &[])));
    assert_clean(&with("ally", at(2, "ally", "", (9, 0), &[])));
}

#[test]
fn an_enemy_must_not_start_in_its_own_trigger() {
    let with = |cell| yard(&[zone("trigger", &[("by", "enemy")]), enemy(cell, &[])]);
    assert_only(&with((5, 5)), Warning, &["object 1", "set off at once"]);
    assert_clean(&with((8, 5)));
}

#[test]
fn an_enemy_that_flees_needs_a_route_and_a_speed() {
    let (flees, route) = (("flees", "true"), ("route", "road"));
    assert_only(&with_a_road(&[flees]), Warning, &["this enemy flees, but has nowhere to go"]);
    assert_only(&with_a_road(&[flees, route, ("kind", "sentry")]), Warning, &["flees, but cannot move"]);
    assert_clean(&with_a_road(&[flees, route]));
    assert_clean(&with_a_road(&[flees, route, ("kind", "sentry"), ("speed", "2")]));
}

#[test]
fn a_charge_needs_a_speed() {
    assert_only(
        &with_a_road(&[("attack", "charge"), ("speed", "0")]),
        Warning,
        &["charges, but cannot move"],
    );
    assert_clean(&with_a_road(&[("attack", "charge")]));
    assert_clean(&with_a_road(&[("attack", "ring"), ("speed", "0")]));
}

#[test]
fn a_decoy_does_nothing_and_counts_for_nothing() {
    let decoy = ("kind", "decoy");
    assert_clean(&with_a_road(&[decoy]));
    assert_only(&with_a_road(&[decoy, ("target", "true")]), Warning, &["never a target"]);
    for task in [("route", "road"), ("attack", "fan")] {
        assert_only(&with_a_road(&[decoy, task]), Warning, &["has no crew"]);
    }
    let alone = mission(&[], &[player(&[]), enemy((5, 5), &[decoy])]);
    assert!(!alone.is_playable() && messages(&alone)[0].contains("has no enemy"));
}

#[test]
fn armour_all_round_needs_a_blast_or_a_weak_moment() {
    let fight = |own: Pairs, foe: Pairs, other: &str| {
        mission(&[], &[player(own), enemy((5, 5), &[foe, &[("armour", "360")]].concat()), other.into()])
    };
    let (no_mines, attack) = (&[("mines", "0")], ("attack", "fan"));
    for loaded in [
        fight(no_mines, &[], ""),
        fight(&[("ammo", "3")], &[], ""),
        fight(no_mines, &[attack, ("weak", "0")], ""),
        fight(no_mines, &[attack, ("weak_armour", "360")], ""),
    ] {
        assert_only(&loaded, Warning, &["\"foe\"", "armour all round"]);
    }
    assert_clean(&fight(&[], &[], ""));
    assert_clean(&fight(&[("ammo", "3"), ("mines", "1")], &[], ""));
    assert_clean(&fight(no_mines, &[], &at(3, "barrel", "", (6, 5), &[])));
    assert_clean(&fight(no_mines, &[attack, ("weak_armour", "180")], ""));
}

#[test]
fn teams_are_for_versus_and_need_rivals() {
    assert_only(&yard(&[object("player", &[("team", "1")])]), Warning, &["counts only in \"versus\""]);
    let arena = |second| {
        let things = [player(&[("team", "1")]), object("player", &[("team", second)])];
        mission(&[("objective", "versus")], &things)
    };
    assert_only(&arena("1"), Warning, &["every player is on one \"team\""]);
    assert_clean(&arena("2"));
    assert_clean(&arena(""));
}

#[test]
fn a_feat_must_be_possible() {
    let with = |map: Pairs, own: Pairs| mission(map, &[player(own), enemy((5, 5), &[])]);
    assert_only(&with(&[("feat", "few-shots")], &[]), Warning, &["Set its \"shots\""]);
    assert_clean(&with(&[("feat", "few-shots"), ("shots", "3")], &[]));
    assert_only(&with(&[("feat", "half-by-blast")], &[("mines", "0")]), Warning, &["nothing can explode"]);
    assert_clean(&with(&[("feat", "half-by-blast")], &[]));
}

#[test]
fn the_shots_are_no_more_than_the_shells_and_mines() {
    let with = |own: Pairs| mission(&[("shots", "3")], &[player(own), enemy((5, 5), &[])]);
    assert_only(&with(&[("ammo", "2")]), Warning, &["\"shots\" are more than"]);
    assert_clean(&with(&[("ammo", "3")]));
    assert_clean(&with(&[("ammo", "2"), ("mines", "1")]));
    assert_clean(&with(&[]));
}

#[test]
fn an_ending_plays_no_part_in_versus() {
    let things = [player(&[]), at(2, "player", "", (9, 9), &[]), object("ending", &[("after", "9")])];
    assert_only(&mission(&[("objective", "versus")], &things), Warning, &["this ending plays no part"]);
}

#[test]
fn a_squad_with_nothing_to_fire_is_told_so() {
    let with = |own: Pairs| mission(&[], &[player(own), enemy((5, 5), &[])]);
    assert_only(&with(&[("ammo", "0")]), Warning, &["\"ammo\""]);
    assert_clean(&with(&[("ammo", "0"), ("mines", "1")]));
}
