//! More than one at the controls: co-op and versus.

use super::yard::{Yard, count, drive, fire, level};
use crate::level::{Level, Objective};
use crate::replay::Replay;
use crate::sim::{
    Bot, Difficulty, Event, Health, Input, Match, Outcome, Phase, RULES, Setup, Spotted, TankId,
};

fn seated(level: &Level, seats: u8, seed: u64) -> Yard {
    let mut yard = Yard::of(level, seed);
    yard.sim = Match::start(level, Setup { rules: &RULES, seed, difficulty: Difficulty::Normal, seats });
    yard
}

fn arena(map: &str) -> Level {
    Level { objective: Objective::Versus, ..level(map) }
}

fn tank(yard: &Yard, seat: usize) -> TankId {
    yard.sim.seats()[seat].unwrap()
}

fn hold(yard: &mut Yard, inputs: &[Input], seconds: f32) {
    (0..(seconds * 60.0) as u32).for_each(|_| yard.tick_all(inputs));
}

#[test]
fn each_seat_drives_its_own_tank_and_cannot_take_anothers() {
    let mut yard = seated(&level("P..... P..... P....."), 2, 0);
    hold(&mut yard, &[Input { select: Some(1), ..Input::default() }, drive(1.0, 0.0)], 1.0);
    assert_eq!(yard.sim.seats(), [Some(TankId(0)), Some(TankId(1))]);
    assert_eq!([0, 1, 2].map(|id| yard.place(TankId(id)).x > 3.0), [false, true, false]);
    assert_eq!(yard.sim.slot_after(TankId(0)), Some(2));
}

#[test]
fn missing_tanks_are_added_beside_the_first_and_the_enemy_is_tougher_for_it() {
    let map = level("..#... P.#..H ..#...");
    let (alone, four) = (seated(&map, 1, 0), seated(&map, 4, 0));
    assert!((0..4).all(|seat| four.place(tank(&four, seat)).x < 2.0));
    assert!(four.hp(four.id('H')) >= 2 * alone.hp(alone.id('H')));
}

#[test]
fn a_lost_tank_is_rescued_or_comes_back_by_itself() {
    for (helper, seconds, hp) in
        [(drive(1.0, 0.0), 5.0, 2), (Input::default(), RULES.co_op.return_time + 0.5, 1)]
    {
        let mut yard = seated(&level("P......P#X"), 2, 0);
        let lost = tank(&yard, 1);
        yard.change::<Health>(lost).hp = 1;
        yard.shoot(1.0, 0.0);
        assert_eq!((yard.sim.seats()[1], yard.sim.wreck(1).unwrap().at.x), (None, 7.5));
        hold(&mut yard, &[helper], seconds);
        assert_eq!(
            (yard.hp(tank(&yard, 1)), yard.sim.slot(tank(&yard, 1)), yard.sim.tanks_lost()),
            (hp, Some(1), 1)
        );
    }
}

#[test]
fn a_match_goes_to_five_rounds_on_a_fresh_field_with_the_places_changing() {
    let (mut yard, mut starts) = (seated(&arena("P.c..P ...... P....P"), 1, 0), Vec::new());
    while yard.sim.outcome().is_none() {
        assert!(yard.sim.stands(1) && yard.sim.squad().len() == 2);
        let (round, start) = (yard.sim.rounds().unwrap().round, yard.place(tank(&yard, 1)).x);
        starts.push(start);
        while yard.sim.rounds().unwrap().round == round && yard.sim.outcome().is_none() {
            let fighting = yard.sim.seats()[0].is_some();
            yard.tick_all(&[
                Input::default(),
                if fighting { fire(3.0 - start, 0.0) } else { Input::default() },
            ]);
            assert!(yard.sim.ticks() < 6000);
        }
    }
    assert_eq!((yard.sim.winner(), &yard.sim.rounds().unwrap().scores[..]), (Some(1), &[0, 5][..]));
    assert_eq!((starts, yard.sim.ending().unwrap().ticks), (vec![5.5, 0.5, 5.5, 0.5, 5.5], yard.sim.ticks()));
}

#[test]
fn keeping_still_in_a_bush_conceals_until_bombs_end_the_stand_off() {
    let mut map = arena("P.......P");
    map.things.extend(level("*").things);
    let mut yard = seated(&map, 2, 0);
    let known = |yard: &Yard| [0, 1].map(|id| yard.get::<Spotted>(TankId(id)).now);
    yard.wait(4.0);
    assert_eq!(known(&yard), [false, true]);
    assert!(yard.wait_for(30.0, |yard| count!(yard, Event::Barrage) == 1));
    assert_eq!(known(&yard), [true, true]);
    assert!(yard.wait_for(10.0, |yard| yard.sim.rounds().unwrap().phase == Phase::Over { winner: None }));
}

#[test]
fn bots_finish_co_op_and_versus_and_a_replay_holds_every_seat() {
    let co_op = level("P.....#..... P.....#..G.. ............ .......c...T");
    let versus = arena("P...c....P ..#....*.. ..*....#.. P....c...P");
    for (map, seats) in [(&co_op, 3), (&versus, 2), (&versus, 4)] {
        let mut sim = seated(map, seats, 3).sim;
        let mut bots: Vec<_> = (0..seats).map(|seat| Bot::new(3).in_seat(seat.into())).collect();
        let mut replay = Replay::new(map, sim.setup());
        while sim.outcome().is_none() && sim.ticks() < 36_000 {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&sim)).collect();
            sim.tick(&inputs);
            replay.record(&inputs, &sim);
        }
        assert_eq!(sim.outcome(), Some(Outcome::Won));
        let (mut again, mut playback) = Replay::from_bytes(&replay.to_bytes()).unwrap().play(map).unwrap();
        while playback.step(&mut again).unwrap().is_some() {}
        assert_eq!((again.checksum(), again.winner()), (sim.checksum(), sim.winner()));
    }
}
