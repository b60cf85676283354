//! From keyboard, mouse, touch and gamepad to the rules' `Input`.

mod bindings;
mod controls;
mod devices;
mod pad;
mod thumbs;

pub use bindings::{Action, Bindings, key_name};
pub use controls::Controls;
pub use devices::{Device, Devices};
pub use pad::{Button, Pad};
pub use thumbs::{STICK_REACH, Thumbs, TouchButton};
