//! A player for when there is none. It knows what the screen and its pointers show, has a good
//! player's reflexes and aim, and acts only through [`Input`].

use super::controls::{Controls, Plan, Turret};
use super::ground::{self, Errand};
use super::gunnery::{Mark, is_danger_close};
use super::pilot::Trip;
use super::{AimLine, EFFORT_PER_TICK, View, bank};
use crate::level::{Objective, PickupKind};
use crate::sim::census::Blip;
use crate::sim::math::{Dice, TICK, TICKS_PER_SECOND, lowest, turn_between};
use crate::sim::terrain::Matter;
use crate::sim::tuning::{Crew, TUNING};
use crate::sim::{Duty, Goal, Gun, Health, Input, Order, Pointer, Sim, Tank, TankId, Team};
use glam::Vec2;
use std::cell::Cell;

/// Tiles of detour that it will make rather than shoot through a crate.
const DETOUR: f32 = 6.0;
/// Tiles from a base within which an enemy is a threat to it.
const PERIMETER: f32 = 11.0;
/// Seconds that it spends on one pickup before it gives that one up.
const PICKUP_PATIENCE: f32 = 9.0;

pub struct Bot {
    crew: &'static Crew,
    /// Whether it picks targets for the squad and swaps a damaged tank for a fit one.
    leads_well: bool,
    controls: Controls,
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
            crew: &TUNING.bot,
            leads_well: true,
            // Split, or it would roll the same numbers as a `Sim` with this seed.
            controls: Controls::new(Dice::new(!seed).split()),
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
        Self { crew: &TUNING.novice, leads_well: false, ..Self::new(seed) }
    }

    /// What to pass to the next `Sim::tick`.
    pub fn input(&mut self, sim: &Sim) -> Input {
        let Some(leader) = sim.leader() else {
            return Input::default();
        };
        let mut parts = sim.world.query_one::<(&Tank, &Gun, &Health)>(leader.entity);
        let Ok((tank, gun, health)) = parts.get() else {
            return Input::default();
        };
        let effort_left = Cell::new(EFFORT_PER_TICK);
        let view = View { crew: self.crew, ..sim.view(leader, tank, gun, &effort_left) };
        let target = self.pick_target(sim, &view);
        let plan = self.plan(sim, &view, target, *health);
        let command = self.controls.carry_out(&view, plan, &aim_lines(sim, self.crew));
        // Nobody clicks sixty times a second.
        if sim.ticks % (TICKS_PER_SECOND / 2) != 1 {
            return command.into();
        }
        let select = fitter_tank(sim, *health).filter(|_| self.leads_well);
        Input { command, select, order: order(sim, &view, target.filter(|_| self.leads_well)) }
    }

    /// The nearest spotted enemy that it has a shot at.
    fn pick_target(&mut self, sim: &Sim, view: &View) -> Option<Blip> {
        let loyalty = |enemy: &Blip| {
            if Some(enemy.id) == self.target { 0.8 } else { 1.0 }
        };
        let remoteness = |enemy: &Blip| view.distance(enemy.pose.position) * loyalty(enemy);
        let near = view.others_near(view.at(), TUNING.spotting_range);
        let open = near.filter(|other| {
            other.team == Team::Enemy
                && remoteness(other) < view.crew.sight
                && sim.is_spotted(other)
                && view.terrain.has_line_of_fire(view.at(), other.pose.position, Matter::STOPS_SHELLS)
        });

        let target = lowest(open.copied(), remoteness);
        let id = target.map(|enemy| enemy.id);
        if id.is_some() && id != self.target {
            self.controls.gunnery.startle(view, &mut self.controls.dice);
        }
        self.target = id;
        target
    }

    fn plan(&mut self, sim: &Sim, view: &View, target: Option<Blip>, health: Health) -> Plan {
        let pointers = sim.pointers();
        let quarry = quarry(sim, view, &pointers);
        let escaping = sim.mission.objective == Objective::Escape;
        let trip = if let Some(pickup) = self.pickup(sim, view, health, target.is_some()) {
            Some(Trip::to(pickup))
        } else if let Some(enemy) = target.filter(|enemy| stops_to_fight(sim, view, enemy, quarry)) {
            let (place, dice) = (enemy.pose.position, &mut self.controls.dice);
            self.errand.hurry(view);
            self.errand
                .renew(0.9, || ground::firing_position(view, dice, place, view.crew.standoff))
                .map(Trip::to)
        } else if escaping {
            nearest(view.at(), &pointers, Goal::Exit).map(Trip::to)
        } else {
            self.seek(sim, view, quarry, &pointers)
        };
        let turret = match target {
            Some(enemy) => Turret::Engage(mark(view, &enemy)),
            None => self.lay_on_hidden(view, quarry),
        };
        Plan { trip: trip.map(|trip| trip.breaching(DETOUR)), turret, ..Plan::default() }
    }

    fn seek(&mut self, sim: &Sim, view: &View, quarry: Option<Vec2>, pointers: &[Pointer]) -> Option<Trip> {
        if let Some(place) = quarry {
            // An enemy that it can't see has to be flushed out from close by.
            let mut there = view.others_near(place, 0.01);
            let in_view = there.any(|enemy| sim.is_spotted(enemy));
            return Some(if in_view { Trip::to_fire_at(place, view.crew.standoff) } else { Trip::to(place) });
        }
        if let Some(base) = nearest(view.at(), pointers, Goal::Base) {
            return (view.distance(base) > 4.0).then(|| Trip::to_fire_at(base, 3.5));
        }
        self.exploring.hurry(view);
        self.exploring.renew(5.0, || ground::far_afield(view, &mut self.controls.dice)).map(Trip::to)
    }

    /// With no clear shot, it digs through the crates, or banks one if it can't get any nearer.
    fn lay_on_hidden(&mut self, view: &View, quarry: Option<Vec2>) -> Turret {
        let Some(place) = quarry.filter(|place| view.distance(*place) < view.crew.sight) else {
            return Turret::Ahead;
        };
        let pilot = &self.controls.pilot;
        if pilot.is_under_way() {
            self.bank_shot = None;
            return Turret::watching(view, place);
        }
        if view.terrain.has_line_of_fire(view.at(), place, Matter::WALL.or(Matter::BASE)) {
            return Turret::Engage(Mark::still(place));
        }
        if pilot.is_cut_off() && view.ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.bank_shot = bank::solve(view, place);
        }
        let Some(aim) = self.bank_shot else {
            return Turret::watching(view, place);
        };
        let fire = turn_between(view.pose.turret, aim).abs() < 0.01;
        self.bank_shot.take_if(|_| fire);
        Turret::Laid { aim, fire }
    }

    /// A pickup that is worth the trip.
    fn pickup(&mut self, sim: &Sim, view: &View, health: Health, fighting: bool) -> Option<Vec2> {
        let reach = |kind| match kind {
            PickupKind::Repair if health.hp == health.max => 0.0,
            PickupKind::Repair if health.hp <= 2 => view.crew.sight,
            _ if fighting => 2.5,
            _ => 5.5,
        };
        let near = sim.census.pickups.near(view.at(), view.crew.sight).map(|(_, pickup)| pickup);
        let pursued = |place| self.fetching.is_some_and(|(fetching, _)| fetching == place);
        let wanted = near.filter(|pickup| {
            let stretch = if pursued(pickup.position) { 2.0 } else { 1.0 };
            view.distance(pickup.position) < stretch * reach(pickup.kind)
                && !self.given_up.contains(&pickup.position)
        });
        let place = lowest(wanted.map(|pickup| pickup.position), |place| {
            if pursued(*place) { 0.0 } else { view.distance(*place) }
        })?;
        let spent = self.fetching.filter(|_| pursued(place)).map_or(0.0, |(_, spent)| spent + TICK);
        if spent > PICKUP_PATIENCE || self.controls.pilot.is_done_with(place) {
            self.given_up.push(place);
        }
        self.fetching = Some((place, spent));
        Some(place)
    }
}

/// The enemy itself, or better, a barrel beside it that is safe to set off.
fn mark(view: &View, enemy: &Blip) -> Mark {
    let position = enemy.pose.position;
    let barrels = view.terrain.near(position, TUNING.blast_radius, Matter::BARREL);
    let mut barrels =
        barrels.filter_map(|barrel| Some(view.terrain.fixtures()[barrel.thing?].bounds.centre()));
    let handy = barrels.find(|barrel| {
        barrel.distance(position) < TUNING.blast_radius
            && view.terrain.has_line_of_fire(view.at(), *barrel, Matter::OPAQUE)
            && !is_danger_close(view, *barrel)
    });
    handy.map_or(Mark { position, velocity: enemy.velocity }, Mark::still)
}

fn nearest(from: Vec2, pointers: &[Pointer], goal: Goal) -> Option<Vec2> {
    let places = pointers.iter().filter(|pointer| pointer.to == goal).map(|pointer| pointer.at);
    lowest(places, |place| place.distance(from))
}

/// Where the enemy is, or was last seen, that it should deal with next.
fn quarry(sim: &Sim, view: &View, pointers: &[Pointer]) -> Option<Vec2> {
    let contours = sim.census.team(Team::Enemy).filter_map(|enemy| sim.known_position(enemy.id));
    let base = nearest(view.at(), pointers, Goal::Base);
    let known = contours.chain(nearest(view.at(), pointers, Goal::Enemy));
    let urgency = |place: &Vec2| view.distance(*place) + base.map_or(0.0, |base| 2.0 * base.distance(*place));
    let next = lowest(known, urgency)?;
    // While waves are still to come, it doesn't stray from the base.
    let on_guard =
        base.is_some_and(|base| base.distance(next) > PERIMETER) && sim.progress().next_wave.is_some();
    (!on_guard && sim.mission.objective != Objective::Escape).then_some(next)
}

fn stops_to_fight(sim: &Sim, view: &View, enemy: &Blip, quarry: Option<Vec2>) -> bool {
    let place = enemy.pose.position;
    match sim.mission.objective {
        Objective::Destroy | Objective::Escort | Objective::Survive | Objective::Hunt => {
            view.distance(place) < view.crew.standoff + 2.0
        }
        Objective::Defend => {
            view.distance(place) < 4.0 || quarry.is_some_and(|quarry| quarry.distance(place) < 3.0)
        }
        Objective::Escape => {
            view.distance(place) < view.crew.standoff + 1.0
                && view.tank.shield == 0.0
                && !sim.leader().is_some_and(|leader| sim.is_at_exit(leader))
        }
    }
}

fn aim_lines(sim: &Sim, crew: &Crew) -> Vec<[Vec2; 2]> {
    let noticed = crew.reaction / TUNING.sniper_telegraph;
    let lines = sim.census.team(Team::Enemy).filter_map(|enemy| sim.world.get::<&AimLine>(enemy.entity).ok());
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
fn order(sim: &Sim, view: &View, target: Option<Blip>) -> Option<Order> {
    let mates = sim.census.team(Team::Player).filter(|mate| mate.id != view.tank.id);
    let mut mates =
        mates.filter_map(|mate| Some((mate.pose.position, *sim.world.get::<&Duty>(mate.entity).ok()?)));
    match (sim.mission.objective, target) {
        (Objective::Defend, _) => {
            let base = nearest(view.at(), &sim.pointers(), Goal::Base)?;
            let astray = mates.any(|(place, duty)| duty == Duty::Hold && place.distance(base) > 6.0);
            astray.then(|| Order::GoTo(base.into()))
        }
        (Objective::Destroy, Some(enemy)) => {
            mates.any(|(_, duty)| duty != Duty::Attack(enemy.id)).then_some(Order::Attack(enemy.id))
        }
        _ => mates.any(|(_, duty)| duty != Duty::Follow).then_some(Order::Follow),
    }
}
