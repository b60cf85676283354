//! An object's tag, read with what it inherits, and written in rounded pixels.

use crate::document::palette::property;
use crate::document::{Palette, Tag};
use crate::level::Files;
use crate::level::classes::ClassSpec;
use crate::level::files::beside;
use crate::level::read::{Element, TILE_BITS};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use std::path::Path;

pub(super) struct Template {
    pub object: Element,
    /// Its tile, as the map numbers it.
    pub gid: Option<u32>,
}

impl Template {
    pub fn read(path: &Path, files: &dyn Files, palette: &Palette) -> Option<Self> {
        let mut template = Element::parse(&files.read(path).ok()?).ok()?;
        let object = template.take_children("object").pop()?;
        let gid = template.children_named("tileset").next().and_then(|tileset| {
            let file = beside(path, tileset.get("source")?);
            let sheet = palette.sheets.iter().rfind(|sheet| sheet.files[0].ends_with(&file))?;
            object
                .number::<u32>("gid")?
                .checked_sub(tileset.number("firstgid").unwrap_or(1))?
                .checked_add(sheet.first)
        });
        Some(Self { object, gid })
    }
}

/// An object with what it inherits from its template and its tile.
pub(super) struct Object<'a> {
    pub tag: &'a Tag,
    template: Option<&'a Template>,
    palette: &'a Palette,
    /// Its index in `Layers::objects`, and its own among that layer's children.
    pub place: [usize; 2],
}

impl<'a> Object<'a> {
    pub fn new(tag: &'a Tag, templates: &'a BTreeMap<String, Template>, palette: &'a Palette) -> Self {
        Self {
            tag,
            template: tag.get("template").and_then(|source| templates.get(&source)),
            palette,
            place: [0; 2],
        }
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.tag
            .get(name)
            .filter(|text| !text.is_empty())
            .or_else(|| Some(self.template?.object.get(name)?.into()))
    }

    pub fn number(&self, name: &str) -> f32 {
        self.get(name).and_then(|text| text.trim().parse().ok()).unwrap_or(0.0)
    }

    pub fn gid(&self) -> Option<u32> {
        self.tag
            .get("gid")
            .and_then(|gid| gid.parse().ok())
            .or(self.template.and_then(|it| it.gid))
            .filter(|gid| gid & TILE_BITS != 0)
    }

    pub fn class(&self) -> Option<&'static ClassSpec> {
        match self.get("type").or_else(|| self.get("class")) {
            Some(name) => ClassSpec::named(&name),
            None => self.palette.tile(self.gid()?)?.class,
        }
    }

    /// A property's value from its template or its tile.
    pub fn inherited(&self, name: &str) -> Option<&'a str> {
        let of_tile = || property(&self.palette.tile(self.gid()?)?.element, name);
        self.template.and_then(|template| property(&template.object, name)).or_else(of_tile)
    }

    pub fn value(&self, name: &str) -> Option<String> {
        self.tag.property(name).map(Tag::value).or_else(|| self.inherited(name).map(String::from))
    }

    /// The name of its shape if it is a line, and its points in pixels from its position.
    pub fn line(&self) -> Option<(&'static str, Vec<Vec2>)> {
        let points = |shape: &'static str| {
            let own = self
                .tag
                .children
                .iter()
                .find(|child| child.name() == shape)
                .and_then(|line| line.get("points"));
            let text = own.or_else(|| {
                Some(self.template?.object.children_named(shape).next()?.get("points")?.into())
            })?;
            let point = |pair: &str| {
                pair.split_once(',').and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?)))
            };
            Some((shape, text.split_whitespace().filter_map(point).collect()))
        };
        points("polyline").or_else(|| points("polygon"))
    }
}

/// To a tenth of a pixel or a degree, and never as -0.
pub(super) fn rounded(number: f32) -> f32 {
    (number * 10.0).round() / 10.0 + 0.0
}

impl Tag {
    pub(super) fn set_pair(&mut self, names: [&str; 2], pixels: Vec2) -> &mut Self {
        self.set(names[0], rounded(pixels.x)).set(names[1], rounded(pixels.y))
    }

    pub(super) fn nudge(&mut self, names: [&str; 2], pixels: Vec2) -> &mut Self {
        let old = Vec2::from(names.map(|name| self.number(name, 0.0)));
        if pixels.abs().max_element() < 0.05 { self } else { self.set_pair(names, old + pixels) }
    }

    /// Makes an object a line through points that are in pixels from its position.
    pub(super) fn set_line(&mut self, is_looped: bool, points: &[Vec2]) {
        let points: Vec<_> =
            points.iter().map(|point| format!("{},{}", rounded(point.x), rounded(point.y))).collect();
        self.children.retain(|child| !child.name().starts_with("poly"));
        self.push(Self::new(if is_looped { "polygon" } else { "polyline" })).set("points", points.join(" "));
    }
}
