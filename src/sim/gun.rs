//! A tank's weapons, and the trigger that works them.

use super::math::run_down;
use super::tuning::{Spec, TUNING};
use super::{Command, Event, Mine, Pose, Shell, Sim, Tank, mine, shell};

#[derive(Clone, Copy, Debug, Default)]
pub struct Gun {
    /// Shells that it could still put in the air.
    pub shells: u32,
    pub max_shells: u32,
    /// Mines that it could still put on the ground.
    pub mines: u32,
    pub max_mines: u32,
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
        let mut gun = Self { mines: spec.mines, max_mines: spec.mines, ..Self::default() };
        gun.count_shells(spec, 0);
        gun
    }

    pub(super) fn is_ready(&self) -> bool {
        self.reload == 0.0 && self.shells > 0
    }

    fn count_shells(&mut self, spec: &Spec, in_the_air: u32) {
        self.max_shells = spec.shells + if self.rapid > 0.0 { TUNING.rapid_extra_shells } else { 0 };
        self.shells = self.max_shells.saturating_sub(in_the_air);
    }

    /// Says whether it fires.
    fn pull_trigger(&mut self, spec: &Spec, command: Command) -> bool {
        if command.fire && !self.held.fire {
            self.tap = TUNING.trigger_memory;
        }
        let fires = (command.fire || self.tap > 0.0) && self.is_ready();
        if fires {
            self.tap = 0.0;
            self.shells -= 1;
            self.flash = TUNING.muzzle_flash;
            self.reload = spec.reload * if self.rapid > 0.0 { TUNING.rapid_reload } else { 1.0 };
        }
        fires
    }
}

/// Runs the guns' timers, and gives back the shells and mines that are no longer out.
pub fn reload(sim: &mut Sim) {
    let mut out = vec![(0, 0); sim.census.tanks.len()];
    let index = |id| sim.census.tanks.binary_search_by_key(&id, |tank| tank.id).ok();
    for owner in sim.world.query_mut::<&Shell>().into_iter().filter_map(|shell| index(shell.owner)) {
        out[owner].0 += 1;
    }
    for owner in sim.world.query_mut::<&Mine>().into_iter().filter_map(|mine| index(mine.owner)) {
        out[owner].1 += 1;
    }
    let mut guns = sim.world.view_mut::<(&Tank, &mut Gun)>();
    for (blip, (shells, mines)) in sim.census.tanks.iter().zip(out) {
        let Some((tank, gun)) = guns.get_mut(blip.entity) else {
            continue;
        };
        for timer in [&mut gun.reload, &mut gun.rapid, &mut gun.flash, &mut gun.tap] {
            run_down(timer);
        }
        gun.count_shells(&tank.spec, shells);
        gun.mines = gun.max_mines.saturating_sub(mines);
    }
}

pub fn fire(sim: &mut Sim) {
    let (mut firing, mut laying) = (Vec::new(), Vec::new());
    let mut guns = sim.world.view_mut::<(&Tank, &Pose, &Command, &mut Gun)>();
    for blip in &sim.census.tanks {
        let Some((tank, pose, command, gun)) = guns.get_mut(blip.entity) else {
            continue;
        };
        if gun.pull_trigger(&tank.spec, *command) {
            firing.push((*blip, tank.spec));
        } else if command.fire && !gun.held.fire && gun.shells == 0 {
            sim.events.push(Event::DryFired { tank: tank.id, at: pose.position });
        }
        if command.mine && !gun.held.mine && gun.mines > 0 {
            gun.mines -= 1;
            laying.push(*blip);
        }
        gun.held = *command;
    }
    drop(guns);
    for (tank, spec) in firing {
        shell::launch(sim, &tank, &spec);
    }
    for tank in laying {
        mine::lay(sim, &tank);
    }
}
