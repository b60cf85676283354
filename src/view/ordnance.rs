//! Shells, mines and pickups.

use super::canvas::Canvas;
use super::tanks::TURRET_RISE;
use crate::engine::{Color, OutlineStyle, Sprite, Thing};
use crate::sim::{FromThing, Mine, Pickup, Shell, Sim};
use glam::vec2;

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
        canvas.frame.thing(thing, &[sprite]);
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
        canvas.frame.thing(thing, &[body, light]);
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
        sprite.transform.translation.y -= 0.07 * canvas.unit * canvas.pulse(0.7);
        let ripple = (canvas.seconds * 0.9 + 0.25).fract();
        let thing = Thing {
            outline: canvas.outline(
                OutlineStyle::Scaled,
                Color::WHITE.faded(1.0 - ripple * ripple),
                1.0 + 7.0 * ripple,
            ),
            shadow: Some(canvas.block_shadow(0.3)),
            ..Thing::at(foot)
        };
        let thing = source.map_or(thing, |source| canvas.with_look(thing, &source.look));
        canvas.frame.thing(thing, &[sprite]);
    }
}
