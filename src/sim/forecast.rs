//! A guess at ticks whose inputs are not all known yet, for showing an online game.

use super::math::turn_between;
use super::{Event, Match, Pose, Previous, Tank, TankId};

/// The share of a correction that is still to be made after each tick.
const LEFT_AFTER_A_TICK: f32 = 0.82;
/// A tank that was drawn further than this many tiles from its place is put there at once.
const FURTHEST: f32 = 2.5;

/// How far each tank was drawn from where a newer forecast has it.
pub struct Correction(Vec<(TankId, Pose)>);

impl Match {
    /// A copy in which no tank or base is destroyed, and nothing is won or lost. Those cannot be taken back, so
    /// they wait until the real match has them.
    pub fn forecast(&self) -> Self {
        let mut copy = self.clone();
        copy.sim.is_forecast = true;
        copy
    }

    /// There is none unless both are at the same tick.
    pub fn correction_to(&self, newer: &Self) -> Correction {
        let mut errors = Vec::new();
        if (self.ticks(), self.sim.ticks) == (newer.ticks(), newer.sim.ticks) {
            for (tank, drawn) in &mut self.sim.world.query::<(&Tank, &Pose)>() {
                let Some(real) = newer.snapshot.tank(tank.id).map(|tank| tank.pose) else { continue };
                let error = Pose {
                    position: drawn.position - real.position,
                    hull: turn_between(real.hull, drawn.hull),
                    turret: turn_between(real.turret, drawn.turret),
                };
                if error.position.length() <= FURTHEST {
                    errors.push((tank.id, error));
                }
            }
        }
        Correction(errors)
    }

    /// Call it one tick after the correction was measured. Each tank is drawn from where it was, a little
    /// of the way to where it is.
    pub fn soften(&mut self, correction: &Correction) {
        let shift = |pose: &mut Pose, error: &Pose, share: f32| {
            pose.position += error.position * share;
            pose.hull += error.hull * share;
            pose.turret += error.turret * share;
        };
        for (id, error) in &correction.0 {
            if let Some(tank) = self.sim.tank(*id)
                && let Ok((pose, previous)) = self.sim.world.query_one_mut::<(&mut Pose, &mut Previous)>(tank)
            {
                shift(&mut previous.0, error, 1.0);
                shift(pose, error, LEFT_AFTER_A_TICK);
            }
        }
    }

    /// Replaces the events of the last tick.
    pub fn show_events(&mut self, events: Vec<Event>) {
        self.sim.events = events;
    }
}
