//! `hulldown new`, `check` and `sim`, run as a designer runs them.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

#[test]
fn new_writes_a_playable_project_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| succeed(hulldown().current_dir(&folder).args(arguments)).stdout;
    run(&["new", "my levels/1"]);
    let report = run(&["check", "my levels/1/level.tmx"]);
    assert_eq!(report, b"my levels/1/level.tmx: playable, 0 errors, 0 warnings\n");

    let [edited, deleted] =
        ["level.tmx", "templates/crate.tx"].map(|name| folder.path().join("my levels/1").join(name));
    fs::write(&edited, "my work").unwrap();
    fs::remove_file(&deleted).unwrap();
    run(&["new", "my levels/1"]);
    assert_eq!(fs::read_to_string(edited).unwrap(), "my work");
    assert!(deleted.exists());
}

#[test]
fn new_names_the_file_that_it_cannot_write() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = hulldown().arg("new").arg(file.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(file.path().to_str().unwrap()));
}

#[test]
fn check_reports_each_file_as_json() {
    let files = ["rules/bare_points.tmx", "open/enc_zlib.tmx", "absent.tmx"];
    let output = hulldown().current_dir(fixture("")).args(["check", "--json"]).args(files).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report[0], json!({"file": files[0], "things": {"player": 1, "enemy": 1}, "problems": []}));
    for (index, cause) in [(1, "no player"), (2, "absent.tmx is missing")] {
        let problem = &report[index]["problems"][0];
        assert_eq!(problem["severity"], "error");
        assert!(problem["message"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[test]
fn check_passes_warnings_and_needs_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.tmx");
    fs::write(&path, map(&(objects(&object("crat", &[])) + SQUADS))).unwrap();
    let report = succeed(hulldown().arg("check").arg(path)).stdout;
    assert!(report.ends_with(b"playable, 0 errors, 1 warning\n"));
    assert_eq!(hulldown().arg("check").output().unwrap().status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn bad_files_are_refused_within_a_gigabyte() {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -v 1000000 && exec "$0" check "$@""#, env!("CARGO_BIN_EXE_hulldown")]);
    let maps = maps_below(&fixture("refuse"));
    let output = shell.args(&maps).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("not playable").count(), maps.len());
}

/// What `sim` prints for the first mission, or its exit status.
fn sim(arguments: &[&str]) -> Result<String, Option<i32>> {
    let mut command = hulldown();
    command.current_dir(project_path("levels")).args(["sim", "01-roll-out.tmx"]).args(arguments);
    let output = command.output().unwrap();
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(output.status.code())
    }
}

#[test]
fn sim_plays_back_what_it_recorded_and_refuses_another_levels_recording() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let file = file.to_str().unwrap();
    let recorded = sim(&["--bot", "--seed", "3", "--json", "--record", file]).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&recorded).unwrap()["outcome"], "won");
    assert_eq!(sim(&["--replay", file, "--json"]), Ok(recorded));

    let other = hulldown().arg("sim").arg(fixture("rules/bare_points.tmx")).args(["--replay", file]).output();
    let other = other.unwrap();
    assert_eq!(other.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&other.stderr).contains("another level"));
}

#[test]
fn sim_takes_several_levels_only_for_a_table() {
    assert_eq!(sim(&["02-short-fuse.tmx"]), Err(Some(2)));
    let table = sim(&["02-short-fuse.tmx", "--table", "--runs", "2", "--ticks", "1"]).unwrap();
    let cells = |row: &str| row.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    let rows: Vec<_> = table.lines().skip(2).map(cells).collect();
    assert_eq!([&rows[0][1], &rows[1][1]], ["Roll Out", "Short Fuse"]);
    assert_eq!([&rows[0][3], &rows[0][9]], ["0%", "10"], "no run ends in one tick");
}
