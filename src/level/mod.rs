//! Tiled files to a plain [`Level`], and what is wrong with them.

mod model;
mod scenery;

pub use model::*;
pub use scenery::*;
