//! What the bot does when its way is barred: whatever the wiring is still waiting for.

use crate::sim::ai::Situation;
use crate::sim::ai::bank::Prey;
use crate::sim::ai::gunnery::Mark;
use crate::sim::ai::pilot::{Pilot, Trip};
use crate::sim::math::{TICK, lowest};
use crate::sim::terrain::Material;
use crate::sim::{Event, FromThing, Sim, Tank};
use glam::Vec2;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Chores {
    current: Option<Current>,
    failed: Vec<usize>,
    /// Each gate that a repeating switch has opened, and whether it has been there to look.
    opened: BTreeMap<usize, bool>,
    /// It has failed at them all, so another tank of the squad should try.
    pub wants_another_tank: bool,
}

struct Current {
    /// Its index in the level.
    thing: usize,
    /// Seconds.
    spent: f32,
    /// As the thing was at first. A switch that repeats is done when this changes.
    was_on: bool,
    is_out_of_reach: bool,
}

/// Where to go, and what to shoot from there.
pub struct Chore {
    pub trip: Trip,
    pub mark: Option<Mark>,
    /// It has waited so long for friends to move away that it fires in spite of them.
    pub is_urgent: bool,
    /// The thing, if a shell will do it.
    pub prey: Option<Prey>,
    /// Where the enemy is, if it is one that the bot knows of.
    pub enemy: Option<Vec2>,
    /// It has found no way to a straight shot.
    pub is_out_of_reach: bool,
}

impl Chores {
    pub fn note_gates(&mut self, sim: &Sim) {
        for event in sim.events() {
            if let Event::GateMoved { thing, open: true, .. } = *event
                && sim.wiring.repeaters().next().is_some()
            {
                self.opened.entry(thing).or_insert(false);
            }
        }
    }

    /// Takes up the nearest that it has not failed at. When it has failed at all, it starts again.
    pub fn take_one_up(&mut self, sim: &Sim, me: &Situation) {
        if self.current.is_none() {
            let is_untried = |thing: &usize| !self.failed.contains(thing) && !sim.wiring.is_fatal(*thing);
            let nearest = |things: &mut dyn Iterator<Item = usize>| {
                let chores = things
                    .filter(is_untried)
                    .filter_map(|thing| Some((thing, chore(sim, me, thing)?.trip.to)));
                lowest(chores, |(_, place)| me.distance(*place)).map(|(thing, _)| thing)
            };
            // It looks through a gate that has opened before it throws the switch again.
            let mut unseen = self
                .opened
                .iter()
                .filter(|(gate, seen)| !**seen && !sim.is_on(**gate))
                .map(|(gate, _)| *gate);
            let thing = nearest(&mut sim.wiring.awaited())
                .or_else(|| nearest(&mut unseen))
                .or_else(|| nearest(&mut sim.wiring.repeaters()));
            self.current = thing.map(|thing| Current {
                thing,
                spent: 0.0,
                was_on: sim.is_on(thing),
                is_out_of_reach: false,
            });
            if self.current.is_none() {
                self.wants_another_tank |= !self.failed.is_empty();
                self.failed.clear();
            }
        }
    }

    pub fn carry_on(&mut self, sim: &Sim, me: &Situation, pilot: &Pilot) -> Option<Chore> {
        let Current { thing, spent, was_on, is_out_of_reach } = self.current.take()?;
        if let Some(seen) = self.opened.get_mut(&thing) {
            let gate = chore(sim, me, thing)?;
            *seen =
                me.distance(gate.trip.to) < me.rules.routine.reached || spent > me.rules.bot.chore_patience;
            let is_shut_out = sim.is_on(thing) || pilot.is_cut_off_from(me, gate.trip.to);
            self.failed.extend(is_shut_out.then_some(thing));
            self.current = (!*seen && !is_shut_out).then_some(Current {
                thing,
                spent: spent + TICK,
                was_on,
                is_out_of_reach,
            });
            return Some(gate);
        }
        let repeats = me.terrain.fixtures()[thing].material == Material::SWITCH && sim.is_on(thing) == was_on;
        let chore = if sim.is_awaited(thing) || repeats { chore(sim, me, thing) } else { None };
        let Some(chore) = chore else {
            // A switch that repeats goes to the back of the queue, or it would only be thrown to and fro.
            self.failed.retain(|other| me.terrain.fixtures()[*other].stays && !sim.is_awaited(*other));
            self.failed.extend(sim.wiring.repeaters().filter(|switch| *switch == thing));
            return None;
        };
        let is_shot =
            Material::FRAGILE.or(Material::SHELL_TRIGGER).includes(me.terrain.fixtures()[thing].material);
        let fruitless =
            chore.mark.is_none() && chore.prey.is_some() == is_shot && pilot.is_done_with(me, chore.trip.to);
        let is_cut_off = fruitless || pilot.is_cut_off_from(me, chore.trip.to);
        // With no way to a straight shot, there is time for a bank.
        let spent = spent + if is_cut_off { 8.0 * TICK } else { TICK };
        if spent > me.rules.bot.chore_patience || (is_cut_off && !is_shot && chore.enemy.is_none()) {
            self.failed.push(thing);
            return None;
        }
        let is_out_of_reach = is_out_of_reach || is_cut_off;
        self.current = Some(Current { thing, spent, was_on, is_out_of_reach });
        Some(Chore { is_urgent: spent > me.rules.bot.chore_patience / 2.0, is_out_of_reach, ..chore })
    }
}

/// `None` for what the bot can do nothing about just now.
fn chore(sim: &Sim, me: &Situation, thing: usize) -> Option<Chore> {
    let fixture = me.terrain.fixtures()[thing];
    let place = fixture.bounds.centre();
    let going_to = |place| Chore {
        trip: Trip::to(place),
        mark: None,
        is_urgent: false,
        prey: None,
        enemy: None,
        is_out_of_reach: false,
    };
    if Material::TRIGGER.or(Material::HINT).includes(fixture.material) || fixture.when_on == Material::WALL {
        return Some(going_to(place));
    }
    if Material::FRAGILE.or(Material::SHELL_TRIGGER).includes(fixture.material) {
        let in_sight =
            me.distance(place) < me.crew.sight && me.terrain.has_line_of_fire(me.at(), place, Material::WALL);
        // A second shell would throw a switch that repeats back again.
        let is_on_its_way = fixture.stays
            && me.snapshot.shells.near(me.at(), me.spec.shell_range).any(|shell| shell.owner == me.id);
        let in_sight = in_sight && !is_on_its_way;
        let too_near =
            fixture.material == Material::BARREL && me.distance(place) < me.rules.mines.blast_radius + 1.0;
        let away = (me.at() - place).normalize_or_zero() * me.crew.standoff;
        let trip = if too_near { Trip::to(place + away) } else { Trip::to_fire_at(place, me.crew.standoff) };
        let prey =
            Prey { thing: Material::FRAGILE.includes(fixture.material).then_some(thing), ..Prey::at(place) };
        return Some(Chore {
            trip,
            mark: in_sight.then(|| Mark::still(place)),
            prey: (!is_on_its_way).then_some(prey),
            ..going_to(place)
        });
    }
    // A pickup, or an enemy. One that it doesn't know of is looked for where the level put it.
    let mut entities = sim.world.query::<(&FromThing, Option<&Tank>)>();
    let own = entities
        .iter()
        .filter(|(origin, _)| origin.0 == thing)
        .map(|(_, tank)| tank.map(|tank| tank.id))
        .min()?;
    let enemy = own.and_then(|enemy| sim.known_position(enemy));
    Some(Chore { enemy, ..going_to(enemy.unwrap_or(place)) })
}
