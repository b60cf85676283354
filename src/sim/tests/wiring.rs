//! `when`, the objectives that come with it, and a level's own tanks.

use super::bot::assert_wins;
use super::yard::{TILE, Yard, count, drive, fire, level, thing, times};
use crate::level::{Build, Class, EnemyKind, Extras, Level, Objective, Route, Thing, Wire};
use crate::sim::{Awareness, Event, Loss, Outcome, Pose, Spec, Team, checksum};
use glam::vec2;

pub fn named(level: &mut Level, symbol: char) -> &mut Thing {
    level.things.iter_mut().find(|thing| thing.name.starts_with(symbol)).unwrap()
}

/// Each pair is the symbol of the things that wait, and that of the things that they wait for.
pub fn wired(mut level: Level, wires: &[(char, char)], after: f32) -> Level {
    for &(waiter, cause) in wires {
        let when = (0..level.things.len()).filter(|index| level.things[*index].name.starts_with(cause));
        let wire = Wire { when: when.collect(), after, every: 0.0 };
        let waiters = level.things.iter_mut().filter(|thing| thing.name.starts_with(waiter));
        waiters.for_each(|thing| thing.wire = Some(Box::new(wire.clone())));
    }
    level
}

pub fn built(mut level: Level, symbol: char, own: Build) -> Level {
    if let Class::Player { build, .. } | Class::Enemy { build, .. } = &mut named(&mut level, symbol).class {
        **build = own;
    }
    level
}

pub fn fitted(level: Level, symbol: char, extras: Extras) -> Level {
    built(level, symbol, Build { extras, ..Build::default() })
}

pub fn escape(map: &str) -> Level {
    Level { objective: Objective::Escape, ..level(map) }
}

#[test]
fn a_gate_opens_so_long_after_every_switch_of_the_name_is_shot_or_driven_over() {
    let mut yard = Yard::of(&wired(escape("!P.!|.E"), &[('|', '!')], 1.5), 0);
    yard.hold(drive(1.0, 0.0), 4.0);
    assert_eq!((count!(yard, Event::SwitchThrown { .. }), count!(yard, Event::GateMoved { .. })), (1, 0));
    yard.shoot(-1.0, 0.0);
    let delay =
        times!(yard, Event::GateMoved { open: true, .. })[0] - times!(yard, Event::SwitchThrown { .. })[1];
    assert!((delay - 1.5).abs() < 0.001);
    yard.hold(drive(1.0, 0.0), 2.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Won));
}

#[test]
fn an_open_gate_closes_only_once_nothing_stands_in_it() {
    let mut yard = Yard::of(&wired(level("P.t/..."), &[('/', 't')], 1.0), 0);
    yard.until(drive(1.0, 0.0), 2.0, |yard| yard.place(yard.id('P')).x > 3.4);
    yard.wait(3.0);
    assert_eq!(count!(yard, Event::GateMoved { .. }), 0);
    yard.hold(drive(1.0, 0.0), 1.0);
    yard.hold(drive(-1.0, 0.0), 2.0);
    assert!(count!(yard, Event::GateMoved { open: false, .. }) == 1 && yard.place(yard.id('P')).x > 4.3);
}

#[test]
fn whatever_can_happen_sets_off_a_wire() {
    for cause in "coLXs".chars() {
        let mut yard = Yard::of(&wired(level(&format!("I....{cause}...#|")), &[('|', cause)], 0.0), 0);
        yard.wait(0.5);
        assert_eq!(count!(yard, Event::GateMoved { .. }), 0);
        yard.hold(if cause == 's' { drive(1.0, 0.0) } else { fire(1.0, 0.0) }, 2.0);
        assert_eq!(count!(yard, Event::GateMoved { .. }), 1, "{cause}");
    }
}

#[test]
fn a_spawner_starts_its_clock_on_its_wire_and_happens_with_its_last_tank() {
    let mut map = level("I.t........ ########### |..........");
    let spawner = Class::Spawner {
        kind: EnemyKind::Sentry,
        count: 2,
        after: 1.0,
        every: 4.0,
        hp: Some(1),
        route: None,
        build: Box::default(),
    };
    map.things.push(Thing { name: "w".into(), ..thing(spawner, vec2(8.5, 0.5)) });
    let mut yard = Yard::of(&wired(map, &[('w', 't'), ('|', 'w')], 0.0), 0);
    yard.wait(5.0);
    assert_eq!((yard.log.len(), yard.sim.progress().enemies_left, yard.sim.outcome()), (0, 2, None));
    yard.hold(drive(1.0, 0.0), 0.6);
    yard.hold(fire(1.0, 0.0), 12.0);
    assert!((6.2..6.6).contains(&times!(yard, Event::WaveArrived { .. })[0]));
    assert_eq!(times!(yard, Event::GateMoved { .. }), times!(yard, Event::TankDestroyed { .. })[1..]);
}

#[test]
fn a_sleeping_enemy_wakes_on_its_wire_or_when_it_is_hit() {
    for input in [drive(1.0, 0.0), fire(1.0, 0.0)] {
        let mut yard = Yard::of(&wired(level("I.t...H"), &[('H', 't')], 0.0), 0);
        yard.wait(5.0);
        assert_eq!(yard.log, []);
        yard.hold(input, 0.6);
        assert!(yard.wait_for(3.0, |yard| yard.get::<Awareness>(yard.id('H')) == Awareness::Fighting));
    }
}

#[test]
fn an_exit_a_pickup_and_a_light_wait_for_their_wire() {
    let mut yard = Yard::of(&wired(escape("PsE.t..L"), &[('E', 't'), ('s', 't'), ('L', 't')], 0.0), 0);
    assert_eq!((yard.sim.bearings().len(), yard.sim.lights().count()), (1, 1));
    yard.hold(drive(1.0, 0.0), 1.5);
    assert_eq!((count!(yard, Event::PickupTaken { .. } | Event::Won), yard.sim.lights().count()), (0, 0));
    yard.hold(drive(-1.0, 0.0), 2.0);
    assert_eq!(count!(yard, Event::Appeared { .. } | Event::PickupTaken { .. } | Event::Won), 4);
}

#[test]
fn wired_hints_are_spoken_in_turn_wherever_the_squad_is() {
    let mut map = level("P.........");
    for (name, x) in [("1", 0.5), ("2", 8.5), ("3", 9.5)] {
        let hint = Class::Hint { text: name.repeat(20), speaker: "Base".into() };
        map.things.push(Thing { name: name.into(), ..thing(hint, vec2(x, 0.5)) });
    }
    let (mut yard, mut said) = (Yard::of(&wired(map, &[('2', '1'), ('3', '2')], 0.0), 0), Vec::new());
    yard.watch(12.0, |yard| said.extend(yard.sim.hint().and_then(|hint| hint.text.chars().next())));
    assert!(said.len() > 3 * 170 && yard.sim.hint().is_none());
    said.dedup();
    assert_eq!(said, ['1', '2', '3']);
}

#[test]
fn an_escort_is_won_when_every_ally_is_out_and_lost_with_any() {
    let mut map = Level { objective: Objective::Escort, ..level("A...|..E ....#... P!..#...") };
    if let Class::Ally { route, .. } = &mut named(&mut map, 'A').class {
        *route = Some(Route { points: vec![vec2(2.5, 0.5) * TILE, vec2(6.5, 2.5) * TILE], looped: false });
    }
    let map = wired(map, &[('|', '!')], 0.0);
    let mut yard = Yard::of(&map, 0);
    yard.wait(10.0);
    yard.shoot(1.0, 0.0);
    assert!(yard.wait_for(15.0, |yard| yard.place(yard.id('A')).distance(vec2(6.5, 2.5)) < 1.1));
    yard.wait(5.0);
    assert_eq!((yard.sim.outcome(), yard.sim.progress().allies_safe), (Some(Outcome::Won), 1));

    let mut yard = Yard::of(&Level { objective: Objective::Escort, ..level("P.A#E") }, 0);
    yard.hold(fire(1.0, 0.0), 4.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Lost(Loss::AllyDestroyed)));
    assert_wins(&map);
}

#[test]
fn a_hunt_needs_only_its_targets_and_surviving_only_time() {
    let mut hunt = Level { objective: Objective::Hunt, ..level("P..X#G") };
    if let Class::Enemy { target, .. } = &mut named(&mut hunt, 'X').class {
        *target = true;
    }
    assert_wins(&hunt);
    let mut yard = Yard::of(&Level { objective: Objective::Survive, seconds: 2.5, ..level("P#G") }, 0);
    yard.wait(4.0);
    assert_eq!(yard.sim.ending().map(|ending| (ending.outcome, ending.ticks)), Some((Outcome::Won, 150)));
}

#[test]
fn the_bot_works_through_the_wiring() {
    let mut map = escape("t....#...#....#.. ..P..|.!.|..X.|.E .....#...#....#..");
    for (gate, name) in map.things.iter_mut().filter(|thing| thing.name == "|").zip(["f", "g", "h"]) {
        gate.name = name.into();
    }
    assert_wins(&wired(map, &[('f', 't'), ('g', '!'), ('h', 'X')], 0.5));
    assert_wins(&wired(level("c.~..#... ..~P.|..T ..~..#..."), &[('|', 'c')], 0.0));
}

#[test]
fn a_tank_collides_and_is_hit_by_its_size() {
    let big = |map| Yard::of(&built(level(map), 'X', Build { size: Some(2.5), ..Build::default() }), 0);
    let mut yard = big("........ P....... .....X.. ........ ........");
    yard.shoot(1.0, 0.0);
    assert_eq!(count!(yard, Event::TankHit { .. }), 1);
    let mut yard = big("P...#... .X...... ....#...");
    *yard.change(yard.id('X')) = drive(1.0, 0.0).command;
    yard.wait(4.0);
    assert!(yard.place(yard.id('X')).x < 3.5);
}

#[test]
fn a_level_sets_speed_reload_shells_and_bounces() {
    let own = Build {
        speed: Some(9.0),
        size: Some(0.5),
        reload: Some(1.0),
        shells: Some(9),
        bounces: Some(0),
        ..Build::default()
    };
    let mut yard = Yard::of(&built(level("P..........."), 'P', own), 0);
    yard.hold(drive(1.0, 0.0), 1.0);
    assert!(yard.place(yard.id('P')).x > 9.0 && yard.get::<Spec>(yard.id('P')).shells == 9);
    yard.hold(fire(1.0, 0.0), 2.5);
    assert_eq!((count!(yard, Event::Fired { .. }), count!(yard, Event::Bounced { .. })), (3, 0));
}

#[test]
fn a_rider_goes_with_its_carrier_fires_over_it_shields_it_and_falls_with_it() {
    let map = built(
        level("............ ............ I......H.... ............ ............"),
        'H',
        Build { size: Some(2.0), boss: Some("Big".into()), ..Build::default() },
    );
    let with_rider = |hp| {
        let (mut map, build) = (map.clone(), Box::new(Build { mount: Some(1), ..Build::default() }));
        let class = Class::Enemy { kind: EnemyKind::Gunner, hp: Some(hp), route: None, target: false, build };
        map.things.push(Thing {
            name: "G".into(),
            facing: map.things[1].facing,
            ..thing(class, vec2(7.7, 2.5))
        });
        Yard::of(&map, 0)
    };
    let mut yard = with_rider(1);
    let (carrier, rider) = (yard.id('H'), yard.id('G'));
    yard.watch(8.0, |yard| assert!((yard.place(carrier).distance(yard.place(rider)) - 0.2).abs() < 0.001));
    assert!(
        yard.get::<Pose>(carrier).position.x < 5.0
            && count!(yard, Event::Fired { tank, .. } if *tank == rider) > 1
    );
    assert_eq!(
        (count!(yard, Event::TankHit { team: Team::Enemy, .. }), yard.sim.bosses()[0].0.as_str()),
        (0, "Big")
    );
    assert!(yard.until(fire(1.0, 0.0), 9.0, |yard| yard.hp(rider) == 0));
    assert_eq!(yard.hp(carrier), crate::sim::RULES.tanks.heavy.hp);

    let mut yard = with_rider(99);
    yard.change::<crate::sim::Health>(carrier).hp = 1;
    let blast = crate::sim::damage::Blast::at(yard.place(carrier), crate::sim::Team::Player);
    yard.sim.blasts.push(blast);
    yard.wait(0.1);
    assert_eq!((count!(yard, Event::TankDestroyed { .. }), yard.sim.outcome()), (2, Some(Outcome::Won)));
}

#[test]
fn the_hash_of_a_level_covers_its_wiring_and_its_own_tanks() {
    let plain = level("P.!t|X");
    let changed = [
        plain.clone(),
        wired(plain.clone(), &[('|', '!')], 0.0),
        wired(plain.clone(), &[('|', '!')], 1.0),
        wired(plain.clone(), &[('|', 't')], 0.0),
        built(plain.clone(), 'X', Build { size: Some(2.0), ..Build::default() }),
        Level { darkness: 0.5, ..plain },
    ];
    let hashes: std::collections::BTreeSet<_> = changed.iter().map(checksum::of_level).collect();
    assert_eq!(hashes.len(), changed.len());
}
