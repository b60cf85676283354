//! The field can be seen: it fills the screen, and the HUD keeps off the tanks.

use super::player::{HARMLESS, MOUSE, PHONE, Player, map};
use crate::app::input::PointerId;
use crate::app::platform::Arrival;
use crate::app::playlist::Playlist;
use crate::app::ui::{Mark, Shape};
use glam::Vec2;
use macroquad::input::KeyCode;

fn text<'a>(player: &'a Player, words: &str) -> &'a Mark {
    let says = |mark: &&Mark| matches!(&mark.shape, Shape::Text { text, .. } if text.contains(words));
    player.game.ui.sketch.marks.iter().find(says).expect(words)
}

/// The greatest opacity of the plates over a place on the field.
fn plate_over(player: &Player, tiles: Vec2) -> f32 {
    let at = player.game.ui.to_units(player.game.battle().to_screen(tiles));
    let plates =
        player.game.ui.sketch.marks.iter().filter(|mark| matches!(mark.shape, Shape::Rounded { .. }));
    plates.filter(|mark| mark.area.contains(at)).map(|mark| mark.color.a).fold(0.0, f32::max)
}

#[test]
fn every_mission_fills_an_upright_phone() {
    let mut player = Player::with(Playlist::campaign(), Default::default());
    player.display = PHONE;
    Playlist::campaign()
        .missions
        .iter()
        .for_each(|won| player.game.profile.save.add_win(&won.key, Default::default()));
    for mission in 0..Playlist::campaign().missions.len() {
        player.give(Arrival::Mission(mission));
        let battle = player.game.battle();
        let (view, map) = (battle.camera.view(), battle.level.bounds.grown(1.0));
        assert!(view.min.cmpge(map.min).all() && view.max.cmple(map.max).all(), "{}", battle.level.title);
    }
}

#[test]
fn an_upright_phone_slides_to_show_a_foe_on_either_side() {
    for x in [13, 27] {
        let mut player = Player::at_title();
        player.display = PHONE;
        player.open(map(&[], &[("player", [20, 15], &[]), ("enemy", [x, 15], HARMLESS)]));
        player.wait(2.0);
        for x in [20, x] {
            let across = player.game.battle().to_screen(Vec2::new(x as f32 + 0.5, 15.5)).x;
            assert!((40.0..1130.0).contains(&across), "the tank at {x} is at pixel {across}");
        }
    }
}

#[test]
fn a_card_fades_over_a_tank_and_lets_a_click_fire() {
    let mut player = Player::at_title();
    player.open(map(&[], &[("player", [8, 4], &[]), ("enemy", [2, 0], HARMLESS)]));
    let enemy = Vec2::new(2.5, 0.5);
    let opacity = plate_over(&player, enemy);
    assert!(opacity > 0.0 && opacity < 0.25, "{opacity}");
    assert_eq!(text(&player, "1 left").color.a, 1.0, "the rest of the HUD stays");
    player.wait(0.7);
    player.click_at(MOUSE, player.game.battle().to_screen(enemy));
    assert_eq!(player.shells(), 1);
}

#[test]
fn a_hint_moves_off_a_tank_and_then_stays_put() {
    for display in [super::player::LAPTOP, PHONE] {
        // On a phone the hint starts near the top, and otherwise at the bottom.
        let is_phone = display.size.x < display.size.y;
        let (row, away) = if is_phone { (0, KeyCode::Down) } else { (29, KeyCode::Up) };
        let hint: &[_] = &[
            ("text", "Keep your hull down behind the crates, and watch for their silhouettes."),
            ("after", "0.1"),
        ];
        let mut player = Player::at_title();
        player.display = display;
        player.open(map(
            &[],
            &[("player", [20, row], &[]), ("hint", [20, row], hint), ("enemy", [0, 15], HARMLESS)],
        ));
        if is_phone {
            player.click_at(PointerId::Finger(0), Vec2::splat(900.0));
        }
        player.wait(0.3);
        let mut places = Vec::new();
        for tick in 0..150 {
            if tick == 0 {
                player.hold(away);
            }
            if is_phone {
                player.click_at(PointerId::Finger(0), Vec2::splat(900.0));
            } else {
                player.send(&[]);
            }
            let words = text(&player, "hull down");
            assert_eq!(words.color.a, 1.0, "at tick {tick}");
            assert!(plate_over(&player, player.position()) < 0.25, "at tick {tick}");
            places.push(words.area.y);
        }
        places.dedup();
        assert!(places.len() <= 3, "{places:?}");
    }
}
