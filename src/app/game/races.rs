//! Which ghost the player races: their own best run of the mission, or a friend's replay.

use super::Game;
use crate::app::battle::Origin;
use crate::app::ghost::Ghost;
use crate::app::screens::{self, LevelRequest, Request};
use crate::level::Level;
use crate::sim::Replay;
use std::rc::Rc;

#[derive(Default)]
pub struct Rivals {
    /// The key of the last mission, and the best run of it that is known.
    best: Option<(String, Option<Replay>)>,
    /// A friend's run, for as long as this level stays on the field.
    friend: Option<(Replay, Rc<Level>)>,
}

impl Game {
    /// Of a mission that one person is playing.
    fn key_on_field(&self) -> Option<String> {
        match &self.battle().origin {
            Origin::Listed(list, mission) if self.battle().sim.setup().seats == 1 => {
                Some(list.missions[*mission].key.clone())
            }
            _ => None,
        }
    }

    /// Gives a new battle its ghost, or asks for it.
    pub(super) fn summon_ghost(&mut self) {
        let level = self.battle().level.clone();
        let key = self.key_on_field();
        let Rivals { best, friend } = &mut self.rivals;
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

    /// Another window may have stored a better run, so this asks before anything is written.
    pub(super) fn offer_as_ghost(&mut self) {
        if let (Some(key), Some(run), Some(_)) =
            (self.key_on_field(), self.scene.battle.recording(), self.battle().win())
            && let Some((_, best)) = &mut self.rivals.best
            && best.as_ref().is_none_or(|best| run.ticks() < best.ticks())
        {
            *best = Some(run.clone());
            self.requests.push(Request::Level(LevelRequest::FetchGhost(key)));
        }
    }

    /// Takes what is stored for a mission, which may be nothing, and keeps the better of it and its own.
    pub fn receive_ghost(&mut self, key: &str, stored: &[u8]) {
        let battle = &self.suspended.as_ref().unwrap_or(&self.scene).battle;
        let Some((_, best)) = self.rivals.best.as_mut().filter(|(known, _)| known == key) else {
            return;
        };
        let stored = Replay::from_bytes(stored).ok().filter(|run| run.is_of(&battle.level));
        match (&best, stored) {
            (Some(own), stored) if stored.as_ref().is_none_or(|stored| own.ticks() < stored.ticks()) => {
                self.requests.push(Request::Level(LevelRequest::KeepGhost(
                    key.into(),
                    own.without_level().to_bytes(),
                )));
            }
            (_, stored) => *best = stored,
        }
        if self.battle().ghost.is_none()
            && self.battle().sim.ending().is_none()
            && self.key_on_field().is_some()
        {
            self.summon_ghost();
        }
    }

    /// A win counts for the mission if it is the one on the field, or an open one of the campaign.
    pub(super) fn race(&mut self, replay: Replay, level: Rc<Level>) {
        let is_raced = |mission: &usize| {
            self.campaign.missions[*mission].title == level.title
                && self.campaign.is_open(*mission, &self.profile.save)
                && (self.campaign.load)(*mission).level.is_some_and(|today| replay.is_of(&today))
        };
        let origin = match &self.battle().origin {
            origin @ (Origin::Listed(..) | Origin::Workbench) if replay.is_of(&self.battle().level) => {
                origin.clone()
            }
            _ => (0..self.campaign.missions.len())
                .find(is_raced)
                .map_or(Origin::Race, |mission| Origin::Listed(self.campaign.clone(), mission)),
        };
        self.profile.save.settings.ghost = true;
        self.rivals.friend = Some((replay, level.clone()));
        self.field(origin, level);
        self.show_only(screens::Briefing::default());
    }
}
