//! The things that never move, found through a grid so that a frame costs what is on screen.

use super::art::Piece;
use super::canvas::Canvas;
use super::reactions::Cosmetics;
use super::shapes::ground_under;
use super::{lights, stand_ins};
use crate::engine::{self, Color, Details, OutlineStyle, Rect, Sprite};
use crate::level::{Class, Level, Objective, Placed, Thing};
use crate::order::Order;
use crate::sim::{Health, Sim};
use glam::{Affine2, IVec2, Vec2};
use std::collections::BTreeMap;

/// Tiles along the side of a bucket.
const BUCKET: f32 = 4.0;
/// Tiles by which art, shadows and outlines may stand out of a thing's box.
const SPILL: f32 = 1.5;
/// A thing that spans more buckets than this is tested on every frame instead.
const MOST_BUCKETS: i32 = 16;
/// A bare surface that is neither slippery nor slow.
const ROAD: Color = Color::rgb(165, 165, 179);
const HIDDEN_BARREL: Color = Color([255, 208, 56, 153]);

#[derive(Default)]
pub struct Fixtures {
    /// By row, then column.
    buckets: BTreeMap<(i32, i32), Vec<u32>>,
    sprawling: Vec<(Rect, u32)>,
    in_view: Vec<u32>,
    /// How many of the level's things have been looked at.
    known: usize,
}

fn bucket_span(rect: Rect, level: &Level) -> (IVec2, IVec2) {
    let bucket =
        |point: Vec2| (point / (BUCKET * level.tile.x)).floor().clamp(Vec2::splat(-1e4), Vec2::splat(1e4));
    (bucket(rect.min).as_ivec2(), bucket(rect.max).as_ivec2())
}

fn is_drawn_here(thing: &Thing) -> bool {
    match thing.class {
        Class::Player { .. } | Class::Enemy { .. } | Class::Ally { .. } | Class::Pickup { .. } => false,
        // Painted ground is in the scenery, unless it is there on only some difficulties.
        Class::Water | Class::Surface(_) => thing.bare || thing.picture.is_some(),
        Class::Ending { .. } => false,
        Class::Prop => !thing.shapes.is_empty(),
        Class::Hint { .. } | Class::Trigger { .. } | Class::Alarm | Class::Light { .. } => {
            thing.picture.is_some()
        }
        _ => true,
    }
}

impl Fixtures {
    pub fn new(level: &Level) -> Self {
        let mut fixtures = Self::default();
        fixtures.add_new(level);
        fixtures
    }

    /// Takes in the things that have been painted since. One that has been erased is an empty prop.
    pub fn add_new(&mut self, level: &Level) {
        let first = std::mem::replace(&mut self.known, level.things.len());
        for (thing, index) in
            level.things[first..].iter().zip(first as u32..).filter(|(thing, _)| is_drawn_here(thing))
        {
            let mut rect = match &thing.picture {
                Some(placed) => Rect::around(&placed.transform),
                None => stand_ins::extent(thing, &Affine2::IDENTITY),
            };
            // Its reflection reaches as far below as it stands high, and its shadow to the right.
            rect.max += rect.size().y * Vec2::new(0.6, 1.0);
            let (min, max) = bucket_span(rect, level);
            if (max - min + 1).element_product() > MOST_BUCKETS {
                self.sprawling.push((rect, index));
                continue;
            }
            for bucket in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (y, x))) {
                self.buckets.entry(bucket).or_default().push(index);
            }
        }
    }

    /// The indexes, in order, of the things that may reach into a box.
    pub fn near(&mut self, view: Rect, level: &Level) -> &[u32] {
        let (min, max) = bucket_span(view, level);
        self.in_view.clear();
        for y in min.y..=max.y {
            self.in_view.extend(self.buckets.range((y, min.x)..=(y, max.x)).flat_map(|(_, things)| things));
        }
        self.in_view
            .extend(self.sprawling.iter().filter(|(rect, _)| rect.overlaps(view)).map(|(_, index)| index));
        self.in_view.sort_unstable();
        self.in_view.dedup();
        if !level.scenery.ranks.is_empty() {
            self.in_view.retain(|index| is_drawn_here(&level.things[*index as usize]));
            self.in_view.order_by_key(|index| level.scenery.ranks[*index as usize]);
        }
        &self.in_view
    }

    pub fn draw(&mut self, canvas: &mut Canvas, sim: &Sim, cosmetics: &Cosmetics) {
        let view = canvas.view.grown(SPILL * canvas.unit);
        let (level, near) = (canvas.level, self.near(view, canvas.level));
        // Ground goes first, whatever its layer, so that it covers no switch or exit.
        near.iter().for_each(|index| ground(canvas, &level.things[*index as usize]));
        for index in near.iter().map(|index| *index as usize) {
            let (thing, pieces) = (&canvas.level.things[index], &canvas.art.pieces);
            let (on, flash) = (sim.is_on(index), cosmetics.thing_flash(index));
            let state = State { health: sim.thing_health(index), flash, on };
            match thing.class {
                Class::Water | Class::Surface(_) => {}
                Class::Exit if !on => {}
                Class::Exit => pad(
                    canvas,
                    thing,
                    pieces.exit,
                    true,
                    matches!(canvas.level.objective, Objective::Escape | Objective::Escort),
                ),
                Class::Switch { .. } => pad(
                    canvas,
                    thing,
                    if on { pieces.switch } else { pieces.switch_thrown },
                    on,
                    sim.is_awaited(index),
                ),
                Class::Gate { .. } if !on => pad(canvas, thing, pieces.gate_open, false, false),
                Class::Gate { .. } => upright(canvas, thing, pieces.gate, state),
                Class::Light { .. } => upright(canvas, thing, pieces.prop, state),
                Class::Spawner { .. } | Class::Hint { .. } | Class::Trigger { .. } | Class::Alarm => {
                    pad(canvas, thing, pieces.spawner, true, false)
                }
                Class::Base { .. } if !sim.stands(index) => ruin(canvas, thing),
                _ if !sim.stands(index) => {}
                Class::Crate { .. } => upright(canvas, thing, canvas.art.stock_crate, state),
                Class::Wall { bounce: false } => upright(canvas, thing, pieces.sandbags, state),
                Class::Wall { .. } => upright(canvas, thing, pieces.wall, state),
                Class::Barrel => upright(canvas, thing, pieces.barrel, state),
                Class::Bush => upright(canvas, thing, pieces.bush, state),
                Class::Base { .. } => upright(canvas, thing, pieces.base, state),
                _ => upright(canvas, thing, pieces.prop, state),
            }
        }
    }
}

fn flat(piece: Piece, transform: Affine2) -> Sprite {
    Sprite { image: piece.image, transform, tint: Color::WHITE, flat: 0 }
}

/// Water or a surface that the scenery does not hold. A bare surface looks like what it does.
fn ground(canvas: &mut Canvas, thing: &Thing) {
    let art = canvas.art;
    let (image, tint) = match thing.class {
        Class::Water => (art.pieces.water.image, Color::WHITE),
        Class::Surface(footing) if footing.grip < 1.0 => (art.pieces.ice.image, Color::WHITE),
        Class::Surface(footing) if footing.pace < 1.0 => (art.pieces.bog.image, Color::WHITE),
        Class::Surface(_) => (art.solid, ROAD),
        _ => return,
    };
    let put = |canvas: &mut Canvas, sprite| match thing.class {
        Class::Water => canvas.frame.water(sprite),
        _ => canvas.frame.ground(sprite),
    };
    match &thing.picture {
        Some(placed) => put(canvas, canvas.placed(placed)),
        None => stand_ins::fill(canvas, thing, |canvas, transform| {
            put(canvas, Sprite { image, transform, tint, flat: 0 })
        }),
    }
}

#[derive(Clone, Copy)]
struct State {
    health: Option<Health>,
    flash: u8,
    on: bool,
}

/// A thing's tile. When it is out, open or thrown, a stock tile has another picture, and a designer's fades.
fn picture(canvas: &Canvas, thing: &Thing, placed: &Placed, on: bool) -> Sprite {
    let sprite = canvas.placed(placed);
    match canvas.art.switched.get(&placed.picture) {
        _ if on => sprite,
        Some(&image) => Sprite { image, ..sprite },
        None if matches!(thing.class, Class::Gate { .. }) => sprite.tinted(sprite.tint.faded(0.25)),
        None => sprite.tinted(Color::rgb(130, 130, 150)),
    }
}

/// Something that lies flat. One that is `wanted` glows through cover.
fn pad(canvas: &mut Canvas, thing: &Thing, piece: Piece, on: bool, wanted: bool) {
    let put = |canvas: &mut Canvas, sprite: Sprite| {
        canvas.frame.ground(sprite);
        if wanted {
            let beacon =
                engine::Thing { ghost: true, outline: objective(canvas), ..engine::Thing::at(thing.foot) };
            canvas.frame.thing(beacon, &[sprite]);
        }
    };
    match &thing.picture {
        Some(placed) => put(canvas, picture(canvas, thing, placed, on)),
        None => stand_ins::fill(canvas, thing, |canvas, cell| {
            let is_gate = matches!(thing.class, Class::Gate { .. });
            put(canvas, if is_gate { stand_ins::standing(canvas, piece, &cell).0 } else { flat(piece, cell) })
        }),
    }
}

fn objective(canvas: &Canvas) -> Option<engine::Outline> {
    canvas.outline(
        OutlineStyle::Hull { glow: 6.0 + 6.0 * canvas.pulse(0.6) },
        canvas.viewpoint.palette.objective,
        2.0,
    )
}

fn ruin(canvas: &mut Canvas, thing: &Thing) {
    let foot = Vec2::new(thing.centre.x, thing.foot) / canvas.unit;
    let sprite = canvas.sprite(canvas.art.pieces.base_ruin, foot, 0.0, 1.0);
    canvas.frame.thing(engine::Thing::at(thing.foot), &[sprite]);
}

fn upright(canvas: &mut Canvas, thing: &Thing, stand_in: Piece, State { health, flash, on }: State) {
    let is_stock_gate =
        |placed: Placed| canvas.level.scenery.pictures[placed.picture as usize].name.starts_with("gate");
    let is_padded =
        matches!(thing.class, Class::Gate { bounce: false, .. }) && thing.picture.is_none_or(is_stock_gate);
    let put = |canvas: &mut Canvas, sprite: Sprite, foot: f32, stock: bool, cell: Option<Rect>| {
        let mut style = engine::Thing::at(foot);
        let is_lamp = matches!(thing.class, Class::Light { .. });
        style.cover = thing.class != Class::Prop && !is_lamp;
        style.shadow = match thing.class {
            Class::Prop => None,
            Class::Barrel | Class::Bush => Some(canvas.block_shadow(0.5)),
            _ if is_tree(canvas, thing) => Some(canvas.standing_shadow()),
            _ => Some(canvas.block_shadow(0.85)),
        };
        if matches!(thing.class, Class::Base { .. }) && canvas.level.objective == Objective::Defend {
            style.outline = objective(canvas);
        }
        style.silhouette = (thing.class == Class::Barrel).then_some(HIDDEN_BARREL);
        let style = canvas.with_look(style, &thing.look);
        let details =
            if is_lamp && on { Details::NONE.glowing() } else { lights::footing(thing, cell, canvas.unit) };
        let sprite = Sprite { flat: flash, ..sprite };
        match health.filter(|health| health.hp < health.max && matches!(thing.class, Class::Crate { .. })) {
            Some(health) => {
                canvas.frame.thing_with(style, details, &[sprite, cracks(canvas, sprite, health, stock)])
            }
            None if is_padded => {
                canvas.frame.thing_with(style, details, &[sprite, padding(canvas, thing, cell)])
            }
            None => canvas.frame.thing_with(style, details, &[sprite]),
        }
    };
    match &thing.picture {
        Some(placed) => {
            let name = &canvas.level.scenery.pictures[placed.picture as usize].name;
            let stock = name.starts_with("crate") && !name.starts_with("crate_stack");
            put(canvas, picture(canvas, thing, placed, on), thing.foot, stock, None);
        }
        None => stand_ins::fill(canvas, thing, |canvas, cell| {
            let (sprite, foot) = stand_ins::standing(canvas, stand_in, &cell);
            put(canvas, sprite, foot, true, Some(Rect::around(&cell)));
        }),
    }
}

/// The sandbags at the foot of a stock gate that swallows shells.
fn padding(canvas: &Canvas, thing: &Thing, cell: Option<Rect>) -> Sprite {
    let ground = cell.unwrap_or_else(|| ground_under(thing));
    let front = Rect { min: ground.min.with_y(ground.max.y), ..ground };
    stand_ins::standing(canvas, canvas.art.pieces.sandbags, &front.transform()).0
}

/// Whether it stands on something much narrower than its picture.
fn is_tree(canvas: &Canvas, thing: &Thing) -> bool {
    let narrow = |radius: f32, picture: &Affine2| {
        radius < 0.3 * picture.matrix2.x_axis.length() && radius < canvas.unit
    };
    matches!((&thing.shapes[..], &thing.picture), ([crate::level::Shape::Circle { radius, .. }], Some(placed)) if narrow(*radius, &placed.transform))
}

/// The cracks fit the game's own single crates. One of another shape darkens instead.
fn cracks(canvas: &Canvas, sprite: Sprite, health: Health, stock: bool) -> Sprite {
    let (pieces, nearly_broken) = (&canvas.art.pieces, health.hp * 2 <= health.max);
    if stock {
        Sprite {
            image: if nearly_broken { pieces.crate_cracks_2 } else { pieces.crate_cracks_1 }.image,
            ..sprite
        }
    } else {
        let shade = if nearly_broken { 0.7 } else { 0.85 };
        let [red, green, blue, alpha] = sprite.tint.0;
        let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * shade) as u8);
        sprite.tinted(Color([red, green, blue, alpha]))
    }
}
