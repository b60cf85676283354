//! What goes into a tick. It is all integers, so a recording of it is exact.

use super::TankId;
use super::math::turn_between;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const FULL_THROTTLE: f32 = i8::MAX as f32;
const AIM_STEPS_PER_RADIAN: f32 = 65536.0 / TAU;
const SPOT_STEPS_PER_TILE: f32 = 16.0;

/// Everything that one seat does in one tick. The default is nobody at the controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// For the tank that it drives.
    pub command: Command,
    /// A squad slot, from 0. It takes effect before the command; one that is dead, missing or
    /// driven from another seat is ignored.
    pub select: Option<u32>,
    /// For the squad's tanks that no seat drives.
    pub order: Option<Order>,
    /// A press, which switches its tank's headlights on or off, and those that the computer drives.
    pub lights: bool,
}

impl Input {
    /// What goes on in the next tick if nothing is touched: the drive, the aim and the trigger.
    pub fn held(self) -> Self {
        Command { mine: false, lob: None, ..self.command }.into()
    }

    /// For two inputs that fall in one tick.
    pub fn with_presses_of(mut self, earlier: Self) -> Self {
        self.command.fire |= earlier.command.fire;
        self.command.mine |= earlier.command.mine;
        self.command.lob = self.command.lob.or(earlier.command.lob);
        self.lights ^= earlier.lights;
        Self { select: self.select.or(earlier.select), order: self.order.or(earlier.order), ..self }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self { command, ..Self::default() }
    }
}

/// The controls of one tank, whoever holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub(crate) drive: [i8; 2],
    pub(crate) aim: Option<i16>,
    /// Held, it keeps firing. A tap shortly before the gun is ready fires when it is.
    pub fire: bool,
    /// Lays one mine for each press.
    pub mine: bool,
    /// Where to throw a flare or a bomb, if the tank has one ready.
    pub lob: Option<Spot>,
}

impl Command {
    /// `drive` is in screen directions, with a length of 1 or more for full speed. An `aim` of
    /// `None` leaves the turret as it is.
    pub fn new(drive: Vec2, aim: Option<f32>, fire: bool, mine: bool) -> Self {
        let drive = (drive.clamp_length_max(1.0) * FULL_THROTTLE).round();
        let steps = |angle| (turn_between(0.0, angle) * AIM_STEPS_PER_RADIAN).round() as i16;
        Self { drive: [drive.x as i8, drive.y as i8], aim: aim.map(steps), fire, mine, lob: None }
    }

    pub fn lobbing(self, place: Vec2) -> Self {
        Self { lob: Some(place.into()), ..self }
    }

    pub fn drive(self) -> Vec2 {
        (Vec2::from(self.drive.map(f32::from)) / FULL_THROTTLE).clamp_length_max(1.0)
    }

    pub fn aim(self) -> Option<f32> {
        self.aim.map(|steps| f32::from(steps) / AIM_STEPS_PER_RADIAN)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    GoTo(Spot),
    Attack(TankId),
    Follow,
}

/// A place on the map, to a sixteenth of a tile: `Spot::from(position)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub(crate) [i32; 2]);

impl From<Vec2> for Spot {
    fn from(position: Vec2) -> Self {
        Self((position * SPOT_STEPS_PER_TILE).round().as_ivec2().to_array())
    }
}

impl From<Spot> for Vec2 {
    fn from(spot: Spot) -> Self {
        Vec2::from(spot.0.map(|steps| steps as f32)) / SPOT_STEPS_PER_TILE
    }
}
