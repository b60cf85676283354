//! Text fields. Choosing one opens the keyboard screen, and the field takes the text when that closes.

use super::Ui;
use super::colors::{CREAM, GOLD, INK, MIST, SKY};
use super::sketch::{Align, LEADING, Shape};
use glam::vec2;
use macroquad::math::Rect;
use std::ops::Range;

/// The size of text that is being typed.
const SIZE: f32 = 18.0;
const PADDING: f32 = 8.0;

/// What a field takes, with its most characters.
#[derive(Clone, Copy)]
pub enum Room {
    Line(usize),
    Lines(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A field has been chosen, and the keyboard screen has yet to open.
    Asked,
    Open,
    /// The field has yet to take the text.
    Done,
    Cancelled,
}

/// The text of a field, while it is being changed.
pub struct Typing {
    pub label: String,
    pub text: String,
    pub most: usize,
    pub has_lines: bool,
    pub stage: Stage,
    /// In bytes.
    pub caret: usize,
    /// All of it is selected, so typing replaces it.
    pub is_selected: bool,
    /// The last change would have passed the limit, and was not made.
    pub was_refused: bool,
    /// The platform is to [`Self::insert`] what is on the clipboard.
    pub wants_paste: bool,
    /// Where it is shown. The page puts an input element of its own there.
    pub area: Rect,
}

impl Typing {
    /// Returns whether it fits. A text that was over the limit already may still be shortened.
    pub fn replace(&mut self, range: Range<usize>, new: &str) -> bool {
        let new = new.replace("\r\n", "\n");
        let plain = |glyph: char| match glyph {
            '\n' if self.has_lines => Some(glyph),
            '\n' | '\t' => Some(' '),
            '\u{fffe}' | '\u{ffff}' => None,
            _ => Some(glyph).filter(|glyph| !glyph.is_control()),
        };
        let new: String = new.chars().filter_map(plain).collect();
        let before = self.text.chars().count();
        let after = before - self.text[range.clone()].chars().count() + new.chars().count();
        self.was_refused = after > self.most.max(before);
        if !self.was_refused {
            (self.caret, self.is_selected) = (range.start + new.len(), false);
            self.text.replace_range(range, &new);
        }
        !self.was_refused
    }

    pub fn insert(&mut self, new: &str) {
        self.replace(self.selection_or(self.caret), new);
    }

    /// Erases from the caret to there.
    pub fn erase_to(&mut self, end: usize) {
        self.replace(self.selection_or(end), "");
    }

    fn selection_or(&self, end: usize) -> Range<usize> {
        if self.is_selected { 0..self.text.len() } else { self.caret.min(end)..self.caret.max(end) }
    }

    pub fn move_to(&mut self, caret: usize) {
        (self.caret, self.is_selected) = (caret, false);
    }

    /// The place one character before the caret.
    pub fn before(&self) -> usize {
        self.text.floor_char_boundary(self.caret.saturating_sub(1))
    }

    pub fn after(&self) -> usize {
        self.text.ceil_char_boundary(self.caret + 1)
    }
}

impl Ui {
    /// A labelled text. Returns true once, when the player has finished changing it.
    /// No two fields of a screen may have the same label.
    pub fn text_field(&mut self, area: Rect, label: &str, text: &mut String, room: Room) -> bool {
        let response = self.plate(area, label);
        let is_changed = self.typed(label, text, room, response.chosen);
        let y = area.center().y;
        let used = (self.sketch.width(label, 18.0) + 24.0).min(area.w * 0.45);
        self.sketch.fitted(label, vec2(area.x + 14.0, y), 18.0, used - 20.0, response.ink, Align::Left);
        let well = Rect::new(area.x + used, area.y + 5.0, area.w - used - 5.0, area.h - 10.0);
        self.sketch.rounded(well, 7.0, INK);
        let (shown, color) = if text.is_empty() { ("none", MIST) } else { (&**text, CREAM) };
        for line in self.sketch.wrapped(shown, 15.0, well.w - 2.0 * PADDING, 1) {
            self.sketch.text(&line, vec2(well.x + PADDING, y), 15.0, color, Align::Left);
        }
        self.fields.push(area);
        is_changed
    }

    /// A [`Ui::text_field`] that the caller draws. It asks for the text when it `is_chosen`.
    pub fn typed(&mut self, label: &str, text: &mut String, room: Room, is_chosen: bool) -> bool {
        let typed = self.typing.take_if(|typing| typing.stage == Stage::Done && typing.label == label);
        let typed = typed.filter(|typed| typed.text != *text && typed.text.trim() != text);
        if let Some(typed) = &typed {
            *text = typed.text.trim().into();
        }
        if is_chosen {
            self.ask_for_text(label, text, room);
        }
        typed.is_some()
    }

    pub fn ask_for_text(&mut self, label: &str, text: &str, room: Room) {
        let (Room::Line(most) | Room::Lines(most)) = room;
        let has_lines = matches!(room, Room::Lines(_));
        self.typing = Some(Typing {
            label: label.into(),
            text: text.into(),
            most,
            has_lines,
            stage: Stage::Asked,
            caret: text.len(),
            is_selected: !has_lines,
            was_refused: false,
            wants_paste: false,
            area: Rect::default(),
        });
    }

    /// The height of a box that shows so many lines.
    pub fn text_box_height(lines: usize) -> f32 {
        lines as f32 * SIZE * LEADING + 2.0 * PADDING
    }

    /// Shows the lines round the caret, which a click moves.
    pub fn text_box(&mut self, typing: &mut Typing) {
        let (area, pitch) = (typing.area, SIZE * LEADING);
        self.sketch.rounded(area, 8.0, CREAM);
        let (text, mut lines, mut start) = (typing.text.clone(), Vec::new(), 0);
        loop {
            let end = start + self.sketch.line_end(&text[start..], SIZE, area.w - 2.0 * PADDING - SIZE / 2.0);
            let has_break = text[start..end].ends_with('\n');
            lines.push(start..end - usize::from(has_break));
            if end == text.len() && !has_break {
                break;
            }
            start = end;
        }
        let fitting = ((area.h - PADDING) / pitch) as usize;
        let (caret, is_selected) = (typing.caret, typing.is_selected);
        let of_caret = lines.iter().rposition(|line| line.start <= caret).unwrap_or(0);
        let first = (of_caret + 1).saturating_sub(fitting);
        for (row, line) in lines.into_iter().enumerate().skip(first).take(fitting) {
            let corner = area.point() + vec2(PADDING, PADDING + pitch * (row - first) as f32);
            let x_of = |end: usize| corner.x + self.sketch.width(&text[line.start..end], SIZE);
            let strip = Rect { y: corner.y, h: pitch, ..area };
            if let Some([_, click]) = self.clicks.iter().find(|[_, end]| strip.contains(*end)) {
                let places = (line.start..=line.end).filter(|place| text.is_char_boundary(*place));
                typing.move_to(places.min_by_key(|place| (x_of(*place) - click.x).abs() as u32).unwrap_or(0));
            }
            if is_selected && !line.is_empty() {
                self.sketch.mark(
                    Shape::Fill,
                    Rect { x: corner.x, w: x_of(line.end) - corner.x, ..strip },
                    SKY,
                );
            } else if row == of_caret {
                let color = if self.age % 1.0 < 0.6 { INK } else { GOLD };
                self.sketch.mark(Shape::Fill, Rect { x: x_of(caret.min(line.end)), w: 2.0, ..strip }, color);
            }
            self.sketch.text(&text[line], corner + vec2(0.0, pitch / 2.0), SIZE, INK, Align::Left);
        }
    }
}
