//! Tanks: their parts, their silhouettes, and the outlines that say what each one is to you.

use super::canvas::Canvas;
use super::reactions::Cosmetics;
use crate::engine::{Color, Details, Outline, OutlineStyle, Sprite, Thing};
use crate::sim::{
    Duty, FromThing, Motion, Pose, Previous, Protection, Sim, Spec, Spotted, Tank, TankId, Team,
};
use glam::{Vec2, vec2};

/// How far down the screen the dark copy of a hull lies, which gives it a side.
const SIDE: Vec2 = vec2(0.0, 0.06);
const SIDE_TINT: Color = Color::rgb(96, 90, 128);
/// How far up the screen a turret sits on its hull, and its shells fly.
pub const TURRET_RISE: Vec2 = vec2(0.0, -0.06);
/// Tiles.
const RECOIL: f32 = 0.11;
const TREAD_PITCH: f32 = 0.09;
const CLICK_REACH: f32 = 0.6;
/// The turret's place among a tank's parts.
const TURRET_PART: usize = 2;

/// Where a living tank is drawn.
pub fn pose_of(sim: &Sim, id: TankId, between: f32) -> Option<Pose> {
    let tank = sim.world().entity(sim.tank(id)?).ok()?;
    Some(tank.get::<&Previous>()?.towards(*tank.get::<&Pose>()?, between))
}

/// The tank nearest to a point, within `slack` tiles more than a click's reach. An enemy that has
/// not been spotted is not given away.
pub fn tank_at(sim: &Sim, point: Vec2, slack: f32) -> Option<(TankId, Team, Option<u32>)> {
    let mut tanks = sim.world().query::<(&Tank, &Team, &Pose, Option<&Spotted>)>();
    let known = tanks.iter().filter(|(.., spotted)| spotted.is_none_or(|spotted| spotted.now));
    let near = known
        .map(|(tank, team, pose, _)| ((tank.id, *team), pose.position.distance(point)))
        .filter(|(_, away)| *away < CLICK_REACH + slack);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|((id, team), _)| (id, team, sim.slot(id)))
}

fn parts(canvas: &Canvas, tank: &Tank, motion: &Motion, pose: Pose, recoil: f32) -> [Sprite; 3] {
    let art = canvas.art.tank(tank.kind);
    let hull = art.hull[(motion.travelled / TREAD_PITCH) as usize % 2];
    let kick = Vec2::from_angle(pose.turret) * -RECOIL * recoil;
    let body = pose.position + kick * 0.25;
    [
        canvas.sprite(hull, body + SIDE, pose.hull, 1.0).tinted(SIDE_TINT),
        canvas.sprite(hull, body, pose.hull, 1.0),
        canvas.sprite(art.turret, pose.position + TURRET_RISE + kick, pose.turret, 1.0),
    ]
}

pub fn tanks(canvas: &mut Canvas, sim: &Sim, cosmetics: &Cosmetics) {
    let mut tanks = sim.world().query::<(
        &Tank,
        &Team,
        &Spec,
        &Motion,
        &Protection,
        &Pose,
        &Previous,
        Option<&Spotted>,
        Option<&FromThing>,
    )>();
    for (tank, &team, spec, motion, protection, pose, previous, spotted, origin) in &mut tanks {
        if let Some(last_known) = spotted.and_then(|spotted| spotted.last_known) {
            let outline =
                canvas.outline(OutlineStyle::Contour, canvas.viewpoint.palette.enemy.faded(0.7), 2.0);
            let parts = parts(canvas, tank, motion, last_known, 0.0);
            ghost(canvas, last_known, &parts[1..], outline);
        }
        let pose = previous.towards(*pose, canvas.viewpoint.between);
        if !canvas.sees(pose.position, 2.0) {
            continue;
        }
        let known = spotted.is_none_or(|spotted| spotted.now);
        let parts = parts(canvas, tank, motion, pose, cosmetics.recoil(tank.id));
        let mut thing = Thing {
            silhouette: Some(canvas.viewpoint.palette.team(team).faded(0.86)),
            shadow: Some(canvas.block_shadow(0.3)),
            ..Thing::at((pose.position.y + spec.radius) * canvas.unit)
        };
        let look = origin.map(|FromThing(index)| canvas.level.things[*index].look).unwrap_or_default();
        thing = canvas.with_look(thing, &look);
        let mut details = Details::NONE.standing_at(pose.position * canvas.unit);
        if look.silhouette.is_none() {
            details = details.second_tone(TURRET_PART, turret_tone(canvas.viewpoint.palette.team(team)));
        }
        thing.silhouette = thing.silhouette.filter(|_| known);
        if known {
            ghost(canvas, pose, &parts, shield(canvas, protection));
        }
        thing.outline = attention(canvas, sim, tank, team).or(thing.outline).filter(|_| known);
        let flat = cosmetics.tank_flash(tank.id);
        canvas.frame.thing_with(thing, details, &parts.map(|part| Sprite { flat, ..part }));
    }
}

/// Paler than the hull's silhouette, or darker where that is pale already.
fn turret_tone(Color([red, green, blue, _]): Color) -> Color {
    let pale = green > 200;
    let shift = |channel: u8| if pale { channel / 2 } else { 255 - (255 - channel) / 3 };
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

/// The outline of a tank that is selected, under the cursor, or the squad's target.
fn attention(canvas: &Canvas, sim: &Sim, tank: &Tank, team: Team) -> Option<Outline> {
    let viewpoint = canvas.viewpoint;
    let color = viewpoint.palette.team(team);
    let targeted = || sim.world().query::<&Duty>().iter().any(|duty| *duty == Duty::Attack(tank.id));
    if viewpoint.selected == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, Color::WHITE, 3.0)
    } else if team == Team::Enemy && targeted() {
        canvas.outline(OutlineStyle::Contour, color, 3.0 + 2.0 * canvas.pulse(2.0))
    } else if viewpoint.hovered == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, color.faded(0.6), 3.0)
    } else {
        None
    }
}
