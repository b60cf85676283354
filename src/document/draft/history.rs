//! Undo and redo. Every edit is made of changes, and making a change gives the change that undoes it.

use super::Draft;
use crate::document::{Area, Tag};
use glam::IVec2;
use std::mem::{replace, take};

pub(super) enum Change {
    Cell {
        layer: u8,
        at: IVec2,
        gid: u32,
    },
    Child(Box<Splice>),
    /// The map's own attributes.
    Head(Box<str>),
    /// The map's cells, and how far its tiles move.
    Frame(Box<(Area, IVec2)>),
}

/// Takes a child out of a tag, puts one in, or both.
pub(super) struct Splice {
    pub parent: Vec<usize>,
    pub index: usize,
    pub removes: bool,
    pub adds: Option<Tag>,
}

#[derive(Default)]
pub(super) struct History {
    open: Vec<Change>,
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    revision: u64,
    /// Whether the open step's eraser takes the terrain too. Its first cell decides.
    pub digs: Option<bool>,
}

impl Draft {
    /// Ends the open step.
    pub fn commit(&mut self) {
        let history = &mut self.history;
        history.digs = None;
        if !history.open.is_empty() {
            history.open.shrink_to_fit();
            history.done.push(take(&mut history.open));
            history.undone.clear();
            history.revision += 1;
        }
    }

    /// Takes the open step back, with no trace.
    pub fn cancel(&mut self) {
        self.history.digs = None;
        let open = take(&mut self.history.open);
        self.revert(open);
    }

    pub fn undo(&mut self) -> bool {
        self.commit();
        let Some(step) = self.history.done.pop() else { return false };
        let step = self.revert(step);
        self.history.undone.push(step);
        self.history.revision += 1;
        true
    }

    pub fn redo(&mut self) -> bool {
        self.commit();
        let Some(step) = self.history.undone.pop() else { return false };
        let step = self.revert(step);
        self.history.done.push(step);
        self.history.revision += 1;
        true
    }

    /// Whether the open step has edits, which may yet be cancelled.
    pub fn is_mid_step(&self) -> bool {
        !self.history.open.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !(self.history.done.is_empty() && self.history.open.is_empty())
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty() && self.history.open.is_empty()
    }

    /// It rises with each step that is made, undone or redone.
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    fn revert(&mut self, step: Vec<Change>) -> Vec<Change> {
        step.into_iter().rev().map(|change| self.apply(change)).collect()
    }

    pub(super) fn change(&mut self, change: Change) {
        let undo = self.apply(change);
        self.history.open.push(undo);
    }

    fn apply(&mut self, change: Change) -> Change {
        self.is_checked = false;
        self.is_stale |= !matches!(change, Change::Cell { .. });
        match change {
            Change::Cell { layer, at, gid } => {
                let old = self.layers.replace(layer.into(), at, gid, self.area);
                self.unshown.entry((layer.into(), at.y, at.x)).or_insert(old);
                Change::Cell { layer, at, gid: old }
            }
            Change::Child(mut splice) => {
                let parent =
                    splice.parent.iter().fold(&mut self.document.map, |tag, index| &mut tag.children[*index]);
                let removed = splice.removes.then(|| parent.children.remove(splice.index));
                splice.removes = splice.adds.is_some();
                if let Some(added) = replace(&mut splice.adds, removed) {
                    parent.children.insert(splice.index, added);
                }
                Change::Child(splice)
            }
            Change::Head(head) => Change::Head(replace(&mut self.document.map.head, head.into()).into()),
            Change::Frame(frame) => {
                let (area, shift) = *frame;
                self.layers.tiles.iter_mut().for_each(|layer| layer.cells.first += shift);
                Change::Frame((replace(&mut self.area, area), -shift).into())
            }
        }
    }

    /// Puts a tile, or 0, in a cell of the map.
    pub(super) fn put(&mut self, layer: usize, at: IVec2, gid: u32) {
        if self.area.contains(at) && self.layers.get(layer, at) != gid {
            self.change(Change::Cell { layer: layer as u8, at, gid });
        }
    }

    /// `path` has the index of a child at each depth.
    pub(super) fn tag(&self, path: &[usize]) -> &Tag {
        path.iter().fold(&self.document.map, |tag, index| &tag.children[*index])
    }

    /// Replaces or, with `None`, removes the tag at a path.
    pub(super) fn replace_tag(&mut self, path: &[usize], tag: Option<Tag>) {
        if let Some((&index, parent)) = path.split_last()
            && tag.as_ref() != Some(self.tag(path))
        {
            self.change(Change::Child(
                Splice { parent: parent.into(), index, removes: true, adds: tag }.into(),
            ));
        }
    }

    pub(super) fn set_on_map(&mut self, attribute: &str, value: i64) {
        let mut map = Tag::new(&self.document.map.head);
        map.set(attribute, value);
        self.change(Change::Head(map.head.into()));
    }
}
