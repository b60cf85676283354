//! A Tiled file as a tree in the shape of TMX, whether it was XML or JSON.

use super::{json, xml};
use crate::level::limits;
use std::fmt::Write;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub line: u32,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

/// Why a file cannot be read any further.
#[derive(Debug)]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

impl Fault {
    pub fn new(line: u32, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { line, message }
    }
}

impl Element {
    pub fn new(name: &str, line: u32) -> Self {
        Self { name: name.to_owned(), line, ..Self::default() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(Fault::new(
                1,
                "this is a zip. \"play\" and \"check\" take a pack; here, unzip it and name a map.",
            ));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = Lines::new(bytes).at(error.valid_up_to());
            let not_text = "this is not UTF-8 text. Save the file as UTF-8, as Tiled does.";
            Fault::new(line, error.error_len().map_or(CUT_SHORT, |_| not_text))
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let conflict = text.find("\n<<<<<<< ").map(|at| at + 1);
        if let Some(at) = conflict.or(text.starts_with("<<<<<<< ").then_some(0)) {
            let line = Lines::new(text.as_bytes()).at(at);
            let message = "a merge conflict starts here. Keep one side and delete the markers.";
            return Err(Fault::new(line, message));
        }
        match text.trim_start().chars().next() {
            Some('<') => xml::parse(text),
            Some('{') => json::parse(text),
            Some(_) => Err(Fault::new(1, "this is neither XML nor JSON. Choose a file that Tiled saved.")),
            None => Err(Fault::new(1, "the file is empty. Save it again from Tiled.")),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.to_owned(), value.to_string()));
    }

    pub fn set_if_absent(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value);
        self
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn take_children(&mut self, name: &str) -> Vec<Self> {
        let named = |child: &mut Self| child.name == name;
        self.children.extract_if(.., named).collect()
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.line, message)
    }

    /// This element and all below it.
    pub fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    pub fn write_xml(self, out: &mut String) {
        let name = self.name;
        // Writing to a string cannot fail.
        let _ = write!(out, "<{name}");
        for (key, value) in &self.attributes {
            let _ = write!(out, " {key}=\"{}\"", quick_xml::escape::escape(value));
        }
        // `tiled` misreads a tileset reference unless it closes itself.
        if self.children.is_empty() && self.text.is_empty() {
            return out.push_str("/>");
        }
        out.push('>');
        out.push_str(&quick_xml::escape::escape(&self.text));
        for child in self.children {
            child.write_xml(out);
        }
        let _ = write!(out, "</{name}>");
    }
}

/// Line numbers for offsets that only grow.
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> u32 {
        let offset = offset.clamp(self.offset, self.text.len());
        let passed = &self.text[self.offset..offset];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.offset = offset;
        self.line
    }
}

/// Keeps a tree small enough to hold and shallow enough to walk, while it is being parsed.
#[derive(Default)]
pub struct Growth {
    nodes: usize,
}

impl Growth {
    /// Room for the deepest groups with an object's nested properties inside them.
    const DEPTH: usize = limits::GROUP_DEPTH + 24;
    const ATTRIBUTES: usize = 64;

    pub fn element(&mut self, depth: usize) -> Result<(), String> {
        if depth > Self::DEPTH {
            return Err(too_deep());
        }
        self.node()
    }

    pub fn attribute(&mut self, of: &Element) -> Result<(), String> {
        if of.attributes.len() >= Self::ATTRIBUTES {
            return Err("this has more attributes than Tiled writes. Save the file from Tiled.".into());
        }
        self.node()
    }

    fn node(&mut self) -> Result<(), String> {
        self.nodes += 1;
        if self.nodes > limits::NODES {
            return Err(format!(
                "the file has more than {} elements and attributes, and a map may have {} \
                 objects. Split it into smaller levels.",
                limits::NODES,
                limits::OBJECTS
            ));
        }
        Ok(())
    }
}

pub fn too_deep() -> String {
    let limit = limits::GROUP_DEPTH;
    format!("groups are nested deeper than the limit of {limit}. Ungroup some layers.")
}

pub const CUT_SHORT: &str =
    "the file ends too early: it is truncated or only half written. Save it again from Tiled.";
