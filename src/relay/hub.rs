//! All the rooms of one relay, and the limits across them. Bytes and the time go in, and bytes come out.

use super::callers::{Address, Full, Quota, Tries};
use super::limits::*;
use super::outbox::{Outbox, Piece};
use crate::net::{Code, LinkId, Outgoing, Refusal, Room};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// How often the hub looks for silent links and ended rooms.
const SWEEP_TIME: Duration = Duration::from_secs(1);
/// How many of the addresses that it has let in a room remembers.
const KNOWN_ADDRESSES: usize = 32;

pub struct Hub {
    rooms: HashMap<Code, Hosted>,
    links: HashMap<LinkId, Link>,
    /// When each room next needs the time.
    alarms: BTreeSet<(Duration, Code)>,
    /// The links that have been given something to send, or refused.
    stirred: Vec<LinkId>,
    /// The bytes that wait for all the links that are in rooms.
    backlog: usize,
    room_quota: Quota,
    link_quota: Quota,
    tries: Tries,
    last_link: LinkId,
    next_sweep: Duration,
}

struct Hosted {
    room: Room,
    opener: Address,
    /// These know the code, so they come back without spending a try.
    known: VecDeque<Address>,
    links: Vec<LinkId>,
    alarm: Option<Duration>,
}

struct Link {
    code: Code,
    address: Address,
    outbox: Outbox,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The room has not answered it yet.
    Knocking {
        since: Duration,
    },
    Inside,
    /// The room is done with it. If it was refused, that is the last thing in its outbox.
    Out,
}

impl Default for Hub {
    fn default() -> Self {
        Self {
            rooms: HashMap::new(),
            links: HashMap::new(),
            alarms: BTreeSet::new(),
            stirred: Vec::new(),
            backlog: 0,
            room_quota: Quota::new(ROOMS, ROOMS_FOR_AN_ADDRESS),
            link_quota: Quota::new(LINKS, LINKS_FOR_AN_ADDRESS),
            tries: Tries::default(),
            last_link: 0,
            next_sweep: Duration::ZERO,
        }
    }
}

fn refusal_for(full: Full) -> Refusal {
    match full {
        Full::ForAll => Refusal::Busy,
        Full::ForAddress => Refusal::Crowded,
    }
}

impl Hub {
    /// Returns the new link's number, which must go to [`Self::disconnect`] in the end.
    pub fn connect(&mut self, code: Code, address: Address, now: Duration) -> Result<LinkId, Refusal> {
        // Every answer tells whether the room exists, so a right guess costs as much as a wrong one.
        let is_known = self.rooms.get(&code).is_some_and(|hosted| hosted.known.contains(&address));
        if !is_known && !self.tries.spend(address, now) {
            return Err(Refusal::TooManyTries);
        }
        self.link_quota.take(Some(address)).map_err(refusal_for)?;
        if !self.rooms.contains_key(&code)
            && let Err(full) = self.room_quota.take(Some(address))
        {
            self.link_quota.give_back(Some(address));
            return Err(refusal_for(full));
        }
        self.last_link += 1;
        let hosted = self.rooms.entry(code).or_insert_with(|| Hosted {
            room: Room::default(),
            opener: address,
            known: VecDeque::new(),
            links: Vec::new(),
            alarm: None,
        });
        hosted.links.push(self.last_link);
        let stage = Stage::Knocking { since: now };
        self.links.insert(self.last_link, Link { code, address, outbox: Outbox::default(), stage });
        Ok(self.last_link)
    }

    pub fn receive(&mut self, link: LinkId, bytes: &[u8], now: Duration) {
        if let Some(code) = self.room_of(link)
            && let Some(hosted) = self.rooms.get_mut(&code)
        {
            hosted.room.receive(link, bytes, now);
            self.settle(code, now);
        }
    }

    /// Puts a link out of its room, and tells it why.
    pub fn refuse(&mut self, link: LinkId, refusal: Refusal, now: Duration) {
        if let Some(code) = self.room_of(link) {
            self.put_out(link, refusal, now);
            self.settle(code, now);
        }
    }

    pub fn disconnect(&mut self, link: LinkId, now: Duration) {
        if let Some(code) = self.take_out(link, now) {
            self.settle(code, now);
        }
        if let Some(gone) = self.links.remove(&link) {
            self.link_quota.give_back(Some(gone.address));
        }
    }

    /// Does whatever is due.
    pub fn advance(&mut self, now: Duration) {
        let due = self.alarms.iter().take_while(|(time, _)| *time <= now);
        let mut codes: Vec<Code> = due.map(|(_, code)| *code).collect();
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP_TIME;
            self.sweep(now);
            codes = self.rooms.keys().copied().collect();
        }
        for code in codes {
            if let Some(hosted) = self.rooms.get_mut(&code) {
                hosted.room.advance(now);
                self.settle(code, now);
            }
        }
    }

    /// When [`Self::advance`] next has something to do.
    pub fn next_due(&self) -> Duration {
        self.alarms.first().map_or(self.next_sweep, |(time, _)| self.next_sweep.min(*time))
    }

    /// The links that have something new for [`Self::take_piece`].
    pub fn take_stirred(&mut self) -> impl Iterator<Item = LinkId> {
        self.stirred.drain(..)
    }

    pub fn take_piece(&mut self, link: LinkId, now: Duration) -> Option<Piece> {
        let link = self.links.get_mut(&link)?;
        let piece = link.outbox.take(now)?;
        if link.stage != Stage::Out {
            self.backlog -= piece.as_ref().len();
        }
        Some(piece)
    }

    /// If so, its socket is to be closed once its pieces are sent.
    pub fn is_refused(&self, link: LinkId) -> bool {
        self.room_of(link).is_none()
    }

    pub fn rooms_and_links(&self) -> (usize, usize) {
        (self.rooms.len(), self.links.len())
    }

    fn room_of(&self, link: LinkId) -> Option<Code> {
        self.links.get(&link).filter(|link| link.stage != Stage::Out).map(|link| link.code)
    }

    fn sweep(&mut self, now: Duration) {
        self.tries.forget_the_rested(now);
        let fault = |link: &Link| match link.stage {
            Stage::Knocking { since } if now > since + FIRST_MESSAGE_TIME => Some(Refusal::Idle),
            Stage::Inside if link.outbox.is_clogged(now) => Some(Refusal::SlowReader),
            _ => None,
        };
        let faults: Vec<_> = self.links.iter().filter_map(|(id, link)| Some((*id, fault(link)?))).collect();
        for (link, refusal) in faults {
            self.put_out(link, refusal, now);
        }
    }

    /// Follows every call into a room: delivers what it has said, then sets its alarm or forgets it.
    fn settle(&mut self, code: Code, now: Duration) {
        // Putting a link out makes the room tell the others.
        while let Some(hosted) = self.rooms.get_mut(&code)
            && let outgoing = hosted.room.take_outgoing()
            && !outgoing.is_empty()
        {
            for item in outgoing {
                match item {
                    Outgoing::Send(link, message) => self.deliver(link, message, now),
                    Outgoing::Refuse(link, refusal) => self.put_out(link, refusal, now),
                }
            }
        }
        let Some(hosted) = self.rooms.get_mut(&code) else { return };
        let is_over = hosted.links.is_empty() && (!hosted.room.is_open() || hosted.room.is_over(now));
        let alarm = if is_over { None } else { hosted.room.next_due() };
        if alarm != hosted.alarm {
            if let Some(time) = std::mem::replace(&mut hosted.alarm, alarm) {
                self.alarms.remove(&(time, code));
            }
            self.alarms.extend(alarm.map(|time| (time, code)));
        }
        if is_over {
            self.room_quota.give_back(Some(hosted.opener));
            self.rooms.remove(&code);
        }
    }

    fn deliver(&mut self, id: LinkId, message: Arc<[u8]>, now: Duration) {
        let Some(link) = self.links.get_mut(&id).filter(|link| link.stage != Stage::Out) else { return };
        if std::mem::replace(&mut link.stage, Stage::Inside) != Stage::Inside
            && let Some(hosted) = self.rooms.get_mut(&link.code)
        {
            hosted.known.retain(|known| *known != link.address);
            hosted.known.push_front(link.address);
            hosted.known.truncate(KNOWN_ADDRESSES);
        }
        self.backlog += message.len();
        link.outbox.push(message, now);
        self.stirred.push(id);
        if link.outbox.is_clogged(now) {
            self.put_out(id, Refusal::SlowReader, now);
        } else if self.backlog > ALL_BACKLOGS_BYTES {
            let inside = self.links.iter().filter(|(_, link)| link.stage == Stage::Inside);
            let slowest = inside.max_by_key(|(_, link)| link.outbox.bytes()).map_or(id, |(id, _)| *id);
            self.put_out(slowest, Refusal::SlowReader, now);
        }
    }

    fn put_out(&mut self, id: LinkId, refusal: Refusal, now: Duration) {
        if self.take_out(id, now).is_some()
            && let Some(link) = self.links.get_mut(&id)
        {
            link.outbox.drop_backlog();
            link.outbox.push(refusal.to_bytes().into(), now);
            self.stirred.push(id);
        }
    }

    /// Returns the room that the link was in, if it was still in one.
    fn take_out(&mut self, id: LinkId, now: Duration) -> Option<Code> {
        let link = self.links.get_mut(&id).filter(|link| link.stage != Stage::Out)?;
        link.stage = Stage::Out;
        self.backlog -= link.outbox.bytes();
        let hosted = self.rooms.get_mut(&link.code)?;
        hosted.links.retain(|other| *other != id);
        hosted.room.disconnect(id, now);
        Some(link.code)
    }
}
