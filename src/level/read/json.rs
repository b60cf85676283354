//! Tiled's JSON to the tree that the same file would have as XML.

use super::element::{CUT_SHORT, Element, Fault, Growth, Lines};
use super::json_shape;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use std::fmt::{self, Display, Write};

/// Scalars become attributes, objects become children named by their key, and a list of numbers
/// becomes CSV text. `serde_json::Value` would take a gigabyte for the largest layers.
pub fn parse(text: &str) -> Result<Element, Fault> {
    let mut state = State { text, lines: Lines::new(text.as_bytes()), growth: Growth::default() };
    let mut file = Element::default();
    let root = Member { state: &mut state, parent: &mut file, key: "", depth: 0, in_list: false };
    let mut deserializer = serde_json::Deserializer::from_str(text);
    (root.deserialize(&mut deserializer)).and_then(|()| deserializer.end()).map_err(fault)?;
    Ok(json_shape::file(file.children.pop().unwrap_or_default()))
}

fn fault(error: serde_json::Error) -> Fault {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let message = match error.classify() {
        Category::Eof => CUT_SHORT.to_owned(),
        Category::Data => cause.to_owned(),
        Category::Syntax | Category::Io => {
            format!("the JSON is malformed: {cause}. Mend this line, or restore an earlier save.")
        }
    };
    Fault::new(error.line() as u32, message)
}

struct State<'de> {
    text: &'de str,
    lines: Lines<'de>,
    growth: Growth,
}

impl State<'_> {
    /// serde_json reports no positions, but the address of a key borrowed from the text gives one.
    fn line_of(&mut self, key: &str) -> u32 {
        let offset = (key.as_ptr().addr()).wrapping_sub(self.text.as_ptr().addr());
        self.lines.at(if offset < self.text.len() { offset } else { 0 })
    }
}

/// One value, to be added to `parent` under `key`.
struct Member<'a, 'de> {
    state: &'a mut State<'de>,
    parent: &'a mut Element,
    key: &'a str,
    depth: usize,
    in_list: bool,
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

impl Member<'_, '_> {
    fn scalar<E: de::Error>(self, value: impl Display) -> Result<(), E> {
        if self.in_list {
            if matches!(self.key, "data" | "wangid") {
                write!(self.parent.text, "{value},").map_err(E::custom)?;
            }
            return Ok(());
        }
        self.state.growth.attribute(self.parent).map_err(E::custom)?;
        self.parent.set(self.key, value);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_, 'de> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // Written out in full, 1e300 would be sixty times its length in the file.
        match value.abs() {
            0.0 | 1e-6..1e16 => self.scalar(value),
            _ => self.scalar(format_args!("{value:e}")),
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        loop {
            let item = Member { state: &mut *self.state, parent: &mut *self.parent, in_list: true, ..self };
            if list.next_element_seed(item)?.is_none() {
                return Ok(());
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        // Of what a property's value may hold, the game reads only the items of a list.
        if self.key == "value" && !(self.in_list && self.parent.name == "properties") {
            return IgnoredAny.visit_map(members).map(drop);
        }
        if !self.in_list && matches!(self.key, "properties" | "tiles" | "tileproperties") {
            let message = "this is the JSON of Tiled before 1.2. Save it again from a newer Tiled.";
            return Err(de::Error::custom(message));
        }
        (self.state.growth.element(self.depth)).map_err(de::Error::custom)?;
        let mut element = Element::new(self.key, 0);
        while let Some(Key(key)) = members.next_key()? {
            if element.line == 0 {
                element.line = self.state.line_of(&key);
            }
            members.next_value_seed(Member {
                state: &mut *self.state,
                parent: &mut element,
                // A list repeats its key in every item. None of Tiled's is this long.
                key: if key.len() > 32 { "" } else { &key },
                depth: self.depth + 1,
                in_list: false,
            })?;
        }
        element.line = element.line.max(1);
        element.attributes.shrink_to_fit();
        element.children.shrink_to_fit();
        self.parent.children.push(element);
        Ok(())
    }
}
