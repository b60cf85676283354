//! One owner has the input, and a press that began on one screen means nothing to the next.

use super::player::{MOUSE, Player, squad};
use crate::app::controls::resting_places;
use crate::app::input::pad::Button;
use crate::app::input::{Action, Bindings, Device, Event, PointerId};
use glam::{Vec2, vec2};
use macroquad::input::KeyCode;

const THUMB: PointerId = PointerId::Finger(1);
const OTHER_THUMB: PointerId = PointerId::Finger(2);

#[test]
fn the_press_that_starts_a_mission_fires_no_shot_but_a_held_key_drives() {
    let mut player = Player::at_title();
    player.hold(KeyCode::Space);
    (0..30).for_each(|_| player.repeat(KeyCode::Space));
    assert_eq!(player.screen(), "briefing");
    player.send(&[Event::KeyUp(KeyCode::Space)]);
    player.hold(KeyCode::A);
    player.hold(KeyCode::Space);
    let start = player.position();
    (0..30).for_each(|_| player.repeat(KeyCode::Space));
    assert!(player.shells() == 0 && player.position().x < start.x);
    player.send(&[Event::KeyUp(KeyCode::Space)]);
    player.press(KeyCode::Space);
    assert_eq!(player.shells(), 1);
}

#[test]
fn the_results_outlast_a_player_who_is_still_fighting() {
    let fights: [fn(&mut Player); 4] = [
        |player| player.press(KeyCode::Space),
        |player| player.repeat(KeyCode::Right),
        |player| player.press_button(Button::South),
        |player| player.click_at(MOUSE, player.place_of("Leave")),
    ];
    for fight in fights {
        let mut player = Player::in_mission();
        player.hold(KeyCode::Right);
        player.until("results");
        for _ in 0..20 {
            player.wait(0.2);
            fight(&mut player);
        }
        assert_eq!((player.screen(), player.game.ui.focus), ("results", 0));
        player.wait(1.0);
        player.press(KeyCode::Space);
        assert_eq!(player.screen(), "briefing");
    }
    let mut player = Player::in_mission();
    player.win();
    player.press(KeyCode::R);
    assert_eq!(player.screen(), "playing", "a retry takes one key, at once");
}

#[test]
fn a_double_click_on_any_button_does_what_a_click_does() {
    let route = [
        "Settings", "Keys", "Back", "Back", "Missions", "Dash 1", "Start", "Pause", "Resume", "Pause",
        "Leave",
    ];
    for pointer in [MOUSE, THUMB] {
        let (mut careful, mut hasty) = (Player::at_title(), Player::at_title());
        hasty.game.profile.save.settings.keys.bind(Action::Mine, KeyCode::M).unwrap();
        let settings = hasty.game.profile.save.settings.clone();
        for label in route {
            careful.choose(&[label]);
            hasty.wait(0.7);
            let at = hasty.place_of(label);
            hasty.click_at(pointer, at);
            hasty.wait(0.2);
            hasty.click_at(pointer, at + 3.0);
            assert_eq!(
                (hasty.screen(), &hasty.game.profile.save.settings),
                (careful.screen(), &settings),
                "{label}"
            );
            assert!(hasty.game.battle().people() == 0 || hasty.shells() == 0, "{label}");
        }
    }
}

#[test]
fn a_key_is_bound_or_the_screen_says_why_not() {
    let mut player = Player::at_title();
    player.choose(&["Settings", "Keys", "Lay a mine"]);
    let focus = player.game.ui.focus;
    for (key, why) in [
        (KeyCode::Down, "arrows"),
        (KeyCode::LeftControl, "Ctrl"),
        (KeyCode::Enter, "own"),
        (KeyCode::Key2, "select"),
    ] {
        player.press(key);
        assert!(player.reads(why) && player.reads("Press…") && player.game.ui.focus == focus, "{key:?}");
    }
    player.hold(KeyCode::S);
    player.repeat(KeyCode::S);
    assert!(player.reads("S was \"Drive down\", which is now E.") && player.game.ui.focus == focus);
    player.choose(&["Fire"]);
    player.press(KeyCode::Slash);
    let keys = player.storage.save().settings.keys;
    assert_eq!([Action::Mine, Action::Fire].map(|action| keys.key(action)), [KeyCode::S, KeyCode::Slash]);
    player.choose(&["Reset"]);
    assert_eq!(player.storage.save().settings.keys, Bindings::default());
    player.choose(&["Undo reset"]);
    assert_eq!(player.storage.save().settings.keys, keys);
}

#[test]
fn a_shortcut_is_left_to_the_system_and_prompts_name_the_keys_as_labelled() {
    let mut player = Player::in_mission();
    let french = [(KeyCode::W, 'z'), (KeyCode::A, 'q')].map(|(key, glyph)| Event::KeyLabel(key, glyph));
    player.send(&french);
    assert!(player.reads("Z Q S D drive"));
    player.send(&[Event::KeyDown { key: KeyCode::Key2, repeat: false, shortcut: true }]);
    assert_eq!(player.game.devices.actions(None).pressed, []);
}

#[test]
fn a_seat_can_listen_to_one_device() {
    let mut player = Player::in_mission();
    player.hold(KeyCode::A);
    player.hold_button(Some(Button::RightTrigger));
    let seat = |device| {
        let actions = player.game.devices.actions(Some(device));
        (actions.drive, actions.held(Action::Fire))
    };
    let seats = [Device::Keyboard, Device::Gamepad(0), Device::Gamepad(1)].map(seat);
    assert_eq!(seats, [(Vec2::NEG_X, false), (Vec2::ZERO, false), (Vec2::ZERO, true)]);
}

#[test]
fn the_disc_that_says_fire_fires_when_tapped_or_held() {
    let mut player = Player::in_mission();
    let disc = resting_places(player.game.ui.size)[1] * player.game.ui.sketch.pixels;
    player.send(&[Event::Down(THUMB, disc), Event::Up(THUMB, disc)]);
    assert_eq!(player.shells(), 1);
    player.send(&[Event::Down(THUMB, disc)]);
    player.wait(1.5);
    assert!(player.shells() > 2);
}

#[test]
fn each_thumb_is_its_own_across_a_pause_and_nothing_stays_armed() {
    let (mut player, left) = (Player::at_title(), vec2(200.0, 500.0));
    player.open(squad(&[]));
    player.send(&[Event::Down(THUMB, left)]);
    player.click_at(OTHER_THUMB, player.place_of("Order"));
    assert!(player.reads("Tap where"));
    let pause = player.place_of("Pause");
    player.send(&[Event::Down(OTHER_THUMB, pause)]);
    player.send(&[Event::Up(THUMB, left), Event::Up(OTHER_THUMB, pause)]);
    assert_eq!(player.screen(), "paused");

    player.wait(0.7);
    player.send(&[Event::Down(THUMB, left)]);
    player.click_at(OTHER_THUMB, player.place_of("Retry"));
    let start = player.position();
    player.send(&[Event::FingerMoved(1, left - Vec2::Y * 90.0)]);
    player.wait(0.8);
    assert!(player.position().y < start.y - 0.5 && !player.reads("Tap where"));
}
