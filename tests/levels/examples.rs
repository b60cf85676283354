//! The single maps in `examples/maps`, checked and played.

use crate::support::*;
use serde_json::Value;

const MAPS: &str = "examples/maps";

fn play(map: &str, options: &[&str]) -> Value {
    let map = project_path(MAPS).join(map);
    serde_json::from_slice(&succeed(hulldown().arg("sim").arg(map).arg("--json").args(options)).stdout)
        .unwrap()
}

#[test]
fn they_check_without_a_warning() {
    let report = succeed(hulldown().args(["check", "--json"]).arg(project_path(MAPS))).stdout;
    let report: Vec<Value> = serde_json::from_slice(&report).unwrap();
    let problems: Vec<_> = report.iter().map(|map| map["problems"].to_string()).collect();
    assert_eq!(problems, ["[]"; 2]);
}

#[test]
fn the_bot_catches_the_thief() {
    let wins = |seed| play("chase.tmx", &["--bot", "--seed", seed, "--ticks", "3600"])["outcome"] == "won";
    assert!(["0", "1", "2", "3", "4"].into_iter().any(wins));
}

#[test]
fn the_thief_gets_away_from_a_squad_that_does_nothing() {
    let result = play("chase.tmx", &["--ticks", "3600"]);
    assert_eq!([&result["outcome"], &result["reason"]], ["lost", "ending"], "{result}");
}

#[test]
fn four_bots_play_to_the_end_as_two_teams() {
    let result = play("two-against-two.tmx", &["--bot", "--players", "4"]);
    let scores: Vec<u32> = serde_json::from_value(result["scores"].clone()).unwrap();
    assert!(result["winner"].is_u64(), "{result}");
    assert_eq!(scores[..2], scores[2..], "partners score together");
    assert_ne!(scores[0], scores[1]);
}
