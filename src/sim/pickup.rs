//! Pickups, which only the squad can take.

use super::snapshot::{Field, TankState, order_of};
use super::spotting::Intel;
use super::wiring::Wiring;
use super::{Event, FromThing, Gun, Health, Protection, Rules};
use crate::level::PickupKind;
use crate::order::Order;
use glam::Vec2;
use hecs::{Entity, World};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pickup {
    pub kind: PickupKind,
    pub position: Vec2,
}

pub fn collect(
    world: &mut World,
    Field { terrain, snapshot, rules, .. }: Field,
    intel: &mut Intel,
    wiring: &mut Wiring,
    events: &mut Vec<Event>,
) {
    let mut in_reach = Vec::new();
    for (entity, pickup) in world.query_mut::<(Entity, &Pickup)>() {
        let near = snapshot.tanks_near(pickup.position, rules.pickups.reach);
        let can_take = |tank: &&TankState| {
            tank.kind.is_none() && !terrain.has_wall_between(tank.pose.position, pickup.position)
        };
        in_reach.extend(near.filter(can_take).map(|tank| (tank, entity, *pickup)));
    }
    in_reach.order_by_key(|(tank, entity, pickup)| (tank.id, order_of(pickup.position), entity.id()));
    for (tank, entity, Pickup { kind, position }) in in_reach {
        let Ok(origin) = world.query_one_mut::<Option<&FromThing>>(entity) else { continue };
        let thing = origin.map(|origin| origin.0);
        let is_awaited =
            thing.is_some_and(|thing| wiring.is_awaited(thing)) && !rules.old.awaited_repairs_stay;
        if apply(world, tank.entity, kind, intel, rules) || is_awaited {
            if let Some(thing) = thing {
                wiring.happened.note(thing);
            }
            world.despawn(entity).expect("it is still there");
            events.push(Event::PickupTaken { tank: tank.id, kind, at: position });
        }
    }
}

/// Says whether the tank had a use for it. A repair waits for a tank that needs one.
fn apply(
    world: &mut World,
    tank: Entity,
    kind: PickupKind,
    intel: &mut Intel,
    Rules { pickups, .. }: &Rules,
) -> bool {
    let Ok((protection, health, gun)) = world.query_one_mut::<(&mut Protection, &mut Health, &mut Gun)>(tank)
    else {
        return false;
    };
    match kind {
        PickupKind::Repair if health.hp == health.max => return false,
        PickupKind::Repair => health.hp = health.max.min(health.hp.saturating_add(pickups.repair_hp)),
        PickupKind::Shield => protection.shield = pickups.shield_time,
        PickupKind::Radar => intel.radar = pickups.radar_time,
        PickupKind::Rapid => gun.rapid = pickups.rapid_time,
    }
    true
}
