//! Where the wiring meets the field: what sets a thing off, and what is done when a wait is over.

use super::{Asleep, Consequence, Happenings, Wiring};
use crate::order::Gather;
use crate::sim::ai::{Brain, Computer, Routine};
use crate::sim::hints::Hints;
use crate::sim::math::lowest;
use crate::sim::snapshot::Snapshot;
use crate::sim::spawner::Spawner;
use crate::sim::terrain::{Material, Terrain};
use crate::sim::{Event, FromThing, Pose, TankId, Team};
use glam::Vec2;
use hecs::{Entity, World};
use std::collections::BTreeSet;

/// Throws a switch, or sets off a zone. The wiring itself moves a switch that repeats.
pub fn press(thing: usize, terrain: &mut Terrain, happened: &mut Happenings, events: &mut Vec<Event>) {
    if !terrain.fixtures()[thing].stays {
        toggle(thing, terrain, events);
    }
    happened.note(thing);
}

/// Presses all of that material that a circle overlaps.
pub fn press_under(
    at: Vec2,
    radius: f32,
    plates: Material,
    terrain: &mut Terrain,
    happened: &mut Happenings,
    events: &mut Vec<Event>,
) {
    if terrain.has(plates) {
        let under: BTreeSet<_> = terrain.under(at, radius, plates).filter_map(|plate| plate.thing).gather();
        under.into_iter().for_each(|plate| press(plate, terrain, happened, events));
    }
}

/// Each side sets off its own triggers by driving over them, and the squad's side throws switches too.
pub fn press_plates(
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    wiring: &mut Wiring,
    events: &mut Vec<Event>,
) {
    for tank in &snapshot.tanks {
        let plates = match (tank.team, tank.kind) {
            (Team::Player, None) => Material::SWITCH.or(Material::TRIGGER),
            (Team::Player, Some(_)) => Material::SWITCH.or(Material::ALLY_TRIGGER),
            (Team::Enemy, _) if tank.is_decoy() => continue,
            (Team::Enemy, _) => Material::ENEMY_TRIGGER,
        };
        press_under(tank.pose.position, tank.radius, plates, terrain, &mut wiring.happened, events);
    }
}

/// Sets off the zones in which the alarm has been raised in this tick.
pub fn sound_alarms(terrain: &mut Terrain, wiring: &mut Wiring, events: &mut Vec<Event>) {
    for index in 0..events.len() {
        if let Event::AlarmRaised { at, .. } = events[index] {
            press_under(at, 0.05, Material::ALARM, terrain, &mut wiring.happened, events);
        }
    }
}

pub fn carry_out(
    due: Vec<(usize, Consequence)>,
    world: &mut World,
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    spawners: &mut Vec<Spawner>,
    hints: &mut Hints,
    events: &mut Vec<Event>,
) {
    for (thing, consequence) in due {
        match consequence {
            Consequence::Toggle => toggle(thing, terrain, events),
            Consequence::Start(spawner) => spawners.push(*spawner),
            Consequence::Wake(tank) => spring_ambush(tank, world, snapshot),
            Consequence::Place(pickup) => {
                world.spawn((pickup, FromThing(thing)));
                events.push(Event::Appeared { thing, at: pickup.position });
            }
            Consequence::Speak => hints.enqueue(thing),
            Consequence::End { .. } => unreachable!("an ending becomes a deadline"),
        }
    }
}

/// Says whether it was asleep.
pub fn wake(world: &mut World, tank: Entity) -> bool {
    world.exchange_one::<Asleep, _>(tank, Computer).is_ok()
}

fn toggle(thing: usize, terrain: &mut Terrain, events: &mut Vec<Event>) {
    let fixture = terrain.fixtures()[thing];
    let (at, broken) = (fixture.bounds.centre(), fixture.health.is_some_and(|health| health.hp == 0));
    terrain.turn(thing, !fixture.on && !broken);
    match fixture.when_on {
        Material::WALL => events.push(Event::GateMoved { thing, at, open: fixture.on }),
        Material::SWITCH => events.push(Event::SwitchThrown { thing, at }),
        Material::EXIT => events.push(Event::Appeared { thing, at }),
        _ => {}
    }
}

/// Wakes a tank. An enemy with no route wakes knowing where the squad is.
fn spring_ambush(tank: TankId, world: &mut World, snapshot: &Snapshot) {
    let places = snapshot.team(Team::Player).map(|tank| tank.pose.position);
    if let Some(tank) = snapshot.tank(tank)
        && wake(world, tank.entity)
        && let Ok((brain, routine, pose, Team::Enemy)) =
            world.query_one_mut::<(&mut Brain, &Routine, &Pose, &Team)>(tank.entity)
        && !matches!(routine, Routine::Patrol { .. })
        && let Some(place) = lowest(places, |place| place.distance(pose.position))
    {
        brain.hear(place);
    }
}
