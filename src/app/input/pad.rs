//! A gamepad, in the standard layout.

use glam::Vec2;

pub const MOST_PADS: usize = 4;
/// A stick that is pushed less than this is at rest.
const DEAD_ZONE: f32 = 0.22;

/// Numbered as the W3C's standard gamepad numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    South = 0,
    East = 1,
    West = 2,
    North = 3,
    LeftBumper = 4,
    RightBumper = 5,
    LeftTrigger = 6,
    RightTrigger = 7,
    Select = 8,
    Start = 9,
    Up = 12,
    Down = 13,
    Left = 14,
    Right = 15,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub left: Vec2,
    pub right: Vec2,
    /// One bit for each [`Button`] that is down.
    pub buttons: u32,
}

impl Pad {
    /// `axes` are left X and Y, then right X and Y, with Y down.
    #[allow(dead_code, reason = "a Linux build may have no gamepads")]
    pub fn new(axes: [f32; 4], buttons: u32) -> Self {
        let stick = |raw: Vec2| {
            raw.normalize_or_zero() * ((raw.length() - DEAD_ZONE) / (0.9 - DEAD_ZONE)).clamp(0.0, 1.0)
        };
        Self { left: stick(Vec2::from_slice(&axes)), right: stick(Vec2::from_slice(&axes[2..])), buttons }
    }

    pub fn is_down(self, button: Button) -> bool {
        self.buttons & 1 << button as u32 != 0
    }

    /// The way that the D-pad or the left stick points, for menus.
    pub fn direction(self) -> Vec2 {
        let axis = |less, more| f32::from(self.is_down(more)) - f32::from(self.is_down(less));
        let push = self.left + Vec2::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        let strongest = if push.x.abs() > push.y.abs() { Vec2::X } else { Vec2::Y };
        (push * strongest).clamp_length_max(1.0).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_is_ignored_and_a_nearly_full_push_is_full() {
        let pad = Pad::new([0.1, -0.15, 0.0, 0.92], 1 << 14);
        assert_eq!((pad.left, pad.right, pad.direction()), (Vec2::ZERO, Vec2::Y, Vec2::NEG_X));
    }
}
