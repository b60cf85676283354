//! What is wrong with a level that was read without fault.

mod circles;
mod defaults;
mod difficulties;
mod immobile;
mod mission;
mod oversights;
mod playthrough;
mod prospects;
mod regions;
mod room;
mod stacking;
mod ways;

pub use defaults::project;
pub use difficulties::mission;
pub use prospects::can_be_won;
pub use stacking::stacking;

use super::build::Built;
use super::problem::{Place, Problems};
use super::{Class, Thing};

struct Checker<'a> {
    built: &'a Built,
    problems: &'a mut Problems,
}

impl<'a> Checker<'a> {
    fn things(&self, wanted: fn(&Class) -> bool) -> impl Iterator<Item = (usize, &'a Thing)> + use<'a> {
        let things = self.built.level.things.iter().enumerate();
        things.filter(move |(_, thing)| wanted(&thing.class))
    }

    fn place(&self, index: usize) -> Place {
        self.built.spots.of_thing(index, &self.built.level.things[index].name)
    }

    fn noun(&self, index: usize) -> &'static str {
        self.built.level.things[index].class.name()
    }

    /// How a message about one thing speaks of another.
    fn mention(&self, index: usize) -> String {
        let level = &self.built.level;
        if self.built.is_on_easel {
            let cell = (level.things[index].centre / level.tile).floor().as_ivec2();
            return format!("the {} in column {}, row {}", self.noun(index), cell.x + 1, cell.y + 1);
        }
        format!("the {} at {}", self.noun(index), self.place(index).part)
    }
}

fn is_player(class: &Class) -> bool {
    matches!(class, Class::Player { .. })
}

fn is_friend(class: &Class) -> bool {
    matches!(class, Class::Player { .. } | Class::Ally { .. })
}

fn is_closed_gate(class: &Class) -> bool {
    matches!(class, Class::Gate { open: false, .. })
}

fn is_victory(thing: &Thing) -> bool {
    matches!(thing.class, Class::Ending { won: true, .. }) && thing.wire.is_some()
}

/// It has neither a shell nor a mine.
fn is_unarmed(tank: &Thing) -> bool {
    tank.class
        .build()
        .is_some_and(|build| build.extras.ammo == Some(0) && build.extras.mines.unwrap_or(0) == 0)
}

fn size(tank: &Thing) -> f32 {
    tank.class.build().and_then(|build| build.size).unwrap_or(1.0)
}

/// It goes wherever the tank that carries it does.
fn is_rider(class: &Class) -> bool {
    class.build().is_some_and(|build| build.mount.is_some())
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
