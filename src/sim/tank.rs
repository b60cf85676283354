//! Tanks, and how they drive.

use super::ai::{Awareness, Brain};
use super::census::{Blip, Census};
use super::math::{TICK, angle_of, heading, run_down, turn_between, turn_towards};
use super::terrain::Matter;
use super::tuning::{Spec, TUNING};
use super::{AimLine, Command, Duty, Gun, Sim, Spotted, damage};
use crate::level::EnemyKind;
use glam::Vec2;
use hecs::{Entity, EntityBuilder};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Names one tank for a whole mission. Ids are never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TankId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    Player,
    Enemy,
}

#[derive(Clone, Debug)]
pub struct Tank {
    pub id: TankId,
    pub team: Team,
    /// The squad's tanks count as gunners.
    pub kind: EnemyKind,
    pub name: String,
    /// Its place in the squad, from 0.
    pub slot: Option<u32>,
    /// Tiles a second, as it really moved.
    pub velocity: Vec2,
    /// Tiles.
    pub travelled: f32,
    /// Seconds left.
    pub shield: f32,
    /// Seconds left in which it can't be hurt again.
    pub grace: f32,
    pub(super) spec: Spec,
    /// The velocity that its engine is giving it.
    pub(super) thrust: Vec2,
    /// Seconds spent leaning on a crate.
    ramming: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub hull: f32,
    /// From east, not from the hull.
    pub turret: f32,
}

/// A tank's pose one tick ago.
#[derive(Clone, Copy, Debug)]
pub struct Previous(pub Pose);

impl Previous {
    /// The pose `share` of the way from this one to `now`, turning the short way round.
    pub fn towards(self, now: Pose, share: f32) -> Pose {
        let turn = |from, to| from + turn_between(from, to) * share;
        Pose {
            position: self.0.position.lerp(now.position, share),
            hull: turn(self.0.hull, now.hull),
            turret: turn(self.0.turret, now.turret),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Health {
    pub hp: u32,
    pub max: u32,
}

impl Health {
    pub(super) fn full(hp: u32) -> Self {
        Self { hp: hp.max(1), max: hp.max(1) }
    }

    /// Says whether this took the last hit point.
    pub(super) fn lose(&mut self, amount: u32) -> bool {
        let fatal = (1..=amount).contains(&self.hp);
        self.hp = self.hp.saturating_sub(amount);
        fatal
    }
}

/// A tank that is yet to take the field.
pub struct Recruit {
    pub team: Team,
    pub kind: EnemyKind,
    pub name: String,
    pub hp: Option<u32>,
    pub position: Vec2,
    pub facing: f32,
}

pub fn spawn(sim: &mut Sim, recruit: Recruit) -> (Entity, TankId) {
    let Recruit { team, kind, name, hp, position, facing } = recruit;
    let id = TankId(sim.tanks_made);
    sim.tanks_made += 1;
    let spec = sim.difficulty.spec(team, kind, hp);
    let position = sim.terrain.room_near(position).unwrap_or(position);
    let pose = Pose { position, hull: facing, turret: facing };
    let tank = Tank {
        id,
        team,
        kind,
        name,
        slot: (team == Team::Player).then(|| sim.squad.enlist(id)),
        velocity: Vec2::ZERO,
        travelled: 0.0,
        shield: 0.0,
        grace: 0.0,
        spec,
        thrust: Vec2::ZERO,
        ramming: 0.0,
    };
    let mut parts = EntityBuilder::new();
    parts.add_bundle((tank, pose, Previous(pose), Health::full(spec.hp), Gun::new(&spec)));
    parts.add_bundle((Command::default(), Brain::new(pose, sim.dice.split())));
    match team {
        Team::Player => parts.add(Duty::Hold),
        Team::Enemy => parts.add_bundle((Awareness::Calm, AimLine::default(), Spotted::default())),
    };
    (sim.world.spawn(parts.build()), id)
}

pub fn drive(sim: &mut Sim) {
    let tanks = sim.world.query_mut::<(&mut Tank, &mut Pose, &mut Previous, &Command)>();
    for (tank, pose, previous, command) in tanks {
        previous.0 = *pose;
        run_down(&mut tank.shield);
        run_down(&mut tank.grace);
        pose.turret = command.aim().unwrap_or(pose.turret);
        if tank.spec.speed == 0.0 {
            continue;
        }
        steer(tank, pose, command.drive());
        let step = tank.thrust * TICK;
        let step = step + jostle(&sim.census, sim.squad.selected, tank, pose.position, step);
        if step != Vec2::ZERO {
            pose.position = sim.terrain.slide(pose.position, step);
        }
        tank.velocity = (pose.position - previous.0.position) / TICK;
        tank.travelled += tank.velocity.length() * TICK;
    }
    sim.census.count_tanks(&mut sim.world);
}

/// The tank sets off the way it is told at once, and gains full speed as the hull comes round.
fn steer(tank: &mut Tank, pose: &mut Pose, drive: Vec2) {
    let mut wanted = drive * tank.spec.speed;
    if let Some(direction) = drive.try_normalize() {
        pose.hull = turn_towards(pose.hull, angle_of(direction), tank.spec.hull_turn * TICK);
        let aligned = heading(pose.hull).dot(direction).max(0.0);
        wanted *= TUNING.turning_speed + (1.0 - TUNING.turning_speed) * aligned;
    }
    tank.thrust += (wanted - tank.thrust).clamp_length_max(tank.spec.speed * TICK / TUNING.spin_up);
}

/// How far its neighbours push a tank that means to take `step`. Of each pair, one has the right of
/// way and shoves the other aside, so two tanks never jam in a gap.
fn jostle(census: &Census, selected: Option<TankId>, tank: &Tank, position: Vec2, step: Vec2) -> Vec2 {
    let touching = 2.0 * TUNING.tank_radius;
    let precedence =
        |id, kind, driving| (kind == EnemyKind::Heavy, Some(id) == selected, driving, Reverse(id));
    let own = precedence(tank.id, tank.kind, step != Vec2::ZERO);
    let push = |other: &Blip| {
        let apart = position + step - other.pose.position;
        let yields = own < precedence(other.id, other.kind, other.driving);
        let share = match other.kind {
            EnemyKind::Sentry => 1.0,
            _ if yields => 0.8,
            _ => 0.3,
        };
        let tie_break = if yields { Vec2::X } else { -Vec2::X };
        apart.try_normalize().unwrap_or(tie_break) * (touching - apart.length()) * share
    };
    let near = census.tanks_near(position + step, touching);
    near.filter(|other| other.id != tank.id).map(push).sum()
}

/// A heavy breaks the crates that it drives into.
pub fn ram_crates(sim: &mut Sim) {
    let mut rammed = Vec::new();
    for (tank, pose) in sim.world.query_mut::<(&mut Tank, &Pose)>() {
        if tank.kind != EnemyKind::Heavy {
            continue;
        }
        let mut touching = sim.terrain.near(pose.position, TUNING.tank_radius + 0.03, Matter::CRATE);
        let ahead = touching.find(|contact| contact.normal.dot(tank.thrust) < -0.1);
        tank.ramming = ahead.map_or(0.0, |_| tank.ramming + TICK);
        if let Some(contact) = ahead.filter(|_| tank.ramming >= TUNING.ram_time) {
            tank.ramming = 0.0;
            rammed.push((tank.id, pose.position - contact.normal * contact.distance, contact));
        }
    }
    rammed.sort_by_key(|(id, ..)| *id);
    for (_, at, contact) in rammed {
        if let Some(thing) = contact.thing {
            damage::hit_thing(sim, thing, damage::Blow { at, direction: -contact.normal, amount: 1 });
        }
    }
}
