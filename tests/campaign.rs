//! Every shipped mission checks cleanly, can be won, and doesn't win itself.

use hulldown::unstable::level::{Level, campaign};
use hulldown::unstable::sim::{Bot, Difficulty, Input, Outcome, Sim, TICKS_PER_SECOND};

/// A mission is meant to take three minutes at most.
const TIME_LIMIT: u32 = 5 * 60 * TICKS_PER_SECOND;
const SEEDS: u64 = 12;

fn outcome(level: &Level, seed: u64, mut player: impl FnMut(&Sim) -> Input) -> Option<Outcome> {
    let mut sim = Sim::new(level, seed, Difficulty::Normal);
    while sim.outcome().is_none() && sim.ticks() < TIME_LIMIT {
        sim.tick(&player(&sim));
    }
    sim.outcome()
}

/// Fails with the names of all the missions that don't pass.
fn assert_all(passes: impl Fn(&Level) -> bool) {
    let mut missions = campaign();
    assert!(!missions.is_empty());
    missions.retain(|mission| !mission.load().level.is_some_and(|level| passes(&level)));
    assert!(missions.is_empty(), "{missions:#?}");
}

#[test]
fn every_mission_checks_without_a_warning() {
    let problems: Vec<_> = campaign().iter().flat_map(|mission| mission.load().problems).collect();
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn the_bot_wins_every_mission_on_some_seed() {
    assert_all(|level| {
        (0..SEEDS).any(|seed| {
            let mut bot = Bot::new(seed);
            outcome(level, seed, |sim| bot.input(sim)) == Some(Outcome::Won)
        })
    });
}

#[test]
fn doing_nothing_wins_no_mission() {
    assert_all(|level| (0..3).all(|seed| outcome(level, seed, |_| Input::default()) != Some(Outcome::Won)));
}
