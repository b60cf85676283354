//! The instances of the outline pass, in screen pixels.
//!
//! Each pixel goes to the first fragment that reaches it, so a thing's pieces come strongest
//! first: its body, which paints nothing; the solid part of the line; then its fading edge.

use super::atlas::Atlas;
use super::batch::Batch;
use super::pixels::SOLID;
use super::prepare::Part;
use super::{Camera, Outline, OutlineStyle, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec4, vec2};
use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

pub const COMPASS: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(DIAGONAL, DIAGONAL),
    vec2(0.0, 1.0),
    vec2(-DIAGONAL, DIAGONAL),
    vec2(-1.0, 0.0),
    vec2(-DIAGONAL, -DIAGONAL),
    vec2(0.0, -1.0),
    vec2(DIAGONAL, -DIAGONAL),
];

/// The least alpha of each round in which several parts compete for pixels.
const ROUNDS: [f32; 3] = [SOLID as f32 / 255.0, 0.5, 1.0 / 255.0];
/// A glow is laid down in rings this many pixels wide, so that the nearest edge wins each pixel.
const GLOW_RING: f32 = 2.0;
const MOST_GLOW_RINGS: f32 = 16.0;

/// The branches of `shaders/outline.frag`.
#[derive(Clone, Copy)]
enum Mode {
    Wipe,
    Body,
    Offset,
    Scaled,
    Edge,
}

/// An instance of `shaders/outline.vert`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Piece {
    axes: [Vec2; 2],
    origin: Vec2,
    /// From the screen to the atlas, so that a piece of any size can read its sprite.
    to_texel: [Vec2; 3],
    /// `Scaled`: the middle and the factor. `Edge`: the two ends.
    points: [Vec2; 2],
    width: f32,
    glow: f32,
    /// `Edge`: the distance at which it stops. Otherwise the least alpha.
    limit: f32,
    texels: [u16; 4],
    color: [u8; 4],
    mode: u16,
    crisp: u16,
}

impl Piece {
    fn covering(self, mode: Mode, quad: Affine2, limit: f32) -> Self {
        let axes = [quad.matrix2.x_axis, quad.matrix2.y_axis];
        // Only the wipe faces back.
        let wound = (quad.matrix2.determinant() > 0.0) != matches!(mode, Mode::Wipe);
        let axes = if wound { axes } else { [axes[1], axes[0]] };
        Self { axes, origin: quad.translation, mode: mode as u16, limit, ..self }
    }
}

/// A part as the outline sees it.
struct Placed {
    piece: Piece,
    page: u16,
    slot: u32,
    quad: Affine2,
    /// From texels, counted from the slot's corner, to the screen.
    from_texel: Affine2,
}

impl Placed {
    fn new(part: &Part, outline: &Outline, to_screen: &Affine2, atlas: &Atlas) -> Self {
        let quad = *to_screen * part.quad.transform();
        let [left, top, right, bottom] = part.quad.texels.map(f32::from);
        let on_page =
            Affine2::from_scale_angle_translation(vec2(right - left, bottom - top), 0.0, vec2(left, top));
        let to_texel = on_page * quad.inverse();
        let texels = atlas.slot(part.slot).texels;
        let corner = Affine2::from_translation(Vec4::from(texels.map(f32::from)).truncate().truncate());
        let piece = Piece {
            to_texel: [to_texel.matrix2.x_axis, to_texel.matrix2.y_axis, to_texel.translation],
            width: outline.width,
            texels,
            color: outline.color.0,
            crisp: part.quad.crisp.into(),
            ..Piece::zeroed()
        };
        Self { piece, page: part.page, slot: part.slot, quad, from_texel: quad * on_page.inverse() * corner }
    }

    /// Its quad with `margin` pixels more on every side.
    fn grown(&self, margin: f32) -> Affine2 {
        let axes = self.quad.matrix2;
        let extra = margin * vec2(axes.y_axis.length(), axes.x_axis.length()) / axes.determinant().abs();
        self.quad * Rect { min: -extra, max: extra + 1.0 }.transform()
    }
}

pub fn build(outline: &Outline, parts: &[Part], camera: &Camera, atlas: &mut Atlas, batch: &mut Batch) {
    let to_screen = camera.to_screen();
    let quads = parts.iter().map(|part| Rect::around(&(to_screen * part.quad.transform())));
    let whole = quads.fold(Rect::EMPTY, Rect::union);
    let glow = if let OutlineStyle::Hull { glow } = outline.style { glow.max(0.0) } else { 0.0 };
    // A turned quad that grows by a margin reaches up to √2 margins further along the screen's axes.
    let reach = whole.grown((outline.width + glow + 2.0) * 1.5);
    if outline.width <= 0.0 || !reach.overlaps(Rect { min: Vec2::ZERO, max: camera.size.as_vec2() }) {
        return;
    }
    if matches!(outline.style, OutlineStyle::Hull { .. } | OutlineStyle::Contour) {
        parts.iter().for_each(|part| atlas.trace(part.slot));
    }
    let atlas = &*atlas;
    let placed = || parts.iter().map(|part| Placed::new(part, outline, &to_screen, atlas));
    let rounds = if parts.len() == 1 { &ROUNDS[2..] } else { &ROUNDS[..] };

    for part in placed() {
        batch.push(part.page, &part.piece.covering(Mode::Body, part.quad, ROUNDS[0]));
    }
    match outline.style {
        OutlineStyle::Offset => {
            for (least, part) in rounds.iter().flat_map(|least| placed().map(move |part| (*least, part))) {
                batch.push(part.page, &part.piece.covering(Mode::Offset, part.grown(outline.width), least));
            }
        }
        OutlineStyle::Scaled => {
            let (middle, factor) = (whole.centre(), 2.0 * outline.width / whole.size() + 1.0);
            let enlarge = Affine2::from_scale_angle_translation(factor, 0.0, middle - factor * middle);
            for (least, part) in rounds.iter().flat_map(|least| placed().map(move |part| (*least, part))) {
                let piece = Piece { points: [middle, factor], ..part.piece };
                batch.push(part.page, &piece.covering(Mode::Scaled, enlarge * part.quad, least));
            }
        }
        OutlineStyle::Hull { .. } | OutlineStyle::Contour => {
            for ring in rings(outline.width, glow) {
                for part in placed() {
                    push_out(&Placed { piece: Piece { glow, ..part.piece }, ..part }, ring, atlas, batch);
                }
            }
        }
    }
    if let Some(part) = placed().next_back() {
        batch.push(part.page, &part.piece.covering(Mode::Wipe, reach.transform(), 0.0));
    }
}

/// The distances from the contour between which each round paints: the line, its anti-aliased
/// edge, then the glow. The line starts inside, to get under the sprite's own soft edge.
fn rings(width: f32, glow: f32) -> impl Iterator<Item = (f32, f32)> {
    let count = (glow / GLOW_RING).ceil().min(MOST_GLOW_RINGS);
    let rim = move |ring: u32| width + 0.5 + glow * ring as f32 / count;
    let line = [(-width.min(1.5), width - 0.5), (width - 0.5, width + 0.5)];
    line.into_iter().chain((0..count as u32).map(move |ring| (rim(ring), rim(ring + 1))))
}

/// Pushes each edge of the contour out along its normal. At a gentle corner the two edges are
/// lengthened until they meet. At a sharp one, where that would take them far, a wedge fills the gap.
fn push_out(part: &Placed, (inner, outer): (f32, f32), atlas: &Atlas, batch: &mut Batch) {
    let side = part.from_texel.matrix2.determinant().signum();
    let mut push = |points: [Vec2; 2], normal: Vec2, along: Vec2, local: Rect| {
        let axes = Affine2::from_cols(normal, along, points[0]) * local.grown(0.25).transform();
        batch.push(part.page, &Piece { points, ..part.piece }.covering(Mode::Edge, axes, outer));
    };
    for ring in atlas.contours(part.slot) {
        let point = |index: usize| part.from_texel.transform_point2(ring[index % ring.len()]);
        let (mut from, mut to) = (point(1), point(2));
        let (mut before, (mut along, mut length)) = (direction(from - point(0)).0, direction(to - from));
        for next in (3..ring.len() + 3).map(point) {
            let (after, next_length) = direction(next - to);
            let normal = along.perp() * side;
            let (start, end) = (mitre(before, along, side) * outer, mitre(along, after, side) * outer);
            // Round a corner, the ring's inner rim falls back towards the edge.
            let rim = inner.min(inner * outer / vec2(outer, start.max(end)).length());
            push([from, to], normal, along, Rect { min: vec2(rim, -start), max: vec2(outer, length + end) });
            if after.dot(along) < 0.0 && after.dot(normal) <= 0.0 {
                let tip = (along - after).normalize();
                push([to, to], tip, tip.perp(), Rect { min: vec2(0.0, -outer), max: Vec2::splat(outer) });
            }
            (from, to, before, along, length) = (to, next, along, after, next_length);
        }
    }
}

/// The tangent of half the turn between two directions: 0 at a concave corner, and at most 1.
fn mitre(first: Vec2, second: Vec2, side: f32) -> f32 {
    (second.perp_dot(first) * side / (1.0 + second.dot(first).max(0.0))).max(0.0)
}

fn direction(offset: Vec2) -> (Vec2, f32) {
    let length = offset.length();
    (offset / length.max(1e-6), length)
}
