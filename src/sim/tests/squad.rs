//! Selection and orders.

use super::yard::{Yard, count, drive, level};
use crate::level::Level;
use crate::sim::snapshot::Field;
use crate::sim::{Duty, Event, Health, Input, Motion, Order, Pose, RULES, TankId, Team};
use glam::vec2;

fn order(order: Order) -> Input {
    Input { order: Some(order), ..Input::default() }
}

fn select(slot: u32) -> Input {
    Input { select: Some(slot), ..Input::default() }
}

#[test]
fn commands_go_to_the_selected_tank_and_a_missing_slot_is_ignored() {
    let mut yard = Yard::new("P..... P.....");
    assert_eq!(yard.sim.slot_after(TankId(0)), Some(1));
    yard.tick(select(1));
    yard.tick(select(2));
    *yard.change(TankId(0)) = Duty::Hold;
    yard.hold(drive(1.0, 0.0), 1.0);
    assert_eq!((yard.sim.selected(), yard.sim.slot_after(TankId(1))), (Some(TankId(1)), Some(0)));
    assert!(yard.place(TankId(0)).x == 0.5 && yard.place(TankId(1)).x > 3.0);
}

#[test]
fn selection_passes_on_when_the_selected_tank_dies() {
    let mut yard = Yard::new("P..# #### P...");
    yard.change::<Health>(TankId(0)).hp = 1;
    yard.shoot(1.0, 0.0);
    assert_eq!((yard.sim.selected(), yard.sim.tanks_lost()), (Some(TankId(1)), 1));
    assert_eq!(count!(yard, Event::Selected { .. }), 1);
}

#[test]
fn a_tank_on_hold_keeps_its_place_and_returns_fire() {
    let mut yard = Yard::new("P#...... ##...... .I....T. ........");
    *yard.change(TankId(1)) = Duty::Hold;
    yard.wait(8.0);
    assert_eq!(yard.hp(yard.id('T')), 0);
    assert!(yard.place(TankId(1)).distance(vec2(1.5, 2.5)) < 1.0);
}

#[test]
fn a_crowd_sent_through_one_gap_all_arrive() {
    for mut yard in Yard::seeds("P..#...... .PP#...... .PP....... .PP#...... ...#......") {
        let spot = vec2(7.5, 2.5);
        yard.tick(order(Order::GoTo(spot.into())));
        yard.wait(8.0);
        for mate in yard.ids('P').into_iter().skip(1) {
            assert!(yard.place(mate).distance(spot) < 2.8, "{mate:?} at {}", yard.place(mate));
            assert_eq!(yard.get::<Duty>(mate), Duty::Hold);
        }
    }
}

#[test]
fn two_tanks_that_meet_head_on_in_a_long_gap_both_get_through() {
    for mut yard in Yard::seeds("P..####... .P......P. ...####...") {
        let goals = [(TankId(1), vec2(8.5, 1.5)), (TankId(2), vec2(1.5, 1.5))];
        for (tank, goal) in goals {
            *yard.change(tank) = Duty::GoTo(goal);
        }
        yard.wait(10.0);
        for (tank, goal) in goals {
            assert!(yard.place(tank).distance(goal) < 1.0, "{tank:?} at {}", yard.place(tank));
        }
    }
}

#[test]
fn the_player_shoves_past_a_mate_that_is_parked_in_a_gap() {
    let mut yard = Yard::new("..#..... P.P..... ..#.....");
    yard.hold(drive(1.0, 0.0), 2.0);
    assert!(yard.place(TankId(0)).x > 4.5);
}

#[test]
fn followers_keep_up_round_corners_and_fall_in_behind_a_new_leader() {
    let mut yard = Yard::new("P............ P.#########.. P.#.......... ###..........");
    yard.tick(order(Order::Follow));
    for (x, y, seconds) in [(1.0, 0.0, 3.5), (0.0, 1.0, 1.0), (-1.0, 0.0, 2.0)] {
        yard.hold(drive(x, y), seconds);
    }
    yard.wait(2.0);
    for mate in [TankId(1), TankId(2)] {
        let place = yard.place(mate);
        assert!(place.y > 2.0 && place.distance(yard.place(TankId(0))) < 2.0 * RULES.mate.follow_distance);
    }
    yard.tick(select(2));
    assert_eq!(yard.get::<Duty>(TankId(0)), Duty::Follow);
}

#[test]
fn an_attack_order_hunts_down_that_enemy_and_then_follows() {
    for mut yard in Yard::seeds("P#.....#....X ##.....#..... .P.....#..... .P...........") {
        yard.tick(order(Order::Attack(yard.id('X'))));
        assert!(yard.wait_for(15.0, |yard| yard.sim.outcome().is_some()));
        yard.wait(0.1);
        assert_eq!(yard.get::<Duty>(yard.ids('P')[1]), Duty::Follow);
    }
}

#[test]
fn an_enemy_that_was_never_spotted_cannot_be_attacked() {
    let mut yard = Yard::of(&Level { spotting: true, ..level("PP.#.X") }, 0);
    yard.tick(order(Order::Attack(yard.id('X'))));
    assert_eq!((yard.log.len(), yard.get::<Duty>(TankId(1))), (0, Duty::Follow));
}

#[test]
fn an_enemy_cannot_be_selected_nor_a_mate_attacked() {
    let mut yard = Yard::new("PP.#.X");
    yard.tick(select(yard.id('X').0));
    yard.tick(order(Order::Attack(TankId(1))));
    assert_eq!((yard.log.len(), yard.sim.selected()), (0, Some(TankId(0))));
}

#[test]
fn an_attack_on_a_lost_enemy_goes_to_its_contour_and_not_to_where_it_is() {
    let map = "P#............ ##............ .P.........X.. ############## ..............";
    let mut yard = Yard::of(&Level { spotting: true, ..level(map) }, 0);
    *yard.change(TankId(1)) = Duty::Hold;
    let (enemy, contour) = (yard.id('X'), yard.place(yard.id('X')));
    // The leap takes it from sight at the very moment that the squad looks for it.
    yard.wait_for(0.2, |yard| Field { ticks: yard.sim.ticks() + 1, ..yard.sim.field() }.glances(enemy));
    yard.change::<Pose>(enemy).position = vec2(1.5, 4.5);
    yard.wait(0.5);
    yard.tick(order(Order::Attack(enemy)));
    assert!(yard.wait_for(6.0, |yard| yard.get::<Duty>(TankId(1)) == Duty::Follow));
    assert!(yard.place(TankId(1)).distance(contour) < 4.0);
}

#[test]
fn squad_tanks_never_shoot_each_other_in_a_long_brawl() {
    for mut yard in Yard::seeds("........... .P..P....P. ......X.... .P......P.. ...........") {
        let target = yard.id('X');
        yard.change::<Health>(target).hp = 1000;
        yard.tick(order(Order::Attack(target)));
        yard.wait(40.0);
        assert!(count!(yard, Event::TankHit { team: Team::Enemy, .. }) > 30);
        assert_eq!(count!(yard, Event::TankHit { team: Team::Player, .. }), 0);
    }
}

#[test]
fn a_tank_sent_somewhere_sealed_off_gets_as_near_as_it_can_or_shoots_through() {
    for (barrier, beyond) in [('~', false), ('c', true), ('o', true)] {
        let mut yard = Yard::new(&format!("P#....#... ##.P..{barrier}... ......#..."));
        let mate = yard.ids('P')[1];
        yard.tick(order(Order::GoTo(vec2(8.5, 1.5).into())));
        yard.wait(10.0);
        assert_eq!((yard.place(mate).x > 7.0, yard.get::<Duty>(mate)), (beyond, Duty::Hold), "{barrier}");
        assert!(
            yard.get::<Motion>(mate).travelled > 1.5 && yard.hp(mate) == RULES.tanks.squad.hp,
            "{barrier}"
        );
    }
}

#[test]
fn a_tank_that_is_passed_over_keeps_its_orders_and_one_that_is_driven_forgets_them() {
    let mut yard = Yard::new("P................... P................... P...................");
    yard.tick(order(Order::GoTo(vec2(18.5, 1.5).into())));
    let duties = |yard: &Yard| [0, 1, 2].map(|id| yard.get::<Duty>(TankId(id)));
    let given = duties(&yard);
    for slot in [1, 2, 0] {
        yard.hold(Input { select: Some(slot), ..drive(1.0, 0.0) }, 0.2);
    }
    assert_eq!(duties(&yard), given);
    yard.hold(Input { select: Some(1), ..drive(1.0, 0.0) }, 1.0);
    assert_eq!(duties(&yard), [given[0], Duty::Follow, given[2]]);
}

#[test]
fn a_tank_finds_a_way_round_that_is_too_long_for_one_search() {
    // The wall leaves a gap at the far end of the map, and the whole near side lies before it.
    let row = |y| if y < 63 { format!("{}#{} ", ".".repeat(55), ".".repeat(8)) } else { ".".repeat(64) };
    let mut map: String = (0..64).map(row).collect();
    map.replace_range(52..54, "PP");
    let (mut yard, goal) = (Yard::new(&map), vec2(57.5, 0.5));
    yard.tick(order(Order::GoTo(goal.into())));
    assert!(yard.wait_for(60.0, |yard| yard.place(TankId(1)).distance(goal) < 0.5));
}
