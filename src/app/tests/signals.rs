//! Marks and signals: how they are sent, and who is shown them.

use super::apart::{arena, icons, last_of, spread_squad, two_teams};
use super::layout::{crowded, look};
use super::player::{Player, squad};
use crate::app::input::pad::Button;
use crate::app::input::{Action, Pad, PointerId};
use crate::app::sound::Clip;
use crate::net::Signal;
use crate::sim::Duty;
use glam::{Vec2, vec2};
use macroquad::input::{KeyCode, MouseButton};

const FINGER: PointerId = PointerId::Finger(0);

fn sent(player: &mut Player) -> Vec<Signal> {
    player.wait(0.6);
    std::mem::take(&mut player.game.battle_mut().signals_to_send)
}

fn show(player: &mut Player, seat: usize, signal: Signal) {
    player.game.battle_mut().show_signal(seat, signal);
    player.send(&[]);
}

#[test]
fn each_device_sends_a_signal_and_does_nothing_else_by_it() {
    let ways: [fn(&mut Player); 4] = [
        |player| [KeyCode::T, KeyCode::Key3].into_iter().for_each(|key| player.press(key)),
        |player| player.choose(&["Signals", "Wait"]),
        |player| {
            [Button::Down, Button::Down, Button::Down, Button::South]
                .into_iter()
                .for_each(|button| player.press_button(button))
        },
        |player| {
            player.click_at(FINGER, player.place_of("Signals"));
            player.send(&[]);
            player.click_at(FINGER, player.place_of("Wait"));
        },
    ];
    for way in ways {
        let mut player = last_of(2, squad(&[]));
        player.set_pad(1, Some(Pad { right: Vec2::X, ..Pad::default() }));
        let seats = player.game.battle().sim.seats().to_vec();
        way(&mut player);
        assert_eq!(sent(&mut player), [Signal::Wait]);
        let sim = &player.game.battle().sim;
        assert!(
            sim.seats() == seats && sim.world().query::<&Duty>().iter().all(|duty| *duty == Duty::Follow)
        );
        assert!(sim.tally().shots == 0 && !player.reads("Nice shot"));
    }
}

#[test]
fn each_device_marks_a_place() {
    const PLACE: Vec2 = vec2(32.0, 15.5);
    let ways: [fn(&mut Player); 4] = [
        |player| {
            (0..3).for_each(|_| player.point_at(PLACE));
            player.game.profile.save.settings.keys.bind(Action::Mark, KeyCode::B).unwrap();
            player.press(KeyCode::B);
        },
        |player| {
            player.click_at(PointerId::Mouse(MouseButton::Middle), player.game.battle().to_screen(PLACE))
        },
        |player| {
            player.set_pad(1, Some(Pad { right: Vec2::X, ..Pad::default() }));
            player.press_button(Button::Right);
        },
        |player| {
            player.click_at(FINGER, player.place_of("Signals"));
            player.click_at(FINGER, player.game.battle().to_screen(PLACE));
        },
    ];
    for way in ways {
        let mut player = last_of(3, spread_squad());
        way(&mut player);
        let [Signal::Mark(spot)] = sent(&mut player)[..] else { panic!("no mark") };
        assert!(Vec2::from(spot).distance(PLACE) < 0.2, "{spot:?}");
    }
}

#[test]
fn the_menu_closes_by_escape_or_by_itself_and_a_hail_of_presses_sends_one() {
    let mut player = last_of(3, spread_squad());
    [KeyCode::T, KeyCode::Escape, KeyCode::Key1].into_iter().for_each(|key| player.press(key));
    assert!(player.screen() == "playing" && sent(&mut player).is_empty());
    player.press(KeyCode::T);
    player.assert_reads("Good game");
    player.wait(5.5);
    assert!(!player.reads("Good game"));
    (0..10).for_each(|_| player.press(KeyCode::V));
    assert_eq!(sent(&mut player).len(), 1);
}

#[test]
fn they_are_offered_only_where_someone_would_see_them() {
    let mut alone = Player::in_mission();
    let mut duel = last_of(2, arena("0", &[([2, 2], "1"), ([30, 15], "2")]));
    for (player, signals) in [(&mut alone, vec![]), (&mut duel, vec![Signal::GoodGame])] {
        [KeyCode::V, KeyCode::T, KeyCode::Key5].into_iter().for_each(|key| player.press(key));
        assert!(sent(player) == signals && !player.reads("mark"));
    }
}

#[test]
fn a_friends_mark_is_shown_heard_and_pointed_to_and_a_rivals_is_not() {
    let mut player = last_of(4, two_teams());
    let pings =
        |player: &Player| player.heard.iter().filter(|voice| voice.clip == Clip::Ping as usize).count();
    show(&mut player, 2, Signal::Mark(vec2(22.0, 16.0).into()));
    assert!(icons(&player, "marker").is_empty() && pings(&player) == 0);
    show(&mut player, 1, Signal::Mark(vec2(22.0, 16.0).into()));
    let place = player.game.ui.to_units(player.game.battle().to_screen(vec2(22.0, 16.0)));
    assert!(icons(&player, "marker")[0].distance(place) < 1.0 && pings(&player) == 1);
    show(&mut player, 9, Signal::Help);
    show(&mut player, 1, Signal::Mark(vec2(1e9, 15.0).into()));
    let [pointer] = icons(&player, "marker")[..] else { panic!("the new mark must replace the old") };
    assert!(pointer.x > player.game.ui.size.x - 60.0);
    player.wait(7.5);
    assert!(icons(&player, "marker").is_empty());
}

#[test]
fn a_signal_shows_over_its_sender_only_if_that_tank_is_known_of() {
    let mut player = last_of(3, arena("0", &[([16, 11], "1"), ([5, 12], "2"), ([5, 15], "3")]));
    player.point_at(vec2(12.0, 15.5));
    let battle = player.game.battle();
    assert!(!battle.knows_of(0) && battle.to_screen(vec2(16.5, 11.5)).x < 1280.0);
    show(&mut player, 0, Signal::NiceShot);
    assert!(player.heard.len() == 1 && player.heard[0].pan == 0.0);
    assert!(player.reads("Ana: Nice shot!") && !player.texts().contains(&"Nice shot!"));
    show(&mut player, 1, Signal::Wait);
    assert!(player.texts().contains(&"Wait"), "{:?}", player.texts());
}

#[test]
fn the_hud_of_one_screen_among_several_fits() {
    let night = arena("0.7", &[([2, 2], "1"), ([38, 3], "2"), ([20, 11], "1"), ([20, 15], "2")]);
    for (level, has_room) in [(night, true), (crowded(), false)] {
        let mut player = last_of(4, level);
        player.game.battle_mut().is_away[1] = true;
        let openers: [fn(&mut Player); 3] = [
            |player| player.press(KeyCode::T),
            |player| player.press_button(Button::Down),
            |player| player.click_at(FINGER, player.place_of("Signals")),
        ];
        for open in openers {
            look(&mut player, "playing");
            if has_room {
                player.game.battle_mut().notice("WWWWWWWWWWWWWWWW has dropped. The bot drives.");
                show(&mut player, 2, Signal::GoodGame);
            }
            open(&mut player);
            look(&mut player, "playing");
            player.assert_reads("Nice shot!");
            player.wait(5.0);
        }
    }
}
