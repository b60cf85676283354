//! Pickups, which only the squad can take.

use super::tuning::TUNING;
use super::{Event, Gun, Health, Sim, Tank, Team};
use crate::level::PickupKind;
use glam::Vec2;
use hecs::Entity;

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub kind: PickupKind,
    pub position: Vec2,
}

/// Drops what a crate held.
pub fn spill(sim: &mut Sim, kind: PickupKind, at: Vec2) {
    sim.world.spawn((Pickup { kind, position: at },));
    sim.events.push(Event::PickupDropped { kind, at });
    sim.census.count_pickups(&sim.world);
}

pub fn collect(sim: &mut Sim) {
    let in_reach = sim.census.team(Team::Player).flat_map(|tank| {
        let pickups = sim.census.pickups.near(tank.pose.position, TUNING.pickup_reach);
        pickups.map(|pickup| (*tank, *pickup))
    });
    for (tank, (entity, Pickup { kind, position })) in in_reach.collect::<Vec<_>>() {
        if sim.world.contains(entity) && apply(sim, tank.entity, kind) {
            sim.remove(entity);
            sim.census.count_pickups(&sim.world);
            sim.events.push(Event::PickupTaken { tank: tank.id, kind, at: position });
        }
    }
}

/// Says whether the tank had a use for it. A repair waits for a tank that needs one.
fn apply(sim: &mut Sim, entity: Entity, kind: PickupKind) -> bool {
    let Ok((tank, health, gun)) = sim.world.query_one_mut::<(&mut Tank, &mut Health, &mut Gun)>(entity)
    else {
        return false;
    };
    match kind {
        PickupKind::Repair if health.hp == health.max => return false,
        PickupKind::Repair => health.hp = health.max.min(health.hp.saturating_add(TUNING.repair_hp)),
        PickupKind::Shield => tank.shield = TUNING.shield_time,
        PickupKind::Radar => sim.intel.radar = TUNING.radar_time,
        PickupKind::Rapid => gun.rapid = TUNING.rapid_time,
    }
    true
}
