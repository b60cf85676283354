//! How a kind of enemy fights. Each behaviour is a component, and a system that changes the plan of
//! the tanks that have it. `kinds.rs` says which tanks those are.

mod bombardier;
mod manoeuvres;
mod mine_layer;
mod peeker;
mod searcher;
mod sniper;
mod stalker;

pub use bombardier::Bombardier;
pub use manoeuvres::{Charger, Flanker, Pivot, Skirmisher};
pub use mine_layer::MineLayer;
pub use peeker::Peeker;
pub use searcher::Searcher;
pub use sniper::{AimLine, Sniper};
pub use stalker::Stalker;

use super::Radio;
use crate::sim::Event;
use crate::sim::snapshot::Field;
use hecs::World;

/// A later system may change what an earlier one planned.
pub(super) fn behave(world: &mut World, field: Field, radio: &Radio, events: &mut Vec<Event>) {
    searcher::search(world, field);
    manoeuvres::skirmish(world, field);
    manoeuvres::flank(world, field);
    manoeuvres::charge(world, field);
    manoeuvres::pivot(world, field);
    peeker::take_cover(world, field);
    bombardier::bombard(world, field, radio);
    mine_layer::lay_mines(world, field);
    sniper::snipe(world, field, events);
    stalker::stalk(world, field);
}
