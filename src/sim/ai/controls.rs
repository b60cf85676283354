//! From what a crew means to do to the same `Command` that a player gives.

use super::gunnery::{Gunnery, Mark, swing};
use super::pilot::{Pilot, Trip};
use super::{View, dodge};
use crate::level::EnemyKind;
use crate::sim::Command;
use crate::sim::math::{Dice, angle_of};
use crate::sim::terrain::Matter;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub trip: Option<Trip>,
    pub turret: Turret,
    pub lay_mine: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Turret {
    /// Looks where the tank is going.
    #[default]
    Ahead,
    Watch(f32),
    Engage(Mark),
    /// Holds this angle and keeps the tank still, for a shot that has been worked out.
    Laid {
        aim: f32,
        fire: bool,
    },
}

impl Turret {
    pub fn watching(view: &View, place: Vec2) -> Self {
        Self::Watch(angle_of(place - view.at()))
    }
}

#[derive(Debug)]
pub struct Controls {
    pub dice: Dice,
    pub pilot: Pilot,
    pub gunnery: Gunnery,
    /// The way that it is dodging, until it next looks.
    evading: Option<Vec2>,
}

impl Controls {
    pub fn new(dice: Dice) -> Self {
        Self { dice, pilot: Pilot::default(), gunnery: Gunnery::default(), evading: None }
    }

    /// `aim_lines` are stretches of snipers' aim to keep out of.
    pub fn carry_out(&mut self, view: &View, plan: Plan, aim_lines: &[[Vec2; 2]]) -> Command {
        self.gunnery.pass_time();
        let steady = view.spec().speed == 0.0 || matches!(plan.turret, Turret::Laid { .. });
        let drive = if steady { Vec2::ZERO } else { self.drive(view, plan.trip, aim_lines) };
        let (aim, fire) = match (plan.turret, self.obstacle_to_shoot(view)) {
            (Turret::Laid { aim, fire }, _) => (swing(view, aim), fire),
            (Turret::Engage(mark), _) | (_, Some(mark)) => self.gunnery.engage(view, mark, &mut self.dice),
            (Turret::Watch(angle), None) => (swing(view, angle), false),
            (Turret::Ahead, None) if drive == Vec2::ZERO => (view.pose.turret, false),
            (Turret::Ahead, None) => (swing(view, view.pose.hull), false),
        };
        Command::new(drive, Some(aim), fire, plan.lay_mine)
    }

    fn drive(&mut self, view: &View, trip: Option<Trip>, aim_lines: &[[Vec2; 2]]) -> Vec2 {
        if trip.is_none() {
            self.pilot.halt();
        }
        let wanted = trip.map_or(Vec2::ZERO, |trip| self.pilot.drive(view, trip, &mut self.dice));
        if view.glances() {
            self.evading = dodge::evade(view, wanted, aim_lines);
        }
        self.evading.unwrap_or(wanted)
    }

    fn obstacle_to_shoot(&self, view: &View) -> Option<Mark> {
        let fixture = view.terrain.fixtures()[self.pilot.obstacle?];
        let rams = view.tank.kind == EnemyKind::Heavy && fixture.matter == Matter::CRATE;
        (fixture.matter != Matter::NOTHING && !rams).then(|| Mark::still(fixture.bounds.centre()))
    }
}
