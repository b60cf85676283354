//! The list of all components, by which the world is cloned and hashed. hecs can do neither by itself.

use super::ai::behaviours::*;
use super::ai::{Brain, Call, Computer, Routine, Special};
use super::checksum::Digest;
use super::driving::Ram;
use super::tank::Boss;
use super::versus::Side;
use super::wiring::Asleep;
use super::{
    Awareness, Command, Duty, FromThing, Gun, Health, Launcher, Lob, Mine, Motion, Mount, Pickup, Pose,
    Previous, Protection, Shell, Spec, Spotted, Tank, Team,
};
use crate::level::Upgrades;
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Component, EntityRef, World};
use serde::Serialize;
use std::any::TypeId;

macro_rules! components {
    ($($type:ty),*) => { &[$(Kind::of::<$type>()),*] };
}

/// A new component goes in here.
#[rustfmt::skip]
const COMPONENTS: &[Kind] = components![
    // Of every tank
    Tank, Team, Spec, Pose, Previous, Motion, Health, Protection, Gun, Command, Upgrades, Brain, FromThing,
    // Of some tanks
    Computer, Asleep, Duty, Awareness, Spotted, Routine, Mount, Boss, Ram, Launcher, Call, Side, Special,
    // Behaviours
    AimLine, Bombardier, Charger, Flanker, MineLayer, Peeker, Pivot, Searcher, Skirmisher, Sniper, Stalker,
    // The rest
    Shell, Mine, Lob, Pickup
];

/// What can be done with one type of component.
struct Kind {
    id: TypeId,
    declare: fn(&mut ColumnBatchType),
    copy: fn(&Archetype, &ColumnBatchBuilder),
    hash: fn(EntityRef, &mut Digest),
}

impl Kind {
    const fn of<T: Component + Clone + Serialize>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            declare: |types| _ = types.add::<T>(),
            copy: |from, to| {
                let mut writer = to.writer::<T>().expect("it was declared");
                for component in from.get::<&T>().expect("the archetype has it").iter() {
                    assert!(writer.push(component.clone()).is_ok(), "there is room for each");
                }
            },
            hash: |entity, digest| digest.add(entity.get::<&T>().as_deref()),
        }
    }

    fn with_id(id: TypeId) -> &'static Self {
        COMPONENTS.iter().find(|kind| kind.id == id).expect("every component is listed in sim/components.rs")
    }
}

/// Systems put entities in the order of their ids. So the copy keeps the ids, and will give out the same new ones.
pub fn clone(world: &World) -> World {
    let (mut copy, mut kinds) = (World::new(), Vec::new());
    let mut entities: Vec<_> = world.iter().map(|entity| entity.entity()).collect();
    entities.sort_unstable_by_key(|entity| entity.id());
    for archetype in world.archetypes().filter(|archetype| !archetype.is_empty()) {
        kinds.clear();
        kinds.extend(archetype.component_types().map(Kind::with_id));
        let mut types = ColumnBatchType::new();
        kinds.iter().for_each(|kind| (kind.declare)(&mut types));
        let batch = types.into_batch(archetype.len());
        kinds.iter().for_each(|kind| (kind.copy)(archetype, &batch));
        let handle = |id: &u32| entities[entities.partition_point(|entity| entity.id() < *id)];
        let handles: Vec<_> = archetype.ids().iter().map(handle).collect();
        copy.spawn_column_batch_at(&handles, batch.build().expect("every column is full"));
    }
    copy.set_freelist(&world.freelist().collect::<Vec<_>>());
    copy
}

pub fn hash(world: &World, digest: &mut Digest) {
    let mut entities: Vec<_> = world.iter().collect();
    entities.sort_unstable_by_key(|entity| entity.entity().id());
    for entity in entities {
        digest.add(entity.entity().to_bits());
        COMPONENTS.iter().for_each(|kind| (kind.hash)(entity, digest));
    }
    world.freelist().for_each(|entity| digest.add(entity.to_bits()));
}
