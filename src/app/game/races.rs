//! Which ghost the player races: their own best run of the mission, or a friend's replay.

use super::Game;
use crate::app::battle::Battle;
use crate::app::ghost::Ghost;
use crate::app::mode::Mode;
use crate::app::screens::{self, LevelRequest, Request};
use crate::level::Level;
use crate::replay::Replay;
use std::rc::Rc;

#[derive(Default)]
pub struct Rivals {
    /// The key of the last mission, and the best run of it that is known.
    best: Option<(String, Option<Replay>)>,
    /// The key of a mission whose stored ghost is of another version of its map.
    stale: Option<String>,
    /// A friend's run, for as long as this level stays on the field.
    friend: Option<(Replay, Rc<Level>)>,
}

impl Game {
    /// The key of the mission's ghost. Only a person who plays alone has one.
    fn ghost_key(&self) -> Option<String> {
        if self.battle().people() == 1 && !self.battle().is_online {
            self.battle().mode.record_key().map(String::from)
        } else {
            None
        }
    }

    /// Gives a new battle its ghost, or asks the host to fetch it.
    pub(super) fn load_ghost(&mut self) {
        let level = self.battle().level.clone();
        let key = self.ghost_key();
        let Rivals { best, stale, friend } = &mut self.rivals;
        self.scene.battle.has_stale_ghost = key.is_some() && *stale == key;
        friend.take_if(|(_, raced)| !Rc::ptr_eq(raced, &level));
        let own = key.and_then(|key| {
            best.take_if(|(known, run)| *known != key || run.as_ref().is_some_and(|run| !run.is_of(&level)));
            let (_, run) = best.get_or_insert_with(|| {
                self.requests.push(Request::Level(LevelRequest::FetchGhost(key.clone())));
                (key, None)
            });
            run.as_ref()
        });
        let run = friend.as_ref().map(|(run, _)| run).or(own);
        self.scene.battle.ghost = run.and_then(|run| Ghost::new(run, &level));
    }

    /// Keeps a win that beats the ghost. The shelf compares it with what another window may have stored.
    pub(super) fn offer_as_ghost(&mut self) {
        if let (Some(key), Some(run), Some(_)) =
            (self.ghost_key(), self.scene.battle.recording(), self.battle().win())
            && let Some((_, best)) = &mut self.rivals.best
            && best.as_ref().is_none_or(|best| run.ticks() < best.ticks())
        {
            *best = Some(run.clone());
            self.requests.push(Request::Level(LevelRequest::KeepGhost(key, Box::new(run.without_level()))));
        }
    }

    /// Takes a mission's stored ghost, which may be empty. It is raced unless this window has a better run.
    pub fn receive_ghost(&mut self, key: &str, stored: &[u8]) {
        let battle = &self.suspended.as_ref().unwrap_or(&self.scene).battle;
        let Some((_, best)) = self.rivals.best.as_mut().filter(|(known, _)| known == key) else {
            return;
        };
        match Replay::from_bytes(stored) {
            Ok(stored) if !stored.is_of(&battle.level) => self.rivals.stale = Some(key.into()),
            Ok(stored) if best.as_ref().is_none_or(|own| stored.ticks() < own.ticks()) => {
                *best = Some(stored)
            }
            _ => {}
        }
        if self.battle().ghost.is_none() && self.battle().ending().is_none() && self.ghost_key().is_some() {
            self.load_ghost();
        }
    }

    /// A win counts for the mission if it is the one on the field, or an open one of the campaign.
    pub(super) fn race(&mut self, replay: Replay, level: Rc<Level>) {
        let is_raced = |mission: &usize| {
            self.campaign.missions[*mission].title == level.title
                && self.campaign.is_open(*mission, &self.profile.save)
                && (self.campaign.load)(*mission).level.is_some_and(|today| replay.is_of(&today))
        };
        let Battle { mode, level: on_field, .. } = self.battle();
        let counts_here = mode.record_key().is_some() || mode.terms().reloads;
        let mode = if counts_here && replay.is_of(on_field) {
            mode.clone()
        } else {
            let mission = (0..self.campaign.missions.len()).find(is_raced);
            mission.map_or(Mode::Race, |mission| Mode::listed(self.campaign.clone(), mission))
        };
        self.profile.save.settings.ghost = true;
        self.rivals.friend = Some((replay, level.clone()));
        self.new_battle(mode, level);
        self.show_only(screens::Briefing::default());
    }
}
