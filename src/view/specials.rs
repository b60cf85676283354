//! A boss's own attack: its tell, its charge and its weak moment. All of it shows through cover.

use super::armour::Armour;
use super::canvas::Canvas;
use super::palette::INK;
use super::pen::{self, Line};
use super::tanks::TURRET_RISE;
use crate::engine::{Color, OutlineStyle, Thing};
use crate::level::Attack;
use crate::sim::{AimLine, Motion, Pose, Previous, Sim, Spec, Special, Stage, Tank, Team};
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Tiles between the chevrons of a lane.
const CHEVRON_PITCH: f32 = 1.1;
/// Tiles from one dash of a line of fire to the next.
const DASH_PITCH: f32 = 0.42;
/// Tiles between the arrows that point at a weak side.
const ARROW_PITCH: f32 = 1.3;

/// An attack that is being shown.
#[derive(Clone, Copy)]
struct Tell {
    /// From 0 to 1, when it is made.
    charge: f32,
    /// It no longer follows its target, so this is the time to step aside.
    is_set: bool,
    color: Color,
}

pub fn draw(canvas: &mut Canvas, sim: &Sim) {
    type Body<'a> = (&'a Tank, &'a Team, &'a Spec, &'a Pose, &'a Previous, &'a Motion);
    let rules = &sim.rules().specials;
    let mut bosses = sim.world().query::<(Body, &Special, &AimLine)>();
    for ((tank, team, spec, pose, previous, motion), special, line) in &mut bosses {
        if !sim.spotted(tank.id, canvas.eyes()).now {
            continue;
        }
        let pose = previous.towards(*pose, canvas.viewpoint.between);
        let armour = Armour::of(sim, tank, spec, pose);
        let (charge, palette) = (1.0 - special.left / rules.tell, canvas.viewpoint.palette);
        let [color, wash] = match team {
            Team::Enemy => [palette.enemy, palette.enemy_on_ground(sim.is_night())],
            Team::Player => [palette.squad; 2],
        };
        let color = if charge > 0.8 && canvas.pulse(6.0) > 0.5 { Color::WHITE } else { color };
        let tell = Tell { charge, is_set: charge * rules.tell >= rules.tracking, color };
        match (special.stage, special.own.attack, &line.points[..]) {
            (Stage::Telling, Attack::Charge, &[from, to]) => {
                lane(canvas, [from, to], spec.radius, wash, tell)
            }
            (Stage::Telling, Attack::Fan | Attack::Ring, points) => spokes(canvas, points, armour, tell),
            (Stage::Telling, Attack::Lance, points) => lance(canvas, points, spec.muzzle, tell),
            (Stage::Telling, Attack::Bombs, _) => wind_up(canvas, armour, rules.bombs + 1, tell),
            (Stage::Charging, ..) => rush(canvas, armour, motion.velocity, color),
            (Stage::Weak, ..) => weak_side(canvas, armour),
            _ => {}
        }
    }
}

/// The share of a tank's weak moment that is left, while it has one.
pub fn weakness(special: &Special) -> Option<f32> {
    (special.stage == Stage::Weak).then(|| special.left / special.own.weak.max(f32::EPSILON))
}

/// A strip as wide as the tank, which fills from its nose to where it will stop.
fn lane(canvas: &mut Canvas, [centre, end]: Line, radius: f32, wash: Color, tell: Tell) {
    let Some(direction) = (end - centre).try_normalize() else { return };
    let length = centre.distance(end) - radius;
    if length <= 0.0 {
        return;
    }
    let (from, aside) = (centre + direction * radius, direction.perp() * radius);
    // The fill is on the ground, lest it wash out a tank in the way. Its sides and chevrons show over cover.
    let filled = from.lerp(end, tell.charge);
    for (from, to, opacity) in [(from, filled, 0.42), (filled, end, 0.16)] {
        let strip = canvas.bar(from, to, 2.0 * radius, wash.faded(opacity));
        canvas.frame.marking(strip);
    }
    for side in [aside, -aside] {
        line_of_fire(canvas, &[from + side, end + side], 0.0, 0.06, tell);
    }
    let phase = (canvas.seconds * 2.0).fract();
    let tips = (1..).map(|count| (count as f32 + phase) * CHEVRON_PITCH).take_while(|along| *along < length);
    let chevrons: Vec<_> =
        tips.flat_map(|along| pen::chevron(from + direction * along, direction, 0.4 * radius)).collect();
    pen::strokes(canvas, &chevrons, 0.08, tell.color);
}

/// An arrow for each shell, which grows to its full length. `points` go out and back for each in turn.
fn spokes(canvas: &mut Canvas, points: &[Vec2], armour: Armour, tell: Tell) {
    for pair in points.chunks_exact(2) {
        let (centre, end) = (pair[0] + TURRET_RISE, pair[1] + TURRET_RISE);
        let (direction, start) = ((end - centre).normalize_or_zero(), armour.reach + 0.25);
        let room = centre.distance(end) - start;
        if room > 0.0 {
            let tip = centre + direction * (start + room * (0.4 + 1.2 * tell.charge).min(1.0));
            line_of_fire(canvas, &[centre, tip], start, 0.06, tell);
            pen::strokes(canvas, &pen::chevron(tip, direction, 0.17), 0.07, tell.color);
        }
    }
}

/// One line through every bounce, which thickens.
fn lance(canvas: &mut Canvas, points: &[Vec2], muzzle: f32, tell: Tell) {
    let points: Vec<_> = points.iter().map(|point| *point + TURRET_RISE).collect();
    line_of_fire(canvas, &points, muzzle, 0.05 + 0.11 * tell.charge, tell);
}

/// From `start` tiles along it. It is dashed while it follows its target, and whole once it is set.
fn line_of_fire(canvas: &mut Canvas, points: &[Vec2], mut start: f32, width: f32, tell: Tell) {
    let mut legs = Vec::new();
    for pair in points.windows(2) {
        let length = pair[0].distance(pair[1]);
        if start < length {
            legs.push([pair[0].lerp(pair[1], start / length), pair[1]]);
        }
        start = (start - length).max(0.0);
    }
    if tell.is_set {
        for (width, color) in [(width + 0.06, INK), (width, tell.color)] {
            for &[from, to] in &legs {
                let line = canvas.line(from, to, width, color);
                canvas.frame.overlay(line);
            }
        }
        return;
    }
    let dashes = legs.iter().flat_map(|&[from, to]| {
        let step = (to - from).normalize_or_zero() * DASH_PITCH;
        (0..(from.distance(to) / DASH_PITCH).round() as u32)
            .map(move |dash| [from + step * dash as f32, from + step * (dash as f32 + 0.4)])
    });
    pen::strokes(canvas, &dashes.collect::<Vec<_>>(), width, tell.color);
}

/// The bombs rise out of it one by one, and shake as they are about to leave.
fn wind_up(canvas: &mut Canvas, armour: Armour, count: u32, tell: Tell) {
    for bomb in 0..count {
        let out = ((tell.charge * 1.25 * count as f32) - bomb as f32).min(1.0);
        if out <= 0.0 {
            break;
        }
        // They leave the top clear, for its badge.
        let angle = TAU * (bomb as f32 + 0.5) / count as f32 - FRAC_PI_2;
        let shake = 0.5 * tell.charge.powi(4) * (canvas.pulse(9.0) - 0.5);
        let at = armour.pose.position + Vec2::from_angle(angle) * (armour.reach + 0.7) * out.sqrt();
        let sprite = canvas.sprite(canvas.art.pieces.bomb, at, shake - FRAC_PI_2, 1.6 * out);
        let outline = canvas.outline(OutlineStyle::Offset, tell.color, 3.0);
        canvas.frame.thing(Thing { ghost: true, outline, ..Thing::at(f32::MAX) }, &[sprite]);
        canvas.frame.overlay(sprite);
    }
}

/// Chevrons that run ahead of a tank as it charges.
fn rush(canvas: &mut Canvas, armour: Armour, velocity: Vec2, color: Color) {
    let Some(direction) = velocity.try_normalize() else { return };
    let tip = |count: f32| armour.pose.position + direction * (armour.reach + 0.55 * count);
    let chevrons = [1.0, 2.0, 3.0].map(|count| pen::chevron(tip(count), direction, 0.3 * armour.reach));
    pen::strokes(canvas, chevrons.as_flattened(), 0.1, color);
}

/// Arrows point in through the gap where the plates are missing. No line closes it, or it would look like armour.
fn weak_side(canvas: &mut Canvas, armour: Armour) {
    let (centre, [from, to]) = (armour.pose.position, armour.bare());
    let color = canvas.viewpoint.palette.objective;
    let count = ((to - from) * armour.reach / ARROW_PITCH).ceil();
    let distance = armour.reach - 0.1 + 0.2 * canvas.pulse(2.0);
    let arrows = (0..count as u32).flat_map(|arrow| {
        let outwards = Vec2::from_angle(from + (to - from) * (arrow as f32 + 0.5) / count);
        let tip = centre + outwards * distance;
        let [left, right] = pen::chevron(tip, -outwards, 0.22);
        [left, right, [tip, tip + outwards * 0.28], [tip + outwards * 0.22, tip + outwards * 0.5]]
    });
    pen::strokes(canvas, &arrows.collect::<Vec<_>>(), 0.12, color);
}
