//! A JSON map as TMX, so that it can be edited. What the game's reader skips is lost.

use super::tag::Tag;
use crate::level::read::Element;

pub fn as_tmx(map: &Element) -> Tag {
    let mut root = Tag::new("map");
    root.before = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into();
    copy(map, &mut root);
    root
}

fn is_xml_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn copy(from: &Element, to: &mut Tag) {
    let is_value = matches!(&*from.name, "property" | "value");
    let mut text = from.text.trim_end_matches(',');
    for (name, value) in from.attributes.iter().filter(|(name, _)| is_xml_name(name)) {
        match (&**name, &**value) {
            ("text", _) if from.name == "text" => text = value,
            ("encoding", "") => _ = to.set(name, "csv"),
            ("compression", "") => {}
            ("name" | "type" | "class", _) => _ = to.set(name, value),
            (_, "true" | "false") if !is_value => _ = to.set(name, u8::from(value == "true")),
            ("wangid", _) => _ = to.set(name, value.trim_end_matches(',')),
            _ => _ = to.set(name, value),
        }
    }
    to.set_text(text);
    // Tiled must know the tilesets before it reads a layer.
    let place = |child: &Element| ["properties", "tileset"].iter().position(|name| *name == child.name);
    for wanted in [Some(0), Some(1), None] {
        for child in from.children.iter().filter(|child| place(child) == wanted && is_xml_name(&child.name)) {
            copy(child, to.push(Tag::new(if child.name == "value" { "item" } else { &child.name })));
        }
    }
}
