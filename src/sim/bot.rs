//! A player for when there is none.

use super::math::{Dice, angle_of, lowest};
use super::{Command, Input, Sim};

pub struct Bot {
    dice: Dice,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
        }
    }

    /// What to pass to the next `Sim::tick`.
    pub fn input(&mut self, sim: &Sim) -> Input {
        let Some(at) = sim.leader().map(|leader| leader.pose.position) else {
            return Input::default();
        };
        let Some(goal) = lowest(sim.pointers(), |pointer| pointer.at.distance(at)) else {
            return Input::default();
        };
        let fire = sim.terrain.sees(at, goal.at) && self.dice.chance(0.05);
        Command::new(goal.at - at, Some(angle_of(goal.at - at)), fire, false).into()
    }
}
