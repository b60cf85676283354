//! Several people on one screen.

use super::player::{Player, map, squad};
use crate::app::input::pad::Button;
use crate::app::input::{Device, Event, Pad};
use crate::app::party::Party;
use crate::app::platform::Arrival;
use crate::app::playlist::Playlist;
use crate::app::ui::{INK, Shape};
use crate::level::Loaded;
use glam::Vec2;
use macroquad::input::KeyCode;

const FRAIL: &[(&str, &str)] = &[("hp", "1")];

pub fn arena() -> Loaded {
    let places = [[18, 13], [22, 17], [22, 13], [18, 17]];
    map(&[("objective", "versus"), ("briefing", "No cover.")], &places.map(|place| ("player", place, FRAIL)))
}

fn pressing(button: Button) -> Option<Pad> {
    Some(Pad { buttons: 1 << button as u32, ..Pad::default() })
}

fn tap(player: &mut Player, place: usize, button: Button) {
    player.set_pad(place, pressing(button));
    player.set_pad(place, Some(Pad::default()));
}

/// At the keyboard, at the arrows and on gamepads 0 and 2.
fn four() -> Player {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    player.press(KeyCode::Slash);
    [0, 2].into_iter().for_each(|place| tap(&mut player, place, Button::South));
    player
}

fn places(player: &Player) -> Vec<Vec2> {
    let battle = player.game.battle();
    (0..battle.party.size()).map(|seat| battle.pose(seat).unwrap().position).collect()
}

#[test]
fn one_press_joins_and_chooses_nothing_else() {
    let mut player = four();
    let all = [Device::Keyboard, Device::Arrows, Device::Gamepad(0), Device::Gamepad(2)];
    assert_eq!((player.screen(), &player.game.party.people[..]), ("lobby", &all[..]));
    tap(&mut player, 0, Button::East);
    player.choose(&["Free seat 2", "Seat 3"]);
    assert_eq!(player.game.party, Party { people: vec![Device::Keyboard, Device::Gamepad(2)], bots: 1 });
    player.choose(&["Co-op", "Dash 1", "Start"]);
    assert_eq!(player.game.battle().sim.seats().len(), 2, "bots are for versus");
    assert_eq!(Party::of(4, &player.game.devices).people, [all[0], all[2], all[3], all[1]]);
}

#[test]
fn each_device_drives_its_own_tank_and_the_camera_keeps_them_all() {
    let mut player = four();
    player.open(squad(&[]));
    let before = places(&player);
    player.hold(KeyCode::W);
    player.hold(KeyCode::Down);
    player.set_pad(0, Some(Pad { left: Vec2::NEG_X, ..Pad::default() }));
    for _ in 0..25 {
        player.wait(0.2);
        let (battle, size) = (player.game.battle(), player.display.size.as_vec2());
        assert!(
            places(&player)
                .into_iter()
                .map(|at| battle.to_screen(at))
                .all(|at| at.cmpgt(Vec2::ZERO).all() && at.cmplt(size).all())
        );
    }
    let ways: Vec<_> = places(&player)
        .into_iter()
        .zip(before)
        .map(|(now, before)| ((now - before) / 6.0).trunc().clamp_length_max(1.0))
        .collect();
    assert_eq!(ways, [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::ZERO]);
}

#[test]
fn a_gamepad_that_drops_out_pauses_and_it_or_another_can_come_back() {
    let mut player = four();
    player.open(squad(&[]));
    player.set_pad(2, None);
    assert!(player.reads("Player 4 has no gamepad"));
    player.choose(&["Back", "Resume"]);
    player.send(&[]);
    assert_eq!(player.screen(), "reconnect");
    player.set_pad(2, Some(Pad::default()));
    player.choose(&["Resume"]);
    player.set_pad(0, None);
    player.wait(1.0);
    tap(&mut player, 3, Button::South);
    player.choose(&["Resume"]);
    player.set_pad(3, pressing(Button::RightTrigger));
    assert_eq!(
        (player.screen(), player.game.party.people[2], player.shells()),
        ("playing", Device::Gamepad(3), 1)
    );

    let mut alone = Player::in_mission();
    tap(&mut alone, 0, Button::North);
    alone.set_pad(0, None);
    assert_eq!(alone.screen(), "paused");
}

#[test]
fn keys_alone_win_a_match_that_earns_no_medal_replays_and_has_a_rematch_on_one_key() {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    player.press(KeyCode::Slash);
    player.open(arena());
    player.choose(&["Start"]);
    player.hold(KeyCode::Slash);
    player.wait(3.0);
    player.press(KeyCode::R);
    assert!(player.game.battle().ticks() > 100, "a slip does not restart a match");
    player.until("results");
    assert!(
        player.reads("Player 2 wins!") && player.reads("Player 1: 0  ·  Player 2: 5"),
        "{:?}",
        player.texts()
    );
    assert!(player.storage.save().missions.is_empty());
    player.send(&[Event::KeyUp(KeyCode::Slash)]);
    player.choose(&["Watch replay"]);
    player.until("results");
    assert!(player.reads("Player 2: 5"));
    player.choose(&["Back"]);
    player.press(KeyCode::Enter);
    assert!(player.reads("Round 1"));
}

#[test]
fn two_people_see_the_whole_of_each_arena() {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    player.press(KeyCode::Slash);
    player.choose(&["Versus"]);
    for arena in Playlist::arenas().missions {
        if !player.reads(&arena.title) {
            player.choose(&["More 1/2"]);
        }
        player.choose(&[&arena.title, "Start"]);
        let battle = player.game.battle();
        let (bounds, unit) = (battle.level.bounds, battle.level.tile.x);
        assert!(battle.to_screen(bounds.min / unit).cmpge(Vec2::splat(-1.0)).all());
        assert!(battle.to_screen(bounds.max / unit).cmple(player.display.size.as_vec2() + 1.0).all());
        player.choose(&["Pause", "Leave"]);
    }
}

#[test]
fn one_person_has_a_bot_to_play() {
    let mut player = Player::at_title();
    player.open(arena());
    player.choose(&["Start"]);
    player.until("results");
    assert!(player.reads("Bot 2 wins!"));
    let file = player.game.battle().recording().unwrap().to_bytes();
    player.choose(&["Watch replay"]);
    player.until("results");
    assert!(player.reads("Player 1: 0  ·  Bot 2: 5"), "{:?}", player.texts());
    player.give(Arrival::Replay("match.replay".into(), file));
    player.until("results");
    assert!(player.reads("Seat 1: 0  ·  Seat 2: 5"), "a file does not say who was a bot");
}

#[test]
fn someone_whose_tank_is_destroyed_is_shown_waiting_and_comes_back() {
    let mut player = Player::at_title();
    player.game.party.people = vec![Device::Keyboard, Device::Arrows];
    player.open(map(
        &[("objective", "escape")],
        &[
            ("player", [10, 15], &[]),
            ("player", [20, 15], FRAIL),
            ("barrel", [21, 15], &[]),
            ("exit", [39, 0], &[]),
        ],
    ));
    player.press(KeyCode::Slash);
    player.wait(2.0);
    assert!(player.reads("Rescue me!"), "{:?}", player.texts());
    player.wait(30.0);
    assert!(!player.reads("Rescue me!") && places(&player).len() == 2);
}

fn pair() -> Player {
    let mut player = Player::at_title();
    player.game.party.people = vec![Device::Keyboard, Device::Arrows];
    player
}

#[test]
fn in_co_op_only_the_pause_menu_retries_and_it_lists_everybodys_keys() {
    let mut player = four();
    player.open(squad(&[]));
    player.wait(1.0);
    player.press(KeyCode::R);
    tap(&mut player, 0, Button::Select);
    assert!(player.game.battle().ticks() > 60 && !player.reads("retry"));
    player.press(KeyCode::Escape);
    assert!(["W A S D drive", "/ fire", "RT fire"].iter().all(|words| player.reads(words)));
    player.press(KeyCode::R);
    assert!(player.screen() == "playing" && player.game.battle().ticks() < 5);
}

#[test]
fn each_seat_shows_whether_its_lights_are_on() {
    let lit = |player: &Player| -> Vec<bool> {
        let marks = player.game.ui.sketch.marks.iter();
        let tags = marks.filter(|mark| matches!(mark.shape, Shape::Icon { name: "icon_headlights", .. }));
        tags.map(|tag| tag.color.r == INK.r).collect()
    };
    for objective in ["escape", "versus"] {
        let mut player = pair();
        player.open(map(
            &[("objective", objective), ("darkness", "0.8")],
            &[("player", [18, 15], &[]), ("player", [22, 15], &[]), ("exit", [39, 0], &[])],
        ));
        player.wait(4.0);
        let on = player.game.battle().sim.headlights(0);
        assert_eq!(lit(&player), [on, on], "{objective}");
        player.press(KeyCode::M);
        assert_eq!(lit(&player), [on, !on], "{objective}");
    }
}

#[test]
fn co_op_earns_medals_but_has_a_best_time_of_its_own() {
    let mut player = Player::in_mission();
    player.wait(5.0);
    player.win();
    let alone = player.game.battle().ticks();
    player.game.party = pair().game.party;
    player.choose(&["Retry"]);
    player.hold(KeyCode::D);
    player.win();
    let together = player.game.battle().ticks();
    assert!(together < alone && player.reads("First co-op win"));
    let record = player.storage.save().missions["dash-1"];
    assert_eq!((record.ticks, record.co_op_ticks), (alone, Some(together)));
}

#[test]
fn the_briefing_can_turn_off_whichever_ghost_the_party_would_see() {
    let mut player = pair();
    player.give(Arrival::Challenge("friend.replay".into(), super::races::slow_win(0.0).to_bytes()));
    player.choose(&["Race", "Ghost: 0:00 on Normal", "Start"]);
    let (battle, settings) = (player.game.battle(), &player.game.profile.save.settings);
    assert!(battle.ghost.is_some() && battle.shown_ghost(settings).is_none());

    let mut player = Player::in_mission();
    player.win();
    player.choose(&["Leave", "Dash 1"]);
    assert!(player.reads("Ghost"));
    player.choose(&["1 player"]);
    player.press(KeyCode::Slash);
    player.choose(&["Back"]);
    assert!(!player.reads("Ghost"), "your own best is raced alone");
    player.choose(&["2 players", "Free seat 2", "Back"]);
    assert!(player.reads("Ghost"));
}

#[test]
fn an_arena_offers_a_difficulty_only_for_its_bots() {
    let mut player = pair();
    player.open(arena());
    assert!(!player.reads("Difficulty") && !player.reads("Bots"));
    player.choose(&["2 players", "Seat 3", "Back", "Bots"]);
    player.send(&[]);
    assert!(player.reads("Novice") && player.game.battle().sim.seats().len() == 3);
}
