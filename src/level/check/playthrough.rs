//! The most that could happen in a mission: the squad goes everywhere that it can, and sets off all
//! that it finds there, until no more gates open. A gate that closes is taken to stay open.

use super::circles::Waiting;
use super::regions::{Mover, Regions};
use super::{Exhausted, is_friend, is_player, is_unarmed, size};
use crate::level::{Class, Level, Thing, Tripper};
use crate::order::Gather;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Whether the squad gets to a thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Open,
    /// The first gate on the way that never opens, as an index into the level's things.
    Behind(usize),
    WalledIn,
}

/// The regions that the squad's tanks, or their shells, have reached so far.
pub struct Front {
    pub regions: Regions,
    /// The regions that each wanted thing is in.
    pub places: BTreeMap<usize, BTreeSet<usize>>,
    /// For each region, the wanted things in it.
    contents: Vec<Vec<usize>>,
    access: Vec<Access>,
    /// Each closed gate that the front has come up to, and the regions under it there.
    held_at: BTreeMap<usize, Vec<usize>>,
    pending: Vec<usize>,
}

impl Front {
    fn new(
        level: &Level,
        mover: Mover,
        wanted: &[usize],
        starts: fn(&Class) -> bool,
    ) -> Result<Self, Exhausted> {
        let mut regions = Regions::new(level, mover)?;
        let (mut places, mut contents) = (BTreeMap::new(), vec![Vec::new(); regions.all.len()]);
        for &index in wanted {
            let Thing { class, centre, shapes, .. } = &level.things[index];
            // A pickup is taken from close to its middle, and not through a wall.
            let middle = if matches!(class, Class::Pickup { .. }) { regions.at(*centre) } else { None };
            let place = match middle {
                _ if class.build().is_some() => regions.at(*centre).into_iter().gather(),
                Some(region) => BTreeSet::from([region]),
                None => regions.touching(shapes)?,
            };
            place.iter().for_each(|&region| contents[region].push(index));
            places.insert(index, place);
        }
        let squad = level.things.iter().filter(|thing| starts(&thing.class));
        let pending = squad.filter_map(|tank| regions.at(tank.centre)).collect();
        let access = vec![Access::WalledIn; regions.all.len()];
        Ok(Self { regions, places, contents, access, held_at: BTreeMap::new(), pending })
    }

    /// Adds the things that it comes to to `found`.
    fn advance(&mut self, is_open: impl Fn(usize) -> bool, found: &mut Vec<usize>) {
        while let Some(region) = self.pending.pop() {
            if std::mem::replace(&mut self.access[region], Access::Open) == Access::Open {
                continue;
            }
            found.append(&mut self.contents[region]);
            for &next in &self.regions.all[region].neighbours {
                match self.regions.all[next].gate.filter(|&gate| !is_open(gate)) {
                    Some(gate) => self.held_at.entry(gate).or_default().push(next),
                    None => self.pending.push(next),
                }
            }
        }
    }

    /// Marks what lies beyond each gate that stayed closed.
    fn look_past_gates(&mut self) {
        let held =
            self.held_at.iter().flat_map(|(&gate, under)| under.iter().map(move |&region| (gate, region)));
        let mut pending: VecDeque<_> = held.collect();
        while let Some((gate, region)) = pending.pop_front() {
            if self.access[region] == Access::WalledIn {
                self.access[region] = Access::Behind(gate);
                pending.extend(self.regions.all[region].neighbours.iter().map(|&next| (gate, next)));
            }
        }
    }

    fn access(&self, thing: usize) -> Option<Access> {
        let ways = || self.places[&thing].iter().map(|&region| self.access[region]);
        let best = |wanted: fn(&Access) -> bool| ways().find(wanted);
        self.places.contains_key(&thing).then(|| {
            let found = best(|way| *way == Access::Open).or(best(|way| *way != Access::WalledIn));
            found.unwrap_or(Access::WalledIn)
        })
    }
}

pub struct Playthrough<'a> {
    level: &'a Level,
    /// As it is left when nothing more can happen.
    pub waiting: Waiting<'a>,
    /// The squad's side has nothing to fire or lay.
    pub is_spent: bool,
    /// Each front is `None` unless a thing that matters has to be reached in that way.
    pub tanks: Option<Front>,
    pub shells: Option<Front>,
    /// For the crates, barrels and lamps, which an ally does not shoot on purpose.
    squad_shells: Option<Front>,
}

impl<'a> Playthrough<'a> {
    /// The things that matter are the `goals`, and those that others wait for.
    pub fn run(level: &'a Level, goals: &[usize], detail: f32) -> Result<Self, Exhausted> {
        let waiting = Waiting::new(level);
        let friends = || level.things.iter().filter(|thing| is_friend(&thing.class));
        let smallest = friends().map(size).fold(1.0, f32::min);
        let mut wanted: BTreeSet<_> = waiting.awaited.keys().chain(goals).copied().gather();
        let mut found: Vec<_> = wanted.extract_if(.., |&index| is_everywhere(&level.things[index])).collect();
        // With nothing to fire, a squad can still drive over a switch.
        let is_spent = friends().all(is_unarmed);
        let (driven_to, shot): (Vec<_>, _) = wanted.into_iter().partition(|&index| {
            let thing = &level.things[index];
            is_driven_to(thing) || (is_spent && matches!(thing.class, Class::Switch { .. }))
        });
        let has_allies = friends().any(|tank| !is_player(&tank.class));
        let (shot_by_squad, shot): (Vec<_>, Vec<_>) = shot.into_iter().partition(|&index| {
            has_allies
                && matches!(
                    level.things[index].class,
                    Class::Crate { .. } | Class::Barrel | Class::Light { .. }
                )
        });
        let front = |mover, wanted: &[usize], starts: fn(&Class) -> bool| {
            (!wanted.is_empty()).then(|| Front::new(level, mover, wanted, starts)).transpose()
        };
        let mut playthrough = Self {
            level,
            waiting,
            is_spent,
            tanks: front(Mover::Tank { size: smallest, detail }, &driven_to, is_player)?,
            shells: front(Mover::Shell, &shot, if is_spent { |_| false } else { is_friend })?,
            squad_shells: front(Mover::Shell, &shot_by_squad, is_player)?,
        };
        let mut reached = BTreeSet::new();
        let Self { waiting, tanks, shells, squad_shells, .. } = &mut playthrough;
        let mut fronts: Vec<_> = [tanks, shells, squad_shells].into_iter().flatten().collect();
        loop {
            for front in &mut fronts {
                front.advance(|gate| opens(level, waiting, gate), &mut found);
            }
            let Some(thing) = found.pop() else { break };
            reached.insert(thing);
            if is_there_while_it_waits(&level.things[thing]) || !waiting.waits(thing) {
                for woken in waiting.happen(thing) {
                    found.extend(reached.get(&woken));
                    for front in &mut fronts {
                        front.pending.extend(front.held_at.remove(&woken).unwrap_or_default());
                    }
                }
            }
        }
        fronts.into_iter().for_each(Front::look_past_gates);
        Ok(playthrough)
    }

    fn fronts(&self) -> impl Iterator<Item = &Front> {
        [&self.tanks, &self.shells, &self.squad_shells].into_iter().flatten()
    }

    pub fn opens(&self, gate: usize) -> bool {
        opens(self.level, &self.waiting, gate)
    }

    /// False only if it has a place on the grid, and the squad gets nowhere near that.
    pub fn may_reach(&self, thing: usize) -> bool {
        let is_placed = |front: &Front| front.places.get(&thing).is_some_and(|place| !place.is_empty());
        self.access(thing) == Access::Open || !self.fronts().any(is_placed)
    }

    /// That of a thing that matters.
    pub fn access(&self, thing: usize) -> Access {
        self.fronts().find_map(|front| front.access(thing)).unwrap_or(Access::Open)
    }
}

fn opens(level: &Level, waiting: &Waiting, gate: usize) -> bool {
    level.things[gate].wire.is_some() && !waiting.waits(gate)
}

fn is_everywhere(thing: &Thing) -> bool {
    matches!(thing.class, Class::Hint { .. }) && thing.wire.is_some()
        || super::is_rider(&thing.class)
        || is_up_to_others(thing)
}

/// The check does not follow enemies and allies about, so it takes these to happen.
pub fn is_up_to_others(thing: &Thing) -> bool {
    matches!(thing.class, Class::Alarm | Class::Trigger { by: Tripper::Enemy | Tripper::Ally })
}

pub fn is_driven_to(thing: &Thing) -> bool {
    matches!(
        thing.class,
        Class::Trigger { by: Tripper::Squad } | Class::Pickup { .. } | Class::Hint { .. } | Class::Exit
    )
}

fn is_there_while_it_waits(thing: &Thing) -> bool {
    matches!(thing.class, Class::Enemy { .. } | Class::Light { .. })
}
