//! Tanks: their parts, their silhouettes, and the outlines that say what each one is to you.

use super::art::{ART_TILE, Piece};
use super::canvas::Canvas;
use super::reactions::Cosmetics;
use crate::engine::{Color, Details, Image, Outline, OutlineStyle, Sprite, Thing};
use crate::level::Build;
use crate::sim::{
    Duty, FromThing, Motion, Mount, Pose, Previous, Protection, Sim, Spec, Spotted, Tank, TankId, Team,
};
use glam::{Vec2, vec2};

/// How far down the screen the dark copy of a hull lies, which gives it a side.
const SIDE: Vec2 = vec2(0.0, 0.06);
const SIDE_TINT: Color = Color::rgb(96, 90, 128);
/// How far up the screen a turret sits on its hull, and its shells fly.
pub const TURRET_RISE: Vec2 = vec2(0.0, -0.06);
/// How far a hull goes from its own art to its seat's flat colour, of 255.
const SEAT_PAINT: u8 = 150;
/// Tiles.
const RECOIL: f32 = 0.11;
const TREAD_PITCH: f32 = 0.09;
/// Tiles beyond a tank's radius.
const CLICK_REACH: f32 = 0.2;
/// Tiles across a level's own hull picture, at a `size` of 1.
const OWN_WIDTH: f32 = 1.25;

/// Where a living tank is drawn.
pub fn pose_of(sim: &Sim, id: TankId, between: f32) -> Option<Pose> {
    let tank = sim.world().entity(sim.tank(id)?).ok()?;
    Some(tank.get::<&Previous>()?.towards(*tank.get::<&Pose>()?, between))
}

/// The seat that drives a tank, if there are several.
pub fn seat_of(sim: &Sim, tank: TankId) -> Option<usize> {
    sim.seats().iter().position(|seated| *seated == Some(tank)).filter(|_| sim.seats().len() > 1)
}

/// Each tank that the squad knows of, with its place and radius.
pub fn known_tanks(sim: &Sim) -> Vec<(TankId, Team, Vec2, f32)> {
    let mut tanks = sim.world().query::<(&Tank, &Team, &Pose, &Spec, Option<&Spotted>)>();
    let known = tanks.iter().filter(|(.., spotted)| spotted.is_none_or(|spotted| spotted.now));
    known.map(|(tank, team, pose, spec, _)| (tank.id, *team, pose.position, spec.radius)).collect()
}

/// The known tank nearest to a point, within `slack` tiles more than a click's reach, and its slot.
pub fn tank_at(sim: &Sim, point: Vec2, slack: f32) -> Option<(TankId, Team, Option<u32>)> {
    let near = known_tanks(sim)
        .into_iter()
        .filter(|(.., at, radius)| at.distance(point) < radius + CLICK_REACH + slack);
    near.min_by(|a, b| a.2.distance(point).total_cmp(&b.2.distance(point)))
        .map(|(id, team, ..)| (id, team, sim.slot(id)))
}

/// The pictures of one tank, each with its scale. A rider has no hull unless the level gives it one.
struct Figure {
    hull: Option<(Piece, f32)>,
    turret: (Piece, f32),
    size: f32,
}

impl Figure {
    fn new(canvas: &Canvas, tank: &Tank, team: Team, motion: &Motion, build: &Build) -> Self {
        let (stock, size) = (canvas.art.tank(team, tank.kind), build.size.unwrap_or(1.0));
        let [hull, turret] = [build.hull, build.turret]
            .map(|picture| picture.map(|index| canvas.art.pictures[index as usize]));
        let scale = hull.or(turret).map_or(1.0, |image| size * OWN_WIDTH * ART_TILE / image.size().x);
        let own = |image: Image| (Piece { image, pivot: image.size() / 2.0 }, scale);
        let treads = (stock.hull[(motion.travelled / TREAD_PITCH) as usize % 2], size);
        Self {
            hull: hull.map(own).or(build.mount.is_none().then_some(treads)),
            turret: turret.map_or((stock.turret, size), own),
            size,
        }
    }

    /// From the lowest to the turret.
    fn parts(&self, canvas: &Canvas, pose: Pose, recoil: f32, flat: u8, parts: &mut Vec<Sprite>) {
        let kick = Vec2::from_angle(pose.turret) * -RECOIL * recoil;
        let body = pose.position + kick * 0.25;
        parts.clear();
        if let Some((hull, scale)) = self.hull {
            parts.push(canvas.sprite(hull, body + SIDE * self.size, pose.hull, scale).tinted(SIDE_TINT));
            parts.push(canvas.sprite(hull, body, pose.hull, scale));
        }
        parts.push(canvas.sprite(
            self.turret.0,
            pose.position + TURRET_RISE + kick,
            pose.turret,
            self.turret.1,
        ));
        parts.iter_mut().for_each(|part| part.flat = flat);
    }
}

pub fn tanks(canvas: &mut Canvas, sim: &Sim, cosmetics: &Cosmetics) {
    type Body<'a> = (&'a Tank, &'a Team, &'a Motion, &'a Protection, &'a FromThing);
    let (viewpoint, mut parts) = (canvas.viewpoint, Vec::new());
    let mut tanks = sim.world().query::<(Body, &Pose, &Previous, Option<&Spotted>, Option<&Mount>)>();
    for ((tank, &team, motion, protection, origin), pose, previous, spotted, mount) in &mut tanks {
        let source = &canvas.level.things[origin.0];
        let Some(build) = source.class.build() else { continue };
        let figure = Figure::new(canvas, tank, team, motion, build);
        if let Some(last_known) = spotted.and_then(|spotted| spotted.last_known) {
            let color = viewpoint.palette.enemy_on_ground(sim.is_night());
            let outline = canvas.outline(OutlineStyle::Contour, color.faded(0.9), 3.0);
            figure.parts(canvas, last_known, 0.0, 0, &mut parts);
            ghost(canvas, last_known, &parts[parts.len().saturating_sub(2)..], outline);
        }
        let (known, seen) = spotted.map_or((true, true), |spotted| (spotted.now, spotted.seen));
        let pose = previous.towards(*pose, viewpoint.between);
        if (viewpoint.sight && !known) || !canvas.sees(pose.position, 2.0 * figure.size) {
            continue;
        }
        let seat_color = seat_of(sim, tank.id).map(|seat| viewpoint.palette.seats[seat]);
        let (flash, color) =
            (cosmetics.tank_flash(tank.id), seat_color.unwrap_or(viewpoint.palette.team(team)));
        figure.parts(canvas, pose, cosmetics.recoil(tank.id), flash, &mut parts);
        if let (Some(paint), [_, hull, _], 0) = (seat_color, &mut parts[..], flash) {
            (hull.tint, hull.flat) = (paint, SEAT_PAINT);
        }
        let thing = Thing {
            silhouette: Some(towards_white(color, flash).faded(0.86)),
            shadow: mount.is_none().then(|| canvas.block_shadow(0.3)),
            ..Thing::at(foot(sim, tank.id, mount, viewpoint.between) * canvas.unit)
        };
        let mut thing = canvas.with_look(thing, &source.look);
        let mut details =
            Details::NONE.standing_at(pose.position * canvas.unit).silhouette_only(viewpoint.sight && !seen);
        if source.look.silhouette.is_none() {
            details = details.second_tone(parts.len() - 1, turret_tone(color));
        }
        thing.silhouette = thing.silhouette.filter(|_| known);
        let rim = viewpoint.palette.enemy_ink.filter(|_| team == Team::Enemy);
        let rim = rim.and_then(|ink| canvas.outline(OutlineStyle::Offset, ink, 3.0));
        thing.outline = attention(canvas, sim, tank, team).or(thing.outline).or(rim).filter(|_| known);
        ghost(canvas, pose, &parts, shield(canvas, protection));
        canvas.frame.thing_with(thing, details, &parts);
    }
}

/// In tiles. A rider stands just in front of its carrier, so that it is drawn over it.
fn foot(sim: &Sim, tank: TankId, mount: Option<&Mount>, between: f32) -> f32 {
    let (id, lift) = mount.map_or((tank, 0.0), |mount| (mount.carrier, 0.01));
    let radius = sim.tank(id).and_then(|tank| Some(sim.world().get::<&Spec>(tank).ok()?.radius));
    pose_of(sim, id, between).zip(radius).map_or(0.0, |(pose, radius)| pose.position.y + radius + lift)
}

fn towards_white(Color([red, green, blue, _]): Color, amount: u8) -> Color {
    let lift = |channel: u8| channel + (u16::from(255 - channel) * u16::from(amount) / 255) as u8;
    Color::rgb(lift(red), lift(green), lift(blue))
}

/// Paler than the hull's silhouette, or darker where that is pale already.
fn turret_tone(Color([red, green, blue, _]): Color) -> Color {
    let pale = green > 200;
    let shift = |channel: u8| if pale { channel / 2 } else { 255 - (255 - channel) / 2 };
    Color::rgb(shift(red), shift(green), shift(blue))
}

fn ghost(canvas: &mut Canvas, pose: Pose, parts: &[Sprite], outline: Option<Outline>) {
    if outline.is_some() {
        canvas.frame.thing(Thing { ghost: true, outline, ..Thing::at(pose.position.y * canvas.unit) }, parts);
    }
}

fn shield(canvas: &Canvas, protection: &Protection) -> Option<Outline> {
    let running_out = protection.shield < 2.0 && canvas.pulse(4.0) < 0.4;
    let outline = canvas.outline(OutlineStyle::Hull { glow: 8.0 }, canvas.viewpoint.palette.shield, 5.0);
    outline.filter(|_| protection.shield > 0.0 && !running_out)
}

/// The outline of a tank that is driven, under the cursor, or the squad's target.
fn attention(canvas: &Canvas, sim: &Sim, tank: &Tank, team: Team) -> Option<Outline> {
    let viewpoint = canvas.viewpoint;
    let color = viewpoint.palette.team(team);
    let targeted = || sim.world().query::<&Duty>().iter().any(|duty| *duty == Duty::Attack(tank.id));
    if let Some(seat) = seat_of(sim, tank.id) {
        canvas.outline(OutlineStyle::Offset, viewpoint.palette.seats[seat], 3.0)
    } else if viewpoint.selected == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, Color::WHITE, 3.0)
    } else if team == Team::Enemy && targeted() {
        canvas.outline(OutlineStyle::Contour, color, 3.0 + 2.0 * canvas.pulse(2.0))
    } else if viewpoint.hovered == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, color.faded(0.6), 3.0)
    } else {
        None
    }
}
