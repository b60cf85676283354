//! The harness for the scenarios.

use crate::level::{Bounds, Class, Difficulties, EnemyKind, Level, Look, PickupKind, Shape, Thing, Tripper};
use crate::sim::ai::Computer;
use crate::sim::math::angle_of;
use crate::sim::{Command, Difficulty, Event, Health, Input, Match, Pose, Setup, TICKS_PER_SECOND, TankId};
use glam::{Vec2, vec2};
use hecs::Component;

/// Map pixels in a tile.
pub const TILE: f32 = 32.0;

fn class_of(symbol: char) -> Option<Class> {
    let enemy = |kind| Class::Enemy { kind, hp: None, route: None, target: false, build: Box::default() };
    Some(match symbol {
        '.' => return None,
        'P' => Class::Player { hp: None, build: Box::default() },
        // A squad tank that outlasts any scenario.
        'I' => Class::Player { hp: Some(1000), build: Box::default() },
        // `X` is a gunner with no crew.
        'G' | 'X' => enemy(EnemyKind::Gunner),
        'T' => enemy(EnemyKind::Sentry),
        'S' => enemy(EnemyKind::Scout),
        'N' => enemy(EnemyKind::Sniper),
        'M' => enemy(EnemyKind::Sapper),
        'K' => enemy(EnemyKind::Stalker),
        'H' => enemy(EnemyKind::Heavy),
        'Q' => enemy(EnemyKind::Searchlight),
        'R' => enemy(EnemyKind::Mortar),
        'D' => enemy(EnemyKind::DugIn),
        'Y' => enemy(EnemyKind::Decoy),
        'Z' => enemy(EnemyKind::Listener),
        'A' => Class::Ally { kind: EnemyKind::Gunner, hp: None, route: None, build: Box::default() },
        'L' => Class::Light { color: [255; 4], radius: 7.0, cone: None, on: true, lamp: true },
        '|' => Class::Gate { open: false, bounce: true },
        '/' => Class::Gate { open: true, bounce: true },
        '!' => Class::Switch { repeat: false },
        't' => Class::Trigger { by: Tripper::Squad },
        '%' => Class::Wall { bounce: false },
        '#' => Class::Wall { bounce: true },
        'c' => Class::Crate { hp: None, holds: None },
        'o' => Class::Barrel,
        '*' => Class::Bush,
        '~' => Class::Water,
        'B' => Class::Base { hp: None },
        'E' => Class::Exit,
        '+' => Class::Pickup { kind: PickupKind::Repair },
        's' => Class::Pickup { kind: PickupKind::Shield },
        'r' => Class::Pickup { kind: PickupKind::Radar },
        'f' => Class::Pickup { kind: PickupKind::Rapid },
        _ => panic!("no class for {symbol:?}"),
    })
}

/// A thing that fills the tile round `centre`, which is in tiles.
pub fn thing(class: Class, centre: Vec2) -> Thing {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    let corners = corners.map(|corner| (centre + Vec2::from(corner)) * TILE);
    Thing {
        name: String::new(),
        class,
        centre: centre * TILE,
        facing: 0.0,
        foot: corners[2].y,
        shapes: vec![Shape::Polygon(corners.to_vec())],
        picture: None,
        bare: true,
        look: Look::default(),
        wire: None,
        difficulties: Difficulties::ALL,
    }
}

pub fn open_ground(size: Vec2) -> Level {
    let bounds = Bounds { min: Vec2::ZERO, max: size * TILE };
    Level { tile: Vec2::splat(TILE), bounds, ..Level::default() }
}

/// One row for each word. Things are named by their symbols. An enemy with a crew faces the first
/// squad tank, and the rest face east.
pub fn level(map: &str) -> Level {
    let rows: Vec<_> = map.split_whitespace().collect();
    let mut level = open_ground(vec2(rows[0].len() as f32, rows.len() as f32));
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let placed = class_of(symbol).map(|class| thing(class, vec2(x as f32, y as f32) + 0.5));
            level.things.extend(placed.map(|thing| Thing { name: symbol.into(), ..thing }));
        }
    }
    let squad =
        level.things.iter().find(|thing| matches!(thing.class, Class::Player { .. })).map(|tank| tank.centre);
    for thing in level
        .things
        .iter_mut()
        .filter(|thing| matches!(thing.class, Class::Enemy { .. }) && thing.name != "X")
    {
        thing.facing = squad.map_or(0.0, |squad| angle_of(squad - thing.centre));
    }
    level
}

pub fn drive(x: f32, y: f32) -> Input {
    Command::new(vec2(x, y), None, false, false).into()
}

pub fn fire(x: f32, y: f32) -> Input {
    Command::new(Vec2::ZERO, Some(angle_of(vec2(x, y))), true, false).into()
}

pub fn lay_mine() -> Input {
    Command::new(Vec2::ZERO, None, false, true).into()
}

/// How many of a yard's events match a pattern.
macro_rules! count {
    ($yard:expr, $($pattern:tt)+) => {
        $yard.log.iter().filter(|(_, event)| matches!(event, $($pattern)+)).count()
    };
}

/// The times of those events, in seconds.
macro_rules! times {
    ($yard:expr, $($pattern:tt)+) => {{
        let found = $yard.log.iter().filter(|(_, event)| matches!(event, $($pattern)+));
        found.map(|(time, _)| *time).collect::<Vec<f32>>()
    }};
}

pub(super) use {count, times};

pub struct Yard {
    pub sim: Match,
    /// Every event so far, after its time in seconds.
    pub log: Vec<(f32, Event)>,
    /// By id.
    names: Vec<String>,
}

impl Yard {
    pub fn new(map: &str) -> Self {
        Self::of(&level(map), 0)
    }

    pub fn of(level: &Level, seed: u64) -> Self {
        Self::at(level, seed, Difficulty::Normal)
    }

    pub fn at(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        let is_tank = |thing: &&Thing| {
            matches!(thing.class, Class::Player { .. } | Class::Enemy { .. } | Class::Ally { .. })
        };
        let names = level.things.iter().filter(is_tank).map(|thing| thing.name.clone()).collect();
        let mut yard =
            Self { sim: Match::start(level, Setup::alone(seed, difficulty)), log: Vec::new(), names };
        for dummy in yard.ids('X') {
            yard.remove_crew(dummy);
        }
        yard
    }

    /// The same map on several seeds, for behaviour that must not hang on luck.
    pub fn seeds(map: &str) -> impl Iterator<Item = Self> + use<> {
        let level = level(map);
        (0..6).map(move |seed| Self::of(&level, seed))
    }

    pub fn remove_crew(&mut self, tank: TankId) {
        let entity = self.sim.tank(tank).unwrap();
        self.sim.world.remove_one::<Computer>(entity).unwrap();
    }

    pub fn ids(&self, symbol: char) -> Vec<TankId> {
        let named = (0..).zip(&self.names).filter(|(_, name)| name.starts_with(symbol));
        named.map(|(id, _)| TankId(id)).collect()
    }

    pub fn id(&self, symbol: char) -> TankId {
        self.ids(symbol)[0]
    }

    pub fn get<T: Component + Clone>(&self, tank: TankId) -> T {
        let entity = self.sim.tank(tank).expect("the tank is alive");
        (*self.sim.world.get::<&T>(entity).unwrap()).clone()
    }

    pub fn change<T: Component>(&mut self, tank: TankId) -> &mut T {
        let entity = self.sim.tank(tank).expect("the tank is alive");
        self.sim.world.query_one_mut::<&mut T>(entity).unwrap()
    }

    /// Lets the rules see a change that was made by hand.
    pub fn take_snapshot(&mut self) {
        let sim = &mut self.sim.sim;
        sim.snapshot.take_all(&mut sim.world, sim.setup.rules);
    }

    pub fn place(&self, tank: TankId) -> Vec2 {
        self.get::<Pose>(tank).position
    }

    /// Zero once it is destroyed.
    pub fn hp(&self, tank: TankId) -> u32 {
        self.sim.tank(tank).map_or(0, |_| self.get::<Health>(tank).hp)
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_all(&[input]);
    }

    /// With an input for each seat.
    pub fn tick_all(&mut self, inputs: &[Input]) {
        self.sim.tick(inputs);
        let time = self.sim.ticks() as f32 / TICKS_PER_SECOND as f32;
        self.log.extend(self.sim.events().iter().map(|event| (time, *event)));
    }

    pub fn hold(&mut self, input: Input, seconds: f32) {
        self.until(input, seconds, |_| false);
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(Input::default(), seconds);
    }

    /// Holds an input until `done`, and says whether that came in time.
    pub fn until(&mut self, input: Input, seconds: f32, mut done: impl FnMut(&Self) -> bool) -> bool {
        (0..(seconds * TICKS_PER_SECOND as f32).round() as u32).any(|_| {
            self.tick(input);
            done(self)
        })
    }

    pub fn wait_for(&mut self, seconds: f32, done: impl FnMut(&Self) -> bool) -> bool {
        self.until(Input::default(), seconds, done)
    }

    /// Waits, with a look at every tick.
    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&Self)) {
        self.wait_for(seconds, |yard| {
            look(yard);
            false
        });
    }

    /// Fires one shell that way, and waits for it to land.
    pub fn shoot(&mut self, x: f32, y: f32) {
        self.tick(fire(x, y));
        self.wait(2.0);
    }
}
