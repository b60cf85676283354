//! One game at one client: the confirmed match, which follows the log, and the forecast that is shown.

use super::clock::Clock;
use super::lobby::Game;
use super::log::{Cursor, Log};
use super::messages::ToRoom;
use super::once::Once;
use crate::level::Level;
use crate::replay::Replay;
use crate::sim::{Bot, Difficulty, Input, Match, RULES, Setup, TICKS_PER_SECOND};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

pub(super) const HASH_EVERY: u32 = TICKS_PER_SECOND;
/// The forecast waits when it is this many ticks past the log.
const MOST_AHEAD: u32 = TICKS_PER_SECOND;
/// An input that has not changed is sent again after so many ticks, to say that the player is still there.
const REPEAT_EVERY: u32 = 10;
/// At most so many ticks are confirmed, and so many shown, in one frame.
const MOST_CONFIRMED: u32 = 300;
const MOST_SHOWN: u32 = 15;

/// Why a game has stopped short of its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The host stopped it, or started another.
    ByHost,
    /// It has had as many ticks as the host or the relay allows.
    TooLong,
    /// Another player's game was different by this tick.
    Desync(u32),
}

pub struct Play {
    pub game: Game,
    pub level: Rc<Level>,
    /// The seats at this screen.
    pub own: Range<usize>,
    /// How often it has had to begin again from the room's log.
    pub restarts: u32,
    pub(super) log: Log,
    pub(super) clock: Clock,
    pub(super) outbox: Vec<ToRoom>,
    difficulty: Difficulty,
    confirmed: Match,
    cursor: Cursor,
    replay: Replay,
    /// For each seat that a bot drives, and what it did last.
    bots: Vec<Option<(Bot, Input)>>,
    /// Of the confirmed match, after each [`HASH_EVERY`] ticks.
    hashes: Vec<u64>,
    /// The others' hashes of ticks that have not been confirmed here yet.
    early_hashes: Vec<(u32, u64)>,
    early_ends: Vec<(u32, u64)>,
    desync: Option<u32>,
    /// The ticks of the forecast, and the confirmed ticks that it was made from.
    shown: u32,
    forecast_from: Option<u32>,
    /// What this screen has given for ticks that have not been confirmed.
    given: BTreeMap<u32, Vec<Input>>,
    last_sent: Option<(u32, Vec<Input>)>,
    once: Once,
    time: Option<f64>,
}

impl Play {
    pub(super) fn new(game: Game, own: Range<usize>, level: Rc<Level>, difficulty: Difficulty) -> Self {
        let people = game.seats.len();
        let setup = Setup { rules: &RULES, seed: game.seed, difficulty, seats: people as u8 + game.bots };
        let confirmed = Match::start(&level, setup);
        Self {
            replay: Replay::new(&level, confirmed.setup()),
            bots: confirmed.seats().iter().map(|_| None).collect(),
            log: Log::new(people),
            cursor: Cursor::new(people),
            clock: Clock::default(),
            outbox: Vec::new(),
            hashes: Vec::new(),
            early_hashes: Vec::new(),
            early_ends: Vec::new(),
            desync: None,
            shown: 0,
            forecast_from: None,
            given: BTreeMap::new(),
            last_sent: None,
            once: Once::default(),
            time: None,
            game,
            own,
            restarts: 0,
            level,
            difficulty,
            confirmed,
        }
    }

    pub fn confirmed(&self) -> &Match {
        &self.confirmed
    }

    /// Of the confirmed match.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn is_bot_driving(&self, seat: usize) -> bool {
        self.cursor.inputs.get(seat).is_none_or(Option::is_none)
    }

    /// Whether the confirmed match has its ending, or has stopped short of one.
    pub fn is_finished(&self) -> bool {
        self.confirmed.ending().is_some() || self.stop().is_some()
    }

    pub fn stop(&self) -> Option<Stop> {
        let has_run_out = self.game.is_over && self.ticks_behind() == 0 && self.confirmed.ending().is_none();
        match self.desync {
            Some(tick) => Some(Stop::Desync(tick)),
            None if !has_run_out => None,
            None if self.cursor.ticks >= self.game.most_ticks || self.log.is_full() => Some(Stop::TooLong),
            None => Some(Stop::ByHost),
        }
    }

    /// Whether it is still working through a long log, as after a reload.
    pub fn is_catching_up(&self) -> bool {
        self.ticks_behind() > MOST_AHEAD && !self.is_finished()
    }

    fn ticks_behind(&self) -> u32 {
        self.log.end.ticks - self.cursor.ticks
    }

    /// Seconds until the first tick, if it is still to come.
    pub fn countdown(&self) -> Option<f32> {
        let ticks = self.time.filter(|time| *time < 0.0 && self.shown == 0)?;
        Some(-ticks as f32 / TICKS_PER_SECOND as f32)
    }

    /// How far it is to the next tick, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.time.map_or(1.0, |time| (time - f64::from(self.shown)) as f32).clamp(0.0, 1.0)
    }

    /// Confirms what has been sealed, and says how many times to call [`Play::tick`] now. Call it in every frame.
    pub fn ticks_due(&mut self, now: Duration) -> u32 {
        for _ in 0..MOST_CONFIRMED {
            if self.is_finished() || !self.log.read(&mut self.cursor) {
                break;
            }
            self.confirm();
        }
        self.time = self.clock.read(now).or(self.time);
        let confirmed = self.cursor.ticks;
        let wanted = self.time.map_or(0, |time| time as u32).clamp(confirmed, confirmed + MOST_AHEAD);
        if self.is_catching_up() || self.is_finished() {
            // One tick brings the screen up to date.
            self.shown = self.shown.max(confirmed.saturating_sub(1));
            return u32::from(self.forecast_from != Some(confirmed));
        }
        self.shown = self.shown.max(wanted.saturating_sub(MOST_SHOWN));
        wanted.saturating_sub(self.shown)
    }

    fn confirm(&mut self) {
        let (tick, mut inputs) = (self.cursor.ticks, Vec::new());
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            let given = self.cursor.inputs.get(seat).copied().flatten();
            bot.take_if(|_| given.is_some());
            inputs.push(given.unwrap_or_else(|| {
                let is_novice = self.difficulty == Difficulty::Easy && seat >= self.game.seats.len();
                let (new, seed) = (if is_novice { Bot::novice } else { Bot::new }, self.game.seed);
                let (bot, input) = bot.get_or_insert_with(|| (new(seed).in_seat(seat), Input::default()));
                *input = bot.input(&self.confirmed);
                *input
            }));
        }
        self.confirmed.tick(&inputs);
        self.replay.record(&inputs, &self.confirmed);
        self.given.remove(&(tick - 1));
        if self.ticks_behind() <= MOST_AHEAD {
            self.once.confirm(tick, self.confirmed.events());
        }
        if tick.is_multiple_of(HASH_EVERY) {
            self.share_hash(tick);
        }
        if self.is_finished() {
            self.say_done();
        }
        for end in std::mem::take(&mut self.early_ends) {
            self.compare_end(end);
        }
    }

    fn end(&self) -> (u32, u64) {
        (self.cursor.ticks, self.confirmed.state_hash())
    }

    fn say_done(&mut self) {
        let has_own_end = self.confirmed.ending().is_some() || self.desync.is_some();
        self.outbox.push(ToRoom::Done { game: self.game.number, end: has_own_end.then(|| self.end()) });
    }

    fn note_desync(&mut self, tick: u32) {
        if self.desync.is_none() {
            self.desync = Some(tick);
            self.say_done();
        }
    }

    /// Games may part after their last hashes, so their ends are compared too.
    pub(super) fn compare_end(&mut self, theirs: (u32, u64)) {
        let has_ended = self.confirmed.ending().is_some();
        if !has_ended && self.cursor.ticks < theirs.0 {
            self.early_ends.push(theirs);
        } else if !has_ended || self.end() != theirs {
            self.note_desync(self.cursor.ticks.min(theirs.0));
        }
    }

    fn share_hash(&mut self, tick: u32) {
        let hash = self.confirmed.state_hash();
        self.hashes.push(hash);
        if self.ticks_behind() <= 5 * HASH_EVERY && !self.own.is_empty() {
            self.outbox.push(ToRoom::Hash { game: self.game.number, tick, hash });
        }
        for (tick, hash) in std::mem::take(&mut self.early_hashes) {
            self.compare(tick, hash);
        }
    }

    /// Takes another player's hash.
    pub(super) fn compare(&mut self, tick: u32, hash: u64) {
        let Some(index) = (tick / HASH_EVERY).checked_sub(1) else { return };
        match self.hashes.get(index as usize) {
            Some(own) if *own != hash => self.note_desync(tick),
            None if tick <= self.log.end.ticks && !self.is_finished() => self.early_hashes.push((tick, hash)),
            _ => {}
        }
    }

    /// Moves `shown` on by a tick, and leaves in it only the events that have not been shown before.
    /// `inputs` has one for each seat at this screen, and is `None` while nobody is at the controls.
    pub fn tick(&mut self, inputs: Option<&[Input]>, shown: &mut Match) {
        if !self.own.is_empty() && !self.is_catching_up() && !self.is_finished() {
            self.give(inputs);
        }
        let confirmed = self.cursor.ticks;
        self.shown = confirmed.max(self.shown + 1);
        if self.forecast_from.replace(confirmed) == Some(confirmed) && shown.ticks() + 1 == self.shown {
            self.run_forecast(shown, self.shown);
        } else {
            let mut forecast = self.confirmed.forecast();
            self.once.start_forecast();
            self.run_forecast(&mut forecast, self.shown - 1);
            let correction = shown.correction_to(&forecast);
            self.run_forecast(&mut forecast, self.shown);
            forecast.soften(&correction);
            *shown = forecast;
        }
        shown.show_events(self.once.take());
    }

    fn give(&mut self, inputs: Option<&[Input]>) {
        let tick = self.shown;
        let Some(inputs) = inputs else {
            // The tank stops at once, and the room gives it to the bot when no more input comes.
            if self.last_sent.is_some() {
                self.give(Some(&vec![Input::default(); self.own.len()]));
            }
            return self.last_sent = None;
        };
        let is_held = |(sent, last): &(u32, Vec<Input>)| {
            tick < sent + REPEAT_EVERY && last.iter().map(|input| input.held()).eq(inputs.iter().copied())
        };
        if !self.last_sent.as_ref().is_some_and(is_held) {
            self.outbox.push(ToRoom::Inputs { game: self.game.number, tick, inputs: inputs.to_vec() });
            self.last_sent = Some((tick, inputs.to_vec()));
        }
        if tick >= self.cursor.ticks {
            self.given.insert(tick, inputs.to_vec());
        }
    }

    /// The others are expected to go on as they were, but not to fire, so that no shot is heard and taken back.
    fn run_forecast(&mut self, forecast: &mut Match, until: u32) {
        let last = |(seat, bot): (usize, &Option<(Bot, Input)>)| {
            let given = self.cursor.inputs.get(seat).copied().flatten();
            let mut input = given.or(bot.as_ref().map(|(_, input)| *input)).unwrap_or_default().held();
            input.command.fire = false;
            input
        };
        let mut inputs: Vec<_> = self.bots.iter().enumerate().map(last).collect();
        while forecast.ticks() < until {
            match self.given.get(&forecast.ticks()) {
                Some(own) => inputs[self.own.clone()].copy_from_slice(own),
                None => inputs.iter_mut().for_each(|input| *input = input.held()),
            }
            forecast.tick(if forecast.ending().is_some() { &[] } else { &inputs });
            self.once.forecast(forecast.ticks(), forecast.events());
        }
    }

    /// After a new connection, whose relay may have another clock and may never have had the latest inputs.
    pub(super) fn reconnect(&mut self) {
        (self.clock, self.last_sent) = (Clock::default(), None);
        let game = self.game.number;
        self.outbox.clear();
        if self.is_finished() {
            self.say_done();
        } else if let Some((&tick, inputs)) = self.given.last_key_value() {
            let inputs = inputs.iter().map(|input| input.held()).collect();
            self.outbox.push(ToRoom::Inputs { game, tick, inputs });
        }
    }

    /// Takes a piece of the log, and says whether it fits.
    pub(super) fn take_log(&mut self, from: u32, bytes: &[u8]) -> bool {
        // A room that was restored without this client has gone another way, and sends all of its log.
        if from == 0 && self.log.len() > 0 {
            let new = Self::new(self.game.clone(), self.own.clone(), self.level.clone(), self.difficulty);
            *self = Self { restarts: self.restarts + 1, ..new };
        }
        from == self.log.len() && self.log.extend(bytes)
    }

    /// Makes this client's game differ from the others'.
    #[cfg(test)]
    pub fn corrupt(&mut self) {
        self.confirmed = Match::start(&self.level, Setup { seed: !self.game.seed, ..self.confirmed.setup() });
        (0..self.cursor.ticks).for_each(|_| self.confirmed.tick(&[]));
    }
}
