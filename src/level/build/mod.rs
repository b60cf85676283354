//! A parsed map to a [`Level`]: things for the rules, and scenery as Tiled draws it.

mod classify;
mod codecs;
mod easel;
mod images;
mod layers;
mod links;
mod objects;
mod painted;
mod pictures;
mod pools;
mod shapes;
mod spots;
mod things;
mod tiles;

pub use easel::{Easel, Update};
pub use spots::{DrawOrder, Spot, Spots};

use super::classes::{FEATS, IMAGE_PROPERTIES, MAP_CLASS, MAP_PROPERTIES, OBJECTIVES};
use super::files::Sources;
use super::geometry::{self, NOWHERE, union};
use super::problem::{Place, Problem, Problems, quoted};
use super::read::{self, Notes, Parsed};
use super::values::{Remarks, Values, rgba, suggestion};
use super::{Bounds, Content, Layer, Level, Picture, Placed, limits, stock};
use glam::{Affine2, BVec2, UVec2, Vec2};
use images::Cutter;
use layers::Leaf;
use pictures::Gallery;
use std::collections::{BTreeMap, BTreeSet};
use tiled::LayerType;

pub struct Built {
    pub level: Level,
    /// Where each of the level's things is in the map.
    pub spots: Spots,
    pub counts: BTreeMap<&'static str, usize>,
    pub has_all_things: bool,
    pub has_all_pictures: bool,
    /// It is being edited: an empty tile layer is kept, and messages do not speak of layers.
    pub is_on_easel: bool,
}

/// The error is a limit that the map passed.
pub fn level(parsed: Parsed, sources: &mut Sources, problems: &mut Problems) -> Result<Built, Problem> {
    let Parsed { map, notes } = parsed;
    let leaves = layers::leaves(&map, &notes, problems);
    let mut builder = Builder::new(&map, &notes, sources, problems, Cutter::default());
    builder.whole_map(&leaves)?;
    let (built, cutter) = builder.finish();
    // The parsed layers can be as large as the images that are about to be decoded.
    drop(leaves);
    drop(map);
    Ok(built.with_pictures(cutter.cut(problems)))
}

impl Built {
    fn with_pictures(mut self, pictures: Option<Vec<Picture>>) -> Self {
        self.has_all_pictures = pictures.is_some();
        self.level.scenery.pictures = pictures.unwrap_or_default();
        self
    }
}

struct Builder<'a, 'f> {
    map: &'a tiled::Map,
    notes: &'a Notes,
    gallery: Gallery<'a, 'f>,
    problems: &'a mut Problems,
    objects: objects::Objects<'a>,
    /// By the index of the thing that has them.
    links: BTreeMap<usize, links::Links>,
    /// The box round all that is in the game so far.
    content: Bounds,
    copied_bytes: usize,
    /// The painted tiles whose problems have been reported.
    described_tiles: BTreeSet<(usize, u32)>,
    built: Built,
}

impl<'a, 'f> Builder<'a, 'f> {
    fn new(
        map: &'a tiled::Map,
        notes: &'a Notes,
        sources: &'a mut Sources<'f>,
        problems: &'a mut Problems,
        cutter: Cutter<'f>,
    ) -> Self {
        let tile = UVec2::new(map.tile_width, map.tile_height).as_vec2();
        let built = Built {
            level: Level { tile, ..Level::default() },
            spots: Spots::new(notes.map.clone()),
            counts: BTreeMap::new(),
            has_all_things: notes.is_whole,
            has_all_pictures: false,
            is_on_easel: cutter.known.is_some(),
        };
        Self {
            map,
            notes,
            gallery: Gallery::new(map, notes, sources, cutter),
            problems,
            objects: objects::Objects::default(),
            links: BTreeMap::new(),
            content: NOWHERE,
            copied_bytes: 0,
            described_tiles: BTreeSet::new(),
            built,
        }
    }

    fn whole_map(&mut self, leaves: &'a [Leaf<'a>]) -> Result<(), Problem> {
        self.objects = objects::Objects::find(leaves, self.notes);
        self.map_properties();
        self.tileset_properties();
        leaves.iter().try_for_each(|leaf| self.layer(leaf))?;
        self.follow_links();
        self.built.level.bounds = self.bounds()?;
        Ok(())
    }

    fn finish(self) -> (Built, Cutter<'f>) {
        (self.built, self.gallery.into_cutter())
    }

    fn cell(&self) -> Vec2 {
        self.built.level.tile
    }

    fn map_properties(&mut self) {
        let mut remarks = Remarks::new();
        let typed = things::typed(&self.map.properties);
        let values = Values::read(&typed, MAP_PROPERTIES, "the map", &mut remarks);
        let level = &mut self.built.level;
        let untitled = || stock::untitled(&self.notes.map.file);
        level.title = values.text("title").map_or_else(untitled, str::to_owned);
        level.briefing = values.text("briefing").unwrap_or_default().to_owned();
        level.objective = values.choice("objective", OBJECTIVES).unwrap_or_default();
        level.debriefing = values.text("debriefing").unwrap_or_default().to_owned();
        level.seconds = values.number("seconds").unwrap_or_default();
        level.darkness = values.number("darkness").unwrap_or_default();
        level.spotting = values.flag("spotting").unwrap_or_default();
        level.par = values.number("par").filter(|&seconds| seconds > 0.0);
        level.shots = values.count("shots");
        level.aim_line = values.number("aim_line");
        level.feat = values.choice("feat", FEATS);
        level.scenery.darkness_color = values.colour("darkness_color");
        level.scenery.background = self.map.background_color.map(rgba);
        level.scenery.parallax_origin = Vec2::new(self.map.parallax_origin_x, self.map.parallax_origin_y);
        self.remark(remarks, |builder| builder.notes.map.clone());
        let class = self.map.user_type.trim();
        if !class.is_empty() && !class.eq_ignore_ascii_case(MAP_CLASS) {
            let advice = suggestion(class, [MAP_CLASS].into_iter());
            let message = format!("the map's class {} is unknown, so it is ignored. {advice}", quoted(class));
            self.problems.warn(self.notes.map.clone(), message);
        }
    }

    fn tileset_properties(&mut self) {
        for tileset in self.map.tilesets() {
            let mut remarks = Remarks::new();
            Values::read(&things::typed(&tileset.properties), IMAGE_PROPERTIES, "a tileset", &mut remarks);
            self.remark(remarks, |builder| builder.notes.tileset(tileset).place.clone());
        }
    }

    fn layer(&mut self, leaf: &'a Leaf<'a>) -> Result<(), Problem> {
        self.built.spots.enter_layer(leaf.place(self.notes));
        let is_roof = self.has_player();
        let things_before = self.built.level.things.len();
        let content = match leaf.layer.layer_type() {
            LayerType::Tiles(tiled::TileLayer::Finite(cells)) => self.tile_layer(leaf, cells)?,
            LayerType::Objects(objects) => self.object_layer(leaf, objects)?,
            LayerType::Image(image) if leaf.visible => self.image_layer(leaf, &image),
            _ => None,
        };
        let parallax = leaf.parallax;
        if parallax != Vec2::ONE && self.built.level.things.len() > things_before {
            let message = "things stay where they are whatever their layer's parallax. Set it to 1, or move them to another layer.";
            self.problems.warn(leaf.place(self.notes), message);
        }
        if content.is_some() {
            self.built.spots.add_flat_layer();
        }
        let scenery = &mut self.built.level.scenery;
        let stack = if is_roof { &mut scenery.roofs } else { &mut scenery.ground };
        stack.extend(content.map(|content| Layer { parallax, content }));
        Ok(())
    }

    fn has_player(&self) -> bool {
        self.built.counts.contains_key("player")
    }

    fn image_layer(&mut self, leaf: &Leaf, layer: &tiled::ImageLayerData) -> Option<Content> {
        let repeats = BVec2::new(layer.repeat_x, layer.repeat_y);
        let (picture, size) = self.gallery.backdrop(layer.image.as_ref()?, &leaf.layer.properties, repeats);
        let transform = Affine2::from_translation(leaf.offset) * Affine2::from_scale(size);
        if !repeats.any() {
            self.include(geometry::around(geometry::quad(transform)));
        }
        Some(Content::Image {
            placed: Placed { picture, transform, tint: leaf.tint(1.0), water: false },
            repeat_x: layer.repeat_x,
            repeat_y: layer.repeat_y,
        })
    }

    fn include(&mut self, bounds: Bounds) {
        self.content = union(self.content, bounds);
    }

    fn bounds(&self) -> Result<Bounds, Problem> {
        let (min, max) = if self.notes.infinite && self.content != NOWHERE {
            let min = (self.content.min / self.cell()).floor();
            (min, (self.content.max / self.cell()).ceil().max(min + 1.0))
        } else {
            (Vec2::ZERO, UVec2::new(self.map.width, self.map.height).as_vec2())
        };
        let size = (max - min).as_ivec2();
        if size.max_element() > limits::MAP_SIDE as i32 {
            let message = read::too_large("content of this infinite map", size);
            return Err(Problem::error(self.notes.map.clone(), message));
        }
        Ok(Bounds { min: min * self.cell(), max: max * self.cell() })
    }

    /// Counts memory that grows with the uses of a tile or route, not with the size of the file.
    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.copied_bytes += bytes;
        let message = if self.built.level.things.len() > limits::THINGS {
            format!("the map has more than the limit of {} things. Paint fewer.", limits::THINGS)
        } else if self.copied_bytes > limits::COPIED_BYTES {
            let mebibytes = limits::COPIED_BYTES >> 20;
            format!(
                "the map's tiles, shapes, routes and texts pass the limit of {mebibytes} MiB. Simplify the most used ones."
            )
        } else {
            return Ok(());
        };
        Err(Problem::error(self.built.spots.layer(), message))
    }

    fn remark(&mut self, remarks: Remarks, place: impl Fn(&Self) -> Place) {
        for (severity, message) in remarks {
            self.problems.add(severity, place(self), message);
        }
    }
}
