//! The attacks that a level can give a tank.

use super::bot::assert_wins;
use super::wiring::{fitted, named};
use super::yard::{Yard, count, level, times};
use crate::level::{Attack, Class, Extras, Level, SpecialAttack};
use crate::sim::{AimLine, Event, RULES, Special, Stage};
use std::f32::consts::TAU;

const ATTACKS: [Attack; 5] = [Attack::Charge, Attack::Fan, Attack::Ring, Attack::Lance, Attack::Bombs];

/// A boss with no gun but its attack, and armour all round but when it is weak.
fn arena(player: char, attack: Attack) -> Level {
    let open = "............... ".repeat(4);
    let special = Some(SpecialAttack { attack, every: 2.0, weak: 3.0, weak_armour: 0.0 });
    let extras = Extras { armour: Some(TAU), special, ..Extras::default() };
    let mut level = fitted(level(&format!("{open} ...{player}.....H..... {open}")), 'H', extras);
    if let Class::Enemy { build, .. } = &mut named(&mut level, 'H').class {
        build.shells = Some(0);
    }
    level
}

fn reaches(yard: &mut Yard, stage: Stage) -> bool {
    yard.wait_for(10.0, |yard| yard.get::<Special>(yard.id('H')).stage == stage)
}

#[test]
fn each_attack_is_shown_first_and_hurts_a_tank_that_stays_put() {
    for attack in ATTACKS {
        let mut yard = Yard::of(&arena('I', attack), 0);
        assert!(reaches(&mut yard, Stage::Telling));
        yard.wait(0.1);
        assert_eq!(yard.get::<AimLine>(yard.id('H')).points.is_empty(), attack == Attack::Bombs);
        assert!(yard.wait_for(5.0, |yard| yard.sim.tally().hits_taken > 0), "{attack:?}");
        let told = times!(yard, Event::SpecialStage { stage: Stage::Telling, .. })[0];
        assert!(times!(yard, Event::TankHit { .. })[0] >= told + RULES.specials.tell, "{attack:?}");
    }
}

#[test]
fn its_armour_is_down_only_while_it_is_weak() {
    let mut yard = Yard::of(&arena('I', Attack::Bombs), 0);
    yard.shoot(1.0, 0.0);
    assert_eq!((count!(yard, Event::Glanced { .. }), yard.hp(yard.id('H'))), (1, 4));
    assert!(reaches(&mut yard, Stage::Weak));
    yard.shoot(1.0, 0.0);
    assert!(yard.hp(yard.id('H')) < 4);
    assert!(reaches(&mut yard, Stage::Waiting));
    assert_eq!(yard.sim.armour(yard.id('H')), TAU / 2.0);
}

#[test]
fn a_ram_hurts_what_it_drives_into() {
    let mut map = fitted(level("I......H"), 'H', Extras { ram: 2, flees: true, ..Extras::default() });
    let points = vec![named(&mut map, 'I').centre];
    if let Class::Enemy { build, route, .. } = &mut named(&mut map, 'H').class {
        (build.shells, *route) = (Some(0), Some(crate::level::Route { points, looped: false }));
    }
    let mut yard = Yard::of(&map, 0);
    assert!(yard.until(super::yard::drive(0.2, 0.0), 8.0, |yard| yard.hp(yard.id('I')) < 1000));
    assert_eq!(yard.hp(yard.id('I')), 998);
}

#[test]
fn the_bot_beats_each() {
    ATTACKS.into_iter().for_each(|attack| assert_wins(&arena('P', attack)));
}
