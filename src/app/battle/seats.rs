//! The seats: which are at this screen, what they are called, and whose side they are on.

use super::Battle;
use crate::sim::Pose;
use crate::view;

impl Battle {
    /// How many are at this screen's controls. A replay, the backdrop and a watcher have none.
    pub fn people(&self) -> usize {
        self.own.len()
    }

    pub fn is_co_op(&self) -> bool {
        self.rounds().is_none() && self.sim.seats().len() > 1
    }

    /// The tank of this screen's first seat, where it is drawn.
    pub fn leader(&self) -> Option<Pose> {
        self.pose(self.own.start)
    }

    pub fn pose(&self, seat: usize) -> Option<Pose> {
        view::pose_of(&self.sim, (*self.sim.seats().get(seat)?)?, self.between())
    }

    pub fn name_of(&self, seat: usize) -> String {
        if let Some(name) = self.names.get(seat) {
            return name.clone();
        }
        let who = match self.mode.people_seated(&self.party) {
            Some(people) if seat < people => "Player",
            Some(_) => "Bot",
            None => "Seat",
        };
        format!("{who} {}", seat + 1)
    }

    /// The seats of a side in versus, such as "Player 1 and Bot 3".
    pub fn name_of_side(&self, side: usize) -> String {
        self.seats_of(side).map(|seat| self.name_of(seat)).collect::<Vec<_>>().join(" and ")
    }

    /// A side goes by its first seat.
    pub fn seats_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.sim.seats().len()).filter(move |seat| self.sim.side(*seat) == side)
    }

    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.sim.seats().len()).filter(|seat| self.sim.side(*seat) == *seat)
    }
}
