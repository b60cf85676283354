//! A relay that lacks a room puts it together from what the returning clients have.
//!
//! Their logs are all beginnings of one log. So the room waits a moment for all of them, and takes the longest.

use super::members::key_of;
use super::{LinkId, Room, Sealer};
use crate::net::Refusal;
use crate::net::lobby::{MemberId, Presence};
use crate::net::messages::{Hello, ToClient, ToRoom, Wish};
use std::collections::BTreeSet;
use std::time::Duration;

/// How long it waits for a client that has not come back, or for the next piece of what one is sending.
const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST: Duration = Duration::from_secs(30);
/// Time for the clients to learn the new clock.
const RESUME_AFTER: Duration = Duration::from_millis(300);

pub struct Restoring {
    began: Duration,
    last_news: Duration,
    /// Those who were connected, by the newest lobby.
    awaited: BTreeSet<MemberId>,
    /// The longest log that anyone has.
    log_bytes: u32,
}

impl Room {
    /// Takes what a returning client has that the room lacks, unless the room is already running.
    pub(super) fn restore_from(&mut self, link: LinkId, hello: &Hello, now: Duration) -> Result<(), Refusal> {
        let Wish::Return { member, lobby, pick, log_bytes, .. } = &hello.wish else { return Ok(()) };
        let is_first = !self.is_open();
        if !is_first && self.restoring.is_none() {
            return Ok(());
        }
        let key = key_of(&hello.secret);
        if !lobby.is_sound() || lobby.member(*member).is_none_or(|member| member.key != key) {
            return Err(Refusal::Malformed);
        }
        if self.lobby.barred.contains(&key) && !is_first {
            return Err(Refusal::Removed);
        }
        let mut restoring = self.restoring.take().unwrap_or(Restoring {
            began: now,
            last_news: now,
            awaited: BTreeSet::new(),
            log_bytes: 0,
        });
        if is_first || lobby.revision > self.lobby.revision {
            self.pick.take_if(|_| self.lobby.pick != lobby.pick);
            if is_first || !self.lobby.has_game_of(lobby) {
                self.sealer = lobby.game.as_ref().map(|game| Sealer::new(game.seats.len(), now));
                restoring.log_bytes = 0;
            }
            self.lobby = lobby.clone();
            let connected = lobby.members.iter().filter(|member| member.presence == Presence::Connected);
            restoring.awaited = connected.map(|member| member.id).collect();
            self.dropped = lobby.members.iter().map(|member| (member.id, now)).collect();
        }
        let has = self.sealer.as_ref().map_or(0, |sealer| sealer.log.len());
        let offered = if self.lobby.has_game_of(lobby) { *log_bytes } else { 0 };
        restoring.log_bytes = restoring.log_bytes.max(offered);
        self.restoring = Some(restoring);
        let pick = self.pick.is_none() && pick.is_some() && *pick == self.lobby.pick;
        self.send(link, &ToClient::Restore { pick, log_from: (offered > has).then_some(has) });
        Ok(())
    }

    pub(super) fn take_upload(&mut self, message: ToRoom, now: Duration) -> Result<(), Refusal> {
        let game = self.lobby.game.as_ref().map(|game| game.number);
        match (message, &mut self.sealer) {
            (ToRoom::Level(pick), _) if self.lobby.pick == Some(pick.hash()) => self.pick = Some(pick),
            (ToRoom::Log { game: number, from, bytes }, Some(sealer)) if game == Some(number) => {
                let known = sealer.log.len().checked_sub(from).ok_or(Refusal::Malformed)?;
                if !sealer.log.extend(bytes.get(known as usize..).unwrap_or_default()) {
                    return Err(Refusal::Malformed);
                }
            }
            _ => return Ok(()),
        }
        if let Some(restoring) = &mut self.restoring {
            restoring.last_news = now;
        }
        self.finish_restoring(now);
        Ok(())
    }

    /// Lets everyone in, if it is time.
    pub(super) fn finish_restoring(&mut self, now: Duration) {
        let Some(Restoring { began, last_news, awaited, log_bytes }) = &self.restoring else { return };
        let wishes = || self.links.values().filter_map(|link| Some(&link.hello.as_ref()?.wish));
        let is_back = |id| wishes().any(|wish| matches!(wish, Wish::Return { member, .. } if member == id));
        let has_pick = self.pick.is_some() || self.lobby.pick.is_none();
        let has_log = self.sealer.as_ref().is_none_or(|sealer| sealer.log.len() >= *log_bytes);
        let is_whole = has_pick && has_log && awaited.iter().all(is_back);
        // A level is one message, which may take long to arrive.
        let has_waited = now >= *began + LONGEST || has_pick && now >= *last_news + PATIENCE;
        if !is_whole && !has_waited {
            return;
        }
        self.restoring = None;
        if !has_pick {
            (self.lobby.pick, self.lobby.game, self.sealer) = (None, None, None);
        }
        if let Some(sealer) = &mut self.sealer {
            sealer.resume(now + RESUME_AFTER);
        }
        for member in self.lobby.members.iter_mut().filter(|member| member.presence != Presence::Gone) {
            member.presence = Presence::Dropped;
        }
        for link in self.links.keys().copied().collect::<Vec<_>>() {
            self.admit(link, now);
        }
    }
}
