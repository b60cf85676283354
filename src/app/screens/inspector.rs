//! The pass inspector: the frozen frame's three buffers, after each of its passes.

use super::Screen;
use crate::app::game::Game;
use crate::app::ui::{self, Align, CREAM, GOLD, INK, MIST, SLATE, Ui};
use crate::app::window;
use crate::engine::{Buffer, PassReport, Renderer, STENCIL_LEGEND};
use glam::{UVec2, Vec2, vec2};
use image::{RgbaImage, imageops};
use macroquad::color::{BLACK, Color, WHITE};
use macroquad::input::KeyCode;
use macroquad::math::Rect;
use macroquad::texture::Texture2D;

const BUFFERS: [(Buffer, &str); 3] =
    [(Buffer::Color, "Colour"), (Buffer::Depth, "Depth"), (Buffer::Stencil, "Stencil")];
const MARGIN: f32 = 10.0;

pub struct Inspector {
    passes: Vec<PassReport>,
    view: View,
    /// The pictures, and the view that they were read for.
    read: Option<(View, [Texture2D; 3])>,
}

#[derive(Clone, Copy, PartialEq)]
struct View {
    pass: usize,
    /// The whole frame reduced, rather than the part round the selected tank pixel for pixel.
    whole: bool,
    /// Of one pane, in physical pixels.
    size: UVec2,
}

impl Inspector {
    pub fn new(renderer: &Renderer) -> Self {
        let passes = renderer.passes();
        Self { view: View { pass: passes.len() - 1, whole: false, size: UVec2::ONE }, passes, read: None }
    }

    fn read(&self, renderer: &mut Renderer, frame: UVec2, focus: Vec2) -> [Texture2D; 3] {
        let View { pass, whole, size } = self.view;
        BUFFERS.map(|(buffer, _)| {
            let bytes = renderer.capture(window::gl(), buffer, Some(self.passes[pass].name));
            let picture =
                RgbaImage::from_raw(frame.x, frame.y, bytes).expect("a capture is as large as its camera");
            if whole {
                let reduced = (frame.as_vec2() * (size.as_vec2() / frame.as_vec2()).min_element())
                    .as_uvec2()
                    .max(UVec2::ONE);
                return ui::texture(&imageops::resize(
                    &picture,
                    reduced.x,
                    reduced.y,
                    imageops::FilterType::Triangle,
                ));
            }
            let corner = (focus - size.as_vec2() / 2.0).as_uvec2().min(frame.saturating_sub(size));
            ui::texture(&imageops::crop_imm(&picture, corner.x, corner.y, size.x, size.y).to_image())
        })
    }
}

pub fn show(game: &mut Game, ui: &mut Ui) {
    let Screen::Inspector(inspector) = &mut game.screen else {
        return;
    };
    let (devices, count) = (&game.devices, inspector.passes.len());
    for key in &devices.typed {
        match key {
            KeyCode::Right | KeyCode::D => inspector.view.pass = (inspector.view.pass + 1) % count,
            KeyCode::Left | KeyCode::A => inspector.view.pass = (inspector.view.pass + count - 1) % count,
            KeyCode::Z => inspector.view.whole ^= true,
            _ => {}
        }
    }
    let pane = vec2((ui.size.x - 4.0 * MARGIN) / 3.0, ui.size.y - 216.0).max(Vec2::ONE);
    inspector.view.size = (pane * ui.pixels).as_uvec2().max(UVec2::ONE);
    if inspector.read.as_ref().is_none_or(|(view, _)| *view != inspector.view) {
        let focus = game.battle.leader().map_or(Vec2::ZERO, |leader| game.battle.to_screen(leader.position));
        inspector.read = Some((
            inspector.view,
            inspector.read(&mut game.renderer, game.battle.camera.size.max(UVec2::ONE), focus),
        ));
    }

    ui.paint.fill(Rect::new(0.0, 0.0, ui.size.x, ui.size.y), INK);
    tabs(inspector, ui);
    for (index, texture) in inspector.read.iter().flat_map(|(_, textures)| textures).enumerate() {
        let corner = vec2(MARGIN + index as f32 * (pane.x + MARGIN), 68.0);
        ui.paint.text(BUFFERS[index].1, corner - vec2(0.0, 12.0), 13.0, MIST, Align::Left);
        ui.paint.picture(texture, corner + pane / 2.0, 0.0, WHITE);
    }
    legend(ui, 84.0 + pane.y);
    let (pass, counters) = (&inspector.passes[inspector.view.pass], game.renderer.counters());
    let mut lines = ui.paint.wrapped(
        &format!("{} ({} quads): {}", pass.name, pass.instances, pass.purpose),
        13.0,
        ui.size.x - 2.0 * MARGIN,
        2,
    );
    let top = vec2(MARGIN, 98.0 + pane.y);
    let height = ui.paint.lines(&lines, top, 13.0, GOLD, Align::Left);
    lines = pass.state.to_vec();
    ui.paint.lines(&lines, top + vec2(0.0, height + 4.0), 13.0, CREAM, Align::Left);
    let totals = format!(
        "Draw calls {}  ·  quads {}  ·  atlas pages {}",
        counters.draw_calls, counters.instances, counters.atlas_pages
    );
    ui.paint.text(&totals, vec2(MARGIN, ui.size.y - 14.0), 13.0, MIST, Align::Left);
    ui.paint.text(
        "Left, Right: step  ·  Z: whole frame  ·  F3: back",
        ui.size - vec2(MARGIN, 14.0),
        13.0,
        MIST,
        Align::Right,
    );
    if ui.back || devices.key(KeyCode::F3) && ui.age > 0.0 {
        game.screen = Screen::Playing;
    }
}

fn tabs(inspector: &mut Inspector, ui: &mut Ui) {
    let widths: Vec<f32> = inspector.passes.iter().map(|pass| ui.paint.width(pass.name, 13.0)).collect();
    let padding = (ui.size.x - 2.0 * MARGIN + 4.0 - widths.iter().sum::<f32>()) / widths.len() as f32;
    let mut left = MARGIN;
    for (index, (pass, width)) in inspector.passes.iter().zip(widths).enumerate() {
        let (area, current) =
            (Rect::new(left, MARGIN, width + padding - 4.0, 28.0), index == inspector.view.pass);
        let ink = if current { INK } else { CREAM.with_alpha(if pass.instances == 0 { 0.4 } else { 1.0 }) };
        ui.paint.rounded(area, 8.0, if current { GOLD } else { SLATE });
        ui.paint.text(pass.name, area.center(), 13.0, ink, Align::Centre);
        if ui.hotspot(area, pass.name) {
            inspector.view.pass = index;
        }
        left += width + padding;
    }
}

fn legend(ui: &mut Ui, y: f32) {
    let bits = STENCIL_LEGEND.iter().rev().map(|(_, name, color)| (*name, Color::from(color.0)));
    let mut right = ui.size.x - MARGIN;
    for (name, color) in bits.chain([("water", BLACK)]) {
        right -= ui.paint.text(name, vec2(right, y), 13.0, MIST, Align::Right) + 10.0;
        ui.paint.disc(vec2(right, y), 6.0, color);
        right -= 18.0;
    }
}
