//! Shells: they bounce off walls, cancel each other and hurt anyone.

use super::damage::{Blast, Blow, Harm};
use super::math::{TICK, angle_of, distance_to_segment, heading, lowest, turn_between};
use super::snapshot::{Snapshot, SpatialIndex, TankState, in_order};
use super::terrain::{Contact, Leg, Material, Terrain};
use super::{Event, Rules, Spec, TankId, Team, mine, mount, wiring};
use crate::level::{Upgrade, Upgrades};
use glam::Vec2;
use hecs::{Entity, World};
use serde::Serialize;

/// Tiles by which two shells can close on each other in a tick.
const FASTEST_CLOSING: f32 = 0.5;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shell {
    pub position: Vec2,
    /// Its position one tick ago.
    pub previous: Vec2,
    /// A unit vector.
    pub direction: Vec2,
    /// Tiles a second.
    pub speed: f32,
    pub owner: TankId,
    /// Its owner, or the tank that its owner rides on.
    pub(super) rig: TankId,
    pub team: Team,
    /// Seconds.
    pub age: f32,
    pub(super) fired_from: Vec2,
    /// The tick in which it was fired.
    pub(super) fired_at: u32,
    pub(super) bounces_left: u32,
    /// Tiles.
    pub(super) range_left: f32,
    /// A shell can hit its owner's rig only after a bounce.
    pub(super) bounced: bool,
    /// Its owner's.
    pub(super) upgrades: Upgrades,
}

impl Shell {
    pub(super) fn is_ricochet(&self) -> bool {
        self.bounced && self.upgrades.has(Upgrade::Ricochet)
    }
}

pub fn launch(
    firing: &[(TankState, Spec)],
    ticks: u32,
    world: &mut World,
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    harm: &mut Harm,
) {
    for (tank, spec) in firing {
        let (centre, direction) = (tank.pose.position, heading(tank.pose.turret));
        let at = centre + direction * spec.muzzle;
        harm.events.push(Event::Fired { tank: tank.id, team: tank.team, kind: tank.kind, at, direction });
        // A gun that is mounted off centre may swing out over a wall.
        if snapshot
            .tank(tank.rig)
            .is_some_and(|rig| rig.id != tank.id && terrain.has_wall_between(rig.pose.position, centre))
        {
            harm.events.push(Event::ShellSpent { at: centre, direction });
            continue;
        }
        let fan = harm.rules.refits.fan;
        let spread: &[f32] = if tank.upgrades.has(Upgrade::Fan) { &[0.0, -fan, fan] } else { &[0.0] };
        for turn in spread {
            let direction = heading(tank.pose.turret + turn);
            let mut shell = Shell {
                position: centre,
                previous: centre + direction * spec.muzzle,
                direction,
                speed: spec.shell_speed,
                owner: tank.id,
                rig: tank.rig,
                team: tank.team,
                age: 0.0,
                fired_from: centre,
                fired_at: ticks,
                bounces_left: 0,
                range_left: spec.shell_range,
                bounced: false,
                upgrades: tank.upgrades,
            };
            // The shell starts at the tank's centre and may not bounce before the muzzle. So a barrel that
            // pokes into a wall wastes the shot, and neither fires through it nor hits its own tank.
            if advance(&mut shell, spec.muzzle, world, terrain, snapshot, harm) {
                world.spawn((Shell { bounces_left: spec.bounces, ..shell },));
            }
        }
    }
}

pub fn fly(world: &mut World, terrain: &mut Terrain, snapshot: &Snapshot, harm: &mut Harm) {
    for (entity, mut shell) in in_order::<Shell>(world) {
        shell.previous = shell.position;
        shell.age += TICK;
        let distance = shell.speed * TICK;
        if !advance(&mut shell, distance, world, terrain, snapshot, harm) {
            world.despawn(entity).expect("it was flying");
        } else if let Ok(stored) = world.query_one_mut::<&mut Shell>(entity) {
            *stored = shell;
        }
    }
}

/// Moves a shell on, and says whether it is still flying.
fn advance(
    shell: &mut Shell,
    distance: f32,
    world: &mut World,
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    harm: &mut Harm,
) -> bool {
    let is_flying = travel(shell, distance, world, terrain, snapshot, harm);
    if !is_flying && shell.upgrades.has(Upgrade::Burst) {
        harm.blasts.push(Blast::at(shell.position, shell.team));
    }
    is_flying
}

fn travel(
    shell: &mut Shell,
    mut distance: f32,
    world: &mut World,
    terrain: &mut Terrain,
    snapshot: &Snapshot,
    harm: &mut Harm,
) -> bool {
    loop {
        let flight = terrain.flight(shell.position, shell.direction, distance, 0).next();
        let leg = flight.expect("a flight has a first leg");
        let flown = leg.length();
        shell.position = leg.to;
        shell.range_left -= flown;
        distance = (distance - flown).max(0.0);
        wiring::press_under(
            leg.to,
            harm.rules.shells.radius,
            Material::SHELL_TRIGGER,
            terrain,
            harm.happened,
            harm.events,
        );
        if let Some(tank) = struck_tank(shell, leg, world, snapshot, harm.rules) {
            harm.shell_tank(world, snapshot, tank, shell);
            let pierces = shell.upgrades.has(Upgrade::Piercing) && !harm.rules.old.plain_upgrades;
            if !pierces || world.contains(tank.entity) {
                return false;
            }
        }
        if let Some(mine) = struck_mine(shell, snapshot, harm.rules) {
            mine::set_off(world, mine, 0.0);
            return false;
        }
        let (at, direction) = (shell.position, shell.direction);
        match leg.ends_on {
            Some(wall) if terrain.is_hard(&wall) && shell.bounces_left > 0 => {
                bounce(shell, wall, world, terrain, snapshot, harm)
            }
            Some(Contact { thing: Some(thing), material: Material::CRATE, .. })
                if shell.upgrades.has(Upgrade::Piercing) =>
            {
                harm.hit_thing(
                    world,
                    terrain,
                    thing,
                    Blow { at, direction, amount: u32::MAX, by: shell.team },
                )
            }
            Some(Contact { material: Material::BASE, .. })
                if shell.is_ricochet() && !harm.rules.old.plain_upgrades =>
            {
                harm.events.push(Event::ShellSpent { at, direction });
                return false;
            }
            Some(Contact { thing: Some(thing), material, .. }) if material != Material::WALL => {
                harm.hit_thing(world, terrain, thing, Blow { at, direction, amount: 1, by: shell.team });
                return false;
            }
            None if shell.range_left > 0.0 => return true,
            _ => {
                harm.events.push(Event::ShellSpent { at, direction });
                return false;
            }
        }
    }
}

fn bounce(
    shell: &mut Shell,
    wall: Contact,
    world: &mut World,
    terrain: &Terrain,
    snapshot: &Snapshot,
    harm: &mut Harm,
) {
    let (refits, shatters) = (&harm.rules.refits, !shell.bounced && shell.upgrades.has(Upgrade::Shrapnel));
    (shell.position, shell.direction) = wall.rebound(shell.position, shell.direction);
    shell.bounces_left -= 1;
    shell.bounced = true;
    if shatters {
        for turn in [-refits.shrapnel_spread, refits.shrapnel_spread] {
            let direction = heading(angle_of(shell.direction) + turn);
            let mut piece = Shell { direction, bounces_left: 0, range_left: refits.shrapnel_range, ..*shell };
            home(&mut piece, terrain, snapshot, harm.rules);
            world.spawn((piece,));
        }
    }
    home(shell, terrain, snapshot, harm.rules);
    harm.events.push(Event::Bounced { at: shell.position, direction: shell.direction });
}

/// With `homing`, turns a shell to the enemy that is nearest to its path, of those that it can hurt.
fn home(shell: &mut Shell, terrain: &Terrain, snapshot: &Snapshot, rules: &Rules) {
    if !shell.upgrades.has(Upgrade::Homing) {
        return;
    }
    let (from, most) = (shell.position, rules.refits.homing * shell.upgrades.rank(Upgrade::Homing) as f32);
    let turn = |way: &Vec2| turn_between(angle_of(shell.direction), angle_of(*way)).abs();
    let ways = snapshot.tanks_near(from, shell.range_left.max(0.0)).filter_map(|tank| {
        let way = (tank.pose.position - from).try_normalize()?;
        let is_prey = tank.team != shell.team && !tank.is_decoy() && !tank.turns_away(way);
        (is_prey
            && turn(&way) < most
            && terrain.has_line_of_fire(from, tank.pose.position, Material::STOPS_SHELLS))
        .then_some(way)
    });
    shell.direction = lowest(ways, turn).unwrap_or(shell.direction);
}

fn struck_tank<'a>(
    shell: &Shell,
    leg: Leg,
    world: &World,
    snapshot: &'a Snapshot,
    rules: &Rules,
) -> Option<&'a TankState> {
    let radius = rules.shells.radius;
    let reach = rules.driving.tank_radius + radius + leg.length();
    let struck = snapshot.tanks_near(leg.to, reach).filter(|tank| {
        (shell.bounced || tank.rig != shell.rig)
            && !(shell.is_ricochet() && tank.team == shell.team)
            && distance_to_segment(tank.pose.position, leg.from, leg.to) < tank.radius + radius
            && world.contains(tank.entity)
    });
    let first = lowest(struck, |tank| tank.pose.position.distance(leg.from))?;
    Some(mount::rider_in_line(world, snapshot, first, (shell.position, shell.direction)))
}

/// A tank can fire while it stands on the mine that it has just laid, so its shells pass over its
/// own mines until they are armed.
fn struck_mine(shell: &Shell, snapshot: &Snapshot, rules: &Rules) -> Option<Entity> {
    let mut near = snapshot.mines.near(shell.position, rules.mines.radius + rules.shells.radius);
    near.find(|(_, mine)| mine.armed || mine.owner != shell.owner).map(|(entity, _)| *entity)
}

pub fn cancel(world: &mut World, rules: &Rules, events: &mut Vec<Event>) {
    let (shells, distance) = (in_order::<Shell>(world), rules.shells.cancel_distance);
    let mut places = SpatialIndex::default();
    places.refill(shells.iter().map(|entry| (entry.1.position, entry)));
    for (entity, shell) in &shells {
        let mut near = places.near(shell.position, distance + FASTEST_CLOSING);
        let met = near.find(|(other, them)| {
            // The shells of a fan leave the muzzle together.
            let is_twin = (them.owner, them.fired_at) == (shell.owner, shell.fired_at);
            !is_twin && closest_approach(shell, them) < distance && world.contains(*other)
        });
        if world.contains(*entity)
            && let Some((other, them)) = met
        {
            events.push(Event::ShellsCancelled { at: shell.position.lerp(them.position, 0.5) });
            for spent in [entity, other] {
                world.despawn(*spent).expect("both are still flying");
            }
        }
    }
}

/// Tiles between two shells when they were nearest during this tick.
fn closest_approach(a: &Shell, b: &Shell) -> f32 {
    distance_to_segment(Vec2::ZERO, a.previous - b.previous, a.position - b.position)
}
