//! Where the bot goes when it is not fighting: to the next enemy, a pickup, an exit or what it guards.

use super::{Bot, reading};
use crate::level::{Objective, PickupKind};
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Situation, ground};
use crate::sim::math::{TICK, lowest};
use crate::sim::snapshot::in_order;
use crate::sim::{Bearing, Goal, Health, Pickup, Sim};
use glam::Vec2;

impl Bot {
    pub(super) fn seek(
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
            // An enemy that it doesn't know to be there, or has had no luck with, has to be flushed out from close by.
            let known = reading::is_known_at(sim, me, place);
            Some(if known && !self.patience.is_lost() {
                Trip::to_fire_at(place, me.crew.standoff)
            } else {
                Trip::to(place)
            })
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

    /// Where the enemy is, or was last seen, that it should deal with next. A decoy fools a brawler.
    pub(super) fn quarry(&self, sim: &Sim, me: &Situation, bearings: &[Bearing]) -> Option<Vec2> {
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
        let next =
            lowest(enemies.filter_map(|enemy| sim.spotted(enemy.id, me.eyes).place(enemy.pose)), urgency)?;
        // It doesn't stray from an ally, nor from a base while waves are still to come.
        let strays = ward.is_some_and(|ward| ward.distance(next) > rules.perimeter);
        let on_guard = strays && (objective == Objective::Escort || sim.progress().next_wave.is_some());
        (!on_guard && objective != Objective::Escape).then_some(next)
    }

    /// A pickup that is worth the trip.
    pub(super) fn pickup(
        &mut self,
        sim: &Sim,
        me: &Situation,
        health: Health,
        fighting: bool,
    ) -> Option<Vec2> {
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

pub fn nearest(from: Vec2, bearings: &[Bearing], goal: Goal) -> Option<Vec2> {
    let places = bearings.iter().filter(|bearing| bearing.to == goal).map(|bearing| bearing.at);
    lowest(places, |place| place.distance(from))
}
