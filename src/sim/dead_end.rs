//! Ends a mission that can no longer be won, by asking the level checker about the field as it is now.

use super::math::run_down;
use super::wiring::Asleep;
use super::{Event, FromThing, Gun, Loss, Mine, Shell, Sim, Tank, Team};
use crate::level::{Class, Level, Thing, Wire, can_be_won};
use crate::order::Gather;
use hecs::Without;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Only a gate that closes, or the loss of a friend or the last shell, can take a way to win away. So only then does it look.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DeadEndWatch {
    /// Seconds until it looks.
    due: Option<f32>,
    was_spent: bool,
}

impl DeadEndWatch {
    /// Call after each tick. A level that could never be won is one that its maker is still working on, so it goes on.
    pub fn finds_one(&mut self, sim: &Sim, level: &Level) -> Option<Loss> {
        let may_cut_off = |event: &Event| match event {
            Event::GateMoved { thing, open: false, .. } => !sim.wiring.is_restless(*thing),
            event => {
                matches!(event, Event::TankDestroyed { team: Team::Player, .. } | Event::AllySafe { .. })
            }
        };
        let (rules, is_spent) = (&sim.rules().mission, is_spent(sim));
        if is_spent && !self.was_spent {
            self.due = Some(rules.out_of_ammo_delay);
        } else if sim.events().iter().any(may_cut_off) {
            self.due = self.due.or(Some(rules.dead_end_delay));
        }
        self.was_spent = is_spent;
        let is_lost = self.due.take_if(run_down).is_some()
            && !can_be_won(&as_it_is_now(sim, level, is_spent))
            && can_be_won(level);
        is_lost.then_some(if is_spent { Loss::OutOfAmmo } else { Loss::DeadEnd })
    }
}

/// Whether the squad's side has nothing left to fire or lay, and nothing is still to land or explode.
fn is_spent(sim: &Sim) -> bool {
    let is_empty = |tank| sim.world.get::<&Gun>(tank).is_ok_and(|gun| gun.ammo == Some(0) && gun.mines == 0);
    sim.snapshot.team(Team::Player).all(|tank| is_empty(tank.entity))
        && sim.blasts.is_empty()
        && sim.world.query::<&Shell>().iter().all(|shell| shell.team != Team::Player)
        && sim.world.query::<&Mine>().iter().next().is_none()
}

/// A level that starts as the field is now. What is gone is left as a prop, so that indexes stay as they are.
fn as_it_is_now(sim: &Sim, level: &Level, is_spent: bool) -> Level {
    let mut now = level.clone();
    let sent = move_tanks(sim, level, &mut now);
    let on_the_field: BTreeSet<_> = sim.world.query::<&FromThing>().iter().map(|origin| origin.0).gather();
    let woken: BTreeSet<_> = sim
        .world
        .query::<Without<(&FromThing, &Tank), &Asleep>>()
        .iter()
        .map(|(origin, _)| origin.0)
        .gather();
    let sending = sim.spawners.iter().filter(|spawner| spawner.left > 0).map(|spawner| spawner.recruit.thing);
    let sending: BTreeSet<_> = sending.gather();
    let is_left = |index: usize| match &level.things[index].class {
        Class::Spawner { .. } => sim.wiring.is_waiting(index) || sending.contains(&index),
        Class::Pickup { .. } => sim.wiring.is_waiting(index) || on_the_field.contains(&index),
        Class::Hint { .. } => !sim.hints.is_queued(index),
        class => class.build().is_none() || on_the_field.contains(&index),
    };
    // Things that wait for one name share one list, and must go on sharing it.
    let mut lists = BTreeMap::<_, Arc<[usize]>>::new();
    for (index, thing) in now.things.iter_mut().enumerate().take(level.things.len()) {
        if !is_left(index) {
            thing.class = Class::Prop;
        } else if let Class::Gate { open, .. } = &mut thing.class {
            *open = !sim.is_on(index) || (sim.wiring.is_restless(index) && !sim.wiring.is_waiting(index));
        }
        if !is_left(index) || !sim.wiring.is_waiting(index) || woken.contains(&index) {
            thing.wire = None;
        } else if let Some(Wire { when, .. }) = thing.wire.as_deref_mut() {
            let to_come = when.iter().filter(|cause| sim.is_awaited(**cause)).flat_map(|cause| {
                let tanks = sent.get(cause).into_iter().flatten().copied();
                tanks.chain(is_left(*cause).then_some(*cause))
            });
            *when = lists.entry(when.as_ptr()).or_insert_with(|| to_come.collect()).clone();
        }
    }
    let friends = now
        .things
        .iter_mut()
        .filter(|thing| matches!(thing.class, Class::Player { .. } | Class::Ally { .. }));
    for build in friends.filter_map(|tank| tank.class.build_mut()).filter(|_| is_spent) {
        (build.extras.ammo, build.extras.mines) = (Some(0), Some(0));
    }
    now
}

/// A spawner sends many tanks, and co-op adds copies of a player. Each of those becomes a new thing.
/// Returns the new things, by the thing that they came from.
fn move_tanks(sim: &Sim, level: &Level, now: &mut Level) -> BTreeMap<usize, Vec<usize>> {
    let (mut moved, mut added) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for tank in &sim.snapshot.tanks {
        let Ok(origin) = sim.world.get::<&FromThing>(tank.entity) else { continue };
        let (centre, mut thing) = (tank.pose.position * level.tile.x, level.things[origin.0].clone());
        if let Class::Spawner { kind, build, .. } = thing.class {
            thing.class = Class::Enemy { kind, hp: None, route: None, target: false, build };
        } else if moved.insert(origin.0) {
            now.things[origin.0].centre = centre;
            continue;
        }
        added.entry(origin.0).or_default().push(now.things.len());
        now.things.push(Thing { centre, wire: None, ..thing });
    }
    added
}
