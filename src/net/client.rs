//! One screen's place in a room: it connects, comes back when the connection is lost, and keeps the game.

use super::limits::{BETWEEN_SIGNALS, GAME_TICKS, LEVEL_BYTES, RECORD_KEY_BYTES};
use super::lobby::{Lobby, Member, MemberId, clean_name};
use super::messages::{Hello, Pick, Secret, Signal, ToClient, ToRoom, Wish, game_version};
use super::{Play, Refusal};
use crate::level::{Level, Source};
use crate::share::source;
use crate::sim::Difficulty;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

const PING_EVERY: Duration = Duration::from_millis(250);
/// A connection is given up when it has been silent for so long. A level may take a while to arrive.
const SILENCE_IN_PLAY: Duration = Duration::from_secs(4);
const SILENCE: Duration = Duration::from_secs(20);
const SILENCE_BEFORE_OPENING: Duration = Duration::from_secs(8);
/// Each try to come back waits this much longer than the one before, up to a limit.
const RETRY_STEP: Duration = Duration::from_millis(200);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
const MOST_TRIES: u32 = 35;

/// A connection to a room. No call blocks.
pub trait Line {
    /// Drops any earlier connection, and its news.
    fn open(&mut self);
    /// A message waits for the connection to open.
    fn send(&mut self, message: Vec<u8>);
    /// What has been sent still goes out.
    fn close(&mut self);
    fn poll(&mut self) -> Option<News>;
}

#[derive(Debug)]
pub enum News {
    Opened,
    Message(Vec<u8>),
    /// With the cause, if it is known.
    Closed(String),
}

/// Who is coming into a room.
#[derive(Clone)]
pub struct Entry {
    pub secret: Secret,
    pub name: String,
    pub people: u8,
    /// The room is to be a new one.
    pub opens: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Connecting,
    Connected,
    Reconnecting,
    Failed(Trouble),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error("{0}")]
    Refused(Refusal),
    /// With what the connection said.
    #[error(
        "The relay cannot be reached: {0}. Check your connection and the relay's address, and try again."
    )]
    Unreachable(String),
    #[error("The relay's answers make no sense. Check its address, or update the game.")]
    Nonsense,
    #[error("The host's level cannot be opened here. Ask them to choose another, and join again.")]
    BadLevel,
}

pub struct Client {
    line: Box<dyn Line>,
    entry: Entry,
    status: Status,
    me: Option<MemberId>,
    /// From the room's welcome until its first lobby.
    welcomed_as: Option<MemberId>,
    lobby: Lobby,
    /// With its hash, and its level if that can be played.
    pick: Option<(Pick, u64, Option<Rc<Level>>)>,
    /// Shared with whoever shows it, who may go on with it after the room has moved on.
    play: Option<Rc<RefCell<Play>>>,
    signals: Vec<(usize, Signal)>,
    next_signal: Duration,
    /// When to open the line, unless that has been done.
    open_at: Option<Duration>,
    is_open: bool,
    tries: u32,
    /// When the line was opened, or last brought something.
    heard: Duration,
    /// When the last ping was sent, and whether it has been answered.
    pinged: (Duration, bool),
    ping: u16,
}

impl Client {
    pub fn new(line: Box<dyn Line>, entry: Entry) -> Self {
        Self {
            line,
            entry: Entry { name: clean_name(&entry.name), ..entry },
            status: Status::Connecting,
            me: None,
            welcomed_as: None,
            lobby: Lobby::default(),
            pick: None,
            play: None,
            signals: Vec::new(),
            next_signal: Duration::ZERO,
            open_at: Some(Duration::ZERO),
            is_open: false,
            tries: 0,
            heard: Duration::ZERO,
            pinged: (Duration::ZERO, true),
            ping: 0,
        }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn secret(&self) -> Secret {
        self.entry.secret
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn me(&self) -> Option<&Member> {
        self.lobby.member(self.me?)
    }

    pub fn is_host(&self) -> bool {
        self.me.is_some() && self.lobby.host() == self.me
    }

    /// What the host has picked, and its level.
    pub fn picked(&self) -> Option<(&Pick, &Rc<Level>)> {
        let (pick, _, level) = self.pick.as_ref().filter(|(_, hash, _)| self.lobby.pick == Some(*hash))?;
        Some((pick, level.as_ref()?))
    }

    /// The room's latest game. Each new game is a new `Rc`.
    pub fn play(&self) -> Option<&Rc<RefCell<Play>>> {
        self.play.as_ref()
    }

    /// The others' signals since the last call, each with its seat.
    pub fn take_signals(&mut self) -> Vec<(usize, Signal)> {
        std::mem::take(&mut self.signals)
    }

    /// For the host. The room never sees a level that is too large.
    pub fn pick(&mut self, level: &Level, difficulty: Difficulty, record_key: &str) -> Result<(), Refusal> {
        let level = source::to_bytes(&level.source).to_vec();
        if !(1..=LEVEL_BYTES).contains(&level.len()) {
            return Err(Refusal::TooLarge);
        }
        let record_key = if record_key.len() <= RECORD_KEY_BYTES { record_key } else { "" }.into();
        self.tell(&ToRoom::Pick(Pick { level, difficulty, record_key }));
        Ok(())
    }

    /// For the host, after [`Client::pick`]. `bots` take free seats, and `most_ticks` ends the game for all.
    pub fn start(&mut self, seed: u64, bots: u8, most_ticks: Option<u32>) {
        self.tell(&ToRoom::Start { seed, bots, most_ticks: most_ticks.unwrap_or(GAME_TICKS) });
    }

    pub fn stop(&mut self) {
        self.tell(&ToRoom::Stop);
    }

    pub fn remove(&mut self, guest: MemberId) {
        self.tell(&ToRoom::Remove(guest));
    }

    /// Tells the room if either has changed.
    pub fn describe(&mut self, name: &str, people: u8) {
        let name = clean_name(name);
        if (&name, people) != (&self.entry.name, self.entry.people) && self.status == Status::Connected {
            (self.entry.name, self.entry.people) = (name, people);
            self.set_ready(self.me().is_some_and(|me| me.is_ready));
        }
    }

    pub fn set_ready(&mut self, is_ready: bool) {
        self.tell(&ToRoom::Describe { name: self.entry.name.clone(), people: self.entry.people, is_ready });
    }

    /// Says whether it was sent, which it is not if the last was only a moment ago.
    pub fn signal(&mut self, signal: Signal, now: Duration) -> bool {
        let is_due = now >= self.next_signal;
        if is_due {
            self.next_signal = now + BETWEEN_SIGNALS;
            self.tell(&ToRoom::Signal(signal));
        }
        is_due
    }

    /// Gives up the seat for good.
    pub fn leave(mut self) {
        self.flush();
        self.tell(&ToRoom::Leave);
        self.line.close();
    }

    /// Takes what has arrived, and sends what is due. Call it in every frame.
    pub fn update(&mut self, now: Duration) {
        if self.open_at.take_if(|at| now >= *at).is_some() {
            self.line.open();
            // The relay will not wait for the next frame, which a slow device may take seconds over.
            self.say_hello();
            (self.heard, self.pinged) = (now, (now, false));
        }
        while self.open_at.is_none() && !matches!(self.status, Status::Failed(_)) {
            match self.line.poll() {
                Some(News::Opened) => self.is_open = true,
                Some(News::Message(bytes)) => {
                    let message = ToClient::from_bytes(&bytes).ok_or(Trouble::Nonsense);
                    if let Err(trouble) = message.and_then(|message| self.hear(message, now)) {
                        self.lose_line(trouble, now);
                    }
                }
                Some(News::Closed(why)) => self.lose_line(Trouble::Unreachable(why), now),
                None => return self.keep_in_touch(now),
            }
            self.heard = now;
        }
    }

    /// Sends what the game has for the room. Call it after the frame's ticks, so that an input does not wait a frame.
    pub fn flush(&mut self) {
        let outbox = self.play.as_ref().map(|play| std::mem::take(&mut play.borrow_mut().outbox));
        outbox.iter().flatten().for_each(|message| self.tell(message));
    }

    fn keep_in_touch(&mut self, now: Duration) {
        self.flush();
        let (sent, is_answered) = self.pinged;
        let patience = match self.status {
            _ if !self.is_open => SILENCE_BEFORE_OPENING,
            Status::Connected if self.lobby.running().is_some() => SILENCE_IN_PLAY,
            _ => SILENCE,
        };
        if !is_answered && now >= self.heard.max(sent) + patience {
            self.lose_line(Trouble::Unreachable("it does not answer".into()), now);
        } else if is_answered && now >= sent + PING_EVERY {
            self.send_ping(now);
        }
    }

    fn send_ping(&mut self, now: Duration) {
        self.pinged = (now, false);
        self.tell(&ToRoom::Ping { sent: now.as_millis() as u32, ping: self.ping });
    }

    fn tell(&mut self, message: &ToRoom) {
        if self.status == Status::Connected {
            self.line.send(message.to_bytes());
        }
    }

    fn say_hello(&mut self) {
        let wish = match self.me {
            Some(member) => {
                let play = self.play.as_ref().map(|play| play.borrow());
                let log_bytes = play.as_ref().map_or(0, |play| play.log.len());
                let log_hash = play.and_then(|play| play.log.hash(log_bytes)).unwrap_or_default();
                let pick = self.pick.as_ref().map(|(_, hash, _)| *hash);
                Wish::Return { member, lobby: self.lobby.clone(), pick, log_bytes, log_hash }
            }
            None if self.entry.opens => Wish::Open,
            None => Wish::Join,
        };
        let Entry { secret, name, people, .. } = self.entry.clone();
        let hello = Hello { version: game_version(), secret, name, people, wish };
        self.line.send(ToRoom::Hello(Box::new(hello)).to_bytes());
    }

    fn lose_line(&mut self, trouble: Trouble, now: Duration) {
        self.line.close();
        let passes = match &trouble {
            Trouble::Refused(refusal) => refusal.passes(),
            other => matches!(other, Trouble::Unreachable(_)),
        };
        if passes && self.me.is_some() && self.tries < MOST_TRIES {
            self.open_at = Some(now + LONGEST_RETRY.min(RETRY_STEP * self.tries));
            (self.status, self.tries) = (Status::Reconnecting, self.tries + 1);
        } else {
            self.status = Status::Failed(trouble);
        }
        (self.is_open, self.welcomed_as) = (false, None);
    }

    fn hear(&mut self, message: ToClient, now: Duration) -> Result<(), Trouble> {
        let play = self.play.clone();
        match (message, play.as_ref().map(|play| play.borrow_mut())) {
            (ToClient::Refused(refusal), _) => return Err(Trouble::Refused(refusal)),
            (ToClient::Welcome(member), _) => self.welcomed_as = Some(member),
            (ToClient::Pick(pick), _) => {
                let level = source::load(&Source::from_packed(&pick.level)).map(Rc::new);
                self.pick = Some((pick.clone(), pick.hash(), level));
            }
            (ToClient::Lobby(lobby), play) => {
                drop(play);
                self.take_lobby(lobby, now)?;
            }
            (ToClient::Log { from, bytes }, play) => {
                let is_taken = play.is_some_and(|mut play| play.take_log(from, &bytes));
                if !is_taken {
                    return Err(Trouble::Nonsense);
                }
            }
            (ToClient::Pong { sent, game_time }, play) if sent == self.pinged.0.as_millis() as u32 => {
                let sent = self.pinged.0;
                (self.ping, self.pinged.1) = (now.saturating_sub(sent).as_millis().min(9999) as u16, true);
                if let (Some(mut play), Some(game_time)) = (play, game_time) {
                    play.clock.note(sent, game_time);
                }
            }
            (ToClient::Hash { tick, hash }, Some(mut play)) => play.compare(tick, hash),
            (ToClient::End(tick, hash), Some(mut play)) => play.compare_end((tick, hash)),
            (ToClient::Signal(seat, signal), Some(play)) if usize::from(seat) < play.game.seats.len() => {
                self.signals.push((seat.into(), signal));
            }
            (ToClient::Restore { pick, log_from }, play) => {
                if let (true, Some((pick, ..))) = (pick, &self.pick) {
                    self.line.send(ToRoom::Level(pick.clone()).to_bytes());
                }
                if let (Some(from), Some(play)) = (log_from, play) {
                    for (from, bytes) in play.log.pages_from(from) {
                        self.line.send(ToRoom::Log { game: play.game.number, from, bytes }.to_bytes());
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_lobby(&mut self, lobby: Lobby, now: Duration) -> Result<(), Trouble> {
        let (is_back, me) = (self.welcomed_as.is_some(), self.welcomed_as.take().or(self.me));
        let me = me.filter(|me| lobby.is_sound() && lobby.member(*me).is_some()).ok_or(Trouble::Nonsense)?;
        let is_same_game = self.lobby.has_game_of(&lobby);
        (self.me, self.lobby) = (Some(me), lobby);
        if self.lobby.pick.is_some() && self.picked().is_none() {
            return Err(Trouble::BadLevel);
        }
        if let Some(play) = &self.play {
            let mut play = play.borrow_mut();
            play.game.is_over = !is_same_game || self.lobby.running().is_none();
            if is_back {
                play.reconnect();
            }
        }
        if !is_same_game {
            let new = self.lobby.game.clone().zip(self.picked()).map(|(game, (pick, level))| {
                let own = game.seats_of(me);
                Play::new(game, own, level.clone(), pick.difficulty)
            });
            self.play = new.map(|play| Rc::new(RefCell::new(play)));
        }
        if is_back {
            (self.status, self.tries) = (Status::Connected, 0);
            self.send_ping(now);
        }
        Ok(())
    }
}
