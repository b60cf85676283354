//! The rules. An [`Input`] goes into each tick and [`Event`]s come out; the same level, seed and
//! inputs give the same bits on every platform.
//!
//! Lengths are tiles: map pixels over `Level::tile.x`, on both axes and from the same origin.
//! Angles are radians, clockwise from east with Y down. Times are seconds, at 60 ticks to each.
//!
//! What moves is an entity in [`Sim::world`]:
//!
//! | Entity | Components |
//! |---|---|
//! | Any tank | [`Tank`], [`Pose`], [`Previous`], [`Health`], [`Gun`], [`Command`] |
//! | A squad tank, too | [`Duty`] |
//! | An enemy, too | [`Awareness`], [`Spotted`], [`AimLine`] |
//! | The rest | [`Shell`], [`Mine`] or [`Pickup`] |
//! | A tank or pickup that the level placed, too | [`FromThing`] |
//!
//! What doesn't move is asked for by its index in `Level::things`: [`Sim::stands`] and
//! [`Sim::thing_health`].

mod ai;

mod census;
mod checksum;
mod damage;
mod event;
mod gun;
mod input;
mod math;
mod mine;
mod mission;
mod pickup;
mod replay;
mod setup;
mod shell;
mod spawner;
mod spotting;
mod squad;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;

pub use ai::{AimLine, Awareness, Bot};

pub use event::Event;
pub use gun::Gun;
pub use input::{Command, Input, Order, Spot};
pub use math::{TICK, TICKS_PER_SECOND};
pub use mine::Mine;
pub use mission::{Ending, Goal, Loss, Outcome, Pointer, Progress};
pub use pickup::Pickup;
pub use replay::{Playback, Replay, ReplayError};
pub use setup::FromThing;
pub use shell::Shell;
pub use spawner::Wave;
pub use spotting::Spotted;
pub use squad::Duty;
pub use tank::{Health, Pose, Previous, Tank, TankId, Team};
pub use tuning::{Difficulty, TUNING};

use census::Blip;
use glam::Vec2;
use hecs::{Entity, World};

/// One attempt at one mission.
pub struct Sim {
    world: World,
    terrain: terrain::Terrain,
    census: census::Census,
    squad: squad::Squad,
    mission: mission::Mission,
    intel: spotting::Intel,
    radio: ai::Radio,
    spawners: Vec<spawner::Spawner>,
    blasts: Vec<damage::Blast>,
    events: Vec<Event>,
    dice: math::Dice,
    difficulty: Difficulty,
    tanks_made: u32,
    ticks: u32,
}

impl Sim {
    /// Runs one tick. It can go on after the mission has ended, without changing [`Sim::ending`].
    pub fn tick(&mut self, input: &Input) {
        self.events.clear();
        self.ticks += 1;

        squad::obey(self, input);
        ai::drive_mates(self);
        ai::drive_enemies(self);

        tank::drive(self);
        tank::ram_crates(self);
        gun::reload(self);
        shell::fly(self);
        shell::cancel(self);
        gun::fire(self);
        mine::watch(self);
        damage::explode(self);
        pickup::collect(self);
        self.take_census();

        spawner::send_waves(self);
        squad::pass_on_selection(self);
        spotting::spot(self);
        mission::show_hints(self);
        mission::judge(self);
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The entity of a tank that is still alive.
    pub fn tank(&self, id: TankId) -> Option<Entity> {
        self.census.tank(id).map(|tank| tank.entity)
    }

    /// The squad by slot, the dead included.
    pub fn squad(&self) -> &[TankId] {
        &self.squad.members
    }

    pub fn selected(&self) -> Option<TankId> {
        self.squad.selected
    }

    /// The slot of the next living tank after the selected one, going round.
    pub fn next_slot(&self) -> Option<u32> {
        let living = || (0..).zip(self.squad()).filter(|(_, id)| self.tank(**id).is_some());
        let later = living().find(|(_, id)| Some(**id) > self.selected());
        later.or_else(|| living().next()).map(|(slot, _)| slot)
    }

    /// False only for a crate, barrel or base that has been destroyed.
    pub fn stands(&self, thing: usize) -> bool {
        self.thing_health(thing).is_none_or(|health| health.hp > 0)
    }

    /// Of a crate, barrel or base.
    pub fn thing_health(&self, thing: usize) -> Option<Health> {
        self.terrain.fixtures().get(thing)?.health
    }

    /// Seconds of radar left.
    pub fn radar(&self) -> f32 {
        self.intel.radar
    }

    /// `None` while the mission is running.
    pub fn ending(&self) -> Option<Ending> {
        self.mission.ending
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| ending.outcome)
    }

    pub fn tanks_lost(&self) -> u32 {
        let so_far = || (self.squad().len() - self.census.team(Team::Player).count()) as u32;
        self.ending().map_or_else(so_far, |ending| ending.tanks_lost)
    }

    fn leader(&self) -> Option<&Blip> {
        self.census.tank(self.squad.selected?)
    }

    fn is_spotted(&self, enemy: &Blip) -> bool {
        self.world.get::<&Spotted>(enemy.entity).is_ok_and(|spotted| spotted.now)
    }

    /// Where the squad believes an enemy to be.
    pub fn known_position(&self, enemy: TankId) -> Option<Vec2> {
        let enemy = self.census.tank(enemy)?;
        let spotted = *self.world.get::<&Spotted>(enemy.entity).ok()?;
        let pose = if spotted.now { Some(enemy.pose) } else { spotted.last_known };
        pose.map(|pose| pose.position)
    }

    fn remove(&mut self, entity: Entity) {
        self.world.despawn(entity).expect("nothing is removed twice");
    }

    fn take_census(&mut self) {
        self.census.count_tanks(&mut self.world);
        self.census.count_shells(&self.world);
        self.census.count_mines(&self.world);
    }
}
