//! Finds pictures that Tiled shows on top, and that the game's sorting hides.

use super::{Checker, Effort, Exhausted};
use crate::level::build::{Built, DrawOrder, Spot};
use crate::level::geometry::{around, quad};
use crate::level::problem::Problems;
use crate::level::{Class, Content, Layer, Level, Placed};
use fnv::FnvHashMap;
use glam::{Affine2, IVec2, Vec2};

/// A picture is tried at this many of its solid pixels, and is hidden if few enough still show.
const SAMPLES: usize = 16;
const MOST_SHOWING: usize = 3;

pub fn stacking(built: &Built, problems: &mut Problems) {
    if (Checker { built, problems }).hidden_pictures().is_err() {
        let message =
            "too many pictures overlap to check that sorting hides none. Compare the game with Tiled.";
        problems.warn(built.spots.map.clone(), message);
    }
}

#[derive(Clone, Copy)]
struct Drawn {
    placed: Placed,
    in_tiled: DrawOrder,
    /// What the game sorts by: the ground comes before every foot, and roofs after.
    foot: f32,
    /// The index of the thing that it is, or where it is on its flat layer.
    source: Result<usize, Option<Spot>>,
}

impl<'a> Checker<'a> {
    fn hidden_pictures(&mut self) -> Result<(), Exhausted> {
        let (level, spots) = (&self.built.level, &self.built.spots);
        let Some(lowest) = self.uprights().next().map(|drawn| drawn.in_tiled) else {
            return Ok(());
        };
        let ground = level.scenery.ground.iter().enumerate();
        let ground: Vec<_> =
            ground.filter(|(index, layer)| is_above(layer, spots.of_flat_layer(*index), lowest)).collect();
        let is_prop =
            |drawn: &Drawn| drawn.source.is_ok_and(|index| level.things[index].class == Class::Prop);
        let props: Vec<_> = self.uprights().filter(is_prop).collect();
        if ground.is_empty() && props.is_empty() {
            return Ok(());
        }
        let roofs = (level.scenery.ground.len()..).zip(&level.scenery.roofs);
        let below_a_prop = |(index, _): &(usize, _)| {
            props.last().is_some_and(|prop| spots.of_flat_layer(*index) < prop.in_tiled)
        };
        let roofs = roofs
            .filter(below_a_prop)
            .flat_map(|(index, layer)| flat(self.built, index, layer, f32::INFINITY));
        let mut stack = Stack::new(level, self.uprights().chain(roofs))?;
        for (index, layer) in ground {
            for drawn in flat(self.built, index, layer, f32::NEG_INFINITY) {
                if let Some(cover) = stack.hiding(&drawn)? {
                    self.hidden(&drawn, &cover, "it lies on the ground. Give it the class \"prop\", or move it to a layer above the player's");
                    break;
                }
            }
        }
        for prop in &props {
            if let Some(cover) = stack.hiding(prop)? {
                self.hidden(prop, &cover, "things are sorted by their bottom edges. Move it lower, or make it a roof: a tile with no class, on a layer above the player's");
            }
        }
        Ok(())
    }

    /// Those that stay where they are.
    fn uprights(&self) -> impl Iterator<Item = Drawn> + use<'a> {
        let spots = &self.built.spots;
        let stands = |class: &Class| {
            matches!(
                class,
                Class::Wall { .. } | Class::Crate { .. } | Class::Barrel | Class::Bush | Class::Prop
            ) || matches!(class, Class::Base { .. } | Class::Gate { .. })
        };
        self.things(stands).filter_map(|(index, thing)| {
            Some(Drawn {
                placed: thing.picture?,
                in_tiled: spots.order_of_thing(index),
                foot: thing.foot,
                source: Ok(index),
            })
        })
    }

    fn hidden(&mut self, drawn: &Drawn, cover: &Drawn, why: &str) {
        let spots = &self.built.spots;
        let place =
            drawn.source.map_or_else(|spot| spots.place(drawn.in_tiled, spot), |index| self.place(index));
        let roof = |spot| format!("the roof at {}", spots.place(cover.in_tiled, spot).part);
        let cover = cover.source.map_or_else(roof, |index| self.mention(index));
        let message = format!("Tiled shows this over {cover}, but the game's sorting hides it, since {why}.");
        self.problems.warn(place, message);
    }
}

/// Whether Tiled may draw part of a flat layer, which starts at `start`, over what it draws at `other`.
fn is_above(layer: &Layer, start: DrawOrder, other: DrawOrder) -> bool {
    start > other || matches!(layer.content, Content::Objects(_)) && start.is_on_layer_of(other)
}

/// The pictures of the scenery's layer at `index`.
fn flat<'a>(
    built: &'a Built,
    index: usize,
    layer: &'a Layer,
    foot: f32,
) -> Box<dyn Iterator<Item = Drawn> + 'a> {
    let start = built.spots.of_flat_layer(index);
    let drawn = move |placed, in_tiled, spot| Drawn { placed, in_tiled, foot, source: Err(spot) };
    match &layer.content {
        Content::Image { placed, .. } => Box::new(std::iter::once(drawn(*placed, start, None))),
        Content::Objects(objects) => {
            let objects = objects.iter().zip(built.spots.of_flat_objects(start));
            Box::new(objects.map(move |(placed, (order, spot))| drawn(*placed, order, Some(spot))))
        }
        Content::Tiles(grid) => Box::new((0..).zip(&grid.cells).filter_map(move |(at, tile): (i32, _)| {
            let mut placed = grid.palette[tile.checked_sub(1)? as usize];
            let cell = grid.first + IVec2::new(at % grid.size.x as i32, at / grid.size.x as i32);
            placed.transform.translation += cell.as_vec2() * built.level.tile;
            Some(drawn(placed, start, Some(Spot::Cell(cell))))
        })),
    }
}

/// The pictures that can hide others, by the squares of the map that they reach into.
struct Stack<'a> {
    level: &'a Level,
    /// Each with the way from map pixels to its unit square.
    covers: Vec<(Drawn, Affine2)>,
    squares: FnvHashMap<IVec2, Vec<u32>>,
    /// For each picture, some of its solid pixels, in its unit square.
    samples: FnvHashMap<u32, Vec<Vec2>>,
    effort: Effort,
}

impl<'a> Stack<'a> {
    fn new(level: &'a Level, covers: impl Iterator<Item = Drawn>) -> Result<Self, Exhausted> {
        let (squares, samples) = Default::default();
        let mut stack = Self { level, covers: Vec::new(), squares, samples, effort: Effort::new() };
        for cover in covers.filter(|cover| is_solid(cover.placed.tint[3])) {
            let bounds = around(quad(cover.placed.transform));
            let [min, max] = [bounds.min, bounds.max].map(|corner| stack.square(corner));
            stack.effort.spend(16 + 4 * (max - min + 1).element_product() as usize)?;
            for square in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))) {
                stack.squares.entry(square).or_default().push(stack.covers.len() as u32);
            }
            stack.covers.push((cover, cover.placed.transform.inverse()));
        }
        Ok(stack)
    }

    fn square(&self, point: Vec2) -> IVec2 {
        let on_the_map = point.clamp(self.level.bounds.min, self.level.bounds.max);
        (on_the_map / self.level.tile / 2.0).floor().as_ivec2()
    }

    /// One of the pictures that hide this one in the game alone, if they hide most of it.
    fn hiding(&mut self, drawn: &Drawn) -> Result<Option<Drawn>, Exhausted> {
        let picture = drawn.placed.picture;
        self.samples.entry(picture).or_insert_with(|| samples(self.level, picture));
        let (mut showing, mut found) = (0, None);
        for &sample in &self.samples[&picture] {
            let point = drawn.placed.transform.transform_point2(sample);
            let near = self.squares.get(&self.square(point)).map_or(&[][..], Vec::as_slice);
            self.effort.spend(1 + near.len() / 4)?;
            let hides = |(cover, inverse): &&(Drawn, Affine2)| {
                cover.in_tiled < drawn.in_tiled
                    && cover.foot > drawn.foot
                    && is_solid_at(self.level, cover.placed.picture, inverse.transform_point2(point))
            };
            match near.iter().map(|&index| &self.covers[index as usize]).find(hides) {
                Some((cover, _)) => found = Some(*cover),
                None if showing == MOST_SHOWING => return Ok(None),
                None => showing += 1,
            }
        }
        Ok(found)
    }
}

fn is_solid(alpha: u8) -> bool {
    alpha >= 192
}

fn is_solid_at(level: &Level, picture: u32, at: Vec2) -> bool {
    let pixels = &level.scenery.pictures[picture as usize].pixels;
    let texel = (at * Vec2::new(pixels.width() as f32, pixels.height() as f32)).as_uvec2();
    at.cmpge(Vec2::ZERO).all()
        && pixels.get_pixel_checked(texel.x, texel.y).is_some_and(|pixel| is_solid(pixel[3]))
}

fn samples(level: &Level, picture: u32) -> Vec<Vec2> {
    // Steps by the plastic number spread evenly over a square, however many are taken.
    let spread = (0..1024).map(|step| (0.5 + step as f32 * Vec2::new(0.754_877_7, 0.569_840_3)).fract());
    spread.filter(|&at| is_solid_at(level, picture, at)).take(SAMPLES).collect()
}
