//! Spawners, which send their tanks one at a time and give warning first.

use super::ai::Brain;
use super::math::{TICK, angle_of};
use super::tank::{self, Recruit};
use super::tuning::TUNING;
use super::{Event, Sim, Team};
use crate::level::EnemyKind;
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct Spawner {
    pub name: String,
    pub position: Vec2,
    pub kind: EnemyKind,
    /// Tanks still to send.
    pub left: u32,
    /// Seconds into the mission at which the next is due.
    pub due: f32,
    /// Seconds.
    pub every: f32,
    pub warned: bool,
}

/// The next tank that a spawner will send.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub kind: EnemyKind,
    pub at: Vec2,
    pub seconds_left: f32,
}

impl Spawner {
    pub fn next_wave(&self, ticks: u32) -> Option<Wave> {
        let seconds_left = (self.due - ticks as f32 * TICK).max(0.0);
        (self.left > 0).then_some(Wave { kind: self.kind, at: self.position, seconds_left })
    }
}

pub fn send_waves(sim: &mut Sim) {
    if sim.outcome().is_some() {
        return;
    }
    for index in 0..sim.spawners.len() {
        let spawner = &mut sim.spawners[index];
        let Some(Wave { kind, at, seconds_left }) = spawner.next_wave(sim.ticks) else {
            continue;
        };
        if seconds_left <= TUNING.wave_warning && !spawner.warned {
            spawner.warned = true;
            sim.events.push(Event::WaveWarning { kind, at });
        }
        if seconds_left < TICK / 2.0
            && let Some(place) = free_place(sim, at)
        {
            send(sim, index, place);
        }
    }
}

/// A tank parked on the spawner doesn't stop it: the newcomer arrives beside it.
fn free_place(sim: &Sim, at: Vec2) -> Option<Vec2> {
    let at = sim.terrain.room_near(at).unwrap_or(at);
    let places = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|offset| at + offset);
    places.into_iter().find(|place| {
        let vacant = sim.census.tanks_near(*place, 2.0 * TUNING.tank_radius).next().is_none();
        vacant && (*place == at || sim.terrain.is_drivable(at, *place))
    })
}

fn send(sim: &mut Sim, index: usize, at: Vec2) {
    let spawner = &mut sim.spawners[index];
    spawner.left -= 1;
    spawner.due += spawner.every;
    spawner.warned = false;
    let (kind, name) = (spawner.kind, spawner.name.clone());
    let facing = angle_of(sim.terrain.bounds.centre() - at);
    let (entity, tank) =
        tank::spawn(sim, Recruit { team: Team::Enemy, kind, name, hp: None, position: at, facing });
    if let Ok(brain) = sim.world.query_one_mut::<&mut Brain>(entity) {
        brain.send_hunting();
    }
    sim.census.count_tanks(&mut sim.world);
    sim.events.push(Event::WaveArrived { tank, kind, at });
}
