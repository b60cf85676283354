//! What a tick does differently when every seat fights for itself.

use super::lob::{Lob, Payload};
use super::math::run_down;
use super::snapshot::{Field, Snapshot};
use super::terrain::Material;
use super::{Spotted, TankId, Team};
use crate::level::{Class, Level};
use crate::order::Order;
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

/// On a seat's tank in versus: the first seat of its team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Side(pub usize);

pub fn are_rivals(one: Option<Side>, other: Option<Side>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}

/// The players of an arena in the order in which seats take them: one of each team in turn.
pub fn places(level: &Level) -> Vec<usize> {
    let mut places: Vec<(usize, usize, Option<u32>)> = Vec::new();
    for (index, thing) in level.things.iter().enumerate() {
        if let Class::Player { build, .. } = &thing.class {
            let team = build.extras.team;
            let rank = places.iter().filter(|(.., other)| team.is_some() && *other == team).count();
            places.push((rank, index, team));
        }
    }
    places.order_by(Ord::cmp);
    places.into_iter().map(|(_, index, _)| index).collect()
}

/// The side of each seat, from the team of its place. With no rival team, each fights for itself.
pub fn sides(teams: &[Option<u32>]) -> Vec<usize> {
    let has_rivals = teams.iter().any(|team| *team != teams[0]);
    let first =
        |seat: usize| teams.iter().position(|team| has_rivals && team.is_some() && *team == teams[seat]);
    (0..teams.len()).map(|seat| first(seat).unwrap_or(seat)).collect()
}

/// The seats change places with each `rotation`, so that no place favours one. A team keeps together.
pub fn take_places(
    world: &mut World,
    snapshot: &Snapshot,
    tanks: &mut [TankId],
    sides: &[usize],
    rotation: u64,
) {
    let count = sides.len();
    let keeps_teams = |turn: &usize| {
        let side = |seat: usize| sides[(seat + turn) % count];
        (0..count).all(|seat| side(seat) == side(sides[seat]))
    };
    let turns: Vec<_> = (0..count).filter(keeps_teams).collect();
    tanks.rotate_left(turns.get(rotation as usize % turns.len().max(1)).copied().unwrap_or(0));
    for (tank, side) in tanks.iter().filter_map(|id| snapshot.tank(*id)).zip(sides) {
        world.insert(tank.entity, (Spotted::known(), Side(*side))).expect("it was just spawned");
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

/// What a screen that rivals share may show. A tank that keeps still and quiet in a bush or in the dark
/// is hidden until a rival comes near, from its own driver too.
pub fn conceal(world: &mut World, field: Field, conditions: Conditions) {
    let rules = &field.rules.versus;
    for tank in field.snapshot.team(Team::Player) {
        let Ok(spotted) = world.query_one_mut::<&mut Spotted>(tank.entity) else { continue };
        let at = tank.pose.position;
        let dark = !field.shows(tank, Vec2::INFINITY);
        let hidden = dark || field.terrain.nearest(at, rules.cover_depth, Material::BUSH).is_some();
        let found = field
            .snapshot
            .tanks_near(at, rules.found_within)
            .any(|other| other.rig != tank.rig && other.side != tank.side)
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
