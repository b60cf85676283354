//! What a tick does differently when every seat fights for itself.

use super::lob::{Lob, Payload};
use super::math::run_down;
use super::snapshot::{Field, Snapshot};
use super::terrain::Material;
use super::{Spotted, TankId, Team};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// What the owner of a `Sim` imposes on its next tick. The default is nothing.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Conditions {
    /// The seats can neither drive nor fire.
    pub aim_only: bool,
    /// The seats' tanks cannot be hurt.
    pub truce: bool,
    /// Bushes and darkness conceal nobody.
    pub exposed: bool,
    /// A bomb is thrown at each seat's tank, aimed at where it will be in so many seconds.
    pub bombs: Option<f32>,
}

/// The seats change places with each `rotation`, so that no place favours one.
pub fn take_places(world: &mut World, snapshot: &Snapshot, tanks: &mut [TankId], rotation: u64) {
    tanks.rotate_left(rotation as usize % tanks.len().max(1));
    for tank in tanks.iter().filter_map(|id| snapshot.tank(*id)) {
        world.insert_one(tank.entity, Spotted::known()).expect("it was just spawned");
    }
}

pub fn throw_bombs(world: &mut World, field: Field, conditions: Conditions) {
    let (Some(lead), mortar) = (conditions.bombs, &field.rules.mortar) else { return };
    for tank in field.snapshot.team(Team::Player) {
        let to = field.terrain.bounds.clamp(tank.pose.position + tank.velocity * lead);
        let from = to - Vec2::Y * mortar.range[1];
        world.spawn((Lob {
            payload: Payload::Bomb,
            team: Team::Enemy,
            from,
            to,
            age: 0.0,
            flight: mortar.flight,
        },));
    }
}

/// A tank that keeps still and quiet in a bush or in the dark is hidden until a rival comes near.
/// Everybody shares one screen, so its own driver cannot see it either.
pub fn conceal(world: &mut World, field: Field, conditions: Conditions) {
    let rules = &field.rules.versus;
    for tank in field.snapshot.team(Team::Player) {
        let Ok(spotted) = world.query_one_mut::<&mut Spotted>(tank.entity) else { continue };
        let at = tank.pose.position;
        let dark = !field.shows(tank, Vec2::INFINITY);
        let hidden = dark || field.terrain.nearest(at, rules.cover_depth, Material::BUSH).is_some();
        let found = field.snapshot.tanks_near(at, rules.found_within).any(|other| other.rig != tank.rig)
            || field.lighting.is_under_flare(at);
        if !hidden || found || tank.driving || tank.flashing || conditions.exposed {
            spotted.noise = spotted.noise.max(rules.settling_time);
        }
        let known = !run_down(&mut spotted.noise);
        spotted.seen = known && !dark;
        spotted.update(tank.pose, known);
        // A contour would give it away.
        spotted.last_known = None;
    }
}
