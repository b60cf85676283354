//! XML that is written back just as it was read, except where it has been changed.

use crate::level::read::{Element, Fault};
use quick_xml::escape::{partial_escape, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use std::fmt::{self, Display};
use std::ops::Range;

/// An element. Each of its strings is XML as it stands in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tag {
    /// The spaces, comments and text between the previous tag and this one.
    pub(super) before: String,
    /// The name and the attributes.
    pub(super) head: String,
    pub(super) children: Vec<Tag>,
    /// What comes between the last child and the end tag.
    pub(super) text: String,
    /// Empty if the element closes itself.
    end: String,
    /// What follows the root element.
    after: String,
    /// The editor has added it in case it is needed, and does not save it until it is.
    pub(super) is_spare: bool,
}

impl Tag {
    pub(super) fn new(name: &str) -> Self {
        Self { head: name.to_owned(), ..Self::default() }
    }

    /// The root of a file.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        // The level reader finds what is malformed or over a limit, and says where.
        Element::parse(bytes)?;
        let xml = String::from_utf8_lossy(bytes);
        let start = xml.len() - xml.trim_start_matches('\u{feff}').len();
        if !xml[start..].trim_start().starts_with('<') {
            return Err(Fault::new(1, "only XML can be changed. Save the file from Tiled as TMX."));
        }
        let mut reader = quick_xml::Reader::from_str(&xml[start..]);
        let (mut open, mut copied) = (Vec::<Self>::new(), 0);
        loop {
            let event = reader.read_event().map_err(|error| Fault::new(1, error.to_string()))?;
            let end = start + reader.buffer_position();
            let started = |head: &[u8], brackets: &str| Self {
                before: xml[copied..end - head.len() - brackets.len()].into(),
                ..Self::new(&String::from_utf8_lossy(head))
            };
            let mut closed = match event {
                Event::Start(head) => {
                    open.push(started(&head, "<>"));
                    copied = end;
                    continue;
                }
                Event::Empty(head) => started(&head, "</>"),
                Event::End(_) => {
                    let (text, end) = xml[copied..end].rsplit_once('<').unwrap_or_default();
                    Self { text: text.into(), end: format!("<{end}"), ..open.pop().unwrap_or_default() }
                }
                Event::Eof => return Err(Fault::new(1, "the file has no element.")),
                _ => continue,
            };
            copied = end;
            let Some(parent) = open.last_mut() else {
                closed.after = xml[end..].into();
                return Ok(closed);
            };
            parent.children.push(closed);
        }
    }

    pub fn name(&self) -> &str {
        self.head.split_whitespace().next().unwrap_or_default()
    }

    /// Where in `head` an attribute's value is, without its quotes.
    fn span_of(&self, name: &str) -> Option<Range<usize>> {
        let mut attributes = Attributes::new(&self.head, self.name().len()).flatten();
        let value = attributes.find(|attribute| attribute.key.as_ref() == name.as_bytes())?.value;
        let start = value.as_ptr().addr() - self.head.as_ptr().addr();
        Some(start..start + value.len())
    }

    pub fn get(&self, name: &str) -> Option<String> {
        Some(unescape(&self.head[self.span_of(name)?]).ok()?.into())
    }

    /// Sets an attribute. A control character that XML cannot hold becomes U+FFFD.
    pub fn set(&mut self, name: &str, value: impl Display) -> &mut Self {
        let mut escaped = String::new();
        let span = self.span_of(name);
        let quote = span.as_ref().map_or('"', |span| self.head.as_bytes()[span.end].into());
        for c in partial_escape(&value.to_string()).chars() {
            match c {
                _ if c == quote || "\t\n\r".contains(c) => escaped += &format!("&#{};", u32::from(c)),
                ..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
                _ => escaped.push(c),
            }
        }
        match span {
            Some(span) => self.head.replace_range(span, &escaped),
            None => self.head += &format!(" {name}=\"{escaped}\""),
        }
        self
    }

    pub(super) fn remove(&mut self, name: &str) -> &mut Self {
        if let Some(span) = self.span_of(name)
            && let Some(start) = self.head[..span.start].rfind(name)
        {
            self.head.replace_range(self.head[..start].trim_end().len()..span.end + 1, "");
        }
        self
    }

    /// The last child of this name. If there is none, one is added before the others.
    pub(super) fn child(&mut self, name: &str) -> &mut Self {
        match self.children.iter().rposition(|child| child.name() == name) {
            Some(index) => &mut self.children[index],
            None => self.insert(0, Self::new(name)),
        }
    }

    /// Sets a custom property. `kind` is Tiled's name for its type, such as "int".
    pub fn set_property(&mut self, name: &str, kind: &str, value: impl Display) -> &mut Self {
        self.child("properties").put_property(name, kind, &value.to_string());
        self
    }

    /// The same, for a tag that is the list of properties. Returns the property.
    pub(super) fn put_property(&mut self, name: &str, kind: &str, value: &str) -> &mut Self {
        let own_key = name.trim().to_lowercase();
        let property = match self.children.iter().rposition(|other| key(other) == own_key) {
            Some(index) => &mut self.children[index],
            None => {
                let index = self.children.iter().take_while(|other| key(other) < own_key).count();
                self.insert(index, Self::new("property")).set("name", name)
            }
        };
        property.set("type", kind).set("value", value).set_text("");
        property
    }

    /// A custom property, by its lowercase name.
    pub(super) fn property(&self, name: &str) -> Option<&Self> {
        let lists = self.children.iter().filter(|child| child.name() == "properties");
        lists.flat_map(|list| &list.children).rfind(|property| key(property) == name)
    }

    pub(super) fn remove_property(&mut self, name: &str) {
        for list in self.children.iter_mut().filter(|child| child.name() == "properties") {
            list.unlist_property(name);
        }
        self.children.retain(|child| child.name() != "properties" || !child.children.is_empty());
    }

    /// The same, for a tag that is the list of properties.
    pub(super) fn unlist_property(&mut self, name: &str) {
        self.children.retain(|property| key(property) != name);
    }

    /// Of a property. Tiled writes one of several lines as text.
    pub(super) fn value(&self) -> String {
        self.get("value").unwrap_or_else(|| unescape(&self.text).unwrap_or_default().into())
    }

    /// Replaces all that is inside the element.
    pub(super) fn set_text(&mut self, text: &str) {
        self.children.clear();
        self.text = partial_escape(text).into();
        self.end = if text.is_empty() { String::new() } else { format!("</{}>", self.name()) };
    }

    /// The line end and the indent that come before this tag.
    fn line_start(&self) -> &str {
        let start = self.before.trim_end_matches([' ', '\t']);
        let line_end = start.strip_suffix("\r\n").or(start.strip_suffix('\n'));
        line_end.map_or("\n", |text| &self.before[text.len()..])
    }

    /// Gives the element an end tag on a line of its own, unless it has one.
    pub(super) fn expand(&mut self) -> &mut Self {
        if self.end.is_empty() {
            (self.text, self.end) = (self.line_start().into(), format!("</{}>", self.name()));
        }
        self
    }

    /// Adds a child on a line of its own, indented as Tiled does it.
    pub(super) fn insert(&mut self, index: usize, child: Self) -> &mut Self {
        self.children.insert(index, self.indented(child));
        &mut self.children[index]
    }

    pub(super) fn indented(&self, child: Self) -> Self {
        Self { before: format!("{} ", self.line_start()), ..child }
    }

    pub(super) fn push(&mut self, child: Self) -> &mut Self {
        self.insert(self.children.len(), child)
    }
}

/// The game ignores case and spaces in a property's name, and takes the last of two that are alike.
fn key(property: &Tag) -> String {
    property.get("name").unwrap_or_default().trim().to_lowercase()
}

impl Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.end.is_empty() && self.children.is_empty() { "/" } else { "" };
        write!(f, "{}<{}{slash}>", self.before, self.head)?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        if self.end.is_empty() && slash.is_empty() {
            write!(f, "{}</{}>", self.line_start(), self.name())?;
        }
        write!(f, "{}{}{}", self.text, self.end, self.after)
    }
}
