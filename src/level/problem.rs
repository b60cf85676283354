//! What is wrong with a level, worded for its designer.

use glam::IVec2;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level cannot be played.
    Error,
    Warning,
}

/// Displays as one line of plain text, safe to print: `yard.tmx:12: error: object 3: ...`.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    /// The cause, then what to do.
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub file: PathBuf,
    pub line: Option<u32>,
    /// The layer, object or tile, as Tiled shows it. Empty for the file as a whole.
    pub part: String,
    /// The same, for the editor to point at.
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Object { id: u32, line: u32 },
    Cell(IVec2),
}

impl Place {
    pub(crate) fn file(file: &Path) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub(crate) fn line(file: &Path, line: u32) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    pub(crate) fn within(mut self, part: impl Display) -> Self {
        let comma = if self.part.is_empty() { "" } else { ", " };
        self.part = format!("{}{comma}{part}", self.part);
        self
    }
}

impl Problem {
    pub(crate) fn error(place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, place, message: message.into() }
    }

    /// For a player, who is not reading a compiler's output: "The link was cut short."
    pub fn as_sentence(&self) -> String {
        let file = self.place.file.to_string_lossy();
        let file = file.strip_prefix("the ").map_or(file.to_string(), |rest| format!("The {rest}"));
        let sentence = match self.message.strip_prefix("it ") {
            Some(rest) => format!("{file} {rest}"),
            None => format!("{file}: {}", self.message),
        };
        Printable(&sentence).to_string()
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Place { file, line, part, .. } = &self.place;
        write!(f, "{}", Printable(&file.to_string_lossy()))?;
        if let Some(line) = line {
            write!(f, ":{line}")?;
        }
        f.write_str(match self.severity {
            Severity::Error => ": error: ",
            Severity::Warning => ": warning: ",
        })?;
        if !part.is_empty() {
            write!(f, "{}: ", Printable(part))?;
        }
        Printable(&self.message).fmt(f)
    }
}

/// Text from a file, with what would steer a terminal or reorder the line written as escapes.
pub struct Printable<'a>(pub &'a str);

impl Printable<'_> {
    pub fn is_unsafe(c: char) -> bool {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    }
}

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if Self::is_unsafe(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}

/// A name or value from a file, cut to a length that fits in a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// How often one message is listed, and how many of each severity, before the rest are counted.
const MOST_ALIKE: usize = 20;
const MOST_LISTED: usize = 500;

/// Collects problems. One mistake in a tile that is used all over must not bury the others.
#[derive(Default)]
pub(super) struct Problems {
    listed: Vec<Problem>,
    alike: BTreeMap<String, usize>,
    errors: Tally,
    warnings: Tally,
}

#[derive(Default)]
struct Tally {
    listed: usize,
    unlisted: usize,
}

impl Problems {
    pub fn error(&mut self, place: Place, message: impl Into<String>) {
        self.add(Severity::Error, place, message.into());
    }

    pub fn warn(&mut self, place: Place, message: impl Into<String>) {
        self.add(Severity::Warning, place, message.into());
    }

    pub fn add(&mut self, severity: Severity, place: Place, message: String) {
        let tally = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if tally.listed == MOST_LISTED || self.alike.get(&message) == Some(&MOST_ALIKE) {
            tally.unlisted += 1;
            return;
        }
        tally.listed += 1;
        *self.alike.entry(message.clone()).or_default() += 1;
        self.listed.push(Problem { severity, place, message });
    }

    /// Adds the problem that ended the reading, however many came before it.
    pub fn push(&mut self, problem: Problem) {
        self.listed.push(problem);
    }

    /// Errors first, each severity in the order found.
    pub fn finish(self, map: &Path) -> Vec<Problem> {
        let tallies =
            [(Severity::Error, self.errors, "errors"), (Severity::Warning, self.warnings, "warnings")];
        let mut problems = Vec::new();
        for (severity, Tally { unlisted, .. }, noun) in tallies {
            let listed = self.listed.iter().filter(|p| p.severity == severity);
            problems.extend(listed.cloned());
            problems.extend((unlisted > 0).then(|| Problem {
                severity,
                place: Place::file(map),
                message: format!("{unlisted} more {noun} are not listed. Fix those above first."),
            }));
        }
        problems
    }
}
