//! Short-lived sprites in the air, and the marks that stay on the ground.

use super::art::Piece;
use super::canvas::Canvas;
use crate::engine::{Color, Thing};
use crate::sim::TICK;
use glam::{Vec2, vec2};
use std::collections::VecDeque;

const MOST_PARTICLES: usize = 1500;
/// Beyond these the oldest go, so that memory stays flat.
const MOST_TREADS: usize = 16_000;
const MOST_SCARS: usize = 1000;

/// Lengths are tiles and times are seconds.
#[derive(Clone, Copy)]
pub struct Particle {
    pub piece: Piece,
    pub at: Vec2,
    pub velocity: Vec2,
    /// The share of its speed that it loses in a second.
    pub drag: f32,
    pub height: f32,
    pub climb: f32,
    pub gravity: f32,
    pub angle: f32,
    pub spin: f32,
    /// At the start and at the end.
    pub size: [f32; 2],
    pub tint: Color,
    /// Drawn over cover rather than sorted among things.
    pub on_top: bool,
    pub age: f32,
    pub life: f32,
}

impl Particle {
    pub fn new(piece: Piece, at: Vec2, life: f32, size: [f32; 2]) -> Self {
        let (velocity, tint) = (Vec2::ZERO, Color::WHITE);
        Self {
            piece,
            at,
            velocity,
            drag: 4.0,
            height: 0.06,
            climb: 0.0,
            gravity: 0.0,
            angle: 0.0,
            spin: 0.0,
            size,
            tint,
            on_top: false,
            age: 0.0,
            life,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Decal {
    pub piece: Piece,
    pub at: Vec2,
    pub angle: f32,
    pub size: f32,
    pub opacity: f32,
}

#[derive(Clone, Default)]
pub struct Particles {
    flying: Vec<Particle>,
    treads: VecDeque<Decal>,
    scars: VecDeque<Decal>,
}

fn keep(marks: &mut VecDeque<Decal>, most: usize, mark: Decal) {
    if marks.len() == most {
        marks.pop_front();
    }
    marks.push_back(mark);
}

impl Particles {
    pub fn emit(&mut self, particle: Particle) {
        if self.flying.len() < MOST_PARTICLES {
            self.flying.push(particle);
        }
    }

    pub fn tread(&mut self, mark: Decal) {
        keep(&mut self.treads, MOST_TREADS, mark);
    }

    /// A scorch mark, debris or a wreck.
    pub fn scar(&mut self, mark: Decal) {
        keep(&mut self.scars, MOST_SCARS, mark);
    }

    pub fn tick(&mut self) {
        self.flying.retain_mut(|particle| {
            particle.age += TICK;
            particle.at += particle.velocity * TICK;
            particle.velocity *= 1.0 - particle.drag * TICK;
            particle.angle += particle.spin * TICK;
            particle.climb -= particle.gravity * TICK;
            particle.height += particle.climb * TICK;
            if particle.height < 0.0 {
                (particle.height, particle.climb, particle.spin) =
                    (0.0, particle.climb * -0.35, particle.spin * 0.4);
            }
            particle.age < particle.life
        });
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for mark in self.treads.iter().chain(&self.scars) {
            if canvas.sees(mark.at, mark.size) {
                let sprite = canvas.sprite(mark.piece, mark.at, mark.angle, mark.size);
                canvas.frame.decal(sprite.tinted(Color::WHITE.faded(mark.opacity)));
            }
        }
        let ahead = canvas.viewpoint.between * TICK;
        for particle in &self.flying {
            let (at, spent) =
                (particle.at + particle.velocity * ahead, ((particle.age + ahead) / particle.life).min(1.0));
            let ([start, end], eased) = (particle.size, 1.0 - (1.0 - spent).powi(3));
            let lifted = at - vec2(0.0, particle.height + particle.climb * ahead);
            let sprite = canvas.sprite(particle.piece, lifted, particle.angle, start + (end - start) * eased);
            let sprite = sprite.tinted(particle.tint.faded(((1.0 - spent) * 2.5).min(1.0)));
            if particle.on_top {
                canvas.frame.overlay(sprite);
            } else {
                canvas.frame.thing(
                    Thing { translucent: true, ..Thing::at((at.y + particle.height.min(0.5)) * canvas.unit) },
                    &[sprite],
                );
            }
        }
    }
}
