//! Gamepads, through gilrs.

use crate::app::input::pad::{Button, MOST_PADS, Pad};
use gilrs::{Axis, Gilrs};

const BUTTONS: [(gilrs::Button, Button); 14] = [
    (gilrs::Button::South, Button::South),
    (gilrs::Button::East, Button::East),
    (gilrs::Button::West, Button::West),
    (gilrs::Button::North, Button::North),
    (gilrs::Button::LeftTrigger, Button::LeftBumper),
    (gilrs::Button::RightTrigger, Button::RightBumper),
    (gilrs::Button::LeftTrigger2, Button::LeftTrigger),
    (gilrs::Button::RightTrigger2, Button::RightTrigger),
    (gilrs::Button::Select, Button::Select),
    (gilrs::Button::Start, Button::Start),
    (gilrs::Button::DPadUp, Button::Up),
    (gilrs::Button::DPadDown, Button::Down),
    (gilrs::Button::DPadLeft, Button::Left),
    (gilrs::Button::DPadRight, Button::Right),
];
/// gilrs has Y up.
const AXES: [(Axis, f32); 4] =
    [(Axis::LeftStickX, 1.0), (Axis::LeftStickY, -1.0), (Axis::RightStickX, 1.0), (Axis::RightStickY, -1.0)];

pub struct Gamepads(Option<Gilrs>);

impl Default for Gamepads {
    fn default() -> Self {
        Self(Gilrs::new().ok())
    }
}

impl Gamepads {
    pub fn poll(&mut self) -> [Pad; MOST_PADS] {
        let mut pads = [Pad::default(); MOST_PADS];
        let Some(gilrs) = &mut self.0 else {
            return pads;
        };
        // Taking the events is what updates the pads, and finds those just plugged in.
        while gilrs.next_event().is_some() {}
        for (slot, (_, pad)) in pads.iter_mut().zip(gilrs.gamepads()) {
            let down = BUTTONS.iter().filter(|(theirs, _)| pad.is_pressed(*theirs));
            let axes = AXES.map(|(axis, sign)| pad.value(axis) * sign);
            *slot = Pad::new(axes, down.map(|(_, ours)| 1 << *ours as u32).sum());
        }
        pads
    }
}
