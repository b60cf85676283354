//! Small random wired levels. Each that `check` passes without a warning must come to an end.
//!
//! `check` assumes that whatever lies across water can be shot, which is not always so. These levels leave
//! that case out: a river always has a ford, and is never the side of a closed room.

use crate::level::{self, Files, Level};
use crate::sim::{Bot, Difficulty, Loss, Match, Outcome, Setup, TICKS_PER_SECOND};
use fastrand::Rng;
use std::borrow::Cow;
use std::path::Path;

const SIZE: [u32; 2] = [17, 11];
const PATIENCE: u32 = 240 * TICKS_PER_SECOND;

/// A map being drawn, with tiles of ten pixels.
struct Sketch {
    dice: Rng,
    free: Vec<[u32; 2]>,
    /// Each object's class and cell, and its properties so far.
    objects: Vec<(&'static str, [u32; 2], String)>,
    routes: String,
}

fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<property name="{name}" value="{value}"/>"#)
}

impl Sketch {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())]
    }

    fn put(&mut self, class: &'static str, cell: [u32; 2], properties: String) {
        self.free.retain(|other| *other != cell);
        self.objects.push((class, cell, properties));
    }

    /// Anywhere west of column `before`.
    fn scatter(&mut self, class: &'static str, before: u32, properties: String) {
        if let Some(cell) =
            self.dice.choice(self.free.iter().filter(|cell| cell[0] < before).copied().collect::<Vec<_>>())
        {
            self.put(class, cell, properties);
        }
    }

    /// A line of wall or water across the map, with one or two ways through.
    fn divide(&mut self, solid: &'static str, cells: Vec<[u32; 2]>) {
        let doors = [self.pick(&cells), self.pick(&cells)];
        let doors = &doors[..self.dice.usize(1..=2)];
        let ways_through: &[_] = if solid == "water" {
            &["crate", "gap"]
        } else {
            &["gate", "gate", "open gate", "open gate", "crate", "gap"]
        };
        if solid == "water" {
            self.free.retain(|[x, y]| x.abs_diff(doors[0][0]) > 1 || *y != doors[0][1]);
        }
        for cell in cells {
            match self.pick(ways_through) {
                _ if !doors.contains(&cell) => self.put(solid, cell, String::new()),
                "open gate" => self.put("gate", cell, property("open", true)),
                "gap" => self.free.retain(|other| *other != cell),
                class => self.put(class, cell, String::new()),
            }
        }
    }

    fn route(&mut self) -> String {
        let mut point =
            || format!("{},{}", self.dice.u32(..SIZE[0]) * 10 + 5, self.dice.u32(..SIZE[1]) * 10 + 5);
        let (points, name) = ([point(), point(), point()].join(" "), format!("route{}", self.objects.len()));
        let id = 1000 + self.objects.len();
        self.routes +=
            &format!(r#"<object id="{id}" name="{name}" x="0" y="0"><polyline points="{points}"/></object>"#);
        property("route", name)
    }

    fn wire(&mut self) {
        let can_happen = ["switch", "trigger", "pickup", "enemy", "spawner", "barrel", "hint"];
        let causes: Vec<_> =
            (0..self.objects.len()).filter(|index| can_happen.contains(&self.objects[*index].0)).collect();
        for index in 0..self.objects.len() {
            let chance = match self.objects[index].0 {
                "gate" => 0.9,
                "exit" | "enemy" | "spawner" | "pickup" | "ally" | "hint" => 0.2,
                _ => 0.0,
            };
            if self.dice.f32() < chance {
                let cause = self.pick(&causes);
                self.objects[index].2 += &property("when", format!("thing{cause}"));
            }
        }
    }
}

fn random_map(seed: u64) -> String {
    let free = (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| [x, y])).collect();
    let mut map = Sketch { dice: Rng::with_seed(seed), free, objects: Vec::new(), routes: String::new() };
    let objective = map.pick(&["destroy", "hunt", "defend", "escape", "escape", "escort", "escort"]);
    for x in [5, 11] {
        let solid = map.pick(&["wall", "wall", "wall", "water"]);
        map.divide(solid, (0..SIZE[1]).map(|y| [x, y]).collect());
    }
    if map.objects.iter().all(|(class, ..)| *class != "water") && map.dice.bool() {
        map.divide("wall", (6..11).map(|x| [x, 5]).collect());
    }
    let (anywhere, sturdy) = (SIZE[0], property("hp", 500));
    for _ in 0..map.dice.u32(1..=4) {
        map.scatter("player", 5, sturdy.clone());
    }
    for _ in 0..map.dice.u32(1..=3) {
        let kind = map.pick(&["sentry", "gunner", "scout", "sniper", "sapper", "stalker", "heavy", "mortar"]);
        let route = if map.dice.u32(..4) == 0 { map.route() } else { String::new() };
        map.scatter("enemy", anywhere, property("kind", kind) + &property("target", true) + &route);
    }
    for _ in 0..map.dice.u32(1..=2) {
        let route = if map.dice.bool() { map.route() } else { String::new() };
        match objective {
            "escort" => map.scatter("ally", 5, sturdy.clone() + &route),
            "defend" => map.scatter("base", 5, sturdy.clone()),
            _ => {}
        }
        map.scatter("exit", anywhere, String::new());
    }
    for _ in 0..map.dice.u32(4..10) {
        let class = map.pick(&[
            "switch", "trigger", "trigger", "pickup", "hint", "spawner", "barrel", "crate", "wall", "bush",
        ]);
        let properties = match class {
            "hint" => property("text", "Go on"),
            "spawner" => property("count", 2) + &property("every", 2),
            _ => String::new(),
        };
        map.scatter(class, anywhere, properties);
    }
    map.wire();
    let object = |(index, (class, [x, y], properties)): (usize, &(&str, [u32; 2], String))| {
        let (id, x, y) = (index + 1, x * 10 + 5, y * 10 + 5);
        format!(
            "<object id=\"{id}\" name=\"thing{index}\" type=\"{class}\" x=\"{x}\" y=\"{y}\"><properties>{properties}</properties></object>\n"
        )
    };
    let (objects, routes) = (map.objects.iter().enumerate().map(object).collect::<String>(), map.routes);
    let ([width, height], properties) =
        (SIZE, property("objective", objective) + &property("spotting", seed.is_multiple_of(2)));
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">
<properties>{properties}</properties><objectgroup>{objects}{routes}</objectgroup></map>"#
    )
}

struct OneFile(String);

impl Files for OneFile {
    fn read(&self, _: &Path) -> std::io::Result<Cow<'_, [u8]>> {
        Ok(self.0.as_bytes().into())
    }
}

fn play(level: &Level, seed: u64) -> Option<Outcome> {
    let (mut game, mut bot) = (Match::start(level, Setup::alone(seed, Difficulty::Normal)), Bot::new(seed));
    while game.outcome().is_none() && game.ticks() < PATIENCE {
        game.tick(&[bot.input(&game)]);
    }
    if game.outcome() == Some(Outcome::Lost(Loss::DeadEnd)) {
        let mut sim = game.sim;
        sim.referee.ending = None;
        while sim.outcome().is_none() && sim.ticks() < PATIENCE / 2 {
            sim.tick(&[bot.input(&sim)]);
        }
        assert_ne!(sim.outcome(), Some(Outcome::Won), "seed {seed} was called a dead end, and was then won");
        return Some(Outcome::Lost(Loss::DeadEnd));
    }
    game.outcome()
}

/// `HULLDOWN_SEEDS=5000` tries more. Each map that does not end is written to the temporary folder.
#[test]
fn every_clean_level_is_won_or_lost() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    let (mut outcomes, mut stuck) = (Vec::new(), Vec::new());
    for seed in 0..seeds {
        let map = OneFile(random_map(seed));
        let loaded = level::load("random.tmx", &map);
        if loaded.problems.is_empty() {
            outcomes.push(play(&loaded.level.unwrap(), seed));
            if outcomes.last() == Some(&None) {
                stuck.push(std::env::temp_dir().join(format!("stuck-{seed}.tmx")));
                std::fs::write(stuck.last().unwrap(), map.0).unwrap();
            }
        }
    }
    let count = |outcome| outcomes.iter().filter(|other| **other == Some(outcome)).count();
    let (won, dead_ends) = (count(Outcome::Won), count(Outcome::Lost(Loss::DeadEnd)));
    println!("{} clean levels: {won} won, {dead_ends} dead ends, {} stuck", outcomes.len(), stuck.len());
    assert!(stuck.is_empty(), "`hulldown sim MAP --bot --seed N` never ends for {stuck:#?}");
    assert!(won > outcomes.len() / 2 && dead_ends > 0 && outcomes.len() as u64 > seeds / 5);
}
