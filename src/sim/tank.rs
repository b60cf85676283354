//! What every tank is made of, and how one takes the field.

use super::ai::{Brain, Call, Computer, Routine, Special};
use super::driving::Ram;
use super::math::{Dice, turn_between};
use super::terrain::Terrain;
use super::{
    AimLine, Awareness, Command, Duty, FromThing, Gun, Launcher, Motion, Mount, Payload, Setup, Spec,
    Spotted, kinds, refitted,
};
use crate::level::{Attack, Build, EnemyKind, Upgrade};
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

#[derive(Clone, Debug, Serialize)]
pub struct Tank {
    pub id: TankId,
    pub name: String,
    /// `None` for the squad's own model.
    pub kind: Option<EnemyKind>,
}

/// On a tank whose health is shown under this name.
#[derive(Clone, Serialize)]
pub struct Boss(pub String);

/// Seconds left in which a tank can't be hurt.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Protection {
    /// From a pickup.
    pub shield: f32,
    /// From having just been hurt.
    pub grace: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pose {
    pub position: Vec2,
    pub hull: f32,
    /// From east, not from the hull.
    pub turret: f32,
}

/// A tank's pose one tick ago.
#[derive(Clone, Copy, Debug, Serialize)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, Serialize)]
pub struct Recruit {
    /// The index in `Level::things` of itself or its spawner.
    pub thing: usize,
    pub team: Team,
    pub kind: Option<EnemyKind>,
    pub name: String,
    pub hp: Option<u32>,
    /// It comes from the level, and never changes.
    #[serde(skip)]
    pub build: Build,
    pub position: Vec2,
    pub facing: f32,
    /// In place of its kind's.
    pub routine: Option<Routine>,
    pub mount: Option<Mount>,
}

impl Recruit {
    /// Its kind's numbers, as the level and then the difficulty change them.
    pub fn spec(&self, Setup { rules, difficulty, .. }: Setup) -> Spec {
        let (mut spec, build) = (rules.tanks.of_kind(self.kind), &self.build);
        let size = build.size.unwrap_or(1.0);
        spec.hp = self.hp.unwrap_or(spec.hp).max(1);
        (spec.radius, spec.muzzle) = (spec.radius * size, spec.muzzle * size);
        spec.weight += size as u32 - u32::from(size >= 1.0);
        spec.speed = if self.mount.is_some() { 0.0 } else { build.speed.unwrap_or(spec.speed) };
        spec.shells = build.shells.unwrap_or(spec.shells);
        spec.bounces = build.bounces.unwrap_or(spec.bounces);
        let extras = build.extras;
        spec.armour = extras.armour.map_or(spec.armour, |whole| whole / 2.0);
        spec.shell_range = extras.range.unwrap_or(spec.shell_range);
        spec.ammo = extras.ammo;
        if extras.ram > 0 && self.kind == Some(EnemyKind::Heavy) {
            spec.crew.standoff = 0.0;
        }
        // Mines that a level did not mention would spoil a count of shells.
        spec.mines = extras.mines.unwrap_or(if extras.ammo.is_some() { 0 } else { spec.mines });
        if let Some(reload) = build.reload {
            // A crew would otherwise pause for longer than the level asks.
            (spec.reload, spec.crew.pause) = (reload, spec.crew.pause.min(reload));
        }
        let spec = refitted(spec, build.upgrades, rules);
        let handicap = rules.tanks.handicap(difficulty);
        match self.team {
            Team::Player => handicap.for_friend(Spec { beam: spec.beam.or(rules.tanks.squad.beam), ..spec }),
            Team::Enemy => handicap.for_enemy(spec),
        }
    }
}

/// Makes the tanks of one attempt.
#[derive(Clone, Serialize)]
pub struct Factory {
    #[serde(skip)]
    pub setup: Setup,
    dice: Dice,
    /// Whether the squad carries flares, which are for the night.
    flares: bool,
    /// The factor on an enemy's hit points.
    toughness: f32,
    /// How many so far.
    pub made: u32,
}

impl Factory {
    pub fn new(setup: Setup, flares: bool, toughness: f32) -> Self {
        Self { setup, dice: Dice::new(setup.seed), flares, toughness, made: 0 }
    }

    /// The computer drives it until a seat takes it over.
    pub fn spawn(&mut self, world: &mut World, terrain: &Terrain, recruit: Recruit) -> (Entity, TankId) {
        let (id, spec) = (TankId(self.made), recruit.spec(self.setup));
        self.made += 1;
        let toughness = if recruit.team == Team::Enemy { self.toughness } else { 1.0 };
        let mut health = Health::full((spec.hp as f32 * toughness).round() as u32);
        health.lose(recruit.build.damage.min(health.max - 1));
        let Recruit { thing, team, kind, name, build, position, facing, routine, mount, .. } = recruit;
        let room = mount.is_none().then(|| terrain.clearance(spec.radius).room_near(position));
        let position = room.flatten().unwrap_or(position);
        let pose = Pose { position, hull: facing, turret: facing };
        let mut dice = self.dice.split();
        let coin = dice.chance(0.5);

        let mut parts = EntityBuilder::new();
        parts.add_bundle((Tank { id, name, kind }, team, spec, pose, Previous(pose), Motion::default()));
        parts.add_bundle((health, Protection::default(), Gun::new(&spec), Command::default()));
        parts.add_bundle((Brain::new(pose, dice), FromThing(thing), build.upgrades));
        if kind != Some(EnemyKind::Decoy) {
            parts.add(Computer);
        }
        match kind {
            Some(kind) => kinds::equip(parts.add(Awareness::Calm), kind, &spec, coin),
            None => drop(parts.add(Duty::usual(self.setup.rules))),
        }
        let charges = build.extras.special.is_some_and(|special| special.attack == Attack::Charge);
        let ram = build.extras.ram.max(u32::from(charges));
        if ram > 0 || build.upgrades.has(Upgrade::Dozer) {
            parts.add(Ram::hurting(ram));
        }
        if let Some(attack) = build.extras.special {
            parts.add_bundle((Special::new(attack, &spec), AimLine::default()));
        }
        if let Some(routine) = routine {
            parts.add(routine.starting_at(position));
        }
        if let Some(mount) = mount {
            parts.add(mount);
        }
        if let Some(name) = build.boss {
            parts.add(Boss(name));
        }
        let (rules, has_rack) = (self.setup.rules, build.upgrades.has(Upgrade::Flares));
        if kind.is_none() && (self.flares || has_rack && !rules.old.plain_upgrades) && !rules.old.no_flares {
            let reload = rules.flare.reload * if has_rack { rules.refits.flare_reload } else { 1.0 };
            parts.add(Launcher::new(Payload::Flare, reload));
        }
        if team == Team::Enemy {
            parts.add_bundle((Spotted::default(), Call::default()));
        }
        (world.spawn(parts.build()), id)
    }
}
