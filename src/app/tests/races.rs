//! The replay viewer, and ghosts.

use super::player::{MOUSE, Player, map};
use super::tab::{Browser, Tab};
use crate::app::ghost::Ghost;
use crate::app::mode::Mode;
use crate::app::platform::Arrival;
use crate::app::save::Kind;
use crate::replay::Replay;
use crate::sim::{Bot, Difficulty, Match, Setup};
use macroquad::input::KeyCode;

pub fn slow_win(seconds: f32) -> Replay {
    let mut player = Player::in_mission();
    player.wait(seconds);
    player.win();
    player.game.battle().recording().unwrap().clone()
}

#[test]
fn the_viewer_holds_changes_speed_and_seeks_both_ways_to_the_same_state() {
    let mut player = Player::in_mission();
    player.wait(12.0);
    player.win();
    player.choose(&["Watch replay"]);
    let state = |player: &Player| (player.game.battle().ticks(), player.game.battle().sim.checksum());
    player.wait(1.0);
    player.press(KeyCode::Enter);
    let held = state(&player);
    player.wait(1.0);
    assert_eq!(state(&player), held);
    player.press(KeyCode::Right);
    assert_eq!(state(&player).0, held.0 + 300);
    player.press(KeyCode::Left);
    assert_eq!(state(&player), held);

    player.click_at(MOUSE, player.place_of("Seek"));
    player.send(&[]);
    let middle = player.game.battle().recording().unwrap().ticks() / 2;
    assert!(state(&player).0.abs_diff(middle) <= 1);
    player.choose(&["Speed", "Play"]);
    player.wait(1.0);
    assert!(state(&player).0.abs_diff(middle + 120) < 6 && player.reads("2×"));
    player.until("results");
}

#[test]
fn only_the_best_run_is_kept_even_by_two_windows_and_it_is_raced() {
    let browser = Browser::default();
    let stored =
        || Replay::from_bytes(&browser.items.borrow()[&(Kind::Ghost, "dash-1".into())]).unwrap().ticks();
    let in_mission = || {
        let mut tab = Tab::open(&browser);
        tab.choose(&["Missions", "Dash 1"]);
        tab.player.choose(&["Start"]);
        tab
    };
    let win_after = |tab: &mut Tab, delay| {
        tab.player.wait(delay);
        tab.player.win();
        tab.settle();
        tab.player.game.battle().ticks()
    };
    let (mut first, mut second) = (in_mission(), in_mission());
    let faster = win_after(&mut first, 2.0);
    win_after(&mut second, 4.0);
    assert_eq!(stored(), faster);

    let mut third = in_mission();
    assert_eq!(win_after(&mut third, 1.0), stored());
    third.assert_reads("ghost -1.0 s");
}

#[test]
fn a_replay_that_does_not_win_is_not_offered_as_a_race() {
    let mut player = Player::at_title();
    player.open(map(
        &[],
        &[("player", [5, 5], &[("hp", "1")]), ("barrel", [6, 5], &[]), ("enemy", [35, 25], &[])],
    ));
    player.wait(0.2);
    let unfinished = player.game.battle().recording().unwrap().to_bytes();
    player.hold(KeyCode::Space);
    player.until("results");
    let lost = player.game.battle().recording().unwrap().to_bytes();
    for (replay, words) in [(lost, "Lost after 0:"), (unfinished, "Stops after 0:00")] {
        player.give(Arrival::Challenge("friend.replay".into(), replay));
        player.wait(0.5);
        assert!(
            player.reads(words) && player.reads("Watch") && !player.reads("Race"),
            "{:?}",
            player.texts()
        );
    }
}

#[test]
fn a_dropped_replay_is_watched_or_raced_and_the_ghost_changes_nothing() {
    let replay = slow_win(0.0).to_bytes();
    let drop_on =
        |player: &mut Player| player.give(Arrival::Challenge("friend.replay".into(), replay.clone()));
    let mut player = Player::in_mission();
    drop_on(&mut player);
    player.choose(&["Watch"]);
    assert!(matches!(player.game.battle().mode, Mode::Replay(_)));
    drop_on(&mut player);
    player.choose(&["Race", "Start"]);
    player.press(KeyCode::R);
    player.wait(2.0);
    assert!(player.game.battle().ghost.as_ref().unwrap().gap.is_some_and(|gap| gap > 60));
    player.win();
    assert!(player.reads("ghost +2.") && player.storage.save().missions.contains_key("dash-1"));
    let raced = player.game.battle().recording().unwrap().clone();
    let (mut sim, mut playback) = raced.play(&player.game.battle().level).unwrap();
    while playback.step(&mut sim).expect("the same run without a ghost").is_some() {}
    assert!(sim.ending().is_some());
}

#[test]
fn in_a_fight_time_is_compared_at_each_kill_and_the_ghost_points_at_no_enemy() {
    let sentry: &[_] = &[("kind", "sentry"), ("hp", "1")];
    let level = map(
        &[],
        &[("player", [5, 5], &[("hp", "99")]), ("enemy", [5, 10], sentry), ("enemy", [25, 20], sentry)],
    )
    .level
    .unwrap();
    let (mut sim, mut bot) = (Match::start(&level, Setup::alone(1, Difficulty::Easy)), Bot::new(1));
    let mut replay = Replay::new(&level, sim.setup());
    while sim.ending().is_none() {
        let input = [bot.input(&sim)];
        sim.tick(&input);
        replay.record(&input, &sim);
    }
    // Against itself it is level from the first kill on. Against an idler it pulls away.
    let (mut twin, mut idler) = (Ghost::new(&replay, &level).unwrap(), Ghost::new(&replay, &level).unwrap());
    let ((mut same, mut playback), mut idle) =
        (replay.play(&level).unwrap(), Match::start(&level, Setup::alone(1, Difficulty::Easy)));
    while playback.step(&mut same).unwrap().is_some() {
        idle.tick(&[]);
        twin.race(&same);
        idler.race(&idle);
        assert_eq!(twin.gap, (same.progress().enemies_left < 2).then_some(0));
        assert!(twin.pose(same.ticks(), 1.0).is_some_and(|pose| pose.turret == pose.hull));
    }
    assert!(idler.gap > Some(0));
}

/// One call plays at most 600 ticks, so it could not get there from tick 0.
#[test]
fn seeking_in_a_part_that_has_been_played_takes_one_frame() {
    let replay = include_bytes!("../../../tests/released/35eeb3d/replays/arena-1-sunflowers.2p.replay");
    let replay = Replay::from_bytes(replay).unwrap();
    let level = std::rc::Rc::new(replay.find_level(None).unwrap());
    let mut battle = crate::app::battle::Battle::of_replay(replay, level, None).unwrap();
    let first_visits = [2950, 4000].map(|tick| {
        while !battle.seek(tick) {}
        (tick, battle.sim.state_hash())
    });
    for (tick, hash) in first_visits {
        assert!(battle.seek(tick));
        assert_eq!((battle.ticks(), battle.sim.state_hash()), (tick, hash));
    }
}
