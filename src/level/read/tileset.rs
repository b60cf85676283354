//! Normalises tilesets, and notes the images that they and image layers name.

use super::element::{Element, Fault};
use super::{ImageNote, Reader, Role, TilesetNote};
use crate::level::classes::{BUILD, Kind};
use crate::level::files::beside;
use crate::level::limits;
use crate::level::problem::Place;
use crate::order::Order;
use std::collections::BTreeMap;

impl Reader<'_, '_> {
    /// Takes the tilesets out of a map, and returns them in the order of their gids.
    pub(super) fn map_tilesets(&mut self, map: &mut Element) -> Result<Vec<Element>, Fault> {
        let mut tilesets = map.take_children("tileset");
        let limit = limits::TILESETS;
        if let Some(extra) = tilesets.get(limit) {
            return Err(extra.fault(format!(
                "the map has more than the limit of {limit} tilesets. Remove the unused ones."
            )));
        }
        let first_gid = |tileset: &Element| tileset.number("firstgid").unwrap_or(1_u32).max(1);
        tilesets.order_by_key(first_gid);
        // `tiled` would take a gid below every tileset for an empty cell.
        if tilesets.first().is_none_or(|first| first_gid(first) > 1) {
            tilesets.insert(0, Element::new("tileset", map.line));
        }
        for tileset in &mut tilesets {
            self.tileset_entry(tileset, first_gid(tileset))?;
        }
        Ok(tilesets)
    }

    /// A tileset as a map or a template has it: embedded, or a reference to a file.
    pub(super) fn tileset_entry(&mut self, entry: &mut Element, first_gid: u32) -> Result<(), Fault> {
        let source = entry.take("source");
        // Tiled's own automapping tileset is in no file. A map keeps the reference after its last use.
        let file = source.as_ref().filter(|source| !source.trim_start_matches("qrc").starts_with(":/"));
        let document = file.map(|file| self.follow(file, Role::Tileset, entry));
        if source.is_some() {
            *entry = Element::new("tileset", entry.line);
        }
        let note = if let Some(Some(document)) = document {
            entry.set("source", document);
            self.tileset_notes[&document]
        } else {
            self.tileset(entry)?;
            entry.number("name").unwrap_or_default()
        };
        entry.set("firstgid", first_gid);
        let note = &mut self.notes.tilesets[note];
        note.is_stand_in = document == Some(None);
        note.first_gid = note.first_gid.max(first_gid);
        Ok(())
    }

    pub(super) fn tileset(&mut self, tileset: &mut Element) -> Result<(), Fault> {
        let place = self.place(tileset);
        tileset.take("source");
        // Like Tiled, the game counts tiles from the image as it is now, not from what was saved.
        tileset.set("tilecount", 0);
        tileset.set("columns", 0);
        self.image_of(tileset);
        let is_sheet = tileset.children_named("image").next().is_some();
        for side in ["tilewidth", "tileheight"] {
            tileset.set_if_absent(side, 0);
            if is_sheet && tileset.get(side) == Some("0") {
                return Err(
                    tileset.fault(format!("the tileset's {side} is missing or 0. Make it 1 or more."))
                );
            }
        }
        let mut tile_lines = BTreeMap::new();
        for tile in tileset.children.iter_mut().filter(|c| c.name == "tile") {
            tile_lines.insert(tile.number("id").unwrap_or(0), tile.line);
            self.tile(tile)?;
        }
        tileset.set("name", self.notes.tilesets.len());
        self.notes.tilesets.push(TilesetNote { place, first_gid: 1, is_stand_in: false, tile_lines });
        Ok(())
    }

    fn tile(&mut self, tile: &mut Element) -> Result<(), Fault> {
        self.warn_of_twin_properties(tile);
        self.note_image_properties(tile);
        self.image_of(tile);
        // 0 stands for the whole image, whatever size that has by now.
        tile.set_if_absent("width", 0);
        tile.set_if_absent("height", 0);
        let mut collision = tile.children.iter_mut().filter(|c| c.name == "objectgroup");
        collision.try_for_each(|shapes| self.objects(shapes))
    }

    /// A path counts from the file that it is written in, which `tiled` forgets when it merges an
    /// object with its template.
    pub(super) fn note_image_properties(&mut self, holder: &mut Element) {
        let is_image =
            |name: &str| BUILD.iter().any(|known| matches!(known.kind, Kind::Image) && known.name == name);
        let lists = holder.children.iter_mut().filter(|child| child.name == "properties");
        for property in lists.flat_map(|list| &mut list.children) {
            let source = property.get("value").unwrap_or_default().trim();
            if !source.is_empty() && is_image(property.get("name").unwrap_or_default()) {
                let (path, named_at) = (beside(self.file(), source), Place::line(self.file(), property.line));
                property.set("value", self.notes.images.len());
                self.notes.images.push(ImageNote { path, named_at });
            }
        }
    }

    /// Notes the image of a tileset, a tile or an image layer. It is read later, if it is used.
    pub(super) fn image_of(&mut self, holder: &mut Element) {
        let Some(mut image) = holder.take_children("image").pop() else {
            return;
        };
        let named_at = Place { line: Some(image.line), ..self.place(holder) };
        let Some(source) = image.take("source").filter(|source| !source.is_empty()) else {
            if !image.children.is_empty() {
                let message = "the image is embedded in the file. Save it as a PNG and use that.";
                self.leave_out(named_at, message);
            }
            return;
        };
        image.children.clear();
        image.set("source", self.notes.images.len());
        image.set_if_absent("width", 0);
        image.set_if_absent("height", 0);
        let path = beside(self.file(), &source);
        self.notes.images.push(ImageNote { path, named_at });
        holder.children.push(image);
    }
}
