//! Missions that could get stuck, and things that a thin wall must keep apart.

use super::yard::{Yard, count, drive, level};
use crate::level::{Class, Level, Objective, Route, Wire};
use crate::replay::Replay;
use crate::sim::{Bot, Duty, Event, Loss, Outcome};
use glam::vec2;

/// The level, and the recording, in which rules 3 showed that fault.
fn released(fault: &str) -> (Level, Replay) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/35eeb3d/more-replays");
    let replay = Replay::from_bytes(&std::fs::read(format!("{folder}/old-{fault}.replay")).unwrap()).unwrap();
    (replay.find_level(None).unwrap(), replay)
}

fn bot_plays(level: &Level) -> Yard {
    let (mut yard, mut bot) = (Yard::of(level, 0), Bot::new(0));
    while yard.sim.outcome().is_none() && yard.sim.ticks() < 3600 {
        yard.tick(bot.input(&yard.sim));
    }
    yard
}

/// Each thing named `waiter` waits for the one named `cause`.
fn wired(mut level: Level, objective: Objective, wires: &[(&str, &str)]) -> Level {
    for (waiter, cause) in wires {
        let when = [level.things.iter().position(|thing| thing.name == *cause).unwrap()].into();
        let wire = Box::new(Wire { when, after: 0.0, every: 0.0 });
        for thing in level.things.iter_mut().filter(|thing| thing.name == *waiter) {
            thing.wire = Some(wire.clone());
        }
    }
    Level { objective, ..level }
}

#[test]
fn missions_that_were_stuck_are_won() {
    for fault in
        ["ally-skips-nothing", "ally-takes-nearest-exit", "rider-is-lost", "short-queue", "repair-stays"]
    {
        let yard = bot_plays(&released(fault).0);
        assert_eq!((yard.sim.outcome(), yard.sim.tanks_lost()), (Some(Outcome::Won), 0), "{fault}");
    }
}

#[test]
fn an_ally_gets_past_idle_squad_tanks() {
    let lane = Level { objective: Objective::Escort, ..level("..######... A...P.P...E ..######...") };
    for level in [released("mate-blocks").0, lane] {
        assert!(Yard::of(&level, 0).wait_for(40.0, |yard| yard.sim.outcome() == Some(Outcome::Won)));
    }
}

#[test]
fn an_ally_waits_for_a_gate_on_its_route_and_skips_a_point_that_is_walled_in() {
    let mut level = wired(level("#.#....E #|#..... ...A..## P!....#."), Objective::Escort, &[("|", "!")]);
    let points = [vec2(7.5, 3.5), vec2(1.5, 0.5)].map(|point| point * super::yard::TILE).into();
    if let Some(Class::Ally { route, .. }) =
        level.things.iter_mut().map(|thing| &mut thing.class).find(|class| class.name() == "ally")
    {
        *route = Some(Route { points, looped: false });
    }
    let mut yard = Yard::of(&level, 0);
    let ally = yard.id('A');
    yard.wait(15.0);
    assert!(yard.place(ally).distance(vec2(1.5, 0.5)) < 2.5, "it waits near the point behind the gate");
    yard.shoot(1.0, 0.0);
    assert!(yard.wait_for(10.0, |yard| yard.place(ally).y < 1.6 && yard.place(ally).x < 2.0));
    assert!(yard.wait_for(20.0, |yard| yard.sim.outcome() == Some(Outcome::Won)));
}

#[test]
fn a_follower_leaves_the_line_of_fire_and_a_tank_on_hold_does_not() {
    for (duty, moves) in [(Duty::Follow, true), (Duty::Hold, false)] {
        let mut yard = Yard::new("......... ......... PP......X ......... .........");
        let (mate, enemy) = (yard.ids('P')[1], yard.id('X'));
        yard.change::<crate::sim::Health>(enemy).hp = 99;
        *yard.change(mate) = duty;
        yard.wait(2.0);
        assert_eq!((yard.place(mate).y - 2.5).abs() > 0.7, moves);
    }
}

#[test]
fn a_gate_that_shuts_a_tank_out_loses_an_escape_unless_there_is_another_way() {
    for (second_row, outcome) in [("..#.....", Some(Outcome::Lost(Loss::DeadEnd))), ("........", None)] {
        let map = format!("..#P.t.. {second_row} P./..... ..#....E");
        let mut yard = Yard::of(&wired(level(&map), Objective::Escape, &[("/", "t")]), 0);
        *yard.change(yard.ids('P')[1]) = Duty::Hold;
        yard.hold(drive(1.0, 0.0), 1.0);
        yard.wait(4.0);
        assert_eq!((count!(yard, Event::GateMoved { .. }), yard.sim.outcome()), (1, outcome));
    }
}

#[test]
fn an_enemy_behind_a_gate_that_has_closed_for_good_is_a_dead_end() {
    for (wires, outcome) in
        [(&[("/", "t")][..], Some(Outcome::Lost(Loss::DeadEnd))), (&[("/", "t"), ("|", "!")], None)]
    {
        let mut yard = Yard::of(&wired(level("P.t./.X ....#.. !...|.."), Objective::Destroy, wires), 0);
        yard.hold(drive(1.0, 0.0), 0.7);
        yard.wait(4.0);
        assert_eq!((count!(yard, Event::GateMoved { .. }), yard.sim.outcome()), (1, outcome));
    }
}

#[test]
fn a_level_that_could_never_be_won_goes_on() {
    let mut yard = Yard::of(&wired(level("P.t./.#X"), Objective::Destroy, &[("/", "t")]), 0);
    yard.hold(drive(1.0, 0.0), 0.7);
    yard.wait(4.0);
    assert_eq!((count!(yard, Event::GateMoved { .. }), yard.sim.outcome()), (1, None));
}

/// The same inputs under both rules, so that the scene is known to show the fault.
#[test]
fn nothing_reaches_through_a_fence() {
    for fault in ["pickup-through-fence", "trigger-through-fence", "gun-through-fence"] {
        let (level, replay) = released(fault);
        let ((mut old, mut playback), mut yard) = (replay.play(&level).unwrap(), Yard::of(&level, 0));
        let reached = |event: &Event| {
            matches!(event, Event::PickupTaken { .. } | Event::GateMoved { .. } | Event::TankHit { .. })
        };
        let mut did_before = false;
        while let Some(inputs) = playback.step(&mut old).unwrap() {
            did_before |= old.events().iter().any(reached);
            yard.tick_all(&inputs);
        }
        assert!(did_before && !yard.log.iter().any(|(_, event)| reached(event)), "{fault}");
    }
}

#[test]
fn a_huge_spawner_that_is_lost_with_its_carrier_opens_its_gate() {
    let mut level = level("P.X.G|");
    let (kind, build) =
        (Default::default(), Box::new(crate::level::Build { mount: Some(1), ..Default::default() }));
    level.things[2].class =
        Class::Spawner { kind, count: u32::MAX, after: 99.0, every: 1.0, hp: None, route: None, build };
    let mut yard = Yard::of(&wired(level, Objective::Escape, &[("|", "G")]), 0);
    yard.hold(super::yard::fire(1.0, 0.0), 2.0);
    assert_eq!(count!(yard, Event::GateMoved { .. }), 1);
}
