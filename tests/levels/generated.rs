//! The stages of the endless run, and `hulldown generate`.

use crate::support::*;
use hulldown::unstable::generate::{Generated, Roster};
use hulldown::unstable::level::*;
use std::collections::BTreeSet;
use std::fs;
use tempfile::TempDir;

#[test]
fn stages_check_cleanly_and_vary() {
    let (mut kinds, mut bosses) = (BTreeSet::new(), 0);
    for (seed, stage) in (1..=24).map(|stage| (7, stage)).chain([(0, 100), (1, u32::MAX), (u64::MAX, 3)]) {
        let squad = Roster { damage: vec![1; 1 + stage as usize % Roster::MOST], ..Roster::default() };
        let loaded = Generated::new(seed, stage, &squad).load();
        assert_eq!(messages(&loaded), [""; 0], "seed {seed}, stage {stage}");
        let level = level(loaded);
        kinds.extend([format!("{:?}", level.objective), format!("night: {}", level.darkness > 0.0)]);
        let has_boss =
            level.things.iter().any(|thing| thing.class.build().is_some_and(|tank| tank.boss.is_some()));
        assert_eq!((has_boss, level.spotting), (stage % 5 == 0, true), "stage {stage}");
        bosses += u32::from(has_boss);
    }
    assert_eq!((kinds.len(), bosses), (8, 6), "{kinds:?}");
}

/// Links and daily runs name stages by their seeds, so a change here changes what friends compare.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let text: String = (1..=10).map(|stage| Generated::new(7, stage, &Roster::default()).tmx).collect();
    let hash = text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(1_000_003) ^ u64::from(byte));
    assert_eq!(hash, 15_261_869_048_016_814_528);
}

#[test]
fn a_stage_opens_where_it_is_written_and_is_kept_once_edited() {
    let folder = TempDir::new().unwrap();
    let (map, edited) = (folder.path().join("a.tmx"), folder.path().join("b.tmx"));
    let generate = |out| {
        let mut command = hulldown();
        command.args(["generate", "--seed", "7", "--stage", "5", "--out"]).arg(out);
        command
    };
    for _ in 0..2 {
        succeed(&mut generate(&map));
    }
    assert_eq!(fs::read_to_string(&map).unwrap(), Generated::new(7, 5, &Roster::default()).tmx);
    succeed(tiled_program("tiled", folder.path()).args(["--export-map", "tmx"]).args([&map, &edited]));
    for path in [&map, &edited] {
        assert_clean(&load(path, &Disk));
    }
    fs::write(&map, fs::read_to_string(&map).unwrap().replace("Stage 5", "Mine")).unwrap();
    for path in [&edited, &map] {
        let before = fs::read(path).unwrap();
        assert_eq!(generate(path).output().unwrap().status.code(), Some(1));
        assert_eq!(fs::read(path).unwrap(), before);
    }
}

#[test]
fn any_player_takes_upgrades_and_damage() {
    let player = |upgrades| yard(&[at(9, "player", "P", (1, 1), &[("upgrades", upgrades), ("damage", "2")])]);
    let level = level(player(" Ears,ricochet "));
    let build = named(&level, "P").class.build().unwrap();
    assert_eq!((build.upgrades.to_string().as_str(), build.damage), ("ricochet, ears", 2));
    assert_only(&player("ears, ricochett"), Severity::Warning, &["ricochett", "Did you mean \"ricochet\""]);
}
