//! A page has no files to edit in place, so there is never one of these.

use crate::document::Draft;
use crate::level::{Part, Problem, Win};
use std::path::PathBuf;

pub enum MapFile {}

#[rustfmt::skip]
impl MapFile {
    pub fn reopen(&self) -> Result<(Self, Draft), Problem> { match *self {} }
    pub fn with_text(&self, _: &Draft, _: &[u8]) -> Result<Draft, Problem> { match *self {} }
    pub fn marks(&self) -> (String, String) { match *self {} }
    pub fn is_there(&self) -> bool { match *self {} }
    pub fn has(&self, _: &[u8]) -> bool { match *self {} }
    pub fn has_changed(&mut self, _: bool) -> bool { match *self {} }
    pub fn save_as_copy(&mut self, _: &mut Draft) -> Result<(), String> { match *self {} }
    pub fn save(&mut self, _: &Draft) -> Result<(), String> { match *self {} }
    pub fn identity(&self) -> Option<(PathBuf, Vec<u8>)> { match *self {} }
    pub fn note_win(&self, _: &[Part], _: Win) -> Result<(), String> { match *self {} }
}
