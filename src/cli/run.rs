//! `hulldown run`: the endless run of a seed, to play or to see how far the bot gets.

use super::faults::{finish, print};
use crate::app::{self, Launch};
use crate::generate::Road;
use crate::level::{Trade, Upgrade};
use crate::run::{Prize, Run};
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
    /// The upgrades that the bot takes if it can
    #[arg(long, requires = "bot", value_name = "banker|sneak|sapper", value_parser = trade_named)]
    prefer: Option<Trade>,
    /// Stop the bot after this stage
    #[arg(long, requires = "bot", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    stages: Option<u32>,
}

fn trade_named(name: &str) -> Result<Trade, String> {
    let trade = Trade::ALL.into_iter().find(|trade| format!("{trade:?}").eq_ignore_ascii_case(name));
    trade.ok_or("it is banker, sneak or sapper".into())
}

pub fn run(Arguments { seed, bot, prefer, stages }: Arguments) -> ExitCode {
    if bot {
        return finish(play(Run::new(seed, Difficulty::Normal), prefer, stages.unwrap_or(u32::MAX)));
    }
    app::run(Launch { run: Some(seed), ..Launch::default() });
    ExitCode::SUCCESS
}

fn play(mut run: Run, prefer: Option<Trade>, last_stage: u32) -> Result<(), String> {
    while !run.is_over() && run.stage <= last_stage {
        let level = run.load().level.expect("every stage loads");
        let (mut sim, mut bot) = (Sim::new(&level, run.seed, run.difficulty), Bot::new(run.seed));
        while sim.ending().is_none() && sim.ticks() < PATIENCE * TICKS_PER_SECOND {
            sim.tick(&[bot.input(&sim)]);
        }
        run = run.after(&sim, &level);
        let mut taken = Vec::new();
        while run.is_choosing {
            let upgrade = pick_upgrade(&run, prefer);
            taken.push(upgrade.map_or("points", |upgrade| upgrade.words()[0]));
            run = run.taking(upgrade);
        }
        let result = match sim.outcome() {
            None => "gave up".into(),
            Some(_) if run.is_over() => "lost".into(),
            Some(_) => format!("won, and took {}", taken.join(" and ")),
        };
        let (title, objective, seconds) = (level.title, level.objective, sim.ticks() / TICKS_PER_SECOND);
        print(format!("{title} ({objective:?}), {seconds} s, {} points: {result}", run.score))?;
        run = run.taking_road(pick_road(&run));
    }
    Ok(())
}

/// One of the trade that it prefers, or else one for any squad. With no preference, the first.
fn pick_upgrade(run: &Run, prefer: Option<Trade>) -> Option<Upgrade> {
    let offers = run.offers();
    let of = |trade| offers.iter().copied().find(|upgrade| upgrade.trade() == trade);
    if prefer.is_some() { of(prefer).or(of(None)) } else { offers.first().copied() }
}

/// A tank if it can win one. Else the tough fight if it is unhurt, and the workshop if it is not.
fn pick_road(run: &Run) -> Road {
    let is_hurt = run.squad.damage.iter().any(|damage| *damage > 0);
    let worth = |road: &Road| match run.prize(*road) {
        Some(Prize::Wingman) => 3,
        Some(Prize::Spoils) if !is_hurt => 2,
        Some(Prize::Workshop) => 1,
        _ => 0,
    };
    Road::BOTH.into_iter().max_by_key(worth).unwrap_or_default()
}
