//! Shells: they bounce off walls, cancel each other and hurt anyone.

use super::census::{Blip, in_order};
use super::damage::{self, Blow};
use super::math::{TICK, distance_to_segment, heading, lowest};
use super::terrain::{Contact, Leg, Matter};
use super::tuning::{Spec, TUNING};
use super::{Event, Sim, TankId, Team, mine};
use crate::level::EnemyKind;
use glam::Vec2;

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
    pub team: Team,
    /// The kind of tank that fired it.
    pub kind: EnemyKind,
    /// Seconds.
    pub age: f32,
    pub(super) fired_from: Vec2,
    /// The tick.
    pub(super) fired_at: u32,
    pub(super) bounces_left: u32,
    /// Tiles.
    pub(super) range_left: f32,
    /// Until it has, it can't hit its owner.
    pub(super) bounced: bool,
}

pub fn launch(sim: &mut Sim, tank: &Blip, spec: &Spec) {
    let (centre, direction) = (tank.pose.position, heading(tank.pose.turret));
    let at = centre + direction * spec.muzzle;
    sim.events.push(Event::Fired { tank: tank.id, team: tank.team, kind: tank.kind, at, direction });
    let mut shell = Shell {
        position: centre,
        previous: at,
        direction,
        speed: spec.shell_speed,
        owner: tank.id,
        team: tank.team,
        kind: tank.kind,
        age: 0.0,
        fired_from: centre,
        fired_at: sim.ticks,
        bounces_left: 0,
        range_left: spec.shell_range,
        bounced: false,
    };
    // It flies down the barrel with no bounce to spend: a muzzle poked into a wall neither shoots
    // through it nor throws the shell back at the gunner.
    if advance(sim, &mut shell, spec.muzzle) {
        sim.world.spawn((Shell { bounces_left: spec.bounces, ..shell },));
    }
}

pub fn fly(sim: &mut Sim) {
    for (entity, mut shell) in in_order::<Shell>(&sim.world) {
        shell.previous = shell.position;
        shell.age += TICK;
        let distance = shell.speed * TICK;
        if !advance(sim, &mut shell, distance) {
            sim.remove(entity);
        } else if let Ok(stored) = sim.world.query_one_mut::<&mut Shell>(entity) {
            *stored = shell;
        }
    }
    sim.census.count_shells(&sim.world);
}

/// Moves a shell on, and says whether it is still flying.
fn advance(sim: &mut Sim, shell: &mut Shell, mut distance: f32) -> bool {
    loop {
        let flight = sim.terrain.flight(shell.position, shell.direction, distance, 0).next();
        let leg = flight.expect("a flight has a first leg");
        let flown = leg.from.distance(leg.to);
        shell.position = leg.to;
        shell.range_left -= flown;
        distance = (distance - flown).max(0.0);
        if strike_tank(sim, shell, leg) || strike_mine(sim, shell) {
            return false;
        }
        match leg.ends_on {
            Some(wall) if wall.matter == Matter::WALL && shell.bounces_left > 0 => bounce(sim, shell, wall),
            None if shell.range_left > 0.0 => return true,
            contact => {
                spend(sim, shell, contact);
                return false;
            }
        }
    }
}

fn bounce(sim: &mut Sim, shell: &mut Shell, wall: Contact) {
    (shell.position, shell.direction) = wall.rebound(shell.position, shell.direction);
    shell.bounces_left -= 1;
    shell.bounced = true;
    sim.events.push(Event::Bounced { at: shell.position, direction: shell.direction });
}

fn spend(sim: &mut Sim, shell: &Shell, contact: Option<Contact>) {
    let (at, direction) = (shell.position, shell.direction);
    match contact.filter(|contact| contact.matter != Matter::WALL).and_then(|contact| contact.thing) {
        Some(thing) => damage::hit_thing(sim, thing, Blow { at, direction, amount: 1 }),
        None => sim.events.push(Event::ShellSpent { at, direction }),
    }
}

fn strike_tank(sim: &mut Sim, shell: &Shell, leg: Leg) -> bool {
    let reach = TUNING.tank_radius + TUNING.shell_radius;
    let struck = sim.census.tanks_near(leg.to, reach + leg.from.distance(leg.to)).filter(|tank| {
        (shell.bounced || tank.id != shell.owner)
            && distance_to_segment(tank.pose.position, leg.from, leg.to) < reach
            && sim.world.contains(tank.entity)
    });
    let Some(&tank) = lowest(struck, |tank| tank.pose.position.distance(leg.from)) else {
        return false;
    };
    damage::shell_tank(sim, &tank, shell);
    true
}

/// A shell starts above the mine that its tank has just laid, and must leave that one alone.
fn strike_mine(sim: &mut Sim, shell: &Shell) -> bool {
    let near = sim.census.mines.near(shell.position, TUNING.mine_radius + TUNING.shell_radius);
    let mut struck = near.filter(|(_, mine)| mine.armed || mine.owner != shell.owner);
    let Some(&(entity, _)) = struck.next() else {
        return false;
    };
    drop(struck);
    mine::set_off(sim, entity, 0.0);
    true
}

pub fn cancel(sim: &mut Sim) {
    let fastest_closing = 0.5;
    for (entity, shell) in in_order::<Shell>(&sim.world) {
        if !sim.world.contains(entity) {
            continue;
        }
        let near = sim.census.shells.near(shell.position, TUNING.cancel_distance + fastest_closing);
        let met = { near }
            .find(|(other, them)| *other != entity && meet(&shell, them) && sim.world.contains(*other));
        if let Some(&(other, them)) = met {
            sim.events.push(Event::ShellsCancelled { at: shell.position.lerp(them.position, 0.5) });
            sim.remove(entity);
            sim.remove(other);
        }
    }
}

/// Whether two shells came together at any moment of this tick.
fn meet(a: &Shell, b: &Shell) -> bool {
    distance_to_segment(Vec2::ZERO, a.previous - b.previous, a.position - b.position) < TUNING.cancel_distance
}
