//! Night and sight: what gives light, who looks, and what stands in the way.

use super::canvas::Canvas;
use super::fixtures::Fixtures;
use super::reactions::Cosmetics;
use super::shapes::{corners, ground_under};
use super::tanks::{pose_of, side_of};
use crate::engine::{Color, Details, Eye, Light, Rect};
use crate::level::{Class, Shape, Thing};
use crate::sim::{self, Emitter, Eyes, Pose, Previous, Shell, Sim, Tank, Team};
use glam::Vec2;
use std::f32::consts::TAU;

/// What ground loses of its brightness when no squad tank sees it.
const DIMMING: f32 = 0.3;
/// The hue of that ground. It is violet, like shade, since sand that is only darkened turns brown.
const UNSEEN: Color = Color::rgb(184, 184, 255);
/// Tiles across the soft edge of a shadow.
const PENUMBRA: f32 = 1.0 / 6.0;
/// The same by day, when sight casts the only shadows and should not catch the eye.
const DAY_PENUMBRA: f32 = 0.45;

const HEADLIGHT: Color = Color::rgb(255, 244, 214);
const SEARCHLIGHT: Color = Color::rgb(225, 240, 255);
/// What a crew makes out round its own tank.
const NIGHT_EYES: Color = Color::rgb(170, 195, 255);
const FIRE: Color = Color::rgb(255, 176, 96);
pub const FLARE: Color = Color::rgb(255, 190, 200);
/// A light fades to nothing at its radius, so one that must show a certain reach is drawn wider.
const SPREAD: f32 = 1.4;

pub fn draw(canvas: &mut Canvas, sim: &Sim, fixtures: &mut Fixtures, cosmetics: &Cosmetics) {
    let (level, viewpoint) = (canvas.level, canvas.viewpoint);
    let is_limited = canvas.eyes().are_partial() || level.spotting && canvas.eyes() != Eyes::ALL;
    canvas.frame.darkness = if viewpoint.lights { level.darkness } else { 0.0 };
    canvas.frame.dimming = if viewpoint.sight && is_limited { DIMMING } else { 0.0 };
    canvas.frame.darkness_tint = level.scenery.darkness_color.map_or(Color::WHITE, Color);
    canvas.frame.dimming_tint = UNSEEN;
    canvas.frame.dims_things = false;
    canvas.frame.penumbra = canvas.unit * if canvas.frame.darkness > 0.0 { PENUMBRA } else { DAY_PENUMBRA };
    if canvas.frame.darkness == 0.0 && canvas.frame.dimming == 0.0 {
        return;
    }
    // The feet of what is on screen may be below it, and what shades them is towards a light.
    let lit = canvas.view.grown(3.0 * canvas.unit);
    let mut shading = lit;
    let mut reaches = |at: Vec2, radius: f32| {
        let point = Rect { min: at, max: at };
        let reaches = point.grown(radius).overlaps(lit);
        if reaches {
            shading = shading.union(point);
        }
        reaches
    };
    let unit = canvas.unit;
    let mut lights: Vec<_> = sim.lights().filter_map(|light| of_rules(canvas, sim, light)).collect();
    lights.extend(glows(canvas, sim, cosmetics));
    let in_pixels = |light: Light| Light { at: light.at * unit, radius: light.radius * unit, ..light };
    for light in lights.into_iter().map(in_pixels).filter(|light| reaches(light.at, light.radius)) {
        canvas.frame.light(light);
    }
    for eye in eyes(canvas, sim).into_iter().filter(|eye| reaches(eye.at, eye.range)) {
        canvas.frame.eye(eye);
    }
    for index in fixtures.near(shading, level).iter().map(|index| *index as usize) {
        let thing = &level.things[index];
        if blocks_light(thing) && sim.is_on(index) {
            thing.shapes.iter().for_each(|shape| canvas.frame.wall(&corners(shape)));
        } else if blocks_sight(thing) && canvas.frame.dimming > 0.0 && sim.stands(index) {
            thing.shapes.iter().for_each(|shape| canvas.frame.hedge(&corners(shape)));
        }
    }
}

/// In tiles. The beam of a tank that the audience doesn't know of is left out.
fn of_rules(canvas: &Canvas, sim: &Sim, sim::Light { source, at, reach, cone }: sim::Light) -> Option<Light> {
    let (direction, width) = cone.unwrap_or((0.0, TAU));
    let flicker = 0.85 + 0.15 * canvas.pulse(7.0);
    Some(match source {
        Emitter::Thing(index) => {
            let Class::Light { color, .. } = canvas.level.things[index].class else { return None };
            Light::new(at, reach).colored(Color(color)).cone(direction, width)
        }
        Emitter::Tank(tank) => {
            if !sim.spotted(tank, canvas.eyes()).now && canvas.viewpoint.sight {
                return None;
            }
            let pose = pose_of(sim, tank, canvas.viewpoint.between)?;
            let color = if *sim.world().get::<&Team>(sim.tank(tank)?).ok()? == Team::Enemy {
                SEARCHLIGHT
            } else {
                HEADLIGHT
            };
            Light::new(pose.position, reach).colored(color).cone(pose.turret, width * 1.2)
        }
        Emitter::Flare(left) => Light::new(at, reach * SPREAD).colored(FLARE.faded(left.min(1.0) * flicker)),
        Emitter::Fire(left) => Light::new(at, reach).colored(FIRE.faded((2.0 * left).min(1.0) * flicker)),
    })
}

/// Light that the rules don't count, in tiles: round the squad, at muzzles and on shells.
fn glows(canvas: &Canvas, sim: &Sim, cosmetics: &Cosmetics) -> Vec<Light> {
    let (between, mut lights) = (canvas.viewpoint.between, Vec::new());
    for (tank, team, pose, previous) in &mut sim.world().query::<(&Tank, &Team, &Pose, &Previous)>() {
        let (at, flash) = (previous.towards(*pose, between).position, cosmetics.recoil(tank.id));
        let is_lit = sim.has_lights_on(tank.id);
        // On a screen that rivals share, the glow would give away a tank that hides in the dark.
        let glows = is_lookout(canvas, sim, tank, *team)
            && (!sim.is_versus() || is_lit || canvas.eyes() != Eyes::Shared);
        if glows && sim.is_night() {
            let reach = (sim.rules().night.near + 1.0) * SPREAD;
            lights.push(Light::new(at, reach).colored(NIGHT_EYES.faded(if is_lit { 0.7 } else { 0.45 })));
        }
        if flash > 0.0 {
            lights.push(Light::new(at, 4.0).colored(FIRE.faded(flash)));
        }
    }
    for shell in &mut sim.world().query::<&Shell>() {
        lights.push(Light::new(shell.previous.lerp(shell.position, between), 1.6).colored(FIRE.faded(0.7)));
    }
    lights
}

/// Whether the audience sees what this tank does.
fn is_lookout(canvas: &Canvas, sim: &Sim, tank: &Tank, team: Team) -> bool {
    let eyes = canvas.eyes();
    team == Team::Player
        && (!eyes.are_partial() || side_of(sim, tank.id).is_some_and(|side| eyes.include(side)))
}

fn eyes(canvas: &Canvas, sim: &Sim) -> Vec<Eye> {
    let (sight, unit, between) = (&sim.rules().sight, canvas.unit, canvas.viewpoint.between);
    let mut tanks = sim.world().query::<(&Tank, &Team, &Pose, &Previous)>();
    let squad = tanks.iter().filter(|(tank, team, ..)| is_lookout(canvas, sim, tank, **team));
    let places = squad.map(|(.., pose, previous)| previous.towards(*pose, between).position * unit);
    places.map(|at| Eye::new(at, sight.range * unit).through_hedges(sight.through_bush * unit)).collect()
}

fn blocks_light(thing: &Thing) -> bool {
    matches!(thing.class, Class::Wall { .. } | Class::Crate { .. } | Class::Gate { .. })
}

fn blocks_sight(thing: &Thing) -> bool {
    matches!(thing.class, Class::Base { .. }) || thing.class == Class::Bush && thing.look.cover != Some(false)
}

/// How a fixture takes light, or the `cell` of it that one piece of stand-in art fills.
pub fn footing(thing: &Thing, cell: Option<Rect>, unit: f32) -> Details {
    let ground = cell.unwrap_or_else(|| ground_under(thing));
    let round = cell.is_none() && thing.shapes.iter().any(|shape| matches!(shape, Shape::Circle { .. }));
    match thing.class {
        Class::Prop | Class::Base { .. } => Details::NONE,
        // A tree is lit as the ground in front of its trunk, so not from behind.
        _ if blocks_light(thing) && round => {
            Details::NONE.standing_at(Vec2::new(ground.centre().x, ground.max.y + PENUMBRA * unit))
        }
        _ if blocks_light(thing) => Details::NONE.standing_on(ground.min, ground.max),
        _ => Details::NONE.standing_at(ground.centre()),
    }
}
