//! Everything that the game stores: the save, "Your levels" and the ghosts.

mod backup;
mod format;
mod profile;
mod runs;
mod shelf;
mod store;

pub use backup::Backup;
pub use format::{LOUDEST, Record, Save, Settings, Style};
pub use profile::{Profile, Storage};
pub use runs::Best;
pub use shelf::{Shelf, ShelfNews};
pub use store::{Found, Item, Job, Kind, Store};
