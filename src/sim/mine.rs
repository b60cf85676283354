//! Mines. Once armed, they don't care whose tank comes by.

use super::census::{Blip, in_order};
use super::math::{TICK, run_down};
use super::tuning::TUNING;
use super::{Event, Sim, TankId, Team, damage};
use glam::Vec2;
use hecs::Entity;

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

pub fn lay(sim: &mut Sim, tank: &Blip) {
    let (position, team) = (tank.pose.position, tank.team);
    sim.world.spawn((Mine {
        position,
        owner: tank.id,
        team,
        armed: false,
        fuse: TUNING.mine_life,
        age: 0.0,
    },));
    sim.events.push(Event::MineLaid { team, at: position });
}

/// Makes a mine go off within `delay` seconds.
pub fn set_off(sim: &mut Sim, entity: Entity, delay: f32) {
    if let Ok(mine) = sim.world.query_one_mut::<&mut Mine>(entity) {
        mine.fuse = mine.fuse.min(delay);
    }
}

pub fn watch(sim: &mut Sim) {
    for (entity, mut mine) in in_order::<Mine>(&sim.world) {
        mine.age += TICK;
        sense(sim, &mut mine);
        if run_down(&mut mine.fuse) {
            sim.remove(entity);
            damage::detonate(sim, mine.position);
        } else if let Ok(stored) = sim.world.query_one_mut::<&mut Mine>(entity) {
            *stored = mine;
        }
    }
}

fn sense(sim: &mut Sim, mine: &mut Mine) {
    let at = mine.position;
    let mut near = sim.census.tanks_near(at, TUNING.mine_trigger);
    if !mine.armed {
        // It waits for its owner to drive off.
        mine.armed = mine.age >= TUNING.mine_arming && near.all(|tank| tank.id != mine.owner);
        sim.events.extend(mine.armed.then_some(Event::MineArmed { at }));
    } else if mine.fuse > TUNING.mine_fuse && near.next().is_some() {
        mine.fuse = TUNING.mine_fuse;
        sim.events.push(Event::MineTripped { at });
    }
}
