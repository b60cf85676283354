//! The game's own art, laid over a shape that the designer gave no picture.

use super::art::Piece;
use super::canvas::Canvas;
use crate::engine::{Rect, Sprite};
use crate::level::{self, Class, Shape, Thing};
use glam::{Affine2, Vec2, ivec2};
use std::collections::BTreeSet;

/// Tiles across each of the posts that make a fence, or a solid of any shape but a box.
const POST: f32 = 0.25;
/// The least that a piece stands high, beside one that takes up a tile.
const LOWEST: f32 = 0.5;

/// The box round a thing's shapes, seen along axes that are turned by `turn`.
pub fn extent(thing: &Thing, turn: &Affine2) -> Rect {
    let dot = |point: Vec2| Rect { min: turn.transform_point2(point), max: turn.transform_point2(point) };
    thing.shapes.iter().fold(dot(thing.centre), |all, shape| match shape {
        Shape::Circle { centre, radius } => all.union(dot(*centre).grown(*radius)),
        Shape::Polygon(points) => points.iter().map(|point| dot(*point)).fold(all, Rect::union),
    })
}

/// Fills the part of the thing that is in view with cells of a tile or less. `put` is given
/// each cell as a transform from the unit square to map pixels.
pub fn fill(canvas: &mut Canvas, thing: &Thing, put: impl FnMut(&mut Canvas, Affine2)) {
    let is_solid = matches!(
        thing.class,
        Class::Wall { .. } | Class::Gate { .. } | Class::Crate { .. } | Class::Water | Class::Surface(_)
    );
    let needs_posts = |shape: &Shape| match shape {
        Shape::Polygon(points) => points.len() == 2 || is_solid && !is_box(points, thing.facing),
        Shape::Circle { radius, .. } => is_solid && *radius > 0.75 * canvas.unit,
    };
    if thing.shapes.iter().any(needs_posts) { posts(canvas, thing, put) } else { blocks(canvas, thing, put) }
}

fn is_box(points: &[Vec2], facing: f32) -> bool {
    let is_square_on =
        |(a, b): (Vec2, Vec2)| Vec2::from_angle(-facing).rotate(b - a).abs().min_element() < 0.5;
    points.len() == 4 && level::sides(points).all(is_square_on)
}

/// Small cells on one grid, each within half a cell of the shape, so that no part is too thin for them.
fn posts(canvas: &mut Canvas, thing: &Thing, mut put: impl FnMut(&mut Canvas, Affine2)) {
    let (post, view) = (POST * canvas.unit, canvas.view.grown(canvas.unit));
    let whole = extent(thing, &Affine2::IDENTITY);
    let min = (whole.min.max(view.min) / post).floor().as_ivec2();
    let max = (whole.max.min(view.max) / post).ceil().as_ivec2();
    let mut columns = BTreeSet::new();
    for row in min.y..=max.y {
        for shape in &thing.shapes {
            level::stretches(shape, 0.501 * post, row as f32 * post, |left, right| {
                columns.extend(
                    min.x.max((left / post).ceil() as i32)..=max.x.min((right / post).floor() as i32),
                );
            });
        }
        for column in std::mem::take(&mut columns) {
            let middle = ivec2(column, row).as_vec2() * post;
            put(canvas, Rect { min: middle, max: middle }.grown(post / 2.0).transform());
        }
    }
}

fn blocks(canvas: &mut Canvas, thing: &Thing, mut put: impl FnMut(&mut Canvas, Affine2)) {
    let (to_world, to_local) = (Affine2::from_angle(thing.facing), Affine2::from_angle(-thing.facing));
    let whole = extent(thing, &to_local);
    let count = (whole.size() / canvas.unit).round().max(Vec2::ONE);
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
    let scale = (ground.size() / canvas.unit).max(Vec2::new(0.0, LOWEST));
    let stretch = Affine2::from_scale_angle_translation(scale, 0.0, foot);
    let sprite = canvas.sprite(piece, Vec2::ZERO, 0.0, 1.0);
    (Sprite { transform: stretch * sprite.transform, ..sprite }, foot.y)
}
