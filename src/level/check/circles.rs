//! What waits for what, and the things that wait for themselves.

use super::Checker;
use crate::level::Level;
use std::collections::BTreeMap;

/// The things that share one list of causes.
pub struct Group<'a> {
    pub causes: &'a [usize],
    pub waiters: Vec<usize>,
    /// How many of the causes have yet to happen.
    left: usize,
}

/// The wires of a level, followed as their causes happen.
pub struct Waiting<'a> {
    pub groups: Vec<Group<'a>>,
    /// The group of each thing that has a `when`.
    pub group_of: BTreeMap<usize, usize>,
    /// For each cause that has yet to happen, the groups that wait for it.
    pub awaited: BTreeMap<usize, Vec<usize>>,
}

impl<'a> Waiting<'a> {
    pub fn new(level: &'a Level) -> Self {
        let mut waiting = Self { groups: Vec::new(), group_of: BTreeMap::new(), awaited: BTreeMap::new() };
        let mut by_list = BTreeMap::new();
        let wired =
            level.things.iter().enumerate().filter_map(|(index, thing)| Some((index, thing.wire.as_ref()?)));
        for (index, wire) in wired.filter(|(_, wire)| !wire.when.is_empty()) {
            let group = *by_list.entry(wire.when.as_ptr()).or_insert_with(|| waiting.add_group(&wire.when));
            waiting.groups[group].waiters.push(index);
            waiting.group_of.insert(index, group);
        }
        waiting
    }

    fn add_group(&mut self, causes: &'a [usize]) -> usize {
        for &cause in causes {
            self.awaited.entry(cause).or_default().push(self.groups.len());
        }
        self.groups.push(Group { causes, waiters: Vec::new(), left: causes.len() });
        self.groups.len() - 1
    }

    /// Returns the things whose wait this ends.
    pub fn happen(&mut self, cause: usize) -> Vec<usize> {
        let mut woken = Vec::new();
        for group in self.awaited.remove(&cause).unwrap_or_default() {
            let group = &mut self.groups[group];
            group.left -= 1;
            if group.left == 0 {
                woken.extend(&group.waiters);
            }
        }
        woken
    }

    pub fn waits(&self, thing: usize) -> bool {
        self.group_of.get(&thing).is_some_and(|&group| self.groups[group].left > 0)
    }
}

impl Checker<'_> {
    pub(super) fn circles(&mut self) {
        let mut waiting = Waiting::new(&self.built.level);
        let mut free: Vec<_> =
            waiting.awaited.keys().copied().filter(|&cause| !waiting.waits(cause)).collect();
        while let Some(cause) = free.pop() {
            free.extend(waiting.happen(cause));
        }
        // Whatever still waits has a cause that does too, so following those ends in a circle.
        let stuck = |group: &Group| group.causes.iter().copied().find(|&cause| waiting.waits(cause));
        let stuck: Vec<_> = waiting.groups.iter().map(stuck).collect();
        let next = |thing: usize| stuck[waiting.group_of[&thing]].expect("it waits for something");
        let mut walked_from = BTreeMap::new();
        for &start in waiting.awaited.keys() {
            let mut thing = start;
            while !walked_from.contains_key(&thing) {
                walked_from.insert(thing, start);
                thing = next(thing);
            }
            if walked_from[&thing] == start {
                self.circle(thing, next(thing));
            }
        }
    }

    fn circle(&mut self, thing: usize, cause: usize) {
        let way = if cause == thing {
            "itself".to_owned()
        } else {
            format!("{}, which in the end waits for it", self.mention(cause))
        };
        let message = format!(
            "\"when\" goes round in a circle: this {} waits for {way}. Change one \"when\".",
            self.noun(thing)
        );
        self.problems.warn(self.place(thing), message);
    }
}
