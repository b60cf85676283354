//! Progress and settings, kept between runs.

mod format;
mod profile;

pub use format::{LOUDEST, Record, Save, Settings, Style};
pub use profile::{Profile, Storage};
