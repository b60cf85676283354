//! What the rules' events look like: flashes, smoke, splinters, marks and tremors.

mod trails;

use super::Audience;
use super::alarm::Waves;
use super::armour::Armour;
use super::art::{Art, Piece, Pieces};
use super::banks::{Banks, is_bank_shot};
use super::palette::{DUST, GOLD, INK, SMOKE};
use super::particles::{Decal, Particle, Particles};
use super::tanks::pose_of;
use crate::engine::Color;
use crate::level::EnemyKind;
use crate::sim::{Event, Pose, Sim, Spec, Special, Stage, TICK, Tank, TankId, Team};
use glam::Vec2;
use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};
use trails::SMOULDER;

const SPARK: Color = Color::rgb(255, 226, 110);

/// Something that is shown at full strength and then fades.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pulse {
    Recoil(TankId),
    TankHit(TankId),
    ThingHit(usize),
    Glance(TankId),
    Startled(TankId),
}

impl Pulse {
    fn seconds(self) -> f32 {
        match self {
            Self::Recoil(_) | Self::TankHit(_) | Self::Glance(_) => 0.22,
            Self::ThingHit(_) => 0.12,
            Self::Startled(_) => 1.0,
        }
    }
}

/// All that the picture remembers of a battle.
#[derive(Clone)]
pub struct Cosmetics {
    pub particles: Particles,
    pub banks: Banks,
    pub waves: Waves,
    pub tremor: f32,
    pulses: BTreeMap<Pulse, f32>,
    wrecks: Vec<(Vec2, f32)>,
    /// Apart from the rules' own, so that looks never change a battle.
    dice: fastrand::Rng,
}

impl Default for Cosmetics {
    fn default() -> Self {
        let dice = fastrand::Rng::with_seed(7);
        Self {
            particles: Particles::default(),
            banks: Banks::default(),
            waves: Waves::default(),
            tremor: 0.0,
            pulses: BTreeMap::new(),
            wrecks: Vec::new(),
            dice,
        }
    }
}

impl Cosmetics {
    fn strength(&self, pulse: Pulse) -> f32 {
        self.pulses.get(&pulse).copied().unwrap_or(0.0)
    }

    pub fn recoil(&self, tank: TankId) -> f32 {
        self.strength(Pulse::Recoil(tank)).powi(2)
    }

    pub fn startled(&self, tank: TankId) -> f32 {
        self.strength(Pulse::Startled(tank))
    }

    pub fn armour_flash(&self, tank: TankId) -> u8 {
        (self.strength(Pulse::Glance(tank)) * 400.0) as u8
    }

    pub fn tank_flash(&self, tank: TankId) -> u8 {
        (self.strength(Pulse::TankHit(tank)) * 400.0) as u8
    }

    pub fn thing_flash(&self, thing: usize) -> u8 {
        (self.strength(Pulse::ThingHit(thing)) * 170.0) as u8
    }

    pub fn tick(&mut self, sim: &Sim, audience: Audience, art: &Art) {
        if sim.events().contains(&Event::RoundStarted) {
            *self = Self::default();
        }
        self.particles.tick();
        self.banks.tick(sim);
        self.waves.tick(sim);
        self.tremor = (self.tremor - 2.2 * TICK).max(0.0);
        self.pulses.retain(|pulse, strength| {
            *strength -= TICK / pulse.seconds();
            *strength > 0.0
        });
        self.trails(sim, audience.eyes, &art.pieces);
        sim.events().iter().for_each(|event| self.react(event, sim, audience, art));
    }

    fn react(&mut self, event: &Event, sim: &Sim, audience: Audience, art: &Art) {
        let pieces = &art.pieces;
        let splinters = [pieces.splinter_0, pieces.splinter_1, pieces.splinter_2];
        match *event {
            Event::Fired { tank, at, direction, .. } => {
                self.pulses.insert(Pulse::Recoil(tank), 1.0);
                let flash = Particle::new(pieces.flash, at, 0.09, [0.6, 1.0]);
                self.particles.emit(Particle { angle: direction.to_angle(), on_top: true, ..flash });
                self.smoke(pieces, at + direction * 0.2, 2, 0.4, Color::WHITE.faded(0.7));
                self.shake(if audience.tanks(sim).next() == Some(tank) { 0.22 } else { 0.0 });
            }
            Event::Bounced { at, direction } => self.sparks(pieces, at, direction, 4, SPARK),
            Event::ShellSpent { at, .. } | Event::MineLaid { at, .. } => {
                self.smoke(pieces, at, 3, 0.45, DUST)
            }
            Event::ShellsCancelled { at } => {
                self.fireball(pieces, at, 0.45);
                self.sparks(pieces, at, Vec2::ZERO, 8, SPARK);
            }
            Event::TankHit { tank, team, at, direction, ambush, .. } => {
                if is_bank_shot(event, sim) {
                    self.ring(pieces, at, [0.6, 3.6], GOLD);
                    self.sparks(pieces, at, direction, 16, GOLD);
                    self.shake(0.55);
                }
                if ambush {
                    self.ring(pieces, at, [0.5, 2.6], SPARK);
                    self.sparks(pieces, at, Vec2::ZERO, 10, Color::WHITE);
                }
                self.pulses.insert(Pulse::TankHit(tank), 1.0);
                self.fireball(pieces, at, 0.5);
                self.sparks(pieces, at, -direction, 7, SPARK);
                self.ring(pieces, at, [0.2, 1.1], Color::WHITE);
                let is_another_players = sim.seats().contains(&Some(tank)) && !audience.follows(sim, tank);
                self.shake(if team == Team::Player && !is_another_players { 0.7 } else { 0.35 });
            }
            Event::ShieldHit { at, direction, .. } => self.sparks(pieces, at, -direction, 6, Color::WHITE),
            Event::Glanced { tank, at, direction } => {
                self.pulses.insert(Pulse::Glance(tank), 1.0);
                let centre = pose_of(sim, tank, 1.0).map_or(at + direction, |pose| pose.position);
                self.skid_off(pieces, at, direction, (at - centre).normalize_or_zero());
            }
            Event::SpecialStage { tank, stage: Stage::Weak, at } => {
                self.shed_plates(art, sim, tank);
                self.smoke(pieces, at, 8, 1.1, Color::WHITE.faded(0.7));
                self.shake(0.45);
            }
            // It was only planks and paint, so nothing burns.
            Event::TankDestroyed { team, kind: kind @ Some(EnemyKind::Decoy), pose, .. } => {
                self.blow_off(art.tank(team, kind).turret, pose);
                self.debris(&splinters, pose.position, Vec2::ZERO, 18, Color::WHITE);
                self.smoke(pieces, pose.position, 6, 0.9, DUST);
                self.mark(pieces.debris, pose.position, 1.1, 0.8);
            }
            Event::TankDestroyed { team, kind, pose, .. } => {
                self.explosion(pieces, pose.position, 1.1);
                self.shake(0.65);
                self.blow_off(art.tank(team, kind).turret, pose);
                self.debris(&splinters, pose.position, Vec2::ZERO, 8, INK);
                self.particles.scar(Decal {
                    piece: pieces.wreck,
                    at: pose.position,
                    angle: pose.hull,
                    size: 1.0,
                    opacity: 0.55,
                });
                self.wrecks.push((pose.position, SMOULDER));
            }
            Event::CrateHit { thing, at, direction } | Event::BaseHit { thing, at, direction } => {
                self.pulses.insert(Pulse::ThingHit(thing), 1.0);
                self.debris(&splinters, at, -direction, 4, Color::WHITE);
                self.smoke(pieces, at, 2, 0.45, DUST);
            }
            Event::CrateBroken { at, direction, .. } => {
                self.debris(&splinters, at, direction * 0.5, 14, Color::WHITE);
                self.smoke(pieces, at, 6, 0.9, DUST);
                self.mark(pieces.debris, at, 0.8, 0.55);
                self.shake(0.3);
            }
            Event::BaseDestroyed { at, .. } => self.explosion(pieces, at, 2.2),
            Event::Explosion { at, radius } => self.explosion(pieces, at, radius),
            Event::Lobbed { tank, at, .. } => {
                self.pulses.insert(Pulse::Recoil(tank), 1.0);
                self.smoke(pieces, at, 4, 0.6, Color::WHITE.faded(0.7));
            }
            Event::LampBroken { at, .. } | Event::FlareLit { at } => {
                self.sparks(pieces, at, Vec2::ZERO, 14, SPARK)
            }
            Event::GateMoved { at, .. } => self.smoke(pieces, at, 3, 0.7, DUST),
            Event::PickupTaken { at, .. }
            | Event::PickupDropped { at, .. }
            | Event::SwitchThrown { at, .. }
            | Event::Appeared { at, .. }
            | Event::AllySafe { at }
            | Event::Rescued { at, .. } => {
                self.ring(pieces, at, [0.4, 1.6], Color::WHITE);
                self.sparks(pieces, at, Vec2::ZERO, 10, Color::WHITE);
            }
            Event::WaveWarning { at, .. } => self.ring(pieces, at, [4.0, 0.8], SPARK),
            Event::WaveArrived { tank, at, .. } if sim.known_position(tank).is_some() => {
                self.smoke(pieces, at, 8, 1.0, DUST)
            }
            Event::EnemyAlerted { tank, .. } => {
                self.pulses.insert(Pulse::Startled(tank), 1.0);
            }
            Event::OrderGiven { at, .. } | Event::Selected { at, .. } => {
                self.ring(pieces, at, [2.4, 1.0], Color::WHITE)
            }
            _ => {}
        }
    }

    fn shake(&mut self, strength: f32) {
        self.tremor = self.tremor.max(strength);
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice.f32()
    }

    /// A random velocity of up to `speed`, leaning towards `direction`.
    fn scatter(&mut self, direction: Vec2, speed: f32) -> Vec2 {
        (Vec2::from_angle(self.between(0.0, TAU)) + direction) * self.between(0.35, 1.0) * speed
    }

    fn puff(&mut self, pieces: &Pieces) -> Piece {
        [pieces.puff_0, pieces.puff_1, pieces.puff_2][self.dice.usize(..3)]
    }

    fn smoke(&mut self, pieces: &Pieces, at: Vec2, count: u32, size: f32, tint: Color) {
        for _ in 0..count {
            let life = self.between(0.7, 1.2) * (0.3 + 0.6 * size);
            let puff =
                Particle::new(self.puff(pieces), at, life, [size * 0.4, size * self.between(0.8, 1.2)]);
            let velocity = self.scatter(Vec2::ZERO, size * (count as f32).sqrt() * 1.2);
            let spin = self.between(-1.0, 1.0);
            self.particles.emit(Particle { velocity, height: 0.4, climb: 0.7, spin, tint, ..puff });
        }
    }

    fn sparks(&mut self, pieces: &Pieces, at: Vec2, direction: Vec2, count: u32, tint: Color) {
        for _ in 0..count {
            let spark = Particle::new(pieces.spark, at, self.between(0.18, 0.38), [0.9, 0.25]);
            let velocity = self.scatter(direction, 4.5);
            self.particles.emit(Particle { velocity, spin: 8.0, tint, on_top: true, ..spark });
        }
    }

    fn debris(&mut self, shapes: &[Piece], at: Vec2, direction: Vec2, count: u32, tint: Color) {
        for _ in 0..count {
            let bit = Particle::new(
                shapes[self.dice.usize(..shapes.len())],
                at,
                self.between(0.7, 1.2),
                [1.0, 0.9],
            );
            let (velocity, climb) = (self.scatter(direction, 3.5), self.between(1.5, 5.0));
            let (angle, spin) = (self.between(0.0, TAU), self.between(-16.0, 16.0));
            self.particles.emit(Particle {
                velocity,
                drag: 2.5,
                height: 0.4,
                climb,
                gravity: 14.0,
                angle,
                spin,
                tint,
                ..bit
            });
        }
    }

    /// A shell that has met armour tumbles away along it, and upwards, so that it is not taken for a live one.
    fn skid_off(&mut self, pieces: &Pieces, at: Vec2, direction: Vec2, outwards: Vec2) {
        let along = outwards.perp() * outwards.perp_dot(direction).signum();
        let away = (along + outwards * 0.55).normalize_or_zero();
        self.particles.emit(Particle {
            velocity: away * 7.0,
            drag: 2.6,
            climb: 3.0,
            gravity: 10.0,
            angle: away.to_angle(),
            spin: 16.0,
            on_top: true,
            ..Particle::new(pieces.shell, at, 0.65, [1.2, 0.9])
        });
        let streak = Particle::new(pieces.flash, at, 0.16, [0.7, 1.2]);
        self.particles.emit(Particle { angle: away.to_angle(), on_top: true, ..streak });
        self.sparks(pieces, at, away * 1.5, 6, Color::WHITE);
    }

    /// The plates that a boss loses for its weak moment spring off it.
    fn shed_plates(&mut self, art: &Art, sim: &Sim, tank: TankId) {
        let Some(entity) = sim.tank(tank) else { return };
        let mut parts = sim.world().query_one::<(&Tank, &Pose, &Spec, &Special)>(entity);
        let Ok((tank, &pose, spec, special)) = parts.get() else { return };
        let armour = Armour { arc: special.usual_armour, ..Armour::of(sim, tank, spec, pose) };
        let ([from, to], size) = (armour.covered(), armour.plate_scale());
        let lost = [[from, pose.hull - spec.armour], [pose.hull + spec.armour, to]];
        for (angle, _) in lost.into_iter().flat_map(|side| armour.plates_between(side)) {
            let plate = Particle::new(art.plate, armour.place(angle), 0.55, [0.85 * size, 0.6 * size]);
            let (velocity, spin) =
                (Vec2::from_angle(angle) * self.between(3.0, 5.0), self.between(-9.0, 9.0));
            self.particles.emit(Particle { velocity, spin, angle: angle + FRAC_PI_2, on_top: true, ..plate });
        }
    }

    /// A destroyed tank's turret leaps up, spins, and bounces to a stop.
    fn blow_off(&mut self, turret: Piece, pose: Pose) {
        let (velocity, spin) = (self.scatter(Vec2::ZERO, 2.2), self.between(9.0, 15.0));
        self.particles.emit(Particle {
            velocity,
            drag: 1.2,
            climb: 7.5,
            gravity: 17.0,
            angle: pose.turret,
            spin,
            tint: Color::rgb(200, 190, 200),
            on_top: true,
            ..Particle::new(turret, pose.position, 1.3, [1.15, 0.9])
        });
    }

    fn fireball(&mut self, pieces: &Pieces, at: Vec2, size: f32) {
        let fire = Particle::new(pieces.blast, at, 0.16 + 0.14 * size, [size * 0.3, size]);
        let angle = self.between(0.0, TAU);
        self.particles.emit(Particle { angle, spin: 1.5, on_top: true, ..fire });
    }

    fn ring(&mut self, pieces: &Pieces, at: Vec2, size: [f32; 2], tint: Color) {
        self.particles.emit(Particle { tint, on_top: true, ..Particle::new(pieces.ring, at, 0.35, size) });
    }

    fn mark(&mut self, piece: Piece, at: Vec2, size: f32, opacity: f32) {
        let angle = self.between(0.0, TAU);
        self.particles.scar(Decal { piece, at, angle, size, opacity });
    }

    fn explosion(&mut self, pieces: &Pieces, at: Vec2, radius: f32) {
        self.mark(pieces.scorch, at, radius, 0.4);
        self.smoke(pieces, at, 9, radius.min(1.3), SMOKE);
        for _ in 0..3 {
            let near = at + self.scatter(Vec2::ZERO, radius * 0.55);
            self.fireball(pieces, near, radius * 0.65);
        }
        self.fireball(pieces, at, radius * 1.1);
        self.ring(pieces, at, [0.5, radius * 2.2], Color::WHITE.faded(0.8));
        self.sparks(pieces, at, Vec2::ZERO, 12, SPARK);
        self.shake((0.5 * radius).min(1.0));
    }
}
