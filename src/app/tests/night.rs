//! Headlights, flares and the objectives, as the player works and reads them.

use super::player::{Player, map};
use crate::app::input::pad::Button;
use crate::app::input::{Event, PointerId};
use glam::vec2;
use macroquad::input::KeyCode;

const THUMB: PointerId = PointerId::Finger(1);

pub fn at_night() -> Player {
    let mut player = Player::at_title();
    player.open(map(
        &[("darkness", "0.8"), ("spotting", "true")],
        &[("player", [5, 15], &[]), ("enemy", [38, 1], &[("kind", "sentry")])],
    ));
    player
}

#[test]
fn every_device_switches_the_headlights_and_throws_a_flare() {
    type Gesture = fn(&mut Player);
    let devices: [[Gesture; 2]; 3] = [
        [|player| player.press(KeyCode::C), |player| player.press(KeyCode::G)],
        [|player| player.press_button(Button::Up), |player| player.press_button(Button::East)],
        [
            |player| {
                player.send(&[Event::Down(PointerId::Finger(0), vec2(200.0, 500.0))]);
                player.click_at(THUMB, player.place_of("Lights"));
            },
            |player| {
                player.click_at(THUMB, player.place_of("Flare"));
                assert!(player.reads("where the flare"));
                player.click_at(THUMB, vec2(700.0, 300.0));
            },
        ],
    ];
    for [lights, flare] in devices {
        let mut player = at_night();
        assert!(player.reads("Unseen"));
        let before = player.game.battle().sim.headlights(0);
        lights(&mut player);
        assert_eq!(
            (player.game.battle().sim.headlights(0), player.game.battle().flare_readiness(0)),
            (!before, Some(1.0))
        );
        flare(&mut player);
        assert!(player.game.battle().flare_readiness(0) < Some(0.1));
        player.wait(40.0);
        assert_eq!(player.game.battle().flare_readiness(0), Some(1.0), "one press throws one");
    }
}

#[test]
fn by_day_and_in_plain_sight_neither_is_offered() {
    let mut player = Player::in_mission();
    assert!(!player.reads("Flare") && !player.reads("Lights") && !player.reads("Unseen"));
    player.click_at(THUMB, vec2(700.0, 300.0));
    assert!(player.reads("Mine") && !player.reads("Flare") && !player.reads("Lights"));
}

#[test]
fn the_hud_says_what_each_objective_still_needs_and_when_an_enemy_has_noticed() {
    for (objective, words) in [("escort", "0 of 1 safe"), ("survive", "Hold out 1:30"), ("hunt", "1 target")]
    {
        let mut player = Player::at_title();
        player.open(map(
            &[("objective", objective), ("seconds", "90")],
            &[
                ("player", [5, 15], &[]),
                ("ally", [5, 25], &[]),
                ("exit", [39, 29], &[]),
                ("enemy", [6, 15], &[("kind", "searchlight"), ("target", "true"), ("hp", "99")]),
            ],
        ));
        assert!(player.reads(words), "{:?}", player.texts());
        assert!((0..120).any(|_| {
            player.send(&[]);
            player.reads("Noticed")
        }));
    }
}

#[test]
fn a_win_has_the_levels_last_word_and_a_loss_with_no_enemy_left_has_a_reason() {
    let mut player = Player::at_title();
    player.open(super::player::dash(&[("debriefing", "Well driven.")]));
    player.win();
    assert!(player.reads("Well driven."));

    let frail: &[_] = &[("hp", "1"), ("kind", "searchlight")];
    player.open(map(
        &[],
        &[("player", [5, 15], &frail[..1]), ("barrel", [6, 15], &[]), ("enemy", [7, 15], frail)],
    ));
    player.hold(KeyCode::Space);
    player.until("results");
    assert!(
        player.reads("The squad is lost") && player.reads("Every enemy fell too"),
        "{:?}",
        player.texts()
    );
}

#[test]
fn the_pause_menu_lists_the_keys_that_the_hud_showed_elsewhere() {
    let mut player = at_night();
    player.press(KeyCode::Escape);
    assert!(player.reads("G flare") && player.reads("C lights"), "{:?}", player.texts());
}
