//! Panels, buttons and choices.

use super::paint::LEADING;
use super::{Align, CREAM, GOLD, INK, MIST, SLATE, Ui, Widget};
use crate::app::sound::Clip;
use glam::{Vec2, vec2};
use macroquad::color::Color;
use macroquad::math::Rect;

/// What a widget is this frame.
pub struct Response {
    pub focused: bool,
    pub chosen: bool,
    /// The colour for what is written on it.
    pub ink: Color,
}

impl Ui {
    /// Dims the field, and returns the inside of a panel in the middle of it.
    pub fn panel(&mut self, size: Vec2) -> Rect {
        let arrived = 1.0 - (1.0 - (self.age * 6.0).min(1.0)).powi(3);
        self.paint.fill(Rect::new(0.0, 0.0, self.size.x, self.size.y), INK.with_alpha(0.35));
        let size = size.min(self.size - 12.0);
        let corner = (self.size - size) / 2.0 + vec2(0.0, 14.0 * (1.0 - arrived));
        let area = Rect::new(corner.x, corner.y, size.x, size.y);
        self.paint.rounded(area.offset(vec2(0.0, 6.0)), 18.0, Color::new(0.08, 0.07, 0.15, 0.5));
        self.paint.rounded(area, 18.0, INK);
        Rect::new(area.x + 20.0, area.y + 16.0, area.w - 40.0, area.h - 36.0)
    }

    pub fn heading(&mut self, text: &str, inside: Rect, color: Color) {
        let text = self.paint.shortened(text, 28.0, inside.w);
        self.paint.text(&text, vec2(inside.center().x, inside.y + 18.0), 28.0, color, Align::Centre);
    }

    /// An area that takes clicks and taps, and nothing from the keys.
    pub fn hotspot(&mut self, area: Rect, label: &str) -> bool {
        self.widgets.push(Widget { area, label: label.into(), adjustable: false });
        self.click.is_some_and(|ends| ends.iter().all(|end| area.contains(*end)))
    }

    /// A button with nothing written on it yet.
    pub fn plate(&mut self, area: Rect, label: &str) -> Response {
        let focused = self.widgets.len() == self.focus;
        let chosen = self.hotspot(area, label) || focused && self.accept;
        if chosen {
            self.play(Clip::Confirm);
        }
        let (face, side, ink) = if focused {
            (GOLD, Color::from_hex(0xc9861a), INK)
        } else {
            (SLATE, Color::from_hex(0x1f1d33), CREAM)
        };
        self.paint.rounded(area.offset(vec2(0.0, 3.0)), 10.0, side);
        self.paint.rounded(area, 10.0, face);
        Response { focused, chosen, ink }
    }

    pub fn button(&mut self, area: Rect, label: &str) -> bool {
        let response = self.plate(area, label);
        let label = self.paint.shortened(label, 18.0, area.w - 8.0);
        self.paint.text(&label, area.center(), 18.0, response.ink, Align::Centre);
        response.chosen
    }

    /// Buttons that share `area` side by side. Returns the label of the one that was chosen.
    pub fn buttons<'a>(&mut self, area: Rect, labels: &[&'a str]) -> Option<&'a str> {
        let width = (area.w + 10.0) / labels.len() as f32;
        let chosen = labels.iter().zip(0u8..).filter(|(label, index)| {
            self.button(Rect { x: area.x + f32::from(*index) * width, w: width - 10.0, ..area }, label)
        });
        chosen.last().map(|(label, _)| *label)
    }

    /// A labelled value between two arrows. Returns the steps by which to change it.
    pub fn choice(&mut self, area: Rect, label: &str, value: &str) -> i32 {
        let Response { focused, chosen, ink } = self.plate(area, label);
        self.widgets.last_mut().expect("the plate has just been added").adjustable = true;
        let (middle, y) = (area.right() - 84.0, area.center().y);
        self.paint.text(label, vec2(area.x + 14.0, y), 18.0, ink, Align::Left);
        self.paint.text(value, vec2(middle, y), 18.0, ink, Align::Centre);
        for (side, angle) in [(-62.0, std::f32::consts::PI), (62.0, 0.0)] {
            self.paint.turned_icon(
                "pointer",
                vec2(middle + side, y),
                15.0,
                angle,
                if focused { INK } else { MIST },
            );
        }
        let on_left_arrow = self.click.is_some_and(|[_, at]| (middle - 90.0..middle - 20.0).contains(&at.x));
        let steps =
            if chosen { if on_left_arrow { -1 } else { 1 } } else { self.adjust * i32::from(focused) };
        if steps != 0 {
            self.play(Clip::Confirm);
        }
        steps
    }

    /// A labelled choice among `options`. Returns whether it changed.
    pub fn pick<T: Copy + PartialEq>(
        &mut self,
        area: Rect,
        label: &str,
        value: &mut T,
        options: &[(T, &str)],
    ) -> bool {
        let index = options.iter().position(|(option, _)| option == value).unwrap_or(0);
        let steps = self.choice(area, label, options[index].1);
        *value = options[(index as i32 + steps).rem_euclid(options.len() as i32) as usize].0;
        steps != 0
    }

    /// A line of text on a dark pill, wrapped to `width`. Returns its height.
    pub fn banner(&mut self, text: &str, anchor: Vec2, width: f32, size: f32, color: Color) -> f32 {
        let lines = self.paint.wrapped(text, size, width - 28.0, 4);
        let widest = lines.iter().map(|line| self.paint.width(line, size)).fold(0.0, f32::max);
        let height = lines.len() as f32 * size * LEADING + 14.0;
        let top = if anchor.y > self.size.y / 2.0 { anchor.y - height } else { anchor.y };
        self.paint.rounded(
            Rect::new(anchor.x - widest / 2.0 - 14.0, top, widest + 28.0, height),
            12.0,
            INK.with_alpha(0.88),
        );
        self.paint.lines(&lines, vec2(anchor.x, top + 7.0), size, color, Align::Centre);
        height
    }
}
