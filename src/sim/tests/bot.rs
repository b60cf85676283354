//! The bot wins each objective, and knows only what a player would.

use super::missions::with_waves;
use super::yard::{Yard, count, level};
use crate::level::{EnemyKind, Level, Objective};
use crate::sim::{Bot, Event, Outcome, RULES, TICK};
use glam::vec2;

pub fn assert_wins(level: &Level) {
    for seed in 0..4 {
        let (mut yard, mut bot) = (Yard::of(level, seed), Bot::new(seed));
        while yard.sim.outcome().is_none() && yard.sim.ticks() < 7200 {
            yard.tick(bot.input(&yard.sim));
        }
        assert_eq!(yard.sim.outcome(), Some(Outcome::Won), "seed {seed}");
    }
}

#[test]
fn it_beats_each_kind_alone_with_and_without_spotting_and_at_night() {
    for kind in "TGSNMKHQR".chars() {
        let map = format!(
            ".................. ....#.....cc...... .P..#.........#... ....#...*.....#.{kind}. ........**....#... ..cc.............. .................."
        );
        for (spotting, darkness) in [(false, 0.0), (true, 0.0), (true, 0.7)] {
            assert_wins(&Level { spotting, darkness, ..level(&map) });
        }
    }
}

#[test]
fn it_digs_out_a_penned_enemy_and_shoots_across_water() {
    assert_wins(&level("........ccc P.......cXc ........ccc"));
    assert_wins(&level("....~~~.... P...~~~.cX. ....~~~...."));
}

#[test]
fn it_does_not_wait_behind_a_barrel_that_is_too_near_to_shoot() {
    assert_wins(&level("........ .Po..X.. ........"));
}

#[test]
fn it_shoots_the_barrel_that_an_enemy_is_parked_by() {
    let (mut yard, mut bot) = (Yard::new("......o.. P.....X.. ........."), Bot::new(0));
    for _ in 0..180 {
        yard.tick(bot.input(&yard.sim));
    }
    assert_eq!((count!(yard, Event::Explosion { .. }), yard.sim.outcome()), (1, Some(Outcome::Won)));
}

#[test]
fn it_banks_a_shot_at_an_enemy_that_it_cannot_reach_or_see() {
    assert_wins(&level("...~.... ...~.... P..~#.X. ...~#... ...~#..."));
}

#[test]
fn it_defends_a_base() {
    let map =
        ".................. ..P....#.......... .B.....#.......... ..P............... ..................";
    assert_wins(&with_waves(map, Objective::Defend, EnemyKind::Gunner, vec2(17.0, 1.0)));
}

#[test]
fn it_escapes_with_the_squad_past_a_sentry_and_a_barrel() {
    let map = "P...#......T..#.. P...#.........#.E P.......##....o..";
    assert_wins(&Level { objective: Objective::Escape, ..level(map) });
}

#[test]
fn where_an_unspotted_enemy_is_makes_no_difference_to_it() {
    let inputs = |map| {
        let (mut yard, mut bot) = (Yard::of(&Level { spotting: true, ..level(map) }, 0), Bot::new(0));
        let mut play = || {
            let input = bot.input(&yard.sim);
            yard.tick(input);
            input
        };
        (0..(RULES.sight.lull / TICK) as u32 - 1).map(|_| play()).collect::<Vec<_>>()
    };
    assert_eq!(
        inputs("P.......#...X ........#.... ........#...."),
        inputs("P.......#.... ........#.... ........#..X.")
    );
}
