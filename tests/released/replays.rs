//! Each released replay plays to its literal result.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether it is what is `expected`, apart from fields that have been added since.
fn includes(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, value)| includes(&found[name], value)),
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(found, item)| includes(found, item))
        }
        _ => found == expected,
    }
}

/// Plays the `count` replays of `folder`, each on the map of its name in `maps`, or with no map named.
fn assert_literal_results(folder: &str, count: usize, maps: Option<&str>) {
    let folder = root("tests/released").join(folder);
    let expected: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len(), count);
    for (name, fields) in expected {
        let map = maps.map(|maps| root(maps).join(name.split('.').next().unwrap()).with_extension("tmx"));
        let mut sim = Command::new(env!("CARGO_BIN_EXE_hulldown"));
        sim.arg("sim").args(map).arg("--json").arg("--replay").arg(folder.join(&name));
        let output = sim.output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (field, value) in fields {
            assert!(includes(&result[&field], &value), "{field} of {name}: {} for {value}", result[&field]);
        }
    }
}

#[test]
fn they_play_on_the_maps_as_released() {
    assert_literal_results("replays", 13, Some("tests/released/levels"));
}

#[test]
fn they_play_when_todays_maps_are_named() {
    assert_literal_results("replays", 13, Some("levels"));
}

#[test]
fn they_find_their_own_maps() {
    assert_literal_results("replays", 13, None);
}

#[test]
fn the_bots_replays_of_rules_3_play() {
    assert_literal_results("35eeb3d/replays", 13, None);
}

#[test]
fn the_other_replays_of_rules_3_play() {
    assert_literal_results("35eeb3d/more-replays", 20, None);
}
