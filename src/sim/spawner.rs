//! Spawners, which send their tanks one at a time and give warning first.

use super::math::{TICK, angle_of};
use super::snapshot::Field;
use super::tank::{Factory, Recruit};
use super::wiring::Happenings;
use super::{Event, FromThing, Pose, Spec};
use crate::level::EnemyKind;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Spawner {
    /// What it sends, and from where.
    pub recruit: Recruit,
    /// Tanks still to send.
    pub left: u32,
    /// Seconds into the mission at which the next is due.
    pub due: f32,
    /// Seconds.
    pub every: f32,
    pub warned: bool,
    /// It waits for an alarm, so its tanks are not counted until it starts.
    pub is_optional: bool,
}

/// The next tank that a spawner will send.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wave {
    pub kind: EnemyKind,
    pub at: Vec2,
    pub seconds_left: f32,
}

impl Spawner {
    pub fn next_wave(&self, ticks: u32) -> Option<Wave> {
        let seconds_left = (self.due - ticks as f32 * TICK).max(0.0);
        (self.left > 0).then_some(Wave { kind: self.recruit.kind?, at: self.recruit.position, seconds_left })
    }
}

pub fn send_waves(
    world: &mut World,
    field: Field,
    spawners: &mut [Spawner],
    factory: &mut Factory,
    happened: &mut Happenings,
    events: &mut Vec<Event>,
) {
    for spawner in spawners {
        if spawner.recruit.mount.is_some_and(|mount| field.snapshot.tank(mount.carrier).is_none()) {
            // What it had left to send is lost with the tank that would have carried it.
            happened.note_times(spawner.recruit.thing, std::mem::take(&mut spawner.left));
            spawner.warned = false;
        }
        let Some(Wave { kind, at, seconds_left }) = spawner.next_wave(field.ticks) else {
            continue;
        };
        if seconds_left <= field.rules.mission.wave_warning && !spawner.warned {
            spawner.warned = true;
            events.push(Event::WaveWarning { kind, at });
        }
        if seconds_left < TICK / 2.0
            && let Some(at) =
                free_place(world, field, &spawner.recruit, spawner.recruit.spec(factory.setup).radius)
        {
            spawner.left -= 1;
            spawner.due += spawner.every;
            spawner.warned = false;
            let facing = angle_of(field.terrain.bounds.centre() - at);
            let recruit = Recruit { position: at, facing, ..spawner.recruit.clone() };
            let (_, tank) = factory.spawn(world, field.terrain, recruit);
            events.push(Event::WaveArrived { tank, kind, at });
        }
    }
}

/// A tank parked on the spawner doesn't stop it: the newcomer arrives beside it.
pub fn free_place(world: &mut World, field: Field, recruit: &Recruit, radius: f32) -> Option<Vec2> {
    if let Some(mount) = recruit.mount {
        let vacant = world.query_mut::<&FromThing>().into_iter().all(|origin| origin.0 != recruit.thing);
        let carrier = field.snapshot.tank(mount.carrier)?;
        return vacant.then(|| mount.place(carrier.pose));
    }
    let clearance = field.terrain.clearance(radius);
    let at = clearance.room_near(recruit.position).unwrap_or(recruit.position);
    let places = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|offset| at + offset);
    places.into_iter().find(|place| {
        let mut tanks = world.query_mut::<(&Pose, &Spec)>().into_iter();
        let vacant = tanks.all(|(pose, spec)| {
            let touching = radius + spec.radius;
            pose.position.distance_squared(*place) > touching * touching
        });
        vacant && (*place == at || clearance.is_drivable(at, *place))
    })
}
