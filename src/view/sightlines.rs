//! Where guns point: your shell's way, a sniper's, and what a watchful enemy can see.

use super::canvas::Canvas;
use super::markers::dots;
use super::palette::INK;
use super::tanks::{TURRET_RISE, known_tanks, pose_of};
use crate::engine::{Color, Sprite};
use crate::sim::{AimLine, Awareness, Pose, Sim, Spotted, Tank, TankId, Team};
use glam::{Affine2, Vec2};

/// Along the far edge of a field of view.
const EDGE_POINTS: u32 = 49;
/// Tiles by which that edge may be drawn out of place.
const EDGE_TOLERANCE: f32 = 0.06;
/// Tiles between the dots of your own line.
const AIM_SPACING: f32 = 0.36;
/// Tiles from your tank's centre at which it starts.
const AIM_START: f32 = 1.0;

/// The points of an edge without which it would look different. Each wedge is costly to fill.
fn corners(edge: &[Vec2]) -> Vec<Vec2> {
    let strays = |run: &[Vec2]| {
        let along = (run[run.len() - 1] - run[0]).normalize_or_zero();
        run.iter().any(|point| along.perp_dot(*point - run[0]).abs() > EDGE_TOLERANCE)
    };
    let mut start = 0;
    let is_corner = |index: &usize| {
        let is_corner = *index == 0 || edge.get(start..index + 2).is_none_or(strays);
        start = if is_corner { *index } else { start };
        is_corner
    };
    (0..edge.len()).filter(is_corner).map(|index| edge[index]).collect()
}

pub fn fields_of_view(canvas: &mut Canvas, sim: &Sim) {
    for (tank, pose, awareness, spotted) in &mut sim.world().query::<(&Tank, &Pose, &Awareness, &Spotted)>() {
        if !spotted.now || !canvas.sees(pose.position, 10.0) {
            continue;
        }
        let (palette, is_calm) = (canvas.viewpoint.palette, *awareness == Awareness::Calm);
        let color = palette.enemy_on_ground(sim.is_night());
        let tint = if is_calm { color.faded(0.3) } else { palette.wary.faded(0.45) };
        let (edge, apex) = (corners(&sim.field_of_view(tank.id, EDGE_POINTS)), pose.position * canvas.unit);
        for pair in edge.windows(2) {
            let transform =
                Affine2::from_cols(pair[0] * canvas.unit - apex, pair[1] * canvas.unit - apex, apex);
            let wedge = Sprite { image: canvas.art.wedge, transform, tint, flat: 0 };
            // On the ground it would be lost in the dark.
            if sim.is_night() {
                canvas.frame.overlay(wedge.tinted(tint.faded(0.5)))
            } else {
                canvas.frame.decal(wedge)
            }
        }
    }
}

pub fn snipers(canvas: &mut Canvas, sim: &Sim) {
    for line in &mut sim.world().query::<&AimLine>() {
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

/// It stops at the first tank that the squad knows of, and brightens if that is an enemy.
pub fn own_shot(canvas: &mut Canvas, sim: &Sim, tank: TankId) {
    let Some(pose) = pose_of(sim, tank, canvas.viewpoint.between) else { return };
    let (path, tanks) = (sim.shot_path(tank, pose.position, pose.turret), known_tanks(sim));
    if tanks.iter().all(|(id, ..)| *id != tank) {
        return;
    }
    let (mut places, mut struck, mut along) = (Vec::new(), None, AIM_START);
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        while along < length && struck.is_none() {
            let at = leg[0].lerp(leg[1], along / length);
            let reach = sim.rules().shells.radius;
            struck = tanks
                .iter()
                .find(|(id, _, centre, radius)| *id != tank && centre.distance(at) < radius + reach);
            places.push(at + TURRET_RISE);
            along += AIM_SPACING;
        }
        along -= length;
    }
    let on_target = struck.is_some_and(|(_, team, ..)| *team == Team::Enemy || sim.is_versus());
    let (strength, size) = if on_target { (1.0, 0.5) } else { (0.85, 0.38) };
    for (at, index) in places.into_iter().zip(0..) {
        let strength = if on_target { strength } else { strength * (1.0 - index as f32 / 70.0).max(0.45) };
        dot(canvas, at, size, strength);
    }
}

fn dot(canvas: &mut Canvas, at: Vec2, size: f32, strength: f32) {
    for (size, color) in [(size * 1.6, INK.faded(0.55)), (size, Color::WHITE)] {
        let dot = canvas.sprite(canvas.art.pieces.mine_light, at, 0.0, size).tinted(color.faded(strength));
        canvas.frame.overlay(dot);
    }
}
