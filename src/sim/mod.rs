//! The rules. An [`Input`] for each seat goes into a tick and [`Event`]s come out; the same level,
//! [`Setup`] and inputs give the same bits on every platform. A [`Match`] owns the [`Sim`] that is being played.
//!
//! Lengths are tiles: map pixels over `Level::tile.x`, on both axes and from the same origin.
//! Angles are radians, clockwise from east with Y down. Times are seconds, at 60 ticks to each.
//!
//! What moves is an entity in [`Sim::world`]:
//!
//! | Entity | Components |
//! |---|---|
//! | Any tank | [`Tank`], [`Team`], [`Spec`], [`Pose`], [`Previous`], [`Motion`], [`Health`], [`Protection`], [`Gun`], [`Command`], `Upgrades` |
//! | One that no seat drives, too | `Computer` |
//! | A squad tank, too | [`Duty`] |
//! | An enemy, too | [`Awareness`], [`Spotted`], [`Call`], and the behaviours that `kinds.rs` gives it |
//! | The rest | [`Shell`], [`Mine`], [`Lob`] or [`Pickup`] |
//! | A tank, or a pickup that the level placed, too | [`FromThing`] |
//!
//! What doesn't move is asked for by its index in `Level::things`: [`Sim::stands`],
//! [`Sim::is_on`] and [`Sim::thing_health`].

mod ai;
pub(crate) mod checksum;
mod components;
mod damage;
mod dead_end;
mod driving;
mod event;
mod forecast;
mod gun;
mod hints;
mod input;
mod kinds;
mod light;
mod lob;
pub(crate) mod math;
mod mine;
mod mount;
mod outlook;
mod pickup;
mod referee;
mod rescue;
mod rounds;
mod rules;
mod setup;
mod shell;
mod snapshot;
mod spawner;
mod spotting;
mod squad;
mod tally;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;
mod the_match;
mod upgrade;
mod versus;
mod wiring;

pub use crate::level::Difficulty;
pub use ai::{AimLine, Awareness, Bot, Call, Special, Stage};
pub use driving::Motion;
pub use event::Event;
pub use gun::Gun;
pub use hints::Hint;
pub use input::{Command, Input, Order, Spot};
pub use light::{Emitter, Light};
pub use lob::{Launcher, Lob, Payload};
pub use math::{TICK, TICKS_PER_SECOND};
pub use mine::Mine;
pub use mount::Mount;
pub use outlook::{Bearing, Goal, ShotPath};
pub use pickup::Pickup;
pub use referee::{Countdown, Ending, Loss, Outcome, Progress};
pub use rescue::Wreck;
pub use rounds::{Phase, Rounds};
pub use rules::{RULES, Rules, Spec};
pub use setup::{FromThing, Setup};
pub use shell::Shell;
pub use spawner::Wave;
pub use spotting::{Eyes, Spotted};
pub use squad::Duty;
pub use tally::{Kill, Kills, Tally};
pub use tank::{Health, Pose, Previous, Protection, Tank, TankId, Team};
pub use the_match::Match;
pub use upgrade::refitted;

use crate::level::Objective;
use damage::Harm;
use glam::Vec2;
use hecs::{Entity, World};
use snapshot::{Field, TankState};

/// One attempt at a mission, or one round of versus.
pub struct Sim {
    setup: Setup,
    world: World,
    terrain: terrain::Terrain,
    snapshot: snapshot::Snapshot,
    lighting: light::Lighting,
    factory: tank::Factory,
    squad: squad::Squad,
    referee: referee::Referee,
    conditions: versus::Conditions,
    rescues: rescue::Rescues,
    wiring: wiring::Wiring,
    hints: hints::Hints,
    intel: spotting::Intel,
    radio: ai::Radio,
    spawners: Vec<spawner::Spawner>,
    blasts: Vec<damage::Blast>,
    events: Vec<Event>,
    tally: Tally,
    ticks: u32,
    /// See [`Match::forecast`].
    is_forecast: bool,
}

impl Clone for Sim {
    fn clone(&self) -> Self {
        Self {
            world: components::clone(&self.world),
            terrain: self.terrain.clone(),
            snapshot: self.snapshot.clone(),
            lighting: self.lighting.clone(),
            factory: self.factory.clone(),
            squad: self.squad.clone(),
            referee: self.referee.clone(),
            rescues: self.rescues.clone(),
            wiring: self.wiring.clone(),
            hints: self.hints.clone(),
            intel: self.intel.clone(),
            radio: self.radio.clone(),
            spawners: self.spawners.clone(),
            blasts: self.blasts.clone(),
            events: self.events.clone(),
            ..*self
        }
    }
}

impl Sim {
    /// Runs one tick, with an input for each seat. A seat that is given none does nothing. It can
    /// go on after the mission has ended, without changing [`Sim::ending`].
    pub fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.ticks += 1;
        self.run_systems(inputs);
        if self.ending().is_none() {
            self.tally.count(&self.events);
        }
        if !self.is_forecast {
            self.judge();
        }
    }

    fn run_systems(&mut self, inputs: &[Input]) {
        let (rules, ticks, conditions, is_versus) =
            (self.rules(), self.ticks, self.conditions, self.is_versus());
        let Self { world, terrain, snapshot, lighting, factory, squad, referee, wiring, hints, .. } = self;
        let (intel, radio, spawners) = (&mut self.intel, &mut self.radio, &mut self.spawners);
        let (rescues, blasts, events) = (&mut self.rescues, &mut self.blasts, &mut self.events);

        squad::switch_lights(squad, snapshot, inputs, lighting, events);
        let field = Field { terrain, snapshot, lighting, rules, ticks };
        squad::obey(world, field, squad, inputs, conditions, events);
        ai::think(world, field, squad, referee, wiring, radio, events);
        driving::drive(world, field, squad);
        mount::ride(world, snapshot);
        snapshot.take_tanks(world, rules);

        let spares_squad = referee.is_won() || conditions.truce;
        let harm = &mut Harm {
            rules,
            spares_squad,
            is_forecast: self.is_forecast,
            blasts,
            happened: &mut wiring.happened,
            events,
        };
        driving::ram_crates(world, terrain, harm);
        driving::ram_tanks(world, snapshot, harm);
        gun::reload(world, snapshot, rules);
        shell::fly(world, terrain, snapshot, harm);
        shell::cancel(world, rules, harm.events);
        let (mut firing, laying) = gun::pull_triggers(world, snapshot, rules, harm.events);
        firing.extend(ai::volleys(world, snapshot, rules));
        shell::launch(&firing, ticks, world, terrain, snapshot, harm);
        mine::lay(world, &laying, rules, harm.events);
        let field = Field { terrain, snapshot, lighting, rules, ticks };
        lob::land(world, field, harm.blasts, harm.events);
        lob::throw(world, field, harm.events);
        versus::throw_bombs(world, field, conditions);
        mine::watch(world, field, harm.blasts, harm.events);
        damage::explode(world, terrain, snapshot, harm);
        mount::fall(world, snapshot, harm);
        pickup::collect(world, Field { terrain, snapshot, lighting, rules, ticks }, intel, wiring, events);
        light::burn(lighting, events, rules);
        ai::answer_decoys(world, Field { terrain, snapshot, lighting, rules, ticks }, radio, events);

        if referee.ending.is_none() {
            wiring::sound_alarms(terrain, wiring, events);
            wiring::press_plates(terrain, snapshot, wiring, events);
            let due = wiring.take_due(Field { terrain, snapshot, lighting, rules, ticks });
            wiring::carry_out(due, world, terrain, snapshot, spawners, hints, events);
            let field = Field { terrain, snapshot, lighting, rules, ticks };
            spawner::send_waves(world, field, spawners, factory, &mut wiring.happened, events);
            rescue::rescue(world, field, squad, rescues, factory, events);
            referee::let_allies_leave(world, field, referee, events);
        }
        snapshot.take_all(world, rules);

        let field = Field { terrain, snapshot, lighting, rules, ticks };
        let unseated = squad::pass_on_seats(world, field, squad, events);
        rescue::mark_wrecks(&unseated, field, squad, rescues, events);
        spotting::spot(world, field, referee, intel);
        hints::show(field, squad, hints, wiring, events);
        if is_versus {
            versus::conceal(world, field, conditions);
            spotting::spot_rivals(field, events, conditions, intel);
        }
    }

    /// Whether every seat fights for itself.
    pub fn is_versus(&self) -> bool {
        self.referee.objective == Objective::Versus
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

    /// In versus, the first seat of this seat's team: itself, unless the arena has teams.
    pub fn side(&self, seat: usize) -> usize {
        self.squad.sides.get(seat).copied().unwrap_or(seat)
    }

    /// The first seat's tank.
    pub fn selected(&self) -> Option<TankId> {
        self.squad.seats[0]
    }

    /// A tank's place in the squad, from 0.
    pub fn slot(&self, tank: TankId) -> Option<u32> {
        self.squad().iter().position(|member| *member == tank).map(|slot| slot as u32)
    }

    /// The slot of the next living tank that no other seat drives, going round.
    pub fn slot_after(&self, tank: TankId) -> Option<u32> {
        let (own, count) = (self.slot(tank)?, self.squad().len() as u32);
        let is_free = |id: TankId| id == tank || (self.tank(id).is_some() && !self.squad.is_seated(id));
        (1..=count).map(|step| (own + step) % count).find(|slot| is_free(self.squad()[*slot as usize]))
    }

    /// False only for a crate, barrel, lamp or base that has been destroyed.
    pub fn stands(&self, thing: usize) -> bool {
        self.thing_health(thing).is_none_or(|health| health.hp > 0)
    }

    /// False for an open gate, a light that is out, a thrown switch or an exit that has yet to appear.
    pub fn is_on(&self, thing: usize) -> bool {
        self.terrain.fixtures().get(thing).is_none_or(|fixture| fixture.on)
    }

    /// Whether the wiring still waits for it to happen.
    pub fn is_awaited(&self, thing: usize) -> bool {
        self.wiring.is_awaited(thing)
    }

    /// Whether it is one of those that a hunt is after.
    pub fn is_target(&self, enemy: TankId) -> bool {
        self.referee.objective == Objective::Hunt
            && self.snapshot.tank(enemy).is_some_and(|enemy| self.referee.wants(enemy))
    }

    /// Of a crate, barrel, lamp or base.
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
        self.squad.losses(self.progress())
    }

    /// Where the squad believes an enemy to be.
    pub fn known_position(&self, enemy: TankId) -> Option<Vec2> {
        spotting::known_position(&self.world, self.snapshot.tank(enemy)?)
    }

    fn field(&self) -> Field<'_> {
        let Self { terrain, snapshot, lighting, .. } = self;
        Field { terrain, snapshot, lighting, rules: self.rules(), ticks: self.ticks }
    }

    fn is_spotted(&self, enemy: &TankState) -> bool {
        self.world.get::<&Spotted>(enemy.entity).is_ok_and(|spotted| spotted.now)
    }
}
