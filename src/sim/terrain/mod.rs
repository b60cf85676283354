//! The things that never move, and how tanks, shells and eyes get past them.

mod clearance;
mod collider;
mod flood;
mod grid;
mod route;

pub use clearance::Clearance;
pub use collider::Ray;
pub use flood::Flood;
pub use route::Search;

use super::Health;
use super::math::{lowest, reflect};
use super::rules::Rules;
use crate::level::{Bounds, Class, Footing, Level, PickupKind, Thing, Tripper};
use collider::{Collider, Gap};
use glam::Vec2;
use grid::Grid;
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;

/// Tiles of overlap that count as touching.
const SLOP: f32 = 0.002;

/// A set of the classes that have a place in the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Material(u16);

impl Material {
    pub const NOTHING: Self = Self(0);
    pub const WALL: Self = Self(1);
    pub const CRATE: Self = Self(2);
    pub const BARREL: Self = Self(4);
    pub const BASE: Self = Self(8);
    pub const WATER: Self = Self(16);
    pub const BUSH: Self = Self(32);
    pub const EXIT: Self = Self(64);
    pub const HINT: Self = Self(128);
    pub const LAMP: Self = Self(256);
    pub const SWITCH: Self = Self(512);
    pub const TRIGGER: Self = Self(1024);
    pub const ENEMY_TRIGGER: Self = Self(2048);
    pub const ALLY_TRIGGER: Self = Self(4096);
    pub const SHELL_TRIGGER: Self = Self(8192);
    pub const ALARM: Self = Self(16384);
    pub const SURFACE: Self = Self(32768);

    pub const BREAKABLE: Self = Self::CRATE.or(Self::BARREL);
    pub const PERMANENT: Self = Self::WALL.or(Self::BASE).or(Self::WATER).or(Self::LAMP);
    /// What an explosion has an effect on.
    pub const FRAGILE: Self = Self::BREAKABLE.or(Self::BASE).or(Self::LAMP).or(Self::SWITCH);
    pub const OPAQUE: Self = Self::WALL.or(Self::CRATE).or(Self::BASE);
    pub const STOPS_SHELLS: Self = Self::WALL.or(Self::FRAGILE);
    pub const STOPS_TANKS: Self = Self::PERMANENT.or(Self::BREAKABLE);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The state of one entry of `Level::things`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fixture {
    /// As it is now. A closed gate is a wall.
    pub material: Material,
    /// False once it is destroyed, open, put out or thrown, and until it appears.
    pub on: bool,
    pub when_on: Material,
    /// `None` for what can't be hurt.
    pub health: Option<Health>,
    #[serde(skip)]
    pub holds: Option<PickupKind>,
    /// Of a wall: it swallows shells.
    #[serde(skip)]
    pub soft: bool,
    /// It is still in the way when it is off: a lamp's post, or a switch that repeats.
    #[serde(skip)]
    pub stays: bool,
    #[serde(skip)]
    footing: Footing,
    #[serde(skip)]
    pub bounds: Bounds,
}

impl Fixture {
    fn new(thing: &Thing, bounds: Bounds, rules: &Rules) -> Self {
        let (material, hp, holds) = match thing.class {
            Class::Light { lamp: true, .. } => (Material::LAMP, Some(1), None),
            Class::Switch { .. } => (Material::SWITCH, None, None),
            Class::Trigger { by: Tripper::Squad } => (Material::TRIGGER, None, None),
            Class::Trigger { by: Tripper::Enemy } => (Material::ENEMY_TRIGGER, None, None),
            Class::Trigger { by: Tripper::Ally } => (Material::ALLY_TRIGGER, None, None),
            Class::Trigger { by: Tripper::Shell } => (Material::SHELL_TRIGGER, None, None),
            Class::Alarm => (Material::ALARM, None, None),
            Class::Surface(_) => (Material::SURFACE, None, None),
            Class::Wall { .. } | Class::Gate { .. } => (Material::WALL, None, None),
            Class::Crate { hp, holds } => (Material::CRATE, hp.or(Some(rules.mission.crate_hp)), holds),
            Class::Barrel => (Material::BARREL, Some(1), None),
            Class::Base { hp } => (Material::BASE, hp.or(Some(rules.mission.base_hp)), None),
            Class::Water => (Material::WATER, None, None),
            Class::Bush if thing.look.cover != Some(false) => (Material::BUSH, None, None),
            Class::Exit => (Material::EXIT, None, None),
            Class::Hint { .. } => (Material::HINT, None, None),
            _ => (Material::NOTHING, None, None),
        };
        let mut fixture = Self {
            material,
            on: true,
            when_on: material,
            health: hp.map(Health::full),
            holds,
            soft: matches!(thing.class, Class::Wall { bounce: false } | Class::Gate { bounce: false, .. }),
            stays: matches!(thing.class, Class::Light { lamp: true, .. } | Class::Switch { repeat: true }),
            footing: if let Class::Surface(footing) = thing.class { footing } else { Footing::FIRM },
            bounds,
        };
        fixture.turn(match thing.class {
            Class::Gate { open, .. } => !open,
            Class::Light { on, .. } => on,
            Class::Exit | Class::Hint { .. } => thing.wire.is_none(),
            _ => true,
        });
        fixture
    }

    fn turn(&mut self, on: bool) {
        self.on = on;
        self.material = if on || self.stays { self.when_on } else { Material::NOTHING };
    }
}

struct Part {
    collider: Collider,
    thing: u32,
}

/// Where a ray or a point meets the terrain.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub distance: f32,
    pub normal: Vec2,
    pub material: Material,
    /// `None` is the edge of the map.
    pub thing: Option<usize>,
}

/// One straight stretch of a shell's flight, and what ends it.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Vec2,
    pub to: Vec2,
    pub ends_on: Option<Contact>,
}

/// A copy shares the lists with the original until one of the two changes them.
#[derive(Clone)]
pub struct Terrain {
    pub bounds: Bounds,
    rules: &'static Rules,
    fixtures: Arc<Vec<Fixture>>,
    /// In the order of their things.
    parts: Arc<[Part]>,
    /// The material of each part's fixture, kept apart so that searches skip parts quickly.
    materials: Arc<[Material]>,
    /// All that any fixture can be.
    present: Material,
    grid: Arc<Grid>,
    survey: route::Survey,
    wear: u64,
}

impl Terrain {
    /// `tile` is the number of map pixels in a tile.
    pub fn new(level: &Level, tile: f32, rules: &'static Rules) -> Self {
        let min = level.bounds.min / tile;
        let bounds = Bounds { min, max: min.max(level.bounds.max / tile) };
        let mut parts = Vec::new();
        let mut fixtures = Vec::with_capacity(level.things.len());
        for (index, thing) in (0..).zip(&level.things) {
            let mut fixture = Fixture::new(thing, Bounds::around(thing.centre / tile, 0.0), rules);
            if fixture.when_on != Material::NOTHING {
                let first = parts.len();
                let colliders = thing.shapes.iter().filter_map(|shape| Collider::new(shape, tile));
                parts.extend(colliders.map(|collider| Part { collider, thing: index }));
                let areas = parts[first..].iter().map(|part| part.collider.bounds());
                fixture.bounds = areas.reduce(Bounds::union).unwrap_or(fixture.bounds);
            }
            fixtures.push(fixture);
        }
        // The margin lets a shell look only at the cells under its centre.
        let areas = parts.iter().map(|part| part.collider.bounds().grown(2.0 * rules.shells.radius));
        let grid = Arc::new(Grid::new(bounds, areas));
        let materials = parts.iter().map(|part| fixtures[part.thing as usize].material).collect();
        let present = fixtures.iter().map(|fixture| fixture.when_on).fold(Material::NOTHING, Material::or);
        let (fixtures, parts) = (Arc::new(fixtures), parts.into());
        Self {
            bounds,
            rules,
            fixtures,
            parts,
            materials,
            present,
            grid,
            survey: route::Survey::default(),
            wear: 0,
        }
    }

    pub fn fixtures(&self) -> &[Fixture] {
        &self.fixtures
    }

    /// Whether the level has anything of that material, on or not.
    pub fn has(&self, material: Material) -> bool {
        self.present.includes(material)
    }

    /// Of the surface that is drawn last there.
    pub fn footing(&self, place: Vec2) -> Footing {
        if !self.has(Material::SURFACE) {
            return Footing::FIRM;
        }
        let top = self.near(place, SLOP, Material::SURFACE).filter_map(|surface| surface.thing).max();
        top.map_or(Footing::FIRM, |thing| self.fixtures[thing].footing)
    }

    /// Whether a shell comes off it again.
    pub fn is_hard(&self, contact: &Contact) -> bool {
        contact.material == Material::WALL && contact.thing.is_none_or(|thing| !self.fixtures[thing].soft)
    }

    /// The hit points taken from all things so far, and the times that one has been turned.
    pub fn wear(&self) -> u64 {
        self.wear
    }

    /// Takes hit points from a thing, and says whether that was the end of it.
    pub fn damage(&mut self, thing: usize, amount: u32) -> bool {
        let fixture = &mut Arc::make_mut(&mut self.fixtures)[thing];
        self.wear += u64::from(fixture.health.map_or(0, |health| health.hp.min(amount)));
        let destroyed = fixture.health.as_mut().is_some_and(|health| health.lose(amount));
        if destroyed {
            self.change(thing, false);
        }
        destroyed
    }

    pub fn turn(&mut self, thing: usize, on: bool) {
        self.wear += 1;
        self.change(thing, on);
    }

    fn change(&mut self, thing: usize, on: bool) {
        Arc::make_mut(&mut self.fixtures)[thing].turn(on);
        let (Fixture { material, when_on, bounds, .. }, parts) = (self.fixtures[thing], self.parts_of(thing));
        Arc::make_mut(&mut self.materials)[parts].fill(material);
        if Material::STOPS_TANKS.includes(when_on) {
            self.resurvey(bounds);
        }
    }

    fn parts_of(&self, thing: usize) -> Range<usize> {
        let first_of = |thing| self.parts.partition_point(|part| (part.thing as usize) < thing);
        first_of(thing)..first_of(thing + 1)
    }

    /// Tiles from a point to a thing's shapes, whether it is on or not.
    pub fn distance_to(&self, thing: usize, point: Vec2) -> f32 {
        let gaps = self.parts[self.parts_of(thing)].iter().map(|part| part.collider.gap(point).distance);
        gaps.fold(f32::INFINITY, f32::min)
    }

    /// The nearest place that is not inside anything solid, for something that falls from above.
    pub fn open_ground_near(&self, point: Vec2) -> Vec2 {
        let (point, small) = (self.bounds.clamp(point), self.clearance(self.rules.mines.radius));
        small.make_room(point, Material::OPAQUE).or_else(|| small.room_near(point)).unwrap_or(point)
    }

    /// Everything of that material within `reach`, with repeats.
    pub fn near(&self, point: Vec2, reach: f32, material: Material) -> impl Iterator<Item = Contact> {
        let listed = self.grid.within(Bounds::around(point, reach));
        listed
            .map(|index| index as usize)
            .filter(move |part| material.includes(self.materials[*part]))
            .map(move |part| self.contact(part, self.parts[part].collider.gap(point)))
            .filter(move |contact| contact.distance < reach)
    }

    /// The zones of that material that a tank overlaps. A tank sinks into a wall by up to `SLOP`, and
    /// that must not put it in a zone behind the wall.
    pub fn under(&self, tank: Vec2, radius: f32, material: Material) -> impl Iterator<Item = Contact> {
        self.near(
            tank,
            radius - if self.rules.old.reaches_through_walls { 0.0 } else { 4.0 * SLOP },
            material,
        )
    }

    /// Whether a wall stops a tank at `from` from reaching something at `to`.
    pub fn has_wall_between(&self, from: Vec2, to: Vec2) -> bool {
        !self.rules.old.reaches_through_walls
            && self.cast(Ray::between(from, to, 0.01), Material::WALL).is_some()
    }

    /// The nearest thing of that material within `reach`. The edge of the map is a wall.
    pub fn nearest(&self, point: Vec2, reach: f32, material: Material) -> Option<Contact> {
        let side = self.bounds.nearest_side(point);
        let edge = Contact::with_edge(-side.distance, -side.normal);
        let edge = (material.includes(Material::WALL) && edge.distance < reach).then_some(edge);
        lowest(self.near(point, reach, material).chain(edge), |contact| contact.distance)
    }

    /// The first thing of that material in the ray's way. The ray is no wider than two shells.
    pub fn cast(&self, ray: Ray, material: Material) -> Option<Contact> {
        let exit = material.includes(Material::WALL).then(|| self.bounds.grown(-ray.radius).crossing(ray).1);
        let mut first = exit
            .filter(|exit| exit.distance <= ray.length)
            .map(|exit| Contact::with_edge(exit.distance.max(0.0), exit.normal));
        for (entered, listed) in self.grid.along(ray) {
            if first.is_some_and(|first| first.distance < entered) {
                break;
            }
            let parts = listed.iter().map(|index| *index as usize);
            for part in parts.filter(|part| material.includes(self.materials[*part])) {
                if let Some(hit) = self.parts[part].collider.cast(ray)
                    && first.is_none_or(|first| hit.distance < first.distance)
                {
                    first = Some(self.contact(part, hit));
                }
            }
        }
        first
    }

    /// The way that a shell would go, if it met no tank.
    pub fn flight(&self, from: Vec2, direction: Vec2, range: f32, bounces: u32) -> impl Iterator<Item = Leg> {
        self.flight_stopped_by(Material::STOPS_SHELLS, from, direction, range, bounces)
    }

    pub fn flight_stopped_by(
        &self,
        material: Material,
        from: Vec2,
        direction: Vec2,
        range: f32,
        bounces: u32,
    ) -> impl Iterator<Item = Leg> {
        let mut next = Some(Ray { from, direction, length: range, radius: self.rules.shells.radius });
        (0..=bounces).map_while(move |_| {
            let ray = next.take()?;
            let ends_on = self.cast(ray, material);
            let to = ray.at(ends_on.map_or(ray.length, |contact| contact.distance));
            next = ends_on.filter(|contact| self.is_hard(contact)).map(|wall| {
                let (from, direction) = wall.rebound(to, ray.direction);
                Ray { from, direction, length: ray.length - wall.distance, ..ray }
            });
            Some(Leg { from: ray.from, to, ends_on })
        })
    }

    /// Whether an eye sees a place. It sees through the bushes that it is in or next to.
    pub fn sees(&self, eye: Vec2, place: Vec2) -> bool {
        let ray = Ray::between(eye, place, 0.01);
        let clear = self.rules.sight.through_bush;
        let beyond = Ray { from: ray.at(clear), length: ray.length - clear, ..ray };
        self.cast(ray, Material::OPAQUE).is_none()
            && (beyond.length <= 0.0 || self.cast(beyond, Material::BUSH).is_none())
    }

    /// The last place along a ray that [`Self::sees`] from its start.
    pub fn end_of_sight(&self, ray: Ray) -> Vec2 {
        let length = self.cast(ray, Material::OPAQUE).map_or(ray.length, |wall| wall.distance);
        let clear = self.rules.sight.through_bush.min(length);
        let bush = self.cast(Ray { from: ray.at(clear), length: length - clear, ..ray }, Material::BUSH);
        ray.at(bush.map_or(length, |bush| clear + bush.distance))
    }

    /// Whether a shell would reach `to`, or the thing that stands there, past that material.
    pub fn has_line_of_fire(&self, from: Vec2, to: Vec2, material: Material) -> bool {
        let stands_there = |thing: usize| {
            let fixture = &self.fixtures[thing];
            fixture.material != Material::WALL && fixture.bounds.centre() == to
        };
        let hit = self.cast(Ray::between(from, to, self.rules.shells.radius), material);
        hit.is_none_or(|hit| hit.thing.is_some_and(stands_there))
    }

    /// The same with room to spare, for a tank that won't stop exactly at `from`.
    pub fn has_wide_line_of_fire(&self, from: Vec2, to: Vec2, material: Material) -> bool {
        let aside = (to - from).perp().normalize_or_zero() * 0.3;
        [aside, -aside].into_iter().all(|aside| self.has_line_of_fire(from + aside, to, material))
    }

    /// The terrain as a tank of that radius meets it.
    pub fn clearance(&self, radius: f32) -> Clearance<'_> {
        Clearance { terrain: self, radius }
    }

    fn contact(&self, part: usize, Gap { distance, normal }: Gap) -> Contact {
        Contact {
            distance,
            normal,
            material: self.materials[part],
            thing: Some(self.parts[part].thing as usize),
        }
    }
}

impl Leg {
    pub fn length(&self) -> f32 {
        self.from.distance(self.to)
    }

    pub fn direction(&self) -> Vec2 {
        (self.to - self.from).normalize_or_zero()
    }
}

impl Contact {
    /// Where a shell that arrives here sets off again, and which way.
    pub fn rebound(&self, at: Vec2, direction: Vec2) -> (Vec2, Vec2) {
        (at + self.normal * SLOP, reflect(direction, self.normal))
    }

    fn with_edge(distance: f32, normal: Vec2) -> Self {
        Self { distance, normal, material: Material::WALL, thing: None }
    }
}
