//! What every drawing system is handed. The rules speak in tiles and the frame in map pixels;
//! this converts.

use super::Viewpoint;
use super::art::{ART_TILE, Art, Piece};
use super::stamps::MARGIN;
use crate::engine::{Color, Frame, Image, Outline, OutlineStyle, Rect, Shadow, Sprite, Thing};
use crate::level::{self, Level, Look, Placed};
use crate::sim::{Eyes, TICKS_PER_SECOND};
use glam::{Affine2, Mat2, Vec2, vec2};

/// Where the top of something one tile high casts its shadow. The light is at the upper left.
const LIGHT: Vec2 = vec2(0.36, 0.2);
/// Screen pixels.
const OUTLINE_WIDTH: f32 = 2.0;

pub struct Canvas<'a> {
    pub frame: &'a mut Frame,
    pub art: &'a Art,
    pub level: &'a Level,
    pub viewpoint: &'a Viewpoint,
    /// Map pixels to a tile.
    pub unit: f32,
    /// What is on screen, in map pixels.
    pub view: Rect,
    /// Since the mission began.
    pub seconds: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(
        frame: &'a mut Frame,
        art: &'a Art,
        level: &'a Level,
        viewpoint: &'a Viewpoint,
        ticks: u32,
    ) -> Self {
        let seconds = (ticks as f32 - 1.0 + viewpoint.between).max(0.0) / TICKS_PER_SECOND as f32;
        Self { frame, art, level, viewpoint, unit: level.tile.x, view: viewpoint.camera.view(), seconds }
    }

    pub fn eyes(&self) -> Eyes {
        self.viewpoint.audience.eyes
    }

    /// Whether something that reaches so many tiles from `at` may be on screen.
    pub fn sees(&self, at: Vec2, reach: f32) -> bool {
        Rect { min: at * self.unit, max: at * self.unit }.grown(reach * self.unit).overlaps(self.view)
    }

    /// A piece with its pivot at `at`, in tiles.
    pub fn sprite(&self, piece: Piece, at: Vec2, angle: f32, scale: f32) -> Sprite {
        let turn = Mat2::from_angle(angle) * (scale * self.unit / ART_TILE);
        let axes = turn * Mat2::from_diagonal(piece.image.size());
        let transform = Affine2::from_mat2_translation(axes, at * self.unit - turn * piece.pivot);
        Sprite { image: piece.image, transform, tint: Color::WHITE, flat: 0 }
    }

    /// A picture of the level's, at the present frame of its animation.
    #[inline]
    pub fn placed(&self, placed: &Placed) -> Sprite {
        let animation = &self.level.scenery.pictures[placed.picture as usize].animation;
        let picture = if animation.is_empty() { None } else { self.animate(animation) };
        let image = self.art.pictures[picture.unwrap_or(placed.picture) as usize];
        Sprite { image, transform: placed.transform, tint: Color(placed.tint), flat: 0 }
    }

    fn animate(&self, frames: &[(u32, u32)]) -> Option<u32> {
        let total: u64 = frames.iter().map(|(_, duration)| u64::from(*duration)).sum();
        let (now, mut end) = ((self.seconds * 1000.0) as u64 % total.max(1), 0);
        let showing = frames.iter().find(|(_, duration)| {
            end += u64::from(*duration);
            now < end
        });
        showing.map(|(picture, _)| *picture)
    }

    /// A straight bar between two points, all in tiles.
    pub fn bar(&self, from: Vec2, to: Vec2, width: f32, color: Color) -> Sprite {
        let (along, across) = (to - from, (to - from).perp().normalize_or_zero() * width);
        let transform =
            Affine2::from_cols(along * self.unit, across * self.unit, (from - across / 2.0) * self.unit);
        Sprite { image: self.art.solid, transform, tint: color, flat: 0 }
    }

    /// A bar with smooth sides, for one that is long and slants.
    pub fn line(&self, from: Vec2, to: Vec2, width: f32, color: Color) -> Sprite {
        let rows = self.art.line.size().y;
        Sprite { image: self.art.line, ..self.bar(from, to, width * rows / (rows - 2.0), color) }
    }

    /// A short line with round ends and a smooth edge, all in tiles.
    pub fn stroke(&self, from: Vec2, to: Vec2, width: f32, color: Color) -> Sprite {
        let along = (to - from).try_normalize().unwrap_or(Vec2::X);
        self.stamp(self.art.dash, from.midpoint(to), along, vec2(from.distance(to) + width, width), color)
    }

    pub fn disc(&self, centre: Vec2, radius: f32, color: Color) -> Sprite {
        self.stamp(self.art.disc, centre, Vec2::X, Vec2::splat(2.0 * radius), color)
    }

    /// `size` is that of the shape, without the image's clear margin.
    fn stamp(&self, image: Image, centre: Vec2, along: Vec2, size: Vec2, tint: Color) -> Sprite {
        let size = size * self.unit * image.size() / (image.size() - 2.0 * MARGIN);
        let (across, down) = (along * size.x, along.perp() * size.y);
        let transform = Affine2::from_cols(across, down, centre * self.unit - (across + down) / 2.0);
        Sprite { image, transform, tint, flat: 0 }
    }

    /// The shadow of something boxy, so many tiles high.
    pub fn block_shadow(&self, height: f32) -> Shadow {
        Shadow { offset: LIGHT * height * self.unit, lean: vec2(0.0, 0.4 * height) }
    }

    /// The shadow of something that stands on a narrow foot.
    pub fn standing_shadow(&self) -> Shadow {
        Shadow { offset: vec2(-0.1, -0.24) * self.unit, lean: vec2(0.55, 1.4) }
    }

    pub fn outline(&self, style: OutlineStyle, color: Color, width: f32) -> Option<Outline> {
        let ratio = self.viewpoint.pixel_ratio;
        let style = if let OutlineStyle::Hull { glow } = style {
            OutlineStyle::Hull { glow: glow * ratio }
        } else {
            style
        };
        Some(Outline { style, color, width: width * ratio })
    }

    /// A thing as its class has it, changed by the look properties that the designer set.
    pub fn with_look(&self, thing: Thing, look: &Look) -> Thing {
        let style = match look.outline_style {
            level::OutlineStyle::Offset => OutlineStyle::Offset,
            level::OutlineStyle::Scaled => OutlineStyle::Scaled,
            level::OutlineStyle::Hull => OutlineStyle::Hull { glow: look.outline_glow.unwrap_or(0.0) },
            level::OutlineStyle::Contour => OutlineStyle::Contour,
        };
        let width = look.outline_width.unwrap_or(OUTLINE_WIDTH);
        Thing {
            cover: look.cover.unwrap_or(thing.cover),
            shadow: match look.shadow {
                Some(wanted) => wanted.then(|| thing.shadow.unwrap_or(self.standing_shadow())),
                None => thing.shadow,
            },
            silhouette: look.silhouette.map(Color).or(thing.silhouette),
            outline: look
                .outline
                .and_then(|color| self.outline(style, Color(color), width))
                .or(thing.outline),
            ..thing
        }
    }

    /// From 0 to 1 and back, so many times a second.
    pub fn pulse(&self, rate: f32) -> f32 {
        0.5 - 0.5 * (self.seconds * rate * std::f32::consts::TAU).cos()
    }
}
