//! Shells, crates, barrels, mines and pickups.

use super::yard::{Yard, count, drive, fire, lay_mine, level, times};
use crate::level::{Class, PickupKind};
use crate::sim::{Command, Event, Gun, Health, Input, RULES, Team};
use glam::Vec2;
use std::f32::consts::PI;

#[test]
fn a_shell_bounces_once_and_is_spent_on_the_second_wall() {
    let mut yard = Yard::new("........ ........ P.......");
    yard.shoot(1.0, -1.0);
    let events: Vec<_> = yard.log.iter().map(|(_, event)| *event).collect();
    let [Event::Fired { .. }, Event::Bounced { at, direction }, Event::ShellSpent { .. }] = events[..] else {
        panic!("{events:?}");
    };
    assert!(at.distance(Vec2::new(2.92, 0.08)) < 0.01);
    assert!(direction.distance(Vec2::ONE.normalize()) < 0.001);
}

#[test]
fn a_bounced_shell_hurts_its_owner_and_any_shell_hurts_a_friend() {
    let mut yard = Yard::new("#..P..P");
    yard.shoot(-1.0, 0.0);
    yard.shoot(1.0, 0.0);
    let hp: Vec<_> = yard.ids('P').into_iter().map(|tank| yard.hp(tank)).collect();
    assert_eq!(hp, [RULES.tanks.squad.hp - 1; 2]);
}

#[test]
fn a_muzzle_against_a_wall_neither_shoots_through_it_nor_back() {
    let mut yard = Yard::new("P#X");
    yard.hold(drive(1.0, 0.0), 0.3);
    yard.shoot(1.0, 0.0);
    assert_eq!(count!(yard, Event::ShellSpent { .. }), 1);
    assert_eq!(count!(yard, Event::TankHit { .. }), 0);
}

#[test]
fn shells_cancel_each_other() {
    let mut yard = Yard::new("P......X");
    *yard.change(yard.id('X')) = Command::new(Vec2::ZERO, Some(PI), true, false);
    yard.tick(fire(1.0, 0.0));
    *yard.change(yard.id('X')) = Command::default();
    yard.wait(2.0);
    assert_eq!(count!(yard, Event::ShellsCancelled { .. }), 1);
    assert_eq!(count!(yard, Event::TankHit { .. }), 0);
}

#[test]
fn shells_cross_water_and_bushes() {
    let mut yard = Yard::new("P.~*.X");
    yard.shoot(1.0, 0.0);
    assert_eq!(count!(yard, Event::TankHit { team: Team::Enemy, .. }), 1);
}

#[test]
fn holding_fire_keeps_firing_up_to_the_shells_in_the_air() {
    let mut yard = Yard::new("P...................");
    yard.hold(fire(1.0, 0.0), 1.6);
    assert_eq!(count!(yard, Event::Fired { .. }), RULES.tanks.squad.shells as usize);
    assert_eq!(yard.get::<Gun>(yard.id('P')).shells, 0);
    yard.hold(fire(1.0, 0.0), 0.35);
    assert_eq!(count!(yard, Event::Fired { .. }), RULES.tanks.squad.shells as usize + 1);
}

#[test]
fn a_tap_during_the_reload_fires_as_soon_as_it_can() {
    let mut yard = Yard::new("P...................");
    yard.tick(fire(1.0, 0.0));
    yard.wait(0.05);
    yard.shoot(1.0, 0.0);
    let [first, second] = times!(yard, Event::Fired { .. })[..] else { panic!("{:?}", yard.log) };
    assert!((second - first - RULES.tanks.squad.reload).abs() < 0.001);
}

#[test]
fn a_crate_cracks_then_breaks_and_drops_what_it_holds() {
    let mut level = level("P.c..");
    level.things[1].class = Class::Crate { hp: None, holds: Some(PickupKind::Shield) };
    let mut yard = Yard::of(&level, 0);
    yard.shoot(1.0, 0.0);
    assert_eq!(yard.sim.thing_health(1), Some(Health { hp: 1, max: 2 }));
    yard.shoot(1.0, 0.0);
    assert!(!yard.sim.stands(1));
    yard.hold(drive(1.0, 0.0), 1.5);
    assert_eq!(count!(yard, Event::PickupTaken { kind: PickupKind::Shield, .. }), 1);
    assert!(yard.place(yard.id('P')).x > 4.0);
}

#[test]
fn barrels_go_off_one_after_another_and_walls_give_shelter() {
    let mut yard = Yard::new("....X..c.. P...o.o.o# ......c.#X");
    yard.shoot(1.0, 0.0);
    let [first, second, third] = times!(yard, Event::Explosion { .. })[..] else { panic!("{:?}", yard.log) };
    assert!(first < second && second < third);
    assert_eq!(count!(yard, Event::CrateBroken { .. }), 2);
    let hp: Vec<_> = yard.ids('X').into_iter().map(|tank| yard.hp(tank)).collect();
    assert_eq!(hp, [0, RULES.tanks.gunner.hp]);
}

#[test]
fn a_mine_waits_for_its_owner_to_leave_then_takes_whoever_comes() {
    let mut yard = Yard::new("X.....P....");
    yard.tick(lay_mine());
    yard.wait(3.0);
    assert_eq!(count!(yard, Event::MineArmed { .. }), 0);
    yard.hold(drive(1.0, 0.0), 1.5);
    assert_eq!(count!(yard, Event::MineArmed { .. }), 1);
    *yard.change(yard.id('X')) = drive(1.0, 0.0).command;
    yard.wait(4.0);
    assert_eq!(count!(yard, Event::TankDestroyed { team: Team::Enemy, .. }), 1);
    assert_eq!(yard.get::<Gun>(yard.id('P')).mines, RULES.tanks.squad.mines);
}

#[test]
fn a_shell_sets_off_a_mine_which_sets_off_a_barrel_and_another_mine() {
    let mut yard = Yard::new("oP......");
    for seconds in [0.4, 1.5] {
        yard.tick(lay_mine());
        yard.hold(drive(1.0, 0.0), seconds);
    }
    yard.shoot(-1.0, 0.0);
    assert_eq!(count!(yard, Event::Explosion { .. }), 3);
}

#[test]
fn holding_the_mine_key_lays_one_and_a_tank_has_only_a_few() {
    let mut yard = Yard::new("P");
    yard.hold(lay_mine(), 0.5);
    assert_eq!(count!(yard, Event::MineLaid { .. }), 1);
    for input in [Input::default(), lay_mine()].repeat(5) {
        yard.tick(input);
    }
    assert_eq!(count!(yard, Event::MineLaid { .. }), RULES.tanks.squad.mines as usize);
}

#[test]
fn a_repair_waits_until_it_is_needed() {
    let mut yard = Yard::new("P+");
    yard.hold(drive(1.0, 0.0), 0.5);
    assert_eq!(count!(yard, Event::PickupTaken { .. }), 0);
    yard.change::<Health>(yard.id('P')).hp = 1;
    yard.wait(0.1);
    assert_eq!(yard.hp(yard.id('P')), 1 + RULES.pickups.repair_hp);
}

#[test]
fn a_shield_stops_hits_until_it_runs_out() {
    let mut yard = Yard::new("Ps...");
    yard.hold(drive(1.0, 0.0), 0.3);
    yard.shoot(1.0, 0.0);
    assert_eq!(count!(yard, Event::ShieldHit { .. }), 1);
    yard.wait(RULES.pickups.shield_time);
    yard.shoot(1.0, 0.0);
    assert_eq!(yard.hp(yard.id('P')), RULES.tanks.squad.hp - 1);
}

#[test]
fn rapid_fire_doubles_the_shots() {
    let shots = |map| {
        let mut yard = Yard::new(map);
        yard.hold(drive(1.0, 0.0), 0.3);
        yard.hold(fire(1.0, 0.0), 1.15);
        count!(yard, Event::Fired { .. })
    };
    assert_eq!((shots("P................"), shots("Pf...............")), (4, 8));
}
