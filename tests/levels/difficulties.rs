//! Things that are there only on some difficulties.

use crate::support::*;
use hulldown::unstable::level::Difficulty::{Easy, Hard, Normal};
use hulldown::unstable::level::Severity::{Error, Warning};
use hulldown::unstable::level::*;

const HARD: (&str, &str) = ("difficulty", "hard");

/// Whether it is there on Easy, Normal and Hard.
fn presence(level: &Level, name: &str) -> [bool; 3] {
    [Easy, Normal, Hard].map(|difficulty| !named(&level.at(difficulty), name).shapes.is_empty())
}

#[test]
fn a_thing_is_there_from_one_difficulty_up_to_another() {
    for (typed, expected) in [
        (&[][..], [true, true, true]),
        (&[("difficulty", "normal")], [false, true, true]),
        (&[HARD], [false, false, true]),
        (&[("up_to", "easy")], [true, false, false]),
        (&[("difficulty", "Normal"), ("up_to", "normal")], [false, true, false]),
    ] {
        for class in ["enemy", "wall", "pickup", "water", "prop"] {
            let loaded = yard(&[object(class, typed)]);
            assert_clean(&loaded);
            assert_eq!(presence(&level(loaded), "it"), expected, "{class} {typed:?}");
        }
    }
}

#[test]
fn what_is_absent_keeps_its_index_and_shows_nothing() {
    let tiles = squares(&format!(r#"<tile id="0" type="crate">{}</tile>"#, properties(&[HARD])));
    let level = level_of(&(tiles + &painted("... .1.") + SQUADS));
    let [easy, hard] = [Easy, Hard].map(|difficulty| level.at(difficulty).things.clone());
    let classes = |things: &[Thing]| things.iter().map(|thing| thing.class.name()).collect::<Vec<_>>();
    assert_eq!(classes(&hard), ["crate", "player", "enemy"]);
    assert_eq!(classes(&easy), ["prop", "player", "enemy"]);
    assert!(hard[0].picture.is_some() && easy[0].picture.is_none() && !easy[0].bare);
}

#[test]
fn a_rider_is_absent_with_its_carrier() {
    let loaded = yard(&[object("enemy", &[HARD]), at(2, "enemy", "rider", (5, 5), &[("mount", "it")])]);
    assert_clean(&loaded);
    assert_eq!(presence(&level(loaded), "rider"), [false, false, true]);
}

#[test]
fn a_when_ignores_what_is_not_there() {
    let loaded = yard(&[
        at(1, "enemy", "guard", (3, 5), &[]),
        at(2, "enemy", "guard", (5, 5), &[HARD]),
        at(3, "gate", "door", (7, 5), &[("when", "guard")]),
    ]);
    assert_clean(&loaded);
    let level = level(loaded);
    let causes = |difficulty| named(&level.at(difficulty), "door").wire.as_ref().unwrap().when.len();
    assert_eq!([Easy, Normal, Hard].map(causes), [1, 1, 2]);
}

#[test]
fn waiting_only_for_what_is_not_there_is_a_warning() {
    let with =
        |span| yard(&[object("enemy", &[HARD]), at(2, "gate", "door", (7, 5), &[("when", "it"), span])]);
    assert_only(&with(("difficulty", "normal")), Warning, &["\"door\"", "not there on Normal"]);
    assert_clean(&with(HARD));
}

#[test]
fn a_thing_that_is_never_there_is_a_warning() {
    let loaded = yard(&[object("crate", &[HARD, ("up_to", "easy")])]);
    assert_only(&loaded, Warning, &["object 1", "this crate is never there"]);
    assert_eq!(presence(&level(loaded), "it"), [false; 3]);
}

#[test]
fn a_fault_of_some_difficulties_is_a_warning_that_names_them() {
    let player = at(2, "player", "", (1, 1), &[]);
    let late = mission(&[], &[player, object("enemy", &[HARD])]);
    assert_only(&late, Warning, &["on Easy and Normal, ", "has no enemy"]);
    let buried = yard(&[at(1, "wall", "", (9, 0), &[HARD])]);
    assert_only(&buried, Warning, &["object 902", "on Hard, ", "inside something solid"]);
}

#[test]
fn a_fault_of_every_difficulty_is_told_once_and_stays_an_error() {
    let loaded = yard(&[at(1, "wall", "", (9, 0), &[]), at(2, "crate", "", (5, 5), &[HARD])]);
    assert_only(&loaded, Error, &["object 902", ": this enemy is inside something solid"]);
}

#[test]
fn things_that_are_never_there_together_may_share_a_place() {
    assert_clean(&yard(&[
        at(1, "wall", "", (5, 5), &[("up_to", "normal")]),
        at(2, "enemy", "", (5, 5), &[HARD]),
    ]));
}

#[test]
fn an_arena_has_no_difficulties() {
    let things =
        [at(2, "player", "", (1, 1), &[]), at(3, "player", "", (8, 8), &[]), object("crate", &[HARD])];
    assert_only(
        &mission(&[("objective", "versus")], &things),
        Warning,
        &["object 1", "always played on Normal"],
    );
}
