//! Mistakes that would leave a mission stuck, or a thing with no effect.

use crate::support::*;
use hulldown::unstable::level::Severity::Warning;
use hulldown::unstable::level::*;

/// 30 cells wide, which is further than a shell flies.
fn field(objective: &str, things: &[String]) -> Loaded {
    let body = properties(&[("objective", objective)]) + &objects(&things.concat());
    load_text(&map_with(r#"width="30" height="10""#, &body))
}

fn player(pairs: &[(&str, &str)]) -> String {
    at(1, "player", "", (1, 1), pairs)
}

#[test]
fn a_tank_that_has_to_reach_an_exit_has_to_move() {
    let exit = at(2, "exit", "", (9, 5), &[]);
    let escort = |pairs| field("escort", &[player(&[]), exit.clone(), at(3, "ally", "", (1, 5), pairs)]);
    assert_only(&escort(&[("kind", "sentry")]), Warning, &["this ally cannot move"]);
    assert_only(&escort(&[("speed", "0")]), Warning, &["this ally cannot move"]);
    assert_clean(&escort(&[("kind", "sentry"), ("speed", "1")]));
    let escape = |things: &[String]| field("escape", &[things, std::slice::from_ref(&exit)].concat());
    assert_only(&escape(&[player(&[("speed", "0")])]), Warning, &["this player cannot move"]);
    let riding = [player(&[("mount", "cart")]), at(3, "ally", "cart", (1, 1), &[])];
    assert_only(&escape(&riding), Warning, &["this player cannot move", "that it rides on"]);
}

#[test]
fn a_squad_that_cannot_move_needs_its_targets_in_range() {
    let hunt = |speed, column| {
        field("hunt", &[player(&[("speed", speed)]), at(2, "enemy", "", (column, 1), &[("target", "true")])])
    };
    assert_only(&hunt("0", 25), Warning, &["this enemy is out of reach"]);
    assert_clean(&hunt("0", 12));
    assert_clean(&hunt("1", 25));
}

#[test]
fn what_plays_no_part_in_an_arena_is_named() {
    let arena = |class, pairs| {
        field("versus", &[player(&[]), at(2, "player", "", (8, 8), &[]), at(3, class, "", (5, 5), pairs)])
    };
    assert_only(&arena("exit", &[]), Warning, &["this exit plays no part"]);
    assert_only(&arena("base", &[]), Warning, &["this base plays no part"]);
    assert_only(&arena("pickup", &[("kind", "radar")]), Warning, &["this radar pickup plays no part"]);
    assert_clean(&arena("pickup", &[("kind", "shield")]));
}

#[test]
fn a_light_inside_a_wall_is_named() {
    let lit = |cell| yard(&[at(1, "wall", "", (4, 4), &[]), at(2, "light", "", cell, &[])]);
    assert_only(&lit((4, 4)), Warning, &["this light is inside the wall"]);
    assert_clean(&lit((4, 5)));
}

#[test]
fn a_pickup_just_behind_a_fence_is_out_of_reach() {
    let fence = r#"<object id="2" type="wall" x="80" y="0"><polyline points="0,0 0,160"/></object>"#;
    let with_key_at = |x| {
        let key = format!(r#"<object id="3" name="key" type="pickup" x="{x}" y="40"/>"#);
        field("escape", &[player(&[]), fence.into(), key, at(4, "exit", "", (2, 8), &[("when", "key")])])
    };
    assert_only(&with_key_at(84), Warning, &["this pickup is walled in"]);
    assert_clean(&with_key_at(76));
}
