//! A squad tank that no seat drives. Whatever its duty, it returns fire, but it starts no fight unasked.

use super::operator::{Plan, Turret};
use super::pilot::Trip;
use super::{Brain, Situation, crews, ground, make_way};
use crate::level::Objective;
use crate::order::Gather;
use crate::sim::math::lowest;
use crate::sim::referee::Referee;
use crate::sim::snapshot::{Field, TankState};
use crate::sim::spotting::known_position;
use crate::sim::squad::Squad;
use crate::sim::upgrade::beats_armour;
use crate::sim::{Duty, TankId};
use glam::Vec2;
use hecs::World;
use std::collections::BTreeMap;

/// What the rest of the squad tells it.
struct SquadNews<'a> {
    /// The nearest tank that a seat drives.
    leader: Option<&'a TankState>,
    /// A leader is waiting at the exit.
    leaving: bool,
    /// The enemy is coming anyway, so there is no surprise to spoil.
    fires_at_will: bool,
    /// Where each tank that is under attack is believed to be.
    quarries: &'a BTreeMap<TankId, Vec2>,
}

pub fn do_duty(world: &mut World, field: Field, squad: &Squad, referee: &Referee) {
    let leaders = || squad.leaders(field.snapshot);
    let leaving =
        referee.objective == Objective::Escape && leaders().any(|leader| referee.is_at_exit(field, leader));
    let quarry = |duty: &Duty| match *duty {
        Duty::Attack(target) => Some((target, known_position(world, field.snapshot.tank(target)?)?)),
        _ => None,
    };
    let quarries = &world.query::<&Duty>().iter().filter_map(quarry).gather();
    let fires_at_will =
        matches!(referee.objective, Objective::Defend | Objective::Survive | Objective::Escort);
    for (me, brain, duty) in crews::<&mut Duty>(world, field) {
        let leader = lowest(leaders(), |leader| me.distance(leader.pose.position));
        brain.plan = brain.mate_plan(&me, duty, &SquadNews { leader, leaving, fires_at_will, quarries });
    }
}

impl Brain {
    /// A tank holds the place that it was sent to, and follows again after an attack.
    fn mate_plan(&mut self, me: &Situation, duty: &mut Duty, news: &SquadNews) -> Plan {
        let trip = match *duty {
            Duty::Hold => self.hold(me),
            Duty::Follow => news.leader.and_then(|leader| self.follow(me, leader, news.leaving)),
            Duty::GoTo(place) => {
                if me.distance(place) < me.rules.mate.arrived || self.operator.pilot.is_done_with(me, place) {
                    *duty = Duty::Hold;
                }
                Some(Trip::to(place).breaching(me.rules.mate.detour))
            }
            Duty::Attack(target) => {
                let quarry = news.quarries.get(&target).copied();
                if quarry.is_none() {
                    *duty = Duty::usual(me.rules);
                }
                let in_sight = self.senses.target.is_some_and(|seen| seen.id == target);
                let flank = me.snapshot.tank(target).and_then(|foe| ground::flank(me, foe));
                let flank = flank.map(|place| Trip::to(place).breaching(me.rules.mate.detour));
                quarry.and_then(|place| flank.or_else(|| self.attack(me, place, in_sight)))
            }
        };
        let clearing_a_shot = || news.leader.and_then(|leader| make_way::for_shot(me, leader));
        // Only a follower leaves a line of fire. A tank that was told to hold a place holds it.
        let trip = make_way::for_ally(me)
            .or(trip)
            .or_else(|| if *duty == Duty::Hold { None } else { clearing_a_shot() });
        if *duty != Duty::Hold || trip.is_some_and(|trip| trip.to != self.post.position) {
            self.post = me.pose;
        }
        let holds_fire = |foe: &TankState| {
            let would_give_away = foe.calm && !news.fires_at_will && *duty != Duty::Attack(foe.id);
            let would_glance = foe.faces(me.at(), me.rules.ground.firing_margin)
                && !beats_armour(me.upgrades(), foe, me.rules);
            !me.rules.old.squad_holds && (would_give_away || would_glance)
        };
        let turret = match (self.senses.target, self.senses.clue) {
            (Some(target), _) if me.snapshot.tank(target.id).is_some_and(holds_fire) => {
                Turret::watching(me, target.mark.position)
            }
            (Some(target), _) => Turret::Engage(target.mark),
            (None, Some(clue)) if clue.age < me.rules.senses.memory => Turret::watching(me, clue.place),
            _ => Turret::Ahead,
        };
        Plan { trip, turret, ..Plan::default() }
    }

    /// Goes back to its post after a dodge or a shove, once the post is free.
    fn hold(&self, me: &Situation) -> Option<Trip> {
        let (rules, post) = (&me.rules.mate, self.post.position);
        let strayed = me.distance(post)
            > if self.operator.pilot.is_under_way() { rules.arrived } else { rules.off_post };
        (strayed && me.others_near(post, rules.elbow_room).next().is_none()).then(|| Trip::to(post))
    }

    fn follow(&self, me: &Situation, leader: &TankState, leaving: bool) -> Option<Trip> {
        let (rules, place) = (&me.rules.mate, leader.pose.position);
        let distance = me.distance(place);
        // It queues behind a mate that is nearer, and waits for some slack before it sets off.
        let queued = me.allies_near(me.at(), rules.elbow_room).any(|ally| {
            ally.id != leader.id
                && !ally.driving
                && ally.pose.position.distance(place)
                    < distance.min(rules.follow_distance + rules.queue_slack)
        });
        let slack = if self.operator.pilot.is_under_way() { 0.0 } else { rules.follow_slack };
        let close = distance < rules.follow_distance + slack && me.clearance().is_drivable(me.at(), place);
        (leaving || !(close || queued)).then(|| Trip::to(place).breaching(me.rules.mate.detour))
    }

    fn attack(&mut self, me: &Situation, place: Vec2, in_sight: bool) -> Option<Trip> {
        if in_sight && me.distance(place) < me.crew.standoff + me.rules.mate.attack_slack {
            return self.sidestep(me, place);
        }
        Some(Trip::to(place).breaching(me.rules.mate.detour))
    }
}
