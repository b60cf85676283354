//! What the player is told about the field. None of it gives away an enemy that the squad does not
//! know of, and the bot has no more to go on.

use super::ai::{Computer, watch};
use super::math::{heading, lowest};
use super::tank::Boss;
use super::terrain::{Material, Ray};
use super::{Awareness, Health, Sim, Spec, Spotted, Tank, TankId, Team};
use crate::level::{Objective, Upgrade};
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

impl Sim {
    /// Where the objective wants the player to look.
    pub fn bearings(&self) -> Vec<Bearing> {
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
        if !known().any(|enemy| referee.wants(enemy.id)) {
            let contours = enemies()
                .filter(|enemy| referee.wants(enemy.id))
                .filter_map(|enemy| self.known_position(enemy.id));
            point(Goal::Enemy, &mut self.nearest_to_squad(contours).into_iter());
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
        let idle = bearings.is_empty() && enemies().next().is_none() && self.progress().next_wave.is_none();
        let plates = if idle { Material::SWITCH.or(Material::TRIGGER) } else { Material::SWITCH };
        let awaited = self
            .wiring
            .awaited()
            .map(|thing| fixtures[thing])
            .filter(|thing| plates.includes(thing.material));
        let device = self.nearest_to_squad(awaited.map(|plate| plate.bounds.centre()));
        bearings.extend(device.map(|at| Bearing { to: Goal::Device, at }));
        bearings
    }

    fn nearest_to_squad(&self, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let leader = self.squad.leaders(&self.snapshot).next()?;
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
        met.sort_by_key(|(tank, ..)| tank.id);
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

    /// Where a shell that the tank fired now would go, from its centre to just past its first bounce.
    pub fn shot_path(&self, tank: TankId, from: Vec2, aim: f32) -> Vec<Vec2> {
        let Some(tank) = self.snapshot.tank(tank) else { return Vec::new() };
        let Ok(spec) = self.world.get::<&Spec>(tank.entity) else { return Vec::new() };
        let pierced = if tank.upgrades.has(Upgrade::Piercing) { Material::CRATE } else { Material::NOTHING };
        let stops = Material::STOPS_SHELLS.without(pierced);
        let legs =
            self.terrain.flight_stopped_by(stops, from, heading(aim), spec.shell_range, spec.bounces.min(1));
        [from].into_iter().chain(legs.map(|leg| leg.to)).collect()
    }
}
