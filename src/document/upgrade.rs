//! Gives a Tiled project from an earlier release the classes, properties and choices that it lacks.
//! Nothing that it has is changed.

use super::project::{OBJECT_TYPES, PROJECT};
use super::tag::Tag;
use serde_json::Value as Json;
use std::error::Error;
use std::io;
use std::path::Path;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The designer's `own` file, with what the kit's of that `name` has more. `None` if there is
/// nothing to add, or if it is no file of the Tiled project.
pub fn upgraded(
    name: &Path,
    own: impl FnOnce() -> io::Result<String>,
    kits: &[u8],
) -> Fallible<Option<String>> {
    let add = match name.to_str() {
        Some(PROJECT) => project,
        Some(OBJECT_TYPES) => object_types,
        _ => return Ok(None),
    };
    add(own()?.trim_start_matches('\u{feff}'), str::from_utf8(kits)?)
}

fn project(own: &str, kits: &str) -> Fallible<Option<String>> {
    let (before, kits): (Json, Json) = (serde_json::from_str(own)?, serde_json::from_str(kits)?);
    let mut project = before.clone();
    let types = project.as_object_mut().ok_or("it is not a Tiled project")?.entry("propertyTypes");
    let types = types.or_insert(Json::Array(Vec::new())).as_array_mut().ok_or("its types are not a list")?;
    for new in kits["propertyTypes"].as_array().into_iter().flatten() {
        let Some(known) = types.iter_mut().find(|known| known["name"] == new["name"]) else {
            let mut new = new.clone();
            let last_id = types.iter().filter_map(|known| known["id"].as_u64()).max().unwrap_or(0);
            new["id"] = last_id.saturating_add(1).into();
            types.push(new);
            continue;
        };
        let name = |item: &Json| item.get("name").unwrap_or(item).clone();
        for list in ["members", "values"] {
            if let (Some(Json::Array(known)), Json::Array(new)) = (known.get_mut(list), &new[list]) {
                let names: Vec<_> = known.iter().map(name).collect();
                known.extend(new.iter().filter(|item| !names.contains(&name(item))).cloned());
            }
        }
    }
    Ok((project != before).then(|| format!("{project:#}\n")))
}

fn object_types(own: &str, kits: &str) -> Fallible<Option<String>> {
    let parse = |xml: &str| {
        Tag::parse(xml.as_bytes()).map_err(|fault| fault.message.trim_end_matches('.').to_owned())
    };
    let mut types = parse(own)?;
    if types.name() != "objecttypes" {
        return Err("it has no <objecttypes>".into());
    }
    add_missing(&mut types, parse(kits)?);
    Ok(Some(types.to_string()).filter(|text| text != own))
}

/// Adds the classes that `own` lacks, and to the others the properties that they lack.
fn add_missing(own: &mut Tag, kits: Tag) {
    for new in kits.children {
        match own.children.iter_mut().find(|known| known.get("name") == new.get("name")) {
            Some(known) => add_missing(known, new),
            None => _ = own.push(new),
        }
    }
}
