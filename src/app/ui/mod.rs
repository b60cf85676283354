//! A small immediate-mode interface for mouse, keyboard, gamepad and touch.
//!
//! Lengths are in units. The screen is at least 800 units along its longer side and 450 along its
//! shorter, so a layout that fits both ways up fits everywhere.

mod cards;
mod colors;
mod picture;
mod sketch;
mod spread;
mod typing;
mod widgets;

pub use cards::{PICTURE_RADIUS, picture_in};
pub use colors::*;
pub use picture::{Picture, Subject};
pub use sketch::{Align, Capture, FONT, LEADING, Mark, Shape, Sketch, grown, square};
pub use spread::Spread;
pub use typing::{Room, Stage, Typing};
pub use widgets::{Pages, Response, grid, row_from_bottom};

use super::input::{Action, Device, Devices, PointerId};
use super::sound::Clip;
use glam::{UVec2, Vec2, vec2};
use macroquad::input::MouseButton;
use macroquad::math::Rect;

const LEAST_SIZE: Vec2 = vec2(800.0, 450.0);
/// Seconds for which a toast is shown.
const TOAST_TIME: f32 = 3.5;
/// Seconds for which a new screen keeps its focus, since the mouse stirs in a double click.
const SETTLING: f32 = 0.4;
/// The length of the shortest swipe.
const SWIPE: f32 = 70.0;

/// What the game is shown on.
#[derive(Clone, Copy, Debug)]
pub struct Display {
    /// Physical pixels.
    pub size: UVec2,
    /// Physical pixels to a logical one.
    pub pixel_ratio: f32,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub area: Rect,
    #[allow(dead_code, reason = "the tests and the browser's probe find a widget by it")]
    pub label: String,
    /// Left and right change its value rather than the focus.
    adjustable: bool,
}

pub struct Ui {
    pub sketch: Sketch,
    pub size: Vec2,
    /// Escape, or the gamepad's east button.
    pub back: bool,
    /// Seconds for which this screen has been up.
    pub age: f32,
    pub widgets: Vec<Widget>,
    /// The index of the widget that has the keys' focus.
    pub focus: usize,
    /// The sound that this frame's input should make.
    pub sound: Option<Clip>,
    /// The text that a field has given to the keyboard screen.
    pub typing: Option<Typing>,
    /// Where this frame's text fields are.
    pub fields: Vec<Rect>,
    /// A word that needs no answer, and the seconds for which it is still shown.
    toast: (String, f32),
    /// The widgets of the frame before. This frame's input is matched against them.
    previous: Vec<Widget>,
    /// Where across the screen the focus has been moving up and down, so that a wide widget does not shift it.
    column: Option<f32>,
    /// While the keys go to another window, no button looks as if it would take them.
    has_keys: bool,
    accept: bool,
    /// Left or right, for the focused widget.
    adjust: i32,
    /// Where each click or tap began and ended.
    clicks: Vec<[Vec2; 2]>,
    /// Where a click or tap that is still down began.
    held: Option<Vec2>,
}

impl Ui {
    pub fn new() -> Self {
        Self {
            sketch: Sketch::new(),
            size: LEAST_SIZE,
            back: false,
            age: 0.0,
            widgets: Vec::new(),
            focus: 0,
            sound: None,
            typing: None,
            fields: Vec::new(),
            toast: (String::new(), 0.0),
            previous: Vec::new(),
            column: None,
            has_keys: true,
            accept: false,
            adjust: 0,
            clicks: Vec::new(),
            held: None,
        }
    }

    pub fn fit(&mut self, display: Display) {
        let physical = display.size.as_vec2().max(Vec2::ONE);
        let fits = (vec2(physical.max_element(), physical.min_element()) / LEAST_SIZE).min_element();
        // On a large screen the interface takes a smaller share.
        let wanted = fits.min((fits * 0.78).max(display.pixel_ratio * 1.15));
        self.sketch.pixels = (wanted * 40.0).floor().max(8.0) / 40.0;
        self.sketch.pixel_ratio = display.pixel_ratio;
        self.size = physical / self.sketch.pixels;
    }

    /// Forgets the widgets of the screen before.
    pub fn change_screen(&mut self, focus: usize) {
        (self.focus, self.column, self.age) = (focus, None, 0.0);
        self.widgets.clear();
    }

    /// Starts a frame. Keys and gamepads reach the widgets only in a `menu`; clicks and taps always do.
    pub fn begin(&mut self, devices: &Devices, menu: bool, seconds: f32) {
        self.sketch.marks.clear();
        self.fields.clear();
        self.previous = std::mem::take(&mut self.widgets);
        if !self.previous.is_empty() {
            self.focus = self.focus.min(self.previous.len() - 1);
        }
        self.age += seconds;
        self.has_keys = devices.has_focus;
        let pointers = devices.pointers.iter().filter(|pointer| {
            pointer.owned && matches!(pointer.id, PointerId::Finger(_) | PointerId::Mouse(MouseButton::Left))
        });
        let lifted = pointers.clone().filter(|pointer| pointer.lifted);
        self.clicks =
            lifted.map(|pointer| [pointer.start, pointer.now].map(|end| self.to_units(end))).collect();
        self.held =
            pointers.clone().find(|pointer| !pointer.lifted).map(|pointer| self.to_units(pointer.start));

        let actions = devices.actions(None);
        (self.back, self.accept) = (actions.pressed(Action::Back), menu && actions.pressed(Action::Accept));
        self.adjust = 0;
        if !menu || self.previous.is_empty() {
            return;
        }
        let landed = pointers.filter(|pointer| pointer.just_landed()).map(|pointer| pointer.start).next();
        let moved = if devices.mouse_moved && self.age > SETTLING { devices.mouse } else { None };
        if let Some(index) = landed.or(moved).and_then(|pixel| self.widget_at(pixel)) {
            self.move_focus(index, devices.last_used != Device::Touch);
        }
        let count = self.previous.len();
        if actions.pressed(Action::NextButton) {
            self.move_focus((self.focus + 1) % count, true);
        } else if actions.pressed(Action::PreviousButton) {
            self.move_focus((self.focus + count - 1) % count, true);
        }
        devices.steps.iter().for_each(|way| self.step(*way));
    }

    /// Shows a few words for a moment, over whatever screen is up.
    pub fn toast(&mut self, text: String) {
        self.toast = (text, TOAST_TIME);
    }

    /// Ends a frame.
    pub fn show_toast(&mut self, seconds: f32) {
        self.toast.1 -= seconds;
        if self.toast.1 > 0.0 {
            let anchor = vec2(self.size.x / 2.0, 8.0);
            // A dark pill would be lost among the panels.
            self.tinted_banner(&self.toast.0.clone(), anchor, self.room_in(700.0), 15.0, INK, CREAM);
        }
    }

    /// For a screen that is no menu: gives the focus to the widget under its cursor, or to none.
    pub fn point_at(&mut self, cursor: Option<Vec2>) {
        self.focus = cursor.and_then(|at| self.widget_at(at * self.sketch.pixels)).unwrap_or(usize::MAX);
    }

    /// A click by a cursor that a gamepad moves, from where it began to where it ended.
    pub fn click(&mut self, ends: [Vec2; 2]) {
        self.clicks.push(ends);
    }

    /// For a screen that has used this frame's press for something else.
    pub fn ignore_press(&mut self) {
        (self.accept, self.back) = (false, false);
    }

    /// 1 for a swipe to the left, -1 for one to the right, or else 0. A swipe then chooses nothing.
    pub fn take_swipe(&mut self) -> isize {
        let is_swipe =
            |[start, end]: &mut [Vec2; 2]| (end.x - start.x).abs() > SWIPE.max((end.y - start.y).abs());
        self.clicks
            .extract_if(.., is_swipe)
            .last()
            .map_or(0, |[start, end]| (start.x - end.x).signum() as isize)
    }

    fn step(&mut self, way: Vec2) {
        let Widget { area, adjustable, .. } = self.previous[self.focus];
        // From a wide widget the focus goes to the first of a row.
        let column =
            if way.x == 0.0 { self.column.or(Some(area.center().x.min(area.x + 60.0))) } else { None };
        if adjustable && way.x != 0.0 {
            self.adjust += way.x as i32;
        } else if let Some(next) =
            self.neighbour(area.center().with_x(column.unwrap_or(area.center().x)), way)
        {
            self.move_focus(next, true);
            self.column = column;
        }
    }

    /// The nearest widget that way or, going up or down past the end, the farthest the other way.
    fn neighbour(&self, from: Vec2, way: Vec2) -> Option<usize> {
        let height = self.previous[self.focus].area.h;
        let cost = |widget: &Widget| {
            let offset = widget.area.center() - from;
            let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
            let wrapped = if ahead > 1.0 { 0.0 } else { 10_000.0 };
            let is_level = aside < widget.area.h.max(height) / 2.0;
            (if way.x == 0.0 { ahead.abs() > 1.0 } else { ahead > 1.0 && is_level })
                .then_some((wrapped + ahead + 0.1 * aside) as i32)
        };
        let costs =
            self.previous.iter().enumerate().filter_map(|(index, widget)| Some((cost(widget)?, index)));
        costs.min().map(|(_, index)| index)
    }

    fn move_focus(&mut self, to: usize, audible: bool) {
        self.column = None;
        if std::mem::replace(&mut self.focus, to) != to && audible {
            self.sound = Some(Clip::Tick);
        }
    }

    pub fn to_units(&self, pixel: Vec2) -> Vec2 {
        pixel / self.sketch.pixels
    }

    fn widget_at(&self, pixel: Vec2) -> Option<usize> {
        self.previous.iter().position(|widget| widget.area.contains(self.to_units(pixel)))
    }

    /// Whether a physical pixel is on a widget rather than on the field.
    pub fn covers(&self, pixel: Vec2) -> bool {
        self.widget_at(pixel).is_some()
    }

    /// Physical pixels to one pixel of an outline.
    pub fn line_scale(&self) -> f32 {
        (self.size.min_element() * self.sketch.pixels / 720.0).max(0.67 * self.sketch.pixel_ratio).max(1.0)
    }

    pub fn is_upright(&self) -> bool {
        self.size.x < self.size.y
    }

    pub fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }
}
