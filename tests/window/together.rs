//! Two people at one keyboard.

use crate::desk::{Desk, bare_map, find, has_panel};
use serde_json::Value;
use std::fs;

const SECOND_SEAT: [u8; 3] = [20, 215, 140];

/// Holds keys until the results are up, and returns what the recording comes to.
fn play(map: &str, keys: &str) -> Value {
    let mut desk = Desk::new();
    fs::write(desk.path("yard.tmx"), map).unwrap();
    desk.open("play yard.tmx --players 2 --record both.replay");
    desk.until("the second player", |picture| find(picture, SECOND_SEAT).len() > 200);
    // A level that has lost the focus for a moment waits for a key.
    desk.send("key shift");
    desk.until("the HUD", |picture| find(picture, SECOND_SEAT).iter().any(|[_, y]| *y < 120));
    desk.send(&format!("keydown {keys}"));
    // Each round is well within the patience of one wait, though a match may not be.
    (0..10).find(|_| desk.sees(has_panel).is_ok()).expect("the results");
    serde_json::from_slice(
        &desk.hulldown("sim yard.tmx --replay both.replay --json").output().unwrap().stdout,
    )
    .unwrap()
}

#[test]
fn each_drives_their_own_tank_to_an_exit_of_its_own() {
    let objects = r#"<object id="1" name="first" type="player" x="500" y="300"/><object id="2" name="second" type="player" x="700" y="400"/>
        <object id="3" type="exit" x="0" y="200" width="300" height="200"/><object id="4" type="exit" x="600" y="560" width="200" height="168"/>"#;
    let run = play(&bare_map("", objects), "a Down");
    let [first, second] =
        [&run["tanks"][0], &run["tanks"][1]].map(|tank| ["x", "y"].map(|axis| tank[axis].as_f64().unwrap()));
    assert!(run["outcome"] == "won" && first[0] < 330.0 && first[1] < 400.0 && second[1] > 530.0, "{run}");
}

#[test]
fn keys_alone_win_a_whole_match() {
    let tank = |id, x| {
        format!(
            r#"<object id="{id}" type="player" x="{x}" y="360"><properties><property name="hp" value="1"/></properties></object>"#
        )
    };
    let run = play(&bare_map("", &(tank(1, 540) + &tank(2, 740))).replace("escape", "versus"), "slash");
    assert_eq!(run["winner"], 2, "{run}");
}
