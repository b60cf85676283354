//! The rules. An [`Input`] for each seat goes into a tick and [`Event`]s come out; the same level,
//! [`Setup`] and inputs give the same bits on every platform.
//!
//! Lengths are tiles: map pixels over `Level::tile.x`, on both axes and from the same origin.
//! Angles are radians, clockwise from east with Y down. Times are seconds, at 60 ticks to each.
//!
//! What moves is an entity in [`Sim::world`]:
//!
//! | Entity | Components |
//! |---|---|
//! | Any tank | [`Tank`], [`Team`], [`Spec`], [`Pose`], [`Previous`], [`Motion`], [`Health`], [`Protection`], [`Gun`], [`Command`] |
//! | One that no seat drives, too | `Computer` |
//! | A squad tank, too | [`Duty`] |
//! | An enemy, too | [`Awareness`], [`Spotted`], and the behaviours that `kinds.rs` gives it |
//! | The rest | [`Shell`], [`Mine`] or [`Pickup`] |
//! | A tank or pickup that the level placed, too | [`FromThing`] |
//!
//! What doesn't move is asked for by its index in `Level::things`: [`Sim::stands`] and
//! [`Sim::thing_health`].

mod ai;
mod checksum;
mod damage;
mod driving;
mod event;
mod gun;
mod input;
mod kinds;
mod math;
mod mine;
mod pickup;
mod referee;
mod replay;
mod rules;
mod setup;
mod shell;
mod snapshot;
mod spawner;
mod spotting;
mod squad;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;

pub use ai::{AimLine, Awareness, Bot};
pub use driving::Motion;
pub use event::Event;
pub use gun::Gun;
pub use input::{Command, Input, Order, Spot};
pub use math::{TICK, TICKS_PER_SECOND};
pub use mine::Mine;
pub use pickup::Pickup;
pub use referee::{Ending, Goal, Loss, Outcome, Pointer, Progress};
pub use replay::{Playback, Replay, ReplayError};
pub use rules::{Difficulty, RULES, Rules, Spec};
pub use setup::{FromThing, Setup};
pub use shell::Shell;
pub use spawner::Wave;
pub use spotting::Spotted;
pub use squad::Duty;
pub use tank::{Health, Pose, Previous, Protection, Tank, TankId, Team};

use glam::Vec2;
use hecs::{Entity, World};
use snapshot::{Field, TankState};

/// One attempt at one mission.
pub struct Sim {
    setup: Setup,
    world: World,
    terrain: terrain::Terrain,
    snapshot: snapshot::Snapshot,
    factory: tank::Factory,
    squad: squad::Squad,
    referee: referee::Referee,
    intel: spotting::Intel,
    radio: ai::Radio,
    spawners: Vec<spawner::Spawner>,
    blasts: Vec<damage::Blast>,
    events: Vec<Event>,
    ticks: u32,
}

impl Sim {
    /// Runs one tick, with an input for each seat. A seat that is given none does nothing. It can
    /// go on after the mission has ended, without changing [`Sim::ending`].
    pub fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.ticks += 1;
        let Self { world, terrain, snapshot, factory, squad, referee, intel, radio, .. } = self;
        let (spawners, blasts, events) = (&mut self.spawners, &mut self.blasts, &mut self.events);
        let (rules, ticks) = (self.setup.rules, self.ticks);

        let field = Field { terrain, snapshot, rules, ticks };
        squad::obey(world, field, squad, inputs, events);
        ai::think(world, field, squad, referee, radio, events);
        driving::drive(world, field, squad);
        snapshot.take_tanks(world, rules);

        let won = referee.is_won();
        let fray = &mut damage::Fray { world, terrain, snapshot, blasts, events, rules, ticks, won };
        driving::ram_crates(fray);
        gun::reload(fray.world, snapshot, rules);
        shell::fly(fray);
        shell::cancel(fray.world, rules, fray.events);
        gun::fire(fray);
        mine::watch(fray);
        damage::explode(fray);
        pickup::collect(world, snapshot, intel, rules, events);
        if referee.ending.is_none() {
            spawner::send_waves(world, Field { terrain, snapshot, rules, ticks }, spawners, factory, events);
        }
        snapshot.take_all(world, rules);

        let field = Field { terrain, snapshot, rules, ticks };
        squad::pass_on_seats(world, snapshot, squad, events);
        spotting::spot(world, field, intel);
        referee::show_hints(field, squad, referee);
        referee::judge(field, squad, spawners, referee, events);
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn rules(&self) -> &'static Rules {
        self.setup.rules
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
        self.snapshot.tank(id).map(|tank| tank.entity)
    }

    /// The squad by slot, the dead included.
    pub fn squad(&self) -> &[TankId] {
        &self.squad.members
    }

    /// The tank that each seat drives, if it has one left.
    pub fn seats(&self) -> &[Option<TankId>] {
        &self.squad.seats
    }

    /// The first seat's tank.
    pub fn selected(&self) -> Option<TankId> {
        self.squad.seats[0]
    }

    /// A tank's place in the squad, from 0.
    pub fn slot(&self, tank: TankId) -> Option<u32> {
        self.squad().binary_search(&tank).ok().map(|slot| slot as u32)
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
        self.referee.ending
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| ending.outcome)
    }

    pub fn tanks_lost(&self) -> u32 {
        self.squad().len() as u32 - self.progress().tanks_alive
    }

    /// Where the squad believes an enemy to be.
    pub fn known_position(&self, enemy: TankId) -> Option<Vec2> {
        spotting::known_position(&self.world, self.snapshot.tank(enemy)?)
    }

    fn field(&self) -> Field<'_> {
        Field { terrain: &self.terrain, snapshot: &self.snapshot, rules: self.rules(), ticks: self.ticks }
    }

    fn is_spotted(&self, enemy: &TankState) -> bool {
        self.world.get::<&Spotted>(enemy.entity).is_ok_and(|spotted| spotted.now)
    }
}
