//! The layer tree as a flat stack, each layer with what its groups hand down to it.

use super::things::typed;
use crate::level::Color;
use crate::level::classes::{ClassSpec, IMAGE_PROPERTIES};
use crate::level::problem::{Place, Problems, quoted};
use crate::level::read::Notes;
use crate::level::values::{Remarks, Values, rgba};
use glam::Vec2;
use tiled::{Layer, LayerType};

#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub layer: Layer<'a>,
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Red, green, blue and opacity, from 0 to 1.
    tint: [f32; 4],
}

impl<'a> Leaf<'a> {
    fn new(layer: Layer<'a>, group: Option<&Self>) -> Self {
        let tint = layer.tint_color.map_or([255; 4], rgba);
        let mut leaf = Self {
            layer,
            visible: layer.visible,
            offset: Vec2::new(layer.offset_x, layer.offset_y),
            parallax: Vec2::new(layer.parallax_x, layer.parallax_y),
            tint: tint.map(|channel| f32::from(channel) / 255.0),
        };
        leaf.tint[3] *= layer.opacity.min(1.0);
        if let Some(group) = group {
            leaf.visible &= group.visible;
            leaf.offset += group.offset;
            leaf.parallax = (leaf.parallax * group.parallax).clamp(-MOST_PARALLAX, MOST_PARALLAX);
            leaf.tint = std::array::from_fn(|i| leaf.tint[i] * group.tint[i]);
        }
        leaf
    }

    /// The tint of something on this layer that has an opacity of its own.
    pub fn tint(&self, opacity: f32) -> Color {
        let [r, g, b, a] = self.tint;
        [r, g, b, a * opacity.min(1.0)].map(|channel| (channel * 255.0).round() as u8)
    }

    pub fn place(&self, notes: &Notes) -> Place {
        let place = Place::line(&notes.map.file, notes.layer(&self.layer).line);
        place.within(format!("layer {}", quoted(&self.layer.name)))
    }

    /// What is set on the layer that the game does not follow.
    fn report_unused(&self, notes: &Notes, problems: &mut Problems) {
        let mut warn = |message| problems.warn(self.place(notes), message);
        if let Some(class) = ClassSpec::named(&self.layer.user_type) {
            warn(format!(
                "a layer's class does not pass to what is on it. Give \"{}\" to the tiles or objects instead.",
                class.name
            ));
        }
        if self.visible && self.layer.blend_mode != "normal" {
            warn(format!(
                "the game has no blend mode {}, and draws the layer normally. Set it to Normal.",
                quoted(&self.layer.blend_mode)
            ));
        }
        let is_image = self.layer.as_image_layer().is_some();
        let known = if is_image { IMAGE_PROPERTIES } else { &[] };
        let mut remarks = Remarks::new();
        Values::read(&typed(&self.layer.properties), known, "a layer", &mut remarks);
        for (severity, message) in remarks {
            problems.add(severity, self.place(notes), message);
        }
    }
}

/// Keeps the product of nested groups' factors finite.
const MOST_PARALLAX: Vec2 = Vec2::splat(1e6);

/// Every layer but the groups, from the bottom up.
pub fn leaves<'a>(map: &'a tiled::Map, notes: &Notes, problems: &mut Problems) -> Vec<Leaf<'a>> {
    let mut pending: Vec<_> = map.layers().map(|layer| Leaf::new(layer, None)).collect();
    pending.reverse();
    let mut leaves = Vec::new();
    while let Some(leaf) = pending.pop() {
        leaf.report_unused(notes, problems);
        if let LayerType::Group(group) = leaf.layer.layer_type() {
            let members: Vec<_> = group.layers().map(|l| Leaf::new(l, Some(&leaf))).collect();
            pending.extend(members.into_iter().rev());
        } else {
            leaves.push(leaf);
        }
    }
    leaves
}
