//! Being noticed: an alarm that can be seen coming, stopped and shaken off.

use super::wiring::{named, wired};
use super::yard::{TILE, Yard, count, drive, fire, level, thing, times};
use crate::level::{Class, EnemyKind, Feat, Level, Shape, Thing};
use crate::sim::{AimLine, Awareness, Call, Event, Outcome};
use glam::vec2;

/// A sentry that sees the squad, a gunner far behind a wall, and a spawner that waits for the alarm.
fn guarded(map: &str) -> Level {
    let mut level = level(map);
    let centre = named(&mut level, 'T').centre;
    let shapes = vec![Shape::Circle { centre, radius: TILE }];
    level.things.push(Thing { name: "zone".into(), shapes, ..thing(Class::Alarm, centre / TILE) });
    let (kind, build) = (EnemyKind::Scout, Box::default());
    let waves = Class::Spawner { kind, count: 2, after: 0.0, every: 1.0, hp: None, route: None, build };
    level.things.push(Thing { name: "waves".into(), ..thing(waves, vec2(15.5, 0.5)) });
    wired(level, &[('w', 'z')], 0.0)
}

#[test]
fn an_enemy_that_keeps_the_squad_in_sight_calls_its_friends_and_sets_off_its_zone() {
    let mut yard = Yard::of(&guarded("I.....T...#..G.."), 0);
    yard.wait(2.0);
    let progress = yard.get::<Call>(yard.id('T')).progress;
    assert!((0.5..0.9).contains(&progress), "{progress}");
    assert_eq!(
        (yard.get::<Awareness>(yard.id('G')), yard.sim.progress().enemies_total),
        (Awareness::Calm, 2)
    );
    yard.wait(1.2);
    assert_eq!(times!(yard, Event::AlarmRaised { .. }).len(), 1);
    assert_eq!(
        (yard.get::<Awareness>(yard.id('G')), yard.sim.progress().enemies_total),
        (Awareness::Searching, 4)
    );
}

#[test]
fn a_quick_kill_stops_it_and_the_reinforcements_need_not_be_fought() {
    let map = Level { feat: Some(Feat::NoAlarm), ..guarded("I.....T.........") };
    let mut yard = Yard::of(&map, 0);
    yard.wait(0.3);
    yard.hold(fire(1.0, 0.0), 5.0);
    assert_eq!((count!(yard, Event::AlarmRaised { .. }), yard.sim.outcome()), (0, Some(Outcome::Won)));
    assert!(yard.sim.has_feat(&map) && !yard.sim.has_feat(&Level { feat: Some(Feat::Unnoticed), ..map }));
}

#[test]
fn it_is_shaken_off_by_getting_out_of_sight() {
    let mut yard = Yard::of(&guarded("%I....T......... %.###........... %.###..........."), 0);
    yard.wait(1.0);
    yard.hold(drive(0.0, 1.0), 1.0);
    assert!(yard.get::<Call>(yard.id('T')).progress > 0.3);
    yard.wait(4.0);
    assert_eq!((yard.get::<Call>(yard.id('T')).progress, count!(yard, Event::AlarmRaised { .. })), (0.0, 0));
}

#[test]
fn a_decoy_keeps_still_is_not_counted_and_raises_the_alarm_when_it_is_shot() {
    let mut yard = Yard::new("P....Y..#....G");
    yard.wait(3.0);
    assert_eq!((yard.sim.progress().enemies_left, count!(yard, Event::Fired { .. })), (1, 0));
    assert!(yard.sim.field_of_view(yard.id('Y'), 5).is_empty());
    yard.shoot(1.0, 0.0);
    assert_eq!((yard.sim.tally().alarms, yard.sim.tally().kills.all()), (1, 0));
    assert_eq!(yard.get::<Awareness>(yard.id('G')), Awareness::Searching);
}

#[test]
fn a_listener_banks_at_an_engine_behind_a_wall_but_not_at_a_tank_that_keeps_still() {
    let mut yard = Yard::new("......... ....#.... ....#.... .I..#..Z. ....#.... ....#....");
    yard.wait(4.0);
    assert_eq!(count!(yard, Event::SniperAiming { .. }), 0);
    yard.hold(drive(0.0, -0.3), 0.5);
    assert!(yard.wait_for(4.0, |yard| yard.get::<AimLine>(yard.id('Z')).points.len() > 2));
    assert!(yard.wait_for(4.0, |yard| yard.sim.tally().hits_taken == 1));
}

#[test]
fn a_mate_follows_unasked_and_does_not_fire_on_an_enemy_that_has_noticed_nothing() {
    let mut map = level("P............ P............ ..........T..");
    named(&mut map, 'T').facing = 0.0;
    let mut yard = Yard::of(&map, 0);
    yard.hold(drive(1.0, 0.0), 1.5);
    yard.wait(3.0);
    assert!(yard.place(yard.ids('P')[1]).x > 2.5);
    assert_eq!(count!(yard, Event::Fired { .. }), 0);
}
