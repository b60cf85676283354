//! Short hashes of a moment of play, of a level and of the rules, alike on every platform.

use super::census::in_order;
use super::tuning::TUNING;
use super::{Gun, Health, Mine, Pickup, Shell, Sim, Tank};
use crate::level::{Class, Level, Shape};
use fnv::FnvHasher;
use glam::Vec2;
use serde::Serialize;
use std::hash::Hasher;

/// Raise this with any change that makes the same inputs play differently. A change to the tuning
/// table is noticed without it.
const RULES_VERSION: u32 = 2;

/// Takes values in postcard's encoding, which doesn't depend on word size or byte order.
#[derive(Default)]
struct Digest(FnvHasher);

impl Extend<u8> for Digest {
    fn extend<T: IntoIterator<Item = u8>>(&mut self, bytes: T) {
        bytes.into_iter().for_each(|byte| self.0.write_u8(byte));
    }
}

impl Digest {
    fn add(&mut self, value: impl Serialize) {
        *self = postcard::to_extend(&value, std::mem::take(self)).expect("plain data encodes");
    }

    fn add_numbers(&mut self, numbers: &[f32]) {
        // Adding zero makes the two zeros one.
        numbers.iter().for_each(|number| self.add(number + 0.0));
    }

    fn add_points(&mut self, points: &[Vec2]) {
        self.add(points.len());
        points.iter().for_each(|point| self.add_numbers(&point.to_array()));
    }
}

impl Sim {
    /// Two runs with the same checksum are in the same state.
    pub fn checksum(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add((self.ticks, self.squad.selected, self.tanks_made, self.terrain.wear()));
        digest.add_numbers(&[self.intel.radar]);
        let mut tanks = self.world.query::<(&Tank, &Health, &Gun)>();
        let tanks = tanks.view();
        for blip in &self.census.tanks {
            let Some((tank, health, gun)) = tanks.get(blip.entity) else {
                continue;
            };
            digest.add((tank.id, health.hp));
            digest.add_points(&[blip.pose.position, tank.velocity]);
            digest.add_numbers(&[blip.pose.hull, blip.pose.turret, tank.shield, gun.reload, gun.rapid]);
        }
        for (_, shell) in in_order::<Shell>(&self.world) {
            digest.add_points(&[shell.position, shell.direction]);
        }
        for (_, mine) in in_order::<Mine>(&self.world) {
            digest.add_numbers(&[mine.position.x, mine.position.y, mine.fuse]);
        }
        for (_, pickup) in in_order::<Pickup>(&self.world) {
            digest.add_points(&[pickup.position]);
        }
        digest.0.finish()
    }
}

pub fn of_rules() -> u64 {
    let mut digest = Digest::default();
    digest.add((RULES_VERSION, &TUNING));
    digest.0.finish()
}

/// Covers only what the rules read, so new art, props or wording keep a level's replays good.
pub fn of_level(level: &Level) -> u64 {
    let mut digest = Digest::default();
    let tile = level.tile.x;
    digest.add((level.objective as u8, level.spotting));
    digest.add_points(&[level.bounds.min / tile, level.bounds.max / tile]);
    let add_scaled = |digest: &mut Digest, points: &[Vec2]| {
        points.iter().for_each(|point| digest.add_points(&[*point / tile]));
    };
    for thing in &level.things {
        match &thing.class {
            Class::Prop | Class::Hint { .. } => continue,
            Class::Ally { .. }
            | Class::Light { .. }
            | Class::Gate { .. }
            | Class::Switch
            | Class::Trigger => continue,
            Class::Player { hp, .. } => digest.add(("player", hp, thing.facing + 0.0)),
            Class::Enemy { kind, hp, route, .. } => {
                let looped = route.as_ref().map(|route| route.looped);
                digest.add(("enemy", *kind as u8, hp, thing.facing + 0.0, looped));
                add_scaled(&mut digest, route.as_ref().map_or(&[], |route| &route.points));
            }
            Class::Crate { hp, holds } => digest.add(("crate", hp, holds.map(|kind| kind as u8))),
            Class::Wall => digest.add("wall"),
            Class::Barrel => digest.add("barrel"),
            Class::Bush => digest.add(("bush", thing.look.cover != Some(false))),
            Class::Water => digest.add("water"),
            Class::Pickup { kind } => digest.add(("pickup", *kind as u8)),
            Class::Base { hp } => digest.add(("base", hp)),
            Class::Exit => digest.add("exit"),
            Class::Spawner { kind, count, after, every, .. } => {
                digest.add(("spawner", *kind as u8, count, after, every))
            }
        }
        // What moves starts from its centre; the rest is its shapes. Neither depends on the other.
        if matches!(
            thing.class,
            Class::Player { .. } | Class::Enemy { .. } | Class::Pickup { .. } | Class::Spawner { .. }
        ) {
            add_scaled(&mut digest, &[thing.centre]);
            continue;
        }
        for shape in &thing.shapes {
            match shape {
                Shape::Circle { centre, radius } => add_scaled(&mut digest, &[*centre, Vec2::splat(*radius)]),
                Shape::Polygon(points) => add_scaled(&mut digest, points),
            }
        }
    }
    digest.0.finish()
}

pub fn of_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
