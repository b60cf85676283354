//! Whether the squad can get to all that the mission needs, through the gates that can be opened.

use super::playthrough::{Access, Front, Playthrough, is_driven_to};
use super::regions::{FINE, Mover, Regions};
use super::{Checker, Exhausted, is_player, is_rider, size};
use crate::level::problem::Severity;
use crate::level::{Class, EnemyKind, Objective};
use crate::order::Gather;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const OPEN_A_WAY: &str =
    "Leave a way one tile wide through the walls and water; crates and barrels may block it.";

impl Checker<'_> {
    pub(super) fn ways(&mut self) -> Result<(), Exhausted> {
        let level = &self.built.level;
        let goals =
            level.things.iter().enumerate().filter(|(_, thing)| is_goal(&thing.class, level.objective));
        let goals: Vec<_> = goals.map(|(index, _)| index).collect();
        let (exits, foes): (Vec<_>, Vec<_>) =
            goals.iter().partition(|&&index| level.things[index].class == Class::Exit);
        let playthrough = Playthrough::run(level, &goals, FINE)?;
        let squad_is_walled_in =
            playthrough.shells.as_ref().is_some_and(|shells| self.walled_in_players(shells, &foes));
        let causes = playthrough.waiting.awaited.keys().copied();
        let needed = if squad_is_walled_in { causes.gather() } else { causes.chain(foes).gather() };
        self.out_of_reach(&playthrough, needed);
        if level.objective == Objective::Versus {
            self.rivals(&playthrough)?;
        }
        match &playthrough.tanks {
            Some(tanks) if !exits.is_empty() => self.exits(&playthrough, tanks, &exits),
            _ => Ok(()),
        }
    }

    /// A player counts as walled in if its part of the map has no enemy and is less than half of the
    /// whole. Returns whether all players are.
    fn walled_in_players(&mut self, shells: &Front, foes: &[usize]) -> bool {
        let regions = &shells.regions;
        let whole_area: usize = regions.all.iter().map(|region| region.area).sum();
        let fields = foes.iter().filter_map(|foe| shells.places.get(foe)).flatten().copied();
        let in_the_fight = ways_from(regions, fields, |_| true);
        if in_the_fight.is_empty() {
            return false;
        }
        let mut all = true;
        for (index, player) in self.things(is_player) {
            let is_cut_off = |&start: &usize| {
                !in_the_fight.contains_key(&start) && regions.all[start].area < whole_area / 2
            };
            if regions.at(player.centre).filter(is_cut_off).is_some() {
                let message = "this player is walled in, away from every enemy. Leave a way through the walls, or add a gate.";
                self.problems.warn(self.place(index), message);
            } else {
                all = false;
            }
        }
        all
    }

    /// In versus, a shell has to be able to get from each player to the first.
    fn rivals(&mut self, playthrough: &Playthrough) -> Result<(), Exhausted> {
        let regions = Regions::new(&self.built.level, Mover::Shell)?;
        let mut starts =
            self.things(is_player).filter_map(|(index, tank)| Some((index, regions.at(tank.centre)?)));
        let Some((first, start)) = starts.next() else {
            return Ok(());
        };
        let ways = ways_from(&regions, [start].into_iter(), |gate| playthrough.opens(gate));
        for (index, start) in starts {
            match ways.get(&start) {
                Some(None) => {}
                Some(&Some(gate)) => self.behind_gate(index, "cannot reach its rivals", gate),
                None => {
                    let message = format!(
                        "this player is walled in, away from {}. Leave a way through the walls, or add a gate.",
                        self.mention(first)
                    );
                    self.problems.warn(self.place(index), message);
                }
            }
        }
        Ok(())
    }

    /// A gate that stays closed is reported once, at the thing that best explains it.
    fn out_of_reach(&mut self, playthrough: &Playthrough, needed: BTreeSet<usize>) {
        let waiting = &playthrough.waiting;
        let mut shut_in = BTreeMap::new();
        for thing in needed {
            match playthrough.access(thing) {
                Access::Open => {}
                Access::WalledIn => self.walled_in(playthrough, thing),
                Access::Behind(gate) => {
                    let group = waiting.group_of.get(&gate);
                    let waited_for = waiting.awaited.get(&thing);
                    let is_own = group.zip(waited_for).is_some_and(|(group, groups)| groups.contains(group));
                    let best = shut_in.entry(group).or_insert((thing, gate, is_own));
                    if is_own && !best.2 {
                        *best = (thing, gate, is_own);
                    }
                }
            }
        }
        for (thing, gate, is_own) in shut_in.into_values() {
            if is_own {
                let (noun, gate) = (self.noun(thing), self.mention(gate));
                let message = format!(
                    "this {noun} cannot be reached: it is behind {gate}, which waits for it. Move it to the squad's side."
                );
                self.problems.warn(self.place(thing), message);
            } else {
                self.behind_gate(thing, "cannot be reached", gate);
            }
        }
    }

    fn walled_in(&mut self, playthrough: &Playthrough, thing: usize) {
        let class = &self.built.level.things[thing].class;
        // A tank with no room at all has been reported already.
        let is_placed = |front: &Front| front.places.get(&thing).is_some_and(|place| !place.is_empty());
        if class.build().is_some() && !playthrough.shells.as_ref().is_some_and(is_placed) {
            return;
        }
        let is_shot =
            !is_driven_to(&self.built.level.things[thing]) && !matches!(class, Class::Switch { .. });
        if is_shot && playthrough.is_spent && self.things(is_player).next().is_some() {
            let message =
                format!("this {} has to be shot, but the squad has no \"ammo\". Give it some.", class.name());
            return self.problems.warn(self.place(thing), message);
        }
        let waiter = playthrough
            .waiting
            .awaited
            .get(&thing)
            .map(|groups| playthrough.waiting.groups[groups[0]].waiters[0]);
        let waiter =
            waiter.map(|waiter| format!(", and {} waits for it", self.mention(waiter))).unwrap_or_default();
        let message = format!(
            "this {} is walled in, so it cannot be reached by the squad{waiter}. Leave a way to it, or add a gate.",
            class.name()
        );
        self.problems.warn(self.place(thing), message);
    }

    fn behind_gate(&mut self, thing: usize, trouble: &str, gate: usize) {
        let why = match self.built.level.things[gate].wire {
            Some(_) => "See that all it waits for can happen first",
            None => "Give it a \"when\"",
        };
        let (noun, gate) = (self.noun(thing), self.mention(gate));
        self.problems.warn(self.place(thing), format!("this {noun} {trouble}: {gate} never opens. {why}."));
    }

    fn exits(&mut self, playthrough: &Playthrough, tanks: &Front, exits: &[usize]) -> Result<(), Exhausted> {
        let (level, regions) = (&self.built.level, &tanks.regions);
        let (noun, all) = match level.objective {
            Objective::Escort => ("ally", "every ally"),
            _ => ("player", "the whole squad"),
        };
        let travellers =
            self.things(|class| !is_rider(class)).filter(|(_, thing)| thing.class.name() == noun);
        // A tank that has nowhere to stand has been reported already.
        let travellers: Vec<_> =
            travellers.filter_map(|(index, tank)| Some((index, regions.at(tank.centre)?))).collect();
        if travellers.is_empty() {
            return Ok(());
        }
        let within_walls = ways_from(regions, travellers.iter().map(|&(_, start)| start), |_| true);
        let (near, far): (Vec<usize>, _) = exits
            .iter()
            .partition(|exit| tanks.places[exit].iter().any(|region| within_walls.contains_key(region)));
        for exit in far {
            let severity = if near.is_empty() { Severity::Error } else { Severity::Warning };
            let message = format!("this exit cannot be reached by any {noun}. {OPEN_A_WAY}");
            self.problems.add(severity, self.place(exit), message);
        }
        if near.is_empty() {
            return Ok(());
        }
        let ends = near.iter().flat_map(|exit| &tanks.places[exit]).copied();
        let ways = ways_from(regions, ends, |gate| playthrough.opens(gate));
        let mut large = BTreeMap::<_, Vec<_>>::new();
        for (index, start) in travellers {
            match ways.get(&start) {
                None => {
                    let message =
                        format!("this {noun} cannot reach any exit, and {all} has to. {OPEN_A_WAY}");
                    self.problems.error(self.place(index), message);
                }
                Some(&Some(gate)) => self.behind_gate(index, "cannot reach any exit", gate),
                // In quarters, rounded down, so that there are few sizes to try.
                Some(None) => large.entry((size(&level.things[index]) * 4.0) as u8).or_default().push(index),
            }
        }
        large
            .range(5..)
            .try_for_each(|(&quarters, tanks)| self.large_tanks(f32::from(quarters) / 4.0, tanks, &near))
    }

    fn large_tanks(&mut self, size: f32, tanks: &[usize], exits: &[usize]) -> Result<(), Exhausted> {
        let things = &self.built.level.things;
        let mut regions = Regions::new(&self.built.level, Mover::Tank { size, detail: FINE })?;
        let mut ends = BTreeSet::new();
        for &exit in exits {
            ends.extend(regions.touching(&things[exit].shapes)?);
        }
        let ways = ways_from(&regions, ends.into_iter(), |_| true);
        for &tank in tanks
            .iter()
            .filter(|&&tank| regions.at(things[tank].centre).is_none_or(|at| !ways.contains_key(&at)))
        {
            let message = format!(
                "this {} cannot reach any exit, as it is too large for the way. Widen that, or lower its \"size\".",
                self.noun(tank)
            );
            self.problems.warn(self.place(tank), message);
        }
        Ok(())
    }
}

/// What the objective needs, and the spawners, whose tanks are no use where they cannot get out.
pub fn is_goal(class: &Class, objective: Objective) -> bool {
    use Objective::*;
    class.kind() != Some(EnemyKind::Decoy)
        && matches!(
            (class, objective),
            (Class::Spawner { .. }, _)
                | (Class::Enemy { .. }, Destroy | Defend)
                | (Class::Enemy { target: true, .. }, Hunt)
                | (Class::Exit, Escape | Escort)
        )
}

/// Every region that gates join to one of `starts`, with a gate on the way that never `opens`,
/// unless some way is free of those.
pub fn ways_from(
    regions: &Regions,
    starts: impl Iterator<Item = usize>,
    opens: impl Fn(usize) -> bool,
) -> BTreeMap<usize, Option<usize>> {
    let mut ways = BTreeMap::new();
    let closed = |region: usize| regions.all[region].gate.filter(|&gate| !opens(gate));
    let (mut pending, held): (VecDeque<_>, VecDeque<_>) =
        starts.map(|start| (start, closed(start))).partition(|(_, gate)| gate.is_none());
    pending.extend(held);
    while let Some((region, gate)) = pending.pop_front() {
        if ways.contains_key(&region) {
            continue;
        }
        ways.insert(region, gate);
        for &next in &regions.all[region].neighbours {
            match gate.or(closed(next)) {
                None => pending.push_front((next, None)),
                gate => pending.push_back((next, gate)),
            }
        }
    }
    ways
}
