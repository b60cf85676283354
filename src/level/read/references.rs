//! Properties that point at objects. The game takes every value as text, so what Tiled's type says
//! about one (that it is an id, or a list) is written into that text before the type is dropped.

use super::element::Element;

/// XML allows neither of these characters, so no name has them.
const ID: char = '\u{1e}';
const AND: &str = "\u{1f}";

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Today,
    /// As the game did up to rules 3: it ignored lists, and took any number for an id before a name.
    UpToRules3,
}

/// One object, by its id, or all the objects of one name.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub text: &'a str,
    is_id: bool,
}

impl<'a> Reference<'a> {
    pub fn new(value: &'a str) -> Self {
        Self { text: value.trim_start_matches(ID), is_id: value.starts_with(ID) }
    }

    /// The values in a `when`, which may be a list.
    pub fn split(value: &str) -> impl Iterator<Item = &str> {
        value.split(AND)
    }

    /// Text means a name, unless nothing has that name and it is a number.
    pub fn choose<T>(self, by_id: impl FnOnce(u32) -> Option<T>, by_name: Option<T>) -> Option<T> {
        let by_id = self.text.parse().ok().and_then(by_id);
        if self.is_id { by_id.or(by_name) } else { by_name.or(by_id) }
    }
}

/// Rewrites the properties of `element` and of all below it.
pub fn rewrite(element: &mut Element, reading: Reading) {
    if element.name != "property" {
        for child in &mut element.children {
            rewrite(child, reading);
        }
        return;
    }
    let name = element.get("name").unwrap_or_default().trim().to_lowercase();
    let items =
        || element.children.iter().map(|item| value_of(item, reading)).filter(|item| !item.is_empty());
    let value = match (name.as_str(), element.get("type"), reading) {
        ("when", Some("list"), Reading::Today) => items().collect::<Vec<_>>().join(AND),
        ("upgrades", Some("list"), Reading::Today) => items().collect::<Vec<_>>().join(",").replace(ID, ""),
        (_, Some("list" | "class"), _) => return,
        ("when" | "route" | "mount", ..) => value_of(element, reading),
        _ => return,
    };
    element.set("type", "string");
    element.set("value", value);
}

/// Of a property, or of an item in a list. Empty if it is unset.
fn value_of(holder: &Element, reading: Reading) -> String {
    let text = holder.get("value").unwrap_or(&holder.text).trim();
    match holder.get("type") {
        Some(kind @ ("list" | "class")) => format!("(a {kind})"),
        _ if text.is_empty() || text == "0" => String::new(),
        Some("object" | "int") => format!("{ID}{text}"),
        _ if reading == Reading::UpToRules3 => format!("{ID}{text}"),
        _ => text.to_owned(),
    }
}
