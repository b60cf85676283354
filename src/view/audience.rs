//! Whom a picture is for.

use crate::sim::{Eyes, Sim, TankId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Audience {
    pub eyes: Eyes,
    /// The first of the seats that it follows, and the one after the last.
    seats: [usize; 2],
}

impl Audience {
    /// Everyone is at one screen.
    pub const SHARED: Self = Self { eyes: Eyes::Shared, seats: [0, usize::MAX] };

    pub fn new(eyes: Eyes, seats: Range<usize>) -> Self {
        Self { eyes, seats: [seats.start, seats.end] }
    }

    pub fn seats(self, sim: &Sim) -> Range<usize> {
        self.seats[0]..self.seats[1].min(sim.seats().len())
    }

    /// The tanks that its seats drive.
    pub fn tanks(self, sim: &Sim) -> impl Iterator<Item = TankId> {
        self.seats(sim).filter_map(|seat| sim.seats()[seat])
    }

    pub fn follows(self, sim: &Sim, tank: TankId) -> bool {
        self.tanks(sim).any(|own| own == tank)
    }

    /// The tank of its seat, if it follows only one.
    pub fn only_tank(self, sim: &Sim) -> Option<TankId> {
        if self.seats(sim).len() == 1 { self.tanks(sim).next() } else { None }
    }
}
