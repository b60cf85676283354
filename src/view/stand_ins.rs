//! The game's own art, laid over a shape that the designer gave no picture.

use super::art::Piece;
use super::canvas::Canvas;
use crate::engine::{Rect, Sprite};
use crate::level::{self, Shape, Thing};
use glam::{Affine2, Vec2, ivec2};

/// The box round a thing's shapes, seen along axes that are turned by `turn`.
pub fn extent(thing: &Thing, turn: &Affine2) -> Rect {
    let dot = |point: Vec2| Rect { min: turn.transform_point2(point), max: turn.transform_point2(point) };
    thing.shapes.iter().fold(dot(thing.centre), |all, shape| match shape {
        Shape::Circle { centre, radius } => all.union(dot(*centre).grown(*radius)),
        Shape::Polygon(points) => points.iter().map(|point| dot(*point)).fold(all, Rect::union),
    })
}

/// Fills the part of the thing that is in view with cells of about `size` tiles. `put` is given
/// each cell as a transform from the unit square to map pixels.
pub fn fill(canvas: &mut Canvas, thing: &Thing, size: f32, mut put: impl FnMut(&mut Canvas, Affine2)) {
    let (to_world, to_local) = (Affine2::from_angle(thing.facing), Affine2::from_angle(-thing.facing));
    let whole = extent(thing, &to_local);
    let count = (whole.size() / (size * canvas.unit)).round().max(Vec2::ONE);
    let cell = (whole.size() / count).max(Vec2::splat(canvas.unit / 8.0));
    let view = Rect::around(&(to_local * canvas.view.grown(3.0 * canvas.unit).transform()));
    let min = ((view.min - whole.min) / cell).floor().max(Vec2::ZERO).as_ivec2();
    let max = ((view.max - whole.min) / cell).ceil().min(count).as_ivec2();
    for index in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| ivec2(x, y))) {
        let corner = whole.min + index.as_vec2() * cell;
        let place = to_world * Rect { min: corner, max: corner + cell }.transform();
        let middle = place.transform_point2(Vec2::splat(0.5));
        if count == Vec2::ONE
            || thing.shapes.iter().any(|shape| level::distance(shape, middle) <= cell.min_element() / 4.0)
        {
            put(canvas, place);
        }
    }
}

/// An upright piece, stretched to stand on a cell, and its foot.
pub fn standing(canvas: &Canvas, piece: Piece, cell: &Affine2) -> (Sprite, f32) {
    let ground = Rect::around(cell);
    let foot = Vec2::new(ground.centre().x, ground.max.y);
    let stretch = Affine2::from_scale_angle_translation(ground.size() / canvas.unit, 0.0, foot);
    let sprite = canvas.sprite(piece, Vec2::ZERO, 0.0, 1.0);
    (Sprite { transform: stretch * sprite.transform, ..sprite }, foot.y)
}
