//! What sets each kind of enemy apart.

use super::yard::{Yard, count, drive, fire, level, times};
use crate::sim::math::{angle_of, turn_between};
use crate::sim::{AimLine, Event, Motion, RULES, Team};

/// A field of 19 by 13 with the squad in the middle, facing an enemy seven tiles east.
fn duel(kind: char) -> impl Iterator<Item = Yard> {
    let rows = format!("{} ", ".".repeat(19)).repeat(6);
    Yard::seeds(&format!("{rows} .........I......{kind}.. {rows}"))
}

#[test]
fn a_sentry_fires_in_pairs_and_cannot_be_moved() {
    let mut yard = Yard::new("I....T..");
    yard.wait(9.0);
    let shots = times!(yard, Event::Fired { .. });
    assert!(shots[1] - shots[0] < 0.6 && shots[2] - shots[1] > 1.5, "{shots:?}");
    yard.hold(drive(1.0, 0.0), 4.0);
    assert_eq!(yard.place(yard.id('T')).x, 5.5);
    assert!(yard.place(yard.id('I')).x < 5.0);
}

#[test]
fn a_gunner_keeps_its_distance_on_the_move_and_hits_a_sitting_target() {
    for mut yard in duel('G') {
        let (gunner, player) = (yard.id('G'), yard.id('I'));
        yard.wait(4.0);
        yard.watch(16.0, |yard| {
            assert!((2.5..7.5).contains(&yard.place(gunner).distance(yard.place(player))))
        });
        assert!(yard.get::<Motion>(gunner).travelled > 10.0);
        assert!(count!(yard, Event::TankHit { team: Team::Player, .. }) >= 4);
    }
}

#[test]
fn a_scout_gets_behind_the_gun_without_driving_down_its_barrel() {
    for mut yard in duel('S') {
        let (scout, player) = (yard.id('S'), yard.id('I'));
        assert!(yard.wait_for(6.0, |yard| {
            let offset = yard.place(scout) - yard.place(player);
            assert!(offset.length() > 2.0);
            turn_between(0.0, angle_of(offset)).abs() > 2.3
        }));
    }
}

#[test]
fn a_sniper_shows_its_aim_first_and_moving_off_the_line_is_enough() {
    for mut yard in duel('N') {
        let sniper = yard.id('N');
        assert!(yard.wait_for(5.0, |yard| yard.get::<AimLine>(sniper).charge > 0.6));
        let line = yard.get::<AimLine>(sniper).points;
        let aside = (line[1] - line[0]).perp();
        yard.hold(drive(aside.x, aside.y), 0.5);
        yard.wait(1.5);
        let warning = times!(yard, Event::Fired { .. })[0] - times!(yard, Event::SniperAiming { .. })[0];
        assert!((warning - RULES.sniper.telegraph).abs() < 0.05);
        assert_eq!(count!(yard, Event::TankHit { .. }), 0);
    }
}

#[test]
fn a_sniper_banks_a_shot_round_a_wall_along_the_line_that_it_showed() {
    for mut yard in Yard::seeds("......... ......... cI..#.N.. ....#.... ....#....") {
        let sniper = yard.id('N');
        yard.tick(fire(-1.0, 0.0));
        assert!(yard.wait_for(4.0, |yard| yard.get::<AimLine>(sniper).charge > 0.1));
        let corner = yard.get::<AimLine>(sniper).points[1];
        assert!(yard.wait_for(3.0, |yard| count!(yard, Event::TankHit { team: Team::Player, .. }) == 1));
        assert_eq!(count!(yard, Event::Bounced { at, .. } if at.distance(corner) < 0.02), 1);
    }
}

#[test]
fn a_sniper_backs_away_from_a_tank_that_is_close() {
    for mut yard in Yard::seeds("............ I.N......... ............") {
        yard.wait(12.0);
        assert!(yard.place(yard.id('N')).x > 4.5);
    }
}

#[test]
fn a_sapper_lays_mines_round_its_target_and_keeps_clear_of_them() {
    for mut yard in duel('M') {
        let target = yard.place(yard.id('I'));
        yard.wait(45.0);
        assert!(count!(yard, Event::MineLaid { at, .. } if at.distance(target) < 5.0) >= 5);
        assert_eq!(yard.hp(yard.id('M')), RULES.tanks.sapper.hp);
    }
}

#[test]
fn a_stalker_lies_in_its_bush_until_the_squad_is_close_then_strikes_and_hides() {
    let mut map =
        level("................ ..........*..#.. I........K...#.. ................ .......**.......");
    map.things.extend(level(". . .........*").things);
    for seed in 0..6 {
        let mut yard = Yard::of(&map, seed);
        let (stalker, player) = (yard.id('K'), yard.id('I'));
        yard.hold(drive(1.0, 0.0), 0.8);
        yard.wait(5.0);
        assert_eq!((yard.log.len(), yard.get::<Motion>(stalker).travelled), (0, 0.0));
        yard.hold(drive(1.0, 0.0), 0.6);
        assert!(yard.wait_for(3.0, |yard| count!(yard, Event::Fired { .. }) == 3));
        yard.wait(2.1);
        assert!(!yard.sim.terrain.sees(yard.place(player), yard.place(stalker)));
        assert_eq!(count!(yard, Event::Fired { .. }), 3);
        assert!(yard.wait_for(8.0, |yard| count!(yard, Event::Fired { .. }) > 3));
    }
}

#[test]
fn a_stalker_comes_out_from_behind_a_crate_at_the_sound_of_an_engine() {
    for mut yard in Yard::seeds("........ I....cK. ........") {
        yard.wait(3.0);
        assert_eq!(yard.log, []);
        yard.hold(drive(1.0, 0.0), 1.0);
        assert!(yard.wait_for(4.0, |yard| count!(yard, Event::Fired { .. }) > 0));
    }
}

#[test]
fn a_heavy_comes_straight_through_crates_where_a_gunner_goes_round() {
    let crates_broken = |kind| {
        let mut yard = Yard::new(&format!("cI..cc{kind} ....cc. ....cc. ....cc. ......."));
        yard.tick(fire(-1.0, 0.0));
        assert!(yard.wait_for(10.0, |yard| count!(yard, Event::EnemyAlerted { .. }) > 0));
        count!(yard, Event::CrateBroken { .. })
    };
    assert_eq!((crates_broken('H'), crates_broken('G')), (2, 0));
}
