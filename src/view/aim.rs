//! The dotted line that shows where a player's next shell will go.

use super::canvas::Canvas;
use super::palette::INK;
use super::tanks::{TURRET_RISE, known_tanks, pose_of};
use crate::engine::Color;
use crate::level::{Upgrade, Upgrades};
use crate::sim::{Pose, Sim, TankId, Team};
use glam::Vec2;

/// Tiles between two dots.
const SPACING: f32 = 0.36;
/// Tiles from the tank's centre to the first dot.
const START: f32 = 1.0;

/// The way of one shell, as far as the first tank that the squad knows of.
pub struct AimLine {
    /// On the ground, in tiles.
    pub dots: Vec<Vec2>,
    /// It ends on an enemy or a rival.
    pub on_target: bool,
    /// It is one of the two outer shells of a fan.
    is_outer: bool,
}

/// A line for each shell that each player would fire now. A player who is hidden from rivals has none.
pub fn lines(sim: &Sim, between: f32) -> Vec<AimLine> {
    let (tanks, mut lines) = (known_tanks(sim), Vec::new());
    for &shooter in sim.seats().iter().flatten() {
        let Some(pose) = pose_of(sim, shooter, between) else { continue };
        if tanks.iter().all(|(id, ..)| *id != shooter) {
            continue;
        }
        let upgrades = sim.tank(shooter).and_then(|tank| sim.world().get::<&Upgrades>(tank).ok());
        let fan = sim.rules().refits.fan;
        let has_fan = upgrades.is_some_and(|upgrades| upgrades.has(Upgrade::Fan));
        let turns: &[f32] = if has_fan { &[0.0, -fan, fan] } else { &[0.0] };
        for &turn in turns {
            let pose = Pose { turret: pose.turret + turn, ..pose };
            lines.push(AimLine { is_outer: turn != 0.0, ..trace(sim, shooter, pose, &tanks) });
        }
    }
    lines
}

fn trace(sim: &Sim, shooter: TankId, pose: Pose, tanks: &[(TankId, Team, Vec2, f32)]) -> AimLine {
    let (mut dots, mut struck, mut along) = (Vec::new(), None, START);
    let reach = sim.rules().shells.radius;
    for leg in sim.shot_path(shooter, pose.position, pose.turret, 1).points.windows(2) {
        let length = leg[0].distance(leg[1]);
        while along < length && struck.is_none() {
            let at = leg[0].lerp(leg[1], along / length);
            struck = tanks
                .iter()
                .find(|(id, _, centre, radius)| *id != shooter && centre.distance(at) < radius + reach);
            dots.push(at);
            along += SPACING;
        }
        along -= length;
    }
    let on_target = struck.is_some_and(|(_, team, ..)| *team == Team::Enemy || sim.is_versus());
    AimLine { dots, on_target, is_outer: false }
}

/// A line that is on target is bolder, and does not fade with distance.
pub fn draw(canvas: &mut Canvas, line: &AimLine) {
    let size = if line.on_target { 0.56 } else { 0.36 } * if line.is_outer { 0.7 } else { 1.0 };
    for (index, at) in line.dots.iter().enumerate() {
        let strength = if line.on_target { 1.0 } else { (1.0 - index as f32 / 120.0).max(0.7) };
        for (size, color) in
            [(size * 1.6, INK.faded(if line.on_target { 0.8 } else { 0.45 })), (size, Color::WHITE)]
        {
            let dot = canvas.sprite(canvas.art.pieces.mine_light, *at + TURRET_RISE, 0.0, size);
            canvas.frame.overlay(dot.tinted(color.faded(strength)));
        }
    }
}
