//! Marks on the field that tell the player something: orders, health, and what an enemy is up to.

use super::armour::Armour;
use super::art::{ART_TILE, Piece};
use super::canvas::Canvas;
use super::palette::INK;
use super::reactions::Cosmetics;
use super::tanks::pose_of;
use super::{alarm, pen, specials};
use crate::engine::{Color, OutlineStyle, Rect, Sprite, Thing};
use crate::level::EnemyKind;
use crate::sim::{Awareness, Duty, Health, Mount, Pose, Previous, Sim, Spec, Special, Tank, Team};
use glam::{Vec2, vec2};

/// More hit points than this show as one bar rather than as pips.
const MOST_PIPS: u32 = 8;
/// Tiles.
const SEAT_MARK: f32 = 0.4;
const CALL_DIAL: f32 = 0.34;
const WEAK_DIAL: f32 = 0.46;

/// Shades what a small map leaves of the window, so that its solid edge can be seen.
pub fn beyond_the_edge(canvas: &mut Canvas) {
    let (view, map) = (canvas.view, canvas.level.bounds);
    let sides = [
        Rect { max: vec2(view.max.x, map.min.y), ..view },
        Rect { min: vec2(view.min.x, map.max.y), ..view },
        Rect { min: vec2(view.min.x, map.min.y), max: vec2(map.min.x, map.max.y) },
        Rect { min: vec2(map.max.x, map.min.y), max: vec2(view.max.x, map.max.y) },
    ];
    for side in sides.into_iter().filter(|side| side.size().min_element() > 0.0) {
        canvas.frame.overlay(Sprite {
            image: canvas.art.solid,
            transform: side.transform(),
            tint: INK.faded(0.8),
            flat: 0,
        });
    }
}

/// Dots that march from one point to another, `spacing` tiles apart.
pub fn dots(canvas: &mut Canvas, from: Vec2, to: Vec2, spacing: f32, size: f32, color: Color) {
    let (length, phase) = (from.distance(to), (canvas.seconds * 2.0).fract());
    let distances =
        (0..400).map(|dot| (dot as f32 + phase) * spacing).take_while(|distance| *distance < length);
    for at in distances.map(|distance| from.lerp(to, distance / length)) {
        let dot = canvas.sprite(canvas.art.pieces.mine_light, at, 0.0, size).tinted(color);
        canvas.frame.overlay(dot);
    }
}

pub fn orders(canvas: &mut Canvas, sim: &Sim) {
    let (viewpoint, palette) = (canvas.viewpoint, canvas.viewpoint.palette);
    let place_of = |id| pose_of(sim, id, viewpoint.between).map(|pose| pose.position);
    for (tank, duty) in
        sim.world().query::<(&Tank, &Duty)>().iter().filter(|(tank, _)| !sim.seats().contains(&Some(tank.id)))
    {
        let (goal, color) = match *duty {
            Duty::Hold => continue,
            Duty::GoTo(place) => (Some(place), palette.squad),
            Duty::Attack(enemy) => (sim.known_position(enemy), palette.enemy),
            Duty::Follow => {
                let (own, leaders) =
                    (place_of(tank.id), sim.seats().iter().filter_map(|id| place_of((*id)?)));
                let remoteness = |place: &Vec2| own.map_or(0.0, |own| own.distance(*place));
                (leaders.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))), palette.squad)
            }
        };
        let Some((from, to)) = place_of(tank.id).zip(goal) else {
            continue;
        };
        let clear = (to - from).normalize_or_zero() * 0.6;
        if from.distance(to) > 1.2 {
            dots(canvas, from + clear, to - clear, 0.5, 0.55, color.faded(0.6));
        }
        if matches!(duty, Duty::GoTo(_)) {
            let marker =
                canvas.sprite(canvas.art.pieces.marker, to, canvas.seconds, 0.85 + 0.15 * canvas.pulse(1.5));
            canvas.frame.overlay(marker.scaled(Vec2::splat(1.15)));
            canvas.frame.overlay(marker.tinted(color));
        }
    }
}

pub fn badges(canvas: &mut Canvas, sim: &Sim, cosmetics: &Cosmetics) {
    type Body<'a> = (&'a Tank, &'a Team, &'a Spec, &'a Pose, &'a Previous, &'a Health);
    type Mind<'a> = (Option<&'a Awareness>, Option<&'a Special>);
    let (calls, palette, pieces) = (alarm::calls(sim), canvas.viewpoint.palette, &canvas.art.pieces);
    let mut tanks = sim.world().query::<(Body, Mind, Option<&Mount>)>();
    for ((tank, team, spec, pose, previous, health), (awareness, special), mount) in &mut tanks {
        let pose = previous.towards(*pose, canvas.viewpoint.between);
        let (at, armour) = (pose.position, Armour::of(sim, tank, spec, pose));
        if !canvas.sees(at, armour.reach + 2.0) || !sim.spotted(tank.id, canvas.eyes()).now {
            continue;
        }
        // Badges keep clear of plates, which come and go on a tank with an attack of its own.
        let radius = if spec.armour > 0.0 || special.is_some() { armour.reach - 0.05 } else { spec.radius };
        if health.hp < health.max {
            pips(canvas, at + vec2(0.0, radius + 0.32), *health, *team);
        }
        // A boss has one icon, and not one for each of its guns.
        if (mount.is_some() && !sim.is_target(tank.id)) || tank.kind == Some(EnemyKind::Decoy) {
            continue;
        }
        let (above, startled) = (at - vec2(0.0, radius + 0.45), cosmetics.startled(tank.id));
        let (icon, size) = match awareness {
            _ if startled > 0.0 => (pieces.icon_alert, 0.7 + 0.5 * startled.powi(8)),
            Some(Awareness::Searching) => (pieces.icon_search, 0.55),
            _ if sim.is_target(tank.id) => (pieces.icon_hunt, 0.6),
            Some(Awareness::Fighting) => (pieces.icon_alert, 0.45),
            _ => (pieces.icon_search, 0.0),
        };
        if let Some(left) = special.and_then(specials::weakness) {
            dial(canvas, above - Vec2::Y * 0.3, WEAK_DIAL, left, palette.objective, pieces.reticle);
        } else if let Some(&progress) = calls.get(&tank.id) {
            let urgency = if progress > 0.7 { 0.12 * canvas.pulse(4.0) } else { 0.0 };
            let radius = CALL_DIAL * (1.0 + 0.4 * startled.powi(8) + urgency);
            dial(canvas, above - Vec2::Y * 0.1, radius, progress, palette.enemy, icon);
        } else if size > 0.0 {
            edged(canvas, canvas.sprite(icon, above, 0.0, size));
        }
    }
}

fn dial(canvas: &mut Canvas, at: Vec2, radius: f32, share: f32, color: Color, icon: Piece) {
    pen::dial(canvas, at, radius, share, color);
    let icon = canvas.sprite(icon, at, 0.0, 1.3 * radius);
    canvas.frame.overlay(icon);
}

/// When several play: each seat's mark, over its tank or over the wreck where it waits for a rescue.
pub fn seats(canvas: &mut Canvas, sim: &Sim) {
    if sim.seats().len() < 2 {
        return;
    }
    for (seat, tank) in sim.seats().iter().enumerate() {
        let (mark, color) = (canvas.art.seat_marks[seat], canvas.viewpoint.palette.seats[seat]);
        let shown = tank.filter(|tank| sim.spotted(*tank, canvas.eyes()).now);
        let pose = shown.and_then(|tank| pose_of(sim, tank, canvas.viewpoint.between));
        let Some(at) = pose.map(|pose| pose.position).or(sim.wreck(seat).map(|wreck| wreck.at)) else {
            continue;
        };
        let scale = SEAT_MARK * ART_TILE / mark.image.size().y;
        edged(canvas, canvas.sprite(mark, at - Vec2::Y * 0.82, 0.0, scale).tinted(color));
    }
}

/// Over everything, with a dark edge.
fn edged(canvas: &mut Canvas, icon: Sprite) {
    let outline = canvas.outline(OutlineStyle::Offset, INK, 2.0);
    canvas.frame.thing(Thing { ghost: true, outline, ..Thing::at(f32::MAX) }, &[icon]);
    canvas.frame.overlay(icon);
}

fn pips(canvas: &mut Canvas, at: Vec2, health: Health, team: Team) {
    let count = if health.max > MOST_PIPS { 1 } else { health.max };
    let (width, gap) = ((0.2 * health.max as f32).min(0.9), 0.035);
    let along = |share: f32| at + vec2((share - 0.5) * width, 0.0);
    let inset = vec2(gap / 2.0, 0.0);
    let plate = canvas.bar(along(0.0) - inset, along(1.0) + inset, 0.08 + 2.0 * gap, INK);
    canvas.frame.overlay(plate);
    let left = health.hp as f32 / health.max as f32;
    for start in (0..count).map(|pip| pip as f32 / count as f32).filter(|start| *start < left - 1e-4) {
        let end = (start + 1.0 / count as f32).min(left);
        let pip =
            canvas.bar(along(start) + inset, along(end) - inset, 0.08, canvas.viewpoint.palette.team(team));
        canvas.frame.overlay(pip);
    }
}
