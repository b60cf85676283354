//! Shells, bombs, flares, mines and pickups.

use super::canvas::Canvas;
use super::lights::FLARE;
use super::palette::INK;
use super::tanks::TURRET_RISE;
use crate::engine::{Color, Details, OutlineStyle, Sprite, Thing};
use crate::level::Placed;
use crate::sim::{Emitter, FromThing, Lob, Mine, Payload, Pickup, Shell, Sim, TICK};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// Tiles: the radius of the circle in the picture `warning`.
const WARNING_RADIUS: f32 = 90.0 / 128.0;
/// Tiles that a lob rises for each second of its flight.
const LOFT: f32 = 1.6;
/// In play, a stock pickup is drawn this much smaller than its tile, and so smaller than any tank.
const PICKUP_SIZE: f32 = 0.7;
/// Seconds from one ripple round a pickup to the next.
const RIPPLE_EVERY: f32 = 4.0;

pub fn lobs(canvas: &mut Canvas, sim: &Sim) {
    let (pieces, blast) = (&canvas.art.pieces, sim.rules().mines.blast_radius / WARNING_RADIUS);
    let mut sprites = Vec::new();
    for lob in &mut sim.world().query::<&Lob>() {
        let share = ((lob.age + canvas.viewpoint.between * TICK) / lob.flight).min(1.0);
        let place = |share: f32| {
            lob.from.lerp(lob.to, share) - vec2(0.0, 4.0 * share * (1.0 - share) * LOFT * lob.flight)
        };
        let (at, angle) = (place(share), (place(share + 0.01) - place(share)).to_angle());
        if lob.payload == Payload::Flare {
            sprites.push(canvas.sprite(pieces.flare, at, canvas.seconds * 9.0, 0.8));
            continue;
        }
        // The inner ring grows to meet the outer one as it lands.
        let color = canvas.viewpoint.palette.team(lob.team);
        let rim = canvas.sprite(pieces.warning, lob.to, canvas.seconds, blast);
        sprites.extend([rim.scaled(Vec2::splat(1.03)).tinted(INK), rim.tinted(color)]);
        sprites.push(
            canvas
                .sprite(pieces.warning, lob.to, canvas.seconds, blast * share)
                .tinted(Color::WHITE.faded(0.8)),
        );
        sprites.push(canvas.sprite(pieces.bomb, at, angle, 1.0));
    }
    for light in sim.lights() {
        let Emitter::Flare(left) = light.source else { continue };
        let (strength, flicker) = (left.min(1.0), 0.9 + 0.2 * canvas.pulse(7.0));
        sprites.push(
            canvas.sprite(pieces.glow, light.at, 0.0, 4.0 * flicker).tinted(FLARE.faded(0.8 * strength)),
        );
        sprites.push(canvas.sprite(pieces.flare, light.at, canvas.seconds * 2.0, flicker * strength));
        // By day it casts no light, so this shows how far it tells.
        let dashes = (0..48).map(|dash| {
            light.at + Vec2::from_angle(dash as f32 * TAU / 48.0 + canvas.seconds * 0.05) * light.reach
        });
        sprites
            .extend(dashes.map(|at| {
                canvas.sprite(pieces.mine_light, at, 0.0, 0.4).tinted(FLARE.faded(0.7 * strength))
            }));
    }
    sprites.into_iter().for_each(|sprite| canvas.frame.overlay(sprite));
}

pub fn shells(canvas: &mut Canvas, sim: &Sim) {
    let pieces = &canvas.art.pieces;
    for shell in &mut sim.world().query::<&Shell>() {
        let at = shell.previous.lerp(shell.position, canvas.viewpoint.between);
        if !canvas.sees(at, 1.0) {
            continue;
        }
        let sprite = canvas.sprite(pieces.shell, at + TURRET_RISE, shell.direction.to_angle(), 1.1);
        let thing = Thing {
            translucent: true,
            shadow: Some(canvas.block_shadow(0.4)),
            ..Thing::at((at.y + 0.1) * canvas.unit)
        };
        canvas.frame.thing_with(thing, Details::NONE.glowing(), &[sprite]);
        // The tracer burns through cover, so that no shell arrives unseen.
        if canvas.viewpoint.live {
            let tail = at + TURRET_RISE - shell.direction * 0.17;
            for (size, color) in [(1.15, canvas.viewpoint.palette.team(shell.team)), (0.5, Color::WHITE)] {
                let glow = canvas.sprite(pieces.glow, tail, 0.0, size).tinted(color);
                canvas.frame.overlay(glow);
            }
        }
    }
}

pub fn mines(canvas: &mut Canvas, sim: &Sim) {
    let pieces = &canvas.art.pieces;
    for mine in &mut sim.world().query::<&Mine>() {
        let (urgent, size) = (mine.fuse < 2.0, (0.4 + mine.age * 5.0).min(1.0));
        let lit = mine.armed && canvas.pulse(if urgent { 8.0 } else { 1.2 }) > 0.4;
        let color = canvas.viewpoint.palette.team(mine.team);
        let body = Sprite {
            flat: if urgent && lit { 170 } else { 0 },
            ..canvas.sprite(pieces.mine, mine.position, 0.0, size)
        };
        let light = canvas.sprite(pieces.mine_light, mine.position, 0.0, size).tinted(if lit {
            Color::WHITE
        } else {
            color
        });
        let thing =
            Thing { silhouette: Some(color.faded(0.6)), ..Thing::at((mine.position.y - 0.3) * canvas.unit) };
        // Nobody should drive onto one for want of light.
        canvas.frame.thing_with(thing, Details::NONE.glowing(), &[body, light]);
    }
}

pub fn pickups(canvas: &mut Canvas, sim: &Sim) {
    for (pickup, origin) in &mut sim.world().query::<(&Pickup, Option<&FromThing>)>() {
        if !canvas.sees(pickup.position, 4.0) {
            continue;
        }
        let source = origin.map(|FromThing(index)| &canvas.level.things[*index]);
        let foot = pickup.position + vec2(0.0, 0.5);
        let (mut sprite, foot) = match source.and_then(|thing| Some((thing.picture.as_ref()?, thing.foot))) {
            Some((placed, foot)) => (canvas.placed(placed), foot),
            None => (canvas.sprite(canvas.art.pickup(pickup.kind), foot, 0.0, 1.0), foot.y * canvas.unit),
        };
        let is_stock = |placed: &Placed| {
            canvas.level.scenery.pictures[placed.picture as usize].name.starts_with("pickup")
        };
        if canvas.viewpoint.live && source.and_then(|thing| thing.picture.as_ref()).is_none_or(is_stock) {
            sprite = sprite.scaled(Vec2::splat(PICKUP_SIZE));
        }
        sprite.transform.translation.y -= 0.04 * canvas.unit * canvas.pulse(0.5);
        let mut thing = Thing { shadow: Some(canvas.block_shadow(0.2)), ..Thing::at(foot) };
        let ripple = (canvas.seconds + 0.25) % RIPPLE_EVERY;
        if ripple < 1.0 {
            let color = Color::WHITE.faded(0.6 * (1.0 - ripple * ripple));
            thing.outline = canvas.outline(OutlineStyle::Scaled, color, 1.0 + 4.0 * ripple);
        }
        let thing = source.map_or(thing, |source| canvas.with_look(thing, &source.look));
        canvas.frame.thing_with(thing, Details::NONE.glowing(), &[sprite]);
    }
}
