//! TMX, TSX and TX text to a tree.

use super::element::{CUT_SHORT, Element, Fault, Growth, Lines};
use crate::level::problem::quoted;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader};
use std::fmt::Display;

pub fn parse(text: &str) -> Result<Element, Fault> {
    // A last tag that was cut off would be reported as a misspelt one.
    let whole_tags = text.rfind('>').map_or("", |last| &text[..=last]);
    let mut reader = Reader::from_str(whole_tags);
    reader.expand_empty_elements(true);
    let mut lines = Lines::new(text.as_bytes());
    let mut tree = Tree::default();
    loop {
        let line = lines.at(reader.buffer_position());
        let step = match reader.read_event() {
            Ok(Event::Eof) | Err(Error::UnexpectedEof(_)) => break,
            Ok(event) => tree.take(event, line),

            Err(error) => Err(malformed(error)),
        };
        step.map_err(|message| Fault::new(line, message))?;
    }
    match tree.root {
        Some(root) if tree.open.is_empty() => Ok(root),
        _ => Err(Fault::new(lines.at(text.trim_end().len()), CUT_SHORT)),
    }
}

#[derive(Default)]
struct Tree {
    open: Vec<Element>,
    root: Option<Element>,
    growth: Growth,
    in_cell: bool,
}

impl Tree {
    fn take(&mut self, event: Event, line: u32) -> Result<(), String> {
        match event {
            Event::Start(tag) => self.open(&tag, line)?,
            Event::End(_) => self.close(),
            Event::Text(text) => self.add_text(&text.unescape().map_err(malformed)?),
            Event::CData(text) => self.add_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, line: u32) -> Result<(), String> {
        if self.root.is_some() || self.in_cell {
            return Err(malformed("an element stands where none can be"));
        }
        let holds_cells = |parent: &&mut Element| matches!(&*parent.name, "data" | "chunk");
        if let Some(data) = self.open.last_mut().filter(holds_cells)
            && tag.name().as_ref() == b"tile"
        {
            self.in_cell = true;
            return add_cell(data, tag);
        }
        self.growth.element(self.open.len())?;
        let mut element = Element::new(&String::from_utf8_lossy(tag.name().as_ref()), line);
        for attribute in tag.attributes() {
            self.growth.attribute(&element)?;
            let attribute = attribute.map_err(malformed)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref());
            let value = attribute.unescape_value().map_err(malformed)?;
            element.attributes.push((key.into(), value.into()));
        }
        self.open.push(element);
        Ok(())
    }

    fn close(&mut self) {
        if std::mem::take(&mut self.in_cell) {
            return;
        }
        let Some(mut element) = self.open.pop() else {
            return;
        };
        element.attributes.shrink_to_fit();
        element.children.shrink_to_fit();
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut()
            && !text.trim_start().is_empty()
        {
            element.text.push_str(text);
        }
    }
}

/// A layer in the XML encoding has an element for each cell, which is far cheaper held as CSV.
fn add_cell(data: &mut Element, tile: &BytesStart) -> Result<(), String> {
    let gid = tile.try_get_attribute("gid").map_err(malformed)?;
    let gid = gid.as_ref().map_or(&b"0"[..], |gid| &gid.value);
    data.text.push_str(&String::from_utf8_lossy(gid));
    data.text.push(',');
    Ok(())
}

fn malformed(cause: impl Display) -> String {
    let cause = quoted(&cause.to_string());
    format!("the XML is malformed: {cause}. Mend this line, or restore an earlier save.")
}
