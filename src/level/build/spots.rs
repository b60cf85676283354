//! Where things are in the map, kept small until a message needs it.

use crate::level::problem::{Place, quoted};
use glam::IVec2;

#[derive(Clone, Copy)]
pub enum Spot {
    Object { id: u32, line: u32 },
    Cell(IVec2),
}

pub struct Spots {
    pub map: Place,
    layers: Vec<Place>,
    /// For each thing, its layer and its spot there.
    things: Vec<(u32, Spot)>,
}

impl Spots {
    pub(super) fn new(map: Place) -> Self {
        Self { layers: vec![map.clone()], things: Vec::new(), map }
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

    pub fn of_thing(&self, index: usize, name: &str) -> Place {
        let (layer, spot) = self.things[index];
        spot.place(self.layers[layer as usize].clone(), name)
    }
}

impl Spot {
    fn place(self, mut layer: Place, name: &str) -> Place {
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
