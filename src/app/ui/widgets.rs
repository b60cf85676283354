//! Panels, buttons and choices. A menu is given values, and returns the one that was chosen.

use super::colors::{CREAM, DENIM, GOLD, INK, MIST, NIGHT, SLATE};
use super::sketch::{Align, LEADING, Shape, grown};
use super::{Ui, Widget};
use crate::app::sound::Clip;
use glam::{Vec2, vec2};
use macroquad::color::Color;
use macroquad::math::Rect;

/// Between buttons.
const GAP: f32 = 10.0;
const ROW: f32 = 42.0;
const RIM: Color = Color::from_hex(0x5560b0);

/// What a widget is this frame.
pub struct Response {
    pub focused: bool,
    pub chosen: bool,
    /// The colour for what is written on it.
    pub ink: Color,
}

/// A place in a list that may be too long to show at once.
#[derive(Default)]
pub struct Pages {
    page: usize,
    count: usize,
}

/// One page of a text.
pub struct Passage {
    lines: Vec<String>,
    /// The same on every page.
    pub height: f32,
}

impl Passage {
    const SIZE: f32 = 15.0;

    pub fn show(&self, ui: &mut Ui, top: Vec2, align: Align) {
        ui.sketch.lines(&self.lines, top, Self::SIZE, CREAM, align);
    }
}

/// The row of buttons that is so many rows from the bottom of a panel.
pub fn row_from_bottom(inside: Rect, rows: u8) -> Rect {
    Rect { y: inside.bottom() - ROW - f32::from(rows) * (ROW + GAP), h: ROW, ..inside }
}

/// One of the equal cells of `area`, counted along its rows.
pub fn grid(area: Rect, columns: usize, rows: usize, index: usize) -> Rect {
    let columns = columns.max(1);
    let pitch = (area.size() + GAP) / vec2(columns as f32, rows as f32);
    let corner = area.point() + pitch * vec2((index % columns) as f32, (index / columns) as f32);
    Rect::new(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
}

impl Pages {
    pub fn at(page: usize) -> Self {
        Self { page, count: 0 }
    }

    pub fn page(&self) -> usize {
        self.page
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Goes on or back by so many pages, and stops at either end.
    pub fn turn(&mut self, by: isize) {
        if by != 0 {
            self.page = self.page.saturating_add_signed(by).min(self.count.saturating_sub(1));
        }
    }

    /// The items of the present page.
    pub fn of(&mut self, items: usize, on_a_page: usize) -> std::ops::Range<usize> {
        let on_a_page = on_a_page.max(1);
        self.count = items.div_ceil(on_a_page).max(1);
        self.page %= self.count;
        self.page * on_a_page..items.min((self.page + 1) * on_a_page)
    }
}

impl Ui {
    /// The width inside a panel that would like to be so wide.
    pub fn room_in(&self, width: f32) -> f32 {
        width.min(self.size.x - 12.0) - 40.0
    }

    /// As much of `text` as fits `width` and `height`. [`Ui::row_with_pages`] leads to the rest.
    pub fn passage(&self, text: &str, width: f32, height: f32, pages: &mut Pages) -> Passage {
        let (mut lines, line_height) =
            (self.sketch.wrapped(text, Passage::SIZE, width, usize::MAX), Passage::SIZE * LEADING);
        let on_a_page = ((height / line_height) as usize).max(1);
        let height = lines.len().min(on_a_page) as f32 * line_height;
        Passage { lines: lines.drain(pages.of(lines.len(), on_a_page)).collect(), height }
    }

    /// Dims the field, and returns the inside of a panel in the middle of it.
    pub fn panel(&mut self, size: Vec2) -> Rect {
        self.dim();
        self.panel_above(self.size.y, size)
    }

    pub fn dim(&mut self) {
        self.sketch.mark(Shape::Fill, self.whole(), INK.with_alpha(0.35));
    }

    /// Returns the inside of a panel that is as near to the middle as it can be while it stays above `floor`.
    pub fn panel_above(&mut self, floor: f32, size: Vec2) -> Rect {
        let arrived = 1.0 - (1.0 - (self.age * 6.0).min(1.0)).powi(3);
        let size = size.min(vec2(self.size.x, floor) - 12.0);
        let corner = (self.size - size) / 2.0;
        let top = corner.y.min(floor - 6.0 - size.y) + 14.0 * (1.0 - arrived);
        self.panel_at(Rect::new(corner.x, top, size.x, size.y))
    }

    /// Returns its inside.
    pub fn panel_at(&mut self, area: Rect) -> Rect {
        self.sketch.rounded(Rect { h: area.h + 9.0, ..grown(area, 2.0) }, 20.0, NIGHT);
        self.sketch.glossy(area, 18.0, RIM, 0.25);
        self.sketch.rounded(grown(area, -3.0), 15.0, INK);
        Rect::new(area.x + 20.0, area.y + 16.0, area.w - 40.0, area.h - 36.0)
    }

    /// A box that is sunk into a panel, for what is only to be read.
    pub fn well(&mut self, area: Rect) {
        self.sketch.rounded(area, 10.0, NIGHT.with_alpha(0.7));
    }

    /// One line across the middle of a panel, `y` below its top.
    pub fn line(&mut self, text: &str, inside: Rect, y: f32, size: f32, color: Color) {
        self.sketch.fitted(text, vec2(inside.center().x, inside.y + y), size, inside.w, color, Align::Centre);
    }

    pub fn heading(&mut self, text: &str, inside: Rect, color: Color) {
        self.line(text, inside, 18.0, 28.0, color);
    }

    /// A small panel with two lines, and a row of answers.
    pub fn question<T>(
        &mut self,
        heading: &str,
        [subject, remark]: [&str; 2],
        answers: Vec<(&str, T)>,
    ) -> Option<T> {
        let inside = self.panel(vec2(420.0, 196.0));
        self.heading(heading, inside, CREAM);
        self.line(subject, inside, 58.0, 18.0, CREAM);
        self.line(remark, inside, 86.0, 15.0, MIST);
        self.row(row_from_bottom(inside, 0), answers)
    }

    /// An area that takes clicks and taps, and nothing from the keys.
    pub fn hotspot(&mut self, area: Rect, label: &str) -> bool {
        self.widgets.push(Widget { area, label: label.into(), adjustable: false });
        self.is_clicked(area)
    }

    pub(super) fn is_clicked(&self, area: Rect) -> bool {
        self.clicks.iter().any(|ends| ends.iter().all(|end| area.contains(*end)))
    }

    /// A button with nothing written on it yet.
    pub fn plate(&mut self, area: Rect, label: &str) -> Response {
        self.tinted_plate(area, label, DENIM)
    }

    /// Whatever its colour, it is gold while it has the focus.
    pub fn tinted_plate(&mut self, area: Rect, label: &str, paint: Color) -> Response {
        let focused = self.widgets.len() == self.focus && self.has_keys;
        let chosen = self.hotspot(area, label) || focused && self.accept;
        if chosen {
            self.sound = Some(Clip::Confirm);
        }
        let (face, ink, gloss) = if focused { (GOLD, INK, 0.4) } else { (paint, CREAM, 0.14) };
        let is_held = self.held.is_some_and(|point| area.contains(point));
        let side = Color::new(face.r * 0.76, face.g * 0.62, face.b * 0.66, 1.0);
        let block = Rect { h: area.h + 3.0, ..area };
        self.sketch.rounded(grown(block, 1.5), 11.5, NIGHT);
        self.sketch.rounded(block, 10.0, side);
        self.sketch.glossy(area, 10.0, face, if is_held { 0.0 } else { gloss });
        Response { focused, chosen, ink }
    }

    pub fn button(&mut self, area: Rect, label: &str) -> bool {
        self.buttons(area, Vec2::ZERO, (DENIM, 18.0), &[label]).is_some()
    }

    /// Buttons that share `area` side by side.
    pub fn row<T>(&mut self, area: Rect, items: Vec<(&str, T)>) -> Option<T> {
        let first = grid(area, items.len(), 1, 0);
        self.menu(first, Vec2::X * (first.w + GAP), (DENIM, 18.0), items)
    }

    /// A [`Ui::row`] of what matters less.
    pub fn quiet_row<T>(&mut self, area: Rect, items: Vec<(&str, T)>) -> Option<T> {
        let first = grid(area, items.len(), 1, 0);
        self.menu(first, Vec2::X * (first.w + GAP), (SLATE, 15.0), items)
    }

    /// Buttons one below another, from `first` down.
    pub fn column<T>(&mut self, first: Rect, items: Vec<(&str, T)>) -> Option<T> {
        self.menu(first, vec2(0.0, first.h + GAP), (DENIM, 18.0), items)
    }

    fn menu<T>(
        &mut self,
        first: Rect,
        step: Vec2,
        look: (Color, f32),
        mut items: Vec<(&str, T)>,
    ) -> Option<T> {
        let labels: Vec<_> = items.iter().map(|(label, _)| *label).collect();
        Some(items.swap_remove(self.buttons(first, step, look, &labels)?).1)
    }

    /// All have one size of text: `largest`, or what the longest label needs. Returns which was chosen.
    fn buttons(
        &mut self,
        first: Rect,
        step: Vec2,
        (paint, largest): (Color, f32),
        labels: &[&str],
    ) -> Option<usize> {
        let (width, mut chosen) = (first.w - 12.0, None);
        let size = labels.iter().fold(largest, |size, label| self.sketch.size_to_fit(label, size, width));
        for (index, label) in labels.iter().enumerate() {
            let area = first.offset(step * index as f32);
            let response = self.tinted_plate(area, label, paint);
            self.sketch.fitted(label, area.center(), size, width, response.ink, Align::Centre);
            chosen = chosen.or(response.chosen.then_some(index));
        }
        chosen
    }

    /// A [`Ui::row`] that ends in a button to turn the page, if there are several.
    pub fn row_with_pages<T>(&mut self, area: Rect, items: Vec<(&str, T)>, pages: &mut Pages) -> Option<T> {
        let more = format!("More {}/{}", pages.page + 1, pages.count);
        let items = items.into_iter().map(|(label, value)| (label, Some(value)));
        let chosen = self.row(area, items.chain((pages.count > 1).then_some((&*more, None))).collect())?;
        pages.page += usize::from(chosen.is_none());
        chosen
    }

    /// A labelled number, which only its two arrows change. Returns the steps by which to change it.
    pub fn stepper(&mut self, area: Rect, label: &str, value: &str) -> i32 {
        self.between_arrows(area, label, value, 0)
    }

    /// Choosing it anywhere but on an arrow counts as `steps_if_chosen`.
    fn between_arrows(&mut self, area: Rect, label: &str, value: &str, steps_if_chosen: i32) -> i32 {
        let sound_before = self.sound;
        let Response { focused, chosen, ink } = self.plate(area, label);
        self.widgets.last_mut().expect("the plate has just been added").adjustable = true;
        let (middle, y) = (area.right() - 84.0, area.center().y);
        self.sketch.fitted(label, vec2(area.x + 14.0, y), 18.0, area.w - 174.0, ink, Align::Left);
        self.sketch.text(value, vec2(middle, y), 18.0, ink, Align::Centre);
        let mut steps = if chosen { steps_if_chosen } else { self.adjust * i32::from(focused) };
        for (step, angle) in [(-1, std::f32::consts::PI), (1, 0.0)] {
            let centre = vec2(middle + 62.0 * step as f32, y);
            self.sketch.turned_icon("pointer", centre, 15.0, angle, if focused { INK } else { MIST });
            if chosen && self.clicks.iter().any(|[_, end]| (end.x - centre.x).abs() < 40.0) {
                steps = step;
            }
        }
        self.sound = if steps == 0 { sound_before } else { Some(Clip::Confirm) };
        steps
    }

    /// A labelled choice among `options`.
    pub fn pick<T: Copy + PartialEq>(
        &mut self,
        area: Rect,
        label: &str,
        value: &mut T,
        options: &[(&str, T)],
    ) {
        let index = options.iter().position(|(_, option)| option == value).unwrap_or(0);
        let steps = self.between_arrows(area, label, options[index].0, 1);
        *value = options[(index as i32 + steps).rem_euclid(options.len() as i32) as usize].1;
    }

    fn banner_lines(&self, text: &str, width: f32, size: f32) -> Vec<String> {
        self.sketch.wrapped(text, size, width - 28.0, 8)
    }

    pub fn banner_height(&self, text: &str, width: f32, size: f32) -> f32 {
        self.banner_lines(text, width, size).len() as f32 * size * LEADING + 14.0
    }

    /// Text on a dark pill, wrapped to `width`. It hangs from an `anchor` in the top half of the
    /// screen, and stands on one in the bottom half. Returns the pill.
    pub fn banner(&mut self, text: &str, anchor: Vec2, width: f32, size: f32, color: Color) -> Rect {
        self.tinted_banner(text, anchor, width, size, color, INK.with_alpha(0.88))
    }

    pub(super) fn tinted_banner(
        &mut self,
        text: &str,
        anchor: Vec2,
        width: f32,
        size: f32,
        color: Color,
        paint: Color,
    ) -> Rect {
        let lines = self.banner_lines(text, width, size);
        let widest = lines.iter().map(|line| self.sketch.width(line, size)).fold(0.0, f32::max);
        let height = self.banner_height(text, width, size);
        let top = if anchor.y > self.size.y / 2.0 { anchor.y - height } else { anchor.y };
        let area = Rect::new(anchor.x - widest / 2.0 - 14.0, top, widest + 28.0, height);
        self.sketch.rounded(area, 12.0, paint);
        self.sketch.lines(&lines, vec2(anchor.x, top + 7.0), size, color, Align::Centre);
        area
    }
}
