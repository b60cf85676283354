//! A player for when there is none. It knows what the screen and its pointers show, has a good
//! player's reflexes and aim, and acts only through [`Input`].

mod chores;
mod leading;
mod marksman;
mod patience;
mod reading;
mod tactics;

use super::ground::{self, Errand};
use super::gunnery::Mark;
use super::operator::{Operator, Plan, Turret};
use super::pilot::Trip;
use super::{Body, Situation, make_way};
use crate::level::{Objective, PickupKind};
use crate::sim::math::{Dice, TICK, TICKS_PER_SECOND, angle_of, lowest, turn_between};
use crate::sim::snapshot::{TankState, in_order};
use crate::sim::terrain::{Material, Terrain};
use crate::sim::upgrade::beats_armour;
use crate::sim::{Bearing, Event, Goal, Health, Input, Pickup, Protection, Sim, TankId};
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
        let me = Situation {
            crew,
            side: leader.side,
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
        let is_new_way = |event: &Event| matches!(event, Event::GateMoved { thing, .. } if sim.beats().all(|(gate, _)| gate != *thing));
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
                && (is_open || (!self.brawler && handy_barrel(me, foe).is_some()))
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
            let (place, dice) = (enemy.pose.position, &mut self.operator.dice);
            self.errand.hurry(me);
            self.errand
                .renew(me.rules.bot.sidestep_time, || {
                    ground::firing_position(me, dice, place, me.crew.standoff)
                })
                .map(Trip::to)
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

    fn seek(
        &mut self,
        sim: &Sim,
        me: &Situation,
        quarry: Option<Vec2>,
        bearings: &[Bearing],
    ) -> Option<Trip> {
        let rules = &me.rules.bot;
        let allies = || sim.referee.allies.iter().filter_map(|ally| me.snapshot.tank(*ally));
        let escorted = allies().filter(|ally| ally.driving && sim.referee.objective == Objective::Escort);
        let trip = if let Some(place) = quarry {
            // An enemy that it doesn't know to be there has to be flushed out from close by.
            let known = me.others_near(place, 0.01).any(|enemy| sim.is_spotted(enemy));
            Some(if known { Trip::to_fire_at(place, me.crew.standoff) } else { Trip::to(place) })
        } else if let Some(ally) = lowest(escorted, |ally| me.distance(ally.pose.position)) {
            Some(Trip::to(ally.pose.position + ally.velocity.normalize_or_zero() * rules.escort_lead))
        } else if let Some(base) = nearest(me.at(), bearings, Goal::Base) {
            if sim.progress().next_wave.is_none() && sim.snapshot.real_enemies().next().is_none() {
                self.chores.take_one_up(sim, me);
            }
            return (me.distance(base) > rules.guard_distance)
                .then(|| Trip::to_fire_at(base, rules.guard_post));
        } else {
            self.pick_exit(me, bearings).map(Trip::to)
        };
        if trip.is_none_or(|trip| self.operator.pilot.is_cut_off_from(me, trip.to)) {
            // It turns to the wiring only once it has tried every enemy that it knows of.
            match quarry.filter(|place| !self.is_barred(me, *place)) {
                Some(place) => self.barred_foes.push(place),
                None => self.chores.take_one_up(sim, me),
            }
        }
        trip.or_else(|| {
            self.exploring.hurry(me);
            self.exploring
                .renew(rules.explore_time, || ground::distant_place(me, &mut self.operator.dice))
                .map(Trip::to)
        })
    }

    fn is_barred(&self, me: &Situation, foe: Vec2) -> bool {
        self.barred_foes.iter().any(|place| place.distance(foe) < me.rules.pilot.goal_jump)
    }

    /// The nearest that it has not found barred.
    fn pick_exit(&mut self, me: &Situation, bearings: &[Bearing]) -> Option<Vec2> {
        let exits = || bearings.iter().filter(|bearing| bearing.to == Goal::Exit).map(|exit| exit.at);
        if exits().all(|exit| self.barred_exits.contains(&exit)) {
            self.barred_exits.clear();
        }
        let exit =
            lowest(exits().filter(|exit| !self.barred_exits.contains(exit)), |exit| me.distance(*exit))?;
        if self.operator.pilot.is_cut_off_from(me, exit) && self.operator.pilot.has_just_searched() {
            self.barred_exits.push(exit);
        }
        Some(exit)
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

    /// A pickup that is worth the trip.
    fn pickup(&mut self, sim: &Sim, me: &Situation, health: Health, fighting: bool) -> Option<Vec2> {
        let rules = &me.rules.bot;
        let reach = |kind| match kind {
            PickupKind::Repair if health.hp == health.max => 0.0,
            PickupKind::Repair if health.hp <= rules.low_hp => me.crew.sight,
            _ if fighting => rules.fighting_pickup_reach,
            _ => rules.pickup_reach,
        };
        let near = in_order::<Pickup>(&sim.world).into_iter().map(|(_, pickup)| pickup);
        let pursued = |place| self.fetching.is_some_and(|(fetching, _)| fetching == place);
        let wanted = near.filter(|pickup| {
            let stretch = if pursued(pickup.position) { 2.0 } else { 1.0 };
            me.distance(pickup.position) < me.crew.sight.min(stretch * reach(pickup.kind))
                && !self.given_up.contains(&pickup.position)
        });
        let place = lowest(wanted.map(|pickup| pickup.position), |place| {
            if pursued(*place) { 0.0 } else { me.distance(*place) }
        })?;
        let spent = match self.fetching {
            Some((fetching, spent)) if fetching == place => spent + TICK,
            _ => 0.0,
        };
        if spent > rules.pickup_patience || self.operator.pilot.is_done_with(me, place) {
            self.given_up.push(place);
        }
        self.fetching = Some((place, spent));
        Some(place)
    }

    /// Where the enemy is, or was last seen, that it should deal with next. A decoy fools a brawler.
    fn quarry(&self, sim: &Sim, me: &Situation, bearings: &[Bearing]) -> Option<Vec2> {
        let (rules, objective) = (&me.rules.bot, sim.referee.objective);
        let foes =
            sim.snapshot.tanks.iter().filter(|tank| me.is_foe(tank) && (self.brawler || !tank.is_decoy()));
        let enemies = foes.filter(|enemy| objective != Objective::Hunt || sim.is_target(enemy.id));
        let ward = nearest(me.at(), bearings, Goal::Base).or(nearest(me.at(), bearings, Goal::Ally));
        let urgency = |place: &Vec2| {
            let last_of_all = if self.is_barred(me, *place) { 1000.0 } else { 0.0 };
            let is_same = ward.is_none() && self.last_quarry.is_some_and(|last| last.distance(*place) < 1.0);
            let resolve = if is_same { rules.resolve } else { 0.0 };
            last_of_all - resolve
                + me.distance(*place)
                + ward.map_or(0.0, |ward| rules.base_urgency * ward.distance(*place))
        };
        let next = lowest(enemies.filter_map(|enemy| sim.known_position(enemy.id)), urgency)?;
        // It doesn't stray from an ally, nor from a base while waves are still to come.
        let strays = ward.is_some_and(|ward| ward.distance(next) > rules.perimeter);
        let on_guard = strays && (objective == Objective::Escort || sim.progress().next_wave.is_some());
        (!on_guard && objective != Objective::Escape).then_some(next)
    }
}

/// The enemy itself, or better, a barrel beside it.
fn mark(me: &Situation, enemy: &TankState) -> Mark {
    handy_barrel(me, enemy)
        .map_or(Mark { position: enemy.pose.position, velocity: enemy.velocity }, Mark::still)
}

fn handy_barrel(me: &Situation, enemy: &TankState) -> Option<Vec2> {
    let mut barrels = reading::barrels_by(me, enemy).map(|barrel| barrel.position);
    barrels.find(|barrel| me.terrain.has_line_of_fire(me.at(), *barrel, Material::OPAQUE))
}

fn nearest(from: Vec2, bearings: &[Bearing], goal: Goal) -> Option<Vec2> {
    let places = bearings.iter().filter(|bearing| bearing.to == goal).map(|bearing| bearing.at);
    lowest(places, |place| place.distance(from))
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
