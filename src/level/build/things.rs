//! What a thing is, from its class and properties, and how it stands on its picture or shape.

use super::links::Links;
use super::spots::Spot;
use super::tiles::Tile;
use super::{Builder, classify, shapes};
use crate::level::classes::{CLASSES, ClassId, ClassSpec, Stance, TILE_NAME};
use crate::level::geometry::{self, around, quad};
use crate::level::problem::{Place, Problem, Severity, quoted};
use crate::level::values::{Remarks, Typed, Values, suggestion};
use crate::level::{Bounds, Class, Color, Difficulties, Look, Placed, Shape, Thing};
use glam::{Affine2, Vec2};
use tiled::PropertyValue;

/// Halfway between two pixels, pixel art would fall either way, texel by texel. Tiled rounds it up.
fn off_the_half(transform: Affine2) -> Affine2 {
    let halfway = transform.translation.rem_euclid(Vec2::ONE).cmpeq(Vec2::splat(0.5));
    Affine2::from_translation(Vec2::select(halfway, Vec2::splat(1.0 / 16.0), Vec2::ZERO)) * transform
}

/// The reader has made every property a string.
pub fn typed(properties: &tiled::Properties) -> Typed<'_> {
    let texts = properties.iter().filter_map(|(name, value)| match value {
        PropertyValue::StringValue(text) => Some((name.as_str(), text.as_str())),
        _ => None,
    });
    texts.collect()
}

/// The class of that name. An unknown name gets a warning, unless it is empty.
pub fn class_named(name: &str, remarks: &mut Remarks) -> Option<&'static ClassSpec> {
    let class = ClassSpec::named(name);
    if class.is_none() && !name.trim().is_empty() {
        let advice = suggestion(name, CLASSES.iter().map(|class| class.name));
        let message = format!("the class {} is unknown, so it is ignored. {advice}", quoted(name));
        remarks.push((Severity::Warning, message));
    }
    class
}

/// A tile's properties as a thing of this class inherits them: those that belong only to the
/// tile's own class are left out.
pub fn inherited<'t>(tile: &'t tiled::TileData, class: Option<&ClassSpec>) -> Typed<'t> {
    let takes = |class: Option<&ClassSpec>, name: &str| class.is_some_and(|c| c.property(name).is_some());
    let own = ClassSpec::named(&tile.user_type);
    let mut typed = typed(&tile.properties);
    typed.remove(TILE_NAME);
    if own.map(|own| own.id) != class.map(|class| class.id) {
        typed.retain(|name, _| takes(class, name) || !takes(own, name));
    }
    typed
}

/// Properties on something without a class are most likely a thing whose class was forgotten.
pub fn remark_classless(typed: &Typed, remarks: &mut Remarks) {
    for name in typed.keys() {
        let message = format!(
            "the property {} does nothing without a class. Set the class, or remove the property.",
            quoted(name)
        );
        remarks.push((Severity::Warning, message));
    }
}

pub fn hidden(class: &ClassSpec) -> String {
    format!("this {} is hidden, so it is not in the game. Show it and its layer, or delete it.", class.name)
}

/// A tile at its place.
pub struct Drawn<'a> {
    pub tile: Tile<'a>,
    /// The size of its picture in the tileset.
    pub natural: Vec2,
    pub transform: Affine2,
    pub tint: Color,
}

/// How a thing takes up room.
pub struct Body {
    pub bounds: Bounds,
    /// Degrees.
    pub facing: f32,
    pub shapes: Vec<Shape>,
    pub picture: Option<Placed>,
}

impl Body {
    pub fn bare(shapes: Vec<Shape>, facing: f32) -> Self {
        let bounds = geometry::extent_of_all(&shapes);
        Self { bounds, facing, shapes, picture: None }
    }

    pub fn into_thing(self, name: &str, class: Class, values: &Values) -> Thing {
        let (look, difficulties) = (classify::look(values), classify::difficulties(values));
        Thing { name: name.to_owned(), look, difficulties, ..self.into_plain_thing(class) }
    }

    pub fn into_plain_thing(self, class: Class) -> Thing {
        Thing {
            name: String::new(),
            class,
            centre: (self.bounds.min + self.bounds.max) / 2.0,
            facing: self.facing.to_radians(),
            foot: self.bounds.max.y,
            shapes: self.shapes,
            picture: self.picture,
            bare: false,
            look: Look::default(),
            wire: None,
            difficulties: Difficulties::ALL,
        }
    }
}

pub fn values<'t>(class: &ClassSpec, typed: &Typed<'t>, remarks: &mut Remarks) -> Values<'t> {
    let known: Vec<_> = class.properties().collect();
    Values::read(typed, &known, &format!("the class \"{}\"", class.name), remarks)
}

/// The memory that a thing holds beyond its own fields.
fn owned_bytes(thing: &Thing) -> usize {
    let points: usize = thing.shapes.iter().map(geometry::point_count).sum();
    let route = thing.class.route().map_or(0, |route| route.points.len());
    let words = match &thing.class {
        Class::Hint { text, speaker } => text.len() + speaker.len(),
        Class::Ending { text, .. } => text.len(),
        class => class.build().and_then(|build| build.boss.as_ref()).map_or(0, String::len),
    };
    size_of_val(&*thing.shapes) + (points + route) * size_of::<Vec2>() + words
}

impl Builder<'_, '_> {
    /// The size of a tile's picture. A tile that isn't in its tileset is reported.
    pub(super) fn natural_size(&mut self, tile: &Tile, place: impl Fn(&Self) -> Place) -> Option<Vec2> {
        let size = self.gallery.size(tile);
        let note = self.notes.tileset(tile.tileset);
        if size.is_none() && !note.is_stand_in {
            let gid = u64::from(note.first_gid) + u64::from(tile.id);
            let message = format!(
                "the tile with gid {gid} is out of range: no tileset of the map has it. Replace the tile, or restore the tileset that had it."
            );
            self.problems.error(place(self), message);
        }
        self.built.has_all_things &= size.is_some();
        size
    }

    pub(super) fn picture(&mut self, tile: &Tile) -> Option<u32> {
        let mut missing = Vec::new();
        let picture = self.gallery.picture(tile, &mut missing);
        for (frame, id) in missing {
            let message = format!(
                "frame {frame} of the animation is tile {id}, which the tileset does not have. Replace the frame in the Tile Animation Editor."
            );
            self.problems.warn(self.in_tileset(tile), message);
        }
        picture
    }

    pub(super) fn placed(&mut self, drawn: &Drawn, water: bool) -> Option<Placed> {
        Some(Placed {
            picture: self.picture(&drawn.tile)?,
            transform: off_the_half(drawn.transform),
            tint: drawn.tint,
            water,
        })
    }

    /// `rotation` is that of the object, in degrees.
    pub(super) fn tile_body(
        &mut self,
        class: &ClassSpec,
        values: &Values,
        drawn: &Drawn,
        rotation: f32,
    ) -> Body {
        let mut shapes = shapes::of_tile(&drawn.tile, drawn.natural, drawn.transform);
        if shapes.is_empty() {
            shapes.push(match class.stance {
                Stance::Flat => Shape::Polygon(quad(drawn.transform).to_vec()),
                Stance::Upright { .. } => shapes::bottom_row(drawn.transform, self.cell().y),
            });
        }
        let picture = match class.id {
            ClassId::Player | ClassId::Enemy | ClassId::Ending => None,
            _ if classify::is_ground(class, values) => None,
            _ => self.placed(drawn, false),
        };
        Body {
            bounds: around(quad(drawn.transform)),
            facing: rotation + drawn.tile.flips.facing(),
            shapes,
            picture,
        }
    }

    pub(super) fn count(&mut self, class: &ClassSpec) {
        *self.built.counts.entry(class.name).or_default() += 1;
    }

    pub(super) fn add_thing(&mut self, thing: Thing, links: &Links, spot: Spot) -> Result<(), Problem> {
        if *links != Links::default() {
            self.links.insert(self.built.level.things.len(), links.clone());
        }
        let bytes = owned_bytes(&thing);
        self.built.level.things.push(thing);
        self.built.spots.add_thing(spot);
        self.spend(bytes)
    }
}
