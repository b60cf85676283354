//! What every tank is made of, and how one takes the field.

use super::ai::{Brain, Computer, Routine};
use super::math::{Dice, turn_between};
use super::terrain::Terrain;
use super::{Awareness, Command, Duty, Gun, Motion, Setup, Spec, Spotted, kinds};
use crate::level::EnemyKind;
use glam::Vec2;
use hecs::{Entity, EntityBuilder, World};
use serde::{Deserialize, Serialize};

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
    pub name: String,
    /// `None` for the squad's own model.
    pub kind: Option<EnemyKind>,
}

/// Seconds left in which a tank can't be hurt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Protection {
    /// From a pickup.
    pub shield: f32,
    /// From having just been hurt.
    pub grace: f32,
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
#[derive(Clone, Debug)]
pub struct Recruit {
    pub team: Team,
    pub kind: Option<EnemyKind>,
    pub name: String,
    pub hp: Option<u32>,
    pub position: Vec2,
    pub facing: f32,
    /// In place of its kind's.
    pub routine: Option<Routine>,
}

/// Makes the tanks of one attempt.
pub struct Factory {
    setup: Setup,
    dice: Dice,
    /// How many so far.
    pub made: u32,
}

impl Factory {
    pub fn new(setup: Setup) -> Self {
        Self { setup, dice: Dice::new(setup.seed), made: 0 }
    }

    /// The computer drives it until a seat takes it over.
    pub fn spawn(&mut self, world: &mut World, terrain: &Terrain, recruit: Recruit) -> (Entity, TankId) {
        let Recruit { team, kind, name, hp, position, facing, routine } = recruit;
        let id = TankId(self.made);
        self.made += 1;
        let tanks = &self.setup.rules.tanks;
        let (usual, handicap) = (tanks.of_kind(kind), tanks.handicap(self.setup.difficulty));
        let spec = Spec { hp: hp.unwrap_or(usual.hp).max(1), ..usual };
        let spec = if team == Team::Player { handicap.for_friend(spec) } else { handicap.for_enemy(spec) };
        let position = terrain.clearance(spec.radius).room_near(position).unwrap_or(position);
        let pose = Pose { position, hull: facing, turret: facing };
        let mut dice = self.dice.split();
        let coin = dice.chance(0.5);

        let mut parts = EntityBuilder::new();
        parts.add_bundle((Tank { id, name, kind }, team, spec, pose, Previous(pose), Motion::default()));
        parts.add_bundle((Health::full(spec.hp), Protection::default(), Gun::new(&spec), Command::default()));
        parts.add_bundle((Computer, Brain::new(pose, dice)));
        match kind {
            Some(kind) => kinds::equip(parts.add(Awareness::Calm), kind, coin),
            None => drop(parts.add(Duty::Hold)),
        }
        if let Some(routine) = routine {
            parts.add(routine.starting_at(position));
        }
        if team == Team::Enemy {
            parts.add(Spotted::default());
        }
        (world.spawn(parts.build()), id)
    }
}
