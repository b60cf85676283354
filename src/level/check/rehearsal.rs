//! The most that could happen in a mission: the squad goes everywhere that it can, and sets off all
//! that it finds there, until no more gates open. A gate that closes is taken to stay open.

use super::circles::Waiting;
use super::regions::{Mover, Regions};
use super::{Exhausted, is_player};
use crate::level::{Class, Level, Thing};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Whether the squad gets to a thing.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Open,
    /// The first gate on the way that never opens, as an index into the level's things.
    Behind(usize),
    WalledIn,
}

/// How far the squad's tanks, or their shells, have got.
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
    fn new(level: &Level, mover: Mover, wanted: &[usize]) -> Result<Self, Exhausted> {
        let mut regions = Regions::new(level, mover)?;
        let (mut places, mut contents) = (BTreeMap::new(), vec![Vec::new(); regions.all.len()]);
        for &index in wanted {
            let Thing { class, centre, shapes, .. } = &level.things[index];
            let is_tank = class.build().is_some();
            let place =
                if is_tank { regions.at(*centre).into_iter().collect() } else { regions.touching(shapes)? };
            place.iter().for_each(|&region| contents[region].push(index));
            places.insert(index, place);
        }
        // An ally's shells count too, but only the squad sets off a trigger or takes a pickup.
        let starts =
            |class: &Class| is_player(class) || matches!((class, mover), (Class::Ally { .. }, Mover::Shell));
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

pub struct Rehearsal<'a> {
    level: &'a Level,
    /// As it is left when nothing more can happen.
    pub waiting: Waiting<'a>,
    /// Each is there if a thing that matters is got at that way.
    pub tanks: Option<Front>,
    pub shells: Option<Front>,
}

impl<'a> Rehearsal<'a> {
    /// The things that matter are the `goals`, and those that others wait for.
    pub fn run(level: &'a Level, goals: &[usize], tank_size: f32) -> Result<Self, Exhausted> {
        let waiting = Waiting::new(level);
        let mut wanted: BTreeSet<_> = waiting.awaited.keys().chain(goals).copied().collect();
        let mut found: Vec<_> = wanted.extract_if(.., |&index| is_everywhere(&level.things[index])).collect();
        let (driven_to, shot): (Vec<_>, _) =
            wanted.into_iter().partition(|&index| is_driven_to(&level.things[index]));
        let front = |mover, wanted: &[usize]| {
            (!wanted.is_empty()).then(|| Front::new(level, mover, wanted)).transpose()
        };
        let (tanks, shells) = (front(Mover::Tank(tank_size), &driven_to)?, front(Mover::Shell, &shot)?);
        let mut rehearsal = Self { level, waiting, tanks, shells };
        let mut reached = BTreeSet::new();
        loop {
            let Self { waiting, tanks, shells, .. } = &mut rehearsal;
            for front in tanks.iter_mut().chain(shells.iter_mut()) {
                front.advance(|gate| opens(level, waiting, gate), &mut found);
            }
            let Some(thing) = found.pop() else { break };
            reached.insert(thing);
            if is_there_while_it_waits(&level.things[thing]) || !waiting.waits(thing) {
                for woken in waiting.happen(thing) {
                    found.extend(reached.get(&woken));
                    for front in tanks.iter_mut().chain(shells.iter_mut()) {
                        front.pending.extend(front.held_at.remove(&woken).unwrap_or_default());
                    }
                }
            }
        }
        rehearsal.tanks.iter_mut().chain(&mut rehearsal.shells).for_each(Front::look_past_gates);
        Ok(rehearsal)
    }

    pub fn opens(&self, gate: usize) -> bool {
        opens(self.level, &self.waiting, gate)
    }

    /// That of a thing that matters.
    pub fn access(&self, thing: usize) -> Access {
        self.tanks.iter().chain(&self.shells).find_map(|front| front.access(thing)).unwrap_or(Access::Open)
    }
}

fn opens(level: &Level, waiting: &Waiting, gate: usize) -> bool {
    level.things[gate].wire.is_some() && !waiting.waits(gate)
}

fn is_everywhere(thing: &Thing) -> bool {
    matches!(thing.class, Class::Hint { .. }) && thing.wire.is_some() || super::is_rider(&thing.class)
}

fn is_driven_to(thing: &Thing) -> bool {
    matches!(thing.class, Class::Trigger | Class::Pickup { .. } | Class::Hint { .. } | Class::Exit)
}

fn is_there_while_it_waits(thing: &Thing) -> bool {
    matches!(thing.class, Class::Enemy { .. } | Class::Light { .. })
}
