//! Reads format 1, of version 0.1.0. These types spell out its bytes, so none may change.

use super::{Recording, ReplayError};
use crate::sim::{self, Spot, TankId};
use serde::Deserialize;

/// How that version named rules 2: by a hash of its tuning table.
const SECOND_RULES: u64 = 0xcd1a_a683_4556_2ea6;

#[derive(Deserialize)]
struct Body {
    rules: u64,
    level: u64,
    title: String,
    seed: u64,
    difficulty: Difficulty,
    ticks: u32,
    runs: Vec<(u32, Input)>,
    checkpoints: Vec<u64>,
}

#[derive(Deserialize)]
enum Difficulty {
    Easy,
    Normal,
    Hard,
}

#[derive(Deserialize)]
struct Input {
    drive: [i8; 2],
    aim: Option<i16>,
    fire: bool,
    mine: bool,
    select: Option<u32>,
    order: Option<Order>,
}

#[derive(Deserialize)]
enum Order {
    GoTo([i32; 2]),
    Attack(u32),
    Follow,
}

pub fn decode(bytes: &[u8]) -> Result<Recording, ReplayError> {
    let Body { rules, level, title, seed, difficulty, ticks, runs, checkpoints } =
        postcard::from_bytes(bytes).map_err(|_| ReplayError::Damaged)?;
    if rules != SECOND_RULES {
        return Err(ReplayError::OtherRules);
    }
    let difficulty = match difficulty {
        Difficulty::Easy => sim::Difficulty::Easy,
        Difficulty::Normal => sim::Difficulty::Normal,
        Difficulty::Hard => sim::Difficulty::Hard,
    };
    let seats = vec![runs.into_iter().map(|(count, input)| (count, input.into())).collect()];
    Ok(Recording { rules: 2, level, title, seed, difficulty, ticks, seats, checkpoints })
}

impl From<Input> for sim::Input {
    fn from(Input { drive, aim, fire, mine, select, order }: Input) -> Self {
        let order = order.map(|order| match order {
            Order::GoTo(spot) => sim::Order::GoTo(Spot(spot)),
            Order::Attack(tank) => sim::Order::Attack(TankId(tank)),
            Order::Follow => sim::Order::Follow,
        });
        let command = sim::Command { drive, aim, fire, mine, ..Default::default() };
        Self { command, select, order, ..Self::default() }
    }
}
