//! Gamepads, through gilrs.

use crate::app::input::pad::Button;
use crate::app::input::{MOST_PADS, Pad};
use gilrs::{Axis, EventType, Gilrs};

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

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    places: Places,
}

impl Default for Gamepads {
    fn default() -> Self {
        let (gilrs, mut places) = (Gilrs::new().ok(), Places::default());
        // Not every system sends an event for those that were plugged in already.
        for (id, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            places.apply(id.into(), EventType::Connected);
        }
        Self { gilrs, places }
    }
}

impl Gamepads {
    pub fn poll(&mut self) -> [Option<Pad>; MOST_PADS] {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.places.apply(event.id.into(), event.event);
        }
        self.places.take()
    }
}

/// All that is known of the pads comes in through [`Places::apply`], so tests need no real pad.
#[derive(Default)]
struct Places([Option<State>; MOST_PADS]);

#[derive(Default)]
struct State {
    id: usize,
    axes: [f32; 4],
    down: u32,
    /// Since the last frame, so that a quick tap is seen.
    pressed: u32,
}

impl Places {
    fn apply(&mut self, id: usize, event: EventType) {
        let own = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        let Some(place) = own.or(self.0.iter().position(Option::is_none)) else { return };
        let bit = |button| {
            BUTTONS.iter().find(|(theirs, _)| *theirs == button).map_or(0, |(_, ours)| 1 << *ours as u32)
        };
        match (&mut self.0[place], event) {
            (place @ None, EventType::Connected) => *place = Some(State { id, ..State::default() }),
            (place, EventType::Disconnected) => *place = None,
            (Some(pad), EventType::ButtonPressed(button, _)) => {
                (pad.down, pad.pressed) = (pad.down | bit(button), pad.pressed | bit(button))
            }
            (Some(pad), EventType::ButtonReleased(button, _)) => pad.down &= !bit(button),
            (Some(pad), EventType::AxisChanged(axis, value, _)) => {
                if let Some(index) = AXES.iter().position(|(theirs, _)| *theirs == axis) {
                    pad.axes[index] = value * AXES[index].1;
                }
            }
            _ => {}
        }
    }

    fn take(&mut self) -> [Option<Pad>; MOST_PADS] {
        self.0.each_mut().map(|pad| {
            pad.as_mut().map(|pad| Pad::new(pad.axes, pad.down | std::mem::take(&mut pad.pressed)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;

    #[test]
    fn the_events_of_gilrs_move_each_pad_and_it_keeps_its_place() {
        let (mut places, trigger) = (Places::default(), gilrs::Button::RightTrigger2);
        let code = trigger.to_nec().unwrap();
        for (id, event) in [
            (7, EventType::Connected),
            (9, EventType::Connected),
            (9, EventType::Connected),
            (7, EventType::AxisChanged(Axis::LeftStickY, 1.0, code)),
            (9, EventType::ButtonPressed(trigger, code)),
            (9, EventType::ButtonReleased(trigger, code)),
        ] {
            places.apply(id, event);
        }
        let [Some(first), Some(second), None, None] = places.take() else { panic!("two are plugged in") };
        assert_eq!((first.left, first.buttons, second.left), (Vec2::NEG_Y, 0, Vec2::ZERO));
        assert!(second.is_down(Button::RightTrigger), "a tap within a frame is seen");

        places.apply(7, EventType::Disconnected);
        assert_eq!(places.take(), [None, Some(Pad::default()), None, None]);
        places.apply(7, EventType::Connected);
        assert_eq!(places.take()[0], Some(Pad::default()));
    }
}
