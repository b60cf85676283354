//! Where everything that moves was when [`Sim::tick`](super::Sim::tick) last took note, in a fixed
//! order and quick to search by place. Systems read their neighbours here while they change the
//! world, so that none depends on who went first.

use super::light::{Beam, Lighting};
use super::math::{angle_of, turn_between};
use super::terrain::Terrain;
use super::versus::Side;
use super::{Awareness, Gun, Lob, Mine, Motion, Mount, Pose, Rules, Shell, Spec, Tank, TankId, Team};
use crate::level::{EnemyKind, Upgrade, Upgrades};
use glam::{IVec2, Vec2};
use hecs::{Component, Entity, World};
use std::f32::consts::PI;
use std::ops::Range;

/// The resources that a system may look at and not change.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub terrain: &'a Terrain,
    pub snapshot: &'a Snapshot,
    pub lighting: &'a Lighting,
    pub rules: &'static Rules,
    pub ticks: u32,
}

impl Field<'_> {
    /// Whether it is this tank's turn for the costly kinds of looking.
    pub fn glances(self, tank: TankId) -> bool {
        let every = self.rules.sight.glance_every;
        self.ticks % every == tank.0 % every
    }
}

/// Tiles.
const CELL: f32 = 2.0;

/// Items sorted by row and column, so that its cost follows their number and not the map's size.
#[derive(Clone)]
pub struct SpatialIndex<T> {
    items: Vec<(IVec2, Vec2, T)>,
    /// Each row that holds any, and where its items are.
    rows: Vec<(i32, Range<usize>)>,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { items: Vec::new(), rows: Vec::new() }
    }
}

impl<T> SpatialIndex<T> {
    pub fn refill(&mut self, items: impl Iterator<Item = (Vec2, T)>) {
        self.items.clear();
        self.items.extend(items.map(|(at, item)| (cell(at), at, item)));
        self.items.sort_by_key(|(cell, ..)| key(*cell));
        self.rows.clear();
        let mut end = 0;
        self.rows.extend(self.items.chunk_by(|a, b| a.0.y == b.0.y).map(|row| {
            end += row.len();
            (row[0].0.y, end - row.len()..end)
        }));
    }

    pub fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &T> {
        let (low, high) = (cell(point - reach), cell(point + reach));
        let rows = &self.rows[self.rows.partition_point(|(y, _)| *y < low.y)..];
        let rows =
            rows.iter().take_while(move |(y, _)| *y <= high.y).map(|(_, row)| &self.items[row.clone()]);
        rows.flat_map(move |row| {
            let start = row.partition_point(|(cell, ..)| cell.x < low.x);
            row[start..].iter().take_while(move |(cell, ..)| cell.x <= high.x)
        })
        .filter(move |(_, at, _)| at.distance_squared(point) <= reach * reach)
        .map(|(.., item)| item)
    }
}

/// Sorts places as a [`SpatialIndex`] lists them.
pub fn order_of(point: Vec2) -> i64 {
    key(cell(point))
}

fn cell(point: Vec2) -> IVec2 {
    (point / CELL).as_ivec2()
}

fn key(cell: IVec2) -> i64 {
    (i64::from(cell.y) << 32) + i64::from(cell.x)
}

/// What anyone who looks at a tank can tell.
#[derive(Clone, Copy, Debug)]
pub struct TankState {
    pub entity: Entity,
    pub id: TankId,
    /// The tank that it rides on, or else itself.
    pub rig: TankId,
    pub team: Team,
    /// Only a seat's tank in versus has one.
    pub side: Option<Side>,
    pub kind: Option<EnemyKind>,
    /// Radians either side of its nose from which shells glance off just now.
    pub armour: f32,
    /// It is an enemy or ally that knows of nobody.
    pub calm: bool,
    /// Tiles.
    pub radius: f32,
    pub weight: u32,
    pub immobile: bool,
    pub beam: Option<Beam>,
    pub upgrades: Upgrades,
    pub pose: Pose,
    pub velocity: Vec2,
    /// Its engine is pulling.
    pub driving: bool,
    /// It has only just fired.
    pub flashing: bool,
}

type TankParts<'a> =
    (Entity, &'a Tank, &'a Team, &'a Spec, &'a Pose, &'a Motion, &'a Gun, &'a Upgrades, Optional<'a>);
type Optional<'a> = (Option<&'a Mount>, Option<&'a Side>, Option<&'a Awareness>);

impl TankState {
    fn of(
        (entity, tank, team, spec, pose, motion, gun, upgrades, optional): TankParts,
        rules: &Rules,
    ) -> Self {
        let ((mount, side, awareness), driving) = (optional, motion.thrust != Vec2::ZERO);
        let glacis =
            if driving { 0.0 } else { rules.refits.glacis_arc * upgrades.rank(Upgrade::Glacis) as f32 };
        Self {
            entity,
            id: tank.id,
            rig: mount.map_or(tank.id, |mount| mount.carrier),
            team: *team,
            side: side.copied(),
            kind: tank.kind,
            armour: spec.armour.max(glacis),
            calm: awareness == Some(&Awareness::Calm),
            radius: spec.radius,
            weight: spec.weight,
            immobile: spec.speed == 0.0,
            beam: spec.beam,
            upgrades: *upgrades,
            pose: *pose,
            velocity: motion.velocity,
            driving,
            flashing: gun.flash > 0.0,
        }
    }

    /// Whether a shell that flies that way would glance off it.
    pub fn turns_away(&self, direction: Vec2) -> bool {
        self.armour >= PI
            || (self.armour > 0.0 && turn_between(self.pose.hull, angle_of(-direction)).abs() < self.armour)
    }

    /// Whether its armour, were it wider by `margin`, would face a gun at that place.
    pub fn faces(&self, gun: Vec2, margin: f32) -> bool {
        self.armour > 0.0
            && Self { armour: self.armour + margin, ..*self }.turns_away(self.pose.position - gun)
    }

    pub fn is_decoy(&self) -> bool {
        self.kind == Some(EnemyKind::Decoy)
    }
}

#[derive(Clone, Default)]
pub struct Snapshot {
    /// In the order of their ids.
    pub tanks: Vec<TankState>,
    tank_places: SpatialIndex<usize>,
    /// Tiles: the radius of a tank of the usual size.
    usual_radius: f32,
    /// Tiles by which the widest tank's radius is more than that.
    most_extra_radius: f32,
    pub shells: SpatialIndex<Shell>,
    pub mines: SpatialIndex<(Entity, Mine)>,
    pub lobs: Vec<(Entity, Lob)>,
}

impl Snapshot {
    pub fn take_tanks(&mut self, world: &mut World, rules: &Rules) {
        let mut tanks = world.view_mut::<TankParts>();
        // Ids only rise, so those that were here are still in order, and any others come after them.
        let (newest, mut moved) = (self.tanks.last().map(|tank| tank.id), false);
        self.tanks.retain_mut(|tank| {
            let now = tanks.get_mut(tank.entity).map(|parts| TankState::of(parts, rules));
            moved |= now.is_none_or(|now| now.pose.position != tank.pose.position);
            now.map(|now| *tank = now).is_some()
        });
        let kept = self.tanks.len();
        self.tanks.extend(
            tanks
                .iter_mut()
                .filter(|(_, tank, ..)| Some(tank.id) > newest)
                .map(|parts| TankState::of(parts, rules)),
        );
        self.tanks[kept..].sort_by_key(|tank| tank.id);
        if moved || self.tanks.len() > kept {
            self.tank_places.refill(self.tanks.iter().map(|tank| tank.pose.position).zip(0..));
            self.usual_radius = rules.driving.tank_radius;
            self.most_extra_radius =
                self.tanks.iter().map(|tank| tank.radius - self.usual_radius).fold(0.0, f32::max);
        }
    }

    pub fn take_all(&mut self, world: &mut World, rules: &Rules) {
        self.take_tanks(world, rules);
        self.shells.refill(in_order::<Shell>(world).into_iter().map(|(_, shell)| (shell.position, shell)));
        self.lobs = in_order(world);
        self.mines.refill(in_order::<Mine>(world).into_iter().map(|entry| (entry.1.position, entry)));
    }

    pub fn tank(&self, id: TankId) -> Option<&TankState> {
        let index = self.tanks.binary_search_by_key(&id, |tank| tank.id).ok()?;
        Some(&self.tanks[index])
    }

    /// `reach` is to the centre of a tank of the usual size. A wider one counts from further off.
    pub fn tanks_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &TankState> {
        let near =
            self.tank_places.near(point, reach + self.most_extra_radius).map(|index| &self.tanks[*index]);
        near.filter(move |tank| {
            let reach = reach + (tank.radius - self.usual_radius);
            tank.pose.position.distance_squared(point) <= reach * reach
        })
    }

    /// The enemies that count, which decoys do not.
    pub fn real_enemies(&self) -> impl Iterator<Item = &TankState> {
        self.team(Team::Enemy).filter(|enemy| !enemy.is_decoy())
    }

    pub fn team(&self, team: Team) -> impl Iterator<Item = &TankState> {
        self.tanks.iter().filter(move |tank| tank.team == team)
    }
}

/// Copies of one component, in an order that doesn't depend on how hecs stores them.
pub fn in_order<T: Component + Copy>(world: &World) -> Vec<(Entity, T)> {
    let mut query = world.query::<(Entity, &T)>();
    let mut found: Vec<_> = query.iter().map(|(entity, item)| (entity, *item)).collect();
    found.sort_unstable_by_key(|(entity, _)| entity.id());
    found
}
