//! Armour has a side, and a bank is worth more than a straight shot.

use super::wiring::{built, fitted, named};
use super::yard::{Yard, count, fire, level};
use crate::level::{Build, Class, Extras, Level};
use crate::sim::{Duty, Event, Eyes, Input, Kills, Order, Pose, Spec};
use glam::vec2;

fn kills(yard: &Yard) -> (u32, u32, u32) {
    let Kills { direct, banked, blast } = yard.sim.tally().kills;
    (direct, banked, blast)
}

fn crewless(level: &Level, symbol: char) -> Yard {
    let mut yard = Yard::of(level, 0);
    yard.remove_crew(yard.id(symbol));
    yard
}

#[test]
fn a_shell_glances_off_a_dug_in_gun_from_the_front_and_hurts_it_from_behind() {
    let mut map = level("P....D.");
    let mut yard = crewless(&map, 'D');
    yard.shoot(1.0, 0.0);
    assert_eq!((count!(yard, Event::Glanced { .. }), yard.hp(yard.id('D'))), (1, 2));

    named(&mut map, 'D').facing = 0.0;
    let mut yard = crewless(&map, 'D');
    yard.shoot(1.0, 0.0);
    assert_eq!((count!(yard, Event::Glanced { .. }), kills(&yard)), (0, (1, 0, 0)));
}

#[test]
fn a_bank_off_the_wall_behind_it_gets_past_the_plate() {
    let mut yard = crewless(&level("P...... ....... ....D.."), 'D');
    // The mirror image of the gun in the east edge, less a shell's radius.
    yard.shoot(2.0 * 6.92 - 4.5 - 0.5, 2.0);
    assert_eq!(kills(&yard), (0, 1, 0));
}

#[test]
fn a_blast_ignores_armour_all_round() {
    let map = fitted(
        level("P....o. .....X."),
        'X',
        Extras { armour: Some(360_f32.to_radians()), ..Extras::default() },
    );
    let mut yard = Yard::of(&map, 0);
    yard.shoot(5.0, 1.0);
    assert_eq!(count!(yard, Event::Glanced { .. }), 1);
    yard.shoot(1.0, 0.0);
    assert_eq!(kills(&yard), (0, 0, 1));
}

#[test]
fn a_banked_hit_does_twice_the_harm_of_a_straight_one() {
    let harm = |x, y| {
        let mut map = level("....... ....... P.....X");
        if let Class::Enemy { hp, .. } = &mut named(&mut map, 'X').class {
            *hp = Some(20);
        }
        let mut yard = Yard::of(&map, 0);
        yard.shoot(x, y);
        20 - yard.hp(yard.id('X'))
    };
    assert_eq!((harm(1.0, 0.0), harm(3.0, -2.42)), (2, 4));
}

#[test]
fn the_aim_line_says_when_a_shot_will_glance_off_a_tank_that_is_known() {
    let glances = |map: &Level| {
        let yard = Yard::of(map, 0);
        yard.sim.shot_path(yard.id('P'), yard.place(yard.id('P')), 0.0, 1, Eyes::Shared).glances
    };
    let mut map = level("P.........*..D.");
    assert!(glances(&map));
    assert!(!glances(&Level { spotting: true, ..map.clone() }), "it gives away a hidden tank");
    named(&mut map, 'D').facing = 0.0;
    assert!(!glances(&map));
}

#[test]
fn a_dug_in_gun_turns_its_plate_to_whoever_it_fights() {
    let mut map = level("I..... ...... .....D");
    named(&mut map, 'D').facing -= 0.5;
    let mut yard = Yard::of(&map, 0);
    yard.wait(3.0);
    let facing = glam::Vec2::from_angle(yard.get::<Pose>(yard.id('D')).hull);
    assert!(facing.angle_between(vec2(-5.0, -2.0)).abs() < 0.01, "{facing}");
}

#[test]
fn one_tank_pins_it_while_a_mate_is_sent_round_the_side() {
    let map = "............. ............. ............. ............. ...I...D..... ............. ............. ............. I............";
    for mut yard in Yard::seeds(map) {
        let gun = yard.id('D');
        yard.wait(1.0);
        yard.tick(Input { order: Some(Order::Attack(gun)), ..Input::default() });
        assert!(yard.wait_for(40.0, |yard| yard.hp(gun) == 0));
        yard.wait(0.1);
        assert_eq!(yard.get::<Duty>(yard.ids('I')[1]), Duty::Follow);
    }
}

#[test]
fn a_soft_wall_swallows_a_shell_and_the_aim_line_ends_there() {
    let mut yard = Yard::new("P...%");
    assert_eq!(yard.sim.shot_path(yard.id('P'), vec2(0.5, 0.5), 0.0, 1, Eyes::Shared).points.len(), 2);
    yard.shoot(1.0, 0.0);
    assert_eq!((count!(yard, Event::Bounced { .. }), count!(yard, Event::ShellSpent { .. })), (0, 1));
}

#[test]
fn a_level_sets_how_far_a_shell_flies() {
    let extras = Extras { range: Some(3.0), ..Extras::default() };
    let mut yard = Yard::of(&built(level("P....X"), 'P', Build { extras, ..Build::default() }), 0);
    yard.hold(fire(1.0, 0.0), 2.0);
    assert_eq!((yard.get::<Spec>(yard.id('P')).shell_range, count!(yard, Event::TankHit { .. })), (3.0, 0));
}

#[test]
fn a_heavy_is_armoured_in_front_only() {
    for (facing, hp) in [(std::f32::consts::PI, 4), (std::f32::consts::FRAC_PI_2, 2)] {
        let mut map = level("P...H");
        named(&mut map, 'H').facing = facing;
        let mut yard = crewless(&map, 'H');
        yard.shoot(1.0, 0.0);
        assert_eq!(yard.hp(yard.id('H')), hp);
    }
}
