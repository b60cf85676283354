//! Ways across the terrain, on a lattice of half tiles that is surveyed only where tanks go.

use super::{Clearance, Material, Terrain};
use crate::level::Bounds;
use crate::sim::math::lowest;
use fnv::FnvHashMap;
use glam::{IVec2, Vec2, ivec2};
use pathfinding::directed::astar::astar;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// Tiles between nodes.
const SPACING: f32 = 0.5;
/// Tank radii from a node within which its surroundings decide its links.
const INFLUENCE: f32 = 5.0;
/// Units of cost in a tile.
const COST: f32 = 20.0;
/// Nodes along the side of a block of the survey.
pub const BLOCK: i32 = 16;

#[rustfmt::skip]
pub const STEPS: [IVec2; 8] = [
    ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1),
    ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1),
];

/// A node's ways on, as a bit for each of `STEPS`.
#[derive(Clone, Copy)]
pub struct Links {
    pub open: u8,
    /// Those that would be open with crates and barrels gone.
    pub breakable: u8,
}

/// A cache of the links. No result depends on what is in it.
#[derive(Clone, Default)]
pub struct Survey {
    /// For each radius of tank that has asked.
    blocks: RefCell<Vec<(f32, Blocks)>>,
}

type Blocks = FnvHashMap<IVec2, Arc<Block>>;
type Block = [Option<Links>; (BLOCK * BLOCK) as usize];

/// The block that holds a node, and its index there.
pub fn locate(node: IVec2) -> (IVec2, usize) {
    (node / BLOCK, (node.y % BLOCK * BLOCK + node.x % BLOCK) as usize)
}

pub struct Search<'a> {
    pub from: Vec2,
    pub to: Vec2,
    /// Says whether a place short of `to` will do.
    pub good_enough: &'a dyn Fn(Vec2) -> bool,
    /// Tiles of detour that breaking through one crate is worth; `None` never does.
    pub breach: Option<f32>,
    /// Discs to keep out of where there is another way, as centre and radius.
    pub hazards: &'a [(Vec2, f32)],
}

pub struct Way {
    /// From the first to the last.
    pub points: Vec<Vec2>,
    /// If not, it leads as near as could be found.
    pub arrives: bool,
    /// It ran out of effort, so there may yet be a way.
    pub gave_up: bool,
    /// The nodes that were looked at.
    pub effort: u32,
}

impl Clearance<'_> {
    pub fn find_way(self, search: &Search) -> Way {
        let Some(start) = self.node_near(search.from) else {
            return Way { points: vec![search.to], arrives: false, gave_up: false, effort: 1 };
        };
        let effort = Cell::new(0);
        let mut closest = (f32::INFINITY, start);
        let found = self.explore(search, start, &effort, |node| {
            let place = self.terrain.place_of(node);
            let distance = place.distance(search.to);
            if distance < closest.0 {
                closest = (distance, node);
            }
            distance < SPACING || (search.good_enough)(place)
        });
        let (arrives, first_effort) = (found.is_some(), effort.take());
        let nodes = found.or_else(|| self.explore(search, start, &effort, |node| node == closest.1));
        let stand =
            |node| self.stand(node, Material::STOPS_TANKS).or_else(|| self.stand(node, Material::PERMANENT));
        let points = nodes.into_iter().flatten().filter_map(stand).collect();
        let gave_up = first_effort >= self.terrain.rules.pilot.most_nodes;
        Way { points, arrives, gave_up, effort: first_effort + effort.get() }
    }

    fn explore(
        self,
        search: &Search,
        start: IVec2,
        effort: &Cell<u32>,
        mut is_goal: impl FnMut(IVec2) -> bool,
    ) -> Option<Vec<IVec2>> {
        let successors = |node: &IVec2| {
            effort.set(effort.get() + 1);
            self.steps_from(*node, search)
        };
        // Overestimating a little gives slightly longer ways for far less searching.
        let estimate = |node: &IVec2| (1.3 * COST * self.terrain.place_of(*node).distance(search.to)) as u32;
        let most_nodes = self.terrain.rules.pilot.most_nodes;
        let stops = |node: &IVec2| effort.get() >= most_nodes || is_goal(*node);
        let (nodes, _) = astar(&start, successors, estimate, stops)?;
        (effort.get() < most_nodes).then_some(nodes)
    }

    fn steps_from(self, node: IVec2, search: &Search) -> impl Iterator<Item = (IVec2, u32)> + use<> {
        let links = self.links(node);
        let place = self.terrain.place_of(node);
        let risky =
            search.hazards.iter().any(|(centre, radius)| centre.distance_squared(place) < radius * radius);
        let risk = if risky { self.terrain.rules.pilot.hazard_detour } else { 0.0 };
        // It takes about four steps to cross a crate.
        let breach = search.breach.map(|detour| detour / 4.0);
        (0..).zip(STEPS).filter_map(move |(bit, step)| {
            let toll = match (links.open >> bit & 1, links.breakable >> bit & 1) {
                (1, _) => 0.0,
                (_, 1) => breach?,
                _ => return None,
            };
            Some((node + step, (COST * (SPACING * step.as_vec2().length() + toll + risk)) as u32))
        })
    }

    pub(super) fn node_near(self, place: Vec2) -> Option<IVec2> {
        let centre = self.terrain.node_at(place);
        let reachable = |node: &IVec2| {
            let stand = self.stand(*node, Material::STOPS_TANKS);
            stand.is_some_and(|stand| self.is_drivable(place, stand))
        };
        let around = STEPS.into_iter().map(|step| centre + step).filter(reachable);
        Some(centre)
            .filter(reachable)
            .or_else(|| lowest(around, |node| self.terrain.place_of(*node).distance(place)))
    }

    /// Where a tank stands for this node. It may be a little aside, which finds the gaps that
    /// don't line up with the lattice.
    pub(super) fn stand(self, node: IVec2, material: Material) -> Option<Vec2> {
        let place = self.terrain.place_of(node);
        let is_near = |stand: &Vec2| (*stand - place).abs().max_element() <= SPACING / 2.0 + 0.01;
        self.make_room(place, material).filter(is_near)
    }

    pub(super) fn links(self, node: IVec2) -> Links {
        let Bounds { min, max } = self.terrain.bounds;
        if node.min_element() < 0 || node.cmpgt(((max - min) / SPACING).as_ivec2()).any() {
            return Links { open: 0, breakable: 0 };
        }
        let mut surveys = self.terrain.survey.blocks.borrow_mut();
        let own = surveys.iter().position(|(radius, _)| *radius == self.radius).unwrap_or_else(|| {
            surveys.push((self.radius, FnvHashMap::default()));
            surveys.len() - 1
        });
        let (block, index) = locate(node);
        let block = surveys[own].1.entry(block).or_insert_with(|| Arc::new([None; _]));
        block[index].unwrap_or_else(|| {
            *Arc::make_mut(block)[index].insert(Links {
                open: self.survey_node(node, Material::STOPS_TANKS),
                breakable: self.survey_node(node, Material::PERMANENT),
            })
        })
    }

    fn survey_node(self, node: IVec2, material: Material) -> u8 {
        let in_the_clear = 1.5 * SPACING + self.radius;
        if self.terrain.nearest(self.terrain.place_of(node), in_the_clear, material).is_none() {
            return u8::MAX;
        }
        let Some(here) = self.stand(node, material) else {
            return 0;
        };
        let linked = |step: IVec2| {
            let there = self.stand(node + step, material);
            there.is_some_and(|there| self.obstruction(here.lerp(there, 0.5), material).is_none())
        };
        (0..).zip(STEPS).map(|(bit, step)| u8::from(linked(step)) << bit).sum()
    }
}

impl Terrain {
    fn place_of(&self, node: IVec2) -> Vec2 {
        self.bounds.min + node.as_vec2() * SPACING
    }

    fn node_at(&self, place: Vec2) -> IVec2 {
        ((self.bounds.clamp(place) - self.bounds.min) / SPACING).round().as_ivec2()
    }

    /// Forgets the links that depend on what is in `area`.
    pub(super) fn resurvey(&self, area: Bounds) {
        for (radius, blocks) in self.survey.blocks.borrow_mut().iter_mut() {
            let area = area.grown(INFLUENCE * radius.max(self.rules.driving.tank_radius));
            let [low, high] = [area.min, area.max].map(|corner| self.node_at(corner));
            for node in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y))) {
                let (block, index) = locate(node);
                if let Some(block) = blocks.get_mut(&block) {
                    Arc::make_mut(block)[index] = None;
                }
            }
        }
    }
}
