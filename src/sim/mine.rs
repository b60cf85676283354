//! Mines. Once armed, they don't care whose tank comes by.

use super::damage::Blast;
use super::math::{TICK, run_down};
use super::snapshot::{Field, Snapshot, TankState, in_order};
use super::{Event, Rules, TankId, Team};
use glam::Vec2;
use hecs::{Entity, World};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mine {
    pub position: Vec2,
    pub owner: TankId,
    pub team: Team,
    pub armed: bool,
    /// Seconds until it goes off. Tripping it cuts this short.
    pub fuse: f32,
    /// Seconds.
    pub age: f32,
}

pub fn lay(world: &mut World, tanks: &[&TankState], rules: &Rules, events: &mut Vec<Event>) {
    for tank in tanks {
        let (position, team) = (tank.pose.position, tank.team);
        world.spawn((Mine {
            position,
            owner: tank.id,
            team,
            armed: false,
            fuse: rules.mines.life,
            age: 0.0,
        },));
        events.push(Event::MineLaid { team, at: position });
    }
}

/// Makes a mine go off within `delay` seconds.
pub fn set_off(world: &mut World, entity: Entity, delay: f32) {
    if let Ok(mine) = world.query_one_mut::<&mut Mine>(entity) {
        mine.fuse = mine.fuse.min(delay);
    }
}

pub fn watch(world: &mut World, field: Field, blasts: &mut Vec<Blast>, events: &mut Vec<Event>) {
    for (entity, mut mine) in in_order::<Mine>(world) {
        mine.age += TICK;
        events.extend(sense(&mut mine, field.snapshot, field.rules));
        if run_down(&mut mine.fuse) {
            world.despawn(entity).expect("it was on the ground");
            blasts.push(Blast::at(mine.position, mine.team));
        } else if let Ok(stored) = world.query_one_mut::<&mut Mine>(entity) {
            *stored = mine;
        }
    }
}

fn sense(mine: &mut Mine, snapshot: &Snapshot, Rules { mines, .. }: &Rules) -> Option<Event> {
    let at = mine.position;
    let mut near = snapshot.tanks_near(at, mines.trigger);
    if !mine.armed {
        // It waits for its owner to drive off.
        mine.armed = mine.age >= mines.arming && near.all(|tank| tank.id != mine.owner);
        mine.armed.then_some(Event::MineArmed { at })
    } else if mine.fuse > mines.fuse && near.next().is_some() {
        mine.fuse = mines.fuse;
        Some(Event::MineTripped { at })
    } else {
        None
    }
}
