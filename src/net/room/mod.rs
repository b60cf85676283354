//! A room on a relay. It admits members, owns the clock, and seals their inputs. It never runs the rules.

mod allowance;
mod members;
mod restoring;
mod sealing;

use super::limits::{self, BETWEEN_SIGNALS, EMPTY, IDLE};
use super::lobby::{Game, Lobby, MemberId, is_screen};
use super::messages::{Hello, Pick, ToClient, ToRoom};
use super::{Refusal, Signal};
use allowance::Allowance;
use restoring::Restoring;
use sealing::Sealer;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// Time for everyone to load the level and find their tank.
const COUNTDOWN: Duration = Duration::from_millis(2000);
/// How often the room looks for members that have gone, and tells all of small changes.
const ROUNDS: Duration = Duration::from_millis(100);
/// Pings change all the time, so they are told less often.
const PINGS_EVERY: Duration = Duration::from_secs(2);
/// The end of a game does not wait for a player who has been silent for so long.
const SILENT: Duration = Duration::from_secs(2);

/// The relay's name for a connection.
pub type LinkId = u64;

#[derive(Debug)]
pub enum Outgoing {
    Send(LinkId, Arc<[u8]>),
    /// The room has forgotten the link. Tell it why, and close it.
    Refuse(LinkId, Refusal),
}

struct Link {
    /// Kept until it is answered, which waits while the room is being restored.
    hello: Option<Box<Hello>>,
    member: Option<MemberId>,
    heard: Duration,
    allowance: Allowance,
    next_signal: Duration,
    /// The game that it has seen end.
    done: Option<u32>,
}

#[derive(Default)]
pub struct Room {
    lobby: Lobby,
    /// The lobby as the members last heard it.
    told: Lobby,
    pick: Option<Pick>,
    /// For the lobby's game.
    sealer: Option<Sealer>,
    links: BTreeMap<LinkId, Link>,
    /// When each member that has no link lost it.
    dropped: BTreeMap<MemberId, Duration>,
    restoring: Option<Restoring>,
    outgoing: Vec<Outgoing>,
    next_rounds: Duration,
    next_pings: Duration,
    pings: BTreeMap<MemberId, u16>,
}

impl Room {
    /// False until a first message has opened or restored it.
    pub fn is_open(&self) -> bool {
        !self.lobby.members.is_empty()
    }

    /// Whether it can be forgotten.
    pub fn is_over(&self, now: Duration) -> bool {
        self.links.is_empty() && self.dropped.values().all(|since| now >= *since + EMPTY)
    }

    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }

    /// When [`Room::advance`] next has work.
    pub fn next_due(&self) -> Option<Duration> {
        let seal = self.running().map(|(_, sealer)| sealer.next_due());
        self.is_open().then(|| seal.map_or(self.next_rounds, |seal| seal.min(self.next_rounds)))
    }

    pub fn receive(&mut self, link: LinkId, bytes: &[u8], now: Duration) {
        if let Err(refusal) = self.take(link, bytes, now) {
            self.refuse(link, refusal, now);
        }
    }

    pub fn advance(&mut self, now: Duration) {
        self.seal(now);
        if now < self.next_rounds {
            return;
        }
        self.next_rounds = now + ROUNDS;
        while let Some((&idle, _)) = self.links.iter().find(|(_, link)| now >= link.heard + IDLE) {
            self.refuse(idle, Refusal::Idle, now);
        }
        self.finish_restoring(now);
        if self.restoring.is_none() {
            self.note_absences(now);
            self.end_if_all_are_done(now);
            if now >= self.next_pings {
                self.next_pings = now + PINGS_EVERY;
                self.note_pings();
            }
            self.tell_lobby();
        }
    }

    fn take(&mut self, id: LinkId, bytes: &[u8], now: Duration) -> Result<(), Refusal> {
        if bytes.len() > limits::MESSAGE_BYTES {
            return Err(Refusal::TooLarge);
        }
        let message = ToRoom::from_bytes(bytes)?;
        if let ToRoom::Pick(pick) | ToRoom::Level(pick) = &message
            && (pick.level.len() > limits::LEVEL_BYTES || pick.record_key.len() > limits::RECORD_KEY_BYTES)
        {
            return Err(Refusal::TooLarge);
        }
        let Some(link) = self.links.get_mut(&id) else {
            let ToRoom::Hello(hello) = message else { return Err(Refusal::Malformed) };
            return self.greet(id, hello, now);
        };
        link.heard = now;
        if !link.allowance.spend(bytes.len(), now) {
            return Err(Refusal::TooFast);
        }
        match link.member {
            Some(member) => self.hear(id, member, message, now),
            None => self.take_upload(message, now),
        }
    }

    /// A message that has been overtaken, such as one about the last game or from the last host, is ignored.
    fn hear(&mut self, link: LinkId, from: MemberId, message: ToRoom, now: Duration) -> Result<(), Refusal> {
        let is_host = self.lobby.host() == Some(from);
        let running = self.lobby.running().map(|game| game.number);
        let seats = self.lobby.game.as_ref().map_or(0..0, |game| game.seats_of(from));
        match (message, &mut self.sealer) {
            (ToRoom::Hello(_), _) => return Err(Refusal::Malformed),
            (ToRoom::Ping { sent, ping }, sealer) => {
                let game_time = running.and(sealer.as_ref()).map(|sealer| sealer.milliseconds(now));
                self.pings.insert(from, ping);
                self.send(link, &ToClient::Pong { sent, game_time });
            }
            (ToRoom::Inputs { game, tick, inputs }, Some(sealer)) if running == Some(game) => {
                if inputs.len() != seats.len() {
                    return Err(Refusal::Malformed);
                }
                seats.zip(inputs).for_each(|(seat, input)| sealer.give(seat, tick, input));
            }
            (ToRoom::Hash { game, tick, hash }, Some(sealer)) if running == Some(game) => {
                let is_taken = !seats.is_empty() && sealer.takes_hash(seats.start, tick);
                if is_taken {
                    self.tell_all_but(Some(link), &ToClient::Hash { tick, hash });
                }
            }
            (ToRoom::Done { game, end }, _) if running == Some(game) => {
                let was_done = self.links.get_mut(&link).and_then(|link| link.done.replace(game)) == running;
                if let Some((tick, hash)) = end.filter(|_| !was_done && !seats.is_empty()) {
                    self.tell_all_but(Some(link), &ToClient::End(tick, hash));
                }
            }
            (ToRoom::Signal(signal), _) if !seats.is_empty() => {
                self.pass_on(link, seats.start as u8, signal, now)
            }
            (ToRoom::Describe { name, people, is_ready }, _) => {
                if !is_screen(&name, people) {
                    return Err(Refusal::Malformed);
                }
                let member = self.member_mut(from);
                (member.name, member.people, member.is_ready) = (name, people, is_ready);
            }
            (ToRoom::Leave, _) => self.dismiss(from, now),
            (ToRoom::Pick(pick), _) if is_host => self.offer(pick),
            (ToRoom::Start { seed, bots, most_ticks }, _) if is_host && self.pick.is_some() => {
                self.start(seed, bots, most_ticks, now);
            }
            (ToRoom::Stop, _) if is_host => self.stop(),
            (ToRoom::Remove(guest), _) if is_host && guest != from => self.remove(guest, from, now),
            _ => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, from: LinkId, seat: u8, signal: Signal, now: Duration) {
        if let Some(link) = self.links.get_mut(&from).filter(|link| now >= link.next_signal) {
            // The sender waits twice as long, so that jitter loses none.
            link.next_signal = now + BETWEEN_SIGNALS / 2;
            self.tell_all_but(Some(from), &ToClient::Signal(seat, signal));
        }
    }

    fn offer(&mut self, pick: Pick) {
        if self.lobby.pick != Some(pick.hash()) {
            self.tell_all_but(None, &ToClient::Pick(pick.clone()));
        }
        (self.lobby.pick, self.lobby.game, self.sealer) = (Some(pick.hash()), None, None);
        self.pick = Some(pick);
        self.tell_lobby();
    }

    fn start(&mut self, seed: u64, bots: u8, most_ticks: u32, now: Duration) {
        let seats = self.lobby.seating();
        self.sealer = Some(Sealer::new(seats.len(), now + COUNTDOWN));
        self.lobby.game = Some(Game {
            number: self.lobby.revision,
            seed,
            bots: bots.min((limits::SEATS - seats.len()) as u8),
            seats,
            most_ticks: most_ticks.min(limits::GAME_TICKS),
            is_over: false,
        });
        self.lobby.members.iter_mut().for_each(|member| member.is_ready = false);
        self.tell_lobby();
    }

    fn stop(&mut self) {
        if let Some(game) = &mut self.lobby.game {
            game.is_over = true;
            self.tell_lobby();
        }
    }

    fn running(&self) -> Option<(&Game, &Sealer)> {
        self.lobby.running().zip(self.sealer.as_ref()).filter(|_| self.restoring.is_none())
    }

    fn seal(&mut self, now: Duration) {
        while let Some((game, sealer)) = self.running() {
            if sealer.log.end.ticks >= game.most_ticks || sealer.log.is_full() {
                self.stop();
            } else if now < sealer.next_due() {
                break;
            } else if let Some(bundle) = self.sealer.as_mut().map(Sealer::seal) {
                self.tell_all_but(None, &bundle);
            }
        }
    }

    /// The room cannot tell when a game has ended, and no one player may end it for the others.
    fn end_if_all_are_done(&mut self, now: Duration) {
        let Some(game) = self.lobby.running() else { return };
        let is_player = |link: &&Link| link.member.is_some_and(|member| !game.seats_of(member).is_empty());
        let players = || self.links.values().filter(is_player).filter(|link| now < link.heard + SILENT);
        let has_players = game.seats.iter().any(|seat| self.lobby.member(seat.member).is_some());
        let are_done = players().next().is_some() && players().all(|link| link.done == Some(game.number));
        if are_done || !has_players {
            self.stop();
        }
    }

    fn note_pings(&mut self) {
        for member in &mut self.lobby.members {
            member.ping = self.pings.get(&member.id).copied().unwrap_or(member.ping);
        }
        self.pings.clear();
    }

    fn tell_lobby(&mut self) {
        if self.lobby != self.told {
            self.lobby.revision += 1;
            self.told.clone_from(&self.lobby);
            self.tell_all_but(None, &ToClient::Lobby(self.lobby.clone()));
        }
    }

    fn tell_all_but(&mut self, sender: Option<LinkId>, message: &ToClient) {
        let bytes: Arc<[u8]> = message.to_bytes().into();
        let members = self.links.iter().filter(|(id, link)| link.member.is_some() && Some(**id) != sender);
        self.outgoing.extend(members.map(|(id, _)| Outgoing::Send(*id, bytes.clone())));
    }

    fn send(&mut self, link: LinkId, message: &ToClient) {
        self.outgoing.push(Outgoing::Send(link, message.to_bytes().into()));
    }

    fn refuse(&mut self, link: LinkId, refusal: Refusal, now: Duration) {
        self.disconnect(link, now);
        self.outgoing.push(Outgoing::Refuse(link, refusal));
    }
}
