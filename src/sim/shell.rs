//! Shells: they bounce off walls, cancel each other and hurt anyone.

use super::damage::{Blow, Fray};
use super::math::{TICK, distance_to_segment, heading, lowest};
use super::snapshot::{SpatialIndex, TankState, in_order};
use super::terrain::{Contact, Leg, Material};
use super::{Event, Rules, Spec, TankId, Team, mine, mount};
use crate::level::{Upgrade, Upgrades};
use glam::Vec2;
use hecs::World;

/// Tiles by which two shells can close on each other in a tick.
const FASTEST_CLOSING: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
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

pub fn launch(fray: &mut Fray, tank: &TankState, spec: &Spec) {
    let direction = heading(tank.pose.turret);
    let at = tank.pose.position + direction * spec.muzzle;
    fray.events.push(Event::Fired { tank: tank.id, team: tank.team, kind: tank.kind, at, direction });
    launch_one(fray, tank, spec, direction);
    if tank.upgrades.has(Upgrade::Fan) {
        for side in [-1.0, 1.0] {
            launch_one(fray, tank, spec, heading(tank.pose.turret + side * fray.rules.refits.fan));
        }
    }
}

fn launch_one(fray: &mut Fray, tank: &TankState, spec: &Spec, direction: Vec2) {
    let centre = tank.pose.position;
    let at = centre + direction * spec.muzzle;
    let mut shell = Shell {
        position: centre,
        previous: at,
        direction,
        speed: spec.shell_speed,
        owner: tank.id,
        rig: tank.rig,
        team: tank.team,
        age: 0.0,
        fired_from: centre,
        fired_at: fray.ticks,
        bounces_left: 0,
        range_left: spec.shell_range,
        bounced: false,
        upgrades: tank.upgrades,
    };
    // The shell starts at the tank's centre and may not bounce before the muzzle. So a barrel that
    // pokes into a wall wastes the shot, and neither fires through it nor hits its own tank.
    if advance(fray, &mut shell, spec.muzzle) {
        fray.world.spawn((Shell { bounces_left: spec.bounces, ..shell },));
    }
}

pub fn fly(fray: &mut Fray) {
    for (entity, mut shell) in in_order::<Shell>(fray.world) {
        shell.previous = shell.position;
        shell.age += TICK;
        let distance = shell.speed * TICK;
        if !advance(fray, &mut shell, distance) {
            fray.remove(entity);
        } else if let Ok(stored) = fray.world.query_one_mut::<&mut Shell>(entity) {
            *stored = shell;
        }
    }
}

/// Moves a shell on, and says whether it is still flying.
fn advance(fray: &mut Fray, shell: &mut Shell, mut distance: f32) -> bool {
    loop {
        let flight = fray.terrain.flight(shell.position, shell.direction, distance, 0).next();
        let leg = flight.expect("a flight has a first leg");
        let flown = leg.from.distance(leg.to);
        shell.position = leg.to;
        shell.range_left -= flown;
        distance = (distance - flown).max(0.0);
        if strike_tank(fray, shell, leg) || strike_mine(fray, shell) {
            return false;
        }
        match leg.ends_on {
            Some(wall) if wall.material == Material::WALL && shell.bounces_left > 0 => {
                bounce(shell, wall, fray.events)
            }
            Some(Contact { thing: Some(thing), material: Material::CRATE, .. })
                if shell.upgrades.has(Upgrade::Piercing) =>
            {
                fray.hit_thing(
                    thing,
                    Blow { at: shell.position, direction: shell.direction, amount: u32::MAX },
                )
            }
            None if shell.range_left > 0.0 => return true,
            contact => {
                spend(fray, shell, contact);
                return false;
            }
        }
    }
}

fn bounce(shell: &mut Shell, wall: Contact, events: &mut Vec<Event>) {
    (shell.position, shell.direction) = wall.rebound(shell.position, shell.direction);
    shell.bounces_left -= 1;
    shell.bounced = true;
    events.push(Event::Bounced { at: shell.position, direction: shell.direction });
}

fn spend(fray: &mut Fray, shell: &Shell, contact: Option<Contact>) {
    let (at, direction) = (shell.position, shell.direction);
    match contact.filter(|contact| contact.material != Material::WALL).and_then(|contact| contact.thing) {
        Some(thing) => fray.hit_thing(thing, Blow { at, direction, amount: 1 }),
        None => fray.events.push(Event::ShellSpent { at, direction }),
    }
}

fn strike_tank(fray: &mut Fray, shell: &Shell, leg: Leg) -> bool {
    let radius = fray.rules.shells.radius;
    let reach = fray.rules.driving.tank_radius + radius + leg.from.distance(leg.to);
    let struck = fray.snapshot.tanks_near(leg.to, reach).filter(|tank| {
        (shell.bounced || tank.rig != shell.rig)
            && !(shell.is_ricochet() && tank.team == shell.team)
            && distance_to_segment(tank.pose.position, leg.from, leg.to) < tank.radius + radius
            && fray.world.contains(tank.entity)
    });
    let struck = lowest(struck, |tank| tank.pose.position.distance(leg.from));
    struck.inspect(|tank| fray.shell_tank(mount::rider_in_line(fray, tank, shell), shell)).is_some()
}

/// A tank can fire while it stands on the mine that it has just laid, so its shells pass over its
/// own mines until they are armed.
fn strike_mine(fray: &mut Fray, shell: &Shell) -> bool {
    let mut near =
        fray.snapshot.mines.near(shell.position, fray.rules.mines.radius + fray.rules.shells.radius);
    let struck = near.find(|(_, mine)| mine.armed || mine.owner != shell.owner);
    struck.inspect(|(entity, _)| mine::set_off(fray.world, *entity, 0.0)).is_some()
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
        if let Some((other, them)) = met.filter(|_| world.contains(*entity)) {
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
