//! Short hashes of a moment of play and of a level, alike on every platform.
//!
//! Stored replays hold the checksum and the level's hash, so what goes into those for a released feature never
//! changes. A new feature adds to them only where it is in use. The state hash is never stored.

use super::snapshot::in_order;
use super::{Gun, Health, Match, Mine, Pickup, Protection, Shell, Sim, components};
use crate::level::{
    Build, Class, Difficulties, EnemyKind, Level, Objective, PickupKind, Shape, Thing, Tripper,
};
use fnv::FnvHasher;
use glam::Vec2;
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hasher;

// The first release hashed these by number. Later ones go in by name, so the enums are free to grow.
const NUMBERED_OBJECTIVES: [Objective; 3] = [Objective::Destroy, Objective::Defend, Objective::Escape];
const NUMBERED_KINDS: [EnemyKind; 7] = {
    use EnemyKind::*;
    [Sentry, Gunner, Scout, Sniper, Sapper, Stalker, Heavy]
};
const NUMBERED_PICKUPS: [PickupKind; 4] =
    [PickupKind::Repair, PickupKind::Shield, PickupKind::Radar, PickupKind::Rapid];

/// Takes values in postcard's encoding, which doesn't depend on word size or byte order.
#[derive(Default)]
pub struct Digest {
    hasher: FnvHasher,
    /// Takes -0.0 as 0.0, since platforms disagree on the sign of a zero.
    merges_zeros: bool,
}

impl Flavor for &mut Digest {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // No other value arrives as just these four bytes.
        let is_minus_zero = self.merges_zeros && bytes == (-0.0_f32).to_le_bytes();
        self.hasher.write(if is_minus_zero { &[0; 4] } else { bytes });
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl Digest {
    pub fn add(&mut self, value: impl Serialize) {
        postcard::serialize_with_flavor(&value, self).expect("plain data encodes");
    }

    fn add_choice<T: PartialEq + Debug>(&mut self, choice: T, numbered: &[T]) {
        match numbered.iter().position(|other| *other == choice) {
            Some(number) => self.add(number as u8),
            None => self.add((u8::MAX, format!("{choice:?}"))),
        }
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

impl Match {
    /// Covers what can be seen on the field. A difference in the dice, a crew's mind or a spawner's
    /// clock shows only once it has moved something. It stops changing once the match has ended.
    pub fn checksum(&self) -> u64 {
        self.last_checksum.unwrap_or_else(|| {
            let mut digest = self.sim.digest_of_the_field();
            if let Some(rounds) = &self.rounds {
                digest.add((rounds.round, &rounds.scores));
            }
            digest.hasher.finish()
        })
    }

    /// Covers everything that can change what happens next, on the same level.
    pub fn state_hash(&self) -> u64 {
        // With every field named, a new one cannot be forgotten. The snapshot follows from the world.
        #[rustfmt::skip]
        let Sim {
            setup, world, terrain, snapshot: _, lighting, factory, squad, referee, conditions, rescues, wiring,
            hints, intel, radio, spawners, blasts, events: _, tally, ticks, is_forecast: _,
        } = &self.sim;
        let mut digest = Digest { merges_zeros: true, ..Digest::default() };
        digest.add((
            setup.rules.version,
            setup.seed,
            setup.difficulty,
            ticks,
            self.ticks_before,
            &self.rounds,
        ));
        digest.add((
            terrain.fixtures(),
            terrain.wear(),
            lighting,
            factory,
            squad,
            referee,
            conditions,
            rescues,
        ));
        digest.add((wiring, hints, intel, radio, spawners, blasts, tally, &self.dead_ends));
        components::hash(world, &mut digest);
        digest.hasher.finish()
    }
}

impl Sim {
    fn digest_of_the_field(&self) -> Digest {
        let mut digest = Digest::default();
        digest.add(self.ticks);
        self.squad.seats.iter().for_each(|seat| digest.add(seat.map(|tank| tank.0)));
        digest.add((self.factory.made, self.terrain.wear()));
        digest.add_numbers(&[self.intel.radar]);
        let tanks = self.world.view::<(&Protection, &Health, &Gun)>();
        for tank in &self.snapshot.tanks {
            let Some((protection, health, gun)) = tanks.get(tank.entity) else {
                continue;
            };
            digest.add((tank.id.0, health.hp));
            digest.add_points(&[tank.pose.position, tank.velocity]);
            digest.add_numbers(&[tank.pose.hull, tank.pose.turret, protection.shield, gun.reload, gun.rapid]);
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
        for (_, lob) in &self.snapshot.lobs {
            digest.add_points(&[lob.to]);
        }
        self.lighting.unlit.iter().for_each(|tank| digest.add(tank.0));
        digest
    }
}

/// Covers only what the rules read, so new art or props keep a level's replays good.
pub fn of_level(level: &Level) -> u64 {
    let mut digest = Digest::default();
    let tile = level.tile.x;
    digest.add_choice(level.objective, &NUMBERED_OBJECTIVES);
    digest.add(level.spotting);
    digest.add_points(&[level.bounds.min / tile, level.bounds.max / tile]);
    let add_scaled = |digest: &mut Digest, points: &[Vec2]| {
        points.iter().for_each(|point| digest.add_points(&[*point / tile]));
    };
    if level.darkness > 0.0 {
        digest.add(("darkness", level.darkness));
    }
    if level.objective == Objective::Survive {
        digest.add(level.seconds);
    }
    let is_wired = level.things.iter().any(|thing| thing.wire.is_some());
    let mut lists = BTreeSet::new();
    for thing in &level.things {
        match &thing.class {
            // The length of a hint is the time that it takes, which matters only to wiring.
            Class::Hint { text, .. } if is_wired => digest.add(("hint", text.chars().count())),
            Class::Prop | Class::Hint { .. } => continue,
            Class::Light { radius, cone, on, lamp, .. } => {
                digest.add(("light", radius, cone, on, lamp, thing.facing + 0.0))
            }
            Class::Gate { open, .. } => digest.add(("gate", open)),
            Class::Switch { .. } => digest.add("switch"),
            Class::Trigger { .. } => digest.add("trigger"),
            Class::Ending { won, .. } => digest.add(("ending", won)),
            Class::Alarm => digest.add("alarm"),
            Class::Surface(footing) => digest.add(("surface", footing)),
            Class::Ally { kind, hp, .. } => digest.add(("ally", format!("{kind:?}"), hp, thing.facing + 0.0)),
            Class::Player { hp, .. } => digest.add(("player", hp, thing.facing + 0.0)),
            Class::Enemy { kind, hp, route, .. } => {
                let looped = route.as_ref().map(|route| route.looped);
                digest.add("enemy");
                digest.add_choice(*kind, &NUMBERED_KINDS);
                digest.add((hp, thing.facing + 0.0, looped));
                add_scaled(&mut digest, route.as_ref().map_or(&[], |route| &route.points));
            }
            Class::Crate { hp, holds } => {
                digest.add(("crate", hp, holds.is_some()));
                if let Some(kind) = holds {
                    digest.add_choice(*kind, &NUMBERED_PICKUPS);
                }
            }
            Class::Wall { .. } => digest.add("wall"),
            Class::Barrel => digest.add("barrel"),
            Class::Bush => digest.add(("bush", thing.look.cover != Some(false))),
            Class::Water => digest.add("water"),
            Class::Pickup { kind } => {
                digest.add("pickup");
                digest.add_choice(*kind, &NUMBERED_PICKUPS);
            }
            Class::Base { hp } => digest.add(("base", hp)),
            Class::Exit => digest.add("exit"),
            Class::Spawner { kind, count, after, every, .. } => {
                digest.add("spawner");
                digest.add_choice(*kind, &NUMBERED_KINDS);
                digest.add((count, after, every));
            }
        }
        add_own_tank(&mut digest, &thing.class, level);
        add_extras(&mut digest, thing);
        if let Some(wire) = &thing.wire {
            // By place, since a new prop would move an index. A shared list goes in whole only once.
            let whole = lists.insert(wire.when.as_ptr());
            digest.add(("when", wire.after, wire.when.len()));
            let causes = wire.when.iter().take(if whole { usize::MAX } else { 1 });
            causes.for_each(|cause| add_scaled(&mut digest, &[level.things[*cause].centre]));
        }
        // What moves starts from its centre; the rest is its shapes. Neither depends on the other.
        if thing.class.build().is_some()
            || matches!(thing.class, Class::Pickup { .. } | Class::Light { lamp: false, .. })
        {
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
    digest.hasher.finish()
}

/// What a level says of a tank beyond what the first release read, if anything.
fn add_own_tank(digest: &mut Digest, class: &Class, level: &Level) {
    let Some(&Build { speed, reload, shells, bounces, size, mount, upgrades, damage, .. }) = class.build()
    else {
        return;
    };
    if (upgrades, damage) != Default::default() {
        digest.add((upgrades, damage));
    }
    let place = |point: Vec2| (point / level.tile.x + 0.0).to_array();
    let (target, hp, route) = match class {
        Class::Enemy { target, .. } => (*target, None, None),
        Class::Spawner { hp, route, .. } => (false, *hp, route.as_ref()),
        _ => (false, None, class.route()),
    };
    let route =
        route.map(|route| (route.looped, route.points.iter().copied().map(place).collect::<Vec<_>>()));
    let mount = mount.map(|carrier| place(level.things[carrier].centre));
    let own = (speed, reload, shells, bounces, size, mount, target, hp, route);
    if own != Default::default() {
        digest.add(("own", own));
    }
}

/// What a level says of a thing beyond what rules 3 read, if anything.
fn add_extras(digest: &mut Digest, thing: &Thing) {
    match thing.class {
        Class::Wall { bounce: false } | Class::Gate { bounce: false, .. } => digest.add("soft"),
        Class::Switch { repeat: true } => digest.add("repeat"),
        Class::Trigger { by } if by != Tripper::Squad => digest.add(("by", by)),
        _ => {}
    }
    if let Some(build) = thing.class.build().filter(|build| build.extras != Default::default()) {
        digest.add(("extras", build.extras));
    }
    if let Some(wire) = thing.wire.as_ref().filter(|wire| wire.every > 0.0) {
        digest.add(("every", wire.every));
    }
    if thing.difficulties != Difficulties::ALL {
        digest.add(("difficulties", thing.difficulties));
    }
}

pub fn of_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
