//! The contour of an image's alpha, as closed rings of few points.

use super::pixels::Pixels;
use contour::ContourBuilder;
use glam::{Vec2, vec2};

/// How far, in texels, a simplified ring may stray from the traced one.
const TOLERANCE: f32 = 0.35;

/// Rings in texels, holes included. Walking along one, the image is on the left.
pub fn contours(pixels: &Pixels, crisp: bool) -> Vec<Vec<Vec2>> {
    let strongest = pixels.texels.iter().map(|texel| texel[3]).max().unwrap_or(0).max(1);
    let alphas: Vec<f32> = pixels.texels.iter().map(|texel| texel[3].into()).collect();
    let lines = ContourBuilder::new(pixels.size.x as usize, pixels.size.y as usize, !crisp)
        .lines(&alphas, &[f32::from(strongest) / 2.0])
        .expect("there is one alpha for each texel");
    let rings = lines.iter().flat_map(|line| line.geometry());
    rings
        .map(|ring| {
            let points: Vec<Vec2> = ring.coords().map(|point| vec2(point.x, point.y)).collect();
            let mut kept = Vec::new();
            simplify(&with_corners(&points, pixels.size.as_vec2(), crisp), &mut kept);
            kept
        })
        .filter(|ring| ring.len() >= 3)
        .collect()
}

/// Marching squares cuts corners. Those of pixel art, and of the image itself, are really square.
fn with_corners(ring: &[Vec2], size: Vec2, crisp: bool) -> Vec<Vec2> {
    let on_border = |point: Vec2| point.min_element() == 0.0 || point.cmpeq(size).any();
    let mut points = vec![ring[0]];
    for pair in ring.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        if (crisp || on_border(from) && on_border(to)) && from.cmpne(to).all() {
            points.push(if from.x.fract() == 0.0 { vec2(from.x, to.y) } else { vec2(to.x, from.y) });
        }
        points.push(to);
    }
    points
}

/// Douglas–Peucker. The last point, which repeats the first, is left out.
fn simplify(points: &[Vec2], kept: &mut Vec<Vec2>) {
    let mut spans = vec![points];
    while let Some(span) = spans.pop() {
        let (first, last) = (span[0], span[span.len() - 1]);
        let stray = |point: Vec2| {
            let along = (point - first).dot(last - first) / first.distance_squared(last).max(1e-6);
            point.distance(first.lerp(last, along.clamp(0.0, 1.0)))
        };
        let farthest =
            (1..span.len() - 1).map(|index| (index, stray(span[index]))).max_by(|a, b| a.1.total_cmp(&b.1));
        match farthest {
            Some((index, distance)) if distance > TOLERANCE => {
                spans.extend([&span[index..], &span[..=index]])
            }
            _ => kept.push(first),
        }
    }
}
