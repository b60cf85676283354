//! In co-op, a player with no spare tank comes back after a countdown, or sooner if a friend waits by the wreck.

use super::math::{TICK, lowest, run_down};
use super::snapshot::Field;
use super::spawner::free_place;
use super::squad::Squad;
use super::tank::{Factory, Recruit};
use super::{Event, Health, Protection, Sim, TankId};
use glam::Vec2;
use hecs::World;
use serde::Serialize;
use std::sync::Arc;

/// Where a seat's last tank was destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wreck {
    pub at: Vec2,
    /// From 0 to 1, as another seat's tank stays by it.
    pub rescue: f32,
    /// Until it comes back without help: beside a friend, with one hit point.
    pub seconds_left: f32,
    slot: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Rescues {
    /// By slot. Empty unless it is co-op.
    #[serde(skip)]
    recruits: Arc<[Recruit]>,
    /// By seat.
    wrecks: Vec<Option<Wreck>>,
}

impl Rescues {
    pub fn new(recruits: Vec<Recruit>, seats: u8) -> Self {
        Self { recruits: recruits.into(), wrecks: vec![None; seats.into()] }
    }
}

/// `unseated` are the seats that have just lost a tank and have no other to take over.
pub fn mark_wrecks(
    unseated: &[(usize, TankId)],
    field: Field,
    squad: &Squad,
    rescues: &mut Rescues,
    events: &[Event],
) {
    for &(seat, lost) in unseated {
        let Some(wreck) = rescues.wrecks.get_mut(seat) else { continue };
        let at = events.iter().find_map(|event| match *event {
            Event::TankDestroyed { tank, pose, .. } if tank == lost => Some(pose.position),
            _ => None,
        });
        let slot = squad.members.iter().position(|member| *member == lost);
        let seconds_left = field.rules.co_op.return_time;
        *wreck = at.zip(slot).map(|(at, slot)| Wreck { at, rescue: 0.0, seconds_left, slot });
    }
}

pub fn rescue(
    world: &mut World,
    field: Field,
    squad: &mut Squad,
    rescues: &mut Rescues,
    factory: &mut Factory,
    events: &mut Vec<Event>,
) {
    let rules = &field.rules.co_op;
    for (seat, entry) in rescues.wrecks.iter_mut().enumerate() {
        let Some(wreck) = entry else { continue };
        let friends = squad.leaders(field.snapshot).map(|tank| tank.pose.position);
        let Some(friend) = lowest(friends, |friend| friend.distance(wreck.at)) else { continue };
        let helped = friend.distance(wreck.at) < rules.rescue_reach;
        wreck.rescue = (wreck.rescue + if helped { TICK } else { -TICK } / rules.rescue_time).clamp(0.0, 1.0);
        let rescued = wreck.rescue == 1.0;
        if !run_down(&mut wreck.seconds_left) && !rescued {
            continue;
        }
        let recruit = Recruit {
            position: if rescued { wreck.at } else { friend },
            mount: None,
            ..rescues.recruits[wreck.slot].clone()
        };
        let Some(at) = free_place(world, field, &recruit, recruit.spec(factory.setup).radius) else {
            continue;
        };
        let (entity, tank) = factory.spawn(world, field.terrain, Recruit { position: at, ..recruit });
        if let Ok((health, protection)) = world.query_one_mut::<(&mut Health, &mut Protection)>(entity) {
            health.hp = if rescued { health.max.div_ceil(2) } else { 1 };
            protection.shield = rules.shield_time;
        }
        squad.reinstate(world, seat, wreck.slot, entity, tank);
        *entry = None;
        events.push(Event::Rescued { tank, at });
    }
}

impl Sim {
    pub fn wreck(&self, seat: usize) -> Option<Wreck> {
        *self.rescues.wrecks.get(seat)?
    }
}
