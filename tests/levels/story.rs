//! The worked example of `docs/levels.md`, checked, packed and played as the manual says.

use crate::support::*;
use serde_json::Value;

const STORY: &str = "examples/story";

#[test]
fn it_packs_into_three_missions_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let zip = folder.path().join("bell.zip");
    succeed(hulldown().arg("pack").arg(project_path(STORY)).arg("--out").arg(&zip));
    for story in [project_path(STORY), zip] {
        let report = succeed(hulldown().args(["check", "--json"]).arg(story)).stdout;
        let report: Vec<Value> = serde_json::from_slice(&report).unwrap();
        let problems: Vec<_> = report.iter().map(|map| map["problems"].to_string()).collect();
        assert_eq!(problems, ["[]"; 3]);
    }
}

#[test]
fn the_bot_wins_each_mission_and_doing_nothing_wins_none() {
    for map in maps_below(&project_path(STORY)) {
        let wins = |options: &[&str]| {
            let result = succeed(hulldown().arg("sim").arg(&map).arg("--json").args(options)).stdout;
            serde_json::from_slice::<Value>(&result).unwrap()["outcome"] == "won"
        };
        assert!(["0", "1", "2"].iter().any(|seed| wins(&["--bot", "--seed", seed])), "{map:?}");
        assert!(!wins(&["--ticks", "3600"]), "{map:?}");
    }
}
