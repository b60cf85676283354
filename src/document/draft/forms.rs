//! The properties of a thing or of the map, from the table of classes.

use super::{Draft, ThingId, capitalised};
use crate::document::Tag;
use crate::document::palette::property;
use crate::level::classes::{Kind, MAP_PROPERTIES, Property};
use crate::level::read::TILE_BITS;
use crate::level::stock;
use crate::level::values::Value;

/// The properties that a form shows first, besides the first three of its class.
const COMMON: &str = "objective darkness spotting kind hp count when after every ammo armour target on";
/// These are never among them, though a class with few properties starts with them.
const RARE: &str = "difficulty up_to cover shadow debriefing";
/// Not a property, but the object's own name, by which others can wait for it.
const NAME: Property = Property { name: "name", kind: Kind::Text, default: "", is_added: false };

#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    /// As it would be typed: its own, or else its template's, its tile's or the default. Empty leaves it to the game.
    pub value: String,
    pub is_set: bool,
    pub is_common: bool,
}

impl Field {
    pub fn label(&self) -> String {
        capitalised(&self.name.replace("hp", "hit points").replace('_', " "))
    }
}

impl Draft {
    fn properties_of(&self, of: Option<ThingId>) -> Vec<Property> {
        let Some(id) = of else { return MAP_PROPERTIES.into() };
        let class = self.object(id).map(|object| object.class());
        class.map_or(Vec::new(), |class| {
            class.into_iter().flat_map(|class| class.members()).chain([NAME]).collect()
        })
    }

    /// The fields of a thing or, for `None`, of the map. The common ones come first.
    pub fn form(&self, of: Option<ThingId>) -> Vec<Field> {
        let object = of.and_then(|id| self.object(id));
        let tag = object.as_ref().map_or(&self.document.map, |object| object.tag);
        let field = |(index, Property { name, kind, default, .. }): (usize, Property)| {
            let own = if name == NAME.name { tag.get(name) } else { tag.property(name).map(Tag::value) };
            let own =
                own.filter(|text| !(text.trim().is_empty() || matches!(kind, Kind::Object) && text == "0"));
            let inherited =
                object.as_ref().and_then(|object| object.inherited(name)).filter(|_| name != NAME.name);
            let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
            let is_common = is_in(COMMON) || index < 3 && !is_in(RARE);
            Field {
                name,
                kind,
                is_set: own.is_some(),
                value: own.unwrap_or(inherited.unwrap_or(default).into()),
                is_common,
            }
        };
        let (mut fields, rare): (Vec<_>, Vec<_>) =
            self.properties_of(of).into_iter().enumerate().map(field).partition(|it| it.is_common);
        fields.extend(rare);
        fields
    }

    /// Sets a field, or with an empty value unsets it. The error says what it would take.
    pub fn set(&mut self, of: Option<ThingId>, name: &str, value: &str) -> Result<(), String> {
        let known = self.properties_of(of).into_iter().find(|known| known.name == name);
        let known = known.ok_or_else(|| format!("It has no \"{name}\"."))?;
        let (kind, text) = match (known.kind, known.parse(value)?) {
            (_, None) => ("", String::new()),
            (_, Some(Value::Flag(flag))) => ("bool", flag.to_string()),
            (Kind::Whole { .. }, Some(Value::Number(number))) => ("int", number.to_string()),
            (_, Some(Value::Number(number))) => ("float", number.to_string()),
            (_, Some(Value::Colour([red, green, blue, alpha]))) => {
                ("color", format!("#{:08x}", u32::from_be_bytes([alpha, red, green, blue])))
            }
            (Kind::Choice(choices), Some(Value::Choice(index))) => ("string", choices.values[index].into()),
            (Kind::Object, _) if value.trim().parse::<u32>().is_ok() => ("object", value.trim().into()),
            (Kind::Image, _) => ("file", value.trim().into()),
            _ => ("string", value.into()),
        };
        let write = |list: &mut Tag| {
            let property = list.put_property(name, kind, &text);
            if kind == "string" {
                property.remove("type");
            }
            if let Kind::Choice(choices) = known.kind {
                property.set("propertytype", choices.name);
            }
        };
        let Some(id) = of else {
            let lists: Vec<_> = (0..)
                .zip(&self.document.map.children)
                .filter(|(_, child)| child.name() == "properties")
                .map(|(index, _)| index)
                .collect();
            for &index in &lists {
                let mut list = self.tag(&[index]).clone();
                match Some(&index) == lists.last() && !text.is_empty() {
                    true => write(&mut list),
                    false => list.unlist_property(name),
                }
                self.replace_tag(&[index], Some(list));
            }
            return Ok(());
        };
        // Mirror images are kept alike, but for what tells them apart.
        let is_shared = !(matches!(known.kind, Kind::Object) || ["team", NAME.name].contains(&name));
        for (id, _) in self.twins(id).into_iter().filter(|(twin, _)| is_shared || *twin == id) {
            let tile = self.tile_for(id, name, &text);
            self.edit(id, &|tag| match tile {
                _ if name == NAME.name && text.is_empty() => _ = tag.remove(name),
                _ if name == NAME.name => _ = tag.set(name, &text),
                Some(gid) => tag.set("gid", gid).remove_property(name),
                None if text.is_empty() => tag.remove_property(name),
                None => write(tag.child("properties")),
            });
        }
        Ok(())
    }

    /// The stock tile for another kind of enemy or pickup, so that Tiled shows the right one.
    fn tile_for(&self, id: ThingId, name: &str, kind: &str) -> Option<u32> {
        let object =
            self.object(id).filter(|object| name == "kind" && object.tag.get("template").is_none())?;
        let is_stock =
            |gid| self.palette.sheet(gid).is_some_and(|sheet| stock::part_for(&sheet.files[0]).is_some());
        let old = object.gid().filter(|gid| is_stock(*gid))?;
        let class = self.palette.tile(old)?.class?.id;
        let mut tiles = self
            .palette
            .described
            .iter()
            .filter(|(gid, tile)| is_stock(**gid) && tile.class.is_some_and(|own| own.id == class));
        tiles
            .find(|(_, tile)| property(&tile.element, name) == Some(kind))
            .map(|(gid, _)| gid | old & !TILE_BITS)
    }
}
