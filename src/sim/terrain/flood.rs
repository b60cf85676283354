//! A search that spreads out from a goal, a little in each tick, for ways too long to find at once.

use super::route::{BLOCK, STEPS, locate};
use super::{Clearance, Material};
use crate::order::Gather;
use fnv::FnvHashMap;
use glam::{IVec2, Vec2};
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, VecDeque};

/// In place of an index into `STEPS`, at the node where it began.
const ORIGIN: u8 = u8::MAX;

type Steps = FnvHashMap<IVec2, Box<[Option<u8>; (BLOCK * BLOCK) as usize]>>;

#[derive(Clone, Debug, Serialize)]
pub struct Flood {
    pub goal: Vec2,
    /// Whether it passes through crates and barrels.
    breaching: bool,
    /// The step by which each node was reached.
    #[serde(serialize_with = "in_order")]
    steps: Steps,
    edge: VecDeque<IVec2>,
    /// The terrain's wear when it began.
    wear: u64,
}

impl Flood {
    pub fn new(clearance: Clearance, goal: Vec2, breaching: bool) -> Self {
        let (steps, edge, wear) = (FnvHashMap::default(), VecDeque::new(), clearance.terrain.wear());
        let mut flood = Self { goal, breaching, steps, edge, wear };
        if let Some(origin) = clearance.room_near(goal).and_then(|place| clearance.node_near(place)) {
            flood.reach(origin, ORIGIN);
        }
        flood
    }

    pub fn is_spreading(&self) -> bool {
        !self.edge.is_empty()
    }

    /// Whether it found no way, but something has broken or opened since.
    pub fn is_outdated(&self, clearance: Clearance) -> bool {
        !self.is_spreading() && self.wear != clearance.terrain.wear()
    }

    /// Looks at up to `nodes` more.
    pub fn spread(&mut self, clearance: Clearance, nodes: u32) {
        for _ in 0..nodes {
            let Some(node) = self.edge.pop_front() else { return };
            let links = clearance.links(node);
            let open = if self.breaching { links.open | links.breakable } else { links.open };
            for (bit, step) in (0..).zip(STEPS).filter(|(bit, _)| open >> bit & 1 == 1) {
                self.reach(node + step, bit);
            }
        }
    }

    fn reach(&mut self, node: IVec2, step: u8) {
        if node.min_element() >= 0 && self.step_to(node).is_none() {
            let (block, index) = locate(node);
            self.steps.entry(block).or_insert_with(|| Box::new([None; _]))[index] = Some(step);
            self.edge.push_back(node);
        }
    }

    fn step_to(&self, node: IVec2) -> Option<u8> {
        let (block, index) = locate(node.max(IVec2::ZERO));
        self.steps.get(&block)?[index]
    }

    /// The way from `place` to the goal, once it has spread that far.
    pub fn way_from(&self, clearance: Clearance, place: Vec2) -> Option<Vec<Vec2>> {
        let start = clearance.node_near(place).filter(|node| self.step_to(*node).is_some())?;
        let back = |node: &IVec2| Some(*node - *STEPS.get(usize::from(self.step_to(*node)?))?);
        let stand = |node| {
            clearance
                .stand(node, Material::STOPS_TANKS)
                .or_else(|| clearance.stand(node, Material::PERMANENT))
        };
        Some(std::iter::successors(Some(start), back).filter_map(stand).collect())
    }
}

/// A hash map's own order differs between platforms.
fn in_order<S: Serializer>(steps: &Steps, serializer: S) -> Result<S::Ok, S::Error> {
    let sorted: BTreeMap<_, _> = steps.iter().map(|(block, steps)| (block.to_array(), &steps[..])).gather();
    sorted.serialize(serializer)
}
