//! A player for when there is none. It knows what the screen and its pointers show, has a good
//! player's reflexes and aim, and acts only through [`Input`].

use super::ground::{self, Errand};
use super::gunnery::{Mark, is_danger_close};
use super::operator::{Operator, Plan, Turret};
use super::pilot::Trip;
use super::{AimLine, Body, Situation, bank};
use crate::level::{Objective, PickupKind};
use crate::sim::math::{Dice, TICK, TICKS_PER_SECOND, lowest, turn_between};
use crate::sim::snapshot::{TankState, in_order};
use crate::sim::terrain::Material;
use crate::sim::{Duty, Goal, Health, Input, Order, Pickup, Pointer, Protection, Sim, TankId, Team};
use glam::Vec2;

pub struct Bot {
    seat: usize,
    /// A novice neither picks targets for the squad nor swaps a damaged tank for a fit one.
    novice: bool,
    operator: Operator,
    errand: Errand,
    exploring: Errand,
    target: Option<TankId>,
    /// The pickup that it is going for, and for how many seconds it has been.
    fetching: Option<(Vec2, f32)>,
    given_up: Vec<Vec2>,
    bank_shot: Option<f32>,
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
            bank_shot: None,
        }
    }

    /// Stands in for a newcomer: slow, inaccurate, and content to have the squad follow.
    pub fn novice(seed: u64) -> Self {
        Self { novice: true, ..Self::new(seed) }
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
        let rules = sim.rules();
        let crew = if self.novice { &rules.tanks.novice } else { &rules.tanks.bot };
        let me = Situation { crew, ..Situation::new(sim.field(), body) };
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
        let select = fitter_tank(sim, *health).filter(|_| !self.novice);
        Input { command, select, order: order(sim, &me, target.filter(|_| !self.novice)) }
    }

    /// The nearest spotted enemy that it has a shot at.
    fn pick_target(&mut self, sim: &Sim, me: &Situation) -> Option<TankState> {
        let loyalty = |enemy: &TankState| {
            if Some(enemy.id) == self.target { me.rules.bot.loyalty } else { 1.0 }
        };
        let remoteness = |enemy: &TankState| me.distance(enemy.pose.position) * loyalty(enemy);
        let near = me.others_near(me.at(), me.rules.sight.range);
        let open = near.filter(|other| {
            other.team == Team::Enemy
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
        let pointers = sim.pointers();
        let quarry = quarry(sim, me, &pointers);
        let escaping = sim.referee.objective == Objective::Escape;
        let trip = if let Some(pickup) = self.pickup(sim, me, health, target.is_some()) {
            Some(Trip::to(pickup))
        } else if let Some(enemy) = target.filter(|enemy| stops_to_fight(sim, me, enemy, quarry)) {
            let (place, dice) = (enemy.pose.position, &mut self.operator.dice);
            self.errand.hurry(me);
            self.errand
                .renew(me.rules.bot.sidestep_time, || {
                    ground::firing_position(me, dice, place, me.crew.standoff)
                })
                .map(Trip::to)
        } else if escaping {
            nearest(me.at(), &pointers, Goal::Exit).map(Trip::to)
        } else {
            self.seek(sim, me, quarry, &pointers)
        };
        let turret = match target {
            Some(enemy) => Turret::Engage(mark(me, &enemy)),
            None => self.lay_on_hidden(me, quarry),
        };
        Plan { trip: trip.map(|trip| trip.breaching(me.rules.bot.detour)), turret, ..Plan::default() }
    }

    fn seek(
        &mut self,
        sim: &Sim,
        me: &Situation,
        quarry: Option<Vec2>,
        pointers: &[Pointer],
    ) -> Option<Trip> {
        if let Some(place) = quarry {
            // An enemy that it can't see has to be flushed out from close by.
            let mut there = me.others_near(place, 0.01);
            let in_view = there.any(|enemy| sim.is_spotted(enemy));
            return Some(if in_view { Trip::to_fire_at(place, me.crew.standoff) } else { Trip::to(place) });
        }
        if let Some(base) = nearest(me.at(), pointers, Goal::Base) {
            return (me.distance(base) > me.rules.bot.guard_distance)
                .then(|| Trip::to_fire_at(base, me.rules.bot.guard_post));
        }
        self.exploring.hurry(me);
        self.exploring
            .renew(me.rules.bot.explore_time, || ground::far_afield(me, &mut self.operator.dice))
            .map(Trip::to)
    }

    /// With no clear shot, it digs through the crates, or banks one if it can't get any nearer.
    fn lay_on_hidden(&mut self, me: &Situation, quarry: Option<Vec2>) -> Turret {
        let Some(place) = quarry.filter(|place| me.distance(*place) < me.crew.sight) else {
            return Turret::Ahead;
        };
        let pilot = &self.operator.pilot;
        if pilot.is_under_way() {
            self.bank_shot = None;
            return Turret::watching(me, place);
        }
        if me.terrain.has_line_of_fire(me.at(), place, Material::WALL.or(Material::BASE)) {
            return Turret::Engage(Mark::still(place));
        }
        if pilot.is_cut_off() && me.ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.bank_shot = bank::solve(me, place);
        }
        let Some(aim) = self.bank_shot else {
            return Turret::watching(me, place);
        };
        let fire = turn_between(me.pose.turret, aim).abs() < me.rules.bot.laid;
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
        let spent = self.fetching.filter(|_| pursued(place)).map_or(0.0, |(_, spent)| spent + TICK);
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

fn nearest(from: Vec2, pointers: &[Pointer], goal: Goal) -> Option<Vec2> {
    let places = pointers.iter().filter(|pointer| pointer.to == goal).map(|pointer| pointer.at);
    lowest(places, |place| place.distance(from))
}

/// Where the enemy is, or was last seen, that it should deal with next.
fn quarry(sim: &Sim, me: &Situation, pointers: &[Pointer]) -> Option<Vec2> {
    let contours = sim.snapshot.team(Team::Enemy).filter_map(|enemy| sim.known_position(enemy.id));
    let base = nearest(me.at(), pointers, Goal::Base);
    let known = contours.chain(nearest(me.at(), pointers, Goal::Enemy));
    let urgency = |place: &Vec2| {
        me.distance(*place) + base.map_or(0.0, |base| me.rules.bot.base_urgency * base.distance(*place))
    };
    let next = lowest(known, urgency)?;
    // While waves are still to come, it doesn't stray from the base.
    let on_guard = base.is_some_and(|base| base.distance(next) > me.rules.bot.perimeter)
        && sim.progress().next_wave.is_some();
    (!on_guard && sim.referee.objective != Objective::Escape).then_some(next)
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

/// The slot of a much healthier tank to lead with.
fn fitter_tank(sim: &Sim, health: Health) -> Option<u32> {
    let hp = |id: &TankId| Some(sim.world.get::<&Health>(sim.tank(*id)?).ok()?.hp);
    let (hp, slot) = (0..).zip(sim.squad()).filter_map(|(slot, id)| Some((hp(id)?, slot))).max()?;
    (health.hp == 1 && hp > 2).then_some(slot)
}

/// The order that the squad needs now, if it doesn't have it already.
fn order(sim: &Sim, me: &Situation, target: Option<TankState>) -> Option<Order> {
    let mates = sim.squad.mates(&sim.snapshot);
    let mut mates =
        mates.filter_map(|mate| Some((mate.pose.position, *sim.world.get::<&Duty>(mate.entity).ok()?)));
    match (sim.referee.objective, target) {
        (Objective::Defend, _) => {
            let base = nearest(me.at(), &sim.pointers(), Goal::Base)?;
            let astray = mates
                .any(|(place, duty)| duty == Duty::Hold && place.distance(base) > me.rules.bot.mate_leash);
            astray.then(|| Order::GoTo(base.into()))
        }
        (Objective::Destroy, Some(enemy)) => {
            mates.any(|(_, duty)| duty != Duty::Attack(enemy.id)).then_some(Order::Attack(enemy.id))
        }
        _ => mates.any(|(_, duty)| duty != Duty::Follow).then_some(Order::Follow),
    }
}
