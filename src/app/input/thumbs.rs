//! Touch: a stick wherever each thumb lands, three buttons, and taps. Lengths are interface units.

use super::Devices;
use crate::app::ui::Ui;
use glam::{Vec2, vec2};

/// How far a thumb moves for a full push.
pub const STICK_REACH: f32 = 52.0;
/// A touch that moves less than this, and lasts less than that, is a tap.
const TAP_DISTANCE: f32 = 12.0;
const TAP_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchButton {
    Mine,
    Order,
    Switch,
}

impl TouchButton {
    pub const ALL: [Self; 3] = [Self::Mine, Self::Order, Self::Switch];
    pub const RADIUS: f32 = 28.0;

    pub fn label(self) -> &'static str {
        ["Mine", "Order", "Next"][self as usize]
    }

    /// Up the right edge, above the aiming thumb.
    pub fn centre(self, screen: Vec2) -> Vec2 {
        screen - vec2(40.0, 190.0 + 66.0 * self as u8 as f32)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stick {
    finger: u64,
    pub origin: Vec2,
    /// Of length 1 at a full push.
    pub push: Vec2,
}

#[derive(Default)]
pub struct Thumbs {
    /// Driving on the left half of the screen, aiming on the right.
    pub sticks: [Option<Stick>; 2],
    pub pressed: Option<TouchButton>,
    /// In physical pixels.
    pub tap: Option<Vec2>,
}

impl Thumbs {
    pub fn update(&mut self, devices: &Devices, ui: &Ui) {
        (self.pressed, self.tap) = (None, None);
        for finger in &devices.fingers {
            let start = ui.to_units(finger.start);
            let button = TouchButton::ALL
                .into_iter()
                .find(|button| button.centre(ui.size).distance(start) < TouchButton::RADIUS + 5.0);
            if button.is_some() || ui.covers(finger.start) {
                self.pressed = self.pressed.or(button.filter(|_| finger.landed));
            } else if finger.lifted
                && finger.strayed < TAP_DISTANCE * ui.pixels
                && finger.seconds < TAP_SECONDS
            {
                self.tap = Some(finger.now);
            } else if finger.landed {
                let side = usize::from(start.x > ui.size.x / 2.0);
                self.sticks[side].get_or_insert(Stick { finger: finger.id, origin: start, push: Vec2::ZERO });
            }
        }
        for slot in &mut self.sticks {
            *slot = slot.and_then(|stick| {
                let finger =
                    devices.fingers.iter().find(|finger| finger.id == stick.finger && !finger.lifted)?;
                let thumb = ui.to_units(finger.now);
                // The stick trails a thumb that runs away, so that turning round stays quick.
                let offset = (thumb - stick.origin).clamp_length_max(STICK_REACH * 1.25);
                let push = if offset.length() < TAP_DISTANCE {
                    Vec2::ZERO
                } else {
                    (offset / STICK_REACH).clamp_length_max(1.0)
                };
                Some(Stick { origin: thumb - offset, push, ..stick })
            });
        }
    }

    pub fn push(&self, side: usize) -> Vec2 {
        self.sticks[side].map_or(Vec2::ZERO, |stick| stick.push)
    }
}
