//! Everything that the game stores: the save, "Your levels" and the ghosts.

mod backup;
mod format;
mod profile;
mod records;
mod runs;
mod shelf;
mod store;

pub use backup::Backup;
pub use format::{KnownRoom, LOUDEST, Save, Settings, Style};
pub use profile::{Profile, Storage};
pub use records::{Medal, Metal, Record, Solved};
pub use runs::Best;
pub use shelf::{Errand, Shelf, ShelfNews};
pub use store::{Found, Item, Job, Kind, Store};
