//! Each released replay plays to its literal result.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Plays every replay on the map of its name in `maps`, or with no map named.
fn assert_literal_results(maps: Option<&str>) {
    let expected: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_str(include_str!("replays/expected.json")).unwrap();
    assert_eq!(expected.len(), 13);
    for (name, fields) in expected {
        let map = maps.map(|maps| root(maps).join(name.split('.').next().unwrap()).with_extension("tmx"));
        let mut sim = Command::new(env!("CARGO_BIN_EXE_hulldown"));
        sim.arg("sim")
            .args(map)
            .arg("--json")
            .arg("--replay")
            .arg(root("tests/released/replays").join(&name));
        let output = sim.output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (field, value) in fields {
            assert_eq!(result[&field], value, "{field} of {name}");
        }
    }
}

#[test]
fn they_play_on_the_maps_as_released() {
    assert_literal_results(Some("tests/released/levels"));
}

#[test]
fn they_play_when_todays_maps_are_named() {
    assert_literal_results(Some("levels"));
}

#[test]
fn they_find_their_own_maps() {
    assert_literal_results(None);
}
