//! The `outlines` pass, in screen pixels.
//!
//! Each pixel goes to the first fragment that reaches it, so a thing's strokes come strongest
//! first: its body, which paints nothing; the solid part of the line; then its fading edge.

use super::Scene;
use super::flatten::Shapes;
use super::uprights::{Part, Uprights};
use crate::engine::atlas::Atlas;
use crate::engine::batch::{Batch, Batches, Quad};
use crate::engine::passes::PassId;
use crate::engine::pixels::SOLID;
use crate::engine::{Color, Outline, OutlineStyle, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, vec2};

/// A glow is drawn in rings this many pixels wide, so that each pixel is painted by the nearest edge.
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
struct Stroke {
    axes: [Vec2; 2],
    origin: Vec2,
    /// From the screen to the atlas, so that a stroke of any size can read its sprite.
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
    sampling: u16,
}

impl Stroke {
    fn covering(self, mode: Mode, quad: Affine2, limit: f32) -> Self {
        let axes = [quad.matrix2.x_axis, quad.matrix2.y_axis];
        // Only the wipe faces back.
        let wound = (quad.matrix2.determinant() > 0.0) != matches!(mode, Mode::Wipe);
        let axes = if wound { axes } else { [axes[1], axes[0]] };
        Self { axes, origin: quad.translation, mode: mode as u16, limit, ..self }
    }
}

/// A thing's shape, or one part of it, on screen.
#[derive(Clone, Copy)]
struct Placed {
    stroke: Stroke,
    page: u8,
    quad: Affine2,
    /// From the texels of its page to the screen.
    from_texel: Affine2,
}

impl Placed {
    fn new(quad: &Quad, style: Stroke, to_screen: &Affine2) -> Self {
        let on_screen = *to_screen * quad.transform();
        let [left, top, right, bottom] = quad.texels;
        let on_page = Rect { min: vec2(left.into(), top.into()), max: vec2(right.into(), bottom.into()) };
        let to_texel = on_page.transform() * on_screen.inverse();
        let stroke = Stroke {
            to_texel: [to_texel.matrix2.x_axis, to_texel.matrix2.y_axis, to_texel.translation],
            texels: [left.min(right), top, left.max(right), bottom],
            sampling: quad.sampling.into(),
            ..style
        };
        Self {
            stroke,
            page: quad.page,
            quad: on_screen,
            from_texel: on_screen * on_page.transform().inverse(),
        }
    }

    fn push(&self, mode: Mode, quad: Affine2, limit: f32, batch: &mut Batch) {
        batch.push(self.page, &self.stroke.covering(mode, quad, limit));
    }

    /// Its quad with `margin` pixels more on every side.
    fn grown(&self, margin: f32) -> Affine2 {
        let axes = self.quad.matrix2;
        let extra = margin * vec2(axes.y_axis.length(), axes.x_axis.length()) / axes.determinant().abs();
        self.quad * Rect { min: -extra, max: extra + 1.0 }.transform()
    }
}

pub fn build(
    scene: &Scene,
    uprights: &mut Uprights,
    shapes: &mut Shapes,
    atlas: &mut Atlas,
    batches: &mut Batches,
) {
    for (entry, parts) in uprights.pick(scene, |entry, _| entry.thing.outline.is_some()) {
        if let Some(outline) = entry.thing.outline
            && outline.width > 0.0
        {
            outline_thing(scene, outline, parts, shapes, atlas, batches);
        }
    }
}

fn outline_thing(
    scene: &Scene,
    outline: Outline,
    parts: &[Part],
    shapes: &mut Shapes,
    atlas: &mut Atlas,
    batches: &mut Batches,
) {
    let to_screen = scene.camera.to_screen();
    let whole = parts.iter().fold(Rect::EMPTY, |all, part| all.union(part.quad.moved(&to_screen).bounds()));
    let glow = if let OutlineStyle::Hull { glow } = outline.style { glow.max(0.0) } else { 0.0 };
    let (width, glow) = (outline.width * scene.resolution, glow * scene.resolution);
    // A flattened shape is filtered, which spreads it by a pixel, and a scaled one enlarges that.
    let reach = whole.grown(width + glow + 2.0 + 4.0 * width / whole.size().min_element().max(1.0));
    if !reach.overlaps(Rect { min: Vec2::ZERO, max: scene.camera.size.as_vec2() }) {
        return;
    }
    let style = Stroke { width, glow, color: outline.color.0, ..Stroke::zeroed() };
    let place = |quad: &Quad| Placed::new(quad, style, &to_screen);
    let untinted = parts.iter().map(|part| Quad { tint: Color::WHITE.0, ..part.quad });
    let flattened = shapes.flatten(untinted, width + 1.0, &mut batches[PassId::Flatten]).as_ref().map(place);
    let apart = if flattened.is_some() { &[] } else { parts };
    let bodies = || flattened.into_iter().chain(apart.iter().map(|part| place(&part.quad)));

    let (batch, faintest) = (&mut batches[PassId::Outlines], 1.0 / 255.0);
    bodies().for_each(|body| body.push(Mode::Body, body.quad, f32::from(SOLID) / 255.0, batch));
    match outline.style {
        OutlineStyle::Offset => {
            bodies().for_each(|body| body.push(Mode::Offset, body.grown(width), faintest, batch))
        }
        OutlineStyle::Scaled => {
            let (middle, factor) = (whole.centre(), 2.0 * width / whole.size() + 1.0);
            let enlarge = Affine2::from_scale_angle_translation(factor, 0.0, middle - factor * middle);
            for mut body in bodies() {
                body.stroke.points = [middle, factor];
                body.push(Mode::Scaled, enlarge * body.quad, faintest, batch);
            }
        }
        OutlineStyle::Hull { .. } | OutlineStyle::Contour => {
            for (ring, part) in rings(width, glow).flat_map(|ring| parts.iter().map(move |part| (ring, part)))
            {
                let own = place(&part.quad);
                let corner = vec2(own.stroke.texels[0].into(), own.stroke.texels[1].into());
                let to_screen = own.from_texel * Affine2::from_translation(corner);
                push_out(atlas.contours(part.slot), &to_screen, ring, &flattened.unwrap_or(own), batch);
            }
        }
    }
    if let Some(body) = bodies().next_back() {
        let screen = Rect { min: Vec2::ZERO, max: scene.camera.size.as_vec2() };
        body.push(Mode::Wipe, reach.within(screen).transform(), 0.0, batch);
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
fn push_out(
    contours: &[Vec<Vec2>],
    to_screen: &Affine2,
    (inner, outer): (f32, f32),
    body: &Placed,
    batch: &mut Batch,
) {
    let side = to_screen.matrix2.determinant().signum();
    let mut push = |points: [Vec2; 2], normal: Vec2, along: Vec2, local: Rect| {
        let axes = Affine2::from_cols(normal, along, points[0]) * local.grown(0.25).transform();
        batch.push(body.page, &Stroke { points, ..body.stroke }.covering(Mode::Edge, axes, outer));
    };
    for ring in contours {
        let point = |index: usize| to_screen.transform_point2(ring[index % ring.len()]);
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
