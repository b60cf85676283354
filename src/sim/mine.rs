//! Mines. Once armed, they don't care whose tank comes by.

use super::damage::{Blast, Fray};
use super::math::{TICK, run_down};
use super::snapshot::{Snapshot, TankState, in_order};
use super::{Event, Rules, TankId, Team};
use glam::Vec2;
use hecs::{Entity, World};

#[derive(Clone, Copy, Debug)]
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

pub fn lay(world: &mut World, tank: &TankState, rules: &Rules, events: &mut Vec<Event>) {
    let (position, team) = (tank.pose.position, tank.team);
    world.spawn((Mine { position, owner: tank.id, team, armed: false, fuse: rules.mines.life, age: 0.0 },));
    events.push(Event::MineLaid { team, at: position });
}

/// Makes a mine go off within `delay` seconds.
pub fn set_off(world: &mut World, entity: Entity, delay: f32) {
    if let Ok(mine) = world.query_one_mut::<&mut Mine>(entity) {
        mine.fuse = mine.fuse.min(delay);
    }
}

pub fn watch(fray: &mut Fray) {
    for (entity, mut mine) in in_order::<Mine>(fray.world) {
        mine.age += TICK;
        fray.events.extend(sense(&mut mine, fray.snapshot, fray.rules));
        if run_down(&mut mine.fuse) {
            fray.remove(entity);
            fray.blasts.push(Blast::at(mine.position));
        } else if let Ok(stored) = fray.world.query_one_mut::<&mut Mine>(entity) {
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
