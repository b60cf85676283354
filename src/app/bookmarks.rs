//! Copies of a replay, made as it plays, so that seeking starts from a nearby moment.

use crate::replay::Playback;
use crate::sim::{Match, TICKS_PER_SECOND};
use crate::view::{Cosmetics, Stage};

/// A long replay spaces its copies further apart, so that memory stays bounded.
const MOST: u32 = 32;
const LEAST_SPACING: u32 = 5 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Bookmark {
    pub game: Match,
    pub playback: Playback,
    /// The tracks and wrecks, unless nothing had been drawn yet.
    pub cosmetics: Option<Cosmetics>,
}

/// In the order of their ticks, from tick 0.
#[derive(Default)]
pub struct Bookmarks(Vec<Bookmark>);

impl Bookmarks {
    /// Call before each tick.
    pub fn add_if_due(&mut self, game: &Match, playback: &Playback, stage: Option<&Stage>) {
        let spacing = LEAST_SPACING.max(playback.replay().ticks().div_ceil(MOST));
        if game.ticks() == self.0.len() as u32 * spacing {
            let cosmetics = stage.map(|stage| stage.cosmetics().clone());
            self.0.push(Bookmark { game: game.clone(), playback: playback.clone(), cosmetics });
        }
    }

    /// The one to play on from to get to `tick`, unless it is quicker to play on from `now`.
    pub fn on_the_way(&self, now: u32, tick: u32) -> Option<&Bookmark> {
        let last = self.0.iter().rfind(|bookmark| bookmark.game.ticks() <= tick)?;
        (tick < now || last.game.ticks() > now).then_some(last)
    }
}
