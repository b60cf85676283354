//! What tanks, shells and wrecks leave behind them from tick to tick.

use super::Cosmetics;
use crate::engine::Color;
use crate::level::EnemyKind;
use crate::sim::{Eyes, Health, Motion, Pose, Shell, Sim, Spec, Special, Stage, TICK, Tank};
use crate::view::art::Pieces;
use crate::view::palette::{DUST, SMOKE};
use crate::view::particles::{Decal, Particle};
use glam::Vec2;

/// Tiles between two prints of a tread.
const TREAD_SPACING: f32 = 0.2;
/// Faint, since the prints of many passes add up.
const TREAD_OPACITY: f32 = 0.075;
/// Seconds for which a wreck smokes.
pub const SMOULDER: f32 = 5.0;
const MUD: Color = Color::rgb(150, 118, 80);
/// A tank on slippery ground skids when less than this share of its motion is along its nose.
const SKIDDING: f32 = 0.9;

impl Cosmetics {
    pub(super) fn trails(&mut self, sim: &Sim, eyes: Eyes, pieces: &Pieces) {
        type Body<'a> = (&'a Tank, &'a Spec, &'a Motion, &'a Pose, &'a Health);
        let mut tanks = sim.world().query::<(Body, Option<&Special>)>();
        for ((tank, spec, motion, pose, health), special) in &mut tanks {
            if !sim.spotted(tank.id, eyes).now {
                continue;
            }
            let before = motion.travelled - motion.velocity.length() * TICK;
            if (before / TREAD_SPACING).floor() != (motion.travelled / TREAD_SPACING).floor() {
                let size = if tank.kind == Some(EnemyKind::Heavy) { 1.15 } else { 1.0 };
                self.track(sim, pieces, *pose, motion, size * spec.radius / sim.rules().driving.tank_radius);
                if special.is_some_and(|special| special.stage == Stage::Charging) {
                    let tail = pose.position - motion.velocity.normalize_or_zero() * spec.radius;
                    self.smoke(pieces, tail, 1, 1.1, DUST.faded(0.8));
                }
            }
            let failing = health.hp == 1 && health.max > 1;
            if failing && sim.ticks().is_multiple_of(14) {
                self.smoke(pieces, pose.position, 1, 0.45, SMOKE.faded(0.6));
            }
        }
        if sim.ticks().is_multiple_of(2) {
            for shell in &mut sim.world().query::<&Shell>() {
                let puff = Particle::new(
                    self.puff(pieces),
                    shell.previous - shell.direction * 0.15,
                    0.4,
                    [0.26, 0.06],
                );
                self.particles.emit(Particle { tint: Color::WHITE.faded(0.7), ..puff });
            }
        }
        self.wrecks.retain_mut(|(_, left)| {
            *left -= TICK;
            *left > 0.0
        });
        if sim.ticks().is_multiple_of(12) {
            for (at, left) in self.wrecks.clone() {
                self.smoke(pieces, at, 1, 0.6, SMOKE.faded(0.2 + 0.5 * left / SMOULDER));
            }
        }
    }

    /// One print of a tank's treads. In a bog it is deeper and throws up mud, and a skid throws up ice.
    fn track(&mut self, sim: &Sim, pieces: &Pieces, pose: Pose, motion: &Motion, size: f32) {
        let (footing, nose) = (sim.footing(pose.position), Vec2::from_angle(pose.hull));
        let skids = footing.grip < 1.0 && nose.dot(motion.velocity.normalize_or_zero()) < SKIDDING;
        let wades = footing.pace < 1.0;
        let opacity = TREAD_OPACITY * if skids || wades { 2.0 } else { 1.0 };
        self.particles.tread(Decal {
            piece: pieces.tread,
            at: pose.position,
            angle: pose.hull,
            size,
            opacity,
        });
        if !skids && !wades {
            return;
        }
        for side in [nose.perp(), -nose.perp()] {
            let at = pose.position + (side * 0.3 - nose * 0.45) * size;
            let spray =
                Particle::new(self.puff(pieces), at, 0.45, if skids { [0.15, 0.4] } else { [0.26, 0.16] });
            let (velocity, tint) = (self.scatter(-nose, 1.2), if skids { Color::WHITE } else { MUD });
            self.particles.emit(Particle { velocity, climb: 2.0, gravity: 10.0, tint, ..spray });
        }
    }
}
