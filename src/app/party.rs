//! Who is playing, and on what.

use super::input::{Device, Devices, MOST_PADS};

pub const MOST_SEATS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Party {
    /// By seat. Someone who plays alone may use any device, whichever is here.
    pub people: Vec<Device>,
    /// For the seats after those, in versus.
    pub bots: usize,
}

impl Party {
    /// The keyboard, the gamepads that are plugged in, the arrows, and then gamepads that are yet to be.
    pub fn of(count: usize, devices: &Devices) -> Self {
        let (here, awaited): (Vec<_>, Vec<_>) =
            (0..MOST_PADS).map(Device::Gamepad).partition(|pad| devices.is_plugged_in(*pad));
        let people = [vec![Device::Keyboard], here, vec![Device::Arrows], awaited].concat();
        Self { people: people.into_iter().take(count).collect(), bots: 0 }
    }

    /// How many people. Never none.
    pub fn size(&self) -> usize {
        self.people.len().max(1)
    }

    /// `None` for someone who plays alone.
    pub fn device(&self, seat: usize) -> Option<Device> {
        self.people.get(seat).copied().filter(|_| self.size() > 1)
    }

    /// A person takes a bot's seat if there is no other. Returns whether they are new, and found one.
    pub fn join(&mut self, device: Device) -> bool {
        let joins = !self.people.contains(&device) && self.people.len() < MOST_SEATS;
        self.people.extend(joins.then_some(device));
        self.bots = self.bots.min(MOST_SEATS - self.size());
        joins
    }

    /// A seat whose gamepad is not plugged in.
    pub fn stranded(&self, devices: &Devices) -> Option<usize> {
        (0..self.size()).find(|seat| self.device(*seat).is_some_and(|device| !devices.is_plugged_in(device)))
    }
}
