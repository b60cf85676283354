//! Gives a Tiled project from an earlier release the classes, properties and choices that it lacks.
//! Nothing that it has is changed.

use super::project::{OBJECT_TYPES, PROJECT};
use quick_xml::events::{BytesStart, Event};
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

/// Splices the kit's tags into the designer's text, from its end so that positions hold.
fn object_types(own: &str, kits: &str) -> Fallible<Option<String>> {
    let mut missing = classes(kits)?;
    let mut text = own.to_owned();
    let (root_end, known) = (own.rfind("</objecttypes>").ok_or("it has no <objecttypes>")?, classes(own)?);
    let has = |class: &Class| known.iter().any(|known| known.name == class.name);
    let whole: String =
        missing.extract_if(.., |class| !has(class)).map(|class| format!(" {}\n", class.text)).collect();
    text.insert_str(root_end, &whole);
    for class in known.iter().rev() {
        let members = missing.iter().filter(|new| new.name == class.name).flat_map(|new| &new.members);
        let lacks = |(name, _): &&(String, &str)| class.members.iter().all(|(known, _)| known != name);
        let lines: String = members.filter(lacks).map(|(_, tag)| format!(" {tag}\n ")).collect();
        match class.text.rfind("</") {
            _ if lines.is_empty() => {}
            Some(end_tag) => text.insert_str(class.start + end_tag, &lines),
            None => {
                let end = class.start + class.text.len();
                text.replace_range(end - "/>".len()..end, &format!(">\n {lines}</objecttype>"));
            }
        }
    }
    Ok((text != own).then_some(text))
}

/// An `<objecttype>` as it is written.
struct Class<'a> {
    name: String,
    start: usize,
    text: &'a str,
    /// The name and the tag of each property.
    members: Vec<(String, &'a str)>,
}

fn classes(xml: &str) -> Fallible<Vec<Class<'_>>> {
    let (mut reader, mut classes) = (quick_xml::Reader::from_str(xml), Vec::<Class>::new());
    loop {
        let (event, end) = (reader.read_event()?, reader.buffer_position());
        let start = xml.get(..end).and_then(|read| read.rfind('<')).unwrap_or(0);
        match (event, classes.last_mut()) {
            (Event::Eof, _) => return Ok(classes),
            (Event::Start(tag) | Event::Empty(tag), _) if tag.name().as_ref() == b"objecttype" => {
                classes.push(Class { name: name(&tag)?, start, text: &xml[start..end], members: Vec::new() });
            }
            (Event::Start(tag) | Event::Empty(tag), Some(class)) => {
                class.members.push((name(&tag)?, &xml[start..end]))
            }
            (Event::End(tag), Some(class)) if tag.name().as_ref() == b"objecttype" => {
                class.text = &xml[class.start..end]
            }
            _ => {}
        }
    }
}

fn name(tag: &BytesStart) -> Fallible<String> {
    let name = tag.try_get_attribute("name")?.map(|name| name.unescape_value()).transpose()?;
    Ok(name.unwrap_or_default().into_owned())
}
