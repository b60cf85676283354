//! Where cover really stands. Only the foot of a tall thing stops a shell, so while a tank, a shell or
//! the aim line is behind one, a line shows the hidden edges of that foot.

use super::aim::AimLine;
use super::canvas::Canvas;
use super::fixtures::Fixtures;
use super::palette::{CREAM, INK};
use super::shapes::{corners, ground_under};
use super::tanks::known_tanks;
use crate::engine::Rect;
use crate::level::{self, Class, Level, Thing};
use crate::sim::{Shell, Sim};
use glam::{Affine2, Vec2, vec2};
use image::RgbaImage;
use std::collections::BTreeMap;

/// Tiles from whatever is hidden at which the line starts to fade, and at which it is gone.
const FADE: [f32; 2] = [0.9, 1.7];
/// Tiles. The line is made of pieces this long at most, each of one strength.
const PIECE: f32 = 0.25;
/// Tiles.
const WIDTH: f32 = 0.04;
const BAND: f32 = 0.16;
/// Tiles by which the game's own art for a bare shape stands above that shape.
const STAND_IN_HEIGHT: f32 = 0.6;
/// In a crowd, only so many tanks and shells show footprints: those nearest to the middle of the screen.
const MOST_SUBJECTS: usize = 24;

/// Something that cover can hide, in tiles.
#[derive(Clone, Copy)]
pub struct Subject {
    pub at: Vec2,
    pub radius: f32,
}

/// A piece of the line, in tiles. Its strength is from 0 to 1.
#[derive(Debug)]
pub struct Stroke {
    pub from: Vec2,
    pub to: Vec2,
    /// A unit vector, across the line towards its solid side.
    inwards: Vec2,
    pub strength: f32,
}

#[derive(Default)]
pub struct Footprints {
    /// By picture: the box round its solid pixels, within the unit square.
    solid: BTreeMap<u32, Rect>,
}

fn solid_box(pixels: &RgbaImage) -> Rect {
    let size = vec2(pixels.width() as f32, pixels.height() as f32);
    let solid = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128);
    let corners = solid.map(|(x, y, _)| vec2(x as f32, y as f32));
    let boxes = corners.map(|corner| Rect { min: corner / size, max: (corner + 1.0) / size });
    boxes.reduce(Rect::union).unwrap_or(Rect { min: Vec2::ONE, max: Vec2::ONE })
}

/// Whether it is cover that stops shells, and is still there.
fn is_solid_cover(sim: &Sim, index: usize, thing: &Thing) -> bool {
    let stops_shells = match thing.class {
        Class::Gate { .. } => sim.is_on(index),
        Class::Wall { .. } | Class::Crate { .. } | Class::Base { .. } => sim.stands(index),
        _ => false,
    };
    stops_shells && thing.look.cover != Some(false)
}

fn distance_to(rect: Rect, point: Vec2) -> f32 {
    point.distance(point.max(rect.min).min(rect.max))
}

impl Footprints {
    /// The box, in tiles, round what a thing hides.
    fn hidden_by(&mut self, thing: &Thing, level: &Level) -> Rect {
        let Some(placed) = &thing.picture else {
            let ground = ground_under(thing);
            return Rect {
                min: ground.min / level.tile.x - Vec2::Y * STAND_IN_HEIGHT,
                max: ground.max / level.tile.x,
            };
        };
        let pixels = &level.scenery.pictures[placed.picture as usize].pixels;
        let solid = self.solid.entry(placed.picture).or_insert_with(|| solid_box(pixels));
        Rect::around(
            &(Affine2::from_scale(Vec2::splat(1.0 / level.tile.x)) * placed.transform * solid.transform()),
        )
    }

    pub fn strokes(
        &mut self,
        subjects: &[Subject],
        sim: &Sim,
        level: &Level,
        fixtures: &mut Fixtures,
    ) -> Vec<Stroke> {
        let unit = level.tile.x;
        // For each piece of cover: what it hides, and the hidden subjects near it, each with how well it is hidden.
        let mut shown = BTreeMap::<usize, (Rect, Vec<(Vec2, f32)>)>::new();
        let mut in_front = Vec::new();
        for &Subject { at, radius } in subjects {
            in_front.clear();
            for &index in fixtures.near(Rect { min: at * unit, max: at * unit }.grown(FADE[1] * unit), level)
            {
                let (index, thing) = (index as usize, &level.things[index as usize]);
                if thing.foot > (at.y + radius) * unit && is_solid_cover(sim, index, thing) {
                    in_front.push((index, self.hidden_by(thing, level)));
                }
            }
            let gap = in_front.iter().map(|(_, hidden)| distance_to(*hidden, at)).fold(f32::MAX, f32::min);
            let strength = 1.0 - gap / (0.7 * radius);
            for &(index, hidden) in &in_front {
                if strength > 0.0 && distance_to(hidden, at) < FADE[1] {
                    shown.entry(index).or_insert((hidden, Vec::new())).1.push((at, strength));
                }
            }
        }

        let mut strokes = Vec::new();
        for (index, (hidden, subjects)) in shown {
            let thing = &level.things[index];
            let neighbours = fixtures.near(ground_under(thing).grown(PIECE * unit), level).iter();
            let neighbours = neighbours.map(|index| (*index as usize, &level.things[*index as usize]));
            let solids: Vec<_> =
                neighbours.filter(|(index, thing)| is_solid_cover(sim, *index, thing)).collect();
            let is_inside = |point: Vec2| {
                let mut shapes = solids.iter().flat_map(|(_, thing)| &thing.shapes);
                shapes.any(|shape| level::distance(shape, point * unit) == 0.0)
            };
            for (from, to) in pieces(thing, unit) {
                let (middle, aside) = (from.midpoint(to), (to - from).perp().normalize_or_zero() * 0.1);
                // Cover is as near as the column of its picture that stands above this piece.
                let column = Rect { min: hidden.min.with_x(middle.x), max: hidden.max.with_x(middle.x) };
                let fade = |at| ((FADE[1] - distance_to(column, at)) / (FADE[1] - FADE[0])).min(1.0);
                let strength = subjects.iter().map(|(at, strength)| strength * fade(*at)).fold(0.0, f32::max);
                if strength == 0.0 {
                    continue;
                }
                // An edge between two solids is no edge, and the picture already shows the one in front.
                let is_open_behind = |way: Vec2| way.y < 0.05 && !is_inside(middle + way);
                if let Some(outwards) = [aside, -aside].into_iter().find(|way| is_open_behind(*way)) {
                    strokes.push(Stroke { from, to, inwards: -outwards.normalize_or_zero(), strength });
                }
            }
        }
        strokes
    }

    pub fn draw(&mut self, canvas: &mut Canvas, sim: &Sim, fixtures: &mut Fixtures, aim_lines: &[AimLine]) {
        let mut subjects: Vec<_> = known_tanks(sim, canvas.eyes())
            .into_iter()
            .map(|(.., at, radius)| Subject { at, radius })
            .collect();
        let radius = sim.rules().shells.radius;
        subjects
            .extend(sim.world().query::<&Shell>().iter().map(|shell| Subject { at: shell.position, radius }));
        subjects.retain(|subject| canvas.sees(subject.at, 1.0));
        // A still of a whole map has no middle that matters more than the rest.
        if canvas.viewpoint.live && subjects.len() > MOST_SUBJECTS {
            let middle = canvas.view.centre() / canvas.unit;
            let remoteness = |subject: &Subject| subject.at.distance_squared(middle);
            subjects.select_nth_unstable_by(MOST_SUBJECTS, |a, b| remoteness(a).total_cmp(&remoteness(b)));
            subjects.truncate(MOST_SUBJECTS);
        }
        subjects.extend(aim_lines.iter().flat_map(|line| &line.dots).map(|&at| Subject { at, radius }));

        let strokes = self.strokes(&subjects, sim, canvas.level, fixtures);
        for &Stroke { from, to, inwards, strength } in &strokes {
            // A dark band on the solid side, with hatching, as on a plan.
            let (depth, middle) = (inwards * BAND, from.midpoint(to));
            let band = canvas.bar(from + depth / 2.0, to + depth / 2.0, BAND, INK.faded(0.45 * strength));
            let slant = depth.perp() * 0.4;
            let hatch =
                canvas.bar(middle - slant, middle + depth + slant, WIDTH, CREAM.faded(0.75 * strength));
            canvas.frame.overlay(band);
            canvas.frame.overlay(hatch);
        }
        for (width, color) in [(2.0 * WIDTH, INK.faded(0.55)), (WIDTH, CREAM)] {
            for stroke in &strokes {
                let line = canvas.bar(stroke.from, stroke.to, width, color.faded(stroke.strength));
                canvas.frame.overlay(line);
            }
        }
    }
}

/// The edge of a thing's footprint, cut into short pieces, in tiles.
fn pieces(thing: &Thing, unit: f32) -> Vec<(Vec2, Vec2)> {
    let mut pieces = Vec::new();
    for shape in &thing.shapes {
        for (from, to) in level::sides(&corners(shape)).map(|(from, to)| (from / unit, to / unit)) {
            let count = (from.distance(to) / PIECE).ceil();
            let along = |piece: u32| from.lerp(to, piece as f32 / count);
            pieces.extend((0..count as u32).map(|piece| (along(piece), along(piece + 1))));
        }
    }
    pieces
}
