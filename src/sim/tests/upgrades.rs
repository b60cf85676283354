//! Each upgrade beside the same scene without it, and what a run makes of them.

use super::yard::*;
use crate::generate::Road;
use crate::level::{Class, Level, Objective, Upgrade, Upgrade::*};
use crate::replay::Replay;
use crate::run::{Prize, Run};
use crate::sim::*;
use glam::vec2;

fn fit(level: &mut Level, upgrades: &[Upgrade], damage: u32) {
    for thing in &mut level.things {
        if let Class::Player { build, .. } = &mut thing.class {
            build.upgrades = upgrades.iter().copied().collect();
            build.damage = damage;
        }
    }
}

/// What a scene comes to without and with the upgrade. The squad starts a hit point down.
fn compare<T>(upgrade: Upgrade, map: &str, scene: impl Fn(&mut Yard) -> T) -> [T; 2] {
    play([&[], &[upgrade]], map, scene)
}

fn play<T, const N: usize>(fits: [&[Upgrade]; N], map: &str, scene: impl Fn(&mut Yard) -> T) -> [T; N] {
    fits.map(|upgrades| {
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
    assert_eq!(compare(Flares, "P....", flares), [0, 3], "it is day");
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

/// The hit points that one shot that way takes from a tank that has plenty.
fn harm_of_a_shot(x: f32, y: f32) -> impl Fn(&mut Yard) -> u32 {
    move |yard| {
        *yard.change(yard.id('X')) = Health::full(50);
        yard.shoot(x, y);
        50 - yard.hp(yard.id('X'))
    }
}

fn enemies_after_a_shot(yard: &mut Yard) -> u32 {
    yard.shoot(1.0, 0.0);
    yard.sim.progress().enemies_left
}

#[test]
fn ranks_add_up() {
    assert_eq!(
        play([&[Ambush], &[Ambush; 2], &[Ambush; 3], &[Ambush; 4]], "P...X", harm_of_a_shot(1.0, 0.0)),
        [4, 6, 8, 8]
    );
    // Off the edge of the map, at a tank that has not noticed.
    assert_eq!(
        play([&[], &[Ricochet], &[Ricochet; 2]], "....... ....... P..#..X", harm_of_a_shot(3.0, -2.42)),
        [4, 8, 12]
    );
    let barrel = "P....o.. ........ .....X..";
    assert_eq!(play([&[], &[Powder], &[Powder; 2]], barrel, harm_of_a_shot(1.0, 0.0)), [0, 3, 4]);
}

#[test]
fn drawbacks_count_for_each_rank_and_not_in_released_rules() {
    let upgrades = [Camouflage, Camouflage, Silent, Ambush].into_iter().collect();
    let [today, released] =
        [&RULES, Rules::of_version(3).unwrap()].map(|rules| refitted(rules.tanks.squad, upgrades, rules));
    assert_eq!((today.hp, released.hp), (2, 4));
    assert!(today.speed < released.speed && today.reload > released.reload);
    let is_heard = |yard: &mut Yard| {
        yard.until(drive(-1.0, 0.0), 0.5, |yard| yard.get::<Awareness>(yard.id('T')) != Awareness::Calm)
    };
    assert_eq!(play([&[], &[Dozer], &[Dozer, Silent]], "....P#.T", is_heard), [false, true, false]);
}

#[test]
fn a_bankers_near_miss_hits() {
    let (map, hits) = ("......... ......... ......... P...#...X", |x| {
        move |yard: &mut Yard| harm_of_a_shot(x, -3.42)(yard) > 0
    });
    assert_eq!(compare(Homing, map, hits(3.1)), [false, true]);
    assert_eq!(compare(Shrapnel, map, hits(2.2)), [false, true]);
    let base_hp = |yard: &mut Yard| {
        yard.shoot(3.0, -2.42);
        (0..3).filter_map(|thing| yard.sim.thing_health(thing)).map(|health| health.hp).sum::<u32>()
    };
    assert_eq!(compare(Ricochet, "....... ....... P..#..B", base_hp), [9, 10]);
    assert_eq!(compare(Piercing, "P..X..X", enemies_after_a_shot), [1, 0]);
}

#[test]
fn an_ambush_or_a_burst_beats_armour_and_the_aim_line_says_so() {
    let scene = |yard: &mut Yard| {
        let (tank, gun) = (yard.id('P'), yard.id('D'));
        yard.remove_crew(gun);
        (yard.sim.shot_path(tank, yard.place(tank), 0.0, 1, Eyes::Shared).glances, enemies_after_a_shot(yard))
    };
    assert_eq!(play([&[], &[Ambush], &[Burst]], "P.....D", scene), [(true, 1), (false, 0), (false, 0)]);
}

#[test]
fn a_jammer_delays_the_alarm() {
    let alarms = |yard: &mut Yard| {
        yard.wait(5.0);
        yard.sim.tally().alarms
    };
    let mut level = level("I....T");
    let plain = alarms(&mut Yard::of(&level, 0));
    fit(&mut level, &[Jammer], 0);
    assert_eq!([plain, alarms(&mut Yard::of(&level, 0))], [1, 0]);
}

#[test]
fn a_sappers_blasts_chain_and_spare_friends_and_its_mines_hunt() {
    assert_eq!(compare(Cookoff, "P....XXXX", enemies_after_a_shot), [3, 0]);
    let ally = |yard: &mut Yard| {
        yard.remove_crew(yard.id('A'));
        hp_after_a_shot('A')(yard)
    };
    assert_eq!(compare(Sapper, "P....oA", ally), [0, 2]);
    let mined = |yard: &mut Yard| {
        yard.tick(lay_mine());
        yard.wait(4.0);
        yard.sim.progress().enemies_left
    };
    assert_eq!(play([&[Sapper], &[Sapper, Crawlers]], "P....X", mined), [1, 0]);
    assert_eq!(play([&[Sapper, Crawlers]], "P.#..X", mined), [1]);
}

/// A squad of three that is badly hurt, before and after it loses one and wins.
fn before_and_after_a_win() -> (Level, [Yard; 2]) {
    let mut level = level("P...X ..... ..... P.... ..... ..... P....");
    fit(&mut level, &[], 3);
    let [before, mut yard] = [(); 2].map(|()| Yard::of(&level, 0));
    yard.remove_crew(yard.ids('P')[1]);
    yard.shoot(0.0, 1.0);
    yard.shoot(1.0, 0.0);
    (level, [before, yard])
}

#[test]
fn a_win_carries_damage_and_losses_over_and_a_loss_ends_the_run() {
    let (run, (level, [unfinished, won])) = (Run::new(1, Difficulty::Normal), before_and_after_a_win());
    assert!(run.after(&unfinished.sim, &level).is_over());
    let after = run.after(&won.sim, &level);
    assert_eq!(
        (after.stage, after.score, after.is_choosing, &after.squad.damage[..]),
        (2, 120, true, &[2, 2][..])
    );
    let next = Sim::new(&after.load().level.unwrap(), 0, after.difficulty);
    let hp = |id: &TankId| next.world().get::<&Health>(next.tank(*id).unwrap()).unwrap().hp;
    assert_eq!(next.squad().iter().map(hp).collect::<Vec<_>>(), [2, 2]);
}

#[test]
fn a_win_brings_the_prize_of_its_road_and_an_upgrade_too() {
    let (level, [_, won]) = before_and_after_a_win();
    let mut seen = Vec::new();
    for (stage, road) in (2..20).flat_map(|stage| Road::BOTH.map(|road| (stage, road))) {
        let mut run = Run::new(1, Difficulty::Normal).taking_road(road);
        run.stage = stage;
        let (prize, after) = (run.prize(road).unwrap(), run.after(&won.sim, &level));
        let (damage, choices, points): (&[u32], _, _) = match prize {
            Prize::Spoils => (&[2, 2], 3, 20),
            Prize::Wingman => (&[2, 2, 0], 2, 20),
            Prize::Workshop => (&[0, 0], 2, 20),
            Prize::Bounty => (&[2, 2], 2, 520),
        };
        assert_eq!(
            (&after.squad.damage[..], after.choices_left(), after.score - 100 * stage),
            (damage, choices, points)
        );
        seen.extend((!seen.contains(&prize)).then_some(prize));
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn a_replay_of_a_stage_carries_its_upgrades() {
    let mut run = Run::new(3, Difficulty::Normal);
    run.stage = 5;
    run.squad.upgrades = Upgrade::ALL.iter().chain(Upgrade::ALL).copied().collect();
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
    for (seed, stage) in (1..=24).map(|stage| (u64::from(stage), stage)) {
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
