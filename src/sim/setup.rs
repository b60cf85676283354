//! From a level to the first tick.

use super::ai::Brain;
use super::math::Dice;
use super::mission::Mission;
use super::spawner::Spawner;
use super::spotting::{self, Intel};
use super::tank::{self, Recruit};
use super::terrain::Terrain;
use super::{Difficulty, Pickup, Sim, Team, mission};
use crate::level::{Class, EnemyKind, Level, Objective, Thing};
use hecs::Entity;

/// On each tank and pickup that the level placed: its index in `Level::things`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FromThing(pub usize);

impl Sim {
    pub fn new(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        let tile = if level.tile.x > 0.0 { level.tile.x } else { 1.0 };
        let mut sim = Self {
            world: Default::default(),
            terrain: Terrain::new(level, tile),
            census: Default::default(),
            squad: Default::default(),
            mission: Mission { objective: level.objective, ..Mission::default() },
            intel: Intel { limited: level.spotting, ..Intel::default() },
            radio: Default::default(),
            spawners: Vec::new(),
            blasts: Vec::new(),
            events: Vec::new(),
            dice: Dice::new(seed),
            difficulty,
            tanks_made: 0,
            ticks: 0,
        };
        for (index, thing) in level.things.iter().enumerate() {
            if let Some(entity) = sim.place(index, thing, tile) {
                sim.world.insert_one(entity, FromThing(index)).expect("it was just spawned");
            }
        }
        sim.take_census();
        sim.census.count_pickups(&sim.world);
        sim.mission.enemies_total = sim.progress().enemies_left;
        sim.radio.last_report = sim.leader().map(|leader| leader.pose.position);
        if level.objective == Objective::Defend {
            let centre = |base: &usize| sim.terrain.fixtures()[*base].bounds.centre();
            sim.radio.bases = sim.mission.bases.iter().map(centre).collect();
        }
        spotting::spot(&mut sim);
        mission::show_hints(&mut sim);
        sim
    }

    /// Brings in what the terrain doesn't hold, and returns its entity if it has one.
    fn place(&mut self, index: usize, thing: &Thing, tile: f32) -> Option<Entity> {
        let position = thing.centre / tile;
        let recruit = |team, kind, hp| Recruit {
            team,
            kind,
            hp,
            name: thing.name.clone(),
            position,
            facing: thing.facing,
        };
        match &thing.class {
            Class::Player { hp, .. } => {
                return Some(tank::spawn(self, recruit(Team::Player, EnemyKind::Gunner, *hp)).0);
            }
            Class::Enemy { kind, hp, route, .. } => {
                let (entity, _) = tank::spawn(self, recruit(Team::Enemy, *kind, *hp));
                if let (Some(route), Ok(brain)) = (route, self.world.query_one_mut::<&mut Brain>(entity)) {
                    brain.patrol(route, tile);
                }
                return Some(entity);
            }
            &Class::Pickup { kind } => return Some(self.world.spawn((Pickup { kind, position },))),
            &Class::Spawner { kind, count, after, every, .. } => self.spawners.push(Spawner {
                name: thing.name.clone(),
                position,
                kind,
                left: count,
                due: after,
                every,
                warned: false,
            }),
            Class::Base { .. } => self.mission.bases.push(index),
            Class::Exit => self.mission.exits.push(index),
            Class::Hint { text, .. } => drop(self.mission.hints.insert(index, text.clone())),
            Class::Crate { .. } | Class::Wall | Class::Barrel | Class::Bush | Class::Prop | Class::Water => {}
            Class::Ally { .. }
            | Class::Light { .. }
            | Class::Gate { .. }
            | Class::Switch
            | Class::Trigger => {}
        }
        None
    }
}
