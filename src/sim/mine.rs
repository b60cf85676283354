//! Mines. Once armed, they don't care whose tank comes by, unless a sapper's kit made them.

use super::damage::Blast;
use super::math::{TICK, lowest, run_down};
use super::snapshot::{Field, Snapshot, TankState, in_order};
use super::{Event, Rules, TankId, Team};
use crate::level::Upgrade;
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
        crawl(&mut mine, field);
        events.extend(sense(&mut mine, field.snapshot, field.rules));
        if run_down(&mut mine.fuse) {
            world.despawn(entity).expect("it was on the ground");
            blasts.push(Blast::at(mine.position, mine.team));
        } else if let Ok(stored) = world.query_one_mut::<&mut Mine>(entity) {
            *stored = mine;
        }
    }
}

fn was_laid_with(upgrade: Upgrade, mine: &Mine, snapshot: &Snapshot) -> bool {
    snapshot.tank(mine.owner).is_some_and(|owner| owner.upgrades.has(upgrade))
}

/// With `crawlers`, an armed mine makes for the nearest enemy that it has a straight way to.
fn crawl(mine: &mut Mine, Field { terrain, snapshot, rules, .. }: Field) {
    if !mine.armed || !was_laid_with(Upgrade::Crawlers, mine, snapshot) {
        return;
    }
    let (at, clearance) = (mine.position, terrain.clearance(rules.driving.tank_radius));
    let foes = snapshot
        .tanks_near(at, rules.refits.crawl_reach)
        .filter(|tank| tank.team != mine.team && !tank.is_decoy());
    let places = foes.map(|foe| foe.pose.position).filter(|place| clearance.is_drivable(at, *place));
    if let Some(place) = lowest(places, |place| place.distance(at)) {
        mine.position += (place - at).clamp_length_max(rules.refits.crawl_speed * TICK);
    }
}

fn sense(mine: &mut Mine, snapshot: &Snapshot, Rules { mines, old, .. }: &Rules) -> Option<Event> {
    let (at, team) = (mine.position, mine.team);
    let knows_friends = !old.plain_upgrades && was_laid_with(Upgrade::Sapper, mine, snapshot);
    let is_ignored = |tank: &TankState| knows_friends && tank.team == team && tank.side.is_none();
    let mut near = snapshot.tanks_near(at, mines.trigger).filter(|tank| !is_ignored(tank));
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
