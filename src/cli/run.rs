//! `hulldown run`: the endless run of a seed, to play or to see how far the bot gets.

use super::faults::{finish, print};
use crate::app::{self, Launch};
use crate::run::{Reward, Run};
use crate::sim::{Bot, Difficulty, Sim, TICKS_PER_SECOND};
use std::process::ExitCode;

/// Seconds after which the bot gives a stage up.
const PATIENCE: u32 = 300;

#[derive(clap::Args)]
pub struct Arguments {
    /// The number that names the run, or a link that ends in it
    #[arg(value_parser = Run::seed_in)]
    seed: u64,
    /// Let the bot play it on Normal, with no display, and print each stage's result
    #[arg(long)]
    bot: bool,
}

pub fn run(Arguments { seed, bot }: Arguments) -> ExitCode {
    if bot {
        return finish(play(Run::new(seed, Difficulty::Normal)));
    }
    app::run(Launch { run: Some(seed), ..Launch::default() });
    ExitCode::SUCCESS
}

/// The bot takes a repair or a tank if it can, and else the first upgrade.
fn play(mut run: Run) -> Result<(), String> {
    while !run.is_over() {
        let level = run.load().level.expect("every stage loads");
        let (mut sim, mut bot) = (Sim::new(&level, run.seed, run.difficulty), Bot::new(run.seed));
        while sim.ending().is_none() && sim.ticks() < PATIENCE * TICKS_PER_SECOND {
            sim.tick(&[bot.input(&sim)]);
        }
        run = run.after(&sim, &level);
        let offers = run.offers();
        let needed = offers.iter().find(|offer| matches!(offer, Reward::Repair | Reward::Wingman));
        let reward = *needed.unwrap_or(&offers[0]);
        let result = match sim.outcome() {
            None => "gave up".into(),
            Some(_) if run.is_over() => "lost".into(),
            Some(_) => {
                run.take(reward);
                format!("won, and took {}", reward.words()[0])
            }
        };
        let (title, objective, seconds) = (level.title, level.objective, sim.ticks() / TICKS_PER_SECOND);
        print(format!("{title} ({objective:?}), {seconds} s, {} points: {result}", run.score))?;
    }
    Ok(())
}
