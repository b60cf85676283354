//! What the bot does when its way is barred: whatever the wiring is still waiting for.

use crate::sim::ai::Situation;
use crate::sim::ai::gunnery::Mark;
use crate::sim::ai::pilot::{Pilot, Trip};
use crate::sim::math::{TICK, lowest};
use crate::sim::terrain::Material;
use crate::sim::{FromThing, Sim, Tank};

#[derive(Default)]
pub struct Chores {
    /// By its index in the level, with the seconds spent on it.
    current: Option<(usize, f32)>,
    failed: Vec<usize>,
    /// It has failed at them all, so another tank of the squad should try.
    pub wants_another_tank: bool,
}

/// Where to go, and what to shoot from there.
pub struct Chore {
    pub trip: Trip,
    pub mark: Option<Mark>,
    /// It has waited so long for friends to move away that it fires in spite of them.
    pub is_urgent: bool,
}

impl Chores {
    /// Takes up the nearest that it has not failed at. When it has failed at all, it starts again.
    pub fn take_one_up(&mut self, sim: &Sim, me: &Situation) {
        if self.current.is_none() {
            let untried = sim.wiring.awaited().filter(|thing| !self.failed.contains(thing));
            let chores = untried.filter_map(|thing| Some((thing, chore(sim, me, thing)?.trip.to)));
            self.current = lowest(chores, |(_, place)| me.distance(*place)).map(|(thing, _)| (thing, 0.0));
            if self.current.is_none() {
                self.wants_another_tank |= !self.failed.is_empty();
                self.failed.clear();
            }
        }
    }

    pub fn carry_on(&mut self, sim: &Sim, me: &Situation, pilot: &Pilot) -> Option<Chore> {
        let (thing, spent) = self.current.take()?;
        let chore = if sim.is_awaited(thing) { chore(sim, me, thing) } else { None };
        let Some(chore) = chore else {
            self.failed.clear();
            return None;
        };
        let fruitless = chore.mark.is_none() && pilot.is_done_with(me, chore.trip.to);
        if spent > me.rules.bot.chore_patience || fruitless || pilot.is_cut_off_from(me, chore.trip.to) {
            self.failed.push(thing);
            return None;
        }
        self.current = Some((thing, spent + TICK));
        Some(Chore { is_urgent: spent > me.rules.bot.chore_patience / 2.0, ..chore })
    }
}

/// `None` for what the bot can do nothing about just now.
fn chore(sim: &Sim, me: &Situation, thing: usize) -> Option<Chore> {
    let fixture = me.terrain.fixtures()[thing];
    let place = fixture.bounds.centre();
    let going_to = |place| Chore { trip: Trip::to(place), mark: None, is_urgent: false };
    if Material::TRIGGER.or(Material::HINT).includes(fixture.material) {
        return Some(going_to(place));
    }
    if Material::FRAGILE.includes(fixture.material) {
        let in_sight =
            me.distance(place) < me.crew.sight && me.terrain.has_line_of_fire(me.at(), place, Material::WALL);
        let too_near =
            fixture.material == Material::BARREL && me.distance(place) < me.rules.mines.blast_radius + 1.0;
        let away = (me.at() - place).normalize_or_zero() * me.crew.standoff;
        let trip = if too_near { Trip::to(place + away) } else { Trip::to_fire_at(place, me.crew.standoff) };
        return Some(Chore { trip, mark: in_sight.then(|| Mark::still(place)), is_urgent: false });
    }
    // A pickup, or an enemy. One that it doesn't know of is looked for where the level put it.
    let mut entities = sim.world.query::<(&FromThing, Option<&Tank>)>();
    let own = entities
        .iter()
        .filter(|(origin, _)| origin.0 == thing)
        .map(|(_, tank)| tank.map(|tank| tank.id))
        .min()?;
    Some(going_to(own.and_then(|enemy| sim.known_position(enemy)).unwrap_or(place)))
}
