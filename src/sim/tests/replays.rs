//! Determinism, and recordings good and bad.

use super::yard::{level, thing};
use crate::level::{Class, Level};
use crate::replay::{Replay, ReplayError};
use crate::sim::{Bot, Difficulty, Match, Setup, checksum};
use glam::Vec2;

fn battle() -> Level {
    let map = "I..c...o....G..N .I.#..*...c..M.. ...#.~~...c.K..H f......o.....S.T";
    Level { title: "Battle".into(), ..level(map) }
}

fn record(seed: u64) -> (Replay, Match) {
    let mut sim = Match::start(&battle(), Setup::alone(seed, Difficulty::Hard));
    let (mut replay, mut bot) = (Replay::new(&battle(), sim.setup()), Bot::new(seed));
    for _ in 0..900 {
        let input = bot.input(&sim);
        sim.tick(&[input]);
        replay.record(&[input], &sim);
    }
    (replay, sim)
}

fn play(bytes: &[u8], level: &Level) -> Result<u64, ReplayError> {
    let (mut sim, mut playback) = Replay::from_bytes(bytes)?.play(level)?;
    while playback.step(&mut sim)?.is_some() {}
    Ok(sim.checksum())
}

/// The bytes with one of them changed, as if the game had written them so.
fn forged(replay: &Replay, index: usize) -> Vec<u8> {
    let mut bytes = replay.to_bytes();
    bytes.truncate(bytes.len() - 8);
    bytes[index] ^= 8;
    bytes.extend(checksum::of_bytes(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_recording_plays_back_to_the_same_state_and_seeds_differ() {
    let checksums = [1, 2].map(|seed| {
        let (replay, sim) = record(seed);
        assert_eq!(play(&replay.to_bytes(), &battle()), Ok(sim.checksum()));
        sim.checksum()
    });
    assert_ne!(checksums[0], checksums[1]);
}

#[test]
fn a_change_of_level_is_named_unless_it_is_only_dressing() {
    let (replay, sim) = record(1);
    let mut level = battle();
    level.title = "Renamed".into();
    level.things.insert(0, thing(Class::Prop, Vec2::ONE));
    assert_eq!(play(&replay.to_bytes(), &level), Ok(sim.checksum()));
    level.things[0].class = Class::Bush;
    assert_eq!(play(&replay.to_bytes(), &level), Err(ReplayError::OtherLevel("Battle".into())));
}

#[test]
fn another_format_and_other_rules_are_named() {
    let (replay, _) = record(1);
    assert_eq!(play(b"<map/>", &battle()), Err(ReplayError::NotAReplay));
    assert_eq!(play(&forged(&replay, 8), &battle()), Err(ReplayError::OtherFormat(10)));
    assert_eq!(play(&forged(&replay, 9), &battle()), Err(ReplayError::OtherRules));
}

#[test]
fn a_recording_that_plays_differently_stops_at_the_next_checkpoint() {
    let mut sim = Match::start(&battle(), Setup::alone(1, Difficulty::Normal));
    let mut replay = Replay::new(&battle(), Setup { seed: 2, ..sim.setup() });
    for _ in 0..600 {
        sim.tick(&[]);
        replay.record(&[], &sim);
    }
    assert_eq!(play(&replay.to_bytes(), &battle()), Err(ReplayError::Diverged(60)));
    assert!(replay.to_bytes().len() < 200);
}

#[test]
fn no_cut_or_flipped_bit_goes_unnoticed_or_panics() {
    let (replay, _) = record(1);
    let bytes = replay.to_bytes();
    for index in (0..bytes.len() - 8).step_by(11) {
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x10;
        assert!(Replay::from_bytes(&flipped).is_err() && Replay::from_bytes(&bytes[..index]).is_err());
        assert_ne!(Replay::from_bytes(&forged(&replay, index)).as_ref(), Ok(&replay));
    }
}
