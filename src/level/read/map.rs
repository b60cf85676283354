//! Normalises a map, its layers and objects, and the templates of those.

use super::cells::{Cells, DataFault, HEXAGONAL_TURN, TILE_BITS, check_side};
use super::element::{Element, Fault, too_deep};
use super::schema::is_layer;
use super::{LayerNote, ObjectNote, Reader, Role};
use crate::level::limits;
use crate::level::problem::{Place, quoted};
use glam::IVec2;

impl Reader<'_, '_> {
    pub(super) fn map(&mut self, map: &mut Element) -> Result<(), Fault> {
        check_orientation(map)?;
        self.notes.map.line = Some(map.line);
        // Each layer is cropped to a finite one, which also puts its chunks in order.
        self.notes.infinite = map.take("infinite").as_deref() == Some("1");
        self.check_size(map)?;
        map.set("version", "1.10");
        self.warn_of_twin_properties(map);
        let tilesets = self.map_tilesets(map)?;
        self.layers(map, 0)?;
        map.children.splice(..0, tilesets);
        Ok(())
    }

    fn check_size(&self, map: &mut Element) -> Result<(), Fault> {
        if self.notes.infinite {
            map.set("width", 1);
            map.set("height", 1);
        }
        let [width, height, tile_width, tile_height] =
            ["width", "height", "tilewidth", "tileheight"].map(|name| {
                let size = map.number::<i32>(name).filter(|&size| size > 0);
                size.ok_or_else(|| map.fault(format!("the map's {name} is missing or 0. Make it 1 or more.")))
            });
        check_side(IVec2::new(width?, height?), map)?;
        let side = limits::IMAGE_SIDE;
        if tile_width?.max(tile_height?) > side as i32 {
            return Err(map.fault(format!(
                "the map's tiles pass the limit of {side} x {side} pixels. Make them smaller."
            )));
        }
        Ok(())
    }

    fn layers(&mut self, parent: &mut Element, depth: usize) -> Result<(), Fault> {
        if depth > limits::GROUP_DEPTH {
            return Err(parent.fault(too_deep()));
        }
        for layer in parent.children.iter_mut().filter(|c| is_layer(&c.name)) {
            let mut first = IVec2::ZERO;
            match layer.name.as_str() {
                "layer" => first = self.tile_layer(layer)?,
                "objectgroup" => self.objects(layer)?,
                "imagelayer" => self.image_layer(layer),
                _ => self.layers(layer, depth + 1)?,
            }
            layer.set("id", self.notes.layers.len());
            let line = layer.line;
            self.notes.layers.push(LayerNote { line, first });
        }
        Ok(())
    }

    /// Returns the cell that the layer now starts with.
    fn tile_layer(&mut self, layer: &mut Element) -> Result<IVec2, Fault> {
        let is_blank = |data: &Element| data.children.is_empty() && data.text.is_empty();
        let data = layer.take_children("data").pop();
        let data = data.filter(|data| !(self.notes.infinite && is_blank(data)));
        let cells = match data.map(|data| self.decoder.layer(layer, &data)) {
            None => Cells::default(),
            Some(Ok(cells)) => cells,
            Some(Err(DataFault::Damaged(Fault { line, message }))) => {
                let line = Some(line);
                self.leave_out(Place { line, ..self.place(layer) }, message);
                Cells::default()
            }
            Some(Err(DataFault::OverLimit(Fault { line, message }))) => {
                return Err(Fault::new(line, format!("{}: {message}", self.place(layer).part)));
            }
        };
        let first = cells.first;
        layer.set("width", cells.size.x);
        layer.set("height", cells.size.y);
        layer.children.push(cells.into_data());
        Ok(first)
    }

    fn image_layer(&mut self, layer: &mut Element) {
        // Before Tiled 0.15, these were the offset.
        for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
            if let Some(offset) = layer.take(old) {
                layer.set_if_absent(new, offset);
            }
        }
        self.image_of(layer);
    }

    pub(super) fn objects(&mut self, holder: &mut Element) -> Result<(), Fault> {
        let in_map = self.reading.len() == 1;
        for object in holder.children.iter_mut().filter(|c| c.name == "object") {
            self.warn_of_twin_properties(object);
            self.note_image_properties(object);
            self.link_template(object)?;
            if let Some(gid) = object.number::<u32>("gid") {
                object.set("gid", gid & !HEXAGONAL_TURN);
            }
            if in_map {
                self.note_object(object)?;
            }
        }
        Ok(())
    }

    fn note_object(&mut self, object: &mut Element) -> Result<(), Fault> {
        let (index, limit) = (self.notes.objects.len(), limits::OBJECTS);
        if index == limit {
            return Err(object.fault(format!("the map has more than the limit of {limit} objects. Paint some on a tile layer, or split the level.")));
        }
        let (line, id) = (object.line, object.number("id").unwrap_or(0));
        self.notes.objects.push(ObjectNote { line, id });
        object.set("id", index);
        Ok(())
    }

    fn link_template(&mut self, object: &mut Element) -> Result<(), Fault> {
        let reference = object.take("template").filter(|path| !path.is_empty());
        let Some(template) = reference.and_then(|path| self.follow(&path, Role::Template, object)) else {
            return Ok(());
        };
        self.copied_bytes += self.documents[template].weight;
        if self.copied_bytes > limits::COPIED_BYTES {
            return Err(object.fault(
                "the templates are too large to be used this often. Give them fewer points or properties.",
            ));
        }
        object.set("template", template);
        Ok(())
    }

    pub(super) fn template(&mut self, template: &mut Element) -> Result<(), Fault> {
        let Some(mut object) = template.take_children("object").pop() else {
            return Err(template.fault("the template has no object. Make it again with Save As Template."));
        };
        if let Some(other) = object.get("template") {
            let other = quoted(other);
            return Err(object.fault(format!("a template cannot refer to itself or to another template, and this one refers to {other}. Remove the reference.")));
        }
        let mut tileset = template.take_children("tileset").pop();
        if let Some(gid) = object.number::<u32>("gid").filter(|gid| gid & TILE_BITS != 0) {
            // `tiled` takes a template's tileset to start at 1.
            let first = tileset.as_ref().map(|tileset| tileset.number("firstgid").unwrap_or(1));
            let Some(first) = first.filter(|first| (1..=gid & TILE_BITS).contains(first)) else {
                return Err(object
                    .fault("the template's tile is in no tileset. Make it again with Save As Template."));
            };
            object.set("gid", gid - (first - 1));
        }
        if let Some(tileset) = &mut tileset {
            self.tileset_entry(tileset, 1)?;
        }
        template.children = tileset.into_iter().chain([object]).collect();
        self.objects(template)
    }

    /// Tiled keeps `hp` and `HP` apart, and the game does not.
    pub(super) fn warn_of_twin_properties(&mut self, holder: &Element) {
        let properties = holder.children_named("properties").flat_map(|list| &list.children);
        let mut seen = std::collections::BTreeMap::new();
        for property in properties {
            let (name, value) = (property.get("name").unwrap_or_default(), property.get("value"));
            if seen.insert(name, value).is_some_and(|earlier| earlier != value) {
                let message =
                    format!("{} is set twice, and the later value counts. Remove one.", quoted(name));
                self.problems.warn(self.place(holder), message);
            }
        }
    }
}

fn check_orientation(map: &mut Element) -> Result<(), Fault> {
    map.set_if_absent("orientation", "orthogonal");
    match map.get("orientation") {
        Some(other) if other != "orthogonal" => Err(map.fault(format!(
            "the map is {}, and only orthogonal maps can be played. Set Orientation to Orthogonal in the map's properties.",
            quoted(other)
        ))),
        _ => Ok(()),
    }
}
