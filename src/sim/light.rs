//! What is lit. At night a tank is seen only when it is lit, near or firing, whichever side it is on.

use super::math::{TICK, angle_of, turn_between};
use super::snapshot::{Field, TankState};
use super::terrain::{Material, Ray, Terrain};
use super::{Event, Rules, Sim, TankId};
use crate::level::{Class, Level};
use glam::Vec2;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A light in the shape of a cone. On a tank, it turns with the turret.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Beam {
    /// Tiles.
    pub reach: f32,
    /// Radians from one edge to the other.
    pub width: f32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Light {
    pub source: Emitter,
    pub at: Vec2,
    /// Tiles.
    pub reach: f32,
    /// Its direction and whole width, unless it shines all round.
    pub cone: Option<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Emitter {
    /// An index into `Level::things`.
    Thing(usize),
    Tank(TankId),
    /// With the seconds left.
    Flare(f32),
    /// An explosion or a burning wreck, with the seconds left.
    Fire(f32),
}

#[derive(Clone, Debug, Serialize)]
pub struct Lighting {
    pub night: bool,
    /// The tanks that have switched their headlights off.
    pub unlit: BTreeSet<TankId>,
    /// The level's own, on or off.
    #[serde(skip)]
    fixed: Arc<[Light]>,
    passing: Vec<Light>,
}

impl Lighting {
    pub fn new(level: &Level, terrain: &Terrain, rules: &Rules) -> Self {
        let lights = level.things.iter().enumerate().filter_map(|(index, thing)| {
            let Class::Light { radius, cone, .. } = thing.class else { return None };
            let cone = cone.map(|width| (thing.facing, width));
            Some(Light {
                source: Emitter::Thing(index),
                at: terrain.fixtures()[index].bounds.centre(),
                reach: radius,
                cone,
            })
        });
        let night = level.darkness >= rules.night.darkness;
        Self { night, unlit: BTreeSet::new(), fixed: lights.collect(), passing: Vec::new() }
    }

    pub fn has_lights_on(&self, tank: TankId) -> bool {
        self.night && !self.unlit.contains(&tank)
    }

    /// Whether a flare gives away whatever is at `place`. It hangs above walls.
    pub fn is_under_flare(&self, place: Vec2) -> bool {
        let is_over = |light: &Light| light.at.distance(place) < light.reach;
        self.passing.iter().any(|light| matches!(light.source, Emitter::Flare(_)) && is_over(light))
    }
}

/// Burns down flares and fires, and lights those of this tick.
pub fn burn(lighting: &mut Lighting, events: &[Event], Rules { night, flare, .. }: &Rules) {
    lighting.passing.retain_mut(|light| {
        let (Emitter::Flare(left) | Emitter::Fire(left)) = &mut light.source else { return false };
        *left -= TICK;
        *left > 0.0
    });
    for event in events {
        let (source, at, reach) = match *event {
            Event::FlareLit { at } => (Emitter::Flare(flare.life), at, flare.reach),
            Event::Explosion { at, .. } => (Emitter::Fire(night.blast_time), at, night.blast_reach),
            Event::TankDestroyed { pose, .. } => {
                (Emitter::Fire(night.wreck_time), pose.position, night.wreck_reach)
            }
            _ => continue,
        };
        lighting.passing.push(Light { source, at, reach, cone: None });
    }
}

impl<'a> Field<'a> {
    /// Everything that is shining.
    fn lights(self) -> impl Iterator<Item = Light> + 'a {
        let is_on = move |light: &Light| match light.source {
            Emitter::Thing(thing) => self.terrain.fixtures()[thing].on,
            _ => true,
        };
        let beams = self.snapshot.tanks.iter().filter_map(move |tank| self.beam_of(tank));
        self.lighting.passing.iter().chain(&*self.lighting.fixed).copied().filter(is_on).chain(beams)
    }

    pub fn beam_of(self, tank: &TankState) -> Option<Light> {
        let Beam { reach, width } = tank.beam?;
        self.lighting.has_lights_on(tank.id).then_some(Light {
            source: Emitter::Tank(tank.id),
            at: tank.pose.position,
            reach,
            cone: Some((tank.pose.turret, width)),
        })
    }

    fn is_lit(self, place: Vec2) -> bool {
        self.lights().any(|Light { at, reach, cone, .. }| {
            // The rim of a light is too faint to see by.
            at.distance(place) < reach * self.rules.night.bright_share
                && cone.is_none_or(|(direction, width)| {
                    turn_between(direction, angle_of(place - at)).abs() < width / 2.0
                })
                && self
                    .terrain
                    .cast(Ray::between(at, place, 0.01), Material::WALL.or(Material::CRATE))
                    .is_none()
        })
    }

    /// Whether there is light enough for an eye with a clear view to make out the tank.
    pub fn shows(self, tank: &TankState, eye: Vec2) -> bool {
        !self.lighting.night
            || tank.flashing
            || self.beam_of(tank).is_some()
            || eye.distance(tank.pose.position) < self.rules.night.near + tank.radius
            || self.is_lit(tank.pose.position)
    }
}

impl Sim {
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.field().lights()
    }

    pub fn is_night(&self) -> bool {
        self.lighting.night
    }

    pub fn has_lights_on(&self, tank: TankId) -> bool {
        self.lighting.has_lights_on(tank)
    }

    /// Of that seat's tank.
    pub fn headlights(&self, seat: usize) -> bool {
        self.squad.seats[seat].is_some_and(|tank| self.has_lights_on(tank))
    }
}
