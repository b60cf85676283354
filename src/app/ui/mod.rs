//! A small immediate-mode interface that mouse, keyboard, gamepad and touch all work.
//!
//! Lengths are units, of which the screen has at least 800 along its longer side and 450 along its
//! shorter, so a layout that fits both ways up fits everywhere.

mod paint;
mod widgets;

pub use paint::{Align, Painter, texture};

use super::input::{Button, Device, Devices};
use super::sound::Clip;
use crate::view::Sheets;
use glam::{Vec2, vec2};
use macroquad::color::Color;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Rect;
use macroquad::miniquad::window::{dpi_scale, screen_size};
use std::rc::Rc;

pub const INK: Color = Color::from_hex(0x2d2a45);
pub const SLATE: Color = Color::from_hex(0x4b4870);
pub const MIST: Color = Color::from_hex(0xb4bdd1);
pub const CREAM: Color = Color::from_hex(0xfff2d0);
pub const GOLD: Color = Color::from_hex(0xffd038);
pub const CORAL: Color = Color::from_hex(0xff9482);
pub const SKY: Color = Color::from_hex(0x8fd0ff);

const LEAST_SIZE: Vec2 = vec2(800.0, 450.0);

struct Widget {
    area: Rect,
    #[allow(dead_code, reason = "read by the browser's probe")]
    label: String,
    /// Left and right change its value rather than the focus.
    adjustable: bool,
}

pub struct Ui {
    pub paint: Painter,
    pub size: Vec2,
    /// Physical pixels to a unit.
    pub pixels: f32,
    /// Escape, or the gamepad's east button.
    pub back: bool,
    /// Seconds for which this screen has been up.
    pub age: f32,
    screen: &'static str,
    shown_at: f64,
    widgets: Vec<Widget>,
    /// Those of the frame before, by which this frame's input is judged.
    previous: Vec<Widget>,
    focus: usize,
    accept: bool,
    /// Left or right, for the focused widget.
    adjust: i32,
    pressed_at: Option<Vec2>,
    /// Where a click or tap began and ended.
    click: Option<[Vec2; 2]>,
    sound: Option<Clip>,
}

impl Ui {
    pub fn new(sheets: Rc<Sheets>) -> Self {
        Self {
            paint: Painter::new(sheets),
            size: LEAST_SIZE,
            pixels: 1.0,
            back: false,
            age: 0.0,
            screen: "",
            shown_at: 0.0,
            widgets: Vec::new(),
            previous: Vec::new(),
            focus: 0,
            accept: false,
            adjust: 0,
            pressed_at: None,
            click: None,
            sound: None,
        }
    }

    pub fn begin(&mut self, devices: &Devices, screen: &'static str) {
        let physical = Vec2::from(screen_size()).max(Vec2::ONE);
        let fits = (vec2(physical.max_element(), physical.min_element()) / LEAST_SIZE).min_element();
        // On a large screen the interface takes a smaller share.
        let wanted = fits.min((fits * 0.78).max(dpi_scale() * 1.15));
        self.pixels = (wanted * 40.0).floor().max(8.0) / 40.0;
        self.size = physical / self.pixels;
        self.paint.rescale(self.pixels);

        self.previous = std::mem::take(&mut self.widgets);
        self.enter(screen);
        self.age = (macroquad::time::get_time() - self.shown_at) as f32;
        self.read_pointer(devices);
        self.read_keys(devices);
    }

    /// On a change of screen, forgets the focus and whatever input led to the change.
    pub fn enter(&mut self, screen: &'static str) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            (self.focus, self.pressed_at, self.click, self.accept, self.back) = (0, None, None, false, false);
            (self.shown_at, self.age) = (macroquad::time::get_time(), 0.0);
            self.previous.clear();
        }
    }

    /// Returns the sound that the frame's input should make.
    pub fn finish(&mut self) -> Option<Clip> {
        self.sound.take()
    }

    pub fn play(&mut self, clip: Clip) {
        self.sound = Some(clip);
    }

    fn read_pointer(&mut self, devices: &Devices) {
        let landed = devices.fingers.iter().filter(|finger| finger.landed).map(|finger| finger.start);
        let clicked =
            devices.clicks.iter().filter(|(button, _)| *button == MouseButton::Left).map(|(_, pixel)| *pixel);
        let pressed = landed.chain(clicked).next_back().map(|pixel| self.to_units(pixel));
        self.pressed_at = pressed.or(self.pressed_at);
        let released =
            devices.released.or(devices.fingers.iter().find(|finger| finger.lifted).map(|finger| finger.now));
        self.click = released.and_then(|pixel| Some([self.pressed_at.take()?, self.to_units(pixel)]));

        let pointer = pressed.or(devices.mouse_moved.then(|| self.to_units(devices.mouse)));
        if let Some(index) =
            pointer.and_then(|at| self.previous.iter().position(|widget| widget.area.contains(at)))
        {
            self.move_focus(index, devices.last_used != Device::Touch && self.screen != "playing");
        }
    }

    fn read_keys(&mut self, devices: &Devices) {
        use KeyCode::*;
        self.accept =
            [Enter, KpEnter, Space].into_iter().any(|key| devices.key(key)) || devices.button(Button::South);
        self.back = devices.key(Escape) || devices.button(Button::East);
        self.adjust = 0;
        if self.screen == "playing" {
            return;
        }
        let stick = Some(devices.pad.direction())
            .filter(|now| *now != Vec2::ZERO && *now != devices.pad_before.direction());
        let keys = devices.typed.iter().filter_map(|key| match key {
            Up | W => Some(Vec2::NEG_Y),
            Down | S => Some(Vec2::Y),
            Left | A => Some(Vec2::NEG_X),
            Right | D => Some(Vec2::X),
            _ => None,
        });
        for way in keys.chain(stick) {
            let Some(from) = self.previous.get(self.focus) else {
                return;
            };
            if from.adjustable && way.x != 0.0 {
                self.adjust += way.x as i32;
            } else if let Some(next) = self.neighbour(from.area.center(), way) {
                self.move_focus(next, true);
            }
        }
    }

    /// The nearest widget that way or, going up or down past the end, the farthest the other way.
    fn neighbour(&self, from: Vec2, way: Vec2) -> Option<usize> {
        let cost = |widget: &Widget| {
            let offset = widget.area.center() - from;
            let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
            let wrapped = if ahead > 1.0 { 0.0 } else { 10_000.0 };
            (if way.x == 0.0 { ahead.abs() > 1.0 } else { ahead > 1.0 && aside < 1.0 })
                .then_some((wrapped + ahead + 0.1 * aside) as i32)
        };
        let costs =
            self.previous.iter().enumerate().filter_map(|(index, widget)| Some((cost(widget)?, index)));
        costs.min().map(|(_, index)| index)
    }

    fn move_focus(&mut self, to: usize, audible: bool) {
        if std::mem::replace(&mut self.focus, to) != to && audible {
            self.play(Clip::Tick);
        }
    }

    /// Where the focus starts on a screen that has just opened.
    pub fn start_at(&mut self, widget: usize) {
        if self.previous.is_empty() {
            self.focus = widget;
        }
    }

    pub fn to_units(&self, pixel: Vec2) -> Vec2 {
        pixel / self.pixels
    }

    /// Whether a physical pixel is on a widget rather than on the field.
    pub fn covers(&self, pixel: Vec2) -> bool {
        self.previous.iter().any(|widget| widget.area.contains(self.to_units(pixel)))
    }

    /// Physical pixels to one pixel of an outline.
    pub fn line_scale(&self) -> f32 {
        (self.size.min_element() * self.pixels / 720.0).max(0.67 * dpi_scale()).max(1.0)
    }

    pub fn is_upright(&self) -> bool {
        self.size.x < LEAST_SIZE.x
    }

    /// The label of each widget, and its middle in physical pixels.
    #[cfg(target_arch = "wasm32")]
    pub fn widgets(&self) -> impl Iterator<Item = (&str, Vec2)> {
        self.widgets.iter().map(|widget| (widget.label.as_str(), widget.area.center() * self.pixels))
    }
}
