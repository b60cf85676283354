//! How members come, drop, come back and go.

use super::{Allowance, Link, LinkId, Room};
use crate::net::Refusal;
use crate::net::limits::{EMPTY, MEMBERS};
use crate::net::lobby::{Key, Lobby, MOST_BARRED, Member, MemberId, Presence, is_screen};
use crate::net::messages::{Hello, Secret, ToClient, Wish};
use sha2::{Digest, Sha256};
use std::time::Duration;

/// A member that has dropped stays the host, and is seated in a new game, for so long.
const RELOAD: Duration = Duration::from_secs(10);
/// A player's connection that has been silent for so long gives way to a new one with the same secret.
const STALE: Duration = Duration::from_secs(1);

pub fn key_of(secret: &Secret) -> Key {
    *Sha256::digest(secret).first_chunk().expect("the hash is longer than a key")
}

impl Room {
    pub(super) fn greet(&mut self, id: LinkId, hello: Box<Hello>, now: Duration) -> Result<(), Refusal> {
        let lobby = Lobby { version: hello.version.clone(), ..Lobby::default() };
        if !is_screen(&hello.name, hello.people) || !lobby.is_sound() {
            return Err(Refusal::Malformed);
        }
        match (&hello.wish, self.is_open()) {
            (Wish::Open, true) => return Err(Refusal::Taken),
            (Wish::Open, false) => *self = Self { lobby, outgoing: self.take_outgoing(), ..Self::default() },
            (Wish::Join, false) => return Err(Refusal::NoSuchRoom),
            (_, true) if hello.version != self.lobby.version => return Err(Refusal::OtherVersion),
            (_, true) if self.links.len() >= 2 * MEMBERS => return Err(Refusal::Full),
            _ => {}
        }
        self.restore_from(id, &hello, now)?;
        let allowance = Allowance::new(now);
        self.links.insert(
            id,
            Link { hello: Some(hello), member: None, heard: now, allowance, next_signal: now, done: None },
        );
        match self.restoring {
            Some(_) => self.finish_restoring(now),
            None => self.admit(id, now),
        }
        Ok(())
    }

    /// Answers a link's hello.
    pub(super) fn admit(&mut self, link: LinkId, now: Duration) {
        let Some(hello) = self.links.get_mut(&link).and_then(|link| link.hello.take()) else { return };
        let id = match self.place_for(&hello, now) {
            Ok(id) => id,
            Err(refusal) => return self.refuse(link, refusal, now),
        };
        if let Some(earlier) = self.link_of(id) {
            self.refuse(earlier, Refusal::Replaced, now);
        }
        self.dropped.remove(&id);
        let member = self.member_mut(id);
        (member.name, member.people, member.presence) = (hello.name, hello.people, Presence::Connected);
        self.tell_lobby();
        self.links.entry(link).and_modify(|link| link.member = Some(id));
        self.send(link, &ToClient::Welcome(id));
        self.bring_up_to_date(link, id, &hello.wish);
    }

    /// The member that the hello is from, who may be a new one.
    fn place_for(&mut self, hello: &Hello, now: Duration) -> Result<MemberId, Refusal> {
        let key = key_of(&hello.secret);
        if self.lobby.barred.contains(&key) {
            return Err(Refusal::Removed);
        }
        // Two tabs of one browser have one secret, and are two members unless one has left its tank.
        let is_theirs = |member: &&Member| {
            let is_playing = self.lobby.running().is_some_and(|game| !game.seats_of(member.id).is_empty());
            let has_left = |link| is_playing && now >= self.links[&link].heard + STALE;
            match hello.wish {
                Wish::Return { member: id, .. } => member.id == id,
                _ => self.link_of(member.id).is_none_or(has_left),
            }
        };
        let theirs = self.lobby.members.iter().filter(|member| member.key == key).filter(is_theirs);
        if let Some(member) = theirs.min_by_key(|member| self.link_of(member.id).is_some()) {
            return Ok(member.id);
        }
        if self.lobby.members.len() >= MEMBERS {
            let gone = self.lobby.members.iter().rfind(|member| self.can_forget(member));
            self.dismiss(gone.ok_or(Refusal::Full)?.id, now);
        }
        let (id, name, people) = (self.lobby.next_member, hello.name.clone(), hello.people);
        self.lobby.next_member += 1;
        let presence = Presence::Connected;
        self.lobby.members.push(Member { id, key, name, people, presence, is_ready: false, ping: 0 });
        Ok(id)
    }

    /// Sends what the client lacks. If its log is not the start of the room's, it gets all of that.
    fn bring_up_to_date(&mut self, link: LinkId, member: MemberId, wish: &Wish) {
        let (mut has_pick, mut from) = (false, 0);
        if let Wish::Return { lobby, pick, log_bytes, log_hash, .. } = wish {
            has_pick = *pick == self.lobby.pick;
            let hash = self.sealer.as_ref().and_then(|sealer| sealer.log.hash(*log_bytes));
            if self.lobby.has_game_of(lobby) && hash == Some(*log_hash) {
                from = *log_bytes;
            }
        }
        let mut messages = Vec::new();
        if !has_pick {
            messages.extend(self.pick.clone().map(ToClient::Pick));
        }
        // A game is over only after the last of its log. A newcomer has no use for the log of one that is.
        let mut unfinished = self.lobby.clone();
        if let (Some(game), Some(sealer)) = (&mut unfinished.game, &self.sealer)
            && (!game.is_over || !game.seats_of(member).is_empty() || matches!(wish, Wish::Return { .. }))
        {
            game.is_over = false;
            messages.push(ToClient::Lobby(unfinished));
            messages.extend(sealer.log.pages_from(from).map(|(from, bytes)| ToClient::Log { from, bytes }));
        }
        if self.lobby.running().is_none() {
            messages.push(ToClient::Lobby(self.lobby.clone()));
        }
        messages.iter().for_each(|message| self.send(link, message));
    }

    pub fn disconnect(&mut self, link: LinkId, now: Duration) {
        if let Some(member) = self.links.remove(&link).and_then(|link| link.member) {
            self.dropped.insert(member, now);
            let member = self.member_mut(member);
            (member.presence, member.is_ready) = (Presence::Dropped, false);
        }
    }

    /// Forgets a member. The bot has its seats until the game ends.
    pub(super) fn dismiss(&mut self, member: MemberId, now: Duration) {
        if let Some(link) = self.link_of(member) {
            self.refuse(link, Refusal::Removed, now);
        }
        self.lobby.members.retain(|other| other.id != member);
        self.dropped.remove(&member);
    }

    pub(super) fn remove(&mut self, guest: MemberId, host: MemberId, now: Duration) {
        let [Some(key), hosts] = [guest, host].map(|id| self.lobby.member(id).map(|member| member.key))
        else {
            return;
        };
        if Some(key) != hosts {
            self.lobby.barred.insert(0, key);
            self.lobby.barred.truncate(MOST_BARRED);
        }
        self.dismiss(guest, now);
    }

    pub(super) fn note_absences(&mut self, now: Duration) {
        for (id, since) in self.dropped.clone() {
            if now >= since + RELOAD {
                self.member_mut(id).presence = Presence::Gone;
            }
            if now >= since + EMPTY && self.lobby.member(id).is_some_and(|member| self.can_forget(member)) {
                self.dismiss(id, now);
            }
        }
    }

    fn can_forget(&self, member: &Member) -> bool {
        member.presence == Presence::Gone
            && self.lobby.running().is_none_or(|game| game.seats_of(member.id).is_empty())
    }

    fn link_of(&self, member: MemberId) -> Option<LinkId> {
        self.links.iter().find(|(_, link)| link.member == Some(member)).map(|(id, _)| *id)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> &mut Member {
        let member = self.lobby.members.iter_mut().find(|member| member.id == id);
        member.expect("a member's link and its time of dropping go with it")
    }
}
