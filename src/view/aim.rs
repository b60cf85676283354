//! The dotted line that shows where a player's next shell will go.

use super::Audience;
use super::canvas::Canvas;
use super::palette::INK;
use super::pen;
use super::tanks::{TURRET_RISE, known_tanks, pose_of, rig_of, side_of};
use crate::engine::Color;
use crate::level::{Upgrade, Upgrades};
use crate::sim::{Eyes, Pose, Sim, TankId, Team};
use glam::{Vec2, vec2};

/// Tiles between two dots.
const SPACING: f32 = 0.36;
/// Where a tile is fewer outline pixels across than this, as in a trial on a phone, dots grow so that they stay visible.
const SMALL_TILE: f32 = 48.0;
const MOST_ENLARGED: f32 = 1.9;
/// Tiles from the tank's centre to the first dot.
const START: f32 = 1.0;
/// A line that the map cuts short shrinks over so many dots, lest it seem to end on something.
const TAPER: f32 = 4.0;
/// Of a line that will glance off.
const DULL: Color = Color::rgb(180, 189, 209);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// On a wall, on a friend, or at the end of the shell's range.
    Spent,
    /// On an enemy or a rival.
    Hit,
    /// On armour, at that place.
    Glance(Vec2),
    /// The shell flies on, but the map's `aim_line` lets no more be shown.
    Unshown,
}

/// The way of one shell, as far as the first tank that the squad knows of.
pub struct AimLine {
    /// On the ground, in tiles.
    pub dots: Vec<Vec2>,
    pub end: End,
    /// It is one of the two outer shells of a fan.
    is_outer: bool,
}

/// A line for each shell that each of the audience would fire now. A player who is hidden from rivals has none.
/// It shows one bounce, or with a `limit`, every bounce within so many tiles.
pub fn lines(sim: &Sim, audience: Audience, between: f32, limit: Option<f32>) -> Vec<AimLine> {
    let (tanks, mut lines) = (known_tanks(sim, audience.eyes), Vec::new());
    for shooter in audience.tanks(sim) {
        let Some(pose) = pose_of(sim, shooter, between) else { continue };
        if tanks.iter().all(|(id, ..)| *id != shooter) {
            continue;
        }
        let others: Vec<_> = tanks.iter().copied().filter(|(id, ..)| rig_of(sim, *id) != shooter).collect();
        let upgrades = sim.tank(shooter).and_then(|tank| sim.world().get::<&Upgrades>(tank).ok());
        let fan = sim.rules().refits.fan;
        let has_fan = upgrades.is_some_and(|upgrades| upgrades.has(Upgrade::Fan));
        let turns: &[f32] = if has_fan { &[0.0, -fan, fan] } else { &[0.0] };
        for &turn in turns {
            let pose = Pose { turret: pose.turret + turn, ..pose };
            lines.push(AimLine {
                is_outer: turn != 0.0,
                ..trace(sim, audience.eyes, shooter, pose, &others, limit)
            });
        }
    }
    lines
}

/// The whole way of a shell that the squad's first tank would fire from `pose`.
pub fn tried(sim: &Sim, eyes: Eyes, pose: Pose) -> Option<AimLine> {
    let (shooter, mut others) = (*sim.squad().first()?, known_tanks(sim, eyes));
    others.retain(|(id, ..)| rig_of(sim, *id) != shooter);
    Some(trace(sim, eyes, shooter, pose, &others, Some(f32::INFINITY)))
}

type Known = (TankId, Team, Vec2, f32);

/// The first tank that a shell meets between two points, and how far along that is.
fn first_met(from: Vec2, to: Vec2, tanks: &[Known], shell_radius: f32) -> Option<(f32, &Known)> {
    let direction = (to - from).try_normalize()?;
    // A path that glances ends exactly on its tank, which is not a hit.
    let length = from.distance(to) - 1e-3;
    let met = tanks.iter().filter_map(|tank @ (.., centre, radius)| {
        let offset = *centre - from;
        let depth = ((radius + shell_radius).powi(2) - direction.perp_dot(offset).powi(2)).sqrt();
        let distance = direction.dot(offset) - depth;
        (0.0..length).contains(&distance).then_some((distance, tank))
    });
    met.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn trace(sim: &Sim, eyes: Eyes, shooter: TankId, pose: Pose, tanks: &[Known], limit: Option<f32>) -> AimLine {
    let bounces = if limit.is_some() { u32::MAX } else { 1 };
    let path = sim.shot_path(shooter, pose.position, pose.turret, bounces, eyes);
    let (mut dots, mut along, mut left) = (Vec::new(), START, limit.unwrap_or(f32::INFINITY));
    let mut end = path.points.last().filter(|_| path.glances).map_or(End::Spent, |at| End::Glance(*at));
    for leg in path.points.windows(2) {
        let (length, met) =
            (leg[0].distance(leg[1]), first_met(leg[0], leg[1], tanks, sim.rules().shells.radius));
        let flown = met.map_or(length, |(distance, _)| distance);
        while along < flown.min(left) {
            dots.push(leg[0].lerp(leg[1], along / length));
            along += SPACING;
        }
        if flown > left {
            end = End::Unshown;
            break;
        }
        if let Some((_, &(id, team, ..))) = met {
            let is_rival = sim.is_versus() && side_of(sim, id) != side_of(sim, shooter);
            end = if team == Team::Enemy || is_rival { End::Hit } else { End::Spent };
            break;
        }
        (along, left) = (along - length, left - length);
    }
    AimLine { dots, end, is_outer: false }
}

/// A line that will hit is bolder, and does not fade with distance. One that will glance is dull, and ends in a cross.
pub fn draw(canvas: &mut Canvas, line: &AimLine) {
    let tile = canvas.unit * canvas.viewpoint.camera.zoom / canvas.viewpoint.pixel_ratio;
    let enlarged = (SMALL_TILE / tile).clamp(1.0, MOST_ENLARGED);
    let (hits, scale) = (line.end == End::Hit, enlarged * if line.is_outer { 0.7 } else { 1.0 });
    let color = if matches!(line.end, End::Glance(_)) { DULL } else { Color::WHITE };
    for (index, at) in line.dots.iter().enumerate() {
        let strength = if hits { 1.0 } else { (1.0 - index as f32 / 120.0).max(0.7) };
        let to_go = if line.end == End::Unshown { (line.dots.len() - index) as f32 } else { TAPER };
        let size = scale * if hits { 0.6 } else { 0.44 } * (0.4 + 0.6 * to_go / TAPER).min(1.0);
        for (size, color) in [(size * 1.7, INK.faded(0.85)), (size, color)] {
            let dot = canvas.sprite(canvas.art.pieces.mine_light, *at + TURRET_RISE, 0.0, size);
            canvas.frame.overlay(dot.tinted(color.faded(strength)));
        }
    }
    if let End::Glance(place) = line.end {
        // It stands short of the plates, which it would otherwise hide.
        let at = line
            .dots
            .iter()
            .rev()
            .find(|dot| dot.distance(place) > 0.3)
            .map_or(place, |dot| place + (*dot - place).normalize_or_zero() * 0.55);
        let at = at + TURRET_RISE;
        let cross = [vec2(0.11, 0.11), vec2(0.11, -0.11)].map(|arm| [at - arm * scale, at + arm * scale]);
        pen::strokes(canvas, &cross, 0.08 * scale, Color::WHITE);
    }
}
