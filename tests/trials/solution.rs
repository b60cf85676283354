//! The steps of `solutions.txt`, and a player that carries them out.

use glam::Vec2;
use hulldown::unstable::level::Level;
use hulldown::unstable::replay::Replay;
use hulldown::unstable::sim::{
    Command, Difficulty, Input, Match, Motion, Outcome, Pose, Setup, TICKS_PER_SECOND,
};
use std::f32::consts::{PI, TAU};

/// The turret swings and then rests before a shot, so that whoever watches can read the aim line.
const SWING: u32 = 15;
const REST: u32 = 45;
/// Tiles from a place at which the tank is there.
const ARRIVED: f32 = 0.1;
const LONGEST_DRIVE: u32 = 8 * TICKS_PER_SECOND;
/// For shells, mines and bombs to do their work after the last step.
const LONGEST_WAIT: u32 = 15 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Drive(Vec2),
    Wait { ticks: u32 },
    Aim { degrees: f32 },
    Fire { degrees: f32, tick: Option<u32> },
    Mine,
    Flare(Vec2),
    Lights,
}

impl Step {
    pub fn parse(text: &str) -> Self {
        let number = |word: &str| word.parse::<f32>().unwrap_or_else(|_| panic!("bad number in \"{text}\""));
        let ticks = |word| (number(word) * TICKS_PER_SECOND as f32).round() as u32;
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["drive", x, y] => Self::Drive(Vec2::new(number(x), number(y))),
            ["wait", seconds] => Self::Wait { ticks: ticks(seconds) },
            ["aim", angle] => Self::Aim { degrees: number(angle) },
            ["fire", angle] => Self::Fire { degrees: number(angle), tick: None },
            ["fire", angle, "at", time] => Self::Fire { degrees: number(angle), tick: Some(ticks(time)) },
            ["mine"] => Self::Mine,
            ["flare", x, y] => Self::Flare(Vec2::new(number(x), number(y))),
            ["lights"] => Self::Lights,
            _ => panic!("\"{text}\" is not a step"),
        }
    }
}

/// The steps that `solutions` gives for the trial of that name.
pub fn steps_of(name: &str, solutions: &str) -> Vec<Step> {
    let line = solutions.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    line.unwrap_or_else(|| panic!("{name} has no solution")).split(',').map(Step::parse).collect()
}

/// One try at a trial, recorded as it goes.
#[derive(Clone)]
pub struct Attempt {
    pub game: Match,
    pub replay: Replay,
}

impl Attempt {
    pub fn start(level: &Level, seed: u64) -> Self {
        let setup = Setup::alone(seed, Difficulty::Normal);
        Self { game: Match::start(level, setup), replay: Replay::new(level, setup).without_level() }
    }

    /// Takes the steps, and waits for the end.
    pub fn play(mut self, steps: &[Step]) -> Self {
        steps.iter().for_each(|step| self.take(*step));
        self.wait(LONGEST_WAIT);
        self
    }

    pub fn is_won(&self) -> bool {
        self.game.outcome() == Some(Outcome::Won)
    }

    pub fn take(&mut self, step: Step) {
        match step {
            Step::Drive(place) => self.drive(place),
            Step::Wait { ticks } => self.wait(ticks),
            Step::Aim { degrees } => self.swing(degrees.to_radians()),
            Step::Fire { degrees, tick } => {
                let aim = degrees.to_radians();
                self.swing(aim);
                self.wait(tick.map_or(REST, |tick| tick.saturating_sub(self.game.ticks())));
                self.tick(Command::new(Vec2::ZERO, Some(aim), true, false));
            }
            Step::Mine => self.tick(Command::new(Vec2::ZERO, None, false, true)),
            Step::Flare(place) => self.tick(Command::default().lobbing(place)),
            Step::Lights => self.tick(Input { lights: true, ..Input::default() }),
        }
    }

    fn tick(&mut self, input: impl Into<Input>) {
        if self.game.ending().is_none() {
            let inputs = [input.into()];
            self.game.tick(&inputs);
            self.replay.record(&inputs, &self.game);
        }
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(Input::default()));
    }

    fn tank(&self) -> Option<(Pose, Motion)> {
        let (world, tank) = (self.game.world(), self.game.tank(self.game.selected()?)?);
        Some((*world.get::<&Pose>(tank).ok()?, *world.get::<&Motion>(tank).ok()?))
    }

    fn swing(&mut self, aim: f32) {
        let Some((pose, _)) = self.tank() else { return };
        let turn = (aim - pose.turret + PI).rem_euclid(TAU) - PI;
        if turn.abs() < 0.001 {
            return;
        }
        for left in (0..SWING).rev() {
            self.tick(Command::new(Vec2::ZERO, Some(aim - turn * left as f32 / SWING as f32), false, false));
        }
    }

    /// In a straight line. It lets go just early enough to stop there on firm ground.
    fn drive(&mut self, place: Vec2) {
        let stopping = self.game.rules().driving.spin_up / 2.0;
        for _ in 0..LONGEST_DRIVE {
            let Some((pose, motion)) = self.tank() else { return };
            let way = place - pose.position;
            if (way - motion.velocity * stopping).length() < ARRIVED / 2.0 || way.length() < ARRIVED {
                return;
            }
            self.tick(Command::new(way.normalize(), None, false, false));
        }
    }
}
