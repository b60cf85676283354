//! What the player is told about the field. None of it gives away an enemy that the squad does not
//! know of, and the bot has no more to go on.

use super::ai::{Computer, watch};
use super::math::{heading, lowest};
use super::mount::rider_in_line;
use super::snapshot::TankState;
use super::tank::Boss;
use super::terrain::{Material, Ray};
use super::upgrade::beats_armour;
use super::{Awareness, Eyes, Health, Sim, Spec, Spotted, Tank, TankId, Team};
use crate::level::{Footing, Objective, Upgrade};
use crate::order::Order;
use glam::Vec2;

/// Something for an off-screen pointer to point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub to: Goal,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Enemy,
    Base,
    Exit,
    Ally,
    /// A switch or trigger that something waits for.
    Device,
    /// A spawner that is about to send a tank.
    Wave,
}

/// Where a shell would go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShotPath {
    /// From the tank's centre, through each bounce.
    pub points: Vec<Vec2>,
    /// It ends on the armour of a tank that the squad knows of.
    pub glances: bool,
}

impl Sim {
    /// Where the objective wants the first seat to look.
    pub fn bearings(&self) -> Vec<Bearing> {
        self.bearings_for(0)
    }

    pub fn bearings_for(&self, seat: usize) -> Vec<Bearing> {
        let mut bearings = Vec::new();
        let mut point =
            |to, places: &mut dyn Iterator<Item = Vec2>| bearings.extend(places.map(|at| Bearing { to, at }));
        let (referee, fixtures) = (&self.referee, self.terrain.fixtures());
        let enemies = || self.snapshot.team(Team::Enemy);
        let known = || enemies().filter(|enemy| self.is_spotted(enemy));
        match referee.objective {
            Objective::Escape => point(Goal::Exit, &mut referee.exits(&self.terrain)),
            Objective::Defend => {
                point(Goal::Base, &mut referee.bases.iter().map(|base| fixtures[*base].bounds.centre()))
            }
            Objective::Escort => point(
                Goal::Ally,
                &mut referee.allies.iter().filter_map(|id| Some(self.snapshot.tank(*id)?.pose.position)),
            ),
            _ => {}
        }
        if referee.objective != Objective::Escape {
            point(Goal::Enemy, &mut known().map(|enemy| enemy.pose.position));
        }
        if !known().any(|enemy| referee.wants(enemy)) {
            let contours = enemies()
                .filter(|enemy| referee.wants(enemy))
                .filter_map(|enemy| self.known_position(enemy.id));
            point(Goal::Enemy, &mut self.nearest_to(seat, contours).into_iter());
        }
        point(
            Goal::Wave,
            &mut self
                .spawners
                .iter()
                .filter(|spawner| spawner.warned)
                .map(|spawner| spawner.recruit.position),
        );

        // A trigger may be a trap, so it is given away only when there is nothing else to do.
        let idle = bearings.is_empty()
            && self.snapshot.real_enemies().next().is_none()
            && self.progress().next_wave.is_none();
        let plates = if idle { Material::SWITCH.or(Material::TRIGGER) } else { Material::SWITCH };
        let awaited = self
            .wiring
            .awaited()
            .filter(|thing| !self.wiring.is_fatal(*thing))
            .map(|thing| fixtures[thing])
            .filter(|thing| plates.includes(thing.material));
        let device = self.nearest_to(seat, awaited.map(|plate| plate.bounds.centre()));
        bearings.extend(device.map(|at| Bearing { to: Goal::Device, at }));
        bearings
    }

    fn nearest_to(&self, seat: usize, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let leader = self.squad.leader(seat, &self.snapshot).or(self.squad.leaders(&self.snapshot).next())?;
        lowest(places, |place| place.distance(leader.pose.position))
    }

    /// The most that any enemy that the squad knows of has noticed. One that is fighting is always known.
    pub fn alarm(&self) -> Awareness {
        let mut enemies = self.world.query::<(&Awareness, &Spotted)>();
        enemies
            .iter()
            .filter(|(_, spotted)| spotted.now)
            .map(|(awareness, _)| *awareness)
            .max()
            .unwrap_or_default()
    }

    /// The name and health of each boss that the squad has met.
    pub fn bosses(&self) -> Vec<(String, Health)> {
        let mut query = self.world.query::<(&Tank, &Boss, &Health, Option<&Spotted>)>();
        let mut met: Vec<_> =
            query.iter().filter(|(.., spotted)| spotted.is_none_or(|spotted| spotted.met)).collect();
        met.order_by_key(|(tank, ..)| tank.id);
        met.into_iter().map(|(_, Boss(name), health, _)| (name.clone(), *health)).collect()
    }

    /// The far edge of what a watchful enemy can see, as so many points from one side to the other.
    /// There are none for one that is asleep or fighting.
    pub fn field_of_view(&self, enemy: TankId, points: u32) -> Vec<Vec2> {
        let Some(tank) = self.snapshot.tank(enemy) else { return Vec::new() };
        let mut parts = self.world.query_one::<(&Spec, &Awareness, &Computer)>(tank.entity);
        let Ok((spec, awareness @ (Awareness::Calm | Awareness::Searching), _)) = parts.get() else {
            return Vec::new();
        };
        if self.rules().old.sees_all_round {
            return Vec::new();
        }
        let edge = |point| {
            let direction = heading(
                tank.pose.turret + spec.crew.view_arc * (2.0 * point as f32 / (points - 1) as f32 - 1.0),
            );
            let length = watch::range(&spec.crew, *awareness, self.rules())
                / watch::remoteness(direction, self.rules());
            self.terrain.end_of_sight(Ray { from: tank.pose.position, direction, length, radius: 0.01 })
        };
        (0..points).map(edge).collect()
    }

    /// Where a shell that the tank fired now would go, as far as so many bounces or the armour that stops it.
    pub fn shot_path(&self, tank: TankId, from: Vec2, aim: f32, most_bounces: u32, eyes: Eyes) -> ShotPath {
        let mut path = ShotPath::default();
        let Some(tank) = self.snapshot.tank(tank) else { return path };
        let Ok(spec) = self.world.get::<&Spec>(tank.entity) else { return path };
        let pierced = if tank.upgrades.has(Upgrade::Piercing) { Material::CRATE } else { Material::NOTHING };
        let (stops, bounces) = (Material::STOPS_SHELLS.without(pierced), spec.bounces.min(most_bounces));
        path.points.push(from);
        let is_known = |other: &TankState| {
            (other.team == Team::Enemy || other.side.is_some()) && self.spotted(other.id, eyes).now
        };
        let mut is_through = false;
        for leg in self.terrain.flight_stopped_by(stops, from, heading(aim), spec.shell_range, bounces) {
            let (direction, length) = (leg.direction(), leg.length());
            let known = self.snapshot.tanks_near(leg.from.lerp(leg.to, 0.5), length / 2.0 + 1.0);
            let met = known.filter(|other| other.rig != tank.rig && is_known(other)).filter_map(|other| {
                let (offset, reach) =
                    (other.pose.position - leg.from, other.radius + self.rules().shells.radius);
                let depth = (reach * reach - direction.perp_dot(offset).powi(2)).sqrt();
                let distance = direction.dot(offset) - depth;
                (0.0..length).contains(&distance).then_some((other, distance))
            });
            if let Some((other, distance)) = lowest(met, |(_, distance)| *distance).filter(|_| !is_through) {
                let at = leg.from + direction * distance;
                let struck = rider_in_line(&self.world, &self.snapshot, other, (at, direction));
                if struck.turns_away(direction) && !beats_armour(tank.upgrades, struck, self.rules()) {
                    path.points.push(at);
                    return ShotPath { glances: true, ..path };
                }
                is_through = true;
            }
            path.points.push(leg.to);
        }
        path
    }

    /// Radians either side of a tank's nose from which shells glance off just now.
    pub fn armour(&self, tank: TankId) -> f32 {
        self.snapshot.tank(tank).map_or(0.0, |tank| tank.armour)
    }

    /// How the ground at a place changes driving.
    pub fn footing(&self, place: Vec2) -> Footing {
        self.terrain.footing(place)
    }

    /// Each gate or light on a beat, with the share of its period that is left until it changes.
    pub fn beats(&self) -> impl Iterator<Item = (usize, f32)> {
        let left = |tick: u32, period: u32| (tick.saturating_sub(self.ticks) as f32 / period as f32).min(1.0);
        self.wiring.beats().map(move |(thing, tick, period)| (thing, left(tick, period)))
    }
}
