//! An attempt, kept as its setup and inputs.

mod first;

use crate::level::{self, Level, Mission, Source};
use crate::order::Order;
use crate::share::source;
use crate::sim::{Difficulty, Input, Match, Rules, Setup, TICKS_PER_SECOND, checksum};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAGIC: &[u8] = b"HULLDOWN";
const FORMAT: u8 = 2;
const CHECKPOINT_EVERY: u32 = TICKS_PER_SECOND;
const MOST_SEATS: usize = 4;

/// Each reads on from the name of the file: "run.replay: ...".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Hull Down replay")]
    NotAReplay,
    #[error("the replay is in format {0}, and this version of the game reads formats 1 to {FORMAT}")]
    OtherFormat(u8),
    #[error("the replay is damaged or cut short")]
    Damaged,
    #[error("the replay was made with other rules, by another version of the game")]
    OtherRules,
    #[error("the replay was made for another level, or another version of it (\"{0}\")")]
    OtherLevel(String),
    #[error("the replay does not hold its level (\"{0}\"). Open that first, or name it with --replay")]
    NeedsLevel(String),
    #[error("the replay stops matching its recording by tick {0}, so it was made with other rules")]
    Diverged(u32),
}

/// The body of a file in today's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Recording {
    rules: u32,
    level: u64,
    title: String,
    seed: u64,
    difficulty: Difficulty,
    ticks: u32,
    /// Each seat's inputs, each after the number of ticks in a row that it was given for.
    seats: Vec<Vec<(u32, Input)>>,
    /// The checksum after each whole second.
    checkpoints: Vec<u64>,
}

/// A recording and its level, which follows it in a file. Its counts agree, and this version has its rules.
#[derive(Clone, Debug)]
pub struct Replay(Recording, Source);

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Replay {
    /// An empty recording of the [`Match`] that these same arguments start.
    pub fn new(level: &Level, Setup { rules, seed, difficulty, seats }: Setup) -> Self {
        Self(
            Recording {
                rules: rules.version,
                level: checksum::of_level(level),
                title: level.title.clone(),
                seed,
                difficulty,
                ticks: 0,
                seats: vec![Vec::new(); seats.into()],
                checkpoints: Vec::new(),
            },
            level.source.clone(),
        )
    }

    /// Adds a tick. Call it right after `game.tick(inputs)`.
    pub fn record(&mut self, inputs: &[Input], game: &Match) {
        for (seat, runs) in self.0.seats.iter_mut().enumerate() {
            let input = inputs.get(seat).copied().unwrap_or_default();
            match runs.last_mut() {
                Some((count, last)) if *last == input => *count += 1,
                _ => runs.push((1, input)),
            }
        }
        self.0.ticks += 1;
        if self.0.ticks.is_multiple_of(CHECKPOINT_EVERY) {
            self.0.checkpoints.push(game.checksum());
        }
    }

    pub fn ticks(&self) -> u32 {
        self.0.ticks
    }

    pub fn setup(&self) -> Setup {
        let rules = Rules::of_version(self.0.rules).expect("a replay is of known rules");
        Setup { rules, seed: self.0.seed, difficulty: self.0.difficulty, seats: self.0.seats.len() as u8 }
    }

    /// A smaller copy, to store where the level is stored too.
    pub fn without_level(&self) -> Self {
        Self(self.0.clone(), Source::default())
    }

    /// Whether it was made on just this level.
    pub fn is_of(&self, level: &Level) -> bool {
        checksum::of_level(level) == self.0.level
    }

    /// Whether both were made on the same level.
    pub fn has_level_of(&self, other: &Self) -> bool {
        self.0.level == other.0.level
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            postcard::to_extend(&self.0, [MAGIC, &[FORMAT]].concat()).expect("plain data encodes");
        bytes.extend(source::to_bytes(&self.1));
        bytes.extend(checksum::of_bytes(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (&format, rest) = rest.split_first().ok_or(ReplayError::Damaged)?;
        type Decode = fn(&[u8]) -> Result<(Recording, &[u8]), ReplayError>;
        let decode: Decode = match format {
            1 => |body| Ok((first::decode(body)?, &[])),
            FORMAT => |body| postcard::take_from_bytes(body).map_err(|_| ReplayError::Damaged),
            _ => return Err(ReplayError::OtherFormat(format)),
        };
        let (body, seal) = rest.split_last_chunk().ok_or(ReplayError::Damaged)?;
        if u64::from_le_bytes(*seal) != checksum::of_bytes(&bytes[..bytes.len() - seal.len()]) {
            return Err(ReplayError::Damaged);
        }
        let (recording, level) = decode(body)?;
        Rules::of_version(recording.rules).ok_or(ReplayError::OtherRules)?;
        if recording.adds_up() {
            Ok(Self(recording, Source::from_packed(level)))
        } else {
            Err(ReplayError::Damaged)
        }
    }

    /// The level to play it on. That is normally `offered`; if that is a campaign map that has changed since,
    /// it is the earlier version. With nothing offered, it is the level that the replay carries, or a campaign map.
    pub fn find_level(&self, offered: Option<&Level>) -> Result<Level, ReplayError> {
        let Some(offered) = offered else {
            if let Some(carried) = self.carried_level() {
                return Ok(carried);
            }
            let mut missions: Vec<_> = level::campaign().into_iter().chain(level::released()).collect();
            missions.order_by_key(|mission| mission.title != self.0.title);
            return missions
                .iter()
                .find_map(|mission| self.fit(&mission.load().level?))
                .ok_or(ReplayError::NeedsLevel(self.0.title.clone()));
        };
        let is_offered = |today: &Mission| {
            today.title == offered.title
                && today
                    .load()
                    .level
                    .is_some_and(|today| checksum::of_level(&today) == checksum::of_level(offered))
        };
        let earlier = || {
            let today = level::campaign().into_iter().chain(level::arenas()).find(is_offered)?;
            let mut versions = level::released().into_iter().filter(|old| old.path.ends_with(today.path));
            let carried = || self.carried_level().filter(|level| level.title == today.title);
            versions.find_map(|old| self.fit(&old.load().level?)).or_else(carried)
        };
        self.fit(offered).or_else(earlier).ok_or(self.other_level())
    }

    /// `None` if the level was too large to carry, or does not come out of the file as it went in.
    pub fn carried_level(&self) -> Option<Level> {
        self.fit(&source::load(&self.1)?)
    }

    fn fit(&self, level: &Level) -> Option<Level> {
        let level = match self.setup().rules.old {
            old if old.plain_levels => level.as_first_released(),
            old if old.no_extras => level.as_in_rules_3(),
            _ => level.clone(),
        };
        if self.is_of(&level) {
            Some(level)
        } else if self.setup().rules.old.numbers_are_ids && level.title == self.0.title {
            level.as_read_up_to_rules_3().filter(|level| self.is_of(level))
        } else {
            None
        }
    }

    fn other_level(&self) -> ReplayError {
        ReplayError::OtherLevel(self.0.title.clone())
    }

    /// The mission at its first tick, and the cursor that plays it. `level` is from [`Self::find_level`].
    pub fn play(self, level: &Level) -> Result<(Match, Playback), ReplayError> {
        if !self.is_of(level) {
            return Err(self.other_level());
        }
        let cursors = vec![(0, 0); self.0.seats.len()];
        Ok((Match::start(level, self.setup()), Playback { replay: Arc::new(self), cursors }))
    }
}

impl Recording {
    fn adds_up(&self) -> bool {
        let is_whole = |runs: &Vec<(u32, Input)>| {
            let counts = || runs.iter().map(|(count, _)| u64::from(*count));
            counts().all(|count| count > 0) && counts().sum::<u64>() == u64::from(self.ticks)
        };
        (1..=MOST_SEATS).contains(&self.seats.len())
            && self.seats.iter().all(is_whole)
            && self.checkpoints.len() == (self.ticks / CHECKPOINT_EVERY) as usize
    }
}

/// A place in a replay. A copy is cheap, and plays on with a copy of the [`Match`].
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Arc<Replay>,
    /// For each seat, the run that is next and the ticks of it already played.
    cursors: Vec<(usize, u32)>,
}

impl Playback {
    /// Plays one tick and returns its inputs, or `None` once the recording is over.
    pub fn step(&mut self, game: &mut Match) -> Result<Option<Vec<Input>>, ReplayError> {
        let Recording { seats, checkpoints, .. } = &self.replay.0;
        let next = |((run, used), runs): (&mut (usize, u32), &Vec<(u32, Input)>)| {
            let &(count, input) = runs.get(*run)?;
            (*run, *used) = if *used + 1 == count { (*run + 1, 0) } else { (*run, *used + 1) };
            Some(input)
        };
        let Some(inputs) = self.cursors.iter_mut().zip(seats).map(next).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        game.tick(&inputs);
        if game.ticks().is_multiple_of(CHECKPOINT_EVERY)
            && checkpoints.get((game.ticks() / CHECKPOINT_EVERY - 1) as usize) != Some(&game.checksum())
        {
            return Err(ReplayError::Diverged(game.ticks()));
        }
        Ok(Some(inputs))
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}
