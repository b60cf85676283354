//! A player for when there is none. It knows what the screen and its pointers show, has a good
//! player's reflexes and aim, and acts only through [`Input`].

mod chores;
mod leading;

use super::ground::{self, Errand};
use super::gunnery::{Mark, is_danger_close};
use super::operator::{Operator, Plan, Turret};
use super::pilot::Trip;
use super::{AimLine, Body, Situation, bank, make_way};
use crate::level::{Objective, PickupKind};
use crate::sim::math::{Dice, TICK, TICKS_PER_SECOND, angle_of, lowest, run_down, turn_between};
use crate::sim::snapshot::{TankState, in_order};
use crate::sim::terrain::Material;
use crate::sim::{Bearing, Goal, Health, Input, Pickup, Protection, Sim, TankId, Team};
use chores::Chores;
use glam::Vec2;

pub struct Bot {
    seat: usize,
    /// A novice doesn't pick targets for the squad, swap a damaged tank for a fit one, switch its
    /// lights off or bank shots at silhouettes.
    novice: bool,
    operator: Operator,
    errand: Errand,
    exploring: Errand,
    target: Option<TankId>,
    /// The pickup that it is going for, and for how many seconds it has been.
    fetching: Option<(Vec2, f32)>,
    given_up: Vec<Vec2>,
    /// The exits that it has found no way to, since it last tried them all.
    barred_exits: Vec<Vec2>,
    bank_shot: Option<f32>,
    /// Seconds until it looks for a banked shot again.
    next_bank: f32,
    chores: Chores,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self {
            seat: 0,
            novice: false,
            // Split, or it would roll the same numbers as a `Sim` with this seed.
            operator: Operator::new(Dice::new(!seed).split()),
            errand: Errand::default(),
            exploring: Errand::default(),
            target: None,
            fetching: None,
            given_up: Vec::new(),
            barred_exits: Vec::new(),
            bank_shot: None,
            next_bank: 0.0,
            chores: Chores::default(),
        }
    }

    /// Stands in for a newcomer: slow, inaccurate, and content to have the squad follow.
    pub fn novice(seed: u64) -> Self {
        Self { novice: true, ..Self::new(seed) }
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
            (self.target, self.given_up) = (None, Vec::new());
            return Input::default();
        }
        let rules = sim.rules();
        let crew = if self.novice { &rules.tanks.novice } else { &rules.tanks.bot };
        let me = Situation { crew, alone: sim.is_versus(), ..Situation::new(sim.field(), body) };
        let target = self.pick_target(sim, &me);
        let plan = self.plan(sim, &me, target, *health);
        let command = self.operator.carry_out(
            &me,
            plan,
            &aim_lines(sim, &me),
            &mut rules.pilot.effort_per_tick.clone(),
        );
        // Nobody clicks sixty times a second.
        if sim.ticks % (TICKS_PER_SECOND / 2) != 1 {
            return command.into();
        }
        let select = if std::mem::take(&mut self.chores.wants_another_tank) {
            sim.slot_after(me.id)
        } else if self.novice {
            None
        } else {
            leading::fitter_tank(sim, *health)
        };
        let squad_target = if self.novice { None } else { target };
        Input {
            command: leading::flare(sim, &me, quarry(sim, &me, &sim.bearings()))
                .map_or(command, |place| command.lobbing(place)),
            select,
            order: if self.seat == 0 { leading::order(sim, &me, squad_target) } else { None },
            lights: sim.is_night()
                && !self.novice
                && leading::wants_headlights(sim, &me) != sim.has_lights_on(me.id),
        }
    }

    /// The nearest spotted enemy that it has a shot at.
    fn pick_target(&mut self, sim: &Sim, me: &Situation) -> Option<TankState> {
        let loyalty = |enemy: &TankState| {
            if Some(enemy.id) == self.target { me.rules.bot.loyalty } else { 1.0 }
        };
        let remoteness = |enemy: &TankState| me.distance(enemy.pose.position) * loyalty(enemy);
        let near = me.others_near(me.at(), me.rules.sight.range);
        let open = near.filter(|other| {
            sim.is_foe(other)
                && remoteness(other) < me.crew.sight
                && sim.is_spotted(other)
                && me.terrain.has_line_of_fire(me.at(), other.pose.position, Material::STOPS_SHELLS)
        });

        let target = lowest(open.copied(), remoteness);
        let id = target.map(|enemy| enemy.id);
        if id.is_some() && id != self.target {
            self.operator.gunnery.startle(me, &mut self.operator.dice);
        }
        self.target = id;
        target
    }

    fn plan(&mut self, sim: &Sim, me: &Situation, target: Option<TankState>, health: Health) -> Plan {
        let bearings = sim.bearings();
        let quarry = quarry(sim, me, &bearings);
        let chore = self.chores.carry_on(sim, me, &self.operator.pilot);
        let trip = if let Some(trip) = make_way::for_ally(me) {
            Some(trip)
        } else if let Some(pickup) = self.pickup(sim, me, health, target.is_some()) {
            Some(Trip::to(pickup))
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
        } else if let Some(chore) = &chore {
            Some(chore.trip)
        } else {
            self.seek(sim, me, quarry, &bearings)
        };
        let turret = match (target, chore.as_ref().and_then(|chore| chore.mark)) {
            (Some(enemy), _) => Turret::Engage(mark(me, &enemy)),
            (None, Some(mark)) if chore.is_some_and(|chore| chore.is_urgent) => {
                let aim = angle_of(mark.position - me.at());
                Turret::Laid { aim, fire: turn_between(me.pose.turret, aim).abs() < me.rules.bot.laid }
            }
            (None, Some(mark)) => Turret::Engage(mark),
            (None, None) => self.lay_on_hidden(sim, me, quarry),
        };
        Plan { trip: trip.map(|trip| trip.breaching(me.rules.bot.detour)), turret, ..Plan::default() }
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
            if sim.progress().next_wave.is_none() && sim.snapshot.team(Team::Enemy).next().is_none() {
                self.chores.take_one_up(sim, me);
            }
            return (me.distance(base) > rules.guard_distance)
                .then(|| Trip::to_fire_at(base, rules.guard_post));
        } else {
            self.pick_exit(me, bearings).map(Trip::to)
        };
        if trip.is_none_or(|trip| self.operator.pilot.is_cut_off_from(me, trip.to)) {
            self.chores.take_one_up(sim, me);
        }
        trip.or_else(|| {
            self.exploring.hurry(me);
            self.exploring
                .renew(rules.explore_time, || ground::distant_place(me, &mut self.operator.dice))
                .map(Trip::to)
        })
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

    /// With no clear shot, it banks one at a silhouette that keeps still, or digs through the crates.
    fn lay_on_hidden(&mut self, sim: &Sim, me: &Situation, quarry: Option<Vec2>) -> Turret {
        let (rules, pilot) = (&me.rules.bot, &self.operator.pilot);
        let Some(place) = quarry.filter(|place| me.distance(*place) < me.crew.sight) else {
            self.bank_shot = None;
            return Turret::Ahead;
        };
        if !pilot.is_under_way()
            && me.terrain.has_line_of_fire(me.at(), place, Material::WALL.or(Material::BASE))
        {
            return Turret::Engage(Mark::still(place));
        }
        let is_sitting =
            |enemy: &TankState| sim.is_spotted(enemy) && enemy.velocity.length() < rules.bank_speed;
        let tempting = !self.novice && me.others_near(place, 0.01).any(is_sitting);
        if run_down(&mut self.next_bank) {
            let stuck = pilot.is_cut_off() && !pilot.is_under_way();
            let error = self.operator.dice.between(-1.0, 1.0) * me.crew.aim_error * rules.bank_error;
            self.bank_shot =
                (tempting || stuck).then(|| bank::solve(me, place)).flatten().map(|aim| aim + error);
            self.next_bank = rules.bank_every;
        }
        let Some(aim) = self.bank_shot else {
            return Turret::watching(me, place);
        };
        let fire = turn_between(me.pose.turret, aim).abs() < rules.laid;
        self.bank_shot.take_if(|_| fire);
        Turret::Laid { aim, fire }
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
}

/// The enemy itself, or better, a barrel beside it that is safe to set off.
fn mark(me: &Situation, enemy: &TankState) -> Mark {
    let position = enemy.pose.position;
    let barrels = me.terrain.near(position, me.rules.mines.blast_radius, Material::BARREL);
    let mut barrels = barrels.filter_map(|barrel| Some(me.terrain.fixtures()[barrel.thing?].bounds.centre()));
    let handy = barrels.find(|barrel| {
        barrel.distance(position) < me.rules.mines.blast_radius
            && me.terrain.has_line_of_fire(me.at(), *barrel, Material::OPAQUE)
            && !is_danger_close(me, *barrel)
    });
    handy.map_or(Mark { position, velocity: enemy.velocity }, Mark::still)
}

fn nearest(from: Vec2, bearings: &[Bearing], goal: Goal) -> Option<Vec2> {
    let places = bearings.iter().filter(|bearing| bearing.to == goal).map(|bearing| bearing.at);
    lowest(places, |place| place.distance(from))
}

/// Where the enemy is, or was last seen, that it should deal with next.
fn quarry(sim: &Sim, me: &Situation, bearings: &[Bearing]) -> Option<Vec2> {
    let (rules, objective) = (&me.rules.bot, sim.referee.objective);
    let foes = sim.snapshot.tanks.iter().filter(|tank| tank.id != me.id && sim.is_foe(tank));
    let enemies = foes.filter(|enemy| objective != Objective::Hunt || sim.is_target(enemy.id));
    let ward = nearest(me.at(), bearings, Goal::Base).or(nearest(me.at(), bearings, Goal::Ally));
    let urgency = |place: &Vec2| {
        me.distance(*place) + ward.map_or(0.0, |ward| rules.base_urgency * ward.distance(*place))
    };
    let next = lowest(enemies.filter_map(|enemy| sim.known_position(enemy.id)), urgency)?;
    // It doesn't stray from an ally, nor from a base while waves are still to come.
    let strays = ward.is_some_and(|ward| ward.distance(next) > rules.perimeter);
    let on_guard = strays && (objective == Objective::Escort || sim.progress().next_wave.is_some());
    (!on_guard && objective != Objective::Escape).then_some(next)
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

fn aim_lines(sim: &Sim, me: &Situation) -> Vec<[Vec2; 2]> {
    let noticed = me.crew.reaction / me.rules.sniper.telegraph;
    let lines =
        sim.snapshot.team(Team::Enemy).filter_map(|enemy| sim.world.get::<&AimLine>(enemy.entity).ok());
    let stretches =
        |line: &AimLine| line.points.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>();
    lines.filter(|line| line.charge > noticed).flat_map(|line| stretches(&line)).collect()
}
