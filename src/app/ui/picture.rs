//! Pictures of levels. A screen only says which it wants; the host draws each one once, and keeps it.

use crate::level::Level;
use std::rc::{Rc, Weak};

/// What tells one level's picture from another's.
#[derive(Clone, Debug)]
pub enum Subject {
    Named(String),
    Loaded(Weak<Level>),
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(ours), Self::Named(theirs)) => ours == theirs,
            (Self::Loaded(ours), Self::Loaded(theirs)) => ours.ptr_eq(theirs),
            _ => false,
        }
    }
}

/// A level as the squad finds it at the start: the enemies that it does not know of are left out.
#[derive(Clone)]
pub struct Picture {
    pub subject: Subject,
    pub load: Rc<dyn Fn() -> Option<Rc<Level>>>,
    /// All of the map, and not only the ground round the start.
    pub is_whole: bool,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.subject.fmt(formatter)
    }
}

impl Picture {
    /// `load` is called when the picture's turn comes, so `key` must change whenever its level does.
    pub fn named(key: String, load: impl Fn() -> Option<Level> + 'static) -> Self {
        Self { subject: Subject::Named(key), load: Rc::new(move || load().map(Rc::new)), is_whole: false }
    }

    pub fn of(level: &Rc<Level>) -> Self {
        let level = Rc::downgrade(level);
        Self {
            subject: Subject::Loaded(level.clone()),
            load: Rc::new(move || level.upgrade()),
            is_whole: false,
        }
    }

    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }
}
