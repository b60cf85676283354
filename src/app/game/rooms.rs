//! Entering and leaving an online room, and following what happens in it.
//!
//! The host uses the ordinary menus. Where they would show a briefing, its level is offered to the room instead.

use super::Game;
use crate::app::battle::Battle;
use crate::app::mode::Mode;
use crate::app::online::{self, Online};
use crate::app::party::Party;
use crate::app::platform;
use crate::app::screens::{self, Message, Request};
use crate::app::sound::Clip;
use crate::app::ui::{CREAM, GOLD};
use crate::level::{Level, Objective};
use crate::net::{Code, Invitation, Refusal, Status, Stop, Trouble};
use crate::run::Run;
use crate::sim::{TICKS_PER_SECOND, checksum};
use glam::vec2;
use std::rc::Rc;

impl Game {
    /// The relay of a code that comes with no link.
    fn usual_relay(&self) -> Option<String> {
        let chosen = Some(&self.profile.save.settings.relay).filter(|relay| !relay.is_empty());
        self.relay.clone().or_else(platform::own_relay).or(chosen.cloned())
    }

    /// Opens a room for the level on the field, if there is one.
    pub fn invite(&mut self) {
        match self.relay.clone().or_else(platform::own_relay) {
            _ if self.online.is_some() => self.offer_level(),
            Some(relay) => self.open_room(&relay),
            None => self.open(screens::Hosting),
        }
    }

    pub fn open_room(&mut self, relay: &str) {
        let page = Some(platform::page_address()).filter(|page| page.starts_with("http"));
        // A page on https may not connect to a relay without it, so such a relay's own page is named.
        let page = page.filter(|page| !page.starts_with("https") || !relay.starts_with("http:"));
        match Invitation::new(relay, page.as_deref(), Code::new(platform::random_bytes())) {
            Ok(invitation) => self.enter(invitation, true),
            Err(why) => self.open(Message::trouble("The room cannot be opened", why.to_string())),
        }
    }

    /// Takes an invitation, or a code by itself.
    pub fn follow_invitation(&mut self, text: &str) {
        let (own, usual) = (platform::own_relay(), self.usual_relay());
        let is_own_page = text.starts_with(&platform::page_address());
        let read = match (&usual, Invitation::is_one(text)) {
            (_, true) => Invitation::parse(text, own.as_deref().filter(|_| is_own_page)),
            (Some(relay), false) => text.parse().and_then(|code| Invitation::new(relay, None, code)),
            (None, false) => {
                let why = "A code alone does not say where its room is. Paste the whole link, or give the relay too.";
                return self.open(Message::trouble("The room cannot be joined", why.into()));
            }
        };
        let mut invitation = match read {
            Ok(invitation) => invitation,
            Err(why) => return self.open(Message::trouble("The room cannot be joined", why.to_string())),
        };
        if own.is_some() {
            invitation.page = platform::page_address();
        }
        let is_usual =
            usual.is_some_and(|usual| Invitation::relay_address(&usual) == Ok(invitation.relay.clone()));
        let is_known = online::known(&invitation, &self.profile.save.settings).is_some();
        if self.online.as_ref().is_some_and(|online| online.invitation.code == invitation.code) {
            self.ui.toast("You are in that room.".into());
        } else if self.online.is_some() || text.contains("&relay=") && !is_usual && !is_known {
            self.open(screens::Joining(invitation));
        } else {
            self.enter(invitation, false);
        }
    }

    pub(super) fn enter(&mut self, invitation: Invitation, opens: bool) {
        if self.online.is_some() {
            self.leave_room();
        }
        let (people, settings) = (self.party.size(), &mut self.profile.save.settings);
        self.online =
            Some(Online::new(invitation, opens, people, platform::random_bytes(), settings, &self.dial));
        self.open(screens::Connecting);
    }

    /// Gives the seat up.
    pub(super) fn leave_room(&mut self) {
        let Some(online) = self.online.take() else { return };
        online.forget(&mut self.profile.save.settings);
        let has_entered = online.has_entered;
        online.client.leave();
        if has_entered { self.show_title() } else { self.stop_connecting() }
    }

    fn stop_connecting(&mut self) {
        self.scene
            .screens
            .retain(|(screen, _)| !screen.is::<screens::Connecting>() && !screen.is::<screens::Joining>());
        self.screen_changed();
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.has_entered && online.client.is_host())
    }

    /// Offers the level on the field, if this is the host and there is one, and shows the room.
    pub(super) fn offer_level(&mut self) {
        let is_offered = self.is_hosting() && self.battle().people() > 0 && !self.battle().is_online;
        let Battle { mode, level, .. } = &self.scene.battle;
        let mut refusal = None;
        if let Some(online) = self.online.as_mut().filter(|_| is_offered) {
            let (difficulty, key) =
                (mode.difficulty(&self.profile.save), mode.record_key().unwrap_or_default());
            refusal = online.client.pick(level, difficulty, key).err();
            online.offered = Some((mode.for_a_room(), checksum::of_level(level)));
        }
        self.show_title();
        if let Some(refusal) = refusal {
            self.open(Message::trouble("It cannot be played online", refusal.to_string()));
        }
    }

    /// For the host. Anyone else's is ignored by the room.
    pub(super) fn start_for_all(&mut self) {
        let (seed, bots) = (self.seeds.u64(..), self.party.bots as u8);
        if let Some(Online { client, .. }) = &mut self.online
            && let Some((_, level)) = client.picked()
        {
            client.start(seed, if level.objective == Objective::Versus { bots } else { 0 }, None);
        }
    }

    /// Call it in each frame, before the screen.
    pub(super) fn update_room(&mut self) {
        self.scene.battle.set_time(self.uptime);
        let Some(online) = &mut self.online else { return };
        online.client.update(self.uptime);
        match online.client.status().clone() {
            Status::Failed(trouble) => return self.lose_room(trouble),
            Status::Connected if !online.has_entered => {
                online.has_entered = true;
                online.remember(&mut self.profile.save.settings);
                self.stop_connecting();
                self.offer_level();
            }
            _ => {}
        }
        self.take_new_game();
        self.pass_on_news();
        if let Some(stop) = self.battle().stop() {
            self.explain(stop);
        } else if self.battle().is_online
            && self.battle().has_result()
            && self.screen().is::<screens::Paused>()
        {
            self.show_results();
        }
    }

    fn lose_room(&mut self, trouble: Trouble) {
        let Some(online) = self.online.take() else { return };
        if trouble == Trouble::Refused(Refusal::NoSuchRoom) {
            online.forget(&mut self.profile.save.settings);
        }
        if online.has_entered {
            self.show_title()
        } else {
            self.stop_connecting()
        }
        let heading =
            if online.has_entered { "You are out of the room" } else { "The room cannot be reached" };
        let (relay, code) = (online.invitation.relay_host(), online.invitation.code.spoken());
        self.open(Message::trouble(heading, format!("{trouble}\nRoom {code}, at {relay}.")));
        self.devices.ignore_combat_presses();
    }

    /// A game that starts takes the field, whatever was on it.
    fn take_new_game(&mut self) {
        let Some(online) = &mut self.online else { return };
        let (Some(shared), Some((pick, _))) = (online.client.play().cloned(), online.client.picked()) else {
            return;
        };
        let (key, play) = (pick.record_key.clone(), shared.borrow());
        let game = (play.game.number, play.restarts);
        let is_new = online.seen_game.replace(game) != Some(game);
        // One who has just come has no use for a game that is over, unless they played in it.
        if !is_new || play.game.is_over && play.own.is_empty() {
            return;
        }
        let (level, people) = (play.level.clone(), play.own.len());
        drop(play);
        // A tab that was hidden may not have seen the end of the game before.
        while self.battle().is_in_a_room() && self.battle().play().is_some_and(|play| play.game.is_over) {
            self.advance_unseen(0.0);
        }
        let (mode, level) = self.mode_of(level, key);
        // After a reload, the game has forgotten who sits at this screen.
        if self.party.size() < people {
            self.party = Party::of(people, &self.devices);
        }
        self.take_the_field(Battle::online(mode, level, shared, &self.party));
        self.scene.battle.set_time(self.uptime);
        self.show_only(screens::Playing::default());
    }

    /// The host has the mode that it chose the level in. For the others, it follows from where its medals go.
    /// A mission's medals are judged by this player's own copy of it.
    fn mode_of(&self, level: Rc<Level>, key: String) -> (Mode, Rc<Level>) {
        let (hash, save) = (checksum::of_level(&level), &self.profile.save);
        if let Some((mode, offered)) = self.online.as_ref().and_then(|online| online.offered.clone())
            && offered == hash
            && mode.run().is_none_or(|run| save.has_run(run))
        {
            return (mode, level);
        }
        if let Some(mission) = self.campaign.missions.iter().position(|mission| mission.key == key)
            && let Some(own) = (self.campaign.load)(mission).level
            && checksum::of_level(&own) == hash
        {
            return (Mode::Campaign(self.campaign.clone(), mission), Rc::new(own));
        }
        // A host who has reloaded has forgotten what they offered.
        let is_stage = |run: &Run| run.load().level.is_some_and(|stage| checksum::of_level(&stage) == hash);
        if self.is_hosting()
            && key.is_empty()
            && let Some(run) = save.runs().into_iter().find(is_stage)
        {
            return (Mode::Run(Rc::new(run)), level);
        }
        // Only a pack's keys have a slash, so no other level can pass for a mission.
        (Mode::Shared(key.contains('/').then_some(key)), level)
    }

    /// An online game goes on under a menu.
    pub(super) fn advance_unseen(&mut self, seconds: f32) {
        if self.battle().is_online && self.battle().ending().is_none() {
            self.scene.battle.advance(seconds);
            if self.battle().ending().is_some() {
                self.store_result();
            }
        }
    }

    fn pass_on_news(&mut self) {
        let is_in_lobby = self.screen().is::<screens::RoomLobby>();
        let is_playing = self.screen().is::<screens::Playing>();
        let (Some(online), battle) = (&mut self.online, &mut self.scene.battle) else { return };
        let (name, people) = (&self.profile.save.settings.name, self.party.size() as u8);
        online.client.describe(name, people);
        let news = online.news().join(" ");
        if !news.is_empty() {
            if is_in_lobby {
                // Its list shows the change.
                self.ui.sound = Some(Clip::Confirm);
            } else if is_playing && battle.is_online {
                battle.notice(news);
            } else {
                self.ui.toast(news);
            }
        }
        for (seat, signal) in online.client.take_signals() {
            if battle.is_online && seat < battle.sim.seats().len() {
                battle.show_signal(seat, signal);
            }
        }
        for signal in std::mem::take(&mut battle.signals_to_send) {
            if online.client.signal(signal, self.uptime) {
                battle.show_signal(battle.own.start, signal);
            }
        }
    }

    fn explain(&mut self, stop: Stop) {
        let replay = self.battle().play().map(|play| play.replay().to_bytes()).unwrap_or_default();
        self.show_title();
        self.devices.ignore_combat_presses();
        match stop {
            Stop::ByHost if self.is_hosting() => {}
            Stop::ByHost => self.ui.toast("The host has ended the game.".into()),
            Stop::TooLong => {
                let why =
                    "It has lasted as long as the host or the relay allows, which is 30 minutes at most.";
                self.open(Message::news("The game has been stopped", why.into()));
            }
            Stop::Desync(tick) => {
                let why = format!(
                    "Your game and another player's came out differently after {} seconds. That is a fault in \
                     Hull Down. Please report it with the replay, and start again.",
                    tick / TICKS_PER_SECOND
                );
                self.requests.push(Request::KeepDesync(why, replay));
            }
        }
    }

    /// Call it in each frame, after the screen.
    pub(super) fn show_room_status(&mut self) {
        let Some(online) = &mut self.online else { return };
        online.client.flush();
        let play = self.scene.battle.play().filter(|play| !play.is_finished());
        let (text, size) = match play.as_ref().map(|play| (play.is_catching_up(), play.countdown())) {
            _ if *online.client.status() == Status::Reconnecting => ("Reconnecting".into(), 18.0),
            Some((true, _)) => ("Catching up".into(), 18.0),
            Some((_, Some(seconds))) if self.screen().is_action() => (seconds.ceil().to_string(), 28.0),
            _ => return,
        };
        let (place, color) = (self.ui.size * vec2(0.5, 0.3), if size > 18.0 { GOLD } else { CREAM });
        self.ui.banner(&text, place, 300.0, size, color);
    }
}
