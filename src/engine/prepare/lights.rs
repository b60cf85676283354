//! The `lights` pass, which draws a small map of the light on the ground, and of what is seen.
//!
//! Each pixel goes to the first fragment that reaches it, so a light's quads come darkest first:
//! the shadow of each edge, which paints nothing; a soft fin beside each shadow; then the light.
//! Only the far edges of a wall cast shadows, so its footprint is lit. The wall's top reads that light.

use super::occluders::{Edge, Occluders};
use super::uprights::Uprights;
use super::{Scene, footing};
use crate::engine::batch::{ANY_PAGE, Batch, Facing};
use crate::engine::{Light, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, FRAC_PI_8, TAU};

/// Screen pixels. Fins and filtering hide a map this coarse, and it costs little fill.
const LARGEST_TEXEL: f32 = 8.0;
/// How much wider a fin grows for each unit of its length. `shaders/light.frag` has it too.
const PENUMBRA_SPREAD: f32 = 0.03;
/// The share of a cone's width that is at full strength.
const CONE_CORE: f32 = 0.5;

/// The ground that the light map covers. Its texels keep their places in the world, so that
/// shadows hold still while the camera moves.
pub struct LightMap {
    pub area: Rect,
    /// The side of a texel, in the world.
    pub texel: f32,
    penumbra: f32,
}

impl LightMap {
    pub const NONE: Self = Self { area: Rect { min: Vec2::ZERO, max: Vec2::ONE }, texel: 1.0, penumbra: 1.0 };

    /// Under the view, and under the feet of the things in it, to a view's length away.
    pub fn under(scene: &Scene, uprights: &Uprights, largest_texture: u32) -> Self {
        let feet = uprights.shown().filter_map(|parts| footing::ground_under(scene, parts));
        let area =
            feet.fold(scene.view, Rect::union).within(scene.view.grown(scene.view.size().max_element()));
        let pixel = scene.camera.zoom.recip();
        let penumbra = scene.frame.penumbra.max(pixel);
        // Halving the penumbra keeps texels in line with tiles, where it is a fraction of one.
        let mut texel = penumbra / 2.0;
        while texel > LARGEST_TEXEL * pixel && pixel > 0.0 && texel.is_finite() {
            texel /= 2.0;
        }
        let least = pixel.max(area.size().max_element() / (largest_texture - 8) as f32);
        while texel < least && texel > 0.0 {
            texel *= 2.0;
        }
        let area = Rect {
            min: ((area.min / texel).floor() - 2.0) * texel,
            max: ((area.max / texel).ceil() + 2.0) * texel,
        };
        let map = Self { area, texel, penumbra: penumbra.max(2.0 * texel) };
        if map.size().cmple(UVec2::splat(largest_texture)).all() { map } else { Self::NONE }
    }

    /// How far from a line that runs this way a texel can be, and still colour a point on the line.
    pub fn filter_reach(&self, direction: Vec2) -> f32 {
        direction.abs().element_sum() * self.texel
    }

    pub fn size(&self) -> UVec2 {
        (self.area.size() / self.texel).round().as_uvec2()
    }
}

/// An instance of `shaders/light.vert`. Its points are measured from the light.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightQuad {
    /// Two along one side, then the two opposite them.
    corners: [Vec2; 4],
    /// Where its own fin starts, and the one that faces it across a gap.
    fins: [Vec2; 2],
    direction: Vec2,
    /// The cosines at which the cone starts and reaches full strength.
    cone: [f32; 2],
    centre: Vec2,
    radius: f32,
    /// At 1 it fades all the way from the centre. A higher value stays bright for longer.
    fade: f32,
    /// Which way each fin lies from its shadow: 1 is clockwise, -1 is not, and 0 is no fin.
    sides: [f32; 2],
    penumbra: f32,
    is_shadow: f32,
    /// Premultiplied light, and in the alpha, sight.
    color: [u8; 4],
}

impl LightQuad {
    fn push(mut self, [a, b, c, d]: [Vec2; 4], facing: Facing, batch: &mut Batch) {
        // The map's rows run up the texture, which turns the winding round.
        let front = (d - a).perp_dot(c - b) < 0.0;
        self.corners = if front == (facing == Facing::Front) { [a, b, c, d] } else { [b, a, d, c] };
        self.is_shadow = f32::from(facing == Facing::Front);
        batch.push(ANY_PAGE, &self);
    }
}

/// A narrow quad along one side of a shadow, across which the light fades back in.
struct Fin {
    start: Vec2,
    side: f32,
    angle: f32,
}

#[derive(Default)]
pub struct Lights {
    pub walls: Occluders,
    hedges: Occluders,
    fins: Vec<Fin>,
}

impl Lights {
    pub fn build(&mut self, scene: &Scene, map: &LightMap, batch: &mut Batch) {
        let frame = scene.frame;
        self.walls.join(&frame.walls, map.area.min, map.texel / 16.0);
        self.hedges.join(&frame.hedges, map.area.min, map.texel / 16.0);
        if frame.darkness > 0.0 {
            for light in &frame.lights {
                let [red, green, blue, _] = crate::engine::pixels::premultiply(light.color.0);
                self.shine(light, [red, green, blue, 0], None, map, batch);
            }
        }
        if frame.dimming > 0.0 {
            for eye in &frame.eyes {
                let light = Light::new(eye.at, eye.range);
                self.shine(&light, [0, 0, 0, u8::MAX], Some(eye.through_hedges), map, batch);
            }
        }
    }

    /// An eye is a light that hedges stop too, beyond some distance, and that fades only at its rim.
    fn shine(
        &mut self,
        light: &Light,
        color: [u8; 4],
        hedges: Option<f32>,
        map: &LightMap,
        batch: &mut Batch,
    ) {
        let (radius, half) = (light.radius, light.width.min(TAU) / 2.0);
        let lit = reach(light, half).grown(map.texel);
        let lit = lit.within(Rect { min: map.area.min - light.at, max: map.area.max - light.at });
        if !(radius > 0.0 && half > 0.0 && lit.size().cmpgt(Vec2::ZERO).all() && light.at.is_finite()) {
            return;
        }
        let quad = LightQuad {
            direction: Vec2::from_angle(light.direction),
            cone: if light.width < TAU {
                [half.cos(), (half * CONE_CORE).cos() + 1e-6]
            } else {
                [-3.0, -2.0]
            },
            centre: light.at,
            radius,
            fade: if hedges.is_some() { (radius / map.penumbra / 8.0).max(1.0) } else { 1.0 },
            penumbra: map.penumbra,
            color,
            ..LightQuad::zeroed()
        };

        // No farther than the light reaches on the map.
        let length = radius.min(lit.min.abs().max(lit.max.abs()).length());
        let between = lit.union(Rect { min: Vec2::ZERO, max: Vec2::ZERO }).grown(map.penumbra);
        let near = |edge: &Edge| {
            let [a, b] = edge.map(|end| end - light.at);
            Rect { min: a.min(b), max: a.max(b) }.overlaps(between).then_some([a, b])
        };
        self.fins.clear();
        let mut cast = |edge| {
            let [a, b] = edge;
            shadow(LightQuad { color: [0; 4], ..quad }, edge, length, batch);
            let inside = |(start, _): &(Vec2, f32)| start.length() < 0.999 * length;
            self.fins.extend([(a, -1.0), (b, 1.0)].into_iter().filter(inside).map(Fin::new));
        };
        for edge in self.walls.edges.iter().filter_map(near).filter(|[a, b]| a.perp_dot(*b) > 0.0) {
            cut(edge, length).1.into_iter().for_each(&mut cast);
        }
        if let Some(clear) = hedges {
            for [a, b] in self.hedges.edges.iter().filter_map(near).filter(|[a, b]| a.perp_dot(*b) != 0.0) {
                let edge = if a.perp_dot(b) > 0.0 { [a, b] } else { [b, a] };
                let beyond = cut(edge, length).1.into_iter().flat_map(|edge| cut(edge, clear).0);
                beyond.flatten().for_each(&mut cast);
            }
        }
        self.push_fins(quad, length, batch);
        let corners = [lit.min, Vec2::new(lit.max.x, lit.min.y), Vec2::new(lit.min.x, lit.max.y), lit.max];
        quad.push(corners, Facing::Back, batch);
    }

    /// Of two fins that lie the same way and overlap, the outer is the darker, so it goes first.
    /// Two that face each other across a narrow gap are each told of the other.
    fn push_fins(&mut self, quad: LightQuad, length: f32, batch: &mut Batch) {
        let fins = &mut self.fins;
        fins.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle).then(a.start.x.total_cmp(&b.start.x)));
        // Where one edge's shadow runs on into the next, neither has a fin.
        fins.dedup_by(|next, kept| {
            let same = next.start == kept.start;
            if same {
                kept.side += next.side;
            }
            same
        });
        fins.retain_mut(|fin| {
            fin.side = fin.side.clamp(-1.0, 1.0);
            fin.side != 0.0
        });
        let mut push = |fin: &Fin, other: Option<&Fin>| {
            let (ray, long) = (fin.start.normalize(), length - fin.start.length());
            let (out, end) = (ray.perp() * fin.side, ray * length);
            let (inner, width) = (out * -0.25 * quad.penumbra, quad.penumbra + PENUMBRA_SPREAD * long);
            let corners =
                [fin.start + inner, fin.start + out * quad.penumbra, end + inner, end + out * width];
            let (start, side) = other.map_or((Vec2::ZERO, 0.0), |other| (other.start, other.side));
            LightQuad { fins: [fin.start, start], sides: [fin.side, side], ..quad }.push(
                corners,
                Facing::Front,
                batch,
            );
        };
        for (index, fin) in fins.iter().enumerate().rev().filter(|(_, fin)| fin.side > 0.0) {
            let mut across = fins[index..].iter().take_while(|other| other.angle < fin.angle + FRAC_PI_4);
            push(fin, across.find(|other| other.side < 0.0));
        }
        fins.iter().filter(|fin| fin.side < 0.0).for_each(|fin| push(fin, None));
    }
}

impl Fin {
    fn new((start, side): (Vec2, f32)) -> Self {
        // Turned first, so that the jump from -180° to 180° is in a direction that walls on a grid seldom have.
        let way = Vec2::new(0.8, 0.6).rotate(start);
        // It is within 5° of the true angle and sorts the same, and costs far less.
        let angle = ((1.0 - way.x / way.abs().element_sum()) * FRAC_PI_2).copysign(way.y);
        Self { start, side, angle }
    }
}

/// The box round a light's disc or cone, measured from the light.
fn reach(light: &Light, half: f32) -> Rect {
    let middle = Vec2::from_angle(light.direction);
    let axes = (0..4u8).map(|quarter| Vec2::from_angle(f32::from(quarter) * FRAC_PI_2));
    let rims = [-half, half].map(|turn| Vec2::from_angle(light.direction + turn));
    let tips = axes.filter(|axis| axis.dot(middle) >= half.cos() - 1e-4).chain(rims);
    tips.map(|tip| tip * light.radius)
        .fold(Rect { min: Vec2::ZERO, max: Vec2::ZERO }, |all, tip| all.union(Rect { min: tip, max: tip }))
}

/// The parts of an edge that are outside a circle round the origin, and the part inside.
fn cut([a, b]: Edge, radius: f32) -> ([Option<Edge>; 2], Option<Edge>) {
    if a.length_squared().max(b.length_squared()) <= radius * radius {
        return ([None, None], Some([a, b]));
    }
    let along = b - a;
    let nearest = -a.dot(along) / along.length_squared();
    let half = ((radius * radius - (a + along * nearest).length_squared()) / along.length_squared()).sqrt();
    let (enters, leaves) = (nearest - half, nearest + half);
    if !(half > 0.0 && enters < 1.0 && leaves > 0.0) {
        return ([Some([a, b]), None], None);
    }
    let first = if enters > 0.0 { a + along * enters } else { a };
    let last = if leaves < 1.0 { a + along * leaves } else { b };
    ([(enters > 0.0).then_some([a, first]), (leaves < 1.0).then_some([last, b])], Some([first, last]))
}

/// Claims what lies behind an edge, out to `length`, in wedges of at most 45°.
fn shadow(quad: LightQuad, [a, b]: Edge, length: f32, batch: &mut Batch) {
    let (left, right) = (a.normalize_or_zero(), b.normalize_or_zero());
    let far = length / FRAC_PI_8.cos();
    if left.dot(right) >= FRAC_1_SQRT_2 {
        return quad.push([a, b, left * far, right * far], Facing::Front, batch);
    }
    let wedges = (left.dot(right).clamp(-1.0, 1.0).acos() / FRAC_PI_4).ceil().max(1.0);
    let turn = Vec2::from_angle(left.angle_between(right).abs() / wedges);
    let (mut from, mut ray) = (a, left);
    for wedge in 1..=wedges as u32 {
        let next_ray = if wedge == wedges as u32 { right } else { turn.rotate(ray) };
        let to =
            if wedge == wedges as u32 { b } else { next_ray * (a.perp_dot(b) / next_ray.perp_dot(b - a)) };
        quad.push([from, to, ray * far, next_ray * far], Facing::Front, batch);
        (from, ray) = (to, next_ray);
    }
}
