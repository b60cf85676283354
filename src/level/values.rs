//! Property text to checked values, by the table in [`super::classes`].

use super::Color;
use super::classes::{Choices, Kind, Property};
use super::problem::{Severity, quoted};
use crate::order::Gather;
use std::collections::BTreeMap;

/// Properties as typed, by their lowercase names.
pub type Typed<'a> = BTreeMap<&'a str, &'a str>;

/// Problems whose place the caller knows.
pub type Remarks = Vec<(Severity, String)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Text(&'a str),
    Flag(bool),
    Number(f32),
    Colour(Color),
    /// An index into its list.
    Choice(usize),
}

/// The properties of one thing or map. One that is unset or unusable has its default, if any.
pub struct Values<'a>(Vec<(&'static str, Value<'a>)>);

impl<'a> Values<'a> {
    /// `owner` is what messages call the holder of the properties, such as "the map".
    pub fn read(typed: &Typed<'a>, known: &[Property], owner: &str, remarks: &mut Remarks) -> Self {
        let names = || known.iter().map(|property| property.name);
        for name in typed.keys().filter(|&&name| !names().any(|n| n == name)) {
            let (unknown, advice) = (quoted(name), suggestion(name, names()));
            let message = format!("{owner} has no property {unknown}, so it is ignored. {advice}");
            remarks.push((Severity::Warning, message));
        }
        let value_of = |property: &Property| {
            let text = typed.get(property.name).copied().unwrap_or_default();
            let given = property.parse(text).unwrap_or_else(|message| {
                remarks.push((property.severity(), message));
                None
            });
            Some((property.name, given.or_else(|| property.default_value())?))
        };
        Self(known.iter().filter_map(value_of).gather())
    }

    fn get(&self, name: &str) -> Option<Value<'a>> {
        let (_, value) = self.0.iter().find(|(known, _)| *known == name)?;
        Some(*value)
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        match self.get(name)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| value == Value::Flag(true))
    }

    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn count(&self, name: &str) -> Option<u32> {
        self.number(name).map(|number| number as u32)
    }

    pub fn colour(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Value::Colour(colour) => Some(colour),
            _ => None,
        }
    }

    pub fn choice<T: Copy>(&self, name: &str, values: &[T]) -> Option<T> {
        match self.get(name)? {
            Value::Choice(index) => values.get(index).copied(),
            _ => None,
        }
    }
}

impl Property {
    /// How serious a value is that this property cannot use.
    pub fn severity(&self) -> Severity {
        if self.is_added { Severity::Warning } else { Severity::Error }
    }

    pub fn default_value(&self) -> Option<Value<'static>> {
        self.parse(self.default).ok().flatten()
    }

    /// `None` is what Tiled saves for a property that was added but left unset.
    pub fn parse<'a>(&self, text: &'a str) -> Result<Option<Value<'a>>, String> {
        let text = text.trim();
        if text.is_empty() || matches!(self.kind, Kind::Object) && text == "0" {
            return Ok(None);
        }
        let value = match self.kind {
            Kind::Text | Kind::Object | Kind::Image => Some(Value::Text(text)),
            Kind::Flag => flag(text).map(Value::Flag),
            Kind::Whole { least, most } => number(text, least as f32, most as f32)
                .filter(|count| count.fract() == 0.0)
                .map(Value::Number),
            Kind::Number { least, most } => number(text, least, most).map(Value::Number),
            Kind::Colour => text.parse().ok().map(rgba).map(Value::Colour),
            Kind::Choice(choices) => choices.position(text).map(Value::Choice),
        };
        let (name, advice) = (self.name, || self.advice(text));
        let unusable = || format!("\"{name}\" cannot be {}. {}", quoted(text), advice());
        value.map(Some).ok_or_else(unusable)
    }

    fn advice(&self, text: &str) -> String {
        match self.kind {
            Kind::Text | Kind::Object | Kind::Image => String::new(),
            Kind::Flag => "Make it true or false.".into(),
            Kind::Whole { least, most } => {
                format!("Make it a whole number from {least} to {most}, or remove it.")
            }
            Kind::Number { least, most } => {
                format!("Make it a number from {least} to {most}, written like 2.5.")
            }
            Kind::Colour => "Make it a colour, written like #ff8800 or #80ff8800.".into(),
            Kind::Choice(choices) => suggestion(text, choices.values.iter().copied()),
        }
    }
}

impl Choices {
    fn position(&self, text: &str) -> Option<usize> {
        (self.values.iter()).position(|value| value.eq_ignore_ascii_case(text))
    }
}

pub fn flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn number(text: &str, least: f32, most: f32) -> Option<f32> {
    text.parse().ok().filter(|n| (least..=most).contains(n))
}

pub fn rgba(colour: tiled::Color) -> Color {
    [colour.red, colour.green, colour.blue, colour.alpha]
}

/// A sentence that offers the one of the `known` names that this is a typo of, or else lists them.
pub fn suggestion(name: &str, known: impl Iterator<Item = &'static str>) -> String {
    let name = name.trim().chars().take(32).collect::<String>().to_lowercase();
    let known: Vec<_> = known.collect();
    let slips = |known: &str| strsim::osa_distance(&name, known);
    match known.iter().min_by_key(|known| slips(known)) {
        Some(nearest) if slips(nearest) <= (nearest.len() / 3).clamp(1, 2) => {
            format!("Did you mean \"{nearest}\"?")
        }
        Some(_) => format!("The game knows: {}.", known.join(", ")),
        None => "Remove it.".into(),
    }
}
