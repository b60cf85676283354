//! Clients on one network, each with a screen and hands.

use super::network::{Network, ms};
use crate::level::{self, Level};
use crate::net::{Client, Entry, Play, Status};
use crate::sim::{Bot, Difficulty, Event, Input, Match};
use std::cell::Ref;
use std::time::Duration;

pub const FRAME: Duration = Duration::from_micros(16_667);

pub enum Hands {
    Bot(Option<Box<Bot>>),
    Holding(Input),
    /// In a menu.
    Away,
}

pub struct Player {
    pub client: Client,
    pub wire: usize,
    pub hands: Hands,
    /// It gets no frames, as in a hidden tab.
    pub is_hidden: bool,
    pub shown: Option<Match>,
    /// All that it has been shown.
    pub events: Vec<Event>,
}

pub struct Party {
    pub network: Network,
    pub players: Vec<Player>,
    pub round_trip: Duration,
    pub jitter: Duration,
}

pub fn mission(index: usize) -> Level {
    level::campaign()[index].load().level.unwrap()
}

pub fn arena() -> Level {
    level::arenas()[0].load().level.unwrap()
}

pub fn entry(number: u8) -> Entry {
    Entry { secret: [number; 16], name: format!("P{number}"), people: 1, opens: false }
}

impl Player {
    pub fn play(&self) -> Ref<'_, Play> {
        self.client.play().expect("a game has started").borrow()
    }

    fn frame(&mut self, now: Duration) {
        self.client.update(now);
        if let Some(play) = self.client.play() {
            let mut play = play.borrow_mut();
            let shown = self.shown.get_or_insert_with(|| play.confirmed().clone());
            for _ in 0..play.ticks_due(now) {
                let input = match &mut self.hands {
                    _ if play.own.is_empty() => None,
                    Hands::Bot(bot) => Some(
                        bot.get_or_insert_with(|| Box::new(Bot::new(7).in_seat(play.own.start))).input(shown),
                    ),
                    Hands::Holding(input) => Some(*input),
                    Hands::Away => None,
                };
                let inputs = input.map(|input| vec![input; play.own.len()]);
                play.tick(inputs.as_deref(), shown);
                self.events.extend(shown.events());
            }
        }
        self.client.flush();
    }
}

impl Party {
    /// The first opens the room, and the rest join in order.
    pub fn of(players: u8, round_trip: u64, jitter: u64, seed: u64) -> Self {
        let (network, round_trip, jitter) = (Network::new(seed), ms(round_trip), ms(jitter));
        let mut party = Self { network, players: Vec::new(), round_trip, jitter };
        for number in 0..players {
            assert_eq!(party.add(Entry { opens: number == 0, ..entry(number) }), Status::Connected);
        }
        party
    }

    /// Returns how the newcomer fared.
    pub fn add(&mut self, entry: Entry) -> Status {
        let player = self.player(entry);
        self.players.push(player);
        let status = |party: &Self| party.players.last().unwrap().client.status().clone();
        self.until(10, |party| status(party) != Status::Connecting);
        status(self)
    }

    fn player(&mut self, entry: Entry) -> Player {
        let client = Client::new(self.network.line(self.round_trip, self.jitter), entry);
        let wire = self.network.state().wires.len() - 1;
        Player { client, wire, hands: Hands::Bot(None), is_hidden: false, shown: None, events: Vec::new() }
    }

    /// It keeps nothing but its secret.
    pub fn reload(&mut self, player: usize) {
        self.players[player] = self.player(entry(player as u8));
    }

    /// The first player starts it. This returns when all have it.
    pub fn start(&mut self, level: &Level, seed: u64, most_ticks: Option<u32>) {
        let number = |player: &Player| player.client.lobby().game.as_ref().map(|game| game.number);
        let before = number(&self.players[0]);
        self.players[0].client.pick(level, Difficulty::Normal, "").unwrap();
        self.players[0].client.start(seed, 0, most_ticks);
        self.until(5, |party| party.players.iter().all(|player| number(player) > before));
        self.players.iter_mut().for_each(|player| player.shown = None);
    }

    pub fn frame(&mut self) {
        self.network.pass(FRAME);
        let now = self.network.now();
        self.players.iter_mut().filter(|player| !player.is_hidden).for_each(|player| player.frame(now));
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.frame());
    }

    /// Returns how long it took, and fails if that is over so many seconds.
    #[track_caller]
    pub fn until(&mut self, seconds: u64, is_so: impl Fn(&Self) -> bool) -> Duration {
        let start = self.network.now();
        while !is_so(self) {
            assert!(self.network.now() < start + Duration::from_secs(seconds), "not within {seconds} s");
            self.frame();
        }
        self.network.now() - start
    }

    pub fn until_tick(&mut self, player: usize, tick: u32) {
        self.until(60, |party| party.players[player].play().confirmed().ticks() >= tick);
    }

    /// Plays to the end, which must be the same for all, and the same as each one's replay has.
    #[track_caller]
    pub fn finish(&mut self) -> Match {
        let is_finished = |player: &Player| player.client.play().is_some() && player.play().is_finished();
        self.until(600, |party| party.players.iter().all(is_finished));
        let first = self.players[0].play();
        for player in &self.players {
            let play = player.play();
            assert_eq!(play.stop(), first.stop());
            assert_eq!(play.confirmed().state_hash(), first.confirmed().state_hash());
            assert_eq!(play.replay(), first.replay());
        }
        let (mut game, mut playback) = first.replay().clone().play(&first.level).unwrap();
        while playback.step(&mut game).unwrap().is_some() {}
        assert_eq!(game.state_hash(), first.confirmed().state_hash());
        game
    }
}
