//! The picture rules, pixel by pixel, with no stencil, depth buffer, atlas or quad.

use crate::bench::SIZE;
use crate::lighting::Lighting;
use crate::shapes::{Art, Piece};
use hulldown::engine::glam::{Affine2, Vec2, Vec3, Vec4, vec2};
use hulldown::engine::{Camera, Color, Details, Filter, Frame, Outline, OutlineStyle, Thing};
use std::collections::BTreeMap;

const SOLID: f32 = 249.5 / 255.0;
/// Less than this rounds to nothing.
const FAINTEST: f32 = 0.5 / 255.0;
const X_RAY_FILL: f32 = 0.6;
const SOLID_RIM: f32 = 95.5 / 255.0;

/// What a test draws. `frame` holds only the settings.
#[derive(Default)]
pub struct Scene {
    pub frame: Frame,
    /// True for water.
    pub ground: Vec<(Piece, bool)>,
    pub things: Vec<(Thing, Vec<Piece>)>,
    /// By index into `things`.
    pub extras: BTreeMap<usize, Extra>,
    pub decals: Vec<Piece>,
    pub markings: Vec<Piece>,
    pub overlay: Vec<Piece>,
    pub lighting: Lighting,
}

/// The engine's `Details`, in a form that can be read.
#[derive(Clone, Copy, Default)]
pub struct Extra {
    pub second_tone: Option<(usize, Color)>,
    /// The colour and the width of the rim.
    pub x_ray: Option<(Color, f32)>,
    pub silhouette_only: bool,
    pub least_light: f32,
    pub footing: Option<(Vec2, Vec2)>,
    pub glowing: bool,
}

impl Extra {
    pub fn details(&self) -> Details {
        let details = Details::NONE.silhouette_only(self.silhouette_only).lit_at_least(self.least_light);
        let details = self.x_ray.map_or(details, |(rim, width)| details.x_ray(rim, width));
        let details = self.second_tone.map_or(details, |(first, color)| details.second_tone(first, color));
        let details = self.footing.map_or(details, |(min, max)| details.standing_on(min, max));
        if self.glowing { details.glowing() } else { details }
    }
}

struct Upright<'a> {
    thing: Thing,
    extra: Extra,
    parts: &'a [Piece],
    /// Its parts as one picture, if it has an outline or is an X-ray.
    outlined: Option<Piece>,
}

pub struct Model<'a> {
    scene: &'a Scene,
    to_world: Affine2,
    /// In the order in which they were added.
    things: Vec<Upright<'a>>,
    back_to_front: Vec<usize>,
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

/// Back to front.
fn blended(colors: impl Iterator<Item = Vec4>) -> Vec4 {
    colors.fold(Vec4::ZERO, |under, over| over + under * (1.0 - over.w))
}

fn flatten(parts: &[Piece], world: Vec2) -> Vec4 {
    blended(parts.iter().map(|part| sample(part, world)))
}

/// The parts as one picture, with a texel for each pixel of the screen and some way round it.
pub fn flattened(parts: &[Piece], camera: &Camera) -> Piece {
    const MARGIN: f32 = 8.0;
    let (to_world, size) = (camera.to_screen().inverse(), SIZE + 2 * MARGIN as u32);
    let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| vec2(x as f32, y as f32) + 0.5 - MARGIN));
    let rgba = texels.flat_map(|pixel| {
        let color = flatten(parts, to_world.transform_point2(pixel));
        ((color.truncate() / color.w).extend(color.w) * 255.0).round().to_array().map(|channel| channel as u8)
    });
    let mut piece = Piece::new(Art { size: size.as_vec2(), rgba: rgba.collect(), filter: Filter::Smooth });
    piece.transform = to_world * Affine2::from_translation(SIZE.as_vec2() / 2.0) * piece.transform;
    piece
}

/// Of shapes that paint a pixel once, the first that is solid there has it, or else the first.
/// Each is its coverage and its paint.
fn first(shapes: impl Iterator<Item = (f32, Vec4)> + Clone) -> Vec4 {
    let from = |least| shapes.clone().find(|(coverage, _)| *coverage >= least);
    from(SOLID).or(from(FAINTEST)).map_or(Vec4::ZERO, |(_, paint)| paint)
}

fn tinted(shape: Vec4, tint: Color) -> (f32, Vec4) {
    (shape.w, shape * premultiplied(&tint.0))
}

impl Expected {
    fn blend(&mut self, over: Vec4) {
        self.color = over.truncate() + self.color * (1.0 - over.w);
        self.slack *= 1.0 - over.w;
    }
}

impl Upright<'_> {
    fn is_drawn(&self) -> bool {
        !self.thing.ghost && !self.extra.silhouette_only
    }

    fn hides(&self, world: Vec2) -> bool {
        let is_glass = |part: &Piece| {
            part.tint.0[3] < 255 || sample(part, part.transform.transform_point2(Vec2::splat(0.5))).w < 0.9
        };
        let glass = if self.thing.cover { 0.5 } else { SOLID };
        let hides = |part: &Piece| sample(part, world).w >= if is_glass(part) { glass } else { FAINTEST };
        self.is_drawn() && !self.thing.translucent && self.parts.iter().any(hides)
    }

    fn silhouette(&self, world: Vec2, to_world: &Affine2) -> Option<(f32, Vec4)> {
        if self.thing.ghost {
            return None;
        }
        let color = self.thing.silhouette?;
        let (second, tone) = self.extra.second_tone.unwrap_or((0, color));
        let flat = self.parts.iter().enumerate().map(|(index, part)| {
            let [red, green, blue, _] = if index < second { color.0 } else { tone.0 };
            let art = sample(&Piece { tint: Color::WHITE, ..part.clone() }, world);
            let lightness = if self.extra.x_ray.is_some() { art.truncate().max_element() } else { art.w };
            premultiplied(&[red, green, blue, part.tint.0[3]]) * Vec3::splat(lightness).extend(art.w)
        });
        let (shape, opacity) = (blended(flat), f32::from(color.0[3]) / 255.0);
        let Some(((Color([red, green, blue, _]), width), whole)) =
            self.extra.x_ray.zip(self.outlined.as_ref())
        else {
            return Some((shape.w, shape * opacity));
        };
        let around = compass().map(|way| sample(whole, world + to_world.transform_vector2(way * width)).w);
        let inner = around.fold(shape.w, f32::min);
        let rim = premultiplied(&[red, green, blue, 255]) * (shape.w - inner);
        let coverage = if shape.w >= SOLID_RIM { 1.0 } else { shape.w };
        Some((coverage, (rim + shape / shape.w * inner * X_RAY_FILL) * opacity))
    }

    /// The ground whose light it has at this point of its picture.
    fn ground(&self, world: Vec2, frame: &Frame) -> Vec2 {
        let Some((min, max)) = self.extra.footing else {
            return vec2(self.parts[0].transform.transform_point2(Vec2::splat(0.5)).x, self.thing.foot);
        };
        let height = min.y - self.parts[0].transform.translation.y;
        (world + Vec2::Y * height).clamp(min, max + Vec2::Y * frame.penumbra / 2.0)
    }
}

impl<'a> Model<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let camera = &scene.frame.camera;
        let upright = |(index, (thing, parts)): (usize, &'a (Thing, Vec<Piece>))| Upright {
            thing: *thing,
            extra: scene.extras.get(&index).copied().unwrap_or_default(),
            parts,
            outlined: if scene.extras.get(&index).is_some_and(|extra| extra.x_ray.is_some()) {
                Some(flattened(parts, camera))
            } else {
                thing
                    .outline
                    .map(|_| if parts.len() > 1 { flattened(parts, camera) } else { parts[0].clone() })
            },
        };
        let things: Vec<_> = scene.things.iter().enumerate().map(upright).collect();
        let mut back_to_front: Vec<_> = (0..things.len()).collect();
        back_to_front.sort_by(|a, b| things[*a].thing.foot.total_cmp(&things[*b].thing.foot));
        Self { scene, to_world: camera.to_screen().inverse(), things, back_to_front }
    }

    fn sorted(&self) -> impl DoubleEndedIterator<Item = &Upright<'a>> + ExactSizeIterator + Clone {
        self.back_to_front.iter().map(|index| &self.things[*index])
    }

    pub fn expect(&self, pixel: Vec2) -> Expected {
        let (Scene { frame, lighting, .. }, world) = (self.scene, self.to_world.transform_point2(pixel));
        let mut out = self.ground(world);
        let (light, slack) = lighting.brightness(frame, world, true);
        (out.color, out.slack) = (out.color * light, slack);
        out.blend(flatten(&self.scene.markings, world));

        for upright in self.sorted().filter(|upright| upright.is_drawn()) {
            let shifts = compass()
                .take(if frame.effects.ink { 8 } else { 0 })
                .map(|way| way * frame.ink_width / frame.camera.zoom);
            let ink = shifts
                .map(|shift| premultiplied(&frame.ink_color.0) * flatten(upright.parts, world - shift).w);
            let color = blended(ink.chain([flatten(upright.parts, world)]));
            if color.w > 0.0 {
                let lit = || lighting.brightness(frame, upright.ground(world, frame), frame.dims_things);
                let (light, slack) = if upright.extra.glowing { (Vec3::ONE, 0.0) } else { lit() };
                out.blend(color * light.max(Vec3::splat(upright.extra.least_light)).extend(1.0));
                out.slack += slack;
            }
        }
        if frame.effects.silhouettes {
            let top = self.sorted().rposition(|upright| upright.hides(world));
            let covered = top.filter(|top| self.things[self.back_to_front[*top]].thing.cover).unwrap_or(0);
            let hidden = self
                .sorted()
                .enumerate()
                .filter(|(at, upright)| *at < covered || upright.extra.silhouette_only);
            out.blend(first(
                hidden.rev().filter_map(|(_, upright)| upright.silhouette(world, &self.to_world)),
            ));
        }
        for upright in self.sorted() {
            if frame.effects.outlines
                && let Some((outline, shape)) = upright.thing.outline.zip(upright.outlined.as_ref())
            {
                let (strength, slack) = self.outline(outline, shape, pixel);
                out.blend(premultiplied(&outline.color.0) * strength);
                out.slack += slack;
            }
        }
        out.blend(flatten(&self.scene.overlay, world));
        out
    }

    /// All that lies flat, in daylight.
    fn ground(&self, world: Vec2) -> Expected {
        let Scene { frame, ground, decals, .. } = self.scene;
        let mut out = Expected { color: premultiplied(&frame.background.0).truncate(), slack: 0.0 };
        ground.iter().for_each(|(piece, _)| out.blend(sample(piece, world)));
        match ground.iter().rfind(|(piece, _)| sample(piece, world).w > 0.0) {
            Some((_, true)) if frame.effects.reflections => {
                let mirrored = self.sorted().rev().filter(|upright| upright.is_drawn()).map(|upright| {
                    tinted(
                        flatten(upright.parts, vec2(world.x, 2.0 * upright.thing.foot - world.y)),
                        frame.reflection_tint,
                    )
                });
                out.blend(first(mirrored));
            }
            Some((_, false)) => {
                out.blend(flatten(decals, world));
                let casting =
                    self.things.iter().filter(|upright| frame.effects.shadows && upright.is_drawn());
                let of_many = |many| casting.clone().filter(move |upright| (upright.parts.len() > 1) == many);
                out.blend(first(of_many(true).chain(of_many(false)).filter_map(
                    |Upright { thing, parts, .. }| {
                        let shadow = thing.shadow?;
                        let height = (thing.foot + shadow.offset.y - world.y) / (1.0 - shadow.lean.y);
                        let source = world - shadow.offset - shadow.lean * height;
                        Some(tinted(Vec4::splat(flatten(parts, source).w), frame.shadow_color))
                    },
                )));
            }
            _ => {}
        }
        out
    }

    /// Its strength, and how far a traced contour may put that off.
    fn outline(&self, outline: Outline, shape: &Piece, pixel: Vec2) -> (f32, f32) {
        let width = outline.width;
        let alpha = |pixel: Vec2| sample(shape, self.to_world.transform_point2(pixel)).w;
        let own = alpha(pixel);
        if own > SOLID + 0.005 {
            return (0.0, 0.0);
        }
        let (strength, slack) = match outline.style {
            OutlineStyle::Offset => {
                (compass().map(|way| alpha(pixel + way * width)).fold(0.0, f32::max), 0.0)
            }
            OutlineStyle::Scaled => {
                let whole = self.to_world.inverse() * shape.transform;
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
        (strength * (1.0 - own), slack)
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
