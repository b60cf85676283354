//! The designer's overlay: collision shapes, routes and zones.

use super::canvas::Canvas;
use crate::engine::Color;
use crate::level::{Class, Shape};
use crate::sim::{Pose, Sim, Spec};
use glam::Vec2;

const SOLID: Color = Color::rgb(255, 0, 170);
const WATER: Color = Color::rgb(0, 60, 255);
const ZONE: Color = Color::rgb(0, 190, 70);
const ROUTE: Color = Color::rgb(255, 110, 0);
const CIRCLE_SIDES: u32 = 24;

pub fn draw(canvas: &mut Canvas, sim: &Sim) {
    let unit = canvas.unit;
    for (_, thing) in canvas.level.things.iter().enumerate().filter(|(index, _)| sim.stands(*index)) {
        let color = match &thing.class {
            Class::Enemy { route: Some(route), .. } => {
                let ends = route.points.first().filter(|_| route.looped);
                path(canvas, route.points.iter().chain(ends).map(|point| *point / unit), ROUTE);
                continue;
            }
            Class::Crate { .. } | Class::Wall | Class::Barrel | Class::Base { .. } | Class::Gate { .. } => {
                SOLID
            }
            Class::Water => WATER,
            Class::Bush
            | Class::Exit
            | Class::Hint { .. }
            | Class::Spawner { .. }
            | Class::Switch
            | Class::Trigger => ZONE,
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
