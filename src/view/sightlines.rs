//! Where enemies look: a sniper's line, and what a watchful enemy can see.

use super::canvas::Canvas;
use super::markers::dots;
use super::tanks::TURRET_RISE;
use crate::engine::{Color, Sprite};
use crate::level::EnemyKind;
use crate::sim::{AimLine, Awareness, Pose, Sim, Special, Spotted, Stage, Tank};
use glam::{Affine2, Vec2};

/// Along the far edge of a field of view.
const EDGE_POINTS: u32 = 49;
/// Tiles by which that edge may be drawn out of place.
const EDGE_TOLERANCE: f32 = 0.06;
/// Tiles.
const EDGE_WIDTH: f32 = 0.045;

/// The points of an edge without which it would look different. Each wedge is costly to fill.
fn corners(edge: &[Vec2]) -> Vec<Vec2> {
    let strays = |run: &[Vec2]| {
        let along = (run[run.len() - 1] - run[0]).normalize_or_zero();
        run.iter().any(|point| along.perp_dot(*point - run[0]).abs() > EDGE_TOLERANCE)
    };
    let (mut corners, mut start) = (Vec::new(), 0);
    for (index, point) in edge.iter().enumerate() {
        if index == 0 || edge.get(start..index + 2).is_none_or(strays) {
            corners.push(*point);
            start = index;
        }
    }
    corners
}

/// Each is a faint fan with a firm line at its far edge. Light and sight have soft edges, so the line sets it apart.
pub fn fields_of_view(canvas: &mut Canvas, sim: &Sim) {
    for (tank, pose, awareness, spotted) in &mut sim.world().query::<(&Tank, &Pose, &Awareness, &Spotted)>() {
        if !spotted.now || tank.kind == Some(EnemyKind::Decoy) || !canvas.sees(pose.position, 10.0) {
            continue;
        }
        let (palette, is_calm) = (canvas.viewpoint.palette, *awareness == Awareness::Calm);
        let color = palette.enemy_on_ground(sim.is_night());
        let color = if is_calm { color } else { palette.wary };
        let edge = corners(&sim.field_of_view(tank.id, EDGE_POINTS));
        let (Some(&first), Some(&last)) = (edge.first(), edge.last()) else { continue };
        let apex = pose.position * canvas.unit;
        let tint = color.faded(if sim.is_night() { 0.17 } else { 0.24 });
        for pair in edge.windows(2) {
            let transform =
                Affine2::from_cols(pair[0] * canvas.unit - apex, pair[1] * canvas.unit - apex, apex);
            canvas.frame.marking(Sprite { image: canvas.art.wedge, transform, tint, flat: 0 });
        }
        let sides = [[pose.position, first], [last, pose.position]];
        for pair in edge.windows(2).chain(sides.iter().map(|side| &side[..])) {
            // A line that runs away from the enemy is faint, or it would be taken for a sniper's.
            let (along, outwards) = (pair[1] - pair[0], pair[0].midpoint(pair[1]) - pose.position);
            let across = along.normalize_or_zero().perp_dot(outwards.normalize_or_zero()).abs();
            let line = canvas.bar(pair[0], pair[1], EDGE_WIDTH, color.faded(0.15 + 0.5 * across));
            canvas.frame.marking(line);
        }
    }
}

pub fn snipers(canvas: &mut Canvas, sim: &Sim) {
    for (line, special) in &mut sim.world().query::<(&AimLine, Option<&Special>)>() {
        // A boss's tell is in the same component, and has a picture of its own.
        if special.is_some_and(|special| special.stage != Stage::Waiting) {
            continue;
        }
        let about_to_fire = line.charge > 0.75 && canvas.pulse(10.0) > 0.5;
        let color = if about_to_fire {
            Color::WHITE
        } else {
            canvas.viewpoint.palette.enemy_on_ground(sim.is_night()).faded(0.55 + 0.45 * line.charge)
        };
        for leg in line.points.windows(2) {
            dots(canvas, leg[0] + TURRET_RISE, leg[1] + TURRET_RISE, 0.22, 0.35 + 0.3 * line.charge, color);
        }
    }
}
