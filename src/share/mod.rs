//! How levels travel: as loose files, folders, zips and links. `docs/sharing.md` has the formats.
//!
//! Each becomes a [`Bundle`] of files, in which `search` finds what a map names, and then a
//! [`Pack`] of maps. The [`Workbench`] does so for whatever reaches the running game, and asks
//! [`versions`] where the pack belongs in "Your levels".

mod bundle;
mod card;
mod download;
mod edits;
pub mod link;
mod pack;
mod search;
pub mod source;
mod storing;
pub mod versions;
mod work;
mod workbench;
mod zip;

pub use bundle::Bundle;
pub use card::{BadCard, Card, Listed, digest, hash};
pub use pack::Pack;
pub use work::Work;
pub use workbench::{Delivery, News, Workbench};
pub use zip::is_untouched_pack;
