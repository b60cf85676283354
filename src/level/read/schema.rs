//! The elements and attributes that the game reads, and the values that each may have. `tiled`
//! sees only these, in their plainest spelling.

use super::element::Element;
use crate::level::limits;
use crate::level::problem::quoted;

#[derive(Clone, Copy)]
enum Form {
    Text,
    Flag,
    /// A whole number from 0 up.
    Id,
    /// A whole number of pixels or cells, from 0 up.
    Count,
    /// A whole number of either sign.
    Whole,
    Number,
    /// A number from 0 up.
    Length,
    Colour,
    Points,
    OneOf(&'static [&'static str]),
}

use Form::*;

const ALIGNMENTS: &[&str] = &[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

fn form(element: &str, attribute: &str) -> Option<Form> {
    let layer = is_layer(element);
    Some(match (element, attribute) {
        ("map" | "layer" | "chunk" | "image" | "tile", "width" | "height") => Count,
        ("map" | "tileset", "tilewidth" | "tileheight") => Count,
        ("map", "orientation") => Text,
        ("map", "renderorder") => OneOf(&["right-down", "right-up", "left-down", "left-up"]),
        ("map", "infinite") => Flag,
        ("map", "backgroundcolor") | ("image", "trans") => Colour,
        ("map", "parallaxoriginx" | "parallaxoriginy") => Number,
        ("tileset" | "image", "source") | ("tileset", "name") => Text,
        ("tileset", "firstgid") | ("tile", "id") | ("frame", "tileid" | "duration") => Id,
        ("tileset", "margin" | "spacing") | ("tile", "x" | "y") => Count,
        ("tileset", "objectalignment") => OneOf(ALIGNMENTS),
        ("tileset", "tilerendersize") => OneOf(&["tile", "grid"]),
        ("tileset", "fillmode") => OneOf(&["stretch", "preserve-aspect-fit"]),
        ("tileoffset" | "layer" | "chunk", "x" | "y") => Whole,
        ("data", "encoding" | "compression") => Text,
        ("objectgroup", "draworder") => OneOf(&["topdown", "index"]),
        ("imagelayer", "repeatx" | "repeaty") | ("object", "visible") => Flag,
        ("object" | "imagelayer", "x" | "y") | ("object", "rotation" | "width" | "height") => Number,
        ("object", "id" | "gid") => Id,
        ("object", "opacity") => Length,
        ("object", "name" | "template") | ("map" | "object" | "tile", "type" | "class") => Text,
        ("polygon" | "polyline", "points") => Points,
        ("property", "name" | "type" | "value") => Text,
        (_, "name" | "class" | "mode") if layer => Text,
        (_, "visible") if layer => Flag,
        (_, "opacity") if layer => Length,
        (_, "tintcolor") if layer => Colour,
        (_, "offsetx" | "offsety" | "parallaxx" | "parallaxy") if layer => Number,
        _ => return None,
    })
}

pub fn is_layer(name: &str) -> bool {
    matches!(name, "layer" | "objectgroup" | "imagelayer" | "group")
}

fn may_hold(parent: &str, child: &str) -> bool {
    match (parent, child) {
        ("map" | "template", "tileset") | ("template" | "objectgroup", "object") => true,
        ("tileset" | "tile" | "imagelayer", "image") | ("tileset", "tile" | "tileoffset") => true,
        ("tile", "objectgroup" | "animation") | ("animation", "frame") => true,
        ("layer" | "image", "data") | ("data", "chunk") | ("properties", "property") => true,
        ("object", "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text") => true,
        ("map" | "tileset" | "tile" | "object", "properties") => true,
        (_, "properties") => is_layer(parent),
        ("map" | "group", _) => is_layer(child),
        _ => false,
    }
}

/// The attributes without which an element means nothing.
fn required(element: &str) -> &'static [&'static str] {
    match element {
        "tile" => &["id"],
        "frame" => &["tileid", "duration"],
        "chunk" => &["width", "height"],
        "property" => &["name"],
        _ => &[],
    }
}

/// Takes out of the tree all that the game does not read, and reports and takes out each bad
/// value. Returns whether the element is still of use.
pub fn conform(element: &mut Element, report: &mut dyn FnMut(&Element, String)) -> bool {
    let mut messages = Vec::new();
    let Element { name, attributes, children, .. } = element;
    attributes.retain_mut(|(key, value)| {
        let Some(form) = form(name, key) else {
            return false;
        };
        let blank = !matches!(form, Text) && value.trim().is_empty();
        if blank && matches!(form, Colour | OneOf(_) | Points) {
            return false;
        }
        let valid = respell(value, form).is_some();
        if !valid {
            messages.push(format!("{key} cannot be {}. Make it {}.", quoted(value), wanted(form)));
        }
        valid
    });
    children.retain_mut(|child| may_hold(name, &child.name) && conform(child, report));
    let missing = required(name).iter().find(|key| element.get(key).is_none());
    if let Some(key) = missing
        && messages.is_empty()
    {
        messages.push(format!("{key} is missing. Add it, or delete this {}.", element.name));
    }
    for message in messages {
        report(element, message);
    }
    unify(element);
    missing.is_none()
}

/// Rewrites a valid value the way `tiled` expects it.
fn respell(value: &mut String, form: Form) -> Option<()> {
    let text = value.trim();
    let far = limits::DISTANCE;
    let number = |text: &str, least: f64, most: f64| text.parse().ok().filter(|n| (least..=most).contains(n));
    let whole = |least, most| {
        let whole = number(text, least, most).filter(|n: &f64| n.fract() == 0.0);
        whole.map(|n| (n as i64).to_string())
    };
    *value = match form {
        Text => return Some(()),
        Flag => match text {
            "1" | "true" => "1".into(),
            "0" | "false" => "0".into(),
            _ => return None,
        },
        Id => whole(0.0, u32::MAX.into())?,
        Count => whole(0.0, i32::MAX.into())?,
        Whole => whole(-far, far)?,
        Number => number(text, -far, far).map(|_| text.to_owned())?,
        Length => number(text, 0.0, far).map(|_| text.to_owned())?,
        Colour => text.parse::<tiled::Color>().ok().map(|_| text.to_owned())?,
        OneOf(names) => names.contains(&text).then(|| text.to_owned())?,
        Points => {
            let mut points = String::with_capacity(text.len());
            for pair in text.split_whitespace() {
                let (x, y) = pair.split_once(',')?;
                number(x, -far, far).and(number(y, -far, far))?;
                points.extend([pair, " "]);
            }
            points.pop().map(|_| points)?
        }
    };
    Some(())
}

fn wanted(form: Form) -> String {
    let far = limits::DISTANCE;
    match form {
        Text => "text".into(),
        Flag => "0 or 1".into(),
        Id | Count => "a whole number, 0 or more, within the limits of a map".into(),
        Whole => format!("a whole number from -{far} to {far}"),
        Number => format!("a finite number from -{far} to {far}"),
        Length => format!("a finite number from 0 to {far}"),
        Colour => "a colour, written like #ff8800".into(),
        Points => "pairs of finite numbers, written like 0,0 16,8".into(),
        OneOf(names) => format!("one of {}", names.join(", ")),
    }
}

/// Gives one form to what Tiled's versions and formats write in several.
fn unify(element: &mut Element) {
    match element.name.as_str() {
        "property" => plain_text_property(element),
        "data" | "chunk" => return,
        "polygon" | "polyline" if element.get("points").is_none() => element.name = "point".into(),
        "tileoffset" => {
            element.set_if_absent("x", 0);
            element.set_if_absent("y", 0);
        }
        // Tiled 1.9 alone writes `class`. An empty one must not hide a template's.
        _ => {
            let spellings = [element.take("type"), element.take("class")];
            if let Some(class) = spellings.into_iter().flatten().find(|c| !c.trim().is_empty()) {
                element.set("type", class);
            }
            merge_properties(element);
        }
    }
    element.text = String::new();
}

/// The game gives each property its type, so that `7`, `"7"` and `7.0` are one value.
fn plain_text_property(property: &mut Element) {
    let name = property.get("name").unwrap_or_default().trim().to_lowercase();
    let value = match property.take("type").as_deref() {
        Some(kind @ ("class" | "list")) => format!("(a {kind})"),
        _ => (property.take("value")).unwrap_or_else(|| std::mem::take(&mut property.text)),
    };
    property.set("name", name);
    property.set("value", value.replace("\r\n", "\n"));
}

/// `tiled` would keep only the last of several `<properties>`.
fn merge_properties(element: &mut Element) {
    if element.children_named("properties").nth(1).is_some() {
        let mut merged = Element::new("properties", element.line);
        let lists = element.take_children("properties");
        merged.children = lists.into_iter().flat_map(|list| list.children).collect();
        element.children.push(merged);
    }
}
