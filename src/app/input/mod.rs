//! From what keyboard, mouse, touch and gamepads did to what the player means by it.

mod actions;
mod bindings;
mod devices;
mod keys;
pub mod pad;

pub use actions::{Action, Actions};
pub use bindings::Bindings;
pub use devices::{Device, Devices, Event, Pointer, PointerId};
pub use keys::{GLYPH_KEYS, KeyLabels};
pub use pad::{MOST_PADS, Pad};
