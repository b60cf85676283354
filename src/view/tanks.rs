//! Tanks: their parts, their silhouettes, and the outlines that say what each one is to you.

use super::armour::Armour;
use super::art::{ART_TILE, Piece, TankArt};
use super::canvas::Canvas;
use super::palette::INK;
use super::pen;
use super::reactions::Cosmetics;
use crate::engine::{Color, Details, Image, Outline, OutlineStyle, Sprite, Thing};
use crate::level::Build;
use crate::sim::{
    Duty, Eyes, FromThing, Motion, Mount, Pose, Previous, Protection, Sim, Spec, Tank, TankId, Team,
};
use glam::{Vec2, vec2};

/// How far down the screen the dark copy of a hull lies, which gives it a side.
const SIDE: Vec2 = vec2(0.0, 0.06);
const SIDE_TINT: Color = Color::rgb(96, 90, 128);
/// How far up the screen a turret sits on its hull, and its shells fly.
pub const TURRET_RISE: Vec2 = vec2(0.0, -0.06);
/// How far a level's own picture of a player's tank goes towards its seat's flat colour, of 255.
const SEAT_PAINT: u8 = 130;
/// Screen pixels.
const RIM_WIDTH: f32 = 2.2;
const PLATE_RIM_WIDTH: f32 = 1.4;
/// The opacity of the silhouette of an enemy that is only heard at night. It must not outshine one that is seen.
const HEARD_AT_NIGHT: f32 = 0.8;
/// The share of its brightness that a tank keeps, however dark it is, while the squad sees it.
const LEAST_LIGHT: f32 = 0.9;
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
    if sim.seats().len() < 2 {
        return None;
    }
    sim.seats().iter().position(|seated| *seated == Some(tank))
}

/// The first seat of the team that a tank belongs to, if several play.
pub fn side_of(sim: &Sim, tank: TankId) -> Option<usize> {
    seat_of(sim, rig_of(sim, tank)).map(|seat| sim.side(seat))
}

/// The tank that it rides on, or else itself.
pub fn rig_of(sim: &Sim, tank: TankId) -> TankId {
    let mount = sim.tank(tank).and_then(|tank| sim.world().get::<&Mount>(tank).ok());
    mount.map_or(tank, |mount| mount.carrier)
}

/// Each tank that those eyes know of, with its place and radius.
pub fn known_tanks(sim: &Sim, eyes: Eyes) -> Vec<(TankId, Team, Vec2, f32)> {
    let mut tanks = sim.world().query::<(&Tank, &Team, &Pose, &Spec)>();
    let known = tanks.iter().filter(|(tank, ..)| sim.spotted(tank.id, eyes).now);
    known.map(|(tank, team, pose, spec)| (tank.id, *team, pose.position, spec.radius)).collect()
}

/// The known tank nearest to a point, within `slack` tiles more than a click's reach, and its slot.
pub fn tank_at(sim: &Sim, eyes: Eyes, point: Vec2, slack: f32) -> Option<(TankId, Team, Option<u32>)> {
    let near = known_tanks(sim, eyes)
        .into_iter()
        .filter(|(.., at, radius)| at.distance(point) < radius + CLICK_REACH + slack);
    near.min_by(|a, b| a.2.distance(point).total_cmp(&b.2.distance(point)))
        .map(|(id, team, ..)| (id, team, sim.slot(id)))
}

/// One picture of a tank.
#[derive(Clone, Copy)]
struct Part {
    piece: Piece,
    scale: f32,
    /// The seat's colour, if the picture is the level's own and so could not be repainted.
    paint: Option<Color>,
}

impl Part {
    fn sprite(self, canvas: &Canvas, at: Vec2, angle: f32, flash: u8) -> Sprite {
        let sprite = canvas.sprite(self.piece, at, angle, self.scale);
        match self.paint {
            Some(tint) if flash == 0 => Sprite { tint, flat: SEAT_PAINT, ..sprite },
            _ => Sprite { flat: flash, ..sprite },
        }
    }
}

/// The pictures of one tank. A rider has no hull unless the level gives it one.
struct Figure {
    hull: Option<Part>,
    turret: Part,
    size: f32,
}

impl Figure {
    fn new(canvas: &Canvas, stock: &TankArt, paint: Option<Color>, motion: &Motion, build: &Build) -> Self {
        let size = build.size.unwrap_or(1.0);
        let [hull, turret] = [build.hull, build.turret]
            .map(|picture| picture.map(|index| canvas.art.pictures[index as usize]));
        let scale = hull.or(turret).map_or(1.0, |image| size * OWN_WIDTH * ART_TILE / image.size().x);
        let own = |image: Image| Part { piece: Piece { image, pivot: image.size() / 2.0 }, scale, paint };
        let of_stock = |piece| Part { piece, scale: size, paint: None };
        let treads = of_stock(stock.hull[(motion.travelled / TREAD_PITCH) as usize % 2]);
        Self {
            hull: hull.map(own).or(build.mount.is_none().then_some(treads)),
            turret: turret.map_or(of_stock(stock.turret), own),
            size,
        }
    }

    /// From the lowest to the turret.
    fn parts(&self, canvas: &Canvas, pose: Pose, recoil: f32, flash: u8, parts: &mut Vec<Sprite>) {
        let kick = Vec2::from_angle(pose.turret) * -RECOIL * recoil;
        let body = pose.position + kick * 0.25;
        parts.clear();
        if let Some(hull) = self.hull {
            parts.push(hull.sprite(canvas, body + SIDE * self.size, pose.hull, flash).tinted(SIDE_TINT));
            parts.push(hull.sprite(canvas, body, pose.hull, flash));
        }
        parts.push(self.turret.sprite(canvas, pose.position + TURRET_RISE + kick, pose.turret, flash));
    }
}

pub fn tanks(canvas: &mut Canvas, sim: &Sim, cosmetics: &Cosmetics) {
    type Body<'a> = (&'a Tank, &'a Team, &'a Spec, &'a Motion, &'a Protection, &'a FromThing);
    let (viewpoint, mut parts) = (canvas.viewpoint, Vec::new());
    let mut tanks = sim.world().query::<(Body, &Pose, &Previous, Option<&Mount>)>();
    for ((tank, &team, spec, motion, protection, origin), pose, previous, mount) in &mut tanks {
        let source = &canvas.level.things[origin.0];
        let Some(build) = source.class.build() else { continue };
        let seat_color = seat_of(sim, tank.id).map(|seat| viewpoint.palette.seats[seat]);
        let stock = seat_color.map_or(canvas.art.tank(team, tank.kind), |color| canvas.art.painted(color));
        let figure = Figure::new(canvas, stock, seat_color, motion, build);
        let spotted = sim.spotted(tank.id, canvas.eyes());
        if let Some(last_known) = spotted.last_known {
            // A rival's is paler than its paint, since it lies on dimmed ground.
            let side = side_of(sim, tank.id).map(|side| towards_white(viewpoint.palette.seats[side], 90));
            let color = side.unwrap_or(viewpoint.palette.enemy_on_ground(sim.is_night()));
            let outline = canvas.outline(OutlineStyle::Contour, color.faded(0.9), 3.0);
            figure.parts(canvas, last_known, 0.0, 0, &mut parts);
            outline_alone(canvas, last_known, &parts[parts.len().saturating_sub(2)..], outline);
            if viewpoint.live {
                let armour = Armour::of(sim, tank, spec, last_known);
                let plates = pen::arc(last_known.position, armour.reach, armour.covered(), 0.1);
                pen::plain_strokes(canvas, &plates, 0.09, color);
            }
        }
        let (known, seen) = (spotted.now, spotted.seen);
        let pose = previous.towards(*pose, viewpoint.between);
        if (viewpoint.sight && !known) || !canvas.sees(pose.position, 2.0 * figure.size) {
            continue;
        }
        // A boss is hit so often that a full flash would hide it.
        let flash = (f32::from(cosmetics.tank_flash(tank.id)) / figure.size.max(1.0)) as u8;
        let color = seat_color.unwrap_or(viewpoint.palette.team(team));
        figure.parts(canvas, pose, cosmetics.recoil(tank.id), flash, &mut parts);
        let is_only_heard = viewpoint.sight && !seen;
        let opacity = if is_only_heard && sim.is_night() { HEARD_AT_NIGHT } else { 1.0 };
        let thing = Thing {
            silhouette: Some(towards_white(color, flash).faded(opacity)),
            shadow: mount.is_none().then(|| canvas.block_shadow(0.3)),
            ..Thing::at(foot(sim, tank.id, mount, viewpoint.between) * canvas.unit)
        };
        let mut thing = canvas.with_look(thing, &source.look);
        let mut details =
            Details::NONE.standing_at(pose.position * canvas.unit).silhouette_only(is_only_heard);
        if source.look.silhouette.is_none() {
            let rim = towards_white(rim_color(color, sim.is_night()), flash);
            details = details
                .second_tone(parts.len() - 1, turret_tone(color))
                .x_ray(rim, RIM_WIDTH * viewpoint.pixel_ratio);
        }
        if viewpoint.sight && seen {
            details = details.lit_at_least(LEAST_LIGHT);
        }
        thing.outline = attention(canvas, sim, tank, team).or(thing.outline);
        if thing.outline.is_none() && team == Team::Enemy {
            thing.outline = enemy_outline(canvas, sim, is_only_heard);
        }
        if !known {
            (thing.silhouette, thing.outline) = (None, None);
        }
        outline_alone(canvas, pose, &parts, shield(canvas, protection));
        canvas.frame.thing_with(thing, details, &parts);

        let armour = Armour::of(sim, tank, spec, pose);
        if armour.arc > 0.0 {
            // The plates are a thing of their own, so that their silhouette is steel and not paint.
            let mut thing = Thing { outline: None, shadow: None, cover: false, ..thing };
            if source.look.silhouette.is_none() {
                let rim = if sim.is_night() { rim_color(color, true) } else { INK };
                thing.silhouette = known.then_some(Color::WHITE);
                details =
                    details.second_tone(0, Color::WHITE).x_ray(rim, PLATE_RIM_WIDTH * viewpoint.pixel_ratio);
            }
            let plates = armour.sprites(canvas, cosmetics.armour_flash(tank.id));
            canvas.frame.thing_with(thing, details, &plates);
        }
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

/// Cover is bright by day and dark at night, and a silhouette's rim is the opposite.
fn rim_color(color: Color, is_night: bool) -> Color {
    let Color([red, green, blue, _]) = color;
    let darker = |channel: u8| (f32::from(channel) * 0.8) as u8;
    match (is_night, is_pale(color)) {
        (_, true) => color,
        (true, false) => towards_white(color, 60),
        (false, false) => Color::rgb(darker(red), darker(green), darker(blue)),
    }
}

fn is_pale(Color([_, green, ..]): Color) -> bool {
    green > 220
}

/// Paler than the hull's silhouette, or darker where that is pale already.
fn turret_tone(color: Color) -> Color {
    let Color([red, green, blue, _]) = color;
    if is_pale(color) { Color::rgb(red / 2, green / 2, blue / 2) } else { towards_white(color, 185) }
}

/// Draws the outline, if there is one, without the sprites.
fn outline_alone(canvas: &mut Canvas, pose: Pose, parts: &[Sprite], outline: Option<Outline>) {
    if outline.is_some() {
        canvas.frame.thing(Thing { ghost: true, outline, ..Thing::at(pose.position.y * canvas.unit) }, parts);
    }
}

fn shield(canvas: &Canvas, protection: &Protection) -> Option<Outline> {
    let running_out = protection.shield < 2.0 && canvas.pulse(4.0) < 0.4;
    if protection.shield <= 0.0 || running_out {
        return None;
    }
    canvas.outline(OutlineStyle::Hull { glow: 8.0 }, canvas.viewpoint.palette.shield, 5.0)
}

/// At night, an enemy in plain sight has a line round it, so that it stands out more than a silhouette.
/// By day only a palette with a pale enemy colour needs one.
fn enemy_outline(canvas: &Canvas, sim: &Sim, is_only_heard: bool) -> Option<Outline> {
    let palette = canvas.viewpoint.palette;
    if !sim.is_night() {
        canvas.outline(OutlineStyle::Offset, palette.enemy_ink?, 2.0)
    } else if canvas.viewpoint.sight && !is_only_heard {
        canvas.outline(OutlineStyle::Offset, towards_white(palette.enemy, 110), 2.5)
    } else {
        None
    }
}

/// The outline of a tank that is driven, under the cursor, or the squad's target.
fn attention(canvas: &Canvas, sim: &Sim, tank: &Tank, team: Team) -> Option<Outline> {
    let viewpoint = canvas.viewpoint;
    let color = viewpoint.palette.team(team);
    let targeted = || sim.world().query::<&Duty>().iter().any(|duty| *duty == Duty::Attack(tank.id));
    if viewpoint.selected == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, Color::WHITE, 3.0)
    } else if let Some(seat) = seat_of(sim, tank.id) {
        canvas.outline(OutlineStyle::Offset, viewpoint.palette.seats[seat], 3.0)
    } else if team == Team::Enemy && targeted() {
        canvas.outline(OutlineStyle::Contour, color, 3.0 + 2.0 * canvas.pulse(2.0))
    } else if viewpoint.hovered == Some(tank.id) {
        canvas.outline(OutlineStyle::Offset, color.faded(0.6), 3.0)
    } else {
        None
    }
}
