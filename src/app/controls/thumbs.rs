//! Touch: a stick wherever each thumb lands, buttons, and taps. Lengths are interface units.

use crate::app::battle::Battle;
use crate::app::input::{Action, Pointer, PointerId};
use crate::app::ui::{Ui, square};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

/// How far a thumb moves for a full push.
pub const STICK_REACH: f32 = 52.0;
/// An aiming thumb that is pushed further than this also fires.
const TRIGGER_PUSH: f32 = 0.7;
/// In a puzzle, only a thumb that lands this near the driving disc drives.
const PUZZLE_STICK: f32 = 1.3 * STICK_REACH;
/// A touch that moves less than this, and lasts less than that, is a tap.
const TAP_DISTANCE: f32 = 12.0;
const TAP_SECONDS: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct TouchButton {
    pub action: Action,
    pub label: &'static str,
    pub icon: &'static str,
    /// From the bottom right corner.
    inset: Vec2,
}

impl TouchButton {
    pub const RADIUS: f32 = 28.0;
    /// Up the right edge, above the aiming thumb.
    const ALL: [Self; 5] = [
        Self { action: Action::Mine, label: "Mine", icon: "icon_mine", inset: vec2(40.0, 190.0) },
        Self { action: Action::Order, label: "Order", icon: "icon_flag", inset: vec2(40.0, 256.0) },
        Self { action: Action::Switch, label: "Next", icon: "pointer", inset: vec2(40.0, 322.0) },
        Self { action: Action::Flare, label: "Flare", icon: "icon_flare", inset: vec2(106.0, 190.0) },
        Self { action: Action::Lights, label: "Lights", icon: "icon_headlights", inset: vec2(106.0, 256.0) },
    ];

    pub fn offered(battle: &Battle) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|button| battle.offers(button.action))
    }

    /// A little more than is drawn.
    pub fn area(self, screen: Vec2) -> Rect {
        square(screen - self.inset, 2.0 * Self::RADIUS + 8.0)
    }
}

/// Where the driving and the aiming stick are drawn while no thumb is on them.
pub fn resting_places(screen: Vec2) -> [Vec2; 2] {
    [vec2(96.0, screen.y - 90.0), screen - vec2(96.0, 90.0)]
}

#[derive(Clone, Copy, Debug)]
pub struct Stick {
    finger: PointerId,
    pub origin: Vec2,
    /// Of length 1 at a full push.
    pub push: Vec2,
}

#[derive(Default)]
pub struct Thumbs {
    /// Driving on the left half of the screen, aiming on the right.
    pub sticks: [Option<Stick>; 2],
    pub pressed: Vec<Action>,
    pub firing: bool,
    /// In physical pixels.
    pub tap: Option<Vec2>,
    /// In a puzzle, the pixel of the map that a finger is on. That is finer than a stick, and fires nothing.
    pub pointed: Option<Vec2>,
}

impl Thumbs {
    pub fn update(&mut self, pointers: &[Pointer], ui: &Ui, battle: &Battle) {
        (self.pressed, self.tap, self.pointed, self.firing) = (Vec::new(), None, None, false);
        for slot in &mut self.sticks {
            *slot = slot.and_then(|stick| {
                let finger = pointers.iter().find(|finger| finger.id == stick.finger && !finger.lifted)?;
                Some(stick.pulled_to(ui.to_units(finger.now)))
            });
        }
        for finger in pointers.iter().filter(|pointer| matches!(pointer.id, PointerId::Finger(_))) {
            let start = ui.to_units(finger.start);
            let button = TouchButton::offered(battle).find(|button| button.area(ui.size).contains(start));
            if button.is_some() || ui.covers(finger.start) {
                if finger.just_landed() {
                    self.pressed.extend(button.map(|button| button.action));
                }
                continue;
            }
            let on_trigger = finger.owned && start.distance(resting_places(ui.size)[1]) < STICK_REACH;
            self.firing |= on_trigger;
            let on_stick =
                battle.offers(Action::Up) && start.distance(resting_places(ui.size)[0]) < PUZZLE_STICK;
            let steers = on_stick || !battle.is_puzzle;
            if !steers && !on_trigger && finger.owned {
                self.pointed = Some(finger.now);
            }
            if !finger.lifted && steers {
                // A thumb that was down before the battle had the input steers too.
                let origin = if finger.just_landed() { start } else { ui.to_units(finger.now) };
                let side = usize::from(start.x > ui.size.x / 2.0);
                self.sticks[side].get_or_insert(Stick { finger: finger.id, origin, push: Vec2::ZERO });
            } else if finger.lifted
                && finger.owned
                && !on_trigger
                && finger.strayed < TAP_DISTANCE * ui.sketch.pixels
                && finger.seconds < TAP_SECONDS
            {
                self.tap = Some(finger.now);
            }
        }
        // A thumb that slips too far must not spend shells that are counted.
        self.firing |= !battle.counts_shells() && self.push(1).length() > TRIGGER_PUSH;
    }

    pub fn push(&self, side: usize) -> Vec2 {
        self.sticks[side].map_or(Vec2::ZERO, |stick| stick.push)
    }
}

impl Stick {
    /// The stick's origin follows a thumb that moves beyond its reach, so that turning round stays quick.
    fn pulled_to(self, thumb: Vec2) -> Self {
        let offset = (thumb - self.origin).clamp_length_max(STICK_REACH * 1.25);
        let push = if offset.length() < TAP_DISTANCE { Vec2::ZERO } else { offset / STICK_REACH };
        Self { origin: thumb - offset, push: push.clamp_length_max(1.0), ..self }
    }
}
