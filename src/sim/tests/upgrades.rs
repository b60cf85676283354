//! Each upgrade beside the same scene without it, and what a run makes of them.

use super::yard::*;
use crate::generate::Roster;
use crate::level::{Class, Level, Objective, Upgrade, Upgrade::*, Upgrades};
use crate::replay::Replay;
use crate::run::{Reward, Run, daily_seed};
use crate::sim::*;
use glam::vec2;

fn fit(level: &mut Level, upgrades: &[Upgrade], damage: u32) {
    for thing in &mut level.things {
        if let Class::Player { build, .. } = &mut thing.class {
            build.upgrades = upgrades.iter().fold(Upgrades::default(), |set, upgrade| set.with(*upgrade));
            build.damage = damage;
        }
    }
}

/// What a scene comes to without and with the upgrade. The squad starts a hit point down.
fn compare<T>(upgrade: Upgrade, map: &str, scene: impl Fn(&mut Yard) -> T) -> [T; 2] {
    [&[][..], &[upgrade]].map(|upgrades| {
        let mut level = Level { spotting: true, ..level(map) };
        fit(&mut level, upgrades, 1);
        scene(&mut Yard::of(&level, 0))
    })
}

fn hp_after_a_shot(symbol: char) -> impl Fn(&mut Yard) -> u32 {
    move |yard| {
        yard.shoot(1.0, 0.0);
        yard.wait(0.5);
        yard.hp(yard.id(symbol))
    }
}

#[test]
fn shells_change() {
    assert_eq!(compare(Piercing, "P.cc.X", hp_after_a_shot('X')), [2, 0]);
    assert_eq!(compare(Ricochet, "P..#", hp_after_a_shot('P')), [2, 3]);
    assert_eq!(compare(Barrel, "P.................X", hp_after_a_shot('X')), [2, 0]);
    let left = |yard: &mut Yard| {
        hp_after_a_shot('P')(yard);
        yard.sim.progress().enemies_left
    };
    assert_eq!(compare(Fan, "......X P.....X ......X", left), [2, 0]);
    assert_eq!(compare(Cookoff, "P....XX", left), [1, 0]);
    let shots = |yard: &mut Yard| {
        yard.hold(fire(1.0, 0.0), 1.0);
        count!(yard, Event::Fired { .. })
    };
    assert_eq!(compare(Autoloader, "P..............", shots), [4, 6]);
}

#[test]
fn an_ambush_pays() {
    assert_eq!(compare(Salvage, "P...X", hp_after_a_shot('P')), [3, 4]);
    let tough = |yard: &mut Yard| {
        *yard.change(yard.id('X')) = Health::full(5);
        hp_after_a_shot('X')(yard)
    };
    assert_eq!(compare(Ambush, "P...X", tough), [3, 1]);
}

#[test]
fn stealth_changes_who_knows_of_whom() {
    let is_noticed = |input: Input| {
        move |yard: &mut Yard| {
            yard.until(input, 0.5, |yard| yard.get::<Awareness>(yard.id('T')) != Awareness::Calm)
        }
    };
    assert_eq!(compare(Camouflage, "P.....T", is_noticed(Input::default())), [true, false]);
    assert_eq!(compare(Silent, ".......P#.T", is_noticed(fire(-1.0, 0.0))), [true, false]);
    let is_heard = |yard: &mut Yard| yard.get::<Spotted>(yard.id('X')).now;
    assert_eq!(compare(Ears, "P..#..X", is_heard), [false, true]);
    let flares = |yard: &mut Yard| {
        yard.hold(Command::default().lobbing(vec2(3.0, 0.5)).into(), 7.0);
        count!(yard, Event::Lobbed { .. })
    };
    assert_eq!(compare(Flares, "P....", flares), [1, 3]);
}

#[test]
fn hulls_change() {
    assert_eq!(compare(Sapper, "Po.", hp_after_a_shot('P')), [1, 3]);
    assert_eq!(compare(Plating, "P..", |yard| yard.hp(yard.id('P'))), [3, 5]);
    let is_hurt = |yard: &mut Yard| yard.wait_for(4.0, |yard| yard.hp(yard.id('P')) < 3);
    assert_eq!(compare(Glacis, "P...T", is_hurt), [true, false]);
    assert_eq!(compare(Glacis, "T...P", is_hurt), [true, true]);
    let gets_through =
        |yard: &mut Yard| yard.until(drive(1.0, 0.0), 2.0, |yard| yard.place(yard.id('P')).x > 3.0);
    assert_eq!(compare(Dozer, "P.c..", gets_through), [false, true]);
}

#[test]
fn a_win_carries_damage_and_losses_over_and_a_loss_ends_the_run() {
    let (run, mut level) =
        (Run::new(1, Difficulty::Normal), level("P...X ..... ..... P.... ..... ..... P...."));
    fit(&mut level, &[], 3);
    let mut yard = Yard::of(&level, 0);
    assert!(run.after(&yard.sim, &level).is_over());
    yard.remove_crew(yard.ids('P')[1]);
    yard.shoot(0.0, 1.0);
    yard.shoot(1.0, 0.0);
    let after = run.after(&yard.sim, &level);
    assert_eq!(
        (after.stage, after.score, after.is_choosing, &after.squad.damage[..]),
        (2, 120, true, &[3, 3][..])
    );
    let next = Sim::new(&after.load().level.unwrap(), 0, after.difficulty);
    let hp = |id: &TankId| next.world().get::<&Health>(next.tank(*id).unwrap()).unwrap().hp;
    assert_eq!(next.squad().iter().map(hp).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn offers_differ_and_never_run_out() {
    for seed in 0..10 {
        let mut run = Run::new(seed, Difficulty::Normal);
        for stage in 2..40 {
            run.stage = stage;
            let offers = run.offers();
            assert!(offers.len() == 3 || stage > 15 && offers.len() == 2, "{offers:?}");
            assert!(
                offers[0] != offers[1]
                    && !run.squad.upgrades.iter().any(|has| offers.contains(&Reward::Upgrade(has)))
            );
            run.take(offers[0]);
        }
        assert_eq!(
            (run.squad.upgrades.iter().count(), run.squad.damage.len()),
            (Upgrade::ALL.len(), Roster::MOST)
        );
    }
}

#[test]
fn a_replay_of_a_stage_carries_its_upgrades() {
    let mut run = Run::new(3, Difficulty::Normal);
    run.stage = 5;
    Upgrade::ALL.iter().for_each(|upgrade| run.take(Reward::Upgrade(*upgrade)));
    let level = run.load().level.unwrap();
    assert_eq!(level.objective, Objective::Hunt);
    let (mut sim, mut bot) = (Match::start(&level, Setup::alone(1, run.difficulty)), Bot::new(1));
    let mut replay = Replay::new(&level, sim.setup());
    for _ in 0..600 {
        let inputs = [bot.input(&sim)];
        sim.tick(&inputs);
        replay.record(&inputs, &sim);
    }
    let replay = Replay::from_bytes(&replay.to_bytes()).unwrap();
    let carried = replay.find_level(None).unwrap();
    let (mut again, mut playback) = replay.play(&carried).unwrap();
    while playback.step(&mut again).unwrap().is_some() {}
    assert_eq!(again.checksum(), sim.checksum());
}

#[test]
fn a_stage_leaves_the_squad_unnoticed_for_its_first_seconds() {
    for (seed, stage) in (1..=12).map(|stage| (u64::from(stage), stage)) {
        let mut run = Run::new(seed, Difficulty::Hard);
        run.stage = stage;
        let setup = Setup { rules: &RULES, seed, difficulty: run.difficulty, seats: 4 };
        let mut sim = Match::start(&run.load().level.unwrap(), setup);
        for _ in 0..3 * TICKS_PER_SECOND {
            sim.tick(&[]);
            assert!(sim.alarm() < Awareness::Fighting, "seed {seed}, stage {stage}");
        }
    }
}

#[test]
fn seeds_come_from_dates_and_links() {
    assert_eq!(
        [0, 1_709_251_199, 1_709_251_200, 1_798_761_599].map(daily_seed),
        [19700101, 20240229, 20240301, 20261231]
    );
    assert_eq!(
        ["42", "https://a.example/#run=42).", "#run=x"].map(|text| Run::seed_in(text).ok()),
        [Some(42), Some(42), None]
    );
}
