//! The designer's overlay: collision shapes, routes, zones and wires.

use super::canvas::Canvas;
use super::palette::INK;
use crate::engine::Color;
use crate::level::{Class, Shape, Tripper};
use crate::sim::{Pose, Sim, Spec};
use glam::Vec2;
use std::collections::BTreeMap;

const SOLID: Color = Color::rgb(255, 0, 170);
const WATER: Color = Color::rgb(0, 60, 255);
const ZONE: Color = Color::rgb(0, 190, 70);
const SOFT: Color = Color::rgb(130, 40, 220);
const SURFACE: Color = Color::rgb(0, 200, 220);
/// A zone that enemies set off, and an ending in defeat.
const HOSTILE: Color = Color::rgb(235, 20, 20);
const ROUTE: Color = Color::rgb(255, 110, 0);
const WIRE: Color = Color::rgb(255, 235, 0);
const CIRCLE_SIDES: u32 = 24;

pub fn draw(canvas: &mut Canvas, sim: &Sim) {
    let unit = canvas.unit;
    for (_, thing) in canvas.level.things.iter().enumerate().filter(|(index, _)| sim.stands(*index)) {
        if let Some(route) = thing.class.route() {
            let ends = if route.looped { route.points.first() } else { None };
            path(canvas, route.points.iter().chain(ends).map(|point| *point / unit), ROUTE);
        }
        let color = match &thing.class {
            Class::Wall { bounce: false } | Class::Gate { bounce: false, .. } => SOFT,
            Class::Alarm | Class::Trigger { by: Tripper::Enemy } => HOSTILE,
            Class::Surface(_) => SURFACE,
            // It has no area, so it is a double ring for its wire to lead to.
            Class::Ending { won, .. } => {
                for radius in [0.3, 0.42] {
                    circle(canvas, thing.centre / unit, radius, if *won { ZONE } else { HOSTILE });
                }
                continue;
            }
            Class::Crate { .. }
            | Class::Wall { .. }
            | Class::Barrel
            | Class::Base { .. }
            | Class::Gate { .. } => SOLID,
            Class::Water => WATER,
            Class::Bush
            | Class::Exit
            | Class::Hint { .. }
            | Class::Spawner { .. }
            | Class::Switch { .. }
            | Class::Trigger { .. } => ZONE,
            Class::Player { .. }
            | Class::Enemy { .. }
            | Class::Ally { .. }
            | Class::Light { .. }
            | Class::Prop
            | Class::Pickup { .. } => {
                continue;
            }
        };
        for shape in &thing.shapes {
            match shape {
                Shape::Circle { centre, radius } => circle(canvas, *centre / unit, radius / unit, color),
                Shape::Polygon(points) => {
                    path(canvas, points.iter().chain(points.first()).map(|point| *point / unit), color)
                }
            }
        }
    }
    for (spec, pose) in &mut sim.world().query::<(&Spec, &Pose)>() {
        circle(canvas, pose.position, spec.radius, SOLID);
    }
    wires(canvas, sim);
}

/// Things of one name meet in a ring, from which an arrow leads to each thing that waits for them all.
/// The wire of a thing that has happened is faint.
fn wires(canvas: &mut Canvas, sim: &Sim) {
    let (things, unit, mut junctions) = (&canvas.level.things, canvas.unit, BTreeMap::new());
    let color = |is_live| if is_live { WIRE } else { WIRE.faded(0.35) };
    for (thing, wire) in things.iter().filter_map(|thing| Some((thing, thing.wire.as_ref()?))) {
        let (junction, is_live) = *junctions.entry(wire.when.as_ptr()).or_insert_with(|| {
            let causes =
                || wire.when.iter().map(|cause| (things[*cause].centre / unit, sim.is_awaited(*cause)));
            let junction = causes().map(|(place, _)| place).sum::<Vec2>() / wire.when.len().max(1) as f32;
            causes().for_each(|(place, is_live)| cable(canvas, &[place, junction], color(is_live)));
            (junction, causes().any(|(_, is_live)| is_live))
        });
        if !wire.when.is_empty() {
            let end = thing.centre / unit;
            let barb =
                |turn: f32| end + Vec2::from_angle(turn).rotate((junction - end).normalize_or_zero()) * 0.45;
            circle(canvas, junction, 0.15, color(is_live));
            cable(canvas, &[junction, end, barb(0.45), end, barb(-0.45)], color(is_live));
        }
    }
}

/// A line with a dark edge, to show on sand as at night.
fn cable(canvas: &mut Canvas, points: &[Vec2], color: Color) {
    for (width, color) in [(0.11, INK.faded(0.6)), (0.05, color)] {
        for pair in points
            .windows(2)
            .filter(|pair| canvas.sees(pair[0], pair[0].distance(pair[1])))
            .collect::<Vec<_>>()
        {
            let line = canvas.bar(pair[0], pair[1], width, color);
            canvas.frame.overlay(line);
        }
    }
}

fn circle(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
    let angles = (0..=CIRCLE_SIDES).map(|side| side as f32 * std::f32::consts::TAU / CIRCLE_SIDES as f32);
    path(canvas, angles.map(|angle| centre + Vec2::from_angle(angle) * radius), color);
}

fn path(canvas: &mut Canvas, points: impl Iterator<Item = Vec2> + Clone, color: Color) {
    for (from, to) in points.clone().zip(points.skip(1)) {
        if canvas.sees(from, from.distance(to)) {
            let line = canvas.bar(from, to, 0.04, color);
            canvas.frame.overlay(line);
        }
    }
}
