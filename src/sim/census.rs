//! A copy of where everything that moves is, in a fixed order and quick to search by place.
//! Systems read their neighbours from here while they change the world.

use super::{Gun, Mine, Pickup, Pose, Shell, Tank, TankId, Team};
use crate::level::EnemyKind;
use glam::{IVec2, Vec2};
use hecs::{Component, Entity, World};

/// Tiles.
const CELL: f32 = 2.0;

/// Items sorted by row and column, so that its cost follows their number and not the map's size.
pub struct Scatter<T> {
    items: Vec<(i64, Vec2, T)>,
}

impl<T> Default for Scatter<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<T> Scatter<T> {
    fn refill(&mut self, items: impl Iterator<Item = (Vec2, T)>) {
        self.items.clear();
        self.items.extend(items.map(|(at, item)| (key(cell(at)), at, item)));
        self.items.sort_by_key(|(key, ..)| *key);
    }

    pub fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &T> {
        let (low, high) = (cell(point - reach), cell(point + reach));
        let row = move |y| {
            let (first, last) = (key(low.with_y(y)), key(high.with_y(y)));
            let start = self.items.partition_point(|(key, ..)| *key < first);
            self.items[start..].iter().take_while(move |(key, ..)| *key <= last)
        };
        (low.y..high.y + 1)
            .flat_map(row)
            .filter(move |(_, at, _)| at.distance_squared(point) <= reach * reach)
            .map(|(.., item)| item)
    }
}

fn cell(point: Vec2) -> IVec2 {
    (point / CELL).as_ivec2()
}

fn key(cell: IVec2) -> i64 {
    (i64::from(cell.y) << 32) + i64::from(cell.x)
}

/// What anyone who looks at a tank can tell.
#[derive(Clone, Copy, Debug)]
pub struct Blip {
    pub entity: Entity,
    pub id: TankId,
    pub team: Team,
    pub kind: EnemyKind,
    pub pose: Pose,
    pub velocity: Vec2,
    /// Its engine is pulling.
    pub driving: bool,
    /// It has only just fired.
    pub flashing: bool,
}

#[derive(Default)]
pub struct Census {
    /// In the order of their ids.
    pub tanks: Vec<Blip>,
    tank_places: Scatter<usize>,
    pub shells: Scatter<(Entity, Shell)>,
    pub mines: Scatter<(Entity, Mine)>,
    pub pickups: Scatter<(Entity, Pickup)>,
}

impl Census {
    pub fn count_tanks(&mut self, world: &mut World) {
        let tanks = world.query_mut::<(Entity, &Tank, &Pose, &Gun)>().into_iter();
        self.tanks.clear();
        self.tanks.extend(tanks.map(|(entity, tank, pose, gun)| Blip {
            entity,
            id: tank.id,
            team: tank.team,
            kind: tank.kind,
            pose: *pose,
            velocity: tank.velocity,
            driving: tank.thrust != Vec2::ZERO,
            flashing: gun.flash > 0.0,
        }));
        self.tanks.sort_by_key(|tank| tank.id);
        self.tank_places.refill(self.tanks.iter().map(|tank| tank.pose.position).zip(0..));
    }

    pub fn count_shells(&mut self, world: &World) {
        let shells = in_order::<Shell>(world).into_iter();
        self.shells.refill(shells.map(|entry| (entry.1.position, entry)));
    }

    pub fn count_mines(&mut self, world: &World) {
        let mines = in_order::<Mine>(world).into_iter();
        self.mines.refill(mines.map(|entry| (entry.1.position, entry)));
    }

    pub fn count_pickups(&mut self, world: &World) {
        let pickups = in_order::<Pickup>(world).into_iter();
        self.pickups.refill(pickups.map(|entry| (entry.1.position, entry)));
    }

    pub fn tank(&self, id: TankId) -> Option<&Blip> {
        let index = self.tanks.binary_search_by_key(&id, |tank| tank.id).ok()?;
        Some(&self.tanks[index])
    }

    pub fn tanks_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Blip> {
        self.tank_places.near(point, reach).map(|index| &self.tanks[*index])
    }

    pub fn team(&self, team: Team) -> impl Iterator<Item = &Blip> {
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
