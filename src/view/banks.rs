//! The path of a bank shot, which lingers after it has hit.

use super::canvas::Canvas;
use super::palette::{GOLD, INK};
use super::tanks::TURRET_RISE;
use crate::engine::Color;
use crate::sim::{Event, Shell, Sim, TICK, Team};
use glam::Vec2;
use hecs::Entity;

/// Seconds for which a path stays.
const LINGER: f32 = 2.6;
/// Tiles.
const WIDTH: f32 = 0.1;

/// One of the squad's shells in the air. Places are in tiles.
#[derive(Clone)]
struct Flight {
    shell: Entity,
    /// The muzzle, and each bounce so far.
    corners: Vec<Vec2>,
    /// The middle of the way that it will fly in the next tick.
    at: Vec2,
}

#[derive(Clone)]
pub struct Path {
    /// The muzzle, each bounce, and the hit.
    pub corners: Vec<Vec2>,
    /// Seconds.
    age: f32,
}

#[derive(Clone, Default)]
pub struct Banks {
    flights: Vec<Flight>,
    pub paths: Vec<Path>,
}

/// Whether the event is a hit on a foe by a shell of the squad's that has bounced.
pub fn is_bank_shot(event: &Event, sim: &Sim) -> bool {
    matches!(*event, Event::TankHit { banked: true, team, .. } if team == Team::Enemy || sim.is_versus())
}

impl Banks {
    pub fn tick(&mut self, sim: &Sim) {
        self.paths.retain_mut(|path| {
            path.age += TICK;
            path.age < LINGER
        });
        for event in sim.events() {
            match *event {
                Event::Bounced { at, .. } => {
                    if let Some(flight) = self.flight_near(at) {
                        flight.corners.push(at);
                    }
                }
                Event::TankHit { at, .. } if is_bank_shot(event, sim) => {
                    if let Some(flight) = self.flight_near(at) {
                        let corners = [&flight.corners[..], &[at]].concat();
                        self.paths.push(Path { corners, age: 0.0 });
                    }
                }
                _ => {}
            }
        }
        let mut earlier = std::mem::take(&mut self.flights);
        for (entity, shell) in &mut sim.world().query::<(Entity, &Shell)>() {
            if shell.team == Team::Player {
                let known = earlier.iter().position(|flight| flight.shell == entity);
                let corners =
                    known.map_or_else(|| vec![shell.previous], |index| earlier.swap_remove(index).corners);
                let at = shell.position + shell.direction * shell.speed * TICK / 2.0;
                self.flights.push(Flight { shell: entity, corners, at });
            }
        }
    }

    /// Events do not name their shell, so this finds the one that was passing.
    fn flight_near(&mut self, at: Vec2) -> Option<&mut Flight> {
        let near = self.flights.iter_mut().filter(|flight| flight.at.distance(at) < 0.3);
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    }

    /// A path flashes white, settles to gold, and then thins away.
    pub fn draw(&self, canvas: &mut Canvas) {
        for path in &self.paths {
            let age = path.age + canvas.viewpoint.between * TICK;
            let (flash, left) = ((1.0 - age / 0.25).max(0.0), (2.0 * (1.0 - age / LINGER)).clamp(0.0, 1.0));
            let width = WIDTH * (0.4 + 0.6 * left + flash);
            let corners: Vec<_> = path.corners.iter().map(|corner| *corner + TURRET_RISE).collect();
            let layers =
                [(width + 0.06, INK.faded(0.6)), (width, GOLD), (width * (0.3 + 0.6 * flash), Color::WHITE)];
            for (width, color) in layers {
                for leg in corners.windows(2) {
                    let line = canvas.bar(leg[0], leg[1], width, color.faded(left));
                    canvas.frame.overlay(line);
                }
            }
            for &bounce in &corners[1..corners.len() - 1] {
                for (size, color) in [(2.1, INK.faded(0.6)), (1.6, GOLD), (0.8, Color::WHITE)] {
                    let star = canvas.sprite(canvas.art.pieces.spark, bounce, age, size * (left + flash));
                    canvas.frame.overlay(star.tinted(color));
                }
            }
        }
    }
}
