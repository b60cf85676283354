//! The trials: how they open, what they earn, and the help for someone who is stuck.

use super::player::{LAPTOP, MOUSE, Memory, PHONE, Player, dashes, map};
use super::tab::{Browser, Tab};
use crate::app::controls::resting_places;
use crate::app::input::pad::Button;
use crate::app::input::{Device, Event, PointerId};
use crate::app::mode::Mode;
use crate::app::platform::Post;
use crate::app::playlist::{ListKind, Listing, Playlist};
use crate::app::save::{Backup, Metal, Save, Solved};
use crate::app::ui::Display;
use crate::level::Loaded;
use crate::replay::Replay;
use crate::sim::{Command, Difficulty, Match, Outcome, Setup};
use glam::{Vec2, uvec2, vec2};
use macroquad::input::KeyCode;
use std::rc::Rc;

const THUMB: PointerId = PointerId::Finger(1);
const TARGET: Vec2 = vec2(25.5, 15.5);
const NOWHERE: Vec2 = vec2(5.5, 15.5);

/// Three shells, and one harmless enemy to the east, which the first can destroy.
fn range(index: usize) -> Loaded {
    let title = format!("Trial {}", index + 1);
    map(
        &[("title", &title), ("briefing", "One is enough."), ("shots", "1")],
        &[
            ("player", [20, 15], &[("ammo", "3"), ("range", "7")]),
            ("enemy", [25, 15], &[("kind", "searchlight"), ("speed", "0"), ("hp", "1")]),
        ],
    )
}

fn solution() -> &'static [u8] {
    let level = range(0).level.unwrap();
    let mut game = Match::start(&level, Setup::alone(7, Difficulty::Normal));
    let mut replay = Replay::new(&level, game.setup());
    while game.ending().is_none() {
        let input = [Command::new(Vec2::ZERO, Some(0.0), game.ticks() == 40, false).into()];
        game.tick(&input);
        replay.record(&input, &game);
    }
    replay.to_bytes().leak()
}

fn ranges() -> Rc<Playlist> {
    let solution = Some(solution());
    let listing =
        |number| Listing { title: format!("Trial {number}"), key: format!("trial-{number}"), solution };
    let missions = (1..=7).map(listing).collect();
    Rc::new(Playlist {
        title: "Trials".into(),
        missions,
        kind: ListKind::Trials,
        pack: None,
        load: Box::new(range),
    })
}

fn sharing(storage: Memory) -> Player {
    let mut player = Player::with(dashes(3), storage);
    player.game.trials = ranges();
    player.send(&[]);
    player
}

pub fn at_title() -> Player {
    sharing(Memory::default())
}

fn in_trial() -> Player {
    let mut player = at_title();
    player.choose(&["Trials", "Trial 1"]);
    player
}

fn fire_at(player: &mut Player, tiles: Vec2) {
    player.point_at(tiles);
    player.press(KeyCode::Space);
}

pub fn solve(player: &mut Player, shots: u32) {
    (1..shots).for_each(|_| fire_at(player, NOWHERE));
    fire_at(player, TARGET);
    player.until("results");
}

pub fn lose(player: &mut Player) {
    (0..3).for_each(|_| fire_at(player, NOWHERE));
    player.until("results");
}

/// From the title, gives up on the first trial three times.
pub fn stuck(player: &mut Player) {
    player.choose(&["Trials", "Trial 1"]);
    for _ in 0..3 {
        assert!(!player.reads("Solution"));
        fire_at(player, NOWHERE);
        player.press(KeyCode::R);
    }
}

fn shots(player: &Player) -> u32 {
    player.game.battle().sim.tally().shots
}

#[test]
fn a_trial_starts_at_once_with_its_line_and_is_the_same_whatever_the_settings() {
    let mut player = at_title();
    player.game.profile.save.settings.difficulty = Difficulty::Hard;
    player.game.party.people = vec![Device::Keyboard, Device::Arrows];
    player.choose(&["Trials", "Trial 1"]);
    for _ in 0..2 {
        assert_eq!(player.screen(), "playing");
        player.assert_reads("One is enough. 1. Trial 1");
        let Setup { seed, difficulty, seats, .. } = player.game.battle().sim.setup();
        assert_eq!((seed, difficulty, seats), (7, Difficulty::Normal, 1));
        player.press(KeyCode::R);
    }
    assert_eq!(player.game.party.size(), 2, "the party is still there for a mission");
}

#[test]
fn the_medal_goes_by_shots_and_the_best_is_kept() {
    let mut player = in_trial();
    let attempts = [(3, "Bronze", 3), (2, "Silver", 2), (3, "Bronze", 2), (1, "Gold", 1)];
    for (shots, medal, best) in attempts {
        solve(&mut player, shots);
        player.assert_reads(&format!("Solved: {medal}"));
        let save = player.storage.save();
        assert_eq!((save.trials["trial-1"].shots, save.medal_count()), (best, 4 - best as usize));
        assert!(save.missions.is_empty() && player.game.requests.is_empty(), "it has no record and no ghost");
        player.press(KeyCode::R);
    }
}

#[test]
fn four_are_open_at_a_time_and_the_results_lead_on() {
    let open = |player: &Player| -> Vec<usize> {
        (1..=7).filter(|number| player.game.trials.is_open(number - 1, &player.game.profile.save)).collect()
    };
    let mut player = at_title();
    assert_eq!(open(&player), [1, 2, 3, 4]);
    player.choose(&["Trials", "Trial 4"]);
    lose(&mut player);
    player.assert_reads("Out of shells");
    player.choose(&["Skip"]);
    player.assert_reads("1. Trial 1");
    player.choose(&["Pause", "Leave", "Trial 4"]);
    for number in [5, 6, 7, 1] {
        solve(&mut player, 1);
        player.choose(&["Next"]);
        player.assert_reads(&format!("{number}. Trial {number}"));
    }
    assert_eq!(open(&player).len(), 7);
}

#[test]
fn one_key_button_or_tap_retries_at_any_time() {
    let retries: [fn(&mut Player); 4] = [
        |player| player.press(KeyCode::R),
        |player| player.press_button(Button::Select),
        |player| player.click_at(THUMB, player.place_of("Retry")),
        |player| player.click_at(MOUSE, player.place_of("Retry")),
    ];
    for retry in retries {
        // With the shell in the air, just after the win, and on the results.
        for (seconds, screen) in [(0.1, "playing"), (1.0, "playing"), (3.0, "results")] {
            let mut player = in_trial();
            fire_at(&mut player, TARGET);
            player.wait(seconds);
            assert_eq!(player.screen(), screen);
            retry(&mut player);
            assert!(player.screen() == "playing" && player.game.battle().ticks() < 3);
            player.wait(0.5);
            assert_eq!(shots(&player), 0, "the retry fires nothing");
        }
    }
}

#[test]
fn the_solution_is_offered_after_three_failures_earns_nothing_and_leads_back() {
    let mut player = in_trial();
    (0..5).for_each(|_| player.press(KeyCode::R));
    for failures in 1..=3 {
        player.press(KeyCode::R);
        lose(&mut player);
        assert_eq!(player.reads("Solution"), failures == 3, "a retry before any shot is no failure");
    }
    player.choose(&["Solution"]);
    assert!(matches!(player.game.battle().mode, Mode::Solution(..)));
    let mut was_won = false;
    while player.game.battle().people() == 0 {
        was_won |= player.game.battle().sim.outcome() == Some(Outcome::Won);
        player.send(&[]);
    }
    assert!(was_won && player.screen() == "playing" && player.game.battle().mode.is_trial());
    assert_eq!((player.storage.save().medal_count(), shots(&player)), (0, 0));

    player.choose(&["Pause", "Show the solution"]);
    player.press(KeyCode::R);
    assert!(player.game.battle().mode.is_trial(), "a retry cuts it short");
    player.choose(&["Pause", "Leave", "Trial 2"]);
    assert!(!player.reads("Solution"));
    player.choose(&["Pause", "Leave", "Trial 1"]);
    player.assert_reads("Solution");
}

#[test]
fn the_whole_map_is_in_view_on_any_screen_and_in_a_replay() {
    let mut player = in_trial();
    for watches in [false, true] {
        if watches {
            solve(&mut player, 1);
            player.choose(&["Watch replay"]);
        }
        for display in [PHONE, Display { size: uvec2(2532, 1170), ..PHONE }, LAPTOP] {
            player.display = display;
            player.send(&[]);
            let [min, max] =
                [Vec2::ZERO, vec2(40.0, 30.0)].map(|corner| player.game.battle().to_screen(corner));
            let screen = display.size.as_vec2();
            assert!(min.cmpge(Vec2::splat(-0.5)).all() && max.cmple(screen + 0.5).all(), "{min} {max}");
            assert!(((max - min) / screen).max_element() > 0.65, "it is as large as the HUD lets it be");
        }
    }
}

#[test]
fn a_finger_aims_where_it_is_only_the_disc_fires_and_a_press_fires_once() {
    let mut player = in_trial();
    player.wait(0.7);
    let pixel = |player: &Player, tiles| player.game.battle().to_screen(tiles);
    player.send(&[Event::Down(THUMB, pixel(&player, NOWHERE))]);
    player.send(&[]);
    let (start, just_past) = (player.position(), pixel(&player, TARGET + Vec2::Y * 0.25));
    player.send(&[Event::FingerMoved(1, just_past)]);
    player.send(&[Event::Up(THUMB, just_past)]);
    player.wait(1.0);
    assert!((player.turret() - 0.05).abs() < 0.005, "{}", player.turret());
    assert_eq!((player.position(), shots(&player)), (start, 0));

    player.click_at(THUMB, pixel(&player, vec2(20.5, 20.5)));
    player.wait(1.0);
    let [drive, fire] = resting_places(player.game.ui.size).map(|place| place * player.game.ui.sketch.pixels);
    player.send(&[Event::Down(THUMB, fire)]);
    player.wait(2.0);
    player.send(&[Event::Up(THUMB, fire)]);
    assert_eq!(shots(&player), 1);

    let aim = player.turret();
    player.click_at(THUMB, player.place_of("Retry"));
    player.wait(1.0);
    assert!((player.turret() - aim).abs() < 0.005, "the next attempt starts from the same aim");
    player.send(&[Event::Down(THUMB, drive)]);
    player.send(&[Event::FingerMoved(1, drive + Vec2::X * 80.0)]);
    player.wait(0.5);
    assert!(player.position().x > start.x + 0.5);
}

#[test]
fn two_tabs_and_an_import_keep_the_better_medal() {
    let storage = Memory::default();
    let mut tabs = [sharing(storage.clone()), sharing(storage.clone())];
    for (tab, shots) in tabs.iter_mut().zip([2, 3]) {
        tab.choose(&["Trials", "Trial 1"]);
        solve(tab, shots);
    }
    let silver = Solved { medal: Metal::Silver, shots: 2 };
    assert_eq!([storage.save().trials["trial-1"], tabs[1].game.profile.save.trials["trial-1"]], [silver; 2]);

    let file = Backup { save: storage.save(), levels: Vec::new(), ghosts: Default::default() }.to_bytes();
    let mut tab = Tab::open(&Browser::default());
    let own: &mut Save = &mut tab.player.game.profile.save;
    own.add_solved("trial-1", Solved { medal: Metal::Bronze, shots: 3 });
    own.add_solved("trial-2", silver);
    tab.post(Post::Backup("mine.hulldown".into(), file.unwrap()));
    tab.assert_reads("1 trial solved");
    assert_eq!(tab.player.game.profile.save.trials.values().collect::<Vec<_>>(), [&silver; 2]);
}

#[test]
fn each_trial_of_the_game_has_a_solution_that_the_game_can_show() {
    let trials = Playlist::trials();
    for (index, trial) in trials.missions.iter().enumerate() {
        let level = (trials.load)(index).level.unwrap();
        assert!(trials.solution(index).is_some_and(|solution| solution.is_of(&level)), "{}", trial.key);
    }
}
