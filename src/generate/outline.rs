//! What a stage holds, for a player who has yet to choose it.

use super::StagePlan;
use super::land::{Land, SURFACE, between};
use crate::level::{EnemyKind, Objective};
use glam::IVec2;

#[derive(Clone, Debug)]
pub struct Outline {
    /// The title without the stage's number.
    pub place: String,
    /// The name of its ground plan.
    pub ground: &'static str,
    pub objective: Objective,
    pub boss: Option<&'static str>,
    pub is_night: bool,
    pub has_alarm: bool,
    /// How many there are of each kind, the commonest first. A boss, and those that an alarm
    /// brings, are left out.
    pub enemies: Vec<(EnemyKind, u32)>,
    pub chart: Chart,
}

/// The lie of the land, without the enemy.
#[derive(Clone, Debug)]
pub struct Chart {
    /// Row by row.
    pub rows: Vec<Vec<Patch>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Patch {
    Open,
    Wall,
    /// It stops a shell without a bounce: sandbags and crates.
    Soft,
    Gate,
    Barrel,
    Green,
    Water,
    Ice,
    Bog,
    Squad,
}

impl Chart {
    pub(super) fn of(land: &Land, plan: &StagePlan) -> Self {
        let (marks, start) = (&land.marks, land.start());
        let is_house = |at: IVec2| between(at - IVec2::X, at + 1).any(|door| marks.get(door) == b'H');
        let is_surface =
            |at: IVec2| between(at, at + 1).all(|corner| land.corners.get(corner) & SURFACE != 0);
        let patch = |at: IVec2| match (marks.get(at), plan.landscape.surface) {
            _ if (at - start).abs().max_element() <= 1 => Patch::Squad,
            (b'#' | b'T' | b'A' | b'o', _) => Patch::Wall,
            _ if is_house(at) => Patch::Wall,
            (b'%' | b'c' | b'C' | b'*', _) => Patch::Soft,
            (b'/' | b'I', _) => Patch::Gate,
            (b'x', _) => Patch::Barrel,
            (b'b' | b'B' | b't' | b'O', _) => Patch::Green,
            (b'~', _) => Patch::Water,
            (_, Some("ice")) if is_surface(at) => Patch::Ice,
            (_, Some(_)) if is_surface(at) => Patch::Bog,
            _ => Patch::Open,
        };
        let row = |y| (0..marks.size.x).map(|x| patch(IVec2::new(x, y))).collect();
        Self { rows: (0..marks.size.y).map(row).collect() }
    }
}
