//! The rules of light and sight, by straight lines, with no map, stencil or shadow quad.

use hulldown::engine::glam::{Vec2, Vec3};
use hulldown::engine::{Color, Eye, Frame, Light};
use std::f32::consts::TAU;

/// Footprints are convex here.
#[derive(Default)]
pub struct Lighting {
    pub lights: Vec<Light>,
    pub eyes: Vec<Eye>,
    pub walls: Vec<Vec<Vec2>>,
    pub hedges: Vec<Vec<Vec2>>,
}

/// The shares of the way from `from` to `to` at which the line enters and leaves a footprint.
fn crossing(corners: &[Vec2], from: Vec2, to: Vec2) -> Option<(f32, f32)> {
    let (mut enters, mut leaves) = (0.0, f32::MAX);
    let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let inward = (*b - *a).perp() * (*b - *a).perp_dot(middle - *a).signum();
        let (depth, rate) = (inward.dot(from - *a), inward.dot(to - from));
        match rate {
            0.0 if depth < 0.0 => return None,
            0.0 => {}
            ..0.0 => leaves = leaves.min(-depth / rate),
            _ => enters = f32::max(enters, -depth / rate),
        }
    }
    (enters < leaves).then_some((enters, leaves))
}

/// A factor that has this colour's hue, and leaves a grey as bright as it was.
fn hue(Color([red, green, blue, _]): Color) -> Vec3 {
    let color = Vec3::from([red, green, blue].map(f32::from));
    color / color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

impl Lighting {
    /// Whether the line comes out of a wall on its way. Walls that touch are one.
    fn is_shaded(&self, from: Vec2, to: Vec2) -> bool {
        let crossings = || self.walls.iter().filter_map(|wall| crossing(wall, from, to));
        let runs_on =
            |end: f32| crossings().any(|(enters, leaves)| enters < end + 1e-4 && leaves > end + 1e-4);
        crossings().any(|(_, leaves)| leaves < 1.0 && !runs_on(leaves))
    }

    fn is_seen(&self, eye: &Eye, point: Vec2) -> bool {
        let clear = eye.through_hedges / eye.at.distance(point);
        let mut hedges = self.hedges.iter().filter_map(|hedge| crossing(hedge, eye.at, point));
        !self.is_shaded(eye.at, point) && !hedges.any(|(enters, leaves)| enters.max(clear) < leaves.min(1.0))
    }

    /// The light at `point`, if it is shaded just as `shaded_as` is.
    fn at(&self, frame: &Frame, point: Vec2, shaded_as: Vec2, dimmed: bool) -> Vec3 {
        let fade = |from: Vec2, radius: f32, steepness: f32| {
            ((1.0 - (from.distance(point) / radius).powi(2)) * steepness).clamp(0.0, 1.0).powi(2)
        };
        let reaching = self.lights.iter().filter(|light| !self.is_shaded(light.at, shaded_as));
        let light = reaching.map(|light| {
            let cosine = (point - light.at).normalize_or_zero().dot(Vec2::from_angle(light.direction));
            let (rim, core) = ((light.width / 2.0).cos(), (light.width / 4.0).cos());
            let inside =
                if light.width < TAU { ((cosine - rim) / (core - rim)).clamp(0.0, 1.0) } else { 1.0 };
            let [red, green, blue, alpha] = light.color.0.map(|channel| f32::from(channel) / 255.0);
            let strength = alpha * fade(light.at, light.radius, 1.0) * inside * inside * (3.0 - 2.0 * inside);
            Vec3::new(red, green, blue) * strength
        });
        let seeing = self.eyes.iter().filter(|eye| self.is_seen(eye, shaded_as));
        let sight: f32 = seeing.map(|eye| fade(eye.at, eye.range, eye.range / frame.penumbra / 8.0)).sum();
        let (light, sight) = (light.sum::<Vec3>().min(Vec3::ONE), if dimmed { sight.min(1.0) } else { 1.0 });
        let ambient = (1.0 - frame.darkness) * hue(frame.darkness_tint).lerp(Vec3::ONE, light.max_element());
        (ambient + frame.darkness * light)
            * ((1.0 - frame.dimming) * hue(frame.dimming_tint)).lerp(Vec3::ONE, sight)
    }

    /// What the ground is multiplied by, and by how much that may be off: the light map is coarse,
    /// and a shadow has a soft edge.
    pub fn brightness(&self, frame: &Frame, point: Vec2, dimmed: bool) -> (Vec3, f32) {
        if frame.darkness == 0.0 && frame.dimming == 0.0 {
            return (Vec3::ONE, 0.0);
        }
        let here = self.at(frame, point, point, dimmed);
        let soft = 2.25 * frame.penumbra;
        if self.walls.iter().flatten().any(|corner| corner.distance(point) < soft) {
            // A shadow starts here, too thin for the search below to find.
            return (here, frame.darkness.max(frame.dimming));
        }
        let around = (0..8u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * TAU / 8.0));
        let others = around.map(|way| self.at(frame, point + way, point + way * soft, dimmed));
        (here, others.map(|other| (other - here).abs().max_element()).fold(0.0, f32::max))
    }
}
