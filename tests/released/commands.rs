//! The commands, flags, JSON fields and links of 35eeb3d. The page's own addresses are in `web/tests`.

use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

/// What it prints. `RELEASED` in an argument stands for this folder.
fn hulldown(folder: &TempDir, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hulldown"));
    command.args(arguments.split(' ').map(|argument| argument.replace("RELEASED", RELEASED)));
    let output = command.current_dir(folder).env("HULLDOWN_DATA", folder.path()).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &TempDir, arguments: &str) -> Value {
    serde_json::from_str(&hulldown(folder, arguments)).unwrap()
}

fn assert_has(object: &Value, fields: &str) {
    assert_eq!(fields.split(' ').find(|field| object.get(field).is_none()), None, "in {object}");
}

/// They need a window, so `--help` stops them once the arguments have been read. `tests/window` runs them.
#[test]
fn play_shot_and_run_take_their_flags() {
    let folder = TempDir::new().unwrap();
    let passes = "flatten lights base ground decals reflections shadows darkness things mend edges silhouettes outlines overlay";
    let effects = "none,silhouettes,outlines,shadows,reflections,lights,sight,ink,edges";
    let mut calls = vec![
        "play a.tmx --record a.replay --players 4".to_owned(),
        "play a.tmx --replay a.replay".into(),
        "run index.html#run=314159".into(),
        format!("shot a.tmx --out a.png --scale 2 --ticks 9 --bot --select lead --effects {effects}"),
    ];
    calls.extend(passes.split(' ').map(|pass| format!("shot a.tmx --out a.png --pass {pass}")));
    calls.extend(["color", "depth", "stencil"].map(|view| format!("shot a.tmx --out a.png --view {view}")));
    for call in calls {
        assert!(hulldown(&folder, &format!("{call} --help")).contains("Usage:"));
    }
    assert!(hulldown(&folder, "--version").starts_with("hulldown "));
    let mut wrong = Command::new(env!("CARGO_BIN_EXE_hulldown"));
    wrong.args(["shot", "a.tmx", "--pass", "nonsense", "--help"]);
    assert_eq!(wrong.output().unwrap().status.code(), Some(2), "--help does not hide a wrong value");
}

#[test]
fn new_pack_link_and_generate_write_what_check_reads() {
    let folder = TempDir::new().unwrap();
    hulldown(&folder, "new mine");
    hulldown(&folder, "generate --seed 7 --stage 2 --out mine/stage.tmx");
    assert!(hulldown(&folder, "pack mine --out mine.zip --name Mine").contains("\"Mine\""));
    let link = hulldown(&folder, "link mine/level.tmx --page https://example.org/game/");
    assert!(link.starts_with("https://example.org/game/#level="));
    let reports = json(&folder, &format!("check mine/level.tmx mine.zip {} --json", link.trim()));
    assert_eq!(reports.as_array().unwrap().len(), 4);

    std::fs::write(folder.path().join("odd.tmx"), ODD).unwrap();
    let report = &json(&folder, "check odd.tmx --json")[0];
    assert_eq!((&report["file"], &report["things"]["player"]), (&json!("odd.tmx"), &json!(1)));
    assert_has(&report["problems"][0], "severity message file line");
}

const ODD: &str = r#"<map orientation="orthogonal" width="9" height="9" tilewidth="32" tileheight="32"><objectgroup>
<object id="1" type="player" x="40" y="40"/><object id="2" type="enemy" x="200" y="200"/>
<object id="3" type="hint" x="90" y="90"/></objectgroup></map>"#;

#[test]
fn a_pack_with_its_own_art_and_a_link_open() {
    let folder = TempDir::new().unwrap();
    let link = include_str!("35eeb3d/link.txt").trim();
    let reports = json(&folder, &format!("check RELEASED/35eeb3d/story.zip {link} --json"));
    let things: Vec<_> = reports.as_array().unwrap().iter().map(|report| &report["things"]).collect();
    assert_eq!(json!(things), serde_json::from_str::<Value>(include_str!("35eeb3d/things.json")).unwrap());
}

#[test]
fn sim_takes_its_flags_and_gives_its_fields() {
    let folder = TempDir::new().unwrap();
    let sim = "sim RELEASED/levels/01-roll-out.tmx --ticks 60";
    let flags = "--bot --novice --players 2 --seed 3 --difficulty hard --trace --json";
    let played = json(&folder, &format!("{sim} {flags} --record a.replay"));
    assert_has(&played, "outcome reason ticks checksum tanks tanks_lost enemies_left");
    assert_eq!(json(&folder, "sim --replay a.replay --json"), played);

    let survey = json(&folder, &format!("{sim} --bot --runs 2 --difficulty easy --json"));
    assert_has(&survey, "won runs");
    assert_has(&survey["runs"][1], "seed outcome ticks tanks_lost");
    let table = hulldown(&folder, &format!("{sim} RELEASED/levels/02-short-fuse.tmx --table --runs 1"));
    assert_eq!(table.lines().count(), 4);
    assert!(hulldown(&folder, "run 9 --bot").contains("points"));
}
