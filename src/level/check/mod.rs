//! What is wrong with a level that was read without fault.

mod defaults;
mod mission;
mod reach;
mod room;

pub use defaults::project;
pub use mission::mission;

use super::{Class, Thing};

/// Stops tanks, for now at least.
fn is_solid(thing: &Thing) -> bool {
    is_lasting(thing) || matches!(thing.class, Class::Crate { .. } | Class::Barrel)
}

/// Stops tanks, and cannot be shot out of the way.
fn is_lasting(thing: &Thing) -> bool {
    matches!(thing.class, Class::Wall | Class::Water | Class::Base { .. })
}

/// Bounds a check's work, counted in distances from a point to a side, so that no map can make it
/// hang. A map at the limits, full of walls, needs about two thirds.
struct Effort(usize);

struct Exhausted;

impl Effort {
    fn new() -> Self {
        Self(60_000_000)
    }

    fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.0 = self.0.checked_sub(work).ok_or(Exhausted)?;
        Ok(())
    }
}
