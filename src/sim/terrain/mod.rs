//! The things that never move, and how tanks, shells and eyes get past them.

mod form;
mod grid;
mod route;

pub use form::{Ray, Rect};
pub use route::Search;

use super::Health;
use super::math::{lowest, reflect};
use super::tuning::TUNING;
use crate::level::{Class, Level, PickupKind, Thing};
use form::{Form, Gap};
use glam::Vec2;
use grid::Grid;

/// Tiles of overlap that count as touching.
const SLOP: f32 = 0.002;
/// Tiles of overlap that a planned way may have, since a tank slides past it.
const BRUSH: f32 = 0.05;

/// A set of the classes that have a place in the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matter(u8);

impl Matter {
    pub const NOTHING: Self = Self(0);
    pub const WALL: Self = Self(1);
    pub const CRATE: Self = Self(2);
    pub const BARREL: Self = Self(4);
    pub const BASE: Self = Self(8);
    pub const WATER: Self = Self(16);
    pub const BUSH: Self = Self(32);
    pub const EXIT: Self = Self(64);
    pub const HINT: Self = Self(128);

    pub const BREAKABLE: Self = Self::CRATE.or(Self::BARREL);
    pub const PERMANENT: Self = Self::WALL.or(Self::BASE).or(Self::WATER);
    pub const OPAQUE: Self = Self::WALL.or(Self::CRATE).or(Self::BASE);
    pub const STOPS_SHELLS: Self = Self::OPAQUE.or(Self::BARREL);
    pub const STOPS_TANKS: Self = Self::STOPS_SHELLS.or(Self::WATER);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The state of one entry of `Level::things`.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    pub matter: Matter,
    /// `None` for what can't be hurt.
    pub health: Option<Health>,
    pub holds: Option<PickupKind>,
    pub bounds: Rect,
}

impl Fixture {
    fn new(thing: &Thing, bounds: Rect) -> Self {
        let (matter, hp, holds) = match thing.class {
            Class::Wall => (Matter::WALL, None, None),
            Class::Crate { hp, holds } => (Matter::CRATE, hp.or(Some(TUNING.crate_hp)), holds),
            Class::Barrel => (Matter::BARREL, Some(1), None),
            Class::Base { hp } => (Matter::BASE, hp.or(Some(TUNING.base_hp)), None),
            Class::Water => (Matter::WATER, None, None),
            Class::Bush if thing.look.cover != Some(false) => (Matter::BUSH, None, None),
            Class::Exit => (Matter::EXIT, None, None),
            Class::Hint { .. } => (Matter::HINT, None, None),
            _ => (Matter::NOTHING, None, None),
        };
        Self { matter, health: hp.map(Health::full), holds, bounds }
    }
}

struct Piece {
    form: Form,
    thing: u32,
    /// A copy of its fixture's, to keep the hot loops within one array.
    matter: Matter,
}

/// Where a ray or a point meets the terrain.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub distance: f32,
    pub normal: Vec2,
    pub matter: Matter,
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

pub struct Terrain {
    pub bounds: Rect,
    fixtures: Vec<Fixture>,
    /// In the order of their things.
    pieces: Vec<Piece>,
    grid: Grid,
    survey: route::Survey,
    wear: u64,
}

impl Terrain {
    /// `tile` is the number of map pixels in a tile.
    pub fn new(level: &Level, tile: f32) -> Self {
        let min = level.bounds.min / tile;
        let bounds = Rect { min, max: min.max(level.bounds.max / tile) };
        let mut pieces = Vec::new();
        let mut fixtures = Vec::with_capacity(level.things.len());
        for (index, thing) in (0..).zip(&level.things) {
            let mut fixture = Fixture::new(thing, Rect::around(thing.centre / tile, 0.0));
            if fixture.matter != Matter::NOTHING {
                let first = pieces.len();
                let forms = thing.shapes.iter().filter_map(|shape| Form::new(shape, tile));
                pieces.extend(forms.map(|form| Piece { form, thing: index, matter: fixture.matter }));
                let areas = pieces[first..].iter().map(|piece| piece.form.bounds());
                fixture.bounds = areas.reduce(Rect::union).unwrap_or(fixture.bounds);
            }
            fixtures.push(fixture);
        }
        // The margin lets a shell look only at the cells under its centre.
        let areas = pieces.iter().map(|piece| piece.form.bounds().grown(2.0 * TUNING.shell_radius));
        let grid = Grid::new(bounds, areas);
        Self { bounds, fixtures, pieces, grid, survey: route::Survey::new(bounds), wear: 0 }
    }

    pub fn fixtures(&self) -> &[Fixture] {
        &self.fixtures
    }

    /// The hit points taken from all things so far.
    pub fn wear(&self) -> u64 {
        self.wear
    }

    /// Takes hit points from a thing, and says whether that was the end of it.
    pub fn damage(&mut self, thing: usize, amount: u32) -> bool {
        let fixture = &mut self.fixtures[thing];
        self.wear += u64::from(fixture.health.map_or(0, |health| health.hp.min(amount)));
        let destroyed = fixture.health.as_mut().is_some_and(|health| health.lose(amount));
        if destroyed {
            fixture.matter = Matter::NOTHING;
            let area = fixture.bounds;
            self.resurvey(area);
            let first = self.pieces.partition_point(|piece| (piece.thing as usize) < thing);
            let own = self.pieces[first..].iter_mut().take_while(|piece| piece.thing as usize == thing);
            own.for_each(|piece| piece.matter = Matter::NOTHING);
        }
        destroyed
    }

    /// Everything of that matter within `reach`, with repeats.
    pub fn near(&self, point: Vec2, reach: f32, matter: Matter) -> impl Iterator<Item = Contact> {
        let listed = self.grid.within(Rect::around(point, reach));
        listed
            .map(|index| &self.pieces[index as usize])
            .filter(move |piece| matter.includes(piece.matter))
            .map(move |piece| piece.contact(piece.form.gap(point)))
            .filter(move |contact| contact.distance < reach)
    }

    /// The nearest thing of that matter within `reach`. The edge of the map is a wall.
    pub fn nearest(&self, point: Vec2, reach: f32, matter: Matter) -> Option<Contact> {
        let side = self.bounds.nearest_side(point);
        let edge = Contact::with_edge(-side.distance, -side.normal);
        let edge = (matter.includes(Matter::WALL) && edge.distance < reach).then_some(edge);
        lowest(self.near(point, reach, matter).chain(edge), |contact| contact.distance)
    }

    /// The first thing of that matter in the ray's way. The ray is no wider than two shells.
    pub fn cast(&self, ray: Ray, matter: Matter) -> Option<Contact> {
        let (_, exit) = self.bounds.grown(-ray.radius).crossing(ray);
        let mut first = (matter.includes(Matter::WALL) && exit.distance <= ray.length)
            .then(|| Contact::with_edge(exit.distance.max(0.0), exit.normal));
        for (entered, listed) in self.grid.along(ray) {
            if first.is_some_and(|first| first.distance < entered) {
                break;
            }
            let pieces = listed.iter().map(|index| &self.pieces[*index as usize]);
            for piece in pieces.filter(|piece| matter.includes(piece.matter)) {
                if let Some(hit) = piece.form.cast(ray)
                    && first.is_none_or(|first| hit.distance < first.distance)
                {
                    first = Some(piece.contact(hit));
                }
            }
        }
        first
    }

    /// The way that a shell would go, if it met no tank.
    pub fn flight(&self, from: Vec2, direction: Vec2, range: f32, bounces: u32) -> impl Iterator<Item = Leg> {
        let mut next = Some(Ray { from, direction, length: range, radius: TUNING.shell_radius });
        (0..=bounces).map_while(move |_| {
            let ray = next.take()?;
            let ends_on = self.cast(ray, Matter::STOPS_SHELLS);
            let to = ray.at(ends_on.map_or(ray.length, |contact| contact.distance));
            next = ends_on.filter(|contact| contact.matter == Matter::WALL).map(|wall| {
                let (from, direction) = wall.rebound(to, ray.direction);
                Ray { from, direction, length: ray.length - wall.distance, ..ray }
            });
            Some(Leg { from: ray.from, to, ends_on })
        })
    }

    /// Whether an eye sees a place. It sees through the bushes that it is in or next to.
    pub fn sees(&self, eye: Vec2, place: Vec2) -> bool {
        let ray = Ray::between(eye, place, 0.01);
        let beyond = Ray { from: ray.at(TUNING.bush_sight), length: ray.length - TUNING.bush_sight, ..ray };
        self.cast(ray, Matter::OPAQUE).is_none()
            && (beyond.length <= 0.0 || self.cast(beyond, Matter::BUSH).is_none())
    }

    /// Whether a shell would reach `to`, or the thing that stands there, past that matter.
    pub fn has_line_of_fire(&self, from: Vec2, to: Vec2, matter: Matter) -> bool {
        let stands_there = |thing: usize| {
            let fixture = &self.fixtures[thing];
            fixture.matter != Matter::WALL && fixture.bounds.centre() == to
        };
        let hit = self.cast(Ray::between(from, to, TUNING.shell_radius), matter);
        hit.is_none_or(|hit| hit.thing.is_some_and(stands_there))
    }

    /// The same with room to spare, for a tank that won't stop exactly at `from`.
    pub fn has_wide_line_of_fire(&self, from: Vec2, to: Vec2, matter: Matter) -> bool {
        let aside = (to - from).perp().normalize_or_zero() * 0.3;
        [aside, -aside].into_iter().all(|aside| self.has_line_of_fire(from + aside, to, matter))
    }

    /// Pushes a tank at `point` out of what it overlaps; `None` if it is wedged.
    pub fn make_room(&self, mut point: Vec2, matter: Matter) -> Option<Vec2> {
        // Deepest first: a wall's face then clears the tank of the seam with the next tile too.
        for _ in 0..6 {
            match self.nearest(point, TUNING.tank_radius - SLOP, matter) {
                Some(contact) => point += contact.normal * (TUNING.tank_radius - contact.distance),
                None => return Some(point),
            }
        }
        None
    }

    /// Where a tank ends up that tries to move by `step`, sliding along what it meets.
    pub fn slide(&self, from: Vec2, step: Vec2) -> Vec2 {
        // No step or push is as long as a tank's radius, so its centre can't cross even a fence.
        let longest = TUNING.tank_radius / 2.0;
        let step = step.clamp_length_max(longest);
        let tries = [1.0, 0.25].into_iter();
        tries
            .filter_map(|share| self.make_room(from + step * share, Matter::STOPS_TANKS))
            .find(|to| to.distance(from) <= 1.5 * longest)
            .unwrap_or(from)
    }

    /// Whether a tank could drive straight there, brushing past things at most.
    pub fn is_drivable(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / 0.35).ceil().max(1.0);
        (1..=steps as u32).all(|step| self.admits(from.lerp(to, step as f32 / steps), Matter::STOPS_TANKS))
    }

    fn admits(&self, point: Vec2, matter: Matter) -> bool {
        self.obstruction(point, matter).is_none()
    }

    /// What leaves no room for a tank at `point`.
    pub fn obstruction(&self, point: Vec2, matter: Matter) -> Option<Contact> {
        self.nearest(point, TUNING.tank_radius - BRUSH, matter)
    }

    /// The closest place to `point` with room for a tank, if there is one within a few tiles.
    pub fn room_near(&self, point: Vec2) -> Option<Vec2> {
        let point = self.bounds.clamp(point);
        (0..12).find_map(|ring: i32| {
            let square = (-ring..=ring).flat_map(|y| (-ring..=ring).map(move |x| glam::ivec2(x, y)));
            let rim = square.filter(|offset| offset.abs().max_element() == ring);
            let places =
                rim.filter_map(|offset| self.make_room(point + offset.as_vec2() / 2.0, Matter::STOPS_TANKS));
            lowest(places, |place| place.distance(point))
        })
    }
}

impl Piece {
    fn contact(&self, Gap { distance, normal }: Gap) -> Contact {
        Contact { distance, normal, matter: self.matter, thing: Some(self.thing as usize) }
    }
}

impl Contact {
    /// Where a shell that arrives here sets off again, and which way.
    pub fn rebound(&self, at: Vec2, direction: Vec2) -> (Vec2, Vec2) {
        (at + self.normal * SLOP, reflect(direction, self.normal))
    }

    fn with_edge(distance: f32, normal: Vec2) -> Self {
        Self { distance, normal, matter: Matter::WALL, thing: None }
    }
}
