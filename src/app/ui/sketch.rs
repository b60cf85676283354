//! A frame of the interface as a list of marks, and the measuring of its text. It needs no window.

use super::picture::Picture;
use crate::engine::Buffer;
use glam::{Vec2, vec2};
use image::RgbaImage;
use macroquad::color::Color;
use macroquad::math::Rect;
use std::rc::Rc;

pub const FONT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf"));
/// The height of a line, in text sizes.
pub const LEADING: f32 = 1.35;
/// Every size of text, largest first. Each takes room in the font's atlas, so they are few.
const SIZES: [f32; 4] = [28.0, 18.0, 15.0, 13.0];

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub area: Rect,
    pub color: Color,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Fill,
    /// `gloss` is the share of white at its top. There is none below its middle.
    Rounded {
        radius: f32,
        gloss: f32,
    },
    Level(Picture),
    /// As large as fits its area.
    Picture(Rc<RgbaImage>),
    /// A line with round ends.
    Stroke {
        ends: [Vec2; 2],
        width: f32,
    },
    /// As high as its area, and as wide as that makes it.
    Icon {
        name: &'static str,
        rotation: f32,
    },
    /// `font_size` is in logical pixels.
    Text {
        text: String,
        font_size: u16,
    },
    Capture(Capture),
}

/// One of the renderer's buffers, as it was after one pass of the last frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capture {
    pub buffer: Buffer,
    pub pass: &'static str,
    /// The pixel to show life size, in the middle. `None` reduces the whole frame.
    pub around: Option<Vec2>,
}

pub fn square(centre: Vec2, side: f32) -> Rect {
    Rect::new(centre.x - side / 2.0, centre.y - side / 2.0, side, side)
}

/// The same area with a margin round it, or within it if `by` is negative.
pub fn grown(area: Rect, by: f32) -> Rect {
    Rect::new(area.x - by, area.y - by, area.w + 2.0 * by, area.h + 2.0 * by)
}

pub struct Sketch {
    /// Back to front.
    pub marks: Vec<Mark>,
    /// Physical pixels to a unit.
    pub pixels: f32,
    /// Physical pixels to a logical one.
    pub pixel_ratio: f32,
    font: fontdue::Font,
}

impl Sketch {
    pub fn new() -> Self {
        let font = fontdue::Font::from_bytes(FONT, Default::default()).expect("build.rs writes a font");
        Self { marks: Vec::new(), pixels: 1.0, pixel_ratio: 1.0, font }
    }

    pub fn mark(&mut self, shape: Shape, area: Rect, color: Color) {
        self.marks.push(Mark { shape, area, color });
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        self.glossy(area, radius, color, 0.0);
    }

    pub fn glossy(&mut self, area: Rect, radius: f32, color: Color, gloss: f32) {
        self.mark(Shape::Rounded { radius, gloss }, area, color);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.rounded(square(centre, 2.0 * radius), radius, color);
    }

    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.mark(
            Shape::Stroke { ends: [from, to], width },
            square(from, width).combine_with(square(to, width)),
            color,
        );
    }

    pub fn icon(&mut self, name: &'static str, centre: Vec2, height: f32, color: Color) {
        self.turned_icon(name, centre, height, 0.0, color);
    }

    pub fn turned_icon(
        &mut self,
        name: &'static str,
        centre: Vec2,
        height: f32,
        rotation: f32,
        color: Color,
    ) {
        self.mark(Shape::Icon { name, rotation }, square(centre, height), color);
    }

    /// The squad's tank, with its turret to the front.
    pub fn tank(&mut self, centre: Vec2, height: f32, angle: f32, tint: Color) {
        self.turned_icon("hull_player_0", centre, height, angle, tint);
        let turret = centre + Vec2::from_angle(angle) * 0.2 * height;
        self.turned_icon("turret_player", turret, 0.71 * height, angle, tint);
    }

    /// Whether nothing has been drawn there yet.
    pub fn is_clear(&self, area: Rect) -> bool {
        !self.marks.iter().any(|mark| mark.area.overlaps(&area))
    }

    /// macroquad takes whole logical pixels.
    fn font_size(&self, size: f32) -> u16 {
        (size * self.pixels / self.pixel_ratio).round().max(1.0) as u16
    }

    fn advance(&self, glyph: char, size: f32) -> f32 {
        let physical = (f32::from(self.font_size(size)) * self.pixel_ratio).ceil();
        self.font.metrics(glyph, physical).advance_width / self.pixels
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.chars().map(|glyph| self.advance(glyph, size)).sum()
    }

    /// `at.y` is the middle of a capital letter. Returns the width.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, color: Color, align: Align) -> f32 {
        let width = self.width(text, size);
        let area = Rect::new(at.x - width * f32::from(align as u8) / 2.0, at.y - size / 2.0, width, size);
        self.mark(Shape::Text { text: text.into(), font_size: self.font_size(size) }, area, color);
        width
    }

    /// The largest, up to `size`, at which the text is one line of `width`, or else the smallest.
    pub fn size_to_fit(&self, text: &str, size: f32, width: f32) -> f32 {
        let mut sizes = SIZES.into_iter().filter(|smaller| *smaller <= size);
        sizes.find(|size| self.wrapped(text, *size, width, 2).len() < 2).unwrap_or(SIZES[3])
    }

    /// One line, made smaller than `size` to fit `width`, and cut short only if that is not enough.
    pub fn fitted(&mut self, text: &str, at: Vec2, size: f32, width: f32, color: Color, align: Align) {
        let size = self.size_to_fit(text, size, width);
        for line in self.wrapped(text, size, width, 1) {
            self.text(&line, at, size, color, align);
        }
    }

    /// Downwards from `top`. Returns the height.
    pub fn lines(&mut self, lines: &[String], top: Vec2, size: f32, color: Color, align: Align) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, top + vec2(0.0, (index as f32 + 0.5) * size * LEADING), size, color, align);
        }
        lines.len() as f32 * size * LEADING
    }

    /// At most `most` lines of `width`, with an ellipsis if some text did not fit.
    pub fn wrapped(&self, text: &str, size: f32, width: f32, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::<String>::new(), text.trim_end());
        while !rest.is_empty() && lines.len() < most {
            let mut end = self.line_end(rest, size, width);
            let cut = end < rest.len() && lines.len() + 1 == most;
            if cut {
                end = self.line_end(rest, size, width - self.advance('…', size));
            }
            let line = rest[..end].trim_end().replace(char::is_control, " ");
            lines.push(if cut { line + "…" } else { line });
            rest = &rest[end..];
        }
        lines
    }

    /// Where the second line of `text` starts. A word that is longer than a line is broken.
    pub(super) fn line_end(&self, text: &str, size: f32, width: f32) -> usize {
        let (mut used, mut after_space) = (0.0, None);
        for (index, glyph) in text.char_indices() {
            used += self.advance(if glyph.is_control() { ' ' } else { glyph }, size);
            match glyph {
                '\n' => return index + 1,
                ' ' => after_space = Some(index + 1),
                _ if used > width && index > 0 => return after_space.unwrap_or(index),
                _ => {}
            }
        }
        text.len()
    }
}
