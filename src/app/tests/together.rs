//! Several people on one screen.

use super::player::{Player, map};
use crate::app::input::pad::Button;
use crate::app::input::{Device, Event, Pad};
use crate::app::party::Party;
use crate::app::playlist::Playlist;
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

fn field() -> Loaded {
    map(
        &[("objective", "escape")],
        &[
            ("player", [20, 12], &[]),
            ("player", [20, 18], &[]),
            ("player", [16, 15], &[]),
            ("exit", [39, 0], &[]),
        ],
    )
}

#[test]
fn one_press_joins_and_chooses_nothing_else() {
    let mut player = four();
    let all = [Device::Keyboard, Device::Arrows, Device::Gamepad(0), Device::Gamepad(2)];
    assert_eq!((player.screen(), &player.game.party.people[..]), ("lobby", &all[..]));
    tap(&mut player, 0, Button::East);
    player.choose(&["Seat 2", "Seat 3"]);
    assert_eq!(player.game.party, Party { people: vec![Device::Keyboard, Device::Gamepad(2)], bots: 1 });
    player.choose(&["Co-op", "Dash 1", "Start"]);
    assert_eq!(player.game.battle().sim.seats().len(), 2, "bots are for versus");
    assert_eq!(Party::of(4, &player.game.devices).people, [all[0], all[2], all[3], all[1]]);
}

#[test]
fn each_device_drives_its_own_tank_and_the_camera_keeps_them_all() {
    let mut player = four();
    player.open(field());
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
    player.open(field());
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
fn one_person_has_a_bot_to_play_and_sees_the_whole_of_each_arena() {
    let mut player = Player::at_title();
    player.choose(&["Play together", "Versus"]);
    for arena in Playlist::arenas().missions {
        player.choose(&[&arena.title, "Start"]);
        let battle = player.game.battle();
        let (bounds, unit) = (battle.level.bounds, battle.level.tile.x);
        assert!(battle.to_screen(bounds.min / unit).cmpge(Vec2::splat(-1.0)).all());
        assert!(battle.to_screen(bounds.max / unit).cmple(player.display.size.as_vec2() + 1.0).all());
        assert_eq!(battle.name_of(1), "Bot 2");
        player.choose(&["Pause", "Leave"]);
    }
    player.open(arena());
    player.choose(&["Start"]);
    player.until("results");
    assert!(player.reads("Bot 2 wins!"));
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
