//! A player for when there is none. It knows what the screen and its pointers show, has a good
//! player's reflexes and aim, and acts only through [`Input`].

mod chores;
mod leading;
mod marksman;
mod patience;
mod reading;
mod seeking;
mod tactics;

use super::ground::{self, Errand};
use super::gunnery::{Mark, is_safe};
use super::operator::{Operator, Plan, Turret};
use super::pilot::Trip;
use super::{Body, Situation, make_way};
use crate::level::Objective;
use crate::sim::math::{Dice, TICKS_PER_SECOND, angle_of, lowest, turn_between};
use crate::sim::snapshot::TankState;
use crate::sim::terrain::{Material, Terrain};
use crate::sim::upgrade::beats_armour;
use crate::sim::{Event, Eyes, Health, Input, Protection, Sim, TankId};
use chores::Chores;
use glam::Vec2;
use marksman::Marksman;
use patience::Patience;
use std::f32::consts::PI;

pub struct Bot {
    seat: usize,
    /// It is slow and inaccurate.
    novice: bool,
    /// It goes straight at what it knows of: no banks, flanking, sneaking or mines, and no heed of a boss's tells.
    brawler: bool,
    /// In versus it knows what a shared screen shows, and not only what its side sees and hears.
    shares_screen: bool,
    operator: Operator,
    errand: Errand,
    exploring: Errand,
    target: Option<TankId>,
    /// The pickup that it is going for, and for how many seconds it has been.
    fetching: Option<(Vec2, f32)>,
    given_up: Vec<Vec2>,
    /// The exits that it has found no way to, since it last tried them all.
    barred_exits: Vec<Vec2>,
    /// Where the enemies are that it has found no way to, since a gate last moved.
    barred_foes: Vec<Vec2>,
    /// Where the enemy is that it has been after.
    last_quarry: Option<Vec2>,
    patience: Patience,
    marksman: Marksman,
    /// The ground that enemies watch, as it was at the last look.
    watched: Vec<(Vec2, f32)>,
    /// How many they were. One more is a reason to think again about its way.
    watchers: usize,
    /// For [`Situation::chart`], with the terrain's wear when it was made.
    chart: Option<(Option<Terrain>, u64)>,
    chores: Chores,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self {
            seat: 0,
            novice: false,
            brawler: false,
            shares_screen: false,
            // Split, or it would roll the same numbers as a `Sim` with this seed.
            operator: Operator::new(Dice::new(!seed).split()),
            errand: Errand::default(),
            exploring: Errand::default(),
            target: None,
            fetching: None,
            given_up: Vec::new(),
            barred_exits: Vec::new(),
            barred_foes: Vec::new(),
            last_quarry: None,
            patience: Patience::default(),
            marksman: Marksman::default(),
            watched: Vec::new(),
            watchers: 0,
            chart: None,
            chores: Chores::default(),
        }
    }

    /// Stands in for a newcomer: it has the same ideas, and poor hands.
    pub fn novice(seed: u64) -> Self {
        Self { novice: true, ..Self::new(seed) }
    }

    /// The yardstick: it has the same hands, and none of the ideas.
    pub fn brawler(seed: u64) -> Self {
        Self { brawler: true, ..Self::new(seed) }
    }

    /// Each seat's bot rolls dice of its own.
    pub fn in_seat(mut self, seat: usize) -> Self {
        (0..seat).for_each(|_| self.operator.dice = self.operator.dice.split());
        Self { seat, ..self }
    }

    /// For versus against people who share a screen, and so see more than their own tanks do.
    pub fn sharing_a_screen(self, shares_screen: bool) -> Self {
        Self { shares_screen, ..self }
    }

    /// What to pass to the next `Sim::tick`.
    pub fn input(&mut self, sim: &Sim) -> Input {
        let Some(leader) = sim.squad.leader(self.seat, &sim.snapshot) else {
            return Input::default();
        };
        let mut parts = sim.world.query_one::<(Body, &Health)>(leader.entity);
        let Ok((body, health)) = parts.get() else {
            return Input::default();
        };
        if sim.conditions.aim_only {
            self.operator.pilot.halt();
            (self.target, self.given_up, self.barred_foes, self.chart) = Default::default();
            return Input::default();
        }
        let rules = sim.rules();
        let crew = if self.novice { &rules.tanks.novice } else { &rules.tanks.bot };
        let (mut eyes, mut unknown) = (Eyes::Shared, Vec::new());
        if sim.is_versus() && !self.shares_screen {
            eyes = Eyes::of(sim, self.seat..self.seat + 1);
            unknown.extend(sim.squad().iter().filter(|tank| !sim.spotted(**tank, eyes).now));
        }
        let me = Situation {
            crew,
            side: leader.side,
            eyes,
            unknown: &unknown,
            spares_decoys: !self.brawler,
            ..Situation::new(sim.field(), body)
        };
        let mut foes = reading::known_foes(sim, &me);
        if !self.brawler {
            foes.retain(|foe| !foe.is_decoy());
            let watchers = foes.iter().filter(|foe| foe.calm).count();
            if watchers > self.watchers {
                self.operator.pilot.halt();
            }
            if me.glances() || watchers != self.watchers {
                (self.watched, self.watchers) = (reading::watched(sim, &foes), watchers);
            }
        }
        let chart = self.chart.take().filter(|(_, wear)| *wear == sim.terrain.wear() && sim.ticks > 1);
        let (chart, watched) = (
            chart.map_or_else(|| reading::chart(sim), |(chart, _)| chart),
            std::mem::take(&mut self.watched),
        );
        let me = Situation { chart: chart.as_ref().unwrap_or(me.terrain), watched: &watched, ..me };
        let input = self.decide(sim, &me, &foes, *health);
        (self.chart, self.watched) = (Some((chart, sim.terrain.wear())), watched);
        input
    }

    fn decide(&mut self, sim: &Sim, me: &Situation, foes: &[TankState], health: Health) -> Input {
        let is_on_a_beat = |thing: usize| sim.beats().any(|(gate, _)| gate == thing);
        let is_new_way =
            |event: &Event| matches!(event, Event::GateMoved { thing, .. } if !is_on_a_beat(*thing));
        if sim.events().iter().any(is_new_way) {
            self.barred_foes.clear();
            self.operator.pilot.halt();
        }
        self.chores.note_gates(sim);
        let target = self.pick_target(sim, me, foes);
        let plan = self.plan(sim, me, target, foes, health);
        let aim_lines = reading::aim_lines(sim, me, !self.brawler);
        let command =
            self.operator.carry_out(me, plan, &aim_lines, &mut me.rules.pilot.effort_per_tick.clone());
        // Nobody clicks sixty times a second.
        if sim.ticks % (TICKS_PER_SECOND / 2) != 1 {
            return command.into();
        }
        let select = if std::mem::take(&mut self.chores.wants_another_tank) {
            sim.slot_after(me.id)
        } else {
            leading::fitter_tank(sim, health)
        };
        // The squad flanks armour that it is sent at.
        let squad_target = if self.brawler {
            target.filter(|target| target.armour == 0.0)
        } else {
            tactics::pinned(sim, me, foes).or(target.filter(|target| !target.calm))
        };
        let wants_headlights = self.brawler || leading::wants_headlights(sim, foes);
        Input {
            command: leading::flare(sim, me, self.quarry(sim, me, &sim.bearings()))
                .map_or(command, |place| command.lobbing(place)),
            select,
            order: if self.seat == 0 { leading::order(sim, me, squad_target) } else { None },
            lights: sim.is_night() && wants_headlights != sim.has_lights_on(me.id),
        }
    }

    /// The nearest known enemy that it has a straight shot at, or at a barrel beside.
    fn pick_target(&mut self, sim: &Sim, me: &Situation, foes: &[TankState]) -> Option<TankState> {
        let loyalty = |enemy: &TankState| {
            if Some(enemy.id) == self.target { me.rules.bot.loyalty } else { 1.0 }
        };
        let remoteness = |enemy: &TankState| me.distance(enemy.pose.position) * loyalty(enemy);
        let open = foes.iter().filter(|foe| {
            let place = foe.pose.position;
            let can_be_hurt = self.brawler
                || !foe.faces(me.at(), if foe.calm { 0.05 } else { me.rules.ground.firing_margin })
                || beats_armour(me.upgrades(), foe, me.rules);
            let is_open = can_be_hurt && me.terrain.has_line_of_fire(me.at(), place, Material::STOPS_SHELLS);
            remoteness(foe) < me.crew.sight
                && me.distance(place) < me.rules.sight.range
                && (is_open || (!self.brawler && !self.patience.is_lost() && handy_barrel(me, foe).is_some()))
                && (self.brawler || !tactics::is_best_left_alone(sim, me, foe, foes))
        });
        let target = lowest(open.copied(), remoteness);
        let id = target.map(|enemy| enemy.id);
        if id.is_some() && id != self.target {
            self.operator.gunnery.startle(me, &mut self.operator.dice);
        }
        self.target = id;
        target
    }

    fn plan(
        &mut self,
        sim: &Sim,
        me: &Situation,
        target: Option<TankState>,
        foes: &[TankState],
        health: Health,
    ) -> Plan {
        let bearings = sim.bearings();
        let chore = self.chores.carry_on(sim, me, &self.operator.pilot);
        let quarry = chore.as_ref().map_or_else(|| self.quarry(sim, me, &bearings), |chore| chore.enemy);
        self.last_quarry = quarry;
        if self.patience.runs_out(sim, me) && !tactics::is_pressed(sim) {
            self.barred_foes.extend(quarry);
            self.chores.take_one_up(sim, me);
        }
        let trip = if let Some(trip) = make_way::for_ally(me) {
            Some(trip)
        } else if let Some(pickup) = self.pickup(sim, me, health, target.is_some()) {
            Some(Trip::to(pickup))
        } else if let Some(place) = target
            .filter(|foe| !self.brawler && !foe.calm)
            .and_then(|foe| self.marksman.reachable(me, ground::flank(me, &foe)?))
        {
            Some(Trip::to(place))
        } else if let Some(enemy) =
            target.filter(|enemy| chore.is_some() || stops_to_fight(sim, me, enemy, quarry))
        {
            self.sidestep(me, enemy.pose.position)
        } else if let Some(wreck) = (0..sim.seats().len()).find_map(|seat| sim.wreck(seat)) {
            Some(Trip::to(wreck.at))
        } else if let Some(trip) = self.outwit(sim, me, quarry, foes) {
            Some(trip)
        } else if let Some(chore) = &chore {
            self.stalk_thing(me, chore, foes).or(Some(chore.trip))
        } else {
            self.seek(sim, me, quarry, &bearings)
        };
        let bank = self.bank(sim, me, target, chore.as_ref(), quarry, foes);
        let turret = match (target, chore.as_ref().and_then(|chore| chore.mark)) {
            (Some(enemy), _) => Turret::Engage(mark(me, &enemy)),
            (None, Some(mark)) if chore.is_some_and(|chore| chore.is_urgent) => {
                let aim = angle_of(mark.position - me.at());
                Turret::Laid { aim, fire: turn_between(me.pose.turret, aim).abs() < me.rules.bot.laid }
            }
            (None, Some(mark)) => Turret::Engage(mark),
            (None, None) => bank.unwrap_or_else(|| self.lay_on_hidden(me, quarry, foes)),
        };
        let lay_mine = !self.brawler && reading::is_time_for_a_mine(sim, me, foes);
        Plan { trip: trip.map(|trip| trip.breaching(me.rules.bot.detour)), turret, lay_mine, lob: None }
    }

    /// It keeps moving from one firing position to the next.
    fn sidestep(&mut self, me: &Situation, foe: Vec2) -> Option<Trip> {
        let (dice, range) = (&mut self.operator.dice, me.crew.standoff);
        self.errand.hurry(me);
        let place =
            self.errand.renew(me.rules.bot.sidestep_time, || ground::firing_position(me, dice, foe, range));
        place.map(Trip::to)
    }

    /// With no clear shot, it digs through the crates.
    fn lay_on_hidden(&self, me: &Situation, quarry: Option<Vec2>, foes: &[TankState]) -> Turret {
        let Some(place) = quarry.filter(|place| me.distance(*place) < me.crew.sight) else {
            return Turret::Ahead;
        };
        // A boss that cannot be hurt yet has to be roused.
        let is_futile = |foe: &TankState| {
            foe.pose.position == place
                && !(foe.calm && foe.armour >= PI)
                && foe.faces(me.at(), me.rules.ground.firing_margin)
        };
        if !self.operator.pilot.is_under_way()
            && (self.brawler || !(foes.iter().any(is_futile) || self.marksman.is_stalking()))
            && me.terrain.has_line_of_fire(me.at(), place, Material::WALL.or(Material::BASE))
        {
            return Turret::Engage(Mark::still(place));
        }
        Turret::watching(me, place)
    }
}

/// The enemy itself, or better, a barrel beside it.
fn mark(me: &Situation, enemy: &TankState) -> Mark {
    handy_barrel(me, enemy)
        .map_or(Mark { position: enemy.pose.position, velocity: enemy.velocity }, Mark::still)
}

fn handy_barrel(me: &Situation, enemy: &TankState) -> Option<Vec2> {
    let mut barrels = reading::barrels_by(me, enemy).map(|barrel| barrel.position);
    barrels.find(|barrel| {
        me.terrain.has_line_of_fire(me.at(), *barrel, Material::OPAQUE)
            && is_safe(me, angle_of(*barrel - me.at()), me.distance(*barrel))
    })
}

fn stops_to_fight(sim: &Sim, me: &Situation, enemy: &TankState, quarry: Option<Vec2>) -> bool {
    let place = enemy.pose.position;
    match sim.referee.objective {
        Objective::Defend => {
            me.distance(place) < me.rules.bot.guard_distance
                || quarry.is_some_and(|quarry| quarry.distance(place) < me.rules.bot.raid_spread)
        }
        Objective::Escape => {
            me.distance(place) < me.crew.standoff + me.rules.bot.hurried_fight_slack
                && sim.snapshot.tank(me.id).is_some_and(|own| {
                    let shielded = sim.world.get::<&Protection>(own.entity).is_ok_and(|own| own.shield > 0.0);
                    !shielded && !sim.referee.is_at_exit(me.field(), own)
                })
        }
        _ => me.distance(place) < me.crew.standoff + me.rules.bot.fight_slack,
    }
}
