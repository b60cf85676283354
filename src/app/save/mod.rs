//! Progress and settings, kept between runs.

mod format;
mod profile;
mod runs;

pub use format::{LOUDEST, Record, Save, Settings, Style};
pub use profile::{Profile, Storage};
pub use runs::Best;
