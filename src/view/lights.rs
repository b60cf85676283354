//! Night and sight: what gives light, who looks, and what stands in the way.

use super::canvas::Canvas;
use super::fixtures::Fixtures;
use crate::engine::{Color, Details, Eye, Light, Rect};
use crate::level::{Class, Shape, Thing};
use crate::sim::{Pose, Sim, Team};
use glam::Vec2;
use std::f32::consts::TAU;

/// What ground loses of its brightness when no squad tank sees it.
const DIMMING: f32 = 1.0 / 3.0;
/// Tiles across the soft edge of a shadow.
const PENUMBRA: f32 = 1.0 / 8.0;
/// A round footprint casts the shadow of a polygon with so many sides.
const ROUND_SIDES: usize = 12;

pub struct Lights {
    /// Indexes into the level's things.
    placed: Vec<usize>,
}

impl Lights {
    pub fn new(things: &[Thing]) -> Self {
        let is_light = |index: &usize| matches!(things[*index].class, Class::Light { .. });
        Self { placed: (0..things.len()).filter(is_light).collect() }
    }

    pub fn draw(&self, canvas: &mut Canvas, sim: &Sim, fixtures: &mut Fixtures) {
        let (level, viewpoint) = (canvas.level, canvas.viewpoint);
        canvas.frame.darkness = if viewpoint.lights { level.darkness } else { 0.0 };
        canvas.frame.dimming = if viewpoint.sight && level.spotting { DIMMING } else { 0.0 };
        canvas.frame.penumbra = PENUMBRA * canvas.unit;
        if canvas.frame.darkness == 0.0 && canvas.frame.dimming == 0.0 {
            return;
        }
        // The feet of what is on screen may be below it, and what shades them is towards a light.
        let lit = canvas.view.grown(3.0 * canvas.unit);
        let mut shading = lit;
        let mut reaches = |at: Vec2, radius: f32| {
            let point = Rect { min: at, max: at };
            let reaches = point.grown(radius).overlaps(lit);
            shading = if reaches { shading.union(point) } else { shading };
            reaches
        };
        let unit = canvas.unit;
        for light in self.shining(&level.things, sim, unit).filter(|light| reaches(light.at, light.radius)) {
            canvas.frame.light(light);
        }
        for eye in eyes(sim, unit, viewpoint.between).into_iter().filter(|eye| reaches(eye.at, eye.range)) {
            canvas.frame.eye(eye);
        }
        for index in fixtures.near(shading, level).iter().map(|index| *index as usize) {
            let thing = &level.things[index];
            if blocks_light(thing) && sim.stands(index) {
                footprints(thing, |corners| canvas.frame.wall(corners));
            } else if blocks_sight(thing) && canvas.frame.dimming > 0.0 && sim.stands(index) {
                footprints(thing, |corners| canvas.frame.hedge(corners));
            }
        }
    }

    fn shining(&self, things: &[Thing], sim: &Sim, unit: f32) -> impl Iterator<Item = Light> {
        self.placed.iter().filter_map(move |index| {
            let thing = &things[*index];
            let Class::Light { color, radius, cone, on, lamp } = thing.class else { return None };
            let at = ground_under(thing).centre();
            let light = Light::new(at, radius * unit).colored(Color(color));
            (on && (!lamp || sim.stands(*index))).then_some(light.cone(thing.facing, cone.unwrap_or(TAU)))
        })
    }
}

fn eyes(sim: &Sim, unit: f32, between: f32) -> Vec<Eye> {
    let sight = &sim.rules().sight;
    let mut tanks = sim.world().query::<(&Team, &Pose, &crate::sim::Previous)>();
    let squad = tanks.iter().filter(|(team, ..)| **team == Team::Player);
    let places = squad.map(|(_, pose, previous)| previous.towards(*pose, between).position * unit);
    places.map(|at| Eye::new(at, sight.range * unit).through_hedges(sight.through_bush * unit)).collect()
}

fn blocks_light(thing: &Thing) -> bool {
    matches!(thing.class, Class::Wall | Class::Crate { .. } | Class::Gate { open: false })
}

fn blocks_sight(thing: &Thing) -> bool {
    matches!(thing.class, Class::Base { .. }) || thing.class == Class::Bush && thing.look.cover != Some(false)
}

fn footprints(thing: &Thing, mut put: impl FnMut(&[Vec2])) {
    for shape in &thing.shapes {
        match shape {
            Shape::Polygon(corners) => put(corners),
            Shape::Circle { centre, radius } => put(&std::array::from_fn::<_, ROUND_SIDES, _>(|side| {
                *centre + Vec2::from_angle(side as f32 * TAU / ROUND_SIDES as f32) * *radius
            })),
        }
    }
}

/// The box round a thing's footprint.
fn ground_under(thing: &Thing) -> Rect {
    let dot = |point: Vec2| Rect { min: point, max: point };
    let boxes = thing.shapes.iter().map(|shape| match shape {
        Shape::Circle { centre, radius } => dot(*centre).grown(*radius),
        Shape::Polygon(corners) => corners.iter().copied().map(dot).fold(Rect::EMPTY, Rect::union),
    });
    boxes.reduce(Rect::union).unwrap_or(dot(Vec2::new(thing.centre.x, thing.foot)))
}

/// How a fixture takes light, or the `cell` of it that one piece of stand-in art fills.
pub fn footing(thing: &Thing, cell: Option<Rect>, unit: f32) -> Details {
    let ground = cell.unwrap_or_else(|| ground_under(thing));
    let round = cell.is_none() && thing.shapes.iter().any(|shape| matches!(shape, Shape::Circle { .. }));
    match thing.class {
        Class::Prop | Class::Base { .. } => Details::NONE,
        Class::Light { on: true, .. } => Details::NONE.glowing(),
        // A tree is lit as the ground in front of its trunk, so not from behind.
        _ if blocks_light(thing) && round => {
            Details::NONE.standing_at(Vec2::new(ground.centre().x, ground.max.y + PENUMBRA * unit))
        }
        _ if blocks_light(thing) => Details::NONE.standing_on(ground.min, ground.max),
        _ => Details::NONE.standing_at(ground.centre()),
    }
}
