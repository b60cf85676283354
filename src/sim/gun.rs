//! A tank's weapons, and the trigger that works them.

use super::math::run_down;
use super::snapshot::{Snapshot, TankState};
use super::{Command, Event, Mine, Rules, Shell, Spec};
use crate::level::Upgrade;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Gun {
    /// Shells that it could still put in the air.
    pub shells: u32,
    pub max_shells: u32,
    /// Mines that it could still put on the ground.
    pub mines: u32,
    pub max_mines: u32,
    /// Shells left in all, if they are counted.
    pub ammo: Option<u32>,
    /// Seconds until it can fire again.
    pub reload: f32,
    /// Seconds of rapid fire left.
    pub rapid: f32,
    /// Seconds for which its last shot still gives it away.
    pub flash: f32,
    /// Seconds for which a tap on the trigger still waits.
    tap: f32,
    held: Command,
}

impl Gun {
    pub(super) fn new(spec: &Spec) -> Self {
        let (shells, mines) = (spec.shells.min(spec.ammo.unwrap_or(u32::MAX)), spec.mines);
        Self { shells, max_shells: spec.shells, mines, max_mines: mines, ammo: spec.ammo, ..Self::default() }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.reload == 0.0 && self.shells > 0
    }

    /// Says whether it fires.
    fn pull_trigger(&mut self, spec: &Spec, command: Command, rules: &Rules) -> bool {
        if command.fire && !self.held.fire {
            self.tap = rules.shells.trigger_memory;
        }
        let fires = (command.fire || self.tap > 0.0) && self.is_ready();
        if fires {
            self.tap = 0.0;
            self.shells -= 1;
            self.ammo = self.ammo.map(|ammo| ammo - 1);
            self.flash = rules.sight.muzzle_flash;
            self.reload = spec.reload * if self.rapid > 0.0 { rules.pickups.rapid_reload } else { 1.0 };
        }
        fires
    }
}

/// Runs the guns' timers, and gives back the shells and mines that are no longer out.
pub fn reload(world: &mut World, snapshot: &Snapshot, rules: &Rules) {
    let mut out = vec![(0, 0); snapshot.tanks.len()];
    let index = |id| snapshot.tanks.binary_search_by_key(&id, |tank| tank.id).ok();
    for owner in world.query_mut::<&Shell>().into_iter().filter_map(|shell| index(shell.owner)) {
        out[owner].0 += 1;
    }
    for owner in world.query_mut::<&Mine>().into_iter().filter_map(|mine| index(mine.owner)) {
        out[owner].1 += 1;
    }
    let mut guns = world.view_mut::<(&Spec, &mut Gun)>();
    for (tank, (shells, mines)) in snapshot.tanks.iter().zip(out) {
        let Some((spec, gun)) = guns.get_mut(tank.entity) else {
            continue;
        };
        for timer in [&mut gun.reload, &mut gun.rapid, &mut gun.flash, &mut gun.tap] {
            run_down(timer);
        }
        gun.max_shells = spec.shells + if gun.rapid > 0.0 { rules.pickups.rapid_extra_shells } else { 0 };
        gun.shells = gun.max_shells.saturating_sub(shells).min(gun.ammo.unwrap_or(u32::MAX));
        if gun.ammo.is_none() {
            gun.mines = gun.max_mines.saturating_sub(mines);
        }
    }
}

/// Returns the tanks that fire a shell, and those that lay a mine.
pub fn pull_triggers<'a>(
    world: &mut World,
    snapshot: &'a Snapshot,
    rules: &Rules,
    events: &mut Vec<Event>,
) -> (Vec<(TankState, Spec)>, Vec<&'a TankState>) {
    let (mut firing, mut laying) = (Vec::new(), Vec::new());
    let mut guns = world.view_mut::<(&Spec, &Command, &mut Gun)>();
    for tank in &snapshot.tanks {
        let Some((spec, command, gun)) = guns.get_mut(tank.entity) else {
            continue;
        };
        if gun.pull_trigger(spec, *command, rules) {
            firing.push((*tank, *spec));
            if tank.upgrades.has(Upgrade::Silent) {
                gun.flash = 0.0;
            }
        } else if command.fire && !gun.held.fire && gun.shells == 0 {
            events.push(Event::DryFired { tank: tank.id, at: tank.pose.position });
        }
        if command.mine && !gun.held.mine && gun.mines > 0 {
            gun.mines -= 1;
            laying.push(tank);
        }
        gun.held = *command;
    }
    (firing, laying)
}
