//! What a level can be made of besides tanks and walls: endings, ammunition, beats, surfaces and teams.

use super::bot::assert_wins;
use super::wiring::{escape, fitted, named, wired};
use super::yard::{TILE, Yard, count, drive, fire, lay_mine, level, thing, times};
use crate::level::{Class, Difficulties, Extras, Footing, Level, Objective, Route, Thing, Tripper, Wire};
use crate::sim::{Bot, Difficulty, Event, Gun, Loss, Match, Outcome, Setup, checksum};
use glam::vec2;

fn with_ending(mut level: Level, won: bool, after: f32) -> Level {
    let wire = Some(Box::new(Wire { after, ..Wire::default() }));
    let ending = thing(Class::Ending { won, text: String::new() }, vec2(0.0, 0.0));
    level.things.push(Thing { name: "ending".into(), wire, ..ending });
    level
}

fn changed(mut level: Level, symbol: char, class: Class) -> Level {
    let things = level.things.iter_mut().filter(|thing| thing.name.starts_with(symbol));
    things.for_each(|thing| thing.class = class.clone());
    level
}

fn with_ammo(level: Level, ammo: u32) -> Level {
    fitted(level, 'P', Extras { ammo: Some(ammo), ..Extras::default() })
}

fn on_a_beat(mut level: Level, every: f32) -> Level {
    named(&mut level, '|').wire = Some(Box::new(Wire { every, ..Wire::default() }));
    level
}

#[test]
fn an_ending_with_only_a_wait_is_a_time_limit_that_is_counted_down() {
    let mut yard = Yard::of(&with_ending(level("P#X"), false, 3.0), 0);
    yard.wait(1.0);
    assert!(
        yard.sim.progress().countdown.is_some_and(|left| (left.seconds_left - 2.0).abs() < 0.01 && !left.won)
    );
    yard.wait(3.0);
    let ending = yard.sim.ending().unwrap();
    assert_eq!((ending.outcome, ending.ticks, ending.thing), (Outcome::Lost(Loss::Ending), 180, Some(3)));
}

#[test]
fn a_trigger_is_set_off_only_by_what_it_names() {
    for (by, wins) in
        [(Tripper::Squad, [true, false]), (Tripper::Shell, [false, true]), (Tripper::Enemy, [false; 2])]
    {
        let map = changed(with_ending(escape("P..t...%"), true, 0.0), 't', Class::Trigger { by });
        let outcomes = [drive(1.0, 0.0), fire(1.0, 0.0)].map(|input| {
            let mut yard = Yard::of(&wired(map.clone(), &[('e', 't')], 0.0), 0);
            yard.until(input, 2.0, |yard| yard.sim.outcome() == Some(Outcome::Won))
        });
        assert_eq!(outcomes, wins, "{by:?}");
    }
}

fn chase() -> Level {
    let map = level("I..G.....................t. ...........................");
    let mut map = fitted(map, 'G', Extras { flees: true, ..Extras::default() });
    if let Class::Enemy { route, .. } = &mut named(&mut map, 'G').class {
        *route = Some(Route { points: vec![vec2(26.5, 0.5) * TILE], looped: false });
    }
    wired(
        changed(with_ending(map, false, 0.0), 't', Class::Trigger { by: Tripper::Enemy }),
        &[('e', 't')],
        0.0,
    )
}

#[test]
fn an_enemy_that_flees_gets_away_without_stopping_to_fight_unless_it_is_caught() {
    let mut yard = Yard::of(&chase(), 0);
    assert!(yard.wait_for(14.0, |yard| yard.sim.outcome() == Some(Outcome::Lost(Loss::Ending))));
    assert_wins(&chase());
}

#[test]
fn the_last_shell_loses_only_once_it_has_landed_and_missed() {
    let outcome = |y| {
        let mut yard = Yard::of(&with_ammo(level("P..........X ............"), 1), 0);
        yard.hold(fire(1.0, y), 1.0);
        assert_eq!((yard.sim.outcome(), count!(yard, Event::Fired { .. })), (None, 1));
        yard.wait(3.0);
        yard.sim.outcome()
    };
    assert_eq!((outcome(0.0), outcome(0.1)), (Some(Outcome::Won), Some(Outcome::Lost(Loss::OutOfAmmo))));
}

#[test]
fn with_no_shells_left_a_squad_can_still_drive_to_a_switch_and_an_exit() {
    let mut yard = Yard::of(&with_ammo(wired(escape("%.P.!.|.E"), &[('|', '!')], 0.0), 1), 0);
    yard.shoot(-1.0, 0.0);
    yard.hold(drive(1.0, 0.0), 4.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Won));
}

#[test]
fn counted_mines_are_used_up_and_keep_the_mission_going_until_then() {
    let extras = Extras { ammo: Some(0), mines: Some(1), ..Extras::default() };
    let mut yard = Yard::of(&fitted(level("P.......~X"), 'P', extras), 0);
    yard.tick(lay_mine());
    yard.hold(drive(1.0, 0.0), 5.0);
    assert_eq!((yard.sim.outcome(), yard.get::<Gun>(yard.id('P')).mines), (None, 0));
    yard.wait(16.0);
    assert_eq!(yard.sim.outcome(), Some(Outcome::Lost(Loss::OutOfAmmo)));
}

fn gate_moves(yard: &Yard) -> Vec<bool> {
    let open = |(_, event): &(f32, Event)| {
        if let Event::GateMoved { open, .. } = event { Some(*open) } else { None }
    };
    yard.log.iter().filter_map(open).collect()
}

#[test]
fn a_switch_that_repeats_moves_its_gate_at_each_throw_but_once_for_a_tank_that_stands_on_it() {
    let map = changed(escape("!..P..|.E"), '!', Class::Switch { repeat: true });
    let mut yard = Yard::of(&wired(map, &[('|', '!')], 0.0), 0);
    yard.shoot(-1.0, 0.0);
    yard.shoot(-1.0, 0.0);
    yard.hold(drive(-1.0, 0.0), 5.0);
    assert_eq!((gate_moves(&yard), yard.sim.outcome()), (vec![true, false, true], None));
}

#[test]
fn a_gate_keeps_its_beat_even_after_a_tank_has_held_it_open() {
    let mut yard = Yard::of(&on_a_beat(escape("P|...E"), 2.0), 0);
    yard.wait(2.0);
    yard.until(drive(1.0, 0.0), 1.0, |yard| yard.place(yard.id('P')).x > 1.4);
    yard.wait(4.5);
    yard.until(drive(1.0, 0.0), 1.0, |yard| yard.place(yard.id('P')).x > 3.0);
    yard.wait(3.5);
    assert_eq!(
        (times!(yard, Event::GateMoved { .. }), gate_moves(&yard)),
        (vec![2.0, 8.0, 10.0], vec![true, false, true])
    );
}

#[test]
fn the_bot_waits_for_a_gate_on_a_beat() {
    assert_wins(&on_a_beat(escape("P....#..E .....#... .....#... .....#... .....#... .....|..."), 2.0));
}

fn paved(footing: Footing) -> Level {
    changed(escape("Pttttttttttttttttttt......E"), 't', Class::Surface(footing))
}

#[test]
fn mud_slows_a_tank_and_ice_keeps_it_sliding() {
    let run = |footing| {
        let mut yard = Yard::of(&paved(footing), 0);
        yard.hold(drive(1.0, 0.0), 3.0);
        let driven = yard.place(yard.id('P')).x;
        yard.wait(3.0);
        (driven, yard.place(yard.id('P')).x - driven)
    };
    let [firm, mud, ice] =
        [Footing::FIRM, Footing { grip: 1.0, pace: 0.5 }, Footing { grip: 0.05, pace: 1.0 }].map(run);
    assert!(mud.0 < 0.6 * firm.0 && firm.1 < 0.2 && ice.1 > 2.0, "{firm:?} {mud:?} {ice:?}");
}

#[test]
fn the_bot_finds_its_way_round_corners_on_ice() {
    let map = escape("Ptttttttt ######ttt ttttttttt ttt###### ttttttttE");
    assert_wins(&changed(map, 't', Class::Surface(Footing { grip: 0.05, pace: 1.0 })));
}

#[test]
fn a_thing_is_there_only_on_its_difficulties_and_is_not_waited_for_on_others() {
    let mut map = wired(escape("P.X|E ..T#."), &[('|', 'T')], 0.0);
    let plain = checksum::of_level(&map);
    named(&mut map, 'T').difficulties = Difficulties { from: Difficulty::Hard, ..Difficulties::ALL };
    assert_ne!(checksum::of_level(&map), plain);
    assert_eq!(checksum::of_level(&map.as_in_rules_3()), plain);
    let after_a_tick = |difficulty| {
        let mut game = Match::start(&map, Setup::alone(0, difficulty));
        game.tick(&[]);
        (game.progress().enemies_left, game.is_on(2))
    };
    assert_eq!([Difficulty::Normal, Difficulty::Hard].map(after_a_tick), [(1, false), (2, true)]);
}

fn two_against_two(seats: u8) -> Match {
    let mut map = Level {
        objective: Objective::Versus,
        ..level("P.......... P.......... .....#..... ..........P ..........P")
    };
    let players = map.things.iter_mut().filter_map(|thing| thing.class.build_mut());
    players.zip([1, 1, 2, 2]).for_each(|(build, team)| build.extras.team = Some(team));
    Match::start(&map, Setup { seats, ..Setup::alone(1, Difficulty::Normal) })
}

#[test]
fn a_team_starts_together_in_every_round_and_wins_together() {
    let mut game = two_against_two(4);
    assert_eq!([0, 1, 2, 3].map(|seat| game.side(seat)), [0, 1, 0, 1]);
    while game.winner().is_none() {
        let tanks = [0, 1, 2, 3].map(|seat| game.snapshot.tank(game.squad()[seat]).copied());
        if let [Some(first), Some(second), Some(third), Some(fourth)] = tanks {
            assert_eq!(
                [first.pose.position.x, second.pose.position.x],
                [third.pose.position.x, fourth.pose.position.x]
            );
            [first, second, third].iter().for_each(|tank| game.world.despawn(tank.entity).unwrap());
        }
        game.tick(&[]);
    }
    assert_eq!((game.winner(), &game.rounds().unwrap().scores[..]), (Some(1), &[0, 5, 0, 5][..]));
}

#[test]
fn two_seats_in_an_arena_of_teams_are_rivals_and_bots_finish_the_match() {
    for seats in [2, 4] {
        let mut game = two_against_two(seats);
        let mut bots: Vec<_> = (0..seats.into()).map(|seat| Bot::new(0).in_seat(seat)).collect();
        while game.winner().is_none() && game.ticks() < 30_000 {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&game)).collect();
            game.tick(&inputs);
        }
        assert!(game.side(0) != game.side(1) && game.winner().is_some());
    }
}
