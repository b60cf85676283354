//! Objectives, spawners, hints, spotting and difficulty.

use super::yard::{TILE, Yard, count, drive, fire, level, open_ground, thing, times};
use crate::level::{Class, EnemyKind, Level, Objective, Shape};
use crate::sim::{Command, Difficulty, Event, Goal, Input, Loss, Order, Outcome, RULES, Spotted, Team};
use glam::{Vec2, vec2};

pub fn with_waves(map: &str, objective: Objective, kind: EnemyKind, at: Vec2) -> Level {
    let mut level = Level { objective, ..level(map) };
    level.things.push(thing(
        Class::Spawner {
            kind,
            count: 3,
            after: 4.0,
            every: 5.0,
            hp: None,
            route: None,
            build: Box::default(),
        },
        at,
    ));
    level
}

fn spotting(map: &str) -> Yard {
    Yard::of(&Level { spotting: true, ..level(map) }, 0)
}

#[test]
fn destroying_every_enemy_wins_and_nothing_after_changes_that() {
    let mut yard = Yard::new("P..X.");
    yard.wait(1.0);
    assert_eq!(yard.sim.outcome(), None);
    yard.shoot(1.0, 0.0);
    let ending = yard.sim.ending().unwrap();
    assert_eq!((ending.outcome, ending.tanks_lost), (Outcome::Won, 0));
    yard.hold(fire(1.0, 0.0), 20.0);
    assert_eq!(yard.sim.ending(), Some(ending));
    assert_eq!(count!(yard, Event::Won | Event::Lost(_)), 1);
}

#[test]
fn the_figures_stand_still_after_the_end() {
    let mut yard = Yard::of(&Level { objective: Objective::Survive, seconds: 1.0, ..level("P..X.") }, 0);
    yard.wait(1.0);
    let at_the_end = yard.sim.progress();
    yard.hold(fire(1.0, 0.0), 2.0);
    assert_eq!((yard.hp(yard.id('X')), yard.sim.progress()), (0, at_the_end));
}

#[test]
fn losing_the_squad_loses() {
    let mut yard = Yard::new("P....T");
    yard.wait(30.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Lost(Loss::SquadDestroyed)));
    assert_eq!((yard.sim.tanks_lost(), yard.sim.selected()), (1, None));
}

#[test]
fn a_map_without_a_player_or_without_enemies_just_runs() {
    for level in [level("G.T.S.N.M.K.H"), level("P.."), Level::default()] {
        let mut yard = Yard::of(&level, 0);
        yard.hold(Input { select: Some(7), order: Some(Order::Follow), ..drive(1.0, 0.0) }, 3.0);
        assert_eq!(yard.sim.outcome(), None);
    }
}

#[test]
fn a_spawner_warns_then_sends_its_count_on_time() {
    let level = with_waves("P#........", Objective::Destroy, EnemyKind::Gunner, vec2(8.5, 0.5));
    let mut yard = Yard::of(&level, 0);
    assert_eq!(yard.sim.progress().enemies_left, 3);
    assert_eq!(yard.sim.progress().next_wave.unwrap().seconds_left, 4.0);
    yard.wait(25.0);
    assert_eq!(times!(yard, Event::WaveArrived { .. }), [4.0, 9.0, 14.0]);
    let warnings = times!(yard, Event::WaveWarning { .. });
    assert!(warnings.len() == 3 && (warnings[0] - (4.0 - RULES.mission.wave_warning)).abs() < 0.02);
    assert_eq!((yard.sim.progress().next_wave, yard.sim.outcome()), (None, None));
}

#[test]
fn every_moving_kind_raids_an_unguarded_base_through_its_crates() {
    use EnemyKind::*;
    let map =
        "P#................ ##................ ccc............... .Bc............... ccc...............";
    for kind in [Gunner, Scout, Sniper, Sapper, Stalker, Heavy] {
        let mut yard = Yard::of(&with_waves(map, Objective::Defend, kind, vec2(17.0, 1.0)), 0);
        yard.wait_for(90.0, |yard| yard.sim.outcome().is_some());
        assert_eq!(yard.sim.outcome(), Some(Outcome::Lost(Loss::BaseDestroyed)), "{kind:?}");
    }
}

#[test]
fn an_escape_needs_the_whole_squad_at_the_exit_however_small() {
    let mut yard =
        Yard::of(&Level { objective: Objective::Escape, ..level("P.......E P........ P.....#X#") }, 0);
    yard.ids('P').into_iter().for_each(|tank| *yard.change(tank) = crate::sim::Duty::Hold);
    yard.hold(drive(1.0, 0.0), 3.0);
    assert_eq!((yard.sim.progress().tanks_at_exit, yard.sim.outcome()), (1, None));
    assert_eq!(yard.sim.bearings()[0].to, Goal::Exit);
    yard.tick(Input { order: Some(Order::Follow), ..Input::default() });
    yard.wait(6.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Won));
}

#[test]
fn a_hint_shows_in_its_zone_and_lingers() {
    let mut level = level("P........");
    level.things.push(thing(Class::Hint { text: "Onward".into(), speaker: String::new() }, vec2(3.5, 0.5)));
    let mut yard = Yard::of(&level, 0);
    assert_eq!(yard.sim.hint(), None);
    yard.hold(drive(1.0, 0.0), 2.0);
    assert_eq!(yard.sim.hint().unwrap().text, "Onward");
    yard.wait(RULES.mission.hint_linger);
    assert_eq!(yard.sim.hint(), None);
}

#[test]
fn a_lost_enemy_leaves_a_contour_where_it_was_last_seen() {
    let mut yard = spotting("P.........X ........... ........##. ........##. ........##. ........##.");
    let enemy = yard.id('X');
    assert!(yard.get::<Spotted>(enemy).now);
    *yard.change(enemy) = drive(0.0, 1.0).command;
    yard.wait(4.0);
    let spotted = yard.get::<Spotted>(enemy);
    assert!(!spotted.now && yard.place(enemy).y > 5.0);
    assert!((2.0..2.9).contains(&spotted.last_known.unwrap().position.y));
}

#[test]
fn firing_or_radar_shows_a_hidden_enemy_for_a_while() {
    let mut yard = spotting("Pr..#.X.....c");
    let enemy = yard.id('X');
    let shown = |yard: &Yard| yard.get::<Spotted>(enemy).now;
    assert!(!shown(&yard) && yard.sim.bearings().is_empty());
    *yard.change(enemy) = fire(1.0, 0.0).command;
    yard.wait(0.1);
    *yard.change(enemy) = Command::default();
    assert!(shown(&yard));
    yard.wait(RULES.sight.muzzle_flash + RULES.sight.noise_time);
    assert!(!shown(&yard));
    yard.hold(drive(1.0, 0.0), 0.5);
    assert!(shown(&yard));
    yard.wait(RULES.pickups.radar_time);
    assert!(!shown(&yard));
}

#[test]
fn without_spotting_every_enemy_shows_and_with_it_one_is_heard_after_a_lull() {
    let yard = Yard::new("P.#.X");
    assert!(yard.get::<Spotted>(yard.id('X')).now);
    let mut yard = spotting("P.#.X");
    yard.wait(RULES.sight.lull + 0.1);
    assert_eq!(yard.sim.bearings()[0].at, yard.place(yard.id('X')));
}

#[test]
fn harder_enemies_land_more_hits() {
    let level = level("I.....G ....... ......T");
    let hits = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let mut yard = Yard::at(&level, 0, difficulty);
        yard.wait(90.0);
        count!(yard, Event::TankHit { team: Team::Player, .. })
    });
    assert!(0 < hits[0] && hits[0] < hits[1] && hits[1] < hits[2], "{hits:?}");
}

#[test]
fn the_size_of_a_tile_changes_nothing() {
    let large = level("I..c...G ...#.... .o.....S");
    let mut small = large.clone();
    (small.tile, small.bounds.max) = (small.tile / 2.0, small.bounds.max / 2.0);
    for thing in &mut small.things {
        thing.centre /= 2.0;
        let Shape::Polygon(points) = &mut thing.shapes[0] else { unreachable!() };
        points.iter_mut().for_each(|point| *point /= 2.0);
    }
    let [large, small] = [large, small].map(|level| {
        let mut yard = Yard::of(&level, 0);
        yard.hold(fire(1.0, 0.1), 10.0);
        yard.sim.checksum()
    });
    assert_eq!(large, small);
}

#[test]
fn the_largest_map_plays_away_from_the_origin() {
    let mut level = open_ground(Vec2::splat(512.0));
    level.bounds.min = Vec2::splat(-512.0 * TILE);
    level.things.push(thing(Class::Player { hp: None, build: Box::default() }, vec2(-500.0, 500.0)));
    level.things.push(thing(
        Class::Enemy { kind: EnemyKind::Gunner, hp: None, route: None, target: false, build: Box::default() },
        vec2(-505.0, 500.0),
    ));
    let mut yard = Yard::of(&level, 0);
    assert!(yard.wait_for(60.0, |yard| yard.sim.outcome().is_some()));
}
