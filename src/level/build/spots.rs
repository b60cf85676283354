//! Where things are in the map, kept small until a message needs it.

pub use crate::level::problem::Spot;
use crate::level::problem::{Place, quoted};
use glam::IVec2;

pub struct Spots {
    pub map: Place,
    layers: Vec<Place>,
    /// For each thing, its layer and its spot there.
    pub(super) things: Vec<(u32, Spot)>,
    /// The layer of each of the scenery's, from the ground up to the last roof.
    pub(super) flat_layers: Vec<u32>,
    /// Each tile object in the scenery, in order.
    flat_objects: Vec<(DrawOrder, Spot)>,
}

/// When Tiled draws something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawOrder {
    layer: u32,
    things_before: usize,
}

impl DrawOrder {
    pub fn is_on_layer_of(self, other: Self) -> bool {
        self.layer == other.layer
    }
}

impl Spots {
    pub(super) fn new(map: Place) -> Self {
        Self {
            layers: vec![map.clone()],
            things: Vec::new(),
            flat_layers: Vec::new(),
            flat_objects: Vec::new(),
            map,
        }
    }

    pub(super) fn enter_layer(&mut self, layer: Place) {
        self.layers.push(layer);
    }

    pub(super) fn layer(&self) -> Place {
        self.layers[self.current()].clone()
    }

    pub(super) fn add_thing(&mut self, spot: Spot) {
        self.things.push((self.current() as u32, spot));
    }

    pub(super) fn add_flat_layer(&mut self) {
        self.flat_layers.push(self.current() as u32);
    }

    pub(super) fn add_flat_object(&mut self, spot: Spot) {
        self.flat_objects
            .push((DrawOrder { layer: self.current() as u32, things_before: self.things.len() }, spot));
    }

    fn current(&self) -> usize {
        self.layers.len() - 1
    }

    pub(super) fn in_layer(&self, spot: Spot, name: &str) -> Place {
        spot.place(self.layer(), name)
    }

    /// The id of each thing that is an object, with the thing's index.
    pub(super) fn object_ids(&self) -> impl Iterator<Item = (u32, usize)> {
        self.things.iter().enumerate().filter_map(|(index, (_, spot))| match spot {
            Spot::Object { id, .. } => Some((*id, index)),
            Spot::Cell(_) => None,
        })
    }

    pub fn order_of_thing(&self, index: usize) -> DrawOrder {
        DrawOrder { layer: self.things[index].0, things_before: index }
    }

    /// `index` counts the scenery's layers from the ground up to the last roof.
    pub fn of_flat_layer(&self, index: usize) -> DrawOrder {
        DrawOrder { layer: self.flat_layers[index], things_before: 0 }
    }

    /// The tile objects of the scenery's layer that starts at `layer`.
    pub fn of_flat_objects(&self, layer: DrawOrder) -> impl Iterator<Item = (DrawOrder, Spot)> {
        let first = self.flat_objects.partition_point(|(order, _)| *order < layer);
        self.flat_objects[first..].iter().copied()
    }

    /// Without a `spot`, it is that of the whole layer.
    pub fn place(&self, order: DrawOrder, spot: Option<Spot>) -> Place {
        let layer = self.layers[order.layer as usize].clone();
        match spot {
            Some(spot) => spot.place(layer, ""),
            None => layer,
        }
    }

    pub fn of_thing(&self, index: usize, name: &str) -> Place {
        let (layer, spot) = self.things[index];
        spot.place(self.layers[layer as usize].clone(), name)
    }
}

impl Spot {
    fn place(self, mut layer: Place, name: &str) -> Place {
        layer.spot = Some(self);
        match self {
            Self::Cell(IVec2 { x, y }) => layer.within(format!("cell ({x}, {y})")),
            Self::Object { id, line } => {
                layer.line = Some(line);
                layer.within(match name {
                    "" => format!("object {id}"),
                    name => format!("object {id} {}", quoted(name)),
                })
            }
        }
    }
}
