//! The help that sticks and keys get, and what it leaves to the player.

use super::player::{HARMLESS, Player, map};
use crate::app::controls::resting_places;
use crate::app::input::{Event, Pad, PointerId};
use glam::Vec2;
use macroquad::input::KeyCode;
use std::f32::consts::FRAC_PI_2;

const DECOY: &[(&str, &str)] = &[("kind", "decoy"), ("armour", "0")];
/// It faces east, so it has not noticed a tank to its north or west.
const SENTRY: &[(&str, &str)] = &[("kind", "sentry")];

/// The tank faces east, with one enemy at that place and another far away.
fn with_enemy(place: [u32; 2], near: &[(&str, &str)], far: &[(&str, &str)]) -> Player {
    let mut player = Player::at_title();
    player.open(map(
        &[],
        &[("player", [20, 15], &[("hp", "99")]), ("enemy", place, near), ("enemy", [0, 0], far)],
    ));
    player
}

#[track_caller]
fn assert_aims(player: &mut Player, angle: f32) {
    player.wait(0.8);
    assert!((player.turret() - angle).abs() < 0.01, "{} is not {angle}", player.turret());
}

#[test]
fn among_decoys_the_keys_treat_every_calm_enemy_alike() {
    assert_aims(&mut with_enemy([20, 21], SENTRY, SENTRY), FRAC_PI_2);
    for near in [DECOY, SENTRY] {
        assert_aims(&mut with_enemy([20, 21], near, DECOY), 0.0);
    }
    let mut noticed = with_enemy([17, 16], SENTRY, DECOY);
    noticed.wait(1.5);
    assert_aims(&mut noticed, Vec2::new(-3.0, 1.0).to_angle());
}

#[test]
fn a_stick_snaps_to_a_decoy_as_to_any_enemy_but_not_to_armour() {
    let plated: &[_] = &[("kind", "sentry"), ("armour", "360")];
    for (near, angle) in [(SENTRY, 0.0), (DECOY, 0.0), (plated, 0.1)] {
        let mut player = with_enemy([27, 15], near, DECOY);
        player.set_pad(0, Some(Pad { right: Vec2::from_angle(0.1), ..Pad::default() }));
        assert_aims(&mut player, angle);
    }
}

#[test]
fn two_keys_turn_the_turret_finely_until_the_tank_drives_off() {
    let mut player = with_enemy([20, 21], HARMLESS, HARMLESS);
    player.assert_reads("Z X aim");
    assert_aims(&mut player, FRAC_PI_2);
    let mut turn = |key, seconds| {
        let before = player.turret();
        player.hold(key);
        player.wait(seconds);
        player.send(&[Event::KeyUp(key)]);
        player.wait(0.5);
        (player.turret() - before).to_degrees()
    };
    let (tap, hold) = (turn(KeyCode::X, 0.07), turn(KeyCode::Z, 1.0));
    assert!((0.1..1.0).contains(&tap) && hold < -60.0, "{tap} and {hold}");
    player.hold(KeyCode::A);
    player.wait(1.5);
    player.send(&[Event::KeyUp(KeyCode::A)]);
    player.wait(0.5);
    let to_enemy = Vec2::new(20.5, 21.5) - player.position();
    assert_aims(&mut player, to_enemy.to_angle());
}

#[test]
fn a_thumb_that_is_pushed_far_does_not_spend_counted_shells() {
    for (own, fires) in [(&[][..], true), (&[("ammo", "9")], false)] {
        let mut player = Player::at_title();
        player.open(map(&[], &[("player", [20, 15], own), ("enemy", [0, 0], HARMLESS)]));
        let above_disc = resting_places(player.game.ui.size)[1] * player.game.ui.sketch.pixels - 200.0;
        player.send(&[Event::Down(PointerId::Finger(0), above_disc)]);
        player.send(&[Event::FingerMoved(0, above_disc - Vec2::Y * 150.0)]);
        assert_aims(&mut player, -FRAC_PI_2);
        assert_eq!(player.game.battle().sim.tally().shots > 0, fires);
    }
}
