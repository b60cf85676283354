//! What the aim line promises, and what it keeps back.

use super::scene::{Properties, area, level, player, point};
use super::{aim_at, distant_enemy};
use crate::sim::{Difficulty, Event, Match, RULES, Setup, Sim};
use crate::view::Audience;
use crate::view::aim::{self, AimLine, End};
use glam::{Vec2, vec2};

/// Of a player at (5, 5), and the game in which it has just taken aim.
fn line(objects: &[String], direction: Vec2, limit: Option<f32>) -> (AimLine, Sim) {
    let mut sim = Sim::new(&level(&[], objects), 0, Difficulty::Normal);
    sim.tick(&[aim_at(direction, false)]);
    (aim::lines(&sim, Audience::SHARED, 1.0, limit).remove(0), sim)
}

/// A decoy, since it neither turns nor shoots back.
fn armoured(x: f32, turn: i32) -> String {
    point("enemy", [x, 5.0], turn, &[("kind", "decoy"), ("armour", "120")])
}

#[test]
fn the_aim_line_says_whether_the_shell_will_glance_off() {
    for (turn, glances) in [(180, true), (125, true), (115, false), (0, false)] {
        let (line, mut sim) = line(&[player(5.0, 5.0), armoured(10.0, turn), distant_enemy()], Vec2::X, None);
        assert_eq!(matches!(line.end, End::Glance(_)), glances, "turned by {turn}");
        assert_eq!(line.end == End::Hit, !glances, "turned by {turn}");
        assert!(line.dots.iter().all(|dot| dot.x < 9.6));
        let mut glanced = false;
        for tick in 0..90 {
            sim.tick(&[aim_at(Vec2::X, tick == 20)]);
            glanced |= sim.events().iter().any(|event| matches!(event, Event::Glanced { .. }));
        }
        assert_eq!(glanced, glances, "turned by {turn}");
    }
}

#[test]
fn a_bare_gun_on_an_armoured_hull_is_a_target() {
    let hull = point("enemy", [10.0, 5.0], 0, &[("kind", "sentry"), ("size", "2.5"), ("armour", "360")]);
    let gun = point("enemy", [10.0, 5.7], 0, &[("kind", "sentry"), ("mount", "2")]);
    let objects = [player(5.0, 5.0), hull, gun.replace(r#""mount""#, r#""mount" type="object""#)];
    assert_eq!(line(&objects, vec2(5.0, 0.7), None).0.end, End::Hit);
    assert!(matches!(line(&objects, vec2(5.0, -0.5), None).0.end, End::Glance(_)));
}

#[test]
fn the_aim_line_ends_on_a_soft_wall() {
    for (bounce, comes_back) in [("true", true), ("false", false)] {
        let wall = area("wall", [8, 0, 1, 12], &[("bounce", bounce)]);
        let (line, _) = line(&[player(5.0, 5.0), wall, distant_enemy()], vec2(1.0, 0.3), None);
        assert_eq!(line.dots.windows(2).any(|pair| pair[1].x < pair[0].x), comes_back);
    }
}

#[test]
fn a_maps_limit_cuts_the_line_and_its_verdict_short() {
    for turn in [0, 180] {
        let objects = [player(5.0, 5.0), armoured(10.0, turn), distant_enemy()];
        let (short, _) = line(&objects, Vec2::X, Some(4.0));
        assert_eq!(short.end, End::Unshown);
        assert!((8.6..=9.0).contains(&short.dots.last().unwrap().x));
        assert_eq!(line(&objects, Vec2::X, Some(5.0)).0.end, line(&objects, Vec2::X, None).0.end);
    }
}

#[test]
fn within_a_maps_limit_the_line_follows_every_bounce() {
    let walls = [area("wall", [0, 3, 20, 1], &[]), area("wall", [0, 6, 20, 1], &[])];
    let objects =
        [&walls[..], &[point("player", [5.0, 5.0], 0, &[("bounces", "3")]), distant_enemy()]].concat();
    let bounces = |limit| {
        let dots = line(&objects, Vec2::ONE, limit).0.dots;
        dots.windows(3).filter(|dots| (dots[1].y - dots[0].y) * (dots[2].y - dots[1].y) < 0.0).count()
    };
    assert_eq!([None, Some(5.0), Some(30.0)].map(bounces), [1, 2, 3]);
}

#[test]
fn a_teammate_is_no_target() {
    let seat = |x, y, team: Properties| point("player", [x, y], 0, team);
    let (one, two) = (&[("team", "1")], &[("team", "2")]);
    let tanks = [seat(5.0, 5.0, one), seat(9.0, 5.0, one), seat(5.0, 9.0, two), seat(9.0, 9.0, two)];
    let level = level(&[("objective", "versus")], &tanks);
    let mut game =
        Match::start(&level, Setup { rules: &RULES, seed: 0, difficulty: Difficulty::Normal, seats: 4 });
    let place = |game: &Match, seat: usize| {
        crate::view::pose_of(game, game.seats()[seat].unwrap(), 1.0).unwrap().position
    };
    for seat in 1..4 {
        game.tick(&[aim_at(place(&game, seat) - place(&game, 0), false)]);
        let end = aim::lines(&game, Audience::SHARED, 1.0, None)[0].end;
        assert_eq!(end == End::Hit, game.side(seat) != game.side(0), "seat {seat}");
    }
    assert_eq!((0..4).filter(|seat| game.side(*seat) == 0).count(), 2);
}
