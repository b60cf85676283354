//! The contour of a run that is being raced.

use super::canvas::Canvas;
use super::tanks::TURRET_RISE;
use crate::engine::{OutlineStyle, Thing};
use crate::sim::Team;

pub fn draw(canvas: &mut Canvas) {
    let Some(pose) = canvas.viewpoint.ghost else { return };
    let art = canvas.art.tank(Team::Player, None);
    let parts = [
        canvas.sprite(art.hull[0], pose.position, pose.hull, 1.0),
        canvas.sprite(art.turret, pose.position + TURRET_RISE, pose.turret, 1.0),
    ];
    let outline = canvas.outline(OutlineStyle::Contour, canvas.viewpoint.palette.team(Team::Player), 3.0);
    canvas.frame.thing(Thing { ghost: true, outline, ..Thing::at(pose.position.y * canvas.unit) }, &parts);
}
