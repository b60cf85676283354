//! A drive through the points of a route, whoever it meets: an escorted ally's, which goes on to an exit, or a
//! fleeing enemy's.

use super::operator::Turret;
use super::pilot::Trip;
use super::{Routine, Situation, crews};
use crate::level::Route;
use crate::sim::Team;
use crate::sim::math::{TICK, lowest};
use crate::sim::referee::Referee;
use crate::sim::snapshot::Field;
use crate::sim::terrain::{Search, Terrain};
use crate::sim::wiring::Wiring;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct March {
    /// The next is last.
    points: Vec<Vec2>,
    /// The exits that it has found no way to.
    skipped_exits: Vec<Vec2>,
    /// Seconds for which it has been cut off from its goal.
    waited: f32,
}

pub fn march(world: &mut World, field: Field, referee: &Referee, wiring: &Wiring) {
    let rules = &field.rules.routine;
    for (me, brain, routine) in crews::<&mut Routine>(world, field) {
        let Routine::March(march) = routine else { continue };
        let room = |point: Vec2| me.clearance().room_near(point).unwrap_or(point);
        let flees = me.team == Team::Enemy;
        // The end of an enemy's route is often a trigger, which it must not stop short of.
        let reached =
            if flees && march.points.len() == 1 { me.rules.mate.arrived } else { rules.clue_reached };
        while march.points.pop_if(|point| me.distance(room(*point)) < reached).is_some() {}
        let exits = || referee.exits(me.terrain).filter(|exit| !flees && !march.skipped_exits.contains(exit));
        let goal = march.points.last().copied().or_else(|| lowest(exits(), |exit| me.distance(*exit)));
        let trip = goal.map(|goal| Trip::to(room(goal)).breaching(rules.march_detour));
        let throttle = if flees { 1.0 } else { rules.patrol_throttle };
        brain.plan.trip = trip.map(|trip| Trip { throttle, ..trip });
        if flees && trip.is_some() && matches!(brain.plan.turret, Turret::Laid { .. }) {
            brain.plan.turret = Turret::Ahead;
        }

        let pilot = &brain.operator.pilot;
        let is_cut_off = trip.is_some_and(|trip| pilot.is_cut_off_from(&me, trip.to));
        march.waited = if is_cut_off { march.waited + TICK } else { 0.0 };
        if is_cut_off
            && pilot.has_just_searched()
            && !me.rules.old.allies_never_skip
            && let Some(goal) = goal
        {
            let is_open = |exit: Vec2| exit != goal && find_way(&me, me.terrain, room(exit)) == Some(true);
            let has_waited_enough = march.points.is_empty() || march.waited > rules.gate_patience;
            if !may_open_up(&me, wiring, room(goal))
                || (has_waited_enough && !flees && referee.exits(me.terrain).any(is_open))
            {
                march.skip(goal, referee.exits(me.terrain).count());
            }
        }
    }
}

impl March {
    /// `tile` is the number of map pixels in a tile.
    pub fn along(route: Option<&Route>, tile: f32) -> Self {
        let points = route.iter().flat_map(|route| &route.points).rev().map(|point| *point / tile).collect();
        Self { points, ..Self::default() }
    }

    /// Once it has skipped every exit, it starts on them again.
    fn skip(&mut self, goal: Vec2, exits: usize) {
        if self.points.pop().is_none() {
            self.skipped_exits.push(goal);
        }
        if self.skipped_exits.len() >= exits {
            self.skipped_exits.clear();
        }
    }
}

/// Whether there may be a way to `goal` once the gates that are waiting have opened.
fn may_open_up(me: &Situation, wiring: &Wiring, goal: Vec2) -> bool {
    let (mut opened, mut gates) = (me.terrain.clone(), 0);
    for gate in wiring.gates_to_open(me.terrain) {
        opened.turn(gate, false);
        gates += 1;
    }
    find_way(me, &opened, goal).unwrap_or(gates > 0)
}

/// Whether there is a way. `None` if it is too far for one search to say.
fn find_way(me: &Situation, terrain: &Terrain, to: Vec2) -> Option<bool> {
    let breach = Some(me.rules.routine.march_detour);
    let search = Search { from: me.at(), to, good_enough: &|_| false, breach, hazards: &[] };
    let way = terrain.clearance(me.spec.radius).find_way(&search);
    (!way.gave_up).then_some(way.arrives)
}
