//! Every trial checks cleanly, has a solution that is fair to a thumb, and needs its idea.
//!
//! The maps are read from disk, so the built test can be run again after a map is edited.
//! `UPDATE_SOLUTIONS=1` remakes the stored replays from `solutions.txt`.

mod solution;

use hulldown::unstable::level::{Disk, Level, Loaded, load};
use hulldown::unstable::replay::Replay;
use hulldown::unstable::sim::{Bot, Difficulty, Gun, Input, Match, Outcome, Setup, TICKS_PER_SECOND};
use solution::{Attempt, Step};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SEED: u64 = 1;
const TIME_LIMIT: u32 = 60 * TICKS_PER_SECOND;

struct Trial {
    name: String,
    loaded: Loaded,
    steps: Vec<Step>,
}

static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let solutions = fs::read_to_string(Path::new(ROOT).join("tests/trials/solutions.txt")).unwrap();
    let files = fs::read_dir(Path::new(ROOT).join("levels/trials")).unwrap().map(|file| file.unwrap().path());
    let mut maps: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "tmx")).collect();
    maps.sort();
    let read = |map: &PathBuf| {
        let name = map.file_stem().unwrap().to_str().unwrap().to_owned();
        Trial { loaded: load(map, &Disk), steps: solution::steps_of(&name, &solutions), name }
    };
    maps.iter().map(read).collect()
});

impl Trial {
    fn level(&self) -> &Level {
        self.loaded.level.as_ref().unwrap_or_else(|| panic!("{}: {:#?}", self.name, self.loaded.problems))
    }

    fn start(&self) -> Match {
        Match::start(self.level(), Setup::alone(SEED, Difficulty::Normal))
    }

    fn is_gold(&self, game: &Match) -> bool {
        game.outcome() == Some(Outcome::Won) && Some(game.tally().shots) == self.level().shots
    }

    fn is_won_by(&self, mut player: impl FnMut(&Match) -> Input) -> bool {
        let mut game = self.start();
        while game.outcome().is_none() && game.ticks() < TIME_LIMIT {
            game.tick(&[player(&game)]);
        }
        game.outcome() == Some(Outcome::Won)
    }

    /// Whether the solution still wins when any one of its shots is changed so.
    fn forgives(&self, change: impl Fn(f32, Option<u32>) -> Step) -> bool {
        self.steps.iter().enumerate().all(|(index, step)| {
            let Step::Fire { degrees, tick } = *step else { return true };
            let mut steps = self.steps.clone();
            steps[index] = change(degrees, tick);
            Attempt::start(self.level(), SEED).play(&steps).is_won()
        })
    }
}

fn names_of(is_named: impl Fn(&Trial) -> bool) -> Vec<&'static str> {
    TRIALS.iter().filter(|trial| is_named(trial)).map(|trial| trial.name.as_str()).collect()
}

#[track_caller]
fn assert_all(passes: impl Fn(&Trial) -> bool) {
    let failed = names_of(|trial| !passes(trial));
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn there_are_thirty_two() {
    assert_eq!(TRIALS.len(), 32);
}

#[test]
fn each_checks_without_a_warning() {
    let problems: Vec<_> = TRIALS.iter().flat_map(|trial| &trial.loaded.problems).collect();
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn each_is_one_screen_with_a_briefing_and_one_tank_that_has_shots_to_spare() {
    assert_all(|trial| {
        let (level, game) = (trial.level(), trial.start());
        let size = (level.bounds.max - level.bounds.min) / level.tile;
        let &[tank] = game.squad() else { return false };
        let ammo = game.world().get::<&Gun>(game.tank(tank).unwrap()).unwrap().ammo;
        let has_spares = ammo.zip(level.shots).is_some_and(|(ammo, shots)| (2..=3).contains(&(ammo - shots)));
        size.x <= 18.0 && size.y <= 11.0 && !level.briefing.is_empty() && has_spares
    });
}

#[test]
fn each_stored_replay_wins_in_the_maps_shots() {
    assert_all(|trial| {
        let file = Path::new(ROOT).join(format!("levels/trials/solutions/{}.replay", trial.name));
        if env::var_os("UPDATE_SOLUTIONS").is_some() {
            fs::write(&file, Attempt::start(trial.level(), SEED).play(&trial.steps).replay.to_bytes())
                .unwrap();
        }
        let replay = fs::read(&file).ok().and_then(|bytes| Replay::from_bytes(&bytes).ok());
        let Some(Ok((mut game, mut playback))) = replay.map(|replay| replay.play(trial.level())) else {
            return false;
        };
        while let Ok(Some(_)) = playback.step(&mut game) {}
        trial.is_gold(&game)
    });
}

/// A player's game need not have the seed of the stored replay.
#[test]
fn each_solution_wins_on_other_seeds() {
    assert_all(|trial| {
        (2..6).all(|seed| trial.is_gold(&Attempt::start(trial.level(), seed).play(&trial.steps).game))
    });
}

#[test]
fn each_shot_may_be_a_degree_off_either_way() {
    assert_all(|trial| {
        [-1.0, 1.0]
            .iter()
            .all(|error| trial.forgives(|degrees, tick| Step::Fire { degrees: degrees + error, tick }))
    });
}

#[test]
fn each_timed_shot_may_be_a_tenth_of_a_second_off_either_way() {
    let tenth = TICKS_PER_SECOND as i32 / 10;
    assert_all(|trial| {
        [-tenth, tenth].iter().all(|error| {
            trial.forgives(|degrees, tick| Step::Fire {
                degrees,
                tick: tick.map(|tick| tick.saturating_add_signed(*error)),
            })
        })
    });
}

#[test]
fn doing_nothing_wins_none() {
    assert_all(|trial| !trial.is_won_by(|_| Input::default()));
}

#[test]
fn the_brawler_wins_at_most_four() {
    let won = names_of(|trial| {
        let mut brawler = Bot::brawler(SEED);
        trial.is_won_by(|game| brawler.input(game))
    });
    println!("The brawler wins {won:?}");
    assert!(won.len() <= 4, "{won:?}");
}
