//! The mouse, the fingers and a gamepad's cursor, as one hand that presses on the map or moves the view.

use super::lens::Lens;
use crate::app::input::pad::Button;
use crate::app::input::{Device, Devices, Pointer, PointerId};
use crate::app::ui::Ui;
use glam::Vec2;
use macroquad::input::MouseButton;
use macroquad::math::Rect;

/// Units a second.
const PAN_SPEED: f32 = 600.0;
const CURSOR_SPEED: f32 = 520.0;
/// The zoom for a notch of the wheel, and for a second on a trigger.
pub const NOTCH: f32 = 1.2;
const TRIGGER_ZOOM: f32 = 3.0;
/// Units within which a press is still a click.
pub const SLOP: f32 = 8.0;

/// A press that began on the map, in one frame. Places are in units.
#[derive(Clone, Copy)]
pub struct Press {
    pub start: Vec2,
    pub now: Vec2,
    pub is_new: bool,
    pub is_over: bool,
    /// A click of the right button, which erases.
    pub is_second: bool,
}

#[derive(Default)]
pub struct Hand {
    /// Where the mouse or the gamepad's cursor is. A finger is nowhere until it lands.
    pub hover: Option<Vec2>,
    /// Where the gamepad's button went down.
    pad_start: Option<Vec2>,
    /// There has been a second finger, so none presses until all are lifted.
    is_pinching: bool,
    /// The ids of two fingers, the point between them, and their distance.
    pinch: Option<([PointerId; 2], Vec2, f32)>,
}

impl Hand {
    /// Moves the view, and returns this frame's presses. One that is missing before it is over was cancelled.
    pub fn read(
        &mut self,
        devices: &Devices,
        ui: &mut Ui,
        view: Rect,
        lens: &mut Lens,
        seconds: f32,
    ) -> Vec<Press> {
        let mut presses = if let Device::Gamepad(_) = devices.last_used {
            Vec::from_iter(self.read_pad(devices, ui, view, lens, seconds))
        } else {
            lens.pan(devices.actions(None).drive * -PAN_SPEED * seconds);
            let presses = self.read_pointers(devices, ui, lens);
            if let Some(hover) = self.hover.filter(|hover| view.contains(*hover)) {
                lens.zoom(NOTCH.powf(devices.wheel), hover);
            }
            presses
        };
        presses.retain(|press| {
            !press.is_new || view.contains(press.start) && !ui.covers(press.start * ui.sketch.pixels)
        });
        ui.point_at(self.hover);
        presses
    }

    fn read_pointers(&mut self, devices: &Devices, ui: &Ui, lens: &mut Lens) -> Vec<Press> {
        let mouse =
            devices.mouse.filter(|_| devices.last_used != Device::Touch).map(|pixel| ui.to_units(pixel));
        let mouse_before = std::mem::replace(&mut self.hover, mouse);
        let pointers = || devices.pointers.iter().filter(|pointer| pointer.owned);
        let fingers: Vec<_> =
            pointers().filter(|pointer| matches!(pointer.id, PointerId::Finger(_))).collect();
        self.read_pinch(&fingers, ui, lens);
        let mut presses = Vec::new();
        for pointer in pointers().filter(|_| !self.is_pinching) {
            let (is_new, is_over) = (pointer.just_landed(), pointer.lifted);
            let [start, mut now] = [pointer.start, pointer.now].map(|pixel| ui.to_units(pixel));
            if let (PointerId::Mouse(_), Some(mouse), false) = (pointer.id, mouse, is_over) {
                now = mouse;
            }
            match pointer.id {
                PointerId::Finger(_) | PointerId::Mouse(MouseButton::Left) => {
                    presses.push(Press { start, now, is_new, is_over, is_second: false })
                }
                PointerId::Mouse(MouseButton::Right) if is_over && start.distance(now) < SLOP => {
                    presses.push(Press { start, now: start, is_new: true, is_over, is_second: true })
                }
                PointerId::Mouse(_) => {
                    lens.pan(now - if is_new { start } else { mouse_before.unwrap_or(now) })
                }
            }
        }
        presses
    }

    fn read_pinch(&mut self, fingers: &[&Pointer], ui: &Ui, lens: &mut Lens) {
        let before = self.pinch.take();
        self.is_pinching &= fingers.iter().any(|finger| !finger.just_landed());
        let [first, second, ..] = fingers else { return };
        // In a slow frame, one tap may end and the next begin.
        self.is_pinching |= !first.lifted || first.just_landed() && first.id != second.id;
        let [a, b] = [first.now, second.now].map(|pixel| ui.to_units(pixel));
        let (ids, middle, spread) = ([first.id, second.id], a.midpoint(b), a.distance(b).max(SLOP));
        if let Some((_, middle_before, spread_before)) = before.filter(|(same, ..)| *same == ids) {
            lens.pan(middle - middle_before);
            lens.zoom(spread / spread_before, middle);
        }
        self.pinch = Some((ids, middle, spread));
    }

    fn read_pad(
        &mut self,
        devices: &Devices,
        ui: &mut Ui,
        view: Rect,
        lens: &mut Lens,
        seconds: f32,
    ) -> Option<Press> {
        let sticks = devices.actions(Some(devices.last_used));
        let mut now = self.hover.unwrap_or(view.center());
        now += sticks.drive * sticks.drive.length() * CURSOR_SPEED * seconds;
        if sticks.drive == Vec2::ZERO {
            now += devices.steps.iter().sum::<Vec2>() * lens.cell();
        }
        now = now.clamp(Vec2::ONE, ui.size - 1.0);
        self.hover = Some(now);
        lens.pan(sticks.aim * -PAN_SPEED * seconds);
        let state =
            |wanted| devices.buttons().find(|(button, _)| *button == wanted).map(|(_, is_new)| is_new);
        let [closer, farther] =
            [Button::RightTrigger, Button::LeftTrigger].map(|button| f32::from(state(button).is_some()));
        lens.zoom(TRIGGER_ZOOM.powf((closer - farther) * seconds), now);

        let (is_new, is_over) = (state(Button::South) == Some(true), state(Button::South).is_none());
        let start = if is_new { now } else { self.pad_start? };
        self.pad_start = (!is_over).then_some(start);
        if is_over {
            ui.click([start, now]);
        }
        Some(Press { start, now, is_new, is_over, is_second: false })
    }
}
