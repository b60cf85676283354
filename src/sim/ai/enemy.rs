//! An enemy's choice of what to do, by its kind and by what it knows.

use super::controls::{Plan, Turret};
use super::pilot::Trip;
use super::senses::{Clue, Sighting};
use super::{Awareness, Brain, Radio, View, tactics};
use crate::level::EnemyKind;
use crate::sim::tuning::TUNING;

/// Tiles of detour that a heavy will make rather than drive through a crate.
const RAMMING_DETOUR: f32 = 0.4;

impl Brain {
    pub(super) fn awareness(&self) -> Awareness {
        match self.senses.clue {
            None => Awareness::Calm,
            Some(_) if self.senses.unseen < TUNING.memory => Awareness::Fighting,
            Some(_) => Awareness::Searching,
        }
    }

    pub(super) fn enemy_plan(&mut self, view: &View, radio: &Radio) -> Plan {
        let plan = self.choose(view, radio);
        match view.tank.kind {
            EnemyKind::Sniper => self.snipe(view, plan),
            EnemyKind::Sapper => Plan { lay_mine: self.lays_mine(view), ..plan },
            EnemyKind::Heavy => Plan { trip: plan.trip.map(|trip| self.through_crates(trip)), ..plan },
            _ => plan,
        }
    }

    fn choose(&mut self, view: &View, radio: &Radio) -> Plan {
        // A raider fights whoever it sees, but isn't drawn off by a noise.
        if self.awareness() != Awareness::Fighting
            && let Some(raid) = self.raid(view, radio)
        {
            return raid;
        }
        match (self.senses.clue, self.senses.target) {
            (None, _) => self.go_about(view, radio),
            (Some(clue), _) if view.tank.kind == EnemyKind::Stalker => self.stalk(view, clue),
            (_, Some(target)) => self.fight(view, target),
            (Some(clue), None) => self.pursue(view, clue),
        }
    }

    fn fight(&mut self, view: &View, target: Sighting) -> Plan {
        let place = target.mark.position;
        self.searched = None;
        let trip = match view.tank.kind {
            EnemyKind::Sentry | EnemyKind::Stalker => None,
            EnemyKind::Gunner => self.skirmish(view, place),
            EnemyKind::Scout => self.flank(view, target),
            EnemyKind::Sniper => self.keep_away(view, place),
            EnemyKind::Sapper => self.mine_run(view, place),
            EnemyKind::Heavy => tactics::charge(view, place),
        };
        // It holds its fire while its shells would fall short.
        let in_range = view.distance(place) < view.spec().shell_range - 1.0;
        let turret = if in_range { Turret::Engage(target.mark) } else { Turret::watching(view, place) };
        Plan { trip, turret, ..Plan::default() }
    }

    fn pursue(&mut self, view: &View, clue: Clue) -> Plan {
        let watch = Plan { turret: Turret::watching(view, clue.place), ..Plan::default() };
        match view.tank.kind {
            EnemyKind::Sentry | EnemyKind::Sniper => watch,
            // Passing behind a crate doesn't break off a manoeuvre.
            EnemyKind::Gunner | EnemyKind::Scout | EnemyKind::Sapper if self.senses.unseen < 0.6 => {
                Plan { trip: self.errand.place.map(Trip::to), ..watch }
            }
            _ => self.search(view, clue),
        }
    }

    /// A heavy on its rounds leaves the yard as it is.
    fn through_crates(&self, trip: Trip) -> Trip {
        let roused = self.senses.clue.is_some() || trip.breach.is_some();
        if roused { trip.breaching(RAMMING_DETOUR) } else { trip }
    }
}
