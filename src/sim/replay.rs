//! An attempt, kept as its seed and inputs.

use super::math::TICKS_PER_SECOND;
use super::{Difficulty, Input, Sim, checksum};
use crate::level::Level;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8] = b"HULLDOWN";
const FORMAT: u8 = 1;
const CHECKPOINT_EVERY: u32 = TICKS_PER_SECOND;

/// Each reads on from the name of the file: "run.replay: ...".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Hull Down replay")]
    NotAReplay,
    #[error("the replay is in format {0}, and this version of the game reads format {FORMAT}")]
    OtherFormat(u8),
    #[error("the replay is damaged or cut short")]
    Damaged,
    #[error("the replay was made with other rules, by another version of the game")]
    OtherRules,
    #[error("the replay was made for another level, or another version of it (\"{0}\")")]
    OtherLevel(String),
    #[error("the replay stops matching its recording by tick {0}, so it was made with other rules")]
    Diverged(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    rules: u64,
    level: u64,
    title: String,
    seed: u64,
    difficulty: Difficulty,
    ticks: u32,
    /// Each input, after the number of ticks in a row that it was given for.
    runs: Vec<(u32, Input)>,
    /// The checksum after each whole second.
    checkpoints: Vec<u64>,
}

impl Replay {
    /// An empty recording of the `Sim` that these same arguments make.
    pub fn new(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        Self {
            rules: checksum::of_rules(),
            level: checksum::of_level(level),
            title: level.title.clone(),
            seed,
            difficulty,
            ticks: 0,
            runs: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// Adds a tick. Call it right after `sim.tick(input)`.
    pub fn record(&mut self, input: &Input, sim: &Sim) {
        match self.runs.last_mut() {
            Some((count, last)) if last == input => *count += 1,
            _ => self.runs.push((1, *input)),
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(sim.checksum());
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_extend(self, [MAGIC, &[FORMAT]].concat()).expect("plain data encodes");
        bytes.extend(checksum::of_bytes(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (&format, rest) = rest.split_first().ok_or(ReplayError::Damaged)?;
        if format != FORMAT {
            return Err(ReplayError::OtherFormat(format));
        }
        let (body, seal) = rest.split_last_chunk().ok_or(ReplayError::Damaged)?;
        if u64::from_le_bytes(*seal) != checksum::of_bytes(&bytes[..bytes.len() - seal.len()]) {
            return Err(ReplayError::Damaged);
        }
        postcard::from_bytes(body).ok().filter(Self::adds_up).ok_or(ReplayError::Damaged)
    }

    fn adds_up(&self) -> bool {
        let counts = || self.runs.iter().map(|(count, _)| u64::from(*count));
        counts().all(|count| count > 0)
            && counts().sum::<u64>() == u64::from(self.ticks)
            && self.checkpoints.len() == (self.ticks / CHECKPOINT_EVERY) as usize
    }

    /// Whether it was made for these rules and this level.
    pub fn fits(&self, level: &Level) -> Result<(), ReplayError> {
        if self.rules != checksum::of_rules() {
            return Err(ReplayError::OtherRules);
        }
        if self.level != checksum::of_level(level) {
            return Err(ReplayError::OtherLevel(self.title.clone()));
        }
        Ok(())
    }

    /// The mission at its first tick, and the cursor that plays it.
    pub fn play(self, level: &Level) -> Result<(Sim, Playback), ReplayError> {
        self.fits(level)?;
        let sim = Sim::new(level, self.seed, self.difficulty);
        Ok((sim, Playback { replay: self, run: 0, used: 0 }))
    }
}

#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    run: usize,
    /// Ticks of that run already played.
    used: u32,
}

impl Playback {
    /// Plays one tick and returns its input, or `None` once the recording is over.
    pub fn step(&mut self, sim: &mut Sim) -> Result<Option<Input>, ReplayError> {
        let Some(&(count, input)) = self.replay.runs.get(self.run) else {
            return Ok(None);
        };
        self.used += 1;
        if self.used == count {
            (self.run, self.used) = (self.run + 1, 0);
        }
        sim.tick(&input);
        if sim.ticks().is_multiple_of(CHECKPOINT_EVERY) {
            let recorded = self.replay.checkpoints.get((sim.ticks() / CHECKPOINT_EVERY - 1) as usize);
            if recorded != Some(&sim.checksum()) {
                return Err(ReplayError::Diverged(sim.ticks()));
            }
        }
        Ok(Some(input))
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}
