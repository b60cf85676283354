//! Where each pixel of an upright thing reads the light map.
//!
//! A block's picture is its top, with its face below. Moved down by the block's height, the top
//! lies on the footprint, and each of its pixels reads the map there. The face reads it just in
//! front of the footprint. Any other thing is a block whose footprint is a point.

use super::Scene;
use super::lights::LightMap;
use super::uprights::{Part, bounds};
use crate::engine::Rect;
use crate::engine::thing::Footing;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

/// Directions that differ by less than this, in radians, count as the same.
const NEARLY_PARALLEL: f32 = 1e-3;

/// What `shaders/sprite.vert` needs with `LIT`. Points are measured from the corner of the map.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Lookup {
    /// The box that the top reads: along `axis`, and at right angles to it towards the front.
    limits: [Vec2; 2],
    /// The direction of the footprint's front edge.
    axis: Vec2,
    /// From a pixel of the top to the ground below it.
    lift: Vec2,
    /// A lifted point is on the face once `dot(point, face_down) - face_start` has gone from 0 to 1.
    face_down: Vec2,
    face_start: f32,
    /// How far towards the front the face reads.
    front: f32,
    least_light: f32,
}

/// The box round the ground whose light a thing takes. A roof takes the light of what lies below it.
pub fn ground_under(scene: &Scene, parts: &[Part]) -> Option<Rect> {
    let entry = &scene.frame.things[parts[0].entry as usize];
    match scene.frame.details(entry).footing {
        Footing::Glowing => None,
        Footing::Ground(ground) => Some(ground),
        Footing::Foot if entry.is_roof() => Some(bounds(parts)),
        Footing::Foot => {
            let whole = &scene.frame.parts[entry.span().start].transform;
            let foot = vec2(whole.transform_point2(Vec2::splat(0.5)).x, entry.thing.foot);
            Some(Rect { min: foot, max: foot })
        }
    }
}

#[derive(Default)]
pub struct Footings {
    /// The box round each wall whose footprint is not itself a box.
    irregular: Vec<Rect>,
}

impl Footings {
    pub fn begin(&mut self, scene: &Scene) {
        self.irregular.clear();
        let irregular = scene.frame.walls.iter().filter(|wall| wall.len() > 2 && !is_box(wall));
        self.irregular.extend(irregular.map(Rect::around_points));
    }

    pub fn lookup(&self, scene: &Scene, parts: &[Part], map: &LightMap) -> Lookup {
        let Some(ground) = ground_under(scene, parts) else {
            return Lookup { least_light: 1.0, ..Lookup::zeroed() };
        };
        let entry = &scene.frame.things[parts[0].entry as usize];
        let details = scene.frame.details(entry);
        let mut lookup = on_box(ground, bounds(parts).min.y, map);
        if matches!(details.footing, Footing::Ground(_)) && ground.size().y > 0.0 {
            let down = scene.frame.parts[entry.span().start].transform.y_axis.normalize_or_zero();
            let is_upright = down.abs_diff_eq(Vec2::Y, NEARLY_PARALLEL);
            // A block may only just touch the wall that it belongs to.
            let reach = ground.grown(map.texel / 2.0);
            if (!is_upright || self.irregular.iter().any(|wall| wall.overlaps(reach)))
                && let Some(wall) = wall_under(scene, reach)
                && !(is_upright && is_box(wall))
            {
                let block = Block { ground, parts, down, is_upright };
                lookup = on_wall(&block, wall, map).unwrap_or(lookup);
            }
        }
        Lookup { least_light: details.least_light.min(1.0), ..lookup }
    }
}

/// For an upright picture whose top edge is at `top`, on a footprint that is a box.
fn on_box(ground: Rect, top: f32, map: &LightMap) -> Lookup {
    let limits = [ground.min - map.area.min, ground.max - map.area.min];
    Lookup {
        limits,
        axis: Vec2::X,
        lift: vec2(0.0, ground.min.y - top),
        face_down: Vec2::Y / map.texel,
        face_start: limits[1].y / map.texel,
        // The face reads the first texel that is wholly in front of it. A point has no face.
        front: limits[1].y + if ground.size().y > 0.0 { map.texel } else { 0.0 },
        least_light: 0.0,
    }
}

struct Block<'a> {
    ground: Rect,
    parts: &'a [Part],
    /// The way from its top to its face, in the picture.
    down: Vec2,
    is_upright: bool,
}

/// The box round a turned footprint takes in the wall's own shadow, and so does a small block that
/// sticks out of a slanted wall. So the top reads a box that is turned to fit inside the wall.
fn on_wall(block: &Block, wall: &[Vec2], map: &LightMap) -> Option<Lookup> {
    let inside = point_inside(wall, block.ground, map.texel / 2.0)?;
    let (_, front_edge) = first_edge(wall, inside, block.down)?;
    let axis = front_edge.normalize() * front_edge.perp_dot(block.down).signum();
    // The texels on a slanted edge are a staircase of light and dark, so keep clear of them.
    let margin = if is_box(wall) { 0.0 } else { map.filter_reach(axis) };
    let room = |way: Vec2| Some(first_edge(wall, inside, way)?.0);
    let (behind, ahead) = (vec2(room(-axis)?, room(-axis.perp())?), vec2(room(axis)?, room(axis.perp())?));
    let turned = |point: Vec2| vec2(axis.dot(point - map.area.min), axis.perp_dot(point - map.area.min));
    let (min, max) = (turned(inside) - behind, turned(inside) + ahead);
    let middle = min.midpoint(max);

    let down = block.down;
    let depths = wall.iter().map(|corner| corner.dot(down));
    let (back, foot) = if block.is_upright {
        (block.ground.min.y, block.ground.max.y)
    } else {
        (depths.clone().fold(f32::MAX, f32::min), depths.fold(f32::MIN, f32::max))
    };
    let top_of = |part: &Part| {
        let quad = &part.quad;
        quad.origin.dot(down) + quad.across.dot(down).min(0.0) + quad.down.dot(down).min(0.0)
    };
    let top = block.parts.iter().map(top_of).fold(f32::MAX, f32::min);
    Some(Lookup {
        limits: [(min + margin).min(middle), (max - margin).max(middle)],
        axis,
        lift: down * (back - top),
        face_down: down / map.texel,
        face_start: (foot - map.area.min.dot(down)) / map.texel,
        front: max.y + map.filter_reach(axis),
        least_light: 0.0,
    })
}

/// The wall that a block with this box is part of: the nearest to its middle.
fn wall_under<'a>(scene: &Scene<'a>, ground: Rect) -> Option<&'a [Vec2]> {
    let middle = ground.centre();
    let distance = |wall: &[Vec2]| {
        if contains(wall, middle) { 0.0 } else { nearest_on_edge(wall, middle).0.distance(middle) }
    };
    let near =
        scene.frame.walls.iter().filter(|wall| wall.len() > 2 && Rect::around_points(wall).overlaps(ground));
    let (away, wall) = near.map(|wall| (distance(wall), wall)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (away <= ground.size().length() / 2.0).then_some(wall)
}

/// A point of the wall that is in the block's box, or else `depth` inside the nearest edge.
fn point_inside(wall: &[Vec2], ground: Rect, depth: f32) -> Option<Vec2> {
    let middle = wall.iter().sum::<Vec2>() / wall.len() as f32;
    let (nearest, edge) = nearest_on_edge(wall, ground.centre());
    let step = edge.perp().normalize_or_zero() * depth;
    // At a corner, a step from one edge may run along the next, so a step towards the middle is tried too.
    let towards_middle = nearest + (middle - nearest).normalize_or_zero() * depth;
    let choices = [
        middle.max(ground.min).min(ground.max),
        ground.centre(),
        towards_middle,
        nearest + step,
        nearest - step,
    ];
    let is_well_inside = |point: &Vec2| {
        contains(wall, *point) && nearest_on_edge(wall, *point).0.distance(*point) > depth / 8.0
    };
    let first = if choices[0] == middle { 0 } else { 1 };
    choices[first..].iter().copied().find(is_well_inside)
}

/// Each edge, as its start and the step to its end.
fn edges(wall: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    wall.iter().zip(wall.iter().cycle().skip(1)).map(|(from, to)| (*from, *to - *from))
}

fn is_box(wall: &[Vec2]) -> bool {
    let is_square_on = |edge: Vec2| edge.abs().min_element() <= NEARLY_PARALLEL * edge.abs().max_element();
    wall.len() == 4 && edges(wall).all(|(_, edge)| is_square_on(edge))
}

fn contains(wall: &[Vec2], point: Vec2) -> bool {
    let crosses = |(from, edge): &(Vec2, Vec2)| {
        (from.y > point.y) != (from.y + edge.y > point.y)
            && from.x + edge.x * (point.y - from.y) / edge.y > point.x
    };
    edges(wall).filter(crosses).count() % 2 == 1
}

/// The point of the wall's edges that is nearest to `point`, and the edge that it is on.
fn nearest_on_edge(wall: &[Vec2], point: Vec2) -> (Vec2, Vec2) {
    let on_edges = edges(wall).map(|(from, edge)| {
        let share = (point - from).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        (from + edge * share.clamp(0.0, 1.0), edge)
    });
    let nearest = on_edges.min_by(|a, b| a.0.distance_squared(point).total_cmp(&b.0.distance_squared(point)));
    nearest.unwrap_or((point, Vec2::X))
}

/// How far a ray goes before it meets an edge of the wall, and that edge.
fn first_edge(wall: &[Vec2], start: Vec2, way: Vec2) -> Option<(f32, Vec2)> {
    let hits = edges(wall).filter_map(|(from, edge)| {
        let (distance, share) =
            (vec2((from - start).perp_dot(edge), (from - start).perp_dot(way)) / way.perp_dot(edge)).into();
        (distance > 0.0 && (-1e-4..=1.0 + 1e-4).contains(&share)).then_some((distance, edge))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}
