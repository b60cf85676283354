//! Object layers: things, props, routes and flat pictures.

use super::layers::Leaf;
use super::links::Links;
use super::spots::Spot;
use super::things::{self, Body, Drawn};
use super::tiles::Tile;
use super::{Builder, classify, shapes};
use crate::level::classes::{ClassId, ClassSpec, PROP, TILE_NAME};
use crate::level::geometry::{around, quad};
use crate::level::problem::{Problem, Severity, quoted};
use crate::level::read::{Notes, Reference};
use crate::level::values::{Remarks, Values};
use crate::level::{Content, Placed, Route};
use crate::order::Order;
use glam::Affine2;
use std::collections::BTreeMap;
use tiled::{DrawOrder, Object, ObjectLayer, ObjectShape};

/// An object with the layer that it is on.
#[derive(Clone, Copy)]
struct Item<'a> {
    object: Object<'a>,
    leaf: &'a Leaf<'a>,
}

impl Item<'_> {
    fn is_shown(&self) -> bool {
        self.leaf.visible && self.object.visible
    }

    fn placement(&self) -> Affine2 {
        Affine2::from_translation(self.leaf.offset) * shapes::placement(&self.object)
    }

    fn class_name(&self) -> String {
        match Tile::of_object(&self.object) {
            Some(tile) if self.object.user_type.is_empty() => tile.class(),
            _ => self.object.user_type.clone(),
        }
    }

    fn is_player(&self) -> bool {
        let class = ClassSpec::named(&self.class_name());
        self.is_shown() && class.is_some_and(|class| class.id == ClassId::Player)
    }

    fn line(&self) -> Option<(&[(f32, f32)], bool)> {
        match &self.object.shape {
            ObjectShape::Polyline { points } => Some((points, false)),
            ObjectShape::Polygon { points } => Some((points, true)),
            _ => None,
        }
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn object_layer(
        &mut self,
        leaf: &'a Leaf<'a>,
        layer: ObjectLayer<'a>,
    ) -> Result<Option<Content>, Problem> {
        let mut items: Vec<_> = layer.objects().map(|object| Item { object, leaf }).collect();
        if layer.draw_order == DrawOrder::TopDown {
            items.order_by(|a, b| a.object.y.total_cmp(&b.object.y));
        }
        let makes_props = !self.has_player() && items.iter().any(Item::is_player);
        let mut flat = Vec::new();
        for item in items {
            let note = self.notes.object(&item.object);
            let spot = Spot::Object { id: note.id, line: note.line };
            let mut remarks = Remarks::new();
            if item.is_shown() {
                if let Some(placed) = self.object(item, spot, makes_props, &mut remarks)? {
                    flat.push(placed);
                    self.built.spots.add_flat_object(spot);
                }
            } else if let Some(class) = ClassSpec::named(&item.class_name()) {
                remarks.push((Severity::Warning, things::hidden(class)));
            }
            self.remark(remarks, |builder| builder.built.spots.in_layer(spot, &item.object.name));
        }
        Ok((!flat.is_empty()).then_some(Content::Objects(flat)))
    }

    /// Adds the object if it is a thing, and returns its picture if that is drawn flat.
    fn object(
        &mut self,
        item: Item,
        spot: Spot,
        makes_props: bool,
        remarks: &mut Remarks,
    ) -> Result<Option<Placed>, Problem> {
        let tile = Tile::of_object(&item.object);
        let drawn = tile.and_then(|tile| self.object_tile(item, tile, spot));
        let class_name = item.class_name();
        let class = things::class_named(&class_name, remarks);
        let class = if class.is_none() && makes_props && drawn.is_some() { Some(&PROP) } else { class };
        let data = tile.and_then(|tile| tile.tileset.get_tile(tile.id));
        let mut typed = data.as_ref().map(|data| things::inherited(data, class)).unwrap_or_default();
        // Each use of a tile reads its properties again.
        self.spend(typed.iter().map(|(name, value)| 64 + name.len() + value.len()).sum())?;
        // An export can copy the tile's properties to the object, those left behind above included.
        let of_tile = data.as_ref().map(|data| things::typed(&data.properties)).unwrap_or_default();
        let own = things::typed(&item.object.properties).into_iter();
        typed.extend(own.filter(|(name, value)| of_tile.get(name) != Some(value)));
        // Tiled lists a stock tile's `name` right beside the properties that are for setting.
        if tile.is_some() && typed.remove(TILE_NAME).is_some() {
            let message = "the custom property \"name\" is ignored. To name an object, use the Name field above its class.";
            remarks.push((Severity::Warning, message.into()));
        }
        if matches!(item.object.shape, ObjectShape::Text { .. }) {
            let message = "the game does not draw text objects. Use a \"hint\" or an image, or hide this if it is a note.";
            remarks.push((Severity::Warning, message.into()));
        }
        if let Some(class) = class {
            let values = things::values(class, &typed, remarks);
            self.object_thing(item, class, drawn.as_ref(), &values, spot, remarks)?;
            if !classify::is_ground(class, &values) {
                return Ok(None);
            }
        } else if class_name.is_empty() && self.notes.is_whole {
            // If a tileset or template could not be read, the class may be set there.
            things::remark_classless(&typed, remarks);
        }
        let water = class.is_some_and(|class| class.id == ClassId::Water);
        Ok(drawn.and_then(|drawn| self.placed(&drawn, water)))
    }

    fn object_tile<'t>(&mut self, item: Item, tile: Tile<'t>, spot: Spot) -> Option<Drawn<'t>> {
        let natural =
            self.natural_size(&tile, |builder| builder.built.spots.in_layer(spot, &item.object.name))?;
        let transform = item.placement() * tile.in_object(natural, shapes::size(&item.object));
        self.include(around(quad(transform)));
        let tint = item.leaf.tint(item.object.opacity);
        Some(Drawn { tile, natural, transform, tint })
    }

    fn object_thing(
        &mut self,
        item: Item,
        spec: &ClassSpec,
        drawn: Option<&Drawn>,
        values: &Values,
        spot: Spot,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let class = self.class(spec, values, drawn.map(|drawn| &drawn.tile), remarks);
        let body = match drawn {
            Some(drawn) => self.tile_body(spec, values, drawn, item.object.rotation),
            None => self.bare_body(item),
        };
        // An infinite map keeps the edge that it had in the first release.
        if !spec.is_added {
            self.include(body.bounds);
        }
        self.count(spec);
        let mut thing = body.into_thing(&item.object.name, class, values);
        thing.bare = drawn.is_none();
        self.add_thing(thing, &Links::new(spec, values), spot)
    }

    fn bare_body(&self, item: Item) -> Body {
        let mut shapes = shapes::drawn(&item.object, item.placement());
        if shapes.is_empty() {
            let (point, half) = (item.placement().translation, self.cell() / 2.0);
            shapes.push(shapes::rectangle(point - half, point + half));
        }
        Body::bare(shapes, item.object.rotation)
    }
}

/// Names are alike whatever their case and outer spaces.
pub fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// What a property can point at, in the game or not.
#[derive(Default)]
pub struct Objects<'a> {
    by_id: BTreeMap<u32, Item<'a>>,
    /// The first of each name.
    by_name: BTreeMap<String, Item<'a>>,
    /// `None` where several lines share the name.
    lines: BTreeMap<String, Option<Item<'a>>>,
}

impl<'a> Objects<'a> {
    pub fn find(leaves: &'a [Leaf<'a>], notes: &Notes) -> Self {
        let mut objects = Self::default();
        for leaf in leaves {
            for object in leaf.layer.as_object_layer().into_iter().flat_map(|layer| layer.objects()) {
                let item = Item { object, leaf };
                objects.by_id.entry(notes.object(&object).id).or_insert(item);
                objects.by_name.entry(name_key(&object.name)).or_insert(item);
                if item.line().is_some() {
                    let named = objects.lines.entry(name_key(&object.name));
                    named.and_modify(|shared| *shared = None).or_insert(Some(item));
                }
            }
        }
        objects
    }

    /// The end of a sentence about a reference that leads to no thing.
    pub fn why_no_thing(&self, reference: Reference) -> &'static str {
        match reference.choose(|id| self.by_id.get(&id), self.by_name.get(&name_key(reference.text))) {
            None if reference.text == "(a list)" => "cannot be read here.",
            None => "points nowhere, as no object has that id or name.",
            Some(item) if item.is_shown() => "points at an object that has no class.",
            Some(_) => "points at a hidden object, which is not in the game.",
        }
    }

    /// `severity` is that of a reference which leads to no line.
    pub fn route(&self, value: &str, severity: Severity) -> Result<Route, (Severity, String)> {
        let reference = Reference::new(value);
        let fail =
            |severity, cause: &str| (severity, format!("the route {} {cause}", quoted(reference.text)));
        let by_name = self.lines.get(&name_key(reference.text)).copied();
        let item = match reference.choose(|id| self.by_id.get(&id).copied().map(Some), by_name) {
            Some(Some(item)) => item,
            Some(None) => {
                return Err(fail(severity, "is the name of several lines. Rename all but one."));
            }
            None if reference.text == "(a list)" => {
                return Err(fail(severity, "must be one line. Make it an object reference."));
            }
            None => {
                return Err(fail(
                    severity,
                    "points nowhere: no object has that id, and no line that name. Point it at a polyline or polygon.",
                ));
            }
        };
        let Some((points, looped)) = item.line() else {
            return Err(fail(
                severity,
                "is not a polyline or polygon. Draw one, and point the route at that.",
            ));
        };
        if !item.is_shown() {
            return Err(fail(
                Severity::Warning,
                "is hidden, so this tank does not patrol. Show the route and its layer.",
            ));
        }
        let points = shapes::points(points, item.placement());
        Ok(Route { points, looped })
    }
}
