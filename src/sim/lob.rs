//! What is thrown over walls: the squad's flares and the mortar's bombs.

use super::ai::Brain;
use super::damage::Blast;
use super::math::{TICK, run_down};
use super::snapshot::{Field, in_order};
use super::{Command, Event, Gun, Tank, Team};
use crate::order::Order;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Payload {
    Flare,
    Bomb,
}

/// On a tank that can obey [`Command::lobbing`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Launcher {
    payload: Payload,
    /// Seconds between throws.
    reload: f32,
    /// Seconds until the next.
    wait: f32,
}

impl Launcher {
    pub(super) fn new(payload: Payload, reload: f32) -> Self {
        Self { payload, reload, wait: 0.0 }
    }

    /// From 0, just after a throw, to 1.
    pub fn readiness(&self) -> f32 {
        1.0 - self.wait / self.reload
    }

    pub fn is_ready(&self) -> bool {
        self.wait == 0.0
    }
}

/// Something in the air.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lob {
    pub payload: Payload,
    pub team: Team,
    pub from: Vec2,
    pub to: Vec2,
    /// Seconds so far.
    pub age: f32,
    /// Seconds in all.
    pub flight: f32,
}

pub fn throw(world: &mut World, field: Field, events: &mut Vec<Event>) {
    let mut thrown = Vec::new();
    for (tank, command, launcher, gun) in world.query_mut::<(&Tank, &Command, &mut Launcher, &mut Gun)>() {
        if run_down(&mut launcher.wait)
            && let Some(place) = command.lob
        {
            launcher.wait = launcher.reload;
            if launcher.payload == Payload::Bomb {
                gun.flash = field.rules.sight.muzzle_flash;
            }
            thrown
                .extend(field.snapshot.tank(tank.id).map(|tank| (tank, launcher.payload, Vec2::from(place))));
        }
    }
    thrown.order_by_key(|(tank, ..)| tank.id);
    for (tank, payload, place) in thrown {
        let (range, flight) = match payload {
            Payload::Flare => (field.rules.flare.range, field.rules.flare.flight),
            Payload::Bomb => (field.rules.mortar.range[1], field.rules.mortar.flight),
        };
        let from = tank.pose.position;
        let to = field.terrain.open_ground_near(from + (place - from).clamp_length_max(range));
        world.spawn((Lob { payload, team: tank.team, from, to, age: 0.0, flight },));
        events.push(Event::Lobbed { tank: tank.id, payload, at: from });
    }
}

pub fn land(world: &mut World, field: Field, blasts: &mut Vec<Blast>, events: &mut Vec<Event>) {
    for lob in world.query_mut::<&mut Lob>() {
        lob.age += TICK;
    }
    for (entity, lob) in in_order::<Lob>(world).into_iter().filter(|(_, lob)| lob.age >= lob.flight) {
        world.despawn(entity).expect("it was in the air");
        match lob.payload {
            Payload::Bomb => blasts.push(Blast::at(lob.to, lob.team)),
            Payload::Flare => ignite(world, field, lob, events),
        }
    }
}

/// The other side comes to look, so a flare is a decoy too.
fn ignite(world: &mut World, field: Field, flare: Lob, events: &mut Vec<Event>) {
    events.push(Event::FlareLit { at: flare.to });
    for tank in
        field.snapshot.tanks_near(flare.to, field.rules.flare.reach).filter(|tank| tank.team != flare.team)
    {
        if let Ok(brain) = world.query_one_mut::<&mut Brain>(tank.entity) {
            brain.hear(flare.to);
        }
    }
}
