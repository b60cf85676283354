//! How the rules scale: `cargo bench --bench sim`. Add `-- battle`, `-- map`, `-- wiring`,
//! `-- memory` or `-- clone` for one part alone.

use glam::{Vec2, vec2};
use hulldown::unstable::level::{
    Bounds, Class, Difficulties, EnemyKind, Level, Look, Shape, Thing, Wire, campaign,
};
use hulldown::unstable::sim::{Awareness, Bot, Difficulty, Event, Match, Setup, Sim, TICKS_PER_SECOND};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// Enough that nothing is destroyed, so a battle is the same size from start to finish.
const TOUGH: Option<u32> = Some(1_000_000);
const KINDS: [EnemyKind; 7] = {
    use EnemyKind::*;
    [Sentry, Gunner, Scout, Sniper, Sapper, Stalker, Heavy]
};

/// A square map of one-pixel tiles, filled a free cell at a time.
struct Field {
    level: Level,
    taken: HashSet<[u32; 2]>,
    random: Pcg32,
}

impl Field {
    fn new(side: u32) -> Self {
        let bounds = Bounds { min: Vec2::ZERO, max: Vec2::splat(side as f32) };
        let level = Level { tile: Vec2::ONE, bounds, ..Level::default() };
        Self { level, taken: HashSet::new(), random: Pcg32::seed_from_u64(1) }
    }

    /// Puts `count` things in the square of `side` cells at the top left.
    fn scatter(&mut self, count: usize, side: u32, class: impl Fn(usize) -> Class) {
        let cells = std::iter::repeat_with(|| [(); 2].map(|()| self.random.next_u32() % side));
        for (index, [x, y]) in cells.filter(|cell| self.taken.insert(*cell)).take(count).enumerate() {
            let corner = vec2(x as f32, y as f32);
            let outline = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|offset| corner + offset);
            self.level.things.push(Thing {
                name: String::new(),
                class: class(index),
                centre: corner + 0.5,
                facing: 0.0,
                foot: corner.y + 1.0,
                shapes: vec![Shape::Polygon(outline.to_vec())],
                picture: None,
                bare: true,
                look: Look::default(),
                wire: None,
                difficulties: Difficulties::ALL,
            });
        }
    }

    /// Half of them the squad's and half enemies of every kind, all mixed up among crates.
    fn add_battle(&mut self, tanks: usize, side: u32) {
        self.scatter(tanks / 2, side, |_| Class::Player { hp: TOUGH, build: Box::default() });
        self.scatter(tanks / 2, side, |index| Class::Enemy {
            kind: KINDS[index % KINDS.len()],
            hp: TOUGH,
            route: None,
            target: false,
            build: Box::default(),
        });
        self.scatter(tanks * 4, side, |_| Class::Crate { hp: TOUGH, holds: None });
    }
}

/// A battle that is under way, and what its ticks have cost.
struct Run {
    sim: Sim,
    milliseconds: Vec<f64>,
    shots: usize,
}

impl Run {
    fn new(level: &Level) -> Self {
        let mut sim = Sim::new(level, 1, Difficulty::Normal);
        (0..3 * TICKS_PER_SECOND).for_each(|_| sim.tick(&[]));
        Self { sim, milliseconds: Vec::new(), shots: 0 }
    }

    fn play_a_second(&mut self) {
        for _ in 0..TICKS_PER_SECOND {
            let start = Instant::now();
            self.sim.tick(&[]);
            self.milliseconds.push(start.elapsed().as_secs_f64() * 1000.0);
            self.shots +=
                self.sim.events().iter().filter(|event| matches!(event, Event::Fired { .. })).count();
        }
    }

    /// Prints a line, and returns the mean.
    fn report(mut self, name: &str) -> f64 {
        self.milliseconds.sort_by(f64::total_cmp);
        let ticks = self.milliseconds.len();
        let mean = self.milliseconds.iter().sum::<f64>() / ticks as f64;
        let [median, slow] = [50, 99].map(|percent| self.milliseconds[ticks * percent / 100]);
        let mut awareness = self.sim.world().query::<&Awareness>();
        let fighting: Vec<_> = awareness.iter().map(|state| *state == Awareness::Fighting).collect();
        println!(
            "{name}: {mean:.3} ms a tick (median {median:.3}, 99th percentile {slow:.3}); {} shots a second, {}% of enemies fighting",
            self.shots * TICKS_PER_SECOND as usize / ticks,
            100 * fighting.iter().filter(|fights| **fights).count() / fighting.len(),
        );
        mean
    }
}

/// They take turns, so that a busy machine slows both alike.
fn compare(levels: [(&str, &Level); 2]) {
    let mut runs = levels.map(|(name, level)| (name, Run::new(level)));
    for _ in 0..20 {
        runs.iter_mut().for_each(|(_, run)| run.play_a_second());
    }
    let [first, second] = runs.map(|(name, run)| run.report(name));
    println!("the second costs {:.2} times the first\n", second / first);
}

fn battle_of(tanks: usize, side: u32) -> Level {
    let mut field = Field::new(side);
    field.add_battle(tanks, side);
    field.level
}

fn battle() {
    compare([
        ("100 tanks, 400 crates", &battle_of(100, 57)),
        ("1,000 tanks, 4,000 crates", &battle_of(1000, 180)),
    ]);
}

fn map() {
    let [small, large] = [64, 1024].map(|side| {
        let mut field = Field::new(side);
        field.add_battle(100, 57);
        field.scatter((side * side / 10) as usize, side, |_| Class::Wall { bounce: true });
        field.level
    });
    let (start, before) = (Instant::now(), heap_in_use());
    let sim = Sim::new(&large, 1, Difficulty::Normal);
    let (things, megabytes) = (large.things.len(), (heap_in_use() - before) / 1_000_000);
    println!("1024 x 1024 with {things} things starts in {:.0?} and takes {megabytes} MB", start.elapsed());
    drop(sim);
    compare([("100 tanks on 64 x 64", &small), ("100 tanks on 1024 x 1024", &large)]);
}

/// Gates, lights, pickups and hints, each waiting for a crate of the battle and a switch or trigger.
fn wiring() {
    let mut field = Field::new(128);
    field.add_battle(100, 57);
    let (plain, first) = (field.level.clone(), field.level.things.len());
    field.taken.extend((0..57).flat_map(|y| (0..57).map(move |x| [x, y])));
    field.scatter(1000, 128, |index| match index % 4 {
        0 => Class::Gate { open: true, bounce: true },
        1 => Class::Light { color: [255; 4], radius: 5.0, cone: None, on: false, lamp: false },
        2 => Class::Pickup { kind: Default::default() },
        _ => Class::Hint { text: "Onward".into(), speaker: String::new() },
    });
    field.scatter(100, 128, |index| {
        if index % 2 == 0 {
            Class::Switch { repeat: false }
        } else {
            Class::Trigger { by: Default::default() }
        }
    });
    for (index, thing) in field.level.things[first..first + 1000].iter_mut().enumerate() {
        thing.wire = Some(Box::new(Wire {
            when: [100 + index % 400, first + 1000 + index % 100].into(),
            after: 0.0,
            every: 0.0,
        }));
    }
    compare([("100 tanks", &plain), ("100 tanks, 1,000 wired things", &field.level)]);
}

fn heap_in_use() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// The bot and its squad against waves that never end.
fn memory() {
    let mut field = Field::new(40);
    field.scatter(3, 40, |_| Class::Player { hp: TOUGH, build: Box::default() });
    field.scatter(200, 40, |_| Class::Crate { hp: Some(20), holds: None });
    field.scatter(60, 40, |_| Class::Wall { bounce: true });
    field.scatter(KINDS.len(), 40, |index| Class::Spawner {
        kind: KINDS[index],
        count: 1000,
        after: 4.0 * index as f32,
        every: 28.0,
        hp: None,
        route: None,
        build: Box::default(),
    });
    let before = heap_in_use();
    let (mut sim, mut bot) = (Sim::new(&field.level, 1, Difficulty::Normal), Bot::new(1));
    for tick in 1..=30 * MINUTE {
        let input = bot.input(&sim);
        sim.tick(&[input]);
        if tick % (5 * MINUTE) == 0 || tick == MINUTE {
            let progress = sim.progress();
            let (kilobytes, destroyed) =
                ((heap_in_use() - before) / 1000, progress.enemies_total - progress.enemies_left);
            println!("minute {:>2}: {kilobytes} KB of heap, {destroyed} enemies destroyed", tick / MINUTE);
        }
    }
}

/// The bot plays each mission. Every tick is timed beside a clone, with the clone's drop, and a state hash.
fn clone() {
    let mut rows = Vec::new();
    for mission in campaign() {
        let (level, mut seconds, mut ticks) = (mission.load().level.unwrap(), [0.0; 3], 0);
        for seed in 0..5 {
            let (mut game, mut bot) =
                (Match::start(&level, Setup::alone(seed, Difficulty::Normal)), Bot::new(seed));
            while game.ending().is_none() && game.ticks() < 3 * MINUTE {
                let (input, start) = (bot.input(&game), Instant::now());
                // The copy is alive during the tick, so the tick pays for whatever they shared.
                let copy = game.clone();
                let cloned = Instant::now();
                game.tick(&[input]);
                let ticked = Instant::now();
                drop(black_box(copy));
                let dropped = Instant::now();
                black_box(game.state_hash());
                let times = [ticked - cloned, (cloned - start) + (dropped - ticked), dropped.elapsed()];
                seconds.iter_mut().zip(times).for_each(|(sum, time)| *sum += time.as_secs_f64());
            }
            ticks += game.ticks();
        }
        rows.push((seconds.map(|sum| 1e6 * sum / f64::from(ticks)), level.title));
    }
    rows.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]));
    for ([tick, clone, hash], title) in rows {
        println!(
            "{title:<16} tick {tick:>5.1} µs, clone {clone:>5.1} µs ({:.1} ticks), hash {hash:>5.1} µs",
            clone / tick
        );
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in
        [("battle", battle as fn()), ("map", map), ("wiring", wiring), ("memory", memory), ("clone", clone)]
    {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part();
        }
    }
}
