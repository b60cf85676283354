//! The picture rules, pixel by pixel, with no stencil, depth buffer, atlas or quad.

use crate::shapes::Piece;
use hulldown::engine::glam::{Vec2, Vec3, Vec4, vec2};
use hulldown::engine::{Color, Filter, Frame, Outline, OutlineStyle, Thing};

const SOLID: f32 = 0.98;

/// What a test draws. `frame` holds only the settings.
#[derive(Default)]
pub struct Scene {
    pub frame: Frame,
    /// True for water.
    pub ground: Vec<(Piece, bool)>,
    pub things: Vec<(Thing, Vec<Piece>)>,
}

/// A pixel's colour, and how far it may be off where the rules leave room, from 0 to 1.
pub struct Expected {
    pub color: Vec3,
    pub slack: f32,
}

fn premultiplied(rgba: &[u8]) -> Vec4 {
    let straight = Vec4::from_array([0, 1, 2, 3].map(|channel| f32::from(rgba[channel]) / 255.0));
    (straight.truncate() * straight.w).extend(straight.w)
}

fn sample(piece: &Piece, world: Vec2) -> Vec4 {
    let (art, unit) = (&piece.art, piece.transform.inverse().transform_point2(world));
    if unit.min_element() < 0.0 || unit.max_element() >= 1.0 {
        return Vec4::ZERO;
    }
    let texel = |at: Vec2| {
        let at = at.clamp(Vec2::ZERO, art.size - 1.0);
        premultiplied(&art.rgba[(at.y * art.size.x + at.x) as usize * 4..])
    };
    let point = unit * art.size;
    let (corner, mix) = ((point - 0.5).floor(), (point - 0.5) - (point - 0.5).floor());
    let row = |y: f32| texel(corner + vec2(0.0, y)).lerp(texel(corner + vec2(1.0, y)), mix.x);
    let color =
        if art.filter == Filter::Crisp { texel(point.floor()) } else { row(0.0).lerp(row(1.0), mix.y) };
    color * premultiplied(&piece.tint.0)
}

/// The strongest alpha among `alphas`, and how much weaker a competing soft edge is.
fn strongest(alphas: impl Iterator<Item = f32>) -> (f32, f32) {
    let (least, most) =
        alphas.filter(|alpha| *alpha > 0.0).fold((1.0f32, 0.0f32), |(a, b), x| (a.min(x), b.max(x)));
    (most, if most > SOLID + 0.005 { 1.0 - most } else { (most - least).max(0.0) })
}

fn shape(parts: &[Piece], world: Vec2) -> (f32, f32) {
    strongest(parts.iter().map(|part| sample(part, world).w))
}

impl Expected {
    fn blend(&mut self, over: Vec4) {
        self.color = over.truncate() + self.color * (1.0 - over.w);
        self.slack *= 1.0 - over.w;
    }

    fn paint(&mut self, color: Color, (alpha, slack): (f32, f32)) {
        self.blend(premultiplied(&color.0) * alpha);
        self.slack += slack;
    }
}

impl Scene {
    pub fn expect(&self, pixel: Vec2) -> Expected {
        let (frame, world) = (&self.frame, self.frame.camera.to_screen().inverse().transform_point2(pixel));
        let mut things: Vec<_> = self.things.iter().collect();
        things.sort_by(|a, b| a.0.foot.total_cmp(&b.0.foot));
        let drawn = || things.iter().copied().filter(|(thing, _)| !thing.ghost);
        let mut out = Expected { color: premultiplied(&frame.background.0).truncate(), slack: 0.0 };

        self.ground.iter().for_each(|(piece, _)| out.blend(sample(piece, world)));
        match self.ground.iter().rfind(|(piece, _)| sample(piece, world).w > 0.0) {
            Some((_, true)) if frame.effects.reflections => {
                let mirrored = |thing: &Thing| vec2(world.x, 2.0 * thing.foot - world.y);
                let colors =
                    drawn().flat_map(|(thing, parts)| parts.iter().map(|part| sample(part, mirrored(thing))));
                let front = colors.rev().find(|color| color.w > 0.0).unwrap_or_default();
                out.blend(front * premultiplied(&frame.reflection_tint.0));
            }
            Some((_, false)) if frame.effects.shadows => {
                let casts = drawn().filter_map(|(thing, parts)| {
                    let shadow = thing.shadow?;
                    let height = (thing.foot + shadow.offset.y - world.y) / (1.0 - shadow.lean.y);
                    let source = world - shadow.offset - shadow.lean * height;
                    Some(parts.iter().map(move |part| sample(part, source).w))
                });
                out.paint(frame.shadow_color, strongest(casts.flatten()));
            }
            _ => {}
        }

        for (_, parts) in drawn() {
            for (part, shift) in parts.iter().flat_map(|part| compass().map(move |shift| (part, shift))) {
                let alpha = sample(part, world - shift * frame.ink_width / frame.camera.zoom).w;
                out.paint(frame.ink_color, (if frame.effects.ink { alpha } else { 0.0 }, 0.0));
            }
            parts.iter().for_each(|part| out.blend(sample(part, world)));
        }
        if frame.effects.silhouettes {
            silhouette(&drawn().collect::<Vec<_>>(), world, &mut out);
        }
        for (thing, parts) in things.iter().filter(|_| frame.effects.outlines) {
            if let Some(outline) = thing.outline {
                out.paint(outline.color, self.outline(outline, parts, pixel));
            }
        }
        out
    }

    fn outline(&self, outline: Outline, parts: &[Piece], pixel: Vec2) -> (f32, f32) {
        let (to_screen, width) = (self.frame.camera.to_screen(), outline.width);
        let to_world = to_screen.inverse();
        let alpha = |pixel: Vec2| shape(parts, to_world.transform_point2(pixel)).0;
        let own = alpha(pixel);
        if own > SOLID + 0.005 {
            return (0.0, 0.0);
        }
        let (strength, slack) = match outline.style {
            OutlineStyle::Offset => strongest(parts.iter().map(|part| {
                compass()
                    .map(|way| sample(part, to_world.transform_point2(pixel + way * width)).w)
                    .fold(0.0, f32::max)
            })),
            OutlineStyle::Scaled => {
                let whole = to_screen * parts[0].transform;
                let (middle, half) =
                    (whole.transform_point2(Vec2::splat(0.5)), whole.transform_vector2(Vec2::splat(0.5)));
                (alpha(middle + (pixel - middle) * half / (half + width)), 0.0)
            }
            OutlineStyle::Hull { .. } | OutlineStyle::Contour => {
                let glow = if let OutlineStyle::Hull { glow } = outline.style { glow } else { 0.0 };
                let away = distance_to(pixel, width + glow + 2.0, |point| alpha(point) >= 0.5);
                let at = |away: f32| {
                    let fade = if glow > 0.0 { ((width + glow - away) / glow).clamp(0.0, 1.0) } else { 0.0 };
                    (width + 0.5 - away).clamp(0.0, 1.0).max(0.6 * fade * fade)
                };
                // The search and the traced contour are each good to a fraction of a pixel.
                let (most, least) = (at(away - 1.0), if own > 0.5 { 0.0 } else { at(away + 1.0) });
                ((most + least) / 2.0, (most - least) / 2.0)
            }
        };
        // Over the soft edge of one part, the line of another may be at full strength.
        (strength * (1.0 - own), slack + if parts.len() > 1 { own } else { 0.0 })
    }
}

fn compass() -> impl Iterator<Item = Vec2> {
    (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4))
}

fn distance_to(from: Vec2, reach: f32, inside: impl Fn(Vec2) -> bool) -> f32 {
    let on_circle = |radius: f32| {
        let count = (radius * 12.0) as u32 + 1;
        (0..count).any(|step| {
            inside(from + Vec2::from_angle(step as f32 * std::f32::consts::TAU / count as f32) * radius)
        })
    };
    (0..(reach * 2.0) as u32)
        .map(|half| half as f32 / 2.0)
        .find(|radius| on_circle(*radius))
        .unwrap_or(f32::MAX)
}

fn silhouette(back_to_front: &[&(Thing, Vec<Piece>)], world: Vec2, out: &mut Expected) {
    let solid_here = |(thing, parts): &&(Thing, Vec<Piece>)| {
        let glassy = |part: &Piece| {
            part.tint.0[3] < 255 || sample(part, part.transform.transform_point2(Vec2::splat(0.5))).w < 0.9
        };
        let needed = |part: &Piece| {
            if !glassy(part) {
                0.002
            } else if thing.cover {
                0.5
            } else {
                SOLID
            }
        };
        !thing.translucent && parts.iter().any(|part| sample(part, world).w >= needed(part))
    };
    let Some(top) = back_to_front.iter().rposition(solid_here).filter(|top| back_to_front[*top].0.cover)
    else {
        return;
    };
    let hidden = || {
        back_to_front[..top]
            .iter()
            .rev()
            .filter_map(|(thing, parts)| Some((thing.silhouette?, shape(parts, world))))
    };
    let solid = hidden().find(|(_, (alpha, _))| *alpha >= SOLID);
    if let Some((color, alpha)) = solid.or_else(|| hidden().find(|(_, (alpha, _))| *alpha > 0.002)) {
        out.paint(color, alpha);
    }
}
