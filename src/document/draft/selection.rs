//! Moving, turning, flipping and copying things and areas. An area is carried by its meaning, so its walls
//! and shores join up where it lands.

use super::cover::stem;
use super::terrain::{Corners, EVERY_TERRAIN};
use super::wiring::{REFERENCES, targets};
use super::{Draft, Item, ThingId};
use crate::document::area::about;
use crate::document::palette::{FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL};
use crate::document::{Area, Tag};
use crate::level::read::TILE_BITS;
use crate::order::Gather;
use glam::{Affine2, IVec2, Mat2, Vec2, vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub area: Option<Area>,
    pub things: Vec<ThingId>,
}

impl Selection {
    pub fn of(thing: ThingId) -> Self {
        Self { area: None, things: vec![thing] }
    }
}

/// A copy of a selection, for the draft that it was made in.
#[derive(Clone, Default)]
pub struct Clip {
    area: Option<Area>,
    centre: Vec2,
    corners: Corners,
    /// Each with its layer and its cell.
    tiles: Vec<(usize, IVec2, u32)>,
    /// Each with the objects that each of [`REFERENCES`] points at.
    objects: Vec<(Item, Tag, [Vec<ThingId>; 3])>,
}

/// A flat tile's number, with the flips that show it turned or flipped.
fn turned(gid: u32, by: Mat2) -> u32 {
    let sign = |flip| if gid & flip == 0 { 1.0 } else { -1.0 };
    let (x, y) = (Vec2::X * sign(FLIP_HORIZONTAL), Vec2::Y * sign(FLIP_VERTICAL));
    let axes = by * if gid & FLIP_DIAGONAL == 0 { Mat2::from_cols(x, y) } else { Mat2::from_cols(y, x) };
    let sum = axes.x_axis + axes.y_axis;
    let flips = [
        (sum.x < 0.0, FLIP_HORIZONTAL),
        (sum.y < 0.0, FLIP_VERTICAL),
        (axes.x_axis.x.abs() < 0.5, FLIP_DIAGONAL),
    ];
    flips.iter().fold(gid & TILE_BITS, |gid, (is_set, flip)| if *is_set { gid | flip } else { gid })
}

impl Draft {
    /// The part of an area that is on the map, and the things that stand in it.
    pub fn select(&self, area: Area) -> Selection {
        let area = Area { min: area.min.max(self.area.min), max: area.max.min(self.area.max) };
        let is_in = |point: &Vec2| area.contains(point.floor().as_ivec2());
        let things =
            self.things().into_iter().filter(|thing| is_in(&thing.at) && thing.points.iter().all(is_in));
        Selection {
            area: area.contains(area.min).then_some(area),
            things: things.map(|thing| thing.id).collect(),
        }
    }

    fn centre_of(&self, selection: &Selection) -> Vec2 {
        let points: Vec<_> = selection.things.iter().filter_map(|id| Some(self.thing(*id)?.at)).collect();
        selection.area.map_or(points.iter().sum::<Vec2>() / points.len().max(1) as f32, Area::centre)
    }

    /// An area moves by whole cells. Nothing leaves the map.
    pub fn shift(&mut self, selection: &Selection, by: Vec2) -> Selection {
        let centre = self.centre_of(selection);
        let by = if selection.area.is_some() {
            by.round()
        } else if by == Vec2::ZERO {
            by
        } else {
            self.inside(centre + by) - centre
        };
        self.transform(selection, Affine2::from_translation(by))
    }

    /// An area turns by quarters.
    pub fn turn(&mut self, selection: &Selection, degrees: f32) -> Selection {
        let mut turn = Affine2::from_angle(degrees.to_radians());
        if selection.area.is_some() {
            let east = Vec2::from_angle(((degrees / 90.0).round() * 90.0).to_radians()).round();
            turn.matrix2 = Mat2::from_cols(east, east.perp());
        }
        self.transform(selection, about(self.centre_of(selection), turn))
    }

    pub fn flip(&mut self, selection: &Selection, left_right: bool) -> Selection {
        let signs = if left_right { vec2(-1.0, 1.0) } else { vec2(1.0, -1.0) };
        self.transform(selection, about(self.centre_of(selection), Affine2::from_scale(signs)))
    }

    /// The nearest change that lands an area on whole cells, and on the map if it fits.
    fn landing(&self, area: Option<Area>, mut change: Affine2) -> Affine2 {
        let Some(area) = area else { return change };
        let size = change.transform_vector2(area.size().as_vec2()).abs();
        let min = change.transform_point2(area.centre()) - size / 2.0;
        // Rounding towards where it was lets four turns bring it back.
        let whole = area.min + (min - area.min.as_vec2()).as_ivec2();
        change.translation +=
            whole.min(self.area.max + 1 - size.as_ivec2()).max(self.area.min).as_vec2() - min;
        change
    }

    fn transform(&mut self, selection: &Selection, change: Affine2) -> Selection {
        let change = self.landing(selection.area, change);
        if change == Affine2::IDENTITY {
            return selection.clone();
        }
        if let Some(area) = selection.area {
            let clip = self.copy(&Selection { area: Some(area), things: Vec::new() });
            self.clear(&area.cells());
            self.stamp(&clip, change);
        }
        // A tank's route follows it about, but does not turn when the tank alone does.
        let takes_routes = selection.area.is_some() || change.matrix2 == Mat2::IDENTITY;
        let mut moved = Vec::new();
        for (id, image) in self.with_twins(selection) {
            for id in self.own_route(id).filter(|_| takes_routes).into_iter().chain([id]) {
                if !moved.contains(&id) {
                    self.move_thing(id, image * change * image);
                    moved.push(id);
                }
            }
        }
        Selection { area: selection.area.map(|area| area.mapped(change)), things: selection.things.clone() }
    }

    /// One thing by itself takes its mirror images along.
    fn with_twins(&self, selection: &Selection) -> Vec<(ThingId, Affine2)> {
        match (selection.area, &selection.things[..]) {
            (None, &[only]) => self.twins(only),
            (_, things) => things.iter().map(|id| (*id, Affine2::IDENTITY)).collect(),
        }
    }

    pub fn delete(&mut self, selection: &Selection) {
        selection.area.into_iter().for_each(|area| self.clear(&area.cells()));
        self.with_twins(selection).into_iter().for_each(|(id, _)| self.remove(id));
    }

    pub fn copy(&self, selection: &Selection) -> Clip {
        let mut clip = Clip { area: selection.area, centre: self.centre_of(selection), ..Clip::default() };
        if let Some(area) = selection.area {
            clip.corners =
                area.corners().into_iter().map(|at| (at.to_array(), self.terrains_at(at))).gather();
            for cell in area.cells() {
                clip.tiles.extend(self.loose_tiles(cell).into_iter().map(|(layer, gid)| (layer, cell, gid)));
            }
        }
        let (things, routes) = (self.things(), selection.things.iter().filter_map(|id| self.own_route(*id)));
        let ids: Vec<_> = routes.chain(selection.things.iter().copied()).collect();
        for thing in things.iter().filter(|thing| ids.contains(&thing.id)) {
            let copy = |object| (REFERENCES.map(|name| targets(&object, name, &things)), object.tag.clone());
            clip.objects
                .extend(self.object(thing.id).map(copy).map(|(targets, tag)| (thing.clone(), tag, targets)));
        }
        clip
    }

    /// Puts a copy down about a cell. Wires within the copy join the copies.
    pub fn paste(&mut self, clip: &Clip, middle: IVec2) -> Result<Selection, String> {
        self.make_room(clip.objects.len())?;
        let step = self.inside(middle.as_vec2() + 0.5).floor() - clip.centre.floor();
        let change = self.landing(clip.area, Affine2::from_translation(step));
        self.stamp(clip, change);
        let copies: Vec<_> = clip.objects.iter().map(|(_, tag, _)| self.add(tag.clone())).collect();
        let index_of = |id: &ThingId| clip.objects.iter().position(|(thing, ..)| thing.id == *id);
        // A copy with the name of its original would be waited for too.
        let name_of = |index: usize| format!("{} {}", clip.objects[index].0.name, copies[0]);
        for (index, ((thing, _, targets), &copy)) in clip.objects.iter().zip(&copies).enumerate() {
            let from = self.thing(copy).map_or(thing.at, |copy| copy.at);
            self.move_thing(copy, Affine2::from_translation(thing.at - from) * change);
            self.edit(copy, &|tag| {
                if !thing.name.is_empty() {
                    tag.set("name", name_of(index));
                }
                for (property, targets) in REFERENCES.into_iter().zip(targets) {
                    match targets.iter().map(index_of).collect::<Option<Vec<_>>>().as_deref() {
                        Some(&[only]) => _ = tag.set_property(property, "object", copies[only]),
                        Some(&[first, ..]) if !clip.objects[first].0.name.is_empty() => {
                            _ = tag.set_property(property, "string", name_of(first))
                        }
                        _ => {}
                    }
                }
            });
        }
        Ok(Selection { area: clip.area.map(|area| area.mapped(change)), things: copies })
    }

    /// Replaces the cells where a clip lands.
    fn stamp(&mut self, clip: &Clip, change: Affine2) {
        let Some(area) = clip.area else { return };
        self.clear(&area.mapped(change).cells());
        for &(layer, cell, gid) in &clip.tiles {
            let half = vec2(self.width_of(gid) as f32 / 2.0, 0.5);
            let to = (change.transform_point2(cell.as_vec2() + half) - half).round().as_ivec2();
            let is_flat =
                self.palette.tile(gid).is_none_or(|tile| tile.class.is_none() && stem(&tile.name).is_none());
            self.set_cover(layer, to, if is_flat { turned(gid, change.matrix2) } else { gid });
        }
        let moved = |corner: &[i32; 2]| {
            change.transform_point2(IVec2::from(*corner).as_vec2()).round().as_ivec2().to_array()
        };
        self.lay(&clip.corners.iter().map(|(corner, bits)| (moved(corner), *bits)).gather(), EVERY_TERRAIN);
    }
}
