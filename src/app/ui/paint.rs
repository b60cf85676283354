//! Text, icons and soft-cornered shapes, each made at the size that it has on screen.

use crate::app::window;
use crate::view::Sheets;
use glam::{Vec2, vec2};
use image::{RgbaImage, imageops};
use macroquad::color::Color;
use macroquad::math::Rect;
use macroquad::miniquad::window::dpi_scale;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::texture::{DrawTextureParams, Texture2D, draw_texture_ex};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The height of a line, in text sizes.
pub const LEADING: f32 = 1.35;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Painter {
    sheets: Rc<Sheets>,
    /// Physical pixels to a unit.
    pixels: f32,
    font: Font,
    glyphs: HashSet<(char, u16)>,
    /// By name and height in pixels. A disc has no name.
    textures: HashMap<(&'static str, u32), Texture2D>,
}

fn font() -> Font {
    load_ttf_font_from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf")))
        .expect("build.rs writes a font")
}

pub fn texture(pixels: &RgbaImage) -> Texture2D {
    Texture2D::from_rgba8(pixels.width() as u16, pixels.height() as u16, pixels)
}

impl Painter {
    pub fn new(sheets: Rc<Sheets>) -> Self {
        Self { sheets, pixels: 0.0, font: font(), glyphs: HashSet::new(), textures: HashMap::new() }
    }

    /// Starts afresh at a new scale, so that the caches hold only a few sizes.
    pub fn rescale(&mut self, pixels: f32) {
        if pixels != self.pixels {
            *self = Self { pixels, ..Self::new(self.sheets.clone()) };
        }
    }

    /// From units to macroquad's logical pixels, on a whole physical one.
    fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.pixels).round() / dpi_scale()
    }

    pub fn fill(&self, area: Rect, color: Color) {
        let (min, max) = (self.snap(area.point()), self.snap(area.point() + area.size()));
        macroquad::shapes::draw_rectangle(min.x, min.y, max.x - min.x, max.y - min.y, color);
    }

    /// A fill that thins to nothing from left to right.
    pub fn fade(&self, area: Rect, color: Color) {
        let (min, max) = (self.snap(area.point()), self.snap(area.point() + area.size()));
        let side = |x, color| [min.y, max.y].map(|y| Vertex::new(x, y, 0.0, 0.0, 0.0, color));
        let vertices = [side(min.x, color), side(max.x, color.with_alpha(0.0))].concat();
        draw_mesh(&Mesh { vertices, indices: vec![0, 1, 2, 1, 2, 3], texture: None });
    }

    /// A disc, cut in nine and stretched along its middle row and column.
    pub fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        let radius = (radius.min(area.size().min_element() / 2.0) * self.pixels).floor().max(1.0);
        let side = 2 * radius as u32 + 2;
        let disc = self
            .textures
            .entry(("", side))
            .or_insert_with(|| {
                texture(&RgbaImage::from_fn(side, side, |x, y| {
                    let from_middle =
                        ((vec2(x as f32, y as f32) + 0.5 - (radius + 1.0)).abs() - 1.0).max(Vec2::ZERO);
                    image::Rgba([255, 255, 255, ((radius + 0.5 - from_middle.length()) * 255.0) as u8])
                }))
            })
            .weak_clone();
        let (min, max, corner) =
            (self.snap(area.point()), self.snap(area.point() + area.size()), radius / dpi_scale());
        let stops = [min, min + corner, max - corner, max];
        let cuts = [(0.0, radius), (radius + 0.5, 1.0), (radius + 2.0, radius)];
        for (row, column) in (0..9).map(|cell| (cell / 3, cell % 3)) {
            let (from, to) =
                (vec2(stops[column].x, stops[row].y), vec2(stops[column + 1].x, stops[row + 1].y));
            let source = Some(Rect::new(cuts[column].0, cuts[row].0, cuts[column].1, cuts[row].1));
            draw_texture_ex(
                &disc,
                from.x,
                from.y,
                color,
                DrawTextureParams { dest_size: Some(to - from), source, ..Default::default() },
            );
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.rounded(
            Rect::new(centre.x - radius, centre.y - radius, 2.0 * radius, 2.0 * radius),
            radius,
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
        let rows = (height * self.pixels).round().max(1.0) as u32;
        let icon = self
            .textures
            .entry((name, rows))
            .or_insert_with(|| {
                let pixels = self.sheets.pixels(name);
                let columns = (pixels.width() * rows).div_ceil(pixels.height());
                texture(&imageops::resize(pixels, columns, rows, imageops::FilterType::Triangle))
            })
            .weak_clone();
        self.picture(&icon, centre, rotation, color);
    }

    /// A texture at one texel to a physical pixel.
    pub fn picture(&self, texture: &Texture2D, centre: Vec2, rotation: f32, color: Color) {
        let corner = self.snap(centre - texture.size() / self.pixels / 2.0);
        let dest_size = Some(texture.size() / dpi_scale());
        draw_texture_ex(
            texture,
            corner.x,
            corner.y,
            color,
            DrawTextureParams { dest_size, rotation, ..Default::default() },
        );
    }

    fn font_size(&mut self, text: &str, size: f32) -> u16 {
        let font_size = (size * self.pixels / dpi_scale()).round().max(1.0) as u16;
        // A new glyph can make macroquad replace the texture that waiting text still points at.
        if text.chars().filter(|glyph| self.glyphs.insert((*glyph, font_size))).count() > 0 {
            window::gl();
            measure_text(text, Some(&self.font), font_size, 1.0);
        }
        font_size
    }

    pub fn width(&mut self, text: &str, size: f32) -> f32 {
        let font_size = self.font_size(text, size);
        measure_text(text, Some(&self.font), font_size, 1.0).width * dpi_scale() / self.pixels
    }

    /// `at.y` is the middle of a capital letter. Returns the width.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, color: Color, align: Align) -> f32 {
        let width = self.width(text, size);
        let start = self.snap(at + vec2(-width * align as u8 as f32 / 2.0, size * 0.36));
        let font_size = self.font_size(text, size);
        draw_text_ex(
            text,
            start.x,
            start.y,
            TextParams { font: Some(&self.font), font_size, color, ..Default::default() },
        );
        width
    }

    /// Downwards from `top`. Returns the height.
    pub fn lines(&mut self, lines: &[String], top: Vec2, size: f32, color: Color, align: Align) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, top + vec2(0.0, (index as f32 + 0.5) * size * LEADING), size, color, align);
        }
        lines.len() as f32 * size * LEADING
    }

    /// At most `most` lines of `width`, with an ellipsis if some text did not fit.
    pub fn wrapped(&mut self, text: &str, size: f32, width: f32, most: usize) -> Vec<String> {
        let readable = |glyph: char| {
            if glyph.is_control() && glyph != '\n' { ' ' } else { glyph }
        };
        let text: String = text.chars().take(200 * most).map(readable).collect();
        let font_size = self.font_size(&text, size);
        let wrapped = macroquad::text::wrap_text(
            &text,
            Some(&self.font),
            font_size,
            1.0,
            width * self.pixels / dpi_scale(),
        );
        let mut lines: Vec<String> = wrapped.lines().map(|line| line.trim_end().to_owned()).collect();
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1].push('…');
        }
        lines
    }

    pub fn shortened(&mut self, text: &str, size: f32, width: f32) -> String {
        self.wrapped(text, size, width, 1).pop().unwrap_or_default()
    }
}
