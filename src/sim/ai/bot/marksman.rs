//! How the bot banks: from where it is if it can, and else from a vantage that it drives to.

use crate::order::Order;
use crate::sim::ai::bank::{self, Prey};
use crate::sim::ai::operator::Turret;
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Situation, operator::Operator};
use crate::sim::math::{TICK, TICKS_PER_SECOND, heading, lowest, run_down, turn_between};
use crate::sim::snapshot::TankState;
use crate::sim::terrain::{Material, Search};
use glam::Vec2;
use std::f32::consts::TAU;

#[derive(Default)]
pub struct Marksman {
    /// The angle that it is laying the gun on. With it go the seconds that the shell will fly, once the tank is still.
    shot: Option<(f32, Option<f32>)>,
    /// Seconds until it looks for a shot again.
    next_look: f32,
    vantage: Option<Vantage>,
    /// Seconds until it looks for a vantage again.
    next_search: f32,
    /// Where the prey was that the vantage and the failures are for.
    prey_at: Vec2,
    failed: Vec<Vec2>,
    /// The last place that it asked the way to, whether there was one, and the tick.
    last_way: Option<(Vec2, bool, u32)>,
}

struct Vantage {
    place: Vec2,
    /// Seconds for which it has been there.
    spent: f32,
}

impl Marksman {
    /// The turret's part in a banked shot at the first of the `prey` that offers one.
    pub fn take_shot(&mut self, me: &Situation, prey: &[Prey], operator: &mut Operator) -> Option<Turret> {
        let rules = &me.rules.marksman;
        let is_due = run_down(&mut self.next_look);
        // A shot is worked out afresh once the tank has stopped, since a little way changes the angle.
        let is_rolling = me.velocity.length() > rules.settled_speed;
        if is_due && me.gun.is_ready() {
            let shot = prey.iter().find_map(|prey| bank::solve(me, prey));
            let error = operator.dice.between(-1.0, 1.0) * me.crew.aim_error * rules.error;
            self.shot = shot
                .map(|shot| (shot.aim + error, (!is_rolling).then_some(shot.distance / me.spec.shell_speed)));
            self.next_look =
                me.crew.reaction * if is_rolling && shot.is_some() { 0.5 } else { rules.look_every };
        }
        let (aim, flight) = self.shot?;
        let flight = flight.filter(|_| turn_between(me.pose.turret, aim).abs() < rules.laid);
        if let Some(flight) = flight {
            // It waits to see what the shell does.
            (self.shot, self.next_look) = (None, flight.max(me.crew.pause));
        }
        Some(Turret::Laid { aim, fire: flight.is_some() })
    }

    pub fn is_stalking(&self) -> bool {
        self.vantage.is_some()
    }

    /// The way on to the vantage that it has chosen for the prey at that place, which it may have lost on the way.
    pub fn carry_on(&self, me: &Situation, prey: Vec2) -> Option<Trip> {
        let vantage = self.vantage.as_ref().filter(|_| prey.distance(self.prey_at) < 1.0)?;
        (me.distance(vantage.place) > 1.0).then(|| Trip::to(vantage.place))
    }

    pub fn stand_down(&mut self) {
        self.shot = None;
    }

    /// The way to a place from which a bank reaches the prey, if there is one within so many tiles' drive
    /// that none of the `foes` can see.
    pub fn stalk(&mut self, me: &Situation, prey: &Prey, drive: f32, foes: &[TankState]) -> Option<Trip> {
        let rules = &me.rules.marksman;
        if prey.position.distance(self.prey_at) > 1.0 {
            (self.vantage, self.prey_at) = (None, prey.position);
            self.failed.clear();
        }
        if let Some(vantage) = &mut self.vantage {
            vantage.spent += if me.distance(vantage.place) < 1.0 { TICK } else { TICK / 5.0 };
            if vantage.spent > rules.patience {
                self.failed.push(vantage.place);
                self.vantage = None;
            }
        }
        let is_only_way = drive >= rules.long_drive;
        if self.failed.len() >= rules.most_failures * if is_only_way { 3 } else { 1 } {
            return None;
        }
        if run_down(&mut self.next_search) && self.vantage.is_none() {
            self.next_search = rules.search_every;
            self.vantage =
                self.find_vantage(me, prey, drive, foes).map(|place| Vantage { place, spent: 0.0 });
        }
        self.vantage.as_ref().map(|vantage| Trip::to(vantage.place))
    }

    /// The place, unless there was no way to it when it last looked.
    pub fn reachable(&mut self, me: &Situation, place: Vec2) -> Option<Vec2> {
        let is_known = |(other, _, tick): &(Vec2, bool, u32)| {
            other.distance(place) < 1.0 && me.ticks.abs_diff(*tick) < TICKS_PER_SECOND
        };
        let look = || (place, way_cost(me, place).is_some(), me.ticks);
        self.last_way = Some(self.last_way.filter(is_known).unwrap_or_else(look));
        self.last_way.filter(|(_, arrives, _)| *arrives).map(|_| place)
    }

    /// A shell's way is the same in both directions, so it traces shells out from the prey.
    fn find_vantage(&self, me: &Situation, prey: &Prey, drive: f32, foes: &[TankState]) -> Option<Vec2> {
        let (rules, mut places) = (&me.rules.marksman, Vec::new());
        let stops = Material::STOPS_SHELLS
            .without(prey.thing.map_or(Material::NOTHING, |thing| me.terrain.fixtures()[thing].material));
        for ray in 0..rules.rays {
            let out = heading(ray as f32 * TAU / rules.rays as f32);
            if prey.turns_away(-out) {
                continue;
            }
            let mut flown = 0.0;
            let legs = me.terrain.flight_stopped_by(
                stops,
                prey.position,
                out,
                me.spec.shell_range - 1.0,
                me.spec.bounces,
            );
            for (bounces, leg) in legs.enumerate() {
                let (direction, length) = (leg.direction(), leg.length());
                let steps = (2..(length / rules.step) as u32).map(|step| step as f32 * rules.step);
                let along =
                    steps.filter(|_| bounces > 0).map(|along| (leg.from + direction * along, flown + along));
                places.extend(along.filter(|(place, _)| me.distance(*place) < drive));
                flown += length;
            }
        }
        let cost = |(place, flight): &(Vec2, f32)| me.distance(*place) + rules.flight_cost * flight;
        places.order_by(|a, b| cost(a).total_cmp(&cost(b)));
        let is_hidden = |place: Vec2| {
            let near = |foe: &&TankState| foe.pose.position.distance(place) < me.crew.sight + 1.0;
            foes.iter().filter(near).all(|foe| !me.terrain.sees(foe.pose.position, place))
        };
        let mut best: Vec<(Vec2, f32)> = Vec::new();
        for (place, flight) in places {
            let is_new = best
                .iter()
                .map(|(other, _)| other)
                .chain(&self.failed)
                .all(|other| other.distance(place) > 1.2);
            let is_fit = || {
                me.clearance().admits(place) && place.distance(prey.position) < me.rules.marksman.reach - 0.5
            };
            if best.len() < rules.tries && is_new && is_fit() && is_hidden(place) {
                best.push((place, flight));
            }
        }
        let drives =
            best.into_iter().filter_map(|(place, flight)| Some((place, flight, way_cost(me, place)?)));
        let drives = drives.filter(|(.., length)| *length < drive);
        lowest(drives, |(_, flight, length)| length + rules.flight_cost * flight).map(|(place, ..)| place)
    }
}

/// Tiles to drive there, with those that are watched counted three times.
fn way_cost(me: &Situation, to: Vec2) -> Option<f32> {
    let search = Search { from: me.at(), to, good_enough: &|_| false, breach: None, hazards: me.watched };
    let way = me.clearance().find_way(&search);
    let is_watched = |place: Vec2| me.watched.iter().any(|(centre, radius)| centre.distance(place) < *radius);
    let steps = way
        .points
        .windows(2)
        .map(|step| step[0].distance(step[1]) * if is_watched(step[1]) { 3.0 } else { 1.0 });
    way.arrives.then(|| steps.sum())
}
