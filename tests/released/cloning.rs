//! A clone of a game plays on just as the game does.

use hulldown::unstable::replay::{Playback, Replay};
use hulldown::unstable::sim::Match;
use std::path::Path;

fn step((game, playback): &mut (Match, Playback)) -> bool {
    playback.step(game).unwrap().is_some()
}

/// One side is replaced by its own clone after every tick, so whatever a clone loses stays lost.
fn assert_clones_play_alike(folder: &str) {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(folder));
    let mut files: Vec<_> = files.unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "replay"));
    assert!(files.len() >= 13);
    for file in files {
        let replay = Replay::from_bytes(&std::fs::read(&file).unwrap()).unwrap();
        let level = replay.find_level(None).unwrap();
        let mut cloned = replay.clone().play(&level).unwrap();
        let mut original = replay.play(&level).unwrap();
        while step(&mut original) {
            cloned = cloned.clone();
            step(&mut cloned);
            let ticks = original.0.ticks();
            // The state hash is the slow part, and a difference does not go away.
            if ticks.is_multiple_of(10) || original.0.ending().is_some() {
                assert_eq!(cloned.0.state_hash(), original.0.state_hash(), "{file:?} at tick {ticks}");
            }
        }
        assert_eq!((cloned.0.checksum(), cloned.0.ending()), (original.0.checksum(), original.0.ending()));
    }
}

#[test]
fn in_rules_2() {
    assert_clones_play_alike("replays");
}

#[test]
fn in_the_bots_replays_of_rules_3() {
    assert_clones_play_alike("35eeb3d/replays");
}

#[test]
fn in_the_other_replays_of_rules_3() {
    assert_clones_play_alike("35eeb3d/more-replays");
}
