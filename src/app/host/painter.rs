//! Draws the interface's marks, each made at the size that it has on screen.

use super::pictures::Pictures;
use crate::app::ui::{Capture, FONT, Mark, Shape, Sketch};
use crate::app::window;
use crate::engine::Renderer;
use crate::view::Sheets;
use glam::{UVec2, Vec2, vec2};
use image::RgbaImage;
use image::imageops::{self, FilterType};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use macroquad::miniquad::window::dpi_scale;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::shapes::draw_rectangle;
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::texture::{DrawTextureParams, Texture2D, draw_texture_ex};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Painter {
    /// Physical pixels to a unit.
    pixels: f32,
    font: Font,
    /// By name and height in pixels. A disc has no name.
    textures: HashMap<(&'static str, u32), Texture2D>,
    /// Those of the last frame, each with its size.
    captures: Vec<(Capture, UVec2, Texture2D)>,
    /// Those of the last frame, each with the size of its area.
    reductions: Vec<(Rc<RgbaImage>, UVec2, Texture2D)>,
    pub levels: Pictures,
}

fn texture(pixels: &RgbaImage) -> Texture2D {
    Texture2D::from_rgba8(pixels.width() as u16, pixels.height() as u16, pixels)
}

impl Painter {
    pub fn new(pixels: f32) -> Self {
        let font = load_ttf_font_from_bytes(FONT).expect("build.rs writes a font");
        Self {
            pixels,
            font,
            textures: HashMap::new(),
            captures: Vec::new(),
            reductions: Vec::new(),
            levels: Pictures::default(),
        }
    }

    /// Call it once in each frame, before anything is drawn.
    pub fn make_pictures(&mut self, sheets: &Sheets, renderer: &mut Renderer) {
        self.levels.work(self.pixels, sheets, renderer);
    }

    /// `frame` is the size of what the renderer drew last.
    pub fn paint(&mut self, sketch: &Sketch, sheets: &Sheets, renderer: &mut Renderer, frame: UVec2) {
        // A new scale empties the caches, so that they hold only a few sizes.
        if sketch.pixels != self.pixels {
            *self = Self::new(sketch.pixels);
        }
        self.add_glyphs(sketch);
        let earlier = std::mem::take(&mut self.captures);
        let reduced = std::mem::take(&mut self.reductions);
        for &Mark { ref shape, area, color } in &sketch.marks {
            match *shape {
                Shape::Fill => self.fill(area, color),
                Shape::Rounded { radius, gloss } => self.rounded(area, radius, color, gloss),
                Shape::Level(ref picture) => {
                    let size = (area.size() * self.pixels).round().as_uvec2().max(UVec2::ONE);
                    if let Some((picture, opacity)) = self.levels.get(picture, size) {
                        self.picture(&picture, area.center(), 0.0, color.with_alpha(color.a * opacity));
                    }
                }
                Shape::Picture(ref pixels) => {
                    let size = (area.size() * self.pixels).as_uvec2();
                    let known = reduced.iter().find(|known| Rc::ptr_eq(&known.0, pixels) && known.1 == size);
                    let picture =
                        known.map_or_else(|| texture(&fitted(pixels, size)), |known| known.2.clone());
                    self.picture(&picture, area.center(), 0.0, color);
                    self.reductions.push((pixels.clone(), size, picture));
                }
                Shape::Stroke { ends, width } => self.stroke(ends, width, color),
                Shape::Icon { name, rotation } => {
                    let icon = self.icon(name, area.h, sheets);
                    self.picture(&icon, area.center(), rotation, color);
                }
                Shape::Text { ref text, font_size } => self.text(text, font_size, area, color),
                Shape::Capture(capture) => {
                    let size = (area.size() * self.pixels).as_uvec2().max(UVec2::ONE);
                    let known = earlier.iter().find(|known| (known.0, known.1) == (capture, size));
                    let read = || texture(&read_buffer(renderer, frame, capture, size));
                    let picture = known.map_or_else(read, |known| known.2.clone());
                    self.picture(&picture, area.center(), 0.0, color);
                    self.captures.push((capture, size, picture));
                }
            }
        }
    }

    /// A new glyph can make macroquad delete the font's texture. Once any text of the frame has
    /// been drawn, miniquad would go on binding the deleted one.
    fn add_glyphs(&self, sketch: &Sketch) {
        for mark in &sketch.marks {
            if let Shape::Text { text, font_size } = &mark.shape {
                measure_text(text, Some(&self.font), *font_size, 1.0);
            }
        }
    }

    /// From units to macroquad's logical pixels, on a whole physical one.
    fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.pixels).round() / dpi_scale()
    }

    fn fill(&self, area: Rect, color: Color) {
        let (min, max) = (self.snap(area.point()), self.snap(area.point() + area.size()));
        draw_rectangle(min.x, min.y, max.x - min.x, max.y - min.y, color);
    }

    /// A disc, stretched along its middle row and column.
    fn rounded(&mut self, area: Rect, radius: f32, color: Color, gloss: f32) {
        let radius = (radius.min(area.size().min_element() / 2.0) * self.pixels).floor().max(1.0);
        let side = 2 * radius as u32 + 2;
        let texel = |x, y| {
            let from_middle = ((vec2(x as f32, y as f32) + 0.5 - (radius + 1.0)).abs() - 1.0).max(Vec2::ZERO);
            image::Rgba([255, 255, 255, ((radius + 0.5 - from_middle.length()) * 255.0) as u8])
        };
        let make = || texture(&RgbaImage::from_fn(side, side, texel));
        let disc = self.textures.entry(("", side)).or_insert_with(make).weak_clone();
        let (min, max, corner) =
            (self.snap(area.point()), self.snap(area.point() + area.size()), radius / dpi_scale());
        let stops = [min, min + corner, min.midpoint(max), max - corner, max];
        let cuts = [0.0, radius, radius + 1.0, radius + 2.0, side as f32].map(|texel| texel / side as f32);
        let vertex = |index: usize| {
            let (row, column) = (index / 5, index % 5);
            let light = gloss * (stops[2].y - stops[row].y).max(0.0) / (stops[2].y - min.y).max(1.0);
            let color = Color::from_vec(color.to_vec().lerp(WHITE.with_alpha(color.a).to_vec(), light));
            Vertex::new(stops[column].x, stops[row].y, 0.0, cuts[column], cuts[row], color)
        };
        let cell = |cell: u16| [0, 1, 5, 1, 5, 6].map(|step| cell + cell / 4 + step);
        let (vertices, indices) = ((0..25).map(vertex).collect(), (0..16).flat_map(cell).collect());
        draw_mesh(&Mesh { vertices, indices, texture: Some(disc) });
    }

    /// A disc with a clear margin, cut in two and stretched along the line.
    fn stroke(&mut self, [from, to]: [Vec2; 2], width: f32, color: Color) {
        let side = (width * self.pixels).round().max(1.0) as u32 + 2;
        let half = side as f32 / 2.0;
        let texel = |x, y| {
            let from_middle = (vec2(x as f32, y as f32) + 0.5 - half).length();
            image::Rgba([255, 255, 255, ((half - 0.4 - from_middle) * 255.0) as u8])
        };
        let make = || texture(&RgbaImage::from_fn(side, side, texel));
        let disc = self.textures.entry(("stroke", side)).or_insert_with(make).weak_clone();
        let [from, to] = [from, to].map(|end| end * self.pixels / dpi_scale());
        let along = (to - from).try_normalize().unwrap_or(Vec2::X) * half / dpi_scale();
        let across = |(at, u): (Vec2, f32)| {
            [(at - along.perp(), 0.0), (at + along.perp(), 1.0)]
                .map(|(at, v)| Vertex::new(at.x, at.y, 0.0, u, v, color))
        };
        let vertices = [(from - along, 0.0), (from, 0.5), (to, 0.5), (to + along, 1.0)].map(across).concat();
        let indices = (0..6).flat_map(|first| first..first + 3).collect();
        draw_mesh(&Mesh { vertices, indices, texture: Some(disc) });
    }

    fn icon(&mut self, name: &'static str, height: f32, sheets: &Sheets) -> Texture2D {
        let rows = (height * self.pixels).round().max(1.0) as u32;
        let make = || {
            let pixels = sheets.pixels(name);
            let columns = (pixels.width() * rows).div_ceil(pixels.height());
            texture(&imageops::resize(pixels, columns, rows, FilterType::Triangle))
        };
        self.textures.entry((name, rows)).or_insert_with(make).weak_clone()
    }

    /// A texture at one texel to a physical pixel.
    fn picture(&self, texture: &Texture2D, centre: Vec2, rotation: f32, color: Color) {
        let corner = self.snap(centre - texture.size() / self.pixels / 2.0);
        let dest_size = Some(texture.size() / dpi_scale());
        let params = DrawTextureParams { dest_size, rotation, ..Default::default() };
        draw_texture_ex(texture, corner.x, corner.y, color, params);
    }

    fn text(&self, text: &str, font_size: u16, area: Rect, color: Color) {
        let start = self.snap(area.point() + vec2(0.0, area.h * 0.86));
        let params = TextParams { font: Some(&self.font), font_size, color, ..Default::default() };
        draw_text_ex(text, start.x, start.y, params);
    }
}

/// As large as fits `size`.
fn fitted(picture: &RgbaImage, size: UVec2) -> RgbaImage {
    let whole = UVec2::from(picture.dimensions()).as_vec2();
    let size = (whole * (size.as_vec2() / whole).min_element()).as_uvec2().max(UVec2::ONE);
    imageops::resize(picture, size.x, size.y, FilterType::Triangle)
}

fn read_buffer(renderer: &mut Renderer, frame: UVec2, capture: Capture, size: UVec2) -> RgbaImage {
    let bytes = renderer.capture(window::gl(), capture.buffer, Some(capture.pass));
    let picture = RgbaImage::from_raw(frame.x, frame.y, bytes).expect("a capture is as large as its camera");
    let Some(middle) = capture.around else {
        return fitted(&picture, size);
    };
    let corner = (middle - size.as_vec2() / 2.0).as_uvec2().min(frame.saturating_sub(size));
    imageops::crop_imm(&picture, corner.x, corner.y, size.x, size.y).to_image()
}
