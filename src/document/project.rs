//! The Tiled project, written from the table of classes.

use crate::level::classes::{CLASSES, Choices, Kind, MAP_CLASS, MAP_PROPERTIES, Property};
use crate::level::files::has_extension;
use crate::level::stock::{STARTER, parts};
use crate::level::values::Value;
use crate::order::Order;
use serde_json::{Value as Json, json};
use std::path::Path;

pub const PROJECT: &str = "hulldown.tiled-project";
pub(super) const OBJECT_TYPES: &str = "objecttypes.xml";

/// How Tiled's commands start the game.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub program: &'a str,
    /// What goes before the game's own arguments.
    pub arguments: &'a str,
}

/// The files of a new Tiled project whose commands run `program`.
pub fn kit(program: &str) -> Vec<(&'static Path, Vec<u8>)> {
    let starter = include_str!("../../levels/templates/level.tmx").replace("=\"../", "=\"");
    let mut files = kit_for(STARTER, program);
    files.push((Path::new(STARTER), starter.into_bytes()));
    files
}

/// The same without a map. Tiled starts with this one open.
pub fn kit_for(map: &str, program: &str) -> Vec<(&'static Path, Vec<u8>)> {
    let project = project_files(Invocation { program, arguments: "" });
    let tilesets = parts().filter(|(path, _)| has_extension(path, "tsx"));
    let session = session(map, tilesets.filter_map(|(path, _)| path.to_str()));
    let written = project.into_iter().chain([session]);
    let written = written.map(|(name, text)| (Path::new(name), text.into_bytes()));
    written.chain(parts().map(|(path, bytes)| (path, bytes.to_vec()))).collect()
}

/// The project's files by name.
pub fn project_files(game: Invocation) -> [(&'static str, String); 2] {
    [(PROJECT, format!("{:#}\n", project(game))), (OBJECT_TYPES, object_types())]
}

/// Tiled's session file, which makes it start with `map` open and its tiles at a size
/// that fits. Without one, Tiled 1.8 ignores a project that is named on its command line.
fn session<'a>(map: &str, tilesets: impl Iterator<Item = &'a str>) -> (&'static str, String) {
    let zoomed_out = |tileset| (tileset, json!({"scaleInDock": 0.33}));
    let session = json!({
        "activeFile": map,
        "expandedProjectPaths": [".", "templates"],
        "fileStates": tilesets.map(zoomed_out).collect::<Json>(),
        "openFiles": [map],
        "project": PROJECT,
    });
    ("hulldown.tiled-session", format!("{session:#}\n"))
}

fn project(game: Invocation) -> Json {
    let classes = CLASSES.iter().map(|c| class(c.name, c.colour, &["object", "tile"], &c.members()));
    let map = class(MAP_CLASS, "#a0a0a4", &["map"], MAP_PROPERTIES);
    let mut types: Vec<_> = drop_downs().into_iter().map(drop_down).chain(classes).chain([map]).collect();
    for (id, property_type) in (1..).zip(&mut types) {
        property_type["id"] = json!(id);
    }
    json!({
        "automappingRulesFile": "",
        "commands": [
            command("Play in Hull Down", game, "play %mapfile", "F5"),
            command("Check for Hull Down", game, "check %mapfile", "F6"),
        ],
        "extensionsPath": "extensions",
        "folders": ["."],
        "objectTypesFile": OBJECT_TYPES,
        "propertyTypes": types,
    })
}

fn command(name: &str, game: Invocation, arguments: &str, shortcut: &str) -> Json {
    json!({
        "arguments": format!("{} {arguments}", game.arguments).trim(),
        "command": game.program,
        "enabled": true,
        "name": name,
        "saveBeforeExecute": true,
        "shortcut": shortcut,
        "showOutput": true,
        "workingDirectory": "%mappath",
    })
}

fn drop_downs() -> Vec<&'static Choices> {
    let properties = CLASSES.iter().flat_map(|class| class.properties());
    let properties = properties.chain(MAP_PROPERTIES.iter().copied());
    let mut lists: Vec<_> = properties.filter_map(|property| property.choices()).collect();
    lists.order_by_key(|list| list.name);
    lists.dedup_by_key(|list| list.name);
    lists
}

fn drop_down(choices: &Choices) -> Json {
    json!({
        "name": choices.name,
        "storageType": "string",
        "type": "enum",
        "values": choices.values,
        "valuesAsFlags": false,
    })
}

fn class(name: &str, colour: &str, uses: &[&str], properties: &[Property]) -> Json {
    let member = |property: &Property| {
        let mut member =
            json!({"name": property.name, "type": property.tiled_type(), "value": property.tiled_default()});
        if let Some(choices) = property.choices() {
            member["propertyType"] = json!(choices.name);
        }
        member
    };
    json!({
        "color": colour,
        "drawFill": true,
        "members": properties.iter().map(member).collect::<Json>(),
        "name": name,
        "type": "class",
        "useAs": uses,
    })
}

/// The classes again, as Tiled 1.8 wants them.
fn object_types() -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<objecttypes>\n");
    for class in CLASSES {
        xml += &format!(" <objecttype name=\"{}\" color=\"{}\">\n", class.name, class.colour);
        for member in class.members() {
            let Property { name, default, .. } = member;
            let list = member.choices().map(|list| format!(" propertytype=\"{}\"", list.name));
            let (kind, list) = (member.tiled_type(), list.unwrap_or_default());
            xml += &format!("  <property name=\"{name}\" type=\"{kind}\"{list} default=\"{default}\"/>\n");
        }
        xml += " </objecttype>\n";
    }
    xml + "</objecttypes>\n"
}

impl Property {
    fn choices(&self) -> Option<&'static Choices> {
        match self.kind {
            Kind::Choice(choices) => Some(choices),
            _ => None,
        }
    }

    fn tiled_type(&self) -> &'static str {
        match self.kind {
            // Tiled cannot show a number as unset, and 0 would be a false default.
            Kind::Whole { .. } | Kind::Number { .. } if self.default.is_empty() => "string",
            Kind::Whole { .. } => "int",
            Kind::Number { .. } => "float",
            Kind::Text | Kind::Choice(_) => "string",
            Kind::Flag => "bool",
            Kind::Colour => "color",
            Kind::Object => "object",
            Kind::Image => "file",
        }
    }

    fn tiled_default(&self) -> Json {
        match (self.kind, self.default_value()) {
            (Kind::Object, _) => json!(0),
            (Kind::Whole { .. }, Some(Value::Number(count))) => json!(count as u32),
            (_, Some(Value::Number(number))) => json!(number),
            (_, Some(Value::Flag(flag))) => json!(flag),
            _ => json!(self.default),
        }
    }
}
