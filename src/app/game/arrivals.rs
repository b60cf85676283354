//! What the game does with the levels and replays that reach it from outside. One that cannot be
//! opened is explained, and the battle stays as it was.

use super::Game;
use crate::app::mode::Mode;
use crate::app::next::Next;
use crate::app::platform::Arrival;
use crate::app::playlist::Playlist;
use crate::app::screens::{self, Message, OnArrival, Screen};
use crate::level::{Level, Loaded};
use crate::replay::{Replay, ReplayError};
use std::rc::Rc;

impl Game {
    /// Plays it on the present level if it was made there. With `choice`, one person's win may be raced instead.
    pub fn open_replay(&mut self, replay: Replay, choice: bool) {
        match replay.find_level(Some(&self.battle().level)).or_else(|_| replay.find_level(None)) {
            Ok(level) if choice && replay.setup().seats == 1 => {
                match screens::Offer::new(replay, Rc::new(level)) {
                    Ok(offer) => self.open(offer),
                    Err(error) => self.refuse_replay("The replay", error),
                }
            }
            Ok(level) => self.watch(replay, Rc::new(level), None),
            Err(error) => self.refuse_replay("The replay", error),
        }
    }

    pub(super) fn refuse_replay(&mut self, name: &str, error: ReplayError) {
        self.open(Message::trouble("It cannot be watched", format!("{name}: {error}.")));
    }

    pub fn receive(&mut self, arrival: Arrival) {
        let stays_on_top =
            |(screen, _): &mut (Box<dyn Screen>, _)| screen.on_arrival() == OnArrival::StayOnTop;
        let on_top: Vec<_> = self.scene.screens.extract_if(.., stays_on_top).collect();
        while self.screen().on_arrival() == OnArrival::Close {
            self.close();
        }
        self.take_in(arrival);
        for screen in on_top {
            self.interrupt();
            self.scene.screens.push(screen);
            self.screen_changed();
        }
    }

    fn take_in(&mut self, arrival: Arrival) {
        let choice = matches!(arrival, Arrival::Challenge(..));
        match arrival {
            Arrival::Saved(_) | Arrival::SavedInPack(..) if self.battle().is_online => {}
            Arrival::Trouble(why) => self.open(Message::trouble("It cannot be opened", why)),
            _ if self.battle().is_in_a_room() => self.ui.toast("Open that when this game is over.".into()),
            Arrival::Level(loaded) => self.open_designers(Mode::DesignersLevel, *loaded),
            Arrival::Saved(loaded) if matches!(self.battle().mode, Mode::DesignersLevel) => {
                self.reload_designers(*loaded)
            }
            Arrival::SavedInPack(key, loaded) if self.battle().mode.record_key() == Some(&key) => {
                self.reload_designers(*loaded)
            }
            Arrival::Saved(_) | Arrival::SavedInPack(..) => {}
            Arrival::Pack(list, None) => self.go(Next::Missions(list, None)),
            Arrival::Pack(list, Some(mission)) => {
                self.open_designers(Mode::listed(list.clone(), mission), (list.load)(mission))
            }
            Arrival::Mission(mission) if self.campaign.is_open(mission, &self.profile.save) => {
                self.brief(self.campaign.clone(), mission)
            }
            Arrival::Mission(_) => {}
            Arrival::Run(seed) => self.show_runs(Some(seed)),
            Arrival::Replay(name, bytes) | Arrival::Challenge(name, bytes) => {
                match Replay::from_bytes(&bytes) {
                    Ok(replay) => self.open_replay(replay, choice),
                    Err(error) => self.refuse_replay(&name, error),
                }
            }
        }
    }

    /// Puts a mission on the field, and opens a room for it. If no room opens, leaving the editor's level goes back there.
    pub fn invite_to(&mut self, list: Rc<Playlist>, mission: usize) {
        let loaded = (list.load)(mission);
        let mode =
            if self.editor.is_some() { Mode::Trying { by_bot: false } } else { Mode::listed(list, mission) };
        if self.load_battle(mode, loaded).is_some() {
            self.show_only(screens::Briefing::default());
            self.go(Next::Invite);
        }
    }

    /// A briefing is shown once, however often its level is given.
    fn open_designers(&mut self, mode: Mode, loaded: Loaded) {
        let Some(before) = self.load_battle(mode, loaded) else {
            return;
        };
        let words = |level: &Level| (level.briefing.clone(), level.source.makers_win());
        let briefing = words(&self.battle().level);
        if self.is_hosting() {
            self.offer_level();
        } else if briefing == Default::default()
            || before.terms().is_custom && words(&before.level) == briefing
        {
            self.show_only(screens::Playing::default());
        } else {
            self.show_only(screens::Briefing::default());
        }
    }

    fn reload_designers(&mut self, loaded: Loaded) {
        if let Some(before) = self.load_battle(self.battle().mode.clone(), loaded) {
            self.scene.battle.keep_view_of(&before);
            self.show_only(screens::Playing::default());
            if !self.devices.has_focus {
                self.interrupt();
            }
        }
    }
}
