//! The camera that follows the selected tank, or keeps several in view.

use super::Audience;
use super::tanks::{known_tanks, pose_of, side_of};
use crate::engine::Camera;
use crate::level::Level;
use crate::sim::{Sim, Team};
use glam::{UVec2, Vec2, vec2};

/// Tiles. Every window shows this much area, whatever its shape.
const FIELD: Vec2 = vec2(23.0, 13.0);
/// An upright screen is filled by the map, unless that would show fewer tiles across than this.
const LEAST_WIDTH: f32 = 8.0;
/// On an upright screen, the camera slides towards foes within this many tiles,
const LEAN_RANGE: f32 = 11.0;
/// or with none near, towards the point this many tiles along the gun,
const LEAN_AIM: f32 = 4.0;
/// but leaves this many tiles between the player's tank and the side of the screen.
const LEAN_MARGIN: f32 = 1.3;
/// As [`STIFFNESS`]. It is gentler, since foes come and go suddenly.
const LEAN_STIFFNESS: f32 = 2.5;
/// How much closer the camera will come, to fill the window with a small map.
const MOST_CLOSE_UP: f32 = 1.3;
/// How quickly the camera closes on its goal, as a rate of decay per second.
const STIFFNESS: f32 = 6.0;
/// Tiles, at full tremor.
const SHAKE: f32 = 0.16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Follow {
    /// In tiles. It starts at its first goal.
    centre: Option<Vec2>,
    /// Tiles that must fit on the screen, however far back that takes the camera.
    span: Vec2,
    seconds: f32,
    /// Only while it follows one tank.
    lean: Option<Lean>,
}

/// Where an upright screen looks from side to side, in tiles.
#[derive(Clone, Copy, Debug)]
struct Lean {
    tank_x: f32,
    /// From the tank to the middle of all that is worth seeing.
    offset: f32,
}

/// The share of the way to a goal that is covered in so many seconds, the same at any frame rate.
fn easing(stiffness: f32, seconds: f32) -> f32 {
    1.0 - (-stiffness * seconds).exp()
}

impl Follow {
    /// Moves towards `goal`, in tiles.
    pub fn chase(&mut self, goal: Vec2, seconds: f32) {
        let from = self.centre.unwrap_or(goal);
        self.centre = Some(from.lerp(goal, easing(STIFFNESS, seconds)));
        self.seconds += seconds;
    }

    /// Call before [`Self::chase`], to keep so many tiles round its goal in view.
    pub fn widen(&mut self, span: Vec2, seconds: f32) {
        let from = if self.centre.is_some() { self.span } else { span };
        self.span = from.lerp(span, easing(STIFFNESS, seconds));
    }

    /// An upright screen is narrow, so it slides sideways to hold both the
    /// player's tank and the foes near it.
    pub fn lean(&mut self, sim: &Sim, audience: Audience, between: f32, seconds: f32) {
        if audience.seats(sim).len() > 1 {
            self.lean = None;
        }
        let Some(tank) = audience.only_tank(sim) else { return };
        let Some(own) = pose_of(sim, tank, between) else { return };
        let is_rival = |other| sim.is_versus() && side_of(sim, other) != side_of(sim, tank);
        let known = known_tanks(sim, audience.eyes).into_iter();
        let foes = known.filter(|(id, team, ..)| *team == Team::Enemy || is_rival(*id));
        let near = foes.map(|(.., at, _)| at - own.position).filter(|offset| offset.length() < LEAN_RANGE);
        let mut sideways: Vec<_> = near.map(|offset| offset.x).collect();
        if sideways.is_empty() {
            sideways.push(own.turret.cos() * LEAN_AIM);
        }
        let (left, right) =
            sideways.into_iter().fold((0.0f32, 0.0f32), |(left, right), x| (left.min(x), right.max(x)));
        let goal = Lean { tank_x: own.position.x, offset: left.midpoint(right) };
        let lean = self.lean.get_or_insert(goal);
        lean.tank_x += (goal.tank_x - lean.tank_x) * easing(STIFFNESS, seconds);
        lean.offset += (goal.offset - lean.offset) * easing(LEAN_STIFFNESS, seconds);
    }

    /// Unless it has to draw back, a tile is a whole number of pixels and starts on one, so that the
    /// ground never shimmers.
    pub fn camera(&self, level: &Level, size: UVec2, tremor: f32) -> Camera {
        let (screen, unit, map) = (size.as_vec2().max(Vec2::ONE), level.tile.x, level.bounds);
        let usual = (screen.element_product() / FIELD.element_product()).sqrt();
        let filling = (screen / (map.max - map.min)).max_element() * unit;
        let is_upright = screen.x < screen.y;
        let closest = if is_upright { screen.x / LEAST_WIDTH } else { 0.0 }.max(usual * MOST_CLOSE_UP);
        let zoom = filling.clamp(usual, closest).ceil() / unit;
        let pixel_art = level.scenery.pictures.iter().any(|picture| picture.crisp);
        let zoom = if pixel_art && zoom > 1.5 { zoom.round() } else { zoom };
        let zoom = zoom.min((screen / self.span).min_element() / unit);

        let (middle, room) =
            (map.min.midpoint(map.max), ((map.max - map.min - screen / zoom) / 2.0).max(Vec2::ZERO));
        let inside = |point: Vec2| point.clamp(middle - room, middle + room);
        let shake =
            vec2((self.seconds * 61.0).sin(), (self.seconds * 47.0).cos()) * tremor * tremor * SHAKE * unit;
        let mut centre = self.centre.map_or(middle, |centre| centre * unit);
        if is_upright && let Some(Lean { tank_x, offset }) = self.lean {
            let most = (screen.x / zoom / unit / 2.0 - LEAN_MARGIN).max(0.0);
            centre.x = (tank_x + offset.clamp(-most, most)) * unit;
        }
        let centre = inside(inside(centre) + shake);
        let corner = (centre * zoom - screen / 2.0).round();
        Camera { centre: (corner + screen / 2.0) / zoom, zoom, rotation: 0.0, size }
    }
}
