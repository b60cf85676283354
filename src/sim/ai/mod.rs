//! The computer's crews.

use super::math::{Dice, TICK, angle_of, lowest, run_down, turn_between, turn_towards};
use super::{Command, Pose, Sim, Tank};
use crate::level::Route;
use glam::Vec2;

/// On every enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Awareness {
    #[default]
    Calm,
    Searching,
    Fighting,
}

/// On every enemy: the way that a sniper's shell will go, while it shows its aim.
#[derive(Clone, Debug, Default)]
pub struct AimLine {
    /// From the muzzle, through each bounce. Empty when it isn't aiming.
    pub points: Vec<Vec2>,
    /// From 0 to 1, when it fires.
    pub charge: f32,
}

#[derive(Debug, Default)]
pub struct Radio {
    pub last_report: Option<Vec2>,
}

pub struct Brain {
    dice: Dice,
    pause: f32,
}

impl Brain {
    pub fn new(_: Pose, dice: Dice) -> Self {
        Self { dice, pause: 1.0 }
    }
    pub fn shot_from(&mut self, _: Vec2) {}
    pub fn send_hunting(&mut self) {}
    pub fn patrol(&mut self, _: &Route, _: f32) {}
}

pub fn think(sim: &mut Sim) {
    for (tank, pose, brain, command) in sim
        .world
        .query_mut::<(&Tank, &Pose, &mut Brain, &mut Command)>()
    {
        if Some(tank.id) == sim.squad.selected {
            continue;
        }
        let (at, crew) = (pose.position, tank.spec.crew);
        let foes = sim
            .census
            .tanks_near(at, crew.sight)
            .filter(|other| other.team != tank.team);
        let seen = foes
            .map(|foe| foe.pose.position)
            .filter(|foe| sim.terrain.sees(at, *foe));
        *command = lowest(seen, |foe| foe.distance(at)).map_or_else(Command::default, |foe| {
            let aim = turn_towards(pose.turret, angle_of(foe - at), crew.turret_turn * TICK);
            let fire =
                run_down(&mut brain.pause) && turn_between(aim, angle_of(foe - at)).abs() < 0.05;
            if fire {
                brain.pause = crew.pause * brain.dice.between(0.7, 1.3);
            }
            let closes_in = tank.slot.is_none() && foe.distance(at) > crew.standoff;
            Command::new(
                if closes_in { foe - at } else { Vec2::ZERO },
                Some(aim),
                fire,
                false,
            )
        });
    }
}
