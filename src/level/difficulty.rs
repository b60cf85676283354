//! Things that are there only on some difficulties.

use super::{Class, Level, Thing};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// From one difficulty up to another, with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Difficulties {
    pub from: Difficulty,
    pub up_to: Difficulty,
}

impl Difficulties {
    pub const ALL: Self = Self { from: Difficulty::Easy, up_to: Difficulty::Hard };

    pub fn include(self, difficulty: Difficulty) -> bool {
        (self.from..=self.up_to).contains(&difficulty)
    }
}

impl Level {
    pub fn varies_by_difficulty(&self) -> bool {
        self.things.iter().any(|thing| thing.difficulties != Difficulties::ALL)
    }

    /// As it is played. What is not there becomes a prop with no picture, so that indexes stay as they are.
    pub fn at(&self, difficulty: Difficulty) -> Cow<'_, Self> {
        if self.varies_by_difficulty() {
            Cow::Owned(Self { things: things_at(&self.things, difficulty), ..self.clone() })
        } else {
            Cow::Borrowed(self)
        }
    }
}

/// A rider is left out with the tank that carries it.
pub(super) fn things_at(all: &[Thing], difficulty: Difficulty) -> Vec<Thing> {
    let is_there = |index: usize| {
        let carrier = all[index].class.build().and_then(|build| build.mount);
        [index].into_iter().chain(carrier).all(|index| all[index].difficulties.include(difficulty))
    };
    let mut things = all.to_vec();
    for (index, thing) in things.iter_mut().enumerate() {
        thing.difficulties = Difficulties::ALL;
        if !is_there(index) {
            (thing.class, thing.picture, thing.wire) = (Class::Prop, None, None);
            (thing.shapes, thing.look, thing.bare) = (Vec::new(), Default::default(), false);
        }
    }
    wait_only_for(&mut things, is_there);
    things
}

/// Takes all but the `kept` things out of every `when`.
pub(super) fn wait_only_for(things: &mut [Thing], kept: impl Fn(usize) -> bool) {
    // Things that share a list go on sharing one. The old list is held, so that its address is not used again.
    let mut lists = BTreeMap::<_, [Arc<[usize]>; 2]>::new();
    for wire in things.iter_mut().filter_map(|thing| thing.wire.as_mut()) {
        let shortened =
            || [wire.when.clone(), wire.when.iter().copied().filter(|cause| kept(*cause)).collect()];
        wire.when = lists.entry(wire.when.as_ptr()).or_insert_with(shortened)[1].clone();
    }
}
