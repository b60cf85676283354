//! Every shipped mission checks cleanly, can be won, and doesn't win itself.

use hulldown::unstable::level::{Class, Level, arenas, campaign};
use hulldown::unstable::sim::{Bot, Difficulty, Event, Input, Outcome, Sim, TICKS_PER_SECOND, Team};

/// A mission is meant to take three minutes at most.
const TIME_LIMIT: u32 = 5 * 60 * TICKS_PER_SECOND;
const SEEDS: u64 = 12;
/// Time to take in the map and read the first hint.
const QUIET_OPENING: u32 = 6 * TICKS_PER_SECOND;

fn outcome(mut sim: Sim, mut player: impl FnMut(&Sim) -> Input) -> Option<Outcome> {
    while sim.outcome().is_none() && sim.ticks() < TIME_LIMIT {
        sim.tick(&[player(&sim)]);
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
fn every_mission_and_arena_checks_without_a_warning() {
    let problems: Vec<_> =
        campaign().iter().chain(&arenas()).flat_map(|mission| mission.load().problems).collect();
    assert!(problems.is_empty(), "{problems:#?}");
}

fn wins(level: &Level, seed: u64, mut bot: Bot) -> bool {
    let outcome = outcome(Sim::new(level, seed, Difficulty::Normal), |sim| bot.input(sim));
    outcome.unwrap_or_else(|| panic!("the bot stalls in {} on seed {seed}", level.title)) == Outcome::Won
}

#[test]
fn the_bot_wins_every_mission_on_some_seed() {
    assert_all(|level| (0..SEEDS).any(|seed| wins(level, seed, Bot::new(seed))));
}

#[test]
fn there_are_thirty_missions_each_with_a_feat_and_another_fight_on_hard() {
    assert_eq!((campaign().len(), arenas().len()), (30, 9));
    assert_all(|level| level.feat.is_some() && level.varies_by_difficulty());
}

#[test]
fn the_second_mission_is_not_won_without_a_bank() {
    let mut level = campaign()[1].load().level.unwrap();
    for thing in &mut level.things {
        if let Class::Player { build, .. } = &mut thing.class {
            build.bounces = Some(0);
        }
    }
    for mut bot in [Bot::new(0), Bot::brawler(0)] {
        assert_ne!(outcome(Sim::new(&level, 0, Difficulty::Easy), |sim| bot.input(sim)), Some(Outcome::Won));
    }
}

#[test]
fn a_novice_mostly_wins_the_first_three_missions() {
    for level in campaign()[..3].iter().map(|mission| mission.load().level.unwrap()) {
        let won = (0..SEEDS).filter(|seed| wins(&level, *seed, Bot::novice(*seed))).count() as u64;
        assert!(won > SEEDS / 2, "{}: {won} of {SEEDS}", level.title);
    }
}

#[test]
fn doing_nothing_wins_no_mission_even_on_easy() {
    assert_all(|level| {
        let idle = |seed| outcome(Sim::new(level, seed, Difficulty::Easy), |_| Input::default());
        (0..3).all(|seed| idle(seed) != Some(Outcome::Won))
    });
}

#[test]
fn no_enemy_fires_in_the_first_seconds_even_on_hard() {
    let opens_quietly = |mut sim: Sim| {
        (0..QUIET_OPENING).all(|_| {
            sim.tick(&[]);
            !sim.events().iter().any(|event| matches!(event, Event::Fired { team: Team::Enemy, .. }))
        })
    };
    assert_all(|level| (0..SEEDS).all(|seed| opens_quietly(Sim::new(level, seed, Difficulty::Hard))));
}

#[test]
fn the_bot_lays_mines_for_the_combine() {
    let mission = campaign().into_iter().find(|mission| mission.title == "The Combine").unwrap();
    let (level, mut laid) = (mission.load().level.unwrap(), 0);
    for seed in 0..4 {
        let mut bot = Bot::new(seed);
        outcome(Sim::new(&level, seed, Difficulty::Normal), |sim| {
            laid += sim
                .events()
                .iter()
                .filter(|event| matches!(event, Event::MineLaid { team: Team::Player, .. }))
                .count();
            bot.input(sim)
        });
    }
    assert!(laid > 0);
}
