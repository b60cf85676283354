//! Tile layers: a grid of flat tiles, and the things that are painted among them.

use super::layers::Leaf;
use super::links::Links;
use super::pools::Pools;
use super::spots::Spot;
use super::things::{self, Body, Drawn};
use super::tiles::{Flips, Tile};
use super::{Builder, shapes};
use crate::level::classes::{ClassId, ClassSpec};
use crate::level::geometry::{self, NOWHERE, around, corners, quad, union};
use crate::level::problem::{Place, Problem};
use crate::level::values::Remarks;
use crate::level::{Bounds, Class, Content, Difficulties, Placed, Shape, Thing, TileGrid};
use glam::{Affine2, IVec2, UVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use tiled::{FiniteTileLayer, LayerTileData, RenderOrder};

/// What one tile, flipped one way, puts in cell (0, 0) of a layer.
pub(super) struct Brush {
    /// The value for the grid's cells.
    pub flat: u32,
    class: Option<&'static ClassSpec>,
    /// `None` also for water that fills its cell, which is joined into pools.
    pub thing: Option<Thing>,
    pub links: Links,
    reach: Bounds,
    /// The box round the corners of the cells painted with it.
    strokes: Bounds,
}

/// About what a brush and its picture take, in bytes.
const BRUSH_BYTES: usize = 600;

type BrushKey = (usize, u32, Flips);

impl Builder<'_, '_> {
    pub(super) fn tile_layer(
        &mut self,
        leaf: &Leaf,
        layer: FiniteTileLayer,
    ) -> Result<Option<Content>, Problem> {
        let mut grid = self.empty_grid(leaf, &layer);
        if !leaf.visible {
            self.warn_of_hidden_tiles(&grid, &layer);
            return Ok(None);
        }
        grid.cells = vec![0; (grid.size.x * grid.size.y) as usize];
        let mut brushes = BTreeMap::<BrushKey, Box<Brush>>::new();
        let mut pools = Pools::new(grid.size);
        for (at, data) in filled_cells(&grid, &layer) {
            let (tile, cell) = (Tile::of_cell(self.map, data), grid.first + at);
            let brush = match brushes.entry((data.tileset_index(), tile.id, tile.flips)) {
                Entry::Occupied(known) => known.into_mut(),
                new => new.or_insert(Box::new(self.brush(leaf, tile, cell, &mut grid)?)),
            };
            grid.cells[at.y as usize * grid.size.x as usize + at.x as usize] = brush.flat;
            self.paint(brush, cell)?;
            if brush.class.is_some() && brush.thing.is_none() {
                pools.flood(at);
            }
        }
        for Brush { reach, strokes, .. } in brushes.values().map(Box::as_ref) {
            self.include(Bounds { min: reach.min + strokes.min, max: reach.max + strokes.max });
        }
        self.add_pools(leaf, grid.first, pools)?;
        Ok((self.built.is_on_easel || !grid.palette.is_empty()).then_some(Content::Tiles(grid)))
    }

    fn empty_grid(&self, leaf: &Leaf, layer: &FiniteTileLayer) -> TileGrid {
        let order = self.map.render_order;
        TileGrid {
            first: self.notes.layer(&leaf.layer).first,
            size: UVec2::new(layer.width(), layer.height()),
            cells: Vec::new(),
            palette: Vec::new(),
            reach: NOWHERE,
            right_to_left: matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            bottom_to_top: matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
        }
    }

    /// Warns once for each class, at its first cell.
    fn warn_of_hidden_tiles(&mut self, grid: &TileGrid, layer: &FiniteTileLayer) {
        let (mut tiles, mut classes) = (BTreeSet::new(), BTreeSet::new());
        for (at, data) in filled_cells(grid, layer) {
            if tiles.insert((data.tileset_index(), data.id()))
                && let Some(class) = ClassSpec::named(&Tile::of_cell(self.map, data).class())
                && classes.insert(class.name)
            {
                let place = self.built.spots.in_layer(Spot::Cell(grid.first + at), "");
                self.problems.warn(place, things::hidden(class));
            }
        }
    }

    pub(super) fn brush(
        &mut self,
        leaf: &Leaf,
        tile: Tile,
        cell: IVec2,
        grid: &mut TileGrid,
    ) -> Result<Brush, Problem> {
        self.spend(BRUSH_BYTES)?;
        let mut brush = Brush {
            flat: 0,
            class: None,
            thing: None,
            links: Links::default(),
            reach: NOWHERE,
            strokes: NOWHERE,
        };
        let at_cell = |builder: &Self| builder.built.spots.in_layer(Spot::Cell(cell), "");
        let Some(natural) = self.natural_size(&tile, at_cell) else {
            return Ok(brush);
        };
        let transform = Affine2::from_translation(leaf.offset) * tile.in_cell(natural, self.cell());
        let drawn = Drawn { tile, natural, transform, tint: leaf.tint(1.0) };
        brush.reach = around(quad(transform));
        if let Some((class, thing, links)) = self.painted_thing(&drawn) {
            (brush.class, brush.thing, brush.links) = (Some(class), Some(thing), links);
        }
        let water = brush.class.is_some_and(|class| class.id == ClassId::Water);
        let is_always_there =
            brush.thing.as_ref().is_some_and(|thing| thing.difficulties == Difficulties::ALL);
        let is_ground =
            is_always_there && (water || brush.class.is_some_and(|class| class.id == ClassId::Surface));
        if is_ground || brush.class.is_none() {
            brush.flat = self.placed(&drawn, water).map_or(0, |placed| add_to_palette(grid, placed));
        }
        brush.thing.take_if(|thing| is_ground && water && fills(&thing.shapes, leaf.offset, self.cell()));
        Ok(brush)
    }

    fn painted_thing(&mut self, drawn: &Drawn) -> Option<(&'static ClassSpec, Thing, Links)> {
        let data = drawn.tile.tileset.get_tile(drawn.tile.id)?;
        let mut remarks = Remarks::new();
        let spec = things::class_named(&data.user_type, &mut remarks);
        let typed = things::inherited(&data, spec);
        if data.user_type.is_empty() {
            things::remark_classless(&typed, &mut remarks);
        }
        let thing = spec.map(|spec| {
            let values = things::values(spec, &typed, &mut remarks);
            let class = self.class(spec, &values, Some(&drawn.tile), &mut remarks);
            let body = self.tile_body(spec, &values, drawn, 0.0);
            (spec, body.into_thing("", class, &values), Links::new(spec, &values))
        });
        if self.described_tiles.insert(drawn.tile.key()) {
            self.remark(remarks, |builder| builder.in_tileset(&drawn.tile));
        }
        thing
    }

    pub(super) fn in_tileset(&self, tile: &Tile) -> Place {
        let note = self.notes.tileset(tile.tileset);
        let line = note.tile_lines.get(&tile.id).copied();
        Place { line, ..note.place.clone() }.within(format!("tile {}", tile.id))
    }

    fn paint(&mut self, brush: &mut Brush, cell: IVec2) -> Result<(), Problem> {
        let offset = cell.as_vec2() * self.cell();
        brush.strokes = union(brush.strokes, around([offset]));
        let Some(class) = brush.class else {
            return Ok(());
        };
        self.count(class);
        match &brush.thing {
            Some(thing) => self.add_thing(shifted(thing.clone(), offset), &brush.links, Spot::Cell(cell)),
            None => Ok(()),
        }
    }

    fn add_pools(&mut self, leaf: &Leaf, first: IVec2, pools: Pools) -> Result<(), Problem> {
        pools.rectangles().into_iter().try_for_each(|(from, to)| {
            let [min, max] = [from, to].map(|at| (first + at).as_vec2() * self.cell() + leaf.offset);
            let body = Body::bare(vec![shapes::rectangle(min, max)], 0.0);
            let pool = body.into_plain_thing(Class::Water);
            self.add_thing(pool, &Links::default(), Spot::Cell(first + from))
        })
    }
}

/// In the map's render order, counted from the grid's first cell.
fn filled_cells<'l>(
    grid: &TileGrid,
    layer: &'l FiniteTileLayer,
) -> impl Iterator<Item = (IVec2, &'l LayerTileData)> + use<'l> {
    let along = |length: u32, backwards: bool| {
        (0..length as i32).map(move |step| if backwards { length as i32 - 1 - step } else { step })
    };
    let columns = along(grid.size.x, grid.right_to_left);
    let layer: &tiled::FiniteTileLayerData = layer;
    along(grid.size.y, grid.bottom_to_top)
        .flat_map(move |y| columns.clone().map(move |x| IVec2::new(x, y)))
        .filter_map(|at| Some((at, layer.get_tile_data(at.x, at.y)?)))
}

fn add_to_palette(grid: &mut TileGrid, placed: Placed) -> u32 {
    grid.reach = union(grid.reach, around(quad(placed.transform)));
    grid.palette.push(placed);
    grid.palette.len() as u32
}

/// Whether the shapes are just the cell at `corner`.
fn fills(shapes: &[Shape], corner: Vec2, cell: Vec2) -> bool {
    let [Shape::Polygon(points)] = shapes else {
        return false;
    };
    let has = |corner: &Vec2| points.iter().any(|point| point.abs_diff_eq(*corner, 0.01));
    points.len() == 4 && corners(corner, corner + cell).iter().all(has)
}

pub(super) fn shifted(mut thing: Thing, offset: Vec2) -> Thing {
    thing.centre += offset;
    thing.foot += offset.y;
    for shape in &mut thing.shapes {
        geometry::shift(shape, offset);
    }
    if let Some(picture) = &mut thing.picture {
        picture.transform.translation += offset;
    }
    thing
}
