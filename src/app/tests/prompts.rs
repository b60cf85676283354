//! A control does what the screen says of it, and the screen names only those that do something.

use super::player::{MOUSE, Player, dash, map, squad};
use crate::app::input::{Action, Device, Event, PointerId};
use crate::app::party::Party;
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;

const THUMB: PointerId = PointerId::Finger(1);
/// The tank is at the middle of the screen, with this to the west of it and an enemy to the south.
const WEST: Vec2 = vec2(200.0, 360.0);

fn focused(player: &Player) -> &str {
    &player.game.ui.widgets[player.game.ui.focus].label
}

fn open_range(player: &mut Player) {
    let enemy: &[_] = &[("kind", "searchlight"), ("hp", "99")];
    player.open(map(&[("briefing", "Aim.")], &[("player", [20, 15], &[]), ("enemy", [20, 19], enemy)]));
}

/// The way that the turret comes to point, to the nearest of eight.
fn aim(player: &mut Player) -> Vec2 {
    player.wait(1.5);
    Vec2::from_angle(player.game.battle().leader().unwrap().turret).round()
}

#[test]
fn the_keys_aim_after_they_start_a_mission_until_the_mouse_moves() {
    let mut player = Player::at_title();
    player.send(&[Event::MouseMoved(WEST)]);
    open_range(&mut player);
    player.press(KeyCode::Enter);
    assert_eq!(aim(&mut player), Vec2::Y);
    player.send(&[Event::MouseMoved(WEST)]);
    player.press(KeyCode::Space);
    assert_eq!(aim(&mut player), Vec2::NEG_X);
    player.press(KeyCode::R);
    assert_eq!(aim(&mut player), Vec2::NEG_X, "a retry leaves the aim with the mouse");
}

#[test]
fn someone_alone_at_the_arrows_plays_as_their_seat_says() {
    let mut player = Player::at_title();
    open_range(&mut player);
    player.choose(&["1 player"]);
    player.press(KeyCode::Slash);
    player.choose(&["Free seat 1", "Back", "1 player", "Start"]);
    assert_eq!(player.game.party.people, [Device::Arrows]);
    player.send(&[Event::MouseMoved(WEST)]);
    assert_eq!(aim(&mut player), Vec2::Y);
    player.press(KeyCode::Slash);
    assert!(player.shells() == 1 && player.reads("Arrows drive K L aim / fire"));
}

#[test]
fn only_its_own_button_frees_a_seat_and_a_double_click_frees_one() {
    let mut player = Player::at_title();
    player.choose(&["Play together"]);
    player.wait(0.7);
    let own_seat = player.place_of("Seat 3").with_y(player.place_of("Seat 2").y);
    player.click_at(MOUSE, own_seat);
    assert_eq!(player.game.party, Party { people: vec![Device::Keyboard], bots: 0 });
    assert!(!player.reads("×") && !player.reads("install"), "the last person stays");

    player.choose(&["Seat 2", "Seat 3"]);
    player.wait(0.7);
    let button = player.place_of("Free seat 2");
    (0..2).for_each(|_| player.click_at(MOUSE, button));
    assert_eq!(player.game.party.bots, 1);

    player.press(KeyCode::Slash);
    player.choose(&["Free seat 1", "Seat 4"]);
    assert_eq!(player.game.party, Party { people: vec![Device::Arrows, Device::Keyboard], bots: 1 });
}

#[test]
fn prompts_name_the_bound_keys_and_nothing_that_is_of_no_use() {
    let mut player = Player::at_title();
    player.game.profile.save.settings.keys.bind(Action::Fire, KeyCode::J).unwrap();
    player.open(squad(&[]));
    for words in ["Click or J fire", "Right click or Q order", "Tab next tank", "R retry"] {
        assert!(player.reads(words), "{words} in {:?}", player.texts());
    }
    player.open(dash(&[]));
    assert!(player.reads("fire") && !player.reads("order") && !player.reads("next tank"));
    player.win();
    player.choose(&["Watch replay"]);
    assert!(player.reads("J: hurry"));

    let mut player = super::runs::besieged();
    player.choose(&["Start"]);
    assert!(player.reads("fire") && !player.reads("retry"));
}

#[test]
fn the_flare_button_asks_for_a_tap_only_when_there_is_a_flare_to_throw() {
    let mut player = super::night::at_night();
    player.press(KeyCode::G);
    player.click_at(THUMB, vec2(700.0, 300.0));
    player.click_at(THUMB, player.place_of("Flare"));
    assert!(!player.reads("where the flare"));
    player.wait(12.0);
    player.click_at(THUMB, player.place_of("Flare"));
    assert!(player.reads("where the flare"));
}

#[test]
fn shift_and_tab_go_backwards_and_down_undoes_up() {
    let mut player = Player::at_title();
    player.choose(&["Play"]);
    for (button, way) in
        [("Start", KeyCode::Right), ("Missions", KeyCode::Right), ("1 player", KeyCode::Left)]
    {
        assert_eq!(focused(&player), button);
        for key in [KeyCode::Up, way, KeyCode::Down] {
            player.press(key);
        }
        assert_eq!(focused(&player), button);
        player.press(KeyCode::Tab);
    }
    player.hold(KeyCode::RightShift);
    for button in ["1 player", "Missions", "Start", "Difficulty"] {
        player.press(KeyCode::Tab);
        assert_eq!(focused(&player), button);
    }
}

#[test]
fn only_its_arrows_change_a_volume() {
    let mut player = Player::at_title();
    player.choose(&["Settings", "Volume"]);
    player.press(KeyCode::Enter);
    assert_eq!(player.storage.save().settings.volume, 7);
    let (row, unit) = (player.game.ui.widgets[0].area, player.game.ui.sketch.pixels);
    for (from_right, volume) in [(22.0, 8), (84.0, 8), (146.0, 7)] {
        player.click_at(MOUSE, vec2(row.right() - from_right, row.center().y) * unit);
        assert_eq!(player.storage.save().settings.volume, volume);
    }
    player.choose(&["Screen shake"]);
    assert!(!player.storage.save().settings.shake, "a choice changes wherever it is clicked");
}

#[test]
fn the_guides_show_only_where_they_spoil_nothing() {
    let mut player = Player::at_title();
    player.open(dash(&[]));
    player.press(KeyCode::F2);
    assert!(player.game.shows_guides());
    player.choose(&["Pause", "Leave", "Play", "Start"]);
    for _ in 0..2 {
        assert!(!player.game.shows_guides());
        player.press(KeyCode::F2);
    }
    player.win();
    player.choose(&["Watch replay"]);
    assert!(player.game.shows_guides());
}
