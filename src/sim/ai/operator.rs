//! From what a crew means to do to the same `Command` that a player gives.

use super::gunnery::{Gunnery, Mark, swing};
use super::pilot::{Pilot, Trip};
use super::{Situation, dodge};
use crate::sim::Command;
use crate::sim::math::{Dice, TICK, angle_of, heading};
use crate::sim::terrain::Material;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Plan {
    pub trip: Option<Trip>,
    pub turret: Turret,
    pub lay_mine: bool,
    /// Where to throw a flare or a bomb.
    pub lob: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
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
    pub fn watching(me: &Situation, place: Vec2) -> Self {
        Self::Watch(angle_of(place - me.at()))
    }

    /// Sweeps slowly to either side of `centre`, each tank in its own time.
    pub fn scanning(me: &Situation, centre: f32) -> Self {
        let rules = &me.rules.routine;
        let pace = rules.scan_pace + rules.scan_pace_step * (me.id.0 % 7) as f32;
        Self::Watch(centre + rules.scan_arc * heading(me.ticks as f32 * TICK * pace).y)
    }
}

/// Drives and aims for a crew or for the bot.
#[derive(Clone, Debug, Serialize)]
pub struct Operator {
    pub dice: Dice,
    pub pilot: Pilot,
    pub gunnery: Gunnery,
    /// The way that it is dodging, until it next looks.
    evading: Option<Vec2>,
}

impl Operator {
    pub fn new(dice: Dice) -> Self {
        Self { dice, pilot: Pilot::default(), gunnery: Gunnery::default(), evading: None }
    }

    /// `aim_lines` are stretches of snipers' aim to keep out of. `effort_left` is how many nodes
    /// searches may still look at in this tick. If it is spent, the tank waits for the next tick.
    pub fn carry_out(
        &mut self,
        me: &Situation,
        plan: Plan,
        aim_lines: &[[Vec2; 2]],
        effort_left: &mut u32,
    ) -> Command {
        self.gunnery.pass_time();
        let steady = me.spec.speed == 0.0 || matches!(plan.turret, Turret::Laid { .. });
        let drive = if steady { Vec2::ZERO } else { self.drive(me, plan.trip, aim_lines, effort_left) };
        let (aim, fire) = match (plan.turret, self.obstacle_to_shoot(me, plan.trip)) {
            (Turret::Laid { aim, fire }, _) => (swing(me, aim), fire),
            (Turret::Engage(mark), _) | (_, Some(mark)) => self.gunnery.engage(me, mark, &mut self.dice),
            (Turret::Watch(angle), None) => (swing(me, angle), false),
            (Turret::Ahead, None) if drive == Vec2::ZERO => (me.pose.turret, false),
            (Turret::Ahead, None) => (swing(me, me.pose.hull), false),
        };
        let command = Command::new(drive, Some(aim), fire, plan.lay_mine);
        plan.lob.map_or(command, |place| command.lobbing(place))
    }

    fn drive(
        &mut self,
        me: &Situation,
        trip: Option<Trip>,
        aim_lines: &[[Vec2; 2]],
        effort_left: &mut u32,
    ) -> Vec2 {
        if trip.is_none() {
            self.pilot.halt();
        }
        let wanted = trip.map_or(Vec2::ZERO, |trip| self.pilot.drive(me, trip, &mut self.dice, effort_left));
        if me.glances() {
            self.evading = dodge::evade(me, wanted, aim_lines);
        }
        self.evading.unwrap_or(wanted)
    }

    fn obstacle_to_shoot(&self, me: &Situation, trip: Option<Trip>) -> Option<Mark> {
        let fixture = me.terrain.fixtures()[self.pilot.obstacle?];
        let rams = trip.is_some_and(|trip| trip.ramming) && fixture.material == Material::CRATE;
        (fixture.material != Material::NOTHING && !rams).then(|| Mark::still(fixture.bounds.centre()))
    }
}
