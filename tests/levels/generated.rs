//! The stages of the endless run, and `hulldown generate`.

use crate::support::*;
use hulldown::unstable::generate::{Generated, Road, Roster, Stage};
use hulldown::unstable::level::*;
use std::collections::BTreeSet;
use std::fs;
use tempfile::TempDir;

fn generated(seed: u64, number: u32, road: Road) -> Generated {
    let squad = Roster { damage: vec![1; 1 + number as usize % Roster::MOST], ..Roster::default() };
    Generated::new(Stage { seed, number, road }, &squad)
}

#[test]
fn stages_check_cleanly_and_are_what_their_outlines_say() {
    let (mut kinds, mut sizes, mut bosses) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let numbers = (1..=20).map(|number| (7, number)).chain([(0, 100), (1, u32::MAX), (u64::MAX, 3)]);
    for ((seed, number), road) in numbers.flat_map(|stage| Road::BOTH.map(|road| (stage, road))) {
        let (stage, name) = (generated(seed, number, road), format!("seed {seed}, stage {number}, {road:?}"));
        let (loaded, outline) = (stage.load(), stage.outline);
        assert_eq!(messages(&loaded), [""; 0], "{name}");
        let level = level(loaded);
        let boss = level.things.iter().find_map(|thing| thing.class.build()?.boss.as_deref());
        assert_eq!((boss.is_some(), level.spotting), (number % 5 == 0, true), "{name}");
        assert_eq!(
            (outline.boss, outline.objective, outline.is_night),
            (boss, level.objective, level.darkness > 0.0)
        );
        let count = |thing: &Thing| match thing.class {
            Class::Enemy { .. } => 1,
            Class::Spawner { count, .. } if thing.wire.is_none() => count,
            _ => 0,
        };
        let listed: u32 = outline.enemies.iter().map(|(_, count)| count).sum();
        assert_eq!(listed + u32::from(boss.is_some()), level.things.iter().map(count).sum::<u32>(), "{name}");
        kinds.extend([format!("{:?}", level.objective), format!("night: {}", outline.is_night)]);
        sizes.insert(level.bounds.max.as_ivec2().to_array());
        bosses.extend(outline.boss);
    }
    assert_eq!((kinds.len(), sizes.len(), bosses.len()), (8, 13, 5), "{kinds:?}");
}

#[test]
fn no_ground_comes_twice_before_a_boss_and_no_escort_is_forced() {
    for seed in 0..6 {
        let forks =
            [6, 7, 8, 9, 10].map(|number| Road::BOTH.map(|road| generated(seed, number, road).outline));
        assert_eq!(forks.iter().flatten().map(|outline| outline.ground).collect::<BTreeSet<_>>().len(), 10);
        assert!(forks.iter().all(|fork| fork.iter().any(|outline| outline.objective != Objective::Escort)));
        assert_eq!(generated(seed, 1, Road::First).outline.objective, Objective::Destroy);
    }
}

/// Links and daily runs name stages by their seeds, so a change here changes what friends compare.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let text: String =
        (1..=10).map(|stage| generated(7, stage, Road::BOTH[stage as usize % 2]).tmx).collect();
    let hash = text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(1_000_003) ^ u64::from(byte));
    assert_eq!(hash, 9_214_756_802_675_976_840);
}

#[test]
fn a_stage_opens_where_it_is_written_and_is_kept_once_edited() {
    let folder = TempDir::new().unwrap();
    let (map, edited) = (folder.path().join("a.tmx"), folder.path().join("b.tmx"));
    let generate = |out| {
        let mut command = hulldown();
        command.args(["generate", "--seed", "7", "--stage", "5", "--road", "2", "--out"]).arg(out);
        command
    };
    for _ in 0..2 {
        succeed(&mut generate(&map));
    }
    assert_eq!(
        fs::read_to_string(&map).unwrap(),
        Generated::new(Stage { seed: 7, number: 5, road: Road::Second }, &Roster::default()).tmx
    );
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
    let ranked = self::level(player("plating*3, ears, ears"));
    assert_eq!(named(&ranked, "P").class.build().unwrap().upgrades.to_string(), "ears, plating*3");
    assert_only(&player("ears*2"), Severity::Warning, &["ears*2", "highest is 1"]);
    assert_only(&player("ears, ricochett"), Severity::Warning, &["ricochett", "Did you mean \"ricochet\""]);
}
