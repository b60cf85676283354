//! The state of every device, and whose presses they are. Positions are physical pixels.
//!
//! A press belongs to the screen on which it began. When the screen changes, presses that are already
//! held are ignored until they are released: they do not repeat, count as held, or end in a click.

use super::actions::{Action, Actions, BUTTONS};
use super::bindings::Bindings;
use super::keys::KeyLabels;
use super::pad::{Button, MOST_PADS, Pad};
use crate::order::Order;
use glam::Vec2;
use macroquad::input::{KeyCode, MouseButton};

/// Seconds within which a second click, so many logical pixels away at most, is part of the first.
const DOUBLE_CLICK_TIME: f32 = 0.45;
const DOUBLE_CLICK_DISTANCE: f32 = 24.0;
/// Seconds without a combat press, after which the player is taken to have stopped fighting.
const COMBAT_PAUSE: f32 = 0.6;

/// What one person can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    Keyboard,
    /// The arrows and the keys beside them, for a second person at the keyboard.
    Arrows,
    Touch,
    Gamepad(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A `shortcut` is pressed with Ctrl, Alt or the like, and is meant for the system.
    KeyDown {
        key: KeyCode,
        repeat: bool,
        shortcut: bool,
    },
    KeyUp(KeyCode),
    /// The text of a key, by which a platform may tell which key it was.
    Typed(char),
    /// What the player's keyboard has printed on a key.
    KeyLabel(KeyCode, char),
    MouseMoved(Vec2),
    /// Notches of the mouse's wheel, away from the player.
    Wheel(f32),
    Down(PointerId, Vec2),
    FingerMoved(u64, Vec2),
    Up(PointerId, Vec2),
    FingerCancelled(u64),
    /// Those that are plugged in. Each keeps its place while it is.
    Pads([Option<Pad>; MOST_PADS]),
    /// Keys and pointers may have been released without the window hearing of it.
    LetGo,
    Focus(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerId {
    Mouse(MouseButton),
    Finger(u64),
}

/// A mouse button or a finger, from going down to the frame in which it comes up.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: PointerId,
    pub start: Vec2,
    pub now: Vec2,
    /// The farthest that it has been from its start.
    pub strayed: f32,
    pub seconds: f32,
    /// It went down on the present screen.
    pub owned: bool,
    landed: bool,
    pub lifted: bool,
}

impl Pointer {
    pub fn just_landed(&self) -> bool {
        self.owned && self.landed
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Control {
    Key(KeyCode),
    Button(usize, Button),
}

/// A key or a button, from going down to the frame in which it comes up.
struct Press {
    control: Control,
    actions: Vec<Action>,
    /// What it means to the person at the arrows, if it is one of their keys.
    at_arrows: Option<Action>,
    owned: bool,
    new: bool,
    released: bool,
}

impl Press {
    fn device(&self) -> Device {
        match self.control {
            Control::Key(_) => Device::Keyboard,
            Control::Button(pad, _) => Device::Gamepad(pad),
        }
    }

    /// What it means to the seat that has this device, or to someone who has them all.
    fn actions_for(&self, only: Option<Device>) -> &[Action] {
        match (only, &self.at_arrows) {
            (None | Some(Device::Arrows), Some(action)) => std::slice::from_ref(action),
            (None, None) => &self.actions,
            (Some(device), None) if device == self.device() => &self.actions,
            _ => &[],
        }
    }
}

pub struct Devices {
    /// The prompts name this device's controls.
    pub last_used: Device,
    pub labels: KeyLabels,
    pub has_focus: bool,
    /// The window has just lost the focus, or the gamepad in use has been pulled out.
    pub interrupted: bool,
    /// `None` until it has moved, and again once the keys have left a menu. Meanwhile the keys aim.
    pub mouse: Option<Vec2>,
    pub mouse_moved: bool,
    pub pointers: Vec<Pointer>,
    /// This frame's moves of a menu's focus. A held key repeats them.
    pub steps: Vec<Vec2>,
    /// This frame's characters and keys in order, with repeats, for a text that is being typed.
    pub keystrokes: Vec<Event>,
    /// This frame's notches of the wheel.
    pub wheel: f32,
    presses: Vec<Press>,
    pads: [Option<Pad>; MOST_PADS],
    /// Where the click was that closed the last screen, and the seconds in which a second click is ignored.
    closing_click: Option<(Vec2, f32)>,
    /// Seconds for which combat presses are still ignored.
    combat_ignored_for: f32,
}

impl Devices {
    pub fn new(last_used: Device) -> Self {
        Self {
            last_used,
            labels: KeyLabels::default(),
            has_focus: true,
            interrupted: false,
            mouse: None,
            mouse_moved: false,
            pointers: Vec::new(),
            steps: Vec::new(),
            keystrokes: Vec::new(),
            wheel: 0.0,
            presses: Vec::new(),
            pads: Default::default(),
            closing_click: None,
            combat_ignored_for: 0.0,
        }
    }

    /// Begins a frame. `pixel_ratio` is physical pixels to a logical one.
    pub fn update(&mut self, events: &[Event], seconds: f32, pixel_ratio: f32, keys: &Bindings) {
        (self.mouse_moved, self.interrupted) = (false, false);
        self.steps.clear();
        self.keystrokes.clear();
        self.wheel = 0.0;
        self.presses.retain_mut(|press| {
            press.new = false;
            !press.released
        });
        self.pointers.retain_mut(|pointer| {
            (pointer.landed, pointer.seconds) = (false, pointer.seconds + seconds);
            !pointer.lifted
        });
        for event in events {
            self.note_keystroke(*event);
            self.apply(*event, pixel_ratio, keys);
        }
        self.combat_ignored_for -= seconds;
        self.closing_click = self.closing_click.map(|(at, left)| (at, left - seconds));
    }

    /// Call it when the screen changes.
    pub fn ignore_held_presses(&mut self) {
        if self.actions(Some(Device::Keyboard)).pressed(Action::Accept) {
            self.mouse = None;
        }
        let click = self.pointers.iter().find(|pointer| pointer.owned && pointer.lifted);
        self.closing_click = click.map(|click| (click.now, DOUBLE_CLICK_TIME)).or(self.closing_click);
        for press in &mut self.presses {
            press.owned = false;
        }
        for pointer in &mut self.pointers {
            pointer.owned = false;
        }
        self.steps.clear();
        self.keystrokes.clear();
        (self.mouse_moved, self.interrupted, self.combat_ignored_for) = (false, false, 0.0);
    }

    /// Call it when a screen interrupts a battle. Driving and firing are ignored until the player stops them.
    pub fn ignore_combat_presses(&mut self) {
        self.combat_ignored_for = COMBAT_PAUSE;
    }

    /// The actions of one seat's device, or with `None` those of every device.
    pub fn actions(&self, only: Option<Device>) -> Actions {
        let counts = |device| only.is_none_or(|only| only == device);
        let of = |wanted: fn(&Press) -> bool| -> Vec<Action> {
            self.presses
                .iter()
                .filter(|press| wanted(press))
                .flat_map(|press| press.actions_for(only))
                .copied()
                .collect()
        };
        let pads = || {
            (0..).zip(&self.pads).filter(|(pad, _)| counts(Device::Gamepad(*pad))).flat_map(|(_, pad)| pad)
        };
        let mut steering = of(|press| press.new || !press.released);
        steering.order_by(Ord::cmp);
        steering.dedup();
        Actions {
            pressed: of(|press| press.owned && press.new),
            held: of(|press| press.owned && (press.new || !press.released)),
            drive: steering.into_iter().filter_map(Action::way).chain(pads().map(|pad| pad.left)).sum(),
            aim: pads().map(|pad| pad.right).sum(),
        }
    }

    pub fn is_plugged_in(&self, device: Device) -> bool {
        !matches!(device, Device::Gamepad(pad) if self.pads[pad].is_none())
    }

    /// The keys that have just gone down, whatever they mean.
    pub fn new_keys(&self) -> impl Iterator<Item = KeyCode> {
        self.presses.iter().filter(|press| press.owned && press.new).filter_map(|press| match press.control {
            Control::Key(key) => Some(key),
            Control::Button(..) => None,
        })
    }

    /// The gamepads' buttons that are down, or were for a moment, each with whether it has just gone down.
    pub fn buttons(&self) -> impl Iterator<Item = (Button, bool)> {
        let down = self.presses.iter().filter(|press| press.owned && (press.new || !press.released));
        down.filter_map(|press| match press.control {
            Control::Button(_, button) => Some((button, press.new)),
            Control::Key(_) => None,
        })
    }

    pub fn is_shift_down(&self) -> bool {
        let shifts = [KeyCode::LeftShift, KeyCode::RightShift].map(Control::Key);
        self.presses.iter().any(|press| shifts.contains(&press.control) && !press.released)
    }

    fn note_keystroke(&mut self, event: Event) {
        let is_ours =
            |key| self.presses.iter().any(|press| press.control == Control::Key(key) && press.owned);
        match event {
            Event::KeyDown { key, repeat: true, shortcut: false } if !is_ours(key) => {}
            Event::KeyDown { .. } | Event::Typed(_) => self.keystrokes.push(event),
            _ => {}
        }
    }

    fn apply(&mut self, event: Event, pixel_ratio: f32, keys: &Bindings) {
        match event {
            Event::KeyDown { key, shortcut: true, .. } if !is_modifier(key) && !keys.uses_ctrl() => {}
            Event::KeyDown { key, repeat, .. } => {
                (self.last_used, self.has_focus) = (Device::Keyboard, true);
                let mut actions = keys.actions(key);
                if self.is_shift_down() {
                    for action in actions.iter_mut().filter(|action| **action == Action::NextButton) {
                        *action = Action::PreviousButton;
                    }
                }
                let press = self.press(Control::Key(key), actions, keys.at_arrows(key), repeat);
                if press.owned {
                    let way = press.actions.iter().find_map(|action| action.way());
                    self.steps.extend(way);
                }
            }
            Event::KeyUp(key) => self.release(Control::Key(key)),
            Event::Typed(_) => {}
            Event::KeyLabel(key, glyph) => self.labels.learn(key, glyph),
            Event::MouseMoved(to) => {
                (self.mouse, self.mouse_moved, self.last_used) = (Some(to), true, Device::Keyboard)
            }
            Event::Wheel(notches) => self.wheel += notches,
            Event::Down(id, at) => self.land(id, at, pixel_ratio),
            Event::FingerMoved(finger, to) => self.move_pointer(PointerId::Finger(finger), to, false),
            Event::Up(id, at) => self.move_pointer(id, at, true),
            Event::FingerCancelled(finger) => {
                self.pointers.retain(|pointer| pointer.id != PointerId::Finger(finger))
            }
            Event::Pads(pads) => {
                pads.into_iter().enumerate().for_each(|(index, pad)| self.move_pad(index, pad))
            }
            Event::LetGo => {
                self.presses.retain(|press| press.device() != Device::Keyboard);
                self.pointers.clear();
            }
            Event::Focus(true) => self.has_focus = true,
            Event::Focus(false) => {
                (self.has_focus, self.interrupted) = (false, true);
                self.apply(Event::LetGo, pixel_ratio, keys);
            }
        }
    }

    /// Whether a new press counts. A combat press that is ignored starts the wait again.
    fn accepts_press(&mut self, combat: bool) -> bool {
        let still_fighting = combat && self.combat_ignored_for > 0.0;
        if still_fighting {
            self.ignore_combat_presses();
        }
        !still_fighting
    }

    fn press(
        &mut self,
        control: Control,
        actions: Vec<Action>,
        at_arrows: Option<Action>,
        repeat: bool,
    ) -> &Press {
        if let Some(index) =
            self.presses.iter().position(|press| repeat && press.control == control && !press.released)
        {
            return &self.presses[index];
        }
        self.release(control);
        // A repeat with no press before it began in another window.
        let owned =
            !repeat && self.accepts_press(actions.iter().chain(&at_arrows).any(|action| action.is_combat()));
        self.presses.push(Press { control, actions, at_arrows, owned, new: true, released: false });
        &self.presses[self.presses.len() - 1]
    }

    fn release(&mut self, control: Control) {
        for press in &mut self.presses {
            press.released |= press.control == control;
        }
    }

    fn land(&mut self, id: PointerId, at: Vec2, pixel_ratio: f32) {
        self.has_focus = true;
        match id {
            PointerId::Mouse(_) => (self.mouse, self.last_used) = (Some(at), Device::Keyboard),
            PointerId::Finger(_) => self.last_used = Device::Touch,
        }
        let is_double = |(first, left): (Vec2, f32)| {
            left > 0.0 && first.distance(at) < DOUBLE_CLICK_DISTANCE * pixel_ratio
        };
        let owned = self.accepts_press(true) && !self.closing_click.is_some_and(is_double);
        self.pointers.retain(|pointer| pointer.id != id || pointer.lifted);
        self.pointers.push(Pointer {
            id,
            start: at,
            now: at,
            strayed: 0.0,
            seconds: 0.0,
            owned,
            landed: true,
            lifted: false,
        });
    }

    fn move_pointer(&mut self, id: PointerId, to: Vec2, lifted: bool) {
        if let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id && !pointer.lifted) {
            (pointer.now, pointer.lifted) = (to, lifted);
            pointer.strayed = pointer.strayed.max(to.distance(pointer.start));
        }
    }

    fn move_pad(&mut self, index: usize, pad: Option<Pad>) {
        let before = std::mem::replace(&mut self.pads[index], pad);
        self.interrupted |= before.is_some() && pad.is_none() && self.last_used == Device::Gamepad(index);
        let (before, pad) = (before.unwrap_or_default(), pad.unwrap_or_default());
        if pad != before && pad != Pad::default() {
            (self.last_used, self.has_focus) = (Device::Gamepad(index), true);
        }
        let way = pad.direction();
        if way != Vec2::ZERO && way != before.direction() && self.accepts_press(true) {
            self.steps.push(way);
        }
        for (button, actions) in BUTTONS {
            match (before.is_down(button), pad.is_down(button)) {
                (false, true) => {
                    _ = self.press(Control::Button(index, button), actions.to_vec(), None, false)
                }
                (true, false) => self.release(Control::Button(index, button)),
                _ => {}
            }
        }
    }
}

fn is_modifier(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(key, LeftControl | RightControl | LeftAlt | RightAlt | LeftSuper | RightSuper)
}
