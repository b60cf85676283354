//! Tanks that ride on another, which is how a boss gets several guns.

use super::damage::Harm;
use super::math::{distance_to_segment, heading, lowest};
use super::snapshot::{Snapshot, TankState};
use super::{Pose, Tank, TankId};
use crate::order::Order;
use glam::Vec2;
use hecs::{Without, World};
use serde::Serialize;

/// On a tank that rides.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mount {
    pub carrier: TankId,
    /// Tiles from the carrier's centre, while that faces east.
    pub offset: Vec2,
}

impl Mount {
    pub(super) fn place(self, carrier: Pose) -> Vec2 {
        carrier.position + heading(carrier.hull).rotate(self.offset)
    }
}

pub fn ride(world: &mut World, snapshot: &Snapshot) {
    let mut carriers = world.query::<Without<&Pose, &Mount>>();
    let carriers = carriers.view();
    for (mount, pose) in &mut world.query::<(&Mount, &mut Pose)>() {
        if let Some(carrier) = snapshot.tank(mount.carrier).and_then(|tank| carriers.get(tank.entity)) {
            (pose.position, pose.hull) = (mount.place(*carrier), carrier.hull);
        }
    }
}

/// What a shell that reaches `tank` strikes: the first of its riders in the shell's line, if any.
pub fn rider_in_line<'a>(
    world: &World,
    snapshot: &'a Snapshot,
    tank: &'a TankState,
    (position, direction): (Vec2, Vec2),
) -> &'a TankState {
    let beyond = position + direction * 2.0 * tank.radius;
    let riders = snapshot.tanks_near(tank.pose.position, tank.radius).filter(|rider| {
        rider.rig == tank.id
            && rider.id != tank.id
            && distance_to_segment(rider.pose.position, position, beyond) < rider.radius
            && world.contains(rider.entity)
    });
    lowest(riders, |rider| rider.pose.position.distance(position)).unwrap_or(tank)
}

/// Riders are destroyed with their carrier.
pub fn fall(world: &mut World, snapshot: &Snapshot, harm: &mut Harm) {
    let is_alive = |id| snapshot.tank(id).is_some_and(|tank| world.contains(tank.entity));
    let mut riders = world.query::<(&Tank, &Mount)>();
    let mut fallen: Vec<_> =
        riders.iter().filter(|(_, mount)| !is_alive(mount.carrier)).map(|(tank, _)| tank.id).collect();
    drop(riders);
    fallen.order_by(Ord::cmp);
    for tank in fallen.into_iter().filter_map(|id| snapshot.tank(id)) {
        harm.destroy(world, tank, None);
    }
}
