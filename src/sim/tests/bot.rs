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
    for kind in "TGSNMKHQRDZ".chars() {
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

fn play(level: &Level, mut bot: Bot, seconds: f32) -> Yard {
    let mut yard = Yard::of(level, 0);
    while yard.sim.outcome().is_none() && yard.sim.ticks() as f32 * TICK < seconds {
        yard.tick(bot.input(&yard.sim));
    }
    yard
}

#[test]
fn it_banks_behind_a_dug_in_gun_that_stops_the_brawler() {
    let map = level("............. .P.#..~...... ...#..~...... ...#..~...D.. ......~...... ......~......");
    let yard = play(&map, Bot::new(0), 30.0);
    assert_eq!((yard.sim.outcome(), yard.sim.tally().kills.banked), (Some(Outcome::Won), 1));
    let yard = play(&map, Bot::brawler(0), 30.0);
    assert!(yard.sim.outcome() != Some(Outcome::Won) && count!(yard, Event::Glanced { .. }) > 0);
}

#[test]
fn it_flanks_a_dug_in_gun_where_no_wall_gives_a_bank() {
    let open = "%.............% ".repeat(3);
    let map = level(&format!("%%%%%%%%%%%%%%% {open} %P.........D..% {open} %%%%%%%%%%%%%%%"));
    assert_wins(&map);
}

#[test]
fn it_leaves_a_decoy_alone_which_the_brawler_shoots() {
    let map = level("P....Y....... .......#..... .......#....X");
    let alarms = [Bot::new(0), Bot::brawler(0)].map(|bot| play(&map, bot, 20.0).sim.tally().alarms);
    assert_eq!(alarms, [0, 1]);
}

#[test]
fn it_goes_round_behind_a_guard_that_the_brawler_drives_in_front_of() {
    let mut map = level(
        "P..%...........%..E ...%...........%... ................... ...%...........%... ...%.....T.....%... \
         ...%...........%... ...%%%%%%%%%%%%%... ...................",
    );
    map.objective = Objective::Escape;
    super::wiring::named(&mut map, 'T').facing = -std::f32::consts::FRAC_PI_2;
    let furthest_south = |mut bot: Bot| {
        let (mut yard, mut furthest) = (Yard::of(&map, 0), 0.0_f32);
        // A guard that cannot be shot, so that the only choice is the way.
        yard.change::<crate::sim::Spec>(yard.id('T')).armour = std::f32::consts::PI;
        while yard.sim.outcome().is_none() && yard.sim.ticks() < 1800 {
            yard.tick(bot.input(&yard.sim));
            furthest =
                furthest.max(yard.sim.snapshot.tank(yard.id('P')).map_or(0.0, |tank| tank.pose.position.y));
        }
        (furthest > 7.0, yard.sim.tally().noticed > 0)
    };
    assert_eq!([Bot::new(0), Bot::brawler(0)].map(furthest_south), [(true, false), (false, true)]);
}
