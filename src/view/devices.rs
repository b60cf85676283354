//! Marks that say how a device works: the count of a beat, a switch that repeats, and whom a plate waits for.

use super::canvas::Canvas;
use super::fixtures::Fixtures;
use super::palette::{CREAM, INK};
use super::pen;
use super::shapes::ground_under;
use crate::engine::{Color, Rect};
use crate::level::{Class, Level, Thing, Tripper};
use crate::sim::Sim;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

/// Tiles within which two gates or lights that change together share one dial.
const TOUCHING: f32 = 0.3;
/// Tiles.
const DIAL_RADIUS: f32 = 0.32;

pub struct Devices {
    /// Where each dial is, in tiles, by the index of one of the things that it counts for.
    dials: BTreeMap<usize, Vec2>,
    /// The switches that repeat, and the triggers with a picture that do not wait for the squad.
    marked: Vec<usize>,
}

fn is_on_a_beat(thing: &Thing) -> bool {
    thing.wire.as_ref().is_some_and(|wire| wire.every > 0.0)
}

/// The gates that touch this one, or each other, and always change with it.
fn row_of(first: usize, level: &Level, fixtures: &mut Fixtures) -> BTreeSet<usize> {
    let (things, mut row, mut waiting) = (&level.things, BTreeSet::from([first]), vec![first]);
    while let Some(index) = waiting.pop() {
        let reach = ground_under(&things[index]).grown(TOUCHING * level.tile.x);
        for other in fixtures.near(reach, level).iter().map(|other| *other as usize) {
            let is_twin =
                things[other].class == things[first].class && things[other].wire == things[first].wire;
            if is_twin && ground_under(&things[other]).overlaps(reach) && row.insert(other) {
                waiting.push(other);
            }
        }
    }
    row
}

impl Devices {
    pub fn new(level: &Level, fixtures: &mut Fixtures) -> Self {
        let (mut dials, mut marked, mut counted) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (index, thing) in level.things.iter().enumerate() {
            match thing.class {
                Class::Gate { .. } if is_on_a_beat(thing) && !counted.contains(&index) => {
                    let row = row_of(index, level, fixtures);
                    let boxes = || row.iter().map(|gate| ground_under(&level.things[*gate]));
                    let middle = boxes().fold(Rect::EMPTY, Rect::union).centre();
                    // The middle of a bent row is not on it.
                    let nearest = boxes()
                        .map(|gate| middle.clamp(gate.min, gate.max))
                        .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
                    dials.insert(index, nearest.unwrap_or(middle) / level.tile.x);
                    counted.extend(row);
                }
                Class::Light { .. } if is_on_a_beat(thing) => {
                    dials.insert(index, ground_under(thing).centre() / level.tile.x);
                }
                Class::Switch { repeat: true } => marked.push(index),
                Class::Trigger { by } if by != Tripper::Squad && thing.picture.is_some() => {
                    marked.push(index)
                }
                _ => {}
            }
        }
        Self { dials, marked }
    }

    pub fn draw(&self, canvas: &mut Canvas, sim: &Sim) {
        let (level, palette) = (canvas.level, canvas.viewpoint.palette);
        for (index, left) in sim.beats().filter(|(index, _)| sim.stands(*index)) {
            let Some(&at) = self.dials.get(&index).filter(|at| canvas.sees(**at, 1.0)) else { continue };
            // Green counts down the time that is left to get through.
            let color = if sim.is_on(index) { palette.enemy } else { palette.objective };
            // A pale rim sets it off from a gate's black and yellow.
            let rim = canvas.disc(at, DIAL_RADIUS + 0.05, CREAM);
            canvas.frame.overlay(rim);
            pen::dial(canvas, at, DIAL_RADIUS, left, color);
            if sim.is_on(index) && matches!(level.things[index].class, Class::Gate { .. }) {
                let lock = canvas.sprite(canvas.art.pieces.icon_lock, at, 0.0, 1.2 * DIAL_RADIUS);
                canvas.frame.overlay(lock);
            }
        }
        for &index in &self.marked {
            let (thing, pieces) = (&level.things[index], &canvas.art.pieces);
            let at = thing.centre / canvas.unit;
            let (emblem, color) = match thing.class {
                _ if !canvas.sees(at, 2.0) => continue,
                Class::Trigger { .. } if !sim.is_on(index) => continue,
                Class::Trigger { by: Tripper::Shell } => (pieces.reticle, CREAM),
                Class::Trigger { by: Tripper::Enemy } => (pieces.icon_flag, palette.enemy),
                Class::Trigger { .. } => (pieces.icon_escort, palette.squad),
                _ => {
                    going_round(canvas, at);
                    continue;
                }
            };
            let (disc, emblem) =
                (canvas.disc(at, 0.33, INK.faded(0.85)), canvas.sprite(emblem, at, 0.0, 0.65));
            canvas.frame.marking(disc);
            canvas.frame.marking(emblem.tinted(color));
        }
    }
}

/// Two arrows that chase each other, painted on the ground.
fn going_round(canvas: &mut Canvas, centre: Vec2) {
    const RADIUS: f32 = 0.62;
    let mut lines = Vec::new();
    for start in [0.35, 0.35 + PI] {
        let outwards = Vec2::from_angle(start + 2.3);
        lines.extend(pen::arc(centre, RADIUS, [start, start + 2.3], 0.08));
        lines.extend(pen::chevron(centre + outwards * RADIUS, outwards.perp(), 0.12));
    }
    for (width, color) in [(0.1, INK), (0.05, Color::WHITE)] {
        for &[from, to] in &lines {
            let stroke = canvas.stroke(from, to, width, color);
            canvas.frame.marking(stroke);
        }
    }
}
