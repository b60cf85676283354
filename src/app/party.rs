//! Who is playing, and on what.

use super::input::{Device, Devices, MOST_PADS};

pub const MOST_SEATS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Party {
    /// Each person's device, by seat. Someone who plays alone may use any device, whatever this says.
    pub people: Vec<Device>,
    /// How many bots take the seats after the people's, in versus.
    pub bots: usize,
}

impl Party {
    /// Seats people in this order: the keyboard, gamepads that are plugged in, the arrows, other gamepads.
    pub fn of(count: usize, devices: &Devices) -> Self {
        let (here, awaited): (Vec<_>, Vec<_>) =
            (0..MOST_PADS).map(Device::Gamepad).partition(|pad| devices.is_plugged_in(*pad));
        let people = [vec![Device::Keyboard], here, vec![Device::Arrows], awaited].concat();
        Self { people: people.into_iter().take(count).collect(), bots: 0 }
    }

    /// How many people. At least one.
    pub fn size(&self) -> usize {
        self.people.len().max(1)
    }

    /// `None` for someone who plays alone.
    pub fn device(&self, seat: usize) -> Option<Device> {
        if self.size() > 1 { self.people.get(seat).copied() } else { None }
    }

    /// The device whose controls a seat is using now. Alone at the keyboard, they are those of the seat
    /// that was taken in the lobby.
    pub fn device_in_use(&self, seat: usize, devices: &Devices) -> Device {
        match (self.device(seat), devices.last_used) {
            (Some(own), _) => own,
            (None, Device::Keyboard) if self.people == [Device::Arrows] => Device::Arrows,
            (None, last_used) => last_used,
        }
    }

    /// A person takes a bot's seat if there is no other. Returns whether they have just been seated.
    pub fn join(&mut self, device: Device) -> bool {
        let joins = !self.people.contains(&device) && self.people.len() < MOST_SEATS;
        if joins {
            self.people.push(device);
        }
        self.bots = self.bots.min(MOST_SEATS - self.size());
        joins
    }

    /// The last person stays.
    pub fn leave(&mut self, device: Device) {
        if self.people.len() > 1 {
            self.people.retain(|seated| *seated != device);
        }
    }

    /// A seat whose gamepad is not plugged in.
    pub fn unplugged_seat(&self, devices: &Devices) -> Option<usize> {
        (0..self.size()).find(|seat| self.device(*seat).is_some_and(|device| !devices.is_plugged_in(device)))
    }
}
